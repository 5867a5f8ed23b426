//! The level in local coordinates, in which the bot thinks: z is up, and a player is about 56 tall.

use glam::{DVec3, Vec3};
use wayless_nav::{Area, Nav, Observation, Tactics};
use wayless_world::{Frame, Physics, Player};

pub(crate) struct Terrain {
    /// Between two calls it is the level as it was built: to hold a world's would make that copy it.
    pub nav: Nav,
    pub tactics: Tactics,
    pub frame: Frame,
}

impl Terrain {
    pub fn new(tactics: &Tactics) -> Self {
        let nav = tactics.nav().as_built().clone();
        Self { frame: *nav.frame(), nav, tactics: tactics.clone() }
    }

    /// Runs `act` on `owner`, whose terrain is the world as it is now for that long.
    pub fn now<O, T>(
        owner: &mut O,
        terrain: fn(&mut O) -> &mut Self,
        act: impl FnOnce(&mut O) -> T,
    ) -> T {
        let own = terrain(owner);
        let level = std::mem::replace(&mut own.nav, own.tactics.now());
        let outcome = act(owner);
        terrain(owner).nav = level;
        outcome
    }

    pub fn physics(&self) -> Physics<'_> {
        self.nav.physics()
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
        let (position, velocity) = agent.to_local(&self.nav);
        let mut player = Player::new(position);
        (player.velocity, player.stance) = (velocity, agent.stance);
        player
    }

    pub fn eyes(&self, player: &Player) -> Vec3 {
        self.physics().eyes_at(player.position, player.stance)
    }

    /// Where a hull at `position` would come to rest, unless that floor is unsafe.
    pub fn safe_floor_under(&self, position: Vec3) -> Option<Vec3> {
        Some(self.nav.data().footing_below(position, Area::UNSAFE - Area::MOVER)?.position())
    }
}
