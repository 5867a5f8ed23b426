//! The agent that a level is built for.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use wayless::Profile;
use wayless::world::Up;

use crate::pointers;
use crate::status::{Status, attempt, create, needed};

/// The profile of a game, such as "half-life", "quake3" or "person".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayless_profile_built_in(
    name: *const c_char,
    profile: Option<&mut MaybeUninit<*mut Profile>>,
) -> Status {
    // SAFETY: the caller passes a C string.
    create(profile, || Ok(Profile::built_in(unsafe { pointers::text(name, "the name") }?)?))
}

/// A profile of your own, from the text of a TOML file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayless_profile_from_toml(
    text: *const c_char,
    profile: Option<&mut MaybeUninit<*mut Profile>>,
) -> Status {
    // SAFETY: the caller passes a C string.
    create(profile, || Ok(Profile::from_toml(unsafe { pointers::text(text, "the text") }?)?))
}

/// Sizes the agent. Its speeds and its jump follow its height. The slope is in degrees.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_profile_set_size(
    profile: Option<&mut Profile>,
    radius: f64,
    height: f64,
    step: f64,
    slope: f64,
) -> Status {
    attempt(|| {
        let profile = needed(profile, "the profile")?;
        let mut sized = profile.clone();
        sized.scale_to_height(height);
        sized.set_radius(radius);
        (sized.step_height, sized.max_slope) = (step, slope);
        sized.validate()?;
        *profile = sized;
        Ok(())
    })
}

/// Says whether z or y points up, and whether the agent is round, as a capsule is, or a box.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_profile_set_shape(
    profile: Option<&mut Profile>,
    z_is_up: bool,
    round: bool,
) -> Status {
    attempt(|| {
        let profile = needed(profile, "the profile")?;
        (profile.up, profile.round) = (if z_is_up { Up::Z } else { Up::Y }, round);
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn wayless_profile_free(profile: Option<Box<Profile>>) {
    drop(profile);
}
