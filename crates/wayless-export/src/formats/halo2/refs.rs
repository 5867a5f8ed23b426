//! From each collision surface to its sectors, through a 2D BSP tree if it has several.

use std::collections::BTreeMap;

use glam::{DVec2, Vec3Swizzles};
use wayless_nav::Nav;

use super::block::NODE;
use super::floor::Numbers;
use super::{Block, Node, Units};
use crate::ExportError;

const MOST_SURFACES: usize = 1 << 24;
/// How many lines are compared for each node.
const CANDIDATES: usize = 24;

/// A sector, or a part of one, in plan.
#[derive(Clone)]
struct Shape {
    sector: usize,
    corners: Vec<DVec2>,
}

/// A unit normal and a distance.
type Line = (DVec2, f64);

pub(super) fn add(
    nav: &Nav,
    units: Units,
    numbers: &Numbers,
    block: &mut Block,
) -> Result<(), ExportError> {
    let thin = units.tolerance() / 16.0;
    let mut surfaces: BTreeMap<u32, Vec<Shape>> = BTreeMap::new();
    for (sector, &number) in nav.sectors().filter_map(|it| Some((it, numbers.get(&it.id())?))) {
        let shape = Shape {
            sector: number,
            corners: sector.corners().map(|it| units.of(it).xy()).collect(),
        };
        sector
            .surfaces()
            .iter()
            .for_each(|&it| surfaces.entry(it).or_default().push(shape.clone()));
    }
    let used = surfaces.keys().last().map_or(0, |&it| it as usize + 1);
    let count = used.max(nav.data().header.map_surfaces as usize);
    if count > MOST_SURFACES {
        return Err(ExportError::TooLarge { what: "surfaces", limit: MOST_SURFACES });
    }
    block.refs = vec![-1; count];
    for (surface, shapes) in surfaces {
        for (index, layer) in layers(shapes, thin).into_iter().enumerate() {
            let root = tree(layer, thin, &mut block.bsp2d_nodes);
            if index == 0 {
                block.refs[surface as usize] = root;
            } else {
                block.refs.push(root);
                block.extra_ref_surfaces.push(surface);
            }
        }
    }
    Ok(())
}

/// Sets within which no two overlap in plan. A whole model of a Quake map is one surface.
fn layers(shapes: Vec<Shape>, thin: f64) -> Vec<Vec<Shape>> {
    let mut layers: Vec<Vec<Shape>> = Vec::new();
    let clears = |a: &Shape, b: &Shape| a.lines(thin).any(|line| b.span(line)[0] > -thin);
    for shape in shapes {
        match layers
            .iter_mut()
            .find(|layer| layer.iter().all(|it| clears(it, &shape) || clears(&shape, it)))
        {
            Some(layer) => layer.push(shape),
            None => layers.push(vec![shape]),
        }
    }
    layers
}

fn tree(shapes: Vec<Shape>, thin: f64, nodes: &mut Vec<Node>) -> i32 {
    let lines: Vec<Line> = shapes.iter().flat_map(|it| it.lines(thin)).collect();
    // A line must leave some shape wholly on each side, so that the tree ends.
    let cost = |line: &Line| {
        let sides = shapes.iter().map(|it| it.sides(*line, thin));
        let [behind, ahead] =
            sides.fold([0, 0], |sum, it| [0, 1].map(|side| sum[side] + usize::from(it[side])));
        (behind.max(ahead) < shapes.len())
            .then_some((behind.max(ahead) + 2 * (behind + ahead), *line))
    };
    let best = |stride: usize| lines.iter().step_by(stride).filter_map(cost).min_by_key(|it| it.0);
    let Some((_, line)) = best(lines.len() / CANDIDATES + 1).or_else(|| best(1)) else {
        let breadth = |it: &&Shape| {
            it.lines(thin).map(|line| -it.span(line)[0]).fold(f64::MAX, f64::min).to_bits()
        };
        return shapes.iter().max_by_key(breadth).map_or(-1, |it| it.sector as i32);
    };
    let index = nodes.len();
    let plane = line.0.extend(line.1).as_vec3().into();
    nodes.push(Node { plane, left_child: -1, right_child: -1 });
    let [left, right] = [(0, line), (1, (-line.0, -line.1))].map(|(side, facing)| {
        let within = shapes.iter().filter(|it| it.sides(line, thin)[side]);
        tree(within.map(|it| it.behind(facing)).collect(), thin, nodes)
    });
    (nodes[index].left_child, nodes[index].right_child) = (left, right);
    NODE | index as i32
}

impl Shape {
    fn edges(&self) -> impl Iterator<Item = (DVec2, DVec2)> {
        self.corners.iter().copied().zip(self.corners.iter().copied().cycle().skip(1))
    }

    /// The lines of its edges, looking out.
    fn lines(&self, thin: f64) -> impl Iterator<Item = Line> {
        self.edges().filter(move |(a, b)| a.distance(*b) > thin).map(|(a, b)| {
            let normal = (a - b).perp().normalize();
            (normal, normal.dot(a))
        })
    }

    fn span(&self, (normal, distance): Line) -> [f64; 2] {
        let heights = self.corners.iter().map(|it| normal.dot(*it) - distance);
        heights.fold([f64::MAX, f64::MIN], |[low, high], it| [low.min(it), high.max(it)])
    }

    /// Whether it is behind `line`, and whether in front. It is on at least one side.
    fn sides(&self, line: Line, thin: f64) -> [bool; 2] {
        let [low, high] = self.span(line);
        if low < -thin && high > thin { [true; 2] } else { [low + high < 0.0, low + high >= 0.0] }
    }

    fn behind(&self, (normal, distance): Line) -> Self {
        let mut corners = Vec::new();
        for (from, to) in self.edges() {
            let [a, b] = [from, to].map(|it| normal.dot(it) - distance);
            corners.extend((a <= 0.0).then_some(from));
            corners.extend((a * b < 0.0).then(|| from.lerp(to, a / (a - b))));
        }
        Self { corners: if corners.len() < 3 { self.corners.clone() } else { corners }, ..*self }
    }
}
