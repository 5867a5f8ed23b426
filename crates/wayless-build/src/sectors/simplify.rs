//! Removes the vertices that the floor's outline and its generalised floors do not need.

use glam::DVec2;
use smallvec::SmallVec;
use wayless_core::data::NONE;
use wayless_geom::grid;
use wayless_geom::plan::nearest_share;

use super::generalised_floor::GeneralisedFloor;
use super::mesh::{Mark, Mesh, Star, next, previous, turns_left};
use super::{Band, Relief};
use crate::agent::{Agent, SLACK};

/// A dent in the outline no deeper than this comes from rounding planes. It is closed, and the
/// outline is later pulled in by as much.
const DENT: f64 = 4.0 / grid::TICKS;

pub(super) fn simplify(
    mesh: &mut Mesh,
    floors: &mut [GeneralisedFloor],
    relief: &Relief,
    agent: &Agent,
) {
    let mut todo: Vec<u32> = (0..mesh.points.len() as u32).collect();
    let mut outline = vec![NONE; todo.len()];
    for edge in (0..mesh.edges.len() as u32).filter(|&edge| mesh.edge(edge).twin == NONE) {
        outline[mesh.edge(edge).from as usize] = mesh.edge(next(edge)).from;
    }
    let mut simplifier = Simplifier {
        outline,
        changed: vec![0; todo.len()],
        later: Vec::new(),
        pass: 0,
        mesh,
        floors,
        relief,
        agent,
    };
    let mut flips = 32 * todo.len();
    while !todo.is_empty() {
        simplifier.pass += 1;
        todo.iter().for_each(|&vertex| simplifier.remove(vertex));
        if simplifier.pass == 1 {
            todo.iter().for_each(|&vertex| simplifier.revisit(vertex));
        }
        simplifier.fatten(&mut flips);
        todo = std::mem::take(&mut simplifier.later);
    }
}

struct Simplifier<'a> {
    mesh: &'a mut Mesh,
    floors: &'a mut [GeneralisedFloor],
    relief: &'a Relief,
    agent: &'a Agent,
    /// For each vertex, the next on the outline as it first was.
    outline: Vec<u32>,
    pass: u32,
    /// For each vertex, the last pass that changed its triangles.
    changed: Vec<u32>,
    /// The vertices that this pass has changed.
    later: Vec<u32>,
}

/// A border that meets the vertex to be removed.
#[derive(Clone, Copy)]
struct Spoke {
    edge: u32,
    end: u32,
}

/// What moving a vertex does to the borders that meet there, and to the floors between them.
#[derive(Default)]
struct Effects {
    marks: SmallVec<[(u32, Mark); 4]>,
    bands: SmallVec<[(u32, Band); 2]>,
}

impl Simplifier<'_> {
    fn revisit(&mut self, vertex: u32) {
        if std::mem::replace(&mut self.changed[vertex as usize], self.pass) != self.pass {
            self.later.push(vertex);
        }
    }

    fn remove(&mut self, vertex: u32) {
        let mesh = &*self.mesh;
        if mesh.leaving[vertex as usize] == NONE {
            return;
        }
        let star = mesh.star(vertex);
        // A vertex that has taken in many others waits for flips to thin its triangles out.
        if star.len() > 12 && self.changed[vertex as usize] == self.pass {
            return;
        }
        let mut spokes: SmallVec<[Spoke; 16]> =
            star.iter().map(|&edge| Spoke { edge, end: mesh.edge(next(edge)).from }).collect();
        let on_outline = mesh.edge(star[0]).twin == NONE;
        if on_outline {
            let edge = previous(star[star.len() - 1]);
            spokes.push(Spoke { edge, end: mesh.edge(edge).from });
        }
        if spokes.iter().any(|spoke| mesh.edge(spoke.edge).mark.stitch.is_some()) {
            return;
        }
        let borders: SmallVec<[Spoke; 4]> =
            spokes.iter().copied().filter(|spoke| mesh.is_border(spoke.edge)).collect();
        let ways: &[Spoke] = match (on_outline, borders.is_empty()) {
            (true, _) => &[spokes[0], spokes[spokes.len() - 1]],
            (false, false) => &borders,
            (false, true) => &spokes,
        };
        let Some((way, effects)) =
            ways.iter().find_map(|way| Some((*way, self.effects(vertex, &star, &borders, *way)?)))
        else {
            return;
        };
        effects.marks.into_iter().for_each(|(edge, mark)| self.mesh.set_mark(edge, mark));
        effects.bands.into_iter().for_each(|(floor, band)| self.floors[floor as usize].band = band);
        self.mesh.collapse(&star, way.end);
        spokes.into_iter().for_each(|spoke| self.revisit(spoke.end));
    }

    /// What it takes to move `vertex` along `way`, if it may be done.
    fn effects(&self, vertex: u32, star: &Star, borders: &[Spoke], way: Spoke) -> Option<Effects> {
        let mesh = &*self.mesh;
        let others = || borders.iter().filter(|spoke| spoke.edge != way.edge);
        let mut effects = Effects::default();
        for spoke in others().filter(|spoke| mesh.edge(spoke.edge).twin == NONE) {
            effects.marks.push((spoke.edge, self.moved_outline(vertex, star, *spoke, way)?));
        }
        if !mesh.can_move(star, mesh.point(way.end), way.end) {
            return None;
        }
        for spoke in others().filter(|spoke| mesh.edge(spoke.edge).twin != NONE) {
            let swept = [vertex, spoke.end, way.end].map(|vertex| mesh.point(vertex).position());
            let (mut mark, along) = (mesh.edge(spoke.edge).mark, mesh.edge(way.edge).mark);
            let before = if borders.len() == 2 { mark.lost.max(along.lost) } else { mark.lost };
            mark.lost = before + width(swept) as f32;
            if f64::from(mark.lost) > SLACK {
                mark.lost = before;
                self.hand_over(spoke.edge, swept, &mut effects)?;
            }
            effects.marks.push((spoke.edge, mark));
        }
        Some(effects)
    }

    /// The mark of an outline edge after its end at `vertex` has moved along the other one.
    fn moved_outline(&self, vertex: u32, star: &Star, spoke: Spoke, way: Spoke) -> Option<Mark> {
        let mesh = &*self.mesh;
        let (mark, along) = (mesh.edge(spoke.edge).mark, mesh.edge(way.edge).mark);
        let (lost, gained) = (mark.lost.max(along.lost), mark.gained.max(along.gained));
        let leaves = mesh.edge(spoke.edge).from == vertex;
        let points =
            if leaves { [way.end, vertex, spoke.end] } else { [spoke.end, vertex, way.end] };
        let swept = points.map(|vertex| mesh.point(vertex).position());
        let given_up = lost + width(swept) as f32;
        let is_short = swept[1].distance(mesh.point(way.end).position()) <= SLACK;
        // The outline also turns left at the end of a wall whose ledge overlaps it by a hair.
        let first = mesh.origin(next(star[0]));
        let is_convex = star
            .iter()
            .all(|&edge| turns_left(mesh.point(vertex), first, mesh.origin(previous(edge))));
        // Of a spike that is cut off, the longer side is what is left.
        let [own, other] = [spoke.end, way.end].map(|end| mesh.point(end).position() - swept[1]);
        let is_spike = own.dot(other) >= other.length_squared() && is_convex;
        if f64::from(given_up) > SLACK || mark.flags != along.flags && !is_short && !is_spike {
            return None;
        }
        if is_convex {
            return Some(Mark { lost: given_up, gained, ..mark });
        }
        let dent = distance_to_segment(swept[1], [swept[0], swept[2]]);
        let mut gained = f64::from(gained) + dent;
        if dent <= DENT && gained > DENT {
            gained = self.deepest_dent(points[0], points[2]);
        }
        (gained <= DENT).then_some(Mark { lost, gained: gained as f32, ..mark })
    }

    /// Summing dents overstates them along a wall of many pieces, so this measures them afresh.
    fn deepest_dent(&self, from: u32, to: u32) -> f64 {
        let [start, end] = [from, to].map(|vertex| self.mesh.point(vertex).position());
        let inward = (end - start).perp().normalize_or_zero();
        let chain = std::iter::successors(Some(from), |&vertex| {
            Some(self.outline[vertex as usize]).filter(|&next| next != to && next != from)
        });
        chain
            .map(|vertex| inward.dot(self.mesh.point(vertex).position() - start))
            .fold(0.0, f64::max)
    }

    /// Gives the ground under `swept` to the floor on one side of `edge`, if that floor can hold it.
    fn hand_over(
        &self,
        edge: u32,
        [from, to, target]: [DVec2; 3],
        effects: &mut Effects,
    ) -> Option<()> {
        let (left, right) =
            (self.mesh.floor_of(edge), self.mesh.floor_of(self.mesh.edge(edge).twin));
        let (id, swept) = if (to - from).perp_dot(target - from) > 0.0 {
            (right, [from, to, target])
        } else {
            (left, [to, from, target])
        };
        let floor = &self.floors[id as usize];
        if floor.rigid || self.floors[left as usize].area != self.floors[right as usize].area {
            return None;
        }
        let widened = effects.bands.iter().rfind(|(other, _)| *other == id);
        let band = widened.map_or(floor.band, |(_, band)| *band);
        effects.bands.push((id, self.relief.widen(&swept, band, floor.area, self.agent)?));
        Some(())
    }

    /// Flips edges around the changed vertices towards the Delaunay triangles, which are the
    /// fattest. `flips` is a budget, since rounding could make two flips undo each other.
    fn fatten(&mut self, flips: &mut usize) {
        let alive = self.later.iter().filter(|&&vertex| self.mesh.leaving[vertex as usize] != NONE);
        let mut stack: Vec<u32> = alive.flat_map(|&vertex| self.mesh.star(vertex)).collect();
        while let Some(edge) = stack.pop().filter(|_| *flips > 0) {
            if self.gains_by_flip(edge) && self.mesh.can_flip(edge) {
                *flips -= 1;
                self.mesh.flip(edge);
                let twin = self.mesh.edge(edge).twin;
                for side in [next(edge), previous(edge), next(twin), previous(twin)] {
                    stack.push(side);
                    self.revisit(self.mesh.edge(side).from);
                }
            }
        }
    }

    fn gains_by_flip(&self, edge: u32) -> bool {
        let (mesh, twin) = (&*self.mesh, self.mesh.edge(edge).twin);
        if twin == NONE {
            return false;
        }
        let [a, b, c, d] =
            [edge, twin, previous(edge), previous(twin)].map(|edge| mesh.origin(edge).position());
        // Only a sliver may change floors.
        if mesh.is_border(edge) && distance_to_segment(c, [a, b]) > DENT {
            return false;
        }
        let (ca, cb, da, db) = (a - c, b - c, a - d, b - d);
        let terms = [ca.perp_dot(cb) * da.dot(db), db.perp_dot(da) * ca.dot(cb)];
        terms[0] + terms[1] < -1e-6 * (terms[0].abs() + terms[1].abs())
    }
}

/// A triangle's least height.
fn width([a, b, c]: [DVec2; 3]) -> f64 {
    let longest = a.distance_squared(b).max(b.distance_squared(c)).max(c.distance_squared(a));
    (b - a).perp_dot(c - a).abs() / longest.sqrt().max(f64::MIN_POSITIVE)
}

fn distance_to_segment(point: DVec2, [from, to]: [DVec2; 2]) -> f64 {
    point.distance(from.lerp(to, nearest_share(to - from, point - from)))
}
