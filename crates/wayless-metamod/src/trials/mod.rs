//! Measures bots on a real server, and writes what it finds on the console.
//!
//! `wayless_trips N` sends the first of ours on so many trips, and `wayless_watch N` says every so
//! many seconds how long each team's bots, ours or not, have been stuck. With `wayless_peace 1`,
//! YaPB and the official bot take nobody for an enemy.

mod tour;
mod watch;

use crate::census::{self, Lists};
use crate::interface::Engine;
use crate::interface::layout::flag;
use crate::session::Session;

pub(crate) fn add_variables(engine: Engine) {
    engine.add_variable(c"wayless_trips", c"0");
    engine.add_variable(c"wayless_watch", c"0");
    engine.add_variable(c"wayless_peace", c"0");
}

#[derive(Default)]
pub(crate) struct Trials {
    log: Option<tour::Log>,
    watch: watch::Watch,
}

impl Trials {
    pub fn frame(&mut self, engine: Engine, lists: &Lists, session: Option<&mut Box<Session>>) {
        if engine.number(c"wayless_peace") > 0.0 {
            census::players(engine)
                .for_each(|it| it.entity.change(|own| own.flags |= flag::NO_TARGET));
        }
        if session.is_none() {
            // A trial's clock never waits, and would run on for hours during the build.
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        let fighters = session.map_or(&mut [][..], |session| &mut session.fighters);
        self.watch.frame(engine, lists, fighters);
        let Some(fighter) = fighters.first_mut() else { return };
        if let Some(log) = &self.log {
            for line in log.try_iter() {
                engine.say(&line);
                fighter
                    .client
                    .entity
                    .change(|own| own.health = if own.dying == 0 { 100.0 } else { own.health });
            }
        } else if let count @ 1.. = engine.number(c"wayless_trips") as usize {
            self.log = Some(tour::begin(fighter, count));
        }
    }
}
