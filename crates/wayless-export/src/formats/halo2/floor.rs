//! The level's own sectors, brought down from the hull's origin on to the collision surface.

use std::collections::BTreeMap;

use glam::{DVec3, Vec3Swizzles};
use wayless_geom::Groups;
use wayless_nav::{Area, LinkFlags, Nav, SectorId};

use super::mesh::{Edge, Mesh, facing};
use super::{Link, Sector, Units};

/// For each of the level's sectors, its index in the block.
pub(super) type Numbers = BTreeMap<SectorId, usize>;

/// Where a link starts.
struct Corner<'a> {
    link: wayless_nav::Link<'a>,
    position: DVec3,
    steepness: f64,
    /// The plane of a sector so thin says little about the floor's height.
    is_sliver: bool,
    /// The corner at which its link ends.
    next: usize,
}

pub(super) fn add(nav: &Nav, units: Units, mesh: &mut Mesh) -> Numbers {
    // The tops of instances come with the instances.
    let sectors = || nav.sectors().filter(|it| !it.area().contains(Area::OBSTACLE));
    let mut corners: Vec<Corner> = Vec::new();
    for sector in sectors() {
        let (first, count, (drop, steepness)) =
            (corners.len(), sector.links().len(), drop_of(sector, units));
        let is_sliver = is_sliver(sector, units);
        corners.extend(sector.links().enumerate().map(|(index, link)| Corner {
            link,
            position: units.of(on_bumps(nav, sector, link.ends()[0])) - DVec3::Z * drop,
            steepness,
            is_sliver,
            next: first + (index + 1) % count,
        }));
    }
    let twins = twins(&corners);
    let vertices = weld(&corners, &twins, units, mesh);
    let (mut numbers, mut first) = (Numbers::new(), 0);
    for sector in sectors() {
        let ring = first..first + sector.links().len();
        let edge = |it: usize| Edge {
            vertex: vertices[it],
            flags: link_flags(corners[it].link),
            is_open: twins[it].is_some(),
        };
        let number =
            mesh.face(sector_flags(sector.area()), &Vec::from_iter(ring.clone().map(edge)));
        numbers.extend(number.map(|number| (sector.id(), number)));
        first = ring.end;
    }
    // Two sectors meet only along an edge of both, so each step needs a riser between them.
    for (own, twin) in
        twins.iter().enumerate().filter_map(|(own, twin)| Some((own, twin.filter(|&it| own < it)?)))
    {
        let ring = [corners[own].next, own, corners[twin].next, twin];
        let way = corners[ring[0]].position - corners[own].position;
        let rise = corners[twin].position.z + corners[ring[2]].position.z
            - corners[own].position.z
            - corners[ring[0]].position.z;
        let normal = (way.xy().perp() * rise.signum()).extend(0.0);
        let flags = Sector::WALKABLE | Sector::BSP_SOURCE | Sector::STEP | facing(normal, 1.0);
        let edges = ring.map(|it| Edge { vertex: vertices[it], flags: 0, is_open: true });
        if edges[0].vertex != edges[3].vertex || edges[1].vertex != edges[2].vertex {
            mesh.face(flags, &edges);
        }
    }
    numbers
}

/// A corner of a generalised floor, raised on to the real floor.
fn on_bumps(nav: &Nav, sector: wayless_nav::Sector, corner: DVec3) -> DVec3 {
    if sector.bumps() == 0.0 {
        return corner;
    }
    let (data, frame) = (nav.data(), &nav.data().header.frame);
    let corner = frame.to_local(corner);
    let spot = data.floor.nearest_spot(sector.id().0 as u32, corner.xy());
    let footing = data.footing_at(data.clear_of_walls(spot, Area::empty()));
    frame.to_map(corner.with_z(footing.height.into()))
}

/// How far the surface lies under the hull's origin in a sector, and how steep it is.
pub(super) fn drop_of(sector: wayless_nav::Sector, units: Units) -> (f64, f64) {
    let (hull, slope) = (units.nav.profile().standing, slope_of(sector, units));
    // On a slope, a box rests on its corner.
    let steepness = slope.abs().element_sum();
    ((hull.origin_height + hull.radius * steepness) / units.world_unit, steepness)
}

/// It is as long as twice the sector's area.
fn normal_of(sector: wayless_nav::Sector, units: Units) -> DVec3 {
    let corners: Vec<DVec3> = sector.corners().map(|it| units.of(it)).collect();
    corners.windows(2).map(|it| (it[0] - corners[0]).cross(it[1] - corners[0])).sum()
}

fn is_sliver(sector: wayless_nav::Sector, units: Units) -> bool {
    let sides = sector.links().map(|link| link.ends().map(|it| units.of(it).xy()));
    let outline: f64 = sides.map(|[from, to]| from.distance(to)).sum();
    normal_of(sector, units).z < outline * units.tolerance()
}

fn slope_of(sector: wayless_nav::Sector, units: Units) -> glam::DVec2 {
    let normal = normal_of(sector, units);
    // A sliver's corners say little about its plane, but no floor is steeper than this.
    let steepest = libm::tan(units.nav.profile().max_slope.to_radians());
    if normal.z > 0.0 {
        (-normal.xy() / normal.z).clamp_length_max(steepest)
    } else {
        glam::DVec2::ZERO
    }
}

/// For each corner, the one whose link runs back along its own, if one can walk across.
fn twins(corners: &[Corner]) -> Vec<Option<usize>> {
    let mut between: BTreeMap<[SectorId; 2], Vec<usize>> = BTreeMap::new();
    let pair = |corner: &Corner| {
        let right =
            corner.link.right().filter(|_| !corner.link.flags().contains(LinkFlags::NARROW));
        Some([corner.link.left().id(), right?.id()])
    };
    for (index, pair) in
        corners.iter().enumerate().filter_map(|(index, it)| Some((index, pair(it)?)))
    {
        between.entry(pair).or_default().push(index);
    }
    let twin = |corner: &Corner| {
        let [left, right] = pair(corner)?;
        let gap = |it: &&usize| {
            corners[corners[**it].next].position.xy().distance(corner.position.xy()).to_bits()
        };
        between.get(&[right, left])?.iter().min_by_key(gap).copied()
    };
    let twins: Vec<Option<usize>> = corners.iter().map(twin).collect();
    (0..twins.len()).map(|own| twins[own].filter(|&it| twins[it] == Some(own))).collect()
}

/// The vertex of each corner. Corners share one unless there is a step between them.
fn weld(corners: &[Corner], twins: &[Option<usize>], units: Units, mesh: &mut Mesh) -> Vec<usize> {
    let mut groups = Groups::new(corners.len());
    for (own, twin) in twins.iter().enumerate().filter_map(|(own, twin)| Some((own, (*twin)?))) {
        let (other, corner) = (corners[twin].next, &corners[own]);
        let is_level = (corner.position.z - corners[other].position.z).abs() <= units.tolerance();
        if is_level
            || !corner.link.flags().contains(LinkFlags::STEP)
                && corner.steepness != corners[other].steepness
        {
            groups.join([own as u32, other as u32]);
        }
    }
    let groups = groups.into_lowest();
    // Where a slope meets a flat, the flat stays flat.
    let mut flattest: Vec<usize> = (0..corners.len()).collect();
    for (index, corner) in corners.iter().enumerate() {
        let best = &mut flattest[groups[index] as usize];
        let doubt = |it: &Corner| (it.is_sliver, it.steepness);
        *best = if doubt(corner) < doubt(&corners[*best]) { index } else { *best };
    }
    let mut vertices = BTreeMap::new();
    let mut vertex = |group: usize| {
        *vertices.entry(group).or_insert_with(|| mesh.vertex(corners[flattest[group]].position))
    };
    groups.into_iter().map(|it| vertex(it as usize)).collect()
}

fn sector_flags(area: Area) -> u16 {
    let is_walkable = !area.intersects(Area::HAZARD | Area::FORBIDDEN);
    Sector::BSP_SOURCE
        | Sector::FLOOR
        | if is_walkable { Sector::WALKABLE } else { 0 }
        | if area.contains(Area::CROUCH) { Sector::CROUCHABLE } else { 0 }
}

fn link_flags(link: wayless_nav::Link) -> u16 {
    let flags = [
        (LinkFlags::WALL_BASE, Link::WALL_BASE),
        (LinkFlags::LEDGE, Link::LEDGE),
        (LinkFlags::LEANABLE, Link::LEANABLE),
    ];
    flags.into_iter().filter(|it| link.flags().contains(it.0)).map(|it| it.1).sum()
}
