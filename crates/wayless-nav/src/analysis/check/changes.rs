//! What became reachable or unreachable between two versions of a map.

use wayless_world::{Place, PlaceKind, Stance};

use super::network::{Network, Rules};
use super::spawns;
use crate::{Area, Nav};

/// The outcome of [`Nav::changes_since`]. Its places are those of the newer version.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Changes {
    /// The items and objectives that can be reached, and could not be or were not there.
    pub reachable: Vec<Place>,
    /// Those that cannot be reached, and could be or were not there.
    pub unreachable: Vec<Place>,
    /// About how much floor became reachable, in square units.
    pub floor_gained: f64,
    /// About how much is gone or became unreachable.
    pub floor_lost: f64,
}

/// What players get to in one version.
struct Version<'a> {
    network: Network<'a>,
    nodes: Vec<bool>,
    places: Vec<bool>,
}

impl Nav {
    /// Compares what players can reach with what they could in `old`, by [`Nav::check`]'s rules.
    ///
    /// A place is the same in both if it keeps its class and moves by less than the hull's height.
    pub fn changes_since(&self, old: &Self) -> Changes {
        let (now, then) = (Version::new(self.as_built()), Version::new(old.as_built()));
        let (floor_gained, floor_lost) = (now.floor_not_in(&then), then.floor_not_in(&now));
        let mut changes = Changes { floor_gained, floor_lost, ..Changes::default() };
        for (place, &is_reached) in self.places().iter().zip(&now.places) {
            if place.kind != PlaceKind::Spawn && then.reaches(place) != Some(is_reached) {
                let list =
                    if is_reached { &mut changes.reachable } else { &mut changes.unreachable };
                list.push(place.clone());
            }
        }
        changes
    }
}

impl<'a> Version<'a> {
    fn new(nav: &'a Nav) -> Self {
        let network = Network::new(nav);
        let (mut nodes, mut places) = (vec![false; network.len()], vec![false; nav.places().len()]);
        for start in spawns::sort(nav).0 {
            let reach = network.reach(&start, Rules::PLAIN);
            let all = nodes.iter_mut().chain(&mut places);
            all.zip(reach.nodes.iter().chain(&reach.places)).for_each(|(any, own)| *any |= own);
        }
        Self { network, nodes, places }
    }

    /// `None` if this version lacks the place.
    fn reaches(&self, place: &Place) -> Option<bool> {
        let nav = self.network.nav;
        let alike =
            nav.places().iter().zip(&self.places).filter(|(own, _)| own.class == place.class);
        let by_distance = alike.map(|(own, &reached)| (own.origin.distance(place.origin), reached));
        let near = by_distance.filter(|&(distance, _)| distance < nav.profile().standing.height);
        near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, reached)| reached)
    }

    /// Each sector is judged by its middle.
    fn floor_not_in(&self, other: &Self) -> f64 {
        let is_own = |&node: &usize| {
            let here = self.network.nav.to_map(self.network.site(node).position, Stance::Standing);
            let there = other.network.nav.to_local(here, Stance::Standing);
            let footing = other.network.data().footing_under(there, Area::empty());
            self.nodes[node] && !footing.is_some_and(|it| other.nodes[it.spot.sector as usize])
        };
        let sectors = 0..self.network.data().floor.sectors.len();
        sectors.filter(is_own).fold(0.0, |sum, node| sum + self.network.size(node))
    }
}
