//! How one agent moves, and whom it heeds.

use wayless_core::data::Header;
use wayless_world::Profile;

use crate::TraversalKind;

/// In a game with no acceleration of its own, an agent is at full speed in a tenth of a second.
const ACCELERATION: f64 = 10.0;

/// How a member of a [`Crowd`](crate::Crowd), or an [`Agent`](crate::Agent::set_manner), moves, in the map's units and in seconds.
///
/// ```no_run
/// # let nav = wayless_nav::Nav::load("arena.wnav")?;
/// # let mut crowd = wayless_nav::Crowd::new(&nav);
/// let id = crowd.add(&nav, [0.0, 0.0, 0.0])?;
/// let mut stately = crowd.manner(id)?;
/// (stately.speed, stately.acceleration, stately.priority) = (1.5, 3.0, 10);
/// crowd.set_manner(id, &stately)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Manner {
    /// Its top speed on foot: from 0, at which it stands firm, to 16 times the profile's.
    pub speed: f64,
    /// How fast its velocity changes. It brakes harder only so as not to run into something.
    pub acceleration: f64,
    /// How fast it turns to face where it goes, in degrees a second. It steps aside without turning.
    pub turning_rate: f64,
    /// It has arrived when this much of its route is left.
    pub stopping_distance: f64,
    /// It gives way to a higher one, and does not push that aside.
    pub priority: i32,
    /// A bit for each group that it is in.
    pub groups: u32,
    /// A bit for each group that it keeps out of. It walks through all others.
    pub avoids: u32,
    /// Whether the game moves it. The crowd then only [advises](crate::Member::velocity), and must
    /// be told [where it is](crate::Crowd::place) before each update.
    pub is_advised: bool,
    /// A bit for each kind of traversal that the game carries out.
    handed_over: u32,
}

impl Manner {
    /// The speed and the acceleration of `profile`, two turns a second, no stopping distance,
    /// priority 0, and the first group. It avoids all groups.
    pub fn of(profile: &Profile) -> Self {
        let rate = profile.movement.ground.acceleration.map_or(ACCELERATION, f64::from);
        Self {
            speed: profile.run_speed,
            acceleration: rate * profile.run_speed,
            turning_rate: 720.0,
            stopping_distance: 0.0,
            priority: 0,
            groups: 1,
            avoids: u32::MAX,
            is_advised: false,
            handed_over: 0,
        }
    }

    /// This manner, with the game carrying out one more kind of traversal.
    /// See [`Member::is_handed_over`](crate::Member::is_handed_over).
    #[must_use]
    pub fn handing_over(self, kind: TraversalKind) -> Self {
        Self { handed_over: self.handed_over | 1 << kind as u32, ..self }
    }

    /// This manner, with no traversal handed over.
    #[must_use]
    pub fn handing_over_none(self) -> Self {
        Self { handed_over: 0, ..self }
    }

    /// Whether the game carries out this kind of traversal. It does all of an advised agent's.
    pub fn hands_over(&self, kind: TraversalKind) -> bool {
        self.is_advised || self.handed_over & 1 << kind as u32 != 0
    }

    pub(crate) fn is_sound(&self) -> bool {
        self.acceleration > 0.0 && self.turning_rate > 0.0 && self.stopping_distance >= 0.0
    }

    /// Itself with its lengths times `scale`.
    pub(crate) fn scaled(self, scale: f64) -> Self {
        let [speed, acceleration, stopping_distance] =
            [self.speed, self.acceleration, self.stopping_distance].map(|it| it * scale);
        Self { speed, acceleration, stopping_distance, ..self }
    }

    pub(crate) fn local(header: &Header) -> Self {
        Self::of(&header.profile).scaled(header.frame.scale())
    }
}
