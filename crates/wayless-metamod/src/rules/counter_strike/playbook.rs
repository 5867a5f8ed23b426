//! What a team needs to know of a map: where its goals are, the ways there, and where to hold those.

use glam::DVec3;
use wayless_nav::{Place, PlaceKind, Tactics, Team};

use super::holds::{Hold, holds};
use super::ways::{Way, rough, ways};

/// Goals that are nearer to each other than this are one site.
const ONE_SITE: f64 = 640.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mission {
    Bomb,
    Hostages,
    Vip,
    Escape,
    /// Each team's site is where the other begins.
    Elimination,
}

pub(super) struct Playbook {
    pub tactics: Tactics,
    pub mission: Mission,
    /// The team that has to get to the sites.
    pub attackers: Team,
    pub sites: Vec<Site>,
    /// For each rescue zone, positions in it.
    pub rescues: Vec<Vec<DVec3>>,
    /// Where each team begins.
    pub spawns: [DVec3; 2],
}

pub(super) struct Site {
    /// Positions in it, from its middle outwards. There is at least one.
    pub spots: Vec<DVec3>,
    /// For each team, its ways there, and where the other can hold those.
    pub ways: [Vec<Way>; 2],
    pub holds: [Vec<Hold>; 2],
    /// For each post, the time to it from here.
    seconds: Vec<Option<f64>>,
}

/// Where a team is in the arrays.
pub(super) fn nth(team: Team) -> usize {
    usize::from(team == Team::Blue)
}

impl Playbook {
    pub fn new(tactics: &Tactics) -> Self {
        let places = tactics.nav().places();
        let of = |classes: &[&str]| {
            Vec::from_iter(places.iter().filter(|it| classes.contains(&it.class.as_str())))
        };
        let spawns = [Team::Red, Team::Blue].map(|team| spawn_of(tactics, team));
        let missions = [
            (Mission::Bomb, Team::Red, of(&["func_bomb_target", "info_bomb_target"])),
            (Mission::Hostages, Team::Blue, of(&["hostage_entity"])),
            (Mission::Vip, Team::Blue, of(&["func_vip_safetyzone"])),
            (Mission::Escape, Team::Red, of(&["func_escapezone"])),
        ];
        let mut found = missions.into_iter().map(|(mission, team, goals)| {
            (mission, team, zones(tactics, &goals, spawns[nth(team)]))
        });
        let (mission, attackers, goals) = found.find(|it| !it.2.is_empty()).unwrap_or((
            Mission::Elimination,
            Team::Red,
            vec![vec![spawns[1]], vec![spawns[0]]],
        ));
        let mut rescues =
            zones(tactics, &of(&["func_hostage_rescue", "info_hostage_rescue"]), spawns[1]);
        if rescues.is_empty() {
            rescues.push(vec![spawns[1]]);
        }
        let sites =
            goals.into_iter().map(|spots| Site::new(tactics, spots, spawns, attackers)).collect();
        Self { tactics: tactics.clone(), mission, attackers, sites, rescues, spawns }
    }

    /// About how long it takes to a site.
    pub fn seconds(&self, position: DVec3, site: usize) -> f64 {
        let Site { seconds, spots, .. } = &self.sites[site];
        let known = self.tactics.post_at(position).and_then(|post| seconds[post]);
        known.unwrap_or(2.0 * position.distance(spots[0]) / self.tactics.nav().profile().run_speed)
    }

    pub fn nearest_site(&self, position: DVec3) -> usize {
        let seconds = |site: &usize| self.seconds(position, *site);
        (0..self.sites.len()).min_by(|a, b| seconds(a).total_cmp(&seconds(b))).unwrap_or(0)
    }
}

impl Site {
    fn new(tactics: &Tactics, spots: Vec<DVec3>, spawns: [DVec3; 2], attackers: Team) -> Self {
        let seconds = times_from(tactics, spots[0]);
        let times = spawns.map(|spawn| times_from(tactics, spawn));
        let ways =
            [0, 1].map(|team| ways(tactics, [spawns[team], spots[0]], [&times[team], &seconds]));
        // Defenders must be in place before the attack gets there. Guards of a planted bomb have time.
        let arrivals = |team: usize| (team == nth(attackers)).then_some(&times[1 - team][..]);
        let holds =
            [0, 1].map(|team| holds(tactics, spots[0], &ways[team], &seconds, arrivals(team)));
        Self { spots, ways, holds, seconds }
    }
}

/// To each post.
fn times_from(tactics: &Tactics, start: DVec3) -> Vec<Option<f64>> {
    let (mut query, posts) = (tactics.query(), tactics.posts().map(|post| post.position));
    let times = query.travel_times(start, posts, &rough());
    times.map_or_else(|_| vec![None; tactics.posts().len()], <[_]>::to_vec)
}

/// The spawn of a team that is nearest to the middle of them all.
fn spawn_of(tactics: &Tactics, team: Team) -> DVec3 {
    let nav = tactics.nav();
    let own = nav.places().iter().filter(|it| it.kind == PlaceKind::Spawn && it.team == Some(team));
    let all =
        Vec::from_iter(own.filter_map(|it| nav.standpoint(it.origin)).map(|it| it.position()));
    let middle = all.iter().sum::<DVec3>() / all.len() as f64;
    let nearest = all.into_iter().min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)));
    nearest.or_else(|| Some(tactics.post(0)?.position)).unwrap_or_default()
}

/// Positions in each group of `places` that can be reached from `start`.
fn zones(tactics: &Tactics, places: &[&Place], start: DVec3) -> Vec<Vec<DVec3>> {
    let (nav, mut zones) = (tactics.nav(), Vec::<Vec<DVec3>>::new());
    for &place in places {
        let Some(end) =
            nav.route(start, place).ok().map(|it| it.legs.last().map_or(start, |leg| leg.to))
        else {
            continue;
        };
        let reach = DVec3::Z * nav.profile().standing.origin_height;
        let [min, max] =
            [place.origin + place.touch_box[0] - reach, place.origin + place.touch_box[1] + reach];
        let middle = nav.nearest(place.origin, 128.0).into_iter();
        let inside = middle
            .chain(tactics.posts().map(|post| post.position))
            .filter(|&at| at.clamp(min, max) == at);
        let mut spots = Vec::from_iter(
            inside.filter(|&at| nav.route(end, at).is_ok_and(|it| it.seconds < 8.0)),
        );
        spots.sort_by(|a, b| a.distance(place.origin).total_cmp(&b.distance(place.origin)));
        spots.push(end);
        if zones.iter().all(|zone| zone[0].distance(spots[0]) > ONE_SITE) {
            zones.push(spots);
        }
    }
    zones
}
