//! The solids that a level has and the referee lacks: brush entities that never move.

use glam::DVec3;
use wayless_world::{HalfSpace, Hull, Shape};

/// A position this near such a solid counts as in it.
const MARGIN: f64 = 0.25;

/// Brush entities, as one hull meets them. Where these are, the referee cannot judge.
pub struct Unseen {
    pub(super) shapes: Vec<Shape>,
    pub(super) hull: Hull,
}

impl Unseen {
    /// Whether the hull touches one of them with its origin at `position`.
    pub fn touches(&self, position: DVec3) -> bool {
        self.shapes.iter().any(|shape| match shape {
            Shape::Brush(sides) => sides.iter().all(|side| self.reaches(side, position)),
            Shape::ClipHulls(hulls) => {
                let tree = hulls.grown.iter().find(|(hull, _)| *hull == self.hull);
                let near = DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
                let mut near = near.map(|way| position + way * MARGIN);
                tree.is_some_and(|(_, tree)| near.any(|point| tree.contains(point)))
            }
            _ => false,
        })
    }

    /// Whether it touches one anywhere on an upright line. No grown solid is thinner than the hull.
    pub fn touches_below(&self, top: DVec3, depth: f64) -> bool {
        let count = (2.0 * depth / self.hull.height).ceil().max(1.0);
        (0..=count as u32)
            .any(|index| self.touches(top - DVec3::Z * depth * f64::from(index) / count))
    }

    fn reaches(&self, side: &HalfSpace, position: DVec3) -> bool {
        let Hull { radius, height, origin_height, .. } = self.hull;
        let middle = position + DVec3::Z * (height / 2.0 - origin_height);
        let half = DVec3::new(radius, radius, height / 2.0) + MARGIN;
        side.normal.dot(middle) - side.normal.abs().dot(half) <= side.distance
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec3;

    use super::*;

    #[test]
    fn a_hull_touches_a_slab_that_it_stands_on_or_falls_through() {
        let slab = Shape::cuboid(dvec3(0.0, 0.0, -1.0), dvec3(64.0, 64.0, 0.0));
        let unseen = Unseen { shapes: vec![slab], hull: Hull::new(15.0, 56.0, 24.0) };
        assert!(unseen.touches(dvec3(-14.0, 0.0, 24.1)));
        assert!(!unseen.touches(dvec3(-16.0, 0.0, 24.1)) && !unseen.touches(dvec3(0.0, 0.0, 25.0)));
        assert!(unseen.touches_below(dvec3(0.0, 0.0, 500.0), 1000.0));
    }
}
