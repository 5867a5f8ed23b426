//! Which volumes and sector a position is in.

use glam::{DVec3, Vec3, Vec4};
use smallvec::SmallVec;
use wayless_world::Stance;

use crate::data::{Data, TOLERANCE, Volume};
use crate::{Nav, SectorId, VolumeId};

/// Where a position is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Location {
    volumes: SmallVec<[VolumeId; 32]>,
    sector: Option<SectorId>,
}

impl Location {
    /// The volumes that hold the position, in the order of their ids. In a wall there are none.
    pub fn volumes(&self) -> &[VolumeId] {
        &self.volumes
    }

    /// The sector that the position is on, or over by no more than a step.
    pub fn sector(&self) -> Option<SectorId> {
        self.sector
    }
}

impl Nav {
    /// Where the standing hull is, with its origin at `position`. Nothing is snapped.
    pub fn locate(&self, position: impl Into<DVec3>) -> Location {
        self.locate_as(Stance::Standing, position)
    }

    /// One volume that holds `position`, for an agent that was last seen in `hint`.
    ///
    /// It is `hint` for as long as that holds, which takes a few plane tests. The hull is the
    /// hint's, or the standing one if there is no hint.
    pub fn volume_at(
        &self,
        position: impl Into<DVec3>,
        hint: Option<VolumeId>,
    ) -> Option<VolumeId> {
        let (position, hint) = (position.into(), hint.and_then(|id| self.volume(id)));
        let stance = hint.map_or(Stance::Standing, |volume| volume.stance());
        let (data, point) = (&self.data, self.to_local(position, stance));
        let still_in = |id: &VolumeId| {
            let holds = data.holds(&data.volumes.volumes[id.0 as usize], point);
            holds.is_some_and(|free| free || !data.is_buried(stance, point))
        };
        let kept = hint.map(|volume| volume.id()).filter(still_in);
        kept.or_else(|| self.locate_as(stance, position).volumes.first().copied())
    }

    /// Like [`Nav::locate`], for the hull of `stance`.
    pub fn locate_as(&self, stance: Stance, position: impl Into<DVec3>) -> Location {
        let (data, point) = (&self.data, self.to_local(position.into(), stance));
        let (space, mut location, mut surely_free) =
            (data.space(stance), Location::default(), false);
        space.bvh.touching(&point.into(), |index| {
            let id = space.volumes.start + index as u32;
            if let Some(free) = data.holds(&data.volumes.volumes[id as usize], point) {
                location.volumes.push(VolumeId(id));
                surely_free |= free;
            }
        });
        if location.volumes.is_empty() || !surely_free && data.is_buried(stance, point) {
            return Location::default();
        }
        location.volumes.sort_unstable();
        let footing = data.footing_under(point, Data::too_low_for(stance));
        location.sector = footing.map(|footing| SectorId(footing.spot.sector));
        location
    }
}

impl Data {
    /// Whether `point` is in solid, and not just on its surface. Depth in one solid would not tell,
    /// since two may meet face to face.
    fn is_buried(&self, stance: Stance, point: Vec3) -> bool {
        let solids = self.scene.solids(stance);
        let probe = |bits: u32| {
            point
                + Vec3::from_array([1, 2, 4].map(|bit| if bits & bit == 0 { 1.0 } else { -1.0 }))
                    * Vec3::new(0.9, 0.8, 1.0)
                    * TOLERANCE
                    / 4.0
        };
        solids.is_solid(point, -TOLERANCE / 16.0)
            && (0..8).all(|bits| solids.is_solid(probe(bits), -TOLERANCE / 64.0))
    }

    /// `Some` if `point` is within the tolerance of `volume`; `Some(true)` if it is also inside, and
    /// above any bumps.
    #[inline]
    fn holds(&self, volume: &Volume, point: Vec3) -> Option<bool> {
        let point = point.extend(-1.0);
        let bounds = &self.volumes.bounds[volume.bounds.range()];
        let mut heights = bounds.iter().map(|bound| Vec4::from(bound.equation).dot(point));
        let first = heights.next()?;
        let most = heights.fold(first, |most, height| if height > most { height } else { most });
        (most <= TOLERANCE).then_some(most <= 0.0 && -first >= volume.bumps)
    }
}
