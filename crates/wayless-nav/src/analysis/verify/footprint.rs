//! The floor under a ground volume, found by following links.

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use wayless_core::data::{Data, Floor, Link, MEDIA};
use wayless_core::search::Flood;
use wayless_geom::{Aabb, Plane, Polygon, grid};

use super::subject::{Piece, Subject};
use crate::Area;

/// Half the width that a link is given, so that rounding its plane cannot lose it.
const HAIR: f64 = 1.0 / grid::TICKS;

#[derive(Default)]
pub(super) struct Footprint {
    pub(super) sectors: Vec<u32>,
    /// A point of a link that the volume must not cross: closed, or into another medium.
    pub(super) barrier: Option<DVec3>,
}

impl Footprint {
    /// The floor under `base`, a polygon in the plane of `piece`'s floor. `None` if there is no
    /// floor under the middle of `piece`.
    pub(super) fn new(subject: &Subject, piece: &Piece, base: &Polygon) -> Option<Self> {
        let floor = &subject.data.floor;
        let (mut footprint, mut flood) = (Self::default(), Flood::default());
        flood.push(middle_sector(subject, piece)? as usize);
        while let Some(sector) = flood.pop().map(|it| it as u32) {
            footprint.sectors.push(sector);
            for link in floor.links_of(sector) {
                let Some(crossing) = along(link, base) else { continue };
                let is_alike = |area: Area| {
                    area & MEDIA == piece.stored.area
                        && !area.intersects(Data::too_low_for(subject.stance))
                };
                if !floor.sectors.get(link.right as usize).is_some_and(|it| is_alike(it.area)) {
                    footprint.barrier = Some(crossing.centre());
                } else {
                    flood.push(link.right as usize);
                }
            }
        }
        Some(footprint)
    }

    /// Whether the floor under `base` may be more than a step from its plane.
    pub(super) fn strays(&self, subject: &Subject, base: &Polygon) -> bool {
        let floor = &subject.data.floor;
        self.sectors.iter().any(|&index| {
            let sector = &floor.sectors[index as usize];
            let strays = |corner: DVec3| {
                let over = f64::from(sector.plane_at(corner.xy().as_vec2())) - corner.z;
                over < -subject.step || over + f64::from(sector.bumps) > subject.step
            };
            over(floor, index, base).is_some_and(|part| part.corners().any(strays))
        })
    }
}

/// The part of `piece`'s floor that lies behind all but the first of `planes`.
pub(super) fn base(piece: &Piece, planes: &[Plane]) -> Option<Polygon> {
    // A liquid's surface may cut the floor's plane, but the floor under it is still the volume's.
    let sides: Vec<Plane> =
        planes[1..].iter().copied().filter(|plane| plane.normal().z >= 0).collect();
    Polygon::new(piece.planes[0], &sides)
}

/// The part of `polygon` that is over or under `sector`.
pub(super) fn over(floor: &Floor, sector: u32, polygon: &Polygon) -> Option<Polygon> {
    let mut sides = floor.links_of(sector).iter().filter_map(|link| side(link, 0.0));
    let mut part = polygon.clone();
    sides.all(|plane| part.clip(&plane)).then_some(part)
}

/// The part of `polygon` that is over or under `link`.
pub(super) fn along(link: &Link, polygon: &Polygon) -> Option<Polygon> {
    let way = link.span().normalize_or_zero();
    let (from, to) = (link.from.as_dvec2(), link.to.as_dvec2());
    let strip = [
        side(link, HAIR)?,
        side(link, -HAIR)?.reversed(),
        vertical(way, to, 0.0)?,
        vertical(-way, from, 0.0)?,
    ];
    let mut part = polygon.clone();
    strip.iter().all(|plane| part.clip(plane)).then_some(part)
}

fn side(link: &Link, margin: f64) -> Option<Plane> {
    vertical(-link.span().perp().normalize_or_zero(), link.from.as_dvec2(), margin)
}

fn vertical(normal: DVec2, through: DVec2, margin: f64) -> Option<Plane> {
    let point = grid::snap(through.extend(0.0));
    Some(Plane::enclosing(normal.extend(0.0), [point])?.advanced(margin))
}

fn middle_sector(subject: &Subject, piece: &Piece) -> Option<u32> {
    let (floor, middle) = (&subject.data.floor, base(piece, &piece.planes)?.centre());
    let column = Aabb::around([middle]).grown(Vec3::Z * (subject.step as f32 + 1.0));
    let mut found = Vec::new();
    floor.bvh.touching(&column, |index| {
        if floor.links_of(index as u32).iter().all(|link| link.leftness(middle.xy()) >= 0.0) {
            let height = floor.sectors[index].plane_at(middle.xy().as_vec2());
            found.push(((f64::from(height) - middle.z).abs().to_bits(), index as u32));
        }
    });
    found.into_iter().min().map(|(_, sector)| sector)
}
