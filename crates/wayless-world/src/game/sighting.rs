//! Puts a mover where the real game shows it.

use std::f64::consts::TAU;

use glam::{DVec3, Vec3};

use super::{Game, GameState};
use crate::logic::{Motion, next_stop};
use crate::{MoverKind, Phase, Reset, Scene, Stop};

/// A mover as the real game shows it, in local coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sighting {
    /// Its offset from its shapes.
    pub offset: Vec3,
    /// Units a second.
    pub velocity: Vec3,
    /// If it stands still, for how many seconds it has.
    pub still_for: f32,
    /// For one that turns: the degrees about its hinge from its shapes, and the degrees a second.
    pub turn: Option<[f32; 2]>,
    /// Whether it is broken, or switched away.
    pub is_gone: bool,
}

impl Sighting {
    /// A mover under way.
    pub fn moving(offset: Vec3, velocity: Vec3) -> Self {
        Self { offset, velocity, still_for: 0.0, turn: None, is_gone: false }
    }

    /// A mover that stopped `seconds` ago.
    pub fn still(offset: Vec3, seconds: f32) -> Self {
        Self { still_for: seconds.max(0.0), ..Self::moving(offset, Vec3::ZERO) }
    }
}

impl Game<'_> {
    /// Puts the mover with this index at the point of its course that best fits `seen`, from which
    /// it goes on by its own rules. Nobody is pushed.
    pub fn sight(&mut self, index: usize, seen: &Sighting) {
        let Some(mover) = self.physics.scene().movers.get(index) else { return };
        if !(seen.offset + seen.velocity + seen.turn.unwrap_or_default().iter().sum::<f32>())
            .is_finite()
        {
            return;
        }
        let before = self.logic.motions[index];
        let motion = before.fitted(&mover.kind, seen);
        self.put(index, (motion.offset(mover), motion.turn(&mover.kind)));
        self.state.placed = None;
        let logic = &mut self.state.logic;
        if matches!(mover.kind, MoverKind::Button(_)) {
            logic.put(self.physics.scene(), index, motion);
        } else {
            logic.motions[index] = motion;
        }
        logic.revision = logic.revision.wrapping_add(u32::from(motion.phase != before.phase));
    }
}

impl GameState {
    /// Whether the mover with this index is already as `seen` has it, to within a tick or so.
    pub fn agrees_with(&self, scene: &Scene, index: usize, seen: &Sighting) -> bool {
        let (Some(mover), Some(own)) = (scene.movers.get(index), self.logic.motions.get(index))
        else {
            return true;
        };
        let fit = own.fitted(&mover.kind, seen);
        (fit.phase, fit.stop) == (own.phase, own.stop)
            && (fit.is_reversed == own.is_reversed || fit.phase == Phase::Rest)
            && (fit.progress - own.progress).abs() < 0.002
            && fit.shove.abs_diff_eq(own.shove, 0.5)
    }
}

impl Motion {
    fn fitted(mut self, kind: &MoverKind, seen: &Sighting) -> Self {
        let turn = seen.turn.map(|turn| turn.map(f64::from));
        let running = |spin: f64| if spin == 0.0 { Phase::Rest } else { Phase::Going };
        let changed = |is_so: bool| if is_so { Phase::Active } else { Phase::Rest };
        match (kind, kind.slide(), turn) {
            // One that does not travel shows nothing of its state.
            (_, Some(slide), _) if slide.rest == slide.active => {}
            (_, Some(slide), _) => {
                let share = share_along([slide.rest, slide.active], seen.offset);
                let speed = seen.velocity.as_dvec3().dot(slide.active - slide.rest);
                self.fit_shuttle([share, speed], slide.reset, seen);
            }
            (&MoverKind::RotatingDoor { angle, reset, .. }, _, Some([degrees, spin])) => {
                let side = if degrees.abs() > 0.01 { degrees } else { spin };
                self.is_reversed = side * angle < 0.0;
                let share = (degrees / angle).abs().min(1.0);
                self.fit_shuttle([share, spin * side], reset, seen);
            }
            (&MoverKind::Rotating { speed, .. }, _, Some([degrees, spin])) => {
                self.progress = (degrees / 360f64.copysign(speed)).rem_euclid(1.0);
                self.phase = running(spin);
            }
            (&MoverKind::Pendulum { angles: [from, to], .. }, _, Some([degrees, spin]))
                if spin != 0.0 =>
            {
                let out =
                    libm::acos((1.0 - 2.0 * (degrees - from) / (to - from)).clamp(-1.0, 1.0)) / TAU;
                self.progress = if spin * (to - from) > 0.0 { out } else { 1.0 - out };
                self.phase = Phase::Going;
            }
            (MoverKind::Train { stops, loops_to }, ..) => self.fit_path(stops, *loops_to, seen),
            (&MoverKind::Bobbing { amplitude, period, phase }, ..) => {
                let sine = seen.offset.as_dvec3().dot(amplitude);
                let cosine = seen.velocity.as_dvec3().dot(amplitude) * period / TAU;
                self.progress = (libm::atan2(sine, cosine) / TAU + phase).rem_euclid(1.0);
            }
            (MoverKind::Breakable { .. }, ..) => self.phase = changed(seen.is_gone),
            (&MoverKind::Toggled { present }, ..) => self.phase = changed(seen.is_gone == present),
            (MoverKind::Pushable { .. }, ..) => self.shove = seen.offset,
            _ => {}
        }
        self
    }

    /// From its share of the way to its active end, and its speed that way.
    fn fit_shuttle(&mut self, [share, speed]: [f64; 2], reset: Reset, seen: &Sighting) {
        (self.phase, self.progress) = match speed {
            speed if speed > 0.0 => (Phase::Going, share),
            speed if speed < 0.0 => (Phase::Returning, share),
            _ if share > 0.5 => (Phase::Active, 1.0),
            _ => (Phase::Rest, 0.0),
        };
        self.parked &= self.phase == Phase::Active;
        self.wait = match reset {
            Reset::After(wait) if self.phase == Phase::Active && !self.parked => {
                let left = wait - f64::from(seen.still_for);
                // One that has outstayed its wait is being held open.
                if left > 0.0 { left } else { self.wait.min(wait) }
            }
            _ => f64::INFINITY,
        };
    }

    fn fit_path(&mut self, stops: &[Stop], loops_to: Option<usize>, seen: &Sighting) {
        let (offset, velocity) = (seen.offset.as_dvec3(), seen.velocity.as_dvec3());
        let is_still = velocity == DVec3::ZERO;
        let fit = |stop: usize| {
            let from = stops[stop].offset;
            let to = next_stop(stop, stops, loops_to).map_or(from, |next| stops[next].offset);
            let share = if is_still { 0.0 } else { share_along([from, to], seen.offset) };
            // A path may run both ways along one line.
            let turn = (to - from).normalize_or_zero().distance(velocity.normalize_or_zero());
            (from.lerp(to, share).distance(offset) + turn, stop, share)
        };
        let Some((_, stop, share)) = (0..stops.len()).map(fit).min_by(|a, b| a.0.total_cmp(&b.0))
        else {
            return;
        };
        (self.stop, self.progress) = (stop, share);
        (self.phase, self.wait) = if is_still {
            (Phase::Rest, (stops[stop].wait - f64::from(seen.still_for)).max(0.0))
        } else {
            (Phase::Going, 0.0)
        };
    }
}

fn share_along([from, to]: [DVec3; 2], point: Vec3) -> f64 {
    let way = to - from;
    ((point.as_dvec3() - from).dot(way) / way.length_squared().max(1e-9)).clamp(0.0, 1.0)
}
