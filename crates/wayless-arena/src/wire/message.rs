//! Reads one message from the server. Nothing is acted on until all of it has been read.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use super::Malformed;
use super::bits::Reader;
use super::delta::{EntityState, PlayerState};

/// The kinds of part in a message.
pub(crate) mod tag {
    pub const NOTHING: u8 = 1;
    pub const GAME_STATE: u8 = 2;
    pub const CONFIG_STRING: u8 = 3;
    pub const BASELINE: u8 = 4;
    pub const COMMAND: u8 = 5;
    pub const FRAME: u8 = 7;
    pub const END: u8 = 8;
}

pub(crate) const NO_ENTITY: u32 = 1023;
pub(crate) const CONFIG_STRINGS: u32 = 1024;
const NOT_IN_THE_GAME: u8 = 2;

/// What the server says at the start of a map.
#[derive(Clone, Debug, Default)]
pub(crate) struct GameState {
    pub last_command: u32,
    pub strings: BTreeMap<u32, String>,
    pub baselines: BTreeMap<u32, EntityState>,
    pub client: u32,
    /// Goes into every checksum, so that none can be replayed.
    pub salt: u32,
}

/// A snapshot, as it is sent.
#[derive(Clone, Debug, Default)]
pub(crate) struct Frame {
    pub sequence: u32,
    pub time: i64,
    pub is_in_game: bool,
    pub player: PlayerState,
    /// In order of number.
    pub entities: Vec<(u32, EntityState)>,
}

pub(crate) enum Part {
    Command(u32, String),
    GameState(GameState),
    Frame(Arc<Frame>),
}

/// What a message's changes are changes to.
#[derive(Clone, Default)]
pub(crate) struct Memory {
    pub game: GameState,
    /// Oldest first.
    pub frames: VecDeque<Arc<Frame>>,
}

impl Memory {
    /// The parts of the message with this number. A frame whose base is forgotten is left out.
    pub fn read(&self, input: &mut Reader, sequence: u32) -> Result<Vec<Part>, Malformed> {
        let mut parts = Vec::new();
        loop {
            match input.byte()? {
                tag::END => return Ok(parts),
                tag::NOTHING => {}
                tag::COMMAND => parts.push(Part::Command(input.bits(32)?, input.string()?)),
                tag::GAME_STATE => parts.push(Part::GameState(game_state(input)?)),
                tag::FRAME => parts.extend(self.frame(input, sequence)?.map(Part::Frame)),
                _ => return Err(Malformed),
            }
        }
    }

    fn frame(&self, input: &mut Reader, sequence: u32) -> Result<Option<Arc<Frame>>, Malformed> {
        let time = input.bits(32)?.cast_signed().into();
        let (age, flags) = (u32::from(input.byte()?), input.byte()?);
        // The areas that can be seen.
        for _ in 0..input.byte()? {
            input.byte()?;
        }
        let empty = Arc::default();
        let found = self.frames.iter().rfind(|frame| frame.sequence + age == sequence);
        let base = found.unwrap_or(&empty);
        let player = base.player.clone().changed(input)?;
        let entities = self.entities(input, &base.entities)?;
        let is_in_game = flags & NOT_IN_THE_GAME == 0;
        let frame = Frame { sequence, time, is_in_game, player, entities };
        Ok((age == 0 || found.is_some()).then(|| frame.into()))
    }

    fn entities(
        &self,
        input: &mut Reader,
        old: &[(u32, EntityState)],
    ) -> Result<Vec<(u32, EntityState)>, Malformed> {
        let (mut new, mut old) = (Vec::with_capacity(old.len() + 4), old.iter().peekable());
        let mut last = None;
        loop {
            let number = input.bits(10)?;
            if last.replace(number) >= Some(number) {
                return Err(Malformed);
            }
            new.extend(std::iter::from_fn(|| old.next_if(|it| it.0 < number)));
            if number == NO_ENTITY {
                return Ok(new);
            }
            let base = old.next_if(|it| it.0 == number).map(|it| &it.1);
            let base = base.or(self.game.baselines.get(&number)).copied().unwrap_or_default();
            new.extend(base.changed(input)?.map(|state| (number, state)));
        }
    }
}

fn game_state(input: &mut Reader) -> Result<GameState, Malformed> {
    let mut game = GameState { last_command: input.bits(32)?, ..GameState::default() };
    loop {
        match input.byte()? {
            tag::CONFIG_STRING => {
                let index = Some(input.bits(16)?).filter(|&index| index < CONFIG_STRINGS);
                game.strings.insert(index.ok_or(Malformed)?, input.string()?);
            }
            tag::BASELINE => {
                let number = input.bits(10)?;
                let state = EntityState::default().changed(input)?;
                game.baselines.insert(number, state.ok_or(Malformed)?);
            }
            tag::END => break,
            _ => return Err(Malformed),
        }
    }
    (game.client, game.salt) = (input.bits(32)?, input.bits(32)?);
    Ok(game)
}
