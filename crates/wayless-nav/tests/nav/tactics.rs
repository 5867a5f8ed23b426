//! What a level's shape means for a fight.

use wayless_nav::{Nav, VolumeKind};
use wayless_scenes::*;
use wayless_world::Team;

#[test]
fn a_sound_goes_round_a_corner_and_seems_to_come_from_the_door() {
    for pose in POSES {
        let built = door_in_the_north(pose).build();
        let [listener, source] = [-64.0, 64.0].map(|x| built.origin([x, 64.0, 0.125]));
        let tactics = built.nav.tactics();
        let heard = tactics.hear(listener, source, 1000.0).unwrap();
        let from = built.feet(heard.from);
        assert!(from.y > 340.0 && from.x.abs() < 48.0, "{from}");
        assert!((590.0..760.0).contains(&heard.distance), "{}", heard.distance);
        assert_eq!(tactics.hear(listener, source, 500.0), None, "though it is only 128 away");
        let in_sight = built.origin([-400.0, 64.0, 0.125]);
        assert!(tactics.hear(listener, in_sight, 500.0).unwrap().from.distance(in_sight) < 0.01);
    }
}

#[test]
fn a_sound_does_not_go_through_a_wall() {
    for pose in POSES {
        let built = door_in_the_north(pose).block([-8.0, 352.0, 0.0], [8.0, 448.0, 160.0]).build();
        let [listener, source] = [-32.0, 32.0].map(|x| built.origin([x, 400.0, 0.125]));
        assert_eq!(built.nav.tactics().hear(listener, source, 10_000.0), None);
    }
}

#[test]
fn a_head_over_a_low_wall_is_seen_though_the_ray_to_the_middle_is_stopped() {
    for pose in POSES {
        let share = |height| {
            let scene = Scene::new(pose).room([-512.0, 512.0], [0.0, 512.0], 160.0);
            let built = scene.block([200.0, 0.0, 0.0], [216.0, 512.0, height]).build();
            let [from, to] = [-200.0, 240.0].map(|x| built.origin([x, 256.0, 0.0]));
            built.nav.share_seen(from, to)
        };
        assert_eq!([0.5, 44.0, 64.0].map(share), [1.0, 0.2, 0.0]);
    }
}

#[test]
fn light_is_blended_and_survives_the_file() {
    let nav = door_in_the_north(PLAIN).dark_beyond(100.0).build().nav;
    let nav = Nav::from_bytes(&nav.to_bytes()).unwrap();
    let at = |x| nav.light_at([x, 64.0, 24.0]).unwrap();
    assert_eq!([at(-300.0), at(300.0)], [1.0, 7.0 / 254.0]);
    assert_near(at(99.5), (1.0 + 7.0 / 254.0) / 2.0, 1e-9);
    assert_eq!(door_in_the_north(PLAIN).build().nav.light_at([0.0; 3]), None);
}

#[test]
fn volumes_see_each_other_across_a_pit_and_not_through_a_wall() {
    for pose in POSES {
        let sees = |wall: f64| {
            let ledges = Scene::new(pose).banks([-400.0, -200.0], [200.0, 400.0], [0.0, 200.0]);
            let built = ledges.block([-8.0, -400.0, -300.0], [8.0, 600.0, wall]).build();
            let is_ground = |id: &_| built.nav.volume(*id).unwrap().kind() == VolumeKind::Ground;
            let ground = |x| {
                built.locate([x, 100.0, 1.0]).volumes().iter().copied().find(is_ground).unwrap()
            };
            let (tactics, [west, east]) = (built.nav.tactics(), [-300.0, 300.0].map(ground));
            let is_listed = tactics.volumes_seen_from(west).contains(&east);
            assert_eq!(is_listed, tactics.volumes_see(east, west));
            tactics.volumes_see(west, east)
        };
        assert_eq!([20.0, 100.0].map(sees), [true, false]);
    }
}

#[test]
fn cover_is_behind_the_pillar_and_an_empty_room_has_none() {
    for pose in POSES {
        let room = || Scene::new(pose).room([0.0, 1024.0], [0.0, 768.0], 160.0);
        let built = room().block([600.0, 300.0, 0.0], [664.0, 468.0, 160.0]).build();
        let (me, threat) = (built.origin([760.0, 100.0, 0.0]), built.origin([64.0, 384.0, 0.0]));
        let cover = built.nav.tactics().cover(me, threat, 3.0).unwrap();
        assert_eq!([me, cover].map(|it| built.nav.share_seen(threat, it)), [1.0, 0.0]);
        assert!(cover.distance(me) < 300.0);
        assert_eq!(built.nav.tactics().cover(me, threat, 0.2), None, "none is so near");
        assert_eq!(room().build().nav.tactics().cover(me, threat, 10.0), None);
    }
}

#[test]
fn a_hidden_route_takes_the_long_way_behind_a_wall() {
    for pose in POSES {
        let scene = Scene::new(pose).room([0.0, 1200.0], [0.0, 900.0], 160.0);
        let built = scene.block([200.0, 600.0, 0.0], [1000.0, 632.0, 160.0]).build();
        let [from, to, threat] = [[100.0, 560.0], [1100.0, 560.0], [600.0, 40.0]]
            .map(|[x, y]| built.origin([x, y, 0.0]));
        let (tactics, straight) = (built.nav.tactics(), built.nav.route(from, to).unwrap().seconds);
        let hidden = tactics.hidden_route(from, to, &[threat]).unwrap();
        assert!(hidden.stops.iter().any(|&stop| built.feet(stop).y > 632.0));
        assert!(hidden.exposed_seconds < straight / 3.0, "{hidden:?}");
        assert!(hidden.seconds < 1.5 * straight, "{hidden:?}");
        assert_eq!(hidden.stops.last(), Some(&to));
        assert_eq!(tactics.hidden_route(from, to, &[]).unwrap().stops, [to]);
    }
}

fn two_bases(pose: Pose) -> Scene {
    let spawn = |scene: Scene, (x, y): (f64, f64)| {
        scene.spawn_of(Some(if x < 0.0 { Team::Red } else { Team::Blue }), [x, y, 0.0])
    };
    [(-450.0, 64.0), (-450.0, 256.0), (450.0, 64.0), (450.0, 256.0)]
        .into_iter()
        .fold(door_in_the_north(pose), spawn)
}

#[test]
fn the_only_door_is_the_choke_point_and_the_teams_meet_in_it() {
    for pose in POSES {
        let built = two_bases(pose).build();
        let tactics = built.nav.tactics();
        let ([choke], [meeting]) = (&tactics.choke_points()[..], &tactics.first_meetings()[..])
        else {
            panic!("{:?} {:?}", tactics.choke_points(), tactics.first_meetings())
        };
        let door = built.origin([0.0, 400.0, 0.0]);
        assert!(choke.position.distance(door) < 32.0, "{choke:?}");
        assert!(meeting.position.distance(door) < 80.0, "{meeting:?}");
        assert_near(choke.traffic, 8.0 / 12.0, 1e-6);
        assert_near(meeting.seconds, 1.5, 0.3);
    }
}

#[test]
fn a_corner_is_leanable_only_if_it_hides() {
    for pose in POSES {
        let corners = |height| {
            let scene = Scene::new(pose).room([-512.0, 512.0], [-512.0, 512.0], 160.0);
            let built = scene.block([-64.0, -64.0, 0.0], [64.0, 64.0, height]).build();
            let corners = built.nav.tactics().leanable_corners();
            for corner in &corners {
                let far = corner.out + corner.facing * 192.0;
                assert!(built.nav.share_seen(far, corner.out) > 0.5);
                assert_eq!(built.nav.share_seen(far, corner.hidden), 0.0);
            }
            corners.len()
        };
        assert_eq!([160.0, 30.0].map(corners), [8, 0], "{pose:?}");
    }
}

#[test]
fn a_sniper_is_at_the_far_end_of_a_hall_and_an_ambusher_in_the_niche_beside_the_way() {
    for pose in POSES {
        let hall = Scene::new(pose).room([0.0, 2000.0], [0.0, 320.0], 160.0);
        let sides = hall
            .block([0.0, 160.0, 0.0], [300.0, 320.0, 160.0])
            .block([400.0, 160.0, 0.0], [2000.0, 320.0, 160.0]);
        let built =
            sides.spawn_of(None, [40.0, 80.0, 0.0]).spawn_of(None, [800.0, 80.0, 0.0]).build();
        let tactics = built.nav.tactics();
        let [sniper, ambusher] = [tactics.sniping_spots()[0], tactics.ambush_spots()[0]];
        assert!(built.feet(sniper.position).x > 1400.0, "{sniper:?}");
        assert!(built.feet(ambusher.position).y > 150.0, "{ambusher:?}");
        for spot in [sniper, ambusher] {
            assert!(built.nav.share_seen(spot.position, spot.watches) > 0.0);
        }
    }
}
