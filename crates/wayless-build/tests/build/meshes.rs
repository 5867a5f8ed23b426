//! Meshes as artists save them, and geometry from memory.

use wayless_import::Geometry;
use wayless_nav::{DVec3, Filter, Nav, Profile};
use wayless_scenes::*;

type Face = Vec<Point>;

const FROM: DVec3 = DVec3::new(1.0, 0.0, 1.0);
const TO: DVec3 = DVec3::new(14.0, 1.0, 1.0);

fn build(faces: &[Face], shift: DVec3, round: bool) -> Nav {
    let mut text = String::from("\u{feff}");
    for face in faces {
        let corners = face.iter().map(|&at| DVec3::from(at) + shift);
        text.extend(corners.map(|at| format!("v {} {} {}\r\n", at.x, at.y, at.z)));
        text += "f";
        text.extend((1..=face.len()).rev().map(|back| format!(" -{back}")));
        text += "\r\n";
    }
    let level = wayless_import::from_bytes("YARD.OBJ", text.as_bytes()).unwrap();
    let mut profile = person();
    profile.round = round;
    wayless_build::build(&level, &profile).unwrap()
}

fn person() -> Profile {
    Profile::built_in("person").unwrap()
}

/// Of the floor that a walk from `position` reaches, in plan.
fn area_round(nav: &Nav, position: DVec3) -> f64 {
    let island = nav.sector(nav.locate(position).sector().unwrap()).unwrap().island();
    let links = nav.links().filter(|link| link.left().island() == island);
    let swept = |[from, to]: [DVec3; 2]| (from - position).cross(to - position).y / 2.0;
    links.map(|link| swept(link.ends())).sum::<f64>().abs()
}

#[test]
fn a_messy_mesh_gives_a_box_the_same_floor_and_walk_as_a_clean_one() {
    compare_messes(false, 16.6 * 8.6 - 0.6 * 6.6);
}

#[test]
fn a_messy_mesh_gives_a_round_agent_the_same_floor_and_walk_as_a_clean_one() {
    compare_messes(true, 15.4 * 7.4 - 0.6 * 5.7 - 0.3 * 0.3 * std::f64::consts::FRAC_PI_2);
}

fn compare_messes(round: bool, area: f64) {
    let with = |more: &[Face]| [&mesh_yard()[..], more].concat();
    let ground = |pieces: &[Face]| [pieces, &mesh_yard()[1..]].concat();
    let flat = |x| mesh_floor(x, [0.0; 2]);
    let flipped: Vec<Face> =
        mesh_yard().into_iter().map(|face| face.into_iter().rev().collect()).collect();
    let soup = mesh_yard()
        .into_iter()
        .flat_map(|it| [vec![it[0], it[1], it[3]], vec![it[2], it[1], it[3]]]);
    let concave = [[0., 0.], [0., 8.], [8., 8.], [8., 5.], [3., 4.], [8., 3.], [8., 0.]];
    let concave = concave.map(|[x, z]| [x, 0.0, z]).to_vec();
    let notch = vec![[8., 0., 3.], [3., 0., 4.], [8., 0., 5.]];
    let line = vec![[0., 1., 7.], [4., 1., 7.], [8., 1., 7.]];
    let spike = vec![[4., -3., 0.], [4., 2., 3.], [4., -3., 5.]];
    let messes = [
        ("doubled", with(&mesh_yard())),
        ("flipped", flipped.clone()),
        ("two-sided", with(&flipped)),
        ("triangles", soup.collect()),
        ("degenerate", with(&[vec![FROM.into(); 3], line])),
        ("overlapping", with(&[flat([2.0, 6.0]), mesh_floor([4.0, 10.0], [-1.0, 0.5])])),
        ("intersecting", with(&[spike, flat([7.0, 11.0])])),
        ("cracked", ground(&[flat([0.0, 2.0]), flat([2.001, 7.9995])])),
        ("uneven", ground(&[flat([0.0, 2.0]), mesh_floor([2.0, 8.0], [0.0003, -0.0002])])),
        ("n-gon and T-junctions", ground(&[concave, notch])),
    ];
    let measure = |faces: &[Face], shift| {
        let nav = build(faces, shift, round);
        [area_round(&nav, FROM + shift), nav.route(FROM + shift, TO + shift).unwrap().length]
    };
    let clean = measure(&mesh_yard(), DVec3::ZERO);
    assert_near(clean[0], area, 0.1);
    for (name, faces) in messes {
        for shift in [DVec3::ZERO, DVec3::new(5e6, -3e4, 7e5)] {
            let found = measure(&faces, shift);
            let is_alike = (0..2).all(|it| (found[it] / clean[it] - 1.0).abs() < 1e-3);
            assert!(is_alike, "{name}: {found:?}, not {clean:?}");
        }
    }
}

#[test]
fn a_label_marks_the_floor_on_its_own_geometry_alone() {
    let mut geometry = Geometry::new("farm");
    let steps = [DVec3::X * 10.0, DVec3::Z * 10.0];
    geometry.height_field([0.0; 3], steps, 4, &[0.0; 12]).unwrap();
    geometry.label(Some(("mud", 9.0)));
    geometry.triangles(&[[10, 0, 0], [20, 0, 0], [15, 0, 15]], &[[0, 1, 2]]).unwrap();
    geometry.label(None);
    geometry.convex(&corners_of([12.0, 3.0, 1.0], [18.0, 3.5, 4.0])).unwrap();
    let nav = wayless_build::build(&geometry.level().unwrap(), &person()).unwrap();
    let mud = nav.area("mud").unwrap();
    let is_mud =
        |at: [f64; 3]| nav.sector(nav.locate(at).sector().unwrap()).unwrap().area().contains(mud);
    assert!(is_mud([15.0, 0.0, 2.0]) && !is_mud([11.0, 0.0, 14.0]) && !is_mud([15.0, 3.5, 2.0]));

    let (from, to, mut careless) = ([5.0, 0.0, 8.0], [25.0, 0.0, 8.0], Filter::default());
    careless.costs.push((mud, 1.0));
    assert!(nav.route(from, to).unwrap().legs.iter().any(|leg| leg.to.z > 15.0));
    assert_near(nav.query().route(from, to, &careless).unwrap().length, 20.0, 0.01);
}
