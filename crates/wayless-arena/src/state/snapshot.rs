//! What the server shows a player, in the map's own units and axes.

use glam::DVec3;
use wayless_world::{Stance, Team};

use crate::state::arms::item_class;
use crate::state::{keys, path};
use crate::wire::delta::{EntityState, PlayerState, entity, player};
use crate::wire::message::Frame;
use crate::{Powerups, Weapon};

/// An entity's types.
pub(crate) mod kind {
    pub const PLAYER: u32 = 1;
    pub const ITEM: u32 = 2;
    pub const MISSILE: u32 = 3;
    pub const MOVER: u32 = 4;
    /// This and all above it are events.
    pub const EVENT: u32 = 13;
}

/// Entities with lower numbers are clients.
pub(crate) const MOST_CLIENTS: u32 = 64;
/// The top of a standing hull, as an entity has it.
const STANDING_TOP: u32 = 64;
const DEAD: u32 = 0x1;
const HIDDEN: u32 = 0x80;
const FIRING: u32 = 0x100;
const FOLLOWING: u32 = 0x1000;

/// The game at one of the server's ticks.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Snapshot {
    /// The server's clock.
    pub seconds: f64,
    /// The client's own player.
    pub me: Me,
    /// What might be in sight. The server sends much that is behind a wall, too.
    pub entities: Vec<Entity>,
}

/// The client's own player, as the server last had it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Me {
    /// Its client's number, which is also its entity's.
    pub number: u32,
    /// Whether it can move.
    pub life: Life,
    /// How many times it has spawned.
    pub spawns: u32,
    /// Its origin. [`Round::agent`](crate::Round::agent) has where it is by now.
    pub position: DVec3,
    /// Normally up to 100.
    pub health: i32,
    /// Its armour.
    pub armour: i32,
    /// Its score.
    pub score: i32,
    /// The flags that it has brought home.
    pub captures: i32,
    /// Its side, in a team game.
    pub team: Option<Team>,
    /// The weapon in its hands.
    pub weapon: Option<Weapon>,
    /// What it carries.
    pub powerups: Powerups,
    weapons: i32,
    ammo: [i32; 16],
}

/// What a client's player is doing in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Life {
    /// It plays.
    Alive,
    /// It waits to spawn again.
    Dead,
    /// It is a spectator, and has asked to play.
    Watching,
    /// The match is over.
    Intermission,
}

/// Something in the game that the map alone does not show.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entity {
    /// The same from one snapshot to the next. A player's is its client's.
    pub number: u32,
    /// What it is.
    pub kind: EntityKind,
    /// Its origin.
    pub position: DVec3,
    /// Units a second.
    pub velocity: DVec3,
}

/// What an [`Entity`] is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum EntityKind {
    /// Another player, who is alive.
    #[non_exhaustive]
    Player {
        /// The way that it looks.
        facing: DVec3,
        /// The weapon in its hands.
        weapon: Option<Weapon>,
        /// Which hull it has.
        stance: Stance,
        /// Whether it holds the trigger.
        is_firing: bool,
        /// What it carries.
        powerups: Powerups,
    },
    /// An item or a flag of this class, at its place or dropped.
    Item(&'static str),
    /// What this weapon fired.
    Missile(Weapon),
}

impl Snapshot {
    pub(crate) fn of(frame: &Frame) -> Self {
        let entities = frame.entities.iter().filter_map(|(number, state)| {
            let kind = EntityKind::of(*number, state)?;
            let [position, velocity] = path::at(state, frame.time);
            Some(Entity { number: *number, kind, position, velocity })
        });
        let seconds = frame.time as f64 / 1000.0;
        Self { seconds, me: Me::of(&frame.player), entities: entities.collect() }
    }
}

impl EntityKind {
    fn of(number: u32, state: &EntityState) -> Option<Self> {
        let (flags, weapon) = (state[entity::FLAGS], Weapon::numbered(state[entity::WEAPON]));
        match state[entity::TYPE] {
            _ if flags & (DEAD | HIDDEN) != 0 => None,
            kind::PLAYER if number < MOST_CLIENTS => Some(Self::Player {
                facing: keys::direction(entity::ANGLES.map(|it| f32::from_bits(state[it]))).into(),
                weapon,
                stance: if state[entity::HULL] >> 16 < STANDING_TOP {
                    Stance::Crouched
                } else {
                    Stance::Standing
                },
                is_firing: flags & FIRING != 0,
                powerups: Powerups(state[entity::POWERUPS]),
            }),
            kind::ITEM => Some(Self::Item(item_class(state[entity::MODEL]))),
            kind::MISSILE => weapon.map(Self::Missile),
            _ => None,
        }
    }
}

impl Me {
    fn of(state: &PlayerState) -> Self {
        let [health, _, _, weapons, armour, ..] = state.stats;
        let [score, _, _, team, spawns, ..] = state.records;
        let carried = state.powerups.iter().rfold(0, |bits, &end| bits << 1 | u32::from(end != 0));
        Self {
            number: state.fields[player::CLIENT],
            life: Life::of(state),
            spawns: spawns.cast_unsigned(),
            position: state.fields.vector(player::ORIGIN).into(),
            health,
            armour,
            score,
            captures: state.records[14],
            team: team_numbered(team.cast_unsigned()),
            weapon: Weapon::numbered(state.fields[player::WEAPON]),
            powerups: Powerups(carried),
            weapons,
            ammo: state.ammo,
        }
    }

    /// How many shots it has, or `None` if it lacks the weapon. Endless ones count as `u32::MAX`.
    pub fn ammo(&self, weapon: Weapon) -> Option<u32> {
        let shots = self.ammo[weapon as usize].try_into().unwrap_or(u32::MAX);
        (self.weapons >> weapon as u32 & 1 == 1).then_some(shots)
    }
}

pub(crate) fn team_numbered(number: u32) -> Option<Team> {
    [Team::Red, Team::Blue].get((number as usize).wrapping_sub(1)).copied()
}

impl Life {
    pub(crate) fn of(state: &PlayerState) -> Self {
        match state.fields[player::MOVE_TYPE] {
            5 | 6 => Self::Intermission,
            _ if state.fields[player::MOVE_FLAGS] & FOLLOWING != 0 => Self::Watching,
            2 => Self::Watching,
            _ if state.stats[0] <= 0 => Self::Dead,
            _ => Self::Alive,
        }
    }
}
