//! The few really different ways from one place to another.

use glam::DVec3;
use wayless_nav::{Area, Filter, Route, Tactics};

const MOST_WAYS: usize = 3;
const MOST_TRIES: usize = 200;
/// Another way may take so many times as long as the quickest, and so many seconds more.
const LONGEST: [f64; 2] = [1.6, 4.0];
/// So much of it must lie this far from the others.
const APART: (f64, f64) = (0.3, 256.0);
const BEARABLE: f64 = 20.0;
/// Between its points.
const SPACING: f64 = 64.0;

pub(super) struct Way {
    /// What to make for first, unless it is the quickest.
    pub via: Option<DVec3>,
    /// Each with the time at which it is passed.
    pub points: Vec<(DVec3, f64)>,
}

/// It keeps out of hazards and weighs no other harm, which on some maps takes long.
pub(super) fn rough() -> Filter {
    let mut filter = Filter::default();
    filter.health = f64::INFINITY;
    filter.costs.push((Area::HAZARD, f64::INFINITY));
    filter
}

/// The quickest first. `times` are from each end to each post.
pub(super) fn ways(
    tactics: &Tactics,
    [from, to]: [DVec3; 2],
    times: [&[Option<f64>]; 2],
) -> Vec<Way> {
    let (mut query, filter) = (tactics.query(), rough());
    let mut points = |from: DVec3, to: DVec3, since: f64| {
        Some(points_of(
            query.route(from, to, &filter).ok().filter(|it| it.damage < BEARABLE)?,
            since,
        ))
    };
    let quickest = tactics.nav().route(from, to).map(|route| points_of(&route, 0.0));
    let Ok(quickest) = quickest else { return Vec::new() };
    let limit = LONGEST[0] * end_of(&quickest) + LONGEST[1];
    let mut ways = vec![Way { via: None, points: quickest }];
    let posts = tactics.posts().enumerate();
    let mut vias =
        Vec::from_iter(posts.filter_map(|(index, post)| {
            Some((times[0][index]? + times[1][index]?, post.position))
        }));
    vias.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut tries = 0..MOST_TRIES;
    for (_, via) in vias.into_iter().take_while(|it| it.0 < limit) {
        let is_apart = |at: DVec3| {
            ways.iter().flat_map(|way| &way.points).all(|it| it.0.distance(at) > APART.1)
        };
        if ways.len() == MOST_WAYS || !is_apart(via) || tries.next().is_none() {
            continue;
        }
        let Some(first) = points(from, via, 0.0) else { continue };
        let Some(second) = points(via, to, end_of(&first)) else { continue };
        let turns_back = first
            .iter()
            .rev()
            .zip(&second)
            .nth(4)
            .is_none_or(|(a, b)| a.0.distance(b.0) < 5.0 * SPACING);
        let points = [first, second].concat();
        let apart = points.iter().filter(|it| is_apart(it.0)).count();
        if !turns_back && end_of(&points) < limit && apart as f64 > APART.0 * points.len() as f64 {
            ways.push(Way { via: Some(via), points });
        }
    }
    ways
}

fn end_of(points: &[(DVec3, f64)]) -> f64 {
    points.last().map_or(0.0, |point| point.1)
}

fn points_of(route: &Route, mut seconds: f64) -> Vec<(DVec3, f64)> {
    let (mut points, mut ahead) = (Vec::new(), 0.0);
    for leg in &route.legs {
        let length = leg.from.distance(leg.to);
        while ahead < length {
            points.push((
                leg.from.lerp(leg.to, ahead / length),
                seconds + leg.seconds * ahead / length,
            ));
            ahead += SPACING;
        }
        (ahead, seconds) = (ahead - length, seconds + leg.seconds);
    }
    points
}
