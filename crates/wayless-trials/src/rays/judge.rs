//! Sets our answer for one ray beside parry's.

use parry3d_f64::bounding_volume::Aabb;
use parry3d_f64::math::{Pose, Vector};
use parry3d_f64::query::details::distance_segment_segment;
use parry3d_f64::query::{PointQuery, Ray, RayCast};
use parry3d_f64::shape::{Segment, TriMesh};
use wayless_nav::Nav;

/// Faces that are 1/64 of a local unit either side of one plane are given that plane, and rounding
/// adds up to half as much again. For a person this is 1.5 mm.
const NEAR: f64 = 3.0 / 64.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Verdict {
    SameHit,
    BothMiss,
    /// They differ, but ours is stopped as it passes near an edge, or an end is on a face.
    Graze,
    /// Ours goes on where parry's is stopped. An edge is no excuse for that.
    PassesThrough,
    /// Ours is stopped where there is nothing.
    HitsNothing,
}

impl Verdict {
    pub(super) const ALL: [Self; 5] =
        [Self::SameHit, Self::BothMiss, Self::Graze, Self::PassesThrough, Self::HitsNothing];

    pub(super) fn is_wrong(self) -> bool {
        matches!(self, Self::PassesThrough | Self::HitsNothing)
    }
}

pub(super) fn verdict(nav: &Nav, mesh: &TriMesh, [from, to]: [Vector; 2]) -> Verdict {
    let (near, way) = (NEAR / nav.frame().scale(), to - from);
    let is_on_a_face = |point| mesh.distance_to_local_point(point, true) <= near;
    let theirs = mesh.cast_local_ray_and_get_normal(&Ray::new(from, way), 1.0, true);
    let ours = nav.cast_ray(from.to_array(), to.to_array()).map(|hit| hit.fraction);
    match (ours, theirs) {
        (None, None) => Verdict::BothMiss,
        (Some(ours), _) if !is_on_a_face(from + way * ours) => Verdict::HitsNothing,
        (Some(ours), Some(theirs))
            if ((ours - theirs.time_of_impact) * way.dot(theirs.normal)).abs() <= near =>
        {
            Verdict::SameHit
        }
        _ if is_on_a_face(from) || is_on_a_face(to) => Verdict::Graze,
        (Some(ours), _) if theirs.is_none_or(|theirs| ours < theirs.time_of_impact) => {
            let grazes = passes_an_edge(mesh, Segment::new(from, to), from + way * ours, near);
            if grazes { Verdict::Graze } else { Verdict::HitsNothing }
        }
        _ => Verdict::PassesThrough,
    }
}

/// Whether `ray` comes `near` an edge of one of the triangles at `point`.
fn passes_an_edge(mesh: &TriMesh, ray: Segment, point: Vector, near: f64) -> bool {
    let around = Aabb::from_half_extents(point, Vector::splat(near));
    let mut edges = mesh.bvh().intersect_aabb(&around).flat_map(|it| mesh.triangle(it).edges());
    edges.any(|edge| distance_segment_segment(&Pose::IDENTITY, &ray, &edge) <= near)
}
