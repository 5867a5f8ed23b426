//! Where the bots of Counter-Strike wait, and where its teams meet.

use glam::{DVec3, Vec3};
use wayless_nav::Nav;

/// A spot to wait at, in local coordinates.
#[derive(Clone, Copy)]
pub(crate) struct Camp {
    pub position: Vec3,
    pub watches: Vec3,
    pub is_for_sniping: bool,
}

pub(crate) struct Spots {
    pub camps: Vec<Camp>,
    /// The earliest is first.
    pub meetings: Vec<Vec3>,
}

impl Spots {
    pub fn new(nav: &Nav) -> Self {
        let local = |position: DVec3| nav.data().header.frame.to_local(position).as_vec3();
        let tactics = nav.tactics();
        let mut camps = Vec::new();
        for (spots, is_for_sniping) in
            [(tactics.sniping_spots(), true), (tactics.ambush_spots(), false)]
        {
            camps.extend(spots.iter().map(|spot| Camp {
                position: local(spot.position),
                watches: local(spot.watches),
                is_for_sniping,
            }));
        }
        let meetings = tactics.first_meetings().iter().map(|it| local(it.position)).collect();
        Self { camps, meetings }
    }
}
