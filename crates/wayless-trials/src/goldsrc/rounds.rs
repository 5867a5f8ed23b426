//! Counter-Strike's rounds, as the server's log tells them.

use anyhow::{Context, Result};

use super::server::Server;

/// The usual rules of a match, but for a short freeze, and a report of who is stuck every 10 s.
pub(super) const RULES: &str =
    "mp_freezetime 2\nmp_roundtime 3\nmp_c4timer 35\nmp_startmoney 800\nwayless_watch 10\n";
/// As the log spells them.
pub(super) const TEAMS: [&str; 2] = ["TERRORIST", "CT"];

/// Each array has the terrorists' first.
#[derive(Clone, Copy, Default)]
pub(super) struct Rounds {
    pub won: [f64; 2],
    /// By a bomb's burst or its defusing, a rescue, or the VIP's escape.
    pub by_objective: [f64; 2],
    pub kills: [f64; 2],
    pub grenade_kills: [f64; 2],
    /// By falls and hazards.
    pub mishaps: [f64; 2],
    /// In seconds.
    pub alive: [f64; 2],
    pub stuck: [f64; 2],
}

impl Rounds {
    /// Starts the game anew once each team has five, and follows so many rounds.
    pub fn play(server: &mut Server, count: usize) -> Result<Self> {
        let mut joined = 0;
        while joined < 10 {
            joined += usize::from(server.line()?.contains("\" joined team \""));
        }
        server.command("sv_restart 1")?;
        server.after("World triggered \"Restart_Round")?;
        server.after("World triggered \"Round_Start")?;
        let mut rounds = Self::default();
        while rounds.won.iter().sum::<f64>() < count as f64 {
            rounds.read(&server.line()?)?;
        }
        Ok(rounds)
    }

    fn read(&mut self, line: &str) -> Result<()> {
        const OBJECTIVES: [&str; 4] =
            ["Target_Bombed", "Bomb_Defused", "All_Hostages_Rescued", "VIP_Escaped"];
        for (nth, team) in TEAMS.into_iter().enumerate() {
            if line.contains(&format!("Team \"{team}\" triggered")) {
                self.won[nth] += 1.0;
                self.by_objective[nth] += f64::from(OBJECTIVES.iter().any(|it| line.contains(it)));
            } else if line.contains(&format!("<{team}>\" killed \"")) {
                self.kills[nth] += 1.0;
                self.grenade_kills[nth] += f64::from(line.contains("with \"grenade\""));
            } else if line.contains(&format!("<{team}>\" committed suicide with")) {
                self.mishaps[nth] += f64::from(!line.contains("with \"grenade\""));
            } else if let Some((_, figures)) =
                line.split_once(&format!("[wayless] watch {team} alive "))
            {
                let (alive, stuck) = figures.split_once(" stuck ").context("a broken report")?;
                self.alive[nth] += alive.parse::<f64>()?;
                self.stuck[nth] += stuck.trim().parse::<f64>()?;
            }
        }
        Ok(())
    }
}
