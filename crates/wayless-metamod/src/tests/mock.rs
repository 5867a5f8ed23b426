//! Just enough of an engine, a game and Metamod to load the plug-in. Players slide as their keys say.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ffi::{CString, c_char, c_int};
use std::path::Path;
use std::ptr::{null, null_mut};
use std::sync::{Mutex, MutexGuard, PoisonError};

use glam::{Vec2, Vec3};
use wayless_nav::Buttons;

use super::room::ROOM;
use crate::exports::{GiveFnptrsToDll, Meta_Attach, Meta_Detach, Meta_Query};
use crate::interface::layout::{
    Edict, Globals, Slot, Variable, Variables, engine, flag, game, helper, offer,
};
use crate::interface::text_at;

pub(super) const SLOTS: usize = 6;
const MESSAGES: [&str; 8] =
    ["CurWeapon", "AmmoX", "WeaponList", "VGUIMenu", "TeamInfo", "Money", "StatusIcon", "HLTV"];
/// The plug-in's links are one set for the process.
static TURN: Mutex<()> = Mutex::new(());

#[derive(Default)]
pub(super) struct State {
    pub variables: HashMap<String, CString>,
    pub console: String,
    /// By client: what it has typed, and last pressed.
    pub typed: HashMap<usize, Vec<String>>,
    pub buttons: HashMap<usize, Buttons>,
    user_ids: [c_int; SLOTS + 1],
    users: c_int,
    queued: Vec<String>,
    map: Vec<u8>,
    folder: CString,
    edicts: usize,
    /// The plug-in's, of the engine and of the game.
    hooks: [Vec<Slot>; 2],
}

thread_local! {
    pub(super) static STATE: RefCell<State> = RefCell::default();
}

pub(super) struct Server {
    globals: *mut Globals,
    _turn: MutexGuard<'static, ()>,
}

/// Calls one of the plug-in's hooks.
macro_rules! hook {
    ($table:expr, $slot:expr $(, $argument:expr => $kind:ty)* $(; $result:ty)?) => {{
        let slot = STATE.with_borrow(|it| it.hooks[$table][$slot]);
        // SAFETY: these are the hook's types.
        unsafe { std::mem::transmute::<Slot, extern "C" fn($($kind),*) $(-> $result)?>(slot)($($argument),*) }
    }};
}

fn table(entries: &[(usize, Slot)]) -> *mut Slot {
    let table = vec![null(); 160].leak();
    entries.iter().for_each(|&(slot, function)| table[slot] = function);
    table.as_mut_ptr()
}

impl Server {
    pub fn load(folder: &Path) -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        // SAFETY: all zeros is a value of both.
        let (globals, edicts) = unsafe {
            (
                Box::into_raw(Box::new(std::mem::zeroed::<Globals>())),
                Box::into_raw(Box::new(std::mem::zeroed::<[Edict; 16]>())),
            )
        };
        let folder = CString::new(folder.to_str().unwrap()).unwrap();
        STATE.set(State { folder, edicts: edicts as usize, ..State::default() });
        let (offers, mut info, mut hooks) =
            (table(&[]), null(), [vec![null(); 160], vec![null(); 160]]);
        // SAFETY: this is how Metamod loads a plug-in.
        unsafe {
            ((*globals).slots, (*globals).most_entities) = (SLOTS as c_int, 16);
            GiveFnptrsToDll(engine_table(), globals);
            assert_eq!(Meta_Query(c"5:13".as_ptr(), &raw mut info, helper_table()), 1);
            assert_eq!(Meta_Attach(1, offers, Box::into_raw(Box::new(0)), &game_table()), 1);
            for (offer, hooks) in
                [offer::BEFORE_ENGINE, offer::AFTER_GAME].into_iter().zip(&mut hooks)
            {
                offers.add(offer).cast::<extern "C" fn(*mut Slot, *mut c_int) -> c_int>().read()(
                    hooks.as_mut_ptr(),
                    null_mut(),
                );
            }
        }
        STATE.with_borrow_mut(|it| it.hooks = hooks);
        Self { globals, _turn: turn }
    }

    pub fn set(&self, name: &str, value: &str) {
        STATE.with_borrow_mut(|it| it.variables.insert(name.into(), CString::new(value).unwrap()));
    }

    /// Changes the map, and waits until the plug-in says `words`.
    pub fn begin(&self, map: Vec<u8>, words: &str) {
        hook!(1, game::SERVER_DEACTIVATE);
        STATE.with_borrow_mut(|it| (it.map, it.console) = (map, String::new()));
        hook!(1, game::SERVER_ACTIVATE, null_mut() => *mut Edict, 0 => c_int, 0 => c_int);
        for _ in 0..60_000 {
            if STATE.with_borrow(|it| !it.console.is_empty()) {
                break;
            }
            self.run(0.01);
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        STATE.with_borrow(|it| assert!(it.console.contains(words), "{}", it.console));
    }

    /// In frames that are no whole number of ticks.
    pub fn run(&self, seconds: f32) {
        for _ in 0..(seconds / 0.016).ceil() as u32 {
            for command in STATE.with_borrow_mut(|it| std::mem::take(&mut it.queued)) {
                let id: c_int = command.trim().strip_prefix("kick #").unwrap().parse().unwrap();
                STATE.with_borrow_mut(|it| {
                    it.user_ids.iter_mut().filter(|it| **it == id).for_each(|it| *it = 0)
                });
            }
            // SAFETY: they are never freed.
            unsafe { (*self.globals).time += 0.016 };
            hook!(1, game::START_FRAME);
        }
    }

    pub fn bots(&self) -> Vec<usize> {
        let is_bot = |&index: &usize| {
            user_id(edict(index)) > 0 && self.player(index, |it| it.flags & flag::FAKE_CLIENT != 0)
        };
        (1..=SLOTS).filter(is_bot).collect()
    }

    pub fn player<T>(&self, index: usize, act: impl FnOnce(&mut Variables) -> T) -> T {
        // SAFETY: they are never freed, and the plug-in is not running.
        act(unsafe { &mut (*edict(index)).variables })
    }

    pub fn add_person(&self) {
        let edict = create_client(null());
        put_in_server(edict);
        self.player(index_of(edict) as usize, |it| (it.flags, it.health) = (flag::CLIENT, 0.0));
    }

    pub fn send(&self, name: &str, to: Option<usize>, text: &str, numbers: &[c_int]) {
        let (name, text) = (CString::new(name).unwrap(), CString::new(text).unwrap());
        let (id, to) = (message_id(null(), name.as_ptr()), to.map_or(null_mut(), edict));
        hook!(0, engine::MESSAGE_BEGIN, 0 => c_int, id => c_int, null() => *const f32, to => *mut Edict);
        hook!(0, engine::WRITE_STRING, text.as_ptr() => *const c_char);
        numbers.iter().for_each(|&number| hook!(0, engine::WRITE_BYTE, number => c_int));
        hook!(0, engine::MESSAGE_END);
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        Meta_Detach(0, 0);
    }
}

fn engine_table() -> *mut Slot {
    table(&[
        (engine::SERVER_COMMAND, queue as Slot),
        (engine::REGISTER_VARIABLE, register as Slot),
        (engine::VARIABLE_NUMBER, number as Slot),
        (engine::VARIABLE_TEXT, text as Slot),
        (engine::STRING, string as Slot),
        (engine::INDEX_OF, index_of as Slot),
        (engine::ENTITY_AT, entity_at as Slot),
        (engine::PRINT, print as Slot),
        (engine::LOAD_FILE, load_file as Slot),
        (engine::CREATE_FAKE_CLIENT, create_client as Slot),
        (engine::RUN_PLAYER_MOVE, run_move as Slot),
        (engine::USER_ID, user_id as Slot),
        (engine::FREE_PRIVATE, agree as Slot),
        (engine::FREE_FILE, agree as Slot),
        (engine::ENTITY_COUNT, agree as Slot),
        (engine::INFO_BUFFER, agree as Slot),
        (engine::SET_CLIENT_KEY, agree as Slot),
        (engine::ADD_SERVER_COMMAND, agree as Slot),
    ])
}

fn game_table() -> *mut Slot {
    table(&[
        (game::CLIENT_CONNECT, agree as Slot),
        (game::CLIENT_KILL, agree as Slot),
        (game::CLIENT_PUT_IN_SERVER, put_in_server as Slot),
        (game::CLIENT_COMMAND, command as Slot),
    ])
}

fn helper_table() -> *mut Slot {
    table(&[
        (helper::CALL_GAME_ENTITY, agree as Slot),
        (helper::MESSAGE_ID, message_id as Slot),
        (helper::GAME_INFO, folder as Slot),
    ])
}

fn edict(index: usize) -> *mut Edict {
    (STATE.with_borrow(|it| it.edicts) as *mut Edict).wrapping_add(index)
}

fn read(text: *const c_char) -> String {
    // SAFETY: the plug-in passes strings.
    unsafe { text_at(text) }
}

/// In C's convention a function may leave out the arguments that it does not read.
extern "C" fn agree() -> usize {
    1
}

extern "C" fn queue(command: *const c_char) {
    STATE.with_borrow_mut(|it| it.queued.push(read(command)));
}

extern "C" fn print(line: *const c_char) {
    STATE.with_borrow_mut(|it| it.console += &read(line));
}

extern "C" fn register(variable: &Variable) {
    STATE.with_borrow_mut(|it| {
        it.variables.insert(read(variable.name), CString::new(read(variable.text)).unwrap())
    });
}

extern "C" fn text(name: *const c_char) -> *const c_char {
    STATE.with_borrow(|it| it.variables.get(&read(name)).map_or(null(), |it| it.as_ptr()))
}

extern "C" fn number(name: *const c_char) -> f32 {
    read(text(name)).parse().unwrap_or(0.0)
}

/// The map's name is the only one.
extern "C" fn string() -> *const c_char {
    c"room".as_ptr()
}

extern "C" fn folder() -> *const c_char {
    STATE.with_borrow(|it| it.folder.as_ptr())
}

extern "C" fn message_id(_plugin: Slot, name: *const c_char) -> c_int {
    MESSAGES.iter().position(|&it| it == read(name)).map_or(0, |nth| 60 + nth as c_int)
}

extern "C" fn load_file(path: *const c_char, length: &mut c_int) -> *const u8 {
    STATE.with_borrow(|it| {
        *length = it.map.len() as c_int;
        if read(path) == "maps/room.bsp" { it.map.as_ptr() } else { null() }
    })
}

extern "C" fn index_of(entity: *mut Edict) -> c_int {
    ((entity as usize - edict(0) as usize) / size_of::<Edict>()) as c_int
}

extern "C" fn entity_at(index: c_int) -> *mut Edict {
    edict(index as usize)
}

extern "C" fn user_id(entity: *mut Edict) -> c_int {
    STATE.with_borrow(|it| it.user_ids.get(index_of(entity) as usize).copied().unwrap_or(-1))
}

extern "C" fn create_client(_name: *const c_char) -> *mut Edict {
    let free = STATE.with_borrow_mut(|it| {
        let index = (1..=SLOTS).find(|&index| it.user_ids[index] == 0)?;
        it.users += 1;
        it.user_ids[index] = it.users;
        Some(index)
    });
    let entity = free.map_or(null_mut(), edict);
    // SAFETY: it is null, or one of the mock's.
    unsafe { entity.as_mut() }.into_iter().for_each(|it| it.private = entity.cast());
    entity
}

extern "C" fn put_in_server(entity: *mut Edict) {
    // SAFETY: it is one of the mock's.
    let (own, side) = (unsafe { &mut (*entity).variables }, (index_of(entity) % 2 * 2 - 1) as f32);
    (own.flags, own.solidity, own.health) =
        (flag::CLIENT | flag::FAKE_CLIENT | flag::GROUNDED, 3, 100.0);
    own.origin = Vec3::new(-300.0 * side, 40.0 * index_of(entity) as f32, 36.03);
}

/// It reads the words as a game does, through the engine's hooks.
extern "C" fn command(entity: *mut Edict) {
    let words = (0..hook!(0, engine::ARGUMENT_COUNT; c_int))
        .map(|nth| read(hook!(0, engine::ARGUMENT, nth => c_int; *const c_char)));
    let (line, index) = (Vec::from_iter(words).join(" "), index_of(entity) as usize);
    STATE.with_borrow_mut(|it| it.typed.entry(index).or_default().push(line));
}

extern "C" fn run_move(
    entity: *mut Edict,
    view: &Vec3,
    forward: f32,
    side: f32,
    _up: f32,
    buttons: u16,
    _impulse: u8,
    milliseconds: u8,
) {
    let (index, ahead, limit) =
        (index_of(entity) as usize, Vec2::from_angle(view.y.to_radians()), ROOM - 16.5);
    STATE.with_borrow_mut(|it| it.buttons.insert(index, Buttons::from_bits_retain(buttons)));
    // SAFETY: it is one of the mock's.
    let own = unsafe { &mut (*entity).variables };
    own.velocity = own.velocity.lerp((ahead * forward - ahead.perp() * side).extend(0.0), 0.05);
    own.origin =
        (own.origin + own.velocity * f32::from(milliseconds) / 1000.0).clamp(-limit, limit);
}
