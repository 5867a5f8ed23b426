//! The edges at which safe floor ends without a wall, and the room to move about near them.

use glam::{Vec2, Vec3Swizzles};
use wayless_geom::Aabb;

use crate::data::{Area, Data, Link, Site};

/// A link has no more rims than this, since each traversal's end sees all the others.
const MAX_RIMS: f32 = 32.0;

/// A point just inside an edge at which safe floor ends without a wall.
#[derive(Clone, Copy)]
pub struct Rim {
    /// The point.
    pub site: Site,
    /// The edge's unit normal.
    pub outward: Vec2,
    /// The floor beyond, or `None` at a ledge.
    pub beyond: Option<Area>,
}

impl Data {
    /// Rims along a link, about `spacing` apart.
    pub fn rims_on(&self, link: &Link, spacing: f32) -> impl Iterator<Item = Rim> {
        self.rims_along(link, [0.0, link.from.distance(link.to)], spacing)
    }

    /// Like [`Data::rims_on`], for the stretch of a link that is abreast of `bounds`.
    pub fn rims_within(
        &self,
        link: &Link,
        bounds: &Aabb,
        spacing: f32,
    ) -> impl Iterator<Item = Rim> {
        let (along, length) = (link.to - link.from).normalize_and_length();
        let middle = along.dot(bounds.centre().xy() - link.from);
        let half = along.abs().dot((bounds.max - bounds.min).xy()) / 2.0;
        let span = [middle - half, middle + half].map(|end| end.clamp(0.0, length));
        self.rims_along(link, span, spacing).filter(|rim| bounds.touches(&rim.site.position.into()))
    }

    fn rims_along(
        &self,
        link: &Link,
        [start, end]: [f32; 2],
        spacing: f32,
    ) -> impl Iterator<Item = Rim> {
        let (along, length) = ((link.to - link.from).normalize(), end - start);
        let count = (length / spacing).ceil().min(MAX_RIMS);
        let middles = (0..count as u32).map(move |cell| (cell as f32 + 0.5) * length / count);
        let ends = [3.0, length - 3.0].into_iter().filter(move |_| length > spacing / 2.0);
        middles.chain(ends).map(move |distance| {
            let point = link.from + along * (start + distance) + along.perp() * 0.5;
            let spot = self.floor.nearest_spot(link.left, point.as_dvec2());
            let beyond = self.floor.sectors.get(link.right as usize).map(|sector| sector.area);
            Rim { site: self.footing_at(spot).site(), outward: -along.perp(), beyond }
        })
    }

    /// Walks from `site` along `way`, but uses no more than `share` of the room that there is.
    pub fn moved(&self, site: Site, way: Vec2, share: f32) -> Site {
        let spot = self.footing_of(site).spot;
        let barred = Area::UNSAFE | (Area::CROUCH - self.area_of(site));
        let walk = |way: Vec2| {
            self.floor
                .walk(spot, spot.point + way.as_dvec2(), |link, _| self.floor.is_open(link, barred))
        };
        let way = way * walk(way / share).fraction as f32;
        self.footing_at(self.floor.nearest_spot(walk(way).sector, spot.point + way.as_dvec2()))
            .site()
    }

    /// A site to aim a landing at: some way on from `site`, and away from the edges on either side.
    pub fn landing(&self, site: Site, heading: Vec2) -> Site {
        let site = self.moved(site, heading * 20.0, 0.5);
        let [left, right] = [1.0, -1.0]
            .map(|side| self.moved(site, heading.perp() * side * 24.0, 0.99).position.xy());
        self.moved(site, left.midpoint(right) - site.position.xy(), 0.99)
    }
}
