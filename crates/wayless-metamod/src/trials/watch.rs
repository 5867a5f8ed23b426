//! The time for which bots are stuck: they mean to move for most of two seconds, and stay within a hull's width.

use std::collections::BTreeMap;

use glam::DVec3;
use wayless_nav::Buttons;

use crate::census::{self, Lists};
use crate::fighter::Fighter;
use crate::interface::Engine;

const WINDOW: f64 = 2.0;
const WIDTH: f64 = 32.0;

#[derive(Default)]
pub(super) struct Watch {
    /// By client.
    windows: BTreeMap<usize, Window>,
    /// By team: the seconds alive, and stuck.
    totals: BTreeMap<String, [f64; 2]>,
    /// The time between reports, and that of the next.
    period: Option<f64>,
    due: f64,
}

#[derive(Default)]
struct Window {
    start: (DVec3, f64),
    has_left: bool,
    /// Where it was last on the ground.
    stood: DVec3,
    /// All its frames, and those in which the bot meant to move.
    frames: [u32; 2],
}

impl Watch {
    pub fn frame(&mut self, engine: Engine, lists: &Lists, fighters: &[Fighter]) {
        let now = engine.time();
        if now >= self.due {
            self.period = Some(engine.number(c"wayless_watch")).filter(|&it| it > 0.0);
            self.due = now + self.period.unwrap_or(1.0);
            for (team, [alive, stuck]) in std::mem::take(&mut self.totals) {
                engine.say(&format!("watch {team} alive {alive} stuck {stuck}"));
            }
        }
        for player in census::players(engine).filter(|_| self.period.is_some()) {
            let here = player.agent.position;
            if !player.is_alive || player.entity.variables().top_speed == 1.0 {
                if let Some(last) = self.windows.remove(&player.index).filter(|_| !player.is_alive)
                {
                    engine.say(&format!(
                        "died on {} at {here:.0} from {:.0}",
                        engine.map(),
                        last.stood
                    ));
                }
                continue;
            }
            let window = self.windows.entry(player.index).or_insert(Window {
                start: (here, now),
                stood: here,
                ..Window::default()
            });
            if player.is_grounded {
                window.stood = here;
            }
            let step = fighters
                .iter()
                .find(|it| it.client.index == player.index)
                .map(|it| it.bot.trace().acted);
            // One of ours also counts while it follows a route and presses nothing, or has no route at all.
            let is_due = step.is_some_and(|it| {
                ["roam", "stand"].contains(&it.name)
                    || it.why.contains("sends it")
                    || it.why.contains("leads hostages")
            });
            let presses = player
                .buttons
                .intersects(Buttons::FORWARD | Buttons::BACK | Buttons::LEFT | Buttons::RIGHT);
            window.frames = [window.frames[0] + 1, window.frames[1] + u32::from(presses || is_due)];
            window.has_left |= here.distance(window.start.0) > WIDTH;
            if now - window.start.1 >= WINDOW {
                let is_stuck = !window.has_left && 2 * window.frames[1] > window.frames[0];
                let total = self.totals.entry(lists.team_of(player.index).to_owned()).or_default();
                *total = [total[0] + WINDOW, total[1] + WINDOW * f64::from(is_stuck)];
                if is_stuck {
                    engine.say(&format!(
                        "stuck {} on {} at {here:.0} {}",
                        lists.team_of(player.index),
                        engine.map(),
                        step.map_or("", |it| it.why)
                    ));
                }
                *window = Window { start: (here, now), stood: window.stood, ..Window::default() };
            }
        }
    }
}
