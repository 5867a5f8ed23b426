//! The traversals that the user defines, and those that the user bans.

use glam::{DVec3, Vec3};
use wayless_core::data::{Data, Traversal};
use wayless_geom::Aabb;
use wayless_nav::{Area, TraversalKind};
use wayless_world::{Annotations, Ban};

use super::tuning::LIFT;
use crate::BuildError;

/// The origins and the kind of each ban.
#[derive(Default)]
pub(super) struct Bans(Vec<(Aabb, TraversalKind)>);

impl Bans {
    pub(super) fn new(data: &Data, annotations: &Annotations) -> Result<Self, BuildError> {
        let (header, mut bans) = (&data.header, Vec::new());
        let known: Vec<_> = TraversalKind::all().map(TraversalKind::name).collect();
        let lift = DVec3::Z * f64::from(header.local(header.profile.standing.origin_height));
        for Ban { corners, kinds, .. } in &annotations.bans {
            if let Some(unknown) = kinds.iter().find(|it| !known.contains(&it.as_str())) {
                let known = known.join(", ");
                let why = format!("no traversal is called {unknown:?}; choose from {known}");
                return Err(BuildError::Annotation(why));
            }
            let origins = Aabb::around(corners.map(|corner| header.frame.to_local(corner) + lift))
                .grown(Vec3::Z * LIFT);
            let is_banned = |kind: &TraversalKind| {
                kinds.is_empty() || kinds.iter().any(|name| name == kind.name())
            };
            bans.extend(TraversalKind::all().filter(is_banned).map(|kind| (origins, kind)));
        }
        Ok(Self(bans))
    }

    pub(super) fn forbid(&self, orders: &Traversal) -> bool {
        let ends = [orders.from.position, orders.takeoff(), orders.to.position];
        self.0.iter().any(|(origins, kind)| {
            *kind == orders.kind && ends.iter().any(|&end| origins.touches(&end.into()))
        })
    }
}

pub(super) fn traversals(
    data: &Data,
    annotations: &Annotations,
) -> Result<Vec<Traversal>, BuildError> {
    let site = |position| {
        let point = data.header.frame.to_local(position).as_vec3();
        let why =
            || format!("a traversal's end at {position} is in a wall, or has no floor under it");
        let footing = data.footing_near(point, Area::empty());
        footing.map(|footing| footing.site()).ok_or_else(|| BuildError::Annotation(why()))
    };
    let mut traversals = Vec::new();
    for custom in &annotations.traversals {
        let (from, to) = (site(custom.from)?, site(custom.to)?);
        let one_way = |from, to| Traversal {
            seconds: custom.seconds as f32,
            ..Traversal::new(TraversalKind::Custom, from, to)
        };
        traversals.push(one_way(from, to));
        traversals.extend(custom.both_ways.then(|| one_way(to, from)));
    }
    Ok(traversals)
}
