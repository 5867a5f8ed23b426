//! One module for each kind of thing in a picture. Each adds its shapes and its keys to a `Drawing`.

mod findings;
mod links;
mod places;
mod route;
mod sectors;
mod traversals;
mod trips;
mod volumes;
mod walls;
mod waypoints;

use super::drawing::Drawing;
use super::survey::Survey;
use super::{Layer, Options};
use crate::VolumeKind;

pub(super) fn draw(survey: &Survey, options: &Options, drawing: &mut Drawing) {
    let stance = options.stance;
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
        }
    }
    for volume in options.volumes.iter().filter_map(|&id| survey.nav.volume(id)) {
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
