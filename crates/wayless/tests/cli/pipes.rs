//! The exit status, when nobody reads the results.

use std::io::{self, Write};
use std::process::Stdio;

use crate::desk::Desk;

fn closed() -> io::PipeWriter {
    io::pipe().unwrap().1
}

#[test]
fn the_status_is_the_same_with_a_closed_pipe() {
    let desk = Desk::new();
    desk.write("broken.bsp", "no map");
    desk.write("good", "0 0 0\n".repeat(5000));
    desk.write("bad", "0 0 0\n".repeat(5000) + "0 0\n");
    for (line, status) in [
        ("check demo.wnav --sealed yes", 1),
        ("check demo.wnav --sealed yes --json", 1),
        ("route yard.obj --from 0,0,0 --to 99,0,0", 1),
        ("route yard.obj --from 0,0,0 --to 1,0,0", 0),
        ("locate yard.obj --batch good", 0),
        ("locate yard.obj --batch bad", 2),
        ("build . -o nav --json", 2),
        ("info demo.wnav", 0),
        ("completions bash", 0),
    ] {
        let ended = desk.command(line).stdout(closed()).stderr(closed()).status().unwrap();
        assert_eq!(ended.code(), Some(status), "{line}");
        desk.run(line).exits(status);
    }
}

#[test]
fn a_batch_with_no_end_and_no_reader_is_given_up() {
    let desk = Desk::new();
    let mut command = desk.command("locate yard.obj --batch -");
    command.stdin(Stdio::piped()).stdout(closed()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let mut questions = child.stdin.take().unwrap();
    while questions.write_all(b"0 0 0\n").is_ok() {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    assert_eq!(child.wait().unwrap().code(), Some(2));
}
