//! All that can bound a volume.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use glam::{DVec3, DVec4, Vec3};
use wayless_geom::{Aabb, Bvh, Plane, Polygon, grid};
use wayless_nav::Area;
use wayless_world::{Collision, Scene};

use super::covers::equation;
use super::crew::Crew;
use super::plot::Plots;
use super::{Brief, footprint};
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
    fn new(all: Vec<Face>) -> Self {
        Self { bvh: Bvh::new(all.iter().map(|face| face.polygon.bounds())), all }
    }
}

/// What is the same for every hull.
pub(super) struct Shared<'a> {
    space: &'a FreeSpace,
    pub(super) sectors: &'a Sectors,
    pub(super) brief: &'a Brief<'a>,
    pub(super) step: f64,
    pub(super) plots: Plots,
    pub(super) media: &'a Solids,
    /// The surfaces of the water and of the hazards.
    skins: [Faces; 2],
    /// The bottom and the top of the level's box.
    heights: [i32; 2],
    pub(super) crew: Crew,
}

impl<'a> Shared<'a> {
    pub(super) fn new(space: &'a FreeSpace, sectors: &'a Sectors, brief: &'a Brief<'a>) -> Self {
        let (solids, media) = (&space.solids[0], &space.media);
        let extent = solids.bounds().grown(Vec3::splat(HEADROOM));
        let [min, max] =
            [extent.min, extent.max].map(|corner| grid::snap(corner.round().as_dvec3()));
        let skin = |area: Area| {
            let is_of_area = |piece| media.piece(piece).label == area.bits();
            Faces::new(boundary::faces_among(media, is_of_area, |_| true))
        };
        Self {
            space,
            sectors,
            brief,
            step: brief.agent.step,
            plots: Plots::new([min, max], solids.len(), brief.only.as_ref()),
            media,
            skins: [Area::WATER, Area::HAZARD].map(skin),
            heights: [min.z, max.z],
            crew: Crew::default(),
        }
    }

    /// The surface of the medium that `area` names, unless that is plain air.
    pub(super) fn skin(&self, area: Area) -> Option<&Faces> {
        (!area.is_empty()).then(|| &self.skins[usize::from(area.contains(Area::HAZARD))])
    }
}

#[derive(Clone)]
struct Ceilings {
    faces: Box<[Polygon]>,
    reach: Aabb,
}

pub(super) struct Obstacles<'a> {
    pub(super) shared: &'a Shared<'a>,
    pub(super) solids: &'a Solids,
    /// For each solid, its ceilings. Most solids are never asked for them.
    ceilings: Vec<OnceLock<Box<Ceilings>>>,
    /// For each solid, whether it is clutter, and what it covers of a gap.
    clutter: Arc<[bool]>,
    equations: Vec<OnceLock<Box<[DVec4]>>>,
    /// For each link.
    fences: Vec<OnceLock<Option<Box<Polygon>>>>,
    /// The floor that this hull does not fit on.
    pub(super) too_low: Area,
    collision: &'a Collision,
}

impl<'a> Obstacles<'a> {
    pub(super) fn new(shared: &'a Shared, scene: &'a Scene, hull: usize) -> Self {
        let solids = &shared.space.solids[hull];
        Self {
            shared,
            solids,
            ceilings: vec![OnceLock::new(); solids.len()],
            clutter: solids.clutter().into(),
            equations: vec![OnceLock::new(); solids.len()],
            fences: vec![OnceLock::new(); shared.sectors.floor.links.len()],
            collision: &scene.solids[hull],
            too_low: if hull == 0 { Area::CROUCH } else { Area::empty() },
        }
    }

    /// The same, without the ceilings and fences that it has made so far.
    pub(super) fn afresh(&self) -> Self {
        let (solids, links) = (self.ceilings.len(), self.fences.len());
        Self {
            ceilings: vec![OnceLock::new(); solids],
            clutter: self.clutter.clone(),
            equations: vec![OnceLock::new(); solids],
            fences: vec![OnceLock::new(); links],
            ..*self
        }
    }

    /// How many of a solid's planes, from the first, a gap must be covered right up to.
    pub(super) fn sides_of(&self, solid: usize) -> usize {
        match (self.clutter[solid], self.solids.is_quad(solid)) {
            (true, _) => 0,
            (false, true) => self.solids.faces(solid).len(),
            (false, false) => usize::MAX,
        }
    }

    /// A solid's planes, with little or no rounding of a plain face's corners. An air volume that is
    /// seeded in the mouth of an opening then runs right through it.
    pub(super) fn squared(&self, solid: usize) -> Cow<'_, [Plane]> {
        let (planes, sides) = (self.solids.planes(solid), self.sides_of(solid));
        if sides == 0 || sides >= planes.len() {
            return planes.into();
        }
        let rounding = planes[sides..].iter().map(|it| it.advanced(self.shared.brief.leeway / 2.0));
        planes[..sides].iter().copied().chain(rounding).collect()
    }

    /// A solid's planes, in floats.
    pub(super) fn equations(&self, solid: usize) -> &[DVec4] {
        self.equations[solid]
            .get_or_init(|| self.solids.planes(solid).iter().map(equation).collect())
    }

    /// A wall at a link, as high as the level's box, that faces away from its sector.
    pub(super) fn fence(&self, link: usize) -> Option<&Polygon> {
        let Shared { sectors, heights, .. } = self.shared;
        self.fences[link]
            .get_or_init(|| footprint::fence(sectors, link, *heights).map(Box::new))
            .as_deref()
    }

    /// A solid's part of the boundary that looks down: all of it that can be over a floor.
    pub(super) fn ceilings(&self, solid: usize) -> &[Polygon] {
        let cut = || {
            let faces = boundary::faces_of(self.solids, solid, |plane| plane.normal().z < 0);
            let mut reach: Aabb = faces.iter().map(Polygon::bounds).collect();
            reach.max.z += 2.0 * self.shared.step as f32 + 1.0;
            Box::new(Ceilings { faces: faces.into(), reach })
        };
        &self.ceilings[solid].get_or_init(cut).faces
    }

    /// A box around all that a solid's ceilings can bound, if they have been cut yet.
    pub(super) fn reach_of_ceilings(&self, solid: usize) -> Option<&Aabb> {
        self.ceilings[solid].get().map(|ceilings| &ceilings.reach)
    }

    /// Whether all of `ceiling` has a bare top over it that is no higher than `limit`: it is then the
    /// underside of the floor itself, where a brush that lacks a bevel ends in a thin lip.
    pub(super) fn is_under_a_lip(&self, ceiling: &Polygon, limit: &Plane) -> bool {
        let is_under = |point: DVec3| {
            let [low, high] = [point.z, limit.height_at(point.truncate())].map(|z| z as f32);
            low < high
                && self.collision.top_between(point.truncate().as_vec2(), low, high).is_some()
        };
        let centre = ceiling.centre();
        is_under(centre)
            && ceiling.corners().all(|corner| is_under(corner.lerp(centre, 1.0 / 64.0)))
    }

    /// Whether `point` has solid above it and none below: only one who fell off the level is there.
    pub(super) fn is_under_the_level(&self, point: DVec3) -> bool {
        let point = point.as_vec3();
        let hits = |z: f64| self.collision.blocks(point, point.with_z(z as f32));
        !hits(-grid::RANGE) && hits(grid::RANGE)
    }
}
