//! Entities as members of the crowd.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use wayless::{Crowd, CrowdError, LegKind, Member, MemberId, Nav, Progress, TraversalKind, Vector};

use crate::{Arrived, Failed, Failure, Navigation, TraversalBegan, TraversalEnded};

/// One who walks to its [`Target`] and keeps clear of the others. Its `Transform` is at its feet, in the
/// world's coordinates; change that to put it elsewhere.
#[derive(Component, Clone, Debug, Default)]
#[require(Transform, Motion)]
pub struct Agent {
    /// One of the level's other sizes, by name.
    pub hull: Option<String>,
    /// Its top speed, in place of the profile's.
    pub speed: Option<f32>,
    /// It has arrived when this much of its route is left.
    pub stopping_distance: f32,
    /// It gives way to a higher one.
    pub priority: i32,
    /// If so, the game's physics moves it by [`Motion::velocity`], and carries out all its traversals.
    pub is_advised: bool,
    /// The kinds of traversal that the game carries out, as with an animation. See [`Traversing`].
    pub hands_over: Vec<TraversalKind>,
}

/// Where an [`Agent`] goes. With none, it stops.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// A point on the floor, or over it.
    Point(Vec3),
    /// Wherever this entity is.
    Entity(Entity),
}

/// How an [`Agent`] is getting on.
#[derive(Component, Clone, Copy, Debug)]
pub struct Motion {
    /// What it has, or is advised to have.
    pub velocity: Vec3,
    /// Whether it is on its way, there, or lost.
    pub progress: Progress,
    /// Of its route.
    pub distance_left: f32,
}

/// It is on an [`Agent`] whose traversal the game must carry out. Move the agent to `to`, and remove this.
#[derive(Component, Clone, Copy, Debug)]
pub struct Traversing {
    /// A jump, a climb or the like.
    pub kind: TraversalKind,
    /// Where it ends.
    pub to: Vec3,
}

impl Default for Motion {
    fn default() -> Self {
        Self { velocity: Vec3::ZERO, progress: Progress::Idle, distance_left: 0.0 }
    }
}

#[derive(Default)]
pub(crate) struct Enrolment {
    /// None while the crowd refuses it.
    pub id: Option<MemberId>,
    hull: Option<String>,
    /// As the plug-in last saw or set it.
    position: Vec3,
    goal: Option<Vec3>,
    /// What the game has last been told.
    failure: Option<Failure>,
    has_arrived: bool,
    is_traversing: bool,
    is_handed_over: bool,
}

#[derive(QueryData)]
pub(crate) struct Wishes {
    entity: Entity,
    agent: Ref<'static, Agent>,
    transform: &'static Transform,
    target: Option<Ref<'static, Target>>,
    is_traversing: Has<Traversing>,
}

impl Enrolment {
    fn tell(
        &mut self,
        crowd: &mut Crowd,
        nav: &Nav,
        wishes: &WishesItem,
        goal: Option<Vec3>,
    ) -> Result<(), CrowdError> {
        let (agent, position) = (&wishes.agent, wishes.transform.translation);
        let id = match (self.id, &agent.hull) {
            (Some(id), _) => id,
            (None, Some(hull)) => crowd.add_as(nav, hull, position)?,
            (None, None) => crowd.add(nav, position)?,
        };
        let is_new = self.id.replace(id).is_none();
        if is_new || agent.is_changed() {
            let hull = agent.hull.as_deref().and_then(|it| nav.hull(it)).unwrap_or(nav);
            let mut manner = agent
                .hands_over
                .iter()
                .fold(crowd.manner(id)?.handing_over_none(), |it, &kind| it.handing_over(kind));
            manner.speed = agent.speed.map_or(hull.profile().run_speed, f64::from);
            manner.stopping_distance = agent.stopping_distance.into();
            (manner.priority, manner.is_advised) = (agent.priority, agent.is_advised);
            crowd.set_manner(id, &manner)?;
        }
        if self.is_handed_over && !wishes.is_traversing {
            self.is_handed_over = false;
            crowd.hand_back(nav, id, position)?;
        } else if !is_new && position != self.position {
            crowd.place(nav, id, position)?;
        }
        self.position = position;
        let is_renewed = wishes.target.as_ref().is_some_and(Ref::is_changed);
        self.has_arrived &= !is_renewed;
        if std::mem::replace(&mut self.goal, goal) != goal || is_renewed {
            match goal {
                Some(goal) => crowd.go_to(id, goal)?,
                None => crowd.stop(id)?,
            }
        }
        Ok(())
    }

    fn fail(&mut self, commands: &mut Commands, entity: Entity, why: Option<Failure>) {
        if let Some(why) = why.clone().filter(|_| why != self.failure) {
            commands.trigger(Failed { entity, why });
        }
        self.failure = why;
    }

    fn report(&mut self, commands: &mut Commands, entity: Entity, member: &Member) {
        let traversal = member.leg.and_then(|leg| match leg.kind {
            LegKind::Traversal(kind) => Some(Traversing { kind, to: leg.to.convert() }),
            _ => None,
        });
        match (std::mem::replace(&mut self.is_traversing, traversal.is_some()), traversal) {
            (false, Some(Traversing { kind, to })) => {
                commands.trigger(TraversalBegan { entity, kind, to })
            }
            (true, None) => commands.trigger(TraversalEnded { entity }),
            _ => {}
        }
        if let Some(traversal) = traversal.filter(|_| member.is_handed_over && !self.is_handed_over)
        {
            self.is_handed_over = true;
            commands.entity(entity).try_insert(traversal);
        }
        let has_arrived = member.progress == Progress::Arrived;
        if !std::mem::replace(&mut self.has_arrived, has_arrived) && has_arrived {
            commands.trigger(Arrived { entity });
        }
        if !matches!(self.failure, Some(Failure::Refused(_) | Failure::TargetGone)) {
            let lost = if let Progress::Lost(error) = member.progress {
                Some(Failure::Lost(error))
            } else {
                None
            };
            self.fail(commands, entity, lost.or(member.stuck.map(Failure::Stuck)));
        }
    }
}

/// From the game to the crowd.
pub(crate) fn enrol(
    mut commands: Commands,
    mut navigation: ResMut<Navigation>,
    agents: Query<Wishes>,
    whereabouts: Query<Ref<GlobalTransform>>,
) {
    let Navigation { world, crowd, agents: enrolled, .. } = &mut *navigation;
    enrolled.retain(|&entity, known| {
        let stays = agents.get(entity).is_ok_and(|it| it.agent.hull == known.hull);
        _ = known.id.filter(|_| !stays).map(|id| crowd.remove(id));
        stays
    });
    for wishes in &agents {
        let known = enrolled
            .entry(wishes.entity)
            .or_insert_with(|| Enrolment { hull: wishes.agent.hull.clone(), ..default() });
        let goal = match wishes.target.as_deref() {
            None => Ok(None),
            Some(&Target::Point(point)) => Ok(Some(point)),
            // A new entity is nowhere until its transform has been propagated.
            Some(&Target::Entity(other)) => whereabouts.get(other).map(|it| {
                (!it.is_added() || *it != GlobalTransform::IDENTITY).then(|| it.translation())
            }),
        };
        let refusal = known.tell(crowd, world, &wishes, goal.unwrap_or_default()).err();
        let why = refusal.map(Failure::Refused).or(goal.is_err().then_some(Failure::TargetGone));
        if why.is_some() || matches!(known.failure, Some(Failure::Refused(_) | Failure::TargetGone))
        {
            known.fail(&mut commands, wishes.entity, why);
        }
    }
}

/// From the crowd to the game.
pub(crate) fn steer(
    mut commands: Commands,
    mut navigation: ResMut<Navigation>,
    time: Res<Time>,
    mut agents: Query<(Entity, &Agent, &mut Transform, &mut Motion)>,
) {
    let Navigation { world, crowd, agents: enrolled, .. } = &mut *navigation;
    crowd.update(world, time.delta_secs_f64());
    for (entity, agent, mut transform, mut motion) in &mut agents {
        let Some(known) = enrolled.get_mut(&entity) else { continue };
        let Some(member) = known.id.and_then(|id| crowd.member(id).ok()) else { continue };
        let Member { velocity, progress, distance_left, .. } = member;
        *motion =
            Motion { velocity: velocity.convert(), progress, distance_left: distance_left as f32 };
        if !agent.is_advised && !member.is_handed_over {
            known.position = member.position.convert();
            let facing: Vec3 = member.facing.convert();
            transform
                .set_if_neq(transform.with_translation(known.position).looking_to(facing, Vec3::Y));
        }
        known.report(&mut commands, entity, &member);
    }
}
