//! The ladders that Counter-Strike finds in the map when it loads a `.nav`, and the areas that it
//! joins each to.

use glam::{DVec2, DVec3, Vec3Swizzles};
use wayless_nav::Nav;
use wayless_world::TriggerKind;

use super::csnav::{Area, area_near, area_under, standing_at};
use super::net::{Gait, Link};

const STRIDE: f64 = 25.0;

pub(super) fn links(nav: &Nav, areas: &[Area]) -> Vec<Link> {
    let (scene, frame) = (&nav.data().scene, &nav.data().header.frame);
    let is_clear = |from: DVec3, to: DVec3| {
        let trace =
            scene.points.trace(frame.to_local(from).as_vec3(), frame.to_local(to).as_vec3(), 0.0);
        trace.fraction == 1.0 && !trace.started_solid
    };
    let mut links = Vec::new();
    for ladder in scene.triggers.iter().filter(|it| it.kind == TriggerKind::Ladder) {
        let bounds = ladder.body.points().bounds();
        let [low, high] = [bounds.min - 1.0, bounds.max + 1.0].map(|it| frame.to_map(it.into()));
        let [bottom, top] = [low.z, high.z].map(|z| low.midpoint(high).with_z(z));
        let (side, up) =
            (if high.x - low.x > high.y - low.y { DVec3::Y } else { DVec3::X }, DVec3::Z * STRIDE);
        let out = if is_clear(bottom + side * STRIDE + up, top + side * STRIDE - up) {
            side
        } else {
            -side
        };
        // Each end moves in until there is room in front of it.
        let freed = |end: DVec3, way: f64| {
            let mut rungs = (0..=((top.z - bottom.z) / 10.0) as u32)
                .map(|it| end + DVec3::Z * way * f64::from(it));
            rungs.find(|&it| is_clear(it, it + out * 32.0)).unwrap_or(end) + up + out * 16.0
        };
        let (foot, head) = (freed(bottom, 10.0), freed(top, -10.0));
        let Some(below) = area_near(areas, foot) else { continue };
        let across: DVec2 = out.xy().perp();
        for (way, strides) in [(-out.xy(), 3), (across, 3), (-across, 3), (out.xy(), 6)] {
            let points = (1..=strides).map(|it| head + (way * STRIDE * f64::from(it)).extend(0.0));
            let found = points
                .take_while(|&it| is_clear(head, it))
                .find_map(|it| area_under(areas, it, 120.0));
            let Some(above) = found.filter(|&it| it != below) else { continue };
            let end = |area: usize| standing_at(nav, areas[area].within(foot.xy())).unwrap_or(head);
            // A bot climbs down from behind a ladder, and never up to there.
            for nodes in
                [[above, below], [below, above]].into_iter().take(if strides == 6 { 1 } else { 2 })
            {
                let ends = nodes.map(end);
                links.push(Link { nodes, ends, gait: Gait::Given, crouches: false });
            }
        }
    }
    links
}
