use std::net::UdpSocket;
use std::thread;

use crate::desk::Desk;

/// The address of a server that gives its first caller `answer`.
fn server_that_says(answer: &'static [u8]) -> String {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    let address = socket.local_addr().unwrap().to_string();
    thread::spawn(move || {
        let (_, caller) = socket.recv_from(&mut [0; 2048]).unwrap();
        socket.send_to(&[b"\xff\xff\xff\xffprint\n", answer].concat(), caller).unwrap();
    });
    address
}

#[test]
fn a_refusal_is_explained_and_cannot_drive_the_terminal() {
    let desk = Desk::new();
    let play =
        |answer| desk.run(&format!("play --game-folder . --connect {}", server_that_says(answer)));
    play(b"Server is full\n").refuses_with("the server is full");
    let refused = play(b"^1Go \x1b[2Jaway\n").exits(2);
    assert!(refused.messages.ends_with("refused: Go  [2Jaway\n"), "{}", refused.messages);
    assert_eq!(refused.output, "");
}

#[test]
fn bad_options_of_play_are_named() {
    let (desk, server) = (Desk::new(), server_that_says(b""));
    desk.run("play --connect 127.0.0.1:port").refuses_with("no HOST:PORT");
    let play = |options| desk.run(&format!("play --connect {server} {options}"));
    play("--game-folder nowhere").refuses_with("no such folder");
    play("--game-folder . --name a\\b").refuses_with("the name must be");
    play("--game-folder . --skill 9").refuses_with("skill levels are 1 to 5");
    desk.write("keen.toml", "skills = 3");
    play("--game-folder . --character keen.toml").refuses_with("keen.toml");
}

#[test]
fn tuning_writes_a_character_and_a_plot_that_hang_on_the_seed_alone() {
    let desk = Desk::new();
    let tune = |seed| {
        let options = "--rounds 2 --seconds 6 --duels 1 --test demo.wnav --plot keen.svg --json";
        let outcome =
            desk.run(&format!("tune demo.wnav -o keen.toml {options} --seed {seed}")).exits(0);
        assert!(outcome.messages.contains("round 2 of 2"), "{}", outcome.messages);
        assert_eq!(outcome.json()["progress"][1]["round"], 2);
        assert!(outcome.json()["test"]["share"].is_f64());
        desk.read("keen.toml")
    };
    let first = tune(1);
    assert!(first != tune(2) && first == tune(1));
    assert!(desk.read("keen.svg").starts_with(b"<svg"));
    desk.run("tune demo.wnav --rounds 0 --character keen.toml -o same.toml").exits(0);
    assert_eq!(desk.read("same.toml"), first);
    desk.run("tune yard.obj -o keen.toml").refuses_with("--arsenal");
}
