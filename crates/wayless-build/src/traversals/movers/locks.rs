//! Buttons and triggers that open a way somewhere else.

use glam::{Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;
use wayless_core::data::{Data, Manoeuvre, NONE, Press, Site, Traversal};
use wayless_core::pilot::heading;
use wayless_core::route::Router;
use wayless_nav::{Filter, TraversalKind};
use wayless_world::{Activator, Game, Stance};

use super::{bounds_at, is_shot, moves};
use crate::traversals::survey::{Survey, column};
use crate::traversals::trial::{Trial, idle};

/// A button is shot from no farther than this.
const RANGE: f32 = 768.0;

fn is_fired_from_afar(by: &Activator) -> bool {
    matches!(by, Activator::Mover(_) | Activator::Trigger(_))
}

pub(in crate::traversals) fn has_locks(data: &Data) -> bool {
    data.scene
        .movers
        .iter()
        .flat_map(|mover| &mover.activations)
        .any(|way| is_fired_from_afar(&way.by))
}

/// The moves that a button or a trigger elsewhere makes possible, each after its press.
pub(in crate::traversals) fn unlock(survey: &Survey) -> Vec<Traversal> {
    let of_mover = |index: usize| {
        let (mut trial, mut router, mut pairs) =
            (Trial::new(survey), Router::default(), Vec::new());
        let ways = survey.scene.movers[index]
            .activations
            .iter()
            .filter(|way| is_fired_from_afar(&way.by) && !way.partial);
        let presses: Vec<_> = ways
            .take(4)
            .flat_map(|way| presses(survey, index, &way.by))
            .filter_map(|press| pressed(&mut trial, press))
            .collect();
        let is_known = |ways: &Vec<Traversal>| {
            survey.traversals.iter().any(|known| {
                known.mover() == Some(index as u32)
                    && known.to == ways[0].to
                    && survey.zone(known.from) == survey.zone(ways[0].from)
            })
        };
        for ways in moves(survey, index, true)
            .into_iter()
            .filter(|ways| !presses.is_empty() && !is_known(ways))
        {
            let mut walk = |press: &Traversal| {
                router.seconds_between(survey, [press.to, ways[0].from], &Filter::default())
            };
            let mut starts: Vec<_> = presses
                .iter()
                .filter_map(|(press, game)| Some((walk(press)?, *press, game.clone())))
                .collect();
            starts.sort_by(|a, b| a.0.total_cmp(&b.0));
            pairs.extend(starts.into_iter().take(2).filter_map(|(walk, press, mut game)| {
                idle(&mut game, walk + 0.25);
                let opened =
                    ways.iter().find_map(|orders| trial.prove_in(*orders, Some(game.clone())))?;
                let seconds = press.seconds + walk + opened.seconds;
                Some([Traversal { kind: opened.kind, seconds, ..press }, opened])
            }));
        }
        pairs
    };
    let pairs: Vec<[Traversal; 2]> = (0..survey.scene.movers.len())
        .into_par_iter()
        .with_max_len(1)
        .flat_map_iter(of_mover)
        .collect();
    let ids = (survey.traversals.len() + 1..).step_by(2);
    pairs
        .into_iter()
        .zip(ids)
        .flat_map(|([press, opened], then)| [press.opening(then), opened])
        .collect()
}

/// Ways to set `by` off from each zone near it.
fn presses(survey: &Survey, mover: usize, by: &Activator) -> Vec<Traversal> {
    let (button, bounds, shoots) = match *by {
        Activator::Mover(opener) => (
            Some(opener as u32),
            bounds_at(&survey.scene.movers[opener], Vec3::ZERO),
            is_shot(&survey.scene.movers[opener]),
        ),
        Activator::Trigger(trigger) => {
            (None, survey.scene.triggers[trigger].body.solids(Stance::Standing).bounds(), false)
        }
        _ => return Vec::new(),
    };
    let (centre, mut sites) = (bounds.centre(), Vec::new());
    let reach =
        if shoots { column(centre, RANGE, RANGE, RANGE) } else { bounds.grown(Vec3::splat(24.0)) };
    survey.sites_near(centre.xy(), &reach, |site| {
        let look = survey.scene.points.trace(
            survey.physics.eyes_at(site.position, Stance::Standing),
            centre,
            0.0,
        );
        let is_usable =
            reach.touches(&site.position.into()) && (!shoots || bounds.touches(&look.end.into()));
        sites.extend(is_usable.then_some((site.position.distance(centre), site)));
    });
    let press = |site: Site| {
        let from = survey.moved(site, heading(centre, site.position, Vec2::X) * 8.0, 0.5);
        let (point, seconds) = (if shoots { from.position } else { centre }, 1.0);
        let press = Press { mover: mover as u32, button, shoots, point, seconds, then: NONE };
        Traversal {
            manoeuvre: Manoeuvre::Press(press),
            seconds,
            ..Traversal::new(TraversalKind::Door, from, from)
        }
    };
    survey.best_of_each_zone(sites).into_iter().take(2).map(press).collect()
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
