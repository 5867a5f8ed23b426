//! A small level, and a game folder that holds it.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::LazyLock;

use glam::DVec3;
use tempfile::TempDir;
use wayless_nav::Nav;
use wayless_scenes::{PLAIN, Scene};
use wayless_world::{
    Activator, Arrival, Model, MoverKind, Place, PlaceKind, Reset, Slide, TriggerKind,
};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::Maps;

pub const SPAWN: DVec3 = DVec3::new(-400.0, 0.0, 24.125);
pub const ARMOUR: DVec3 = DVec3::new(-300.0, 100.0, 16.0);

/// Three floors in a row. A jump joins the first two, and teleporters the first and the last.
pub static NAV: LazyLock<Nav> = LazyLock::new(|| {
    let across = [-256.0, 256.0];
    let floors = Scene::new(PLAIN).game("openarena").banks([-512.0, -64.0], [64.0, 512.0], across);
    let mut scene = floors.slab([1024.0, 1536.0], across, 0.0);
    for [from, to] in [[-480.0, 1200.0], [1480.0, -256.0]] {
        let arrival = Arrival::new(DVec3::new(to, -128.0, 25.0), 90.0, DVec3::Y * 400.0);
        let kind = TriggerKind::Teleport(vec![arrival]);
        scene = scene.trigger(kind, [from, 200.0, 0.0], [from + 16.0, 216.0, 64.0]);
    }
    let slide = Slide::new(DVec3::ZERO, DVec3::Z * 100.0, 100.0, Reset::Never);
    let leaf = [[-200.0, -256.0, 0.0], [-190.0, -200.0, 90.0]];
    scene = scene.mover(MoverKind::Door(slide), leaf, &[Activator::Shot]);
    scene.level.movers[0].model = Some(Model::new(7, DVec3::X * 50.0));
    scene.level.places.push(Place::new(PlaceKind::Spawn, "spawn", SPAWN));
    for origin in [ARMOUR, DVec3::new(400.0, 0.0, 16.0), DVec3::new(1400.0, -100.0, 16.0)] {
        scene.level.places.push(Place::new(PlaceKind::Item, "item_armor_body", origin));
    }
    scene.build().nav
});

pub fn write_pak(path: &Path, files: &[(&str, &str)]) {
    let mut pak = ZipWriter::new(File::create(path).unwrap());
    for (name, text) in files {
        pak.start_file(name, SimpleFileOptions::default()).unwrap();
        pak.write_all(text.as_bytes()).unwrap();
    }
    pak.finish().unwrap();
}

/// It has the maps `yard` and `court`, which are alike, and `ruin`, which cannot be built.
pub fn maps() -> (Maps, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let files = [("maps/yard.bsp", "map"), ("maps/court.bsp", "map"), ("maps/ruin.bsp", "junk")];
    write_pak(&folder.path().join("pak0.pk3"), &files);
    let maps = Maps::new(&[folder.path().into()], |map| {
        if map.bytes == b"map" { Ok(NAV.clone()) } else { Err("it is junk".into()) }
    });
    (maps, folder)
}
