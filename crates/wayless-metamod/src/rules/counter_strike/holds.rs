//! Where to stand, and where to look, to stop those who come by a way.

use glam::DVec3;
use wayless_nav::Tactics;

use super::ways::Way;

const FOR_EACH_WAY: usize = 4;
const APART: f64 = 128.0;
/// A hold is at most so many seconds from its site, and watches the last so many of a way.
const NEAR: f64 = 6.0;
const APPROACH: f64 = 12.0;
/// The best range at which to meet the enemy, and the farthest that is watched.
const RANGE: [f64; 2] = [700.0, 1800.0];
/// A choke point this near to what is watched makes the enemy come one at a time.
const CHOKE: f64 = 200.0;
/// From the origin.
const EYES: DVec3 = DVec3::new(0.0, 0.0, 17.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Hold {
    pub position: DVec3,
    /// Where the enemy first shows.
    pub watch: DVec3,
}

/// The best for each way, then the second best for each, and so on. There is at least one.
///
/// `seconds` are from the site to each post, and `arrivals` when the holders can be at each.
pub(super) fn holds(
    tactics: &Tactics,
    site: DVec3,
    ways: &[Way],
    seconds: &[Option<f64>],
    arrivals: Option<&[Option<f64>]>,
) -> Vec<Hold> {
    let (nav, chokes) = (tactics.nav(), tactics.choke_points());
    let sees = |from: DVec3, to: DVec3| {
        from.distance(to) < RANGE[1] && nav.cast_ray(from + EYES, to + EYES).is_none()
    };
    let mut ranked = vec![Vec::new(); ways.len()];
    for (index, post) in tactics.posts().enumerate() {
        let Some(from_site) = seconds[index].filter(|&it| it < NEAR) else { continue };
        let (here, sees_site) = (post.position, sees(post.position, site));
        let first_seen = |way: &Way| {
            let since = way.points.last()?.1 - APPROACH;
            way.points.iter().copied().find(|&(at, when)| when >= since && sees(here, at))
        };
        let seen = Vec::from_iter(ways.iter().map(first_seen));
        for (own, &(watch, when)) in
            seen.iter().enumerate().filter_map(|(own, it)| Some((own, it.as_ref()?)))
        {
            let facing = (watch - here).normalize_or_zero();
            let is_behind =
                |other: &&(DVec3, f64)| (other.0 - here).normalize_or_zero().dot(facing) < 0.6;
            let is_late =
                arrivals.is_some_and(|times| times[index].is_none_or(|it| it + 1.0 > when));
            let merit = -(here.distance(watch) / RANGE[0]).ln().abs()
                - 0.5 * seen.iter().flatten().filter(is_behind).count() as f64
                - post.exposure
                - from_site / NEAR
                - 2.0 * f64::from(is_late)
                + if sees_site { if arrivals.is_some() { 0.3 } else { 1.5 } } else { 0.0 }
                + 0.5 * f64::from(chokes.iter().any(|it| it.position.distance(watch) < CHOKE));
            ranked[own].push((merit, Hold { position: here, watch }));
        }
    }
    ranked.iter_mut().for_each(|all| all.sort_by(|a, b| b.0.total_cmp(&a.0)));
    let mut chosen = Vec::<Hold>::new();
    for all in ranked.iter().cycle().take(FOR_EACH_WAY * ways.len()) {
        let is_free =
            |hold: &Hold| chosen.iter().all(|it| it.position.distance(hold.position) > APART);
        chosen.extend(all.iter().map(|it| it.1).find(is_free));
    }
    if chosen.is_empty() {
        let watch =
            ways.first().and_then(|way| way.points.iter().rev().nth(6)).map_or(site, |it| it.0);
        chosen.push(Hold { position: site, watch });
    }
    chosen
}
