//! A server for one player in the yard. It answers each packet with a tick, so it needs no clock.

use std::collections::VecDeque;
use std::net::{SocketAddr, UdpSocket};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

use wayless_nav::Observation;
use wayless_world::Stance;

use super::encode::{self, SALT};
use super::yard::{NAV, SPAWN};
use crate::server::connection::tag;
use crate::state::prediction::{Moment, Prediction, flag};
use crate::wire::bits::Reader;
use crate::wire::channel::{self, CONNECTIONLESS};
use crate::wire::delta::player;
use crate::wire::message::{Frame, NO_ENTITY};
use crate::wire::user_command::{self, USE_ITEM, UserCommand};

pub const CHALLENGE: u32 = 77_777;

pub struct Mock {
    pub address: SocketAddr,
    state: Arc<Mutex<State>>,
}

pub struct State {
    pub map: String,
    pub system: String,
    /// A client that has another is sent the game state.
    pub id: u32,
    /// Sent instead of letting a client in.
    pub refusal: Option<Vec<u8>>,
    /// How many packets behind its answers are, and the share that go wrong in each of four ways.
    pub lag: usize,
    pub mishaps: f64,
    pub frame: Frame,
    pub moment: Moment<'static>,
    /// The reliable commands each way.
    pub said: Vec<String>,
    pub heard: Vec<String>,
    sent: VecDeque<Frame>,
}

impl Mock {
    pub fn start() -> Self {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket.set_read_timeout(Some(Duration::from_millis(100))).unwrap();
        let mock =
            Self { address: socket.local_addr().unwrap(), state: Mutex::new(State::new()).into() };
        let state = Arc::downgrade(&mock.state);
        thread::spawn(move || {
            let (mut buffer, mut rng) = ([0; 2048], fastrand::Rng::with_seed(1));
            let mut queue = VecDeque::new();
            while let Some(state) = state.upgrade() {
                let Ok((length, client)) = socket.recv_from(&mut buffer) else { continue };
                let mut state = state.lock().unwrap();
                for packet in state.answer(&buffer[..length]) {
                    match (rng.f64() / state.mishaps) as u32 {
                        0 => {}
                        1 => queue.extend([packet.clone(), packet]),
                        2 => queue.push_front(packet),
                        3 => queue.extend([packet[..packet.len() / 2].to_vec(), packet]),
                        _ => queue.push_back(packet),
                    }
                }
                for packet in queue.drain(..queue.len().saturating_sub(state.lag)) {
                    _ = socket.send_to(&packet, client);
                }
            }
        });
        mock
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }
}

impl State {
    pub fn new() -> Self {
        let mut state = Self {
            map: "yard".into(),
            system: "\\pmove_float\\1".into(),
            id: 1,
            refusal: None,
            lag: 0,
            mishaps: 0.0,
            frame: Frame { time: 5000, ..Frame::default() },
            moment: Prediction::new(&NAV).ahead,
            said: Vec::new(),
            heard: Vec::new(),
            sent: VecDeque::new(),
        };
        state.spawn();
        state
    }

    fn spawn(&mut self) {
        let (moment, state) = (&mut self.moment, &mut self.frame.player);
        moment.player = moment.game.place(NAV.data().header.frame.to_local(SPAWN).as_vec3());
        (moment.bearing.speed, moment.bearing.turn) = (320.0, [0, 12_345]);
        (state.stats[0], state.records[4]) = (100, state.records[4] + 1);
        state.fields.0[player::COMMAND_TIME] = self.frame.time as u32;
        (state.fields.0[player::GRAVITY], state.fields.0[player::SPEED]) = (800, 320);
    }

    pub fn answer(&mut self, packet: &[u8]) -> Vec<Vec<u8>> {
        let reply = |text: &str| [CONNECTIONLESS, text.as_bytes()].concat();
        match packet.strip_prefix(CONNECTIONLESS) {
            Some([b'g', ..]) => vec![reply(&format!("challengeResponse {CHALLENGE} 0 71"))],
            Some(_) => vec![reply("connectResponse")],
            None => self.answer_message(packet[6..].to_vec()),
        }
        .into_iter()
        .map(|answer| self.refusal.clone().filter(|_| packet[4] != b'g').unwrap_or(answer))
        .collect()
    }

    fn answer_message(&mut self, mut bytes: Vec<u8>) -> Vec<Vec<u8>> {
        let head = |input: &mut Reader| [(); 3].map(|()| input.bits(32).unwrap());
        let [id, received, heard] = head(&mut Reader::new(&bytes));
        let last = self.said[..heard as usize].last().cloned().unwrap_or_default();
        channel::scramble(&mut bytes, 12, CHALLENGE ^ id ^ received, &last);
        let mut input = Reader::new(&bytes);
        head(&mut input);
        let key = SALT ^ received ^ user_command::hash(&last);
        let wants_delta = id == self.id && self.read_parts(&mut input, key);
        self.tick();
        let answered = (self.heard.len() as u32, self.heard.last().cloned().unwrap_or_default());
        encode::message((CHALLENGE, self.frame.sequence), &answered, |out| {
            for (number, text) in (1..).zip(&self.said).skip(heard as usize) {
                encode::command(number, text, out);
            }
            if id == self.id {
                let base = self.sent.iter().find(|it| wants_delta && it.sequence == received);
                encode::frame(base, &self.frame, out);
            } else {
                let system = format!("{}\\sv_serverid\\{}", self.system, self.id);
                encode::game_state(&self.map, &system, self.said.len() as u32, out);
            }
        })
    }

    /// Whether the client has a frame to take changes to.
    fn read_parts(&mut self, input: &mut Reader, key: u32) -> bool {
        loop {
            match input.byte().unwrap() {
                tag::END => return false,
                tag::COMMAND => {
                    let (number, text) = (input.bits(32).unwrap(), input.string().unwrap());
                    self.heard.extend((number as usize > self.heard.len()).then_some(text));
                }
                kind => {
                    encode::read_moves(input, key).iter().for_each(|command| self.run(command));
                    return kind == tag::MOVE;
                }
            }
        }
    }

    fn run(&mut self, command: &UserCommand) {
        let state = &mut self.frame.player;
        if command.time > state.fields.time(player::COMMAND_TIME) {
            state.fields.0[player::COMMAND_TIME] = command.time as u32;
            self.moment.run(command);
            if state.stats[0] <= 0 && command.buttons & USE_ITEM != 0 {
                self.spawn();
            }
        }
    }

    fn tick(&mut self) {
        let (me, fields) = (&self.moment.player, &mut self.frame.player.fields);
        let agent = Observation::of(me, &NAV);
        encode::set_vector(fields, player::ORIGIN, agent.position);
        encode::set_vector(fields, player::VELOCITY, agent.velocity);
        fields.0[player::GROUND] = NO_ENTITY - u32::from(me.is_grounded());
        fields.0[player::TIMER] = (1000.0 * me.timers.skid.max(me.timers.landing)).round() as u32;
        fields.0[player::MOVE_FLAGS] = (u32::from(me.stance == Stance::Crouched) * flag::CROUCHED)
            | (u32::from(me.jump_held) * flag::JUMP_HELD)
            | (u32::from(me.timers.skid > 0.0) * flag::SKIDDING)
            | (u32::from(me.timers.landing > 0.0) * flag::LANDING);
        (0..2)
            .for_each(|axis| fields.0[player::TURN[axis]] = self.moment.bearing.turn[axis].into());
        (self.frame.sequence, self.frame.time) = (self.frame.sequence + 1, self.frame.time + 50);
        self.sent.truncate(28);
        self.sent.push_front(self.frame.clone());
    }
}
