//! What a player presses in one tick.

use super::bits::Writer;

/// The most that one message may hold.
pub(crate) const MOST: usize = 32;
pub(crate) const WIDTHS: [u32; 8] = [16, 16, 16, 8, 8, 8, 16, 8];

pub(crate) const ATTACK: u16 = 1;
pub(crate) const USE_ITEM: u16 = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct UserCommand {
    /// When the tick ends, in the server's milliseconds.
    pub time: i64,
    /// Pitch and yaw, in 65,536ths of a turn, before the game adds its own.
    pub angles: [u16; 2],
    /// Forward, right and up.
    pub moves: [i8; 3],
    pub buttons: u16,
    pub weapon: u8,
}

impl UserCommand {
    fn fields(&self) -> [u32; 8] {
        let [pitch, yaw] = self.angles.map(u32::from);
        let [forward, right, up] = self.moves.map(|it| it.cast_unsigned().into());
        [pitch, yaw, 0, forward, right, up, self.buttons.into(), self.weapon.into()]
    }
}

/// Writes each command as its changes to the one before, masked by `key`.
pub(crate) fn write(commands: &[UserCommand], key: u32, out: &mut Writer) {
    out.byte(commands.len() as u8);
    let mut last = &UserCommand::default();
    for command in commands {
        let step = u8::try_from(command.time - last.time);
        out.flag(step.is_ok());
        match step {
            Ok(step) => out.byte(step),
            Err(_) => out.bits(command.time as u32, 32),
        }
        let (old, new) = (last.fields(), command.fields());
        out.flag(old != new);
        for index in (0..WIDTHS.len()).filter(|_| old != new) {
            out.flag(old[index] != new[index]);
            if old[index] != new[index] {
                out.bits(new[index] ^ key ^ command.time as u32, WIDTHS[index]);
            }
        }
        last = command;
    }
}

/// The part of the key that comes from the server's last command.
pub(crate) fn hash(command: &str) -> u32 {
    let sum: u32 = command.bytes().zip(119..).take(32).map(|(it, by)| u32::from(it) * by).sum();
    sum ^ sum >> 10 ^ sum >> 20
}
