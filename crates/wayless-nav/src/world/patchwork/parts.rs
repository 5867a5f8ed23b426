//! Convex parts of a panel, and how a convex patch is taken out of them.

use smallvec::SmallVec;
use wayless_core::data::TOLERANCE;
use wayless_geom::plan::{Line, Point, Polygon};
use wayless_geom::{Placement, Plane};

use crate::Area;

/// What an edge is part of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Mark {
    /// A cut. Unless floor lies beyond it, a wall does.
    #[default]
    Cut,
    /// This link of the level.
    Link(u32),
    /// The edge of an obstacle's top.
    Ledge,
}

#[derive(Clone)]
pub(super) struct Part {
    pub(super) polygon: Polygon<Mark>,
    pub(super) area: Area,
    /// The cell of the panel that it lies in: a 1, and then a bit for each halving.
    pub(super) cell: u32,
}

impl Part {
    pub(super) fn is_sliver(&self) -> bool {
        let (mut area, mut length) = (0.0, 0.0);
        for [from, to] in self.polygon.edges().map(|(_, ends)| ends.map(Point::position)) {
            (area, length) = (area + from.perp_dot(to), length + (to - from).abs().max_element());
        }
        area < 1.5 * f64::from(TOLERANCE) * length
    }

    /// Whether it is more than a point once its corners are `f32`.
    pub(super) fn survives_rounding(&self) -> bool {
        let mut corners = self.polygon.corners().map(|corner| corner.as_vec2());
        corners.next().is_some_and(|first| corners.any(|corner| corner != first))
    }
}

/// A convex patch of a panel: what is behind all of some lines.
#[derive(Default)]
pub(super) struct Patch(pub(super) SmallVec<[Line; 16]>);

impl Patch {
    /// Where a floor is behind all of `planes`. `floor` gives the plane to set against each, and
    /// `holds` says whether floor that lies just in a plane is behind it. `None` if it is not.
    pub(super) fn behind(
        planes: impl IntoIterator<Item = Plane>,
        floor: impl Fn(&Plane) -> Plane,
        holds: impl Fn(&Plane) -> bool,
    ) -> Option<Self> {
        let line = |plane| {
            let line = Line::on_floor(&floor(&plane), &plane);
            (!line.is_everywhere() || holds(&plane)).then_some(line)
        };
        planes.into_iter().map(line).collect::<Option<_>>().map(Self)
    }

    /// Takes what lies in it out of the `parts` whose area is `wanted`, and gives that to `taken`.
    pub(super) fn take(
        &self,
        parts: &mut Vec<Part>,
        wanted: impl Fn(Area) -> bool,
        mut taken: impl FnMut(Part),
    ) {
        for index in (0..parts.len()).rev() {
            let part = &parts[index];
            let Some(sides) = wanted(part.area).then(|| self.sides_in(&part.polygon)).flatten()
            else {
                continue;
            };
            let mut part = parts.swap_remove(index);
            for line in sides {
                parts.extend(part.polygon.split_off(line).map(|polygon| Part { polygon, ..part }));
            }
            taken(part);
        }
    }

    /// The lines that bound it within `polygon`, if the two share any area.
    fn sides_in(&self, polygon: &Polygon<Mark>) -> Option<SmallVec<[&Line; 8]>> {
        let mut across = SmallVec::<[&Line; 8]>::new();
        for line in &self.0 {
            match polygon.placement(line) {
                Placement::Front => return None,
                Placement::Across => across.push(line),
                Placement::Back | Placement::On => {}
            }
        }
        if across.len() > 1 {
            let mut hole = polygon.clone();
            across.iter().all(|line| hole.clip(line)).then_some(())?;
            across.retain(|line| hole.edges().any(|(edge, _)| edge == *line));
        }
        Some(across)
    }

    pub(super) fn remove(&self, parts: &mut Vec<Part>) {
        self.take(parts, |_| true, drop);
    }

    /// Cuts slivers where they pass its sides, so that a crack beside it is a sector by itself.
    pub(super) fn part_slivers(&self, parts: &mut Vec<Part>) {
        for mut sliver in parts.extract_if(.., |part| part.is_sliver()).collect::<Vec<_>>() {
            for line in &self.0 {
                parts.extend(
                    sliver.polygon.split_off(line).map(|polygon| Part { polygon, ..sliver }),
                );
            }
            parts.push(sliver);
        }
    }

    pub(super) fn paint(&self, parts: &mut Vec<Part>, flags: Area) {
        let mut painted = Vec::new();
        self.take(parts, |area| !area.contains(flags), |part| painted.push(part));
        parts.extend(painted.into_iter().map(|part| Part { area: part.area | flags, ..part }));
    }
}
