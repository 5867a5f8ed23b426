//! Convex solids as brushes with every bevel, so that pushing their planes out grows them exactly.

use glam::{DVec3, I64Vec3};
use wayless_geom::{Plane, Polytope, grid, minkowski};
use wayless_world::{HalfSpace, Shape};

use crate::bytes::budget::Budget;
use crate::limits::MAX_CONVEX_SIZE;
use crate::{Cause, entity};

/// A bevel within this angle of another plane would cut nothing off but a sliver.
const LEAST_ANGLE: f64 = 1e-3;
/// Corners are scaled to lie about this far from their middle, which keeps 22 bits of each.
const SPAN: f64 = 4096.0;
/// The time that an exact hull takes grows with the square of this.
const MANY_POINTS: usize = 128;

pub(crate) struct Brush {
    pub planes: Vec<HalfSpace>,
    pub bounds: [DVec3; 2],
}

/// The space within `sides`, whose normals have length 1, if that has a volume and an end.
/// It lies somewhere round `near`.
pub(crate) fn within(
    sides: &[HalfSpace],
    near: DVec3,
    budget: &Budget,
) -> Result<Option<Brush>, Cause> {
    pay(sides.len(), "sides on one brush", budget)?;
    let centre = (near / 1024.0).round() * 1024.0;
    let moved =
        |side: &HalfSpace| HalfSpace { distance: side.distance - side.normal.dot(centre), ..*side };
    let brush = bevelled(&sides.iter().map(moved).collect::<Vec<_>>());
    placed(brush, centre, 1.0, budget)
}

/// The convex hull of `points`, if that has a volume.
pub(crate) fn around(points: &[DVec3], budget: &Budget) -> Result<Option<Brush>, Cause> {
    pay(points.len(), "corners on one convex shape", budget)?;
    with_faces_of(points, points, budget)
}

/// Like [`around`], for any number of points. Round many, it has fewer faces and is a little larger.
pub(crate) fn around_many(points: &[DVec3], budget: &Budget) -> Result<Option<Brush>, Cause> {
    if points.len() <= MANY_POINTS {
        return around(points, budget);
    }
    budget.spend_steps(points.len().saturating_mul(4 * MANY_POINTS))?;
    let [min, max] = entity::union(points.iter().map(|&point| [point; 2]));
    // The 98 points on a cube of five by five, stretched as the shape is.
    let lattice = (0..125).map(|at| I64Vec3::new(at % 5, at / 5 % 5, at / 25) - 2);
    let directions = lattice.filter(|at| at.abs().max_element() == 2);
    let farthest = |direction: I64Vec3| {
        let direction = direction.as_dvec3() / (max - min).max(DVec3::splat(1e-9));
        let reaches = points.iter().map(|&point| ((point - min).dot(direction), point));
        reaches.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, point)| point)
    };
    let outermost: Vec<DVec3> = directions.filter_map(farthest).collect();
    pay(outermost.len(), "corners on one convex shape", budget)?;
    with_faces_of(&outermost, points, budget)
}

/// The faces of the hull of `corners`, each moved out until it has all `points` behind it.
fn with_faces_of(
    corners: &[DVec3],
    points: &[DVec3],
    budget: &Budget,
) -> Result<Option<Brush>, Cause> {
    let [min, max] = entity::union(points.iter().map(|&point| [point; 2]));
    let scale = libm::exp2(libm::log2(SPAN / (max - min).max_element()).floor());
    if !scale.is_normal() {
        return Ok(None);
    }
    let centre = min.midpoint(max);
    let scaled = |&point: &DVec3| (point - centre) * scale;
    let points: Vec<DVec3> = points.iter().map(scaled).collect();
    let ticks = Vec::from_iter(corners.iter().map(|at| grid::snap(scaled(at)).as_i64vec3()));
    let mut normals: Vec<I64Vec3> = hull(&ticks).iter().map(|&face| normal(face)).collect();
    budget.spend_steps(16 * normals.len().pow(2))?;
    // A large face's normal is surer than that of a sliver beside it.
    normals.sort_by_key(|normal| -normal.abs().max_element());
    let mut sides = Vec::new();
    for normal in normals.iter().filter_map(|normal| normal.as_dvec3().try_normalize()) {
        add_support(normal, &points, &mut sides);
    }
    placed(bevelled(&sides), centre, scale, budget)
}

/// The box between a brush's axial planes, if it has all six.
pub(crate) fn axial_box(shape: &Shape) -> Option<[DVec3; 2]> {
    let Shape::Brush(planes) = shape else { return None };
    let along = |axis: DVec3| Some(planes.iter().find(|plane| plane.normal == axis)?.distance);
    let corner = |sign: f64| {
        let [x, y, z] = DVec3::AXES.map(|axis| along(axis * sign));
        Some(DVec3::new(x?, y?, z?) * sign)
    };
    Some([corner(-1.0)?, corner(1.0)?])
}

fn pay(count: usize, what: &'static str, budget: &Budget) -> Result<(), Cause> {
    if count > MAX_CONVEX_SIZE {
        return Err(Cause::TooLarge { what, limit: MAX_CONVEX_SIZE });
    }
    budget.spend_steps(1024 * count + 32 * count * count)
}

fn placed(
    brush: Option<Brush>,
    centre: DVec3,
    scale: f64,
    budget: &Budget,
) -> Result<Option<Brush>, Cause> {
    let Some(Brush { mut planes, bounds }) = brush else { return Ok(None) };
    budget.spend_planes(planes.len())?;
    for plane in &mut planes {
        plane.distance = plane.distance / scale + plane.normal.dot(centre);
    }
    Ok(Some(Brush { planes, bounds: bounds.map(|corner| corner / scale + centre) }))
}

/// The sides that have a face, as they were given, and then the bevels.
fn bevelled(sides: &[HalfSpace]) -> Option<Brush> {
    let rounded = |side: &HalfSpace| Plane::new(side.normal, side.distance);
    let solid = Polytope::new(&sides.iter().filter_map(rounded).collect::<Vec<_>>());
    let corners: Vec<DVec3> = solid.corners().collect();
    let bounds @ [min, max] = entity::union(corners.iter().map(|&corner| [corner; 2]));
    if solid.is_empty() || (-min).max(max).max_element() >= grid::RANGE - 1.0 {
        return None;
    }
    let has_face = |side: &&HalfSpace| rounded(side).is_some_and(|plane| solid.has_face_in(&plane));
    let mut planes: Vec<HalfSpace> = sides.iter().filter(has_face).copied().collect();
    for axis in DVec3::AXES {
        for side in [HalfSpace::through(-axis, min), HalfSpace::through(axis, max)] {
            if planes.iter().all(|plane| plane.normal != side.normal) {
                planes.push(side);
            }
        }
    }
    for bevel in minkowski::bevelled_for_box(&solid) {
        add_support(bevel.equation().0, &corners, &mut planes);
    }
    Some(Brush { planes, bounds })
}

/// Adds the plane that touches `points` from `normal`, unless there is one like it.
fn add_support(normal: DVec3, points: &[DVec3], planes: &mut Vec<HalfSpace>) {
    if planes.iter().all(|plane| plane.normal.distance(normal) > LEAST_ANGLE) {
        let distance = points.iter().map(|point| point.dot(normal)).fold(f64::MIN, f64::max);
        planes.push(HalfSpace { normal, distance });
    }
}

type Face = [I64Vec3; 3];

fn normal([a, b, c]: Face) -> I64Vec3 {
    (b - a).cross(c - a)
}

fn height(face: Face, point: I64Vec3) -> i128 {
    let terms = normal(face).to_array().into_iter().zip((point - face[0]).to_array());
    terms.map(|(normal, offset)| i128::from(normal) * i128::from(offset)).sum()
}

/// The triangles round `points`, exactly; none if they lie in one plane.
fn hull(points: &[I64Vec3]) -> Vec<Face> {
    let mut faces = Vec::from_iter(tetrahedron(points).into_iter().flatten());
    for &point in points {
        let seen = faces.extract_if(.., |face| height(*face, point) > 0);
        let edges: std::collections::BTreeSet<_> = seen
            .flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]])
            .map(|edge| edge.map(|end| end.to_array()))
            .collect();
        let horizon = edges.iter().filter(|&&[from, to]| !edges.contains(&[to, from]));
        faces.extend(horizon.map(|&[from, to]| [from.into(), to.into(), point]));
    }
    faces
}

fn tetrahedron(points: &[I64Vec3]) -> Option<[Face; 4]> {
    let a = *points.first()?;
    let b = *points.iter().find(|&&point| point != a)?;
    let c = *points.iter().find(|&&point| normal([a, b, point]) != I64Vec3::ZERO)?;
    let d = *points.iter().find(|&&point| height([a, b, c], point) != 0)?;
    let [b, c] = if height([a, b, c], d) > 0 { [c, b] } else { [b, c] };
    Some([[a, b, c], [b, a, d], [c, b, d], [a, c, d]])
}
