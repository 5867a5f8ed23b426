//! Draws the floor and the routes.

use bevy::color::palettes::css::{DEEP_PINK, DEEP_SKY_BLUE};
use bevy::prelude::*;
use wayless::{DVec3, Drawing, Vector};

use crate::{Navigation, WaylessSystems};

/// The share of an agent's height by which lines are raised, so that the floor does not hide them.
const LIFT: f64 = 0.02;

/// Draws the edges of the floor, and each agent's hull, velocity and route.
pub struct WaylessGizmosPlugin;

/// The gizmos' group, which `GizmoConfigStore` can switch off.
#[derive(Default, Reflect, GizmoConfigGroup)]
pub struct NavGizmos;

impl Plugin for WaylessGizmosPlugin {
    fn build(&self, app: &mut App) {
        app.init_gizmo_group::<NavGizmos>();
        app.add_systems(
            PostUpdate,
            draw.after(WaylessSystems).run_if(resource_exists::<Navigation>),
        );
    }
}

fn draw(
    mut gizmos: Gizmos<NavGizmos>,
    navigation: Res<Navigation>,
    mut floor: Local<Option<(u64, Drawing)>>,
) {
    if !gizmos.config.enabled {
        return;
    }
    let (world, crowd) = (&navigation.world, &navigation.crowd);
    floor.take_if(|it| it.0 != world.revision() || navigation.is_added());
    let (_, floor) = floor.get_or_insert_with(|| (world.revision(), world.draw_floor()));
    let lift = DVec3::Y * world.profile().standing.height * LIFT;
    let mut show = |drawing: &Drawing, colour: Srgba| {
        for line in &drawing.lines {
            let [from, to] = line.map(|it| (it + lift).convert());
            gizmos.line(from, to, colour);
        }
    };
    show(floor, DEEP_SKY_BLUE);
    let agents = crowd.members().filter_map(|it| crowd.draw(world, it.id).ok());
    agents.for_each(|it| show(&it, DEEP_PINK));
}
