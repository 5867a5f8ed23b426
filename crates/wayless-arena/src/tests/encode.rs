//! The server's side of the wire.

use crate::wire::bits::{Reader, Writer};
use crate::wire::channel;
use crate::wire::delta::{ENTITY_WIDTHS, EntityState, Fields, PLAYER_WIDTHS, entity};
use crate::wire::message::{Frame, NO_ENTITY, tag};
use crate::wire::user_command::{UserCommand, WIDTHS};

pub const SALT: u32 = 0x1234_5678;

/// The packets of a message whose parts `write` gives, after the client's command `answered`.
pub fn message(
    (challenge, sequence): (u32, u32),
    answered: &(u32, String),
    write: impl FnOnce(&mut Writer),
) -> Vec<Vec<u8>> {
    let mut out = Writer::default();
    out.bits(answered.0, 32);
    write(&mut out);
    out.byte(tag::END);
    let mut bytes = out.finish();
    channel::scramble(&mut bytes, 4, challenge ^ sequence, &answered.1);
    channel::packets(sequence, &[], &bytes)
}

pub fn command(number: u32, text: &str, out: &mut Writer) {
    out.byte(tag::COMMAND);
    out.bits(number, 32);
    out.string(text);
}

/// It is long enough to go in fragments.
pub fn game_state(map: &str, system: &str, last_command: u32, out: &mut Writer) {
    out.byte(tag::GAME_STATE);
    out.bits(last_command, 32);
    let strings = [format!("\\mapname\\{map}"), system.to_owned(), "padding".repeat(400)];
    for (index, string) in (0..).zip(strings) {
        out.byte(tag::CONFIG_STRING);
        out.bits(index, 16);
        out.string(&string);
    }
    out.byte(tag::END);
    [0, SALT].into_iter().for_each(|number| out.bits(number, 32));
}

pub fn frame(base: Option<&Frame>, new: &Frame, out: &mut Writer) {
    let (empty, age) = (Frame::default(), base.map_or(0, |base| new.sequence - base.sequence));
    let old = base.unwrap_or(&empty);
    out.byte(tag::FRAME);
    out.bits(new.time as u32, 32);
    [age as u8, 0, 1, 0xff].into_iter().for_each(|byte| out.byte(byte));
    fields([&old.player.fields, &new.player.fields], &PLAYER_WIDTHS, false, out);
    out.flag(true);
    for array in [new.player.stats, new.player.records] {
        out.flag(true);
        out.bits(0xffff, 16);
        array.into_iter().for_each(|value| out.bits(value as u32, 16));
    }
    out.raw(0, 2);
    for number in 0..NO_ENTITY {
        let find = |frame: &Frame| frame.entities.iter().find(|it| it.0 == number).map(|it| it.1);
        let (old, new) = (find(old), find(new));
        if old != new {
            out.bits(number, 10);
            out.flag(new.is_none());
        }
        if let Some(new) = new.filter(|_| old != new) {
            out.flag(true);
            fields([&old.unwrap_or_default(), &new], &ENTITY_WIDTHS, true, out);
        }
    }
    out.bits(NO_ENTITY, 10);
}

fn fields<const N: usize>(
    [old, new]: [&Fields<N>; 2],
    widths: &[u32; N],
    flags_zeros: bool,
    out: &mut Writer,
) {
    out.byte(N as u8);
    for (index, &width) in widths.iter().enumerate() {
        out.flag(old[index] != new[index]);
        if old[index] != new[index] {
            out.raw(0b11, u32::from(flags_zeros) + u32::from(width == 0));
            out.bits(new[index], if width == 0 { 32 } else { width });
        }
    }
}

pub fn set_vector<const N: usize>(fields: &mut Fields<N>, which: [usize; 3], vector: glam::DVec3) {
    (0..3).for_each(|axis| fields.0[which[axis]] = (vector[axis] as f32).to_bits());
}

pub fn entity(position: glam::DVec3, values: &[(usize, u32)]) -> EntityState {
    let mut state = EntityState::default();
    set_vector(&mut state, entity::BASE, position);
    values.iter().for_each(|&(field, value)| state.0[field] = value);
    state
}

pub fn read_moves(input: &mut Reader, key: u32) -> Vec<UserCommand> {
    let (count, mut time, mut fields) = (input.byte().unwrap(), 0, [0; WIDTHS.len()]);
    let read = |_| {
        let is_near = input.flag().unwrap();
        time = if is_near { time + input.bits(8).unwrap() } else { input.bits(32).unwrap() };
        let has_changed = input.flag().unwrap();
        for (field, width) in fields.iter_mut().zip(WIDTHS).filter(|_| has_changed) {
            if input.flag().unwrap() {
                *field = input.bits(width).unwrap() ^ key ^ time;
            }
        }
        let [pitch, yaw, _, forward, right, up, buttons, weapon] = fields;
        UserCommand {
            time: time.into(),
            angles: [pitch as u16, yaw as u16],
            moves: [forward as i8, right as i8, up as i8],
            buttons: buttons as u16,
            weapon: weapon as u8,
        }
    };
    (0..count).map(read).collect()
}
