//! A carved level as a whole: its bytes, its chunks, and its edits.

use std::num::NonZeroUsize;

use wayless_build::{rebuild, replace_solids};
use wayless_nav::{Chunk, Nav};
use wayless_scenes::*;
use wayless_world::Solid;

use super::stage::*;

/// Rolling ground with crates, of more triangles than a thread takes at once.
fn hills() -> Scene {
    let ground = mesh(TURNED).terrain(24, 1.0, |x, y| 0.5 * (0.7 * x).sin() * (0.5 * y).cos());
    ground.each(0..9, |scene, at| {
        let (x, y) = (at % 3.0 * 7.0 - 8.0, (at / 3.0).floor() * 7.0 - 8.0);
        scene.case([x, y, -1.0], [x + 1.5, y + 1.0, 0.7 + at / 4.0])
    })
}

#[test]
fn one_thread_and_two_give_the_same_bytes() {
    let [one, two] = [1, 2].map(|it| hills().build_with(|own| own.threads = NonZeroUsize::new(it)));
    assert!(one.nav.to_bytes() == two.nav.to_bytes());
}

#[test]
fn saving_and_loading_changes_nothing() {
    for built in [hills().build(), walled(TURNED).build_whole()] {
        assert!(built.reloaded().nav == built.nav);
    }
}

/// A wall from the south edge to y = 6.
fn walled(pose: Pose) -> Scene {
    mesh(pose).flat([-14.0, 14.0], [-14.0, 14.0], 0.0).fence([1.0, -14.0], [1.0, 6.0], [0.0, 3.0])
}

#[test]
fn chunks_join_to_a_level_with_the_same_routes_and_rays() {
    for pose in POSES {
        let whole = walled(pose).build();
        let chunks = whole.nav.chunks(8.0).unwrap().into_iter();
        let chunks = Vec::from_iter(chunks.map(|it| Chunk::from_bytes(&it.to_bytes()).unwrap()));
        assert!(chunks.len() >= 16, "{}", chunks.len());
        let built = Built { nav: Nav::join(&chunks).unwrap(), pose };
        assert_near(area_of(&built, |_| true), area_of(&whole, |_| true), 0.02);
        assert_eq!(built.nav.tactics().leanable_corners().len(), 2, "{pose:?}");
        for_all(50, (1.0..12.0, -12.0..4.0), |(x, y): (f64, f64)| {
            // Two tangents to the circle round the wall's end, and the arc between them.
            let reach = x.hypot(6.0 - y);
            let turn = (6.0 - y).atan2(x) + (RADIUS / reach).asin();
            let length = 2.0 * ((reach * reach - RADIUS * RADIUS).sqrt() + RADIUS * turn);
            assert_near(built.length([1.0 - x, y, 0.0], [1.0 + x, y, 0.0]), length + 0.04, 0.05);

            let hit = |to: Point| {
                let hit = built.nav.cast_ray(built.origin([1.0 - x, y, 1.0]), built.origin(to));
                hit.map(|hit| built.feet(hit.position))
            };
            assert_near(hit([1.0 + x, y, 1.0]).unwrap().x, 1.0, 0.01);
            assert_near(hit([1.0 - x, y, -1.0]).unwrap().z, 0.0, 0.01);
            assert_eq!(hit([1.0 + x, y, 5.5]), None);
        });
    }
}

#[test]
fn a_rebuild_opens_a_doorway_and_another_shuts_it() {
    let mut scene = yard(PLAIN).fence([0.0, -5.0], [0.0, 5.0], [0.0, 3.0]);
    let (mut built, corners) = (scene.build(), [[-0.2, -0.5, 0.01], [0.2, 0.5, 2.0]]);
    assert_eq!(walked(&built, LEFT, RIGHT), None);
    let plug = Solid::new(scene.cuboid(corners[0], corners[1]), 9);
    for (solid, is_open) in [(None, true), (Some(plug), false)] {
        let corners = corners.map(Into::into);
        replace_solids(&mut scene.level, &scene.profile, corners, solid).unwrap();
        built.nav = rebuild(&built.nav, &scene.level, corners).unwrap();
        assert_eq!(
            walked(&built, LEFT, RIGHT).map(|it| (it - 6.0).abs() < 0.01),
            is_open.then_some(true)
        );
        assert_eq!(built.nav.cast_ray([-3.0, 0.0, 1.0], [3.0, 0.0, 1.0]).is_none(), is_open);
    }
}
