//! The plain values that many calls share.

use wayless::{DVec3, Nav, Stance};

use crate::status::{Failure, Outcome, Status, require};

/// A position or a direction.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Vec3 {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

/// One end of a route.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Target {
    pub position: Vec3,
    /// 0 for the position itself. Otherwise the number of a place, which is reached by touching it.
    pub place: u32,
}

/// How a follower or a member of a crowd is getting on.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Progress {
    /// It has no goal.
    Idle = 0,
    Going = 1,
    Arrived = 2,
    /// No route leads to its goal. It tries again as the world changes.
    Lost = 3,
}

impl Vec3 {
    pub(crate) fn read(self) -> Outcome<DVec3> {
        Ok(DVec3::new(finite(self.x)?, finite(self.y)?, finite(self.z)?))
    }
}

impl From<DVec3> for Vec3 {
    fn from(DVec3 { x, y, z }: DVec3) -> Self {
        Self { x, y, z }
    }
}

impl Target {
    pub(crate) fn read(self, nav: &Nav) -> Outcome<wayless::Target> {
        Ok(if self.place == 0 {
            self.position.read()?.into()
        } else {
            place(nav, self.place)?.into()
        })
    }
}

impl From<wayless::Progress> for Progress {
    fn from(progress: wayless::Progress) -> Self {
        match progress {
            wayless::Progress::Going => Self::Going,
            wayless::Progress::Arrived => Self::Arrived,
            wayless::Progress::Lost(_) => Self::Lost,
            _ => Self::Idle,
        }
    }
}

pub(crate) fn place(nav: &Nav, number: u32) -> Outcome<&wayless::world::Place> {
    let found = number.checked_sub(1).and_then(|index| nav.places().get(index as usize));
    found.ok_or_else(|| Failure(Status::NotFound, format!("the level has no place {number}")))
}

pub(crate) fn finite(number: f64) -> Outcome<f64> {
    require(number.is_finite(), "a number is not finite").map(|()| number)
}

pub(crate) fn length(number: f64) -> Outcome<f64> {
    require(finite(number)? >= 0.0, "a length or a time is negative").map(|()| number)
}

pub(crate) fn stance(nav: &Nav, crouched: bool) -> Outcome<Stance> {
    require(!crouched || nav.profile().crouched.is_some(), "the profile has no crouched hull")?;
    Ok(if crouched { Stance::Crouched } else { Stance::Standing })
}
