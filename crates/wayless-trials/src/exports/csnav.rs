//! The `.nav` of Counter-Strike's official bot, versions 3 to 5.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use glam::{DVec2, DVec3, Vec3Swizzles};
use wayless_nav::Nav;

use super::cursor::Cursor;
use super::ladders;
use super::net::{Gait, Link, Net};

pub(super) const DIRECTIONS: [DVec2; 4] = [DVec2::NEG_Y, DVec2::X, DVec2::Y, DVec2::NEG_X];

pub(super) struct File {
    pub areas: Vec<Area>,
    map_bytes: Option<u32>,
    /// The game does not mind bytes after the last area, and some files have them.
    /// Wayless's checksum does not count.
    has_a_tail: bool,
}

#[derive(Clone)]
pub(super) struct Area {
    id: u32,
    pub is_low: bool,
    low: DVec3,
    high: DVec3,
    north_east: f64,
    south_west: f64,
    /// First as ids, and then as indices.
    connections: Vec<Vec<u32>>,
    pub hiding_spots: Vec<DVec3>,
}

pub(super) fn read(bytes: &[u8]) -> Result<File> {
    let file = &mut Cursor(bytes);
    let (magic, version) = (file.long()?, file.long()?);
    ensure!(
        magic == 0xFEED_FACE && (3..=5).contains(&version),
        "this is not version 3 to 5 of a .nav"
    );
    let map_bytes = (version >= 4).then(|| file.long()).transpose()?;
    for _place in 0..if version == 5 { file.short()? } else { 0 } {
        let length = file.short()?;
        file.take(length as usize)?;
    }
    let count = file.long()? as usize;
    let mut areas = file.many(count, |file| {
        let (id, flags, low, high) = (file.long()?, file.byte()?, file.point()?, file.point()?);
        let (north_east, south_west) = (file.float()?, file.float()?);
        let connections = file.many(4, |file| {
            file.long().and_then(|count| file.many(count as usize, Cursor::long))
        })?;
        let spots = file.byte()?.into();
        let hiding_spots =
            file.many(spots, |file| Ok((file.long()?, file.point()?, file.byte()?).1))?;
        let approaches = usize::from(file.byte()?);
        file.take(14 * approaches)?;
        for _encounter in 0..file.long()? {
            let spots = usize::from(file.take(11)?[10]);
            file.take(5 * spots)?;
        }
        file.take(if version == 5 { 2 } else { 0 })?;
        let is_low = flags & 1 != 0;
        Ok(Area { id, is_low, low, high, north_east, south_west, connections, hiding_spots })
    })?;

    let indices: BTreeMap<u32, u32> = areas.iter().map(|it| it.id).zip(0..).collect();
    for id in areas.iter_mut().flat_map(|it| &mut it.connections).flatten() {
        *id = *indices.get(id).with_context(|| format!("there is no area {id}"))?;
    }
    let has_a_tail = !file.0.is_empty() && !file.0.starts_with(b"Wayless-checksum:");
    Ok(File { areas, map_bytes, has_a_tail })
}

impl Area {
    /// The nearest point of it, seen from above.
    pub fn nearest(&self, point: DVec2) -> DVec3 {
        let point = point.clamp(self.low.xy(), self.high.xy());
        let share = (point - self.low.xy()) / (self.high - self.low).xy();
        let north = self.low.z + share.x * (self.north_east - self.low.z);
        let south = self.south_west + share.x * (self.high.z - self.south_west);
        point.extend(north + share.y * (south - north))
    }

    /// The same, half a cell in from its edge.
    pub fn within(&self, point: DVec2) -> DVec3 {
        self.nearest(point.max(self.low.xy() + 8.0).min(self.high.xy() - 8.0))
    }
}

/// The highest area under `point`, by no more than `depth`.
pub(super) fn area_under(areas: &[Area], point: DVec3, depth: f64) -> Option<usize> {
    let on = areas.iter().map(|it| it.nearest(point.xy())).enumerate();
    let under =
        on.filter(|(_, it)| it.xy() == point.xy() && (-5.0..=depth).contains(&(point.z - it.z)));
    under.max_by(|a, b| a.1.z.total_cmp(&b.1.z)).map(|it| it.0)
}

/// The area under `point`, or else the nearest.
pub(super) fn area_near(areas: &[Area], point: DVec3) -> Option<usize> {
    let far = |it: &usize| areas[*it].nearest(point.xy()).distance(point) as u32;
    area_under(areas, point, 120.0).or_else(|| (0..areas.len()).min_by_key(far))
}

/// The origin of a player who stands as near to `feet` as the hull lets it.
pub(super) fn standing_at(nav: &Nav, feet: DVec3) -> Option<DVec3> {
    let (data, frame) = (nav.data(), &nav.data().header.frame);
    let point = frame.to_local(feet + DVec3::Z * nav.profile().standing.origin_height).as_vec3();
    let under = [9.0, 0.0, 18.0]
        .into_iter()
        .find_map(|it| data.footing_under(point + glam::Vec3::Z * it, wayless_nav::Area::empty()));
    let footing = under.or_else(|| data.footing_touching(point, wayless_nav::Area::empty()))?;
    let footing = data.footing_at(data.clear_of_walls(footing.spot, wayless_nav::Area::empty()));
    Some(frame.to_map(footing.position().into()))
}

impl File {
    pub fn checked(&self, nav: &Nav) -> Result<Net> {
        ensure!(
            self.map_bytes.map(u64::from) == Some(nav.data().header.map_bytes),
            "its map has another size"
        );
        ensure!(!self.has_a_tail, "bytes follow the last area");
        let mut links = ladders::links(nav, &self.areas);
        for (index, area) in self.areas.iter().enumerate() {
            ensure!(area.low.xy().cmplt(area.high.xy()).all(), "area {index} is degenerate");
            let is_in = |spot: &DVec3| area.nearest(spot.xy()).distance(*spot) < 24.0;
            ensure!(area.hiding_spots.iter().all(is_in), "a hiding spot is not in area {index}");
            for (way, others) in DIRECTIONS.into_iter().zip(&area.connections) {
                for (to, other) in others.iter().map(|&it| (it as usize, &self.areas[it as usize]))
                {
                    // The middle of what the two have in common, on this one's edge.
                    let middle = area.low.max(other.low).midpoint(area.high.min(other.high)).xy();
                    let start = area.within(middle + way * 1e6);
                    let end = other.within(start.xy());
                    // To go down, the bot aims well past the edge. To a gap, it comes at a run.
                    let is_gap =
                        end.xy().distance(start.xy()) > 24.0 && (end.z - start.z).abs() <= 58.0;
                    let end = other.within(
                        start.xy() + way * if end.z < start.z - 18.0 { 32.0 } else { 16.0 },
                    );
                    let start = if is_gap { area.within(start.xy() - way * 64.0) } else { start };
                    let ends = [start, end].map(|it| standing_at(nav, it).unwrap_or(it));
                    let crouches = area.is_low || other.is_low;
                    links.push(Link { nodes: [index, to], ends, gait: Gait::Feeling, crouches });
                }
            }
        }
        let areas = self.areas.clone();
        let locate = Box::new(move |nav: &Nav, origin: DVec3| {
            let feet = origin - DVec3::Z * nav.profile().standing.origin_height;
            let far = |it: &usize| areas[*it].nearest(feet.xy()).distance(feet) as u32;
            (0..areas.len()).min_by_key(far).filter(|it| far(it) < 32)
        });
        Ok(Net { size: self.areas.len(), links, locate, must_return: false })
    }
}
