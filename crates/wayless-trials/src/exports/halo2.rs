//! Sets Halo 2's block beside the `Nav` that it came from.

use anyhow::{Result, ensure};
use glam::{DVec2, DVec3, Vec3Swizzles};
use wayless_export::halo2::{Block, Sector};
use wayless_nav::{Area, LinkFlags, Nav};

use super::Findings;

pub(super) fn try_out(nav: &Nav, bytes: &[u8], json: &str) -> Result<Findings> {
    let (mut binary, block) = (Block::from_bytes(bytes)?, Block::from_json(json)?);
    binary.extra_ref_surfaces.clone_from(&block.extra_ref_surfaces);
    ensure!(binary == block, "the JSON and the binary block differ");
    block.validate()?;
    let (header, mut dice) = (&nav.data().header, fastrand::Rng::with_seed(1));
    let unit = if nav.profile().standing.height < 10.0 { 3.048 } else { 100.0 };
    let in_halo = |point: DVec3| header.frame.turn_to_local(point) / unit;
    let mut findings = Findings { size: block.sectors.len(), ..Findings::default() };
    let extra =
        block.extra_ref_surfaces.iter().zip(block.refs.len() - block.extra_ref_surfaces.len()..);
    let mut numbers = Vec::new();
    for sector in nav.sectors() {
        let corners: Vec<DVec3> = sector.corners().collect();
        let weights: Vec<f64> = corners.iter().map(|_| 0.1 + dice.f64()).collect();
        let point = corners.iter().zip(&weights).map(|(it, weight)| *it * *weight).sum::<DVec3>()
            / weights.iter().sum::<f64>();
        let depth = corners.iter().zip(corners.iter().cycle().skip(1)).map(|(a, b)| {
            let [a, b, point] = [*a, *b, point].map(|it| in_halo(it).xy());
            (b - a).normalize_or_zero().perp_dot(point - a) * unit
        });
        // Within the tolerance of an edge, either sector is right.
        let position =
            point + header.frame.turn_to_map(DVec3::Z) * (sector.bumps() + nav.tolerance());
        if depth.fold(f64::MAX, f64::min) < nav.tolerance()
            || nav.locate(position).sector() != Some(sector.id())
        {
            continue;
        }
        let plan = in_halo(point).xy();
        // If it has this sector's shape, how far it is from the point in height.
        let gap = |found: usize| {
            let ring = || {
                block
                    .ring(found)
                    .map(|it| glam::Vec3::from(block.vertices[it.vertices[0] as usize]).as_dvec3())
            };
            let is_corner = |it: DVec3| {
                corners
                    .iter()
                    .any(|own| in_halo(*own).xy().distance(it.xy()) * unit < nav.tolerance())
            };
            let hull = nav.profile().standing;
            let heights = ring().map(|it| it.z * unit + hull.origin_height);
            let (low, high) =
                heights.fold((f64::MAX, f64::MIN), |(low, high), it| (low.min(it), high.max(it)));
            let slack = 2.0 * hull.radius + nav.profile().step_height;
            let height = in_halo(point).z * unit;
            let gap = (height - height.clamp(low, high)).abs();
            (ring().all(is_corner) && gap <= slack).then_some((gap, found))
        };
        for &surface in sector.surfaces() {
            let more = extra.clone().filter(|it| *it.0 == surface).map(|it| it.1);
            let refs = [surface as usize].into_iter().chain(more);
            let found =
                refs.filter_map(|it| gap(block.sector_at(it, DVec2::as_vec2(&plan).into())?));
            let found = found.min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1);
            numbers.extend(found.map(|found| (sector, found)));
            if !findings.links.count(found.is_some()) {
                findings.misses.push(format!(
                    "link: surface {surface} does not lead to sector {} at {point:.2}",
                    sector.id().0
                ));
            }
        }
    }
    // Sectors that walks join must be joined by walkable links.
    let is_walkable = |it: i16| it >= 0 && block.sectors[it as usize].flags & Sector::WALKABLE != 0;
    let joins =
        block.links.iter().filter(|it| is_walkable(it.left_sector) && is_walkable(it.right_sector));
    let theirs = groups_of(
        block.sectors.len(),
        joins.map(|it| [it.left_sector as usize, it.right_sector as usize]),
    );
    let is_safe = |it: &wayless_nav::Sector| !it.area().intersects(Area::HAZARD | Area::FORBIDDEN);
    let walks = nav
        .links()
        .filter(|it| !it.flags().contains(LinkFlags::NARROW))
        .filter_map(|it| Some([it.left(), it.right()?]));
    let ours = groups_of(
        nav.sectors().len(),
        walks.filter(|it| it.iter().all(is_safe)).map(|it| it.map(|it| it.id().0 as usize)),
    );
    let mut known = std::collections::BTreeMap::new();
    for (sector, number) in numbers {
        let group = *known.entry(ours[sector.id().0 as usize]).or_insert(theirs[number]);
        if !findings.on_foot.count(group == theirs[number]) {
            findings.misses.push(format!("walk: sector {} is cut off", sector.id().0));
        }
    }
    Ok(findings)
}

/// For each number below `count`, one that it shares with all that `pairs` join it to.
fn groups_of(count: usize, pairs: impl Iterator<Item = [usize; 2]>) -> Vec<usize> {
    let (mut next, mut groups) = (vec![Vec::new(); count], vec![usize::MAX; count]);
    pairs.for_each(|[from, to]| next[from].push(to));
    for first in 0..count {
        let mut stack = vec![first];
        while let Some(member) = stack.pop() {
            if groups[member] == usize::MAX {
                groups[member] = first;
                stack.extend(&next[member]);
            }
        }
    }
    groups
}
