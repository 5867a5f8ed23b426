//! The floor of a mesh for a round agent, carved in plan.
//!
//! Growing every triangle in space is too slow for a mesh. So what can be stood on is cut into convex
//! plates, and each loses what floor above covers, and what is within the radius of a wall or a brink.
//! An apron beyond each loose edge fills any crack there, and is carved alike.

mod brinks;
mod chisel;
mod gauge;
mod partition;
mod patches;
mod plates;
mod shadow;
mod sift;
mod surfaces;
mod triangles;

use glam::{IVec2, Vec3Swizzles};
use rayon::prelude::*;
use wayless_core::data::Region;
use wayless_geom::plan::{Line, Polygon};
use wayless_geom::{Aabb, Bvh, grid};
use wayless_world::{Level, Soup};

use crate::agent::Agent;
use crate::floor::{self, Floor, Tile};
use crate::free_space::{self, Solids};
use crate::sectors::{self, Draft, Sectors};
use brinks::LooseEdge;
use chisel::{Carved, Chisel, Cover};
use gauge::Gauge;
use patches::Faces;
use plates::{Deck, Plates};
pub(crate) use triangles::Triangles;

/// A level with more plates is carved a region at a time, since its tiles would not fit in memory.
const FEW_PLATES: usize = 100_000;
/// The plates that a thread takes at once.
const BATCH: usize = 256;

struct Carver<'a> {
    agent: &'a Agent,
    gauge: Gauge,
    triangles: Triangles,
    plates: Plates,
    loose: Vec<LooseEdge>,
    loose_bvh: Bvh,
    /// The media and the zones, which give floor its areas.
    regions: [Solids; 2],
}

/// The sectors of a mesh, and its triangles.
pub(crate) fn carve(level: &Level, agent: &Agent) -> (Sectors, Soup) {
    let (gauge, triangles) = (Gauge::new(agent), Triangles::new(level, &agent.frame));
    let (plates, loose) = Plates::new(&Faces::new(&triangles, &gauge));
    let loose_bvh = Bvh::quick(&Vec::from_iter(loose.iter().map(|it| Aabb::around(it.ends()))));
    let regions = free_space::regions_of_mesh(level, |shape| triangles.carries(shape), agent);
    let carver = Carver { agent, gauge, triangles, plates, loose, loose_bvh, regions };

    let draft = |region| Draft::new(&carver.floor(region), agent);
    let drafts = carver.parts().into_par_iter().with_max_len(1).map(draft).collect();
    let mut sectors = sectors::sectors(drafts, agent);
    surfaces::name_surfaces(&mut sectors, &carver);
    (sectors, carver.triangles.soup)
}

impl Carver<'_> {
    /// Its regions, or `None` for all of it at once.
    fn parts(&self) -> Vec<Option<Region>> {
        if self.plates.all.len() <= FEW_PLATES {
            return vec![None];
        }
        let Aabb { min, max } = self.plates.bvh.bounds();
        Region::all_in(min.xy().into(), max.xy().into()).map(Some).collect()
    }

    fn floor(&self, region: Option<Region>) -> Floor {
        let Carved { tiles, verges, .. } = match region {
            None => self.carve(None),
            Some(region) => joined(floor::cells(region, self.agent).map(|it| self.carve(Some(it)))),
        };
        floor::of_carved(tiles, verges, region, self.agent)
    }

    /// All the floor, or that in a rectangle.
    fn carve(&self, within: Option<[IVec2; 2]>) -> Carved {
        let sides = within.map(partition::rectangle);
        let clipped = |mut polygon: Polygon| {
            let mut lines = sides.iter().flat_map(Polygon::edges);
            lines.all(|(line, _)| polygon.clip(line)).then_some(polygon)
        };
        let wanted = |bvh: &Bvh, margin: f64| {
            let all = Aabb { min: glam::Vec3::MIN, max: glam::Vec3::MAX };
            let column = |[min, max]: [IVec2; 2]| Aabb {
                min: (min.as_dvec2() / grid::TICKS - margin).as_vec2().extend(f32::MIN),
                max: (max.as_dvec2() / grid::TICKS + margin).as_vec2().extend(f32::MAX),
            };
            let mut items = Vec::new();
            bvh.touching(&within.map_or(all, column), |item| items.push(item as u32));
            items
        };
        let mut carved = self.each(&wanted(&self.plates.bvh, 0.0), |chisel, index| {
            let plate = &self.plates.all[index];
            let deck = self.plates.deck(plate);
            chisel.cells.extend(clipped(self.plates.polygon(plate).into_owned()));
            chisel.clear_of_walls(deck);
            chisel.uncover(deck, &self.plates, Cover::Above(plate.deck));
            chisel.clear_of_brinks(deck);
            chisel.keep(deck);
        });

        // A narrow rectangle may lie in a crack, and have no tile to tell of it.
        let is_narrow = |[min, max]: [IVec2; 2]| (max - min).min_element() <= 1 << 18;
        let mut seams = std::mem::take(&mut carved.seams);
        if within.is_some_and(is_narrow) {
            seams = wanted(&self.loose_bvh, 2.0 * self.gauge.crack);
        }
        seams.sort_unstable();
        seams.dedup();
        let uncovered = |chisel: &mut Chisel, &edge: &u32| {
            let edge = &self.loose[edge as usize];
            let deck = self.plates.decks[edge.deck as usize];
            chisel.cells.extend(self.apron(edge).and_then(clipped));
            chisel.uncover(&deck, &self.plates, Cover::Near(u32::MAX));
            Vec::from_iter(chisel.cells.drain(..).map(|cell| (cell, deck)))
        };
        let aprons = seams.par_iter().with_min_len(BATCH).map_init(|| Chisel::new(self), uncovered);
        let aprons = Plates::of_polygons(aprons.flatten_iter().collect());
        let filled = self.each(&Vec::from_iter(0..aprons.all.len() as u32), |chisel, index| {
            let (apron, deck) = (&aprons.all[index], &aprons.decks[index]);
            chisel.cells.push(aprons.polygon(apron).into_owned());
            chisel.uncover(deck, &aprons, Cover::Near(apron.deck));
            chisel.clear_of_walls(deck);
            chisel.clear_of_brinks(deck);
            chisel.keep(deck);
        });
        joined([carved, filled])
    }

    fn each(&self, items: &[u32], work: impl Fn(&mut Chisel, usize) + Sync) -> Carved {
        let of_batch = |batch: &[u32]| {
            let mut chisel = Chisel::new(self);
            batch.iter().for_each(|&item| work(&mut chisel, item as usize));
            chisel.carved
        };
        joined(items.par_chunks(BATCH).map(of_batch).collect::<Vec<_>>())
    }

    /// A strip as wide as a crack beyond an edge that floor goes on from, and round its ends.
    fn apron(&self, edge: &LooseEdge) -> Option<Polygon> {
        (edge.brinks(&self.plates, &self.gauge)[..] != [[0.0, 1.0]]).then_some(())?;
        let [from, to] = edge.ticks.map(|end| end.xy());
        let along = (to - from).as_dvec2().normalize() * (self.gauge.crack * grid::TICKS + 2.0);
        let along = along.round().as_ivec2();
        let (start, end, left) = (from - along, to + along, along.perp());
        let corners = [start - left, end - left, end + left, start + left];
        let mut apron = Polygon::on_grid(corners.into_iter().map(|corner| (corner, ())));
        apron.clip(&Line::through(to, from)).then_some(apron)
    }

    fn tile(&self, polygon: Polygon, deck: &Deck) -> Tile {
        Tile::new(polygon, deck.plane.translated(self.agent.origin_from(0.0)), deck.area)
    }
}

fn joined(parts: impl IntoIterator<Item = Carved>) -> Carved {
    let join = |mut all: Carved, mut part: Carved| {
        all.tiles.append(&mut part.tiles);
        all.verges.append(&mut part.verges);
        all.seams.append(&mut part.seams);
        all
    };
    parts.into_iter().reduce(join).unwrap_or_default()
}
