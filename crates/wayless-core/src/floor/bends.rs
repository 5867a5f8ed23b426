//! The arcs of short links by which a carved floor goes round the corners of walls.

use std::f64::consts::{FRAC_PI_4, FRAC_PI_8};

use glam::DVec2;

use crate::data::{Floor, LinkFlags, NONE};

/// A smaller turn, in radians, is the rounding of a straight wall.
const STRAIGHT: f64 = FRAC_PI_8 / 16.0;
/// An arc that turns by more than 45 degrees does so within this many radii.
const SHARP: f64 = 1.25;

/// A wall link that the outline turns on to, away from the floor.
#[derive(Clone, Copy, Debug)]
pub struct Bend {
    /// Its index.
    pub link: u32,
    /// In radians, from the wall that the bend began at.
    pub turn: f64,
}

impl Floor {
    /// The turns that follow `wall`, or that come before it, within `reach` along the outline.
    ///
    /// They end where the wall does, or where it turns towards the floor.
    pub fn bends(&self, wall: u32, forwards: bool, reach: f64) -> impl Iterator<Item = Bend> {
        let (mut link, mut turn, mut length) = (wall, 0.0, 0.0);
        std::iter::from_fn(move || {
            while length <= reach {
                let after = self.along_outline(link, forwards);
                let [a, b] = [link, after].map(|it| self.links[it as usize].span());
                let away = if forwards { b.perp_dot(a) } else { a.perp_dot(b) };
                let here = libm::atan2(away, a.dot(b));
                if !self.is_wall(after) || here < -STRAIGHT || after == wall || b == DVec2::ZERO {
                    break;
                }
                (link, turn, length) = (after, turn + here, length + b.length());
                if here > STRAIGHT {
                    return Some(Bend { link, turn });
                }
                // A bend begins at the wall's very end.
                if turn <= STRAIGHT {
                    break;
                }
            }
            None
        })
    }

    /// Flags the links of each arc of this `radius` that starts at a wall of `sector` and turns away
    /// by more than 45 degrees, and the walls at its ends. `is_new` is as for corners.
    pub fn flag_leanable_arcs(
        &mut self,
        sector: u32,
        is_new: impl Fn(u32, u32) -> bool,
        radius: f64,
    ) {
        for wall in self.sectors[sector as usize].links.range() {
            if !self.is_wall(wall as u32) {
                continue;
            }
            let last = self.bends(wall as u32, true, SHARP * radius).last();
            let Some(last) = last.filter(|it| it.turn > FRAC_PI_4 + STRAIGHT) else { continue };
            let mut link = wall as u32;
            loop {
                if is_new(link, self.links[link as usize].left) {
                    self.links[link as usize].flags |= LinkFlags::LEANABLE;
                }
                if link == last.link {
                    break;
                }
                link = self.along_outline(link, true);
            }
        }
    }

    fn is_wall(&self, link: u32) -> bool {
        let kind = self.links[link as usize].flags & (LinkFlags::WALL_BASE | LinkFlags::BORDER);
        kind == LinkFlags::WALL_BASE
    }

    /// The closed link after a closed `link`, or the one before it.
    pub(super) fn along_outline(&self, link: u32, forwards: bool) -> u32 {
        let step = |link| if forwards { self.next(link) } else { self.previous(link) };
        let beyond = |&at: &u32| Some(self.links[at as usize].twin).filter(|&it| it != NONE);
        // A damaged file may have a fan with no end.
        let fan = std::iter::successors(Some(step(link)), |at| beyond(at).map(step));
        fan.take(self.links.len()).last().unwrap_or(link)
    }
}
