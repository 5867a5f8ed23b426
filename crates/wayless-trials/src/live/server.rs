//! Debian's OpenArena server, on loopback.

use std::fs::{self, File};
use std::io::Write;
use std::net::{SocketAddr, UdpSocket};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

const PROGRAM: &str = "/usr/games/openarena-server";
const LONGEST_START: Duration = Duration::from_secs(60);

/// It is stopped when this is dropped.
pub(super) struct Server {
    pub address: SocketAddr,
    process: Child,
    home: TempDir,
}

impl Server {
    /// The game's own defaults, but that it tells no master server and a match never ends.
    pub fn start(map: &str, settings: &[(&str, &str)]) -> Result<Self> {
        Self::start_with(map, settings, |_, _| Ok(()))
    }

    /// `prepare` is given its home folder and its command before it runs.
    pub fn start_with(
        map: &str,
        settings: &[(&str, &str)],
        prepare: impl FnOnce(&Path, &mut Command) -> Result<()>,
    ) -> Result<Self> {
        let (home, address) = (tempfile::tempdir()?, UdpSocket::bind("127.0.0.1:0")?.local_addr()?);
        let (port, mut command) = (address.port().to_string(), Command::new(PROGRAM));
        let network = [
            ("dedicated", "1"),
            ("net_enabled", "1"),
            ("net_ip", "127.0.0.1"),
            ("net_port", &port),
        ];
        let game = [("fraglimit", "0"), ("capturelimit", "0"), ("bot_enable", "0")];
        for &(name, value) in network.iter().chain(&game).chain(settings) {
            command.args(["+set", name, value]);
        }
        for master in 1..=5 {
            command.args(["+set", &format!("sv_master{master}"), "\"\""]);
        }
        command.args(["+set", "fs_homepath"]).arg(home.path()).args(["+map", map]);
        prepare(home.path(), &mut command)?;
        let log = File::create(home.path().join("log"))?;
        let process = command.stdin(Stdio::piped()).stdout(log.try_clone()?).stderr(log).spawn();
        let process = process
            .with_context(|| format!("cannot run {PROGRAM}; scripts/real-maps installs it"))?;
        let mut server = Self { address, process, home };
        let log = server.await_log("InitGame", LONGEST_START)?;
        // If the port has been taken meanwhile, the server takes the next.
        let mut opened = log.lines().filter_map(|line| line.strip_prefix("Opening IP socket: "));
        server.address = opened.next_back().context("the server opened no socket")?.parse()?;
        Ok(server)
    }

    /// All that it has printed, once that holds `words`.
    pub fn await_log(&mut self, words: &str, patience: Duration) -> Result<String> {
        let began = Instant::now();
        loop {
            let log =
                String::from_utf8_lossy(&fs::read(self.home.path().join("log"))?).into_owned();
            if log.contains(words) {
                return Ok(log);
            }
            let may_yet = began.elapsed() < patience && self.process.try_wait()?.is_none();
            ensure!(may_yet, "the server never said {words:?}, but {:?}", log.lines().last());
            thread::sleep(Duration::from_millis(100));
        }
    }

    /// Types `command` at its console.
    pub fn order(&mut self, command: &str) -> Result<()> {
        Ok(writeln!(
            self.process.stdin.as_mut().context("the server has no console")?,
            "{command}"
        )?)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
