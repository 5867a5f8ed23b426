//! What the game tells its clients, overheard. It does so in the middle of a bot's move, so the
//! messages wait here for the next tick.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ffi::{CStr, c_int};

use super::{Engine, Entity};

/// While no frame runs, as on a paused server, later ones are dropped.
const MOST: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Ammo,
    Badges,
    Damage,
    Death,
    Fade,
    Held,
    Icon,
    Menu,
    Money,
    RoundTime,
    Spectators,
    Team,
    WeaponList,
}

const NAMES: [(&CStr, Kind); 13] = [
    (c"AmmoX", Kind::Ammo),
    (c"ScoreAttrib", Kind::Badges),
    (c"Damage", Kind::Damage),
    (c"DeathMsg", Kind::Death),
    (c"ScreenFade", Kind::Fade),
    (c"CurWeapon", Kind::Held),
    (c"StatusIcon", Kind::Icon),
    (c"VGUIMenu", Kind::Menu),
    (c"Money", Kind::Money),
    (c"RoundTime", Kind::RoundTime),
    (c"HLTV", Kind::Spectators),
    (c"TeamInfo", Kind::Team),
    (c"WeaponList", Kind::WeaponList),
];

#[derive(Debug)]
pub(crate) struct Message {
    pub kind: Kind,
    /// The index of the one client that it is for, if it is not for all.
    pub to: Option<usize>,
    /// In the order in which they were written.
    pub numbers: Vec<i32>,
    /// Its first string.
    pub text: String,
}

#[derive(Default)]
struct Inbox {
    kinds: HashMap<c_int, Option<Kind>>,
    open: Option<Message>,
    closed: Vec<Message>,
}

thread_local! {
    static INBOX: RefCell<Inbox> = RefCell::default();
}

pub(crate) fn begin(engine: Engine, id: c_int, to: Option<Entity>) {
    INBOX.with_borrow_mut(|inbox| {
        let named = || NAMES.into_iter().find(|it| engine.message_id(it.0) == id).map(|it| it.1);
        let kind = *inbox.kinds.entry(id).or_insert_with(named);
        inbox.open = kind.map(|kind| {
            let to = to.map(|entity| engine.index_of(entity));
            Message { kind, to, numbers: Vec::new(), text: String::new() }
        });
    });
}

/// Adds to the message that is being written, if that is of interest.
pub(crate) fn write(add: impl FnOnce(&mut Message)) {
    INBOX.with_borrow_mut(|inbox| inbox.open.as_mut().map(add));
}

pub(crate) fn end() {
    INBOX.with_borrow_mut(|Inbox { open, closed, .. }| {
        let has_room = closed.len() < MOST;
        closed.extend(open.take().filter(|_| has_room));
    });
}

pub(crate) fn take() -> Vec<Message> {
    INBOX.with_borrow_mut(|inbox| std::mem::take(&mut inbox.closed))
}
