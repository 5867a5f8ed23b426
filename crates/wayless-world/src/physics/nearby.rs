//! Remembers what is near a player, so that most ticks search no tree.

use glam::{Vec3, Vec3A, Vec4};
use smallvec::SmallVec;
use wayless_geom::Aabb;

use crate::collision::Sweep;
use crate::{Collision, Scene, Trace};

/// Where there are more solids than this, the tree is as quick as a list.
const CAPACITY: usize = 48;
/// The same for a soup, whose triangles are dear to test without their shields.
const SOUP_CAPACITY: usize = 256;
/// How far around a sweep a list reaches. It is more than a step.
const MARGIN: f32 = 24.0;
/// How far ahead a list reaches, in seconds at the player's velocity.
const FORESIGHT: f32 = 0.2;

/// Memory that makes the ticks of one player quick. No result depends on what it holds.
#[derive(Clone, Debug, Default)]
pub struct Scratch {
    /// One list for each stance.
    pub(super) solids: [NearSolids; 2],
    /// For the feeler of edge friction, which reaches too far down to share a list.
    pub(super) below: NearSolids,
    pub(super) regions: NearRegions,
}

/// An [`Aabb`] that is compared in one instruction a corner.
#[derive(Clone, Copy, Debug, Default)]
struct Bounds {
    min: Vec3A,
    max: Vec3A,
}

impl Bounds {
    #[inline]
    fn around(a: Vec3, b: Vec3, margin: f32) -> Self {
        let (a, b) = (Vec3A::from(a), Vec3A::from(b));
        Self { min: a.min(b) - margin, max: a.max(b) + margin }
    }

    #[inline]
    fn touches(&self, other: &Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    #[inline]
    fn encloses(&self, other: &Self) -> bool {
        (self.min.cmple(other.min) & other.max.cmple(self.max)).all()
    }

    fn widened(&self, margin: f32, ahead: Vec3) -> Self {
        let ahead = Vec3A::from(ahead);
        Self {
            min: self.min - margin + ahead.min(Vec3A::ZERO),
            max: self.max + margin + ahead.max(Vec3A::ZERO),
        }
    }

    fn aabb(&self) -> Aabb {
        Aabb { min: self.min.into(), max: self.max.into() }
    }
}

/// The solids of one collision that touch a box.
#[derive(Clone, Debug, Default)]
pub(super) struct NearSolids {
    of: Option<u64>,
    within: Bounds,
    /// With more than its capacity, the list is of no use.
    solids: Vec<NearSolid>,
    capacity: usize,
    /// The last sweep, with its skin. A tick begins with the one that ended the tick before.
    last: Option<([Vec3; 2], f32, Trace)>,
}

#[derive(Clone, Copy, Debug)]
struct NearSolid {
    bounds: Bounds,
    index: crate::collision::SolidId,
    /// The plane that kept the last sweep off it, and will likely keep the next. Or zero.
    shield: Vec4,
}

impl NearSolids {
    /// Sweeps against `collision`. `velocity` only tells which solids are worth remembering.
    #[inline]
    pub(super) fn trace(
        &mut self,
        collision: &Collision,
        [from, to]: [Vec3; 2],
        skin: f32,
        velocity: Vec3,
    ) -> Trace {
        let swept = Bounds::around(from, to, skin);
        if !(self.of == Some(collision.stamp()) && self.within.encloses(&swept)) {
            self.gather(collision, swept.widened(MARGIN, velocity * FORESIGHT));
        }
        if let Some((way, last_skin, trace)) = self.last
            && (way[0], way[1], last_skin) == (from, to, skin)
        {
            return trace;
        }
        let trace = self.sweep(collision, &swept, Sweep::new(from, to, skin));
        self.last = Some(([from, to], skin, trace));
        trace
    }

    #[inline]
    fn sweep(&mut self, collision: &Collision, swept: &Bounds, mut sweep: Sweep) -> Trace {
        let contact = collision.contact();
        if self.solids.len() > self.capacity {
            collision.each(&swept.aabb(), |solid| _ = collision.clip(solid, &mut sweep, contact));
            return sweep.finish();
        }
        for solid in &mut self.solids {
            if solid.bounds.touches(swept) && !sweep.clears(solid.shield) {
                let shield = collision.clip(solid.index, &mut sweep, contact);
                solid.shield = shield.unwrap_or(solid.shield);
            }
        }
        sweep.finish()
    }

    #[inline(never)]
    fn gather(&mut self, collision: &Collision, within: Bounds) {
        (self.of, self.within, self.last) = (Some(collision.stamp()), within, None);
        self.solids.clear();
        self.capacity = if collision.soup().is_some() { SOUP_CAPACITY } else { CAPACITY };
        self.solids.reserve(self.capacity + 1);
        collision.any(&within.aabb(), |index| {
            let Aabb { min, max } = collision.bounds_of(index);
            let bounds = Bounds { min: min.into(), max: max.into() };
            self.solids.push(NearSolid { bounds, index, shield: Vec4::ZERO });
            self.solids.len() > self.capacity
        });
    }
}

/// The triggers and liquids of one scene that may touch a box.
#[derive(Clone, Debug, Default)]
pub(super) struct NearRegions {
    of: Option<(u64, usize)>,
    within: Bounds,
    /// In order.
    pub(super) triggers: SmallVec<[u32; 16]>,
    pub(super) has_liquid: bool,
}

impl NearRegions {
    /// Makes sure that the box holds `point`.
    #[inline]
    pub(super) fn at(&mut self, scene: &Scene, point: Vec3) -> &Self {
        let point = Bounds::around(point, point, 0.0);
        if !(self.of == Some(identity(scene)) && self.within.encloses(&point)) {
            self.gather(scene, point.widened(4.0 * MARGIN, Vec3::ZERO));
        }
        self
    }

    #[inline(never)]
    fn gather(&mut self, scene: &Scene, within: Bounds) {
        let aabb = within.aabb();
        self.triggers.clear();
        scene.trigger_tree().touching(&aabb, |trigger| self.triggers.push(trigger as u32));
        self.triggers.sort_unstable();
        self.has_liquid = scene.liquids.iter().any(|liquid| liquid.touches(&aabb));
        (self.of, self.within) = (Some(identity(scene)), within);
    }
}

#[inline]
fn identity(scene: &Scene) -> (u64, usize) {
    (scene.points.stamp(), scene.triggers.len())
}
