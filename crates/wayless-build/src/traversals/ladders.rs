//! Ladders.

use glam::{Vec2, Vec3, Vec3Swizzles};
use wayless_core::data::{Launch, Manoeuvre, RunUp, Site, Traversal};
use wayless_core::pilot::heading;
use wayless_geom::Aabb;
use wayless_nav::TraversalKind;
use wayless_world::{SceneTrigger, Stance, TriggerKind};

use super::choice::Proposal;
use super::survey::Survey;
use super::tuning::{BESIDE, INSET, SLOW, START_UP, WAIST, WELL};

pub(super) fn propose(survey: &Survey) -> Vec<Proposal> {
    let ladders =
        survey.scene.triggers.iter().filter(|trigger| trigger.kind == TriggerKind::Ladder);
    ladders.flat_map(|ladder| climbs(survey, ladder)).collect()
}

/// Climbs that lead through `bounds` and back to their start.
pub(super) fn into(survey: &Survey, bounds: &Aabb) -> Vec<Traversal> {
    let ladders = survey.scene.triggers.iter().filter(|it| it.kind == TriggerKind::Ladder);
    let passing = ladders.filter(|it| it.body.solids(Stance::Standing).bounds().touches(bounds));
    let from_each_end = |ladder: &SceneTrigger| {
        let (reach, centre) =
            (ladder.body.solids(Stance::Standing).bounds(), ladder.body.points().bounds().centre());
        let near = reach.grown(Vec3::new(BESIDE.on(survey), BESIDE.on(survey), WAIST));
        let ends =
            survey.best_near(centre, &near, |it| Some(it.position.xy().distance(centre.xy())));
        ends.into_iter().map(move |end| {
            let (from, rise) =
                (survey.away_from(centre, end, WELL), bounds.centre().z - end.position.z);
            Traversal {
                manoeuvre: Manoeuvre::Climb { rung: centre.with_z(from.position.z) },
                seconds: 2.0 * (rise.abs() / survey.physics.ladder_speed() + START_UP),
                ..Traversal::new(TraversalKind::Ladder, from, from)
            }
        })
    };
    passing.flat_map(from_each_end).collect()
}

fn climbs(survey: &Survey, ladder: &SceneTrigger) -> Vec<Proposal> {
    let (bounds, rungs) =
        (ladder.body.solids(Stance::Standing).bounds(), ladder.body.points().bounds());
    let (centre, beside) = (bounds.centre(), BESIDE.on(survey));
    let mut reach = bounds.grown(Vec3::new(beside, beside, WAIST));
    reach.min.z -= survey.plain.jump_height(Stance::Standing);
    let distance = |site: Site| Some(site.position.xy().distance(centre.xy()));
    let mut ends = survey.best_near(centre, &reach, distance);
    ends.extend(survey.hubs.nearest_in_sight(survey, centre.with_z(bounds.min.z + WAIST)));
    // The side that one climbs is the one with room for the hull.
    let thin = (rungs.max - rungs.min).xy().min_position();
    let to_face = Vec3::AXES[thin] * ((bounds.max - bounds.min)[thin] / 2.0 - INSET);
    let mut open = vec![centre + to_face, centre - to_face];
    open.retain(|&face| !survey.scene.solids(Stance::Crouched).is_solid(face, 0.0));
    let climb = |from: Site, to: Site| {
        let rise = to.position.z - from.position.z;
        let away =
            |end: Site| if end.is_afloat() { end } else { survey.away_from(centre, end, WELL) };
        let (from, to) = (away(from), away(to));
        let height = (from.position.z + rise.signum() * WAIST).clamp(bounds.min.z, bounds.max.z);
        let mut ways = Vec::new();
        for rung in open.iter().chain([&centre]).map(|face| face.with_z(height)) {
            let orders = Traversal {
                manoeuvre: Manoeuvre::Climb { rung },
                seconds: rise.abs() / survey.physics.ladder_speed() + START_UP,
                speed: if rise < 0.0 { SLOW } else { 1.0 },
                ..Traversal::new(TraversalKind::Ladder, from, to)
            };
            let (takeoff, edge) = (from.position, heading(from.position, rung, Vec2::X));
            let run_up = Some(RunUp { takeoff, edge, launch: Launch::Jump });
            ways.extend([orders, Traversal { crouches: true, ..orders }]);
            ways.extend((rise > 0.0).then_some(Traversal { run_up, ..orders }));
        }
        (rise.abs() > survey.physics.step_height()).then(|| Proposal::any_of(ways))
    };
    ends.iter().flat_map(|&from| ends.iter().filter_map(move |&to| climb(from, to))).collect()
}
