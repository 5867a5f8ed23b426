//! Spawns that nothing leads back to, such as an aeroplane that a team jumps from.
//!
//! A bot's check demands a way from every waypoint to every other. So there is a link back, as in
//! the files that people make. It cannot be followed, and no route needs it.

use wayless_core::data::Site;

use super::search::{fewest_hops, main_part, nearest, onward};
use super::{Link, Manner, Waypoint};
use crate::models::runner::Jump;

const NEVER: f32 = 30_000.0;

pub(super) fn join_spawns(waypoints: &mut [Waypoint], spawns: &[Site], most_links: usize) {
    let mut was_main = main_part(&onward(waypoints));
    for spawn in spawns {
        let Some(to) = nearest(waypoints, spawn).filter(|&it| !was_main[it]) else { continue };
        let hops = fewest_hops(&onward(waypoints), [to]);
        let ends = (0..waypoints.len()).filter(|&it| {
            was_main[it] && hops.is_settled(it) && waypoints[it].links.len() < most_links
        });
        let Some(from) = ends.min_by_key(|&it| hops.costs[it] as u32) else { continue };
        let way_in: Vec<usize> = hops.way_back(from).collect();
        waypoints[from].links.push(Link {
            to,
            jump: Jump::Never,
            manner: Manner::Awkward,
            cost: NEVER,
        });
        let is_main = main_part(&onward(waypoints));
        for (index, waypoint) in waypoints.iter_mut().enumerate() {
            if is_main[index] && !was_main[index] {
                // With a second way in, the link back would seem a short cut.
                waypoint.links.retain(|link| !was_main[link.to] || way_in.contains(&link.to));
                waypoint.is_remote = true;
            }
        }
        was_main = main_part(&onward(waypoints));
    }
}
