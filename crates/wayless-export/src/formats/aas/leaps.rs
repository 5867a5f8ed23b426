//! Drops and jumps. The traversals and the ledges propose, and the model of a bot decides.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;
use wayless_core::data::{Site, Traversal};
use wayless_nav::{Area as Flags, LinkFlags, TraversalKind};
use wayless_world::Stance;

use super::areas::{Areas, Kind};
use super::bot::{Bot, Landing, Outcome};
use super::reach::{Reach, Travel};

const LEDGE_SPACING: f64 = 96.0;
/// The most that are kept between two areas.
const PER_PAIR: usize = 2;
/// What a point of damage costs a route, in seconds.
const PAIN: f32 = 0.4;
/// What it costs if every attempt misses, and the bot must come round again.
const MISSING: f32 = 8.0;
/// What each attempt that kills costs, so that only a prize with no other way to it is worth that.
const DYING: f32 = 6.0;

/// A move, and the ways in which a bot might make it.
struct Proposal {
    reach: Reach,
    travels: &'static [Travel],
}

pub(super) fn leaps(areas: &Areas) -> Vec<Reach> {
    let mut proposals: Vec<Proposal> = Vec::new();
    areas.data.traversals.iter().for_each(|it| propose(areas, it, &mut proposals));
    proposals.extend(ledges(areas));
    let mut by_pair: BTreeMap<[usize; 2], Vec<Proposal>> = BTreeMap::new();
    for proposal in proposals {
        let Reach { from, to, .. } = proposal.reach;
        if from != to && !areas.is_trigger(from) && !areas.is_wet(from) && !areas.is_hazard(to) {
            by_pair.entry([from, to]).or_default().push(proposal);
        }
    }
    let best = |bot: &mut Bot, proposals: Vec<Proposal>| {
        let mut proven: Vec<Reach> = Vec::new();
        for Proposal { reach, travels } in proposals {
            let ways = travels.iter().flat_map(|&travel| variants(Reach { travel, ..reach }));
            let tried = ways.filter_map(|reach| prove(areas, bot, reach));
            proven.extend(tried.min_by(|a, b| a.seconds.total_cmp(&b.seconds)));
        }
        proven.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        proven.truncate(PER_PAIR);
        proven
    };
    let pairs: Vec<_> = by_pair.into_values().collect();
    pairs.into_par_iter().map_init(|| Bot::new(areas), best).flatten_iter().collect()
}

/// A bot jumps up to a stride before its start, so a start just past the edge may serve it better.
fn variants(reach: Reach) -> impl Iterator<Item = Reach> {
    let ahead = (reach.end - reach.start).with_z(0.0).normalize_or_zero() * 9.0;
    let later =
        (reach.travel == Travel::Jump).then_some(Reach { start: reach.start + ahead, ..reach });
    std::iter::once(reach).chain(later)
}

fn propose(areas: &Areas, traversal: &Traversal, proposals: &mut Vec<Proposal>) {
    let goal = match traversal.kind {
        TraversalKind::Drop
        | TraversalKind::Jump
        | TraversalKind::CrouchJump
        | TraversalKind::RocketJump => {
            areas.of_site(traversal.to).map(|area| (area, traversal.to.position))
        }
        // A trigger that is off the floor is leapt into.
        TraversalKind::Teleport | TraversalKind::Pad => traversal
            .trigger()
            .and_then(|it| areas.of_kind(Kind::Trigger(it as usize)))
            .zip(traversal.via()),
        _ => None,
    };
    let Some((to, end)) = goal else { return };
    let (start, is_level) = (traversal.takeoff(), end.z > traversal.takeoff().z - 16.0);
    let travels: &[Travel] = if traversal.kind == TraversalKind::RocketJump {
        &[Travel::RocketJump]
    } else if is_level {
        &[Travel::BarrierJump, Travel::Jump]
    } else {
        &[Travel::Drop, Travel::Jump]
    };
    let mut homes = vec![areas.near(start), areas.of_site(traversal.from)];
    homes.dedup();
    for from in homes.into_iter().flatten() {
        proposals
            .push(Proposal { reach: Reach::new(travels[0], [from, to], [start, end]), travels });
    }
}

/// Straight down from every ledge: the bots have no other way to join a drop at any point.
fn ledges<'a>(areas: &'a Areas) -> impl Iterator<Item = Proposal> + 'a {
    let data = areas.data;
    let plots = areas.plots.all.iter().enumerate();
    let sides =
        plots.flat_map(|(index, plot)| plot.sides.iter().map(move |side| (index, plot, side)));
    let ledges =
        sides.filter(|(.., side)| side.flags.contains(LinkFlags::LEDGE) && side.length() > 4.0);
    ledges.flat_map(move |(index, plot, side)| {
        side.samples(LEDGE_SPACING).filter_map(move |point| {
            let start = plot.position(data, point);
            let over = start + (side.outward().as_vec2() * 8.0).extend(0.0);
            let solids = data.scene.solids(Stance::Standing);
            let fall = solids.trace(over, over - Vec3::Z * 2048.0, 0.125);
            let splash = data.scene.liquids[2].trace(over, fall.end, 0.0);
            let end = if splash.fraction < 1.0 { splash.end - Vec3::Z * 4.0 } else { fall.end };
            let pair = [areas.of_plot(index)?, areas.near(end).filter(|_| !fall.started_solid)?];
            let reach = Reach::new(Travel::Drop, pair, [start, end]);
            Some(Proposal { reach, travels: &[Travel::Drop] })
        })
    })
}

/// `reach` with its cost, unless most of several attempts fail.
fn prove(areas: &Areas, bot: &mut Bot, reach: Reach) -> Option<Reach> {
    let Kind::Plot(plot) = areas.all[reach.from].kind else { return None };
    let (plot, back) =
        (&areas.plots.all[plot], (reach.start - reach.end).xy().normalize_or(Vec2::X));
    let approaches = [
        back * 100.0,
        back * 83.0,
        back * 30.0 + back.perp() * 70.0,
        back * 30.0 - back.perp() * 70.0,
        back * 6.0,
    ];
    let (mut arrived, mut died, mut seconds, mut damage) = (0_u8, 0_u8, 0.0_f32, 0.0_f32);
    for (tried, offset) in (0_u8..).zip(approaches) {
        let position = plot.position(areas.data, (reach.start.xy() + offset).into());
        let way = (reach.start - position).xy();
        let pace = (2.0 * way.length()).min(areas.data.header.profile.run_speed as f32);
        match bot.attempt(&reach, position, way.normalize_or_zero() * pace) {
            Outcome::Landed(landing) if arrives(areas, &reach, &landing) => {
                (arrived, seconds) = (arrived + 1, seconds.max(landing.seconds));
                damage = damage.max(landing.damage);
            }
            _ if tried - arrived >= 2 => return None,
            outcome => died += u8::from(matches!(outcome, Outcome::Died)),
        }
    }
    let misses = 1.0 - f32::from(arrived) / approaches.len() as f32;
    let getting_ready = match reach.travel {
        Travel::Drop => 0.3,
        Travel::BarrierJump => 0.7,
        Travel::Jump => 1.5,
        _ => 4.0,
    };
    // The bots weigh a rocket's damage themselves.
    let pain = if reach.travel == Travel::RocketJump { 0.0 } else { PAIN * damage };
    Some(reach.taking(getting_ready + seconds + pain + MISSING * misses + DYING * f32::from(died)))
}

/// Whether it ended in the right area, or a straight walk or swim from its goal.
pub(super) fn arrives(areas: &Areas, reach: &Reach, landing: &Landing) -> bool {
    if landing.area == reach.to || areas.is_trigger(landing.area) || areas.is_trigger(reach.to) {
        return landing.area == reach.to;
    }
    if areas.is_wet(landing.area) && areas.is_wet(reach.to) {
        return landing.position.distance(reach.end) < 256.0;
    }
    let Kind::Plot(plot) = areas.all[reach.to].kind else { return false };
    let site: Site = areas.plots.all[plot].footing(areas.data, reach.end.xy().into()).site();
    landing.area != reach.from && areas.data.walks_to(landing.position, site, Flags::UNSAFE)
}
