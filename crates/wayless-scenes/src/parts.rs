//! What a scene holds besides solids: triggers, movers, places and light.

use glam::DVec3;
use wayless_world::{
    Activator, Arrival, Light, Mover, MoverKind, Place, PlaceKind, Reset, Slide, Team, Trigger,
    TriggerKind,
};

use crate::{Point, Scene};

pub const DOORWAY: [Point; 2] = [[-4.0, -48.0, 0.0], [4.0, 48.0, 96.0]];

pub fn rising(height: f64, wait: f64) -> Slide {
    Slide::new(DVec3::ZERO, DVec3::Z * height, 150.0, Reset::After(wait))
}

impl Scene {
    /// A place whose origin is that of a player with these feet.
    pub fn place(mut self, kind: PlaceKind, class: &str, feet: Point, team: Option<Team>) -> Self {
        let mut place = Place::new(kind, class, self.pose.put(feet) + DVec3::Z * 24.0);
        (place.team, place.touch_box) = (team, [DVec3::splat(-15.0), DVec3::splat(15.0)]);
        self.level.places.push(place);
        self
    }

    pub fn spawn_of(self, team: Option<Team>, feet: Point) -> Self {
        self.place(PlaceKind::Spawn, "info_player_deathmatch", feet, team)
    }

    pub fn trigger(mut self, kind: TriggerKind, min: Point, max: Point) -> Self {
        self.level.triggers.push(Trigger::new(kind, vec![self.cuboid(min, max)]));
        self
    }

    /// A teleporter around `at` that sets the feet down on `to`.
    pub fn teleporter(self, [x, y, z]: Point, to: Point) -> Self {
        let arrival = Arrival::new(self.pose.put(to) + DVec3::Z * 25.0, 0.0, DVec3::ZERO);
        let kind = TriggerKind::Teleport(vec![arrival]);
        self.trigger(kind, [x - 8.0, y - 8.0, z], [x + 8.0, y + 8.0, z + 64.0])
    }

    /// A ladder up the side of `ledge(200)`, in a game that has ladders.
    pub fn ladder(self) -> Self {
        let scene = self.game("half-life").ledge(200.0);
        scene.trigger(TriggerKind::Ladder, [-4.0, -16.0, 0.0], [0.0, 16.0, 200.0])
    }

    pub fn spawn(mut self, feet: Point) -> Self {
        let origin = self.pose.put(feet) + DVec3::Z * (self.profile.standing.origin_height + 1.0);
        self.level.places.push(Place::new(PlaceKind::Spawn, "spawn", origin));
        self
    }

    pub fn item(mut self, at: Point) -> Self {
        let mut item = Place::new(PlaceKind::Item, "item", self.pose.put(at));
        item.touch_box = [DVec3::splat(-15.0), DVec3::splat(15.0)];
        self.level.places.push(item);
        self
    }

    pub fn with_mover(mut self, mover: Mover) -> Self {
        self.level.movers.push(mover);
        self
    }

    pub fn mover(self, kind: MoverKind, [min, max]: [Point; 2], by: &[Activator]) -> Self {
        let mover = Mover::new("mover", kind, vec![self.cuboid(min, max)]);
        self.with_mover(by.iter().cloned().fold(mover, Mover::activated_by))
    }

    /// Mover 0: a button on the northern wall.
    pub fn button(self, x: f64) -> Self {
        let slide =
            Slide::new(DVec3::ZERO, self.pose.turn([0.0, 4.0, 0.0]), 40.0, Reset::After(1.0));
        let corners = [[x - 8.0, 120.0, 24.0], [x + 8.0, 128.0, 40.0]];
        self.mover(MoverKind::Button(slide), corners, &[Activator::Touch])
    }

    pub fn door(self, by: Activator, wait: f64) -> Self {
        self.mover(MoverKind::Door(rising(96.0, wait)), DOORWAY, &[by])
    }

    /// A lift up the side of `ledge(200)`.
    pub fn lift(self, by: Activator) -> Self {
        let corners = [[-96.0, -48.0, 0.0], [0.0, 48.0, 8.0]];
        self.ledge(200.0).mover(MoverKind::Lift(rising(192.0, 2.0)), corners, &[by])
    }

    /// What a shot breaks.
    pub fn glass(self, corners: [Point; 2]) -> Self {
        self.mover(MoverKind::Breakable { health: 1.0 }, corners, &[Activator::Shot])
    }

    /// Bright, but for what lies east of `x`. For a scene that is not turned.
    pub fn dark_beyond(mut self, x: f64) -> Self {
        let origin = self.pose.put([x - 1.0, 0.0, 0.0]);
        self.level.light = Light::new(origin, DVec3::ONE, [2, 1, 1], vec![255, 8]);
        self
    }

    pub fn annotated(mut self, toml: &str) -> Self {
        self.level.annotate(toml).unwrap();
        self
    }

    pub fn stocked(self, class: &str, feet: Point) -> Self {
        self.place(PlaceKind::Item, class, feet, None)
    }
}
