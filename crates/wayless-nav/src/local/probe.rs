//! How far one can safely walk in a straight line.

use glam::DVec3;
use wayless_world::Stance;

use super::Standpoint;
use crate::data::{CLEARANCE, Data, Link};
use crate::floor::Spot;
use crate::{Area, LinkFlags, Nav};

/// The end of a straight walk.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Probe {
    /// The last safe position.
    pub end: DVec3,
    /// What lies beyond it.
    pub stop: Stop,
}

/// What ends a [`Probe`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stop {
    /// Nothing: the whole way is safe.
    None,
    /// A wall, a mover, a slope too steep to climb, or a ceiling too low for the stance.
    Wall,
    /// A drop of more than a step.
    Ledge,
    /// Lava, slime, a hurt trigger, a teleporter or a jump pad.
    Hazard,
    /// The start has no floor under it, or a number is not finite.
    OffMap,
}

impl Nav {
    /// Walks the standing hull from the floor under `position` along `way`, as far as is safe.
    ///
    /// The walk follows the floor, so the part of `way` that points up is ignored.
    pub fn probe(&self, position: impl Into<DVec3>, way: impl Into<DVec3>) -> Probe {
        self.probe_as(Stance::Standing, position, way)
    }

    /// Like [`Nav::probe`], for the hull of `stance`.
    pub fn probe_as(
        &self,
        stance: Stance,
        position: impl Into<DVec3>,
        way: impl Into<DVec3>,
    ) -> Probe {
        let position = position.into();
        let off_map = Probe { end: position, stop: Stop::OffMap };
        self.standpoint_as(stance, position).map_or(off_map, |here| here.probe(way))
    }
}

impl Standpoint<'_> {
    /// Walks along `way` as far as is safe. The part of `way` that points up is ignored.
    pub fn probe(&self, way: impl Into<DVec3>) -> Probe {
        let (data, start, way) = (&self.nav.data, self.footing, self.in_plan(way.into()));
        if !way.length_squared().is_finite() {
            return Probe { end: self.position(), stop: Stop::OffMap };
        }
        let enter = |link: &Link, _| {
            data.floor.is_open(link, self.barred) && !link.flags.contains(LinkFlags::HAZARD)
        };
        let mut point = start.spot.point + way;
        let mut walked = data.floor.walk(start.spot, point, enter);
        let stop = walked.stopped_by.map_or(Stop::None, |link| {
            let closing = way.perp_dot(link.span().normalize_or_zero());
            let fraction = (walked.fraction - f64::from(CLEARANCE) / closing).max(0.0);
            point = start.spot.point + way * fraction;
            Stop::at(data, link)
        });
        if stop != Stop::None {
            walked = data.floor.walk(start.spot, point, enter);
        }
        let end = data.footing_at(Spot { sector: walked.sector, point });
        Probe { end: self.nav.to_map(end.position(), self.stance), stop }
    }
}

impl Stop {
    fn at(data: &Data, link: &Link) -> Self {
        let beyond =
            data.floor.sectors.get(link.right as usize).map_or(Area::empty(), |sector| sector.area);
        if beyond.intersects(Area::HAZARD | Area::TRIGGER) {
            Self::Hazard
        } else if link.flags.contains(LinkFlags::LEDGE) {
            Self::Ledge
        } else {
            Self::Wall
        }
    }
}
