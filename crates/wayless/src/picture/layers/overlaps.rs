//! The overlaps between ground volumes, and their portal faces.

use glam::DVec3;
use rayon::prelude::*;

use super::volumes::{foot, pane, upright};
use crate::picture::drawing::{Drawing, Symbol};
use crate::picture::survey::Survey;
use crate::picture::{clip, palette};
use crate::{Overlap, Stance, Volume, VolumeKind};

pub(super) fn draw(survey: &Survey, stance: Stance, drawing: &mut Drawing) {
    let underside = |overlap: Overlap| {
        let faces = overlap.faces().into_iter().map(|face| upright(survey, face));
        let downward = |face: &Vec<DVec3>| -clip::area_vector(face).z;
        Some((faces.max_by(|a, b| downward(a).total_cmp(&downward(b)))?, overlap.is_walk()))
    };
    for (face, is_walk) in each(survey, stance, underside).into_iter().flatten() {
        let (colour, label) = match is_walk {
            true => (palette::OVERLAP, "overlap, with a walk"),
            false => (palette::HAZARD_EDGE, "overlap, no walk"),
        };
        drawing.explain(Symbol::Patch, colour, label);
        pane(face, colour, [0.06, 0.4], drawing);
    }
}

pub(super) fn draw_portals(survey: &Survey, stance: Stance, drawing: &mut Drawing) {
    let of_walk = |overlap: Overlap| overlap.is_walk().then(|| overlap.portals().concat());
    for faces in each(survey, stance, of_walk).into_iter().flatten() {
        portals(survey, &faces, 0.12, drawing);
    }
}

/// Draws the feet of those that stand upright.
pub(super) fn portals(survey: &Survey, faces: &[Vec<DVec3>], opacity: f32, drawing: &mut Drawing) {
    for face in faces.iter().map(|face| upright(survey, face.clone())) {
        if clip::area_vector(&face).normalize_or(DVec3::Z).z.abs() < 0.7 {
            drawing.explain(Symbol::Patch, palette::PORTAL, "portal, into the next volume");
            pane(foot(survey, &face), palette::PORTAL, [opacity, 3.0 * opacity], drawing);
        }
    }
}

fn each<T: Send>(survey: &Survey, stance: Stance, work: impl Fn(Overlap) -> T + Sync) -> Vec<T> {
    let is_shown = |it: &Volume| it.kind() == VolumeKind::Ground && it.stance() == stance;
    let volumes: Vec<_> = survey.nav.volumes().filter(is_shown).collect();
    let later = |own: &Volume<'_>| -> Vec<T> {
        let overlaps = own.overlaps_with(|other| other.id() > own.id() && is_shown(&other));
        overlaps.into_iter().map(&work).collect()
    };
    volumes.par_iter().flat_map_iter(later).collect()
}
