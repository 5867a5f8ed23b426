//! A reachability: how a bot gets from one area to another.

use glam::Vec3;

/// The game's tables hold this many into an area, and as many out of it.
const LIMIT: usize = 127;

/// The file's numbers for the ways to travel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Travel {
    Walk = 2,
    BarrierJump = 4,
    Jump = 5,
    Drop = 7,
    Swim = 8,
    WaterJump = 9,
    Teleport = 10,
    Lift = 11,
    RocketJump = 12,
    Pad = 18,
    Bobbing = 19,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Reach {
    pub travel: Travel,
    pub from: usize,
    pub to: usize,
    pub start: Vec3,
    pub end: Vec3,
    /// What a route is charged for it.
    pub seconds: f32,
    /// For a ride, the mover and its stops, packed as the game has them.
    pub mover: [i32; 2],
}

impl Reach {
    pub fn new(travel: Travel, [from, to]: [usize; 2], [start, end]: [Vec3; 2]) -> Self {
        Self { travel, from, to, start, end, seconds: 0.0, mover: [0; 2] }
    }

    #[must_use]
    pub fn taking(self, seconds: f32) -> Self {
        Self { seconds, ..self }
    }
}

/// In the order of their areas. Where there are too many, second ways between two areas go first.
pub(super) fn within_limits(mut reaches: Vec<Reach>, areas: usize) -> Vec<Reach> {
    reaches.retain(|reach| reach.from != reach.to);
    reaches
        .sort_by(|a, b| (a.from, a.to).cmp(&(b.from, b.to)).then(a.seconds.total_cmp(&b.seconds)));
    let pairs = reaches.chunk_by(|a, b| (a.from, a.to) == (b.from, b.to));
    let mut ranked: Vec<(usize, &Reach)> = pairs.flat_map(|pair| pair.iter().enumerate()).collect();
    ranked
        .sort_by_key(|(rank, reach)| (*rank, matches!(reach.travel, Travel::Drop | Travel::Swim)));
    let (mut leaving, mut entering) = (vec![0; areas], vec![0; areas]);
    let fits = |reach: &Reach| {
        let fits = leaving[reach.from] < LIMIT && entering[reach.to] < LIMIT;
        leaving[reach.from] += usize::from(fits);
        entering[reach.to] += usize::from(fits);
        fits
    };
    let mut kept: Vec<Reach> = ranked.into_iter().map(|(_, reach)| *reach).filter(fits).collect();
    kept.sort_by_key(|reach| reach.from);
    kept
}
