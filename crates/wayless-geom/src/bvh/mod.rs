//! A bounding volume hierarchy, four boxes to a node so that one SIMD test serves them all.

mod morton;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{BVec4A, Vec3, Vec4};
use smallvec::SmallVec;

use crate::Aabb;

/// Set in a child that is an item, not a node.
const ITEM: u32 = 1 << 31;
const UNUSED: u32 = u32::MAX;

/// Finds the items whose boxes touch a box or a segment.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bvh {
    /// Shared, since a build keeps one tree for both the exact and the rounded solids.
    nodes: Arc<[BvhNode]>,
}

/// A node or an item of a [`Bvh`], for a search that keeps an order of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BvhBranch(u32);

impl BvhBranch {
    /// The node that holds everything.
    pub const ROOT: Self = Self(0);

    /// The branch that is an item.
    #[inline]
    pub fn of_item(item: usize) -> Self {
        Self(item as u32 | ITEM)
    }

    /// `None` for a node.
    #[inline]
    pub fn item(self) -> Option<usize> {
        (self.0 & ITEM != 0).then_some((self.0 & !ITEM) as usize)
    }
}

/// A node of a [`Bvh`], as plain bytes for a file.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct BvhNode {
    min: [[f32; 4]; 3],
    max: [[f32; 4]; 3],
    children: [u32; 4],
}

impl BvhNode {
    const EMPTY: Self =
        Self { min: [[f32::MAX; 4]; 3], max: [[f32::MIN; 4]; 3], children: [UNUSED; 4] };

    #[inline]
    fn set(&mut self, lane: usize, bounds: &Aabb, child: u32) {
        self.children[lane] = child;
        for axis in 0..3 {
            (self.min[axis][lane], self.max[axis][lane]) = (bounds.min[axis], bounds.max[axis]);
        }
    }

    #[inline]
    fn bounds(&self, lane: usize) -> Aabb {
        let corner = |[x, y, z]: &[[f32; 4]; 3]| Vec3::new(x[lane], y[lane], z[lane]);
        Aabb { min: corner(&self.min), max: corner(&self.max) }
    }

    #[inline]
    fn touching(&self, bounds: &Aabb) -> BVec4A {
        let overlap = |axis: usize| {
            Vec4::from(self.min[axis]).cmple(Vec4::splat(bounds.max[axis]))
                & Vec4::splat(bounds.min[axis]).cmple(Vec4::from(self.max[axis]))
        };
        overlap(0) & overlap(1) & overlap(2)
    }
}

impl Bvh {
    /// The most items in one of [`Bvh::of_bunches`].
    pub const BUNCH: usize = 4;

    /// A hierarchy a quarter the size of [`Bvh::new`]'s, and an order of `boxes`. Its items are the
    /// bunches that come one after another in that order.
    pub fn of_bunches(boxes: impl IntoIterator<Item = Aabb>) -> (Self, Vec<u32>) {
        fn gather(items: Items) {
            if items.len() > Bvh::BUNCH {
                <[Items; 2]>::from(halve(items, Bvh::BUNCH)).into_iter().for_each(gather);
            }
        }
        let mut items: Vec<(Aabb, u32)> = boxes.into_iter().zip(0..).collect();
        gather(&mut items);
        let around = |bunch: &[(Aabb, u32)]| bunch.iter().map(|item| item.0).collect();
        (
            Self::new(items.chunks(Self::BUNCH).map(around)),
            items.iter().map(|item| item.1).collect(),
        )
    }

    /// A hierarchy over `boxes`. An item is known by its place among them.
    pub fn new(boxes: impl IntoIterator<Item = Aabb>) -> Self {
        let mut items: Vec<(Aabb, u32)> = boxes.into_iter().zip(0..).collect();
        let mut nodes = Vec::with_capacity(items.len() / 2);
        if !items.is_empty() {
            Self::add_node(&mut nodes, &mut items);
        }
        Self { nodes: nodes.into() }
    }

    /// Takes back [`Bvh::nodes`]. `None` unless they form a tree over fewer than `items` items.
    pub fn from_nodes(nodes: Vec<BvhNode>, items: usize) -> Option<Self> {
        let mut has_parent = vec![false; nodes.len()];
        let sound = nodes.iter().enumerate().all(|(parent, node)| {
            node.children.iter().filter(|&&child| child != UNUSED).all(|&child| {
                let index = (child & !ITEM) as usize;
                if child & ITEM != 0 {
                    return index < items;
                }
                (parent + 1..nodes.len()).contains(&index)
                    && !std::mem::replace(&mut has_parent[index], true)
            })
        });
        sound.then(|| Self { nodes: nodes.into() })
    }

    /// The nodes, to be stored.
    pub fn nodes(&self) -> &[BvhNode] {
        &self.nodes
    }

    /// Calls `visit` with each item whose box touches `bounds`.
    #[inline]
    pub fn touching(&self, bounds: &Aabb, mut visit: impl FnMut(usize)) {
        self.any_touching(bounds, |item| {
            visit(item);
            false
        });
    }

    /// Whether `test` holds for any item whose box touches `bounds`.
    #[inline]
    pub fn any_touching(&self, bounds: &Aabb, mut test: impl FnMut(usize) -> bool) -> bool {
        let bounds = *bounds;
        self.descend(
            |node| node.touching(&bounds),
            |item| {
                if test(item) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            },
        )
    }

    /// Calls `visit` with each item whose box, grown by `margin`, meets the segment.
    #[inline]
    pub fn along(&self, from: Vec3, to: Vec3, margin: f32, mut visit: impl FnMut(usize)) {
        self.any_along(from, to, Vec3::splat(margin), |item| {
            visit(item);
            false
        });
    }

    /// Whether `test` holds for any item that [`Bvh::along`] would visit, with a margin for each axis.
    #[inline]
    pub fn any_along(
        &self,
        from: Vec3,
        to: Vec3,
        margin: Vec3,
        mut test: impl FnMut(usize) -> bool,
    ) -> bool {
        let ray = Ray::new(from, to, margin);
        self.descend(
            |node| ray.enters(node).cmple(Vec4::ONE),
            |item| {
                if test(item) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            },
        )
    }

    /// Like [`Bvh::any_along`], from near to far. `visit` gives the share of the segment beyond which
    /// no more items are wanted.
    #[inline]
    pub fn first_along(
        &self,
        [from, to]: [Vec3; 2],
        margin: Vec3,
        mut visit: impl FnMut(usize) -> f32,
    ) {
        let (ray, mut limit) = (Ray::new(from, to, margin), 1.0);
        let mut stack: SmallVec<[(f32, u32); 48]> = SmallVec::new();
        stack.extend((!self.nodes.is_empty()).then_some((0.0, 0)));
        while let Some((enter, child)) = stack.pop() {
            if enter > limit {
            } else if child & ITEM != 0 {
                limit = visit((child & !ITEM) as usize).min(1.0);
            } else {
                let (node, base) = (&self.nodes[child as usize], stack.len());
                for (enter, child) in ray.enters(node).to_array().into_iter().zip(node.children) {
                    if enter <= limit && child != UNUSED {
                        stack.push((enter, child));
                        let mut at = stack.len() - 1;
                        while at > base && stack[at - 1].0 < enter {
                            stack.swap(at - 1, at);
                            at -= 1;
                        }
                    }
                }
            }
        }
    }

    /// Whether `test` holds for any item whose box comes within `radius` of `bounds`, in x and y alone.
    #[inline]
    pub fn any_beside(
        &self,
        bounds: &Aabb,
        radius: f32,
        mut test: impl FnMut(usize) -> bool,
    ) -> bool {
        let hits = |node: &BvhNode| {
            let gap = |axis: usize| {
                (Vec4::from(node.min[axis]) - bounds.max[axis])
                    .max(bounds.min[axis] - Vec4::from(node.max[axis]))
            };
            let [x, y] = [0, 1].map(|axis| gap(axis).max(Vec4::ZERO));
            (x * x + y * y).cmple(Vec4::splat(radius * radius)) & gap(2).cmple(Vec4::ZERO)
        };
        self.descend(hits, |item| {
            if test(item) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    }

    /// Calls `visit` with each child of `node` whose box touches `bounds`, and with that box.
    #[inline]
    pub fn open(&self, node: BvhBranch, bounds: &Aabb, mut visit: impl FnMut(BvhBranch, Aabb)) {
        let Some(node) = self.nodes.get(node.0 as usize) else { return };
        let mut lanes = node.touching(bounds).bitmask();
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize % 4;
            lanes &= lanes - 1;
            if node.children[lane] != UNUSED {
                visit(BvhBranch(node.children[lane]), node.bounds(lane));
            }
        }
    }

    /// One of the items under `branch`.
    #[inline]
    pub fn first_under(&self, mut branch: BvhBranch) -> usize {
        loop {
            match branch.item() {
                Some(item) => return item,
                None => branch.0 = self.nodes[branch.0 as usize].children[0],
            }
        }
    }

    /// A box round all of the items.
    pub fn bounds(&self) -> Aabb {
        self.nodes
            .first()
            .into_iter()
            .flat_map(|root| (0..4).map(|lane| root.bounds(lane)))
            .collect()
    }

    /// The items in the order of their distance from `point`.
    pub fn nearest(&self, point: Vec3) -> Nearest<'_> {
        let mut nearest = Nearest { bvh: self, point, open: BinaryHeap::with_capacity(64) };
        if !self.nodes.is_empty() {
            nearest.open_node(0);
        }
        nearest
    }

    #[inline]
    fn descend(
        &self,
        hits: impl Fn(&BvhNode) -> BVec4A,
        mut visit: impl FnMut(usize) -> ControlFlow<()>,
    ) -> bool {
        let mut stack: SmallVec<[u32; 48]> = SmallVec::new();
        let mut next = self.nodes.first();
        while let Some(node) = next {
            let mut lanes = hits(node).bitmask();
            while lanes != 0 {
                let child = node.children[lanes.trailing_zeros() as usize % 4];
                lanes &= lanes - 1;
                if child & ITEM == 0 {
                    stack.push(child);
                } else if child != UNUSED && visit((child & !ITEM) as usize).is_break() {
                    return true;
                }
            }
            next = stack.pop().map(|index| &self.nodes[index as usize]);
        }
        false
    }

    fn add_node(nodes: &mut Vec<BvhNode>, items: &mut [(Aabb, u32)]) -> (Aabb, u32) {
        let index = nodes.len();
        nodes.push(BvhNode::EMPTY);
        let mut all = Aabb::EMPTY;
        for (lane, group) in quarter(items).into_iter().enumerate() {
            let (bounds, child) = match group {
                [] => continue,
                [(bounds, item)] => (*bounds, *item | ITEM),
                _ => Self::add_node(nodes, group),
            };
            nodes[index].set(lane, &bounds, child);
            all = all.union(&bounds);
        }
        (all, index as u32)
    }
}

/// A segment, ready to be tested against boxes that are grown by a margin.
struct Ray {
    starts: [Vec3; 2],
    rate: Vec3,
}

impl Ray {
    #[inline]
    fn new(from: Vec3, to: Vec3, margin: Vec3) -> Self {
        // A finite stand-in for 1/0 keeps 0 · ∞ out of the products.
        let rate = (to - from).recip().clamp(Vec3::splat(-1e30), Vec3::splat(1e30));
        Self { starts: [from + margin, from - margin], rate }
    }

    /// The share of the way at which it comes into each of a node's boxes, or infinity.
    #[inline]
    fn enters(&self, node: &BvhNode) -> Vec4 {
        let (mut enter, mut leave) = (Vec4::ZERO, Vec4::ONE);
        for axis in 0..3 {
            let low = (Vec4::from(node.min[axis]) - self.starts[0][axis]) * self.rate[axis];
            let high = (Vec4::from(node.max[axis]) - self.starts[1][axis]) * self.rate[axis];
            enter = enter.max(low.min(high));
            leave = leave.min(low.max(high));
        }
        Vec4::select(enter.cmple(leave), enter, Vec4::INFINITY)
    }
}

/// A search of a [`Bvh`] from near to far, which its caller can narrow as it goes.
pub struct Nearest<'a> {
    bvh: &'a Bvh,
    point: Vec3,
    /// The bits of a squared distance, then a node, a lane, and whether the distance is final.
    open: BinaryHeap<Reverse<u64>>,
}

impl Nearest<'_> {
    /// The nearest item left whose box is `wanted`. A box that is not wanted is dropped for good.
    ///
    /// An item is as far as its box or as `distance` says, whichever is farther.
    #[inline]
    pub fn next(
        &mut self,
        wanted: impl Fn(&Aabb) -> bool,
        distance: impl Fn(usize) -> f32,
    ) -> Option<usize> {
        while let Some(Reverse(entry)) = self.open.pop() {
            let (node, lane) =
                (&self.bvh.nodes[(entry as u32 >> 3) as usize], (entry >> 1 & 3) as usize);

            let child = node.children[lane];
            if !wanted(&node.bounds(lane)) {
                continue;
            }
            if child & ITEM == 0 {
                self.open_node(child);
                continue;
            }
            let item = (child & !ITEM) as usize;
            let refined =
                if entry & 1 == 0 { u64::from(distance(item).powi(2).to_bits()) } else { 0 };
            if refined <= (entry >> 32) + 16 {
                return Some(item);
            }
            self.open.push(Reverse(refined << 32 | entry & 0xFFFF_FFFF | 1));
        }
        None
    }

    fn open_node(&mut self, index: u32) {
        let node = &self.bvh.nodes[index as usize];
        let gap = |axis: usize| {
            (Vec4::from(node.min[axis]) - self.point[axis])
                .max(self.point[axis] - Vec4::from(node.max[axis]))
                .max(Vec4::ZERO)
        };
        let distances = (0..3).map(gap).map(|gap| gap * gap).sum::<Vec4>();
        for lane in (0..4).filter(|&lane| node.children[lane] != UNUSED) {
            let distance = u64::from(distances[lane].to_bits());
            self.open.push(Reverse(distance << 32 | u64::from(index << 3) | (lane as u64) << 1));
        }
    }
}

type Items<'a> = &'a mut [(Aabb, u32)];

/// The items of a node's four children. Whole groups of four fill the lowest nodes.
fn quarter(items: Items) -> [Items; 4] {
    let group = if items.len() > 4 { 4 } else { 1 };
    let (low, high) = halve(items, group);
    let ((a, b), (c, d)) = (halve(low, group), halve(high, group));
    [a, b, c, d]
}

/// Splits near the median of the axis on which the centres spread most, but splits no `group`.
fn halve(items: Items, group: usize) -> (Items, Items) {
    let middle = (items.len() / 2).next_multiple_of(group);
    if items.len() <= group || group == 1 {
        return items.split_at_mut(middle.min(items.len()));
    }
    let spread: Aabb = items.iter().map(|(bounds, _)| Aabb::from(bounds.centre())).collect();
    let axis = (spread.max - spread.min).max_position();
    let key = |(bounds, _): &(Aabb, u32)| bounds.min[axis] + bounds.max[axis];
    items.select_nth_unstable_by(middle, |a, b| key(a).total_cmp(&key(b)).then(a.1.cmp(&b.1)));
    items.split_at_mut(middle)
}
