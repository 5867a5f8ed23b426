//! Every format of one small level, through the readers.

use std::sync::LazyLock;

use glam::{DVec3, Vec3};
use wayless_export::halo2::{Block, BlockError, Hint, Sector};
use wayless_export::{Export, ExportError, Format, Options};
use wayless_nav::{Nav, Object, Pose};
use wayless_world::{
    Arrival, Level, Place, PlaceKind, Profile, Push, Shape, Solid, Team, Trigger, TriggerKind,
};

use super::{Findings, csnav, podbot, try_out};
use crate::aas::{Areas, joined_pairs};

fn cuboid(min: [f64; 3], max: [f64; 3]) -> Shape {
    Shape::cuboid(min.into(), max.into())
}

fn level_of(blocks: &[[[f64; 3]; 2]]) -> Level {
    let mut level = Level::default();
    level.solids =
        blocks.iter().zip(0..).map(|([min, max], it)| Solid::new(cuboid(*min, *max), it)).collect();
    (level.name, level.file_bytes, level.checksum) = ("yard".into(), 1234, Some(0xC0FFEE));
    level
}

/// Two rooms with a low duct between them. The west one has a step and a crate, the east one a tower.
fn yard(game: &str) -> Nav {
    let mut level = level_of(&[
        [[0.0, 0.0, -16.0], [1536.0, 640.0, 0.0]],
        [[0.0, 0.0, 448.0], [1536.0, 640.0, 464.0]],
        [[-16.0, -16.0, -16.0], [0.0, 656.0, 464.0]],
        [[1536.0, -16.0, -16.0], [1552.0, 656.0, 464.0]],
        [[0.0, -16.0, -16.0], [1536.0, 0.0, 464.0]],
        [[0.0, 640.0, -16.0], [1536.0, 656.0, 464.0]],
        [[704.0, 0.0, 0.0], [832.0, 288.0, 448.0]],
        [[704.0, 352.0, 0.0], [832.0, 640.0, 448.0]],
        [[704.0, 288.0, 52.0], [832.0, 352.0, 448.0]],
        [[0.0, 448.0, 0.0], [256.0, 640.0, 16.0]],
        [[320.0, 96.0, 0.0], [448.0, 224.0, 40.0]],
        [[1280.0, 384.0, 0.0], [1536.0, 640.0, 160.0]],
    ]);
    let profile = Profile::built_in(game).unwrap();
    let up = DVec3::Z * (profile.standing.origin_height + 1.0);
    let mut place = |kind, class: &str, feet: [f64; 3], team| {
        let mut place = Place::new(kind, class, DVec3::from(feet) + up);
        (place.team, place.touch_box) = (team, [DVec3::splat(-8.0), DVec3::splat(8.0)]);
        level.places.push(place);
    };
    place(PlaceKind::Spawn, "info_player_deathmatch", [96.0, 96.0, 0.0], Some(Team::Red));
    place(PlaceKind::Spawn, "info_player_start", [1024.0, 96.0, 0.0], Some(Team::Blue));
    place(PlaceKind::Objective, "hostage_entity", [1440.0, 544.0, 160.0], None);
    place(PlaceKind::Item, "item_armor", [384.0, 160.0, 40.0], None);
    let mut trigger =
        |kind, min, max| level.triggers.push(Trigger::new(kind, vec![cuboid(min, max)]));
    if profile.movement.ladder.speed.is_some() {
        trigger(TriggerKind::Ladder, [1276.0, 480.0, 0.0], [1280.0, 512.0, 160.0]);
    } else {
        let (from, apex) = (DVec3::new(1120.0, 512.0, 4.0), DVec3::new(1290.0, 512.0, 290.0));
        trigger(
            TriggerKind::Push(Push::Arc { from, apex }),
            [1104.0, 496.0, 0.0],
            [1136.0, 528.0, 8.0],
        );
        let arrival = Arrival::new(DVec3::new(560.0, 544.0, 0.0) + up, 0.0, DVec3::ZERO);
        trigger(TriggerKind::Teleport(vec![arrival]), [1472.0, 32.0, 0.0], [1504.0, 96.0, 96.0]);
    }
    wayless_build::build(&level, &profile).unwrap()
}

static COUNTER_STRIKE: LazyLock<Nav> = LazyLock::new(|| yard("counter-strike"));
static ARENA: LazyLock<Nav> = LazyLock::new(|| yard("openarena"));

fn export(nav: &Nav, format: Format) -> Export {
    wayless_export::export(nav, format, &Options::default()).unwrap()
}

#[track_caller]
fn assert_faultless(nav: &Nav, format: Format) {
    let Findings { links, places, floor, misses, .. } =
        try_out(nav, format, &export(nav, format)).unwrap();
    assert_eq!(misses, [""; 0], "{format:?}");
    assert!(
        links.0 >= 8 && places.0 >= 6 && floor.0 > 100,
        "{format:?}: {links}, {places}, {floor}"
    );
}

#[test]
fn counter_strike_bots_get_through_the_duct_up_the_ladder_and_on_to_the_crate() {
    for format in [Format::Yapb, Format::Pwf, Format::Csnav] {
        assert_faultless(&COUNTER_STRIKE, format);
    }
}

#[test]
fn xonotic_bots_are_led_to_the_pad_and_the_teleporter_that_the_game_makes() {
    let nav = yard("xonotic");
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
fn waypoints_have_their_flags() {
    let file = podbot::read_graph(&export(&COUNTER_STRIKE, Format::Yapb).bytes).unwrap();
    let flagged = |flag: u32| {
        Vec::from_iter(file.waypoints.iter().filter(|it| it.flags & flag != 0).map(|it| it.origin))
    };
    let all_near = |flag: u32, point: [f64; 3], within: f64| {
        !flagged(flag).is_empty()
            && flagged(flag).iter().all(|it| it.distance(point.into()) < within)
    };
    assert!(all_near(podbot::GOAL, [1440.0, 544.0, 196.0], 16.0));
    assert!(all_near(podbot::RESCUE, [1024.0, 96.0, 36.0], 160.0));
    assert!(all_near(1 << 2, [768.0, 320.0, 18.0], 96.0), "crouching");
    assert!(all_near(1 << 5, [1262.0, 496.0, 116.0], 96.0), "the ladder");
    assert!(!flagged(podbot::CAMP).is_empty());
    assert!(file.waypoints.iter().any(|it| it.radius >= 32.0));
    assert!(file.waypoints.iter().any(|it| it.links.iter().any(|link| link.1.is_some())), "a jump");
}

#[test]
fn the_official_bot_crouches_in_the_duct_and_hides_in_corners() {
    let areas = csnav::read(&export(&COUNTER_STRIKE, Format::Csnav).bytes).unwrap().areas;
    let is_low =
        |x, y| areas[csnav::area_under(&areas, DVec3::new(x, y, 1.0), 4.0).unwrap()].is_low;
    assert!(is_low(768.0, 320.0) && !is_low(600.0, 320.0));
    assert!(areas.iter().flat_map(|it| &it.hiding_spots).any(|it| it.distance(DVec3::ZERO) < 40.0));
}

#[test]
fn a_teleporter_in_the_open_is_entered_from_either_side() {
    let mut level = level_of(&[
        [[0.0, 0.0, -16.0], [1024.0, 128.0, 0.0]],
        [[0.0, 1024.0, -16.0], [1024.0, 1152.0, 0.0]],
    ]);
    for (y, exit) in [(0.0, 1088.0), (1024.0, 64.0)] {
        let arrival = Arrival::new(DVec3::new(96.0, exit, 37.0), 0.0, DVec3::ZERO);
        let gate = cuboid([448.0, y + 48.0, 0.0], [576.0, y + 80.0, 96.0]);
        level.triggers.push(Trigger::new(TriggerKind::Teleport(vec![arrival]), vec![gate]));
    }
    let nav = wayless_build::build(&level, COUNTER_STRIKE.profile()).unwrap();
    let found = try_out(&nav, Format::Yapb, &export(&nav, Format::Yapb)).unwrap();
    assert!(found.links.0 > 20 && found.links.meets(1.0), "{:?}", found.misses);
}

#[test]
fn the_readers_notice_a_waypoint_in_a_wall_and_one_that_leads_nowhere() {
    const FIRST: usize = 80;
    let spoilt = |at: usize, bytes: &[u8]| {
        let mut file = export(&COUNTER_STRIKE, Format::Pwf);
        file.bytes[at..at + bytes.len()].copy_from_slice(bytes);
        try_out(&COUNTER_STRIKE, Format::Pwf, &file)
    };
    assert!(!spoilt(FIRST + 8, &(-200.0_f32).to_le_bytes()).unwrap().links.meets(1.0));
    assert!(
        spoilt(FIRST + 40, &[0xFF; 16]).unwrap_err().to_string().contains("leads to every other")
    );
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
    let (areas, mut dice) =
        (Areas::read(&export(&ARENA, Format::Aas).bytes).unwrap(), fastrand::Rng::with_seed(1));
    let (data, mut counts) = (ARENA.data(), [0, 0]);
    for _ in 0..4000 {
        let point = DVec3::new(dice.f64() * 1536.0, dice.f64() * 640.0, dice.f64() * 448.0);
        let is_solid = |depth| {
            data.scene.solids[1].is_solid(data.header.frame.to_local(point).as_vec3(), depth)
        };
        if is_solid(0.125) == is_solid(-0.125) {
            assert_eq!(areas.area_at(point).is_none(), is_solid(0.0), "{point}");
            counts[usize::from(is_solid(0.0))] += 1;
        }
    }
    assert!(counts.iter().all(|&it| it > 500));
}

#[test]
fn a_vast_floor_gets_fewer_waypoints_and_not_too_many() {
    let level = level_of(&[[[0.0, 0.0, -16.0], [6000.0, 6000.0, 0.0]]]);
    let nav = wayless_build::build(&level, &Profile::built_in("counter-strike").unwrap()).unwrap();
    let size = try_out(&nav, Format::Pwf, &export(&nav, Format::Pwf)).unwrap().size;
    assert!((500..1024).contains(&size), "{size}");
}

#[test]
fn a_level_that_a_format_cannot_hold_is_an_error() {
    let mut level = level_of(&[[[0.0, -1.0, 0.0], [20.0, 0.0, 20.0]]]);
    level.checksum = None;
    let refusal = |game, format| {
        let nav = wayless_build::build(&level, &Profile::built_in(game).unwrap()).unwrap();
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
    let object = level_of(&[[[-32.0, -32.0, 0.0], [32.0, 32.0, 96.0]]]);
    let object = Object::new(wayless_build::build(&object, COUNTER_STRIKE.profile()).unwrap());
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
    let deck = wayless_build::build(&deck.level().unwrap(), COUNTER_STRIKE.profile()).unwrap();
    let mut options = Options::default();
    options.halo2.mobiles.push((Object::new(deck), Pose::at([500.0, 400.0, 40.0])));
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
    let level = level_of(&[
        [[0.0, 0.0, -16.0], [1024.0, 1024.0, 0.0]],
        [[1024.0, 0.0, -16.0], [2048.0, 1024.0, 16.0]],
        [[2048.0, 0.0, -16.0], [3072.0, 1024.0, 32.0]],
    ]);
    let nav = wayless_build::build(&level, COUNTER_STRIKE.profile()).unwrap();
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
        assert!(
            sectors.flat_map(|it| block.ring(it)).all(|link| link.right_sector >= 0),
            "a box is closed"
        );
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
    let fault = |spoil: &dyn Fn(&mut Block)| {
        let mut block = block.clone();
        spoil(&mut block);
        block.validate().unwrap_err().to_string()
    };
    let joined = block.links.iter().position(|it| it.right_sector >= 0).unwrap();
    assert!(fault(&|it| it.links[0].forward_link = 2).contains("link 0 does not join"));
    assert!(
        fault(&|it| it.sectors[0].first_link = it.sectors[1].first_link).contains("does not close")
    );
    assert!(fault(&|it| it.links[joined].right_sector = -1).contains("does not point back"));
    assert!(
        fault(&|it| it.bsp2d_nodes[0].left_child = i32::MIN)
            .contains("node 0 leads nowhere, or back")
    );
    let (bytes, mut dice) = (block.to_bytes(), fastrand::Rng::with_seed(1));
    assert_eq!(Block::from_bytes(&bytes[..bytes.len() - 1]), Err(BlockError::CutShort));
    let is_refused = |_: &i32| {
        let mut bytes = bytes.clone();
        [0x74, bytes.len()].into_iter().for_each(|end| bytes[dice.usize(..end)] = dice.u8(..));
        Block::from_bytes(&bytes)
            .and_then(|it| it.validate().map(|()| it.sector_at(0, [1.0, 1.0])))
            .is_err()
    };
    assert!((0..300).filter(is_refused).count() > 100);
}
