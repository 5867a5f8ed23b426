//! The files of POD-Bot mm and of YaPB, and the check that both make before they save one.

use anyhow::{Context, Result, ensure};
use glam::{DVec2, DVec3};
use wayless_nav::Nav;

use super::cursor::Cursor;
use super::net::{Gait, Link, Net, nearest_in_line};

const LINKS: usize = 8;
const CROUCH: u32 = 1 << 2;
pub(super) const GOAL: u32 = 1 << 4;
pub(super) const RESCUE: u32 = 1 << 6;
pub(super) const CAMP: u32 = 1 << 7;
const TERRORIST: u32 = 1 << 29;
const COUNTER_TERRORIST: u32 = 1 << 30;

pub(super) struct File {
    pub waypoints: Vec<Waypoint>,
    map: Option<String>,
    map_bytes: Option<u32>,
}

pub(super) struct Waypoint {
    number: u32,
    pub flags: u32,
    pub origin: DVec3,
    pub radius: f64,
    views: [DVec2; 2],
    /// Each with its velocity, if it is a jump.
    pub links: Vec<(i16, Option<DVec3>)>,
}

pub(super) fn read_pwf(bytes: &[u8]) -> Result<File> {
    let file = &mut Cursor(bytes);
    ensure!(file.text(8)? == "PODWAY!" && file.long()? == 7, "this is not version 7 of a .pwf");
    let (count, map, _author) = (file.long()? as usize, file.text(32)?, file.text(32)?);
    ensure!((1..=1024).contains(&count), "it has {count} waypoints");
    let waypoints = file.many(count, |file| {
        let (number, flags, origin, radius) =
            (file.long()?, file.long()?, file.point()?, file.float()?);
        let views =
            [DVec2::new(file.float()?, file.float()?), DVec2::new(file.float()?, file.float()?)];
        let (indices, kinds) = (file.many(LINKS, Cursor::short)?, file.many(LINKS, Cursor::short)?);
        let velocities = file.many(LINKS, Cursor::point)?;
        file.take(4 * LINKS + 4)?;
        let links =
            (0..LINKS).map(|it| (indices[it], (kinds[it] & 1 != 0).then_some(velocities[it])));
        let links = links.filter(|it| it.0 != -1).collect();
        Ok(Waypoint { number, flags, origin, radius, views, links })
    })?;
    Ok(File { waypoints, map: Some(map), map_bytes: None })
}

pub(super) fn read_graph(bytes: &[u8]) -> Result<File> {
    let file = &mut Cursor(bytes);
    ensure!(matches!(file.long()?, 0x5941_5042 | 0x544F_4255), "this is not a .graph");
    let (_version, options, count) = (file.long()?, file.long()?, file.long()? as usize);
    ensure!(
        options & 8 != 0 && (LINKS..=4096).contains(&count),
        "it has {count} nodes, or is no graph"
    );
    let (packed, length) = (file.long()? as usize, file.long()? as usize);
    let plain = unpack(file.take(packed)?, length)?;
    let nodes = &mut Cursor(&plain);
    let waypoints = nodes.many(count, |file| {
        let (number, flags, origin) = (file.long()?, file.long()?, file.point()?);
        let (views, radius) =
            ([file.point()?.truncate(), file.point()?.truncate()], file.point()?.x);
        let mut links = file.many(LINKS, |file| {
            let (velocity, _distance, kind) = (file.point()?, file.long()?, file.short()?);
            Ok((file.short()?, (kind & 1 != 0).then_some(velocity)))
        })?;
        links.retain(|it| it.0 != -1);
        file.take(4)?;
        Ok(Waypoint { number, flags, origin, radius, views, links })
    })?;
    ensure!(nodes.0.is_empty(), "its nodes are of another size");
    let map_bytes =
        (options & 64 != 0).then(|| file.text(32).and_then(|_| file.long())).transpose()?;
    Ok(File { waypoints, map: None, map_bytes })
}

fn unpack(packed: &[u8], length: usize) -> Result<Vec<u8>> {
    let (input, mut output) = (&mut Cursor(packed), Vec::new());
    let extended = |input: &mut Cursor, mut value: usize, full: usize| {
        for shift in (0..28).step_by(7).take(if value == full { 4 } else { 0 }) {
            let byte = input.byte()?;
            value += usize::from(byte) << shift;
            if byte < 128 {
                break;
            }
        }
        anyhow::Ok(value)
    };
    while !input.0.is_empty() {
        let token = usize::from(input.byte()?);
        let literals = extended(input, token >> 5, 7)?;
        output.extend(input.take(literals)?);
        if literals > 0 && input.0.is_empty() {
            break;
        }
        let copied = extended(input, token & 15, 15)? + 4;
        let distance = (token & 16) << 12 | usize::from(input.short()? as u16);
        let start = output.len().checked_sub(distance).filter(|_| distance > 0);
        let start =
            start.filter(|_| output.len() + copied <= length).context("a copy is out of range")?;
        (start..start + copied).for_each(|at| output.push(output[at]));
    }
    ensure!(output.len() == length, "it unpacks to {} bytes, and not {length}", output.len());
    Ok(output)
}

impl File {
    pub fn checked(&self, nav: &Nav) -> Result<Net> {
        let header = &nav.data().header;
        ensure!(self.map.as_ref().is_none_or(|it| *it == header.name), "it is for another map");
        ensure!(
            self.map_bytes.is_none_or(|it| u64::from(it) == header.map_bytes),
            "its map has another size"
        );
        let standing = |it: &Waypoint| {
            let over_feet = if it.flags & CROUCH == 0 { 36.0 } else { 18.0 };
            it.origin + DVec3::Z * (nav.profile().standing.origin_height - over_feet)
        };
        let mut links = Vec::new();
        for (index, waypoint) in self.waypoints.iter().enumerate() {
            ensure!(waypoint.number as usize == index, "waypoint {index} has another number");
            let has_views = waypoint.views.iter().all(|it| *it != DVec2::ZERO);
            ensure!(waypoint.flags & CAMP == 0 || has_views, "camp {index} looks nowhere");
            let is_clear = |way: DVec3| {
                nav.probe(standing(waypoint), way * waypoint.radius).stop == wayless_nav::Stop::None
            };
            let ways = [DVec3::X, DVec3::Y, DVec3::NEG_X, DVec3::NEG_Y];
            ensure!(
                waypoint.radius == 0.0 || ways.into_iter().all(is_clear),
                "waypoint {index} has too wide a radius"
            );
            for &(to, velocity) in &waypoint.links {
                let other = self.waypoints.get(to as usize).filter(|_| to as usize != index);
                let other =
                    other.with_context(|| format!("waypoint {index} has a link to {to}"))?;
                let (ends, gait) =
                    ([waypoint, other].map(standing), velocity.map_or(Gait::Run, Gait::Thrown));
                let crouches = other.flags & CROUCH != 0;
                links.push(Link { nodes: [index, to as usize], ends, gait, crouches });
            }
        }
        // A waypoint counts for only the first of these that it has.
        let roles = [CAMP, TERRORIST, COUNTER_TERRORIST, GOAL, RESCUE];
        let role = |it: &Waypoint| roles.into_iter().find(|role| it.flags & role != 0);
        let has_hostages = nav.name().starts_with("cs_") || nav.place("hostage_entity").is_ok();
        for needed in &roles[1..if has_hostages { 5 } else { 4 }] {
            ensure!(
                self.waypoints.iter().any(|it| role(it) == Some(*needed)),
                "no waypoint has the flag {needed:#x}"
            );
        }
        let points: Vec<DVec3> = self.waypoints.iter().map(standing).collect();
        let locate = Box::new(move |nav: &Nav, position| nearest_in_line(nav, &points, position));
        let mut net = Net { size: self.waypoints.len(), links, locate, must_return: true };
        for _both_ways in 0..2 {
            ensure!(
                net.reached_from(0).iter().all(|&it| it),
                "not every waypoint leads to every other"
            );
            net.links.iter_mut().for_each(|link| link.nodes.reverse());
        }
        Ok(net)
    }
}
