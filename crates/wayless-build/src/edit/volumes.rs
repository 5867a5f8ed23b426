//! The old volumes outside an edited square, and the new ones in it.

use glam::{DVec2, Vec3, Vec3Swizzles, Vec4};
use rustc_hash::FxHashSet;
use wayless_core::data::{Bound, Data, Link, Space, TOLERANCE, Volume, Volumes};
use wayless_core::floor::{Rectangle, Spot, column};
use wayless_geom::{Plane, Polygon, Polytope, grid};
use wayless_nav::{Area, BoundKind, Nav, VolumeKind};

use crate::patch::Patch;

fn sides_of(square: Rectangle) -> [Plane; 4] {
    let [min, max] = square.map(|corner| grid::snap(corner.extend(0.0).as_dvec3()));
    let [a, b, c, d, ..] = Plane::of_box(min, max);
    [a, b, c, d]
}

fn planes_of(bounds: &[Bound]) -> Vec<Plane> {
    bounds.iter().filter_map(Bound::plane).collect()
}

/// For each hull, where its old volumes meet the sides of a square. Free space goes on inwards from
/// there, even where it has no floor.
pub(super) fn openings(old: &Data, square: Rectangle) -> Vec<Vec<Patch>> {
    let sides = sides_of(square);
    let of_space = |space: &Space| {
        let mut patches = Vec::new();
        space.bvh.touching(&column(square), |index| {
            let own = planes_of(old.volumes.get(space.volumes.start + index as u32).1);
            let planes = [&own[..], &sides].concat();
            let faces = sides.iter().filter_map(|side| Polygon::new(*side, &planes));
            patches.extend(faces.map(|face| face.corners().collect::<Patch>()));
        });
        patches
    };
    old.spaces.iter().map(of_space).collect()
}

pub(super) fn spliced(
    old: &Data,
    (spaces, new): (&[Space], &Volumes),
    square: Rectangle,
) -> (Vec<Space>, Volumes) {
    let mut all = Volumes::default();
    // For each old volume and then each new one, the ids of what has become of it.
    let mut heirs = [vec![0..0; old.volumes.volumes.len()], vec![0..0; new.volumes.len()]];
    let space = |(was, is): (&Space, &Space)| {
        let (first, mut kept) = (all.volumes.len(), Vec::new());
        for id in was.volumes.range() {
            let start = first + kept.len();
            kept.extend(outside(old.volumes.get(id as u32), square));
            heirs[0][id] = start..first + kept.len();
        }
        for id in is.volumes.range() {
            let (volume, bounds) = new.get(id as u32);
            heirs[1][id] = first + kept.len()..first + kept.len() + 1;
            kept.push((volume, bounds.to_vec()));
        }
        all.add_space(kept.iter().map(|(volume, bounds)| (*volume, &bounds[..])))
    };
    let spaces = old.spaces.iter().zip(spaces).map(space).collect();
    for (heirs, exceptions) in heirs.iter().zip([&old.volumes.exceptions, &new.exceptions]) {
        for [a, b] in exceptions.iter().map(|pair| pair.map(|id| heirs[id as usize].clone())) {
            all.exceptions.extend(a.flat_map(|a| b.clone().map(move |b| [a as u32, b as u32])));
        }
    }
    all.exceptions.sort_unstable();
    (spaces, all)
}

/// What lies beyond each side of a square, for a volume that reaches into it.
fn outside((volume, bounds): (Volume, &[Bound]), square: Rectangle) -> Vec<(Volume, Vec<Bound>)> {
    let sides = sides_of(square);
    let whole = volume.extent.touches(&column(square)).then(|| Polytope::new(&planes_of(bounds)));
    let Some(whole) = whole.filter(|whole| whole.meets(&sides)) else {
        return vec![(volume, bounds.to_vec())];
    };
    let beyond = |side: &Plane| {
        let mut part = whole.clone();
        part.clip(side.reversed());
        let counts = |bound: &&Bound| {
            bound.kind == BoundKind::Floor as u32
                || bound.plane().is_some_and(|it| part.has_face_in(&it))
        };
        let horizon = Bound::new(side.reversed(), BoundKind::Horizon);
        let bounds = || bounds.iter().filter(counts).copied().chain([horizon]).collect();
        (!part.is_empty()).then(|| (Volume { extent: part.bounds(), ..volume }, bounds()))
    };
    sides.iter().filter_map(beyond).collect()
}

/// A sector under each ground volume of the lowest hull, if no spawn tells what can be reached.
pub(super) fn sectors_under(nav: &Nav) -> Vec<Option<u32>> {
    let data = nav.data();
    let under = |id: usize| {
        let (volume, bounds) = data.volumes.get(id as u32);
        let planes = (volume.kind == VolumeKind::Ground as u32).then(|| planes_of(bounds))?;
        let middle = Polygon::new(*planes.first()?, &planes)?.centre().as_vec3();
        let top = data.real_height(middle.xy(), middle.z, volume.bumps);
        let footing = data.footing_under(middle.with_z(top) + Vec3::Z * TOLERANCE, Area::empty());
        Some(footing?.spot.sector)
    };
    data.spaces[data.spaces.len() - 1].volumes.range().map(under).collect()
}

/// Whether some floor that reaches out of a square is in no volume.
pub(super) fn has_bare_floor(old: &Data, square: Rectangle) -> bool {
    let (column, space) = (column(square), &old.spaces[old.spaces.len() - 1]);
    let is_bare = |sector: u32| {
        let links = old.floor.links_of(sector);
        let middle =
            links.iter().map(|link| link.from.as_dvec2()).sum::<DVec2>() / links.len() as f64;
        let point = old.footing_at(Spot { sector, point: middle }).position();
        let holds = |index: usize| {
            let bounds = old.volumes.get(space.volumes.start + index as u32).1;
            bounds.iter().all(|it| Vec4::from(it.equation).dot(point.extend(-1.0)) <= TOLERANCE)
        };
        !space.bvh.any_touching(&point.into(), holds)
    };
    let mut islands = FxHashSet::default();
    old.floor.bvh.touching(&column, |index| {
        let sector = &old.floor.sectors[index];
        islands.extend((sector.reachable == 0 && is_bare(index as u32)).then_some(sector.island));
    });
    let is_outside = |link: &Link| !column.touches(&link.from.extend(0.0).into());
    old.floor
        .links
        .iter()
        .any(|it| is_outside(it) && islands.contains(&old.floor.sectors[it.left as usize].island))
}
