//! Rays against faces that lie on no axis, and what hangs on them. Sizes are Quake 3's.

use glam::{DQuat, DVec3};
use proptest::array::{uniform3, uniform6};
use proptest::collection::vec;
use proptest::prelude::*;
use wayless_nav::{Convex, Filter, Nav, Object, World};
use wayless_scenes::*;
use wayless_world::{Shape, Up};

/// How far from a face a ray may be stopped.
const NEAR: f64 = 1.0 / 32.0;
const CENTRE: DVec3 = DVec3::new(0.0, 0.0, 200.0);

/// A closed, lumpy shell round [`CENTRE`], 100 to 150 from it. Each of its six sides is nearly flat
/// or rough, and cut finely or coarsely, so that some edges end in the middle of others.
fn shells() -> impl Strategy<Value = Vec<[DVec3; 3]>> {
    let sides = vec((1..6_usize, vec(0.0..1.0, 36)), 6);
    (directions(), 0.0..1.0, sides)
        .prop_map(|(axis, angle, sides)| shell(DQuat::from_axis_angle(axis, angle), sides))
}

/// A side is the count of its cells along an edge, and the heights of its lumps.
fn shell(turn: DQuat, sides: Vec<(usize, Vec<f64>)>) -> Vec<[DVec3; 3]> {
    let mut triangles = Vec::new();
    for (side, (cells, lumps)) in sides.into_iter().enumerate() {
        let [out, a, b] = [0, 1, 2].map(|it| DVec3::AXES[(side + it) % 3]);
        let out = if side < 3 { out } else { -out };
        let rough = [0.0, 0.01, 0.05, 10.0][side % 4];
        let corner = |i: usize, j: usize| {
            let is_rim = i.is_multiple_of(cells) || j.is_multiple_of(cells);
            let lump = if is_rim { 0.0 } else { rough * lumps[6 * i + j] };
            let [x, y] = [i, j].map(|it| 200.0 * it as f64 / cells as f64 - 100.0);
            CENTRE + turn * (out * (100.0 + lump) + a * x + b * y)
        };
        for (i, j) in (0..cells).flat_map(|i| (0..cells).map(move |j| (i, j))) {
            let [p, q, r, s] =
                [corner(i, j), corner(i + 1, j), corner(i + 1, j + 1), corner(i, j + 1)];
            triangles.extend([[p, q, r], [p, r, s]]);
        }
    }
    triangles
}

fn yard(pose: Pose) -> Scene {
    Scene::new(pose).slab([-400.0, 400.0], [-400.0, 400.0], 0.0)
}

fn with(scene: Scene, triangles: &[[DVec3; 3]]) -> Scene {
    triangles.iter().fold(scene, |scene, it| scene.triangle(it.map(Into::into)))
}

/// Rays from within a shell, and back, through a face, an edge or a corner of each triangle.
fn assert_sealed(nav: &Nav, shell: &[[DVec3; 3]], put: impl Fn(DVec3) -> DVec3) {
    let aims = vec((0.0..1.0, 0.0..1.0, uniform6(directions())), shell.len());
    for_all(1500_u32.div_ceil(shell.len() as u32), aims, |aims| {
        for (&[a, b, c], (s, t, ways)) in shell.iter().zip(aims) {
            let targets = [a, b, c, a.lerp(b, s), c.lerp(b, t), (a + b + c) / 3.0];
            for (target, way) in targets.into_iter().zip(ways) {
                let (inside, target) = (put(CENTRE + way * 30.0), put(target));
                let outside = inside.lerp(target, 1.1);
                for (from, to) in [(inside, outside), (outside, inside)] {
                    let hit =
                        nav.cast_ray(from, to).unwrap_or_else(|| panic!("{from} to {to} leaks"));
                    assert!(hit.position.distance(target) < 0.25, "{hit:?} is not at {target}");
                    assert!(hit.normal.dot(to - from) < 0.0);
                }
                assert_eq!(nav.cast_ray(inside, inside.lerp(target, 0.99)), None);
            }
        }
    });
}

#[test]
fn no_ray_slips_through_a_face_an_edge_or_a_corner_of_a_closed_mesh() {
    for_all(1, uniform3(shells()), |shells| {
        for (pose, shell) in POSES.into_iter().zip(shells) {
            // The far slab moves the shell away from the level's middle, where `f32` is coarse.
            let far = if pose.degrees == 0.0 { 500.0 } else { 40_000.0 };
            let built = with(yard(pose), &shell)
                .slab([far, far + 64.0], [0.0, 64.0], 0.0)
                .build()
                .reloaded();
            assert_sealed(&built.nav, &shell, |at| pose.put(at));
        }
    });
}

#[test]
fn a_mesh_is_as_tight_in_chunks_and_as_scenery_that_is_turned() {
    for_all(1, shells(), |shell| {
        let nav = with(yard(PLAIN), &shell).build().nav;
        assert_sealed(&Nav::join(&nav.chunks(256.0).unwrap()).unwrap(), &shell, |at| at);

        let (mut world, at) = (World::new(yard(PLAIN).build().nav), DVec3::new(20.0, -7.3, 100.0));
        world.add_scenery(&Object::new(nav), wayless_nav::Pose::at(at).turned(17.0)).unwrap();
        assert_sealed(world.nav(), &shell, |own| at + TURNED.put(own));
    });
}

#[test]
fn a_shallow_ray_hits_the_very_corner_of_a_face_on_an_axis() {
    for_all(8, (0.0..100.0, vec(directions(), 90)), |(x, ways)| {
        let corners = [[x, 0.0, 100.0], [x, 90.0, 100.0], [x, 0.0, 190.0]];
        let nav = yard(PLAIN).triangle(corners).build().nav;
        for (corner, way) in corners.map(DVec3::from).into_iter().cycle().zip(ways) {
            let way = way.with_x(0.05) * 50.0;
            assert!(nav.cast_ray(corner - way, corner + way).is_some(), "{corner} along {way}");
        }
    });
}

#[test]
fn flat_obstacles_that_share_edges_stop_every_ray() {
    for_all(1, shells(), |shell| {
        let mut world = yard(PLAIN).live().world;
        for &triangle in &shell {
            let shape = Convex::around(triangle).unwrap();
            world.add_obstacle(&shape, wayless_nav::Pose::at([0.0; 3])).unwrap();
        }
        assert_sealed(&world, &shell, |at| at);
    });
}

#[test]
fn a_ray_hits_a_tilted_triangle_where_it_is_and_passes_just_beside_it() {
    let rays = vec((0.0..1.0, 0.0..1.0, directions()), 100);
    for_all(12, (uniform3(directions()), rays), |(corners, rays)| {
        let [a, b, c] = corners.map(|way| CENTRE + way * 100.0);
        let (nav, normal) =
            (with(yard(PLAIN), &[[a, b, c]]).build().reloaded().nav, (b - a).cross(c - a));
        let (normal, outwards) = (normal.normalize(), (b - a).cross(normal).normalize());
        for (along, inwards, slant) in rays {
            let (on, way) = (a.lerp(b, along), (normal + slant * 0.5) * 40.0);
            let (within, beside) = (on.lerp(c, inwards), on + outwards * NEAR);
            let hit = nav.cast_ray(within + way, within - way).unwrap();
            assert!(hit.position.distance(within) < NEAR && hit.normal.distance(normal) < 1e-4);
            assert_eq!(nav.cast_ray(beside + way, beside - way), None);
        }
    });
}

#[test]
fn a_ray_may_end_on_a_level_floor_run_along_it_or_come_from_very_far() {
    let nav = Scene::new(PLAIN).terrain(4, 100.0, |_, _| 0.0).build().nav;
    assert_eq!(nav.cast_ray([-150.0, 20.0, 50.0], [130.0, 0.0, 0.0]), None);
    assert_eq!(nav.cast_ray([-300.0, 20.0, 0.0], [300.0, 0.0, 0.0]), None);
    assert_eq!(nav.cast_ray([0.0, 0.0, 0.0], [0.0, 0.0, -1.0]).unwrap().fraction, 0.0);
    let hit = nav.cast_ray([1e9 + 7.0, 5.0, 1e9], [7.0 - 1e9, 5.0, -1e9]).unwrap();
    assert!(hit.position.distance(DVec3::new(7.0, 5.0, 0.0)) < NEAR, "{hit:?}");
    assert_eq!(nav.cast_ray([f64::NAN, 0.0, 9.0], [0.0, 0.0, -9.0]), None);
}

/// Sloping ground, with a wall that leans across its middle and leaves a way round at high y.
fn leaning_wall(pose: Pose) -> Built {
    let wall =
        [[0.0, -330.0, -40.0], [3.0, 200.0, -40.0], [9.0, 200.0, 200.0], [6.0, -330.0, 200.0]];
    Scene::new(pose).terrain(4, 160.0, slope).quad(wall).build().reloaded()
}

fn slope(x: f64, y: f64) -> f64 {
    0.013 * x + 0.007 * y
}

#[test]
fn a_leaning_wall_hides_gives_cover_and_sends_sound_round() {
    for pose in POSES {
        let built = leaning_wall(pose);
        let at = |x, y| built.origin([x, y, slope(x, y) + 0.5]);
        let (west, east, tactics) = (at(-100.0, -100.0), at(100.0, -100.0), built.nav.tactics());
        assert_eq!(built.nav.share_seen(west, east), 0.0);
        assert_eq!(built.nav.share_seen(west, at(-100.0, 250.0)), 1.0);
        let cover = tactics.cover(at(-60.0, 260.0), west, 3.0).unwrap();
        assert!(built.feet(cover).x > 0.0, "{cover}");
        assert!(tactics.hear(west, east, 2000.0).unwrap().distance > 400.0);
        assert_eq!(tactics.hear(west, east, 300.0), None);
    }
}

#[test]
fn nearest_stays_on_its_side_of_a_leaning_wall() {
    for pose in POSES {
        let built = leaning_wall(pose);
        let nearest = |point: Point, radius| built.nav.nearest(pose.put(point), radius);
        // The wall leans east, so from high up on its west the floor to the east is the nearer.
        for (point, side) in [([3.0, 0.0, 55.0], -1.0), ([3.5, 0.0, 10.0], 1.0)] {
            assert_eq!(built.feet(nearest(point, 100.0).unwrap()).x.signum(), side);
        }
        let edge = [[-161.0, -900.0, -9.0], [-160.0, 900.0, -9.0], [-160.0, 0.0, 900.0]];
        let nav = Scene::new(pose).terrain(2, 160.0, slope).triangle(edge).build().nav;
        assert_eq!(nav.nearest(pose.put([-164.0, 0.0, 8.0]), 60.0), None);
    }
}

#[test]
fn nearest_lifts_a_point_that_has_sunk_into_a_floor_and_keeps_to_its_storey() {
    for tilt in [0.0, 1.0] {
        let height = |x, y| tilt * slope(x, y);
        let storeys = Scene::new(PLAIN).terrain(2, 160.0, height);
        let built = storeys.terrain(2, 160.0, |x, y| height(x, y) + 100.0).build();
        let storey = |z: f64| {
            let found = built.nav.nearest([33.0, 21.0, height(33.0, 21.0) + z], 200.0)?;
            Some((built.feet(found).z / 100.0).round())
        };
        assert_eq!([100.0, 99.99, 90.0].map(storey), [Some(1.0); 3]);
        assert_eq!([70.0, 0.0, -0.01, -10.0].map(storey), [Some(0.0); 4]);
        assert_eq!(storey(-30.0), None);
    }
}

#[test]
fn a_round_agent_and_scenery_keep_ground_that_is_nearly_flat() {
    let ground = || Scene::new(PLAIN).terrain(4, 80.0, |x, y| slope(x, y) + 0.007 * (x * y).sin());
    let mut round = ground();
    round.profile.round = true;
    let mut world =
        World::new(Scene::new(PLAIN).slab([400.0, 500.0], [0.0, 99.0], 0.0).build().nav);
    world.add_scenery(&Object::new(ground().build().nav), wayless_nav::Pose::at([0.0; 3])).unwrap();
    for nav in [&round.build().nav, world.nav()] {
        assert!(nav.route([-140.0, -130.0, 26.0], [140.0, 130.0, 30.0]).is_ok());
    }
}

/// The first release built it, from a floor 10 m square that rises 3 in 100 along x and 2 in 100 along
/// z, with a twisted wall across x = 5. It may not be made again.
#[test]
fn rays_hit_the_mesh_in_a_file_of_the_first_release() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/files/tilted-0.1.0.wnav");
    let nav = Nav::load(path).unwrap();
    for_all(500, (0.0..4.9, 0.0..10.0), |(x, z)| {
        let floor = nav.cast_ray([x, 9.0, z], [x, -9.0, z]).unwrap().position;
        assert_near(floor.y, 0.03 * x + 0.02 * z, 1e-3);
        assert_near(nav.cast_ray([x, 2.0, z], [9.0, 1.0, 5.0]).unwrap().position.x, 5.1, 0.11);
    });
}

#[test]
fn rounding_opens_no_crack_between_the_facets_of_a_twisted_patch() {
    let patches = (vec(100.0..220.0, 25), vec((1..8_u8, 10.0..390.0), 3000));
    for_all(1, uniform3(patches), |patches| {
        for (pose, (heights, seams)) in POSES.into_iter().zip(patches) {
            let point = |i: u8, j: u8| {
                let [x, y] = [i, j].map(|it| 100.0 * f64::from(it));
                let DVec3 { x, y, z } = pose.put([x, y, heights[usize::from(5 * i + j)]]);
                format!("( {x} {y} {z} 0 0 ) ")
            };
            let rows = (0..5)
                .map(|i| ["( ", &String::from_iter((0..5).map(|j| point(i, j))), ")\n"].concat());
            let patch =
                format!("{{ patchDef2 {{ a/b ( 5 5 0 0 0 ) (\n{}) }} }}", String::from_iter(rows));
            let text = format!("{{\n\"classname\" \"worldspawn\"\n{patch}\n}}\n");
            let level = wayless_import::from_bytes("a.map", text.as_bytes()).unwrap();
            let facets = level.solids.clone();
            let nav = Scene { level, ..Scene::new(pose) }.build().reloaded().nav;
            // The engine welds planes that are nearly alike, and so leaves a few thin gaps of its own.
            let is_covered = |x: f64, y: f64| {
                facets.iter().any(|facet| {
                    let Shape::Brush(sides) = &facet.shape else { unreachable!() };
                    let (face, low) = (sides[0], pose.put([x, y, 0.0]));
                    let point =
                        low + DVec3::Z * (face.distance - face.normal.dot(low)) / face.normal.z;
                    sides.iter().all(|side| side.normal.dot(point) <= side.distance + 1e-6)
                })
            };
            // Facets meet over multiples of 50, and on the diagonals between.
            let is_stopped = |x: f64, y: f64| {
                let [low, high] = [50.0, 300.0].map(|z| pose.put([x, y, z]));
                nav.cast_ray(high, low).is_some() && nav.cast_ray(low, high).is_some()
            };
            let on_seams = seams.into_iter().enumerate().map(|(index, (seam, off))| {
                let on = 50.0 * f64::from(seam);
                [[on, off], [off, on], [off, off]][index % 3]
            });
            let covered: Vec<_> = on_seams.filter(|&[x, y]| is_covered(x, y)).collect();
            assert!(covered.len() > 1500, "{}", covered.len());
            assert!(covered.iter().all(|&[x, y]| is_stopped(x, y)));
        }
    });
}

type Turn = fn(DVec3) -> DVec3;

/// Sloping ground 24 m square, with a leaning wall across most of it. `turn` takes y up to the map's.
fn yard_in_metres(up: Up, turn: Turn) -> Nav {
    let ground = [[0.0, 0.0, 0.0], [24.0, 0.24, 0.0], [24.0, 0.48, 24.0], [0.0, 0.24, 24.0]];
    let wall = [[12.0, -1.0, -9.0], [12.1, -1.0, 18.0], [12.3, 20.0, 18.0], [12.2, 20.0, -9.0]];
    let mut scene = Scene::new(PLAIN).game("person");
    scene.profile.up = up;
    let put = |quad: [Point; 4]| quad.map(|at| turn(at.into()).to_array());
    scene.quad(put(ground)).quad(put(wall)).build().reloaded().nav
}

#[test]
fn a_mesh_in_metres_answers_in_metres_whichever_way_is_up() {
    let turns: [(Up, Turn); 2] = [(Up::Y, |at| at), (Up::Z, |at| DVec3::new(at.x, -at.z, at.y))];
    let [y_up, z_up] = turns.map(|(up, turn)| {
        let nav = yard_in_metres(up, turn);
        let at = |x: f64, z: f64| turn(DVec3::new(x, 0.01 * (x + z) + 0.01, z));
        let (west, east, tactics) = (at(9.0, 9.0), at(15.0, 9.0), nav.tactics());
        let hit = nav.cast_ray(west + turn(DVec3::Y), east + turn(DVec3::Y)).unwrap();
        assert!(hit.normal.x < -0.99 && (12.0..12.2).contains(&hit.position.x), "{hit:?}");
        assert_eq!([east, at(3.0, 20.0)].map(|it| nav.share_seen(west, it)), [0.0, 1.0]);
        assert_near(nav.probe(west, east - west).end.x, 11.78, 0.03);
        assert_near(nav.nearest(at(12.05, 9.0), 1.0).unwrap().x, 11.78, 0.03);
        let heard = tactics.hear(west, east, 40.0).unwrap();
        assert!((18.0..26.0).contains(&heard.distance), "{heard:?}");
        let cover = tactics.cover(at(11.0, 20.0), west, 3.0).unwrap();
        assert!(cover.x > 12.0 && nav.share_seen(west, cover) == 0.0);
        let mut query = nav.query();
        let escape = query.escape(west, at(8.0, 9.0), 3.0, &Filter::default()).unwrap();
        assert_near(escape.length, 2.0, 0.02);
        let corners = tactics.leanable_corners();
        assert!(corners.iter().any(|corner| corner.out.distance(at(12.1, 18.0)) < 1.0));
        let spots = tactics.ambush_spots().into_iter().chain(tactics.sniping_spots());
        let all = [heard.from, cover].into_iter().chain(spots.map(|spot| spot.position));
        Vec::from_iter(all.chain(corners.iter().map(|corner| corner.hidden)))
    });
    assert_eq!(Vec::from_iter(y_up.into_iter().map(turns[1].1)), z_up);
}
