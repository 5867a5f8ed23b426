//! Free space for cylinders: a round agent's, and those that stand for a box on a level that turns.
//!
//! However it is turned, a box lies within one cylinder and holds another. So it meets no wall
//! outside the solids that the first has grown, and has floor under it on those that the second has.

use glam::{DVec3, IVec3};
use rayon::prelude::*;
use wayless_geom::{Plane, Polytope, grid, minkowski};
use wayless_nav::Area;
use wayless_world::{Hull, Level};

use super::solids::Pieces;
use super::triangles::Triangles;
use super::{Growth, Solids};
use crate::agent::Agent;

/// Marks floor that bears the agent, where not all floor does. No sector keeps this flag.
pub(crate) const BORNE: Area = Area::from_bits_retain(1 << 15);

/// The sides of the prisms that stand for the cylinders. They miss them by 2% at most.
const SIDES: u32 = 16;

/// A round agent's centre may be this share of its radius from the floor, to span a crack.
const FOOT: f64 = 1.0 / 32.0;

/// `bare` solids, grown by a prism round the outer cylinder.
pub(super) fn walls(bare: &Solids, hull: Hull, agent: &Agent) -> Solids {
    let radius = hull.radius * if agent.round { 1.0 } else { std::f64::consts::SQRT_2 };
    let mut pieces = Pieces::default();
    for (solid, label) in grown(bare, hull, radius, agent) {
        pieces.add_polytope(&solid, &[], label);
    }
    Solids::new(pieces)
}

/// Adds the space up to a step over `bare` solids that a prism within the inner cylinder has grown.
pub(super) fn add_bearings(bare: &Solids, agent: &Agent, pieces: &mut Pieces) {
    let hull = agent.hulls[0];
    let radius = hull.radius * libm::cos(std::f64::consts::PI / f64::from(SIDES));
    for (solid, _) in grown(bare, hull, radius, agent) {
        let rise = |plane: &Plane| IVec3::Z * agent.step_ticks * i32::from(agent.stands_on(plane));
        pieces.add(solid.planes().map(|plane| plane.translated(rise(plane))), BORNE.bits());
    }
}

/// Adds the positions at which a round agent has a solid close under its centre.
pub(super) fn add_footholds(
    level: &Level,
    triangles: &Triangles,
    agent: &Agent,
    pieces: &mut Pieces,
) {
    let (hull, scale) = (agent.hulls[0], agent.frame.scale());
    // On a slope or on stairs the rim of the hull rests higher than the floor under its centre.
    let depth = agent.step + hull.radius * scale * agent.max_gradient();
    let foot = DVec3::splat(hull.radius * scale * FOOT);
    let sum = [-foot, foot.with_z(depth)].map(|corner| grid::snap(corner) + agent.origin_from(0.0));
    let foot = Hull::new(hull.radius * FOOT, depth / scale, 0.0);
    let solids = Growth { agent, hull: Some(foot), sum }.of_level(level, triangles);
    (0..solids.len()).for_each(|solid| pieces.add(solids.planes(solid).to_vec(), BORNE.bits()));
}

/// `radius` is to the middle of each of the prism's sides.
fn grown(bare: &Solids, hull: Hull, radius: f64, agent: &Agent) -> Vec<(Polytope, u32)> {
    let side = |index: u32| {
        let (sin, cos) = libm::sincos(std::f64::consts::TAU * f64::from(index) / f64::from(SIDES));
        Plane::new(DVec3::new(cos, sin, 0.0), radius * agent.frame.scale())
    };
    let [min, max] = agent.growth(hull);
    let reach = grid::snap(DVec3::new(2.0, 2.0, 0.0) * radius * agent.frame.scale());
    let mut planes: Vec<Plane> = (0..SIDES).filter_map(side).collect();
    planes.extend(Plane::of_box(min - reach, max + reach));
    let prism = Polytope::new(&planes);
    let sum = |solid| {
        (minkowski::sum(&Polytope::never_flat(bare.planes(solid)), &prism), bare.piece(solid).label)
    };
    (0..bare.len()).into_par_iter().map(sum).filter(|(solid, _)| !solid.is_empty()).collect()
}
