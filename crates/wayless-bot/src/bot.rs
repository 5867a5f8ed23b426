//! One bot: from what the game tells it to what it does.

use glam::{DVec3, Vec3};
use wayless_nav::{Agent, Command, Filter, Tactics};

use crate::decision::trigger::needs_reload;
use crate::motor::gaze::Gaze;
use crate::perception::memory::Memory;
use crate::perception::senses::{Head, Senses};
use crate::terrain::Terrain;
use crate::{Action, Arsenal, Body, Character, Event, Mind, Motion, Surroundings, Trace, Tree};

/// For so many seconds it keeps looking where an enemy was heard or last seen.
const ALERT: f64 = 2.0;
/// After so many seconds in which no leaf acts, it gives up.
const PATIENCE: f64 = 15.0;

/// A player that is run by an AI tree.
pub struct Bot {
    mind: Mind,
    senses: Senses,
    gaze: Gaze,
    tree: Tree,
    trace: Trace,
    /// When a leaf last acted.
    busy_at: f64,
}

impl Bot {
    /// A bot with the [usual tree](Tree::default). Any number can share `tactics`.
    ///
    /// If those were made from a [`World`](wayless_nav::World), it sees and walks that world as it changes.
    pub fn new(tactics: &Tactics, arsenal: &Arsenal, character: &Character, seed: u64) -> Self {
        tactics.prepare();
        let (mind, skill) = (Mind::new(tactics, arsenal, character, seed), character.skill());
        let (senses, gaze) = (Senses::new(&skill), Gaze::new(&skill));
        let (tree, trace) = (Tree::default(), Trace::idle("it has not begun"));
        Self { mind, senses, gaze, tree, trace, busy_at: 0.0 }
    }

    /// Its tree, to add leaves to or to replace.
    pub fn tree_mut(&mut self) -> &mut Tree {
        &mut self.tree
    }

    /// What its routes may use. The team is always its body's. They are [varied](Filter::variety),
    /// unless that is set to `None`.
    pub fn filter_mut(&mut self) -> &mut Filter {
        &mut self.mind.legs.filter
    }

    /// Its agent, for a game that can [align](Agent::align) it before each tick.
    pub fn agent_mut(&mut self) -> &mut Agent {
        &mut self.mind.legs.agent
    }

    /// Tells it to defend what lies within a radius of a position, or with `None` to stop.
    pub fn defend(&mut self, area: Option<(DVec3, f64)>) {
        let terrain = &self.mind.terrain;
        self.mind.ward =
            area.map(|(middle, radius)| (terrain.local(middle), radius as f32 * terrain.scale()));
    }

    /// Tells it that a new round has begun. It forgets all that it has sensed, and where it was going.
    pub fn restart(&mut self) {
        self.senses.clear();
        self.in_world(|bot| {
            let mind = &mut bot.mind;
            mind.memory = Memory::new(&mind.terrain, &mind.judgement.arsenal);
            mind.legs.forget(&mind.terrain);
            mind.legs.agent.restart(&mind.terrain.nav);
            mind.foe = None;
        });
    }

    /// What it knows.
    pub fn mind(&self) -> &Mind {
        &self.mind
    }

    /// Why it did what it did in its last tick.
    pub fn trace(&self) -> &Trace {
        &self.trace
    }

    /// Looks, from where it was in its last tick. Call it whenever the game has moved the others.
    pub fn look(&mut self, around: &Surroundings) {
        if self.mind.body.health > 0.0 {
            self.in_world(|bot| bot.senses.look(&head(&bot.mind), around, &bot.mind.memory.items));
        }
    }

    /// Tells it of something that happened at the time `seconds`.
    pub fn notice(&mut self, seconds: f64, event: &Event) {
        let mind = &mut self.mind;
        match *event {
            Event::Took(item) => mind.memory.items.lose(seconds, item, mind.me.position),
            Event::Hit => {
                let weapon = mind.body.weapon.and_then(|it| mind.judgement.arsenal.weapons.get(it));
                let id = mind.foe.map(|foe| foe.contact.other.id);
                let contact = mind.memory.contacts.iter_mut().find(|it| Some(it.other.id) == id);
                if let Some((contact, weapon)) = contact.zip(weapon) {
                    contact.harm += weapon.damage - weapon.splash / 2.0;
                }
            }
            _ => {
                let earshot = mind.judgement.arsenal.earshot;
                self.in_world(|bot| bot.senses.notice(&head(&bot.mind), seconds, event, earshot));
            }
        }
    }

    /// What to do in the next tick. Call it once a tick.
    pub fn act(&mut self, body: &Body) -> Action {
        self.in_world(|bot| bot.think(body))
    }

    fn in_world<T>(&mut self, act: impl FnOnce(&mut Self) -> T) -> T {
        Terrain::now(self, |bot| &mut bot.mind.terrain, act)
    }

    fn think(&mut self, body: &Body) -> Action {
        let (mind, now) = (&mut self.mind, body.seconds);
        let (was_dead, tick) = (mind.body.health <= 0.0, mind.terrain.physics().tick_length());
        let tick =
            if was_dead { tick } else { ((now - mind.body.seconds) as f32).clamp(0.0, 0.25) };
        let had_top_speed = mind.body.top_speed.is_some();
        mind.body = Body { ammo: std::mem::take(&mut mind.body.ammo), ..*body };
        mind.body.ammo.clone_from(&body.ammo);
        mind.body.weapon = body.weapon.filter(|&it| it < mind.judgement.arsenal.weapons.len());
        self.senses.react(now, &mut mind.memory, &mind.terrain);
        if was_dead || body.health <= 0.0 {
            mind.legs.forget(&mind.terrain);
            (mind.gunner.weapon, mind.memory.rumour) = (None, None);
        }
        if body.health <= 0.0 || !(body.agent.position + body.agent.velocity).is_finite() {
            self.trace = Trace::idle("it is dead");
            return Action { facing: body.facing, ..Action::default() };
        }
        mind.legs.filter.team = body.team;
        mind.legs.agent.correct(&mind.terrain.nav, &body.agent);
        mind.legs.set_health(&mind.terrain, body.health.into());
        if body.top_speed.is_some() || had_top_speed {
            mind.legs.set_top_speed(body.top_speed);
        }
        if let Some(weapon) = mind.body.weapon {
            mind.gunner.trigger.feel(body, &mind.judgement.arsenal.weapons[weapon]);
        }
        (mind.me, mind.watched, mind.handling) = (*mind.legs.player(), None, None);
        mind.me.team = body.team;
        mind.take_stock();
        mind.choose_weapon();
        let motion = self.tree.tick(mind, &mut self.trace);
        let seen = mind.memory.contacts.iter().filter(|contact| contact.is_in_sight);
        let by_now = seen.map(|contact| {
            let mut agent = contact.other.agent;
            agent.position += agent.velocity * (now - contact.seen_at);
            agent
        });
        mind.legs.agent.avoid(&mind.terrain.nav, by_now);
        let movement =
            mind.legs.command(&mind.terrain, motion.unwrap_or(Motion::Stand), &body.agent, now);
        if was_dead || motion.is_some() {
            self.busy_at = now;
        }
        Action { gives_up: now - self.busy_at > PATIENCE, ..self.point(movement, tick) }
    }

    /// Adds the look and the trigger to a movement.
    fn point(&mut self, mut movement: Command, tick: f32) -> Action {
        let mind = &mut self.mind;
        let (facing, wish) = (facing(mind), mind.terrain.local_way(movement.wish));
        let [needed, handled] = [movement.facing, mind.handling.and_then(|it| it.facing)]
            .map(|way| way.map(|way| mind.terrain.local_way(way)));
        // A swimmer must face a rim to climb out, and a climber its ladder.
        let is_climbing = needed.is_some() && (mind.me.is_swimming() || mind.me.ladder.is_some());
        let aim = mind.aim().filter(|_| !is_climbing && mind.handling.is_none());
        let wanted = match aim {
            Some(aim) => self.gaze.blur(aim.direction, tick, &mut mind.rng),
            None => needed.or(handled).or_else(|| interest(mind)).unwrap_or(wish),
        };
        let wanted = wanted.try_normalize().unwrap_or(facing);
        let facing = self.gaze.turn(facing, wanted, tick);
        let off = facing.distance(wanted);
        let is_on_mover = aim.is_none() && movement.shoot.is_some() && off < 0.02;
        let is_on_enemy = aim.is_some_and(|aim| {
            aim.tolerance.is_some_and(|most| off <= most) && mind.is_safe_shot(facing, &aim)
        });
        movement.shoot = movement.shoot.filter(|_| is_on_mover);
        let handling = mind.handling.unwrap_or_default();
        movement.use_key |= handling.use_key;
        movement.crouch |= handling.crouch;
        let weapon = handling.weapon.or(mind.gunner.weapon);
        let is_at_peace = mind.handling.is_none()
            && mind.foe.is_none_or(|foe| mind.body.seconds - foe.contact.seen_at > ALERT);
        let reload = mind
            .held()
            .is_some_and(|held| needs_reload(&mind.body, held, is_at_peace && !is_on_mover));
        let is_ready =
            mind.held().is_none_or(|held| mind.gunner.trigger.wait(&mind.body, held, 0.0) == 0.0);
        // A weapon that is being fired cannot be put away.
        let is_kept = weapon == mind.body.weapon;
        Action {
            movement,
            facing: mind.terrain.frame.turn_to_map(facing.into()),
            fire: is_kept && (is_on_enemy || is_on_mover && is_ready || handling.fire),
            reload,
            weapon,
            gives_up: false,
        }
    }
}

fn facing(mind: &Mind) -> Vec3 {
    mind.terrain.local_way(mind.body.facing).normalize_or(Vec3::X)
}

fn head(mind: &Mind) -> Head<'_> {
    Head { terrain: &mind.terrain, game: mind.legs.game(), me: &mind.me, facing: facing(mind) }
}

/// The way to the latest sign of an enemy, or else to what the leaf watches.
fn interest(mind: &Mind) -> Option<Vec3> {
    let seen = mind.foe.map(|foe| (foe.position, foe.contact.seen_at));
    let latest = seen.into_iter().chain(mind.memory.rumour).max_by(|a, b| a.1.total_cmp(&b.1));
    let sign = latest.filter(|sign| mind.body.seconds - sign.1 < ALERT).map(|sign| sign.0);
    let mut ways = sign.into_iter().chain(mind.watched).map(|point| point - mind.me.position);
    ways.find(|way| way.length_squared() > 32.0 * 32.0)
}
