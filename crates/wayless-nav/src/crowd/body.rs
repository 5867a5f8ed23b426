//! All that a crowd keeps of one agent, in local coordinates.

use glam::{DVec2, DVec3, Vec3Swizzles};
use smallvec::SmallVec;
use wayless_core::data::{CLEARANCE, Data, Header, NONE, Site};
use wayless_core::floor::{Footing, Spot};
use wayless_world::Stance;

use super::MemberId;
use super::flight::Flight;
use super::rank::Loan;
use super::riding::Riding;
use super::way::Way;
use crate::{Area, Filter, Progress, Target, TraversalId};

/// The box that every agent has.
#[derive(Clone, Copy)]
pub(super) struct Hull {
    /// With the gap that is left between two.
    pub width: f64,
    /// Standing, then crouched.
    heights: [f64; 2],
}

impl Hull {
    pub fn new(header: &Header) -> Self {
        let (standing, crouched) = (header.profile.standing, header.profile.crouched);
        Self {
            width: (header.local(2.0 * standing.radius) + CLEARANCE).into(),
            heights: [standing, crouched.unwrap_or(standing)]
                .map(|hull| header.local(hull.height).into()),
        }
    }

    #[inline]
    pub fn height(&self, is_crouched: bool) -> f64 {
        self.heights[usize::from(is_crouched)]
    }

    /// How far apart two hulls must be along `direction` to pass. They never turn, so it is most
    /// along a diagonal.
    #[inline]
    pub fn across(&self, direction: DVec2) -> f64 {
        self.width * direction.abs().element_sum()
    }

    /// Whether `body`, if its origin were at height `z`, would be level with `other`.
    #[inline]
    pub fn is_level(&self, body: &Body, z: f64, other: &Body) -> bool {
        z - other.at.z < self.height(other.is_crouched)
            && other.at.z - z < self.height(body.is_crouched)
    }

    /// Whether `body`, if it were `at` a position, would be in `other`.
    #[inline]
    pub fn meets(&self, body: &Body, at: DVec3, other: &Body) -> bool {
        (at - other.at).xy().abs().max_element() < self.width - f64::from(CLEARANCE) / 2.0
            && self.is_level(body, at.z, other)
    }
}

/// What the next update must do about an agent's route.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Need {
    #[default]
    Nothing,
    Repair,
    Search,
}

/// How far an agent has got in the tick at hand.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Turn {
    #[default]
    ToCome,
    /// It waits for others to make way.
    Pressing,
    Over,
}

pub(super) struct Body {
    pub generation: u32,
    pub is_present: bool,
    /// The standing origin.
    pub at: DVec3,
    /// `NONE` while it is off the floor.
    pub sector: u32,
    pub is_crouched: bool,
    pub velocity: DVec3,
    pub travelled: DVec3,
    pub speed: f64,
    pub filter: Filter,
    /// What its filter keeps it out of.
    pub barred: Area,
    /// How many of the filter's forbidden traversals are the caller's. The rest have failed on the way to this goal.
    pub callers: usize,
    /// The traversals at which it has found no room to land. It uses them only if it must.
    pub jams: SmallVec<[TraversalId; 4]>,
    pub goal: Option<Target>,
    pub progress: Progress,
    pub need: Need,
    pub plans: u32,
    pub way: Way,
    pub flight: Flight,
    pub riding: Riding,
    /// Its goal, and how far from there it may be pushed before it goes back.
    pub rest: (DVec3, f64),
    /// How many times it has gone back.
    pub returns: u8,
    pub ticket: u64,
    pub loan: Option<Loan>,
    /// The direction in which it last gave way, and when.
    pub aside: (DVec2, f64),
    /// It stands until this time.
    pub pause: f64,
    pub has_claim: bool,
    /// Whether it is in a gate or just out of one, and until when that counts.
    pub is_called: bool,
    pub precedence: f64,
    /// The move that it wants to make in this tick, and whether that is straight for its next turn.
    pub wish: DVec2,
    pub is_direct: bool,
    /// Where the traversal ends at whose start it stands, and whether there was room there.
    pub leap: Option<(DVec3, bool)>,
    pub turn: Turn,
    /// Whether a better rank stood in the way of its last move.
    pub is_outranked: bool,
    /// Whether one who is going somewhere has had to give way to it in this tick.
    pub has_pushed: bool,
}

impl Default for Body {
    fn default() -> Self {
        Self {
            generation: 0,
            is_present: false,
            at: DVec3::ZERO,
            sector: NONE,
            is_crouched: false,
            velocity: DVec3::ZERO,
            travelled: DVec3::ZERO,
            speed: 0.0,
            filter: Filter::default(),
            barred: Area::UNSAFE,
            callers: 0,
            jams: SmallVec::new(),
            goal: None,
            progress: Progress::Idle,
            need: Need::Nothing,
            plans: 0,
            way: Way::default(),
            flight: Flight::default(),
            riding: Riding::default(),
            rest: (DVec3::ZERO, 0.0),
            returns: 0,
            ticket: 0,
            loan: None,
            aside: (DVec2::ZERO, 0.0),
            pause: 0.0,
            has_claim: false,
            is_called: false,
            precedence: 0.0,
            wish: DVec2::ZERO,
            is_direct: true,
            leap: None,
            turn: Turn::ToCome,
            is_outranked: false,
            has_pushed: false,
        }
    }
}

impl Body {
    pub fn enter(&mut self, speed: f64, ticket: u64) {
        (self.is_present, self.speed, self.ticket) = (true, speed, ticket);
    }

    /// Keeps its buffers for the next agent.
    pub fn leave(&mut self) {
        self.way.clear();
        self.flight.end();
        let Self { generation, way, flight, .. } = std::mem::take(self);
        (self.generation, self.way, self.flight) = (generation.wrapping_add(1), way, flight);
    }

    pub fn is_named(&self, id: MemberId) -> bool {
        self.is_present && self.generation == id.generation
    }

    pub fn go_to(&mut self, goal: Target, ticket: u64) {
        if self.goal == Some(goal) {
            return;
        }
        // One who follows a moving goal keeps its rank.
        if self.progress != Progress::Going {
            (self.ticket, self.returns) = (ticket, 0);
            self.filter.forbidden.truncate(self.callers);
            self.jams.clear();
        }
        (self.goal, self.progress) = (Some(goal), Progress::Going);
        self.need = self.need.max(Need::Repair);
    }

    pub fn set_filter(&mut self, filter: &Filter) {
        self.filter.clone_from(filter);
        (self.barred, self.callers) = (filter.unsafe_areas(), filter.forbidden.len());
        if matches!(self.progress, Progress::Going | Progress::Lost(_)) {
            self.start_again();
        }
    }

    pub fn halt(&mut self, progress: Progress) {
        self.way.clear();
        (self.progress, self.need, self.wish) = (progress, Need::Nothing, DVec2::ZERO);
        self.goal = self.goal.filter(|_| progress != Progress::Idle);
    }

    pub fn arrive(&mut self, leeway: f64) {
        self.halt(Progress::Arrived);
        let goal = self.way.end.as_dvec3();
        self.rest = (goal, self.at.distance(goal) + leeway);
    }

    /// Stands for this tick, which is no stall.
    pub fn wait(&mut self) {
        self.wish = DVec2::ZERO;
        self.way.stalled = 0.0;
    }

    /// Drops its route, and stands until it has another.
    pub fn start_again(&mut self) {
        self.way.clear();
        self.need = Need::Search;
    }

    #[inline]
    pub fn stand(&mut self, data: &Data, footing: Footing) {
        self.at = footing.spot.point.extend((footing.height + CLEARANCE).into());
        self.sector = footing.spot.sector;
        self.is_crouched =
            self.area(data).contains(Area::CROUCH) || self.filter.stance == Some(Stance::Crouched);
    }

    /// Moves it for a cause that is not its own. Its route is kept if that is a walk within `reach`.
    pub fn put(&mut self, data: &Data, footing: Footing, reach: f64) {
        let is_near = self.is_on_foot()
            && self.at.distance(footing.position().into()) <= reach
            && data.sees(footing, self.site(), self.barred - self.area(data));
        if is_near {
            self.way.stray_from(self.site());
        } else if matches!(self.progress, Progress::Going | Progress::Lost(_)) {
            self.start_again();
        }
        self.flight.end();
        self.riding.end();
        self.stand(data, footing);
    }

    pub fn stance(&self) -> Stance {
        if self.is_crouched { Stance::Crouched } else { Stance::Standing }
    }

    #[inline]
    pub fn is_on_foot(&self) -> bool {
        self.sector != NONE
    }

    /// Whether it is in open water, where nobody keeps out of its way.
    #[inline]
    pub fn is_afloat(&self) -> bool {
        !self.is_on_foot() && self.flight.traversal().is_none_or(|id| id == NONE)
    }

    #[inline]
    pub fn spot(&self) -> Spot {
        Spot { sector: self.sector, point: self.at.xy() }
    }

    #[inline]
    pub fn footing(&self) -> Footing {
        Footing { spot: self.spot(), height: self.at.z as f32 - CLEARANCE }
    }

    #[inline]
    pub fn site(&self) -> Site {
        Site { position: self.at.as_vec3(), sector: self.sector }
    }

    #[inline]
    pub fn area(&self, data: &Data) -> Area {
        data.area_of(self.site())
    }

    /// What it must not be pushed or step aside into.
    #[inline]
    pub fn shunned(&self, data: &Data) -> Area {
        self.barred - self.area(data)
    }

    /// Its speed where it is now.
    #[inline]
    pub fn pace(&self, data: &Data) -> f64 {
        let [running, crouched, swimming] = data.index.paces;
        let dry = if self.is_crouched { crouched } else { running };
        let slowest = if self.area(data).contains(Area::WATER) { dry.max(swimming) } else { dry };
        self.speed * f64::from(running / slowest).min(1.0)
    }
}
