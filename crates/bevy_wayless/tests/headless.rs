//! The plug-in in an app with no window.

use std::path::Path;
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_wayless::wayless::{self, CrowdError, Progress, RouteError, TraversalKind};
use bevy_wayless::*;

const WEST: Vec3 = Vec3::new(-8.0, 0.0, 0.0);
const EAST: Vec3 = Vec3::new(8.0, 0.0, 0.0);
const WALL: Vec3 = Vec3::new(1.0, 3.0, 12.0);

/// The events so far, as `Debug` spells them.
#[derive(Resource, Default)]
struct Log(Vec<String>);

#[derive(Deref, DerefMut)]
struct Game(App);

impl Game {
    fn new(plugin: WaylessPlugin) -> Self {
        Self::with_assets(plugin, Path::new("assets"))
    }

    fn with_assets(plugin: WaylessPlugin, folder: &Path) -> Self {
        fn log<E: Event + std::fmt::Debug>(event: On<E>, mut log: ResMut<Log>) {
            log.0.push(format!("{:?}", event.event()));
        }
        let (mut app, assets) =
            (App::new(), AssetPlugin { file_path: folder.display().to_string(), ..default() });
        app.add_plugins((MinimalPlugins, assets, TransformPlugin, plugin))
            .init_asset::<Mesh>()
            .init_resource::<Log>();
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(50)));
        app.add_observer(log::<Built>)
            .add_observer(log::<BuildFailed>)
            .add_observer(log::<Arrived>)
            .add_observer(log::<Failed>);
        app.add_observer(log::<TraversalBegan>)
            .add_observer(log::<TraversalEnded>)
            .add_observer(log::<AtDoor>);
        Self(app)
    }

    /// With a floor 20 by 10.
    fn yard(plugin: WaylessPlugin) -> Self {
        let mut game = Self::new(plugin);
        game.block(Vec3::new(20.0, 1.0, 10.0), Vec3::NEG_Y / 2.0);
        game
    }

    fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    fn block(&mut self, size: Vec3, at: Vec3) -> Entity {
        let mesh = self.world_mut().add_asset(Mesh::from(Cuboid::from_size(size)));
        self.spawn((LevelMesh, Mesh3d(mesh), Transform::from_translation(at)))
    }

    fn send(&mut self, agent: Agent, from: Vec3, to: Vec3) -> Entity {
        self.spawn((agent, Transform::from_translation(from), Target::Point(to)))
    }

    fn position(&self, entity: Entity) -> Vec3 {
        self.world().get::<Transform>(entity).unwrap().translation
    }

    fn put(&mut self, entity: Entity, at: Vec3) {
        self.world_mut().get_mut::<Transform>(entity).unwrap().translation = at;
    }

    /// Runs until an event has these words, and forgets those up to it.
    #[track_caller]
    fn until(&mut self, words: &str) {
        for _ in 0..6000 {
            self.update();
            let log = &mut self.world_mut().resource_mut::<Log>().into_inner().0;
            if let Some(nth) = log.iter().position(|it| it.contains(words)) {
                return drop(log.drain(..=nth));
            }
            // Builds and loads take real time.
            std::thread::sleep(Duration::from_millis(if words.starts_with("Buil") {
                20
            } else {
                0
            }));
        }
        panic!("no {words} in {:?}", self.world().resource::<Log>().0);
    }

    #[track_caller]
    fn assert_arrives(&mut self, agent: Entity, at: Vec3) {
        self.until(&format!("Arrived {{ entity: {agent}"));
        assert!(self.position(agent).distance(at) < 0.35, "{}", self.position(agent));
    }

    fn length(&self) -> Result<f64, RouteError> {
        self.world().resource::<Navigation>().route(WEST, EAST).map(|it| it.length.round())
    }
}

#[test]
fn an_agent_waits_for_the_level_walks_and_follows_an_entity() {
    let mut game = Game::yard(default());
    let agent = game.send(default(), WEST, EAST);
    game.until("Built");
    game.assert_arrives(agent, EAST);
    assert!(game.world().get::<Transform>(agent).unwrap().forward().x > 0.9);

    let flag = game.spawn(Transform::from_xyz(0.0, 0.0, 4.0));
    game.world_mut().entity_mut(agent).insert(Target::Entity(flag));
    game.assert_arrives(agent, Vec3::Z * 4.0);
    game.put(flag, WEST);
    game.assert_arrives(agent, WEST);
    game.world_mut().despawn(flag);
    game.until("TargetGone");
}

#[test]
fn the_level_follows_meshes_that_come_move_are_edited_and_go() {
    let mut game = Game::yard(default());
    game.until("Built");
    let mesh = game.world_mut().add_asset(Mesh::from(Cuboid::from_size(WALL)));
    let wall = game.spawn((LevelMesh, children![Mesh3d(mesh.clone())]));
    game.until("Built");
    assert_eq!(game.length(), Err(RouteError::Unreachable));
    game.put(wall, Vec3::Z * 3.0);
    game.until("Built");
    assert_eq!(game.length(), Ok(17.0));
    let small = Cuboid::from_length(1.0).into();
    game.world_mut().resource_mut::<Assets<Mesh>>().insert(&mesh, small).unwrap();
    game.until("Built");
    assert_eq!(game.length(), Ok(16.0));
    game.put(wall, Vec3::NAN);
    game.until("BuildFailed");
    game.world_mut().despawn(wall);
    game.until("Built");
    assert_eq!(game.length(), Ok(16.0));
}

#[test]
fn an_obstacle_follows_its_transform_and_a_lost_agent_goes_on() {
    let mut game = Game::yard(default());
    let (wall, agent) = (game.spawn(Obstacle(WALL)), game.send(default(), WEST, EAST));
    game.until("Built");
    game.until("Lost(Unreachable)");
    game.world_mut().get_mut::<Transform>(wall).unwrap().rotate_y(std::f32::consts::FRAC_PI_2);
    game.assert_arrives(agent, EAST);
    assert!(game.length().is_ok());
    game.world_mut().despawn(wall);
    game.update();
    assert_eq!(game.length(), Ok(16.0));
}

#[test]
fn a_door_is_passed_once_it_is_unlocked() {
    let mut game = Game::yard(default());
    let (door, agent) =
        (game.spawn(Door { size: WALL, is_locked: true }), game.send(default(), WEST, EAST));
    game.until("Built");
    game.until("Lost(Unreachable)");
    game.world_mut().get_mut::<Door>(door).unwrap().is_locked = false;
    game.until(&format!("AtDoor {{ entity: {door}, agent: {agent}"));
    assert!((-2.5..-1.5).contains(&game.position(agent).x));
    game.assert_arrives(agent, EAST);
}

#[test]
fn an_ogre_does_not_fit_where_a_person_does() {
    let mut game = Game::yard(WaylessPlugin::default().with_hull("ogre", 3.0, 0.9));
    [-6.6, 6.6].into_iter().for_each(|z| _ = game.block(WALL, Vec3::Z * z));
    let named = |hull: &str| Agent { hull: Some(hull.into()), ..default() };
    let ogre = game.send(named("ogre"), WEST + Vec3::Z * 3.0, EAST);
    let person = game.send(default(), WEST, EAST);
    game.until("Built");
    game.until(&format!("Failed {{ entity: {ogre}, why: Lost(Unreachable)"));
    game.assert_arrives(person, EAST);
    game.send(named("troll"), WEST, EAST);
    game.until(&format!("{:?}", CrowdError::NoHull));
}

#[test]
fn the_game_moves_an_advised_agent_and_carries_out_its_jump() {
    let mut game = Game::new(WaylessPlugin::default().with_jumps());
    [-5.5, 5.5]
        .into_iter()
        .for_each(|x| _ = game.block(Vec3::new(9.5, 1.0, 4.0), Vec3::new(x, -0.5, 0.0)));
    let agent = game.send(Agent { is_advised: true, ..default() }, WEST, EAST);
    game.until("Built");
    (0..20).for_each(|_| game.update());
    assert_eq!(
        (game.position(agent), game.world().get::<Motion>(agent).unwrap().progress),
        (WEST, Progress::Going)
    );
    game.add_systems(
        Update,
        |time: Res<Time>, mut agents: Query<(&Motion, &mut Transform), Without<Traversing>>| {
            agents
                .iter_mut()
                .for_each(|(motion, mut at)| at.translation += motion.velocity * time.delta_secs());
        },
    );
    game.until("TraversalBegan");
    let Traversing { kind, to } = game.world_mut().entity_mut(agent).take().unwrap();
    assert!(kind == TraversalKind::Jump && to.x > 0.75 && game.position(agent).x < 0.0);
    game.put(agent, to);
    game.until("TraversalEnded");
    game.assert_arrives(agent, EAST);
}

#[test]
fn an_agent_rides_a_platform_over_a_gap() {
    let mut game = Game::new(default());
    [-8.0, 8.0]
        .into_iter()
        .for_each(|x| _ = game.block(Vec3::new(6.0, 1.0, 4.0), Vec3::new(x, -0.5, 0.0)));
    let docks = [-3.5, 3.5].map(|x| Transform::from_xyz(x, -0.5, 0.0)).into();
    game.spawn(Platform { size: Vec3::new(3.0, 1.0, 3.0), docks, seconds: 3.0 });
    game.add_systems(Update, |time: Res<Time>, mut at: Single<&mut Transform, With<Platform>>| {
        at.translation =
            Vec3::new((6.0 * (time.elapsed_secs() / 2.0).sin()).clamp(-3.5, 3.5), -0.5, 0.0);
    });
    let agent = game.send(default(), WEST, EAST);
    game.until("Built");
    game.assert_arrives(agent, EAST);
}

#[test]
fn a_file_is_an_asset_that_reloads() {
    let folder = tempfile::tempdir().unwrap();
    let save = |east: f32| {
        let mut floor = wayless::Geometry::new("floor");
        let corners = [[-9.0, 0.0, -2.0], [-9.0, 0.0, 2.0], [east, 0.0, 2.0], [east, 0.0, -2.0]];
        floor.triangles(&corners, &[[0, 1, 2], [0, 2, 3]]).unwrap();
        let nav =
            wayless::build(&floor.level().unwrap(), &WaylessPlugin::default().profile).unwrap();
        nav.save(folder.path().join("floor.wnav")).unwrap();
    };
    save(0.0);
    let mut game = Game::with_assets(default(), folder.path());
    let assets = game.world().resource::<AssetServer>().clone();
    game.insert_resource(NavFile(assets.load("floor.wnav")));
    let agent = game.send(default(), WEST, EAST);
    game.until("Built");
    game.until("Lost(OffMap(Goal))");
    save(9.0);
    assets.reload("floor.wnav");
    game.until("Built");
    game.assert_arrives(agent, EAST);
}
