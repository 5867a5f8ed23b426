use glam::DVec3;
use wayless_world::{Ground, Immersion, Player};

use super::yard::NAV;
use crate::Input;
use crate::state::keys::Bearing;
use crate::state::prediction::Prediction;
use crate::wire::user_command::UserCommand;

const PLAIN: Bearing = Bearing { turn: [0; 2], speed: 320.0 };
const QUARTER: u16 = 16_384;

/// The angles and the moves for `wish`, which must also mean that wish to the game.
#[track_caller]
fn keys(
    bearing: Bearing,
    wish: DVec3,
    change: impl Fn(&mut Input, &mut Player),
) -> ([u16; 2], [i8; 3]) {
    let (game, mut input, mut player) =
        (Prediction::new(&NAV).ahead.game, Input::default(), Player::default());
    (input.movement.wish, player.ground) = (wish, Ground::World);
    change(&mut input, &mut player);
    let command = bearing.press(&input, &UserCommand::default(), game.physics(), &player);
    let controls = bearing.controls(&command, game.physics(), &player);
    assert!(controls.wish.extend(controls.rise).distance(wish.as_vec3()) < 0.02, "{controls:?}");
    (command.angles, command.moves)
}

#[test]
fn a_player_faces_its_way_less_what_the_game_adds() {
    assert_eq!(keys(PLAIN, DVec3::Y, |_, _| ()), ([0, QUARTER], [127, 0, 0]));
    let turned = Bearing { turn: [5, QUARTER], ..PLAIN };
    assert_eq!(keys(turned, DVec3::Y, |_, _| ()), ([65_531, 0], [127, 0, 0]));
}

#[test]
fn a_player_who_aims_elsewhere_strafes() {
    assert_eq!(
        keys(PLAIN, DVec3::X, |input, _| input.aim = Some(DVec3::Y)),
        ([0, QUARTER], [0, 127, 0])
    );
}

#[test]
fn haste_is_held_back_to_the_speed_that_jumps_were_proven_at() {
    assert_eq!(keys(Bearing { speed: 416.0, ..PLAIN }, DVec3::X, |_, _| ()).1, [98, 0, 0]);
}

#[test]
fn half_a_crawl_is_an_eighth_of_a_run() {
    assert_eq!(keys(PLAIN, DVec3::X / 2.0, |input, _| input.movement.crouch = true).1, [16, 0, -1]);
}

#[test]
fn a_swimmer_dives_by_looking_down_and_not_by_crouching() {
    let down = DVec3::new(1.0, 0.0, -1.0).normalize() * 0.8;
    let keys = keys(PLAIN, down, |_, player| player.immersion = Immersion::Eyes);
    assert_eq!(keys, ([QUARTER / 2, 0], [51, 0, 0]));
}
