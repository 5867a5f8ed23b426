//! The convex shapes by which a world differs from its level.

use glam::{IVec3, Vec3, Vec4};
use wayless_geom::{Aabb, Boxes, Plane, grid};
use wayless_world::{Collision, Stance};

use crate::data::Area;

/// What a cutter does to the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// It is solid, and its top is floor.
    Obstacle,
    /// It is solid, and carries floor of its own.
    Mobile,
    /// It is a locked door, which the game already collides with.
    Shut,
    /// It is a breakable mover that is still whole, and its top is floor.
    Pane,
    /// The floor in it gets these flags.
    Paint(Area),
    /// It is a mover that has gone, and the floor in it is no longer in its way.
    Clear,
}

impl Effect {
    /// Whether it is added to the solids that players collide with.
    pub fn is_solid(self) -> bool {
        matches!(self, Self::Obstacle | Self::Mobile)
    }

    /// Whether there is no floor in it.
    pub fn blocks(self) -> bool {
        self.is_solid() || self == Self::Shut
    }

    /// The area of its top, if that is floor.
    pub fn top(self) -> Option<Area> {
        match self {
            Self::Obstacle => Some(Area::OBSTACLE),
            Self::Pane => Some(Area::BREAKABLE),
            _ => None,
        }
    }
}

/// A convex shape that changes the floor of a world.
#[derive(Clone, Debug, PartialEq)]
pub struct Cutter {
    /// What it does there.
    pub effect: Effect,
    /// Grown by the standing hull, and by the lowest.
    pub solids: [Vec<Plane>; 2],
    /// As a point meets it.
    pub bare: Vec<Plane>,
    /// Round the larger of `solids`.
    pub bounds: Aabb,
    /// The panels of its top.
    pub tops: Vec<u32>,

    /// Whether leaps have been looked for round it, since anything near it last changed.
    is_proven: bool,
}

impl Cutter {
    /// One that is not in a world yet.
    pub fn new(effect: Effect, solids: [Vec<Plane>; 2], bare: Vec<Plane>, bounds: Aabb) -> Self {
        Self { effect, solids, bare, bounds, tops: Vec::new(), is_proven: false }
    }

    /// One for each solid of a mover's grown body, moved by `offset` and with `margin` all round.
    pub fn of_body(body: &Collision, offset: Vec3, margin: f32, effect: Effect) -> Vec<Self> {
        let ticks: IVec3 = grid::snap(offset.as_dvec3());
        let of_solid = |solid| {
            let (bounds, equations) = body.solid(solid);
            let planes: Vec<Plane> = Collision::exact(equations)
                .map(|plane| plane.translated(ticks).advanced(margin.into()))
                .collect();
            let bounds = bounds.translated(offset).grown(Vec3::splat(2.0 * margin));
            Self::new(effect, [planes.clone(), planes], Vec::new(), bounds)
        };
        (0..body.parts().0.len()).map(of_solid).collect()
    }

    /// Whether leaps must be looked for round it.
    pub fn is_unproven(&self) -> bool {
        !self.is_proven && (self.effect.top().is_some() || self.effect == Effect::Clear)
    }

    /// Its planes, grown by the hull of `stance`.
    pub fn planes(&self, stance: Stance) -> &[Plane] {
        &self.solids[stance as usize]
    }

    /// Whether a hull at `point` is in it by more than `depth`.
    pub fn holds(&self, stance: Stance, point: Vec3, depth: f32) -> bool {
        self.planes(stance).iter().all(|plane| plane.distance_to(point.into()) < f64::from(-depth))
    }

    /// Its slanting sides, `margin` farther out.
    pub fn sides(&self, margin: f32) -> impl Iterator<Item = Vec4> {
        let is_side = |plane: &&Plane| plane.normal().cmpne(IVec3::ZERO).bitmask() == 0b011;
        self.solids[0].iter().filter(is_side).map(move |plane| {
            let (normal, distance) = plane.equation();
            normal.as_vec3().extend(distance as f32 + margin)
        })
    }
}

/// Slots of cutters.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cutters {
    boxes: Boxes,
    slots: Vec<Option<Cutter>>,
    free: Vec<u32>,
}

impl Cutters {
    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    /// The slot that the next cutter will have.
    pub fn vacancy(&self) -> u32 {
        self.free.last().copied().unwrap_or(self.slots.len() as u32)
    }

    /// Gives the slot that it has taken.
    pub fn insert(&mut self, cutter: Cutter) -> u32 {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() as u32 - 1
        });
        self.boxes.set(slot, cutter.bounds);
        self.slots[slot as usize] = Some(cutter);
        slot
    }

    /// Empties a slot.
    pub fn remove(&mut self, slot: u32) -> Option<Cutter> {
        let cutter = self.slots[slot as usize].take()?;
        self.boxes.set(slot, Aabb::EMPTY);
        self.free.push(slot);
        Some(cutter)
    }

    /// The one in a slot.
    pub fn get(&self, slot: u32) -> Option<&Cutter> {
        self.slots.get(slot as usize)?.as_ref()
    }

    /// Has leaps looked for again round the cutters that touch `bounds`.
    pub fn disprove(&mut self, bounds: &Aabb) {
        for slot in self.boxes.touching(bounds) {
            self.slots[slot as usize].iter_mut().for_each(|cutter| cutter.is_proven = false);
        }
    }

    /// The box and the effect of each cutter that leaps must be looked for round.
    pub fn take_unproven(&mut self) -> Vec<(Aabb, Effect)> {
        let due = |cutter: &mut Cutter| {
            let is_due = cutter.is_unproven();
            cutter.is_proven = true;
            is_due.then_some((cutter.bounds, cutter.effect))
        };
        self.slots.iter_mut().flatten().filter_map(due).collect()
    }

    /// All of them.
    pub fn iter(&self) -> impl Iterator<Item = &Cutter> {
        self.slots.iter().flatten()
    }

    /// Those whose boxes touch `bounds`, with their slots.
    pub fn touching(&self, bounds: Aabb) -> impl Iterator<Item = (u32, &Cutter)> + Clone {
        self.boxes.touching(&bounds).into_iter().filter_map(|slot| Some((slot, self.get(slot)?)))
    }
}
