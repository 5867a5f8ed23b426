//! A floor as a simplified mesh, and the stitching of those of several regions into one.

use rustc_hash::FxHashMap;
use wayless_core::data::NONE;
use wayless_geom::plan::Point;
use wayless_geom::{Groups, Plane};
use wayless_nav::LinkFlags;

use super::generalised_floor::{self, GeneralisedFloor};
use super::mesh::{HalfEdge, Mesh};
use super::{Band, Relief, simplify};
use crate::agent::{Agent, SLACK};
use crate::floor::{Beyond, Floor};

/// The start of a seam and the plane of its tile. Both regions at a border find the same bits.
type Side = ([u64; 2], Plane);

/// A floor with none of its tiles left, which are a hundred times as large.
pub(crate) struct Draft {
    pub(super) mesh: Mesh,
    pub(super) floors: Vec<GeneralisedFloor>,
    pub(super) relief: Relief,
    /// The half-edges at which the floor goes on in another region, each with its side and that.
    loose: Vec<(u32, [Side; 2])>,
}

impl Draft {
    pub(crate) fn new(floor: &Floor, agent: &Agent) -> Self {
        let (relief, (mut floors, mut mesh)) = rayon::join(
            || Relief::new(floor),
            || {
                let (floors, floor_of_tile) = generalised_floor::group(floor, agent);
                (floors, Mesh::new(floor, &floor_of_tile))
            },
        );
        simplify::simplify(&mut mesh, &mut floors, &relief, agent);
        let side = |seam: u32| {
            let seam = &floor.seams.all[seam as usize];
            (
                seam.from.position().to_array().map(f64::to_bits),
                floor.tiles[seam.tile as usize].plane,
            )
        };
        let mesh = compact(&mesh);
        let loose = |(edge, half): (u32, &HalfEdge)| {
            let seam = half.mark.stitch?;
            let Beyond::Seam { twin, .. } = floor.seams.all[seam as usize].beyond else {
                return None;
            };
            Some((edge, [seam, twin].map(side)))
        };
        Self { loose: (0..).zip(&mesh.edges).filter_map(loose).collect(), mesh, floors, relief }
    }

    /// One draft of them all, simplified along the borders too.
    pub(super) fn stitched(mut drafts: Vec<Self>, agent: &Agent) -> Self {
        if drafts.len() == 1 {
            return drafts.remove(0);
        }
        let (mut mesh, mut floors, mut reliefs) = (Mesh::default(), Vec::new(), Vec::new());
        let (mut origins, mut waiting) = (Vec::new(), FxHashMap::default());
        let mut points = Vec::<Point>::new();
        let (mut stitches, count) = (Vec::new(), drafts.iter().map(|it| it.mesh.edges.len()).sum());
        mesh.edges.reserve_exact(count);
        origins.reserve_exact(count);
        for draft in drafts {
            let first = mesh.edges.len() as u32;
            for &(mut half) in &draft.mesh.edges {
                origins.push(points.len() + half.from as usize);
                (half.from, half.twin) = (NONE, half.twin.saturating_add(first));
                half.mark.stitch = None;
                mesh.edges.push(half);
            }
            points.extend(draft.mesh.points);
            for (edge, [own, other]) in draft.loose {
                match waiting.remove(&[other, own]) {
                    Some(twin) => {
                        mesh.join(first + edge, twin);
                        stitches.push(twin);
                    }
                    None => _ = waiting.insert([own, other], first + edge),
                }
            }
            mesh.floors.extend(draft.mesh.floors.iter().map(|id| id + floors.len() as u32));
            floors.extend(draft.floors);
            reliefs.push(draft.relief);
        }
        // The other region has given up a sliver here.
        for half in mesh.edges.iter_mut().filter(|half| half.twin == NONE) {
            if !half.mark.flags.contains(LinkFlags::LEDGE) {
                half.mark.flags = LinkFlags::WALL_BASE;
            }
        }
        mesh.make_vertices(|edge| points[origins[edge]]);
        drop((points, origins));
        unite(&mut mesh, &mut floors, &stitches);
        let relief = Relief::of_all(reliefs);
        simplify::simplify(&mut mesh, &mut floors, &relief, agent);
        Self { mesh, floors, relief, loose: Vec::new() }
    }
}

/// Makes one of the generalised floors that meet at a stitch and have much the same band.
fn unite(mesh: &mut Mesh, floors: &mut [GeneralisedFloor], stitches: &[u32]) {
    let mut groups = Groups::new(floors.len());
    for &edge in stitches {
        let ids = [edge, mesh.edge(edge).twin].map(|edge| groups.of(mesh.floor_of(edge)));
        let [a, b] = ids.map(|id| &floors[id as usize]);
        let band =
            Band { low: a.band.low.min(b.band.low), high: a.band.high.max(b.band.high), ..a.band };
        let is_alike =
            band.thickness() <= a.band.thickness().max(b.band.thickness()).max(SLACK / 4.0);
        if a.area == b.area && a.band.slope == b.band.slope && is_alike {
            let rigid = (a.rigid || b.rigid) && band.thickness() < SLACK;
            floors[ids[0].min(ids[1]) as usize] = GeneralisedFloor { band, rigid, area: a.area };
            groups.join(ids);
        }
    }
    mesh.floors.iter_mut().for_each(|floor| *floor = groups.of(*floor));
}

/// The same mesh without the triangles and vertices that were removed.
fn compact(mesh: &Mesh) -> Mesh {
    let kept: Vec<u32> =
        (0..mesh.edges.len() as u32).filter(|&it| mesh.floor_of(it) != NONE).collect();
    let renumbered = |edge: u32| kept.binary_search(&edge).map_or(NONE, |index| index as u32);
    let twin = |edge: u32| renumbered(mesh.edge(edge).twin);
    let half = |&edge: &u32| HalfEdge { from: NONE, twin: twin(edge), ..*mesh.edge(edge) };
    let floors = mesh.floors.iter().copied().filter(|&floor| floor != NONE).collect();
    let mut compact = Mesh { edges: kept.iter().map(half).collect(), floors, ..Mesh::default() };
    compact.make_vertices(|edge| *mesh.origin(kept[edge]));
    compact
}
