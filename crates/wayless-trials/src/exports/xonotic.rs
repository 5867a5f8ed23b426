//! Xonotic's waypoints and links, loaded among the waypoints that the game makes by itself.

use anyhow::{Context, Result, ensure};
use glam::{DVec3, Vec3};
use wayless_nav::Nav;
use wayless_world::{PlaceKind, Stance, TriggerKind};

use super::net::{Gait, Link, Net, nearest_in_line};

const CROUCH: u32 = 1 << 12;
const JUMP: u32 = 1 << 14;
const TELEPORT: u32 = 1 << 21;
const HULL: [DVec3; 2] = [DVec3::new(-16.0, -16.0, -24.0), DVec3::new(16.0, 16.0, 45.0)];

#[derive(Clone, Copy)]
pub(super) struct Waypoint {
    corners: [DVec3; 2],
    flags: u32,
}

impl Waypoint {
    fn origin(&self) -> DVec3 {
        self.corners[0].midpoint(self.corners[1])
    }
}

fn vector(text: &str) -> Result<DVec3> {
    let words = text.trim_matches(['\'', ' ']).split_whitespace();
    let numbers = words.map(str::parse).collect::<Result<Vec<f64>, _>>()?;
    Ok(<[f64; 3]>::try_from(numbers)
        .ok()
        .with_context(|| format!("{text} is not a vector"))?
        .into())
}

fn body(text: &str) -> impl Iterator<Item = &str> {
    text.lines().skip_while(|it| it.starts_with("//"))
}

pub(super) fn waypoints(text: &str) -> Result<Vec<Waypoint>> {
    let lines: Vec<&str> = body(text).collect();
    let read = |[low, high, flags]: &[&str; 3]| {
        Ok(Waypoint { corners: [vector(low)?, vector(high)?], flags: flags.parse()? })
    };
    lines.as_chunks().0.iter().map(read).collect()
}

pub(super) fn links(text: &str) -> Result<Vec<[DVec3; 2]>> {
    let read = |line: &str| {
        let (from, to) =
            line.trim_start_matches('*').split_once('*').context("a link needs two ends")?;
        Ok([vector(from)?, vector(to)?])
    };
    body(text).map(read).collect()
}

/// `texts` are the waypoints, the cache and the hardwired links.
pub(super) fn load(nav: &Nav, texts: [&str; 3]) -> Result<Net> {
    let comment =
        |text: &str, key: &str| text.lines().find_map(|it| Some(it.strip_prefix(key)?.to_owned()));
    let [own, cached] = [0, 1].map(|it| comment(texts[it], "//WAYPOINT_TIME "));
    let version: f64 =
        comment(texts[1], "//WAYPOINT_VERSION ").context("it has no version")?.parse()?;
    ensure!(version >= 1.04 && own == cached, "the game would make the links again");
    let (mut all, mut pairs) = generated(nav);
    let (first, fixed) = (all.len(), pairs.len());
    let lift = DVec3::Z * (nav.profile().standing.origin_height + HULL[0].z);
    for waypoint in waypoints(texts[0])? {
        let origin = waypoint.origin();
        let is_same =
            |it: &Waypoint| origin.clamp(it.corners[0], it.corners[1]).abs_diff_eq(origin, 9.0);
        ensure!(!all.iter().any(is_same), "the waypoint at {origin} would be merged with another");
        let solids = nav.data().scene.solids(if waypoint.flags & CROUCH == 0 {
            Stance::Standing
        } else {
            Stance::Crouched
        });
        let (point, wider) = (
            nav.data().header.frame.to_local(origin + lift).as_vec3(),
            17.0 - nav.profile().standing.radius as f32,
        );
        let is_stuck = [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]]
            .iter()
            .any(|[x, y]| solids.is_solid(point + Vec3::new(*x, *y, 0.0) * wider, 0.0));
        ensure!(!is_stuck, "the waypoint at {origin} would be moved");
        all.push(waypoint);
    }
    for (text, is_special) in [(texts[1], false), (texts[2], true)] {
        for ends in links(text)? {
            let [from, to] =
                ends.map(|end| all.iter().position(|it| it.origin().distance(end) < 1.0));
            let [from, to] = from
                .zip(to)
                .with_context(|| format!("no waypoint is at an end of {ends:?}"))?
                .into();
            ensure!(
                (all[from].flags & (JUMP | TELEPORT) != 0) == is_special,
                "the link {ends:?} would be lost"
            );
            pairs.push([from, to]);
        }
    }
    let is_overfull = |from: usize| pairs.iter().filter(|it| it[0] == from).count() > 32;
    ensure!(!(0..all.len()).any(is_overfull), "a waypoint has more than 32 links");
    // A bot goes to the nearest point of a box, and on into its middle.
    let entry = |it: &Waypoint, other: &Waypoint| {
        let floor = super::csnav::standing_at(nav, it.origin().with_z(it.corners[0].z + HULL[1].z));
        if it.flags & TELEPORT == 0 {
            it.origin() + lift
        } else {
            floor.unwrap_or(other.origin().clamp(it.corners[0], it.corners[1]))
        }
    };
    let link = |(index, &nodes): (usize, &[usize; 2])| {
        let [from, to] = nodes.map(|it| &all[it]);
        let gait = match () {
            () if index < fixed => Gait::Given,
            () if from.flags & TELEPORT != 0 => Gait::Carried,
            () if to.flags & TELEPORT != 0 => Gait::Entering,
            () if from.flags & JUMP != 0 => Gait::RunningJump,
            () => Gait::Hopping,
        };
        let ends = [entry(from, to), entry(to, from)];
        Link { nodes, ends, gait, crouches: to.flags & CROUCH != 0 }
    };
    let links = pairs.iter().enumerate().map(link).collect();
    let points: Vec<DVec3> = all[first..].iter().map(|it| it.origin() + lift).collect();
    let locate =
        Box::new(move |nav: &Nav, position| Some(first + nearest_in_line(nav, &points, position)?));
    Ok(Net { size: all.len(), links, locate, must_return: false })
}

/// The waypoints of the items and the triggers, and the link of each teleporter.
fn generated(nav: &Nav) -> (Vec<Waypoint>, Vec<[usize; 2]>) {
    let (data, frame, mut all, mut links) =
        (nav.data(), &nav.data().header.frame, Vec::<Waypoint>::new(), Vec::new());
    let dropped = |point: Vec3| {
        let falls = [1.0, 13.0, 25.0].map(|it| {
            data.scene.solids[0].trace(point + Vec3::Z * it, point - Vec3::Z * 3000.0, 0.03)
        });
        let fall = falls.iter().find(|it| !it.started_solid);
        let end = fall.filter(|it| it.fraction < 1.0).map_or(point, |it| it.end);
        let origin = frame.to_map(end.into())
            - DVec3::Z * (nav.profile().standing.origin_height + HULL[0].z);
        Waypoint { corners: [origin; 2], flags: 0 }
    };
    for trigger in &data.scene.triggers {
        let bounds = trigger.body.points().bounds();
        let corners =
            [frame.to_map(bounds.min.into()) - HULL[1], frame.to_map(bounds.max.into()) - HULL[0]];
        if matches!(trigger.kind, TriggerKind::Teleport(_) | TriggerKind::Push(_)) {
            all.push(Waypoint { corners, flags: TELEPORT });
        }
        if let TriggerKind::Teleport(arrivals) = &trigger.kind {
            let (waybox, exit) = (all.len() - 1, dropped(arrivals[0].position.as_vec3()));
            let known = all.iter().position(|it| it.corners == exit.corners);
            links.push([waybox, known.unwrap_or(all.len())]);
            all.extend(known.is_none().then_some(exit));
        }
    }
    let items =
        nav.places().iter().zip(&data.place_boxes).filter(|it| it.0.kind != PlaceKind::Spawn);
    all.extend(items.map(|it| dropped(it.1.centre())));
    (all, links)
}
