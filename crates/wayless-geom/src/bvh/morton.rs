//! A hierarchy from one sort along a Morton curve: several times as quick to make as one of medians.

use super::{Bvh, BvhNode, ITEM};
use crate::Aabb;

/// Of a centre's position, on each axis.
const BITS: u32 = 20;
/// Each class of size is 2 to this power times as small as the one before.
const CLASS_BITS: i32 = 3;
const CLASSES: i32 = 4;

/// An item's class of size and place on the curve, and its index.
type Keyed = (u64, u32);

impl Bvh {
    /// Like [`Bvh::new`], made quickly. Large items are kept apart from small ones, and near the root.
    pub fn quick(boxes: &[Aabb]) -> Self {
        Self::of_sorted(&sorted(boxes), boxes)
    }

    /// An order of `boxes` in which neighbours are near in space, and what [`Bvh::quick`] makes of
    /// them in that order.
    pub fn quick_in_order(boxes: &[Aabb]) -> (Self, Vec<u32>) {
        let mut items = sorted(boxes);
        let order: Vec<u32> =
            (0..).zip(&mut items).map(|(at, it)| std::mem::replace(&mut it.1, at)).collect();
        (
            Self::of_sorted(&items, &Vec::from_iter(order.iter().map(|&it| boxes[it as usize]))),
            order,
        )
    }

    fn of_sorted(items: &[Keyed], boxes: &[Aabb]) -> Self {
        let mut nodes = Vec::with_capacity(boxes.len() / 2);
        if !boxes.is_empty() {
            add_node(&mut nodes, items, boxes);
        }
        Self { nodes: nodes.into() }
    }
}

fn sorted(boxes: &[Aabb]) -> Vec<Keyed> {
    if boxes.len() <= 4 {
        return (0..boxes.len() as u32).map(|index| (0, index)).collect();
    }
    let all: Aabb = boxes.iter().copied().collect();
    let size = |bounds: &Aabb| (bounds.max - bounds.min).max_element();
    let exponent = |size: f32| (size.to_bits() >> 23) as i32;
    let (largest, scale) = (exponent(size(&all)), ((1 << BITS) - 1) as f32 / size(&all));
    let key = |bounds: &Aabb| {
        // The largest come last, which is where a search starts.
        let class =
            CLASSES - 1 - ((largest - exponent(size(bounds))) / CLASS_BITS).clamp(0, CLASSES - 1);
        let cell = ((bounds.centre() - all.min) * scale).as_uvec3();
        (class as u64) << (3 * BITS) | spread(cell.x) << 2 | spread(cell.y) << 1 | spread(cell.z)
    };
    let mut items: Vec<Keyed> = boxes.iter().map(key).zip(0..).collect();
    items.sort_unstable_by_key(|&(key, index)| u128::from(key) << 32 | u128::from(index));
    items
}

/// Puts two zeros before each bit.
fn spread(bits: u32) -> u64 {
    const STEPS: [(u32, u64); 5] = [
        (32, 0x001F_0000_0000_FFFF),
        (16, 0x001F_0000_FF00_00FF),
        (8, 0x100F_00F0_0F00_F00F),
        (4, 0x10C3_0C30_C30C_30C3),
        (2, 0x1249_2492_4924_9249),
    ];
    let bits = u64::from(bits.min((1 << BITS) - 1));
    STEPS.iter().fold(bits, |bits, (shift, mask)| (bits | bits << shift) & mask)
}

fn add_node(nodes: &mut Vec<BvhNode>, items: &[Keyed], boxes: &[Aabb]) -> (Aabb, u32) {
    let index = nodes.len();
    nodes.push(BvhNode::EMPTY);
    let (mut node, mut all) = (BvhNode::EMPTY, Aabb::EMPTY);
    for (lane, group) in quarter(items).into_iter().filter(|it| !it.is_empty()).enumerate() {
        let (bounds, child) = match group {
            [(_, item)] => (boxes[*item as usize], item | ITEM),
            _ => add_node(nodes, group, boxes),
        };
        node.set(lane, &bounds, child);
        all = all.union(&bounds);
    }
    nodes[index] = node;
    (all, index as u32)
}

fn quarter(items: &[Keyed]) -> [&[Keyed]; 4] {
    if items.len() <= 4 {
        return std::array::from_fn(|at| items.get(at..=at).unwrap_or_default());
    }
    if items.len() <= 16 {
        let mut full = items.chunks(4);
        return std::array::from_fn(|_| full.next().unwrap_or_default());
    }
    let (low, high) = halve(items);
    let ((a, b), (c, d)) = (halve(low), halve(high));
    [a, b, c, d]
}

/// Splits at the highest bit in which the keys differ.
fn halve(items: &[Keyed]) -> (&[Keyed], &[Keyed]) {
    let middle = match (items[0].0 ^ items[items.len() - 1].0).checked_ilog2() {
        _ if items.len() <= 4 => items.len(),
        Some(bit) => items.partition_point(|item| item.0 >> bit & 1 == 0),
        None => items.len() / 2,
    };
    items.split_at(middle)
}
