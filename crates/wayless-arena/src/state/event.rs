//! What has happened between two snapshots.

use glam::DVec3;

use crate::state::arms::item_class;
use crate::state::snapshot::{MOST_CLIENTS, kind};
use crate::state::{keys, path};
use crate::wire::delta::{EntityState, PlayerState, entity, player};
use crate::wire::message::Frame;

const PICKUP: u32 = 19;
const DEATH: u32 = 60;
/// The bits above these only tell one event from the next of its kind.
const NUMBER: u32 = 0xff;
const OF_A_PLAYER: u32 = 0x10;
/// The angles of harm that comes from no direction.
const NOWHERE: [u32; 2] = [255; 2];

/// Something that has happened.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// The client's own player took an item of this class.
    Pickup(&'static str),
    /// It was hurt from this direction.
    Hurt(DVec3),
    /// Its shot hurt an enemy.
    Hit,
    /// A player died, anywhere on the map.
    #[non_exhaustive]
    Death {
        /// Its client's number.
        victim: u32,
        /// The client who did it, unless the victim or the map did.
        killer: Option<u32>,
    },
    /// Someone or something else could be heard.
    #[non_exhaustive]
    Sound {
        /// What it was.
        sound: Sound,
        /// Where.
        position: DVec3,
        /// The client whose player made it, if that is known.
        player: Option<u32>,
    },
    /// The server or a player said this. It is one line, with no control character.
    Text(String),
}

/// What made a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sound {
    /// A step, a jump, a landing or a splash.
    Movement,
    /// An item of this class was taken.
    Pickup(&'static str),
    /// A weapon fired.
    Shot,
    /// An item came back.
    ItemReturn,
    /// A player left by a teleporter, arrived or spawned.
    Teleport,
    /// A shot or a missile hit something.
    Impact,
    /// A player was hurt.
    Pain,
}

impl Sound {
    fn numbered(event: u32, detail: u32) -> Option<Self> {
        Some(match event {
            1..=5 | 10..=18 => Self::Movement,
            PICKUP => Self::Pickup(item_class(detail)),
            23 => Self::Shot,
            40 => Self::ItemReturn,
            42 | 43 => Self::Teleport,
            44 | 48..=53 => Self::Impact,
            56..=59 => Self::Pain,
            _ => return None,
        })
    }
}

pub(crate) fn between(old: &Frame, new: &Frame, events: &mut Vec<Event>) {
    if old.player.fields[player::CLIENT] == new.player.fields[player::CLIENT] {
        events.extend(pickups(&old.player, &new.player));
        events.extend(blows(&old.player, &new.player));
    }
    for (number, state) in &new.entities {
        let before = old.entities.binary_search_by_key(number, |it| it.0).ok();
        if before.is_none_or(|index| event_of(&old.entities[index].1) != event_of(state)) {
            events.extend(Event::of(*number, state, new.time));
        }
    }
}

/// An entity either has an event for a while, or is one.
fn event_of(state: &EntityState) -> u32 {
    state[entity::TYPE].checked_sub(kind::EVENT).unwrap_or(state[entity::EVENT])
}

impl Event {
    fn of(number: u32, state: &EntityState, time: i64) -> Option<Self> {
        let client = |number: u32| (number < MOST_CLIENTS).then_some(number);
        match event_of(state) & NUMBER {
            DEATH => {
                let victim = state[entity::OTHER];
                let killer = client(state[entity::SECOND_OTHER]).filter(|&it| it != victim);
                Some(Self::Death { victim, killer })
            }
            event => {
                let (sound, [position, _]) =
                    (Sound::numbered(event, state[entity::EVENT_DETAIL])?, path::at(state, time));
                // A player has room for one event. Any other is an entity that names the player.
                let names_player =
                    sound == Sound::Teleport || state[entity::FLAGS] & OF_A_PLAYER != 0;
                let player = client(if names_player { state[entity::CLIENT] } else { number });
                Some(Self::Sound { sound, position, player })
            }
        }
    }
}

/// A player's state holds the last two events of its own movement, and one from outside.
fn pickups(old: &PlayerState, new: &PlayerState) -> impl Iterator<Item = Event> {
    let (old, new) = (old.fields, new.fields);
    let count = new[player::EVENT_COUNT];
    let fresh = (count.wrapping_sub(old[player::EVENT_COUNT]) as u16).min(2);
    let slots = (1..=fresh.into()).rev().map(move |back| count.wrapping_sub(back) as usize % 2);
    let own = slots.map(|slot| [player::EVENTS[slot], player::EVENT_DETAILS[slot]]);
    let outer = Some([player::OUTER_EVENT, player::OUTER_EVENT_DETAIL]);
    own.chain(outer.filter(|&[event, _]| old[event] != new[event]))
        .filter(move |&[event, _]| new[event] & NUMBER == PICKUP)
        .map(move |[_, item]| Event::Pickup(item_class(new[item])))
}

fn blows(old: &PlayerState, new: &PlayerState) -> impl Iterator<Item = Event> {
    let angles = player::HURT_ANGLES.map(|field| new.fields[field]);
    let is_hurt =
        old.fields[player::HURT_COUNT] != new.fields[player::HURT_COUNT] && angles != NOWHERE;
    let from = || -keys::direction(angles.map(|angle| angle as f32 * 360.0 / 256.0));
    let hits = new.records[1] > old.records[1];
    is_hurt.then(|| Event::Hurt(from().into())).into_iter().chain(hits.then_some(Event::Hit))
}
