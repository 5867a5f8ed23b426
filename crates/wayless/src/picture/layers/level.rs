//! The level's own solids, movers and liquids.
//!
//! They are raised by the height of the hull's origin, so that the sectors lie on their floors.

use std::cell::LazyCell;

use glam::DVec3;
use rayon::prelude::*;
use wayless_geom::{Plane, Polygon, Polytope};

use crate::Area;
use crate::picture::clip::Window;
use crate::picture::drawing::{Drawing, Symbol};
use crate::picture::palette::{self, Colour};
use crate::picture::survey::{Rank, Survey};
use crate::world::{Collision, Soup};

/// Towards the light.
const LIGHT: DVec3 = DVec3::new(-0.7, 0.12, 0.7);
/// In the order of `Scene::LIQUIDS`.
const LIQUIDS: [(Colour, &str); 3] =
    [(palette::HAZARD, "lava"), (palette::CORNER, "slime"), (palette::WATER, "water")];
/// How far from a face, in hull heights, a player is sought who could see it.
const LOOKS: [f64; 3] = [0.6, 1.2, 2.4];
/// A face with a solid this near in front of it is covered, in local units.
const GAP: f32 = 0.25;

/// A convex polygon in local coordinates, and its normal.
type Face = (Vec<DVec3>, DVec3);

pub(super) fn draw(survey: &Survey, drawing: &mut Drawing) {
    let (scene, room) = (&survey.nav.data().scene, survey.room());
    let mut add = |faces: Vec<Face>, offset: DVec3, (colour, label): (Colour, &'static str)| {
        for (corners, normal) in faces {
            let corners = corners.iter().map(|corner| raised(survey, corner + offset)).collect();
            let light = 0.86 + 0.36 * normal.dot(LIGHT) as f32;
            let count = drawing.faces.len();
            drawing.face(room.polygon(corners), |_| (colour * light).with_w(colour.w));
            if drawing.faces.len() > count {
                drawing.explain(Symbol::Patch, colour.with_w(1.0), label);
            }
        }
    };
    let is_wanted = |face: &Face| is_seen(survey, &room, face);
    let seen = match scene.soup() {
        Some(soup) => sides(soup, is_wanted).into_iter().map(|it| sunk(survey, it)).collect(),
        None => faces(&scene.points, is_wanted),
    };
    add(seen, DVec3::ZERO, (palette::SOLID, "fixed solid"));
    for mover in &scene.movers {
        let offset = mover.start_offset().as_dvec3();
        add(faces(mover.body.points(), |_| true), offset, (palette::MOVER, "mover"));
    }
    for (liquid, (colour, label)) in scene.liquids.iter().zip(LIQUIDS) {
        let is_surface = |(_, normal): &Face| normal.z > 0.5;
        add(faces(liquid, is_surface), DVec3::ZERO, (colour.with_w(0.3), label));
    }
}

/// The parts of the solids' faces that no other of them covers.
fn faces(solids: &Collision, is_wanted: impl Fn(&Face) -> bool + Sync) -> Vec<Face> {
    let mut all = Vec::new();
    solids.near(&solids.bounds(), |planes| all.push(planes.to_vec()));
    let plain = |face: &Polygon| (face.corners().collect(), face.support().equation().0);
    let of_solid = |planes: &Vec<Plane>| {
        let mut kept = Vec::new();
        for face in Polytope::never_flat(planes).faces().filter(|face| is_wanted(&plain(face))) {
            kept.extend(solids.sort(face, GAP).0.iter().map(plain).filter(&is_wanted));
        }
        kept
    };
    all.par_iter().flat_map_iter(of_solid).collect()
}

/// A triangle blocks from both sides, so either may be the one that is seen.
fn sides(soup: &Soup, is_wanted: impl Fn(&Face) -> bool + Sync) -> Vec<Face> {
    let of_triangle = |triangle: usize| {
        let [a, b, c] = soup.corners(triangle);
        let normal = (b - a).cross(c - a).normalize();
        [(vec![a, b, c], normal), (vec![a, c, b], -normal)].into_iter().filter(&is_wanted)
    };
    let opaque = (0..soup.len()).into_par_iter().filter(|&triangle| !soup.is_clip(triangle));
    opaque.flat_map_iter(of_triangle).collect()
}

/// A face that is among a sector's bumps goes under that sector's plane, or it would hide it.
fn sunk(survey: &Survey, (mut corners, normal): Face) -> Face {
    let (data, middle) = (survey.nav.data(), corners.iter().sum::<DVec3>() / corners.len() as f64);
    let origin = data.header.local(survey.nav.profile().standing.origin_height);
    let spots: Vec<DVec3> = corners.iter().map(|&corner| middle.lerp(corner, 0.5)).collect();
    for spot in spots.into_iter().chain([middle]).map(|spot| spot.as_vec3()) {
        let over = spot.with_z(spot.z + origin + data.index.step);
        let Some(footing) = data.footing_under(over, Area::empty()) else { continue };
        let sector = &data.floor.sectors[footing.spot.sector as usize];
        let rise = |at: DVec3| at.z as f32 + origin - sector.plane_at(at.truncate().as_vec2());
        if sector.bumps > 0.0
            && corners.iter().all(|&at| rise(at) <= sector.bumps + data.index.step)
        {
            corners.iter_mut().for_each(|at| at.z -= f64::from(rise(*at).max(0.0)));
        }
    }
    (corners, normal)
}

fn raised(survey: &Survey, local: DVec3) -> DVec3 {
    survey.of_local(local) + DVec3::Z * survey.nav.profile().standing.origin_height
}

/// Whether the face looks at where a player plays. That leaves out roofs and the outsides of walls,
/// so one sees into the level from anywhere.
fn is_seen(survey: &Survey, room: &Window, (corners, normal): &Face) -> bool {
    let (nav, stature) = (survey.nav, survey.stature);
    let shown = room.polygon(corners.iter().map(|&corner| raised(survey, corner)).collect());
    let middle = shown.iter().sum::<DVec3>() / shown.len() as f64;
    let top = shown.iter().map(|corner| corner.z).fold(f64::MIN, f64::max);
    // Over the void, the side of a platform is wanted, and a wall that hides floor is not.
    let is_mesh = nav.data().scene.soup().is_some() || !nav.has_volumes();
    // In a mesh, furniture may stand on the floor at any one spot.
    let depths = if is_mesh { &[0.25, 0.5, 1.0, 1.5, 2.5][..] } else { &[1.5] };
    let hides_floor = LazyCell::new(|| {
        let behind =
            |depth: &f64| survey.under((middle - normal * depth * stature).with_z(top - stature));
        depths.iter().filter_map(behind).any(|(sector, _)| survey.rank(sector) > Rank::Remote)
    });
    let is_in_play = |at: DVec3| match survey.under(at).filter(|&(_, height)| height > room.min.z) {
        Some((sector, _)) => survey.rank(sector) > Rank::Remote,
        None => !*hides_floor,
    };
    let (frame, lift) = (nav.frame(), DVec3::Z * nav.profile().standing.origin_height);
    let local = |at: DVec3| survey.to_local(at - lift).as_vec3();
    let solids = &nav.data().scene.points;
    // A mesh is hollow, so an eye is in the open if it sees the floor under it.
    let is_open = |eye: DVec3| match is_mesh {
        true => survey.under(eye).is_none_or(|(_, height)| {
            !solids.blocks(local(eye), local(eye.with_z(eye.z.min(height + stature / 4.0))))
        }),
        false => nav.volume_at(frame.turn_to_map(eye - lift), None).is_some(),
    };
    let is_seen_at = |spot: DVec3| {
        let ahead = LOOKS.map(|length| spot + normal * length * stature);
        // A face in a nook is seen from aside.
        let aside = [-1.0, 1.0].map(|sign| {
            [DVec3::ONE, DVec3::new(1.0, -1.0, 1.0)]
                .map(|way| spot + (way * sign).with_z(1.0) * stature)
        });
        ahead
            .into_iter()
            .chain(aside.into_iter().flatten())
            .any(|eye| is_in_play(eye) && is_open(eye) && !solids.blocks(local(spot), local(eye)))
    };
    // A mesh has very many small faces, and the middle of one speaks for all of it.
    let is_small = is_mesh && shown.iter().all(|corner| corner.distance(middle) < stature / 2.0);
    let spots = [0.5, 0.9]
        .into_iter()
        .filter(|_| !is_small)
        .flat_map(|share| shown.iter().map(move |&it| middle.lerp(it, share)));
    let spots = [middle].into_iter().chain(spots).map(|spot| spot + normal * stature / 128.0);
    !shown.is_empty() && spots.filter(|&spot| !solids.is_solid(local(spot), 0.0)).any(is_seen_at)
}
