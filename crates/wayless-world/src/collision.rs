//! What a hull collides with at run time.

mod chunks;
mod grown;
mod sheet;
mod slabs;
mod soup;
mod sweep;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};
use wayless_geom::{Aabb, Boxes, Bvh, Plane, Polygon, grid};

pub use soup::Soup;
pub(crate) use sweep::Sweep;

use crate::{Frame, Hull};
use chunks::Chunks;
pub(crate) use chunks::SolidId;
use grown::Grown;
use sheet::Sheet;
use slabs::Cylinder;

/// Set in the index of a solid that is one of a soup's triangles.
const TRIANGLE: usize = 1 << 31;

/// A level's solids, grown by one hull, in local coordinates. Against them the hull is a point.
///
/// Its traces and tests are stable. The methods that make one, or that give its planes and arrays,
/// follow the layout of a `.wnav`, and may change with that.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Collision {
    solids: Vec<CollisionSolid>,
    planes: Vec<[f32; 4]>,
    bvh: Bvh,
    contact: Contact,
    /// A mesh's triangles. They are solids too, but none of [`Collision::parts`].
    grown: Option<Grown>,
    /// The boxes and the planes of the solids that come and go.
    loose_boxes: Boxes,
    loose_planes: Vec<Vec<[f32; 4]>>,
    chunks: Chunks,
    stamp: Stamp,
}

/// Tells the contents of one collision from any other's, for a [`Scratch`](crate::Scratch).
#[derive(Clone, Debug)]
struct Stamp(u64);

impl Default for Stamp {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

impl PartialEq for Stamp {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// What a sweep must reach to be stopped. Either way, it ends a skin short of the surface.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Contact {
    /// The surface itself, so that the seams between pieces of one solid catch nothing.
    #[default]
    Surface,
    /// The skin, as with the brushes of Quake 3.
    Skin,
    /// The surface of solids that no hull has grown, some of which are sheets with no inside.
    Ray,
}

/// One convex solid: its run of a [`Collision`]'s planes, and a box around it.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct CollisionSolid {
    start: u32,
    end: u32,
    bounds: Aabb,
}

/// How a sweep ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trace {
    /// Whether it began inside a solid. It then goes nowhere.
    pub started_solid: bool,
    /// The share of the way that was free.
    pub fraction: f32,
    /// Where it stopped.
    pub end: Vec3,
    /// The normal of what it hit, or zero.
    pub normal: Vec3,
}

impl Collision {
    /// Rounding must not open a crack between two solids that only touch.
    pub const OVERLAP: f32 = 1.0 / 128.0;
    /// A top is bare if no solid is this far over it. One leaf of a tree may lie on the next.
    pub const BARE: f32 = 1.0 / 32.0;

    /// The collision of convex solids, each given by its planes and its box. `bvh` holds the boxes.
    pub fn new<'a>(
        solids: impl IntoIterator<Item = (&'a [Plane], Aabb)>,
        bvh: Bvh,
        contact: Contact,
    ) -> Self {
        let mut collision = Self { bvh, contact, ..Self::default() };
        for (planes, bounds) in solids {
            collision.push(bounds, planes.iter().map(equation));
        }
        collision.with_sides_first()
    }

    /// Like [`Collision::new`], for solids of another collision.
    pub fn of_equations(solids: &[(Aabb, &[[f32; 4]])], contact: Contact) -> Self {
        let bvh = Bvh::new(solids.iter().map(|solid| solid.0));
        let mut collision = Self { bvh, contact, ..Self::default() };
        solids.iter().for_each(|&(bounds, planes)| collision.push(bounds, planes.iter().copied()));
        collision
    }

    fn push(&mut self, bounds: Aabb, planes: impl Iterator<Item = [f32; 4]>) {
        let start = self.planes.len() as u32;
        self.planes.extend(planes);
        self.solids.push(CollisionSolid { start, end: self.planes.len() as u32, bounds });
    }

    /// The arrays, to be stored.
    pub fn parts(&self) -> (&[CollisionSolid], &[[f32; 4]], &Bvh) {
        (&self.solids, &self.planes, &self.bvh)
    }

    /// Takes back [`Collision::parts`]. `None` if a solid names planes that are not there.
    pub fn from_parts(
        solids: Vec<CollisionSolid>,
        planes: Vec<[f32; 4]>,
        bvh: Bvh,
        contact: Contact,
    ) -> Option<Self> {
        let sound =
            |solid: &CollisionSolid| solid.start <= solid.end && solid.end as usize <= planes.len();
        solids.iter().all(sound).then_some(())?;
        Some(Self { solids, planes, bvh, contact, ..Self::default() }.with_sides_first())
    }

    fn with_sides_first(mut self) -> Self {
        if self.contact == Contact::Ray {
            for solid in &self.solids {
                sheet::put_sides_first(&mut self.planes[solid.start as usize..solid.end as usize]);
            }
        }
        self
    }

    /// Adds the triangles of `soup`, as the round hull that is first in `hulls` meets them, or with
    /// `None` a ray. The other hull is the standing one.
    pub(crate) fn set_soup(&mut self, soup: Arc<Soup>, hulls: Option<[Hull; 2]>, frame: &Frame) {
        let cylinder = hulls.map(|[hull, standing]| {
            let heights = frame.growth(hull, standing).map(|it| grid::position(it).z);
            Cylinder::new(hull.radius * frame.scale(), heights)
        });
        (self.grown, self.stamp) = (Some(Grown { soup, cylinder }), Stamp::default());
    }

    #[inline]
    pub(crate) fn soup(&self) -> Option<&Arc<Soup>> {
        self.grown.as_ref().map(|grown| &grown.soup)
    }

    /// Puts a solid that may later go in `slot`. With [`Aabb::EMPTY`], it empties the slot.
    pub fn set_loose(&mut self, slot: usize, bounds: Aabb, planes: &[Plane]) {
        self.loose_planes.resize(self.loose_planes.len().max(slot + 1), Vec::new());
        self.loose_boxes.set(slot as u32, bounds);
        self.stamp = Stamp::default();
        self.loose_planes[slot].clear();
        self.loose_planes[slot].extend(planes.iter().map(equation));
    }

    /// The indices of the loose solids whose boxes touch `bounds`.
    #[inline]
    fn loose(&self, bounds: Aabb) -> impl Iterator<Item = usize> {
        self.loose_boxes.touching(&bounds).into_iter().map(|slot| self.solids.len() + slot as usize)
    }

    #[inline]
    fn any_own(&self, bounds: &Aabb, mut test: impl FnMut(usize) -> bool) -> bool {
        self.bvh.any_touching(bounds, &mut test)
            || self.grown.as_ref().is_some_and(|it| it.any(bounds, |at| test(at | TRIANGLE)))
            || self.loose(*bounds).any(test)
    }

    #[inline]
    fn any_own_along(
        &self,
        [from, to]: [Vec3; 2],
        skin: f32,
        mut test: impl FnMut(usize) -> bool,
    ) -> bool {
        let along = |grown: &Grown| grown.any_along([from, to], skin, |at| test(at | TRIANGLE));
        self.grown.as_ref().is_some_and(along)
            || self.bvh.any_along(from, to, Vec3::splat(skin), &mut test)
            || self.loose(Aabb { min: from.min(to) - skin, max: from.max(to) + skin }).any(test)
    }

    /// Like [`Bvh::first_along`].
    #[inline]
    fn first_own_along(
        &self,
        ends @ [from, to]: [Vec3; 2],
        skin: f32,
        mut visit: impl FnMut(usize) -> f32,
    ) {
        if let Some(grown) = &self.grown {
            grown.first_along(ends, skin, |at| visit(at | TRIANGLE));
        }
        self.bvh.first_along(ends, Vec3::splat(skin), &mut visit);
        self.loose(Aabb { min: from.min(to) - skin, max: from.max(to) + skin })
            .for_each(|it| _ = visit(it));
    }

    /// The soup and the triangle that an index stands for, if it stands for one.
    #[inline]
    fn triangle(&self, solid: usize) -> Option<(&Grown, usize)> {
        (solid & TRIANGLE != 0).then_some((self.grown.as_ref()?, solid & !TRIANGLE))
    }

    /// Stops `sweep` at a solid. Returns a plane that keeps the move off it, if any does.
    #[inline]
    pub(crate) fn clip(&self, id: SolidId, sweep: &mut Sweep, contact: Contact) -> Option<Vec4> {
        let (own, solid) = self.holder_of(id);
        match own.triangle(solid) {
            None => sweep.clip(own.solid(solid), contact),
            Some((grown, triangle)) => Self::clip_triangle(grown, triangle, sweep),
        }
    }

    #[inline(never)]
    fn clip_triangle(grown: &Grown, triangle: usize, sweep: &mut Sweep) -> Option<Vec4> {
        match grown.cylinder {
            Some(cylinder) => sweep.clip_to_slabs(&grown.slabs(triangle, cylinder)),
            None => {
                sweep.clip((&grown.soup.bounds(triangle), &grown.sheet(triangle)), Contact::Ray)
            }
        }
    }

    #[inline]
    pub(crate) fn bounds_of(&self, id: SolidId) -> Aabb {
        let (own, solid) = self.holder_of(id);
        let of_triangle = |(grown, at): (&Grown, usize)| grown.around(grown.soup.bounds(at));
        own.triangle(solid).map_or_else(|| *own.solid(solid).0, of_triangle)
    }

    #[inline]
    pub(crate) fn stamp(&self) -> u64 {
        self.stamp.0
    }

    #[inline]
    pub(crate) fn each(&self, bounds: &Aabb, mut visit: impl FnMut(SolidId)) {
        self.any(bounds, |solid| {
            visit(solid);
            false
        });
    }

    /// What stops a sweep.
    pub fn contact(&self) -> Contact {
        self.contact
    }

    /// A box around all of its solids.
    pub fn bounds(&self) -> Aabb {
        let soup = self.grown.iter().filter(|it| !it.soup.is_empty());
        let soup = soup.map(|grown| grown.around(grown.soup.bvh().bounds()));
        self.solids
            .iter()
            .map(|solid| solid.bounds)
            .chain(soup)
            .chain(self.chunks.all().map(Self::bounds))
            .collect()
    }

    /// Calls `visit` with the planes of each solid whose box touches `bounds`, for exact geometry.
    pub fn near(&self, bounds: &Aabb, mut visit: impl FnMut(&[Plane])) {
        self.touching(bounds, |_, planes| visit(&Vec::from_iter(Self::exact(planes))));
    }

    /// Cuts `face` into the parts with no solid `reach` in front of them, and those with one.
    pub fn sort(&self, face: Polygon, reach: f32) -> (Vec<Polygon>, Vec<Polygon>) {
        let shift = grid::snap(-face.support().equation().0 * f64::from(reach));
        let bounds = face.bounds().grown(Vec3::splat(reach));
        let (mut bare, mut backed) = (vec![face], Vec::new());
        self.near(&bounds, |planes| {
            for piece in std::mem::take(&mut bare) {
                let mut part = piece.clone();
                if planes.iter().all(|plane| part.clip(&plane.translated(shift))) {
                    piece.carve(&part, |rest| bare.push(rest));
                    backed.push(part);
                } else {
                    bare.push(piece);
                }
            }
        });
        (bare, backed)
    }

    /// A solid's planes, rounded again.
    pub fn exact(planes: &[[f32; 4]]) -> impl Iterator<Item = Plane> {
        planes.iter().filter_map(|&[x, y, z, w]| Plane::new(Vec3::new(x, y, z).into(), w.into()))
    }

    /// Whether `point` lies in a solid, at least `depth` behind each of its planes.
    pub fn is_solid(&self, point: Vec3, depth: f32) -> bool {
        let is_behind = |plane: Vec4| height_over(plane, point) <= -depth;
        self.any(&point.into(), |id| {
            let (own, solid) = self.holder_of(id);
            match own.triangle(solid) {
                None => own.planes_of(solid).all(is_behind),
                Some((grown, at)) => match grown.cylinder {
                    Some(cylinder) => grown.slabs(at, cylinder).hold(point, depth),
                    None => grown.sheet(at).map(Vec4::from).into_iter().all(is_behind),
                },
            }
        })
    }

    /// Sweeps the hull along a segment, to stop `skin` short of the first solid.
    pub fn trace(&self, from: Vec3, to: Vec3, skin: f32) -> Trace {
        let mut sweep = Sweep::new(from, to, skin);
        self.first_along([from, to], skin, |solid| {
            self.clip(solid, &mut sweep, self.contact);
            sweep.horizon()
        });
        sweep.finish()
    }

    /// Whether a segment meets any solid. It is quicker than a trace, which must find the first.
    pub fn blocks(&self, from: Vec3, to: Vec3) -> bool {
        let contact = if self.contact == Contact::Skin { Contact::Surface } else { self.contact };
        let blocks = |solid| {
            let mut sweep = Sweep::new(from, to, 0.0);
            self.clip(solid, &mut sweep, contact).is_none() && sweep.finish().fraction < 1.0
        };
        self.any_along([from, to], 0.0, blocks)
    }

    /// Like [`Collision::trace`] with no skin, against only the solids that have no inside.
    pub fn trace_sheets(&self, from: Vec3, to: Vec3) -> Trace {
        let mut sweep = Sweep::new(from, to, 0.0);
        self.touching(&Aabb { min: from.min(to), max: from.max(to) }, |bounds, planes| {
            if Sheet::of(bounds, planes).is_some() {
                sweep.clip((bounds, planes), Contact::Ray);
            }
        });
        sweep.finish()
    }

    /// The highest bare top of a solid over `point` that lies between two heights. On a mesh it is
    /// what lies under the hull's centre.
    pub fn top_between(&self, point: Vec2, low: f32, high: f32) -> Option<f32> {
        let mut highest = self.grown.as_ref().and_then(|it| it.top_between(point, low, high));
        let column = Aabb { min: point.extend(low), max: point.extend(high) };
        for (_, chunk) in self.chunks.touching(&column) {
            highest =
                highest.into_iter().chain(chunk.top_between(point, low, high)).reduce(f32::max);
        }
        let mut consider = |solid| {
            let top = self.top_of(solid, point).filter(|top| (low..=high).contains(top));
            if top > highest
                && top
                    .is_some_and(|top| !self.is_solid(point.extend(top + Self::BARE), 1.0 / 256.0))
            {
                highest = top;
            }
        };
        self.bvh.touching(&column, &mut consider);
        self.loose(column).for_each(consider);
        highest
    }

    /// Calls `visit` with each of a mesh's triangles that may give [`Collision::top_between`] a point
    /// in `bounds`, and a box round all that it may give.
    pub fn triangle_tops_in(&self, bounds: &Aabb, visit: impl FnMut(usize, Aabb)) {
        if let Some(grown) = &self.grown {
            grown.tops_in(bounds, visit);
        }
    }

    /// What one of those triangles gives.
    #[inline]
    pub fn triangle_top(&self, triangle: usize, point: Vec2) -> Option<f32> {
        self.grown.as_ref()?.top_of(triangle, point, Self::OVERLAP)
    }

    fn top_of(&self, solid: usize, point: Vec2) -> Option<f32> {
        let (mut bottom, mut top) = (f32::MIN, f32::MAX);
        for plane in self.planes_of(solid) {
            let room = plane.w - plane.xy().dot(point);
            if plane.z > 0.0 {
                top = top.min(room / plane.z);
            } else if plane.z < 0.0 {
                bottom = bottom.max((room + Self::OVERLAP) / plane.z);
            } else if room < -Self::OVERLAP {
                return None;
            }
        }
        (bottom <= top).then_some(top)
    }

    /// Calls `visit` with the box and the planes of each solid whose box touches `bounds`.
    #[inline]
    pub fn touching(&self, bounds: &Aabb, mut visit: impl FnMut(&Aabb, &[[f32; 4]])) {
        self.each(bounds, |id| {
            let (own, solid) = self.holder_of(id);
            match own.triangle(solid) {
                None => visit(own.solid(solid).0, own.solid(solid).1),
                Some((grown, at)) => match grown.cylinder {
                    Some(cylinder) => {
                        visit(&self.bounds_of(id), &grown.slabs(at, cylinder).planes())
                    }
                    None => visit(&self.bounds_of(id), &grown.sheet(at)),
                },
            }
        });
    }

    #[inline]
    pub(crate) fn touches(&self, bounds: &Aabb) -> bool {
        self.any(bounds, |_| true)
    }

    /// The box and the planes of the solid with this index.
    #[inline]
    pub fn solid(&self, index: usize) -> (&Aabb, &[[f32; 4]]) {
        let Some(CollisionSolid { start, end, bounds }) = self.solids.get(index) else {
            let slot = index - self.solids.len();
            return (self.loose_boxes.get(slot as u32), &self.loose_planes[slot]);
        };
        (bounds, &self.planes[*start as usize..*end as usize])
    }

    #[inline]
    fn planes_of(&self, solid: usize) -> impl Iterator<Item = Vec4> {
        self.solid(solid).1.iter().map(|&plane| Vec4::from(plane))
    }
}

#[inline]
fn height_over(plane: Vec4, point: Vec3) -> f32 {
    plane.xy().dot(point.xy()) + plane.z * point.z - plane.w
}

fn equation(plane: &Plane) -> [f32; 4] {
    let (normal, distance) = plane.equation();
    normal.extend(distance).as_vec4().to_array()
}
