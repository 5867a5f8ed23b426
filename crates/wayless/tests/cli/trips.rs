use crate::desk::Desk;

#[test]
fn trips_depend_on_the_seed_and_not_on_the_threads() {
    let desk = Desk::new();
    let [one, three, other] = ["1 --threads 1", "1 --threads 3", "2"].map(|seed| {
        let line = format!("simulate demo.wnav --trips 12 --json --record t.json --seed {seed}");
        let summary = desk.run(&line).exits(0).json();
        assert!(summary["trips"] == 12 && summary["arrived"] == 12, "{summary}");
        desk.read("t.json")
    });
    assert!(one == three && one != other);
}

#[test]
fn recorded_trips_are_drawn() {
    let desk = Desk::new();
    desk.run("simulate yard.obj --trips 3 --record t.json").exits(0);
    desk.run("render yard.obj --size 320x200 -o bare.png").exits(0);
    desk.run("render yard.obj --size 320x200 -o trips.png --trips t.json").exits(0);
    assert!(desk.read("bare.png") != desk.read("trips.png"));
    desk.run("render yard.obj -o trips.png --trips yard.obj").refuses_with("no record");
}
