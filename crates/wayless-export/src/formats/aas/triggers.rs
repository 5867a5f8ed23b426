//! Where teleporters and jump pads lead.

use glam::{Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;
use wayless_world::{Stance, TriggerKind};

use super::areas::{Areas, Kind};
use super::bot::{Bot, Outcome};
use super::leaps::arrives;
use super::reach::{Reach, Travel};

/// The most aims that are tried for one pad.
const AIMS: usize = 24;

/// A bot in the air steers for the last reachability of the pad that threw it, whatever its goal.
/// So each pad has just one: the surest.
pub(super) fn throws(areas: &Areas) -> Vec<Reach> {
    let throw = |bot: &mut Bot, trigger: usize| {
        let from = areas.of_kind(Kind::Trigger(trigger))?;
        let entries = entries(areas, trigger, from);
        match areas.data.scene.triggers[trigger].kind {
            TriggerKind::Teleport(_) => teleport(areas, bot, trigger, from, *entries.first()?),
            _ => pad(areas, bot, trigger, from, &entries),
        }
    };
    let triggers = (0..areas.data.scene.triggers.len()).into_par_iter();
    triggers.map_init(|| Bot::new(areas), throw).flatten_iter().collect()
}

/// Where a bot may first touch a trigger, with its velocity. The first is the trigger's middle.
fn entries(areas: &Areas, trigger: usize, area: usize) -> Vec<(Vec3, Vec2)> {
    let (data, body) = (areas.data, &areas.data.scene.triggers[trigger].body);
    let is_inside = |point: &Vec3| {
        body.holds(*point, Stance::Standing)
            && !data.scene.solids(Stance::Standing).is_solid(*point, 0.0)
    };
    let centre = areas.all[area].bounds.centre();
    let floor = data.footing_below(centre, Default::default()).map(|it| it.position());
    let middle = floor.into_iter().chain([centre, areas.all[area].centre]).find(is_inside);
    let mut entries: Vec<(Vec3, Vec2)> = middle.map(|it| (it, Vec2::ZERO)).into_iter().collect();
    for (index, plot) in areas.plots.all.iter().enumerate() {
        if areas.of_plot(index) != Some(area) {
            continue;
        }
        let gates = areas.plots.gates(index).into_iter();
        for gate in
            gates.filter(|it| areas.of_plot(it.plot) != Some(area) && it.side.length() > 8.0)
        {
            let position = plot.position(data, gate.side.at(0.5) - gate.side.outward() * 2.0);
            entries.extend(is_inside(&position).then_some((position, Vec2::ZERO)));
        }
    }
    let stride = entries.len().div_ceil(8).max(1);
    entries.into_iter().step_by(stride).collect()
}

/// The ends of the traversals that go through `trigger` first.
fn known_ends(areas: &Areas, trigger: usize) -> Vec<(usize, Vec3)> {
    let through = areas.data.traversals.iter().filter(|it| it.trigger() == Some(trigger as u32));
    through.filter_map(|it| Some((areas.of_site(it.to)?, it.to.position))).collect()
}

fn teleport(
    areas: &Areas,
    bot: &mut Bot,
    trigger: usize,
    from: usize,
    (start, _): (Vec3, Vec2),
) -> Option<Reach> {
    let (to, end, seconds) = match bot.drift(from, start) {
        Outcome::Landed(landing) => (landing.area, landing.position, landing.seconds),
        Outcome::Stalled => known_ends(areas, trigger).first().map(|&(to, end)| (to, end, 0.0))?,
        Outcome::Died => return None,
    };
    Some(Reach::new(Travel::Teleport, [from, to], [start, end]).taking(0.5 + seconds))
}

fn pad(
    areas: &Areas,
    bot: &mut Bot,
    trigger: usize,
    from: usize,
    entries: &[(Vec3, Vec2)],
) -> Option<Reach> {
    let start = entries.first()?.0;
    let natural = match bot.drift(from, start) {
        Outcome::Landed(landing) if landing.area != from => Some((landing.area, landing.position)),
        _ => None,
    };
    let mut aims = known_ends(areas, trigger);
    // A pad is there to lead up, or to where it throws.
    let remoteness = |end: Vec3| {
        natural.map_or(end.xy().distance(start.xy()) - 4.0 * end.z, |it| it.1.distance(end))
    };
    aims.extend(natural);
    aims.sort_by(|a, b| remoteness(a.1).total_cmp(&remoteness(b.1)));
    let mut best: Option<(i32, Reach)> = None;
    for (to, end) in aims.into_iter().filter(|&(to, _)| to != from).take(AIMS) {
        let (reach, mut score, mut seconds) =
            (Reach::new(Travel::Pad, [from, to], [start, end]), 0, 0.0_f32);
        for &(position, velocity) in entries {
            score += match bot.attempt(&reach, position, velocity) {
                Outcome::Landed(landing) if arrives(areas, &reach, &landing) => {
                    seconds = seconds.max(landing.seconds);
                    1
                }
                Outcome::Died => -1,
                _ => 0,
            };
        }
        if score > best.map_or(0, |it| it.0) {
            best = Some((score, reach.taking(0.5 + seconds)));
        }
        if score == entries.len() as i32 {
            break;
        }
    }
    best.map(|(_, reach)| reach)
}
