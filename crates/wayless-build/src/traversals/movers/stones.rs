//! Movers as stepping stones: several in a row, or one that cannot be ridden.

use glam::{Vec2, Vec3};
use rustc_hash::FxHashSet;
use wayless_core::data::{Air, Manoeuvre, Mover, Site, Traversal};
use wayless_core::pilot::heading;
use wayless_core::search::Flood;
use wayless_geom::Aabb;
use wayless_nav::TraversalKind;
use wayless_world::{Deed, MoverKind, Stance};

use super::{bounds_at, crossings, rides, stops};
use crate::traversals::choice::Proposal;
use crate::traversals::errands;
use crate::traversals::survey::Survey;
use crate::traversals::tuning::{APART, LIFT, START_UP, Widths};

/// Stones this near are of one row.
const HOP: Widths = Widths(6.0);
/// A row is crossed between at most so many sites, since every pair is tried.
const MAX_ENDS: usize = 8;
/// The time that is allowed for stones to come, beyond that of a pilot's patience.
const WAIT: f32 = 2.0;

/// Hops between the zones that `found` does not join.
pub(in crate::traversals) fn hops(survey: &Survey, found: &[Traversal]) -> Vec<Proposal> {
    let movers = &survey.scene.movers;
    // For each stone, its deck and the stops at which there is room on that.
    let decks = Vec::from_iter(movers.iter().map(|mover| {
        let is_stone = mover.kind.hinge().is_none()
            && !mover.opens_by_itself()
            && !matches!(mover.kind, MoverKind::Target | MoverKind::Barrier);
        let deck = is_stone.then(|| rides::deck(survey, mover, None))??;
        let has_room = |&stop: &Vec3| {
            !survey.scene.solids(Stance::Standing).is_solid(deck + stop + Vec3::Z * LIFT, 0.0)
        };
        let open = Vec::from_iter(stops(mover).into_iter().filter(has_room).take(4));
        (!open.is_empty()).then_some((deck, open))
    }));
    let stones = Vec::from_iter((0..movers.len()).filter(|&it| decks[it].is_some()));
    let joined: FxHashSet<_> = found
        .iter()
        .filter(|it| it.kind != TraversalKind::RocketJump)
        .map(|it| [it.from, it.to].map(|end| survey.zone(end)))
        .collect();
    let beside = |own: usize| {
        let reach = survey.sweeps[own].grown(Vec3::splat(HOP.on(survey)));
        stones.iter().copied().filter(move |&it| survey.sweeps[it].touches(&reach))
    };
    let (mut flood, mut proposals) = (Flood::default(), Vec::new());
    for row in
        stones.iter().map(|&stone| flood.spread([stone], beside)).filter(|row| !row.is_empty())
    {
        let is_called = |stone: usize| {
            errands::openers(survey, stone as u32).iter().any(|it| matches!(it.0, Deed::Trigger(_)))
        };
        if row.len() == 1
            && !is_called(row[0])
            && !matches!(movers[row[0]].kind, MoverKind::Button(_))
        {
            continue;
        }
        let (height, mut ends) =
            (survey.plain.ledge_height(Stance::Standing), Vec::<(Site, usize)>::new());
        for (stone, (deck, open)) in row.iter().filter_map(|&it| Some((it, decks[it].as_ref()?))) {
            let docks = open
                .iter()
                .flat_map(|&stop| rides::docks(survey, &movers[stone], *deck, stop, [height; 2]));
            let around =
                crossings::neighbours(survey, stone).into_iter().filter(|_| is_called(stone));
            let sides = around.flat_map(|it| crossings::sides(survey, &survey.sweeps[it], *deck));
            for site in docks.chain(sides).filter(|it| !it.is_afloat()) {
                let is_new = !ends.iter().any(|known| survey.is_alike(known.0, site));
                ends.extend((is_new && ends.len() < MAX_ENDS).then_some((site, stone)));
            }
        }
        for (&(from, stone), &(to, _)) in ends.iter().flat_map(|a| ends.iter().map(move |b| (a, b)))
        {
            let way = Aabb::from(from.position)
                .union(&to.position.into())
                .grown(Vec3::splat(APART.on(survey)));
            let is_over = |&it: &usize| {
                stops(&movers[it])
                    .into_iter()
                    .any(|stop| bounds_at(&movers[it], stop).touches(&way))
            };
            let zones = [from, to].map(|end| survey.zone(end));
            if zones[0] == zones[1] || joined.contains(&zones) || !row.iter().any(is_over) {
                continue;
            }
            let along = heading(from.position, to.position, Vec2::X);
            let [from, to] =
                [survey.moved(from, -along * APART.on(survey), 0.5), survey.landing(to, along)];
            proposals.push(Proposal::any_of(vec![Traversal {
                manoeuvre: Manoeuvre::Pass(Mover {
                    index: stone as u32,
                    is_shot: false,
                    is_gated: false,
                }),
                air: Air::Hopping,
                seconds: from.position.distance(to.position) / survey.run_speed() + START_UP + WAIT,
                ..Traversal::new(TraversalKind::Train, from, to)
            }]));
        }
    }
    proposals
}
