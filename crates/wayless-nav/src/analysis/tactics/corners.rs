//! The corners that one can hide behind and look round.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

use glam::{DVec3, Vec2, Vec3};
use wayless_core::data::{CLEARANCE, Node, Role};
use wayless_core::floor::Bend;
use wayless_world::Stance;

use super::posts::BARRED;
use super::sight::Sight;
use super::{Tactics, best_apart};
use crate::{LinkFlags, Stop};

/// A corner is worth leaning round if the view beyond it is this long.
const VIEW: f32 = 192.0;
/// No link of an arc is as long as this, in radii.
const ARC_LINK: f64 = 0.6;
/// How far from a wall's link a player leans.
const STANDOFF: f64 = 4.0 * CLEARANCE as f64;

/// A corner that hides a player, with a view one step away.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Corner {
    /// Where nothing of the player shows to one who stands some way along `facing`.
    pub hidden: DVec3,
    /// Where the player sees that way. A safe, straight walk joins the two.
    pub out: DVec3,
    /// The way to look, of unit length.
    pub facing: DVec3,
}

impl Tactics {
    /// The corners between [leanable](LinkFlags::LEANABLE) links at which the walls really hide: not
    /// those of a clip brush or a low crate. One that works from both sides is given twice.
    pub fn leanable_corners(&self) -> Vec<Corner> {
        let floor = &self.nav.data.floor;
        let is_leanable = |node: &&Node| {
            let (point, mut found) = (node.site.position, false);
            let near = wayless_geom::Aabb::from(point).grown(Vec3::splat(2.0));
            self.nav.data.sectors_touching(&near, |sector| {
                found |= floor.links_of(sector).iter().any(|link| {
                    link.flags.contains(LinkFlags::LEANABLE)
                        && link.to.distance(point.truncate()) < 2.0
                });
            });
            found
        };
        let nodes = self.corner_nodes().filter(is_leanable);
        let sharp = nodes.flat_map(|node| {
            let [a, b] = node.sides;
            [[a, b], [b, a]].map(|sides| (node.site.position, sides))
        });
        let all: Vec<_> = match self.nav.data.arc_radius() {
            Some(radius) => self.mitres(radius).collect(),
            None => sharp.collect(),
        };
        let all = all.into_iter().filter_map(|(out, sides)| self.lean(out, sides));
        let all = all.map(|corner| (0.0, self.local(corner.hidden), corner));
        best_apart(all.collect(), 16.0, usize::MAX).into_iter().map(|it| it.2).collect()
    }

    /// The corners of the safe floor that a player can reach.
    pub(super) fn corner_nodes(&self) -> impl Iterator<Item = &Node> {
        let data = &self.nav.data;
        data.graph.nodes.iter().filter(|node| {
            node.role == Role::CORNER
                && node.sides[0] != node.sides[1]
                && self.is_in_play(node.site.sector)
        })
    }

    fn is_in_play(&self, sector: u32) -> bool {
        let data = &self.nav.data;
        data.floor.sectors.get(sector as usize).is_some_and(|it| !it.area.intersects(BARRED))
            && data.standing_of(sector).1
    }

    /// The sharp corners that a carved floor's arcs stand for, each with the ways along its sides.
    fn mitres(&self, radius: f64) -> impl Iterator<Item = (Vec3, [Vec2; 2])> {
        let floor = &self.nav.data.floor;
        let sectors = floor.live_sectors().filter(|&sector| self.is_in_play(sector));
        sectors
            .flat_map(|sector| floor.sectors[sector as usize].links.range())
            .filter(|&wall| floor.links[wall].flags.contains(LinkFlags::LEANABLE))
            .flat_map(move |wall| [true, false].map(|way| self.mitre(wall as u32, way, radius)))
            .flatten()
    }

    /// Where `wall`, carried on past one end, meets the side that its arc leads round to.
    fn mitre(&self, wall: u32, forwards: bool, radius: f64) -> Option<(Vec3, [Vec2; 2])> {
        let (data, floor) = (&self.nav.data, &self.nav.data.floor);
        let link = &floor.links[wall as usize];
        if link.span().length() < ARC_LINK * radius
            && floor.bends(wall, !forwards, 0.0).next().is_some()
        {
            return None;
        }
        // The end of a thin wall is one arc of half a turn, which counts as two corners.
        let squareness = |bend: &Bend| (bend.turn - FRAC_PI_2).abs();
        let bends = floor.bends(wall, forwards, FRAC_PI_2 * radius + ARC_LINK * radius);
        let bend = bends.min_by(|a, b| squareness(a).total_cmp(&squareness(b)))?;
        let [(start, along), (beyond, ahead)] =
            [link, &floor.links[bend.link as usize]].map(|it| {
                let way = it.span().normalize();
                let (end, onward) = if forwards { (it.to, way) } else { (it.from, -way) };
                (end.as_dvec2() + way.perp() * STANDOFF, onward)
            });
        let out = start + along * ahead.perp_dot(beyond - start) / ahead.perp_dot(along);
        (bend.turn > FRAC_PI_4 && out.is_finite()).then_some(())?;
        let start = floor.nearest_spot(link.left, start);
        let walked = floor.walk(start, out, |link, _| floor.is_open(link, BARRED));
        (walked.fraction == 1.0).then(|| {
            let site = data.footing_at(floor.nearest_spot(walked.sector, out)).site();
            (site.position, [-along.as_vec2(), ahead.as_vec2()])
        })
    }

    /// Hides along one side of the corner, from what lies along the other.
    fn lean(&self, out: Vec3, sides: [Vec2; 2]) -> Option<Corner> {
        let frame = &self.nav.data.header.frame;
        let [back, ahead] = sides.map(|side| side.extend(0.0));
        let depth = 3.0 * self.nav.physics().hull_at(Vec3::ZERO, Stance::Standing).max.x;
        let step = frame.turn_to_map((back * depth).into()) / frame.scale();
        let probe = self.nav.probe(self.in_map(out), step);
        let far = out + ahead * VIEW;
        let sight = Sight::of(&self.nav);
        let works = sight.eyes_meet(out, far) && !sight.sees(far, self.local(probe.end));
        (probe.stop == Stop::None && works).then(|| Corner {
            hidden: probe.end,
            out: self.in_map(out),
            facing: frame.turn_to_map(ahead.into()),
        })
    }
}
