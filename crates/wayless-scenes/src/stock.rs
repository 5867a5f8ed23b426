//! The scenes that several files of tests share.

use glam::DVec3;
use wayless_world::{Activator, Arrival, Place, PlaceKind, Push, Team, TriggerKind};

use crate::{PLAIN, Point, Pose, Scene};

pub const WEST: Point = [-200.0, 0.0, 0.0];
pub const EAST: Point = [200.0, 0.0, 0.0];
pub const LONG: [f64; 2] = [-320.0, 320.0];
pub const WIDE: [f64; 2] = [-128.0, 128.0];

pub fn hall(pose: Pose) -> Scene {
    Scene::new(pose).room(LONG, WIDE, 320.0)
}

/// A hall cut in two by a wall with a door in it.
pub fn two_rooms(pose: Pose, width: f64, height: f64) -> Scene {
    hall(pose)
        .block([-32.0, -128.0, 0.0], [32.0, -width / 2.0, 320.0])
        .block([-32.0, width / 2.0, 0.0], [32.0, 128.0, 320.0])
        .block([-32.0, -128.0, height], [32.0, 128.0, 320.0])
}

/// Ten risers of 16, with treads 8 deep, up to the east half of a hall.
pub fn steep_stairs(pose: Pose, tread_thickness: f64) -> Scene {
    hall(pose).slab([80.0, 320.0], WIDE, 160.0).each(0..10, |scene, step| {
        let top = 16.0 * (step + 1.0);
        scene.block([8.0 * step, -128.0, top - tread_thickness], [8.0 * step + 8.0, 128.0, top])
    })
}

/// A wall across a hall, with a door in the middle and, if asked for, a gap at its northern end.
pub fn doorway(pose: Pose, has_gap: bool) -> Scene {
    hall(pose)
        .block([-8.0, -128.0, 0.0], [8.0, -48.0, 320.0])
        .block([-8.0, 48.0, 0.0], [8.0, if has_gap { 70.0 } else { 128.0 }, 320.0])
        .door(Activator::Touch, 2.0)
}

/// Two rooms, 512 square, with a wall along x = 0 that has a door 96 wide around y = 400.
pub fn door_in_the_north(pose: Pose) -> Scene {
    let scene = Scene::new(pose).room([-512.0, 512.0], [0.0, 512.0], 160.0);
    scene
        .block([-8.0, 0.0, 0.0], [8.0, 352.0, 160.0])
        .block([-8.0, 448.0, 0.0], [8.0, 512.0, 160.0])
}

/// Two platforms over nothing; the western one is `run_up` long and ends at x = 0.
pub fn gap(pose: Pose, run_up: f64, width: f64) -> Scene {
    Scene::new(pose).banks([-run_up, 0.0], [width, width + 300.0], WIDE)
}

/// Two ledges that reach to x = ±320, with a crack between them that starts at 0.
pub fn crack(pose: Pose, width: f64) -> Scene {
    Scene::new(pose).banks([-320.0, 0.0], [width, 320.0], WIDE)
}

/// A floor from `x0` to `x1` that rises from `y0` to `y1`, in metres with y up.
pub fn mesh_floor([x0, x1]: [f64; 2], [y0, y1]: [f64; 2]) -> Vec<Point> {
    vec![[x0, y0, 0.0], [x0, y0, 8.0], [x1, y1, 8.0], [x1, y1, 0.0]]
}

/// The faces of a yard with a wall across most of it, and a ramp up to a terrace.
pub fn mesh_yard() -> Vec<Vec<Point>> {
    let wall = vec![[4.0, 0.0, -1.0], [4.0, 0.0, 6.0], [4.0, 4.0, 6.0], [4.0, 4.0, -1.0]];
    let ramp = mesh_floor([8.0, 12.0], [0.0, 1.0]);
    vec![mesh_floor([0.0, 8.0], [0.0; 2]), ramp, mesh_floor([12.0, 16.0], [1.0; 2]), wall]
}

/// Two rooms with a low duct between them. The west one has a step and a crate, the east one a tower.
pub fn compound(game: &str) -> Scene {
    let mut scene = (Scene::new(PLAIN).game(game).room([0.0, 1536.0], [0.0, 640.0], 448.0))
        .block([704.0, 0.0, 0.0], [832.0, 288.0, 448.0])
        .block([704.0, 352.0, 0.0], [832.0, 640.0, 448.0])
        .block([704.0, 288.0, 52.0], [832.0, 352.0, 448.0])
        .block([0.0, 448.0, 0.0], [256.0, 640.0, 16.0])
        .block([320.0, 96.0, 0.0], [448.0, 224.0, 40.0])
        .block([1280.0, 384.0, 0.0], [1536.0, 640.0, 160.0]);
    let (level, up) = (&mut scene.level, DVec3::Z * (scene.profile.standing.origin_height + 1.0));
    (level.name, level.file_bytes, level.checksum) = ("yard".into(), 1234, Some(0xC0FFEE));
    for (kind, class, feet, team) in [
        (PlaceKind::Spawn, "info_player_deathmatch", [96.0, 96.0, 0.0], Some(Team::Red)),
        (PlaceKind::Spawn, "info_player_start", [1024.0, 96.0, 0.0], Some(Team::Blue)),
        (PlaceKind::Objective, "hostage_entity", [1440.0, 544.0, 160.0], None),
        (PlaceKind::Item, "item_armor", [384.0, 160.0, 40.0], None),
    ] {
        let mut place = Place::new(kind, class, DVec3::from(feet) + up);
        (place.team, place.touch_box) = (team, [DVec3::splat(-8.0), DVec3::splat(8.0)]);
        level.places.push(place);
    }
    if scene.profile.movement.ladder.speed.is_some() {
        return scene.trigger(TriggerKind::Ladder, [1276.0, 480.0, 0.0], [1280.0, 512.0, 160.0]);
    }
    let (from, apex) = (DVec3::new(1120.0, 512.0, 4.0), DVec3::new(1290.0, 512.0, 290.0));
    let arrival = Arrival::new(DVec3::new(560.0, 544.0, 0.0) + up, 0.0, DVec3::ZERO);
    let pad = TriggerKind::Push(Push::Arc { from, apex });
    let scene = scene.trigger(pad, [1104.0, 496.0, 0.0], [1136.0, 528.0, 8.0]);
    scene.trigger(TriggerKind::Teleport(vec![arrival]), [1472.0, 32.0, 0.0], [1504.0, 96.0, 96.0])
}

/// A hall with a ramp from x = 0 to 100, up to a floor at `height`.
pub fn ramp_hall(pose: Pose, height: f64) -> Scene {
    hall(pose).ramp([0.0, 100.0], WIDE, [0.0, height]).slab([100.0, 320.0], WIDE, height)
}
