//! How one mover moves while nothing is in its way.

use std::f64::consts::TAU;

use glam::{DVec3, Vec3};

use crate::{MoverKind, Reset, SceneMover, Stop};

/// A lift stays at the top for this long after its rider has left.
const LIFT_LINGERS: f64 = 1.0;

/// What a mover is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// It waits to be set off. A train stands at a stop.
    Rest,
    /// It moves towards its active end. Trains and bobbing platforms move only this way.
    Going,
    /// It stands at its active end, or is broken, or has been toggled.
    Active,
    /// It moves back to rest.
    Returning,
}

/// What sets a mover off.
#[derive(Clone, Copy)]
pub(super) struct Cause {
    /// Whether it has just begun, unlike a player who goes on standing in a trigger.
    pub is_new: bool,
    /// Whether it is another entity.
    pub is_relayed: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Motion {
    pub phase: Phase,
    /// The share of the way to the active end, to the next stop, or round the cycle.
    pub progress: f64,
    /// The seconds until it sets out by itself.
    pub wait: f64,
    pub stop: usize,
    pub parked: bool,
    /// When it last hurt a player who blocked it.
    pub last_crush: f64,
}

impl Motion {
    pub fn new(mover: &SceneMover) -> Self {
        let parked = mover.parked && shuttle(&mover.kind).is_some();
        let (phase, progress) = match mover.kind {
            _ if parked => (Phase::Active, 1.0),
            MoverKind::Bobbing { .. } | MoverKind::Rotating { .. } | MoverKind::Pendulum { .. } => {
                (Phase::Going, 0.0)
            }
            _ => (Phase::Rest, 0.0),
        };
        let (wait, last_crush) = (f64::INFINITY, f64::NEG_INFINITY);
        Self { phase, progress, wait, stop: 0, parked, last_crush }
    }

    pub fn is_idle(&self) -> bool {
        matches!(self.phase, Phase::Rest | Phase::Active) && self.wait == f64::INFINITY
    }

    /// Where the mover is, if it is there.
    pub fn offset(&self, mover: &SceneMover) -> Option<Vec3> {
        let in_place = |present: bool| present.then_some(DVec3::ZERO);
        let offset = match &mover.kind {
            MoverKind::Door(slide) | MoverKind::Lift(slide) | MoverKind::Button(slide) => {
                Some(slide.rest.lerp(slide.active, self.progress))
            }
            MoverKind::RotatingDoor { .. } => in_place(self.progress < 0.5),
            MoverKind::Train { stops, loops_to } => Some(self.on_path(stops, *loops_to)),
            MoverKind::Bobbing { amplitude, phase, .. } => {
                Some(amplitude * libm::sin(TAU * (self.progress - phase)))
            }
            MoverKind::Breakable { .. } => in_place(self.phase == Phase::Rest),
            MoverKind::Toggled { present } => in_place(*present == (self.phase == Phase::Rest)),
            MoverKind::Rotating { .. } | MoverKind::Pendulum { .. } => None,
        };
        offset.map(|offset| offset.as_vec3())
    }

    /// Sets it off. Returns whether it fires other movers by that.
    pub fn set_off(&mut self, kind: &MoverKind, cause: Cause) -> bool {
        let before = self.phase;
        match (kind, shuttle(kind)) {
            (_, Some((_, reset))) => self.set_shuttle_off(kind, reset, cause),
            (MoverKind::Breakable { .. }, _) => self.phase = Phase::Active,
            (MoverKind::Toggled { .. }, _) if cause.is_new => {
                self.phase = if before == Phase::Rest { Phase::Active } else { Phase::Rest };
            }
            (MoverKind::Train { .. }, _) if cause.is_new && self.is_idle() => self.wait = 0.0,
            _ => {}
        }
        before == Phase::Rest && self.phase != before && !matches!(kind, MoverKind::Button(_))
    }

    fn set_shuttle_off(&mut self, kind: &MoverKind, reset: Reset, cause: Cause) {
        let is_door = matches!(kind, MoverKind::Door(_) | MoverKind::RotatingDoor { .. });
        match (self.phase, reset) {
            _ if self.parked && !cause.is_relayed => {}
            _ if self.parked => (self.parked, self.phase) = (false, Phase::Returning),
            (Phase::Rest | Phase::Going | Phase::Returning, Reset::Toggle) if !cause.is_new => {}
            (Phase::Rest, _) => self.phase = Phase::Going,
            (Phase::Active, Reset::Toggle) if cause.is_new => self.phase = Phase::Returning,
            (Phase::Active, Reset::After(wait)) if is_door => self.wait = wait,
            (Phase::Returning, Reset::After(_)) if is_door => self.phase = Phase::Going,
            _ => {}
        }
    }

    /// Keeps a lift at the top for its rider.
    pub fn bear_rider(&mut self, kind: &MoverKind) {
        if matches!(kind, MoverKind::Lift(_)) && self.phase == Phase::Active {
            self.wait = self.wait.max(LIFT_LINGERS);
        }
    }

    pub fn turn_back(&mut self, kind: &MoverKind) {
        self.phase = match self.phase {
            Phase::Going if shuttle(kind).is_some() => Phase::Returning,
            Phase::Returning => Phase::Going,
            phase => phase,
        };
    }

    #[must_use]
    pub fn advanced(mut self, kind: &MoverKind, time: f64) -> Self {
        match (kind, shuttle(kind)) {
            (_, Some((duration, reset))) => self.shuttle(duration, reset, time),
            (MoverKind::Train { stops, loops_to }, _) => self.follow_path(stops, *loops_to, time),
            (MoverKind::Bobbing { period, .. }, _) if *period > 0.0 => {
                self.progress = (self.progress + time / period).fract();
            }
            _ => {}
        }
        self
    }

    fn shuttle(&mut self, duration: f64, reset: Reset, time: f64) {
        let share = (time / duration).min(1.0);
        match self.phase {
            Phase::Going if self.progress + share >= 1.0 => {
                (self.phase, self.progress) = (Phase::Active, 1.0);
                self.wait = if let Reset::After(wait) = reset { wait } else { f64::INFINITY };
            }
            Phase::Going => self.progress += share,
            Phase::Active if self.wait <= time => {
                (self.phase, self.wait) = (Phase::Returning, f64::INFINITY);
            }
            Phase::Active => self.wait -= time,
            Phase::Returning if self.progress <= share => {
                (self.phase, self.progress) = (Phase::Rest, 0.0);
            }
            Phase::Returning => self.progress -= share,
            Phase::Rest => {}
        }
    }

    fn follow_path(&mut self, stops: &[Stop], loops_to: Option<usize>, mut time: f64) {
        // Time that is left over goes to the next leg, but a path of no length must not hang us.
        for _ in 0..=stops.len() {
            let Some(next) = next_stop(self.stop, stops, loops_to) else {
                self.wait = f64::INFINITY;
                return;
            };
            if self.wait > time {
                self.wait -= time;
                return;
            }
            let from = &stops[self.stop];
            let duration = from.offset.distance(stops[next].offset) / from.speed;
            time -= std::mem::take(&mut self.wait);
            let left = duration * (1.0 - self.progress);
            if left > time {
                (self.phase, self.progress) = (Phase::Going, self.progress + time / duration);
                return;
            }
            time -= left.max(0.0);
            (self.phase, self.progress) = (Phase::Rest, 0.0);
            (self.stop, self.wait) = (next, stops[next].wait);
        }
    }

    fn on_path(&self, stops: &[Stop], loops_to: Option<usize>) -> DVec3 {
        let from = stops.get(self.stop).map_or(DVec3::ZERO, |stop| stop.offset);
        let next = next_stop(self.stop, stops, loops_to);
        next.map_or(from, |next| from.lerp(stops[next].offset, self.progress))
    }
}

pub(super) fn next_stop(stop: usize, stops: &[Stop], loops_to: Option<usize>) -> Option<usize> {
    [Some(stop + 1), loops_to].into_iter().flatten().find(|&next| next < stops.len())
}

/// The time of one way, and the reset, of a mover that goes between two ends.
fn shuttle(kind: &MoverKind) -> Option<(f64, Reset)> {
    match *kind {
        MoverKind::RotatingDoor { angle, speed, reset, .. } => Some(((angle / speed).abs(), reset)),
        _ => {
            kind.slide().map(|slide| (slide.rest.distance(slide.active) / slide.speed, slide.reset))
        }
    }
}
