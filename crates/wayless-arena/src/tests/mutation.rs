//! Damaged packets go through all that reads them, and nothing may panic.

use fastrand::Rng;
use glam::DVec3;
use wayless_nav::Agent;

use super::encode;
use super::mock::{CHALLENGE, State};
use super::yard::NAV;
use crate::connection::{Connection, News};
use crate::handshake::Ticket;
use crate::items::Items;
use crate::prediction::Prediction;
use crate::rules::Rules;
use crate::wire::delta::{ENTITY_WIDTHS, PLAYER_WIDTHS, entity};
use crate::wire::message::Frame;
use crate::wire::user_command::UserCommand;
use crate::{Snapshot, event};

/// Each packet of a short game, with the connection as it was before it.
fn recording(rng: &mut Rng) -> Vec<(Connection, Vec<u8>)> {
    let mut connection = Connection::new(Ticket { challenge: CHALLENGE, tag: 0 });
    let (mut server, mut packets) = (State::new(), Vec::new());
    for turn in 0..24 {
        server.said.push(["print a", "cs 5 \"b\"", "bcs0 6 c", "bcs2 6 d"][turn % 4].into());
        let entity = |number| {
            let mut state = encode::entity(DVec3::ZERO, &[]);
            state.0 = ENTITY_WIDTHS.map(|width| wild(width, rng));
            (state.0[entity::TYPE], state.0[entity::PATH]) = (rng.u32(..16), rng.u32(..7));
            state.0[entity::MODEL] = 7;
            (number, state)
        };
        server.frame.entities = (turn as u32..).step_by(30).take(6).map(entity).collect();
        let request = connection.message(&[UserCommand::default()]).remove(0);
        for packet in server.answer(&request) {
            packets.push((connection.clone(), packet.clone()));
            connection.receive(&packet, &mut Vec::new()).unwrap();
        }
    }
    packets
}

fn wild(width: u32, rng: &mut Rng) -> u32 {
    match width {
        0 => ((rng.f32() - 0.5) * 10_f32.powi(rng.i32(-2..10))).to_bits(),
        _ => rng.u32(..) >> rng.u32(32 - width..32),
    }
}

fn damage(packet: &mut Vec<u8>, rng: &mut Rng) {
    for _ in 0..rng.u32(1..4) {
        let at = rng.usize(..=packet.len());
        match rng.u32(..8) {
            0 => packet.truncate(at),
            1 => packet.insert(at, rng.u8(..)),
            2 => rng.fill(&mut packet[at..]),
            _ => packet.iter_mut().skip(at).take(1).for_each(|byte| *byte ^= 1 << rng.u32(..8)),
        }
    }
}

fn use_up(frame: &Frame, connection: &Connection) {
    let mut prediction = Prediction::new(&NAV);
    prediction.push(UserCommand { time: i64::MAX, moves: [127, 0, 0], ..UserCommand::default() });
    prediction.settle(frame, &mut Vec::new());
    prediction.replay();
    Items::new(&NAV).look(&Snapshot::of(frame), &NAV, &prediction.ahead.game);
    event::between(&Frame::default(), frame, &mut Vec::new());
    _ = Rules::of(connection, &frame.player);
    let agent = wayless_nav::Observation::of(&prediction.ahead.player, &NAV);
    let mut steering = Agent::new(&NAV, &agent);
    steering.align(&prediction.ahead.game, &prediction.ahead.player);
    _ = steering.go_to(&NAV, &NAV.places()[2], &wayless_nav::Filter::default());
    steering.steer(&NAV, &agent);
}

fn mutate(seed: u64) {
    let mut rng = Rng::with_seed(seed);
    let (recording, mut verdicts) = (recording(&mut rng), [0; 2]);
    for _ in 0..5000 {
        let (mut connection, mut packet) = rng.choice(&recording).unwrap().clone();
        damage(&mut packet, &mut rng);
        let mut news = Vec::new();
        verdicts[usize::from(connection.receive(&packet, &mut news).is_ok())] += 1;
        connection.message(&[UserCommand::default()]);
        for news in news {
            let News::Frame(frame) = news else { continue };
            use_up(&frame, &connection);
            let mut frame = Frame::clone(&frame);
            let field = rng.usize(..PLAYER_WIDTHS.len());
            frame.player.fields.0[field] = wild(PLAYER_WIDTHS[field], &mut rng);
            use_up(&frame, &connection);
        }
    }
    assert!(verdicts.iter().all(|&count| count > 500), "refused and taken: {verdicts:?}");
}

#[test]
fn damaged_packets_do_no_harm() {
    mutate(0);
}

#[test]
#[ignore = "takes over ten minutes"]
fn millions_of_damaged_packets_do_no_harm() {
    (1..=5000).for_each(mutate);
}
