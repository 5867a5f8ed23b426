//! OpenArena's own bots, on our area files and on those that the game ships.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU16, Ordering};
use std::time::Duration;
use std::{fmt, fs};

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};
use rayon::prelude::*;
use wayless_export::Format;
use wayless_trials::aas;
use wayless_trials::maps::{self, BENCHMARK, Map};

use super::server::Server;

#[derive(Args)]
pub(crate) struct Options {
    /// Only these OpenArena maps, and not the benchmark's and one that ships no area file
    maps: Vec<String>,
    /// How many matches are played on each file
    #[arg(long, default_value_t = 6, value_parser = value_parser!(u32).range(1..))]
    matches: u32,
    /// The length of each, in the game's minutes
    #[arg(long, default_value_t = 15, value_parser = value_parser!(u32).range(1..=600))]
    minutes: u32,
    /// The least that our file may give, as a share of the shipped one's pickups and of its frags
    #[arg(long, default_value_t = 0.9)]
    target: f64,
}

const WITHOUT_A_FILE: &str = "islandctf";
const BOTS: [&str; 6] = ["Sarge", "Grism", "Major", "Kyonshi", "Gargoyle", "Liz"];
/// The number that the game gives as the killer of one who dies by the map.
const WORLD: &str = "1022";
/// On a map that ships no file, each bot must pick up and frag this often, a minute.
const LIVELY: [f64; 2] = [1.0, 0.1];

/// Pickups, frags and suicides.
type Score = [f64; 3];

/// A mean or a ratio, and the half-width of its 95% interval.
struct Estimate(f64, f64);

pub(crate) fn run(options: &Options) -> Result<()> {
    let usual = BENCHMARK.iter().chain([&WITHOUT_A_FILE]).map(|it| it.to_string());
    let names = if options.maps.is_empty() { usual.collect() } else { options.maps.clone() };
    println!(
        "| map | pairs joined | pickups a minute | of shipped | frags a minute | of shipped | suicides a minute | shipped |"
    );
    let mut misses = Vec::new();
    for map in maps::named(&names)? {
        let level = wayless_import::read(&map.path)?;
        let nav = wayless_build::build(&level, &map.profile(&level)?)?;
        let ours = wayless_export::export(&nav, Format::Aas, &Default::default())?.bytes;
        let shipped = maps::shipped_areas(&map.name)?;
        ensure!(
            shipped.is_some() || !BENCHMARK.contains(&&*map.name),
            "{map} has no area file to compare with"
        );
        let joined = |file: &Vec<u8>| anyhow::Ok(aas::joined_pairs(&aas::Areas::read(file)?, &nav));
        let (mut pairs, theirs) = (joined(&ours)?, shipped.as_ref().map(joined).transpose()?);
        pairs.retain(|pair| theirs.as_ref().is_none_or(|it| it.contains(pair)));
        let of_theirs = theirs.map_or(String::new(), |it| format!(" of {}", it.len()));
        let pairs = format!("{}{of_theirs}", pairs.len());
        let rates = |file: &Vec<u8>| {
            let matches =
                (0..options.matches).into_par_iter().map(|_| play(&map, file, options.minutes));
            let scores =
                matches.collect::<Result<Vec<Score>>>().with_context(|| map.name.clone())?;
            anyhow::Ok([0, 1, 2].map(|it| {
                Estimate::mean(scores.iter().map(|score| score[it] / f64::from(options.minutes)))
            }))
        };
        let (ours, shipped) =
            rayon::join(|| rates(&ours), || shipped.as_ref().map(rates).transpose());
        let (ours, shipped) = (ours?, shipped?);
        let ratios = [0, 1].map(|it| shipped.as_ref().map(|shipped| ours[it].over(&shipped[it])));
        let [pickups, frags] =
            ratios.each_ref().map(|it| it.as_ref().map_or("-".into(), Estimate::to_string));
        let suicides = shipped.map_or("-".into(), |it| format!("{:.1}", it[2].0));
        println!(
            "| {} | {pairs} | {:.1} | {pickups} | {:.1} | {frags} | {:.1} | {suicides} |",
            map.name, ours[0].0, ours[1].0, ours[2].0
        );
        let is_met = |it: usize| match &ratios[it] {
            Some(ratio) => ratio.0 >= options.target,
            None => ours[it].0 >= LIVELY[it] * BOTS.len() as f64,
        };
        misses.extend((!is_met(0) || !is_met(1)).then_some(map.name));
    }
    ensure!(misses.is_empty(), "the bots fell short on {}", misses.join(", "));
    Ok(())
}

/// One free-for-all. A file in the server's home comes before those in its paks.
fn play(map: &Map, areas: &[u8], minutes: u32) -> Result<Score> {
    static MATCHES: AtomicU16 = AtomicU16::new(0);
    let port = (28500 + MATCHES.fetch_add(1, Ordering::Relaxed) % 48 * 10).to_string();
    // With a fixed time for each frame, a match is the same however fast the frames come.
    let settings =
        [("bot_enable", "1"), ("bot_nochat", "1"), ("fixedtime", "50"), ("net_port", &port)];
    let mut server = Server::start_with(&map.name, &settings, |home, command| {
        let folder = home.join("baseoa");
        fs::create_dir_all(folder.join("maps"))?;
        fs::write(folder.join(format!("maps/{}.aas", map.name)), areas)?;
        let bots = BOTS.map(|name| format!("addbot {name} 4\n")).concat();
        fs::write(
            folder.join("match.cfg"),
            format!("timelimit {minutes}\nwhich maps/{}.aas\n{bots}", map.name),
        )?;
        command
            .args(["+exec", "match.cfg"])
            .env("LD_PRELOAD", fast_clock()?)
            .env("FAKETIME", "+0 x100");
        Ok(())
    })?;
    let log =
        server.await_log("Exit: Timelimit", Duration::from_secs(60 + 30 * u64::from(minutes)))?;
    let log = log.split("Exit: Timelimit").next().unwrap_or_default();
    let is_found_loose = |line: &&str| line.contains(".aas\" found at");
    ensure!(log.lines().any(|it| is_found_loose(&it)), "the server took its area file from a pak");
    ensure!(log.contains("AAS initialized"), "the server refused the area file");
    let is_complaint = |line: &&str| {
        ["Error:", "Fatal:", "stack overflow", "link heap"].iter().any(|it| line.contains(it))
    };
    let complaint =
        log.lines().filter(is_complaint).find(|it| it.contains("AAS") || it.contains("aas"));
    ensure!(complaint.is_none(), "the server said {complaint:?}");
    let mut score = Score::default();
    for words in log.lines().map(|line| Vec::from_iter(line.split(' ').take(3))) {
        match words[..] {
            ["Item:", ..] => score[0] += 1.0,
            ["Kill:", killer, victim] if killer != victim && killer != WORLD => score[1] += 1.0,
            ["Kill:", ..] => score[2] += 1.0,
            _ => {}
        }
    }
    Ok(score)
}

/// Debian's libfaketime, which keeps the server from sleeping between frames.
fn fast_clock() -> Result<PathBuf> {
    let folders = fs::read_dir("/usr/lib")?.filter_map(|it| Some(it.ok()?.path()));
    let mut libraries = folders.map(|it| it.join("faketime/libfaketime.so.1"));
    libraries
        .find(|it| it.exists())
        .context("libfaketime is missing; scripts/real-maps installs it")
}

impl Estimate {
    fn mean(samples: impl ExactSizeIterator<Item = f64> + Clone) -> Self {
        let count = samples.len() as f64;
        let mean = samples.clone().sum::<f64>() / count;
        let variance = samples.map(|it| (it - mean).powi(2)).sum::<f64>() / (count - 1.0);
        // Student's t, near enough from four samples on.
        Self(mean, (1.96 + 3.0 / (count - 1.5)) * (variance / count).sqrt())
    }

    fn over(&self, other: &Self) -> Self {
        let ratio = self.0 / other.0;
        Self(ratio, ratio * (self.1 / self.0).hypot(other.1 / other.0))
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:.0}%", 100.0 * self.0)?;
        if self.1.is_finite() { write!(formatter, " ± {:.0}", 100.0 * self.1) } else { Ok(()) }
    }
}
