//! Which volumes and sector a position is in.

use std::hint::select_unpredictable;

use glam::{Vec3, Vec4, Vec4Swizzles};
use smallvec::SmallVec;
use wayless_core::data::index::Simd;
use wayless_core::data::{Data, NONE, TOLERANCE};
use wayless_core::with_simd;
use wayless_geom::Aabb;
use wayless_world::Stance;

use crate::{Nav, SectorId, Vector, Volume, VolumeId, VolumeKind};

/// A location in more volumes than this allocates.
const INLINE: usize = 32;

/// Where a position is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Location {
    volumes: SmallVec<[VolumeId; INLINE]>,
    sector: Option<SectorId>,
}

impl Location {
    /// The volumes that hold the position, in the order of their ids. In a wall there are none.
    ///
    /// Nor are there any unless the level [has volumes](Nav::has_volumes), and there may be none
    /// [beside clutter](Nav::clutter_tolerance): go by the sector then.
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
    #[inline]
    pub fn locate<A>(&self, position: impl Vector<A>) -> Location {
        self.locate_as(Stance::Standing, position)
    }

    /// One volume that holds `position`, for an agent that was last seen in `hint`.
    ///
    /// It is `hint` for as long as that holds, which takes a few plane tests. The hull is the
    /// hint's, or the standing one if there is no hint. The level must [have
    /// volumes](Nav::require_volumes), or no position is in one.
    pub fn volume_at<A>(
        &self,
        position: impl Vector<A>,
        hint: Option<VolumeId>,
    ) -> Option<VolumeId> {
        let (position, hint) = (position.to_dvec3(), hint.and_then(|id| self.volume(id)));
        let stance = hint.map_or(Stance::Standing, |volume| volume.stance());
        let (data, point) = (&self.data, self.to_local(position, stance));
        let still_in = |volume: &Volume| {
            let (level, id) = volume.holder();
            let sides = with_simd!(data.index.instructions, simd => level.index.bounds.sides(simd, id, point, TOLERANCE));
            let is_free = || sides.beyond == 0 && is_over_bumps(level, id, point);
            point.is_finite()
                && sides.far_beyond == 0
                && !data.is_masked(stance, point)
                && (is_free() || !data.is_buried(stance, point))
        };
        let kept = hint.filter(still_in).map(|volume| volume.id());
        kept.or_else(|| self.locate_as(stance, position).volumes.first().copied())
    }

    /// Like [`Nav::locate`], for the hull of `stance`.
    #[inline]
    pub fn locate_as<A>(&self, stance: Stance, position: impl Vector<A>) -> Location {
        let point = self.to_local(position.to_dvec3(), stance);
        if !self.data.has_volumes() {
            self.locate_on_floor(stance, point)
        } else if self.data.overlay.is_some() {
            self.locate_in_world(stance, point)
        } else {
            locate_in_level(&self.data, stance, point)
        }
    }

    #[inline(never)]
    fn locate_on_floor(&self, stance: Stance, point: Vec3) -> Location {
        let is_free = point.is_finite() && !self.data.is_masked(stance, point);
        let footing = is_free.then(|| self.data.footing_under(point, Data::too_low_for(stance)));
        let sector = footing.flatten().map(|footing| self.sector_id(footing.spot.sector));
        Location { sector, ..Location::default() }
    }

    #[inline(never)]
    fn locate_in_world(&self, stance: Stance, point: Vec3) -> Location {
        let (data, Some(tract)) = (&self.data, self.data.tract_at(point)) else {
            return Location::default();
        };
        let mut location = locate_in_level(&tract.level, stance, point);
        if location == Location::default() || data.is_masked(stance, point) {
            return Location::default();
        }
        location.volumes.iter_mut().for_each(|id| id.0 += tract.volumes.start);
        let built = location.sector.map(|id| tract.sectors.start + id.0 as u32);
        let whole =
            built.filter(|&sector| !data.floor.sectors[sector as usize].links.range().is_empty());
        let piece = || Some(data.footing_under(point, Data::too_low_for(stance))?.spot.sector);
        location.sector = whole.or_else(piece).map(|sector| self.sector_id(sector));
        location
    }
}

#[inline]
fn locate_in_level(data: &Data, stance: Stance, point: Vec3) -> Location {
    let mut room = [VolumeId(0); INLINE];
    if stance == Stance::Standing
        && let Some((count, sector)) = with_simd!(data.index.instructions, simd => locate_by_chart(data, simd, point, &mut room))
    {
        return Location { volumes: SmallVec::from_buf_and_len(room, count), sector: Some(sector) };
    }
    let mut location = Location { volumes: SmallVec::from_buf(room), sector: None };
    with_simd!(data.index.instructions, simd => locate_by_sieve(data, simd, stance, point, &mut location));
    if location.volumes.is_empty() && location.sector.is_some() && data.scene.soup().is_some() {
        location.volumes = volumes_over(data, stance, point);
    }
    location
}

/// The ground volumes of a position on a mesh's floor, where a slope or a stair holds the hull higher.
#[cold]
fn volumes_over(data: &Data, stance: Stance, point: Vec3) -> SmallVec<[VolumeId; INLINE]> {
    let (mut found, plan) = (SmallVec::new(), point.truncate());
    let column = Aabb { min: point, max: point + Vec3::Z * data.index.hover };
    data.volumes_touching(stance, &column, |id| {
        let (volume, bounds) = data.volumes.get(id);
        let planes = bounds.iter().map(|bound| Vec4::from(bound.equation));
        let floor = planes.clone().next().filter(|_| volume.kind() == Some(VolumeKind::Ground));
        let rest = floor.map(|floor| plan.extend((floor.w - floor.xy().dot(plan)) / floor.z));
        let holds =
            |rest: Vec3| planes.clone().all(|plane| plane.dot(rest.extend(-1.0)) <= TOLERANCE);
        found.extend(
            rest.filter(|&rest| (point.z..=column.max.z).contains(&rest.z) && holds(rest))
                .map(|_| VolumeId(id)),
        );
    });
    found.sort_unstable();
    found
}

/// The number of volumes, which it lists, and the sector, if `point` is plainly free and on one.
#[inline(always)]
fn locate_by_chart<S: Simd>(
    data: &Data,
    simd: S,
    point: Vec3,
    room: &mut [VolumeId; INLINE],
) -> Option<(usize, SectorId)> {
    let mut charts = data.atlas.charts_at(simd, point)?.iter();
    let mut chart = charts.next()?;
    let bearings = chart.bearings(simd, point);
    let (mut count, mut is_free) = (chart.volumes(bearings, room)?, chart.is_in_a_volume(bearings));
    let footing =
        data.footing_in(simd, (chart, bearings), point, Data::too_low_for(Stance::Standing))?;
    while chart.goes_on != 0 {
        chart = charts.next()?;
        let bearings = chart.bearings(simd, point);
        count += chart.volumes(bearings, &mut room[count..])?;
        is_free |= chart.is_in_a_volume(bearings);
    }
    (is_free && footing.height <= point.z).then_some((count, SectorId(footing.spot.sector.into())))
}

/// `location` comes with room for some volumes.
#[inline(always)]
fn locate_by_sieve<S: Simd>(
    data: &Data,
    simd: S,
    stance: Stance,
    point: Vec3,
    location: &mut Location,
) {
    if !point.is_finite() {
        return location.volumes.clear();
    }
    let (volumes, mut count, mut inside) = (&mut location.volumes, 0, NONE);

    // Each is written down and kept only if it counts, since a branch could not be predicted.
    let mut room = volumes.as_mut_slice();
    for id in data.index.volumes[stance as usize].near(point) {
        if count == room.len() {
            volumes.resize(2 * count, VolumeId(0));
            room = volumes.as_mut_slice();
        }
        let sides = data.index.bounds.sides(simd, id, point, TOLERANCE);
        room[count] = VolumeId(id);
        count += usize::from(sides.far_beyond == 0);
        inside = select_unpredictable(sides.beyond == 0, id, inside);
    }
    volumes.truncate(count);
    let footing = data.footing_by_sieve(simd, point, Data::too_low_for(stance));
    if count == 0 && footing.is_none() {
        return;
    }
    let is_on_floor = footing.is_some_and(|footing| footing.height <= point.z);
    let is_free = inside != NONE && (is_on_floor || is_over_bumps(data, inside, point));
    if is_free || !data.is_buried(stance, point) {
        location.sector = footing.map(|footing| SectorId(footing.spot.sector.into()));
    } else {
        volumes.clear();
    }
}

fn is_over_bumps(data: &Data, volume: u32, point: Vec3) -> bool {
    let volume = &data.volumes.volumes[volume as usize];
    let floor = data.volumes.bounds[volume.bounds.range()].first();
    floor.is_some_and(|floor| Vec4::from(floor.equation).dot(point.extend(-1.0)) <= -volume.bumps)
}
