//! What each agent makes of those around it, before anyone moves.

use std::ops::Range;

use glam::{DVec2, Vec3, Vec3Swizzles};
use wayless_core::data::{Data, NONE};
use wayless_core::floor::Footing;

use super::body::{Body, Hull, Need};
use super::grid::Grid;
use super::slide::{has_room, slide};
use crate::Progress;
use crate::agent::dodge::{BRUSH, Meeting};

/// How many hull widths an agent looks around.
const SIGHT: f64 = 3.0;
/// The most agents that one keeps out of. Only a heap has more within a stride.
const MOST_CONTACTS: usize = 48;
/// One who has got nowhere for this long stops stepping round others, and presses on.
const DODGING_SECONDS: f64 = 0.15;
/// After this long it makes do with the edge of a group at its goal.
const SETTLING_SECONDS: f64 = 0.7;

#[derive(Default)]
pub(super) struct Lookout {
    points: Vec<(Vec3, u32)>,
    pub grid: Grid,
    /// Those whom each body could touch in this tick.
    contacts: Vec<u32>,
    runs: Vec<Range<usize>>,
}

/// What one agent has seen.
#[derive(Default)]
struct View {
    /// The distance to the first who is in its way, and the shortest step that clears that one.
    threat: Option<(f64, DVec2)>,

    /// Away from those whom it is in.
    apart: DVec2,
    /// Whether it touches one who has arrived where it is going.
    has_company: bool,
    /// Whether it touches one who stays on its goal.
    is_shut_out: bool,
}

impl Lookout {
    #[inline]
    pub fn contacts(&self, index: u32) -> &[u32] {
        &self.contacts[self.runs[index as usize].clone()]
    }

    pub fn survey(
        &mut self,
        data: &Data,
        bodies: &mut [Body],
        hull: Hull,
        seconds: f64,
        fastest: f64,
    ) {
        self.fill_grid(bodies, hull, seconds);
        self.contacts.clear();
        self.runs.clear();
        let touch = hull.width + 2.0 * fastest * seconds + 1.0;
        let height = hull.height(false) + f64::from(data.index.step) * 2.0 + touch - hull.width;
        for index in 0..bodies.len() {
            let (body, start, mut view) = (&bodies[index], self.contacts.len(), View::default());
            let heading = body.wish.normalize_or_zero();
            let reach = if heading == DVec2::ZERO { touch } else { touch.max(SIGHT * hull.width) };
            let reach = DVec2::splat(reach).extend(height).as_vec3();
            if body.is_on_foot() {
                self.grid.near(body.at.as_vec3(), reach, |near| {
                    let other = &bodies[near as usize];
                    let gap = (other.at - body.at).xy().abs().max_element();
                    if near as usize == index {
                        return;
                    }
                    if (gap < touch || !other.is_on_foot())
                        && self.contacts.len() < start + MOST_CONTACTS
                    {
                        self.contacts.push(near);
                    }
                    if hull.is_level(body, body.at.z, other) {
                        view.note_touch(body, other, hull, gap);
                        view.note_ahead((body, heading), other, hull);
                    }
                });
                view.act(data, bodies, index, hull, seconds);
            }
            self.runs.push(start..self.contacts.len());
        }
    }

    fn fill_grid(&mut self, bodies: &[Body], hull: Hull, seconds: f64) {
        self.points.clear();
        for (index, body) in (0..).zip(bodies).filter(|(_, body)| !body.is_afloat()) {
            self.points.push((body.at.as_vec3(), index));
            // A flight may go much further in a tick than a walk.
            self.points
                .extend((!body.is_on_foot()).then(|| (body.flight.pose_in(seconds).0, index)));
        }
        self.grid.fill((SIGHT * hull.width) as f32, &self.points);
    }
}

fn shares_goal(body: &Body, other: &Body, hull: Hull) -> bool {
    other.progress == Progress::Arrived
        && f64::from((other.way.end - body.way.end).abs().max_element()) < hull.width
}

impl View {
    #[inline]
    fn note_touch(&mut self, body: &Body, other: &Body, hull: Hull, gap: f64) {
        if gap > 1.125 * hull.width {
            return;
        }
        if hull.meets(body, body.at, other) {
            // Each takes a direction of its own out of a heap, by the golden angle.
            let (sin, cos) = libm::sincos(2.399_963 * (body.ticket % 4096) as f64);
            self.apart += (body.at - other.at).xy().normalize_or(DVec2::new(cos, sin));
        }
        self.has_company |= shares_goal(body, other, hull);
        self.is_shut_out |=
            other.progress != Progress::Going && hull.meets(body, body.way.end.into(), other);
    }

    #[inline]
    fn note_ahead(&mut self, (body, heading): (&Body, DVec2), other: &Body, hull: Hull) {
        let across = hull.across(heading);
        let Some(meeting) = Meeting::of((other.at - body.at).xy(), heading, across) else { return };
        let along = other.wish.dot(heading);
        // Of those who go the same way, only one who is much slower is overtaken.
        let leads = along > 0.0
            && along * along > 0.5 * other.wish.length_squared()
            && other.speed > 0.8 * body.speed;
        if !leads && self.threat.is_none_or(|(nearest, _)| meeting.ahead < nearest) {
            self.threat = Some((meeting.ahead, meeting.sidesteps(across + f64::from(BRUSH))[0]));
        }
    }

    #[inline]
    fn act(&self, data: &Data, bodies: &mut [Body], index: usize, hull: Hull, seconds: f64) {
        if self.settles(bodies, &bodies[index], hull) {
            return bodies[index].arrive(1.5 * hull.width);
        }
        let body = &mut bodies[index];
        if body.wish == DVec2::ZERO {
            if self.apart != DVec2::ZERO {
                body.wish = self.apart.normalize_or_zero() * body.pace(data) * seconds;
                body.is_direct = false;
            }
            return;
        }

        if let Some((ahead, step)) = self.threat.filter(|_| body.way.stalled < DODGING_SECONDS) {
            dodge(data, body, hull, ahead, step);
        }
    }

    /// Whether it is as near its goal as the others there leave room for.
    #[inline]
    fn settles(&self, bodies: &[Body], body: &Body, hull: Hull) -> bool {
        if !((self.has_company || self.is_shut_out)
            && body.way.is_set
            && body.need == Need::Nothing)
            || body.way.is_partial
        {
            return false;
        }
        let (left, is_stalled) = (body.way.left(body.at), body.way.stalled > SETTLING_SECONDS);
        if body.way.steps().iter().any(|step| step.traversal != NONE) {
            return false;
        }
        if !self.has_company {
            return is_stalled;
        }
        // A little more than the radius of a disc that they would fill.
        let count = bodies.iter().filter(|other| shares_goal(body, other, hull)).count();
        is_stalled || left < hull.width * (0.9 + 0.6 * (count as f64).sqrt())
    }
}

/// Veers so as to have made `step` aside before it has come `ahead`, if the floor has room.
fn dodge(data: &Data, body: &mut Body, hull: Hull, ahead: f64, step: DVec2) {
    let Some(turn) = body.way.turn(data, 0) else { return };
    let ((heading, stride), (side, length)) =
        (body.wish.normalize_and_length(), step.normalize_and_length());
    let barred = body.shunned(data);
    let is_before_turn = ahead < turn.position.xy().as_dvec2().distance(body.at.xy());
    if is_before_turn && has_room(&data.floor, body.spot(), side, length, barred) {
        // The other may be coming this way as fast.
        let run = ((ahead - hull.width) / 2.0).max(length / 1.5);
        let wish = (heading * run + step).normalize_or_zero() * stride;
        // Out of sight of its turn, it would only have to come back.
        let end = slide(&data.floor, (body.spot(), wish), barred, |end| end);
        if data.sees(Footing { spot: end, ..body.footing() }, turn, barred) {
            (body.wish, body.is_direct) = (wish, false);
        }
    }
}
