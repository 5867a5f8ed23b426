use std::net::UdpSocket;
use std::sync::atomic::Ordering;
use std::time::Duration;

use super::mock::{CHALLENGE, Mock, State};
use super::yard;
use crate::{Client, Error, Options};

fn error_when(prepare: impl FnOnce(&mut State)) -> Error {
    let (mock, (maps, _folder)) = (Mock::start(), yard::maps());
    prepare(&mut mock.state());
    let client = Client::connect(mock.address, &maps, &Options::default());
    client.and_then(|mut client| client.next_map()).err().expect("it joined")
}

#[test]
fn each_refusal_is_told_apart() {
    let refused = |reason: &str| {
        error_when(|state| {
            state.refusal = Some([b"\xff\xff\xff\xffprint\n", reason.as_bytes()].concat())
        })
    };
    assert!(matches!(refused("Server is full.\n"), Error::Full));
    assert!(matches!(refused("Invalid password\n"), Error::Password));
    assert!(matches!(refused("Server uses protocol version 68."), Error::Protocol(_)));
    assert!(matches!(refused("^1Banned\x07\n"), Error::Refused(reason) if reason == "Banned"));
}

#[test]
fn quake_3s_own_protocol_71_is_recognised() {
    let packet = [2, CHALLENGE ^ (2 * CHALLENGE), 0].map(u32::to_le_bytes).concat();
    assert!(matches!(error_when(|state| state.refusal = Some(packet)), Error::Protocol(_)));
}

#[test]
fn a_pure_server_with_other_files_is_explained() {
    let system = "\\sv_pure\\1\\sv_referencedPaks\\5\\sv_referencedPakNames\\baseoa/extra";
    let error = error_when(|state| state.system = system.into());
    assert!(matches!(error, Error::Pure(why) if why.contains("baseoa/extra.pk3")));
    let error = error_when(|state| state.said.push("disconnect \"Unpure Client.\"".into()));
    assert!(matches!(error, Error::Pure(_)));
}

#[test]
fn a_map_that_is_missing_or_bad_is_named() {
    let error = error_when(|state| state.map = "attic".into());
    assert!(matches!(error, Error::NoMap { name, .. } if name == "attic"));
    let error = error_when(|state| state.map = "ruin".into());
    assert_eq!(error.to_string(), "cannot load the map \"ruin\": it is junk");
}

#[test]
fn a_server_that_is_absent_or_falls_silent_is_given_up() {
    let (deaf, (maps, _folder)) = (UdpSocket::bind("127.0.0.1:0").unwrap(), yard::maps());
    let options = Options { patience: Duration::from_secs(2), ..Options::default() };
    let error = Client::connect(deaf.local_addr().unwrap(), &maps, &options).err();
    assert!(matches!(error, Some(Error::Absent)));

    let mock = Mock::start();
    let mut client = Client::connect(mock.address, &maps, &options).unwrap();
    mock.state().mishaps = 1.0;
    assert!(matches!(client.next_map().err(), Some(Error::Silent)));
}

#[test]
fn a_client_that_is_stopped_says_goodbye() {
    let (mock, (maps, _folder), options) = (Mock::start(), yard::maps(), Options::default());
    let mut client = Client::connect(mock.address, &maps, &options).unwrap();
    client.next_map().unwrap();
    options.stop.store(true, Ordering::Relaxed);
    assert!(matches!(client.next_map().err(), Some(Error::Interrupted)));
    drop(client);
    assert!((0..1000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        mock.state().heard == ["disconnect"]
    }));
}

#[test]
fn a_spectator_asks_to_play_and_does_not_wait_for_ever() {
    let (mock, (maps, _folder)) = (Mock::start(), yard::maps());
    mock.state().frame.player.fields.0[crate::wire::delta::player::MOVE_TYPE] = 2;
    let options = Options { patience: Duration::from_millis(1500), ..Options::default() };
    let error = Client::connect(mock.address, &maps, &options).unwrap().next_map().err();
    assert!(matches!(error, Some(Error::Refused(_))));
    assert_eq!(mock.state().heard[0], "team free");
}
