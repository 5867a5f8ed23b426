//! Calls into the engine and Metamod.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::marker::PhantomData;
use std::path::PathBuf;
use std::ptr::null_mut;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::Relaxed;

use super::layout::{Globals, PluginInfo, Slot, Text, Variable, engine, helper};

/// What the plug-in is given as it is loaded.
pub(crate) struct Links {
    pub engine: AtomicPtr<Slot>,
    pub game: AtomicPtr<Slot>,
    pub helpers: AtomicPtr<Slot>,
    pub globals: AtomicPtr<Globals>,
    pub verdict: AtomicPtr<c_int>,
    pub info: PluginInfo,
}

const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "\0");
/// Loading must come before a map's, when the game lists its weapons.
const BETWEEN_MAPS: c_int = 2;

pub(crate) static LINKS: Links = Links {
    engine: AtomicPtr::new(null_mut()),
    game: AtomicPtr::new(null_mut()),
    helpers: AtomicPtr::new(null_mut()),
    globals: AtomicPtr::new(null_mut()),
    verdict: AtomicPtr::new(null_mut()),
    info: PluginInfo {
        words: [
            c"5:13".as_ptr(),
            c"Wayless".as_ptr(),
            VERSION.as_ptr().cast(),
            c"".as_ptr(),
            c"Wayless".as_ptr(),
            c"".as_ptr(),
            c"WAYLESS".as_ptr(),
        ],
        times: [BETWEEN_MAPS; 2],
    },
};

/// Calls the function in a slot of one of the tables, with the types that the call names.
macro_rules! call {
    ($table:ident[$slot:expr]($($argument:expr => $kind:ty),*) $(-> $result:ty)?) => {{
        let table = $crate::interface::LINKS.$table.load(std::sync::atomic::Ordering::Relaxed);
        let function = table.add($slot).cast::<unsafe extern "C" fn($($kind),*) $(-> $result)?>();
        (*function)($($argument),*)
    }};
}
pub(super) use call;

/// Proof of being on the game's thread, with the links set. That makes each call below sound, as
/// long as its types are the interface's.
#[derive(Clone, Copy)]
pub(crate) struct Engine(PhantomData<*const ()>);

/// Without any zero byte.
pub(super) fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', "")).unwrap_or_default()
}

/// # Safety
/// `text` is null, or a string that lasts for `'a`.
pub(crate) unsafe fn bytes_at<'a>(text: *const c_char) -> &'a [u8] {
    // SAFETY: the caller vouches for it.
    if text.is_null() { &[] } else { unsafe { CStr::from_ptr(text) }.to_bytes() }
}

/// # Safety
/// As for [`bytes_at`].
pub(crate) unsafe fn text_at(text: *const c_char) -> String {
    // SAFETY: the caller vouches for it.
    String::from_utf8_lossy(unsafe { bytes_at(text) }).into_owned()
}

impl Engine {
    /// # Safety
    /// Metamod has attached the plug-in, and this is the thread that it calls it on.
    pub unsafe fn new() -> Self {
        Self(PhantomData)
    }

    fn global<T>(self, read: impl FnOnce(&Globals) -> T) -> T {
        // SAFETY: see the type. Nothing else runs while it is borrowed.
        read(unsafe { &*LINKS.globals.load(Relaxed) })
    }

    /// The seconds since the map began.
    pub fn time(self) -> f64 {
        self.global(|it| it.time.into())
    }

    /// The most players. Their entities have the indices from 1.
    pub fn slots(self) -> usize {
        self.global(|it| it.slots as usize)
    }

    pub(super) fn most_entities(self) -> usize {
        self.global(|it| it.most_entities as usize)
    }

    pub fn map(self) -> String {
        self.with_text(self.global(|it| it.map), |name| String::from_utf8_lossy(name).into_owned())
    }

    pub fn with_text<T>(self, text: Text, read: impl FnOnce(&[u8]) -> T) -> T {
        // SAFETY: see the type. The engine's strings last as long as the map.
        read(unsafe { bytes_at(call!(engine[engine::STRING](text => Text) -> *const c_char)) })
    }

    /// Writes a line on the console.
    pub fn say(self, line: &str) {
        let line = c_text(&format!("[wayless] {}\n", line.replace(char::is_control, " ")));
        // SAFETY: see the type.
        unsafe { call!(engine[engine::PRINT](line.as_ptr() => *const c_char)) }
    }

    /// Queues a console command.
    pub(super) fn run(self, command: &str) {
        let line = c_text(&format!("{command}\n"));
        // SAFETY: see the type.
        unsafe { call!(engine[engine::SERVER_COMMAND](line.as_ptr() => *const c_char)) }
    }

    pub fn add_variable(self, name: &'static CStr, text: &'static CStr) {
        let (name, text) = (name.as_ptr(), text.as_ptr());
        let variable = Box::new(Variable { name, text, flags: 0, value: 0.0, next: null_mut() });
        // SAFETY: see the type. The engine keeps the variable for good.
        unsafe {
            call!(engine[engine::REGISTER_VARIABLE](Box::into_raw(variable) => *mut Variable))
        }
    }

    /// 0 if there is no such variable.
    pub fn number(self, variable: &CStr) -> f64 {
        // SAFETY: see the type.
        unsafe { call!(engine[engine::VARIABLE_NUMBER](variable.as_ptr() => *const c_char) -> f32) }
            .into()
    }

    pub fn text(self, variable: &CStr) -> String {
        // SAFETY: see the type.
        unsafe {
            text_at(
                call!(engine[engine::VARIABLE_TEXT](variable.as_ptr() => *const c_char) -> *const c_char),
            )
        }
    }

    pub fn add_command(self, name: &'static CStr, run: extern "C" fn()) {
        // SAFETY: see the type.
        unsafe {
            call!(engine[engine::ADD_SERVER_COMMAND](name.as_ptr() => *const c_char, run => extern "C" fn()))
        }
    }

    /// A file of the game, from wherever the engine looks for those.
    pub fn load(self, path: &str) -> Option<Vec<u8>> {
        let (path, mut length) = (c_text(path), 0);
        // SAFETY: see the type. The engine gives so many bytes, which last until they are freed.
        unsafe {
            let start = call!(engine[engine::LOAD_FILE](path.as_ptr() => *const c_char, &raw mut length => *mut c_int) -> *mut u8);
            (!start.is_null()).then(|| {
                let bytes = std::slice::from_raw_parts(start, length.max(0) as usize).to_vec();
                call!(engine[engine::FREE_FILE](start.cast() => *mut c_void));
                bytes
            })
        }
    }

    /// The game's folder, such as `…/cstrike`.
    pub fn folder(self) -> PathBuf {
        const FOLDER: c_int = 2;
        // SAFETY: see the type.
        unsafe { text_at(call!(helpers[helper::GAME_INFO](&LINKS.info => *const PluginInfo, FOLDER => c_int) -> *const c_char)) }.into()
    }

    /// 0 if the game has no such message.
    pub(super) fn message_id(self, name: &CStr) -> c_int {
        // SAFETY: see the type.
        unsafe {
            call!(helpers[helper::MESSAGE_ID](&LINKS.info => *const PluginInfo, name.as_ptr() => *const c_char, null_mut() => *mut c_int) -> c_int)
        }
    }
}
