//! From a caller's position or place to an end of a route.

use glam::{DVec3, Vec3};
use wayless_world::{LiquidKind, Place, Vector};
use xxhash_rust::xxh3::xxh3_64;

use super::{End, Filter, RouteError, Step};
use crate::data::{Area, Data, Role, Site, Touch, Traversal};

/// One end of a route: a position, or a place of the level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    position: DVec3,
    /// For a place, the hash of its class: two may share an origin.
    class: Option<u64>,
}

impl From<DVec3> for Target {
    #[inline]
    fn from(position: DVec3) -> Self {
        Self { position, class: None }
    }
}

impl From<Vec3> for Target {
    fn from(position: Vec3) -> Self {
        position.as_dvec3().into()
    }
}

impl From<[f64; 3]> for Target {
    fn from(position: [f64; 3]) -> Self {
        DVec3::from(position).into()
    }
}

impl From<&Place> for Target {
    fn from(place: &Place) -> Self {
        Self { position: place.origin, class: Some(xxh3_64(place.class.as_bytes())) }
    }
}

/// What can be an end of a route: any [`Vector`], a `&Place` or a [`Target`]. `K` is inferred.
pub trait IntoTarget<K> {
    /// Itself as a [`Target`].
    fn into_target(self) -> Target;
}

impl<T: Vector<S>, S> IntoTarget<[S; 3]> for T {
    #[inline]
    fn into_target(self) -> Target {
        self.to_dvec3().into()
    }
}

impl IntoTarget<Target> for &Place {
    fn into_target(self) -> Target {
        self.into()
    }
}

impl IntoTarget<Self> for Target {
    fn into_target(self) -> Self {
        self
    }
}

impl Target {
    /// The position, or the place's origin.
    pub fn position(&self) -> DVec3 {
        self.position
    }

    #[inline]
    fn place(&self, data: &Data) -> Option<u32> {
        let class = self.class?;
        let is_it = |place: &Place| {
            place.origin == self.position && xxh3_64(place.class.as_bytes()) == class
        };
        data.header.places.iter().position(is_it).map(|index| index as u32)
    }
}

/// Where a search ends.
#[derive(Clone, Copy)]
pub enum Goal {
    /// One position.
    Site(Site),
    /// Any node or traversal that touches the place with this index.
    Place(u32),
}

impl Goal {
    /// The step that ends a route whose last node is `last`, unless that node ends it.
    pub(super) fn last_step(self, data: &Data, last: u32) -> Option<Step> {
        let Self::Site(site) = self else {
            let node =
                data.graph.nodes.get(last as usize).filter(|node| node.role == Role::DEPARTURE)?;
            return Some(Step::by(node.index, data.traversals[node.index as usize].to));
        };
        Some(Step::straight(site))
    }

    /// The touch by which a traversal can end a route to it.
    pub(super) fn touch_by(self, orders: &Traversal) -> Option<Touch> {
        if let Self::Place(place) = self { orders.touch_of(place) } else { None }
    }

    /// The site, or the middle of the place.
    pub(super) fn position(self, data: &Data) -> Vec3 {
        match self {
            Self::Site(site) => site.position,
            Self::Place(place) => data.place_boxes[place as usize].centre(),
        }
    }

    /// Whether a route that cannot get to it should lead as near as it can.
    pub(super) fn allows_partial(self, data: &Data, filter: &Filter) -> bool {
        filter.partial || data.is_unloaded(self.position(data))
    }

    /// The area that a route to it cannot keep out of.
    #[inline]
    pub(super) fn area(self, data: &Data) -> Area {
        if let Self::Site(site) = self { data.area_of(site) } else { Area::empty() }
    }
}

/// A place may be touched from several floors, and a route from it starts on its own.
fn nearest_touch(data: &Data, place: u32) -> Option<Site> {
    let (bounds, header) = (data.place_boxes.get(place as usize)?, &data.header);
    let standing =
        bounds.centre().with_z(bounds.min.z + header.local(header.profile.standing.origin_height));
    let touches = data.graph.touching(place).filter(|(_, node)| node.role == Role::TOUCH);
    let distance = |site: &Site| site.position.distance_squared(standing);
    touches.map(|(_, node)| node.site).min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

impl Data {
    #[inline]
    /// Where a route from `target` starts.
    pub fn start_at(&self, target: Target, filter: &Filter) -> Result<Site, RouteError> {
        let at_place = target.place(self).and_then(|place| nearest_touch(self, place));
        let freed =
            || self.way_out(self.to_local(target.position, filter.stance.unwrap_or_default()));
        at_place
            .or_else(|| self.site_in_map(target.position, filter))
            .or_else(|| Some(freed()?.site()))
            .ok_or(RouteError::OffMap(End::Start))
    }

    #[inline]
    /// Where a route to `target` ends.
    pub fn goal_at(&self, target: Target, filter: &Filter) -> Result<Goal, RouteError> {
        let place = target.place(self).map(Goal::Place);
        place
            .or_else(|| self.site_in_map(target.position, filter).map(Goal::Site))
            .or_else(|| {
                let point = self.to_local(target.position, filter.stance.unwrap_or_default());
                self.is_unloaded(point).then_some(Goal::Site(Site::afloat(point)))
            })
            .ok_or(RouteError::OffMap(End::Goal))
    }

    #[inline]
    /// Like [`Data::site_at`], for a position in the map's coordinates.
    pub fn site_in_map(&self, position: DVec3, filter: &Filter) -> Option<Site> {
        let point = self.to_local(position, filter.stance.unwrap_or_default());
        point.is_finite().then(|| self.site_at(point, filter)).flatten()
    }

    #[inline]
    /// Where an agent at `point` stands or swims.
    pub fn site_at(&self, point: Vec3, filter: &Filter) -> Option<Site> {
        let barred = filter.too_low();
        if let Some(footing) = self.footing_under(point, barred) {
            return Some(footing.site());
        }
        self.site_off_floor(point, filter)
    }

    fn site_off_floor(&self, point: Vec3, filter: &Filter) -> Option<Site> {
        let barred = filter.too_low();
        let swims = !filter.walk_only && self.scene.liquid_at(point) == Some(LiquidKind::Water);
        if swims && !self.scene.solids[0].is_solid(point, 0.0) {
            let wading = self.footing_upright(point, barred);
            return Some(wading.map_or(Site::afloat(point), |footing| footing.site()));
        }
        self.footing_near(point, barred).map(|footing| footing.site())
    }
}
