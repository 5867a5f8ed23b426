//! Builds a level again, for an agent of another size.

use wayless_nav::Nav;
use wayless_world::{Level, Profile};

use crate::agent::Agent;
use crate::plan::Plan;
use crate::{BuildError, BuildOptions};

/// The most hulls that a level has beside its first.
pub(crate) const MOST_HULLS: usize = 15;

/// `nav`, which was built from `level`, with one more hull: see [`Nav::hull`].
///
/// The hull gets jumps and volumes if `nav` has them, whatever `options` say.
///
/// ```
/// use wayless_world::{Level, Profile, Shape, Solid};
///
/// let mut level = Level::default();
/// level.solids.push(Solid::new(Shape::cuboid([0.0, -1.0, 0.0].into(), [9.0, 0.0, 1.5].into()), 0));
/// level.solids.push(Solid::new(Shape::cuboid([0.0, -1.0, 0.0].into(), [3.0, 0.0, 4.0].into()), 0));
/// let person = Profile::built_in("person")?;
/// let mut ogre = person.clone();
/// ogre.set_radius(0.9);
/// let nav = wayless_build::build(&level, &person)?;
/// let nav = wayless_build::add_hull(&nav, &level, "ogre", &ogre, &Default::default())?;
///
/// let on_the_plank = [7.0, 0.0, 0.75];
/// assert!(nav.standpoint(on_the_plank).is_some());
/// assert!(nav.hull("ogre").unwrap().standpoint(on_the_plank).is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn add_hull(
    nav: &Nav,
    level: &Level,
    name: &str,
    profile: &Profile,
    options: &BuildOptions,
) -> Result<Nav, BuildError> {
    let nav = nav.as_built();
    crate::validate(level, profile)?;
    admit(nav.profile(), nav.hull_names(), name, profile)?;
    let options =
        BuildOptions { jumps: nav.has_jumps(), volumes: nav.has_volumes(), ..options.clone() };
    // One frame serves all, so that a crowd can compare their positions.
    let agent = Agent::new(profile, *nav.frame(), nav.data().header.turns);
    let build =
        || crate::whole(level, profile, &agent, Plan::new(level, profile, &options), |_| ());
    let mut other = match crate::on_threads(&options, build) {
        Err(BuildError::NoFloor { .. }) => return Err(roomless(name)),
        built => built?,
    };
    if level.hash != nav.map_hash() || !other.data().is_for_the_map_of(nav.data()) {
        return Err(refusal(name, "the first hull was built from another level"));
    }
    other.data_mut().header.hull = name.into();
    let others = nav.hull_names().filter_map(|name| nav.hull(name)).cloned();
    Ok(nav.clone().with_hulls(others.chain([other]).collect()))
}

/// Whether a hull can join the first, and the others that have names.
pub(crate) fn admit<'a>(
    first: &Profile,
    mut names: impl ExactSizeIterator<Item = &'a str>,
    name: &str,
    profile: &Profile,
) -> Result<(), BuildError> {
    let (count, refuse) = (names.len(), |why: &str| Err(refusal(name, why)));
    if name.is_empty() || names.any(|it| it == name) {
        refuse("each hull needs a name of its own")
    } else if count == MOST_HULLS {
        refuse(&format!("a level has at most {MOST_HULLS} more hulls"))
    } else if profile.up != first.up {
        refuse("another axis points up for it")
    } else if !(0.125..=8.0).contains(&(profile.standing.height / first.standing.height)) {
        refuse("it is over 8 times as high as the first, or as low")
    } else {
        Ok(())
    }
}

pub(crate) fn roomless(name: &str) -> BuildError {
    refusal(name, "it has room to stand nowhere")
}

fn refusal(name: &str, why: &str) -> BuildError {
    BuildError::Hull { name: name.into(), why: why.into() }
}
