//! Convex polytopes.

use glam::{BVec3, DVec3, IVec3};
use smallvec::SmallVec;

use crate::ring::{self, Sides};
use crate::vertex::{Estimate, homogeneous};
use crate::{Aabb, Placement, Plane, Polygon, Side, grid};

/// A polytope keeps about this many planes that no longer bound it.
const SPARE_PLANES: usize = 32;

/// A bounded convex polytope, or nothing.
///
/// Exactly three planes meet in each corner: where more meet, corners coincide. That keeps
/// clipping free of special cases.
#[derive(Debug)]
pub struct Polytope {
    planes: Vec<Plane>,
    corners: Vec<Corner>,
}

impl Clone for Polytope {
    /// A copy is nearly always cut next, so it has room for that.
    fn clone(&self) -> Self {
        let mut planes = Vec::with_capacity(self.planes.len() + 8);
        let mut corners = Vec::with_capacity(self.corners.len() + 8);
        planes.extend_from_slice(&self.planes);
        corners.extend_from_slice(&self.corners);
        Self { planes, corners }
    }
}

#[derive(Clone, Copy, Debug)]
struct Corner {
    /// Anticlockwise from outside, so the two ends of an edge name its planes in opposite order.
    planes: [u32; 3],
    point: Estimate,
}

type FaceRing<'a> = SmallVec<[(&'a Corner, u32); 12]>;

impl Polytope {
    /// The box between two corners, snapped to the grid.
    pub fn cuboid(min: DVec3, max: DVec3) -> Self {
        Self::of_box(grid::snap(min), grid::snap(max))
    }

    /// The space behind all of `planes`, within the range.
    pub fn new(planes: &[Plane]) -> Self {
        let mut polytope = Self::box_of(planes);
        for plane in planes {
            polytope.clip(*plane);
        }
        polytope
    }

    /// The box between those of `planes` that are axial, within the range.
    pub fn box_of(planes: &[Plane]) -> Self {
        let [min, max] = Plane::axial_box(planes);
        Self::of_box(min, max)
    }

    fn of_box(min: IVec3, max: IVec3) -> Self {
        let corner = |bits: u32| {
            let [x, y, z] = [0, 1, 2].map(|axis| bits >> axis & 1);
            let high = BVec3::new(x == 1, y == 1, z == 1);
            let planes = if (x + y + z) % 2 == 1 { [x, 2 + y, 4 + z] } else { [x, 4 + z, 2 + y] };
            Corner { planes, point: Estimate::on_grid(IVec3::select(high, max, min)) }
        };
        let count = if min.cmplt(max).all() { 8 } else { 0 };
        let (mut planes, mut corners) = (Vec::with_capacity(20), Vec::with_capacity(24));
        planes.extend(Plane::of_box(min, max));
        corners.extend((0..count).map(corner));
        Self { planes, corners }
    }

    /// The whole range.
    pub fn everything() -> Self {
        Self::new(&[])
    }

    /// Like [`Polytope::new`], but a shape with no thickness, such as a triangle, gets a few ticks.
    ///
    /// If the first two planes are the sides of a sheet, inside out, it is what lies between them.
    pub fn never_flat(planes: &[Plane]) -> Self {
        let solid = Self::new(planes);
        if !solid.is_empty() {
            return solid;
        }
        let mut planes = planes.to_vec();
        if let [front, back, ..] = &mut planes[..]
            && front.normal() == -back.normal()
            && front.offset() + back.offset() < 0
        {
            (*front, *back) = (back.reversed(), front.reversed());
        }
        Self::new(&Vec::from_iter(planes.iter().map(|plane| plane.advanced(2.0 / grid::TICKS))))
    }

    /// Its image through the origin.
    #[must_use]
    pub fn mirrored(&self) -> Self {
        if self.is_empty() {
            return self.clone();
        }
        let mirror = |plane: &Plane| Plane { normal: -plane.normal, offset: plane.offset };
        Self::new(&self.planes().map(mirror).collect::<Vec<_>>())
    }

    /// The least offset at which a plane with this normal has all of it behind. Exact.
    pub(crate) fn reach(&self, normal: IVec3) -> i64 {
        let height = |corner: &Corner| {
            let (point, weight) = homogeneous(self.at(corner.planes));
            let along: i128 = (0..3).map(|axis| point[axis] * i128::from(normal[axis])).sum();
            num_integer::Integer::div_ceil(&along, &weight) as i64
        };
        self.corners.iter().map(height).max().unwrap_or(0)
    }

    /// Whether it has no volume.
    pub fn is_empty(&self) -> bool {
        self.corners.is_empty()
    }

    /// Planes that bound it. One that touches it only at an edge or a corner may be among them.
    pub fn planes(&self) -> impl Iterator<Item = &Plane> + Clone {
        let mut used: SmallVec<[bool; 64]> = smallvec::smallvec![false; self.planes.len()];
        for index in self.corners.iter().flat_map(|corner| corner.planes) {
            used[index as usize] = true;
        }
        self.planes.iter().enumerate().filter(move |&(index, _)| used[index]).map(|entry| entry.1)
    }

    /// Its faces, which look outwards.
    pub fn faces(&self) -> impl Iterator<Item = Polygon> {
        self.planes().filter_map(|plane| self.face_in(plane))
    }

    /// Its face in `plane`, if that is one of its planes and more than an edge lies in it.
    pub fn face_in(&self, plane: &Plane) -> Option<Polygon> {
        let (index, ring) = self.ring_in(plane)?;
        let corners = ring.into_iter().map(|(corner, edge)| ring::Corner {
            point: corner.point,
            edge: self.planes[edge as usize],
        });
        Some(Polygon::from_ring(self.planes[index], corners.collect()))
    }

    /// Whether [`Polytope::face_in`] has a face to give.
    pub fn has_face_in(&self, plane: &Plane) -> bool {
        self.ring_in(plane).is_some()
    }

    /// The index of `plane`, and the corners in it, each with the plane of the edge that leaves it.
    fn ring_in(&self, plane: &Plane) -> Option<(usize, FaceRing<'_>)> {
        let index = self.planes.iter().position(|own| own == plane)?;
        let mut corners: SmallVec<[(&Corner, u32, u32); 12]> = SmallVec::new();
        for corner in &self.corners {
            if let Some(place) = corner.planes.iter().position(|&own| own as usize == index) {
                let after = |count: usize| corner.planes[(place + count) % 3];
                corners.push((corner, after(1), after(2)));
            }
        }
        let (mut ring, mut now) = (SmallVec::new(), *corners.first()?);
        for _ in 0..corners.len() {
            let (corner, _, leaving) = now;
            now = *corners.iter().find(|next| next.1 == leaving)?;
            // An edge has no length if its start already lies in the plane that ends it.
            if corner.point.side(&self.planes[now.2 as usize], || self.at(corner.planes))
                != Side::On
            {
                ring.push((corner, leaving));
            }
        }
        (ring.len() >= 3).then_some((index, ring))
    }

    /// The corners' positions in units, to about 15 digits. A corner may be repeated.
    pub fn corners(&self) -> impl Iterator<Item = DVec3> + Clone {
        self.corners.iter().map(|corner| corner.point.position())
    }

    /// A box that holds it.
    pub fn bounds(&self) -> Aabb {
        Aabb::around(self.corners())
    }

    /// The mean of its corners, a point inside it.
    pub fn centre(&self) -> DVec3 {
        self.corners().sum::<DVec3>() / self.corners.len() as f64
    }

    /// About its volume, in cubic units.
    pub fn volume(&self) -> f64 {
        let centre = self.centre();
        self.faces().map(|face| -face.support().distance_to(centre) * face.area() / 3.0).sum()
    }

    /// Where it lies relative to `plane`. An empty polytope is [`Placement::On`].
    pub fn placement(&self, plane: &Plane) -> Placement {
        let sure = self.surely_placed(plane).filter(|_| !self.is_empty());
        sure.unwrap_or_else(|| Placement::of(self.sides(plane)))
    }

    /// Whether none of it lies behind `plane`.
    pub fn is_in_front_of(&self, plane: &Plane) -> bool {
        self.sides(plane).all(|side| side != Side::Back)
    }

    /// Keeps what lies behind `plane`.
    pub fn clip(&mut self, plane: Plane) {
        let placement = self.surely_placed(&plane);
        if placement == Some(Placement::Back) || placement.is_none() && self.planes.contains(&plane)
        {
            return;
        } else if placement == Some(Placement::Front) {
            return self.corners.clear();
        }
        let sides = self.all_sides(&plane);
        match placement.unwrap_or_else(|| Placement::of(sides.iter().copied())) {
            Placement::Back => {}
            Placement::Front | Placement::On => self.corners.clear(),
            Placement::Across => self.cut(plane, &sides, Side::Front),
        }
    }

    /// Its placement, if floats can tell it.
    #[inline]
    fn surely_placed(&self, plane: &Plane) -> Option<Placement> {
        let (mut low, mut high) = (f64::MAX, f64::MIN);
        for corner in &self.corners {
            let height = corner.point.height_over(plane);
            low = if height < low { height } else { low };
            high = if height > high { height } else { high };
        }
        Estimate::placement_between([low, high])
    }

    #[inline]
    fn all_sides(&self, plane: &Plane) -> Sides {
        let mut sides = Sides::from_elem(Side::On, self.corners.len());
        sides.iter_mut().zip(self.sides(plane)).for_each(|(slot, side)| *slot = side);
        sides
    }

    /// If it lies across `plane`, keeps the part behind and returns the part in front.
    pub fn split_off(&mut self, plane: &Plane) -> Option<Self> {
        (self.placement(plane) == Placement::Across).then(|| self.split_across(plane))
    }

    /// Like [`Polytope::split_off`], where it is known to lie across `plane`.
    pub(crate) fn split_across(&mut self, plane: &Plane) -> Self {
        let (mut front, sides) = (self.clone(), self.all_sides(plane));
        front.cut(plane.reversed(), &sides, Side::Back);
        self.cut(*plane, &sides, Side::Front);
        front
    }

    /// Whether it shares any volume with the space behind all of `planes`.
    pub fn meets(&self, planes: &[Plane]) -> bool {
        if planes.iter().any(|plane| self.is_in_front_of(plane)) {
            return false;
        }
        let mut shared = self.clone();
        planes.iter().for_each(|plane| shared.clip(*plane));
        !shared.is_empty()
    }

    /// Whether all of it lies in the union of convex shapes, each given by its planes. Exact.
    pub fn is_covered_by(&self, shapes: &[&[Plane]]) -> bool {
        let mut cells = std::collections::VecDeque::from([self.clone()]);
        while let Some(mut cell) = cells.pop_front().filter(|cell| !cell.is_empty()) {
            // A cell is covered only if its centre is, so floats rule out most shapes.
            let centre = cell.centre();
            let holds_centre =
                |shape: &&&[Plane]| shape.iter().all(|plane| plane.distance_to(centre) < 1e-6);
            let cuts = |shape: &[Plane]| {
                shape.iter().filter(|plane| cell.placement(plane) != Placement::Back).count()
            };
            let mut near: SmallVec<[&[Plane]; 16]> =
                shapes.iter().filter(holds_centre).copied().collect();
            near.sort_by_cached_key(|shape| cuts(shape));
            let Some(shape) = near.into_iter().find(|shape| cell.meets(shape)) else {
                return false;
            };
            cells.extend(shape.iter().filter_map(|plane| cell.split_off(plane)));
        }
        true
    }

    fn sides<'a>(&'a self, plane: &'a Plane) -> impl Iterator<Item = Side> + 'a {
        self.corners.iter().map(move |corner| corner.point.side(plane, || self.at(corner.planes)))
    }

    fn at(&self, indices: [u32; 3]) -> [&Plane; 3] {
        let [a, b, c] = indices;
        [&self.planes[a as usize], &self.planes[b as usize], &self.planes[c as usize]]
    }

    /// Drops the corners on the `lost` side, and makes a new one on each edge that loses one end.
    fn cut(&mut self, plane: Plane, sides: &[Side], lost: Side) {
        let mut edges: SmallVec<[u64; 96]> = SmallVec::new();
        let mut kept = 0;
        for (index, &side) in sides.iter().enumerate() {
            let corner = self.corners[index];
            if side == lost {
                let [a, b, c] = corner.planes.map(u64::from);
                edges.extend_from_slice(&[a << 32 | b, b << 32 | c, c << 32 | a]);
            } else {
                self.corners[kept] = corner;
                kept += 1;
            }
        }
        self.corners.truncate(kept);
        let new = self.planes.len() as u32;
        self.planes.push(plane);
        // One word for each plane tells at a glance whether an edge's other end is lost too.
        let mut leaving = [0u64; 64];
        if new <= 64 {
            edges.iter().for_each(|&edge| leaving[(edge >> 32) as usize % 64] |= 1 << (edge % 64));
        }
        for &edge in &edges {
            let planes @ [from, to, _] = [(edge >> 32) as u32, edge as u32, new];
            let is_gone = if new <= 64 {
                leaving[to as usize % 64] >> from & 1 != 0
            } else {
                edges.contains(&edge.rotate_left(32))
            };
            if !is_gone {
                self.corners.push(Corner { planes, point: Estimate::of(self.at(planes)) });
            }
        }
        // Or a cell deep in a tree would carry the planes of all its ancestors.
        if self.planes.len() > self.corners.len() + SPARE_PLANES {
            self.drop_unused_planes();
        }
    }

    #[cold]
    fn drop_unused_planes(&mut self) {
        let mut used: Vec<u32> = self.corners.iter().flat_map(|corner| corner.planes).collect();
        used.sort_unstable();
        used.dedup();
        self.planes = used.iter().map(|&index| self.planes[index as usize]).collect();
        for index in self.corners.iter_mut().flat_map(|corner| &mut corner.planes) {
            *index = used.partition_point(|other| other < index) as u32;
        }
    }
}
