//! Plates: all that could be stood on if nothing were in the way, as convex polygons.

use std::borrow::Cow;

use glam::{DVec2, DVec3, IVec2, IVec3, Vec3Swizzles};
use wayless_core::data::{NONE, Run};
use wayless_geom::plan::Polygon;
use wayless_geom::{Aabb, Bvh, Plane, grid};
use wayless_nav::Area;

use super::brinks::LooseEdge;
use super::faces::{Faces, twice_area};
use super::gauge::Gauge;
use super::partition::convex_parts;
use super::patches::patches;

/// An outline of more edges is cut in two first, since parting it may take their square in time.
const MOST_EDGES: usize = 1024;

/// A plane that faces up, exactly and in floats.
#[derive(Clone, Copy)]
pub(super) struct Deck {
    pub(super) plane: Plane,
    pub(super) slope: DVec2,
    pub(super) height: f64,
    pub(super) area: Area,
    pub(super) roughness: [f32; 2],
}

impl Deck {
    fn new(plane: Plane, area: Area, roughness: [f32; 2]) -> Self {
        let slope = crate::sectors::Band::slope_of(&plane);
        Self { plane, slope, height: plane.height_at(DVec2::ZERO), area, roughness }
    }

    /// One through an edge, that is level across it.
    pub(super) fn along(&self, [from, to]: [IVec3; 2]) -> Self {
        let way = (to - from).as_dvec3();
        let plane = Plane::enclosing(way.cross(way.xy().perp().extend(0.0)), [from, to]);
        Self::new(plane.unwrap_or(self.plane), self.area, [0.0; 2])
    }

    #[inline]
    pub(super) fn lift(&self, point: DVec2) -> DVec3 {
        point.extend(self.slope.dot(point) + self.height)
    }

    /// How far `point` is over it.
    #[inline]
    pub(super) fn rise_to(&self, point: DVec3) -> f64 {
        point.z - self.slope.dot(point.xy()) - self.height
    }
}

pub(super) struct Plate {
    /// Its index among the decks. Those of one deck do not overlap.
    pub(super) deck: u32,
    corners: Run,
    /// Only if a corner is off the grid, since this is ten times as large.
    exact: Option<Box<Polygon>>,
}

#[derive(Default)]
pub(super) struct Plates {
    pub(super) all: Vec<Plate>,
    pub(super) decks: Vec<Deck>,
    pub(super) bvh: Bvh,
    corners: Vec<DVec2>,
}

impl Plates {
    /// The plates, and the edges at which their faces end.
    pub(super) fn new(faces: &Faces, litter: Vec<bool>, gauge: &Gauge) -> (Self, Vec<LooseEdge>) {
        let (mut plates, mut decks) = (Self::default(), vec![NONE; faces.len()]);
        let mut is_member = vec![false; faces.len()];
        patches(faces, litter, gauge, |patch| {
            patch.faces.iter().for_each(|&face| decks[face as usize] = plates.decks.len() as u32);
            plates.decks.push(Deck::new(patch.plane, patch.area, patch.roughness));
            plates.add_faces(faces, patch.faces, &mut is_member);
        });
        let deck_of = |face: usize| decks.get(face).copied().filter(|&deck| deck != NONE);
        let loose = (0..3 * faces.len() as u32).filter_map(|edge| {
            let deck =
                deck_of(edge as usize / 3).filter(|_| deck_of(faces.any_beyond(edge)).is_none())?;
            Some(LooseEdge { ticks: faces.ends(edge), deck, bridged: None })
        });
        let loose = loose.collect();
        plates.index();
        (plates, loose)
    }

    /// Polygons, each on a deck of its own.
    pub(super) fn of_polygons(polygons: Vec<(Polygon, Deck)>) -> Self {
        let mut plates = Self::default();
        for (polygon, deck) in polygons {
            plates.decks.push(deck);
            plates.add_polygon(polygon);
        }
        plates.index();
        plates
    }

    fn index(&mut self) {
        let bounds = |plate: &Plate| Aabb::around(self.corners(plate));
        self.bvh = Bvh::quick(&Vec::from_iter(self.all.iter().map(bounds)));
    }

    #[inline]
    pub(super) fn deck(&self, plate: &Plate) -> &Deck {
        &self.decks[plate.deck as usize]
    }

    #[inline]
    pub(super) fn corners(&self, plate: &Plate) -> impl ExactSizeIterator<Item = DVec3> + Clone {
        let deck = self.deck(plate);
        self.corners[plate.corners.range()].iter().map(|&corner| deck.lift(corner))
    }

    /// A plate's corners in ticks, if they are on the grid.
    #[inline]
    pub(super) fn ticks(&self, plate: &Plate) -> Option<impl Iterator<Item = IVec2> + Clone> {
        let corners = self.corners[plate.corners.range()].iter();
        plate.exact.is_none().then(|| corners.map(|corner| (corner * grid::TICKS).as_ivec2()))
    }

    pub(super) fn polygon<'a>(&self, plate: &'a Plate) -> Cow<'a, Polygon> {
        let on_grid =
            || Polygon::on_grid(self.ticks(plate).into_iter().flatten().map(|at| (at, ())));
        plate.exact.as_deref().map_or_else(|| Cow::Owned(on_grid()), Cow::Borrowed)
    }

    /// Adds faces of the last deck.
    fn add_faces(&mut self, faces: &Faces, own: &[u32], is_member: &mut [bool]) {
        if let [face] = own {
            return self.add_ring(faces.ticks(*face).map(|corner| corner.xy()));
        }
        own.iter().for_each(|&face| is_member[face as usize] = true);
        let is_outer = |&edge: &u32| faces.beyond(edge).is_none_or(|it| !is_member[it as usize]);
        let edges = own.iter().flat_map(|&face| 3 * face..3 * face + 3).filter(is_outer);
        let mut outline: Vec<_> = edges.map(|edge| faces.ends(edge).map(|end| end.xy())).collect();
        own.iter().for_each(|&face| is_member[face as usize] = false);

        if let Some(ring) = convex_quad(&outline) {
            return self.add_ring(ring);
        }
        let parts =
            if outline.len() <= MOST_EDGES { convex_parts(&mut outline) } else { Vec::new() };
        let size = own.iter().map(|&face| twice_area(faces.ticks(face)) as f64).sum::<f64>();
        let found = parts.iter().map(twice_area_of).sum::<f64>() * grid::TICKS * grid::TICKS;
        // Faces that overlap have no sound outline. Halving ends at single faces, which do.
        if (found - size).abs() <= 1e-9 * size + 0.25 {
            if parts.len() >= own.len() {
                return own.iter().for_each(|face| self.add_faces(faces, &[*face], is_member));
            }
            return parts.into_iter().for_each(|part| self.add_polygon(part));
        }
        let spread: Aabb = own.iter().map(|&it| Aabb::from(faces.ticks(it)[0].as_vec3())).collect();
        let (axis, mut own) = ((spread.max - spread.min).xy().max_position(), own.to_vec());
        own.sort_by_key(|&face| faces.ticks(face).map(|corner| corner[axis]).into_iter().min());
        own.chunks(own.len().div_ceil(2)).for_each(|half| self.add_faces(faces, half, is_member));
    }

    fn add_ring(&mut self, ring: impl IntoIterator<Item = IVec2>) {
        let corners = ring.into_iter().map(|corner| corner.as_dvec2() / grid::TICKS);
        let corners = Run::append(&mut self.corners, corners);
        self.all.push(Plate { deck: self.decks.len() as u32 - 1, corners, exact: None });
    }

    fn add_polygon(&mut self, polygon: Polygon) {
        let is_on_grid = polygon.edges().all(|(_, [from, _])| from.ticks().is_some());
        let corners = Run::append(&mut self.corners, polygon.corners());
        let exact = (!is_on_grid).then(|| Box::new(polygon));
        self.all.push(Plate { deck: self.decks.len() as u32 - 1, corners, exact });
    }
}

/// Most patches are one, and it needs no parting.
fn convex_quad(outline: &[[IVec2; 2]]) -> Option<[IVec2; 4]> {
    let &[[a, b], _, _, _] = outline else { return None };
    let after = |at: IVec2| outline.iter().find(|[from, _]| *from == at).map(|[_, to]| *to);
    let (c, d) = after(b).and_then(|c| Some((c, after(c)?)))?;
    let turns_left = |corners: [IVec2; 3]| twice_area(corners.map(|it| it.extend(0))) > 0;
    [[a, b, c], [b, c, d], [c, d, a], [d, a, b]].into_iter().all(turns_left).then_some([a, b, c, d])
}

fn twice_area_of(polygon: &Polygon) -> f64 {
    let first = polygon.corners().next().unwrap_or_default();
    let spokes = polygon.corners().map(|corner| corner - first);
    spokes.clone().zip(spokes.skip(1)).map(|(a, b)| a.perp_dot(b)).sum()
}
