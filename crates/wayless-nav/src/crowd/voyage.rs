//! A ride on an object, from one dock to another.

use glam::{Vec3, Vec3Swizzles};
use wayless_world::Stance;

use super::slide::slide;
use super::way::THERE;
use crate::data::{CLEARANCE, Footing, Site};
use crate::route::{Goal, QueryMemory};
use crate::world::Ride;
use crate::{Area, Filter, World};

#[derive(Default)]
pub(super) struct Voyage {
    under_way: Option<(Ride, Leg)>,
    /// Those of the walk across the deck, in the object's frame, last first.
    turns: Vec<Site>,
}

#[derive(Clone, Copy)]
enum Leg {
    Board,
    Cross(Footing),
    Alight,
}

impl Voyage {
    pub fn begin(&mut self, ride: Ride) {
        self.under_way = Some((ride, Leg::Board));
    }

    pub fn end(&mut self) {
        self.under_way = None;
    }

    #[inline]
    pub fn is_under_way(&self) -> bool {
        self.under_way.is_some()
    }

    /// Where one who is `at` a point is after a `stride`. `None` once it is ashore, at either end.
    pub fn sail(
        &mut self,
        world: &World,
        at: Vec3,
        stride: f64,
        memory: &mut QueryMemory,
    ) -> Option<Vec3> {
        let (ride @ Ride { object, gangways: [on, off] }, leg) = self.under_way.take()?;
        let (place, deck) = (world.place_of(object)?, world.object(object)?.0.nav());
        let carried = |own: Vec3| place.transform_point3(own.into()).as_vec3();
        let is_at = |point: Vec3| f64::from(point.xy().distance(at.xy())) < THERE;
        let [may_board, may_alight] = [on, off].map(|it| world.is_docked(object, it.dock));
        let (leg, next) = match leg {
            Leg::Board if may_board && !is_at(carried(on.deck.position)) => {
                (leg, gangway(world, at, carried(on.deck.position), stride))
            }
            Leg::Alight if is_at(off.shore) => return None,
            Leg::Alight if may_alight => (leg, gangway(world, at, off.shore, stride)),
            // If the object leaves too soon, whoever has a foot ashore stays there.
            Leg::Board | Leg::Alight => {
                let is_ashore = world.nav().data.is_safe(at) && !may_board;
                let footing = world.deck_under(object, at).filter(|_| !is_ashore)?;
                let mut query = deck.query_with(std::mem::take(memory));
                let filter = Filter::default().on_foot();
                let route = query.between(footing.site(), Goal::Site(off.deck), &filter);
                self.turns.clear();
                self.turns
                    .extend(route.iter().flat_map(|it| it.steps.iter().rev().map(|step| step.to)));
                let is_found = route.is_ok();
                *memory = query.into_memory();
                is_found.then(|| (Leg::Cross(footing), carried(footing.position())))?
            }
            Leg::Cross(footing) => {
                let way = |turn: &Site| turn.position.xy().as_dvec2() - footing.spot.point;
                self.turns.pop_if(|turn| way(turn).length() < THERE);
                let way = self.turns.last().map(way).unwrap_or_default().clamp_length_max(stride);
                let spot = slide(&deck.data.floor, (footing.spot, way), Area::UNSAFE, |end| end);
                let footing = deck.data.footing_at(spot);
                let leg = if self.turns.is_empty() && may_alight {
                    Leg::Alight
                } else {
                    Leg::Cross(footing)
                };
                (leg, carried(footing.position()))
            }
        };
        self.under_way = Some((ride, leg));
        Some(next)
    }
}

/// A stride between the level and a deck, where no sector has the height.
fn gangway(world: &World, at: Vec3, to: Vec3, stride: f64) -> Vec3 {
    let data = &world.nav().data;
    let (point, step) = (at.xy().move_towards(to.xy(), stride as f32), data.index.step);
    let top =
        data.scene.solids(Stance::Standing).top_between(point, at.z - step - 1.0, at.z + step);
    point.extend(top.map_or(at.z, |top| top + CLEARANCE))
}
