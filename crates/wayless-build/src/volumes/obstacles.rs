//! All that can bound a volume.

use glam::{DVec3, Vec3};
use wayless_geom::{Aabb, Bvh, Plane, Polygon, grid};
use wayless_nav::Area;
use wayless_world::{Collision, Scene};

use super::footprint;
use crate::agent::Agent;
use crate::boundary::{self, Face};
use crate::free_space::{FreeSpace, Solids};
use crate::sectors::Sectors;

/// The level's box stands this far clear of its solids: more than any jump from its top.
const HEADROOM: f32 = 256.0;

pub(super) struct Faces {
    pub(super) all: Vec<Face>,
    pub(super) bvh: Bvh,
}

impl Faces {
    /// Each is found from up to `reach` above it.
    fn new(all: Vec<Face>, reach: f32) -> Self {
        let bounds = |face: &Face| {
            let bounds = face.polygon.bounds();
            Aabb { max: bounds.max + Vec3::Z * reach, ..bounds }
        };
        Self { bvh: Bvh::new(all.iter().map(bounds)), all }
    }
}

/// What is the same for every hull.
pub(super) struct Shared<'a> {
    space: &'a FreeSpace,
    pub(super) sectors: &'a Sectors<'a>,
    pub(super) step: f64,
    /// The level's box.
    pub(super) edge: [Plane; 6],
    pub(super) media: &'a Solids,
    /// The surfaces of the water and of the hazards.
    skins: [Faces; 2],
    /// For each link, a wall as high as the level's box, that faces away from its sector.
    pub(super) fences: Vec<Option<Polygon>>,
}

impl<'a> Shared<'a> {
    pub(super) fn new(space: &'a FreeSpace, sectors: &'a Sectors, agent: &Agent) -> Self {
        let (solids, media) = (&space.solids[0], &space.media);
        let extent: Aabb = (0..solids.len()).map(|solid| solids.piece(solid).bounds()).collect();
        let extent = extent.grown(Vec3::splat(HEADROOM));
        let [min, max] =
            [extent.min, extent.max].map(|corner| grid::snap(corner.round().as_dvec3()));
        let skin = |area: Area| {
            Faces::new(
                boundary::faces_among(
                    media,
                    |piece| media.piece(piece).label == area.bits(),
                    |_| true,
                ),
                0.0,
            )
        };
        Self {
            space,
            sectors,
            step: agent.step,
            edge: Plane::of_box(min, max),
            media,
            skins: [Area::WATER, Area::HAZARD].map(skin),
            fences: footprint::fences(sectors, [min.z, max.z]),
        }
    }

    /// The surface of the medium that `area` names, unless that is plain air.
    pub(super) fn skin(&self, area: Area) -> Option<&Faces> {
        (!area.is_empty()).then(|| &self.skins[usize::from(area.contains(Area::HAZARD))])
    }
}

pub(super) struct Obstacles<'a> {
    pub(super) shared: &'a Shared<'a>,
    pub(super) solids: &'a Solids,
    /// The boundary's faces that look down: all that can be over a floor.
    pub(super) ceilings: Faces,
    /// The floor that this hull does not fit on.
    pub(super) too_low: Area,
    collision: &'a Collision,
}

impl<'a> Obstacles<'a> {
    pub(super) fn new(shared: &'a Shared, scene: &'a Scene, hull: usize) -> Self {
        let solids = &shared.space.solids[hull];
        let ceilings = Faces::new(
            boundary::faces(solids, |plane| plane.normal().z < 0),
            2.0 * shared.step as f32,
        );
        Self {
            shared,
            solids,
            ceilings,
            collision: &scene.solids[hull],
            too_low: if hull == 0 { Area::CROUCH } else { Area::empty() },
        }
    }

    /// Whether `point` has solid above it and none below: only one who fell off the level is there.
    pub(super) fn is_under_the_level(&self, point: DVec3) -> bool {
        let point = point.as_vec3();
        let hits = |z: f64| self.collision.trace(point, point.with_z(z as f32), 0.0).fraction < 1.0;
        !hits(-grid::RANGE) && hits(grid::RANGE)
    }
}
