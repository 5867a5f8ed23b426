//! The JSON for other engines, read by the names that the manual gives.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use glam::DVec3;
use serde::Deserialize;
use wayless_nav::Nav;
use wayless_world::Stance;

use super::net::{Gait, Link, Net};

#[derive(Deserialize)]
struct File {
    sectors: Vec<Sector>,
    traversals: Vec<Traversal>,
    waypoints: Vec<Waypoint>,
}

#[derive(Deserialize)]
struct Sector {
    links: Vec<Edge>,
}

#[derive(Deserialize)]
struct Edge {
    sector: Option<usize>,
}

#[derive(Deserialize)]
struct Traversal {
    from: DVec3,
    to: DVec3,
    sectors: [Option<usize>; 2],
}

#[derive(Deserialize)]
struct Waypoint {
    position: DVec3,
    neighbours: Vec<usize>,
}

/// The sectors and the traversals must join the places, and the waypoints' links are walked.
pub(super) fn load(bytes: &[u8]) -> Result<Net> {
    let File { sectors, traversals, waypoints } = serde_json::from_slice(bytes)?;
    let given = |nodes| Link { nodes, ends: [DVec3::ZERO; 2], gait: Gait::Given, crouches: false };
    let (mut links, first_afloat) = (Vec::new(), sectors.len() + waypoints.len());
    for (from, sector) in sectors.iter().enumerate() {
        links.extend(sector.links.iter().filter_map(|it| Some(given([from, it.sector?]))));
    }
    for (from, waypoint) in waypoints.iter().enumerate() {
        for &to in &waypoint.neighbours {
            ensure!(to < waypoints.len(), "waypoint {from} has a link to {to}");
            let nodes = [from, to].map(|it| sectors.len() + it);
            let ends = [waypoint.position, waypoints[to].position];
            links.push(Link { ends, gait: Gait::Run, ..given(nodes) });
        }
    }
    // In water, one traversal starts where another ends.
    let mut afloat = BTreeMap::new();
    for Traversal { from, to, sectors } in traversals {
        links.push(given([(sectors[0], from), (sectors[1], to)].map(|(sector, position)| {
            let next = first_afloat + afloat.len();
            let key = position.to_array().map(f64::to_bits);
            sector.unwrap_or_else(|| *afloat.entry(key).or_insert(next))
        })));
    }
    let locate = Box::new(|nav: &Nav, position: DVec3| {
        let sunk = position - DVec3::Z * nav.data().header.sink(Stance::Crouched);
        let sector = nav.locate(position).sector();
        Some(sector.or_else(|| nav.locate_as(Stance::Crouched, sunk).sector())?.0 as usize)
    });
    Ok(Net { size: sectors.len(), links, locate, must_return: false })
}
