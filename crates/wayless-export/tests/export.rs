//! Every format of one small level, through the trials' independent readers.

use std::sync::LazyLock;

use glam::{DVec3, Vec3};
use proptest::prelude::*;
use wayless_export::halo2::{Block, BlockError, Hint, Sector};
use wayless_export::{Export, ExportError, Format, Options};
use wayless_nav::{Nav, Pose};
use wayless_scenes::*;
use wayless_trials::aas::{Areas, joined_pairs};
use wayless_trials::exports::{Findings, try_out};
use wayless_world::{Activator, Arrival, Shape, TriggerKind};

static COUNTER_STRIKE: LazyLock<Nav> = LazyLock::new(|| compound("counter-strike").build().nav);
static ARENA: LazyLock<Nav> = LazyLock::new(|| compound("openarena").build().nav);

fn scene() -> Scene {
    Scene::new(PLAIN).game("counter-strike")
}

fn export(nav: &Nav, format: Format) -> Export {
    wayless_export::export(nav, format, &Options::default()).unwrap()
}

#[track_caller]
fn assert_faultless(nav: &Nav, format: Format) {
    let Findings { links, places, floor, misses, .. } =
        try_out(nav, format, &export(nav, format)).unwrap();
    assert_eq!(misses, [""; 0], "{format:?}");
    let is_enough = links.0 >= 8 && places.0 >= 6 && floor.0 > 100;
    assert!(is_enough, "{format:?}: {links}, {places}, {floor}");
}

#[test]
fn counter_strike_bots_get_through_the_duct_up_the_ladder_and_on_to_the_crate() {
    for format in [Format::Yapb, Format::Pwf, Format::Csnav] {
        assert_faultless(&COUNTER_STRIKE, format);
    }
}

fn stops(nav: &Nav, format: Format) -> Vec<DVec3> {
    try_out(nav, format, &export(nav, format)).unwrap().stops
}

#[test]
fn counter_strike_bots_keep_back_from_a_lethal_drop_and_off_its_parapet() {
    let roof = scene().slab([0.0, 1024.0], [0.0, 512.0], 0.0).spawn([256.0, 256.0, 0.0]);
    let nav = roof.block([0.0, 0.0, 0.0], [1024.0, 4.0, 40.0]).build().nav;
    for format in [Format::Yapb, Format::Csnav] {
        let stops = stops(&nav, format);
        let is_safe = |it: &&DVec3| (4.0..1020.0).contains(&it.x) && it.y < 508.0 && it.z < 40.0;
        assert!(stops.len() > 4 && stops.iter().all(|it| is_safe(&it)), "{format:?}: {stops:?}");
    }
}

#[test]
fn the_official_bot_is_led_through_no_door_that_needs_a_button() {
    let crosses = |by| {
        let nav = hall(PLAIN).game("counter-strike").button(-200.0).door(by, 3.0).spawn(WEST);
        let nav = nav.block([-8.0, -128.0, 0.0], [8.0, -48.0, 320.0]);
        let nav = nav.block([-8.0, 48.0, 0.0], [8.0, 128.0, 320.0]).item(EAST).build().nav;
        let found = try_out(&nav, Format::Csnav, &export(&nav, Format::Csnav)).unwrap();
        found.floor.meets(1.0)
    };
    assert!(crosses(Activator::Touch) && !crosses(Activator::Mover(0)));
}

#[test]
fn spawns_that_nothing_leads_back_to_get_waypoints() {
    let yard = scene().slab([0.0, 1024.0], [0.0, 1024.0], 0.0).spawn([900.0, 900.0, 0.0]);
    let yard = yard.block([0.0, 0.0, 0.0], [256.0, 256.0, 150.0]).spawn([100.0, 100.0, 150.0]);
    let nav = yard.spawn([800.0, 900.0, 0.0]).build().nav;
    assert!(stops(&nav, Format::Yapb).iter().any(|it| it.z > 150.0));
}

#[test]
fn xonotic_bots_are_led_to_the_pad_and_the_teleporter_that_the_game_makes() {
    let nav = compound("xonotic").build().nav;
    assert_faultless(&nav, Format::Xonotic);
    let links = export(&nav, Format::Xonotic).companions.into_iter().flat_map(|it| it.bytes);
    let links = String::from_utf8(links.collect()).unwrap();
    assert!(
        links.contains("*'1488.00 64.00 37.50'\n") && links.contains("\n*'1120.00 512.00 -6.50'*")
    );
}

#[test]
fn another_engine_can_route_on_the_json() {
    assert_faultless(&COUNTER_STRIKE, Format::Json);
    assert_faultless(&ARENA, Format::Json);
}

#[test]
fn the_meshes_are_read_back_as_the_floor_and_gltf_has_y_up() {
    let area = |[a, b, c]: [DVec3; 3]| (b - a).cross(c - a) / 2.0;
    let fan = |it: Vec<DVec3>| it.windows(2).map(|to| area([it[0], to[0], to[1]]).z).sum::<f64>();
    let floor: f64 = ARENA.sectors().map(|it| fan(it.corners().collect())).sum();
    let folder = tempfile::tempdir().unwrap();
    for (format, name, up) in [
        (Format::Obj, "yard.obj", DVec3::Z),
        (Format::Gltf, "yard.gltf", DVec3::Y),
        (Format::Gltf, "yard.glb", DVec3::Y),
    ] {
        let (path, mut options) = (folder.path().join(name), Options::default());
        options.binary = name.ends_with("glb");
        wayless_export::export(&ARENA, format, &options).unwrap().save(&path).unwrap();
        let solids = wayless_import::read(&path).unwrap().solids;
        let facing_up = solids.iter().map(|it| match it.shape {
            Shape::Triangle(corners) => area(corners).dot(up),
            _ => panic!("{name} holds more than triangles"),
        });
        let read: f64 = facing_up.sum();
        assert!((read / floor - 1.0).abs() < 1e-4, "{name}: {read} of {floor}");
    }
}

#[test]
fn a_teleporter_in_the_open_is_entered_from_either_side() {
    let mut scene = scene();
    for (y, exit) in [(0.0, 1088.0), (1024.0, 64.0)] {
        let arrival = Arrival::new(DVec3::new(96.0, exit, 37.0), 0.0, DVec3::ZERO);
        let (min, max) = ([448.0, y + 48.0, 0.0], [576.0, y + 80.0, 96.0]);
        scene = scene.slab([0.0, 1024.0], [y, y + 128.0], 0.0);
        scene = scene.trigger(TriggerKind::Teleport(vec![arrival]), min, max);
    }
    let nav = scene.build().nav;
    let found = try_out(&nav, Format::Yapb, &export(&nav, Format::Yapb)).unwrap();
    assert!(found.links.0 > 20 && found.links.meets(1.0), "{:?}", found.misses);
}

#[test]
fn an_area_file_holds_the_checksum_and_joins_every_spawn_to_every_place() {
    let bytes = export(&ARENA, Format::Aas).bytes;
    let checksum = [0_u8, 1, 2, 3].map(|it| bytes[8 + usize::from(it)] ^ it.wrapping_mul(119));
    assert_eq!(u32::from_le_bytes(checksum), 0xC0FFEE);
    let areas = Areas::read(&bytes).unwrap();
    assert_eq!(joined_pairs(&areas, &ARENA), [[0, 2], [0, 3], [1, 2], [1, 3]]);
}

#[test]
fn an_area_files_tree_is_solid_just_where_the_hull_does_not_fit() {
    let areas = Areas::read(&export(&ARENA, Format::Aas).bytes).unwrap();
    let (data, mut counts) = (ARENA.data(), [0, 0]);
    for_all(4000, (0.0..1536.0, 0.0..640.0, 0.0..448.0).prop_map(DVec3::from), |point| {
        let is_solid = |depth| {
            data.scene.solids[1].is_solid(data.header.frame.to_local(point).as_vec3(), depth)
        };
        if is_solid(0.125) == is_solid(-0.125) {
            assert_eq!(areas.area_at(point).is_none(), is_solid(0.0), "{point}");
            counts[usize::from(is_solid(0.0))] += 1;
        }
    });
    assert!(counts.iter().all(|&it| it > 500));
}

#[test]
fn a_vast_floor_gets_fewer_waypoints_and_not_too_many() {
    let nav = scene().slab([0.0, 6000.0], [0.0, 6000.0], 0.0).build().nav;
    let size = try_out(&nav, Format::Pwf, &export(&nav, Format::Pwf)).unwrap().size;
    assert!((500..1024).contains(&size), "{size}");
}

#[test]
fn a_level_that_a_format_cannot_hold_is_an_error() {
    let refusal = |game, format| {
        let nav = scene().game(game).block([0.0, -1.0, 0.0], [20.0, 0.0, 20.0]).build().nav;
        wayless_export::export(&nav, format, &Options::default()).unwrap_err()
    };
    assert!(matches!(refusal("person", Format::Yapb), ExportError::Agent { .. }));
    assert_eq!(refusal("quake3", Format::Aas), ExportError::NotQuake3);
}

#[test]
fn the_same_level_gives_the_same_bytes_on_any_number_of_threads() {
    let alone = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let nav = &*ARENA;
    Format::all().for_each(|format| {
        assert!(alone.install(|| export(nav, format)) == export(nav, format), "{format:?}")
    });
}

fn halo2_with_objects() -> Block {
    let object = scene().block([-32.0, -32.0, 0.0], [32.0, 32.0, 96.0]).object(false);
    let mut options = Options::default();
    options.halo2.instances.push((object.clone(), Pose::at([1000.0, 300.0, 0.0])));
    options.halo2.mobiles.push((object, Pose::at([500.0, 400.0, 0.0]).turned(30.0)));
    let export = wayless_export::export(&COUNTER_STRIKE, Format::Halo2, &options).unwrap();
    Block::from_bytes(&export.bytes).unwrap()
}

#[test]
fn halo2_makes_floor_of_every_triangle_of_an_objects_bumpy_deck() {
    let mut deck = wayless_import::Geometry::new("deck");
    let heights = [0.0, 3.0, 1.0, 5.0, 0.0, 7.0, 2.0, 9.0, 0.0];
    deck.height_field([0.0; 3], [[60.0, 20.0, 0.0], [-20.0, 60.0, 0.0]], 3, &heights).unwrap();
    deck.height_field([200.0, 0.0, 0.0], [[60.0, 0.0, 0.0], [0.0, 60.0, 0.0]], 3, &heights)
        .unwrap();
    let deck = Scene { level: deck.level().unwrap(), ..scene() }.object(false);
    let mut options = Options::default();
    options.halo2.mobiles.push((deck, Pose::at([500.0, 400.0, 40.0])));
    let export = wayless_export::export(&COUNTER_STRIKE, Format::Halo2, &options).unwrap();
    let block = Block::from_bytes(&export.bytes).unwrap();
    let own = &block.object_refs[0];
    let sectors = &block.sectors[own.first_sector as usize..=own.last_sector as usize];
    assert_eq!(sectors.iter().filter(|it| it.flags & Sector::WALKABLE != 0).count(), 16);
}

#[test]
fn halo2s_block_lies_on_the_collision_surface_in_world_units() {
    let export = export(&COUNTER_STRIKE, Format::Halo2);
    let Findings { links, misses, .. } = try_out(&COUNTER_STRIKE, Format::Halo2, &export).unwrap();
    assert!(misses.is_empty() && links.0 > 5, "{links}: {misses:?}");
    let block = Block::from_bytes(&export.bytes).unwrap();
    // The step may share a sector with the floor around it.
    let west = |[x, y, _]: [f32; 3]| if x < 2.72 && y > 4.32 { 0.16 } else { 0.0 };
    for (surface, point, top) in
        [(0, [6.0, 3.2], None), (9, [1.0, 5.0], None), (11, [14.0, 5.0], Some(1.6))]
    {
        let ring = block.ring(block.sector_at(surface, point).unwrap());
        let corners = Vec::from_iter(ring.map(|it| block.vertices[it.vertices[0] as usize]));
        let is_on_surface = |it: &[f32; 3]| (it[2] - top.unwrap_or(west(*it))).abs() < 2e-3;
        assert!(corners.len() > 2 && corners.iter().all(is_on_surface), "{corners:?}");
    }
    assert_eq!(block.refs.len(), 12);
    assert!(
        [Hint::JUMP, Hint::CLIMB].iter().all(|&kind| block.hints.iter().any(|it| it.kind == kind))
    );
}

#[test]
fn halo2_joins_terraces_with_a_riser() {
    let terrace =
        |scene: Scene, x: f64| scene.block([x, 0.0, -16.0], [x + 1024.0, 1024.0, x / 64.0]);
    let nav = [0.0, 1024.0, 2048.0].into_iter().fold(scene(), terrace).build().nav;
    let block = Block::from_bytes(&export(&nav, Format::Halo2).bytes).unwrap();
    let riser = block.sectors.iter().position(|it| it.flags & Sector::STEP != 0).unwrap();
    // The middle terrace shares a sector with one of the others.
    for (surface, point) in [(0, [5.0, 5.0]), (2, [25.0, 5.0])] {
        let floor = block.sector_at(surface, point).unwrap();
        assert!(block.ring(riser).any(|it| it.right_sector as usize == floor));
    }
}

#[test]
fn halo2s_objects_bring_their_walls_and_an_instance_is_cut_out() {
    let block = halo2_with_objects();
    block.validate().unwrap();
    assert_eq!(Vec::from_iter(block.object_refs.iter().map(|it| it.flags)), [0, 1]);
    assert_eq!(block.instanced_geometry_refs, [0]);
    for object in &block.object_refs {
        let sectors = object.first_sector as usize..=object.last_sector as usize;
        let walkable =
            block.sectors[sectors.clone()].iter().filter(|it| it.flags & Sector::WALKABLE != 0);
        assert_eq!((sectors.clone().count(), walkable.count()), (6, 1));
        let mut links = sectors.flat_map(|it| block.ring(it));
        assert!(links.all(|link| link.right_sector >= 0), "a box is closed");
    }
    let is_under_instance = |sector: usize| {
        block.ring(sector).all(|link| {
            let [from, to] = link.vertices.map(|it| Vec3::from(block.vertices[it as usize]));
            (to - from).cross(Vec3::new(10.0, 3.0, 0.0) - from).z > 0.0 && from.z < 0.01
        })
    };
    assert!(!(0..block.object_refs[0].first_sector as usize).any(is_under_instance));
}

#[test]
fn halo2s_validator_names_what_is_broken_and_its_reader_survives_any_bytes() {
    let block = halo2_with_objects();
    let assert_fault = |spoil: &dyn Fn(&mut Block), words: &str| {
        let mut block = block.clone();
        spoil(&mut block);
        assert!(block.validate().unwrap_err().to_string().contains(words), "{words}");
    };
    let joined = block.links.iter().position(|it| it.right_sector >= 0).unwrap();
    assert_fault(&|it| it.links[0].forward_link = 2, "link 0 does not join");
    assert_fault(&|it| it.sectors[0].first_link = it.sectors[1].first_link, "does not close");
    assert_fault(&|it| it.links[joined].right_sector = -1, "does not point back");
    assert_fault(&|it| it.bsp2d_nodes[0].left_child = i32::MIN, "node 0 leads nowhere, or back");
    let (bytes, mut refused) = (block.to_bytes(), 0);
    assert_eq!(Block::from_bytes(&bytes[..bytes.len() - 1]), Err(BlockError::CutShort));
    // One byte of the header, and one of any part.
    for_all(300, [0x74, bytes.len()].map(|end| (0..end, any::<u8>())), |changes| {
        let mut bytes = bytes.clone();
        changes.into_iter().for_each(|(at, byte)| bytes[at] = byte);
        let used = |it: Block| it.validate().map(|()| it.sector_at(0, [1.0, 1.0]));
        refused += u32::from(Block::from_bytes(&bytes).and_then(used).is_err());
    });
    assert!(refused > 100, "{refused}");
}
