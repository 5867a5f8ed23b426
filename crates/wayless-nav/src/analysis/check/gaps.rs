//! Gaps that are nearly wide enough.
//!
//! Where the wall links of two islands face each other, the level between them is seen along the
//! way across. Each solid then hides an interval, and what is left between those is open.

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use wayless_core::data::{Data, Link, NONE};
use wayless_core::floor::Spot;
use wayless_geom::{Aabb, Bvh, Polytope};
use wayless_world::Stance;

use super::Gap;
use super::islands::Islands;
use crate::{LinkFlags, Nav};

/// A gap has this share of the agent's width. The floor errs to the safe side, so one that is a
/// hair wider than the agent is closed too.
const SHARES: std::ops::RangeInclusive<f64> = 0.75..=1.05;
/// The most radii between two islands. It takes in a wall that is two agents thick.
const LONGEST: f64 = 6.0;
/// An island that is smaller than a square of so many radii a side is a nook.
const NOOK: f64 = 4.0;
/// Gaps between the same islands that are within so many radii are one.
const APART: f64 = 2.0;

/// In local units.
struct Search<'a> {
    data: &'a Data,
    radius: f64,
    /// What is between these heights over a position on the floor is in the way.
    band: [f64; 2],
}

/// A strip of the level, from one wall link to another.
struct Crossing {
    from: DVec3,
    to: DVec3,
    /// How far to the left of `from` the strip begins and ends. Unless the links are parallel, it
    /// is a line.
    sides: [f64; 2],
}

pub(super) fn find(nav: &Nav, islands: &Islands) -> Vec<Gap> {
    let (search, floor, scale) = (Search::new(&nav.data), &nav.data.floor, nav.frame().scale());
    let number = |link: &Link| floor.sectors[link.left as usize].island;
    let is_wall = |link: &&Link| {
        link.right == NONE
            && link.flags.contains(LinkFlags::WALL_BASE)
            && islands[&number(link)].area >= (NOOK * search.radius / scale).powi(2)
    };
    let walls: Vec<&Link> = floor.links.iter().filter(is_wall).collect();
    let bounds =
        |link: &Link| Aabb::around([link.from, link.to].map(|end| search.on(link, end.into())));
    let (boxes, mut found) = (Vec::from_iter(walls.iter().map(|link| bounds(link))), Vec::new());
    let reach = DVec2::splat(LONGEST * search.radius).extend(nav.data.index.step.into()).as_vec3();
    let bvh = Bvh::new(boxes.iter().copied());
    for (own, bounds) in walls.iter().zip(&boxes) {
        bvh.touching(&bounds.grown(reach), |other| {
            let pair = [*own, walls[other]].map(number);
            if pair[0] < pair[1]
                && pair.iter().any(|it| islands[it].is_reachable)
                && let Some(crossing) = search.crossing(own, walls[other])
            {
                let [a, b] = pair.map(|it| islands[&it].area);
                found.extend(search.openings(&crossing).into_iter().map(|(middle, width)| {
                    let gap = Gap {
                        position: nav.to_map(middle, Stance::Standing),
                        width: width / scale,
                        needed: search.width_along(crossing.way()) / scale,
                        areas: [a.max(b), a.min(b)],
                    };
                    (pair, crossing.length(), gap)
                }));
            }
        });
    }
    // The shortest way across is the squarest to the gap, and so measures it best.
    found.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let mut gaps: Vec<Gap> = Vec::new();
    for same in found.chunk_by(|a, b| a.0 == b.0) {
        let first = gaps.len();
        for (_, _, gap) in same {
            let is_apart =
                |it: &Gap| it.position.distance(gap.position) > APART * search.radius / scale;
            if gaps[first..].iter().all(is_apart) {
                gaps.push(gap.clone());
            }
        }
    }
    gaps.sort_by(|a, b| b.areas[1].total_cmp(&a.areas[1]).then(b.width.total_cmp(&a.width)));
    gaps
}

impl Crossing {
    fn way(&self) -> DVec2 {
        (self.to - self.from).xy().normalize()
    }

    fn length(&self) -> f64 {
        (self.to - self.from).xy().length()
    }

    /// How far `point` is along it, to the left of it, and over it.
    fn measure(&self, point: DVec3) -> DVec3 {
        let (way, offset) = (self.way(), point - self.from);
        let along = way.dot(offset.xy());
        let rise = (self.to.z - self.from.z) * along / self.length();
        DVec3::new(along, way.perp_dot(offset.xy()), offset.z - rise)
    }

    fn at(&self, share: f64, aside: f64) -> DVec3 {
        self.from.lerp(self.to, share) + (self.way().perp() * aside).extend(0.0)
    }
}

impl<'a> Search<'a> {
    fn new(data: &'a Data) -> Self {
        let (profile, scale) = (&data.header.profile, data.header.frame.scale());
        let (hull, feet) =
            (profile.crouched.unwrap_or(profile.standing), profile.standing.origin_height);
        let band = [profile.step_height, hull.height].map(|height| (height - feet) * scale);
        Self { data, radius: hull.radius * scale, band }
    }

    fn on(&self, link: &Link, point: DVec2) -> DVec3 {
        point.extend(self.data.footing_at(Spot { sector: link.left, point }).height.into())
    }

    /// A box is wider to a gap that does not lie along an axis.
    fn width_along(&self, way: DVec2) -> f64 {
        2.0 * self.radius
            * if self.data.header.profile.round { 1.0 } else { way.abs().element_sum() }
    }

    /// Between the nearest points of two links, if they face each other at about the same height.
    fn crossing(&self, own: &Link, other: &Link) -> Option<Crossing> {
        let ends = |link: &Link| [link.from, link.to].map(|end| end.as_dvec2());
        let pairs = ends(own).map(|end| [end, other.nearest(end)]).into_iter();
        let pairs = pairs.chain(ends(other).map(|end| [own.nearest(end), end]));
        let [from, to] =
            pairs.min_by(|a, b| a[0].distance(a[1]).total_cmp(&b[0].distance(b[1])))?;
        let way = (to - from).try_normalize()?;
        let [ahead, behind] =
            [own, other].map(|link| way.perp_dot(link.span().normalize_or_zero()));
        if from.distance(to) > LONGEST * self.radius || ahead <= 0.0 || behind >= 0.0 {
            return None;
        }
        // The floor of a box runs straight past a narrow door. That of a round agent points at it.
        let is_parallel = ahead.min(-behind) > 0.9999;
        let [[a, b], [c, d]] =
            [own, other].map(|link| ends(link).map(|end| way.perp_dot(end - from)));
        let sides = if is_parallel { [a.max(d), b.min(c)] } else { [0.0; 2] };
        let (from, to) = (self.on(own, from), self.on(other, to));
        let waist = |at: DVec3| (at + DVec3::Z * self.band[0].midpoint(self.band[1])).as_vec3();
        let is_open = || is_parallel || !self.data.scene.points.blocks(waist(from), waist(to));
        ((from.z - to.z).abs() <= self.data.index.step.into() && is_open()).then_some(Crossing {
            from,
            to,
            sides,
        })
    }

    /// The middle and the width of each gap in the strip.
    fn openings(&self, crossing: &Crossing) -> Vec<(DVec3, f64)> {
        let (needed, [right, left]) = (self.width_along(crossing.way()), crossing.sides);
        let mut hidden = self.hidden(crossing, [right - needed, left + needed]);
        hidden.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let (mut openings, mut edge) = (Vec::new(), f64::MIN);
        for [start, end] in hidden {
            let (middle, width) = (start.midpoint(edge), start - edge);
            // A slimmer agent has only so much more room to line itself up in.
            let play = (1.0 - SHARES.start()) * needed / 2.0;
            if SHARES.contains(&(width / needed))
                && (right - play..=left + play).contains(&middle)
                && self.has_floor(crossing, middle)
            {
                openings.push((crossing.at(0.5, middle), width));
            }
            edge = edge.max(end);
        }
        openings
    }

    /// For each face in the way, the interval that it takes up from side to side.
    fn hidden(&self, crossing: &Crossing, sides: [f64; 2]) -> Vec<[f64; 2]> {
        let corners = [0.0, 1.0].map(|share| sides.map(|aside| crossing.at(share, aside)));
        let corners =
            corners.as_flattened().iter().flat_map(|&at| self.band.map(|up| at + DVec3::Z * up));
        let (scene, bounds, mut hidden) = (&self.data.scene, Aabb::around(corners), Vec::new());
        let (min, max) = (
            DVec3::new(0.0, sides[0], self.band[0]),
            DVec3::new(crossing.length(), sides[1], self.band[1]),
        );
        let mut add = |corners: &mut dyn Iterator<Item = DVec3>| {
            let inside = clipped(corners.map(|at| crossing.measure(at)).collect(), min, max);
            let sides = inside.iter().map(|at| [at.y; 2]);
            hidden.extend(sides.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]));
        };
        match scene.soup() {
            Some(soup) => soup.bvh().touching(&bounds, |at| add(&mut soup.corners(at).into_iter())),
            None => scene.points.near(&bounds, |planes| {
                Polytope::never_flat(planes).faces().for_each(|face| add(&mut face.corners()));
            }),
        }
        hidden
    }

    fn has_floor(&self, crossing: &Crossing, aside: f64) -> bool {
        let strides = (2.0 * crossing.length() / self.radius).ceil();
        (0..=strides as u32).all(|stride| {
            let top = (crossing.at(f64::from(stride) / strides, aside) + DVec3::Z * self.band[0])
                .as_vec3();
            let depth = 2.0 * self.data.index.step + wayless_core::data::TOLERANCE;
            self.data.scene.points.blocks(top, top - Vec3::Z * depth)
        })
    }
}

/// The part of a convex polygon that is in a box.
fn clipped(mut corners: Vec<DVec3>, min: DVec3, max: DVec3) -> Vec<DVec3> {
    for (axis, sign, limit) in (0..3).flat_map(|axis| [(axis, 1.0, min), (axis, -1.0, max)]) {
        let depth = |at: DVec3| sign * (at[axis] - limit[axis]);
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        let kept = edges.flat_map(|(&a, &b)| {
            let cut = || a.lerp(b, depth(a) / (depth(a) - depth(b)));
            [(depth(a) >= 0.0).then_some(a), (depth(a) * depth(b) < 0.0).then(cut)]
        });
        corners = kept.flatten().collect();
    }
    corners
}
