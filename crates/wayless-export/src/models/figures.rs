//! What OBJ and glTF draw: named sets of polygons and lines, at hull origins.

use std::collections::BTreeMap;

use glam::DVec3;
use wayless_nav::{Area, Nav, VolumeKind};
use wayless_world::Stance;

/// One object of the scene.
pub(crate) struct Figure {
    /// Our own words, and nothing from the map.
    pub name: String,
    pub colour: [f32; 4],
    pub is_lines: bool,
    /// Convex polygons, or else lines.
    pub parts: Vec<Vec<DVec3>>,
}

/// A sector is drawn with the first of these that it has.
const FLOORS: [(Area, &str, [f32; 4]); 6] = [
    (Area::HAZARD, "hazard", [0.9, 0.2, 0.1, 1.0]),
    (Area::TRIGGER, "trigger", [0.7, 0.3, 0.9, 1.0]),
    (Area::MOVER, "mover", [0.9, 0.6, 0.1, 1.0]),
    (Area::WATER, "water", [0.1, 0.4, 0.9, 1.0]),
    (Area::CROUCH, "crouch", [0.8, 0.8, 0.2, 1.0]),
    (Area::empty(), "floor", [0.2, 0.7, 0.4, 1.0]),
];
/// A traversal's line has a corner for this many ticks.
const STRIDE: usize = 8;

pub(crate) fn figures(nav: &Nav, with_volumes: bool) -> Vec<Figure> {
    let mut figures: BTreeMap<String, Figure> = BTreeMap::new();
    let mut add = |name: String, colour, is_lines, part| {
        let new = Figure { name: name.clone(), colour, is_lines, parts: Vec::new() };
        figures.entry(name).or_insert(new).parts.push(part);
    };
    for sector in nav.sectors() {
        let (_, name, colour) =
            FLOORS.into_iter().find(|it| sector.area().contains(it.0)).unwrap_or(FLOORS[5]);
        match sector.is_reachable() {
            true => add(format!("sectors-{name}"), colour, false, sector.corners().collect()),
            false => add(
                "sectors-unreachable".into(),
                [0.4, 0.4, 0.4, 1.0],
                false,
                sector.corners().collect(),
            ),
        }
    }
    for traversal in nav.traversals() {
        let path = traversal.path().into_iter().step_by(STRIDE).chain([traversal.ends()[1]]);
        let name = format!("traversals-{}", traversal.kind().name());
        add(name, [1.0, 0.5, 0.0, 1.0], true, path.collect());
    }
    for volume in nav.volumes().filter(|it| with_volumes && it.stance() == Stance::Standing) {
        for (_, face) in volume.faces() {
            let name = format!("volumes-{}", volume_name(volume.kind()));
            add(name, [0.5, 0.7, 1.0, 0.15], false, face);
        }
    }
    figures.into_values().collect()
}

pub(crate) fn volume_name(kind: VolumeKind) -> &'static str {
    match kind {
        VolumeKind::Ground => "ground",
        VolumeKind::Water => "water",
        _ => "air",
    }
}

pub(crate) fn counts(nav: &Nav) -> [(&'static str, usize); 2] {
    [("sectors", nav.sectors().len()), ("traversals", nav.traversals().len())]
}
