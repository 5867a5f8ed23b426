//! One tick's move, deflected by what it meets.

use glam::Vec3;

use super::Ground;
use super::tick::Tick;
use crate::Trace;

/// The sweeps in one move. What is left of the tick after them is lost.
const SWEEPS: usize = 4;
/// Normals whose product is above this are taken for one face.
const SAME_FACE: f32 = 0.99;

/// What a move ran into.
#[derive(Clone, Copy, Default)]
pub(super) struct Bumps {
    pub any: bool,
    pub floor: Ground,
    /// The last face that was not floor.
    pub obstacle: Option<Vec3>,
    /// The last face that was upright.
    pub wall: Option<Vec3>,
}

/// The normals of the faces that a move must keep out of.
#[derive(Default)]
struct Faces {
    normals: [Vec3; SWEEPS + 2],
    count: usize,
}

impl Faces {
    fn add(&mut self, normal: Vec3) {
        self.normals[self.count] = normal;
        self.count += 1;
    }

    fn all(&self) -> &[Vec3] {
        &self.normals[..self.count]
    }

    fn except(&self, skipped: usize) -> impl Iterator<Item = (usize, Vec3)> {
        self.all().iter().copied().enumerate().filter(move |&(index, _)| index != skipped)
    }
}

/// `velocity` without its part along `normal`, and with `overclip`, a little out of the face.
#[inline]
pub(super) fn deflect(velocity: Vec3, normal: Vec3, overclip: f32) -> Vec3 {
    let along = velocity.dot(normal);
    velocity - normal * if along < 0.0 { along * overclip } else { along / overclip }
}

impl Tick<'_, '_> {
    pub(super) fn overclip(&self) -> f32 {
        self.rules.slide.overclip.unwrap_or(1.0)
    }

    /// Moves for one tick, in which gravity adds the speed `pull`.
    #[inline]
    pub(super) fn slide(&mut self, pull: f32) -> Bumps {
        let early = if self.rules.gravity_first { pull } else { pull / 2.0 };
        if let Some(overclip) = self.rules.slide.overclip {
            return self.glance(early, pull, overclip);
        }
        self.player.velocity.z -= early;
        let bumps = self.scrape();
        self.player.velocity.z -= pull - early;
        bumps
    }

    /// Goes as far as it can in `time`, which it reduces. Returns the sweep if it was cut short.
    #[inline]
    fn advance(&mut self, time: &mut f32, bumps: &mut Bumps) -> Option<Trace> {
        let offset = self.player.velocity * *time;
        let (mut trace, mut ground) = self.sweep(offset);
        if trace.started_solid && self.work_free() {
            (trace, ground) = self.sweep(offset);
        }
        self.player.position = trace.end;
        if trace.fraction == 1.0 {
            return None;
        }
        *time -= *time * trace.fraction;
        bumps.any = true;
        if let Ground::Mover(mover) = ground {
            self.events.touched = Some(mover);
        }
        if trace.started_solid {
            self.player.velocity = Vec3::ZERO;
            return None;
        }
        if self.physics.is_floor(trace.normal) {
            bumps.floor = ground;
        } else {
            bumps.obstacle = Some(trace.normal);
            bumps.wall = bumps.obstacle.filter(|normal| normal.z == 0.0).or(bumps.wall);
        }
        Some(trace)
    }

    /// Slides exactly along each face, and stops where that would turn the player back.
    fn scrape(&mut self) -> Bumps {
        let (mut time, mut bumps, mut faces) =
            (self.rules.tick, Bumps::default(), Faces::default());
        let (first, mut arriving) = (self.player.velocity, self.player.velocity);
        for _ in 0..SWEEPS {
            let Some(trace) = self.advance(&mut time, &mut bumps) else { break };
            if trace.fraction > 0.0 {
                (arriving, faces.count) = (self.player.velocity, 0);
            }
            if faces.all().contains(&trace.normal) {
                // Rounding has worn the skin away, and would hold the player to the face for good.
                self.player.position = self.sweep(trace.normal * self.physics.skin).0.end;
                continue;
            }
            faces.add(trace.normal);
            let velocity = self.along_faces(arriving, &faces);
            if velocity.dot(first) <= 0.0 {
                self.player.velocity = Vec3::ZERO;
                break;
            }
            self.player.velocity = velocity;
        }
        bumps
    }

    fn along_faces(&self, arriving: Vec3, faces: &Faces) -> Vec3 {
        let least = Vec3::splat(0.1 * self.physics.scale);
        let along_one = faces.all().iter().enumerate().find_map(|(index, &normal)| {
            let along = deflect(arriving, normal, 1.0);
            let along = Vec3::select(along.abs().cmplt(least), Vec3::ZERO, along);
            faces.except(index).all(|(_, other)| along.dot(other) >= 0.0).then_some(along)
        });
        along_one.unwrap_or_else(|| match *faces.all() {
            // The crease is not normalised, so one between nearly parallel faces is slow.
            [a, b] => a.cross(b) * a.cross(b).dot(self.player.velocity),
            _ => Vec3::ZERO,
        })
    }

    /// Bounces a little off each face. The velocity for the end of the tick is deflected too.
    #[inline]
    fn glance(&mut self, early: f32, pull: f32, overclip: f32) -> Bumps {
        let unhindered = self.player.velocity - Vec3::Z * pull;
        self.player.velocity.z -= early;
        if let Some(floor) = self.underfoot.filter(|_| pull != 0.0) {
            self.player.velocity = deflect(self.player.velocity, floor, overclip);
        }
        let (mut time, mut bumps, mut faces) =
            (self.rules.tick, Bumps::default(), Faces::default());
        let mut last = unhindered;
        for _ in 0..SWEEPS {
            let Some(Trace { normal, .. }) = self.advance(&mut time, &mut bumps) else { break };
            if faces.count == 0 {
                // Neither into the floor, nor back the way that it came.
                self.underfoot.into_iter().for_each(|floor| faces.add(floor));
                faces.add(self.player.velocity.normalize_or_zero());
            }
            if faces.all().iter().any(|face| face.dot(normal) > SAME_FACE) {
                self.player.velocity += normal * self.physics.scale;
                continue;
            }
            faces.add(normal);
            let Some(pair) = self.off_faces([self.player.velocity, last], &faces) else {
                self.player.velocity = Vec3::ZERO;
                return bumps;
            };
            [self.player.velocity, last] = pair;
        }
        if self.keeps_velocity() {
            self.player.velocity = unhindered;
        } else if pull != 0.0 && !self.events.stuck {
            self.player.velocity = last;
        }
        bumps
    }

    pub(super) fn keeps_velocity(&self) -> bool {
        let timers = &self.player.timers;
        timers.skid + timers.landing + timers.water_exit > 0.0
    }

    /// Deflects both velocities as the first needs. `None` in a corner of three faces.
    fn off_faces(&self, arriving: [Vec3; 2], faces: &Faces) -> Option<[Vec3; 2]> {
        let overclip = self.overclip();
        let enters = |velocity: Vec3, normal: Vec3| velocity.dot(normal) < 0.1 * self.physics.scale;
        let off = |[a, b]: [Vec3; 2], normal| {
            [deflect(a, normal, overclip), deflect(b, normal, overclip)]
        };
        let Some(first) = faces.all().iter().position(|&normal| enters(arriving[0], normal)) else {
            return Some(arriving);
        };
        let normal = faces.all()[first];
        let mut pair = off(arriving, normal);
        for (second, other) in faces.except(first) {
            if !enters(pair[0], other) {
                continue;
            }
            pair = off(pair, other);
            if pair[0].dot(normal) < 0.0 {
                let crease = normal.cross(other).normalize_or_zero();
                pair = arriving.map(|velocity| crease * crease.dot(velocity));
                if faces.except(first).any(|(third, face)| third != second && enters(pair[0], face))
                {
                    return None;
                }
            }
        }
        Some(pair)
    }
}
