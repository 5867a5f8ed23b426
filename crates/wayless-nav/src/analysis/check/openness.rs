//! The free space that is joined to where players get, as if they could fly.

use glam::{DVec3, Vec3};
use wayless_core::search::Paths;
use wayless_geom::{Aabb, Polytope};
use wayless_world::Stance;

use super::Leak;
use super::network::{Network, Reach};
use super::spawns::Start;
use crate::{BoundKind, Nav, Overlap, TraversalKind, Volume, VolumeId};

/// Over the volumes of the lowest hull.
pub(super) struct Openness<'a> {
    nav: &'a Nav,
    stance: Stance,
    /// By the fewest overlaps, so that the way to a leak is short.
    paths: Paths,
    entries: Vec<Option<Entry<'a>>>,
    /// For each seed that leads outside, the first volume that does.
    outlets: Vec<Volume<'a>>,
}

/// How the flood got into a volume.
#[derive(Clone, Copy)]
enum Entry<'a> {
    Seed(Vec3),
    Through(Overlap<'a>),
}

impl<'a> Openness<'a> {
    pub(super) fn new(
        nav: &'a Nav,
        network: &Network,
        starts: &[Start],
        reaches: &[Reach],
    ) -> Self {
        let stance =
            if nav.profile().crouched.is_some() { Stance::Crouched } else { Stance::Standing };
        let entries = vec![None; nav.volumes().len()];
        let mut openness =
            Self { nav, stance, paths: Paths::new(entries.len()), entries, outlets: Vec::new() };
        let is_reached = |node: usize| reaches.iter().any(|reach| reach.nodes[node]);
        let exits = nav.data.traversals.iter().filter(|orders| {
            matches!(orders.kind, TraversalKind::Teleport | TraversalKind::Custom)
                && network.node(orders.from).is_some_and(is_reached)
        });
        for site in starts.iter().map(|start| start.site).chain(exits.map(|orders| orders.to)) {
            openness.spread(site.position);
        }
        openness
    }

    fn spread(&mut self, seed: Vec3) {
        let (nav, mut outlet) = (self.nav, None);
        let location = nav.locate_as(self.stance, nav.to_map(seed, self.stance));
        let first = location.volumes().iter().filter_map(|&id| nav.volume(id));
        first.for_each(|volume| self.enter(volume, Entry::Seed(seed), 0.0));
        while let Some(id) = self.paths.settle() {
            let volume = Volume { nav, id: id as u32 };
            let is_outside = || volume.bounds().any(|bound| bound.kind == BoundKind::Edge);
            outlet = outlet.or_else(|| is_outside().then_some(volume));
            for overlap in volume.overlaps_with(|other| self.entries[other.id as usize].is_none()) {
                let cost = self.paths.costs[id] + 1.0;
                self.enter(overlap.other(volume.id()), Entry::Through(overlap), cost);
            }
        }
        self.outlets.extend(outlet);
    }

    fn enter(&mut self, volume: Volume<'a>, entry: Entry<'a>, hops: f32) {
        if self.paths.offer([volume.id as usize; 2], hops, 0.0) {
            self.entries[volume.id as usize] = Some(entry);
        }
    }

    /// Whether a hull anywhere in it touches `place`.
    pub(super) fn touches(&self, place: &Aabb) -> bool {
        let (header, profile) = (&self.nav.data.header, self.nav.profile());
        let (hull, feet) =
            (profile.crouched.unwrap_or(profile.standing), profile.standing.origin_height);
        let reach = |up: f64| Vec3::from([hull.radius, hull.radius, up].map(|it| header.local(it)));
        let origins =
            Aabb { min: place.min - reach(hull.height - feet), max: place.max + reach(feet) };
        let (space, shape) = (
            self.nav.data.space(self.stance),
            Polytope::cuboid(origins.min.into(), origins.max.into()),
        );
        space.bvh.any_touching(&origins, |index| {
            let volume = self.nav.volume(VolumeId(space.volumes.start + index as u32));
            let flooded = volume.filter(|volume| self.entries[volume.id as usize].is_some());
            flooded.is_some_and(|volume| shape.meets(&Vec::from_iter(volume.planes())))
        })
    }

    pub(super) fn leaks(&self) -> Vec<Leak> {
        self.outlets.iter().map(|&outlet| Leak { path: self.path_to(outlet) }).collect()
    }

    /// Each stretch lies in one volume, so none goes through a wall.
    fn path_to(&self, outlet: Volume<'a>) -> Vec<DVec3> {
        let (mut path, mut volume) = (Vec::new(), outlet);
        while let Some(entry) = self.entries[volume.id as usize] {
            match entry {
                Entry::Through(overlap) => {
                    let corners = overlap.corners();
                    path.extend(
                        (!corners.is_empty())
                            .then(|| corners.iter().sum::<DVec3>() / corners.len() as f64),
                    );
                    volume = overlap.other(volume.id());
                }
                Entry::Seed(seed) => {
                    path.push(seed.into());
                    break;
                }
            }
        }
        path.reverse();
        let polytope = outlet.polytope();
        let edges =
            outlet.bounds().zip(outlet.planes()).filter(|(it, _)| it.kind == BoundKind::Edge);
        path.extend(
            edges.filter_map(|(_, plane)| polytope.face_in(&plane)).next().map(|it| it.centre()),
        );
        path.into_iter().map(|point| self.nav.to_map(point, Stance::Standing)).collect()
    }
}
