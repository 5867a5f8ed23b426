//! Uniformly random positions on the floor.

use std::cell::RefCell;

use glam::{DVec2, DVec3};
use wayless_core::data::{Data, Floor, Link};
use wayless_core::floor::Spot;
use wayless_core::search::Flood;
use wayless_geom::Aabb;
use wayless_world::Stance;

use super::Standpoint;
use crate::{Area, Nav};

/// A draw that misses is repeated at most this often.
const MAX_DRAWS: usize = 4096;

thread_local! {
    /// Kept, so that a draw allocates nothing once warm.
    static FLOOD: RefCell<Flood> = RefCell::default();
}

/// For each link, the area in plan of all triangles up to and with the one between it and its
/// sector's first corner.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lottery(Vec<f64>);

impl Lottery {
    fn new(data: &Data) -> Self {
        let floor = &data.floor;
        let tickets = floor.links.iter().enumerate().scan(0.0, |sum, (index, link)| {
            let sector = &floor.sectors[link.left as usize];
            if sector.links.range().contains(&index)
                && data.standing_of(link.left).1
                && !sector.area.intersects(Area::UNSAFE | Area::CROUCH)
            {
                *sum += link.leftness(apex(floor, link)).max(0.0);
            }
            Some(*sum)
        });
        Self(tickets.collect())
    }
}

fn apex(floor: &Floor, link: &Link) -> DVec2 {
    floor.links_of(link.left)[0].from.as_dvec2()
}

impl Nav {
    /// A position on safe, reachable floor where the standing hull fits, each as likely as any
    /// other. `random` gives numbers from 0 to 1, and the same numbers give the same position.
    pub fn random_position(&self, mut random: impl FnMut() -> f64) -> Option<DVec3> {
        let floor = &self.data.floor;
        let Lottery(tickets) = self.annex.lottery.get_or_init(|| Lottery::new(&self.data));
        let total = tickets.last().filter(|&&total| total > 0.0)?;
        let mut draw = || {
            let ticket = total * random();
            let link = floor.links.get(tickets.partition_point(|&sum| sum <= ticket))?;
            let on_link = link.from.as_dvec2() + link.span() * random();
            let spot =
                floor.nearest_spot(link.left, apex(floor, link).lerp(on_link, random().sqrt()));
            let footing =
                self.data.footing_at(self.data.clear_of_edges(spot, Area::UNSAFE | Area::CROUCH));
            self.data.has_room(footing, Stance::Standing).then_some(footing)
        };
        (0..MAX_DRAWS)
            .find_map(|_| draw())
            .map(|footing| self.to_map(footing.position(), Stance::Standing))
    }
}

impl Standpoint<'_> {
    /// A random position that one can safely walk to without going farther than `radius` away in
    /// plan, each as likely as any other. `random` gives numbers from 0 to 1.
    pub fn random_position(&self, radius: f64, mut random: impl FnMut() -> f64) -> DVec3 {
        let (data, centre) = (&self.nav.data, self.footing.spot.point);
        let radius = radius * data.header.frame.scale();
        let (mut boxes, mut total) =
            (smallvec::SmallVec::<[(f64, u32, [DVec2; 2]); 64]>::new(), 0.0);
        self.sectors_near(radius, |sector| {
            let corners =
                data.floor.links_of(sector).iter().map(|link| link.from.as_dvec2().extend(0.0));
            let Aabb { min, max } = Aabb::around(corners);
            let (min, max) = (
                min.truncate().as_dvec2().max(centre - radius),
                max.truncate().as_dvec2().min(centre + radius),
            );
            total += (max - min).max(DVec2::ZERO).element_product();
            boxes.push((total, sector, [min, max]));
        });
        let mut draw = || {
            let ticket = total * random();
            let &(_, sector, [min, max]) =
                boxes.get(boxes.partition_point(|entry| entry.0 <= ticket))?;
            let point = min + (max - min) * DVec2::new(random(), random());
            let inside = data.floor.holds(sector, point);
            let spot = inside.then(|| data.clear_of_edges(Spot { sector, point }, self.barred))?;
            Some(data.footing_at(spot)).filter(|&footing| {
                spot.point.distance(centre) <= radius && data.has_room(footing, self.stance)
            })
        };
        let footing = (0..MAX_DRAWS).find_map(|_| draw()).unwrap_or(self.footing);
        self.nav.to_map(footing.position(), self.stance)
    }

    fn sectors_near(&self, radius: f64, mut visit: impl FnMut(u32)) {
        let (floor, Spot { sector, point }) = (&self.nav.data.floor, self.footing.spot);
        let leads_on = |link: &&Link| {
            floor.is_open(link, self.barred) && link.nearest(point).distance(point) < radius
        };
        FLOOD.with_borrow_mut(|flood| {
            flood.clear();
            flood.push(sector as usize);
            while let Some(sector) = flood.pop() {
                visit(sector as u32);
                let open = floor.links_of(sector as u32).iter().filter(leads_on);
                flood.extend(open.map(|link| link.right as usize));
            }
        });
    }
}
