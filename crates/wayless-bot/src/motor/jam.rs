//! Backs a bot out of a jam, such as with another who comes the other way along a duct.

use fastrand::Rng;
use glam::{Vec2, Vec3};

/// It is in a jam once it has stayed within this distance for so many seconds.
const CRAMP: (f32, f64) = (32.0, 2.0);
/// It waits so many more if it is this near to its next corner, as at a door or a lift.
const WAIT: f64 = 8.0;
const THERE: f32 = 16.0;
/// The seconds for which the boldest and the meekest bot back off.
const YIELDS: [f64; 2] = [0.4, 2.4];

pub(super) struct Jam {
    rng: Rng,
    /// Each bot has its own, so that the same one of two keeps giving way.
    yields: f64,
    /// Where it has been since when.
    anchor: (Vec3, f64),
    /// The way that it backs off, and until when.
    retreat: (Vec2, f64),
}

impl Jam {
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let yields = YIELDS[0] + rng.f64() * (YIELDS[1] - YIELDS[0]);
        Self { rng, yields, anchor: (Vec3::MAX, 0.0), retreat: (Vec2::ZERO, f64::MIN) }
    }

    /// For a tick in which it does not mean to go anywhere.
    pub fn rest(&mut self) {
        (self.anchor.0, self.retreat.1) = (Vec3::MAX, f64::MIN);
    }

    /// The way to back off, if it should. `ahead` leads to its next corner.
    pub fn way_out(&mut self, position: Vec3, now: f64, ahead: Vec2) -> Option<Vec2> {
        if position.distance(self.anchor.0) > CRAMP.0 || now < self.anchor.1 || now < self.retreat.1
        {
            self.anchor = (position, now);
        } else if now - self.anchor.1 > CRAMP.1 + WAIT * f64::from(ahead.length() < THERE) {
            let aside = Vec2::new(self.rng.f32(), self.rng.f32()) * 2.0 - 1.0;
            self.retreat =
                ((aside - ahead.normalize_or_zero()).normalize_or_zero(), now + self.yields);
        }
        (now < self.retreat.1).then_some(self.retreat.0)
    }
}
