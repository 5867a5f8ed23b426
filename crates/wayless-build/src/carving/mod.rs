//! The floor of a mesh for a round agent, carved in plan.
//!
//! Growing every triangle in space is too slow for a mesh. So what can be stood on is cut into convex
//! plates, and each loses what floor above covers, and what is within the radius of a wall or a brink.
//! An apron beyond each loose edge fills any crack there, and is carved alike.

mod aprons;
mod brinks;
mod chisel;
mod clearance;
mod doom;
mod faces;
mod gauge;
mod hover;
mod partition;
mod patches;
mod plates;
mod shadow;
mod sift;
mod surfaces;
mod triangles;
mod walls;

use glam::{DVec3, IVec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;
use wayless_core::data::Region;
use wayless_geom::plan::Polygon;
use wayless_geom::{Aabb, Bvh, grid};
use wayless_world::{Level, Soup};

use crate::agent::Agent;
use crate::floor::{self, Floor, Tile};
use crate::free_space::{self, Solids};
use crate::sectors::{self, Draft, Sectors};
use crate::shells::Shells;
use aprons::Apron;
use brinks::{LooseEdge, Rims};
use chisel::{Carved, Chisel, Cover};
use faces::Faces;
use gauge::Gauge;
pub(crate) use hover::measure_hover;
use plates::{Deck, Plates};
pub(crate) use triangles::Triangles;

/// A level with more of either is carved a region at a time, since its tiles would crowd the memory.
const FEW_PLATES: usize = 50_000;
const FEW_TRIANGLES: usize = 200_000;
/// The plates that a thread takes at once.
const BATCH: usize = 256;

struct Carver<'a> {
    agent: &'a Agent,
    gauge: Gauge,
    triangles: Triangles,
    plates: Plates,
    rims: Rims,
    /// The media and the zones, which give floor its areas.
    regions: [Solids; 2],
}

/// The sectors of a mesh, its triangles, and the closed surfaces among them.
pub(crate) fn carve(level: &Level, agent: &Agent) -> (Sectors, Soup, Shells) {
    let (gauge, triangles) = (Gauge::new(agent), Triangles::new(level, &agent.frame));
    let shells = Shells::new(&triangles.soup);
    let (plates, loose) = {
        let (soup, lift) = (&triangles.soup, DVec3::Z * gauge.headroom / 2.0);
        let places = level.places.iter().map(|place| agent.frame.to_local(place.origin) + lift);

        let (faces, litter) = Faces::new(&triangles, shells.of_solids(soup, places), &gauge);
        Plates::new(&faces, litter, &gauge)
    };
    let rims = Rims::new(loose, &plates, &gauge);
    let regions = free_space::regions_of_mesh(level, |shape| triangles.carries(shape), agent);
    let carver = Carver { agent, gauge, triangles, plates, rims, regions };

    let draft = |region| Draft::new(&carver.floor(region), agent);
    let drafts = carver.parts().into_par_iter().with_max_len(1).map(draft).collect();
    // Stitching the regions takes more memory than all else.
    let (triangles, gauge) = (carver.triangles, carver.gauge);
    drop((carver.plates, carver.rims));
    let mut sectors = sectors::sectors(drafts, agent);
    surfaces::name_surfaces(&mut sectors, &triangles, &gauge, agent);
    (sectors, triangles.soup, shells)
}

impl Carver<'_> {
    /// Its regions, or `None` for all of it at once.
    fn parts(&self) -> Vec<Option<Region>> {
        if self.plates.all.len() <= FEW_PLATES && self.triangles.soup.len() <= FEW_TRIANGLES {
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
        let finish = |(mut chisel, mut all), (polygon, deck): (Polygon, Deck)| {
            Chisel::finish(&mut chisel, polygon, &deck, &mut all);
            (chisel, all)
        };
        let tiles = tiles
            .into_par_iter()
            .with_min_len(BATCH)
            .fold(|| (Chisel::new(self), Vec::new()), finish);
        floor::of_carved(tiles.flat_map_iter(|(_, all)| all).collect(), &verges, region, self.agent)
    }

    /// All the floor, or that in a rectangle.
    fn carve(&self, within: Option<[IVec2; 2]>) -> Carved {
        let sides = within.map(partition::rectangle);
        let clipped = |mut polygon: Polygon| {
            let mut lines = sides.iter().flat_map(Polygon::edges);
            lines.all(|(line, _)| polygon.clip(line)).then_some(polygon)
        };
        let wanted = |bvh: &Bvh, margin: f64| {
            let all = Aabb { min: Vec3::MIN, max: Vec3::MAX };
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
            if doom::is_doomed(&self.plates, plate, self) {
                return;
            }
            chisel.cells.extend(clipped(self.plates.polygon(plate).into_owned()));
            let cover = Cover { from: 0.0, rank: plate.deck, only_by_rank: false };
            chisel.uncover(deck, &self.plates, cover);
            chisel.clear_of_walls(deck);
            chisel.clear_of_brinks(deck);
            chisel.note_joints(plate.deck);
            chisel.keep(deck);
        });

        // A narrow rectangle may lie in a crack, and have no tile to tell of it.
        let is_narrow = |[min, max]: [IVec2; 2]| (max - min).min_element() <= 1 << 18;
        let mut joints = std::mem::take(&mut carved.joints);
        if within.is_some_and(is_narrow) {
            joints = wanted(&self.rims.joint_bvh, 2.0 * self.gauge.crack);
        }
        joints.sort_unstable();
        joints.dedup();
        let laid =
            aprons::aprons(joints.iter().map(|&it| &self.rims.joints[it as usize]), &self.gauge);
        let (gauge, rank, only_by_rank) = (&self.gauge, u32::MAX, false);
        let uncovered = |chisel: &mut Chisel, &(apron, joint): &(Apron, &LooseEdge)| {
            let deck = aprons::deck_at(joint, &self.plates, gauge);
            // The floor at the bottom of a crack is often carved away, and then needs an apron over it.
            let from = if joint.bridged.is_some() { -gauge.step / 4.0 } else { -gauge.reach };
            chisel.cells.extend(apron.polygon(gauge).and_then(clipped));
            chisel.uncover(&deck, &self.plates, Cover { from, rank, only_by_rank });
            Vec::from_iter(chisel.cells.drain(..).map(|cell| (cell, deck)))
        };
        let [lids, aprons] = [true, false].map(|wants_lids| {
            let own = laid
                .par_iter()
                .with_min_len(BATCH)
                .filter(|it| matches!(it.0, Apron::Lid(..)) == wants_lids);
            own.map_init(|| Chisel::new(self), uncovered).flatten_iter().collect()
        });
        self.fill_cracks(lids, &Plates::of_polygons(aprons), carved)
    }

    /// Adds `lids`, and what the tiles leave of `aprons`, in place of any tile under them.
    fn fill_cracks(
        &self,
        lids: Vec<(Polygon, Deck)>,
        aprons: &Plates,
        mut carved: Carved,
    ) -> Carved {
        let (gauge, rank, only_by_rank) = (&self.gauge, u32::MAX, false);
        let is_under = |plates: &Plates, (polygon, deck): &(Polygon, Deck), height: f64| {
            let bounds = Aabb::around(polygon.corners().map(|corner| deck.lift(corner)));
            let over = Aabb {
                min: bounds.min + Vec3::Z * (gauge.step / 8.0) as f32,
                max: bounds.max + Vec3::Z * height as f32,
            };
            plates.bvh.any_touching(&over, |_| true)
        };
        let below = carved.tiles.iter().filter(|tile| is_under(aprons, tile, gauge.step));
        let below = Plates::of_polygons(below.cloned().collect());
        let all = |plates: &Plates| Vec::from_iter(0..plates.all.len() as u32);
        let from = -gauge.step;
        let open = self.each(&all(aprons), |chisel, index| {
            if !doom::is_doomed(aprons, &aprons.all[index], self) {
                chisel.cells.push(aprons.polygon(&aprons.all[index]).into_owned());
                chisel.uncover(&aprons.decks[index], &below, Cover { from, rank, only_by_rank });
                chisel.keep(&aprons.decks[index]);
            }
        });
        let aprons = &Plates::of_polygons(lids.into_iter().chain(open.tiles).collect());
        let filled = self.each(&all(aprons), |chisel, index| {
            let (apron, deck) = (&aprons.all[index], &aprons.decks[index]);
            chisel.cells.push(aprons.polygon(apron).into_owned());
            chisel.uncover(deck, aprons, Cover { from, rank: apron.deck, only_by_rank: true });
            chisel.clear_of_walls(deck);
            chisel.clear_of_brinks(deck);
            chisel.keep(deck);
        });
        let (lids, mut chisel) = (Plates::of_polygons(filled.tiles.clone()), Chisel::new(self));
        carved = joined([carved, filled]);
        for (polygon, deck) in
            carved.tiles.extract_if(.., |tile| is_under(&lids, tile, gauge.reach))
        {
            chisel.cells.push(polygon);
            chisel.uncover(&deck, &lids, Cover { from: gauge.step / 4.0, rank, only_by_rank });
            chisel.keep(&deck);
        }
        joined([carved, chisel.carved])
    }

    fn each(&self, items: &[u32], work: impl Fn(&mut Chisel, usize) + Sync) -> Carved {
        let of_batch = |batch: &[u32]| {
            let mut chisel = Chisel::new(self);
            batch.iter().for_each(|&item| work(&mut chisel, item as usize));
            chisel.carved
        };
        joined(items.par_chunks(BATCH).map(of_batch).collect::<Vec<_>>())
    }

    fn tile(&self, polygon: Polygon, deck: &Deck) -> Tile {
        Tile::new(
            polygon,
            deck.plane.translated(self.agent.origin_from(0.0)),
            deck.area,
            deck.roughness,
        )
    }
}

fn joined(parts: impl IntoIterator<Item = Carved>) -> Carved {
    let join = |mut all: Carved, mut part: Carved| {
        all.tiles.append(&mut part.tiles);
        all.verges.append(part.verges);
        all.joints.append(&mut part.joints);
        all
    };
    parts.into_iter().reduce(join).unwrap_or_default()
}
