//! Agents of two sizes go to and fro in a yard, round a crate that moves.
//!
//! With a file's name as its argument, it saves a picture there and ends.

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured, save_to_disk};
use bevy_wayless::*;

const CRATE: Vec3 = Vec3::splat(2.0);

fn main() {
    let wayless = WaylessPlugin::default().with_hull("ogre", 3.0, 0.9);
    let mut app = App::new();
    // So that no early frame is blank.
    let render = RenderPlugin { synchronous_pipeline_compilation: true, ..default() };
    app.add_plugins((DefaultPlugins.set(render), wayless, WaylessGizmosPlugin));
    app.add_systems(Startup, set_up).add_systems(Update, (slide, photograph));
    app.add_observer(turn_back).run();
}

fn set_up(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let mut look = |mesh: Mesh, colour: Color| {
        (Mesh3d(meshes.add(mesh)), MeshMaterial3d(materials.add(colour)))
    };

    let ramp = Transform::from_xyz(6.1, 0.55, -4.0).with_rotation(Quat::from_rotation_z(0.33));
    for (size, at) in [
        (Vec3::new(24.0, 0.2, 16.0), Transform::from_xyz(0.0, -0.1, 0.0)),
        (Vec3::new(0.5, 2.0, 5.5), Transform::from_xyz(0.0, 1.0, -5.25)),
        (Vec3::new(0.5, 2.0, 6.0), Transform::from_xyz(0.0, 1.0, 1.7)),
        (Vec3::new(4.0, 1.3, 5.0), Transform::from_xyz(10.0, 0.65, -5.5)),
        (Vec3::new(4.1, 0.2, 2.6), ramp),
    ] {
        let stone = Color::srgb(0.35 + 0.2 * size.y, 0.35 + 0.15 * size.y, 0.4);
        commands.spawn((LevelMesh, look(Cuboid::from_size(size).into(), stone), at));
    }
    let wood = Color::srgb(0.7, 0.45, 0.2);
    commands.spawn((
        Obstacle(CRATE),
        look(Cuboid::from_size(CRATE).into(), wood),
        Transform::from_xyz(-5.0, 1.0, 0.0),
    ));

    for (nth, z) in [-5.0, -2.0, 1.0, 4.0].into_iter().enumerate() {
        let (hull, height, radius) =
            if nth == 2 { (Some("ogre".into()), 3.0, 0.9) } else { (None, 1.8, 0.3) };
        let body = look(
            Capsule3d::new(radius, height - 2.0 * radius).into(),
            Color::hsl(90.0 * nth as f32, 0.7, 0.6),
        );
        commands.spawn((
            Agent { hull, speed: Some(2.0), ..default() },
            Target::Point(Vec3::new(10.0, 1.4, z)),
            Transform::from_xyz(-10.0, 0.0, z),
            Visibility::default(),
            children![(body, Transform::from_xyz(0.0, height / 2.0, 0.0))],
        ));
    }
    commands.spawn((
        DirectionalLight { illuminance: 3000.0, ..default() },
        Transform::from_xyz(-4.0, 10.0, 6.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));
    commands.spawn((
        Camera3d::default(),
        Tonemapping::None,
        Transform::from_xyz(0.0, 19.0, 15.0).looking_at(Vec3::Z, Vec3::Y),
    ));
}

fn slide(time: Res<Time>, mut at: Single<&mut Transform, With<Obstacle>>) {
    at.translation.z = 3.0 * (time.elapsed_secs() / 4.0).sin();
}

fn turn_back(arrived: On<Arrived>, mut targets: Query<&mut Target>) {
    if let Ok(Target::Point(point)) = targets.get_mut(arrived.entity).as_deref_mut() {
        point.x = -point.x;
    }
}

fn photograph(
    mut commands: Commands,
    agents: Query<&Transform, With<Agent>>,
    mut is_done: Local<bool>,
) {
    if let Some(path) = std::env::args().nth(1)
        && agents.iter().any(|it| it.translation.x > -6.0)
        && !std::mem::replace(&mut *is_done, true)
    {
        let end = |_: On<ScreenshotCaptured>, mut exit: MessageWriter<AppExit>| {
            _ = exit.write(AppExit::Success)
        };
        commands.spawn(Screenshot::primary_window()).observe(save_to_disk(path)).observe(end);
    }
}
