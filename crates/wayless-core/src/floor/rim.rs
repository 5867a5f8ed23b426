//! The edges at which safe floor ends without a wall, and the room to move about near them.

use glam::{Vec2, Vec3, Vec3Swizzles};
use wayless_geom::Aabb;

use crate::data::{Area, Data, Link, Site};
use crate::tuning::{INSET, NEAR, STANDOFF};

/// A link has no more rims than this, since each traversal's end sees all the others.
const MAX_RIMS: f32 = 32.0;
/// The outermost keep this far from its ends, so that a start that slips is still behind the link.
const CORNER: f32 = 6.0 * INSET;
/// The share of the room that takes a walk up to an edge, but not on to it.
const ALL: f32 = 0.99;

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

impl Rim {
    /// The point that is `distance` farther out, at the same height.
    pub fn out(&self, distance: f32) -> Vec3 {
        self.site.position + (self.outward * distance).extend(0.0)
    }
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

    fn rims_along(&self, link: &Link, span: [f32; 2], spacing: f32) -> impl Iterator<Item = Rim> {
        let (along, length) = ((link.to - link.from).normalize(), span[1] - span[0]);
        let count = (length / spacing).ceil().min(MAX_RIMS);
        let middles = (0..count as u32).map(move |cell| (cell as f32 + 0.5) * length / count);
        let ends = [CORNER, length - CORNER].into_iter().filter(move |_| length > spacing / 2.0);
        middles.chain(ends).map(move |distance| {
            let point = link.from + along * (span[0] + distance) + along.perp() * INSET;
            let spot = self.floor.nearest_spot(link.left, point.as_dvec2());
            let beyond = self.floor.sectors.get(link.right as usize).map(|sector| sector.area);
            Rim { site: self.footing_at(spot).site(), outward: -along.perp(), beyond }
        })
    }

    /// Walks from `site` along `way`, but uses no more than `share` of the room that there is.
    pub fn moved(&self, site: Site, way: Vec2, share: f32) -> Site {
        let spot = self.footing_of(site).spot;
        let barred = Area::UNSAFE | (Area::CROUCH - self.area_of(site));
        let way = way * self.walk_along(spot, way / share, barred).fraction as f32;
        self.footing_along(spot, way, barred).site()
    }

    /// A site to aim a landing at: some way on from `site`, and away from the edges on either side.
    pub fn landing(&self, site: Site, heading: Vec2) -> Site {
        let site = self.moved(site, heading * STANDOFF.on(self), 0.5);
        let aside = heading.perp() * 2.0 * NEAR.on(self);
        let [left, right] = [aside, -aside].map(|way| self.moved(site, way, ALL).position.xy());
        self.moved(site, left.midpoint(right) - site.position.xy(), ALL)
    }
}
