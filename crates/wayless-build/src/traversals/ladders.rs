//! Ladders.

use glam::{Vec3, Vec3Swizzles};
use wayless_core::data::{Launch, Manoeuvre, RunUp, Site, Traversal};
use wayless_core::pilot::heading;
use wayless_nav::TraversalKind;
use wayless_world::{SceneTrigger, Stance, TriggerKind};

use super::choice::Proposal;
use super::survey::Survey;

/// Floor this near a ladder is tried as an end of it.
const REACH: Vec3 = Vec3::new(40.0, 40.0, 24.0);

pub(super) fn propose(survey: &Survey) -> Vec<Proposal> {
    let ladders =
        survey.scene.triggers.iter().filter(|trigger| trigger.kind == TriggerKind::Ladder);
    ladders.flat_map(|ladder| climbs(survey, ladder)).collect()
}

fn climbs(survey: &Survey, ladder: &SceneTrigger) -> Vec<Proposal> {
    let (bounds, rungs) =
        (ladder.body.solids(Stance::Standing).bounds(), ladder.body.points().bounds());
    let (centre, mut sites) = (bounds.centre(), Vec::new());
    let mut reach = bounds.grown(REACH);
    reach.min.z -= survey.physics.jump_height(Stance::Standing);
    survey.sites_near(centre.xy(), &reach, |site| {
        sites.extend(
            reach
                .touches(&site.position.into())
                .then_some((site.position.xy().distance(centre.xy()), site)),
        );
    });
    let mut ends = survey.best_of_each_zone(sites);
    ends.extend(survey.hubs.nearest_in_sight(survey, centre.with_z(bounds.min.z + REACH.z)));
    // The side that one climbs is the one with room for the hull.
    let thin = (rungs.max - rungs.min).xy().min_position();
    let faces = [1.0, -1.0].map(|side| {
        centre + Vec3::AXES[thin] * side * ((bounds.max - bounds.min)[thin] / 2.0 - 0.5)
    });
    let open: Vec<Vec3> = faces
        .into_iter()
        .filter(|&face| !survey.scene.solids(Stance::Crouched).is_solid(face, 0.0))
        .collect();
    let climb = |from: Site, to: Site| {
        let rise = to.position.z - from.position.z;
        let away = |end: Site| {
            if end.is_afloat() {
                end
            } else {
                survey.moved(end, heading(centre, end.position, glam::Vec2::X) * 16.0, 0.5)
            }
        };
        let (from, to) = (away(from), away(to));
        let mut ways = Vec::new();
        for face in open.iter().chain([&centre]) {
            let via = face
                .with_z((from.position.z + rise.signum() * 24.0).clamp(bounds.min.z, bounds.max.z));
            let seconds = rise.abs() / survey.physics.ladder_speed() + 0.5;
            let orders = Traversal {
                manoeuvre: Manoeuvre::Climb { rung: via },
                seconds,
                speed: if rise < 0.0 { 0.35 } else { 1.0 },
                ..Traversal::new(TraversalKind::Ladder, from, to)
            };
            let (takeoff, edge) = (from.position, heading(from.position, via, glam::Vec2::X));
            let hop =
                Traversal { run_up: Some(RunUp { takeoff, edge, launch: Launch::Jump }), ..orders };
            ways.extend(
                [orders, Traversal { crouches: true, ..orders }]
                    .into_iter()
                    .chain((rise > 0.0).then_some(hop)),
            );
        }
        (rise.abs() > survey.physics.step_height()).then(|| Proposal::any_of(ways))
    };
    ends.iter().flat_map(|&from| ends.iter().filter_map(move |&to| climb(from, to))).collect()
}
