//! One player's connection to a server.

pub(crate) mod round;

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use wayless_nav::Nav;

use crate::server::connection::{Connection, News, SERVER_INFO, SYSTEM_INFO};
use crate::server::handshake;
use crate::server::link::Link;
use crate::server::paks::Source;
use crate::server::rules::Rules;
use crate::wire::delta::player;
use crate::wire::message::Frame;
use crate::wire::text;
use crate::wire::user_command::UserCommand;
use crate::{Error, Life, Maps, Round};

/// A server lets a player change teams no more often than this.
const JOIN_PERIOD: Duration = Duration::from_secs(6);

/// How a [`Client`] joins.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The player's name.
    pub name: String,
    /// The server's password, or nothing.
    pub password: String,
    /// How long the server may be silent: 10 seconds by default. One that answers, but does not let
    /// the player move, is given three times as long.
    pub patience: Duration,
    /// Once this is set, from any thread, whatever waits gives [`Error::Interrupted`].
    pub stop: Arc<AtomicBool>,
}

impl Default for Options {
    fn default() -> Self {
        let (name, patience) = ("Wayless".into(), Duration::from_secs(10));
        Self { name, password: String::new(), patience, stop: Arc::default() }
    }
}

/// One player on one server. It leaves the server when it is dropped.
pub struct Client {
    link: Link,
    maps: Maps,
    patience: Duration,
    pub(crate) connection: Connection,
    heard_at: Instant,
    asked_to_join: Option<Instant>,
    /// The last game state that was taken in, and where its map is.
    game: Option<(u32, Source)>,
}

/// The map that a [`Client`] is on, ready to [`play`](Client::play).
pub struct Map {
    pub(crate) nav: Arc<Nav>,
    pub(crate) game: u32,
    pub(crate) rules: Rules,
    pub(crate) frame: Arc<Frame>,
}

impl Map {
    /// Its navigation.
    pub fn nav(&self) -> &Nav {
        &self.nav
    }
}

impl Client {
    /// Asks the server for a slot.
    pub fn connect(server: SocketAddr, maps: &Maps, options: &Options) -> Result<Self, Error> {
        let mut link = Link::open(server, options.stop.clone())?;
        let connection = Connection::new(handshake::shake(&mut link, options)?);
        let (maps, patience, heard_at) = (maps.clone(), options.patience, Instant::now());
        Ok(Self { link, maps, patience, connection, heard_at, asked_to_join: None, game: None })
    }

    /// Enters the game, and stands there until its map is loaded. Call it again when a round ends.
    pub fn next_map(&mut self) -> Result<Map, Error> {
        let mut latest: Option<(u32, Arc<Frame>)> = None;
        let mut hopeful_at = Instant::now();
        loop {
            let time = latest.as_ref().map_or(0, |(_, frame)| frame.time);
            self.send(&[UserCommand { time, ..UserCommand::default() }]);
            for news in self.listen()? {
                if let News::Frame(frame) = news {
                    latest = Some((self.connection.games, frame));
                }
            }
            latest.take_if(|(game, _)| *game != self.connection.games);
            let frame = latest.as_ref().map(|(_, frame)| frame);
            // Gravity is not known until the player has moved.
            let obstacle = match frame.map(|frame| (Life::of(&frame.player), frame)) {
                None => Some(Error::Silent),
                Some((Life::Intermission, _)) => None,
                Some((Life::Watching, _)) => {
                    Some(Error::Refused("the player may only watch".into()))
                }
                Some((_, frame)) if frame.player.fields[player::GRAVITY] == 0 => {
                    Some(Error::Rules("there is no gravity".into()))
                }
                Some((_, frame)) => match self.loaded(frame)? {
                    Some(map) => return Ok(map),
                    None => None,
                },
            };
            match obstacle {
                None => hopeful_at = Instant::now(),
                Some(error) if hopeful_at.elapsed() > self.long_patience() => return Err(error),
                Some(_) => {}
            }
        }
    }

    /// How long a server that does answer may keep the player waiting.
    pub(crate) fn long_patience(&self) -> Duration {
        self.patience.saturating_mul(3)
    }

    fn loaded(&self, frame: &Arc<Frame>) -> Result<Option<Map>, Error> {
        let Some((game, source)) = self.game.clone() else { return Ok(None) };
        let rules = Rules::of(&self.connection, &frame.player)?;
        let name = text::legible(self.connection.setting(SERVER_INFO, "mapname"));
        match self.maps.load(name.clone(), source, rules).get().cloned() {
            None => Ok(None),
            Some(Ok(nav)) => Ok(Some(Map { nav, game, rules, frame: frame.clone() })),
            Some(Err(cause)) => Err(Error::Load { name, cause }),
        }
    }

    /// Plays on `map`, for as long as the server does.
    pub fn play<'a>(&'a mut self, map: &'a Map) -> Round<'a> {
        Round::new(self, map)
    }

    /// Waits for the server's next packets, or until they are overdue.
    pub(crate) fn listen(&mut self) -> Result<Vec<News>, Error> {
        let (mut news, mut has_heard) = (Vec::new(), false);
        let mut take = |packet: &[u8]| {
            has_heard |= self.connection.receive(packet, &mut news) == Ok(true);
        };
        if let Some(packet) = self.link.receive()? {
            take(packet);
            self.link.drain(take)?;
        }
        if has_heard {
            self.heard_at = Instant::now();
        } else if self.heard_at.elapsed() > self.patience {
            return Err(Error::Silent);
        }
        let check = |news| if let News::End(error) = news { Err(error) } else { Ok(news) };
        let news = news.into_iter().map(check).collect::<Result<_, _>>()?;
        self.answer_game_state()?;
        self.join_if_watching();
        Ok(news)
    }

    fn answer_game_state(&mut self) -> Result<(), Error> {
        let (connection, paks) = (&mut self.connection, &self.maps.paks);
        if connection.games == self.game.as_ref().map_or(0, |game| game.0) {
            return Ok(());
        }
        let system = connection.string(SYSTEM_INFO);
        let proof = paks.proof(system, connection.server_id(), connection.memory.game.salt)?;
        let source = paks.find(connection.setting(SERVER_INFO, "mapname"), system)?;
        self.game = Some((connection.games, source));
        if let Some(proof) = proof {
            connection.command(&proof);
        }
        Ok(())
    }

    fn join_if_watching(&mut self) {
        let frame = self.connection.memory.frames.back().filter(|frame| frame.is_in_game);
        if frame.is_some_and(|frame| Life::of(&frame.player) == Life::Watching)
            && self.asked_to_join.is_none_or(|then| then.elapsed() > JOIN_PERIOD)
        {
            // In a team game, this leaves the choice to the server.
            self.connection.command("team free");
            self.asked_to_join = Some(Instant::now());
        }
    }

    pub(crate) fn send(&mut self, moves: &[UserCommand]) {
        self.connection.message(moves).iter().for_each(|packet| self.link.send(packet));
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.connection.command("disconnect");
        // Nobody will be here to repeat it if it is lost.
        (0..3).for_each(|_| self.send(&[]));
    }
}
