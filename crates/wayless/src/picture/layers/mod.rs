//! One module for each kind of thing in a picture. Each adds its shapes and its keys to a `Drawing`.

mod findings;
mod leaves;
mod level;
mod links;
mod overlaps;
mod places;
mod route;
mod sectors;
mod tactics;
mod traversals;
mod trips;
mod volumes;
mod walls;
mod waypoints;

use super::drawing::Drawing;
use super::survey::Survey;
use super::{Layer, Options, palette};
use crate::{Post, Stance, VolumeKind};
#[cfg(feature = "view")]
pub(super) use volumes::draw_with_portals as draw_volume;

pub(super) fn draw(survey: &Survey, options: &Options, drawing: &mut Drawing) {
    for &layer in &options.layers {
        draw_layer(survey, layer, options.stance, drawing);
        if layer == Layer::Sectors && !options.layers.contains(&Layer::Level) {
            walls::draw(survey, drawing);
        }
    }
    draw_extras(survey, options, drawing);
}

pub(super) fn draw_layer(survey: &Survey, layer: Layer, stance: Stance, drawing: &mut Drawing) {
    let light = |post: &Post| survey.nav.light_at(post.position).unwrap_or(1.0);
    match layer {
        Layer::Level => level::draw(survey, drawing),
        Layer::Sectors => sectors::draw(survey, drawing),
        Layer::Links => links::draw(survey, drawing),
        Layer::Ground => volumes::draw(survey, VolumeKind::Ground, stance, drawing),
        Layer::Air => volumes::draw(survey, VolumeKind::Air, stance, drawing),
        Layer::Water => volumes::draw(survey, VolumeKind::Water, stance, drawing),
        Layer::Gravity => volumes::draw_gravity(survey, stance, drawing),
        Layer::Overlaps => overlaps::draw(survey, stance, drawing),
        Layer::Portals => overlaps::draw_portals(survey, stance, drawing),
        Layer::Leaves => leaves::draw(survey, stance, drawing),
        Layer::Places => places::draw(survey, drawing),
        Layer::Traversals => traversals::draw(survey, drawing),
        Layer::Waypoints => waypoints::draw(survey, stance, drawing),
        Layer::Tactics => tactics::draw(survey, drawing),
        Layer::Exposure => {
            tactics::draw_posts(survey, |post| post.exposure, ["hidden", "exposed"], drawing);
        }
        Layer::Traffic => {
            tactics::draw_posts(survey, |post| post.traffic.sqrt(), ["quiet", "busy"], drawing);
        }
        Layer::Light => tactics::draw_posts(survey, light, ["dark", "bright"], drawing),
    }
}

/// All of `options` that is no layer.
pub(super) fn draw_extras(survey: &Survey, options: &Options, drawing: &mut Drawing) {
    for volume in options.volumes.iter().filter_map(|&id| survey.nav.volume(id)) {
        volumes::draw_whole(survey, volume, palette::distinct(volume.id().0), drawing);
    }
    for (ending, path) in &options.trips {
        trips::draw(survey, *ending, path, drawing);
    }
    if let Some(report) = &options.report {
        findings::draw(survey, report, drawing);
    }
    for corridor in &options.corridors {
        route::draw_corridor(survey, corridor, drawing);
    }
    for route in &options.varied {
        route::draw_varied(survey, route, drawing);
    }
    for route in &options.routes {
        route::draw(survey, route, drawing);
    }
    if let Some(ends) = options.missed {
        route::draw_miss(survey, ends, options.routes.last(), drawing);
    }
}
