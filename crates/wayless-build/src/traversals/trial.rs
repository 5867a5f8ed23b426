//! Proves a traversal by running the game's movement.

use glam::{Vec2, Vec3, Vec3Swizzles};
use wayless_geom::Aabb;
use wayless_nav::data::{NONE, Outcome, Stage, Style, Traversal};
use wayless_nav::{Area, TraversalKind};
use wayless_world::{Game, Player};

use super::survey::Survey;

/// No bot starts perfectly, so a traversal must also work from these offsets.
const SLIPS: [Vec2; 2] = [Vec2::new(1.7, 1.0), Vec2::new(-1.0, -1.7)];
/// The share of that offset by which it also misses its aim.
const MISS: f32 = 0.25;
/// A mover that runs by itself is tried at these intervals, this many times.
const MOMENTS: (f32, usize) = (0.4, 30);

pub(super) struct Trial<'a> {
    pub(super) survey: &'a Survey<'a>,
    pub(super) stage: Stage<'a>,
}

impl<'a> Trial<'a> {
    pub(super) fn new(survey: &'a Survey<'a>) -> Self {
        Self { survey, stage: Stage::new(survey) }
    }

    pub(super) fn start(&mut self, orders: &Traversal, position: Vec3) -> Player {
        let mut player = self.stage.place(position);
        player.team = orders.team();
        player
    }

    /// `orders` with their time and damage, if they work. Their `seconds` come in as a guess.
    pub(super) fn prove(&mut self, orders: Traversal) -> Option<Traversal> {
        let game = (orders.mover != NONE).then(|| Game::new(self.stage.physics));
        self.prove_in(orders, game)
    }

    /// Like [`Trial::prove`], in a game that is under way.
    pub(super) fn prove_in(
        &mut self,
        mut orders: Traversal,
        mut game: Option<Game<'a>>,
    ) -> Option<Traversal> {
        if self.survey.bans.forbid(&orders) {
            return None;
        }
        if self.survey.area_of(orders.to).contains(Area::CROUCH) {
            orders.style |= Style::TUCK;
        }
        if self.survey.area_of(orders.from).contains(Area::CROUCH) {
            orders.style |= Style::CROUCH;
        }
        let (mut outcome, mut path) = self.at_the_right_moment(&orders, game.as_mut())?;
        if game.is_none() && self.survey.sweeps.iter().any(|sweep| sweep.touches(&path)) {
            game = Some(Game::new(self.stage.physics));
            (outcome, path) = self.at_the_right_moment(&orders, game.as_mut())?;
        }
        let mut damage = outcome.damage;
        for slip in SLIPS.into_iter().filter(|_| !orders.from.is_afloat()) {
            let start = self.survey.moved(orders.from, slip, 0.9).position;
            // Nor does it land perfectly. Only the pilot's aim moves: the floor is still the same.
            let mut orders = orders;
            orders.to.position += (slip * MISS).extend(0.0);
            damage = damage.max(self.run(&orders, game.clone(), start)?.0.damage);
        }
        let speed = if outcome.player.is_swimming() {
            self.stage.physics.swim_speed()
        } else {
            self.survey.run_speed()
        };
        let seconds =
            outcome.seconds + outcome.player.position.distance(orders.to.position) / speed;
        let moves = path.min != path.max || orders.kind() == TraversalKind::Door;
        moves.then_some(Traversal {
            seconds,
            damage,
            touch_seconds: outcome.touch_seconds,
            ..orders
        })
    }

    /// Lets `game` run on until `orders` work, where a mover that never rests is in play.
    fn at_the_right_moment(
        &mut self,
        orders: &Traversal,
        game: Option<&mut Game<'a>>,
    ) -> Option<(Outcome, Aabb)> {
        let Some(game) = game else { return self.run(orders, None, orders.from.position) };
        let is_timed = self
            .survey
            .scene
            .movers
            .get(orders.mover as usize)
            .is_some_and(super::movers::never_rests);
        for _ in 0..if is_timed { MOMENTS.1 } else { 1 } {
            if let found @ Some(_) = self.run(orders, Some(game.clone()), orders.from.position) {
                return found;
            }
            idle(game, if is_timed { MOMENTS.0 } else { 0.0 });
        }
        None
    }

    fn run(
        &mut self,
        orders: &Traversal,
        mut game: Option<Game>,
        start: Vec3,
    ) -> Option<(Outcome, Aabb)> {
        let (player, mut path) = (self.start(orders, start), Aabb::from(start));
        let outcome = self.stage.rehearse(orders, game.as_mut(), player, |_, player, _| {
            path = path.union(&player.position.into())
        })?;
        Some((outcome, path))
    }
}

/// Lets a game run with nobody in it.
pub(super) fn idle(game: &mut Game, seconds: f32) {
    for _ in 0..(seconds / game.physics().tick_length()) as usize {
        game.tick_all(&mut [], &[]);
    }
}

/// The direction in plan from one position to another, or `fallback` if one is over the other.
pub(super) fn heading(from: Vec3, to: Vec3, fallback: Vec2) -> Vec2 {
    Some((to - from).xy()).filter(|way| way.length() > 0.25).map_or(fallback, Vec2::normalize)
}
