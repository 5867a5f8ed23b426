//! Finds where a move that has no aim yet can end.

use glam::{Vec2, Vec3, Vec3Swizzles};
use wayless_nav::Area;
use wayless_nav::data::{NONE, Phase, Site, Style, Traversal};

use super::choice::Proposal;
use super::survey::column;
use super::trial::{Trial, heading};

/// A guess at the time of the longest flight.
const LONGEST: f32 = 8.0;
/// A flight is steered to at most this many zones beside the one that it falls on.
const MAX_AIMS: usize = 8;

pub(super) fn open_ended(orders: Traversal) -> Traversal {
    Traversal { seconds: LONGEST, ..orders.styled(Style::EXPLORE) }
}

/// Lets `orders` take their course, and proposes where they land. With `steered`, it also proposes
/// the floor that steering in the air might reach.
pub(super) fn explore(trial: &mut Trial, orders: Traversal, steered: bool) -> Vec<Proposal> {
    let (survey, mut descent, mut has_strayed) = (trial.survey, Vec::new(), false);
    let (player, mut began) = (trial.start(&orders, orders.from.position), None);

    let outcome =
        trial.stage.rehearse(&open_ended(orders), None, player, |pilot, player, events| {
            let is_thrown = events.teleported.or(events.pushed).is_some();
            has_strayed |= is_thrown && orders.trigger == NONE;
            if pilot.phase == Phase::Aim && !player.is_grounded() {
                let free_for = pilot.seconds - *began.get_or_insert(pilot.seconds);
                let is_due = descent.last().is_none_or(|&(last, _, _): &(Vec3, f32, f32)| {
                    (last.z - player.position.z).abs() > 24.0
                });
                if player.velocity.z <= 0.0 && is_due {
                    descent.push((player.position, free_for, pilot.seconds));
                }
            }
        });
    let aimed = |to: Site, seconds: f32, styles: &[Style]| {
        Proposal::any_of(
            styles.iter().map(|&style| Traversal { to, seconds, ..orders.styled(style) }).collect(),
        )
    };
    let mut proposals = Vec::new();
    if let Some(outcome) = outcome.filter(|_| !has_strayed) {
        let (position, onward) =
            (outcome.player.position, outcome.player.velocity.xy().normalize_or(Vec2::X));
        let afloat = outcome
            .player
            .is_swimming()
            .then(|| survey.hubs.nearest_in_sight(survey, position))
            .flatten();
        let ashore = || {
            survey
                .footing_below(position, Area::UNSAFE)
                .map(|footing| survey.landing(footing.site(), onward))
        };
        if let Some(to) = afloat.or_else(ashore) {
            let seconds =
                outcome.seconds + position.distance(to.position) / survey.physics.swim_speed();
            proposals.push(aimed(to, seconds, &[Style::COAST, Style::FREE]));
        }
    }
    let mut sites = Vec::new();
    for &(position, free_for, _) in descent.iter().filter(|_| steered) {
        let leeway =
            32.0 + (0.45 * survey.run_speed() * free_for * free_for).min(2.0 * survey.run_speed());
        survey.sites_near(
            position.xy(),
            &column(position, leeway, 28.0, survey.physics.step_height()),
            |site| {
                let effort = site.position.xy().distance(position.xy()) / leeway;
                sites.extend(
                    (effort < 1.0 && (site.position.z - position.z).abs() < 40.0)
                        .then_some((effort, site)),
                );
            },
        );
    }
    for site in survey.best_of_each_zone(sites).into_iter().take(MAX_AIMS) {
        let Some(&(near, _, seconds)) = descent
            .iter()
            .min_by_key(|(position, ..)| (position.z - site.position.z).abs().to_bits())
        else {
            continue;
        };
        let onward =
            heading(near, site.position, heading(orders.from.position, site.position, Vec2::X));
        proposals.push(aimed(
            survey.landing(site, onward),
            seconds + 0.1,
            &[Style::empty(), Style::COAST],
        ));
    }
    proposals
}
