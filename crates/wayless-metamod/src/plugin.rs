//! The plug-in's life: maps, frames and console commands.

use std::time::Duration;

use crate::census::Lists;
use crate::interface::{Engine, messages};
use crate::movers::Models;
use crate::navigation::{Builder, Pending};
use crate::rules::Game;
use crate::session::Session;

/// A server's own settings are in force by so many seconds into a map.
const SETTLING: f64 = 0.5;

pub(crate) struct Plugin {
    game: Game,
    builder: Builder,
    lists: Lists,
    map: Option<Map>,
}

struct Map {
    models: Models,
    stage: Stage,
    #[cfg(feature = "trials")]
    trials: crate::trials::Trials,
}

enum Stage {
    /// Until this time.
    Waiting(f64),
    Building(Pending),
    Playing(Box<Session>),
    Failed(String),
}

impl Plugin {
    pub fn new(engine: Engine) -> Self {
        engine.add_variable(c"wayless_quota", c"0");
        engine.add_variable(c"wayless_skill", c"3");
        engine.add_variable(c"wayless_team", c"any");
        #[cfg(feature = "trials")]
        crate::trials::add_variables(engine);
        Self {
            game: Game::of(&engine.folder()),
            builder: Builder::new(),
            lists: Lists::default(),
            map: None,
        }
    }

    pub fn begin_map(&mut self, engine: Engine) {
        self.map = Some(Map {
            models: Models::new(engine),
            stage: Stage::Waiting(engine.time() + SETTLING),
            #[cfg(feature = "trials")]
            trials: crate::trials::Trials::default(),
        });
    }

    pub fn end_map(&mut self, engine: Engine) {
        if let Some(Map { stage: Stage::Playing(session), .. }) = self.map.take() {
            session.dismiss(engine);
        }
    }

    /// After a panic the bots leave, and the server goes on without them until the next map.
    pub fn recover(&mut self, engine: Engine, panic: &str) {
        let why = format!("a fault in Wayless: {panic}");
        engine.say(&format!("no bots until the next map, after {why}"));
        if let Some(map) = &mut self.map
            && let Stage::Playing(session) = std::mem::replace(&mut map.stage, Stage::Failed(why))
        {
            session.dismiss(engine);
        }
    }

    pub fn frame(&mut self, engine: Engine) {
        let Some(map) = &mut self.map else { return };
        #[cfg(feature = "trials")]
        map.trials.frame(
            engine,
            &self.lists,
            match &mut map.stage {
                Stage::Playing(session) => Some(session),
                _ => None,
            },
        );
        let next = match &mut map.stage {
            Stage::Playing(session) => return session.frame(engine, &mut self.lists),
            Stage::Waiting(until) if engine.time() >= *until => {
                Some(self.builder.begin(engine, self.game).map(Stage::Building))
            }
            Stage::Building(pending) => pending.poll().map(|outcome| {
                let prepared = outcome?;
                engine.say(&format!("{}: the navigation was {}", engine.map(), prepared.note));
                Ok(Stage::Playing(Box::new(Session::new(
                    engine,
                    prepared,
                    &map.models,
                    &self.lists,
                ))))
            }),
            _ => None,
        };
        messages::take().iter().for_each(|message| self.lists.hear(message));
        if let Some(next) = next {
            map.stage = next.unwrap_or_else(|error| {
                engine.say(&format!("no bots on {}: {error:#}", engine.map()));
                Stage::Failed(format!("{error:#}"))
            });
        }
    }

    pub fn status(&mut self, engine: Engine) {
        match self.map.as_ref().map(|map| &map.stage) {
            None => engine.say("no map has begun since the plug-in was loaded"),
            Some(Stage::Waiting(_) | Stage::Building(_)) => {
                engine.say("the navigation is being built")
            }
            Some(Stage::Failed(why)) => engine.say(&format!("no bots on this map: {why}")),
            Some(Stage::Playing(session)) => {
                let [mean, most] = session.cost().map(|it: Duration| it.as_secs_f64() * 1e3);
                let count = session.fighters.len();
                engine.say(&format!(
                    "{count} bots think for {mean:.3} ms a tick, and at most {most:.3} ms"
                ));
                for fighter in &session.fighters {
                    let (name, at, step) = (
                        fighter.client.name,
                        fighter.body.agent.position,
                        fighter.bot.trace().acted,
                    );
                    engine.say(&format!("{name} at {at:.0}: {}: {}", step.name, step.why));
                }
            }
        }
    }
}
