//! Whether we join the points that Recast joins.

use std::collections::BTreeMap;

use glam::DVec3;
use parry3d_f64::query::{Ray, RayCast};
use parry3d_f64::shape::TriMesh;
use wayless_nav::Nav;
use wayless_trials::recast::Sample;

use super::sweeps::{Body, vector};

/// Counts of pairs.
#[derive(Default)]
pub(super) struct Joins {
    joined: usize,
    apart: usize,
    /// An end is where we have no floor, and parry finds it inside a solid or without room.
    unfit: usize,
}

impl Joins {
    pub(super) fn share(&self) -> f64 {
        1.0 - self.apart as f64 / (self.joined + self.apart).max(1) as f64
    }

    pub(super) fn share_unfit(&self) -> f64 {
        self.unfit as f64 / (self.joined + self.apart + self.unfit).max(1) as f64
    }
}

/// Each sample is paired with the next of its island.
pub(super) fn judge(nav: &Nav, mesh: &TriMesh, samples: &[Sample], name: &str) -> Joins {
    let mut islands = BTreeMap::<usize, Vec<DVec3>>::new();
    samples.iter().for_each(|it| islands.entry(it.island).or_default().push(it.feet));
    let (mut joins, mut query, body) = (Joins::default(), nav.query(), Body::of(nav));
    let is_unfit = |feet: DVec3| {
        is_inside(mesh, feet + DVec3::Y * body.height / 2.0) || body.is_hit(mesh, [feet; 2])
    };
    for points in islands.values() {
        for pair in points.windows(2) {
            let ends = [pair[0], pair[1]].map(|feet| standing_near(nav, feet));
            let is_joined = match ends {
                [Some(from), Some(to)] => query.route(from, to, &Default::default()).is_ok(),
                _ => false,
            };
            if is_joined {
                joins.joined += 1;
            } else if ends.iter().zip(pair).any(|(end, &feet)| end.is_none() && is_unfit(feet)) {
                joins.unfit += 1;
            } else {
                joins.apart += 1;
                if joins.apart <= 3 {
                    eprintln!(
                        "{name}: only Recast joins {:.2} to {:.2}: {ends:.2?}",
                        pair[0], pair[1]
                    );
                }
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
