//! Whether we join the points that Recast joins.

use std::collections::BTreeMap;

use glam::DVec3;
use parry3d_f64::query::{Ray, RayCast};
use parry3d_f64::shape::TriMesh;
use wayless_nav::Nav;
use wayless_trials::recast::Sample;

use super::sweeps::{Body, vector};

/// Counts of the pairs that Recast joins.
#[derive(Default)]
pub(super) struct Joins {
    joined: usize,
    /// An end is where we have no floor, and parry finds it inside a solid or without room.
    unfit: usize,
    /// We join them for an agent that is slimmer, and steps higher, by one of Recast's cells.
    rounded: usize,
    apart: usize,
}

impl Joins {
    /// The shares that are joined, unfit, rounded and apart.
    pub(super) fn shares(&self) -> [f64; 4] {
        let all = [self.joined, self.unfit, self.rounded, self.apart];
        all.map(|count| count as f64 / all.iter().sum::<usize>() as f64)
    }
}

/// Each sample is paired with the next of its island. `lenient` is built with a cell to spare.
pub(super) fn judge(
    [nav, lenient]: [&Nav; 2],
    mesh: &TriMesh,
    samples: &[Sample],
    name: &str,
) -> Joins {
    let mut islands = BTreeMap::<usize, Vec<DVec3>>::new();
    samples.iter().for_each(|it| islands.entry(it.island).or_default().push(it.feet));
    let (mut joins, body) = (Joins::default(), Body::of(nav));
    let is_unfit = |&feet: &DVec3| {
        standing_near(nav, feet).is_none()
            && (is_inside(mesh, feet + DVec3::Y * body.height / 2.0)
                || body.is_hit(mesh, [feet; 2]))
    };
    for pair in islands.values().flat_map(|points| points.windows(2)) {
        let is_joined = |nav: &Nav| {
            let ends = standing_near(nav, pair[0]).zip(standing_near(nav, pair[1]));
            ends.is_some_and(|(from, to)| nav.route(from, to).is_ok())
        };
        if is_joined(nav) {
            joins.joined += 1;
        } else if pair.iter().any(is_unfit) {
            joins.unfit += 1;
        } else if is_joined(lenient) {
            joins.rounded += 1;
        } else {
            joins.apart += 1;
            if joins.apart <= 3 {
                eprintln!("{name}: only Recast joins {:.2} to {:.2}", pair[0], pair[1]);
            }
        }
    }
    joins
}

/// Recast's heights are rough, and its outline strays by more than a cell.
fn standing_near(nav: &Nav, feet: DVec3) -> Option<DVec3> {
    let (hull, step) = (nav.profile().standing, nav.profile().step_height);
    let data = nav.data();
    let footing = data.footing_near(
        data.to_local(feet + DVec3::Y * step / 2.0, Default::default()),
        Default::default(),
    )?;
    let found = data.to_map(footing.position(), Default::default());
    let is_level = |at: &DVec3| (at.y - feet.y).abs() <= hull.height / 2.0;
    Some(found).filter(is_level).or_else(|| {
        let footing =
            data.footing_touching(data.to_local(feet, Default::default()), Default::default())?;
        Some(data.to_map(footing.position(), Default::default())).filter(is_level)
    })
}

/// Whether the first face over `point` is seen from behind.
fn is_inside(mesh: &TriMesh, point: DVec3) -> bool {
    let hit = mesh.cast_local_ray_and_get_normal(
        &Ray::new(vector(point), vector(DVec3::Y)),
        f64::MAX,
        true,
    );
    hit.is_some_and(|hit| mesh.triangle(hit.subshape).scaled_normal().y > 0.0)
}
