//! One module for each kind of thing in a picture. Each adds its shapes and its keys to a `Drawing`.

mod findings;
mod links;
mod places;
mod route;
mod sectors;
mod tactics;
mod traversals;
mod trips;
mod volumes;
mod walls;
mod waypoints;

use std::cell::LazyCell;

use super::drawing::Drawing;
use super::survey::Survey;
use super::{Layer, Options};
use crate::{Post, VolumeKind};

pub(super) fn draw(survey: &Survey, options: &Options, drawing: &mut Drawing) {
    let (nav, stance) = (survey.nav, options.stance);
    let tactics = LazyCell::new(|| nav.tactics());
    let posts = |value: &dyn Fn(&Post) -> f64, labels, drawing: &mut Drawing| {
        tactics::draw_posts((survey, &tactics), value, labels, drawing);
    };
    for layer in &options.layers {
        match layer {
            Layer::Sectors => {
                sectors::draw(survey, drawing);
                walls::draw(survey, drawing);
            }
            Layer::Links => links::draw(survey, drawing),
            Layer::Ground => volumes::draw(survey, VolumeKind::Ground, stance, drawing),
            Layer::Air => volumes::draw(survey, VolumeKind::Air, stance, drawing),
            Layer::Water => volumes::draw(survey, VolumeKind::Water, stance, drawing),
            Layer::Overlaps => volumes::draw_overlaps(survey, stance, drawing),
            Layer::Places => places::draw(survey, drawing),
            Layer::Traversals => traversals::draw(survey, drawing),
            Layer::Waypoints => waypoints::draw(survey, stance, drawing),
            Layer::Tactics => tactics::draw(survey, &tactics, drawing),
            Layer::Exposure => posts(&|it| it.exposure, ["hidden", "exposed"], drawing),
            Layer::Traffic => posts(&|it| it.traffic.sqrt(), ["quiet", "busy"], drawing),
            Layer::Light => {
                posts(&|it| nav.light_at(it.position).unwrap_or(1.0), ["dark", "bright"], drawing)
            }
        }
    }
    for volume in options.volumes.iter().filter_map(|&id| nav.volume(id)) {
        volumes::draw_whole(survey, volume, drawing);
    }
    for (ending, path) in &options.trips {
        trips::draw(survey, *ending, path, drawing);
    }
    if let Some(report) = &options.report {
        findings::draw(survey, report, drawing);
    }
    for route in &options.routes {
        route::draw(survey, route, drawing);
    }
}
