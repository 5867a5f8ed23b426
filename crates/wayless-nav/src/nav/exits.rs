//! The ways out of a ground volume.

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use wayless_core::data::{CLEARANCE, Data, Role, TOLERANCE};

use super::outline::{Outline, edges, part_over};
use crate::{Area, TraversalId, Volume, VolumeId};

/// A way out of a ground volume: see [`Volume::exits`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Opening {
    /// The ends of a stretch of the volume's side, on the floor. For a traversal, both are its start.
    pub ends: [DVec3; 2],
    /// The volume that lies beyond most of that stretch. A traversal has none.
    pub volume: Option<VolumeId>,
    /// The traversal that it is, unless it is a walk.
    pub traversal: Option<TraversalId>,
}

impl Volume<'_> {
    /// The ways out of a ground volume: each stretch of a side that one can walk through, and then
    /// each traversal that starts in it. Other kinds have none.
    pub fn exits(&self) -> Vec<Opening> {
        let Some(own) = Outline::of(*self) else { return Vec::new() };
        let (nav, data, mut exits) = (self.nav, &self.nav.data, Vec::new());
        let (sectors, mut others) = (self.sectors(&own), Vec::new());
        data.volumes_touching(
            self.stance(),
            &self.data().extent.grown(Vec3::splat(TOLERANCE)),
            |id| {
                others
                    .extend(Outline::of(Volume { nav, id }).map(|outline| (VolumeId(id), outline)));
            },
        );
        others.sort_by_key(|it| it.0);
        for [from, to] in edges(&own.corners) {
            let mut beyond = self.beyond(&own, &others, [from, to]);
            let mut open = self.open_spans(&sectors, [from, to]);
            open.retain(|[first, last]| (last - first) * from.distance(to) > TOLERANCE.into());
            for [first, last] in open {
                let share = |[enter, leave]: [f64; 2]| leave.min(last) - enter.max(first);
                beyond.sort_by(|a, b| share(b.0).total_cmp(&share(a.0)));
                if let Some(&(_, volume)) = beyond.first().filter(|it| share(it.0) > 0.0) {
                    let ends = [first, last].map(|share| self.on_floor(&own, from.lerp(to, share)));
                    exits.push(Opening { ends, volume: Some(volume), traversal: None });
                }
            }
        }
        let nodes = sectors
            .iter()
            .flat_map(|&it| &data.graph.nodes[data.graph.nodes_in[it as usize].range()]);
        for node in nodes.filter(|node| node.role == Role::DEPARTURE) {
            let point = node.site.position.as_dvec3();
            if !data.traversals[node.index as usize].is_closed && own.depth(point.xy()).0 >= 0.0 {
                let ends = [nav.to_map(point, self.stance()); 2];
                exits.push(Opening {
                    ends,
                    volume: None,
                    traversal: Some(TraversalId(node.index)),
                });
            }
        }
        exits
    }

    /// The sectors that it stands on, in order.
    pub(super) fn sectors(&self, own: &Outline) -> Vec<u32> {
        let (data, mut found) = (&self.nav.data, Vec::new());
        let (floor, step) = (&data.floor, data.index.step);
        data.sectors_touching(&self.data().extent.grown(Vec3::Z * 2.0 * step), |sector| {
            let part = part_over(floor, sector, own.corners.clone(), -CLEARANCE / 8.0);
            let on_floor = |at: &DVec2| {
                at.extend(floor.sectors[sector as usize].plane_at(at.as_vec2()).into())
            };
            found.extend(
                part.first()
                    .filter(|at| own.is_level_with(on_floor(at), step.into()))
                    .map(|_| sector),
            );
        });
        found.sort_unstable();
        found
    }

    /// The shares of a side between which the floor goes on beyond it.
    fn open_spans(&self, sectors: &[u32], [from, to]: [DVec2; 2]) -> Vec<[f64; 2]> {
        let (floor, (along, length)) = (&self.nav.data.floor, (to - from).normalize_and_length());
        let barred = Area::UNSAFE | Data::too_low_for(self.stance());
        let links = sectors.iter().flat_map(|&sector| floor.links_of(sector));
        let closed =
            links.filter(|link| !floor.is_open(link, barred - self.area())).filter_map(|link| {
                let ends = [link.from, link.to].map(|end| end.as_dvec2() - from);
                let is_along = ends.iter().all(|&end| along.perp_dot(end).abs() < TOLERANCE.into());
                is_along.then(|| ends.map(|end| along.dot(end) / length))
            });
        let mut closed = Vec::from_iter(closed.filter(|[first, last]| first < last));
        closed.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let mut reached = 0.0_f64;
        let open = closed.into_iter().chain([[1.0; 2]]).map(|[first, last]| {
            let span = [reached, first.min(1.0)];
            reached = reached.max(last);
            span
        });
        open.collect()
    }

    /// The volumes on its floor just beyond a side, each with the shares of that side that it spans.
    fn beyond(
        &self,
        own: &Outline,
        others: &[(VolumeId, Outline)],
        ends @ [from, to]: [DVec2; 2],
    ) -> Vec<([f64; 2], VolumeId)> {
        let out = (from - to).perp().normalize_or_zero() * f64::from(CLEARANCE);
        let (ends, step) = (ends.map(|end| end + out), 2.0 * f64::from(self.nav.data.index.step));
        let span = |(id, other): &(VolumeId, Outline)| {
            let shares @ [enter, leave] = other.span(ends, 0.0)?;
            let middle = from.lerp(to, enter.midpoint(leave));
            ((other.height_at(middle) - own.height_at(middle)).abs() <= step)
                .then_some((shares, *id))
        };
        others.iter().filter_map(span).collect()
    }

    /// Where the hull rests at a point of its outline, in the map's coordinates.
    pub(super) fn on_floor(&self, outline: &Outline, point: DVec2) -> DVec3 {
        let over = outline.over(outline.inset(point)).as_vec3() + Vec3::Z * CLEARANCE;
        let footing = self.nav.data.footing_below(over, crate::Area::empty());
        let height = footing.filter(|it| over.z - it.height <= 2.0 * self.nav.data.index.hover);
        let height = height.map_or(outline.height_at(point), |it| it.height.into());
        self.nav.to_map(point.extend(height + f64::from(CLEARANCE)), self.stance())
    }
}
