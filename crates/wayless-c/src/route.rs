//! Finding routes.

use std::mem::MaybeUninit;

use wayless::{Filter, Nav, RouteError, Stance, TraversalKind};
use wayless_core::route::Router;

use crate::filter::or_default;
use crate::status::{Coded, Failure, Outcome, Status, create, give, needed};
use crate::values::{Target, Vec3, length};

/// The memory that routing needs, for any level. Keep one for each thread: once warm, it allocates
/// nothing.
#[derive(Default)]
pub struct Query {
    pub(crate) router: Router,
    legs: Vec<Leg>,
    /// Whether its last search found a route.
    has_route: bool,
    /// What a search that has run out of its budget began with.
    under_way: Option<(Nav, Filter)>,
}

/// How a leg is travelled.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum LegKind {
    /// Along a line that is straight in plan.
    Walk = 0,
    Drop = 1,
    Jump = 2,
    CrouchJump = 3,
    RocketJump = 4,
    Ladder = 5,
    Swim = 6,
    WaterExit = 7,
    Teleport = 8,
    Pad = 9,
    Lift = 10,
    Door = 11,
    Breakable = 12,
    Train = 13,
    /// One that the user defined, which the game itself carries out.
    Custom = 14,
    /// Pressing, touching, shooting or picking up something, which opens a way elsewhere.
    Errand = 15,
}

/// One part of a route.
#[repr(C)]
pub struct Leg {
    pub from: Vec3,
    pub to: Vec3,
    pub seconds: f64,
    pub kind: LegKind,
    /// The id of the traversal that it is, or UINT32_MAX.
    pub traversal: u32,
    /// Whether it needs the crouched hull, whose origins its ends then are.
    pub crouched: bool,
}

/// A way from one position to another.
#[repr(C)]
pub struct Route {
    pub length: f64,
    /// The time that it takes at full speed.
    pub seconds: f64,
    /// Out of a health of 100.
    pub damage: f64,
    /// The query owns them. They last until it is next used, or freed.
    pub legs: *const Leg,
    pub leg_count: usize,
    /// Whether it only gets as near as it can to a goal that is out of reach.
    pub partial: bool,
}

#[unsafe(no_mangle)]
pub extern "C" fn wayless_query_new(query: Option<&mut MaybeUninit<*mut Query>>) -> Status {
    create(query, || Ok(Query::default()))
}

#[unsafe(no_mangle)]
pub extern "C" fn wayless_query_free(query: Option<Box<Query>>) {
    drop(query);
}

/// The quickest way. A position drops to the floor under it, unless it is in water.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_route(
    query: Option<&mut Query>,
    nav: Option<&Nav>,
    from: Target,
    to: Target,
    filter: Option<&Filter>,
    route: Option<&mut MaybeUninit<Route>>,
) -> Status {
    give(route, || {
        let (query, nav) = (needed(query, "the query")?, needed(nav, "the level")?);
        let (from, to) = (from.read(nav)?, to.read(nav)?);
        query.run(nav, or_default(filter), |router| {
            router.begin(nav.data(), [from, to], or_default(filter))
        })
    })
}

/// The quickest walk to safe floor that is at least `radius` from `centre`, in plan.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_escape(
    query: Option<&mut Query>,
    nav: Option<&Nav>,
    position: Vec3,
    centre: Vec3,
    radius: f64,
    filter: Option<&Filter>,
    route: Option<&mut MaybeUninit<Route>>,
) -> Status {
    give(route, || {
        let (query, nav) = (needed(query, "the query")?, needed(nav, "the level")?);
        let (position, centre, radius) = (position.read()?, centre.read()?, length(radius)?);
        query.run(nav, or_default(filter), |router| {
            router.begin_escape(nav.data(), [position, centre], radius, or_default(filter))
        })
    })
}

/// Goes on with the search that last gave `WAYLESS_STATUS_OUT_OF_BUDGET`, for as many steps again.
/// The route is one of the level or the world as that was when the search began.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_route_advance(
    query: Option<&mut Query>,
    route: Option<&mut MaybeUninit<Route>>,
) -> Status {
    give(route, || {
        let query = needed(query, "the query")?;
        let (nav, filter) = query.under_way.take().ok_or(RouteError::NotBegun)?;
        query.run(&nav, &filter, |_| Ok(()))
    })
}

impl Query {
    pub(crate) fn found(&self) -> Option<&wayless::Route> {
        self.has_route.then(|| self.router.last())
    }

    fn run(
        &mut self,
        nav: &Nav,
        filter: &Filter,
        begin: impl FnOnce(&mut Router) -> Result<(), RouteError>,
    ) -> Outcome<Route> {
        let found =
            begin(&mut self.router).and_then(|()| self.router.spend_budget(nav.data(), filter));
        self.has_route = found.is_ok();
        self.under_way =
            (found == Err(RouteError::OutOfBudget)).then(|| (nav.clone(), filter.clone()));
        found.map_err(|error| Failure(error.status(), why(nav, error)))?;
        let route @ &wayless::Route { length, seconds, damage, is_partial: partial, .. } =
            self.router.last();
        self.legs.clear();
        self.legs.extend(route.legs.iter().map(Leg::of));
        Ok(Route {
            length,
            seconds,
            damage,
            legs: self.legs.as_ptr(),
            leg_count: self.legs.len(),
            partial,
        })
    }
}

fn why(nav: &Nav, error: RouteError) -> String {
    match error {
        RouteError::Unreachable if !nav.has_jumps() => format!(
            "{error}; the level was built without jumps and drops, which --jumps or the `jumps` of wayless_nav_build_with adds"
        ),
        _ => error.to_string(),
    }
}

impl Leg {
    pub(crate) fn of(leg: &wayless::Leg) -> Self {
        let kind = match leg.kind {
            wayless::LegKind::Traversal(kind) => LegKind::of(kind),
            _ => LegKind::Walk,
        };
        let crouched = leg.stance == Stance::Crouched;
        let (seconds, traversal) = (leg.seconds, leg.traversal.map_or(u32::MAX, |id| id.0));
        Self { from: leg.from.into(), to: leg.to.into(), seconds, kind, traversal, crouched }
    }
}

impl LegKind {
    pub(crate) fn of(kind: TraversalKind) -> Self {
        match kind {
            TraversalKind::Drop => Self::Drop,
            TraversalKind::Jump => Self::Jump,
            TraversalKind::CrouchJump => Self::CrouchJump,
            TraversalKind::RocketJump => Self::RocketJump,
            TraversalKind::Ladder => Self::Ladder,
            TraversalKind::Swim => Self::Swim,
            TraversalKind::WaterExit => Self::WaterExit,
            TraversalKind::Teleport => Self::Teleport,
            TraversalKind::Pad => Self::Pad,
            TraversalKind::Lift => Self::Lift,
            TraversalKind::Door => Self::Door,
            TraversalKind::Breakable => Self::Breakable,
            TraversalKind::Train => Self::Train,
            TraversalKind::Errand => Self::Errand,
            _ => Self::Custom,
        }
    }
}
