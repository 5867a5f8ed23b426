use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::desk::{Desk, point};

#[test]
fn locate_tells_floor_from_air_from_wall() {
    let positions = "96 96 24\n96 96 150\n-16 96 24\n1e300 0 0\n";
    let answers = Desk::new().feed("locate demo.wnav --batch - --json", positions).exits(0);
    let [floor, air, wall, far] = &answers.json_lines()[..] else { panic!("{}", answers.output) };
    assert!(floor["volumes"][0].is_u64() && floor["sector"].is_u64());
    assert!(air["volumes"][0].is_u64() && air["sector"].is_null());
    assert_eq!([wall, far], [&json!({"volumes": [], "sector": null}); 2]);
}

#[test]
fn probe_says_what_stops_it() {
    let walks = "768 300 24 10 0\n768 300 24 0 -999\n768 300 24 512 0\n-900 0 0 1 1\n";
    let answers = Desk::new().feed("probe demo.wnav --batch - --json", walks).exits(0);
    assert_eq!(answers.column("stop"), ["none", "wall", "ledge", "off-map"]);
    assert!((point(&answers.column("end")[1]).y - 15.0).abs() < 0.25);
}

#[test]
fn where_y_is_up_a_probe_runs_along_x_and_z() {
    let probe = Desk::new().feed("probe yard.obj --batch - --json", "0 0 0 1 2").exits(0).json();
    assert!(point(&probe["end"]).distance([1.0, 0.0, 2.0].into()) < 0.01);
}

#[test]
fn a_batch_of_routes_exits_0_whatever_the_answers() {
    let pairs = "96 96 24 1280 112 24\n96 96 24 -900 0 0\n";
    let answers = Desk::new().feed("route demo.wnav --batch - --json", pairs).exits(0);
    assert_eq!(answers.column("status"), ["ok", "off-map"]);
}

#[test]
fn a_file_from_a_spreadsheet_is_read() {
    let desk = Desk::new();
    desk.write("walks", "\u{feff}# x y z dx dy\r\n0\t0\t0\t1\t0\r\n\r\n 0 0 0  2 0 # east");
    let answers = desk.run("probe yard.obj --batch walks --json").exits(0);
    assert_eq!(answers.column("stop"), ["none", "none"]);
}

#[test]
fn a_long_batch_keeps_its_order_and_is_counted() {
    let walks: String = (0..5000).map(|index| format!("-1 0 0 {index}e-3 0\n")).collect();
    let answers = Desk::new().feed("probe yard.obj --batch - --json --stats", &walks).exits(0);
    let ends = answers.column("end");
    assert!(ends.len() == 5000 && ends.is_sorted_by_key(|end| point(end).x));
    let stats: Value = serde_json::from_str(answers.messages.lines().last().unwrap()).unwrap();
    assert!(stats["queries"] == 5000 && stats["seconds"].as_f64().unwrap() > 0.0);
}

#[test]
fn a_bad_line_is_named_after_the_good_ones_are_answered() {
    let desk = Desk::new();
    for (line, cause) in [("1 2", "expected 3 numbers, found 2"), ("1 NaN 3", "\"NaN\" is not")] {
        desk.write("points", format!("96 96 24\n{line}\n96 96 24\n"));
        let outcome = desk.run("locate demo.wnav --batch points");
        assert_eq!(outcome.output.lines().count(), 1);
        outcome.refuses_with(&format!("points: line 2: {cause}"));
    }
}

#[test]
fn a_script_gets_each_answer_at_once_and_may_stop_reading() {
    let desk = Desk::new();
    let mut command = desk.command("probe yard.obj --batch -");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut questions, mut answer) = (child.stdin.take().unwrap(), String::new());
    questions.write_all(b"0 0 0 1 0\n").unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut answer).unwrap();
    assert!(answer.starts_with("clear to 1,"), "{answer}");
    questions.write_all(b"0 0 0 1 0\n").unwrap();
    drop(questions);
    let ended = child.wait_with_output().unwrap();
    assert!(ended.status.success() && ended.stderr.is_empty());
}

#[test]
fn positions_are_taken_as_route_prints_them_and_decimal_commas_are_not() {
    let desk = Desk::new();
    for (command, spaced, joined) in [
        ("route", "1.5 0 4.5 -3.5 0 2.5", "1.5,0,4.5 -3.5,0,2.5"),
        ("locate", "1.5 0 4.5", "1.5,0,4.5"),
        ("probe", "1.5 0 4.5 1 2\n1.5 0 4.5 1 2", "1.5,0,4.5 1 2\n1.5,0,4.5 1,2"),
    ] {
        let answer =
            |batch| desk.feed(&format!("{command} yard.obj --batch -"), batch).exits(0).output;
        assert_eq!(answer(joined), answer(spaced));
    }
    for (command, line) in [("locate", "1,5 0"), ("route", "1,5 0 4,5 2"), ("probe", "1 0 4 1,5")] {
        desk.feed(&format!("{command} yard.obj --batch -"), line).refuses_with("decimal comma");
    }
}

#[test]
fn every_text_may_be_utf16_and_a_batch_may_have_any_line_ending() {
    let desk = Desk::new();
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let write = |name, text: &str| {
            let text = format!("\u{feff}{text}");
            desk.write(name, Vec::from_iter(text.encode_utf16().flat_map(order)));
        };
        write("points", "# süd\r\n0 0 0\r1 0 0\n2 0 0\r\n");
        write("own.toml", include_str!("../../../wayless-world/profiles/person.toml"));
        write("trips.json", r#"{"trips": []}"#);
        let answers = desk.run("locate yard.obj --batch points --profile own.toml --json").exits(0);
        assert_eq!(answers.column("sector"), [0, 0, 0]);
        desk.run("render yard.obj -o a.png --size 64x64 --trips trips.json").exits(0);
        write("points", "0 0 0\r\n\r\n0 0 0\r0 0\r\n");
        desk.run("locate yard.obj --batch points").refuses_with("points: line 4:");
    }
}
