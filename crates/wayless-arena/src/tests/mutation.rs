//! Damaged packets go through all that reads them, and nothing may panic.

use glam::DVec3;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use wayless_nav::Agent;
use wayless_scenes::for_all;

use super::encode;
use super::mock::{CHALLENGE, State};
use super::yard::NAV;
use crate::Snapshot;
use crate::server::connection::{Connection, News};
use crate::server::handshake::Ticket;
use crate::server::rules::Rules;
use crate::state::event;
use crate::state::items::Items;
use crate::state::prediction::Prediction;
use crate::wire::delta::{ENTITY_WIDTHS, PLAYER_WIDTHS, entity};
use crate::wire::message::Frame;
use crate::wire::user_command::UserCommand;

/// Its fields, its type and its kind of path.
type Entity = ([u32; ENTITY_WIDTHS.len()], u32, u32);

/// Each packet of a short game, with the connection as it was before it.
fn recording(entities: &[Entity]) -> Vec<(Connection, Vec<u8>)> {
    let mut connection = Connection::new(Ticket { challenge: CHALLENGE, tag: 0 });
    let (mut server, mut packets) = (State::new(), Vec::new());
    for (turn, entities) in entities.chunks(6).enumerate() {
        server.said.push(["print a", "cs 5 \"b\"", "bcs0 6 c", "bcs2 6 d"][turn % 4].into());
        let entity = |(number, &(fields, kind, path))| {
            let mut state = encode::entity(DVec3::ZERO, &[]);
            state.0 = fields;
            (state.0[entity::TYPE], state.0[entity::PATH]) = (kind, path);
            state.0[entity::MODEL] = 7;
            (number, state)
        };
        server.frame.entities = (turn as u32..).step_by(30).zip(entities).map(entity).collect();
        let request = connection.message(&[UserCommand::default()]).remove(0);
        for packet in server.answer(&request) {
            packets.push((connection.clone(), packet.clone()));
            connection.receive(&packet, &mut Vec::new()).unwrap();
        }
    }
    packets
}

/// A field of so many bits, or a float if that is 0.
fn wild(width: u32) -> BoxedStrategy<u32> {
    let float = |(share, power): (f32, i32)| (share * 10_f32.powi(power)).to_bits();
    match width {
        0 => (-0.5..0.5_f32, -2..10).prop_map(float).boxed(),
        _ => (any::<u32>(), 32 - width..32).prop_map(|(bits, shift)| bits >> shift).boxed(),
    }
}

/// `kind` is below 8, and `noise` is not empty.
fn damage(packet: &mut Vec<u8>, (at, kind, noise): (Index, u8, Vec<u8>)) {
    let at = at.index(packet.len() + 1);
    match kind {
        0 => packet.truncate(at),
        1 => packet.insert(at, noise[0]),
        2 => packet[at..].iter_mut().zip(noise.iter().cycle()).for_each(|(byte, new)| *byte = *new),
        _ => packet.iter_mut().skip(at).take(1).for_each(|byte| *byte ^= 1 << (noise[0] % 8)),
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

/// Each game has about 500 of its packets damaged, one at a time.
fn mutate(games: u32) {
    let entities = vec((ENTITY_WIDTHS.map(wild), 0..16_u32, 0..7_u32), 24 * 6);
    let faults = vec((any::<Index>(), 0..8_u8, vec(any::<u8>(), 1..64)), 1..4);
    let field = (0..PLAYER_WIDTHS.len()).prop_flat_map(|it| (Just(it), wild(PLAYER_WIDTHS[it])));
    let (trials, mut verdicts) = (vec((any::<Index>(), faults, field), 1..1000), [0; 2]);
    for_all(games, (entities, trials), |(entities, trials)| {
        let recording = recording(&entities);
        for (which, faults, (field, value)) in trials {
            let (mut connection, mut packet) = which.get(&recording).clone();
            faults.into_iter().for_each(|fault| damage(&mut packet, fault));
            let mut news = Vec::new();
            verdicts[usize::from(connection.receive(&packet, &mut news).is_ok())] += 1;
            connection.message(&[UserCommand::default()]);
            for news in news {
                let News::Frame(frame) = news else { continue };
                use_up(&frame, &connection);
                let mut frame = Frame::clone(&frame);
                frame.player.fields.0[field] = value;
                use_up(&frame, &connection);
            }
        }
    });
    assert!(verdicts.iter().all(|&count| count > 50 * games), "refused and taken: {verdicts:?}");
}

#[test]
fn damaged_packets_do_no_harm() {
    mutate(10);
}

#[test]
#[ignore = "takes over ten minutes"]
fn millions_of_damaged_packets_do_no_harm() {
    mutate(50_000);
}
