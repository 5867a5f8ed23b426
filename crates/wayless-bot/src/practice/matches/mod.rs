//! A small game with no network and no picture, for tuning and for tests.

mod pickups;
mod shots;

use fastrand::Rng;
use glam::{Vec2, Vec3};
use wayless_nav::{Observation, Tactics};
use wayless_world::{Controls, Game, GameState, PlaceKind, Player, Team, Vector};

use crate::terrain::Terrain;
use crate::{Action, Arsenal, Body, Bot, Event, Missile, Noise, Other, Surroundings, Thing};
use pickups::Pickup;
use shots::Flying;

/// The seconds between two looks, between two footsteps, and from a death to the next spawn.
const LOOK: f64 = 0.05;
const FOOTSTEP: f64 = 0.32;
const RESPAWN: f64 = 1.7;

/// Bots in one level, under its own physics and an [`Arsenal`]'s rules. A seed fixes all that happens.
///
/// Players pass through each other, drop no weapon when they die, and gain nothing from a powerup but
/// its boost. Teams play capture the flag where the level has flags.
pub struct Match {
    terrain: Terrain,
    /// In local units.
    arsenal: Arsenal,
    game: GameState,
    rng: Rng,
    fighters: Vec<Fighter>,
    /// For each fighter.
    players: Vec<Player>,
    controls: Vec<Controls>,
    missiles: Vec<Flying>,
    pickups: Vec<Pickup>,
    looked_at: f64,
    /// Who falls below this has left the level.
    depths: f32,
}

/// How one player has fared.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Score {
    /// Enemies that it killed.
    pub frags: u32,
    /// All its deaths.
    pub deaths: u32,
    /// Those by its own hand, or by the level.
    pub suicides: u32,
    /// Items that it took.
    pub pickups: u32,
    /// Flags that it brought home.
    pub captures: u32,
    /// The damage that its own splash did to it.
    pub self_damage: f32,
}

struct Fighter {
    bot: Bot,
    body: Body,
    action: Action,
    score: Score,
    /// When it can next fire or, if it is dead, spawn.
    ready_at: f64,
    stepped_at: f64,
    /// What multiplies its damage, and until when.
    boost: (f32, f64),
}

impl Match {
    /// A level with all its items, and no players yet.
    pub fn new(tactics: &Tactics, arsenal: &Arsenal, seed: u64) -> Self {
        let terrain = Terrain::new(tactics);
        let (fighters, players, controls, missiles, looked_at) = Default::default();
        Self {
            arsenal: arsenal.scaled(terrain.scale()),
            game: Game::new(terrain.physics()).into_state(),
            rng: Rng::with_seed(seed),
            depths: terrain.physics().scene().points.bounds().min.z - 512.0,
            pickups: Pickup::all(&terrain, arsenal),
            terrain,
            fighters,
            players,
            controls,
            missiles,
            looked_at,
        }
    }

    /// Spawns a bot, and gives the index by which the other methods know it.
    pub fn join(&mut self, bot: Bot, team: Option<Team>) -> usize {
        let (body, action, score) =
            (Body { team, ..Body::default() }, Action::default(), Score::default());
        let (ready_at, stepped_at, boost) = (0.0, 0.0, (1.0, 0.0));
        self.fighters.push(Fighter { bot, body, action, score, ready_at, stepped_at, boost });
        self.players.push(Player::default());
        self.controls.push(Controls::default());
        self.spawn(self.fighters.len() - 1);
        self.fighters.len() - 1
    }

    /// Puts a player at rest at `position`.
    pub fn place<A>(&mut self, index: usize, position: impl Vector<A>) {
        let position = position.to_dvec3();
        self.players[index] = self.game.play(self.terrain.tactics.now().physics(), |game| {
            game.place(self.terrain.local(position))
        });
        self.players[index].team = self.fighters[index].body.team;
        self.fighters[index].body.agent = Observation::of(&self.players[index], &self.terrain.nav);
    }

    /// A player's body, to look at, or to give another facing, health, armour or weapon.
    pub fn body(&mut self, index: usize) -> &mut Body {
        &mut self.fighters[index].body
    }

    /// A player's bot.
    pub fn bot(&mut self, index: usize) -> &mut Bot {
        &mut self.fighters[index].bot
    }

    /// What a player did in the last tick.
    pub fn action(&self, index: usize) -> &Action {
        &self.fighters[index].action
    }

    /// How a player has fared.
    pub fn score(&self, index: usize) -> Score {
        self.fighters[index].score
    }

    /// The time since it began.
    pub fn seconds(&self) -> f64 {
        self.game.time()
    }

    /// Plays for so many seconds.
    pub fn run(&mut self, seconds: f64) {
        let end = self.seconds() + seconds;
        while self.seconds() < end {
            self.tick();
        }
    }

    /// Plays one of the profile's ticks.
    pub fn tick(&mut self) {
        Terrain::now(self, |game| &mut game.terrain, Self::play);
    }

    fn play(&mut self) {
        let now = self.seconds();
        if now - self.looked_at >= LOOK - 1e-4 {
            self.looked_at = now;
            self.show_surroundings();
        }
        for index in 0..self.fighters.len() {
            self.think(index);
        }
        let events = self.game.play(self.terrain.physics(), |game| {
            game.tick_all(&mut self.players, &self.controls).to_vec()
        });

        for (index, events) in events.into_iter().enumerate() {
            if self.fighters[index].body.health <= 0.0 {
                continue;
            }
            let (player, fighter) = (self.players[index], &mut self.fighters[index]);
            let is_running = player.is_grounded() && player.velocity.length() > 200.0;
            let is_lost = player.position.z < self.depths || fighter.action.gives_up;
            if events.jumped
                || events.teleported.is_some()
                || is_running && now - fighter.stepped_at > FOOTSTEP
            {
                fighter.stepped_at = now;
                self.sound(index, Noise::Player);
            }
            self.pick_up(index);
            self.shoot(index);
            self.hurt(index, None, if is_lost { f32::INFINITY } else { events.damage }, Vec3::ZERO);
        }
        self.move_missiles();
    }

    fn think(&mut self, index: usize) {
        let (now, tick) = (self.seconds(), self.terrain.physics().tick_length());
        if self.fighters[index].body.health <= 0.0 && now >= self.fighters[index].ready_at {
            self.spawn(index);
        }
        let (Fighter { bot, body, action, .. }, player) =
            (&mut self.fighters[index], &self.players[index]);
        for store in [&mut body.health, &mut body.armour] {
            *store -= (*store - self.arsenal.lasting).clamp(0.0, tick);
        }
        (body.seconds, body.shot_lag) = (now, tick.into());
        body.agent = Observation::of(player, &self.terrain.nav);
        bot.agent_mut().align(&self.game, player);
        *action = bot.act(body);
        body.facing = action.facing;
        self.controls[index] = action.movement.controls(&self.terrain.frame);
    }

    fn show_surroundings(&mut self) {
        let (terrain, now) = (&self.terrain, self.seconds());
        let missile = |it: &Flying| {
            Missile::new(it.weapon, terrain.in_map(it.position), terrain.way_in_map(it.velocity))
        };
        let there = (0..).zip(&self.pickups).filter(|(_, it)| it.back_at <= now);
        let items =
            there.map(|(id, it)| Thing::new(id, it.item, terrain.in_map(it.position))).collect();
        let missiles = self.missiles.iter().map(missile).collect();
        let mut around = Surroundings { seconds: now, players: Vec::new(), missiles, items };
        for index in 0..self.fighters.len() {
            let others = (0..)
                .zip(&self.fighters)
                .filter(|(id, it)| *id != index as u32 && it.body.health > 0.0);
            around.players.clear();
            around.players.extend(others.map(|(id, Fighter { body, action, .. })| Other {
                team: body.team,
                weapon: body.weapon,
                is_firing: action.fire,
                has_flag: body.has_flag,
                ..Other::new(id, Observation::of(&self.players[id as usize], &terrain.nav))
            }));
            self.fighters[index].bot.look(&around);
        }
    }

    /// At one of the half of its spawns that are farthest from where it died.
    fn spawn(&mut self, index: usize) {
        let (nav, team, rng) = (&self.terrain.nav, self.fighters[index].body.team, &mut self.rng);
        let spawns = nav.places().iter().filter(|place| place.kind == PlaceKind::Spawn);
        let of = |team| {
            spawns.clone().filter(|it| it.team == team).map(|it| it.origin).collect::<Vec<_>>()
        };
        let mut origins = [of(team), of(None), spawns.clone().map(|it| it.origin).collect()]
            .into_iter()
            .find(|all| !all.is_empty())
            .unwrap_or_default();
        let (died, deaths) =
            (self.fighters[index].body.agent.position, self.fighters[index].score.deaths);
        origins.sort_by(|a, b| b.distance(died).total_cmp(&a.distance(died)));
        origins.truncate(if deaths > 0 { origins.len().div_ceil(2) } else { usize::MAX });
        let origin =
            rng.choice(origins).or_else(|| nav.random_position(|| rng.f64())).unwrap_or_default();
        let facing = Vec2::from_angle(rng.f32() * std::f32::consts::TAU).extend(0.0);
        let lifted =
            self.terrain.local(origin) + Vec3::Z * self.terrain.physics().step_height() / 2.0;
        let ammo: Vec<_> = self.arsenal.weapons.iter().map(|weapon| weapon.start).collect();
        let fighter = &mut self.fighters[index];
        let facing = self.terrain.frame.turn_to_map(facing.into());
        let weapon = ammo.iter().rposition(Option::is_some);
        let health = self.arsenal.health;
        fighter.body = Body { facing, health, weapon, ammo, team, ..Body::default() };
        fighter.boost = (1.0, 0.0);
        self.place(index, self.terrain.in_map(lifted));
    }

    fn sound(&mut self, maker: usize, noise: Noise) {
        let (now, body) = (self.seconds(), &self.fighters[maker].body);
        let event = Event::Sound(noise, body.agent.position, body.team);
        for (_, other) in self
            .fighters
            .iter_mut()
            .enumerate()
            .filter(|it| it.0 != maker && it.1.body.health > 0.0)
        {
            other.bot.notice(now, &event);
        }
    }

    fn tell(&mut self, index: usize, event: Event) {
        self.fighters[index].bot.notice(self.game.time(), &event);
    }

    fn announce(&mut self, event: Event) {
        (0..self.fighters.len()).for_each(|index| self.tell(index, event));
    }
}
