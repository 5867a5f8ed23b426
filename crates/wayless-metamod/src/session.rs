//! The bots of one map, tick by tick.

use std::time::Duration;

use cpu_time::ThreadTime;
use glam::DVec3;
use wayless_bot::{Bot, Event, Noise, Other, Surroundings};
use wayless_nav::{Buttons, Tactics};

use crate::census::{self, Lists, Player, SLOTS};
use crate::client::Client;
use crate::fighter::{Armoury, Fighter, TICK};
use crate::interface::Engine;
use crate::interface::messages::{self, Kind};
use crate::movers::{Models, Movers};
use crate::navigation::Prepared;
use crate::quota;
use crate::rules::{Rules, Scene};

/// The ticks from one look of a bot to its next, from one survey of the entities to the next, and
/// from one bot's coming or going to the next.
const LOOKS: u64 = 3;
const SURVEYS: u64 = 10;
const MUSTERS: u64 = 25;
/// After a longer frame than so many ticks, the rest is lost.
const MOST_TICKS: f64 = 10.0;
/// One who runs faster than this is heard, and so is one who shoots: once in so many seconds.
const LOUD: f64 = 150.0;
const STRIDE: f64 = 0.35;
/// Once a tick has taken this long, the bots that can do so keep to their last keys.
const ALLOWANCE: Duration = Duration::from_millis(1);
/// The steps of a search that one bot takes in a tick.
const BUDGET: usize = 2000;
/// The radius of a cloud of smoke.
const SMOKE: f64 = 115.0;

pub(crate) struct Session {
    pub tactics: Tactics,
    rules: Box<dyn Rules>,
    movers: Movers,
    armoury: Armoury,
    pub fighters: Vec<Fighter>,
    /// The user ids of those who have been kicked, and may not have gone yet.
    leaving: Vec<i32>,
    players: Vec<Player>,
    scene: Scene,
    around: Surroundings,
    /// For each client's index, when it was last heard.
    heard_at: [f64; SLOTS + 1],
    /// The time of the last tick, and how many there have been.
    now: f64,
    ticks: u64,
    /// The thinking in all ticks, and in the longest.
    spent: [Duration; 2],
}

impl Session {
    pub fn new(
        engine: Engine,
        Prepared { tactics, rules, .. }: Prepared,
        models: &Models,
        lists: &Lists,
    ) -> Self {
        let (fighters, leaving, players, scene, around, spent) = Default::default();
        let (movers, armoury) =
            (models.movers_of(tactics.nav()), Armoury::new(rules.arsenal(), lists));
        let (heard_at, now) = ([0.0; SLOTS + 1], engine.time());
        Self {
            tactics,
            rules,
            movers,
            armoury,
            fighters,
            leaving,
            players,
            scene,
            around,
            heard_at,
            now,
            ticks: 0,
            spent,
        }
    }

    pub fn dismiss(self, engine: Engine) {
        self.fighters.iter().for_each(|fighter| engine.kick(fighter.client.user_id));
    }

    /// The thinking in a tick, on average and at most. The game's own work for a player is not in it.
    pub fn cost(&self) -> [Duration; 2] {
        [self.spent[0].div_f64(self.ticks.max(1) as f64), self.spent[1]]
    }

    /// Runs the ticks that are due. They are of one length, whatever the server's frames are.
    pub fn frame(&mut self, engine: Engine, lists: &mut Lists) {
        self.now = self.now.max(engine.time() - MOST_TICKS * TICK);
        while self.now + TICK / 2.0 <= engine.time() {
            (self.now, self.ticks) = (self.now + TICK, self.ticks + 1);
            self.fighters.retain(|fighter| fighter.client.is_connected(engine));
            if self.ticks.is_multiple_of(MUSTERS) {
                self.muster(engine, lists);
            }
            let began = ThreadTime::now();
            self.think(engine, lists, began);
            let spent = began.elapsed();
            self.spent = [self.spent[0] + spent, self.spent[1].max(spent)];
            self.fighters.iter_mut().for_each(|fighter| fighter.act(engine));
        }
    }

    /// Adds a bot or takes one away, if the quota asks for that.
    fn muster(&mut self, engine: Engine, lists: &mut Lists) {
        let id_of = |player: &Player| engine.user_id(player.entity).unwrap_or(0);
        self.leaving.retain(|&id| census::players(engine).any(|it| id_of(&it) == id));
        let is_other = |player: &Player| {
            !self.leaving.contains(&id_of(player))
                && self.fighters.iter().all(|it| it.client.index != player.index)
        };
        let others = census::players(engine).filter(is_other);
        let wanted =
            quota::wanted(engine.number(c"wayless_quota") as usize, engine.slots(), others);
        if self.fighters.len() > wanted {
            let loss = |fighter: &Fighter| {
                let mates = self
                    .players
                    .iter()
                    .filter(|it| lists.team_of(it.index) == lists.team_of(fighter.client.index));
                (mates.count(), !fighter.is_alive())
            };
            let spare = (0..self.fighters.len()).max_by_key(|&index| loss(&self.fighters[index]));
            let id = self.fighters.remove(spare.unwrap_or(0)).client.user_id;
            engine.kick(id);
            self.leaving.push(id);
        } else if self.fighters.len() < wanted
            && let Some(name) =
                quota::free_name(|name| self.fighters.iter().any(|it| it.client.name == name))
            && let Some(client) = Client::connect(engine, name)
        {
            lists.forget_team(client.index);
            let level = engine.number(c"wayless_skill").clamp(1.0, 5.0) as usize;
            let character = self.rules.character().clone();
            let character = character.clone().at_level(level).unwrap_or(character);
            let mut bot =
                Bot::new(&self.tactics, self.rules.arsenal(), &character, fastrand::u64(..));
            bot.agent_mut().set_tick(TICK);
            bot.filter_mut().budget = BUDGET;
            let mut fighter = Fighter::new(client, bot, &character.skill());
            self.rules.enlist(&mut fighter);
            self.fighters.push(fighter);
        }
    }

    fn think(&mut self, engine: Engine, lists: &mut Lists, began: ThreadTime) {
        self.read_messages(lists);
        if self.fighters.is_empty() {
            return;
        }
        self.players.clear();
        self.players.extend(census::players(engine));
        self.movers.look(self.now);
        if self.ticks.is_multiple_of(SURVEYS) {
            self.scene.clear();
            self.rules.survey(engine, self.now, &mut self.scene);
        }
        for fighter in &mut self.fighters {
            let index = fighter.client.index;
            if let Some(player) = self.players.iter().find(|it| it.index == index) {
                fighter.feel(self.now, player, self.rules.side(lists, [index; 2]), &self.armoury);
            }
        }
        self.rules.direct(engine, self.now, &self.players, &mut self.fighters);
        self.make_noises(lists);
        let (count, first) = (self.fighters.len(), self.ticks as usize);
        for nth in (0..count).map(|nth| (nth + first % count) % count) {
            if self.fighters[nth].may_coast() && began.elapsed() > ALLOWANCE {
                continue;
            }
            if self.fighters[nth].is_alive() {
                self.movers.show(self.fighters[nth].bot.agent_mut(), self.tactics.nav());
                if (self.ticks + nth as u64).is_multiple_of(LOOKS) {
                    self.look(nth, lists);
                }
            }
            self.fighters[nth].think(self.tactics.nav().profile().run_speed, &self.armoury);
        }
    }

    fn read_messages(&mut self, lists: &mut Lists) {
        let messages = messages::take();
        for message in &messages {
            lists.hear(message);
            self.rules.hear(message, self.now, &mut self.fighters);
            for fighter in &mut self.fighters {
                match (message.kind, &message.numbers[..]) {
                    (Kind::Death, &[_, victim, ..]) => {
                        fighter.bot.notice(self.now, &Event::Died(victim as u32))
                    }
                    _ if message.to == Some(fighter.client.index) => {
                        fighter.client.hear(message, self.now)
                    }
                    _ => {}
                }
            }
        }
        if messages.iter().any(|message| message.kind == Kind::WeaponList) {
            self.armoury = Armoury::new(self.rules.arsenal(), lists);
        }
    }

    /// One player's in a tick, since sound is dear to follow.
    fn make_noises(&mut self, lists: &Lists) {
        let is_loud = |player: &&Player| {
            let runs = player.is_grounded && player.agent.velocity.length() > LOUD;
            player.is_alive
                && self.now > self.heard_at[player.index] + STRIDE
                && (runs || player.buttons.intersects(Buttons::ATTACK | Buttons::USE))
        };
        let Some(player) = self.players.iter().find(is_loud) else { return };
        self.heard_at[player.index] = self.now;
        let (source, earshot) = (player.agent.position, self.rules.arsenal().earshot.into());
        for fighter in
            self.fighters.iter_mut().filter(|it| it.is_alive() && it.client.index != player.index)
        {
            if fighter.body.agent.position.distance(source) < earshot {
                let side = self.rules.side(lists, [fighter.client.index, player.index]);
                fighter.bot.notice(self.now, &Event::Sound(Noise::Player, source, side));
            }
        }
    }

    /// Shows a bot all but what smoke or a flash hides. It keeps only what it can see.
    fn look(&mut self, nth: usize, lists: &Lists) {
        let (fighter, Surroundings { seconds, players, missiles, items, .. }) =
            (&mut self.fighters[nth], &mut self.around);
        let (own, here) = (fighter.client.index, fighter.body.agent.position);
        let is_in_smoke = |to: DVec3| {
            self.scene.smoke.iter().any(|&cloud| {
                let share = (cloud - here).dot(to - here) / here.distance_squared(to).max(1.0);
                here.lerp(to, share.clamp(0.0, 1.0)).distance(cloud) < SMOKE
                    && here.distance(to) > SMOKE
            })
        };
        let others = self
            .players
            .iter()
            .filter(|it| it.is_alive && it.index != own && !is_in_smoke(it.agent.position));
        *seconds = self.now;
        players.clear();
        missiles.clone_from(&self.scene.missiles);
        items.clone_from(&self.scene.items);
        if self.now >= fighter.client.blind_until {
            players.extend(others.map(|player| {
                let mut other = Other::new(player.index as u32, player.agent);
                other.team = self.rules.side(lists, [own, player.index]);
                other.facing = player.facing;
                other.is_firing = player.buttons.contains(Buttons::ATTACK);
                other
            }));
            // As mates, whom it goes round and does not shoot through.
            players.extend(self.scene.bystanders.iter().map(|&bystander| {
                let mut other = bystander;
                other.team = fighter.body.team;
                other
            }));
        }
        fighter.bot.look(&self.around);
    }
}
