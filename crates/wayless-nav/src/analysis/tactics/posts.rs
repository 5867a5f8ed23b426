//! Spreads posts over the floor.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use wayless_core::data::{Data, Site};
use wayless_geom::{Aabb, Bvh};
use wayless_world::Stance;

use super::Tactics;
use super::sight::Sight;
use crate::{Area, Vector};

/// The spacing grows until there are no more posts than this, since each pair costs a ray.
const MOST: usize = 1024;
const LEAST_SPACING: f32 = 48.0;
/// Floors that are this far apart in height each get their own posts.
const STOREY: f32 = 64.0;
pub(super) const BARRED: Area = Area::UNSAFE.union(Area::CROUCH);

/// A standing position that stands for the floor around it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Post {
    /// The hull's origin.
    pub position: DVec3,
    /// The share of all posts from which it is seen.
    pub exposure: f64,
    /// The share of the routes between places that pass it.
    pub traffic: f64,
}

pub(super) struct Posts {
    pub sites: Vec<Site>,
    pub spacing: f32,
    bvh: Bvh,
}

impl Posts {
    pub fn new(data: &Data) -> Self {
        let floor = &data.floor;
        let is_safe = |&id: &u32| {
            data.standing_of(id).1 && !floor.sectors[id as usize].area.intersects(BARRED)
        };
        let sectors: Vec<u32> = floor.live_sectors().filter(is_safe).collect();
        let fans = sectors.iter().map(|&id| floor.links_of(id)).flat_map(|links| {
            links.iter().map(|link| link.leftness(links[0].from.as_dvec2()) / 2.0)
        });
        let mut spacing = ((fans.sum::<f64>() / MOST as f64).sqrt() as f32).max(LEAST_SPACING);
        let mut sites = spread(data, &sectors, spacing);
        while sites.len() > MOST {
            spacing *= (sites.len() as f32 / MOST as f32).sqrt().max(1.05);
            sites = spread(data, &sectors, spacing);
        }
        Self { bvh: Bvh::new(sites.iter().map(|site| site.position.into())), sites, spacing }
    }

    pub fn position(&self, post: usize) -> Vec3 {
        self.sites[post].position
    }

    /// Visits the posts within so many spacings of `point`, along each axis.
    pub fn around(&self, point: Vec3, spacings: f32, visit: impl FnMut(usize)) {
        self.bvh.touching(&Aabb::from(point).grown(Vec3::splat(spacings * self.spacing)), visit);
    }
}

/// In each cell of a grid, the floor that is nearest to its middle.
fn spread(data: &Data, sectors: &[u32], spacing: f32) -> Vec<Site> {
    let storey = STOREY.max(spacing / 4.0);
    let (floor, spacing, mut cells) = (&data.floor, f64::from(spacing), BTreeMap::new());
    for &sector in sectors {
        let corners = floor.links_of(sector).iter().map(|link| link.from.as_dvec2().extend(0.0));
        let Aabb { min, max } = Aabb::around(corners);
        let [min, max] = [min, max].map(|it| (it.xy().as_dvec2() / spacing).floor().as_ivec2());
        for (x, y) in (min.x..=max.x).flat_map(|x| (min.y..=max.y).map(move |y| (x, y))) {
            let middle = (DVec2::new(x.into(), y.into()) + 0.5) * spacing;
            let spot = floor.nearest_spot(sector, middle);
            let off = (spot.point - middle).abs();
            if off.max_element() >= spacing / 2.0 {
                continue;
            }
            let footing = data.footing_at(data.clear_of_walls(spot, BARRED));
            let cell = (x, y, (footing.height / storey).floor() as i32);
            if cells.get(&cell).is_none_or(|&(least, _)| off.length() < least)
                && data.has_room(footing, Stance::Standing)
            {
                cells.insert(cell, (off.length(), footing.site()));
            }
        }
    }
    cells.into_values().map(|(_, site)| site).collect()
}

impl Tactics {
    /// Every post: at most 1,024.
    pub fn posts(&self) -> impl ExactSizeIterator<Item = Post> {
        (0..self.posts.sites.len()).map(|index| self.post_numbered(index))
    }

    /// The one of [`Tactics::posts`] with this index.
    pub fn post(&self, index: usize) -> Option<Post> {
        (index < self.posts.sites.len()).then(|| self.post_numbered(index))
    }

    fn post_numbered(&self, index: usize) -> Post {
        Post {
            position: self.in_map(self.posts.position(index)),
            exposure: self.views()[index].len() as f64 / self.posts.sites.len() as f64,
            traffic: self.traffic().at_posts[index].into(),
        }
    }

    /// The index, among [`Tactics::posts`], of the one that stands for `position`.
    pub fn post_at<A>(&self, position: impl Vector<A>) -> Option<usize> {
        self.post_near(self.local(position))
    }

    /// The nearest post on the same side of any wall, or else the nearest.
    pub(super) fn post_near(&self, point: Vec3) -> Option<usize> {
        let far = |post| ((self.posts.position(post) - point) * Vec3::new(1.0, 1.0, 2.0)).length();
        let mut near = smallvec::SmallVec::<[(f32, usize); 32]>::new();
        self.posts.around(point, 1.5, |post| near.push((far(post), post)));
        near.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let sight = Sight::of(&self.nav);
        let found = near.iter().find(|it| sight.eyes_meet(point, self.posts.position(it.1)));
        let nearest = || (0..self.posts.sites.len()).min_by(|&a, &b| far(a).total_cmp(&far(b)));
        found.map(|it| it.1).or_else(nearest).filter(|_| point.is_finite())
    }
}
