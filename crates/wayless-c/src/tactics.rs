//! Cover and sight.

use std::mem::MaybeUninit;

use wayless::{Nav, Tactics};

use crate::status::{Failure, Status, create, give, needed};
use crate::values::{Vec3, length};

/// Studies a level, which takes a while: do it once, and not in a frame.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_tactics_new(
    nav: Option<&Nav>,
    tactics: Option<&mut MaybeUninit<*mut Tactics>>,
) -> Status {
    create(tactics, || {
        let tactics = needed(nav, "the level")?.tactics();
        tactics.prepare();
        Ok(tactics)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn wayless_tactics_free(tactics: Option<Box<Tactics>>) {
    drop(tactics);
}

/// The spot that is quickest to get to, within `seconds`, of which a player at `threat` sees nothing.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_tactics_cover(
    tactics: Option<&Tactics>,
    position: Vec3,
    threat: Vec3,
    seconds: f64,
    cover: Option<&mut MaybeUninit<Vec3>>,
) -> Status {
    give(cover, || {
        let found = needed(tactics, "the tactics")?.cover(
            position.read()?,
            threat.read()?,
            length(seconds)?,
        );
        found
            .map(Into::into)
            .ok_or_else(|| Failure(Status::NotFound, "no cover is that near".into()))
    })
}

/// How much of a player at `target` one at `viewer` sees, from 0 to 1.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_share_seen(
    nav: Option<&Nav>,
    viewer: Vec3,
    target: Vec3,
    share: Option<&mut MaybeUninit<f64>>,
) -> Status {
    give(share, || Ok(needed(nav, "the level")?.share_seen(viewer.read()?, target.read()?)))
}
