//! Buttons and triggers that open a way somewhere else.

use glam::Vec3;
use rayon::prelude::*;
use wayless_core::data::{Data, Manoeuvre, NONE, Press, Site, Traversal};
use wayless_core::route::Router;
use wayless_nav::{Filter, TraversalKind};
use wayless_world::{Activator, Game, Stance};

use super::{bounds_at, is_shot, moves};
use crate::traversals::survey::{Survey, column};
use crate::traversals::trial::{Trial, idle};
use crate::traversals::tuning::{GAP, LAG, NEAR, START_UP, Widths};

/// A button is shot from no farther than this, so that a rough aim still hits it.
const RANGE: Widths = Widths(24.0);
/// At most this many of a mover's buttons and triggers are tried, since each multiplies the trials.
const MAX_OPENERS: usize = 4;
/// Each is pressed from this many zones, and each move follows this many presses: one is a spare.
const MAX_PRESSES: usize = 2;

fn is_fired_from_afar(by: &Activator) -> bool {
    matches!(by, Activator::Mover(_) | Activator::Trigger(_))
}

pub(in crate::traversals) fn has_locks(data: &Data) -> bool {
    let mut ways = data.scene.movers.iter().flat_map(|mover| &mover.activations);
    ways.any(|way| is_fired_from_afar(&way.by))
}

/// The moves that a button or a trigger elsewhere makes possible, each after its press.
pub(in crate::traversals) fn unlock(survey: &Survey) -> Vec<Traversal> {
    let of_mover = |index: usize| {
        let (mut trial, mut router, mut pairs) =
            (Trial::new(survey), Router::default(), Vec::new());
        let ways = survey.scene.movers[index].activations.iter();
        let ways = ways.filter(|way| is_fired_from_afar(&way.by) && !way.partial).take(MAX_OPENERS);
        let presses = ways.flat_map(|way| presses(survey, index, &way.by));
        let presses: Vec<_> = presses.filter_map(|press| pressed(&mut trial, press)).collect();
        let is_known = |ways: &Vec<Traversal>| {
            survey.traversals.iter().any(|known| {
                known.mover() == Some(index as u32)
                    && known.to == ways[0].to
                    && survey.zone(known.from) == survey.zone(ways[0].from)
            })
        };
        let moves = moves(survey, index, true).into_iter();
        for ways in moves.filter(|ways| !presses.is_empty() && !is_known(ways)) {
            let mut walk = |press: &Traversal| {
                router.seconds_between(survey, [press.to, ways[0].from], &Filter::default())
            };
            let timed =
                presses.iter().filter_map(|(press, game)| Some((walk(press)?, *press, game)));
            let mut starts: Vec<_> = timed.collect();
            starts.sort_by(|a, b| a.0.total_cmp(&b.0));
            pairs.extend(starts.into_iter().take(MAX_PRESSES).filter_map(|(walk, press, game)| {
                let mut game = game.clone();
                idle(&mut game, walk + LAG);
                let opened = ways.iter().find_map(|it| trial.prove_in(*it, Some(game.clone())))?;
                let seconds = press.seconds + walk + opened.seconds;
                Some([Traversal { kind: opened.kind, seconds, ..press }, opened])
            }));
        }
        pairs
    };
    let movers = (0..survey.scene.movers.len()).into_par_iter().with_max_len(1);
    let pairs: Vec<[Traversal; 2]> = movers.flat_map_iter(of_mover).collect();
    let ids = (survey.traversals.len() + 1..).step_by(2);
    ids.zip(pairs).flat_map(|(then, [press, opened])| [press.opening(then), opened]).collect()
}

/// Ways to set `by` off from each zone near it.
fn presses(survey: &Survey, mover: usize, by: &Activator) -> Vec<Traversal> {
    let (button, bounds, shoots) = match *by {
        Activator::Mover(index) => {
            let button = &survey.scene.movers[index];
            (Some(index as u32), bounds_at(button, Vec3::ZERO), is_shot(button))
        }
        Activator::Trigger(trigger) => {
            (None, survey.scene.triggers[trigger].body.solids(Stance::Standing).bounds(), false)
        }
        _ => return Vec::new(),
    };
    let (centre, range, near) = (bounds.centre(), RANGE.on(survey), Vec3::splat(NEAR.on(survey)));
    let reach = if shoots { column(centre, range, range, range) } else { bounds.grown(2.0 * near) };
    let sites = survey.best_near(centre, &reach, |site| {
        let eyes = survey.physics.eyes_at(site.position, Stance::Standing);
        let sees = || bounds.touches(&survey.scene.points.trace(eyes, centre, 0.0).end.into());
        (!shoots || sees()).then_some(site.position.distance(centre))
    });
    let press = |site: Site| {
        let from = survey.away_from(centre, site, GAP);
        let (point, seconds) = (if shoots { from.position } else { centre }, 2.0 * START_UP);
        let press = Press { mover: mover as u32, button, shoots, point, seconds, then: NONE };
        let manoeuvre = Manoeuvre::Press(press);
        Traversal { manoeuvre, seconds, ..Traversal::new(TraversalKind::Door, from, from) }
    };
    sites.into_iter().take(MAX_PRESSES).map(press).collect()
}

/// A press with its time, and the game as it leaves it.
fn pressed<'a>(trial: &mut Trial<'a>, press: Traversal) -> Option<(Traversal, Game<'a>)> {
    let (mut game, player) =
        (Game::new(trial.stage.physics), trial.stage.start(&press, press.from.position));
    let outcome = trial.stage.rehearse(&press, Some(&mut game), player, |_, _, _| ())?;
    let Manoeuvre::Press(own) = press.manoeuvre else { return None };
    let manoeuvre = Manoeuvre::Press(Press { seconds: outcome.seconds, ..own });
    Some((Traversal { manoeuvre, seconds: outcome.seconds, ..press }, game))
}
