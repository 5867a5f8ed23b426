use glam::DVec3;
use wayless_world::{Level, LiquidKind, Shape};

use crate::compiler::{SLAB, ints, quake3};
use crate::{at, meets};

/// 256 by 256, and `rise / 2` high along its middle.
pub fn arch(rise: i32) -> [DVec3; 9] {
    std::array::from_fn(|n| {
        let (x, y) = (n as i32 % 3, n as i32 / 3);
        at(x * 128, y * 128, if x == 1 { rise } else { 0 })
    })
}

fn blocked(level: &Level, point: DVec3, radius: f64) -> bool {
    level.solids.iter().any(|solid| meets(&solid.shape, point, radius))
}

#[test]
fn a_level_knows_its_name_game_and_hash() {
    let bytes = quake3(&[], &[]).bytes();
    let level = wayless_import::from_bytes("maps/Yard.BSP", &bytes).unwrap();
    assert_eq!((level.name.as_str(), level.game.as_deref()), ("Yard", Some("quake3")));
    assert_eq!(level.hash, xxhash_rust::xxh3::xxh3_64(&bytes));
}

#[test]
fn solid_and_player_clip_block_but_fog_and_liquids_do_not() {
    let brushes = [0x1, 0x40, 0x1_0000, 0x20, 0x10, 0x8].map(|contents| (contents, SLAB));
    let level = quake3(&brushes, &[]).level();
    assert_eq!(level.solids.iter().map(|solid| solid.surface).collect::<Vec<_>>(), [0, 2]);
    assert_eq!(level.solids[0].shape, Shape::cuboid(SLAB[0], SLAB[1]));
    let kinds: Vec<_> = level.liquids.iter().map(|liquid| liquid.kind).collect();
    assert_eq!(kinds, [LiquidKind::Water, LiquidKind::Slime, LiquidKind::Lava]);
}

#[test]
fn a_brush_that_no_leaf_lists_blocks_nothing() {
    let level = quake3(&[(1, SLAB), (1, SLAB)], &[]).patched(4, 48 + 44, &ints([1])).level();
    assert_eq!(level.solids.len(), 1);
}

#[test]
fn the_void_is_not_interior_even_where_it_has_clusters() {
    let interior = quake3(&[], &[]).level().interior.unwrap();
    assert!(interior.contains(at(0, 0, 500)) && !interior.contains(at(0, 0, 520)));
}

#[test]
fn a_map_with_a_spawn_in_the_void_has_no_interior() {
    let level = quake3(&[], &[]).entities("info_player_start, origin 0 0 600").level();
    assert_eq!(level.interior, None);
}

#[test]
fn a_gentle_curve_is_one_flat_facet_that_blocks_from_both_sides() {
    let level = quake3(&[], &[(1, arch(31))]).level();
    assert_eq!(level.solids.len(), 1);
    let at_height = |z| blocked(&level, at(128, 128, z), 10.0);
    assert_eq!([-11, -9, 9, 11].map(at_height), [false, true, true, false]);
}

#[test]
fn a_curve_is_halved_until_it_strays_less_than_16_units() {
    let facets = |rise| quake3(&[], &[(1, arch(rise))]).level().solids.len();
    assert_eq!([32, 127, 128, 512].map(facets), [2, 2, 4, 8]);
}

#[test]
fn bevels_stop_a_ridge_from_growing_a_spike() {
    let level = quake3(&[], &[(1, arch(120))]).level();
    assert!(blocked(&level, at(128, 128, 69), 10.0));
    assert!(!blocked(&level, at(128, 128, 71), 10.0));
    assert!(!blocked(&level, at(128, 128, 20), 10.0));
}

#[test]
fn every_facet_of_a_twisted_patch_has_six_axial_planes() {
    let twisted = arch(200).map(|p| DVec3::new(p.x + 0.3 * p.y, p.y, p.z + p.x * p.y / 300.0));
    let level = quake3(&[], &[(1, twisted)]).level();
    assert_eq!(level.solids.len(), 8);
    for solid in &level.solids {
        let Shape::Brush(planes) = &solid.shape else { panic!("a facet is a brush") };
        let has = |normal| planes.iter().any(|plane| plane.normal == normal);
        assert!(DVec3::AXES.into_iter().all(|axis| has(axis) && has(-axis)));
    }
}

#[test]
fn patches_with_no_area_or_no_contents_block_nothing() {
    let line = arch(0).map(|point| point.with_y(0.0));
    assert_eq!(quake3(&[], &[(1, line), (1, [DVec3::ONE; 9]), (0, arch(99))]).level().solids, []);
}

#[test]
fn version_47_is_the_same_map_for_quake_live() {
    let mut bytes = quake3(&[(1, SLAB)], &[]).bytes();
    bytes[4] = 47;
    let level = wayless_import::from_bytes("a.bsp", &bytes).unwrap();
    assert_eq!(level.game.as_deref(), Some("quake-live"));
    assert_eq!(level.solids, quake3(&[(1, SLAB)], &[]).level().solids);
}
