//! Pulls a route tight, so that it turns only at corners and where the cost of the floor changes.
//!
//! A search's route also turns at each port. Such a turn is dropped if the turns before and after it
//! see each other, and else gives way to the first corner that the line catches on as it is pulled.

use glam::{DVec2, Vec2, Vec3Swizzles, Vec4};
use smallvec::SmallVec;

use super::corners::corners_from;
use super::network::port_site;
use super::pace::Pace;
use super::{Step, straight};
use crate::data::{Area, Link, NONE, Node, Site};

/// A turn of a route may be looked at this often on average. Only rounding could need more.
const LOOKS: usize = 8;
/// A line that is pulled off one turn may catch on this many corners.
const MOST_CATCHES: usize = 64;
/// A bend is moved along its link if that saves this share of the cost of the walks beside it.
const WORTH_MOVING: f32 = 0.004;

/// The end of a step, while the route is pulled.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub(super) step: Step,
    pub(super) grip: Grip,
    /// Whether it is known that the step can be made from the turn before.
    pub(super) is_seen: bool,
}

/// What keeps a turn where it is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Grip {
    Fixed,
    /// The obstacle with these sides, for as long as the route goes round it.
    Corner([Vec2; 2]),
    Loose,
    /// Nothing. It is a port of this link, and its height is only that of its sector's plane.
    Port(u32),
    /// It is the port of this link, by which the route comes into floor of another cost. The turn
    /// before it is the port that faces it.
    Bend(u32),
}

impl Turn {
    #[inline]
    pub(super) fn fixed(step: Step) -> Self {
        Self { step, grip: Grip::Fixed, is_seen: true }
    }

    #[inline]
    fn point(&self) -> Vec2 {
        self.step.to.position.xy()
    }

    #[inline]
    fn is_loose(&self) -> bool {
        matches!(self.grip, Grip::Loose | Grip::Port(_))
    }

    /// Whether it must stay between two points.
    #[inline]
    fn holds(&self, from: Vec2, to: Vec2) -> bool {
        let Grip::Corner([out, back]) = self.grip else { return !self.is_loose() };
        let inward = out + back + back.perp() - out.perp();
        let (from, to) = (from - self.point(), to - self.point());
        let turn = from.perp_dot(to);
        from.perp_dot(inward) * turn > 0.0 && inward.perp_dot(to) * turn > 0.0
    }
}

#[derive(Default)]
pub(super) struct Puller {
    /// The route to be pulled, from its start on.
    pub(super) turns: Vec<Turn>,
    /// The part that is tight.
    tight: Vec<Turn>,
    /// The rest, last first.
    slack: Vec<Turn>,
}

impl Puller {
    /// Appends the steps of the tight route. Its bends stay at their ports unless they may `slide`.
    pub(super) fn pull(&mut self, pace: &Pace, slide: bool, steps: &mut Vec<Step>) {
        if !self.turns.iter().any(Turn::is_loose)
            || !self.tighten(pace, false) && !self.tighten(pace, true)
        {
            self.tight.clone_from(&self.turns);
        }
        let (data, turns) = (pace.data, &mut self.tight);
        let mut index = 2;
        while let Some(grip) = turns.get(index).map(|turn| turn.grip) {
            let is_gone =
                matches!(grip, Grip::Bend(link) if ease(pace, turns, (index, link), slide));
            index += usize::from(!is_gone);
        }
        steps.extend(turns[1..].iter().map(|turn| {
            let (mut step, Site { position, sector }) = (turn.step, turn.step.to);
            if matches!(turn.grip, Grip::Port(_)) {
                step.to.position.z = data.resting_height(sector, position.xy());
            }
            step
        }));
    }

    /// Unless it `is_wary`, it takes it on trust that a new corner sees the next turn, and fails
    /// where that is not so.
    fn tighten(&mut self, pace: &Pace, is_wary: bool) -> bool {
        let Self { turns, tight, slack } = self;
        tight.clear();
        tight.push(turns[0]);
        slack.clear();
        slack.extend(turns[1..].iter().rev());
        let (mut looks, mut may_leap) = (LOOKS * (turns.len() + LOOKS), true);
        while let Some(mut turn) = slack.pop() {
            let (from, site) = (tight[tight.len() - 1], turn.step.to);
            let is_slack = |next: &Turn| !turn.holds(from.point(), next.point());
            if looks > 0 && slack.last().is_some_and(is_slack) {
                looks -= 1;
                let walker = Walker { pace, area: pace.data.area_of(site) };
                if walker.shorten(from.step.to, turn, (tight, slack), (&mut may_leap, is_wary)) {
                    continue;
                }
            }
            if !turn.is_seen {
                let walker = Walker { pace, area: pace.data.area_of(site) };
                let Some(step) = walker.step(from.step.to, site) else { return false };
                (turn.step, turn.is_seen) = (step, true);
            }
            may_leap |= !turn.is_loose();
            tight.push(turn);
        }
        true
    }
}

/// Walks that are no dearer than floor of one area.
#[derive(Clone, Copy)]
struct Walker<'a> {
    pace: &'a Pace<'a>,
    area: Area,
}

impl Walker<'_> {
    #[inline(always)]
    fn is_open(&self, link: &Link) -> bool {
        link.right != NONE && !self.pace.avoids(self.pace.data.floor.area_beyond(link), self.area)
    }

    #[inline]
    fn step(&self, from: Site, to: Site) -> Option<Step> {
        let walk = straight::walk(self.pace.data, [from, to], |link| self.is_open(link));
        walk.arrives.then(|| Step {
            even: walk.even(self.pace.data, self.pace.barred),
            ..Step::straight(to)
        })
    }

    /// Drops `turn`, or puts a corner before it, and says whether it did either.
    fn shorten(
        &self,
        from: Site,
        turn: Turn,
        (tight, slack): (&mut Vec<Turn>, &mut Vec<Turn>),
        (may_leap, is_wary): (&mut bool, bool),
    ) -> bool {
        let firm = slack.iter().rposition(|it| !it.is_loose()).unwrap_or(0);
        let mut next = slack.len() - 1;
        // Two ports that face each other are pulled as one.
        let is_pair = matches!([turn.grip, slack[next].grip], [Grip::Port(_), Grip::Port(_)]);
        if is_pair && !is_wary && next > 0 && slack[next].point().distance(turn.point()) < 1.0 {
            next -= 1;
        }
        let jamb = (!is_wary).then(|| self.jamb(from, &turn, slack[next].point())).flatten();
        if let Some(corner) = jamb {
            slack.truncate(next + 1);
            slack[next].is_seen = false;
            put_corner(corner, tight, slack);
            *may_leap = true;
            return true;
        }
        let leap = Some(firm).filter(|&firm| firm < next && std::mem::take(may_leap));
        for index in leap.into_iter().chain([next]) {
            if let Some(step) = self.step(from, slack[index].step.to) {
                slack.truncate(index + 1);
                slack[index] = Turn { step, is_seen: true, ..slack[index] };
                // The corner before may hold no longer.
                slack.extend(tight.pop_if(|it| matches!(it.grip, Grip::Corner(_))));
                return true;
            }
        }
        let Some((corners, last)) = self.way_round([from, turn.step.to, slack[next].step.to])
        else {
            return false;
        };
        if corners.iter().any(|corner| corner.point() == turn.point()) && !turn.is_loose() {
            return false;
        }
        slack.truncate(next + 1);
        slack[next] = Turn { step: last, is_seen: true, ..slack[next] };
        slack.extend(corners.into_iter().rev());
        slack.extend(tight.pop_if(|it| matches!(it.grip, Grip::Corner(_))));
        *may_leap = true;
        true
    }

    /// The corners that the walk by `by` catches on as it is pulled, and the step from the last to `to`.
    fn way_round(&self, [from, by, to]: [Site; 3]) -> Option<(SmallVec<[Turn; 8]>, Step)> {
        let point = |site: Site| site.position.xy().as_dvec2();
        let side = (point(by) - point(from)).perp_dot(point(to) - point(from)).signum();
        let (mut corners, mut at, mut ahead) = (SmallVec::new(), from, point(by) - point(from));
        while corners.len() < MOST_CATCHES {
            let corner = self.first_catch((at, ahead), [by, to].map(point), side)?;
            (at, ahead) = (corner.step.to, point(corner.step.to) - point(at));
            corners.push(corner);
            if let Some(last) = self.step(at, to) {
                return Some((corners, last));
            }
        }
        None
    }

    /// The corner beside a port at the end of its link, if a walk from `from` to `to` turns there.
    #[inline]
    fn jamb(&self, from: Site, port: &Turn, to: Vec2) -> Option<Turn> {
        let (floor, Grip::Port(link)) = (&self.pace.data.floor, port.grip) else { return None };
        let is_beside =
            |&link: &u32| floor.links[link as usize].from.distance_squared(port.point()) < 1.0;
        let link = [link, floor.next(link)].into_iter().find(is_beside)?;
        // It is worth a look only if the straight line passes on the far side of the vertex.
        let (origin, vertex) = (from.position.xy(), floor.links[link as usize].from);
        let aside = |point: Vec2| (to - origin).perp_dot(point - origin);
        (aside(port.point()).abs() > aside(vertex).abs()).then_some(())?;
        let [corner] = self.corners_at(link)[..] else { return None };
        let turn = Turn {
            step: Step::straight(corner.site),
            grip: Grip::Corner(corner.sides),
            is_seen: true,
        };
        (corner.site != from && turn.holds(origin, to)).then_some(())?;
        Some(Turn { step: self.step(from, corner.site)?, ..turn })
    }

    /// Those at the start of a link.
    fn corners_at(&self, first: u32) -> SmallVec<[Node; 2]> {
        let (data, mut link) = (self.pace.data, first);
        while self.is_open(&data.floor.links[link as usize]) {
            link = data.floor.next(data.floor.links[link as usize].twin);
            if link == first {
                return SmallVec::new();
            }
        }
        corners_from(data, link, |link| self.is_open(link)).0
    }

    /// The first corner that a line from `from` catches on, as it swings from `first` towards `to`, to
    /// the left if `side` is 1. Nothing beyond the line from `by` to `to` counts.
    fn first_catch(
        &self,
        (from, first): (Site, DVec2),
        [by, to]: [DVec2; 2],
        side: f64,
    ) -> Option<Turn> {
        let (data, floor) = (self.pace.data, &self.pace.data.floor);
        let eye = data.footing_of(from).spot;
        let (by, last) = (by - eye.point, to - eye.point);

        let (wedge, near) = if side > 0.0 { ([first, last], 0) } else { ([last, first], 1) };
        let is_before = |point: DVec2| (last - by).perp_dot(point - by) * side > 0.0;
        let (mut limit, mut caught) = (last, None);
        floor.sweep_between(
            eye,
            wedge,
            |_| (),
            |link, edges| {
                let ends = [link.from, link.to].map(|end| end.as_dvec2() - eye.point);
                if edges[near].perp_dot(limit) * side <= 0.0 || !ends.into_iter().any(is_before) {
                    return false;
                }
                let is_open = self.is_open(link);
                if !is_open && edges[near] == ends[near] && is_before(ends[near]) {
                    (limit, caught) = (ends[near], Some(*link));
                }
                is_open
            },
        );
        let caught = caught?;
        let run = floor.sectors[caught.left as usize].links;
        let link = run.range().find(|&link| floor.links[link] == caught)? as u32;
        let corners = self.corners_at(if near == 0 { link } else { floor.next(link) });
        let is_new = |site: Site| from.position.xy() != site.position.xy();
        let aside = |site: Site| {
            first.perp_dot((site.position.xy().as_dvec2() - eye.point).normalize()) * side
        };
        let corners = corners.into_iter().filter(|corner| is_new(corner.site));
        let corner = corners.min_by(|a, b| aside(a.site).total_cmp(&aside(b.site)))?;
        let step = self.step(from, corner.site)?;
        Some(Turn { step, grip: Grip::Corner(corner.sides), is_seen: true })
    }
}

/// Adds a corner that the last tight turn sees, and loosens that turn if it then holds no longer.
#[inline]
fn put_corner(corner: Turn, tight: &mut Vec<Turn>, slack: &mut Vec<Turn>) {
    if let [.., before, last @ Turn { grip: Grip::Corner(_), .. }] = tight[..]
        && !last.holds(before.point(), corner.point())
    {
        slack.extend([corner, last]);
        tight.pop();
    } else {
        tight.push(corner);
    }
}

/// Makes one turn of a bend and the port before it, where that costs least. Says whether one has gone.
fn ease(pace: &Pace, turns: &mut Vec<Turn>, (index, link): (usize, u32), slide: bool) -> bool {
    let (data, floor) = (pace.data, &pace.data.floor);
    turns[index - 1].grip = Grip::Port(floor.links[link as usize].twin);
    turns[index].grip = Grip::Port(link);
    let Some(&[from, left, entered, to]) = turns.get(index - 2..index + 2).filter(|_| slide) else {
        return false;
    };
    let [from, left, entered, to] = [from, left, entered, to].map(|turn| turn.step.to);
    let areas = [left, entered].map(|site| data.area_of(site));
    let rates = areas.map(|area| pace.toil(area));
    // It turns on the cheap side.
    let (link, port) = match &floor.links[link as usize] {
        link if rates[1] < rates[0] => (link, entered),
        link => (&floor.links[link.twin as usize], left),
    };
    let ends = [from, to].map(|end| end.position.xy());
    let cost =
        |point: Vec2| rates[0] * ends[0].distance(point) + rates[1] * ends[1].distance(point);
    let share = cheapest_share(link, ends, rates);
    let saves =
        cost(link.from.lerp(link.to, share)) < (1.0 - WORTH_MOVING) * cost(port.position.xy());
    let [before, after] = areas.map(|area| Walker { pace, area });
    for site in saves.then(|| port_site(data, link, share)).into_iter().chain([port]) {
        let there =
            if site == left { Some(turns[index - 1].step) } else { before.step(from, site) };
        let on = if site == entered { Some(turns[index + 1].step) } else { after.step(site, to) };
        if let Some((there, on)) = there.zip(on) {
            (turns[index - 1].step, turns[index + 1].step) = (there, on);
            turns.remove(index);
            return true;
        }
    }
    false
}

/// The share of the way along a link at which a walk between `ends` should cross it, by Snell's law.
fn cheapest_share(link: &Link, ends: [Vec2; 2], rates: [f32; 2]) -> f32 {
    let (mut low, mut width) = (0.0, 1.0);
    for _ in 0..3 {
        width /= 5.0;
        let shares = low + Vec4::new(1.0, 2.0, 3.0, 4.0) * width;
        let [x, y] = [0, 1].map(|axis| link.from[axis] + shares * (link.to - link.from)[axis]);
        // How hard each end pulls along the link, times the other's distance.
        let [a, b] = ends.map(|end| [end.x - x, end.y - y]);
        let along =
            |[x, y]: [Vec4; 2]| x * (link.to.x - link.from.x) + y * (link.to.y - link.from.y);
        let squared = |[x, y]: [Vec4; 2]| x * x + y * y;
        let [first, second] = [along(a) * rates[0], along(b) * rates[1]];
        let pull = first * first.abs() * squared(b) + second * second.abs() * squared(a);
        low += width * pull.cmpgt(Vec4::ZERO).bitmask().count_ones() as f32;
    }
    low + width / 2.0
}
