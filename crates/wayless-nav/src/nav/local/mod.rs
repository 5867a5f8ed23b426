//! Local moves: what an agent can safely do from where it stands, without a route.

mod around;
mod fan;
mod probe;
mod random;
mod room;

use glam::{DVec2, DVec3, Vec3Swizzles};
use wayless_core::data::Data;
use wayless_core::floor::Footing;
use wayless_world::Stance;

pub use around::Wall;
pub use fan::Fan;
pub use probe::{Probe, Stop};
pub(crate) use random::Lottery;
pub use room::Room;

use crate::{Area, Nav, SectorId, Vector};

/// An agent's position on the floor, found once for any number of local moves.
///
/// ```no_run
/// # let nav = wayless_nav::Nav::load("arena.wnav")?;
/// # let (me, enemy) = ([0.0, 0.0, 24.0], [300.0, 0.0, 24.0]);
/// if let Some(here) = nav.standpoint(me) {
///     let sidestep = here.strafe(enemy, 96.0);
///     assert!(here.fan(96.0).holds(sidestep.end - here.position()));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Standpoint<'a> {
    nav: &'a Nav,
    stance: Stance,
    footing: Footing,
    /// What a safe move keeps out of. One who is already in a hazard may walk on in it.
    barred: Area,
}

impl Nav {
    /// The floor under the standing hull at `position`, if there is any.
    pub fn standpoint<A>(&self, position: impl Vector<A>) -> Option<Standpoint<'_>> {
        self.standpoint_as(Stance::Standing, position)
    }

    /// Like [`Nav::standpoint`], for the hull of `stance`.
    #[inline]
    pub fn standpoint_as<A>(
        &self,
        stance: Stance,
        position: impl Vector<A>,
    ) -> Option<Standpoint<'_>> {
        let too_low = Data::too_low_for(stance);
        let footing =
            self.data.footing_below(self.to_local(position.to_dvec3(), stance), too_low)?;
        let area = self.data.floor.sectors[footing.spot.sector as usize].area;
        Some(Standpoint { nav: self, stance, footing, barred: too_low | (Area::UNSAFE - area) })
    }
}

impl Standpoint<'_> {
    /// Where the hull's origin rests.
    pub fn position(&self) -> DVec3 {
        self.nav.to_map(self.footing.position(), self.stance)
    }

    /// The sector that it stands on.
    pub fn sector(&self) -> SectorId {
        self.nav.sector_id(self.footing.spot.sector)
    }

    /// A map vector's part in plan, in local units.
    #[inline]
    fn in_plan(&self, way: DVec3) -> DVec2 {
        let frame = &self.nav.data.header.frame;
        frame.turn_to_local(way).xy() * frame.scale()
    }
}
