//! The user's own traversals, added and removed during play.

use glam::DVec3;
use wayless_geom::Aabb;
use wayless_world::Stance;

use super::{Change, ChangeError, World};
use crate::data::Traversal;
use crate::{Area, End, TraversalId, TraversalKind};

/// Names one of the user's own traversals in one [`World`]. It never comes to name another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CustomId(u64);

#[derive(Clone, Copy)]
pub(super) struct Custom {
    pub(super) orders: Traversal,
    pub(super) id: u32,
}

impl World {
    /// Adds a one-way [`TraversalKind::Custom`] between the floor under two positions.
    ///
    /// It is closed for as long as an obstacle covers either end.
    pub fn add_traversal(
        &mut self,
        from: impl Into<DVec3>,
        to: impl Into<DVec3>,
        seconds: f64,
    ) -> Result<CustomId, ChangeError> {
        if !(seconds > 0.0 && seconds <= 1e6) {
            return Err(ChangeError::NotPositive);
        }
        let site = |position: DVec3, end| {
            let point = self.nav().to_local(position, Stance::Standing);
            let footing =
                point.is_finite().then(|| self.nav().data.footing_near(point, Area::empty()));
            footing.flatten().map(|it| it.site()).ok_or(ChangeError::OffMap(end))
        };
        let (from, to) = (site(from.into(), End::Start)?, site(to.into(), End::Goal)?);
        let orders = Traversal {
            seconds: seconds as f32,
            ..Traversal::new(TraversalKind::Custom, from, to)
        };
        let key = self.next_key();
        self.patchwork.begin();
        let id = self.patchwork.add_traversal(orders);
        self.customs.insert(key, Custom { orders, id });
        // It spoils no route.
        self.record(Change::Custom(CustomId(key)), []);
        Ok(CustomId(key))
    }

    /// Takes one of the user's own traversals away.
    pub fn remove_traversal(&mut self, id: CustomId) -> Result<(), ChangeError> {
        let custom = self.customs.remove(&id.0).ok_or(ChangeError::Unknown)?;
        self.patchwork.begin();
        self.patchwork.remove_traversal(custom.id);
        self.record(Change::Custom(id), [Aabb::from(custom.orders.from.position).into()]);
        Ok(())
    }

    /// What the legs of routes now call one of the user's own traversals.
    pub fn traversal(&self, id: CustomId) -> Option<TraversalId> {
        self.customs.get(&id.0).map(|custom| TraversalId(custom.id))
    }
}
