//! Grows one maximal volume from a seed.

use glam::{DVec3, IVec3};
use wayless_geom::{Bvh, Plane, Side, grid};
use wayless_nav::{Area, BoundKind, VolumeKind};

use super::closing::{Bound, Closing, HAIR, Relaxed};
use super::obstacles::Obstacles;
use super::{Volume, footprint};
use crate::agent::SLACK;
use crate::free_space::Solids;
use crate::patch::Patch;

/// Each round only enlarges a volume; this ends them should rounding make the gains endless.
const MAX_ROUNDS: usize = 96;

struct Grower<'a> {
    obstacles: &'a Obstacles<'a>,
    seed: IVec3,
    medium: Area,
    /// The sector under the seed of a ground volume, and the plane of its floor.
    ground: Option<(u32, Plane)>,
}

/// A volume around `seed` that takes in much of `wanted`. It is a ground volume if there is a
/// `sector`. `None` if the seed is not strictly in free space.
pub(super) fn grow(
    obstacles: &Obstacles,
    seed: DVec3,
    wanted: &Patch,
    sector: Option<u32>,
) -> Option<Volume> {
    let (shared, ticks) = (obstacles.shared, grid::snap(seed));
    let ground = match sector {
        Some(sector) => Some((sector, footprint::floor_plane(shared.sectors, sector)?)),
        None => None,
    };
    let media = media_at(shared.media, ticks);
    let medium = if media.contains(Area::HAZARD) { Area::HAZARD } else { media };
    let grower = Grower { obstacles, seed: ticks, medium, ground };
    let stands = |(closing, _): &(Closing, _)| {
        ground.is_none_or(|(_, floor)| closing.polytope.has_face_in(&floor))
    };
    let Some((closing, sectors)) = grower.maximal(wanted).filter(stands) else {
        // The tip of a bump that stands out of the water, say, is left to an air volume.
        return sector.and_then(|_| grow(obstacles, seed, wanted, None));
    };
    let (kind, area) = match sector {
        Some(sector) => {
            (VolumeKind::Ground, shared.sectors.floor.sectors[sector as usize].area & Area::MEDIA)
        }
        None if medium == Area::WATER => (VolumeKind::Water, medium),
        None => (VolumeKind::Air, medium),
    };
    Some(Volume {
        kind,
        area,
        bounds: closing.bounds.iter().map(|bound| (bound.plane, bound.kind)).collect(),
        bumps: ground.map_or(0.0, |(_, floor)| {
            footprint::bumps(shared.sectors, &sectors, &floor, shared.step)
        }),
        centre: closing.polytope.centre(),
        polytope: closing.polytope,
        extent: closing.extent,
        sectors,
        seed,
    })
}

fn media_at(media: &Solids, point: IVec3) -> Area {
    let mut area = Area::empty();
    media.bvh.touching(&grid::position(point).as_vec3().into(), |piece| {
        if media.planes(piece).iter().all(|plane| plane.side_of(point) != Side::Front) {
            area |= Area::from_bits_retain(media.piece(piece).label);
        }
    });
    area
}

impl Grower<'_> {
    /// Closes the volume, then lets out each bound whose obstacle a later bound has cut away.
    fn maximal(&self, wanted: &Patch) -> Option<(Closing<'static>, Vec<u32>)> {
        let mut volume =
            Closing::new(self.seed, self.outer_bounds().collect(), wanted.clone(), None);
        let mut sectors = self.close(&mut volume);
        if volume.failed {
            return None;
        }
        for _ in 0..MAX_ROUNDS {
            let Some(loose) = loose_bound(&mut volume) else { break };
            let bound = &volume.bounds[loose];
            let others =
                volume.bounds.iter().filter(|other| other.plane != bound.plane && !is_outer(other));
            let relaxed = Relaxed { polytope: &volume.polytope, bound };
            let bounds = self.outer_bounds().chain(others.cloned()).collect();
            let mut wider = Closing::new(self.seed, bounds, volume.wanted.clone(), Some(relaxed));
            let under = self.close(&mut wider);
            let is_same = |other: &Bound| {
                other.plane.normal() == bound.plane.normal()
                    && other.plane.offset() <= bound.plane.advanced(1e-4).offset()
            };
            if wider.failed || wider.bounds.iter().any(is_same) {
                volume.bounds[loose].settled = true;
            } else {
                (volume.polytope, volume.extent, volume.bounds, sectors) =
                    (wider.polytope, wider.extent, wider.bounds, under);
            }
        }
        Some((volume, sectors))
    }

    fn outer_bounds(&self) -> impl Iterator<Item = Bound> {
        let floor = self.ground.map(|(_, plane)| Bound::fixed(plane, BoundKind::Floor));
        floor
            .into_iter()
            .chain(self.obstacles.shared.edge.map(|plane| Bound::fixed(plane, BoundKind::Edge)))
    }

    /// Adds bounds until no obstacle is left inside. Gives the sectors under a ground volume.
    fn close(&self, volume: &mut Closing) -> Vec<u32> {
        let Obstacles { shared, solids, ceilings, .. } = self.obstacles;
        let mut sectors = Vec::new();
        if let Some((sector, _)) = self.ground {
            sectors = footprint::bound(volume, self.obstacles, sector);
            volume.wanted = self.standing_room(volume, sector);
            nearest_first(
                volume,
                &ceilings.bvh,
                |_| 0.0,
                |volume, ceiling| {
                    let ceiling = &ceilings.all[ceiling];
                    if volume.is_roofed_by(&ceiling.polygon, shared.step + SLACK) {
                        volume
                            .exclude_solid(solids.planes(ceiling.solid as usize), BoundKind::Face);
                    }
                },
            );
        } else {
            self.exclude_pieces(volume, solids, BoundKind::Face, |_| true);
        }
        if let Some(skin) = shared.skin(self.medium) {
            nearest_first(
                volume,
                &skin.bvh,
                |_| 0.0,
                |volume, face| volume.exclude_face(&skin.all[face].polygon, BoundKind::Medium),
            );
        }
        if self.medium != Area::HAZARD {
            self.exclude_pieces(volume, shared.media, BoundKind::Medium, |label| {
                label != self.medium.bits()
            });
        }
        sectors
    }

    fn exclude_pieces(
        &self,
        volume: &mut Closing,
        pieces: &Solids,
        kind: BoundKind,
        wanted: impl Fn(u32) -> bool,
    ) {
        let seed = volume.seed_position();
        let distance = |piece| {
            pieces.planes(piece).iter().map(|plane| plane.distance_to(seed)).fold(0.0, f64::max)
        };
        nearest_first(volume, &pieces.bvh, distance, |volume, piece| {
            if wanted(pieces.piece(piece).label) {
                volume.exclude_solid(pieces.planes(piece), kind);
            }
        });
    }

    /// The volume's footprint, at the top of its floor's bumps. A ceiling should leave it whole.
    fn standing_room(&self, volume: &Closing, sector: u32) -> Patch {
        let band = self.obstacles.shared.sectors.details[sector as usize].whole;
        let base = self.ground.and_then(|(_, floor)| volume.polytope.face_in(&floor));
        let raised = |corner: DVec3| corner + DVec3::Z * band.thickness();
        base.map_or_else(|| volume.wanted.clone(), |base| base.corners().map(raised).collect())
    }
}

fn is_outer(bound: &Bound) -> bool {
    matches!(bound.kind, BoundKind::Floor | BoundKind::Edge)
}

/// Visits the items that may reach into the volume. `distance` may know better than their boxes.
fn nearest_first(
    volume: &mut Closing,
    bvh: &Bvh,
    distance: impl Fn(usize) -> f64,
    mut visit: impl FnMut(&mut Closing, usize),
) {
    let mut nearest = bvh.nearest(volume.seed_position().as_vec3());
    while let Some(item) =
        nearest.next(|bounds| volume.may_meet(bounds), |item| distance(item) as f32)
    {
        visit(volume, item);
    }
}

/// Drops the bounds that have no face, and finds one that no longer touches its obstacle.
fn loose_bound(volume: &mut Closing) -> Option<usize> {
    volume.bounds.retain(|bound| {
        bound.kind == BoundKind::Floor || volume.polytope.has_face_in(&bound.plane)
    });
    let planes: Vec<Plane> = volume.bounds.iter().map(|bound| bound.plane).collect();
    volume.bounds.iter_mut().position(|bound| {
        let touches = |mut witness: wayless_geom::Polygon| {
            planes.iter().all(|plane| witness.clip(plane))
                && witness.corners().collect::<Patch>().is_wider_than(4.0 * HAIR)
        };
        bound.settled = bound.settled || bound.witness.take().is_some_and(touches);
        !bound.settled
    })
}
