//! Plays a [`Bot`] on the server.

use wayless_bot as bot;
use wayless_bot::{Arsenal, Body, Bot, Character, FlagState, Noise, Other, Surroundings, Thing};
use wayless_nav::{Observation, Tactics};
use wayless_world::{PlaceKind, Team};

use crate::{EntityKind, Event, Input, Life, Powerup, Powerups, Round, Sound, Weapon};

/// The weapons of [`arsenal`], in its order.
const WEAPONS: [Weapon; 11] = {
    use Weapon::*;
    [
        Gauntlet,
        MachineGun,
        Shotgun,
        GrenadeLauncher,
        RocketLauncher,
        LightningGun,
        Railgun,
        PlasmaGun,
        Bfg,
        NailGun,
        ChainGun,
    ]
};
const FLAGS_STRING: u32 = 23;
/// How far from its flag a guard goes.
const GUARDED: f64 = 700.0;

/// OpenArena's weapons and items, with the server's default settings.
pub fn arsenal() -> Arsenal {
    Arsenal::from_toml(include_str!("arsenal.toml")).expect("a test reads it")
}

/// Tells a [`Bot`] all that the server says, and does what it says.
pub struct Fighter {
    bot: Bot,
    arsenal: Arsenal,
    body: Body,
    around: Surroundings,
    flags: [FlagState; 2],
    gave_up_at: f64,
    is_guard: bool,
}

impl Fighter {
    /// `tactics` must be of the map that it is to play on.
    pub fn new(tactics: &Tactics, character: &Character, seed: u64) -> Self {
        let (arsenal, (body, around, flags)) = (arsenal(), Default::default());
        let bot = Bot::new(tactics, &arsenal, character, seed);
        Self { bot, arsenal, body, around, flags, gave_up_at: f64::MIN, is_guard: false }
    }

    /// Its bot, to give orders and leaves to, or to read the trace of.
    pub fn bot(&mut self) -> &mut Bot {
        &mut self.bot
    }

    /// Whether it guards its team's flag, and leaves the other's to its mates.
    pub fn guard(&mut self, is_guard: bool) {
        self.is_guard = is_guard;
        self.bot.defend(None);
    }

    /// Acts for one tick.
    pub fn tick(&mut self, round: &mut Round) {
        round.brief(self.bot.agent_mut());
        let seconds = round.snapshot().seconds;
        if seconds != self.around.seconds {
            self.survey(round);
            self.bot.look(&self.around);
            self.watch_flags(round);
        }
        for event in round.events() {
            self.translate(event, round).inspect(|event| self.bot.notice(seconds, event));
        }
        self.feel(round);
        let action = self.bot.act(&self.body);
        if action.gives_up && seconds > self.gave_up_at + 5.0 {
            self.gave_up_at = seconds;
            round.command("kill");
        }
        // The bot turns to a mover by itself, at its own speed.
        let mut input = Input::from(action.movement);
        (input.movement.shoot, input.aim, input.fire) = (None, Some(action.facing), action.fire);
        input.weapon = action.weapon.map(|index| WEAPONS[index]);
        round.act(&input);
    }

    fn feel(&mut self, round: &Round) {
        let (me, body) = (&round.snapshot().me, &mut self.body);
        (body.seconds, body.shot_lag) = (round.seconds(), round.shot_time() - round.seconds());
        (body.agent, body.facing) = (round.agent(), round.facing());
        body.health = if me.life == Life::Alive { me.health as f32 } else { 0.0 };
        (body.armour, body.team, body.has_flag) =
            (me.armour as f32, me.team, has_flag(me.powerups));
        body.weapon = me.weapon.and_then(index_of);
        body.ammo.clear();
        body.ammo.extend(WEAPONS.map(|weapon| me.ammo(weapon)));
    }

    fn survey(&mut self, round: &Round) {
        let Surroundings { seconds, players, missiles, items, .. } = &mut self.around;
        *seconds = round.snapshot().seconds;
        players.clear();
        missiles.clear();
        items.clear();
        for it in &round.snapshot().entities {
            match it.kind {
                EntityKind::Player { weapon, is_firing, powerups, stance, .. } => {
                    let mut other =
                        Other::new(it.number, Observation::new(it.position, it.velocity));
                    (other.agent.stance, other.team) = (stance, round.team_of(it.number));
                    (other.weapon, other.is_firing) = (weapon.and_then(index_of), is_firing);
                    (other.is_invisible, other.has_flag) =
                        (powerups.has(Powerup::Invisibility), has_flag(powerups));
                    players.push(other);
                }
                EntityKind::Missile(weapon) => {
                    missiles.extend(
                        index_of(weapon)
                            .map(|weapon| bot::Missile::new(weapon, it.position, it.velocity)),
                    );
                }
                EntityKind::Item(class) => {
                    let item = self.arsenal.item(class);
                    items.extend(item.map(|item| Thing::new(it.number, item, it.position)));
                }
            }
        }
    }

    fn watch_flags(&mut self, round: &Round) {
        if let Some(team) = round.snapshot().me.team.filter(|_| self.is_guard) {
            let mut places = round.nav().places().iter();
            let flag = places.find(|it| it.kind == PlaceKind::Objective && it.team == Some(team));
            self.bot.defend(flag.map(|flag| (flag.origin, GUARDED)));
        }
        let digits = round.config_string(FLAGS_STRING).bytes();
        for ((team, known), digit) in
            [Team::Red, Team::Blue].into_iter().zip(&mut self.flags).zip(digits)
        {
            let state = match digit {
                b'1' => FlagState::Carried,
                b'2' => FlagState::Dropped,
                _ => FlagState::Home,
            };
            if std::mem::replace(known, state) != state {
                self.bot.notice(round.snapshot().seconds, &bot::Event::Flag(team, state));
            }
        }
    }

    fn translate(&self, event: &Event, round: &Round) -> Option<bot::Event> {
        Some(match *event {
            Event::Pickup(class) => bot::Event::Took(self.arsenal.item(class)?),
            Event::Death { victim, .. } => bot::Event::Died(victim),
            Event::Hurt(from) => bot::Event::Hurt(from),
            Event::Hit => bot::Event::Hit,
            Event::Sound { sound, position, player } => {
                let player = player.filter(|&player| player != round.snapshot().me.number)?;
                let item =
                    if let Sound::Pickup(class) = sound { self.arsenal.item(class) } else { None };
                let noise = item.map_or(Noise::Player, Noise::Pickup);
                bot::Event::Sound(noise, position, round.team_of(player))
            }
            Event::Text(_) => return None,
        })
    }
}

fn index_of(weapon: Weapon) -> Option<usize> {
    WEAPONS.iter().position(|&known| known == weapon)
}

fn has_flag(powerups: Powerups) -> bool {
    powerups.has(Powerup::RedFlag) || powerups.has(Powerup::BlueFlag)
}

#[test]
fn the_arsenal_lists_the_weapons_in_order() {
    let names = arsenal().weapons.into_iter().map(|weapon| weapon.name.replace('-', ""));
    assert!(names.eq(WEAPONS.map(|weapon| format!("{weapon:?}").to_lowercase())));
}
