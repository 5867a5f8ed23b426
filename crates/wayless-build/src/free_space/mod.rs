//! Free space: the level's solids, grown by each hull.

pub(crate) mod clip_hulls;
mod clutter;
mod extent;
mod quads;
mod round;
mod solids;
mod triangles;
mod zones;

use glam::{DVec3, IVec3};
use rayon::prelude::*;
use wayless_geom::{Plane, grid};
use wayless_nav::Area;
use wayless_world::{Frame, HalfSpace, Hull, Level, LiquidKind, Shape, Soup};

pub(crate) use extent::{USABLE, frame, local_extent};
pub(crate) use round::BORNE;
pub(crate) use solids::Solids;
pub(crate) use zones::{QUICK_BELT, area_flag};

use crate::agent::Agent;
use solids::Pieces;
use triangles::Triangles;

pub(crate) struct FreeSpace {
    /// What each hull cannot enter, standing first.
    pub(crate) solids: Vec<Solids>,
    /// The positions at which the agent swims or is hurt. A piece's label is its [`Area`].
    pub(crate) media: Solids,
    /// Where a trigger acts or a mover is in the way, labelled likewise.
    pub(crate) zones: Solids,
}

impl FreeSpace {
    /// The solids of the hull that fits in the most places.
    pub(crate) fn lowest(&self) -> &Solids {
        &self.solids[self.solids.len() - 1]
    }
}

/// How shapes become the positions at which the agent meets them.
#[derive(Clone, Copy)]
struct Growth<'a> {
    agent: &'a Agent,
    /// `None` where a single point of the agent counts.
    hull: Option<Hull>,
    /// The box that is added to each shape.
    sum: [IVec3; 2],
}

pub(crate) fn free_space(level: &Level, agent: &Agent) -> FreeSpace {
    let shapes = level.solids.iter().map(|solid| (&solid.shape, solid.surface));
    let triangles = Triangles::new(shapes, &agent.frame);
    let bare = agent
        .has_bearings()
        .then(|| Growth { agent, hull: None, sum: [IVec3::ZERO; 2] }.of_level(level, &triangles));
    let for_hull = |&hull: &Hull| {
        if let Some(bare) = &bare {
            return round::walls(bare, hull, agent);
        }
        Growth::by_hull(agent, hull).of_level(level, &triangles)
    };
    let zones = || {
        let mut bearings = Pieces::default();
        match &bare {
            Some(_) if agent.round => round::add_footholds(level, &triangles, agent, &mut bearings),
            Some(bare) => round::add_bearings(bare, agent, &mut bearings),
            None => {}
        }
        zones::zones(level, bearings, |_| false, agent)
    };
    let (solids, (media, zones)) = rayon::join(
        || agent.hulls.par_iter().map(for_hull).collect(),
        || (media(level, agent), zones()),
    );
    FreeSpace { solids, media, zones }
}

/// That of a carved mesh, a little smaller than it is at its corners. It has no zones.
pub(crate) fn of_soup(soup: &Soup, level: &Level, agent: &Agent) -> FreeSpace {
    let triangles = Triangles::of_soup(soup);
    let of_hull = |&hull: &Hull| Solids::new(triangles.grown_round(agent.growth(hull)));
    let solids = agent.hulls.iter().map(of_hull).collect();
    FreeSpace { solids, media: media(level, agent), zones: Solids::default() }
}

/// The media and the zones of a level whose floor is carved.
pub(crate) fn regions_of_mesh(
    level: &Level,
    is_done: impl Fn(&Shape) -> bool,
    agent: &Agent,
) -> [Solids; 2] {
    [media(level, agent), zones::zones(level, Pieces::default(), is_done, agent)]
}

/// The positions at which the middle of the lowest hull is inside one of `shapes`.
pub(crate) fn insides<'a>(shapes: impl Iterator<Item = &'a Shape>, agent: &Agent) -> Solids {
    let middle = agent.origin_from(agent.hulls[agent.hulls.len() - 1].height / 2.0);
    let (growth, mut pieces) = (Growth { agent, hull: None, sum: [middle; 2] }, Pieces::default());
    shapes.for_each(|shape| growth.add(shape, 0, &mut pieces));
    Solids::new(pieces)
}

/// The positions at which `hull` meets `shapes`, or with `None`, the shapes themselves.
pub(crate) fn grown<'a>(
    shapes: impl Iterator<Item = &'a Shape> + Clone,
    hull: Option<Hull>,
    agent: &Agent,
) -> Solids {
    let (round, hull) = if agent.round { (hull, None) } else { (None, hull) };
    let sum = hull.map_or([IVec3::ZERO; 2], |hull| agent.growth(hull));
    let mut pieces =
        Triangles::new(shapes.clone().map(|shape| (shape, 0)), &agent.frame).grown(sum);
    let growth = Growth { agent, hull, sum };
    shapes.for_each(|shape| growth.add(shape, 0, &mut pieces));
    match (Solids::new(pieces), round) {
        (bare, Some(hull)) => round::walls(&bare, hull, agent),
        (solids, None) => solids,
    }
}

fn media(level: &Level, agent: &Agent) -> Solids {
    let mut pieces = Pieces::default();
    for liquid in &level.liquids {
        // The games feel for a liquid one unit above the soles.
        let (area, depth) = match liquid.kind {
            LiquidKind::Water => (Area::WATER, agent.swim_depth),
            _ => (Area::HAZARD, agent.frame.scale().recip()),
        };
        // Rounding must leave no dry crack between two brushes of one pool.
        let sum = [-2, 2].map(|ticks| agent.origin_from(depth) + ticks);
        let growth = Growth { agent, hull: None, sum };
        growth.add(&liquid.shape, area.bits(), &mut pieces);
    }
    for shape in crate::scene::hurts(level, agent).flat_map(|trigger| &trigger.shapes) {
        Growth::by_hull(agent, agent.hulls[0]).add(shape, Area::HAZARD.bits(), &mut pieces);
    }
    Solids::new(pieces)
}

impl<'a> Growth<'a> {
    fn by_hull(agent: &'a Agent, hull: Hull) -> Self {
        Self { agent, hull: Some(hull), sum: agent.growth(hull) }
    }

    fn of_level(&self, level: &Level, triangles: &Triangles) -> Solids {
        let mut pieces = triangles.grown(self.sum);
        for surface in level.solids.chunk_by(|a, b| a.surface == b.surface) {
            for solid in surface {
                let add = |pieces: &mut Pieces| self.add(&solid.shape, solid.surface, pieces);
                if clutter::is_facet(solid, surface.len()) {
                    pieces.as_facets(add)
                } else {
                    add(&mut pieces)
                }
            }
        }
        Solids::new(pieces)
    }

    /// Triangles are left out: they are rounded together, by [`Triangles::new`].
    fn add(&self, shape: &Shape, label: u32, pieces: &mut Pieces) {
        let [min, max] = self.sum;
        match shape {
            Shape::Brush(sides) => {
                let planes = sides.iter().filter_map(|side| round_side(side, &self.agent.frame));
                pieces.add(planes.map(|plane| plane.pushed_out(min, max)), label);
            }
            Shape::ClipHulls(hulls) => clip_hulls::add(hulls, self, label, pieces),
            _ => {}
        }
    }
}

pub(crate) fn round_side(side: &HalfSpace, frame: &Frame) -> Option<Plane> {
    let distance = (side.distance - side.normal.dot(frame.centre())) * frame.scale();
    Plane::new(frame.turn_to_local(side.normal), distance)
}

fn snap(position: DVec3, frame: &Frame) -> IVec3 {
    grid::snap(frame.to_local(position))
}
