//! Random trips that the agents of one crowd make at the same time.

use fastrand::Rng;
use glam::DVec3;

use super::{MAX_DRAWS, PATH_SECONDS, Trips, draw_end, starts_badly};
use crate::{Crowd, Ending, Filter, Member, MemberId, Progress, Query, Target, Trip, World};

/// The seconds that one update of the crowd stands for.
const TICK: f64 = 1.0 / 30.0;

/// Has a [`Crowd`] of up to `agents` make `count` random trips between them.
///
/// Each agent starts clear of the others, takes its next trip from where the last one ended, and
/// leaves when none is left. Before each update, `change` is given the world and the time. The
/// crowd moves the agents, so nobody takes damage.
///
/// ```
/// use wayless::{Ending, Filter, World};
///
/// let nav = wayless::build(&wayless::demo_level(), &wayless::Profile::built_in("quake3")?)?;
/// let unchanged = |_: &mut World, _| Ok::<(), wayless::ChangeError>(());
/// let mut world = World::new(nav.clone());
/// let trips = wayless::random_trips_together(&mut world, 4, 8, 1, &Filter::default(), unchanged)?;
/// assert_eq!(trips.count(Ending::Arrived), 8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn random_trips_together<E>(
    world: &mut World,
    agents: usize,
    count: usize,
    seed: u64,
    filter: &Filter,
    mut change: impl FnMut(&mut World, f64) -> Result<(), E>,
) -> Result<Trips, E> {
    change(world, 0.0)?;
    let (crowd, rng) = (Crowd::new(world), Rng::with_seed(seed));
    let mut run = Run { crowd, rng, filter, left: count, under_way: Vec::new() };
    // One who finds no room means that the level is full.
    while run.under_way.len() < agents && run.left > 0 && run.join(world).is_some() {}
    let mut trips = Trips { agents: run.under_way.len(), ..Trips::default() };
    let mut seconds = 0.0;
    while !run.under_way.is_empty() {
        seconds += TICK;
        change(world, seconds)?;
        run.crowd.update(world, TICK);
        for mut journey in std::mem::take(&mut run.under_way) {
            if run.crowd.member(journey.id).is_ok_and(|member| journey.goes_on(&member)) {
                run.under_way.push(journey);
            } else {
                run.send_on(world, &journey);
                trips.trips.push((journey.ends, journey.trip));
            }
        }
    }
    Ok(trips)
}

struct Run<'a> {
    crowd: Crowd,
    rng: Rng,
    filter: &'a Filter,
    /// How many trips have yet to begin.
    left: usize,
    under_way: Vec<Journey>,
}

struct Journey {
    id: MemberId,
    ends: [DVec3; 2],
    trip: Trip,
    plans_before: u32,
}

impl Run<'_> {
    /// Adds an agent where there is room, and gives it a trip.
    fn join(&mut self, world: &World) -> Option<()> {
        let (nav, hull) = (world.nav(), world.nav().profile().standing);
        let (mut query, room) = (nav.query(), hull.height.max(2.0 * hull.radius));
        (0..MAX_DRAWS).find_map(|_| {
            let from = nav.random_position(|| self.rng.f64())?;
            let is_clear = |other: Member| (other.position - from).abs().max_element() > room;
            self.crowd.members().all(is_clear).then_some(())?;
            let (goal, trip) = self.draw(world, &mut query, from)?;
            let id = self.crowd.add(world, from).ok()?;
            self.crowd.set_filter(id, self.filter).ok()?;
            self.begin(id, goal, trip)
        })
    }

    /// One who is stuck, or has come to where no route leads on from, gives its place to another.
    fn send_on(&mut self, world: &World, last: &Journey) {
        let mut query = world.nav().query();
        let is_fit = self.left > 0 && last.trip.ending == Ending::Arrived;
        let member = self.crowd.member(last.id).ok().filter(|_| is_fit);
        let next = member.and_then(|member| {
            (0..MAX_DRAWS).find_map(|_| self.draw(world, &mut query, member.position))
        });
        if next.and_then(|(goal, trip)| self.begin(last.id, goal, trip)).is_none() {
            _ = self.crowd.remove(last.id);
            if self.left > 0 {
                self.join(world);
            }
        }
    }

    fn draw(&mut self, world: &World, query: &mut Query, from: DVec3) -> Option<(Target, Trip)> {
        let goal = draw_end(world.nav(), &mut self.rng)?;
        let route = query.route(from, goal, self.filter).ok()?;
        (route.seconds > 0.0 && !route.is_partial && !starts_badly(world.nav(), route))
            .then(|| (goal, Trip::along(route)))
    }

    fn begin(&mut self, id: MemberId, goal: Target, mut trip: Trip) -> Option<()> {
        let member = self.crowd.member(id).ok()?;
        self.crowd.stop(id).and_then(|()| self.crowd.go_to(id, goal)).ok()?;
        trip.path.push(member.position);
        let ends = [member.position, goal.position()];
        self.under_way.push(Journey { id, ends, trip, plans_before: member.plans });
        self.left -= 1;
        Some(())
    }
}

impl Journey {
    /// Takes in one update. One who has no route waits, since a change may open one.
    fn goes_on(&mut self, member: &Member) -> bool {
        let trip = &mut self.trip;
        trip.seconds += TICK;
        trip.plans = member.plans - self.plans_before;
        if member.progress == Progress::Arrived {
            trip.ending = Ending::Arrived;
        }
        let goes_on = trip.ending != Ending::Arrived && trip.seconds < trip.time_limit();
        if !goes_on || trip.seconds + TICK / 2.0 >= trip.path.len() as f64 * PATH_SECONDS {
            trip.path.push(member.position);
        }
        goes_on
    }
}
