//! Boxes that follow their entities' transforms.

use std::any::TypeId;
use std::collections::HashSet;

use bevy::prelude::*;
use wayless::{
    AreaId, BuildOptions, Convex, Dock, Geometry, Object, ObjectId, ObstacleId, Pose, Progress,
};

use crate::{AtDoor, Motion, Navigation};

/// What a second in a doorway counts as.
const DOOR_COST: f64 = 1.5;
/// An agent is at a door from so many of its heights away.
const DOOR_REACH: f32 = 1.0;
/// After so many seconds in which no obstacle has moved, the jumps on to them are found.
const SETTLING: f64 = 0.5;

/// A box of this size round its entity. Agents go round it, or over it if they can.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform)]
pub struct Obstacle(pub Vec3);

/// A box round its entity, which routes lead through. The game opens it on [`AtDoor`].
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform)]
pub struct Door {
    /// Of the box.
    pub size: Vec3,
    /// If so, it is an obstacle.
    pub is_locked: bool,
}

/// A box round its entity, which the game moves and agents ride. It stays upright.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform)]
pub struct Platform {
    /// Of the box.
    pub size: Vec3,
    /// Where it stops with its top beside the level's floor. Agents get on and off there.
    pub docks: Vec<Transform>,
    /// The usual time from one dock to the next.
    pub seconds: f32,
}

pub(crate) trait Thing: Component {
    fn add(&self, world: &mut wayless::World, scale: Vec3, pose: Pose) -> Result<Id>;
}

#[derive(Clone, Copy)]
pub(crate) enum Id {
    Obstacle(ObstacleId),
    Area(AreaId),
    Object(ObjectId),
}

pub(crate) struct Placed {
    /// None if the world has refused it.
    id: Option<Id>,
    at: GlobalTransform,
}

impl Thing for Obstacle {
    fn add(&self, world: &mut wayless::World, scale: Vec3, pose: Pose) -> Result<Id> {
        Ok(Id::Obstacle(world.add_obstacle(&Convex::cuboid(self.0 * scale)?, pose)?))
    }
}

impl Thing for Door {
    fn add(&self, world: &mut wayless::World, scale: Vec3, pose: Pose) -> Result<Id> {
        if self.is_locked {
            return Obstacle(self.size).add(world, scale, pose);
        }
        let area = world.set_cost("doorway", DOOR_COST)?;
        Ok(Id::Area(world.add_area(&Convex::cuboid(self.size * scale)?, pose, area)?))
    }
}

impl Thing for Platform {
    fn add(&self, world: &mut wayless::World, scale: Vec3, pose: Pose) -> Result<Id> {
        let (mut deck, half) = (Geometry::new("platform"), self.size * scale / 2.0);
        let corner =
            |nth: u8| Vec3::select(BVec3::from([1, 2, 4].map(|bit| nth & bit != 0)), half, -half);
        deck.convex(&Vec::from_iter((0..8).map(corner)))?;
        let (deck, mut options) = (deck.level()?, BuildOptions::default());
        options.turns =
            pose.degrees != 0.0 || self.docks.iter().any(|it| it.rotation != Quat::IDENTITY);
        let mut nav = wayless::build_with(&deck, world.profile(), &options, |_| ())?;
        for (name, hull) in world.hull_names().filter_map(|it| Some((it, world.hull(it)?))) {
            // One who has no room on it does not ride.
            nav = wayless::add_hull(&nav, &deck, name, hull.profile(), &options).unwrap_or(nav);
        }
        let id = world.add_object(&Object::new(nav), pose)?;
        let docks =
            self.docks.iter().map(|&it| Dock::new(pose_of(&it.into()), self.seconds.into()));
        world.set_docks(id, &Vec::from_iter(docks)).inspect_err(|_| _ = world.remove_object(id))?;
        Ok(Id::Object(id))
    }
}

fn pose_of(at: &GlobalTransform) -> Pose {
    let (rotation, pose) = (at.rotation(), Pose::at(at.translation()));
    if rotation.x == 0.0 && rotation.z == 0.0 {
        pose.turned((2.0 * rotation.y.atan2(rotation.w)).to_degrees().into())
    } else {
        pose.tilted(rotation.to_array())
    }
}

pub(crate) fn follow<T: Thing>(
    mut navigation: ResMut<Navigation>,
    things: Query<(Entity, Ref<T>, &GlobalTransform)>,
) {
    let Navigation { world, things: all, .. } = &mut *navigation;
    let all = all.entry(TypeId::of::<T>()).or_default();
    all.retain(|&entity, placed| {
        let stays = things.get(entity).is_ok_and(|(_, thing, at)| {
            let (is_moved, pose) = (*at != placed.at, || pose_of(at));
            let is_same = !thing.is_changed() && at.scale().abs_diff_eq(placed.at.scale(), 1e-4);
            placed.at = *at;
            is_same
                && match placed.id {
                    _ if !is_moved => true,
                    Some(Id::Obstacle(id)) => world.move_obstacle(id, pose()).is_ok(),
                    Some(Id::Area(id)) => world.move_area(id, pose()).is_ok(),
                    Some(Id::Object(id)) => world.move_object(id, pose()).is_ok(),
                    None => false,
                }
        });
        // The game may have removed it already.
        _ = match placed.id.filter(|_| !stays) {
            Some(Id::Obstacle(id)) => world.remove_obstacle(id),
            Some(Id::Area(id)) => world.remove_area(id),
            Some(Id::Object(id)) => world.remove_object(id),
            None => Ok(()),
        };
        stays
    });
    for (entity, thing, &at) in &things {
        all.entry(entity).or_insert_with(|| {
            let added = thing.add(world, at.scale().abs(), pose_of(&at));
            Placed {
                id: added
                    .inspect_err(|error| error!("{entity} is left out of the level: {error}"))
                    .ok(),
                at,
            }
        });
    }
}

/// That is slow, so it waits for the obstacles to come to rest.
pub(crate) fn find_jumps(
    mut navigation: ResMut<Navigation>,
    time: Res<Time>,
    obstacles: Query<Ref<GlobalTransform>, With<Obstacle>>,
    mut due: Local<Option<f64>>,
) {
    let now = time.elapsed_secs_f64();
    if navigation.is_added() || obstacles.iter().any(|it| it.is_changed()) {
        *due = Some(now + SETTLING);
    } else if due.take_if(|due| now >= *due).is_some() && navigation.has_jumps() {
        navigation.find_traversals();
    }
}

pub(crate) fn announce_doors(
    mut commands: Commands,
    navigation: Res<Navigation>,
    doors: Query<(Entity, &Door, &GlobalTransform)>,
    agents: Query<(Entity, &Transform, &Motion)>,
    mut told: Local<HashSet<[Entity; 2]>>,
) {
    let (before, reach) =
        (std::mem::take(&mut *told), DOOR_REACH * navigation.profile().standing.height as f32);
    for (entity, door, at) in doors.iter().filter(|it| !it.1.is_locked) {
        let (inverse, half) = (at.affine().inverse(), door.size / 2.0);
        for (agent, feet, motion) in &agents {
            let nearest =
                at.transform_point(inverse.transform_point3(feet.translation).clamp(-half, half));
            let (way, pair) = (nearest - feet.translation, [entity, agent]);
            let is_coming = motion.progress == Progress::Going && way.dot(motion.velocity) > 0.0;
            if way.length() < reach && (is_coming || before.contains(&pair)) {
                told.insert(pair);
                if !before.contains(&pair) {
                    commands.trigger(AtDoor { entity, agent });
                }
            }
        }
    }
}
