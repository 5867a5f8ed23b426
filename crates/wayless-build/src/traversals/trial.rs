//! Proves a proposal, under the bans and among the movers that it meets, and finds what it needs.

use glam::Vec3;
use smallvec::SmallVec;
use wayless_core::data::{Air, Manoeuvre, Needs, Traversal};
use wayless_core::pilot::{Flight, Stage, is_docked};
use wayless_geom::Aabb;
use wayless_world::{Deed, Game, Need, Node, Pose, Stance};

use super::survey::Survey;
use super::tuning::CONTACT;
use super::variables::Variable;

/// A mover that runs by itself is tried at these intervals, this many times.
const MOMENTS: (f32, usize) = (0.7, 8);
/// A ride on one is begun so many seconds before it comes, and it must come within the last.
const EARLY: [f32; 2] = [1.0, 0.0];
const LONGEST_ROUND: f32 = 60.0;
/// Only so many of the things that can change near a move are tried otherwise, to see if that makes it work.
const MAX_VARIABLES: usize = 6;

/// One move, once for each state that it was found to work in.
pub(super) type Proven = SmallVec<[Traversal; 1]>;
/// How some things are taken to be. All else is as at the start.
type Setting = SmallVec<[Need; 8]>;

pub(super) struct Trial<'a> {
    pub(super) survey: &'a Survey<'a>,
    pub(super) stage: Stage<'a>,
}

impl<'a> Trial<'a> {
    pub(super) fn new(survey: &'a Survey<'a>) -> Self {
        Self { survey, stage: Stage { bottom: survey.bottom, ..Stage::new(survey) } }
    }

    /// `orders` with their time, damage and needs, if they work. Their `seconds` come in as a guess,
    /// and the needs that they come with are kept.
    pub(super) fn prove(&mut self, orders: Traversal) -> Proven {
        let mut proven = Proven::new();
        if self.survey.bans.forbid(&orders) {
            return proven;
        }
        let orders = self.stage.with_stances(orders);
        let mut reach = reach_of(self.survey, &orders);
        // No state of the movers helps a move that fails without them. That of a trigger may.
        let is_trigger = |it: &&Variable| matches!(it.start.node(), Node::Trigger(_));
        if !orders.needs_game() && !self.near(&orders, &reach).iter().any(is_trigger) {
            let Some(flight) = self.stage.fly_from(&orders, None, orders.from.position) else {
                return proven;
            };
            let is_met = |bounds: &Aabb| bounds.touches(&flight.1);
            if !self.survey.sweeps.iter().any(is_met) && self.near(&orders, &flight.1).is_empty() {
                return self.stage.confirm(orders, None, flight).into_iter().collect();
            }
            reach = reach.union(&flight.1);
        }
        let mut near = self.near(&orders, &reach);
        near.truncate(MAX_VARIABLES);
        let singly =
            near.iter().flat_map(|it| &it.others).map(|&need| Setting::from_slice(&[need]));
        let all = (near.len() > 1).then(|| near.iter().map(|it| it.others[0]).collect());
        for setting in [Setting::new()].into_iter().chain(singly).chain(all) {
            let holds = |need: Need| {
                setting.iter().find(|it| it.is_about(need)).map_or(
                    orders.needs.iter().any(|it| it == need)
                        || near.iter().all(|it| !it.others.contains(&need)),
                    |&it| it == need,
                )
            };
            if !proven.iter().any(|it| it.needs.iter().all(holds)) {
                proven.extend(self.prove_with(orders, setting));
            }
        }
        proven
    }

    /// The variables in `bounds` that `orders` say nothing of, nearest first.
    fn near(&self, orders: &Traversal, bounds: &Aabb) -> SmallVec<[&'a Variable; 8]> {
        let is_open = |it: &&Variable| {
            it.bounds.touches(bounds) && !orders.needs.iter().any(|need| need.is_about(it.start))
        };
        let mut near: SmallVec<[_; 8]> = self.survey.variables.all.iter().filter(is_open).collect();
        near.sort_by_key(|it| it.bounds.distance_squared(bounds.centre()).to_bits());
        near
    }

    fn prove_with(&mut self, orders: Traversal, mut setting: Setting) -> Option<Traversal> {
        let (game, flight) = self.fly_with(&orders, &setting)?;
        // On the way to it, one may well have opened a door that opens by itself.
        let doors = (0..).zip(&self.survey.scene.movers).filter(|&(index, door)| {
            door.opens_by_itself()
                && orders.mover().is_none()
                && self.survey.sweeps[index as usize].touches(&flight.1)
        });
        let open: Setting = doors.map(|(index, _)| Need::Pose(index, Pose::At(1))).collect();
        if !open.is_empty() {
            self.fly_with(&orders, &setting.iter().chain(&open).copied().collect())?;
        }
        let proven = self.stage.confirm(orders, Some(game), flight)?;
        for index in
            (0..setting.len()).rev().filter(|_| setting.len() > 1).collect::<SmallVec<[_; 8]>>()
        {
            let need = setting.remove(index);
            if self.fly_with(&orders, &setting).is_none() {
                setting.insert(index, need);
            }
        }
        let mut needs: Setting = orders.needs.iter().chain(setting.iter().copied()).collect();
        (needs.len() <= Needs::default().0.len()).then_some(())?;
        let path = flight.1.union(&Aabb::from(orders.via().unwrap_or(orders.to.position)));
        let (mut near, given) =
            (self.near(&orders, &path.grown(Vec3::splat(CONTACT))), needs.len());
        near.retain(|variable| !setting.iter().any(|it| it.is_about(variable.start)));
        for variable in &near {
            let mut spoils = |other: &Need| {
                self.fly_with(&orders, &setting.iter().chain([other]).copied().collect()).is_none()
            };
            if variable.others.iter().any(&mut spoils) {
                needs.push(variable.start);
            }
        }
        // It may do without any one of several that bear it, and not without all.
        let all = || setting.iter().copied().chain(near.iter().map(|it| it.others[0])).collect();
        if needs.len() == given && near.len() > 1 && self.fly_with(&orders, &all()).is_none() {
            needs.extend(near.iter().map(|it| it.start));
        }
        // A switch on the way was taken to be spent. If it matters that it is, that is a need too.
        let scene = &self.survey.scene;
        for &index in &self.survey.index.logic.switches {
            let (trigger, node) = (&scene.triggers[index as usize], Node::Trigger(index));
            let is_met = trigger.once
                && orders.deed != Some(Deed::Trigger(index))
                && orders.air != Air::Hopping
                && trigger.body.solids(Stance::Standing).bounds().touches(&path);
            if is_met
                && self
                    .fly_with(
                        &orders,
                        &setting.iter().copied().chain([Need::Free(node, true)]).collect(),
                    )
                    .is_none()
            {
                needs.push(Need::Free(node, false));
            }
        }
        Some(Traversal { needs: needs.into_iter().collect(), ..proven })
    }

    /// The game at a moment at which `orders` work in it, and their flight.
    fn fly_with(&mut self, orders: &Traversal, setting: &Setting) -> Option<(Game<'a>, Flight)> {
        let mut game = self
            .survey
            .nav
            .data()
            .game_with(orders, orders.needs.iter().chain(setting.iter().copied()));
        let flight = self.at_the_right_moment(orders, &mut game)?;
        Some((game, flight))
    }

    /// Like [`Trial::prove`], in a game that is under way and with no look at other states.
    pub(super) fn prove_in(&mut self, orders: Traversal, mut game: Game<'a>) -> Option<Traversal> {
        (!self.survey.bans.forbid(&orders)).then_some(())?;
        let orders = self.stage.with_stances(orders);
        let flight = self.at_the_right_moment(&orders, &mut game)?;
        self.stage.confirm(orders, Some(game), flight)
    }

    /// Lets `game` run on until `orders` work, where a mover that never rests is in play.
    fn at_the_right_moment(&mut self, orders: &Traversal, game: &mut Game<'a>) -> Option<Flight> {
        let survey = self.survey;
        let runs = |mover: u32| {
            survey.variables.restless[mover as usize]
                || survey.scene.movers[mover as usize].kind.reset().is_none()
                    && game.logic().pose(&survey.scene, mover) == Pose::Running
        };
        if !orders.mover().is_some_and(runs) {
            let at_once = self.stage.fly_from(orders, Some(game.clone()), orders.from.position);
            // A door that opens as one comes near may have to be let finish.
            let opens =
                |&it: &u32| survey.scene.movers[it as usize].opens_by_itself() && !orders.rides();
            let door = orders.mover().filter(opens).filter(|_| at_once.is_none());
            return at_once.or_else(|| {
                game.assume([Need::Pose(door?, Pose::At(1))]);
                self.stage.fly_from(orders, Some(game.clone()), orders.from.position)
            });
        }
        if let Manoeuvre::Ride { mover, offsets: [on, _], .. } = orders.manoeuvre {
            // It sets out at each of these times before its mover comes.
            let ticks = ticks_until_docked(game, mover.index, on)?;
            let mut waited = 0.0;
            return EARLY.into_iter().find_map(|early| {
                let due = (ticks as f32 * game.physics().tick_length() - early).max(waited);
                idle(game, due - std::mem::replace(&mut waited, due));
                self.stage.fly_from(orders, Some(game.clone()), orders.from.position)
            });
        }
        let mut without = game.clone();
        without.assume(orders.mover().map(|mover| Need::Pose(mover, Pose::Gone)));
        // What turns may be the floor itself, and then the moment hardly matters.
        let turns = orders
            .mover()
            .is_some_and(|it| survey.scene.movers[it as usize].kind.hinge().is_some());
        let is_in_the_way =
            self.stage.fly_from(orders, Some(without), orders.from.position).is_some();
        (0..if is_in_the_way { MOMENTS.1 } else { usize::from(turns) }).find_map(|_| {
            let flight = self.stage.fly_from(orders, Some(game.clone()), orders.from.position);
            if flight.is_none() {
                idle(game, MOMENTS.0);
            }
            flight
        })
    }
}

/// The ticks until a mover next comes to `offset`, if it does within a while.
fn ticks_until_docked(game: &Game, mover: u32, offset: Vec3) -> Option<usize> {
    let mut game = game.clone();
    let (physics, mut was_away) = (*game.physics(), false);
    let mut first = None;
    let next = (0..(LONGEST_ROUND / physics.tick_length()) as usize).find(|&tick| {
        let is_there =
            game.offsets()[mover as usize].is_some_and(|it| is_docked(it - offset, &physics));
        first = first.or(is_there.then_some(tick));
        was_away |= !is_there;
        game.tick_alone(mover as usize);
        is_there && was_away
    });
    next.or(first)
}

/// A box round where `orders` are likely to lead.
fn reach_of(survey: &Survey, orders: &Traversal) -> Aabb {
    let points = [orders.from.position, orders.to.position, orders.takeoff()].into_iter();
    let via = orders.via().filter(|_| !orders.rides());
    let mut bounds: Aabb =
        points.chain(via).chain(orders.touch.map(|it| it.point)).map(Aabb::from).collect();
    bounds.max.z += if orders.jumps() { survey.plain.jump_height(Stance::Crouched) } else { 0.0 };
    bounds.grown(Vec3::splat(CONTACT))
}

/// Lets a game run with nobody in it.
pub(super) fn idle(game: &mut Game, seconds: f32) {
    for _ in 0..(seconds / game.physics().tick_length()) as usize {
        game.tick_all(&mut [], &[]);
    }
}
