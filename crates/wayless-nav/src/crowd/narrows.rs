//! A stretch of floor that has no room for three abreast: a doorway, a corridor or a beam.

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};
use wayless_core::data::{Data, NONE};
use wayless_core::floor::Spot;

use super::body::{Body, Hull};
use super::slide::slide;
use crate::Area;

/// It is traced in steps of this share of a hull's width, so many each way at most.
const TRACING: (f64, u32) = (0.25, 64);

pub(super) struct Narrows {
    /// Where it was found, and which way it runs there.
    pub middle: Vec3,
    heading: DVec2,
    mouths: [Mouth; 2],
    /// No point of it is further than this from the middle.
    pub radius: f32,
}

/// A line from wall to wall, with the way in on its left.
#[derive(Clone, Copy)]
struct Mouth {
    ends: [Vec2; 2],
    height: f32,
}

/// How a route passes a [`Narrows`]. The way is 0 along the heading that it was found with, else 1.
#[derive(Clone, Copy)]
pub(super) enum Passing {
    Enters { way: usize, after: f32 },
    Leaves { way: usize },
}

impl Narrows {
    pub fn at(data: &Data, spot: Spot, heading: DVec2, hull: Hull) -> Option<Self> {
        let middle = data.footing_at(spot).position();
        let mouths = [trace(data, spot, -heading, hull)?, trace(data, spot, heading, hull)?];
        let ends = mouths.iter().flat_map(|mouth| mouth.ends.map(|end| end.extend(mouth.height)));
        let radius = ends.fold(0.0, |most, end| middle.distance(end).max(most));
        Some(Self { middle, heading, mouths, radius })
    }

    /// Whether a change of the world has left it narrow.
    pub fn is_still_there(&self, data: &Data, hull: Hull) -> bool {
        let footing = data.footing_under(self.middle, Area::empty());
        footing.is_some_and(|footing| section(data, footing.spot, self.heading, hull).is_some())
    }

    /// The first mouth that the next `reach` of a body's walk crosses.
    pub fn passing(&self, data: &Data, body: &Body, reach: f32, hull: Hull) -> Option<Passing> {
        let (mut at, mut walked) = (body.at.as_vec3(), 0.0);
        for (ahead, step) in body.way.steps().iter().enumerate() {
            let turn = body.way.turn(data, ahead)?.position;
            let crossings = self.mouths.iter().enumerate().filter_map(|(index, mouth)| {
                Some((index, mouth.crossing(at, turn, hull.height(false) as f32)?))
            });
            let length = at.xy().distance(turn.xy());
            if let Some((index, (share, enters))) = crossings.min_by(|a, b| a.1.0.total_cmp(&b.1.0))
            {
                let after = walked + share * length;
                return match enters {
                    true => (after < reach).then_some(Passing::Enters { way: index, after }),
                    false => {
                        (after < 2.0 * self.radius).then_some(Passing::Leaves { way: 1 - index })
                    }
                };
            }
            (at, walked) = (turn, walked + length);
            if step.traversal != NONE || walked > reach.max(2.0 * self.radius) {
                break;
            }
        }
        None
    }
}

impl Mouth {
    /// The share of a straight walk at which it crosses, and whether it does so inwards.
    fn crossing(&self, from: Vec3, to: Vec3, leeway: f32) -> Option<(f32, bool)> {
        let span = self.ends[1] - self.ends[0];
        let [before, after] = [from, to].map(|end| span.perp_dot(end.xy() - self.ends[0]));
        let share = ((before > 0.0) != (after > 0.0)).then(|| before / (before - after))?;
        let along = span.dot(from.lerp(to, share).xy() - self.ends[0]);
        let is_level =
            (from.z.min(to.z) - leeway..from.z.max(to.z) + leeway).contains(&self.height);
        ((0.0..span.length_squared()).contains(&along) && is_level).then_some((share, after > 0.0))
    }
}

/// Follows it along `heading` to where it widens or ends.
fn trace(data: &Data, mut spot: Spot, mut heading: DVec2, hull: Hull) -> Option<Mouth> {
    let (mut mouth, stride) = (section(data, spot, heading, hull)?, TRACING.0 * hull.width);
    for _ in 0..TRACING.1 {
        let next = slide(&data.floor, (spot, heading * stride), Area::UNSAFE, |end| end);
        let (way, length) = (next.point - spot.point).normalize_and_length();
        let further = section(data, next, way, hull).filter(|_| length > stride / 2.0);
        let Some(further) = further else { break };
        (mouth, spot, heading) = (further, next, way);
    }
    Some(mouth)
}

/// The mouth that faces `outwards` at a spot, if the floor is narrow there.
fn section(data: &Data, spot: Spot, outwards: DVec2, hull: Hull) -> Option<Mouth> {
    let (floor, left) = (&data.floor, outwards.perp());
    let widest = 2.0 * hull.across(left);
    let room = |side: DVec2| {
        let is_open = |link: &_, _| floor.is_open(link, Area::UNSAFE);
        floor.walk(spot, spot.point + side * widest, is_open).fraction * widest
    };
    let to_left = Some(room(left)).filter(|&room| room < widest)?;
    let to_right = Some(room(-left)).filter(|&room| to_left + room < widest)?;
    // The two mouths of a short one must not coincide, nor a walk along a wall miss them.
    let ends = [-to_right - 1.0, to_left + 1.0]
        .map(|along| (spot.point + outwards / 4.0 + left * along).as_vec2());
    Some(Mouth { ends, height: data.footing_at(spot).height })
}
