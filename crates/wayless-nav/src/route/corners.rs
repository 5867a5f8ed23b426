//! The corners that walks turn at, and the sightlines between them.

use glam::{DVec2, Vec2, Vec3Swizzles};
use smallvec::SmallVec;

use super::sight;
use crate::Area;
use crate::data::{CLEARANCE, Corner, Data, Floor, Link, Sightline};
use crate::floor::Spot;
use crate::footing::Footing;

/// A corner stands this far from its vertex: the clearance from both sides of a right angle, and
/// a little more.
const STANDOFF: f32 = CLEARANCE * 2.0;

impl Corner {
    /// Whether a line that comes along `way` passes the obstacle rather than heads into it.
    #[inline]
    pub(super) fn is_grazed_by(&self, way: Vec2) -> bool {
        let [a, b] = self.sides.map(|side| way.perp_dot(side));
        a.min(b) >= -2.0 * STANDOFF || a.max(b) <= 2.0 * STANDOFF
    }

    #[inline]
    pub(crate) fn footing(&self, floor: &Floor) -> Footing {
        let spot = floor.nearest_spot(self.sector, self.position.xy().as_dvec2());
        Footing { spot, height: self.position.z - CLEARANCE }
    }
}

/// A corner at each vertex where the floor, or the floor without some areas, spans more than half
/// a turn. They come in the order of their sectors.
pub fn corners(data: &Data) -> Vec<Corner> {
    let floor = &data.floor;
    let mut corners = Vec::new();
    for (index, link) in floor.links.iter().enumerate() {
        let here = floor.sectors[link.left as usize].area;
        let beyond = floor.sectors.get(link.right as usize).map(|sector| sector.area);
        if beyond == Some(here) {
            continue;
        }
        let mut lasts: SmallVec<[u32; 4]> = SmallVec::new();
        let avoidable = (0..=Area::all().bits()).map(Area::from_bits_retain);
        for avoided in avoidable.filter(|avoided| !avoided.intersects(here)) {
            if beyond.is_none_or(|beyond| beyond.intersects(avoided)) {
                let fan = fan(floor, index as u32, avoided);
                let last = floor.previous(fan[fan.len() - 1]);
                if !lasts.contains(&last) {
                    lasts.push(last);
                    corners.extend(corner(data, &fan, &floor.links[last as usize], avoided));
                }
            }
        }
    }
    corners.sort_by_key(|corner| corner.sector);
    corners
}

/// The links that leave the vertex at the start of `first`, anticlockwise until the floor ends.
fn fan(floor: &Floor, first: u32, avoided: Area) -> SmallVec<[u32; 8]> {
    let next = |&link: &u32| {
        let back = &floor.links[floor.previous(link) as usize];
        floor.is_open(back, avoided).then_some(back.twin)
    };
    std::iter::successors(Some(first), next).collect()
}

fn corner(data: &Data, fan: &[u32], last: &Link, avoided: Area) -> Option<Corner> {
    let floor = &data.floor;
    let first = &floor.links[fan[0] as usize];
    let (out, back) = (first.span(), -last.span());
    let is_slit = fan.len() > 1 && out.perp_dot(back) == 0.0 && out.dot(back) > 0.0;
    if out.perp_dot(back) >= 0.0 && !is_slit {
        return None;
    }
    let (out, back) = (out.normalize(), back.normalize());
    let away = (out.perp() - back.perp() - out - back).normalize();
    let reach = |distance: f32| first.from.as_dvec2() + away * f64::from(distance);
    let within =
        |sector: u32, point: DVec2| floor.nearest_spot(sector, point).point.distance(point);
    let sectors = fan.iter().map(|&link| floor.links[link as usize].left);
    let hair = reach(STANDOFF / 256.0);
    let sector = sectors.min_by(|&a, &b| within(a, hair).total_cmp(&within(b, hair)))?;
    let start = floor.nearest_spot(sector, hair);
    let walk = |goal| floor.walk(start, goal, |link, _| floor.is_open(link, avoided));
    // In a tight place, take only a share of the room.
    let point = reach(STANDOFF * walk(reach(3.0 * STANDOFF)).fraction as f32).as_vec2();
    let Spot { sector, .. } = floor.nearest_spot(walk(point.as_dvec2()).sector, point.as_dvec2());
    let plane = &floor.sectors[sector as usize];
    let height = data.real_height(point, plane.plane_at(point), plane.bumps);
    let sides = [out.as_vec2(), back.as_vec2()];
    Some(Corner { position: point.extend(height + CLEARANCE), sector, sides })
}

/// The straight walks from a corner that a shortest route could take next.
pub fn sightlines_from(data: &Data, index: usize) -> Vec<Sightline> {
    let (corners, mut lines) = (&data.graph.corners, Vec::new());
    let from = &corners[index];
    let eye = from.footing(&data.floor).spot;
    sight::corners_seen(data, eye, Area::empty(), |to, areas| {
        let way = corners[to as usize].position - from.position;
        if to as usize != index && from.is_grazed_by(way.xy()) {
            lines.push(Sightline { to, length: way.length(), areas });
        }
    });
    lines.sort_by_key(|line| line.to);
    lines.dedup_by_key(|line| line.to);
    lines
}
