//! How much room an agent has in its volume.

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use wayless_core::data::TOLERANCE;
use wayless_geom::Aabb;

use crate::nav::outline::{Outline, edges};
use crate::{Standpoint, Volume, VolumeId};

/// The free floor round an agent: see [`Standpoint::room`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Room {
    /// Of the ground volumes there, the one that the agent is deepest in.
    pub volume: VolumeId,
    /// How far it can go in any direction without leaving that. Its own radius is not counted.
    pub distance: f64,
    /// The level unit direction in which the nearest side lies.
    pub direction: DVec3,
    /// How far it can rise.
    pub headroom: f64,
    /// That of the volume's floor, in plan.
    pub area: f64,
}

impl Standpoint<'_> {
    /// How much room the agent has. `None` if the level has no volumes there.
    ///
    /// Just outside a volume, [beside clutter](crate::Nav::clutter_tolerance), its distance is 0.
    pub fn room(&self) -> Option<Room> {
        let (nav, point) = (self.nav, self.footing.position().as_dvec3());
        let (data, mut best) = (&nav.data, None::<(f64, DVec2, Volume, Outline)>);
        let reach = data.header.leeway.0 + TOLERANCE;
        let around = Aabb::from(point.as_vec3()).grown(Vec3::new(reach, reach, data.index.hover));
        data.volumes_touching(self.stance, &around, |id| {
            let volume = Volume { nav, id };
            let outline =
                Outline::of(volume).filter(|it| it.is_level_with(point, data.index.step.into()));
            let Some(outline) = outline else { return };
            let (depth, out) = outline.depth(point.xy());
            if depth > best.as_ref().map_or(-f64::from(reach), |best| best.0) {
                best = Some((depth, out, volume, outline));
            }
        });
        let ((depth, out, volume, outline), frame) = (best?, &data.header.frame);
        let ceilings = volume.planes().filter(|plane| plane.normal().z > 0);
        let top = ceilings.map(|plane| plane.height_at(point.xy())).fold(f64::MAX, f64::min);
        let area = edges(&outline.corners).map(|[from, to]| from.perp_dot(to)).sum::<f64>() / 2.0;
        Some(Room {
            volume: volume.id(),
            distance: depth.max(0.0) / frame.scale(),
            direction: frame.turn_to_map(out.extend(0.0)),
            headroom: (top - point.z).max(0.0) / frame.scale(),
            area: area / (frame.scale() * frame.scale()),
        })
    }
}
