//! The empty leaves of a BSP tree of free space, to set beside the volumes.

use glam::DVec3;
use wayless_geom::bsp::Tree;
use wayless_geom::{Aabb, Polytope};

use crate::picture::drawing::{Drawing, Pen, Symbol};
use crate::picture::palette;
use crate::picture::survey::Survey;
use crate::world::Collision;
use crate::{Stance, VolumeKind};

/// A box that holds more solids is halved first, which keeps the work linear.
const MOST_SOLIDS: usize = 256;
/// So many halvings at most, and so much work in what they leave: see `Tree::from_brushes_within`.
const DEPTH: u32 = 12;
const WORK: usize = 1 << 20;

pub(super) fn draw(survey: &Survey, stance: Stance, drawing: &mut Drawing) {
    let (data, room) = (survey.nav.data(), survey.room());
    let bounds = Aabb::around([room.min, room.max].map(|corner| survey.to_local(corner)));
    let sink = DVec3::Z * data.header.sink(stance);
    let is_on_floor = |leaf: &Polytope| {
        let at = survey.nav.frame().to_map(leaf.centre() - sink);
        let location = survey.nav.locate_as(stance, at);
        let volumes = location.volumes().iter().filter_map(|&id| survey.nav.volume(id));
        volumes.map(|volume| volume.kind() != VolumeKind::Air).reduce(|a, b| a || b)
    };
    for (number, leaf) in (0..).zip(leaves(data.scene.solids(stance), bounds, DEPTH)) {
        let Some(is_on_floor) = is_on_floor(&leaf) else { continue };
        let colour = palette::distinct(number).with_w(if is_on_floor { 0.55 } else { 0.2 });
        drawing.explain_ramp(Symbol::Dash, (palette::hue, ["", "a colour for each empty leaf"]));
        for face in leaf.faces() {
            let corners: Vec<_> = face.corners().map(|it| survey.of_local(it - sink)).collect();
            drawing.half_outline(&corners, Pen { colour, width: 1.0 });
        }
    }
}

fn leaves(solids: &Collision, bounds: Aabb, depth: u32) -> Vec<Polytope> {
    let cell = Polytope::cuboid(bounds.min.into(), bounds.max.into());
    let mut count = 0;
    solids.touching(&bounds, |_, _| count += 1);
    if count > MOST_SOLIDS && depth > 0 {
        let (axis, [mut low, mut high]) = ((bounds.max - bounds.min).max_position(), [bounds; 2]);
        (low.max[axis], high.min[axis]) = (bounds.centre()[axis], bounds.centre()[axis]);
        let halves =
            rayon::join(|| leaves(solids, low, depth - 1), || leaves(solids, high, depth - 1));
        return [halves.0, halves.1].concat();
    }
    let mut brushes = Vec::new();
    solids.near(&bounds, |planes| {
        let mut brush = cell.clone();
        planes.iter().for_each(|&plane| brush.clip(plane));
        brushes.push(brush);
    });
    let Some(tree) = Tree::from_brushes_within(brushes, WORK) else { return Vec::new() };
    tree.leaves_within(cell).filter(|leaf| !leaf.solid).map(|leaf| leaf.cell).collect()
}
