//! How the engine and Metamod lay out what they share with a plug-in. What is not used has no name.

use std::ffi::{c_char, c_int, c_void};

use glam::Vec3;

/// An offset into the engine's strings.
pub(crate) type Text = c_int;
/// One entry of a table of functions.
pub(crate) type Slot = *const c_void;

#[repr(C)]
pub(crate) struct Edict {
    pub is_free: c_int,
    _serial: c_int,
    _area: [usize; 2],
    _leaves: [u32; 27],
    /// The game's own object.
    pub private: *mut c_void,
    pub variables: Variables,
}

/// The start of an entity's variables.
#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) struct Variables {
    pub class: Text,
    _global_name: Text,
    pub origin: Vec3,
    _old_origin: Vec3,
    pub velocity: Vec3,
    _other_velocities: [Vec3; 3],
    /// Pitch, yaw and roll, as are the next three.
    pub angles: Vec3,
    pub spin: Vec3,
    pub punch: Vec3,
    pub view: Vec3,
    _impact: [u32; 8],
    /// Whether the game has just turned the player, as on spawning.
    pub is_turned: c_int,
    _turning: [u32; 5],
    pub model: Text,
    _bounds: [u32; 20],
    pub solidity: c_int,
    _skin: [u32; 2],
    pub effects: c_int,
    _looks: [u32; 17],
    pub health: f32,
    _frags: f32,
    /// A bit for each weapon's id.
    pub weapons: u32,
    _vulnerability: f32,
    pub dying: c_int,
    _eyes: Vec3,
    pub buttons: c_int,
    _impulse: c_int,
    _others: [usize; 4],
    pub owner: *mut Edict,
    _ground: usize,
    _spawn_flags: c_int,
    pub flags: c_int,
    _team: [u32; 5],
    pub armour: f32,
    /// From 0, dry, to 3, under water.
    pub wetness: c_int,
    _names: [u32; 17],
    _itself: usize,
    _player_class: c_int,
    pub top_speed: f32,
}

pub(crate) mod flag {
    pub(crate) const CLIENT: i32 = 1 << 3;
    #[cfg(feature = "trials")]
    pub(crate) const NO_TARGET: i32 = 1 << 7;
    pub(crate) const GROUNDED: i32 = 1 << 9;
    pub(crate) const FAKE_CLIENT: i32 = 1 << 13;
    pub(crate) const DUCKING: i32 = 1 << 14;
    /// Among the effects.
    pub(crate) const HIDDEN: i32 = 1 << 7;
}

/// The start of the engine's globals.
#[repr(C)]
pub(crate) struct Globals {
    pub time: f32,
    _frame: [f32; 2],
    pub map: Text,
    _rules: [u32; 25],
    _last_hit: usize,
    _last_trace: [u32; 6],
    pub slots: c_int,
    pub most_entities: c_int,
}

#[repr(C)]
pub(crate) struct Variable {
    pub name: *const c_char,
    pub text: *const c_char,
    pub flags: c_int,
    pub value: f32,
    pub next: *mut Self,
}

#[repr(C)]
pub(crate) struct PluginInfo {
    /// The interface's version, and the plug-in's name, version, date, author, address and tag.
    pub words: [*const c_char; 7],
    /// When it may be loaded, and unloaded.
    pub times: [c_int; 2],
}

// SAFETY: it points only at constant strings.
unsafe impl Sync for PluginInfo {}

/// What a hook tells Metamod, in the first word of its globals.
pub(crate) mod verdict {
    pub(crate) const IGNORED: i32 = 1;
    pub(crate) const REPLACED: i32 = 4;
}

/// Indices in the engine's table.
pub(crate) mod engine {
    pub(crate) const SERVER_COMMAND: usize = 39;
    pub(crate) const MESSAGE_BEGIN: usize = 46;
    pub(crate) const MESSAGE_END: usize = 47;
    pub(crate) const WRITE_BYTE: usize = 48;
    pub(crate) const WRITE_CHAR: usize = 49;
    pub(crate) const WRITE_SHORT: usize = 50;
    pub(crate) const WRITE_LONG: usize = 51;
    pub(crate) const WRITE_COORD: usize = 53;
    pub(crate) const WRITE_STRING: usize = 54;
    pub(crate) const REGISTER_VARIABLE: usize = 56;
    pub(crate) const VARIABLE_NUMBER: usize = 57;
    pub(crate) const VARIABLE_TEXT: usize = 58;
    pub(crate) const FREE_PRIVATE: usize = 65;
    pub(crate) const STRING: usize = 66;
    pub(crate) const INDEX_OF: usize = 71;
    pub(crate) const ENTITY_AT: usize = 72;
    pub(crate) const PRINT: usize = 81;
    pub(crate) const ARGUMENTS: usize = 82;
    pub(crate) const ARGUMENT: usize = 83;
    pub(crate) const ARGUMENT_COUNT: usize = 84;
    pub(crate) const LOAD_FILE: usize = 95;
    pub(crate) const FREE_FILE: usize = 96;
    pub(crate) const CREATE_FAKE_CLIENT: usize = 103;
    pub(crate) const RUN_PLAYER_MOVE: usize = 104;
    pub(crate) const ENTITY_COUNT: usize = 105;
    pub(crate) const INFO_BUFFER: usize = 106;
    pub(crate) const SET_CLIENT_KEY: usize = 109;
    pub(crate) const USER_ID: usize = 113;
    pub(crate) const ADD_SERVER_COMMAND: usize = 140;
}

/// Indices in the game's table.
pub(crate) mod game {
    pub(crate) const CLIENT_CONNECT: usize = 15;
    pub(crate) const CLIENT_KILL: usize = 17;
    pub(crate) const CLIENT_PUT_IN_SERVER: usize = 18;
    pub(crate) const CLIENT_COMMAND: usize = 19;
    pub(crate) const SERVER_ACTIVATE: usize = 21;
    pub(crate) const SERVER_DEACTIVATE: usize = 22;
    pub(crate) const START_FRAME: usize = 25;
}

/// Indices in Metamod's table of helpers.
pub(crate) mod helper {
    pub(crate) const CALL_GAME_ENTITY: usize = 7;
    pub(crate) const MESSAGE_ID: usize = 8;
    pub(crate) const GAME_INFO: usize = 11;
}

/// Indices in the table by which a plug-in offers its hooks.
pub(crate) mod offer {
    pub(crate) const AFTER_GAME: usize = 3;
    pub(crate) const BEFORE_ENGINE: usize = 6;
}
