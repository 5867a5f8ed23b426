//! The leaves that take a bot to its goal, and keep it there.

use glam::DVec3;
use wayless_bot::{Leaf, Mind, Motion, Verdict};
use wayless_nav::{Filter, Route, TraversalKind};

use super::Radio;
use crate::rules::counter_strike::round::Task;

/// For so many seconds it waits for an enemy who has gone from sight to show again.
const WARY: f64 = 1.5;
/// It is at a hold from this near.
const THERE: f64 = 28.0;
/// On its way it looks at the route this far ahead, and finds that anew after so many seconds.
const AHEAD: f64 = 420.0;
const GLANCE: f64 = 0.15;
/// For its orders it bears this much damage on the way, however weak it is.
const DUTY: f64 = 25.0;

pub(super) struct Wait(pub Radio);

impl Leaf for Wait {
    fn name(&self) -> &'static str {
        "wait"
    }

    fn act(&mut self, mind: &mut Mind) -> Verdict {
        let (traffic, now) = (self.0.read(), mind.body().seconds);
        if traffic.is_frozen {
            Verdict::Act(Motion::Stand, "the round has not begun")
        } else if !traffic.order.is_urgent && mind.enemy().is_some_and(|it| now - it.seconds < WARY)
        {
            Verdict::Act(Motion::Stand, "an enemy may show again")
        } else {
            Verdict::Pass("there is nothing to wait for")
        }
    }
}

pub(super) struct Hold(pub Radio);

impl Leaf for Hold {
    fn name(&self) -> &'static str {
        "hold"
    }

    fn act(&mut self, mind: &mut Mind) -> Verdict {
        let order = self.0.read().order;
        let way = order.goal - mind.body().agent.position;
        match order.task {
            Task::Hold(watch) if way.truncate().length() < THERE && way.z.abs() < 2.0 * THERE => {
                mind.watch(watch);
                Verdict::Act(Motion::Stand, "it watches a way in")
            }
            _ => Verdict::Pass("it is at no hold"),
        }
    }
}

pub(super) struct Advance {
    radio: Radio,
    /// What it looks at, and since when.
    glance: (Option<DVec3>, f64),
}

impl Advance {
    pub fn new(radio: Radio) -> Self {
        Self { radio, glance: (None, 0.0) }
    }
}

impl Leaf for Advance {
    fn name(&self) -> &'static str {
        "advance"
    }

    fn act(&mut self, mind: &mut Mind) -> Verdict {
        let (order, here, now) =
            (self.radio.read().order, mind.body().agent.position, mind.body().seconds);
        if order.task == Task::Roam {
            return Verdict::Pass("it has no orders");
        }
        let filter = mind.filter_mut();
        filter.max_damage = filter.max_damage.max(DUTY.min(filter.health - 1.0));
        match mind.go_to(order.goal) {
            Err(_) => return Verdict::Pass("no route leads to its goal"),
            Ok(true) => return Verdict::Act(Motion::Stand, "it is at its goal"),
            Ok(false) => {}
        }
        if now - self.glance.1 > GLANCE {
            let watch = if let Task::Hold(watch) = order.task { Some(watch) } else { None };
            self.glance =
                (mind.agent().route().and_then(|route| ahead(route, here)).or(watch), now);
        }
        self.glance.0.inspect(|&point| mind.watch(point));
        Verdict::Act(Motion::Follow, "the team's plan sends it there")
    }
}

/// `None` near the end.
fn ahead(route: &Route, here: DVec3) -> Option<DVec3> {
    let nearest_on = |from: DVec3, to: DVec3| {
        from.lerp(
            to,
            ((here - from).dot(to - from) / from.distance_squared(to).max(1.0)).clamp(0.0, 1.0),
        )
    };
    let points = route.legs.iter().map(|leg| nearest_on(leg.from, leg.to)).enumerate();
    let (index, mut at) =
        points.min_by(|a, b| a.1.distance(here).total_cmp(&b.1.distance(here)))?;
    let mut left = AHEAD;
    route.legs[index..].iter().find_map(|leg| {
        let (from, length) = (std::mem::replace(&mut at, leg.to), left);
        left -= from.distance(leg.to);
        (left <= 0.0).then(|| from.move_towards(leg.to, length))
    })
}

pub(super) struct Lead {
    radio: Radio,
    /// The goal, and the most cautious filter that has a route to it.
    way: Option<(DVec3, Filter)>,
}

impl Lead {
    pub fn new(radio: Radio) -> Self {
        Self { radio, way: None }
    }
}

impl Leaf for Lead {
    fn name(&self) -> &'static str {
        "lead"
    }

    fn act(&mut self, mind: &mut Mind) -> Verdict {
        let order = self.radio.read().order;
        let Task::Lead(straggler) = order.task else {
            self.way = None;
            return Verdict::Pass("it leads no hostage");
        };
        if let Some(straggler) = straggler {
            mind.watch(straggler);
            return Verdict::Act(Motion::Stand, "a hostage lags behind");
        }
        self.way.take_if(|way| way.0 != order.goal);
        let (_, filter) = self.way.get_or_insert_with(|| {
            // A hostage may manage a ladder or a low jump, if there is no other way.
            let bold = Filter::for_hostages().with(TraversalKind::Ladder).with(TraversalKind::Jump);
            let (mut query, here) = (mind.tactics().query(), mind.body().agent.position);
            let found = [Filter::for_hostages(), bold]
                .into_iter()
                .find(|it| query.route(here, order.goal, it).is_ok());
            (order.goal, found.unwrap_or_default())
        });
        filter.top_speed = mind.filter_mut().top_speed;
        std::mem::swap(filter, mind.filter_mut());
        let going = mind.go_to(order.goal);
        std::mem::swap(filter, mind.filter_mut());
        going.map_or(Verdict::Pass("no route leads to a rescue zone"), |_| {
            Verdict::Act(Motion::Follow, "it leads hostages out")
        })
    }
}
