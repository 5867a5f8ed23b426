//! The shortest walks within a cluster between all its stops.

use glam::{DVec2, Vec2, Vec3Swizzles};

use super::stops::Ground;
use super::views::{Outlook, Sightings};
use crate::data::index::{Floats, LANES, Simd};
use crate::data::{Area, Data, Gate, Network, Stop, StopKind, Table};
use crate::floor::Spot;
use crate::route::corners::is_grazed;
use crate::route::straight;
use crate::with_simd;

/// No walk between two stops counts as shorter, so that rounding cannot make a loop of no length.
const LEAST_LENGTH: f32 = 1.0 / 64.0;

impl Table {
    pub(super) fn new(data: &Data, network: &Network, cluster: u32) -> Self {
        let ground = Ground { data, network, cluster };
        let table = Self::measured(ground, false);
        if table.is_whole() { table } else { Self::measured(ground, true) }
    }

    fn measured(ground: Ground, thorough: bool) -> Self {
        let mut table = ground.stops(thorough);
        if ground.sectors().len() > 1 {
            let seen = table.look_round(ground);
            with_simd!(ground.data.index.instructions, simd => table.close(simd, &seen));
        }
        table
    }

    /// Whether walks join all its gates and arrivals. Where the cluster is thin, they may not.
    fn is_whole(&self) -> bool {
        let ends = self.first_gate * LANES..self.stops.len();
        let mut ends = ends.filter(|&it| self.stops[it].kind != StopKind::Blank);
        ends.next().is_none_or(|first| ends.all(|other| self.length(first, other).is_finite()))
    }

    /// Fills in the views and the straight walks, and gives the pivots that each stop sees.
    fn look_round(&mut self, ground: Ground) -> Vec<Vec<u16>> {
        let (data, blocks, pivots) = (ground.data, self.points.len(), self.first_gate * LANES);
        let seat = |sector: u32| ground.network.seats[sector as usize].index as usize;
        let mut stops_in: Vec<Vec<(usize, DVec2)>> = vec![Vec::new(); ground.sectors().len()];
        let stops = self.stops.iter().enumerate().filter(|(_, it)| it.kind != StopKind::Blank);
        let eyes: Vec<(usize, Spot)> =
            stops.map(|(index, stop)| (index, data.footing_of(stop.site).spot)).collect();
        eyes.iter().for_each(|&(index, eye)| stops_in[seat(eye.sector)].push((index, eye.point)));
        self.lengths = vec![[f32::INFINITY; LANES]; self.stops.len() * blocks];
        self.vias = vec![[Self::DIRECT; LANES]; self.lengths.len()];
        let (mut seen, mut outlook) =
            (vec![Vec::new(); self.stops.len()], Outlook::new(stops_in.len()));
        let mut sightings = Sightings::new(stops_in.len());
        for &(from, eye) in &eyes {
            outlook.clear();
            data.floor.sweep(
                eye,
                |cone| outlook.add(seat(cone.sector), [cone.right, cone.left]),
                |link, _| ground.keeps(link),
            );
            self.lengths[from * blocks..].as_flattened_mut()[from] = 0.0;
            for (sector, [right, left]) in outlook.wedges() {
                // Each pair is tried once, so that its two ends cannot disagree.
                for &(to, point) in stops_in[sector].iter().take_while(|it| it.0 < from) {
                    let (way, ends) = (point - eye.point, [from, to].map(|it| &self.stops[it]));
                    if right.perp_dot(way).min(way.perp_dot(left)) < 0.0
                        || !ends.iter().all(|it| it.is_passed_along(way.as_vec2()))
                    {
                        continue;
                    }
                    // Walks from corner to corner are most of any route, and the others too many to try.
                    let is_clear = from < pivots
                        && straight::is_clear(data, Area::empty(), ends.map(|it| it.site));
                    for [row, column] in [[from, to], [to, from]] {
                        self.lengths[row * blocks..].as_flattened_mut()[column] =
                            (way.length() as f32).max(LEAST_LENGTH);
                        if is_clear {
                            self.vias[row * blocks..].as_flattened_mut()[column] = Self::CLEAR;
                        }
                        seen[row].extend((column < pivots).then_some(column as u16));
                    }
                }
            }
            sightings.add(from, &self.stops[from], &outlook);
        }
        (self.outlooks, self.views) = sightings.pack(&self.stops);
        seen
    }

    /// Floyd and Warshall's method among the pivots. Any other stop goes first to one that it sees.
    #[inline(always)]
    fn close<S: Simd>(&mut self, simd: S, seen: &[Vec<u16>]) {
        let (blocks, pivots) = (self.points.len(), self.first_gate * LANES);
        let mut onward = Vec::with_capacity(blocks);
        for via in 0..pivots {
            onward.clear();
            onward.extend_from_slice(self.row(via));
            for row in 0..pivots {
                let (lengths, vias) = (&mut self.lengths[row * blocks..], &mut self.vias);
                shorten(simd, (lengths, &mut vias[row * blocks..]), via, &onward);
            }
        }
        let (of_pivots, others) = self.lengths.split_at_mut(pivots * blocks);
        for (row, lengths) in (pivots..).zip(others.chunks_mut(blocks.max(1))) {
            for via in seen[row].iter().map(|&via| usize::from(via)) {
                let onward = &of_pivots[via * blocks..][..blocks];
                shorten(simd, (lengths, &mut self.vias[row * blocks..]), via, onward);
            }
        }
    }

    #[inline(always)]
    pub(in crate::route) fn row(&self, stop: usize) -> &[[f32; LANES]] {
        &self.lengths[stop * self.points.len()..][..self.points.len()]
    }

    #[inline(always)]
    pub(in crate::route) fn point(&self, stop: usize) -> Vec2 {
        self.points[stop / LANES].map(|lanes| lanes[stop % LANES]).into()
    }

    #[inline(always)]
    pub(in crate::route) fn length(&self, from: usize, to: usize) -> f32 {
        match self.lengths.as_flattened().get(from * self.stops.len() + to) {
            Some(&length) => length,
            None => self.point(from).distance(self.point(to)),
        }
    }

    /// The lengths from a stop to those of a block.
    #[inline(always)]
    pub(in crate::route) fn lengths<S: Simd>(
        &self,
        simd: S,
        from: usize,
        block: usize,
    ) -> S::Floats {
        match self.lengths.get(from * self.points.len() + block) {
            Some(lengths) => simd.load(lengths),
            None => simd.distances(&self.points[block], self.point(from)),
        }
    }

    /// Its gate that faces `gate` of the cluster `from`.
    #[inline(always)]
    pub(in crate::route) fn gate_facing(&self, from: u32, gate: &Gate) -> Option<usize> {
        let facing = self.neighbours.partition_point(|&it| it < from) + gate.ordinal as usize;
        (self.neighbours.get(facing) == Some(&from)).then_some(facing)
    }

    /// The stop at which a traversal arrives.
    #[inline(always)]
    pub(in crate::route) fn arrival(&self, traversal: u32) -> Option<usize> {
        let rank = self.arrivals.binary_search(&traversal).ok()?;
        Some((self.first_gate + self.gates.len()) * LANES + rank)
    }

    /// Calls `visit` with each stop of the walk after `from`, and whether the way to it is clear.
    pub(in crate::route) fn follow(
        &self,
        [from, to]: [usize; 2],
        visit: &mut impl FnMut(&Stop, bool),
    ) {
        let via = self.vias.as_flattened().get(from * self.stops.len() + to);
        match via.copied().unwrap_or(Self::DIRECT) {
            _ if from == to => {}
            via @ (Self::DIRECT | Self::CLEAR) => visit(&self.stops[to], via == Self::CLEAR),
            via => {
                self.follow([from, via.into()], visit);
                self.follow([via.into(), to], visit);
            }
        }
    }
}

/// Lets one row go by the pivot `via`, whose own row is `onward`.
#[inline(always)]
fn shorten<S: Simd>(
    simd: S,
    (lengths, vias): (&mut [[f32; LANES]], &mut [[u16; LANES]]),
    via: usize,
    onward: &[[f32; LANES]],
) {
    let lead = lengths.as_flattened()[via];
    if lead == f32::INFINITY {
        return;
    }
    for ((lengths, vias), onward) in lengths.iter_mut().zip(vias).zip(onward) {
        let (old, new) = (simd.load(lengths), simd.splat(lead) + simd.load(onward));
        let shorter = old.over(new);
        if shorter != 0 {
            *lengths = new.min(old).to_array();
            let choose =
                |lane: usize| if shorter & 1 << lane != 0 { via as u16 } else { vias[lane] };
            *vias = std::array::from_fn(choose);
        }
    }
}

impl Stop {
    /// Whether a shortest walk may come to it along `way`.
    #[inline]
    fn is_passed_along(&self, way: Vec2) -> bool {
        if let StopKind::Corner { sides, .. } = self.kind { is_grazed(sides, way) } else { true }
    }

    pub(super) fn point(&self) -> Vec2 {
        self.site.position.xy()
    }
}
