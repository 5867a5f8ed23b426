//! The state of a level's logic, and how signals change it. The game and the planner both run it.

#![expect(missing_docs, reason = "only the other crates of Wayless see what has none")]

mod circuit;
mod kin;
mod motion;
mod need;
mod settling;
mod turn;

pub use circuit::{Circuit, Node, Source};
pub use motion::Phase;
pub(crate) use motion::{Motion, next_stop};
pub use need::{Need, Pose};
pub use turn::Turn;

use crate::{Activator, Deed, Door, MoverKind, RelayKind, Scene, Signal, TriggerKind};
use motion::Cause;

/// No more signals than this are on their way at once, however a map's relays multiply them.
const MOST_PENDING: usize = 1024;

/// Where each mover is, what is locked, counted, held or gone, and what is about to happen.
#[derive(Debug, Default)]
pub struct LogicState {
    pub(crate) time: f64,
    pub(crate) motions: Vec<Motion>,
    /// For each node.
    cells: Vec<Cell>,
    /// In the order in which they were sent.
    pending: Vec<Pending>,
    /// A bit for each of the circuit's keys.
    keys: u64,
    /// The places that have been picked up, of those that matter.
    taken: Vec<u32>,
    /// It grows with each signal.
    pub(crate) revision: u32,
    /// The same, with those that only keep a thing going.
    pub(crate) signals: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Cell {
    is_locked: bool,
    is_gone: bool,
    /// Whether it is taken to have its key and its master.
    is_waived: bool,
    /// A counter's count, or a bit for each entity that has fired a master.
    count: u32,
}

#[derive(Clone, Copy, Debug)]
struct Pending {
    time: f64,
    wire: u32,
    /// Whether its cause has just begun, unlike a player who goes on standing in a trigger.
    is_new: bool,
}

impl Clone for LogicState {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, other: &Self) {
        (self.time, self.keys, self.revision) = (other.time, other.keys, other.revision);
        self.signals = other.signals;
        self.motions.clone_from(&other.motions);
        self.cells.clone_from(&other.cells);
        self.pending.clone_from(&other.pending);
        self.taken.clone_from(&other.taken);
    }
}

impl LogicState {
    /// Becomes the state at the level's very start.
    pub fn reset(&mut self, scene: &Scene) {
        let cell = |node: Node| Cell { is_locked: node.lock(scene).is_set, ..Cell::default() };
        (self.time, self.keys, self.revision) = (0.0, 0, self.revision.wrapping_add(1));
        self.motions.clear();
        self.motions.extend(scene.movers.iter().map(Motion::new));
        self.cells.clear();
        self.cells.extend(scene.circuit().nodes().map(cell));
        self.pending.clear();
        self.pending.reserve(scene.circuit().wires.len().min(MOST_PENDING));
        self.taken.clear();
        self.send(scene, Source::Start, true);
    }

    /// Makes it later by `seconds`, with nothing nearer to happening.
    pub(crate) fn postpone(&mut self, seconds: f64) {
        self.time += seconds;
        self.pending.iter_mut().for_each(|it| it.time += seconds);
        self.motions.iter_mut().for_each(|it| it.last_crush += seconds);
    }

    pub(crate) fn has_pending(&self) -> bool {
        !self.pending.is_empty()
    }

    /// A number that changes whenever a signal arrives.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// Whether a signal is on its way, after a delay.
    pub fn is_expecting(&self) -> bool {
        !self.pending.is_empty()
    }

    /// Whether a node is there, is not locked, and has its master.
    #[inline]
    pub fn is_free(&self, scene: &Scene, node: Node) -> bool {
        let cell = self.cell(scene, node);
        let is_complete = |master: usize| match scene.relays.get(master).map(|it| &it.kind) {
            Some(&RelayKind::All(count)) => {
                self.cell(scene, Node::Relay(master as u32)).count.count_ones() >= count
            }
            _ => true,
        };
        !cell.is_gone
            && !cell.is_locked
            && (cell.is_waived || node.lock(scene).master.is_none_or(is_complete))
    }

    #[inline]
    pub fn is_gone(&self, scene: &Scene, node: Node) -> bool {
        self.cell(scene, node).is_gone
    }

    /// Whether what a player does by `way` sets a free mover off.
    pub(crate) fn has_key_for(&self, scene: &Scene, mover: u32, way: &Activator) -> bool {
        let Activator::Key(class) = way else { return true };
        self.keys & scene.circuit().key(class) != 0
            || self.cell(scene, Node::Mover(mover)).is_waived
    }

    /// Whether a deed is over and done with, for now or for good.
    pub fn is_done(&self, scene: &Scene, deed: Deed) -> bool {
        match deed {
            Deed::Mover(index) => {
                let (motion, kind) =
                    (&self.motions[index as usize], &scene.movers[index as usize].kind);
                self.is_gone(scene, Node::Mover(index)) || !motion.is_ready(kind)
            }
            Deed::Trigger(index) => self.is_gone(scene, Node::Trigger(index)),
            Deed::Pickup(place) => self.taken.contains(&place),
        }
    }

    /// Whether a deed would do anything now.
    pub fn allows(&self, scene: &Scene, deed: Deed) -> bool {
        !self.is_done(scene, deed)
            && match deed {
                Deed::Mover(index) => self.meets(scene, Need::Free(Node::Mover(index), true)),
                Deed::Trigger(index) => self.is_free(scene, Node::Trigger(index)),
                Deed::Pickup(_) => true,
            }
    }

    /// Sends what a deed does on its way, whether or not it is allowed.
    pub(crate) fn begin(&mut self, scene: &Scene, deed: Deed, is_new: bool) {
        match deed {
            Deed::Mover(index) => self.send(scene, Source::Hand(index), is_new),
            Deed::Trigger(index) => self.fire(scene, Node::Trigger(index), is_new),
            Deed::Pickup(place) => {
                let key = scene.keys.iter().find(|(index, _)| *index == place as usize);
                self.take(scene, place, key.map_or(0, |(_, class)| scene.circuit().key(class)));
            }
        }
    }

    /// Picks up a place, with the bit of the key that it is.
    pub(crate) fn take(&mut self, scene: &Scene, place: u32, key: u64) {
        let matters = key != 0 || !scene.circuit().from(Source::Pickup(place)).is_empty();
        if matters && !self.taken.contains(&place) {
            self.taken.push(place);
        }
        (self.keys, self.revision) = (self.keys | key, self.revision.wrapping_add(1));
        self.send(scene, Source::Pickup(place), true);
    }

    pub(crate) fn send(&mut self, scene: &Scene, source: Source, is_new: bool) {
        let circuit = scene.circuit();
        for wire in circuit.from(source) {
            let (time, wire) = (self.time + circuit.wires[wire].delay, wire as u32);
            let is_repeat = !is_new && self.pending.iter().any(|it| it.wire == wire);
            if !is_repeat && self.pending.len() < MOST_PENDING {
                self.pending.push(Pending { time, wire, is_new });
            }
        }
    }

    /// Delivers the signals that are due. Relays that fire each other without end go on in the next call.
    pub(crate) fn deliver(&mut self, scene: &Scene) {
        for _ in 0..MOST_PENDING {
            let Some(due) = self.pending.iter().position(|it| it.time <= self.time) else { return };
            let signal = self.pending.remove(due);
            self.receive(scene, signal);
        }
    }

    fn receive(&mut self, scene: &Scene, Pending { wire, is_new, .. }: Pending) {
        let wire = scene.circuit().wires[wire as usize];
        let is_free = self.is_free(scene, wire.to);
        self.signals = self.signals.wrapping_add(1);
        let cell = &mut self.cells[scene.circuit().index(wire.to)];
        self.revision = self.revision.wrapping_add(u32::from(is_new && !wire.is_loop));
        match (wire.signal, wire.to) {
            (Signal::Lock, _) => cell.is_locked = true,
            (Signal::Remove, _) => cell.is_gone = true,
            (Signal::Unlock | Signal::Flip, _) if is_new => {
                let was_locked = cell.is_locked;
                cell.is_locked = wire.signal == Signal::Flip && !was_locked;
                if was_locked {
                    self.wake(scene, wire.to);
                }
            }
            (Signal::Unlock | Signal::Flip, _) => {}
            (signal, Node::Mover(index)) if is_free || signal == Signal::Off => {
                let (mover, is_relayed) =
                    (&scene.movers[index as usize], wire.from != Source::Hand(index));
                let motion = &mut self.motions[index as usize];
                if mover.door == Door::Free
                    && motion.receive(&mover.kind, signal, Cause { is_new, is_relayed })
                {
                    self.fire(scene, wire.to, true);
                }
            }
            (Signal::Fire | Signal::On, Node::Trigger(index))
                if is_free && scene.triggers[index as usize].kind == TriggerKind::Switch =>
            {
                self.fire(scene, wire.to, is_new);
            }
            (Signal::Fire | Signal::On, Node::Relay(index)) if is_free => {
                let fires = match &scene.relays[index as usize].kind {
                    RelayKind::Plain | RelayKind::Timer(_) => true,
                    RelayKind::Key(class) => {
                        cell.is_waived || self.keys & scene.circuit().key(class) != 0
                    }
                    _ if !is_new => false,
                    &RelayKind::Counter(count) => {
                        cell.count = (cell.count + 1) % count.max(1);
                        cell.count == 0
                    }
                    &RelayKind::All(count) => {
                        cell.count ^= 1 << wire.slot;
                        cell.count.count_ones() >= count
                    }
                };
                if fires {
                    self.fire(scene, wire.to, is_new);
                }
            }
            _ => {}
        }
    }

    /// A timer that is switched on starts to tick.
    fn wake(&mut self, scene: &Scene, node: Node) {
        let Node::Relay(index) = node else { return };
        let wires = &scene.circuit().wires;
        if matches!(scene.relays[index as usize].kind, RelayKind::Timer(_)) {
            self.pending.retain(|it| {
                !(wires[it.wire as usize].is_loop && wires[it.wire as usize].to == node)
            });
            self.fire(scene, node, true);
        }
    }

    fn fire(&mut self, scene: &Scene, node: Node, is_new: bool) {
        let once = match node {
            Node::Mover(_) => false,
            Node::Trigger(index) => scene.triggers[index as usize].once,
            Node::Relay(index) => scene.relays[index as usize].once,
        };
        self.cells[scene.circuit().index(node)].is_gone |= once;
        self.revision = self.revision.wrapping_add(u32::from(once));
        self.send(scene, Source::Fired(node), is_new || once);
    }

    /// Takes a mover on to `next`, and sends what its coming to a stop does.
    pub(crate) fn put(&mut self, scene: &Scene, mover: usize, next: Motion) {
        let (before, index) = (std::mem::replace(&mut self.motions[mover], next), mover as u32);
        let kind = &scene.movers[mover].kind;
        for stop in before.stops_until(&next, kind) {
            if stop == 1 && matches!(kind, MoverKind::Button(_)) {
                self.fire(scene, Node::Mover(index), true);
            }
            self.send(scene, Source::Stop(index, stop as u32), true);
        }
    }

    #[inline]
    fn cell(&self, scene: &Scene, node: Node) -> Cell {
        self.cells[scene.circuit().index(node)]
    }
}
