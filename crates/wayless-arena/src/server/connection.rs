//! The state that client and server keep in step. It does no input or output.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::Error;
use crate::server::handshake::Ticket;
use crate::wire::bits::{LONGEST_STRING, Reader, Writer};
use crate::wire::channel::{self, Assembly};
use crate::wire::message::{CONFIG_STRINGS, Frame, Memory, Part};
use crate::wire::user_command::{self, UserCommand};
use crate::wire::{Malformed, text};

/// The kinds of part in a client's message.
pub(crate) mod tag {
    pub const MOVE: u8 = 2;
    pub const MOVE_AND_START_AFRESH: u8 = 3;
    pub const COMMAND: u8 = 4;
    pub const END: u8 = 5;
}

pub(crate) const SERVER_INFO: u32 = 0;
pub(crate) const SYSTEM_INFO: u32 = 1;
/// A server takes no older frame as a base.
const FRAMES_KEPT: usize = 32;
/// A server keeps no more commands than this.
const MOST_UNANSWERED: usize = 60;
/// No pause of a server's is this many milliseconds long without ending the connection.
const LONGEST_PAUSE: i64 = 120_000;

#[derive(Clone, Default)]
pub(crate) struct Connection {
    ticket: Ticket,
    assembly: Assembly,
    /// The numbers of the last message each way.
    received: u32,
    sent: u32,
    pub memory: Memory,
    /// How many game states have come.
    pub games: u32,
    /// The last reliable command each way that is known to have arrived, with its number.
    heard: (u32, String),
    answered: (u32, String),
    unanswered: VecDeque<String>,
    /// A config string that is coming in parts.
    long_string: String,
}

/// What a packet brought.
pub(crate) enum News {
    /// A frame of the game that the client is in.
    Frame(Arc<Frame>),
    Text(String),
    End(Error),
}

impl Connection {
    pub fn new(ticket: Ticket) -> Self {
        Self { ticket, ..Self::default() }
    }

    pub fn string(&self, index: u32) -> &str {
        self.memory.game.strings.get(&index).map_or("", String::as_str)
    }

    pub fn setting(&self, list: u32, key: &str) -> &str {
        text::value(self.string(list), key)
    }

    /// Changes with each map and each restart.
    pub fn server_id(&self) -> u32 {
        text::number(self.setting(SYSTEM_INFO, "sv_serverid")).unwrap_or(0)
    }

    /// Takes in a packet. `Ok(true)` if it completed a new message.
    pub fn receive(&mut self, packet: &[u8], news: &mut Vec<News>) -> Result<bool, Malformed> {
        if self.received == 0 && self.is_signed(packet) {
            news.push(News::End(Error::Protocol("it is Quake 3's own protocol 71".into())));
        }
        let Some((sequence, mut bytes)) = self.assembly.take(packet, self.received)? else {
            return Ok(false);
        };
        let answered = Reader::new(&bytes).bits(32)?;
        let newly = answered.checked_sub(self.answered.0).ok_or(Malformed)? as usize;
        let key = [&self.answered.1].into_iter().chain(&self.unanswered).nth(newly);
        let key = key.ok_or(Malformed)?.clone();
        channel::scramble(&mut bytes, 4, self.ticket.challenge ^ sequence, &key);
        let mut input = Reader::new(&bytes);
        input.bits(32)?;
        let parts = self.memory.read(&mut input, sequence)?;
        if !parts.iter().all(|part| self.is_credible(part)) {
            return Err(Malformed);
        }
        self.unanswered.drain(..newly);
        (self.received, self.answered) = (sequence, (answered, key));
        parts.into_iter().for_each(|part| self.apply(part, news));
        Ok(true)
    }

    /// Quake 3 has a protocol 71 too, whose packets carry this checksum.
    fn is_signed(&self, packet: &[u8]) -> bool {
        let ([sequence, checksum, ..], _) = packet.as_chunks() else { return false };
        let (sequence, challenge) = (u32::from_le_bytes(*sequence), self.ticket.challenge);
        u32::from_le_bytes(*checksum) == challenge ^ sequence.wrapping_mul(challenge)
    }

    /// A frame from a wrong time would take the clock with it, and the clock never goes back.
    fn is_credible(&self, part: &Part) -> bool {
        let (Part::Frame(new), Some(old)) = (part, self.memory.frames.back()) else { return true };
        !(new.is_in_game && old.is_in_game) || (0..LONGEST_PAUSE).contains(&(new.time - old.time))
    }

    fn apply(&mut self, part: Part, news: &mut Vec<News>) {
        match part {
            Part::GameState(game) => {
                self.heard.0 = game.last_command;
                self.memory = Memory { game, frames: VecDeque::new() };
                self.games += 1;
                news.retain(|news| !matches!(news, News::Frame(_)));
            }
            Part::Frame(frame) => {
                if self.memory.frames.len() == FRAMES_KEPT {
                    self.memory.frames.pop_front();
                }
                news.extend(frame.is_in_game.then(|| News::Frame(frame.clone())));
                self.memory.frames.push_back(frame);
            }
            // A server that drops a client may use a number for the second time.
            Part::Command(_, command) if command.starts_with("disconnect") => {
                let reason = text::words(&command).get(1).copied().unwrap_or("no reason given");
                news.push(News::End(Error::explaining(reason, Error::Dropped)));
            }
            Part::Command(number, command) if number.checked_sub(self.heard.0) == Some(1) => {
                self.obey(&command, news);
                self.heard = (number, command);
            }
            Part::Command(..) => {}
        }
    }

    fn obey(&mut self, command: &str, news: &mut Vec<News>) {
        match text::words(command)[..] {
            ["print" | "chat" | "tchat" | "cp", words, ..] => {
                news.push(News::Text(text::legible(words)));
            }
            ["cs", index, value] => self.set_string(index, value.to_owned()),
            ["bcs0", _, part] => part.clone_into(&mut self.long_string),
            ["bcs1", _, part] if self.long_string.len() < LONGEST_STRING => {
                self.long_string += part;
            }
            ["bcs2", index, part] => {
                let whole = std::mem::take(&mut self.long_string) + part;
                self.set_string(index, whole);
            }
            _ => {}
        }
    }

    fn set_string(&mut self, index: &str, value: String) {
        if let Some(index) = text::number(index).filter(|&index| index < CONFIG_STRINGS) {
            self.memory.game.strings.insert(index, value);
        }
    }

    /// Sends `command` with every message until it is answered. `false` if too many are waiting.
    pub fn command(&mut self, command: &str) -> bool {
        let has_room = self.unanswered.len() < MOST_UNANSWERED;
        if has_room {
            let letters = command.bytes().filter(|&byte| byte != 0).take(1000);
            self.unanswered.push_back(letters.map(|byte| char::from(text::tame(byte))).collect());
        }
        has_room
    }

    /// The packets of the next message.
    pub fn message(&mut self, moves: &[UserCommand]) -> Vec<Vec<u8>> {
        let (mut out, server) = (Writer::default(), self.server_id());
        [server, self.received, self.heard.0].into_iter().for_each(|it| out.bits(it, 32));
        for (number, command) in (self.answered.0 + 1..).zip(&self.unanswered) {
            out.byte(tag::COMMAND);
            out.bits(number, 32);
            out.string(command);
        }
        if !moves.is_empty() {
            let has_base = self.memory.frames.back().is_some_and(|it| it.sequence == self.received);
            out.byte(if has_base { tag::MOVE } else { tag::MOVE_AND_START_AFRESH });
            let key = self.memory.game.salt ^ self.received ^ user_command::hash(&self.heard.1);
            user_command::write(moves, key, &mut out);
        }
        out.byte(tag::END);
        let mut bytes = out.finish();
        let seed = self.ticket.challenge ^ server ^ self.received;
        channel::scramble(&mut bytes, 12, seed, &self.heard.1);
        self.sent += 1;
        channel::packets(self.sent, &self.ticket.tag.to_le_bytes(), &bytes)
    }
}
