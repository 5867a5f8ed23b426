//! Grows one maximal volume from a seed.

use std::cell::{Cell, LazyCell};

use glam::{DVec3, IVec3};
use wayless_core::data::MEDIA;
use wayless_geom::{Bvh, Plane, Polygon, Polytope, Side, grid};
use wayless_nav::{Area, BoundKind, VolumeKind};

use super::closing::{Bound, Closing, HAIR};
use super::obstacles::Obstacles;
use super::plot::Plot;
use super::{Volume, footprint};
use crate::agent::SLACK;
use crate::free_space::Solids;
use crate::patch::Patch;

/// Two bounds could release each other for ever, a hair at a time.
const MAX_RELEASES: usize = 32;

struct Grower<'a> {
    obstacles: &'a Obstacles<'a>,
    plot: &'a Plot,
    seed: IVec3,
    medium: Area,
    /// The sector under the seed of a ground volume, and the plane of its floor.
    ground: Option<(u32, Plane)>,
    /// On a mesh, the most that solids have been let rise over that plane.
    bumps: Cell<f64>,
}

/// A volume around `seed` that takes in much of `wanted`. It is a ground volume if there is a
/// `sector`. `None` if the seed is not strictly in free space.
pub(super) fn grow(
    obstacles: &Obstacles,
    plot: &Plot,
    seed: DVec3,
    wanted: &Patch,
    sector: Option<u32>,
) -> Option<(Volume, Polytope)> {
    let (shared, ticks) = (obstacles.shared, grid::snap(seed));
    let ground = match sector {
        Some(sector) => Some((sector, footprint::floor_plane(shared.sectors, sector)?)),
        None => None,
    };
    let media = media_at(shared.media, ticks);
    let medium = if media.contains(Area::HAZARD) { Area::HAZARD } else { media };
    let grower = Grower { obstacles, plot, seed: ticks, medium, ground, bumps: Cell::new(0.0) };
    let stands = |(closing, _): &(Closing, _)| {
        ground.is_none_or(|(_, floor)| closing.polytope.has_face_in(&floor))
    };
    let Some((closing, sectors)) = grower.maximal(wanted).filter(stands) else {
        // The tip of a bump that stands out of the water, say, is left to an air volume.
        return sector.and_then(|_| grow(obstacles, plot, seed, wanted, None));
    };
    let (kind, area) = match sector {
        Some(sector) => {
            (VolumeKind::Ground, shared.sectors.floor.sectors[sector as usize].area & MEDIA)
        }
        None if medium == Area::WATER => (VolumeKind::Water, medium),
        None => (VolumeKind::Air, medium),
    };
    let volume = Volume {
        kind,
        area,
        planes: closing.bounds.iter().map(|bound| bound.plane).collect(),
        kinds: closing.bounds.iter().map(|bound| bound.kind).collect(),
        bumps: ground.map_or(0.0, |(_, floor)| {
            footprint::bumps(shared.sectors, &sectors, &floor, shared.step).max(grower.bumps.get())
        }),
        extent: closing.extent,
        sectors,
        seed,
    };
    Some((volume, closing.polytope))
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
    fn maximal(&self, wanted: &Patch) -> Option<(Closing, Vec<u32>)> {
        let mut volume = Closing::new(self.seed, self.outer_bounds().collect(), wanted.clone());
        let mut sectors = self.close(&mut volume);
        let mut releases = 0..MAX_RELEASES;
        while !volume.failed {
            let Some(loose) = loose_bound(&mut volume)
                .or_else(|| releases.next().and_then(|_| volume.released_bound()))
            else {
                break;
            };
            volume.loosen(loose, self.outer_bounds());
            sectors = self.close(&mut volume);
        }
        (!volume.failed).then_some((volume, sectors))
    }

    fn outer_bounds(&self) -> impl Iterator<Item = Bound> {
        let floor = self.ground.map(|(_, plane)| Bound::fixed(plane, BoundKind::Floor));
        floor.into_iter().chain(self.plot.sides.map(|(plane, kind)| Bound::fixed(plane, kind)))
    }

    /// Adds bounds until no obstacle is left inside. Gives the sectors under a ground volume.
    fn close(&self, volume: &mut Closing) -> Vec<u32> {
        let Obstacles { shared, solids, .. } = self.obstacles;
        let mut sectors = Vec::new();
        if let Some((sector, floor)) = self.ground {
            sectors = footprint::bound(volume, self.obstacles, sector);
            volume.wanted = self.standing_room(volume, sector);
            if shared.brief.is_mesh {
                self.clear_over_bumps(volume, floor, &sectors);
            } else {
                self.clear_of_roofs(volume, floor, &sectors);
            }
        } else {
            let is_in = |volume: &Closing, solid| !volume.shuts_out(solids, solid);
            self.each_piece(volume, solids, is_in, |volume, solid| {
                volume.exclude_solid(&self.obstacles.squared(solid), BoundKind::Face);
            });
        }
        if let Some(skin) = shared.skin(self.medium) {
            nearest_first(
                volume,
                &skin.bvh,
                |_, _| 0.0,
                |volume, face| volume.exclude_face(&skin.all[face].polygon, BoundKind::Medium),
            );
        }
        if self.medium != Area::HAZARD {
            let is_other =
                |_: &Closing, piece| shared.media.piece(piece).label != self.medium.bits();
            self.each_piece(volume, shared.media, is_other, |volume, piece| {
                volume.exclude_solid(shared.media.planes(piece), BoundKind::Medium);
            });
        }
        sectors
    }

    /// Shuts out all that is higher than the floor's bumps. That needs no boundary, which on a mesh
    /// is dear to cut.
    fn clear_over_bumps(&self, volume: &mut Closing, floor: Plane, sectors: &[u32]) {
        let Obstacles { shared, solids, .. } = self.obstacles;
        let bumps = footprint::bumps(shared.sectors, sectors, &floor, shared.step);
        self.bumps.set(bumps.max(self.bumps.get()));
        let over = floor.advanced(-self.bumps.get() - HAIR);
        let reach = solids.reach_of(&over);
        let is_in = |volume: &Closing, solid| {
            !solids.is_beyond(solid, &reach) && !volume.shuts_out(solids, solid)
        };
        volume.ignores = Some(over);
        self.each_piece(volume, solids, is_in, |volume, solid| {
            volume.exclude_over(solids.planes(solid), BoundKind::Face, Some(over));
        });
        volume.ignores = None;
    }

    fn clear_of_roofs(&self, volume: &mut Closing, floor: Plane, sectors: &[u32]) {
        let Obstacles { shared, solids, .. } = self.obstacles;
        let bumps =
            LazyCell::new(|| footprint::bumps(shared.sectors, sectors, &floor, shared.step));
        let is_floor =
            |roof: &Polygon| self.obstacles.is_under_a_lip(roof, &floor.advanced(-*bumps));
        let may_roof = |volume: &Closing, solid| {
            self.obstacles.reach_of_ceilings(solid).is_none_or(|reach| volume.may_meet(reach))
                && !volume.shuts_out(solids, solid)
        };
        self.each_piece(volume, solids, may_roof, |volume, solid| {
            self.exclude_roofs(volume, solid, floor, is_floor)
        });
    }

    /// Shuts out a solid if it is over the floor, and not part of it.
    fn exclude_roofs(
        &self,
        volume: &mut Closing,
        solid: usize,
        floor: Plane,
        is_floor: impl Fn(&Polygon) -> bool,
    ) {
        let (solids, depth) = (self.obstacles.solids, self.obstacles.shared.step + SLACK);
        let lowest_roof = floor.advanced(depth).translated(IVec3::Z * solids.thickness(solid));
        if solids.is_clear_of(solid, &lowest_roof) {
            return;
        }
        for ceiling in self.obstacles.ceilings(solid) {
            if let Some(roof) = volume.roof(ceiling, depth).filter(|roof| !is_floor(roof)) {
                volume.exclude_roof(solids.planes(solid), &roof, depth);
            }
        }
    }

    /// Visits the `wanted` pieces that may reach into the volume, nearest first.
    fn each_piece(
        &self,
        volume: &mut Closing,
        pieces: &Solids,
        wanted: impl Fn(&Closing, usize) -> bool,
        visit: impl Fn(&mut Closing, usize),
    ) {
        let seed = volume.seed_position();
        let distance = |volume: &Closing, piece| {
            if !wanted(volume, piece) {
                return 0.0;
            }
            let planes = pieces.planes(piece).iter();
            let before = planes.filter(|plane| plane.side_of(self.seed) == Side::Front);
            before.map(|plane| plane.distance_to(seed)).fold(0.0, f64::max)
        };
        nearest_first(volume, &pieces.bvh, distance, |volume, piece| {
            if wanted(volume, piece) && volume.may_hold(pieces, piece) {
                visit(volume, piece);
            }
        });
    }

    /// The volume's footprint, at the top of its floor's bumps. A ceiling should leave it whole.
    fn standing_room(&self, volume: &Closing, sector: u32) -> Patch {
        let detail = &self.obstacles.shared.sectors.details[sector as usize];
        let base = self.ground.and_then(|(_, floor)| volume.polytope.face_in(&floor));
        let raised = |corner: DVec3| {
            corner + DVec3::Z * (detail.whole.thickness() + detail.hover.unwrap_or(0.0))
        };
        base.map_or_else(|| volume.wanted.clone(), |base| base.corners().map(raised).collect())
    }
}

/// Visits the items that may reach into the volume. `distance` may know better than their boxes.
fn nearest_first(
    volume: &mut Closing,
    bvh: &Bvh,
    distance: impl Fn(&Closing, usize) -> f64,
    mut visit: impl FnMut(&mut Closing, usize),
) {
    let mut nearest = bvh.nearest(volume.seed_position().as_vec3());
    while let Some(item) =
        nearest.next(|bounds| volume.may_meet(bounds), |item| distance(volume, item) as f32)
    {
        visit(volume, item);
    }
}

/// Drops the bounds that have no face, and finds one that no longer touches its obstacle.
fn loose_bound(volume: &mut Closing) -> Option<usize> {
    volume.bounds.retain(|bound| {
        bound.kind == BoundKind::Floor || volume.polytope.has_face_in(&bound.plane)
    });
    // A touch that is within rounding of another bound does not count.
    let inset: Vec<Plane> = volume.bounds.iter().map(|it| it.plane.advanced(-HAIR / 2.0)).collect();
    (0..volume.bounds.len()).find(|&index| {
        if !volume.bounds[index].settled
            && let Some(mut witness) = volume.bounds[index].witness.take()
            && inset.iter().enumerate().all(|(other, plane)| other == index || witness.clip(plane))
        {
            volume.settle(index, witness.centre());
        }
        !volume.bounds[index].settled
    })
}
