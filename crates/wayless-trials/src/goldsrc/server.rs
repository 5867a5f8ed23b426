//! A user's Xash3D server, run from a folder of links to it, with no network and a clock that never waits.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

const CLOCK: &str = include_str!("../../clock/clock.c");
/// A server that says nothing for so long has hung.
const PATIENCE: Duration = Duration::from_secs(90);
/// Frames of 10 ms, an endless map, and a log on the console.
const SETTINGS: &str = "sv_lan 1\nsys_ticrate 99.5\nsleeptime 0\nsv_hibernate_when_empty 0\nmp_timelimit 0\n\
    mp_logfile 0\nmp_logecho 1\nlog on\nmp_autokick 0\nmp_autoteambalance 0\nmp_limitteams 0\n";
/// It is to ask no host for anything.
const YAPB: &str = "yb_graph_url \"\"\nyb_graph_url_upload \"\"\nyb_graph_auto_collect_db 0\nyb_chat 0\n\
    yb_graph_analyze_auto_start 0\nyb_threadpool_workers 0\nyb_autovacate 0\nyb_join_delay 0\n";

/// What is to run.
#[derive(Clone, Copy)]
pub(super) struct Setup<'a> {
    pub folder: &'a Path,
    pub plugin: &'a Path,
    pub keep: Option<&'a Path>,
    /// `cstrike` or `valve`.
    pub game: &'a str,
    pub map: &'a str,
    /// Console commands.
    pub settings: &'a str,
    /// Those for YaPB, if it is to be loaded.
    pub yapb: Option<&'a str>,
}

/// It is stopped when this is dropped.
pub(super) struct Server {
    process: Child,
    lines: Receiver<String>,
    _home: TempDir,
}

impl Server {
    /// `prepare` is given the game's folder, whose files are links, before it runs.
    pub fn start(setup: Setup, prepare: impl FnOnce(&Path) -> Result<()>) -> Result<Self> {
        let (home, folder) =
            (tempfile::tempdir()?, setup.folder.canonicalize().context("no such server")?);
        link_all(&folder, home.path())?;
        let game = home.path().join(setup.game);
        configure(setup, home.path(), &game)?;
        prepare(&game)?;
        let clock = compile_clock(home.path())?;
        let mut command = Command::new("unshare");
        command
            .args(["--map-root-user", "--net", "env"])
            .arg(format!("LD_PRELOAD={}", clock.display()));
        command.args(["./xash", "-noip", "-noip6", "-game", setup.game]);
        command.args(["-dll", "addons/metamod/metamod_amd64.so", "+public", "0", "+sv_lan", "1"]);
        command
            .args(["+deathmatch", "1", "+maxplayers", "12", "+map", setup.map])
            .current_dir(home.path());
        command.env("XASH3D_BASEDIR", home.path()).env("LD_LIBRARY_PATH", home.path());
        let (output, input) = std::io::pipe()?;
        let process =
            command.stdin(Stdio::piped()).stdout(input.try_clone()?).stderr(input).spawn()?;
        let (sender, lines) = channel();
        thread::spawn(move || {
            let mut all = BufReader::new(output).split(b'\n').map_while(Result::ok);
            all.try_for_each(|line| sender.send(String::from_utf8_lossy(&line).into_owned()))
        });
        Ok(Self { process, lines, _home: home })
    }

    /// The next line of its console. It fails if that tells of a fault in the plug-in.
    pub fn line(&mut self) -> Result<String> {
        let line = self.lines.recv_timeout(PATIENCE).context("the server has stopped")?;
        if std::env::var_os("WAYLESS_CONSOLE").is_some() {
            eprintln!("{line}");
        }
        ensure!(!line.contains("[wayless] no bots") && !line.contains("Host_Error"), "{line}");
        Ok(line)
    }

    /// What follows `words` in the next line that has them.
    pub fn after(&mut self, words: &str) -> Result<String> {
        loop {
            if let Some((_, rest)) = self.line()?.split_once(words) {
                return Ok(rest.to_owned());
            }
        }
    }

    pub fn command(&mut self, command: &str) -> Result<()> {
        Ok(writeln!(self.process.stdin.as_mut().context("it has no console")?, "{command}")?)
    }

    /// In megabytes.
    pub fn memory(&self) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id()))?;
        let line =
            status.lines().find_map(|line| line.strip_prefix("RssAnon:")).context("no RssAnon")?;
        Ok(line.trim_end_matches("kB").trim().parse::<f64>()? / 1000.0)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

/// Only what a server reads and never writes is linked, so the user's folder stays as it is.
fn link_all(from: &Path, to: &Path) -> Result<()> {
    const WHOLE: [&str; 5] = ["models", "sprites", "sound", "events", "dlls"];
    const KINDS: [&str; 10] = ["so", "nav", "bsp", "wad", "lst", "db", "graph", "cfg", "toml", ""];
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from).with_context(|| from.display().to_string())? {
        let (path, name) = entry.map(|it| (it.path(), it.file_name()))?;
        let kind = path.extension().unwrap_or_default();
        if path.is_dir() && !WHOLE.iter().any(|&it| name == it) {
            link_all(&path, &to.join(name))?;
        } else if kind == "cfg" {
            fs::copy(&path, to.join(name))?;
        } else if KINDS.iter().any(|&it| kind == it) {
            symlink(&path, to.join(name))?;
        }
    }
    Ok(())
}

/// In place of any link.
pub(super) fn replace(file: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    fs::create_dir_all(file.parent().context("it has no folder")?)?;
    _ = fs::remove_file(file);
    fs::write(file, bytes).with_context(|| file.display().to_string())
}

fn configure(setup: Setup, home: &Path, game: &Path) -> Result<()> {
    for (folder, library) in [("valve", "hl"), ("cstrike", "cs")] {
        let words = format!(
            "game \"{folder}\"\ntype \"multiplayer_only\"\ngamedll_linux \"dlls/{library}.so\"\n"
        );
        replace(&home.join(folder).join("liblist.gam"), words)?;
    }
    let metamod = "addons/metamod/metamod_amd64.so";
    replace(
        &game.join(metamod),
        fs::read(setup.folder.join("cstrike").join(metamod)).context(metamod)?,
    )?;
    replace(
        &game.join("addons/wayless/wayless.so"),
        fs::read(setup.plugin).context("cannot read the plug-in")?,
    )?;
    if let Some(kept) = setup.keep.map(|keep| keep.join(setup.game)) {
        fs::create_dir_all(&kept)?;
        _ = fs::remove_dir(game.join("addons/wayless/maps"));
        symlink(kept.canonicalize()?, game.join("addons/wayless/maps"))?;
    }
    let mut plugins = "linux addons/wayless/wayless.so\n".to_owned();
    if let Some(settings) = setup.yapb {
        plugins += "linux addons/yapb/bin/yapb.so\n";
        let conf = game.join("addons/yapb/conf");
        replace(&conf.join("custom.cfg"), "CheckConnectivityHost = 127.0.0.1\n")?;
        replace(&conf.join("yapb.cfg"), format!("{YAPB}{settings}"))?;
    }
    replace(&game.join("addons/metamod/plugins.ini"), plugins)?;
    replace(&game.join("server.cfg"), format!("{SETTINGS}{}", setup.settings))
}

fn compile_clock(home: &Path) -> Result<PathBuf> {
    let (source, library) = (home.join("clock.c"), home.join("clock.so"));
    fs::write(&source, CLOCK)?;
    let status = Command::new("gcc")
        .args(["-shared", "-fPIC", "-O2", "-o"])
        .args([&library, &source])
        .status();
    ensure!(status.context("cannot run gcc")?.success(), "gcc cannot compile the clock");
    Ok(library)
}
