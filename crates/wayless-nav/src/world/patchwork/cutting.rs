//! From a panel and the cutters that touch it to its parts.

use glam::{IVec3, Vec3, Vec3Swizzles};
use wayless_core::data::{CLEARANCE, Cutter, Effect};
use wayless_geom::plan::Line;
use wayless_geom::{Aabb, Placement, Plane, grid};
use wayless_world::{Door, Stance};

use super::Patchwork;
use super::panel::Panel;
use super::parts::{Part, Patch};
use crate::Area;

/// A cell is halved if more cutters than this touch it, so that a change in a wide open place
/// stays local,
const FEW: usize = 3;
/// unless it is no longer than this.
const SMALL: f32 = 192.0;

/// A hull rests this far over its floor.
pub(super) const REST: IVec3 = IVec3::new(0, 0, (CLEARANCE as f64 * grid::TICKS) as i32);

#[derive(Default)]
pub(super) struct Recut {
    pub(super) retired: Vec<u32>,
    pub(super) parts: Vec<Part>,
}

struct Cutting<'a> {
    patchwork: &'a Patchwork,
    panel: &'a Panel,
    /// Its sectors now, each with its cell.
    pieces: Vec<(u32, u32)>,
    changed: &'a [Aabb],
    recut: Recut,
}

impl Patchwork {
    /// Cuts afresh the cells of a panel that touch any of `changed`.
    pub(super) fn cut(&self, index: u32, changed: &[Aabb]) -> Recut {
        let (panel, overlay) = (self.panel(index), self.overlay());
        if !changed.iter().any(|bounds| panel.may_meet(bounds)) {
            return Recut::default();
        }
        let cell_of = |sector: u32| self.pieces[sector as usize].as_ref().map_or(1, |it| it.cell);
        let pieces = overlay.pieces[index as usize].iter().map(|&it| (it, cell_of(it))).collect();
        let mut cutting =
            Cutting { patchwork: self, panel, pieces, changed, recut: Recut::default() };
        let near = overlay.cutters.touching(with_headroom(panel.bounds));
        let near: Vec<_> =
            near.filter(|(slot, it)| *slot != panel.owner && panel.may_meet(&it.bounds)).collect();
        cutting.descend(panel.whole(), panel.bounds, &near, true);
        // Most of the pieces that lie away from the change come out as they were.
        let Recut { mut retired, mut parts } = cutting.recut;
        parts.retain(|part| {
            let is_it = |&sector: &u32| {
                let Some(piece) = &self.pieces[sector as usize] else {
                    return panel.is_all_of(part);
                };
                (piece.cell, self.nav.data.floor.sectors[sector as usize].area)
                    == (part.cell, part.area)
                    && piece.polygon.has_the_edges_of(&part.polygon)
            };
            retired.iter().position(is_it).map(|same| retired.swap_remove(same)).is_none()
        });
        Recut { retired, parts }
    }
}

fn with_headroom(bounds: Aabb) -> Aabb {
    bounds.grown(Vec3::Z)
}

impl Cutting<'_> {
    /// `is_due` if the cell must be cut whether or not the change touches it.
    fn descend(&mut self, mut cell: Part, bounds: Aabb, cutters: &[(u32, &Cutter)], is_due: bool) {
        if !is_due && !self.changed.iter().any(|changed| changed.touches(&bounds)) {
            return;
        }
        let (own, size) = (cell.cell, (bounds.max - bounds.min).xy());
        let is_crowded = cutters.len() > FEW && size.max_element() > SMALL;
        let middle = grid::snap(bounds.centre().round().as_dvec3());
        let across = Plane::of_box(middle, middle)[2 * size.max_position() + 1];
        let line = Line::on_floor(&self.panel.low, &across);
        let Some(other) = is_crowded.then(|| cell.polygon.split_off(&line)).flatten() else {
            let is_within = |cell: u32| cell >= own && cell >> (cell.ilog2() - own.ilog2()) == own;
            self.retire(is_within);
            let parts = self.parts_of(cell, bounds, cutters);
            return self.recut.parts.extend(parts);
        };
        // If it was whole till now, both halves are new.
        let was_whole = self.retire(|cell| cell == own) || is_due && own > 1;
        let area = cell.area;
        for (polygon, half) in [cell.polygon, other].into_iter().zip(0..) {
            let bounds = self.panel.bounds_of(&polygon);
            let touches =
                |(_, cutter): &(u32, &Cutter)| cutter.bounds.touches(&with_headroom(bounds));
            let near: Vec<_> = cutters.iter().copied().filter(touches).collect();
            self.descend(Part { polygon, area, cell: 2 * own + half }, bounds, &near, was_whole);
        }
    }

    /// Retires the pieces in some cells, and says whether there were any.
    fn retire(&mut self, is_chosen: impl Fn(u32) -> bool) -> bool {
        let before = self.recut.retired.len();
        let chosen = self.pieces.iter().filter(|&&(_, cell)| is_chosen(cell));
        self.recut.retired.extend(chosen.map(|&(sector, _)| sector));
        self.recut.retired.len() > before
    }

    fn parts_of(&self, cell: Part, bounds: Aabb, cutters: &[(u32, &Cutter)]) -> Vec<Part> {
        let (panel, mut parts) = (self.panel, vec![cell]);
        let cuts = |effect: Effect| effect.blocks() || effect == Effect::Pane && panel.is_top();
        let (mut patches, mut low) = (Vec::new(), Vec::new());
        for &(slot, cutter) in cutters.iter().filter(|(_, cutter)| cuts(cutter.effect)) {
            // Of two tops that are level, the earlier has the floor that they share.
            let hides = panel.is_top() && slot < panel.owner && cutter.effect.top().is_some();
            let planes = cutter.planes(Stance::Crouched).iter().copied();
            let holds = |plane: &Plane| hides && plane.normal().z > 0;
            if let Some(patch) = Patch::behind(planes, |plane| self.floor_for(plane), holds) {
                patch.remove(&mut parts);
                patches.push(patch);
            }
            low.extend(self.overhangs(cutter).then_some(cutter));
        }
        if parts.iter().any(Part::is_sliver) {
            patches.iter().for_each(|patch| patch.part_slivers(&mut parts));
        }
        if panel.is_top() {
            self.patchwork.fit_to_level(panel, bounds, &mut parts);
        }
        for cutter in low {
            let floor = |plane: &Plane| self.floor_for(plane).translated(REST);
            let planes = cutter.planes(Stance::Standing).iter().copied();
            Patch::behind(planes, floor, |_| false)
                .inspect(|it| it.paint(&mut parts, Area::CROUCH));
        }
        for (_, cutter) in cutters {
            match cutter.effect {
                Effect::Paint(flags) => self.patch_of(cutter).paint(&mut parts, flags),
                Effect::Clear => self.clear(cutter, &mut parts),
                _ => {}
            }
        }
        parts
    }

    /// The side of the real floor that makes `plane` cut the most. A top that is among the bumps
    /// is one more bump, though.
    fn floor_for(&self, plane: &Plane) -> Plane {
        let is_slope = plane.normal().z > 0 && !self.patchwork.tread.stands_on(plane);
        if is_slope { self.panel.low } else { self.panel.high }
    }

    /// Whether there may be floor under a cutter that only the crouched hull fits on.
    fn overhangs(&self, cutter: &Cutter) -> bool {
        let undersides = cutter.planes(Stance::Crouched).iter().filter(|it| it.normal().z < 0);
        let mut lines = undersides.map(|plane| Line::on_floor(&self.panel.high, plane));
        self.patchwork.nav.profile().crouched.is_some()
            && lines.any(|line| self.panel.outline.placement(&line) != Placement::Back)
    }

    fn patch_of(&self, cutter: &Cutter) -> Patch {
        let floor =
            |plane: &Plane| if plane.normal().z > 0 { self.panel.low } else { self.panel.high };
        let planes = cutter.planes(Stance::Standing).iter().copied();
        Patch::behind(planes, floor, |_| true).unwrap_or_default()
    }

    /// Makes plain the floor that was in a mover's way, but for what is in another's.
    fn clear(&self, cutter: &Cutter, parts: &mut Vec<Part>) {
        let mut cleared = Vec::new();
        let is_in_the_way = |area: Area| area.contains(Area::MOVER);
        self.patch_of(cutter).take(parts, is_in_the_way, |part| cleared.push(part));
        let movers = &self.patchwork.nav.data.scene.movers;
        for mover in movers.iter().filter(|mover| mover.door != Door::Open) {
            let (body, offset) = (mover.body.solids(Stance::Standing), mover.start_offset());
            let near = cutter.bounds.translated(-offset);
            if mover.body.bounds().touches(&near) {
                for other in Cutter::of_body(body, offset, 0.0, Effect::Shut) {
                    self.patch_of(&other).take(&mut cleared, |_| true, |part| parts.push(part));
                }
            }
        }
        parts
            .extend(cleared.into_iter().map(|part| Part { area: part.area - Area::MOVER, ..part }));
    }
}
