//! A level's solids as one soup, and what the map says about each triangle.

use glam::IVec3;
use rustc_hash::FxHashMap;
use wayless_geom::{Polytope, grid};
use wayless_nav::Area;
use wayless_world::{Frame, Level, Shape, Soup};

use crate::free_space::{area_flag, round_side};

pub(crate) struct Triangles {
    pub(crate) soup: Soup,
    /// For each triangle, the map surface that it came from.
    pub(super) surfaces: Vec<u32>,
    /// For each face of the shapes of the user's areas, those areas, and whether a solid has that face.
    areas: FxHashMap<[[i32; 3]; 3], (Area, bool)>,
    frame: Frame,
}

impl Triangles {
    pub(crate) fn new(level: &Level, frame: &Frame) -> Self {
        let (mut all, mut solids) = (Vec::with_capacity(level.solids.len()), Vec::new());
        for (solid, index) in level.solids.iter().zip(0u32..) {
            add_faces(&solid.shape, frame, &mut all);
            solids.resize(all.len(), index);
        }
        let solid = |triangle: usize| &level.solids[solids[triangle] as usize];
        // Rays meet a brush as a whole, since they may start inside it.
        let is_clip = |at: usize| solid(at).clip || !matches!(solid(at).shape, Shape::Triangle(_));
        let (soup, order) = Soup::new(&all, is_clip);
        let surfaces = order.iter().map(|&at| solid(at as usize).surface).collect();

        let mut areas = FxHashMap::<_, (Area, bool)>::default();
        for area in &level.annotations.areas {
            let (mut own, flag) = (Vec::new(), area_flag(level, area));
            area.shapes.iter().for_each(|shape| add_faces(shape, frame, &mut own));
            own.into_iter()
                .for_each(|corners| areas.entry(in_order(corners)).or_default().0 |= flag);
        }
        if !areas.is_empty() {
            all.into_iter()
                .for_each(|it| _ = areas.entry(in_order(it)).and_modify(|it| it.1 = true));
        }
        Self { soup, surfaces, areas, frame: *frame }
    }

    #[inline]
    pub(super) fn area(&self, triangle: usize) -> Area {
        if self.areas.is_empty() {
            return Area::empty();
        }
        self.areas.get(&in_order(self.soup.ticks(triangle))).map_or(Area::empty(), |it| it.0)
    }

    /// Whether a shape of an area is also a solid, so that its faces carry the area themselves.
    pub(super) fn carries(&self, shape: &Shape) -> bool {
        let mut own = Vec::new();
        add_faces(shape, &self.frame, &mut own);
        own.into_iter().all(|corners| self.areas.get(&in_order(corners)).is_some_and(|it| it.1))
    }
}

fn in_order(corners: [IVec3; 3]) -> [[i32; 3]; 3] {
    let mut corners = corners.map(Into::into);
    corners.sort_unstable();
    corners
}

#[inline]
fn add_faces(shape: &Shape, frame: &Frame, triangles: &mut Vec<[IVec3; 3]>) {
    match shape {
        Shape::Triangle(corners) => {
            let snapped = |at: usize| grid::snap(frame.to_local(corners[at]));
            triangles.push([snapped(0), snapped(1), snapped(2)]);
        }
        Shape::Brush(sides) => {
            let planes: Vec<_> = sides.iter().filter_map(|side| round_side(side, frame)).collect();
            for face in Polytope::never_flat(&planes).faces() {
                let ring: Vec<IVec3> = face.corners().map(grid::snap).collect();
                triangles.extend(ring[1..].windows(2).map(|pair| [ring[0], pair[0], pair[1]]));
            }
        }
        _ => {}
    }
}
