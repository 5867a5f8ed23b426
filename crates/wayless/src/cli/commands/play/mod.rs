//! `wayless play`

mod cache;
mod player;
mod report;

use std::net::{SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread;

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};
use player::{Outcome, Player};
use signal_hook::consts::{SIGINT, SIGTERM};

use super::Answer;
use crate::arena::{Client, Error, Maps, Options};
use crate::bot::Character;
use crate::cli::character::Choice;
use crate::cli::destination::{Outputs, Overwrite};
use crate::cli::limits::Limits;
use crate::cli::record;
use crate::export::Seal;

const USUAL_PORT: u16 = 27960;

/// Joins an OpenArena server as a player
///
/// The bot fights until Ctrl-C, or runs trips between random places. It finds the
/// server's map in the game's folders, and builds it the first time.
#[derive(Args)]
#[command(after_help = "\
Examples:
  wayless play --connect 127.0.0.1:27960 --agents 4
  wayless play --connect 127.0.0.1:27960 --trips 100 --json --record trips.json")]
pub(crate) struct Arguments {
    /// The server; the port is 27960 unless given
    #[arg(long, value_name = "HOST:PORT")]
    connect: String,
    /// Runs so many trips, among all the agents, and then leaves
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    trips: Option<u32>,
    /// Goes from item to item, and harms nobody
    #[arg(long, conflicts_with = "trips")]
    peaceful: bool,
    /// Says why the first bot does what it does, whenever that changes
    #[arg(long, conflicts_with_all = ["trips", "peaceful"])]
    trace: bool,
    /// Leaves after so many seconds of play
    #[arg(long, value_name = "S")]
    seconds: Option<u32>,
    /// How many players join
    #[arg(long, value_name = "N", default_value = "1", value_parser = value_parser!(u32).range(1..=64))]
    agents: u32,
    /// The player's name; several are numbered
    #[arg(long, default_value = "Wayless")]
    name: String,
    /// The server's password
    #[arg(long)]
    password: Option<String>,
    /// Where OpenArena is installed; may be repeated [default: the usual places on Linux]
    #[arg(long, value_name = "FOLDER")]
    game_folder: Vec<PathBuf>,
    /// Where built maps are kept [default: wayless, in the user's cache]
    #[arg(long, value_name = "FOLDER")]
    cache: Option<PathBuf>,
    /// Picks other goals
    #[arg(long, value_name = "S", default_value = "0")]
    seed: u64,
    /// Keeps the trips' paths, for `render --trips`
    #[arg(long, value_name = "FILE.json", requires = "trips")]
    record: Option<PathBuf>,
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    choice: Choice,
    #[command(flatten)]
    limits: Limits,
}

pub(super) fn run(arguments: &Arguments) -> Result<Answer> {
    let mut outputs = Outputs::new(arguments.overwrite).sparing(&arguments.choice.character);
    let record = arguments.record.as_ref().map(|path| outputs.claim(path)).transpose()?;
    let (server, maps) = (address(&arguments.connect)?, arguments.maps()?);
    let character = arguments.choice.read(Character::default())?;
    let mut options = Options::default();
    options.password = arguments.password.clone().unwrap_or_default();
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, options.stop.clone())?;
    }
    let (outcome, ending) = arguments.play(server, (&maps, &character), options);
    // What was done before a server went away is still worth having.
    if ending.is_ok() || outcome.seconds > 0.0 {
        if let Some(destination) = record {
            destination.write(Seal::Json, record::to_bytes(&outcome.trips)?)?;
        }
        report::print(&outcome, arguments)?;
    }
    ending.with_context(|| arguments.connect.clone())?;
    Ok(Answer::Yes)
}

fn address(text: &str) -> Result<SocketAddr> {
    let has_port = text.contains(':');
    let found =
        if has_port { text.to_socket_addrs() } else { (text, USUAL_PORT).to_socket_addrs() };
    let found = found.with_context(|| format!("{text}: this is no HOST:PORT that can be found"))?;
    // Most servers listen only on IPv4.
    found.min_by_key(SocketAddr::is_ipv6).with_context(|| format!("{text}: it has no address"))
}

impl Arguments {
    fn maps(&self) -> Result<Maps> {
        for folder in &self.game_folder {
            ensure!(folder.is_dir(), "{}: there is no such folder", folder.display());
        }
        let given = Some(self.game_folder.clone()).filter(|folders| !folders.is_empty());
        let cache = self.cache.clone().or_else(cache::usual_folder);
        let load = move |map: &_| Ok(cache::load(map, cache.as_deref())?);
        Ok(Maps::new(&given.unwrap_or_else(Maps::usual_folders), load))
    }

    /// One agent's error makes them all leave.
    fn play(
        &self,
        server: SocketAddr,
        (maps, character): (&Maps, &Character),
        mut options: Options,
    ) -> (Outcome, Result<()>) {
        let (untaken, stop) = (&AtomicU32::new(self.trips.unwrap_or(0)), &options.stop.clone());
        let judge = |ending: Result<()>| match ending {
            Err(error) if !matches!(error.downcast_ref(), Some(Error::Interrupted)) => {
                stop.store(true, Ordering::Relaxed);
                Err(error)
            }
            _ => Ok(()),
        };
        thread::scope(|scope| {
            let mut threads = Vec::new();
            // In turn, since a server answers only so many requests a second from one address.
            let joined = (0..self.agents).try_for_each(|index| {
                let number = if self.agents > 1 { (index + 1).to_string() } else { String::new() };
                options.name = format!("{}{number}", self.name);
                let client = Client::connect(server, maps, &options)?;
                threads.push(scope.spawn(move || {
                    let mut player = Player::new((self, character), index, untaken);
                    let ending = judge(player.play(client));
                    (player.outcome, ending)
                }));
                Ok(())
            });
            let (mut total, mut ending) = (Outcome::default(), judge(joined));
            for thread in threads {
                let (outcome, own) =
                    thread.join().unwrap_or_else(|it| std::panic::resume_unwind(it));
                total.absorb(outcome);
                ending = ending.and(own);
            }
            (total, ending)
        })
    }
}
