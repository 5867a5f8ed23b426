//! What the engine does for a person's client, done for a bot's.

use std::cell::RefCell;
use std::ffi::{CString, c_char, c_int};

use glam::Vec3;
use wayless_nav::Keys;

use super::engine::{c_text, call};
use super::layout::{Edict, PluginInfo, Variables, engine, flag, game, helper};
use super::{Engine, Entity, LINKS};

thread_local! {
    /// The words of the command that a bot is giving.
    static TYPED: RefCell<Vec<CString>> = const { RefCell::new(Vec::new()) };
}

/// While a bot gives a command: how many words it has, and the one with this index.
pub(crate) fn typed_word(index: usize) -> Option<(c_int, *const c_char)> {
    TYPED.with_borrow(|words| {
        let word = words.get(index).map_or(c"".as_ptr(), |word| word.as_ptr());
        (!words.is_empty()).then_some((words.len() as c_int, word))
    })
}

impl Engine {
    /// Takes a slot. `None` if the server is full.
    pub fn create_client(self, name: &str) -> Option<Entity> {
        let name = c_text(name);
        // SAFETY: see `Engine`.
        unsafe {
            Entity::new(
                call!(engine[engine::CREATE_FAKE_CLIENT](name.as_ptr() => *const c_char) -> *mut Edict),
            )
        }
    }

    /// Brings a new client into the game, if that will have it.
    pub fn admit(self, entity: Entity, name: &str) -> bool {
        let (edict, name, mut refusal) = (entity.0.as_ptr(), c_text(name), [0; 128]);
        let index = self.index_of(entity) as c_int;
        // SAFETY: see `Engine`. The game writes at most 128 bytes of a refusal.
        unsafe {
            if !(*edict).private.is_null() {
                call!(engine[engine::FREE_PRIVATE](edict => *mut Edict));
            }
            call!(helpers[helper::CALL_GAME_ENTITY](&LINKS.info => *const PluginInfo, c"player".as_ptr() => *const c_char, &raw mut (*edict).variables => *mut Variables) -> c_int);
            let info = call!(engine[engine::INFO_BUFFER](edict => *mut Edict) -> *mut c_char);
            for (key, value) in
                [(c"_vgui_menus", c"1"), (c"_cl_autowepswitch", c"0"), (c"*bot", c"1")]
            {
                call!(engine[engine::SET_CLIENT_KEY](index => c_int, info => *mut c_char, key.as_ptr() => *const c_char, value.as_ptr() => *const c_char));
            }
            let is_welcome = call!(game[game::CLIENT_CONNECT](edict => *mut Edict, name.as_ptr() => *const c_char, c"127.0.0.1".as_ptr() => *const c_char, refusal.as_mut_ptr() => *mut c_char) -> c_int)
                != 0;
            if is_welcome {
                call!(game[game::CLIENT_PUT_IN_SERVER](edict => *mut Edict));
            }
            is_welcome
        }
    }

    pub fn kick(self, user_id: i32) {
        self.run(&format!("kick #{user_id}"));
    }

    /// As if the client had typed `command`, of one word or two.
    pub fn type_for(self, entity: Entity, command: &str) {
        TYPED.set(command.splitn(2, ' ').map(c_text).collect());
        // SAFETY: see `Engine`.
        unsafe { call!(game[game::CLIENT_COMMAND](entity.0.as_ptr() => *mut Edict)) };
        TYPED.take();
    }

    pub fn kill(self, entity: Entity) {
        // SAFETY: see `Engine`.
        unsafe { call!(game[game::CLIENT_KILL](entity.0.as_ptr() => *mut Edict)) }
    }

    /// Moves a client for so many milliseconds.
    pub fn press(self, entity: Entity, keys: &Keys, milliseconds: u8) {
        let view = Vec3::new(keys.pitch as f32, keys.yaw as f32, 0.0);
        entity.change(|own| {
            // The game clears this flag on spawning, and no client is there to take up a turn.
            (own.flags, own.is_turned) = (own.flags | flag::FAKE_CLIENT, 0);
            (own.view, own.angles) = (view, view.with_x(view.x / -3.0));
        });
        let [forward, side, up] = [keys.forward, keys.side, keys.up].map(|it| it as f32);
        // SAFETY: see `Engine`.
        unsafe {
            call!(engine[engine::RUN_PLAYER_MOVE](entity.0.as_ptr() => *mut Edict, &view => *const Vec3, forward => f32, side => f32, up => f32, keys.buttons.bits() => u16, 0 => u8, milliseconds => u8));
        }
    }
}
