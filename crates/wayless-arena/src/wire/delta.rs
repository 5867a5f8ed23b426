//! Entities and the player's state, as changes to earlier ones.

use glam::Vec3;

use super::Malformed;
use super::bits::Reader;

/// In place of a width: the field is a float.
const F: u32 = 0;

/// The width of each field, in the order in which they are sent.
pub(crate) const ENTITY_WIDTHS: [u32; 51] = [
    32, F, F, F, F, F, F, F, F, 10, F, 8, 8, 8, 8, 10, 8, 19, 10, 8, 8, F, 32, 8, F, F, F, 24, 16,
    8, 10, 8, 8, F, F, F, 8, F, 32, 32, 32, F, F, F, F, 32, F, F, F, 32, 16,
];
pub(crate) const PLAYER_WIDTHS: [u32; 48] = [
    32, F, F, 8, F, F, F, F, 16, F, F, 8, 16, 16, 8, 4, 8, 8, 8, 16, 10, 4, 16, 10, 16, 16, 16, 8,
    8, 8, 8, 8, 8, 8, 8, 16, 16, 12, 8, 8, 8, 5, F, F, F, F, 10, 16,
];

/// Indices of an entity's fields.
pub(crate) mod entity {
    pub const START_TIME: usize = 0;
    pub const BASE: [usize; 3] = [1, 2, 5];
    pub const DELTA: [usize; 3] = [3, 4, 7];
    pub const ANGLES: [usize; 2] = [8, 6];
    pub const EVENT: usize = 9;
    pub const TYPE: usize = 11;
    pub const EVENT_DETAIL: usize = 13;
    pub const PATH: usize = 16;
    pub const FLAGS: usize = 17;
    pub const OTHER: usize = 18;
    pub const WEAPON: usize = 19;
    pub const CLIENT: usize = 20;
    pub const DURATION: usize = 22;
    pub const HULL: usize = 27;
    pub const POWERUPS: usize = 28;
    pub const MODEL: usize = 29;
    pub const SECOND_OTHER: usize = 30;
}

/// Indices of the player's fields.
pub(crate) mod player {
    pub const COMMAND_TIME: usize = 0;
    pub const ORIGIN: [usize; 3] = [1, 2, 9];
    pub const VELOCITY: [usize; 3] = [4, 5, 10];
    pub const TIMER: usize = 12;
    pub const EVENT_COUNT: usize = 13;
    pub const EVENTS: [usize; 2] = [16, 18];
    pub const MOVE_FLAGS: usize = 19;
    pub const GROUND: usize = 20;
    pub const OUTER_EVENT: usize = 23;
    pub const GRAVITY: usize = 24;
    pub const SPEED: usize = 25;
    /// What the game adds to the pitch and the yaw of each command.
    pub const TURN: [usize; 2] = [35, 26];
    pub const OUTER_EVENT_DETAIL: usize = 27;
    pub const HURT_COUNT: usize = 29;
    pub const HURT_ANGLES: [usize; 2] = [31, 30];
    pub const MOVE_TYPE: usize = 34;
    pub const EVENT_DETAILS: [usize; 2] = [38, 39];
    pub const CLIENT: usize = 40;
    pub const WEAPON: usize = 41;
}

/// Each field's bits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fields<const N: usize>(pub [u32; N]);

pub(crate) type EntityState = Fields<{ ENTITY_WIDTHS.len() }>;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct PlayerState {
    pub fields: Fields<{ PLAYER_WIDTHS.len() }>,
    pub stats: [i32; 16],
    /// What outlasts a death.
    pub records: [i32; 16],
    pub ammo: [i32; 16],
    /// When each ends.
    pub powerups: [i32; 16],
}

impl<const N: usize> Default for Fields<N> {
    fn default() -> Self {
        Self([0; N])
    }
}

impl<const N: usize> std::ops::Index<usize> for Fields<N> {
    type Output = u32;

    fn index(&self, field: usize) -> &u32 {
        &self.0[field]
    }
}

impl<const N: usize> Fields<N> {
    pub fn vector(&self, fields: [usize; 3]) -> Vec3 {
        fields.map(|field| f32::from_bits(self[field])).into()
    }

    /// Milliseconds, wide enough that no sum overflows.
    pub fn time(&self, field: usize) -> i64 {
        self[field].cast_signed().into()
    }

    fn change(
        &mut self,
        input: &mut Reader,
        widths: &[u32; N],
        flags_zeros: bool,
    ) -> Result<(), Malformed> {
        let widths = widths.get(..input.byte()?.into()).ok_or(Malformed)?;
        for (field, &width) in self.0.iter_mut().zip(widths) {
            if input.flag()? {
                *field = match width {
                    _ if flags_zeros && !input.flag()? => 0,
                    F => float(input)?.to_bits(),
                    _ => input.bits(width)?,
                };
            }
        }
        Ok(())
    }
}

/// Small whole numbers have a short form. One that is not finite would spoil every sum.
fn float(input: &mut Reader) -> Result<f32, Malformed> {
    if !input.flag()? {
        return Ok(input.bits(13)? as f32 - 4096.0);
    }
    let value = f32::from_bits(input.bits(32)?);
    Ok(if value.abs() < 1e9 { value } else { 0.0 })
}

impl EntityState {
    /// `None` if the entity is gone.
    pub fn changed(mut self, input: &mut Reader) -> Result<Option<Self>, Malformed> {
        if input.flag()? {
            return Ok(None);
        }
        if input.flag()? {
            self.change(input, &ENTITY_WIDTHS, true)?;
        }
        Ok(Some(self))
    }
}

impl PlayerState {
    pub fn changed(mut self, input: &mut Reader) -> Result<Self, Malformed> {
        self.fields.change(input, &PLAYER_WIDTHS, false)?;
        if input.flag()? {
            for array in [&mut self.stats, &mut self.records, &mut self.ammo] {
                change_array(array, input, 16)?;
            }
            change_array(&mut self.powerups, input, 32)?;
        }
        Ok(self)
    }
}

fn change_array(array: &mut [i32; 16], input: &mut Reader, width: u32) -> Result<(), Malformed> {
    let mask = if input.flag()? { input.bits(16)? } else { 0 };
    for index in (0..array.len()).filter(|index| mask >> index & 1 == 1) {
        array[index] = (input.bits(width)? << (32 - width)).cast_signed() >> (32 - width);
    }
    Ok(())
}
