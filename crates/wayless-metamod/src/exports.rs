//! The functions that Metamod looks for, and the hooks that they give it. No panic gets past them.

#![allow(non_snake_case, reason = "the names are Metamod's")]

use std::cell::RefCell;
use std::ffi::{c_char, c_int};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::Relaxed;

use crate::interface::layout::{Edict, Globals, PluginInfo, Slot, engine, game, offer, verdict};
use crate::interface::{Engine, Entity, LINKS, messages, text_at, typed_word};
use crate::plugin::Plugin;

thread_local! {
    static PLUGIN: RefCell<Option<Plugin>> = const { RefCell::new(None) };
}

/// # Safety
/// The pointers are the engine's table and globals.
#[unsafe(no_mangle)]
pub unsafe extern "system" fn GiveFnptrsToDll(table: *mut Slot, globals: *mut Globals) {
    LINKS.engine.store(table, Relaxed);
    LINKS.globals.store(globals, Relaxed);
}

/// # Safety
/// The pointers are Metamod's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn Meta_Query(
    _version: *const c_char,
    info: *mut *const PluginInfo,
    helpers: *mut Slot,
) -> c_int {
    LINKS.helpers.store(helpers, Relaxed);
    // SAFETY: the caller vouches for it.
    unsafe { info.write(&LINKS.info) };
    1
}

/// # Safety
/// The pointers are Metamod's, and the other two functions have been called.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn Meta_Attach(
    _when: c_int,
    offers: *mut Slot,
    verdict: *mut c_int,
    tables: *const *mut Slot,
) -> c_int {
    LINKS.verdict.store(verdict, Relaxed);
    // SAFETY: the caller vouches for them. The game's table is the first of its tables.
    let engine = unsafe {
        LINKS.game.store(*tables, Relaxed);
        offers.add(offer::AFTER_GAME).write(hook_game as Slot);
        offers.add(offer::BEFORE_ENGINE).write(hook_engine as Slot);
        Engine::new()
    };
    let attach = || {
        PLUGIN.set(Some(Plugin::new(engine)));
        engine.add_command(c"wayless_status", status);
    };
    catch_unwind(attach).is_ok().into()
}

#[unsafe(no_mangle)]
pub extern "C" fn Meta_Detach(_when: c_int, _why: c_int) -> c_int {
    with_plugin(Plugin::end_map);
    // As the process ends, its threads' variables may be gone already.
    _ = PLUGIN.try_with(|plugin| plugin.try_borrow_mut().map(|mut plugin| plugin.take()).is_ok());
    1
}

/// # Safety
/// `table` is an empty one of the game's functions.
unsafe extern "C" fn hook_game(table: *mut Slot, _version: *mut c_int) -> c_int {
    let hooks = [
        (game::SERVER_ACTIVATE, activate as Slot),
        (game::SERVER_DEACTIVATE, deactivate as Slot),
        (game::START_FRAME, frame as Slot),
    ];
    // SAFETY: the caller vouches for it.
    hooks.into_iter().for_each(|(slot, hook)| unsafe { table.add(slot).write(hook) });
    1
}

/// # Safety
/// `table` is an empty one of the engine's functions.
unsafe extern "C" fn hook_engine(table: *mut Slot, _version: *mut c_int) -> c_int {
    let hooks = [
        (engine::MESSAGE_BEGIN, begin_message as Slot),
        (engine::MESSAGE_END, end_message as Slot),
        (engine::WRITE_BYTE, write_number as Slot),
        (engine::WRITE_CHAR, write_number as Slot),
        (engine::WRITE_SHORT, write_number as Slot),
        (engine::WRITE_LONG, write_number as Slot),
        (engine::WRITE_COORD, write_coordinate as Slot),
        (engine::WRITE_STRING, write_text as Slot),
        (engine::ARGUMENTS, arguments as Slot),
        (engine::ARGUMENT, argument as Slot),
        (engine::ARGUMENT_COUNT, argument_count as Slot),
    ];
    // SAFETY: the caller vouches for it.
    hooks.into_iter().for_each(|(slot, hook)| unsafe { table.add(slot).write(hook) });
    1
}

/// Runs a hook. If it gives an answer, that stands in for the engine's.
fn hook<T>(run: impl FnOnce(Engine) -> Option<T>) -> Option<T> {
    // SAFETY: only Metamod calls a hook, on the game's thread, and it has set the links by then.
    unsafe {
        let answer = catch_unwind(AssertUnwindSafe(|| run(Engine::new()))).ok().flatten();
        let verdict = if answer.is_some() { verdict::REPLACED } else { verdict::IGNORED };
        LINKS.verdict.load(Relaxed).write(verdict);
        answer
    }
}

/// Runs a hook that only looks on.
fn overhear(run: impl FnOnce(Engine)) {
    hook(|engine| {
        run(engine);
        None::<()>
    });
}

/// A call that the plug-in itself has led to is ignored.
pub(crate) fn with_plugin(act: fn(&mut Plugin, Engine)) {
    overhear(|engine| {
        _ = PLUGIN.try_with(|plugin| {
            if let Ok(Some(plugin)) = plugin.try_borrow_mut().as_deref_mut()
                && let Err(panic) = catch_unwind(AssertUnwindSafe(|| act(plugin, engine)))
            {
                let owned = panic.downcast_ref::<String>().map(String::as_str);
                plugin.recover(engine, owned.or(panic.downcast_ref().copied()).unwrap_or_default());
            }
        });
    });
}

extern "C" fn activate(_entities: *mut Edict, _count: c_int, _slots: c_int) {
    with_plugin(Plugin::begin_map);
}

extern "C" fn deactivate() {
    with_plugin(Plugin::end_map);
}

extern "C" fn frame() {
    with_plugin(Plugin::frame);
}

extern "C" fn status() {
    with_plugin(Plugin::status);
}

unsafe extern "C" fn begin_message(
    _audience: c_int,
    id: c_int,
    _origin: *const f32,
    to: *mut Edict,
) {
    // SAFETY: the game passes null or an entity.
    overhear(|engine| messages::begin(engine, id, unsafe { Entity::new(to) }));
}

extern "C" fn end_message() {
    overhear(|_| messages::end());
}

extern "C" fn write_number(number: c_int) {
    overhear(|_| messages::write(|message| message.numbers.push(number)));
}

extern "C" fn write_coordinate(number: f32) {
    write_number(number as c_int);
}

unsafe extern "C" fn write_text(text: *const c_char) {
    overhear(|_| {
        messages::write(|message| {
            if message.text.is_empty() {
                // SAFETY: the game passes null or a string.
                message.text = unsafe { text_at(text) };
            }
        });
    });
}

extern "C" fn arguments() -> *const c_char {
    argument(1)
}

extern "C" fn argument(index: c_int) -> *const c_char {
    hook(|_| typed_word(index as usize)).map_or(std::ptr::null(), |(_, word)| word)
}

extern "C" fn argument_count() -> c_int {
    hook(|_| typed_word(0)).map_or(0, |(count, _)| count)
}
