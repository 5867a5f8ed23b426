use tiny_skia::Pixmap;

use crate::desk::Desk;

fn picture(desk: &Desk, arguments: &str) -> Pixmap {
    desk.run(&format!("render {arguments} -o out.png --size 480x300")).exits(0);
    Pixmap::decode_png(&desk.read("out.png")).unwrap()
}

#[test]
fn the_demo_needs_no_file_and_draws_what_render_does() {
    let desk = Desk::new();
    assert!(desk.run("demo --save own.wnav").exits(0).output.contains("demo.png"));
    desk.run("render own.wnav -o own.png --from spawn:0 --to spawn:1").exits(0);
    assert!(desk.read("demo.png") == desk.read("own.png"));
}

#[test]
fn each_option_changes_the_picture() {
    let desk = Desk::new();
    let mut seen = Vec::new();
    for options in [
        "",
        "--view top",
        "--turn -120",
        "--below 100",
        "--region -10,-10,600,400",
        "--from spawn:0 --to spawn:1",
        "--from spawn:0 --to spawn:1 --corridor",
        "--from spawn:0 --to spawn:1 --varied 5",
        "--layers sectors",
        "--layers links",
        "--layers sectors,ground",
        "--layers sectors,overlaps",
        "--layers sectors,traversals",
        "--layers sectors,waypoints",
        "--layers sectors,gravity",
        "--layers sectors,portals",
        "--layers sectors,leaves",
        "--layers sectors,level",
        "--volume 0",
    ] {
        let picture = picture(&desk, &format!("demo.wnav {options}"));
        assert_eq!((picture.width(), picture.height()), (480, 300));
        assert!(!seen.contains(&picture), "{options} changes nothing");
        seen.push(picture);
    }
}

#[test]
fn a_floor_with_y_up_is_seen_from_above() {
    let picture = picture(&Desk::new(), "yard.obj --view top");
    let is_floor = |x, y| picture.pixel(x, y) != picture.pixel(0, 0);
    // The yard is twice as long in z as in x.
    assert!(is_floor(240, 150) && is_floor(240, 230) && !is_floor(320, 150));
}

#[test]
fn the_solid_under_a_floor_never_shows_through_it() {
    let view = "demo.wnav --view top --region 300,40,960,640 --below 130 --layers level,sectors";
    let picture = picture(&Desk::new(), view);
    let pixel = |x, y| picture.pixel(x, y).unwrap();
    assert!((130..330).all(|x| pixel(x, 270).blue() > 2 * pixel(x, 270).red()));
}
