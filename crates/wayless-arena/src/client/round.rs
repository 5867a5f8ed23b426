//! Play on one map, tick by tick.

use std::sync::Arc;
use std::time::Instant;

use glam::DVec3;
use wayless_nav::{Agent, Nav, Observation};
use wayless_world::{Game, Team};

use crate::server::connection::News;
use crate::server::rules::Rules;
use crate::state::event;
use crate::state::items::Items;
use crate::state::prediction::Prediction;
use crate::state::snapshot::team_numbered;
use crate::wire::delta::player;
use crate::wire::message::Frame;
use crate::wire::text;
use crate::wire::user_command::{self, USE_ITEM, UserCommand};
use crate::{
    Client, EntityKind, Error, Event, Footprint, Input, ItemSighting, Life, Map, Snapshot, Weapon,
};

/// The server cuts short a command that is more milliseconds ahead of its clock than this.
const MOST_AHEAD: i64 = 200;
/// It does the same a second behind, so a client that has fallen this far behind skips ahead.
const MOST_BEHIND: i64 = 700;
const SERVER_FRAME: i64 = 50;
const FIRST_PLAYER_STRING: u32 = 544;

/// Play on one map: [`wait`](Round::wait) for a tick, look, and [`act`](Round::act).
///
/// The game moves a player only by the commands that it gets, each with its own time. So ticks come
/// in bursts, one for each snapshot, and a machine that stalls for a moment spoils no jump.
pub struct Round<'a> {
    client: &'a mut Client,
    map: &'a Map,
    prediction: Prediction<'a>,
    frame: Arc<Frame>,
    frame_at: Instant,
    snapshot: Snapshot,
    items: Items,
    events: Vec<Event>,
    trail: Vec<Footprint>,
    /// In milliseconds: a tick's length, and the time up to which ticks are due.
    tick: i64,
    due: i64,
    /// The time of the commands that the last snapshot had not answered.
    round_trip: i64,
    last: UserCommand,
    unsent: usize,
    has_acted: bool,
    /// How many snapshots of the living player have come, and how many were as predicted.
    checks: [u64; 2],
}

impl<'a> Round<'a> {
    pub(crate) fn new(client: &'a mut Client, map: &'a Map) -> Self {
        let (mut prediction, frame) = (Prediction::new(&map.nav), map.frame.clone());
        prediction.settle(&frame, &mut Vec::new());
        prediction.replay();
        let tick = ((map.nav.profile().movement.tick * 1000.0).round() as i64).max(1);
        Self {
            client,
            map,
            prediction,
            frame_at: Instant::now(),
            snapshot: Snapshot::of(&frame),
            items: Items::new(&map.nav),
            events: Vec::new(),
            trail: Vec::new(),
            tick,
            due: i64::MIN,
            round_trip: 0,
            last: UserCommand { time: frame.time / tick * tick, ..UserCommand::default() },
            frame,
            unsent: 0,
            has_acted: true,
            checks: [0; 2],
        }
    }

    /// Waits until the next tick is due. `false` when the server has changed its map or its rules.
    /// If there was no [`act`](Round::act) since the last call, the player did nothing in that tick.
    pub fn wait(&mut self) -> Result<bool, Error> {
        if !self.has_acted {
            self.act(&Input::default());
        }
        self.events.clear();
        self.trail.clear();
        let mut began = None;
        while self.last.time + self.tick > self.due {
            // A server may go on talking while its clock stands still.
            if began.get_or_insert_with(Instant::now).elapsed() > self.client.long_patience() {
                return Err(Error::Silent);
            }
            self.flush();
            let news = self.client.listen()?;
            if self.client.connection.games != self.map.game || !self.take_in(news)? {
                return Ok(false);
            }
            let waited = self.frame_at.elapsed().as_millis().min(MOST_AHEAD as u128) as i64;
            self.due = self.frame.time + waited;
            self.skip_if_behind();
        }
        self.has_acted = false;
        Ok(true)
    }

    /// Every command that is not yet answered goes again, so a lost packet loses none.
    fn flush(&mut self) {
        let pending = self.prediction.pending.make_contiguous();
        let needed = std::mem::take(&mut self.unsent).max(user_command::MOST);
        let recent = &pending[pending.len().saturating_sub(needed)..];
        let recent = if recent.is_empty() { std::slice::from_ref(&self.last) } else { recent };
        recent.chunks(user_command::MOST).for_each(|moves| self.client.send(moves));
    }

    /// `false` if the rules have changed.
    fn take_in(&mut self, news: Vec<News>) -> Result<bool, Error> {
        let before = self.frame.sequence;
        for news in news {
            match news {
                News::Frame(frame) => self.see(frame),
                News::Text(text) => self.events.push(Event::Text(text)),
                News::End(error) => return Err(error),
            }
        }
        if self.frame.sequence == before {
            return Ok(true);
        }
        (self.snapshot, self.frame_at) = (Snapshot::of(&self.frame), Instant::now());
        self.prediction.replay();
        self.round_trip = (self.prediction.pending.len() as i64 * self.tick).min(MOST_AHEAD);
        self.items.look(&self.snapshot, &self.map.nav, &self.prediction.ahead.game);
        let state = &self.frame.player;
        let is_known = self.snapshot.me.life == Life::Alive && state.fields[player::GRAVITY] != 0;
        Ok(!is_known || Rules::of(&self.client.connection, state)?.is_like(&self.map.rules))
    }

    fn see(&mut self, frame: Arc<Frame>) {
        event::between(&self.frame, &frame, &mut self.events);
        let was_right = self.prediction.settle(&frame, &mut self.trail);
        if [&self.frame, &frame].iter().all(|frame| Life::of(&frame.player) == Life::Alive) {
            self.checks[0] += 1;
            self.checks[1] += u64::from(was_right);
        }
        self.frame = frame;
    }

    /// A spawn, too, moves the player's clock on.
    fn skip_if_behind(&mut self) {
        let run = self.frame.player.fields.time(player::COMMAND_TIME);
        let run = run.min(self.frame.time + MOST_AHEAD);
        let time =
            if self.frame.time - self.last.time > MOST_BEHIND { self.frame.time } else { run };
        if time > self.last.time {
            self.last.time = (time + self.tick - 1) / self.tick * self.tick;
        }
    }

    /// Makes this tick's command. A player who is not alive asks to play again, whatever `input` is.
    pub fn act(&mut self, input: &Input) {
        if std::mem::replace(&mut self.has_acted, true) {
            return;
        }
        let (ahead, me) = (&self.prediction.ahead, &self.snapshot.me);
        let input = self.with_shots(input);
        let mut command =
            ahead.bearing.press(&input, &self.last, ahead.game.physics(), &ahead.player);
        command.time += self.tick;
        command.weapon = input.weapon.or(me.weapon).map_or(0, |weapon| weapon as u8);
        if me.life != Life::Alive {
            // It must be pressed afresh, and unlike the trigger does no harm after the spawn.
            let is_down = me.life != Life::Watching && command.time / 100 % 2 == 0;
            (command.moves, command.buttons) = ([0; 3], u16::from(is_down) * USE_ITEM);
        }
        self.prediction.push(command);
        (self.last, self.unsent) = (command, self.unsent + 1);
    }

    /// What a traversal needs fired comes before the caller's own aim.
    fn with_shots(&self, input: &Input) -> Input {
        let ahead = &self.prediction.ahead;
        let physics = ahead.game.physics();
        if let Some(aim) = input.movement.rocket {
            let weapon = Some(Weapon::RocketLauncher);
            return Input { aim: Some(aim), fire: true, weapon, ..*input };
        }
        let target = input.movement.shoot.and_then(|index| {
            let centre = physics.scene().movers.get(index)?.body.points().bounds().centre();
            Some(centre + ahead.game.offsets()[index]?)
        });
        let eyes = physics.eyes_at(ahead.player.position, ahead.player.stance);
        let aim_at = |at| Input { aim: Some(DVec3::from(at - eyes)), fire: true, ..*input };
        target.map_or(*input, aim_at)
    }

    /// The map's navigation.
    pub fn nav(&self) -> &'a Nav {
        &self.map.nav
    }

    /// The movers as this tick begins, and the physics, in local coordinates.
    pub fn game(&self) -> &Game<'a> {
        &self.prediction.ahead.game
    }

    /// The time at which this tick begins, on the server's clock.
    pub fn seconds(&self) -> f64 {
        self.last.time as f64 / 1000.0
    }

    /// The player as this tick begins: the last snapshot, moved on by the commands since.
    pub fn agent(&self) -> Observation {
        Observation::of(&self.prediction.ahead.player, self.nav())
    }

    /// The way that the player looks.
    pub fn facing(&self) -> DVec3 {
        self.prediction.ahead.bearing.facing(&self.last).into()
    }

    /// The time on the server's clock at which a shot of this tick meets the other players. The
    /// server puts them back by one of its frames, and the shot takes the round trip to get there.
    pub fn shot_time(&self) -> f64 {
        (self.frame.time - SERVER_FRAME + self.round_trip) as f64 / 1000.0
    }

    /// Tells `agent` where the players and the movers are. Do it in each tick, before using it.
    pub fn brief(&self, agent: &mut Agent) {
        agent.align(&self.prediction.ahead.game, &self.prediction.ahead.player);
        let lead = self.prediction.pending.len() as f64 * self.tick as f64 / 1000.0;
        let others = self.snapshot.entities.iter();
        let others = others.filter(|it| matches!(it.kind, EntityKind::Player { .. }));
        let ahead = others.map(|it| (it.position + it.velocity.with_z(0.0) * lead, it.velocity));
        agent.avoid(self.nav(), ahead.map(|(at, velocity)| Observation::new(at, velocity)));
    }

    /// The last snapshot.
    pub fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    /// What has happened since the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The player's way, as far as the server has confirmed it since the last tick.
    pub fn trail(&self) -> &[Footprint] {
        &self.trail
    }

    /// For each of the map's places, whether its item was there when it was last in sight.
    pub fn items(&self) -> &[Option<ItemSighting>] {
        &self.items.seen
    }

    /// The name and the team of the client with this number.
    pub fn player(&self, number: u32) -> Option<(String, Option<Team>)> {
        let list = self.config_string(FIRST_PLAYER_STRING + number.min(63));
        let team = text::number(text::value(list, "t")).filter(|_| number < 64)?;
        Some((text::legible(text::value(list, "n")), team_numbered(team)))
    }

    pub(crate) fn team_of(&self, number: u32) -> Option<Team> {
        self.snapshot.me.team.and_then(|_| self.player(number)?.1)
    }

    /// One of the game's own strings, raw: 0 has its settings, 6 and 7 the two leading scores, and
    /// 23 the state of the flags.
    pub fn config_string(&self, index: u32) -> &str {
        self.client.connection.string(index)
    }

    /// Sends a console command, such as `kill` or `say hello`. A server obeys one a second.
    /// `false` if too many are still on their way.
    pub fn command(&mut self, command: &str) -> bool {
        self.client.connection.command(command)
    }

    /// How many snapshots of the living player have come, and how many of those had it within a
    /// unit of where it was predicted.
    pub fn agreement(&self) -> [u64; 2] {
        self.checks
    }
}
