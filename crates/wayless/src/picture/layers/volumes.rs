//! Volumes and overlaps.

use glam::DVec3;

use crate::picture::clip;
use crate::picture::drawing::{Drawing, Pen, Symbol};
use crate::picture::palette::{self, Colour};
use crate::picture::survey::{Rank, Survey};
use crate::{BoundKind, Stance, Volume, VolumeKind};

/// How much of a gravity plane is drawn, in hull heights. All of it would hide the floor.
const CURTAIN: f64 = 0.5;

pub(super) fn draw(survey: &Survey, kind: VolumeKind, stance: Stance, drawing: &mut Drawing) {
    for volume in survey.nav.volumes().filter(|it| it.kind() == kind && it.stance() == stance) {
        match kind {
            VolumeKind::Ground => ground(survey, volume, drawing),
            VolumeKind::Water => {
                drawing.explain(Symbol::Patch, palette::WATER, "water volume");
                for (_, face) in faces(survey, volume) {
                    pane(face, palette::WATER, [0.06, 0.7], drawing);
                }
            }
            _ => {
                drawing.explain(Symbol::Dash, palette::AIR, "air volume");
                for (_, face) in faces(survey, volume) {
                    drawing.outline(&face, Pen { colour: palette::AIR.with_w(0.12), width: 0.8 });
                }
            }
        }
    }
}

pub(super) fn draw_whole(survey: &Survey, volume: Volume, drawing: &mut Drawing) {
    for (kind, face) in faces(survey, volume) {
        if kind == BoundKind::Gravity {
            gravity_plane(face, drawing);
        } else {
            pane(face, palette::distinct(volume.id().0), [0.15, 1.0], drawing);
        }
    }
}

pub(super) fn draw_overlaps(survey: &Survey, stance: Stance, drawing: &mut Drawing) {
    let is_shown =
        |volume: &Volume| volume.kind() == VolumeKind::Ground && volume.stance() == stance;
    for overlap in survey.nav.overlaps().filter(|overlap| overlap.volumes().iter().all(is_shown)) {
        let (colour, label) = match overlap.is_walk() {
            true => (palette::OVERLAP, "overlap"),
            false => (palette::HAZARD_EDGE, "overlap, no walk"),
        };
        drawing.explain(Symbol::Patch, colour, label);
        let faces = overlap.faces().into_iter().map(|face| upright(survey, face));
        let downward = |face: &Vec<DVec3>| -clip::area_vector(face).z;
        if let Some(underside) = faces.max_by(|a, b| downward(a).total_cmp(&downward(b))) {
            pane(underside, colour, [0.06, 0.4], drawing);
        }
    }
}

fn ground(survey: &Survey, volume: Volume, drawing: &mut Drawing) {
    let faces = faces(survey, volume);
    let Some((_, floor)) = faces.iter().find(|(kind, _)| *kind == BoundKind::Floor) else { return };
    let middle = floor.iter().sum::<DVec3>() / floor.len() as f64;
    let sector = survey.under(middle + DVec3::Z * survey.stature / 2.0);
    if sector.is_some_and(|(sector, _)| survey.rank(sector) == Rank::Remote) {
        return;
    }
    drawing.explain(Symbol::Patch, palette::distinct(0), "ground volume");
    // A generalised floor lies under the sectors, which would hide it.
    let lift = DVec3::Z * sector.map_or(0.0, |(_, height)| (height - middle.z).max(0.0));
    let lifted = floor.iter().map(|corner| corner + lift).collect();
    pane(lifted, palette::distinct(volume.id().0), [0.22, 0.9], drawing);
    let normal = clip::area_vector(floor);
    let over = |point: DVec3| normal.dot(point - middle) / normal.z - CURTAIN * survey.stature;
    for (_, face) in faces.iter().filter(|(kind, _)| *kind == BoundKind::Gravity) {
        gravity_plane(clip::keep_behind(face, over), drawing);
    }
}

fn gravity_plane(face: Vec<DVec3>, drawing: &mut Drawing) {
    drawing.explain(Symbol::Patch, palette::GRAVITY, "gravity plane");
    pane(face, palette::GRAVITY, [0.2, 0.5], drawing);
}

/// A clear face with an outline, each of its own opacity.
fn pane(face: Vec<DVec3>, colour: Colour, [fill, edge]: [f32; 2], drawing: &mut Drawing) {
    drawing.outline(&face, Pen { colour: colour.with_w(edge), width: 1.0 });
    drawing.face(face, |_| colour.with_w(fill));
}

fn faces(survey: &Survey, volume: Volume) -> Vec<(BoundKind, Vec<DVec3>)> {
    volume.faces().into_iter().map(|(kind, face)| (kind, upright(survey, face))).collect()
}

fn upright(survey: &Survey, face: Vec<DVec3>) -> Vec<DVec3> {
    face.into_iter().map(|corner| survey.upright(corner)).collect()
}
