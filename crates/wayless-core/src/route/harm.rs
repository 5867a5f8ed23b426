//! The damage of a route: falls, hazards, and holding one's breath for too long.

use glam::Vec3;
use wayless_world::{Hazard, Physics, Stance};

use super::Step;
use super::pace::{Pace, stretches};
use crate::data::{Area, Data, NONE, Site, Traversal, TraversalKind};
use crate::floor::Spot;

/// The distance between two looks for a hazard, in local units: a quarter of a hull's width.
const HAZARD_STRIDE: f32 = 8.0;
/// And between two looks for air.
const WATER_STRIDE: f32 = 32.0;
/// No straight move is looked at more often than this.
const MOST_LOOKS: f32 = 512.0;
/// Wading and the turns in a hazard make a walk this many times as slow as a run.
const WADING: f32 = 1.2;

/// What an agent has suffered since the start of a route.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Harm {
    pub(super) damage: f32,
    /// The seconds since its last breath.
    pub(super) under: f32,
    /// Whether it has been in a hazard.
    pub(super) has_waded: bool,
}

/// What one step does to any agent, whatever that has suffered before.
#[derive(Clone, Copy, Default)]
pub(super) struct Exposure {
    /// Of falls, of hazards, and of the dives that begin within the step.
    pub(super) damage: f32,
    /// The seconds under water before the first breath.
    first_dive: f32,
    /// The seconds since the last breath, if the step has one.
    last_dive: Option<f32>,
    /// The seconds in hazards that no route enters by choice.
    pub(super) trespass: f32,
    pub(super) wades: bool,
}

/// Works out harm under one [`Pace`].
pub(super) struct Assessor<'a> {
    data: &'a Data,
    pace: &'a Pace<'a>,
    physics: Physics<'a>,
}

impl Harm {
    /// Whether no way on is worse after this than after `other`, to a point of damage and half a
    /// second of air. Finer differences would only multiply the ways that a search keeps.
    #[inline]
    pub(super) fn is_no_worse_than(&self, other: &Self) -> bool {
        self.damage.ceil() <= other.damage.ceil()
            && (2.0 * self.under).ceil() <= (2.0 * other.under).ceil()
    }

    /// Of an agent who sets out from `start`.
    pub(super) fn at_start(pace: &Pace, start: Site) -> Self {
        let data = pace.data;
        let breath = data.header.profile.movement.water.breath.unwrap_or(0.0);
        let under = (breath - pace.filter.air as f32).max(0.0).min(breath);
        let has_waded = data.area_of(start).contains(Area::HAZARD);
        let dose =
            || data.physics().hazard_at(start.position, Stance::Standing, pace.filter.team).dose;
        Self { damage: if has_waded { dose() } else { 0.0 }, under, has_waded }
    }

    /// Of `steps`, which take `seconds`.
    #[inline]
    pub(super) fn of_route(pace: &Pace, start: Site, steps: &[Step], seconds: f32) -> Self {
        let data = pace.data;
        let (mut harm, mut at) = (Self::at_start(pace, start), start);
        let breath = data.header.profile.movement.water.breath.filter(|_| data.scene.has_water());
        let has_air = breath.is_none_or(|breath| harm.under + seconds * pace.dawdling <= breath);
        if has_air && pace.barred.contains(Area::HAZARD) {
            let traversals =
                steps.iter().filter_map(|it| data.traversals.get(it.traversal as usize));
            harm.damage += traversals.map(dry_damage).sum::<f32>();
            return harm;
        }
        let assessor = Assessor::new(pace);
        for step in steps {
            (harm, at) = (harm.after(data, &assessor.exposure(at, step)), step.to);
        }
        harm
    }

    #[inline]
    pub(super) fn after(self, data: &Data, step: &Exposure) -> Self {
        let held = self.under + step.first_dive;
        Self {
            damage: self.damage + step.damage + (drowning(data, held) - drowning(data, self.under)),
            under: step.last_dive.unwrap_or(held),
            has_waded: self.has_waded || step.wades,
        }
    }
}

impl Exposure {
    fn pass(&mut self, data: &Data, seconds: f32, breathes: bool) {
        match &mut self.last_dive {
            _ if breathes => self.last_dive = Some(0.0),
            Some(under) => {
                self.damage += drowning(data, *under + seconds) - drowning(data, *under);
                *under += seconds;
            }
            None => self.first_dive += seconds,
        }
    }
}

impl<'a> Assessor<'a> {
    pub(super) fn new(pace: &'a Pace) -> Self {
        let data = pace.data;
        Self { data, pace, physics: data.physics() }
    }

    pub(super) fn exposure(&self, from: Site, step: &Step) -> Exposure {
        let mut exposure = Exposure::default();
        if let Some(orders) = self.data.traversals.get(step.traversal as usize) {
            self.traverse(orders, step.to, &mut exposure);
        } else if from.is_afloat() || step.to.is_afloat() {
            let seconds = from.position.distance(step.to.position) * self.pace.swimming;
            self.swim([from.position, step.to.position], seconds, &mut exposure);
        } else if step.even.is_some_and(|area| !self.may_harm(area)) {
            exposure.last_dive = Some(0.0);
        } else {
            self.walk([from, step.to], &mut exposure);
        }
        exposure
    }

    /// One who crouches can drown in water that is too shallow to swim in.
    pub(super) fn may_harm(&self, area: Area) -> bool {
        area.intersects(Area::WATER | Area::HAZARD)
            || self.pace.stance(area) == Stance::Crouched && self.data.scene.has_water()
    }

    fn breathes_at(&self, site: Site) -> bool {
        let area = self.data.area_of(site);
        !self.may_harm(area) || self.physics.breathes_at(site.position, self.pace.stance(area))
    }

    /// Only a swim's path is known. Any other traversal is under water all the way, if an end is.
    fn traverse(&self, orders: &Traversal, to: Site, exposure: &mut Exposure) {
        // A search takes a press and the door that it opens as one step.
        let opened = self.data.opened_by(orders).filter(|_| to != orders.to);
        let seconds = if opened.is_some() { orders.seconds } else { orders.own_seconds() };
        exposure.damage += dry_damage(orders) + opened.map_or(0.0, dry_damage);
        if orders.kind == TraversalKind::Swim {
            return self.swim([orders.from.position, to.position], seconds, exposure);
        }
        let breathes = [orders.from, to].map(|end| self.breathes_at(end));
        exposure.pass(self.data, 0.0, breathes[0]);
        exposure.pass(self.data, seconds * self.pace.dawdling, breathes == [true; 2]);
        exposure.pass(self.data, 0.0, breathes[1]);
    }

    fn swim(&self, [from, to]: [Vec3; 2], seconds: f32, exposure: &mut Exposure) {
        let looks = (from.distance(to) / WATER_STRIDE).ceil().clamp(1.0, MOST_LOOKS);
        for look in 1..=looks as u32 {
            let point = from.lerp(to, look as f32 / looks);
            let breathes = self.physics.breathes_at(point, Stance::Standing);
            self.endure(seconds / looks, breathes, exposure);
        }
    }

    fn walk(&self, ends: [Site; 2], exposure: &mut Exposure) {
        let (data, length) = (self.data, ends[0].position.distance(ends[1].position));
        let [from, to] = ends.map(|end| data.footing_of(end).spot);
        let (mut spot, mut dose) =
            (from, self.hazard_at(ends[0].position, data.area_of(ends[0])).dose);
        stretches(data, ends, |area, since, until| {
            if !self.may_harm(area) {
                dose = 0.0;
                return exposure.pass(data, 0.0, true);
            }
            let span = length * (until - since) as f32;
            let stride = if area.contains(Area::HAZARD) { HAZARD_STRIDE } else { WATER_STRIDE };
            let looks = (span / stride).ceil().min(MOST_LOOKS);
            let seconds = self.pace.seconds(area) * span / looks;
            for look in 0..looks as u32 {
                let share = since + (until - since) * f64::from((look as f32 + 0.5) / looks);
                let point = from.point.lerp(to.point, share);
                spot = Spot { sector: data.floor.walk(spot, point, |_, _| true).sector, point };
                let position = data.footing_at(spot).position();
                let breathes = self.physics.breathes_at(position, self.pace.stance(area));
                self.endure(seconds, breathes, exposure);
                let hazard = self.hazard_at(position, area);
                exposure.damage += hazard.rate * seconds * WADING * self.pace.dawdling;
                if hazard.dose > std::mem::replace(&mut dose, hazard.dose) {
                    exposure.damage += hazard.dose;
                }
                if area.contains(Area::HAZARD) {
                    exposure.wades = true;
                    // What a hazard that the game has painted does is not known.
                    let is_barred = hazard.is_impassable || hazard.rate == 0.0;
                    exposure.trespass += if is_barred { seconds } else { 0.0 };
                }
            }
        });
    }

    /// A breath counts only from the end of the `seconds` in which it is found.
    fn endure(&self, seconds: f32, breathes: bool, exposure: &mut Exposure) {
        if !breathes || exposure.last_dive != Some(0.0) {
            exposure.pass(self.data, seconds * self.pace.dawdling, false);
        }
        exposure.pass(self.data, 0.0, breathes);
    }

    /// The floor's flags are for the standing hull, which touches all that the crouched one does.
    fn hazard_at(&self, position: Vec3, area: Area) -> Hazard {
        if !area.contains(Area::HAZARD) {
            return Hazard::default();
        }
        self.physics.hazard_at(position, Stance::Standing, self.pace.filter.team)
    }
}

/// A traversal's damage, without the drowning that a long swim had when it was proven.
#[inline]
fn dry_damage(orders: &Traversal) -> f32 {
    let swims = matches!(orders.kind, TraversalKind::Swim | TraversalKind::WaterExit);
    if swims { 0.0 } else { orders.damage }
}

/// The damage of `seconds` without a breath.
#[inline]
fn drowning(data: &Data, seconds: f32) -> f32 {
    let movement = &data.header.profile.movement;
    let (over, dose) =
        (seconds - movement.water.breath.unwrap_or(f32::INFINITY), movement.water.drowning);
    if over > 0.0 { (over / dose.interval.max(movement.tick)).ceil() * dose.damage } else { 0.0 }
}

impl Step {
    /// Whether it is a walk that meets a hazard.
    pub fn wades(&self, data: &Data, from: Site) -> bool {
        let is_walk = self.traversal == NONE && !from.is_afloat() && !self.to.is_afloat();
        let mut wades = false;
        if is_walk {
            stretches(data, [from, self.to], |area, _, _| wades |= area.contains(Area::HAZARD));
        }
        wades
    }
}
