//! The level in local coordinates, in which the bot thinks: z is up, and a player is about 56 tall.

use glam::{DVec3, Vec3};
use wayless_nav::{Area, Nav, Observation, Tactics};
use wayless_world::{Frame, Physics, Player};

#[derive(Clone, Copy)]
pub(crate) struct Terrain<'a> {
    pub nav: &'a Nav,
    pub tactics: &'a Tactics<'a>,
    pub frame: &'a Frame,
    pub physics: Physics<'a>,
}

impl<'a> Terrain<'a> {
    pub fn new(tactics: &'a Tactics<'a>) -> Self {
        let nav = tactics.nav();
        let (header, scene) = (&nav.data().header, &nav.data().scene);
        let physics = Physics::new(&header.profile, &header.frame, scene);
        Self { nav, tactics, frame: &header.frame, physics }
    }

    pub fn scale(&self) -> f32 {
        self.frame.scale() as f32
    }

    pub fn local(&self, position: DVec3) -> Vec3 {
        self.frame.to_local(position).as_vec3()
    }

    pub fn in_map(&self, position: Vec3) -> DVec3 {
        self.frame.to_map(position.into())
    }

    pub fn local_way(&self, way: DVec3) -> Vec3 {
        self.frame.turn_to_local(way).as_vec3() * self.scale()
    }

    pub fn way_in_map(&self, way: Vec3) -> DVec3 {
        self.frame.turn_to_map((way / self.scale()).into())
    }

    /// Its ground is not known yet.
    pub fn player(&self, agent: &Observation) -> Player {
        let (position, velocity) = agent.to_local(self.nav);
        let mut player = Player::new(position);
        (player.velocity, player.stance) = (velocity, agent.stance);
        player
    }

    pub fn eyes(&self, player: &Player) -> Vec3 {
        self.physics.eyes_at(player.position, player.stance)
    }

    /// Where a hull at `position` would come to rest, unless that floor is unsafe.
    pub fn safe_floor_under(&self, position: Vec3) -> Option<Vec3> {
        Some(self.nav.data().footing_below(position, Area::UNSAFE - Area::MOVER)?.position())
    }
}
