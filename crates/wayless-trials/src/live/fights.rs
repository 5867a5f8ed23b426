//! Our bot against OpenArena's own, at its highest skill. The server's log is the judge.

use std::collections::BTreeMap;
use std::fs;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::Args;
use wayless_arena::{Client, Fighter, Maps, arsenal};
use wayless_bot::{Bot, Character, Match, Tally};
use wayless_nav::Nav;
use wayless_world::Team;

use super::server::Server;
use super::{runs, side_by_side};

/// The benchmark's maps, by the mode that they are made for.
const DUELS: [&str; 7] =
    ["aggressor", "oa_dm1", "oa_dm3", "oa_dm4", "q3dm6ish", "oa_shine", "wrackdm17"];
const FLAGS: [&str; 3] = ["oasago2", "oa_ctf4ish", "czest3ctf"];
/// The game's bots differ in the weapons that they like, so each server has another.
const RIVALS: [&str; 6] = ["Sarge", "Major", "Grunt", "Kyonshi", "Gargoyle", "Angelyss"];
const OURS: &str = "Wayless";
const HAZARDS: [&str; 6] =
    ["MOD_FALLING", "MOD_LAVA", "MOD_SLIME", "MOD_WATER", "MOD_TRIGGER_HURT", "MOD_CRUSH"];

#[derive(Args)]
pub(crate) struct Options {
    /// Only these OpenArena maps, and not the benchmark's
    maps: Vec<String>,
    /// Plays capture the flag, two against two
    #[arg(long)]
    flags: bool,
    /// How long each server plays
    #[arg(long, default_value_t = 300.0)]
    seconds: f64,
    /// How many play each map
    #[arg(long, default_value_t = 4)]
    servers: usize,
    /// In place of the default character
    #[arg(long, value_name = "FILE.toml")]
    character: Option<PathBuf>,
    /// Asks only that our bot scores, for a run that is too short for the targets
    #[arg(long)]
    brief: bool,
}

/// Each pair is ours, then theirs.
#[derive(Clone, Default)]
struct Record {
    frags: [u32; 2],
    hazards: [u32; 2],
    /// By its own splash, or by giving up.
    blunders: [u32; 2],
    captures: [u32; 2],
    means: BTreeMap<String, [u32; 2]>,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let named: Vec<_> = options.maps.iter().map(String::as_str).collect();
    let usual = if options.flags { &FLAGS[..] } else { &DUELS };
    let names = if named.is_empty() { usual } else { &named };
    wayless_trials::maps::named(names)?;
    let text = options.character.as_ref().map(fs::read_to_string).transpose()?;
    let character = text.map_or(Ok(Character::default()), |text| Character::from_toml(&text))?;
    let rows = side_by_side(names.iter().enumerate(), |(first, &name)| {
        let maps = runs::maps();
        let each = side_by_side(0..options.servers, |number| {
            play((name, &maps), first + number, &character, options).context(name.to_owned())
        })?;
        let (records, navs): (Vec<_>, Vec<_>) = each.into_iter().unzip();
        Ok((name, records, navs.into_iter().next().context("no server was asked for")?))
    })?;
    println!(
        "| map | frags: ours, theirs | share | 95% interval | falls and hazards | own goals | captures | µs a tick |"
    );
    println!("|---|---:|---:|---:|---:|---:|---:|---:|");
    let (mut all, mut costs) = (Vec::new(), Vec::new());
    for (name, records, nav) in rows {
        costs.push(microseconds_a_tick(&nav, &character, if options.brief { 20.0 } else { 300.0 }));
        println!("| {name} | {} | {:.1} |", Record::sum(&records).cells(), costs[costs.len() - 1]);
        all.extend(records);
    }
    let (total, cost) = (Record::sum(&all), costs.iter().sum::<f64>() / costs.len() as f64);
    println!("| all | {} | {cost:.1} |", total.cells());
    let [low, high] = interval_by_servers(&all).map(|end| 100.0 * end);
    println!("\nwith servers drawn again at random, the interval is {low:.1} to {high:.1}%");
    total.means.iter().for_each(|(means, [ours, theirs])| println!("{means}: {ours}, {theirs}"));
    judge(&total, options)
}

fn judge(total: &Record, options: &Options) -> Result<()> {
    let [ours, theirs] = total.frags;
    ensure!(ours > 0, "our bot made no frag");
    if options.flags && !options.brief {
        ensure!(total.captures[0] > 0, "our bots captured no flag");
    } else if !options.brief {
        ensure!(ours + theirs >= 200, "fewer than 200 frags were made: play for longer");
        ensure!(Tally::new(ours, theirs).share() >= 0.65, "our bot has under 65% of the frags");
        ensure!(
            2 * total.hazards[0] <= total.hazards[1],
            "our bot dies too often by falls and hazards"
        );
    }
    Ok(())
}

fn play(
    (map, maps): (&str, &Maps),
    number: usize,
    character: &Character,
    options: &Options,
) -> Result<(Record, Nav)> {
    let mode = if options.flags { "4" } else { "0" };
    let mut server =
        Server::start(map, &[("bot_enable", "1"), ("g_gametype", mode), ("bot_nochat", "1")])?;
    let (side, address) = (1 + usize::from(options.flags), server.address);
    let mut clients = Vec::new();
    for _ in 0..side {
        clients.push(join(address, maps)?);
    }
    let navs = std::thread::scope(|scope| {
        let (ready, readiness) = std::sync::mpsc::channel();
        let fights = scope.spawn(move || {
            side_by_side(clients.into_iter().enumerate(), |(index, client)| {
                let seed = (number * side + index) as u64;
                fight(client, (character, seed), index == 1, options, &ready)
            })
        });
        // The rivals come when ours can play, so that nobody has a start.
        for (index, ()) in readiness.iter().take(side).collect::<Vec<_>>().into_iter().enumerate() {
            let team = if options.flags { "blue" } else { "free" };
            server
                .order(&format!("addbot {} 5 {team}", RIVALS[(number + index) % RIVALS.len()]))?;
        }
        fights.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })?;
    let log = server
        .await_log("\\skill\\5", Duration::ZERO)
        .or_else(|_| server.await_log("\\skill\\ 5", Duration::ZERO))?;
    Ok((Record::of(&log), navs.into_iter().next().context("nobody played")?))
}

fn join(address: SocketAddr, maps: &Maps) -> Result<Client> {
    let mut options = wayless_arena::Options::default();
    (options.name, options.patience) = (OURS.into(), Duration::from_secs(60));
    Ok(Client::connect(address, maps, &options)?)
}

fn fight(
    mut client: Client,
    (character, seed): (&Character, u64),
    is_guard: bool,
    options: &Options,
    ready: &std::sync::mpsc::Sender<()>,
) -> Result<Nav> {
    let prepared = client.next_map();
    let map = prepared.inspect_err(|_| _ = ready.send(()))?;
    let tactics = map.nav().tactics();
    let mut fighter = Fighter::new(&tactics, character, seed);
    fighter.guard(is_guard);
    _ = ready.send(());
    let mut round = client.play(&map);
    let (mut began, mut asked_at) = (None, f64::MIN);
    while round.wait()? && round.seconds() < *began.get_or_insert(round.seconds()) + options.seconds
    {
        if round.snapshot().me.team == Some(Team::Blue) && round.seconds() > asked_at + 6.0 {
            asked_at = round.seconds();
            round.command("team red");
        }
        fighter.tick(&mut round);
    }
    Ok(map.nav().clone())
}

/// In a match of our own, and with that game's own work counted in, since a server's takes real time.
fn microseconds_a_tick(nav: &Nav, character: &Character, seconds: f64) -> f64 {
    let (tactics, arsenal) = (nav.tactics(), arsenal());
    let mut game = Match::new(&tactics, &arsenal, 1);
    for seed in 0..2 {
        game.join(Bot::new(&tactics, &arsenal, character, seed), None);
    }
    let began = Instant::now();
    game.run(seconds);
    began.elapsed().as_secs_f64() * 1e6 / (2.0 * seconds / f64::from(nav.profile().movement.tick))
}

/// One frag leads to the next, so this is the more careful interval.
fn interval_by_servers(records: &[Record]) -> [f64; 2] {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut draw = || {
        let drawn = records.iter().map(|_| records[rng.usize(..records.len())].frags);
        drawn.map(|[ours, theirs]| Tally::new(ours, theirs)).sum::<Tally>().share()
    };
    let mut shares: Vec<f64> = (0..2000).map(|_| draw()).collect();
    shares.sort_by(f64::total_cmp);
    [shares[50], shares[1949]]
}

impl Record {
    fn of(log: &str) -> Self {
        let (mut record, side) = (Self::default(), |name: &str| usize::from(name != OURS));
        for line in log.lines() {
            let words: Vec<&str> = line.split(' ').collect();
            match words[..] {
                ["Kill:", by, of, _, killer, "killed", victim, "by", means] => {
                    if killer != "<world>" && side(killer) != side(victim) {
                        record.frags[side(killer)] += 1;
                        record.means.entry(means.into()).or_default()[side(killer)] += 1;
                    } else if HAZARDS.contains(&means) {
                        record.hazards[side(victim)] += 1;
                    } else if by == of {
                        record.blunders[side(victim)] += 1;
                    }
                }
                ["CTF:", _, _, "1:", name, "captured", ..] => record.captures[side(name)] += 1,
                _ => {}
            }
        }
        record
    }

    fn sum(records: &[Self]) -> Self {
        let add = |sum: &mut [u32; 2], more: [u32; 2]| *sum = [sum[0] + more[0], sum[1] + more[1]];
        let mut sum = Self::default();
        for one in records {
            add(&mut sum.frags, one.frags);
            add(&mut sum.hazards, one.hazards);
            add(&mut sum.blunders, one.blunders);
            add(&mut sum.captures, one.captures);
            one.means.iter().for_each(|(means, &count)| {
                add(sum.means.entry(means.clone()).or_default(), count)
            });
        }
        sum
    }

    fn cells(&self) -> String {
        let tally = Tally::new(self.frags[0], self.frags[1]);
        let ([low, high], share) = (tally.interval().map(|end| 100.0 * end), 100.0 * tally.share());
        let [frags, hazards, blunders, captures] =
            [self.frags, self.hazards, self.blunders, self.captures]
                .map(|[ours, theirs]| format!("{ours}, {theirs}"));
        format!(
            "{frags} | {share:.1}% | {low:.1} to {high:.1}% | {hazards} | {blunders} | {captures}"
        )
    }
}
