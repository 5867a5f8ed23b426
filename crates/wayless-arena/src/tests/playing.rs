use glam::DVec3;
use wayless_nav::{Ending, Filter, Trip};

use super::encode;
use super::mock::Mock;
use super::yard::{self, ARMOUR};
use crate::state::snapshot::kind;
use crate::wire::delta::{entity, player};
use crate::{Client, EntityKind, Event, Life, Options, Round, Tour, Weapon};

fn play(test: impl FnOnce(&Mock, &mut Round)) {
    let (mock, (maps, _folder)) = (Mock::start(), yard::maps());
    let mut client = Client::connect(mock.address, &maps, &Options::default()).unwrap();
    let map = client.next_map().unwrap();
    test(&mock, &mut client.play(&map));
}

/// Stands still, and gives what happens meanwhile.
fn idle(round: &mut Round, ticks: usize) -> Vec<Event> {
    let tick = |_| {
        assert!(round.wait().unwrap());
        round.events().to_vec()
    };
    (0..ticks).flat_map(tick).collect()
}

fn next_trip<'a>(tour: &mut Tour, round: &mut Round<'a>, meddle: impl Fn(&Round)) -> Trip {
    loop {
        assert!(round.wait().unwrap());
        meddle(round);
        if let Some((_, trip)) = tour.tick(round).unwrap() {
            return trip;
        }
    }
}

#[test]
fn jumps_and_teleporters_are_predicted_through_lag_and_mishaps() {
    play(|mock, round| {
        mock.state().lag = 3;
        mock.state().mishaps = 0.03;
        let mut tour = Tour::new(round, &Filter::default(), 1);
        let (mut has_jumped, mut has_teleported) = (false, false);
        let is_done = (0..100).any(|count| {
            let trip = next_trip(&mut tour, round, |_| ());
            assert!(trip.is_on_time() && trip.plans == 1, "{trip:?}");
            has_jumped |= trip.path.iter().any(|at| at.x.abs() < 32.0);
            has_teleported |= trip.path.iter().any(|at| at.x > 1024.0);
            count >= 8 && has_jumped && has_teleported
        });
        assert!(is_done, "jumped: {has_jumped}, teleported: {has_teleported}");
        let [snapshots, as_predicted] = round.agreement();
        assert!(snapshots > 200 && as_predicted == snapshots, "{as_predicted} of {snapshots}");
    });
}

#[test]
fn a_trip_is_judged_by_the_server_and_not_by_the_prediction() {
    play(|mock, round| {
        let mut tour = Tour::new(round, &Filter::default(), 1);
        mock.state().moment.bearing.speed = 0.0;
        assert_eq!(next_trip(&mut tour, round, |_| ()).ending, Ending::Stuck);
    });
}

#[test]
fn a_death_ends_a_trip_and_the_agent_spawns_again() {
    play(|mock, round| {
        let (mut tour, doom) = (Tour::new(round, &Filter::default(), 1), round.seconds() + 0.8);
        let kill = |round: &Round| {
            if (round.seconds() - doom).abs() < 0.005 {
                mock.state().frame.player.stats[0] = -40;
            }
        };
        assert_eq!(next_trip(&mut tour, round, kill).ending, Ending::Died);
        assert_eq!(next_trip(&mut tour, round, |_| ()).ending, Ending::Arrived);
        assert_eq!((round.snapshot().me.life, round.snapshot().me.spawns), (Life::Alive, 2));
    });
}

#[test]
fn a_change_of_map_or_of_gravity_ends_the_round() {
    let (mock, (maps, _folder)) = (Mock::start(), yard::maps());
    let mut client = Client::connect(mock.address, &maps, &Options::default()).unwrap();
    for (name, gravity) in [("yard", 800), ("court", 800), ("court", 400)] {
        let map = client.next_map().unwrap();
        assert_eq!(map.rules.profile().unwrap().gravity(), f64::from(gravity));
        let (mut round, mut state) = (client.play(&map), mock.state());
        assert!(round.config_string(0).ends_with(name));
        if name == "yard" {
            (state.map, state.id) = ("court".into(), 2);
        } else {
            state.frame.player.fields.0[player::GRAVITY] /= 2;
        }
        drop(state);
        assert!((0..1000).any(|_| !round.wait().unwrap()));
    }
}

#[test]
fn commands_arrive_once_and_in_order_whatever_is_lost() {
    play(|mock, round| {
        mock.state().mishaps = 0.1;
        let said =
            ["print \"^2one\n\"", "bcs0 545 \"\\n\\Ad\"", "bcs2 545 \"a\\t\\2\"", "chat two"];
        mock.state().said = said.map(String::from).into();
        assert!(round.command("say a") && round.command("say 100%"));
        assert_eq!(idle(round, 200), ["one", "two"].map(|text| Event::Text(text.into())));
        assert_eq!(round.player(1), Some(("Ada".into(), Some(wayless_world::Team::Blue))));
        assert_eq!(mock.state().heard, ["say a", "say 100."]);
    });
}

#[test]
fn items_doors_missiles_and_deaths_are_seen() {
    play(|mock, round| {
        let thing =
            |at, kind, field, value| encode::entity(at, &[(entity::TYPE, kind), (field, value)]);
        mock.state().frame.entities = vec![
            (70, thing(ARMOUR, kind::ITEM, entity::MODEL, 3)),
            (71, thing(DVec3::new(50.0, 0.0, 100.0), kind::MOVER, entity::MODEL, 7)),
            (72, thing(DVec3::Z, kind::MISSILE, entity::WEAPON, 5)),
            (73, thing(DVec3::Z, kind::EVENT + 60, entity::OTHER, 4)),
        ];
        assert_eq!(idle(round, 100), [Event::Death { victim: 4, killer: Some(0) }]);
        let kinds: Vec<_> = round.snapshot().entities.iter().map(|it| it.kind).collect();
        assert_eq!(
            kinds,
            [EntityKind::Item("item_armor_body"), EntityKind::Missile(Weapon::RocketLauncher)]
        );
        assert!(round.items()[1].unwrap().is_there);
        assert_eq!(round.game().offsets(), [Some(glam::Vec3::Z * 100.0)]);

        let mut state = mock.state();
        state.frame.entities.clear();
        for (field, value) in
            [(player::EVENT_COUNT, 1), (player::EVENTS[0], 19), (player::EVENT_DETAILS[0], 3)]
        {
            state.frame.player.fields.0[field] = value;
        }
        drop(state);
        assert_eq!(idle(round, 100), [Event::Pickup("item_armor_body")]);
        assert!(!round.items()[1].unwrap().is_there);
    });
}
