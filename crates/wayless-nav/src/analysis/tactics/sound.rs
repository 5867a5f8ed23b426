//! Sound goes from volume to volume, and so round corners and not through walls.

use glam::{DVec3, Vec3};
use smallvec::SmallVec;
use wayless_core::search::Paths;
use wayless_world::Stance;

use super::Tactics;
use crate::{Filter, Nav, Vector, VolumeId};

/// The way through the relays is at most so many times as long as the same way pulled tight.
const SLACK: f32 = 1.5;

/// A sound, as it reaches a listener.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Heard {
    /// Where it seems to come from: its source if that is in sight, and else the opening.
    pub from: DVec3,
    /// How far it has travelled.
    pub distance: f64,
}

/// Relays: points such that any two volumes that overlap share one. Volumes are convex, so sound
/// goes straight between two relays of one volume.
pub(super) struct Acoustics {
    relays: Vec<Vec3>,
    /// For each relay, its volumes, and for each volume, its relays.
    volumes: Vec<Vec<VolumeId>>,
    members: Vec<Vec<usize>>,
}

impl Acoustics {
    fn new(nav: &Nav) -> Self {
        let members = vec![Vec::new(); nav.data.volume_limit()];
        let mut all = Self { relays: Vec::new(), volumes: Vec::new(), members };
        let mut is_joined = vec![false; nav.data.volume_limit()];
        let lowest =
            if nav.profile().crouched.is_some() { Stance::Crouched } else { Stance::Standing };
        for volume in nav.volumes().filter(|volume| volume.stance() == lowest) {
            let id = volume.id as usize;
            is_joined.fill(false);
            let joined = all.members[id].iter().flat_map(|&relay| &all.volumes[relay]);
            joined.for_each(|other| is_joined[other.0 as usize] = true);
            for overlap in
                volume.overlaps_with(|it| it.id > volume.id && !is_joined[it.id as usize])
            {
                let pair = overlap.volumes().map(|it| it.id());
                if !is_joined[pair[1].0 as usize] {
                    let added = all.add(nav, low_middle(&overlap.corners()), pair);
                    added.iter().for_each(|other| is_joined[other.0 as usize] = true);
                }
            }
        }
        all
    }

    fn add(&mut self, nav: &Nav, point: Vec3, pair: [VolumeId; 2]) -> &[VolumeId] {
        if !point.is_finite() {
            return &[];
        }
        let mut volumes = [&volumes_at(nav, point)[..], &pair].concat();
        volumes.sort_unstable();
        volumes.dedup();
        volumes.iter().for_each(|id| self.members[id.0 as usize].push(self.relays.len()));
        self.relays.push(point);
        self.volumes.push(volumes);
        &self.volumes[self.volumes.len() - 1]
    }

    fn relays_of(&self, volumes: &[VolumeId]) -> impl Iterator<Item = usize> {
        volumes.iter().flat_map(|id| &self.members[id.0 as usize]).copied()
    }

    /// The relays on the way, the listener's first.
    fn way(&self, nav: &Nav, [source, listener]: [Vec3; 2], range: f32) -> Option<Vec<Vec3>> {
        let (mut paths, ears) = (Paths::new(self.relays.len()), volumes_at(nav, listener));
        let offer = |paths: &mut Paths, [from, to]: [usize; 2], cost: f32| {
            if cost < paths.costs[to] {
                let rest = self.relays[to].distance(listener);
                if cost + rest <= range {
                    paths.offer([from, to], cost, rest);
                }
            }
        };
        for relay in self.relays_of(&volumes_at(nav, source)) {
            offer(&mut paths, [relay; 2], self.relays[relay].distance(source));
        }
        // The first relay to be reached in a volume speaks for it, or a large one would cost the
        // square of its relays.
        let mut is_spent = vec![false; self.members.len()];
        while let Some(relay) = paths.settle() {
            if self.volumes[relay].iter().any(|id| ears.contains(id)) {
                return Some(paths.way_back(relay).map(|relay| self.relays[relay]).collect());
            }
            for id in &self.volumes[relay] {
                if !std::mem::replace(&mut is_spent[id.0 as usize], true) {
                    for &next in &self.members[id.0 as usize] {
                        let cost =
                            paths.costs[relay] + self.relays[relay].distance(self.relays[next]);
                        offer(&mut paths, [relay, next], cost);
                    }
                }
            }
        }
        None
    }
}

fn volumes_at(nav: &Nav, point: Vec3) -> SmallVec<[VolumeId; 32]> {
    nav.locate_as(Stance::Crouched, nav.to_map(point, Stance::Crouched)).volumes().into()
}

/// A point inside the corners, near the lowest, since that is where players are.
fn low_middle(corners: &[DVec3]) -> Vec3 {
    let lowest = corners.iter().fold(f64::MAX, |lowest, corner| lowest.min(corner.z));
    let weight = |corner: &DVec3| (corner.z - lowest + 32.0).recip();
    let sum: DVec3 = corners.iter().map(|corner| corner * weight(corner)).sum();
    (sum / corners.iter().map(weight).sum::<f64>()).as_vec3()
}

impl Tactics {
    pub(super) fn acoustics(&self) -> &Acoustics {
        self.tables.acoustics.get_or_init(|| Acoustics::new(&self.nav))
    }

    /// What a player at `listener` hears of a sound that a player at `source` makes, and that carries
    /// `range` in the open. It passes any gap that is in line of sight or that a player fits through.
    ///
    /// In a level with no [volumes](Nav::has_volumes), a sound that is out of sight goes the way
    /// that a player walks, and so not over a wall or across a pit.
    pub fn hear<A, B>(
        &self,
        listener: impl Vector<A>,
        source: impl Vector<B>,
        range: f64,
    ) -> Option<Heard> {
        let (listener, source) = (self.local(listener), self.local(source));
        let range = self.nav.data.header.local(range);
        let lift = self.nav.physics().hull_at(Vec3::ZERO, Stance::Crouched).centre();
        let now = self.source.now();
        let is_clear = |a: Vec3, b: Vec3| !now.data.scene.points.blocks(a + lift, b + lift);
        let mut way = match listener.distance(source) <= range {
            true if is_clear(listener, source) => Vec::new(),
            true if !self.nav.has_volumes() => self.way_on_foot(listener, source)?,
            true => {
                let ends = [source, listener].map(|end| self.in_a_volume(end));
                self.acoustics().way(&self.nav, ends, SLACK * range)?
            }
            false => return None,
        };
        way.push(source);
        let (mut at, mut distance, mut opening, mut rest) = (listener, 0.0, None, &way[..]);
        while !rest.is_empty() {
            let last = rest.iter().rposition(|&point| is_clear(at, point)).unwrap_or(0);
            let mut turn = rest[last];
            if let Some(mut hidden) = rest.get(last + 1).copied() {
                for _ in 0..4 {
                    let middle = turn.midpoint(hidden);
                    *(if is_clear(at, middle) { &mut turn } else { &mut hidden }) = middle;
                }
            }
            (distance, at, rest) = (distance + at.distance(turn), turn, &rest[last + 1..]);
            opening = opening.or(Some(turn));
        }
        let heard = Heard { from: self.in_map(opening?), distance: self.length_in_map(distance) };
        (distance <= range).then_some(heard)
    }

    /// The corners of the walk between the two, the listener's first.
    fn way_on_foot(&self, listener: Vec3, source: Vec3) -> Option<Vec<Vec3>> {
        let (mut query, filter) = (self.nav.as_built().query(), Filter::default().on_foot());
        let route = query.route(self.in_map(listener), self.in_map(source), &filter).ok()?;
        Some(route.legs.iter().map(|leg| self.nav.to_local(leg.to, leg.stance)).collect())
    }

    /// A game may round a sound's position into the floor, or put it on a wall.
    fn in_a_volume(&self, point: Vec3) -> Vec3 {
        let beside = || self.nav.data.footing_touching(point, crate::Area::empty());
        let footing = volumes_at(&self.nav, point).is_empty().then(beside).flatten();
        footing.map_or(point, |footing| footing.position())
    }
}
