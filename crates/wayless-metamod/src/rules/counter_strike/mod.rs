//! Counter-Strike: joining, buying, and each team's plan.

mod holds;
mod leaves;
mod plan;
mod playbook;
mod round;
mod shop;
mod ways;

use std::collections::HashMap;

use glam::{DVec3, Vec3};
use wayless_bot::{Arsenal, Character, Other};
use wayless_nav::{Observation, Tactics, Team};

use super::{Rules, Scene};
use crate::census::{Lists, Player};
use crate::fighter::Fighter;
use crate::interface::Engine;
use crate::interface::layout::flag;
use crate::interface::messages::{Kind, Message};
use leaves::Radio;
use plan::{Plan, Report};
use playbook::{Mission, Playbook, nth};
use round::{Bomb, Member, Round};
use shop::Shop;

const TEAMS: [Team; 2] = [Team::Red, Team::Blue];
/// The seconds from one team's planning to the other's.
const PLANNING: f64 = 0.125;
/// So long after it spawns, a bot knows its money and buys.
const SHOPPING: f64 = 0.3;
/// What is added to a client's index for the id of a report of what it heard, and of its death.
const HEARD: u32 = 100;
const FALLEN: u32 = 200;

pub(super) struct CounterStrike {
    arsenal: Arsenal,
    character: Character,
    shop: Shop,
    book: Playbook,
    round: Round,
    plans: [Plan; 2],
    /// The team that plans next, and when.
    turn: (usize, f64),
    /// By client.
    soldiers: HashMap<usize, Soldier>,
    vip: Option<usize>,
}

struct Soldier {
    radio: Radio,
    /// When it spawned, if it has yet to buy.
    spawned_at: Option<f64>,
    was_alive: bool,
}

impl CounterStrike {
    pub fn new(tactics: &Tactics) -> Self {
        let book = Playbook::new(tactics);
        Self {
            arsenal: Arsenal::from_toml(include_str!("arsenal.toml")).expect("a test reads it"),
            character: Character::from_toml(include_str!("character.toml"))
                .expect("a test reads it"),
            shop: Shop::new(),
            round: Round { ends_at: f64::MAX, ..Round::default() },
            plans: TEAMS.map(|team| Plan::new(team, &book, fastrand::u64(..))),
            book,
            turn: (0, 0.0),
            soldiers: HashMap::new(),
            vip: None,
        }
    }

    /// Answers its menus, buys, and passes on what it has sensed.
    fn attend(&mut self, engine: Engine, fighter: &mut Fighter) {
        let (now, index, is_alive) = (self.round.now, fighter.client.index, fighter.is_alive());
        let Some(soldier) = self.soldiers.get_mut(&index) else { return };
        fighter.commands.extend(fighter.client.menu.take().and_then(|menu| answer(engine, menu)));
        let was_alive = std::mem::replace(&mut soldier.was_alive, is_alive);
        if is_alive && !was_alive {
            soldier.spawned_at = Some(now);
        }
        if fighter.client.is_in_buy_zone
            && soldier.spawned_at.take_if(|at| now - *at > SHOPPING).is_some()
        {
            let needs_defuser = self.book.mission == Mission::Bomb && !fighter.client.has_defuser;
            fighter.commands.extend(self.shop.order(
                &self.arsenal,
                &fighter.body,
                fighter.client.money,
                needs_defuser,
            ));
        }
        let Some(plan) = fighter.body.team.map(|team| &mut self.plans[nth(team)]) else { return };
        let (mind, id) = (fighter.bot.mind(), index as u32);
        if was_alive && !is_alive {
            plan.report(
                FALLEN + id,
                Report { position: fighter.body.agent.position, at: now, weight: 0.9 },
            );
        }
        if let Some(enemy) = mind.enemy().filter(|it| is_alive && it.is_in_sight) {
            plan.report(
                enemy.seen.id,
                Report { position: enemy.seen.agent.position, at: enemy.seconds, weight: 1.0 },
            );
        }
        if let Some((position, at)) = mind.rumour().filter(|_| is_alive) {
            plan.report(HEARD + id, Report { position, at, weight: 0.5 });
        }
        soldier.radio.with(|traffic| {
            // Defusing holds a player still too.
            traffic.is_frozen =
                fighter.body.top_speed == Some(1.0) && self.round.bomb == Bomb::Away;
            traffic.is_in_bomb_zone = fighter.client.is_in_bomb_zone;
            traffic.freed.take().inspect(|&hostage| plan.note_freed(hostage, index, now));
        });
    }

    fn plan(&mut self, team: Team, fighters: &[Fighter]) {
        let bomb = self.arsenal.weapon("c4");
        let members =
            fighters.iter().filter(|it| it.is_alive() && it.body.team == Some(team)).map(|it| {
                Member {
                    client: it.client.index,
                    position: it.body.agent.position,
                    has_bomb: bomb.is_some_and(|bomb| it.body.ammo[bomb].is_some()),
                    has_defuser: it.client.has_defuser,
                }
            });
        let (members, plan) = (Vec::from_iter(members), &mut self.plans[nth(team)]);
        for (member, order) in members.iter().zip(plan.orders(&self.book, &self.round, &members)) {
            self.soldiers[&member.client]
                .radio
                .with(|it| (it.order, it.sighting) = (order, plan.latest_sighting()));
        }
    }
}

/// The command that answers a menu.
fn answer(engine: Engine, menu: i32) -> Option<String> {
    const TEAM: i32 = 2;
    const LOOKS: [i32; 2] = [26, 27];
    let team = || match engine.text(c"wayless_team").to_lowercase().as_str() {
        "t" => 1,
        "ct" => 2,
        _ => 5,
    };
    match menu {
        TEAM => Some(format!("jointeam {}", team())),
        _ => LOOKS.contains(&menu).then(|| format!("joinclass {}", fastrand::u8(1..=4))),
    }
}

impl Rules for CounterStrike {
    fn arsenal(&self) -> &Arsenal {
        &self.arsenal
    }

    fn character(&self) -> &Character {
        &self.character
    }

    fn enlist(&mut self, fighter: &mut Fighter) {
        let radio = Radio::default();
        *fighter.bot.tree_mut() = leaves::tree(&radio, &self.arsenal);
        self.soldiers
            .insert(fighter.client.index, Soldier { radio, spawned_at: None, was_alive: false });
    }

    fn side(&self, lists: &Lists, [_, other]: [usize; 2]) -> Option<Team> {
        match lists.team_of(other) {
            "TERRORIST" => Some(Team::Red),
            "CT" => Some(Team::Blue),
            _ => None,
        }
    }

    fn survey(&mut self, engine: Engine, now: f64, scene: &mut Scene) {
        let before = std::mem::take(&mut self.round.bomb);
        self.round.hostages.clear();
        for (index, entity) in engine.entities() {
            let own = entity.variables();
            let (origin, is) = (DVec3::from(own.origin), |model: &[u8]| {
                engine.with_text(own.model, |it| it.ends_with(model))
            });
            engine.with_text(own.class, |class| match class {
                _ if own.effects & flag::HIDDEN != 0 => {}
                b"hostage_entity" if own.health > 0.0 && own.dying == 0 => {
                    self.round.hostages.push((index as u32, origin));
                    let agent = Observation::new(own.origin + Vec3::Z * 36.0, own.velocity);
                    scene.bystanders.push(Other::new(index as u32, agent));
                }
                b"weaponbox" if is(b"w_backpack.mdl") => self.round.bomb = Bomb::Dropped(origin),
                b"grenade" if is(b"w_c4.mdl") => {
                    self.round.bomb = match before {
                        Bomb::Planted(_, bursts_at) => Bomb::Planted(origin, bursts_at),
                        _ => Bomb::Planted(origin, now + engine.number(c"mp_c4timer")),
                    };
                }
                b"grenade" if own.velocity.length() < 20.0 && is(b"w_smokegrenade.mdl") => {
                    scene.smoke.push(origin + DVec3::Z * 48.0)
                }
                _ => {}
            });
        }
    }

    fn hear(&mut self, message: &Message, now: f64, fighters: &mut [Fighter]) {
        const VIP: i32 = 4;
        match (message.kind, &message.numbers[..]) {
            (Kind::Spectators, [0, 0]) => {
                self.plans = TEAMS.map(|team| Plan::new(team, &self.book, fastrand::u64(..)));
                self.round = Round { ends_at: f64::MAX, ..Round::default() };
                self.soldiers.values_mut().for_each(|soldier| soldier.was_alive = false);
                fighters.iter_mut().for_each(|fighter| fighter.bot.restart());
            }
            (Kind::RoundTime, &[seconds]) => self.round.ends_at = now + f64::from(seconds),
            (Kind::Death, &[_, victim, ..]) => {
                self.plans.iter_mut().for_each(|plan| plan.strike(victim as u32))
            }
            (Kind::Badges, &[client, badges]) if badges & VIP != 0 => {
                self.vip = Some(client as usize)
            }
            _ => {}
        }
    }

    fn direct(&mut self, engine: Engine, now: f64, players: &[Player], fighters: &mut [Fighter]) {
        self.round.now = now;
        let vip = players.iter().find(|it| it.is_alive && Some(it.index) == self.vip);
        self.round.vip = vip.map(|it| (it.index, it.agent.position));
        fighters.iter_mut().for_each(|fighter| self.attend(engine, fighter));
        let (team, due) = self.turn;
        if now >= due {
            self.turn = (1 - team, now + PLANNING);
            // The clock counts the freeze down first.
            let is_frozen = |it: &Fighter| {
                it.is_alive() && self.soldiers[&it.client.index].radio.with(|it| it.is_frozen)
            };
            if !fighters.iter().any(is_frozen) {
                self.plan(TEAMS[team], fighters);
            }
        }
    }
}
