//! How far one can safely walk in a straight line.

use glam::DVec3;
use wayless_core::data::index::Simd;
use wayless_core::data::{CLEARANCE, Data, Link};
use wayless_core::floor::Spot;
use wayless_core::with_simd;
use wayless_world::Stance;

use super::Standpoint;
use crate::{Area, LinkFlags, Nav, Vector};

/// The end of a straight walk.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Probe {
    /// The last safe position.
    pub end: DVec3,
    /// What lies beyond it.
    pub stop: Stop,
    /// The level unit normal of the edge that stopped it, on the side that it came from, or else zero.
    pub normal: DVec3,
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
    pub fn probe<A, B>(&self, position: impl Vector<A>, way: impl Vector<B>) -> Probe {
        self.probe_as(Stance::Standing, position, way)
    }

    /// Like [`Nav::probe`], for the hull of `stance`.
    pub fn probe_as<A, B>(
        &self,
        stance: Stance,
        position: impl Vector<A>,
        way: impl Vector<B>,
    ) -> Probe {
        let position = position.to_dvec3();
        let off_map = Probe { end: position, stop: Stop::OffMap, normal: DVec3::ZERO };
        self.standpoint_as(stance, position).map_or(off_map, |here| here.probe(way))
    }
}

impl Standpoint<'_> {
    /// Walks along `way` as far as is safe. The part of `way` that points up is ignored.
    #[inline]
    pub fn probe<A>(&self, way: impl Vector<A>) -> Probe {
        let way = way.to_dvec3();
        with_simd!(self.nav.data.index.instructions, simd => self.probe_in(simd, way))
    }

    #[inline(always)]
    fn probe_in<S: Simd>(&self, simd: S, way: DVec3) -> Probe {
        let (data, start, way) = (&self.nav.data, self.footing.spot, self.in_plan(way));
        if !way.length_squared().is_finite() {
            return Probe { end: self.position(), stop: Stop::OffMap, normal: DVec3::ZERO };
        }
        let (mut point, mut entered) = (start.point + way, 0.0);
        let walked = data.stride(simd, (start, point), (0.0, |_| ()), |link, fraction| {
            let is_safe = self.is_safe(link);
            entered = if is_safe { fraction } else { entered };
            is_safe
        });
        let (mut sector, mut stop, mut normal) = (walked.sector, Stop::None, DVec3::ZERO);
        if let Some(link) = walked.stopped_by {
            let (along, length) = link.span().normalize_and_length();
            normal = data.header.frame.turn_to_map(along.perp().extend(0.0));
            let margin = f64::from(CLEARANCE) / way.perp_dot(link.span()) * length;
            let fraction = (walked.fraction - margin).max(0.0);
            (point, stop) = (start.point + way * fraction, Stop::at(data, link));
            if fraction < entered {
                sector = data.floor.walk(start, point, |_, _| true).sector;
            }
        }
        let (mut spot, links) = (Spot { sector, point }, data.floor.sectors[sector as usize].links);
        // A walk that ends on the very edge may, in an engine's floats, end beyond it.
        if stop == Stop::None
            && !data.index.rings.surely_holds(simd, sector, links, point.as_vec2())
        {
            spot = data.clear_of_edges(spot, self.barred);
        }
        let end = data.footing_at_in(simd, spot);
        Probe { end: self.nav.to_map(end.position(), self.stance), stop, normal }
    }
}

impl Stop {
    #[inline]
    pub(super) fn at(data: &Data, link: &Link) -> Self {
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
