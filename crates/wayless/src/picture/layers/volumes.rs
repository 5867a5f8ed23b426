//! Volumes and their gravity planes.

use glam::DVec3;

use crate::picture::clip;
use crate::picture::drawing::{Drawing, Pen, Symbol};
use crate::picture::palette::{self, Colour};
use crate::picture::survey::{Rank, Survey};
use crate::{BoundKind, Stance, Volume, VolumeKind};

/// How much of an upright face is drawn, in hull heights. All of it would hide the floor.
const CURTAIN: f64 = 0.5;

pub(super) fn draw(survey: &Survey, kind: VolumeKind, stance: Stance, drawing: &mut Drawing) {
    for volume in of_kind(survey, kind, stance) {
        match kind {
            VolumeKind::Ground => ground(survey, volume, drawing),
            VolumeKind::Water => {
                drawing.explain(Symbol::Patch, palette::WATER, "water, to swim in");
                for (_, face) in faces(survey, volume) {
                    pane(face, palette::WATER, [0.06, 0.7], drawing);
                }
            }
            _ => {
                drawing.explain(Symbol::Dash, palette::AIR, "edge of open air");
                for (_, face) in faces(survey, volume) {
                    let pen = Pen { colour: palette::AIR.with_w(0.2), width: 0.8 };
                    drawing.half_outline(&face, pen);
                }
            }
        }
    }
}

pub(super) fn draw_whole(survey: &Survey, volume: Volume, colour: Colour, drawing: &mut Drawing) {
    for (kind, face) in faces(survey, volume) {
        if kind == BoundKind::Gravity {
            gravity_plane(face, drawing);
        } else {
            pane(face, colour, [0.15, 1.0], drawing);
        }
    }
}

/// With the faces through which one walks out of it.
#[cfg(feature = "view")]
pub(in crate::picture) fn draw_with_portals(
    survey: &Survey,
    volume: Volume,
    drawing: &mut Drawing,
) {
    drawing.explain(Symbol::Patch, palette::AIR, "bound");
    draw_whole(survey, volume, palette::AIR, drawing);
    let is_ground = |it: Volume| [it, volume].iter().all(|it| it.kind() == VolumeKind::Ground);
    for overlap in volume.overlaps_with(is_ground).into_iter().filter(|it| it.is_walk()) {
        let side = usize::from(overlap.volumes()[1].id() == volume.id());
        super::overlaps::portals(survey, &overlap.portals()[side], 0.25, drawing);
    }
}

pub(super) fn draw_gravity(survey: &Survey, stance: Stance, drawing: &mut Drawing) {
    for volume in of_kind(survey, VolumeKind::Ground, stance) {
        let faces = faces(survey, volume);
        if floor_of(survey, &faces).is_some() {
            for (_, face) in faces.iter().filter(|(kind, _)| *kind == BoundKind::Gravity) {
                gravity_plane(foot(survey, face), drawing);
            }
        }
    }
}

fn of_kind<'a>(
    survey: &Survey<'a>,
    kind: VolumeKind,
    stance: Stance,
) -> impl Iterator<Item = Volume<'a>> {
    survey.nav.volumes().filter(move |it| it.kind() == kind && it.stance() == stance)
}

fn ground(survey: &Survey, volume: Volume, drawing: &mut Drawing) {
    if let Some(floor) = floor_of(survey, &faces(survey, volume)) {
        drawing
            .explain_ramp(Symbol::Patch, (palette::hue, ["", "a colour for each ground volume"]));
        pane(floor, palette::distinct(volume.id().0), [0.22, 0.9], drawing);
    }
}

/// A ground volume's floor, unless it is far from play.
fn floor_of(survey: &Survey, faces: &[(BoundKind, Vec<DVec3>)]) -> Option<Vec<DVec3>> {
    let (_, floor) = faces.iter().find(|(kind, _)| *kind == BoundKind::Floor)?;
    let middle = floor.iter().sum::<DVec3>() / floor.len() as f64;
    let sector = survey.under(middle + DVec3::Z * survey.stature / 2.0);
    // A generalised floor lies under the sectors, which would hide it.
    let lift = DVec3::Z * sector.map_or(0.0, |(_, height)| (height - middle.z).max(0.0));
    let is_in_play = sector.is_none_or(|(sector, _)| survey.rank(sector) > Rank::Remote);
    is_in_play.then(|| floor.iter().map(|corner| corner + lift).collect())
}

/// The part of a face that is just over its lower edge.
pub(super) fn foot(survey: &Survey, face: &[DVec3]) -> Vec<DVec3> {
    let normal = clip::area_vector(face);
    let inward = |[from, to]: [DVec3; 2]| normal.cross(to - from).normalize_or_zero();
    let lowness = |edge: &[DVec3; 2]| inward(*edge).z * edge[0].distance(edge[1]);
    let Some(edge) = clip::edges(face).max_by(|a, b| lowness(a).total_cmp(&lowness(b))) else {
        return Vec::new();
    };
    clip::keep_behind(face, |point| inward(edge).dot(point - edge[0]) - CURTAIN * survey.stature)
}

fn gravity_plane(face: Vec<DVec3>, drawing: &mut Drawing) {
    drawing.explain(Symbol::Patch, palette::GRAVITY, "gravity plane, over a drop");
    pane(face, palette::GRAVITY, [0.2, 0.5], drawing);
}

/// A clear face with an outline, each of its own opacity.
pub(super) fn pane(
    face: Vec<DVec3>,
    colour: Colour,
    [fill, edge]: [f32; 2],
    drawing: &mut Drawing,
) {
    drawing.outline(&face, Pen { colour: colour.with_w(edge), width: 1.0 });
    drawing.face(face, |_| colour.with_w(fill));
}

fn faces(survey: &Survey, volume: Volume) -> Vec<(BoundKind, Vec<DVec3>)> {
    volume.faces().into_iter().map(|(kind, face)| (kind, upright(survey, face))).collect()
}

pub(super) fn upright(survey: &Survey, face: Vec<DVec3>) -> Vec<DVec3> {
    face.into_iter().map(|corner| survey.upright(corner)).collect()
}
