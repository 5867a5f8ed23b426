//! What a route may use.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::sync::LazyLock;

use wayless::world::Team;
use wayless::{Filter, Nav, TraversalKind};

use crate::pointers;
use crate::route::LegKind;
use crate::status::{Failure, Outcome, Status, attempt, create, needed, require};
use crate::values::length;

/// A filter that allows any stance, and every kind of traversal but rocket jumps.
///
/// Where a call takes a filter, null stands for such a one.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_filter_new(filter: Option<&mut MaybeUninit<*mut Filter>>) -> Status {
    create(filter, || Ok(Filter::default()))
}

/// A filter for the ways that Counter-Strike's hostages can follow: upright walks, doors and harmless drops.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_filter_new_for_hostages(
    filter: Option<&mut MaybeUninit<*mut Filter>>,
) -> Status {
    create(filter, || Ok(Filter::for_hostages()))
}

#[unsafe(no_mangle)]
pub extern "C" fn wayless_filter_free(filter: Option<Box<Filter>>) {
    drop(filter);
}

/// Allows or leaves out a WaylessLegKind, other than a walk.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_filter_allow(
    filter: Option<&mut Filter>,
    kind: u32,
    allowed: bool,
) -> Status {
    change(filter, |filter| {
        let found = TraversalKind::all().find(|&it| LegKind::of(it) as u32 == kind);
        let kind =
            found.ok_or(Failure(Status::BadArgument, "that is no kind of traversal".into()))?;
        *filter = if allowed { filter.clone().with(kind) } else { filter.clone().without(kind) };
        Ok(())
    })
}

/// Whether to use walks alone, and whether to get as near as one can to a goal that is out of reach.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_filter_set_mode(
    filter: Option<&mut Filter>,
    walk_only: bool,
    partial: bool,
) -> Status {
    change(filter, |filter| {
        (filter.walk_only, filter.partial) = (walk_only, partial);
        Ok(())
    })
}

/// The most damage that a whole route may do. By default only the agent's health limits it.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_filter_set_max_damage(
    filter: Option<&mut Filter>,
    damage: f64,
) -> Status {
    change(filter, |filter| length(damage).map(|damage| filter.max_damage = damage))
}

/// The agent's health at the start, by default 100, and the seconds for which it can still hold its
/// breath. Any `air` of a full breath or more is a full breath.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_filter_set_vitals(
    filter: Option<&mut Filter>,
    health: f64,
    air: f64,
) -> Status {
    change(filter, |filter| {
        (filter.health, filter.air) = vitals(health, air)?;
        Ok(())
    })
}

pub(crate) fn vitals(health: f64, air: f64) -> Outcome<(f64, f64)> {
    require(health > 0.0 && air >= 0.0, "health must be above 0, and air at least 0")?;
    Ok((health, air))
}

/// How far walks keep from walls and ledges, beyond the hull's radius, where there is room.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_filter_set_margin(filter: Option<&mut Filter>, margin: f64) -> Status {
    change(filter, |filter| length(margin).map(|margin| filter.margin = margin))
}

/// With `varied`, routes take a smooth line through the open, and maybe another way round, at most 15%
/// slower. The same seed and ends give the same route.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_filter_set_variety(
    filter: Option<&mut Filter>,
    varied: bool,
    seed: u64,
) -> Status {
    change(filter, |filter| {
        filter.variety = varied.then_some(seed);
        Ok(())
    })
}

/// The most steps that a search takes in one call, or an agent's in one tick. A step is a fraction
/// of a microsecond. With 0, which is the default, there is no limit.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_filter_set_budget(filter: Option<&mut Filter>, steps: usize) -> Status {
    change(filter, |filter| {
        filter.budget = if steps == 0 { usize::MAX } else { steps };
        Ok(())
    })
}

/// The speed of a run, where a heavy weapon slows the agent. Jumps that take more are left out.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_filter_set_top_speed(filter: Option<&mut Filter>, speed: f64) -> Status {
    change(filter, |filter| {
        require(speed > 0.0, "a top speed must be above 0")?;
        filter.top_speed = speed;
        Ok(())
    })
}

/// Adds to what has been done so far: the map's entity with this number has been pressed, touched,
/// broken or picked up. The first entity in a map is 0.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_filter_add_done(
    filter: Option<&mut Filter>,
    nav: Option<&Nav>,
    entity: u32,
) -> Status {
    change(filter, |filter| {
        let deed = needed(nav, "the level")?.deed_on(entity);
        filter.done.push(deed.ok_or(Failure(
            Status::BadArgument,
            "that entity is no mover, trigger or place".into(),
        ))?);
        Ok(())
    })
}

/// Also uses what only one team can: 1 is red, 2 is blue, and 0 is neither.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_filter_set_team(filter: Option<&mut Filter>, team: u32) -> Status {
    change(filter, |filter| {
        require(team <= 2, "a team is 0, 1 or 2")?;
        filter.team = [None, Some(Team::Red), Some(Team::Blue)][team as usize];
        Ok(())
    })
}

/// What a second counts as in "water", "crouch", "door" or an area that `nav` names. Infinity
/// forbids it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayless_filter_set_cost(
    filter: Option<&mut Filter>,
    nav: Option<&Nav>,
    area: *const c_char,
    factor: f64,
) -> Status {
    change(filter, |filter| {
        // SAFETY: the caller passes a C string.
        let name = unsafe { pointers::text(area, "the area") }?;
        let area = needed(nav, "the level")?.area(name);
        let area =
            area.ok_or_else(|| Failure(Status::NotFound, format!("there is no area {name:?}")))?;
        require(factor > 0.0, "a cost must be above 0")?;
        filter.costs.retain(|(other, _)| *other != area);
        filter.costs.push((area, factor));
        Ok(())
    })
}

pub(crate) fn or_default(filter: Option<&Filter>) -> &Filter {
    static DEFAULT: LazyLock<Filter> = LazyLock::new(Filter::default);
    filter.unwrap_or_else(|| &DEFAULT)
}

fn change(filter: Option<&mut Filter>, work: impl FnOnce(&mut Filter) -> Outcome) -> Status {
    attempt(|| work(needed(filter, "the filter")?))
}
