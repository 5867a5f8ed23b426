//! The whole plug-in, in a mock engine.

mod mock;
mod room;

use glam::{Vec2, Vec3Swizzles};
use wayless_nav::Buttons;

use mock::{SLOTS, STATE, Server};

fn deathmatch() -> Vec<u8> {
    room::map(&[("info_player_deathmatch", "-300 0 37"), ("info_player_deathmatch", "300 0 37")])
}

fn typed(client: usize) -> Vec<String> {
    STATE.with_borrow_mut(|it| it.typed.remove(&client).unwrap_or_default())
}

fn is_firing(client: usize) -> bool {
    STATE.with_borrow(|it| it.buttons[&client].contains(Buttons::ATTACK))
}

/// Runs until `is_done`, which must be within so many seconds.
#[track_caller]
fn within(server: &Server, seconds: u32, mut is_done: impl FnMut() -> bool) {
    let mut frames = (0..60 * seconds).inspect(|_| server.run(0.01));
    assert!(frames.any(|_| is_done()), "{}", STATE.with_borrow(|it| it.console.clone()));
}

#[test]
fn bots_fill_the_quota_and_make_room_for_people() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::load(folder.path());
    server.begin(deathmatch(), "built, and kept");
    let count_after = |change: &dyn Fn()| {
        change();
        server.run(3.0);
        server.bots().len()
    };
    assert_eq!(count_after(&|| ()), 0);
    assert_eq!(count_after(&|| server.set("wayless_quota", "3")), 3);
    assert_eq!(count_after(&|| server.add_person()), 2);
    assert_eq!(count_after(&|| server.set("wayless_quota", "99")), SLOTS - 2);
    assert_eq!(count_after(&|| server.add_person()), SLOTS - 3);
    assert_eq!(count_after(&|| server.set("wayless_quota", "0")), 0);
}

#[test]
fn navigation_is_kept_until_the_map_or_the_gravity_changes() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::load(folder.path());
    server.begin(deathmatch(), "built, and kept");
    server.begin(deathmatch(), "loaded from");
    server.set("sv_gravity", "200");
    server.begin(deathmatch(), "built, and kept");
    server.begin(room::map(&[("info_player_deathmatch", "0 0 37")]), "built, and kept");
    assert_eq!(std::fs::read_dir(folder.path().join("addons/wayless/maps")).unwrap().count(), 1);
}

#[test]
fn a_broken_map_or_a_panic_costs_only_that_maps_bots() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::load(folder.path());
    server.set("wayless_quota", "2");
    server.begin(deathmatch()[..200].to_vec(), "no bots on room: room.bsp");
    for _ in 0..2 {
        server.begin(deathmatch(), "the navigation was");
        within(&server, 3, || server.bots().len() == 2);
        crate::exports::with_plugin(|_, _| panic!("on purpose"));
        server.run(3.0);
        assert!(
            server.bots().is_empty() && STATE.with_borrow(|it| it.console.contains("on purpose"))
        );
    }
}

#[test]
fn in_half_life_a_bot_draws_its_gun_and_fires_at_the_other() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::load(folder.path());
    server.send("WeaponList", None, "weapon_9mmhandgun", &[2, 250, -1, -1, 1, 0, 2, 0]);
    server.set("wayless_quota", "2");
    server.begin(deathmatch(), "built");
    within(&server, 3, || server.bots().len() == 2);
    server.player(1, |it| it.weapons = 1 << 2);
    within(&server, 1, || typed(1) == ["weapon_9mmhandgun"]);
    server.send("CurWeapon", Some(1), "", &[1, 2, 17]);
    within(&server, 60, || is_firing(1));
    let [own, other] = [1, 2].map(|index| server.player(index, |it| *it));
    assert!(
        Vec2::from_angle(own.view.y.to_radians()).dot((other.origin - own.origin).xy().normalize())
            > 0.9
    );
}

#[test]
fn in_counter_strike_a_bot_joins_buys_and_plants() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::load(&folder.path().join("cstrike"));
    server.send("WeaponList", None, "weapon_c4", &[14, 1, -1, -1, 4, 3, 6, 24]);
    server.set("wayless_quota", "1");
    server.set("wayless_team", "T");
    let site = ("info_bomb_target", "800 -300 37");
    server.begin(
        room::map(&[
            ("info_player_deathmatch", "-300 0 37"),
            ("info_player_start", "900 400 37"),
            site,
        ]),
        "built",
    );
    within(&server, 3, || server.bots() == [1]);
    server.send("VGUIMenu", Some(1), "", &[2]);
    within(&server, 1, || typed(1) == ["jointeam 1"]);
    server.send("TeamInfo", None, "TERRORIST", &[1]);
    server.send("Money", Some(1), "", &[3400, 1]);
    server.send("StatusIcon", Some(1), "buyzone", &[1]);
    server.send("HLTV", None, "", &[0, 0]);
    within(&server, 1, || typed(1).starts_with(&["ak47".into()]));
    server.player(1, |it| it.weapons = 1 << 6);
    server.send("CurWeapon", Some(1), "", &[1, 6, -1]);
    within(&server, 20, || {
        server.player(1, |it| it.origin.xy().distance(Vec2::new(800.0, -300.0)) < 100.0)
    });
    assert!(!is_firing(1));
    server.send("StatusIcon", Some(1), "c4", &[2]);
    within(&server, 1, || is_firing(1));
}
