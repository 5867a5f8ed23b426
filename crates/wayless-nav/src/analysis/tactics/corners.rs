//! The corners that one can hide behind and look round.

use glam::{DVec3, Vec3};
use wayless_core::data::{Node, Role};
use wayless_world::Stance;

use super::posts::BARRED;
use super::sight::Sight;
use super::{Tactics, best_apart};
use crate::{LinkFlags, Stop};

/// A corner is worth leaning round if the view beyond it is this long.
const VIEW: f32 = 192.0;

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
        let all = nodes.flat_map(|node| [0, 1].map(|side| self.lean(node, side))).flatten();
        let all = all.map(|corner| (0.0, self.local(corner.hidden), corner));
        best_apart(all.collect(), 16.0, usize::MAX).into_iter().map(|it| it.2).collect()
    }

    /// The corners of the safe floor that a player can reach.
    pub(super) fn corner_nodes(&self) -> impl Iterator<Item = &Node> {
        let data = &self.nav.data;
        data.graph.nodes.iter().filter(|node| {
            let sector = data.floor.sectors.get(node.site.sector as usize);
            node.role == Role::CORNER
                && node.sides[0] != node.sides[1]
                && sector.is_some_and(|it| !it.area.intersects(BARRED))
                && data.standing_of(node.site.sector).1
        })
    }

    /// Hides along one side of the corner, from what lies along the other.
    fn lean(&self, node: &Node, side: usize) -> Option<Corner> {
        let (out, frame) = (node.site.position, &self.nav.data.header.frame);
        let [back, ahead] = [side, 1 - side].map(|side| node.sides[side].extend(0.0));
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
