//! How a follower keeps up with a world, and a goal, that change.

use glam::{Vec3, Vec3Swizzles};
use wayless_world::{Controls, Game, GameState, Stance};

use super::{Follower, Mind, Mode};
use crate::data::{NONE, Site, Style};
use crate::route::{Goal, QueryMemory, Step};
use crate::steer::rehearsal::Stage;
use crate::steer::{Command, Observation, Progress, control, walker};
use crate::{Change, Nav, Route, RouteError, Target, World};

/// A [`Follower`] that has let go of its [`Nav`], so that the world can change.
pub(crate) struct Resting {
    /// `None` only while it is awake.
    parts: Option<(QueryMemory, GameState, Mind)>,
}

impl Resting {
    pub(crate) fn new(nav: &Nav, agent: &Observation) -> Self {
        Self { parts: Some(nav.follower(agent).into_parts()) }
    }

    /// `nav` must be a later state of the level that it last had. A tick lasts `seconds`, if given.
    pub(crate) fn wake<T>(
        &mut self,
        (nav, seconds): (&Nav, Option<f32>),
        act: impl FnOnce(&mut Follower) -> T,
    ) -> T {
        let (memory, state, mind) = self.parts.take().expect("no follower is woken twice at once");
        let mut stage = Stage::new(&nav.data);
        stage.physics = seconds.map_or(stage.physics, |seconds| stage.physics.with_tick(seconds));
        let (query, game) = (nav.query_with(memory), Game::resume(stage.physics, state));
        let mut follower = Follower { query, game, stage, mind };
        let outcome = act(&mut follower);
        self.parts = Some(follower.into_parts());
        outcome
    }

    /// The route that it last planned.
    pub(crate) fn route(&self) -> Option<&Route> {
        self.parts.as_ref().map(|(memory, ..)| &memory.route)
    }

    pub(crate) fn plans(&self) -> u32 {
        self.parts.as_ref().map_or(0, |(.., mind)| mind.plans)
    }
}

impl Follower<'_> {
    fn into_parts(self) -> (QueryMemory, GameState, Mind) {
        (self.query.into_memory(), self.game.into_state(), self.mind)
    }

    /// Moves the goal, as for a player who is chased. Where it can, it repairs the end of its route
    /// as [`Query::repair`](crate::Query::repair) does, and else it plans again.
    pub fn move_goal(&mut self, goal: impl Into<Target>) -> Result<(), RouteError> {
        let goal = self.query.goal(goal.into(), &self.mind.filter)?;
        let is_going =
            std::mem::replace(&mut self.mind.progress, Progress::Going) == Progress::Going;
        let was = std::mem::replace(&mut self.mind.goal, goal);
        match (was, goal) {
            (Goal::Site(_), Goal::Site(site)) if is_going && self.repair(site).is_some() => Ok(()),
            _ => self.plan_after_flight(),
        }
    }

    fn repair(&mut self, goal: Site) -> Option<()> {
        let (here, next) = match self.mind.mode {
            Mode::Walk(walker) => (self.here()?, walker.next),
            Mode::Fly(..) if !self.mind.steps.is_empty() => {
                (self.mind.flight[1], self.mind.turns.len())
            }
            // It is about to plan, and will have the new goal then.
            _ => return Some(()),
        };
        let mind = &mut self.mind;
        let mut steps = std::mem::take(&mut mind.spare);
        steps.clear();
        steps.extend(mind.turns[next..].iter().map(|&turn| Step::straight(turn)));
        steps.extend(mind.steps.iter().rev());
        let kept = self.query.mend((here, &mut steps, &mut mind.drift), goal, &mind.filter);
        if let Some(kept) = kept {
            let turns = if mind.steps.is_empty() { steps.len() } else { mind.turns.len() - next };
            mind.steps.clear();
            mind.steps.extend(steps[turns..].iter().rev());
            if mind.steps.is_empty() {
                mind.turns.truncate(next + kept);
                mind.turns.extend(steps[kept..].iter().map(|step| step.to));
                let before = steps[..kept].last().map_or(here, |step| step.to);
                let barred = mind.filter.unsafe_areas();
                walker::widen(&mut mind.turns[next + kept..], before, self.stage.data, barred);
            }
        }
        mind.spare = steps;
        kept.map(drop)
    }

    fn here(&self) -> Option<Site> {
        Some(self.stage.data.footing_of_player(&self.mind.player)?.site())
    }

    /// Brings what is left of its route up to date, or else says what has touched it. It then needs
    /// to be given its goal again.
    pub(crate) fn review(&mut self, world: &World, since: u64) -> Option<Change> {
        let (here, mind) = (self.here(), &mut self.mind);
        let spoiler = match &mut mind.mode {
            Mode::Adrift(_) => None,
            Mode::Walk(walker) => {
                let turns = &mut mind.turns[walker.next..];
                mind.spare.clear();
                mind.spare.extend(turns.iter().map(|&turn| Step::straight(turn)));
                let steps = mind.spare.iter_mut().chain(mind.steps.iter_mut().rev());
                let spoiler = world.review(since, &mut here.unwrap_or(turns[0]), steps);
                turns.iter_mut().zip(&mind.spare).for_each(|(turn, step)| *turn = step.to);
                mind.mode = if spoiler.is_some() { Mode::Adrift(None) } else { mind.mode };
                spoiler
            }
            Mode::Fly(_, id) => match world.find_again(*id, mind.flight[0], mind.flight[1]) {
                Some(found) => {
                    *id = found;
                    mind.flight[1] = self.stage.data.traversals[found as usize].to;
                    world.review(since, &mut mind.flight[1], mind.steps.iter_mut().rev())
                }
                None => {
                    mind.mode = Mode::Adrift(Some(mind.flight[1].position));
                    Some(world.blame(since, mind.flight.map(|end| end.position)))
                }
            },
        };
        if spoiler.is_some() {
            mind.suspect = NONE;
            mind.steps.clear();
        }
        let Goal::Site(goal) = &mut mind.goal else { return spoiler };
        spoiler.or_else(|| {
            (!world.refresh(since, goal)).then(|| world.blame(since, [goal.position; 2]))
        })
    }

    /// The ride on an object that it is ready to begin. It leaves that to its caller.
    pub(crate) fn ride(&self) -> Option<u32> {
        let Mode::Fly(_, id) = self.mind.mode else { return None };
        self.orders(id).style.contains(Style::DOCK).then_some(id)
    }

    /// Like [`Follower::steer`], but it runs straight to a point and stops there, whatever its goal.
    pub(crate) fn head_for(&mut self, agent: &Observation, point: Vec3) -> Command {
        self.correct(agent);
        let wish = control::stop_at(&self.stage.physics, &self.mind.player, point.xy(), 1.0);
        self.obey(Controls::towards(wish), None)
    }

    /// Like [`Follower::steer`], for an agent in a solid, which is put a stride nearer to `exit`.
    pub(crate) fn squeeze_to(&mut self, agent: &Observation, exit: Vec3) -> Command {
        self.correct(agent);
        let (physics, way) = (&self.stage.physics, exit - self.mind.player.position);
        let stride =
            way.clamp_length_max(physics.run_speed(Stance::Standing) * physics.tick_length());
        self.mind.mode = Mode::Adrift(None);
        let wish = Controls::towards(way.xy().normalize_or_zero());
        self.obey(wish, Some(self.mind.player.position + stride))
    }
}
