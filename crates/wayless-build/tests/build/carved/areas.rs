//! Where one must crouch, and floor with a label.

use wayless_import::Geometry;
use wayless_nav::{Area, Stance};
use wayless_scenes::*;
use wayless_world::Hull;

use super::stage::*;

#[test]
fn the_floor_within_a_radius_of_a_low_roof_is_for_crouching() {
    for pose in poses() {
        let under = |z| {
            let mut scene = yard(pose).flat([-1.0, 1.0], [-6.0, 6.0], z);
            scene.profile.crouched = Some(Hull::new(RADIUS, 1.0, 0.0));
            scene.build()
        };
        let crouched = |built: &Built| area_of(built, |it| it.area().contains(Area::CROUCH));
        for built in [under(1.05), under(1.75)] {
            assert_near(crouched(&built), (2.0 + 2.0 * RADIUS) * 9.4, 0.2);
            assert!(
                built.joins(LEFT, RIGHT) && built.walk_as(Stance::Standing, LEFT, RIGHT).is_err()
            );
        }
        assert!(!under(0.95).joins(LEFT, RIGHT), "{pose:?}");
        assert_eq!(crouched(&under(1.85)), 0.0);
    }
}

/// `ground` has corners 0 to 3 at the rim of a yard, and 4 to 7 round a patch of mud 9 m² large.
fn assert_mud_is_exact(ground: &[[u32; 3]]) {
    let rim = [[-5.0, -5.0, 0.0], [5.0, -5.0, 0.0], [5.0, 5.0, 0.0], [-5.0, 5.0, 0.0]];
    let patch = [[-2.0, -1.0, 0.0], [2.0, -1.0, 0.0], [1.0, 2.0, 0.0], [-1.0, 2.0, 0.0]];
    for pose in poses() {
        let corners = Vec::from_iter(rim.iter().chain(&patch).map(|&it| pose.put(it)));
        let mut geometry = Geometry::new("farm");
        geometry.triangles(&corners, ground).unwrap();
        geometry.label(Some(("mud", 3.0)));
        geometry.triangles(&corners, &[[4, 5, 6], [4, 6, 7]]).unwrap();
        let built = Scene { level: geometry.level().unwrap(), ..mesh(pose) }.build();
        let mud = built.nav.area("mud").unwrap();
        assert_near(area_of(&built, |it| it.area().contains(mud)), 9.0, 0.02);
        assert_is_whole(&built, [10.0, 10.0], "farm");
        let is_mud = |y| floor_at(&built, [0.0, y, 0.0]).unwrap().area().contains(mud);
        assert_eq!([-1.01, -0.99, 1.99, 2.01].map(is_mud), [false, true, true, false]);
    }
}

#[test]
fn a_label_that_is_let_into_the_ground_covers_its_own_triangles_exactly() {
    let side = |at| [[at, (at + 1) % 4, 4 + at], [(at + 1) % 4, 4 + (at + 1) % 4, 4 + at]];
    assert_mud_is_exact([0, 1, 2, 3].map(side).as_flattened());
}

#[test]
fn a_label_that_lies_on_the_ground_covers_its_own_triangles_exactly() {
    assert_mud_is_exact(&[[0, 1, 2], [0, 2, 3]]);
}
