//! What queries take for granted about a loaded file.

use super::FormatError;
use crate::data::{Data, Floor, NONE, Run};
use crate::{BoundKind, VolumeKind};

pub(super) fn check(data: &Data) -> Result<(), FormatError> {
    let damaged = |what: &str| FormatError::Damaged(format!("its {what} do not fit together"));
    let scale = data.header.frame.scale();
    let rules = data.header.profile.validate().is_ok() && scale.is_normal() && scale > 0.0;
    rules.then_some(()).ok_or_else(|| damaged("game's rules"))?;
    let entities = data.scene.is_sound(data.header.places.len());
    entities.then_some(()).ok_or_else(|| damaged("triggers and movers"))?;
    sectors(&data.floor).then_some(()).ok_or_else(|| damaged("sectors"))?;
    volumes(data).then_some(()).ok_or_else(|| damaged("volumes"))?;
    graph(data).then_some(()).ok_or_else(|| damaged("corners"))
}

fn fits<T>(run: Run, array: &[T]) -> bool {
    array.get(run.range()).is_some()
}

fn sectors(floor: &Floor) -> bool {
    let rings = floor.sectors.iter().all(|sector| {
        fits(sector.links, &floor.links)
            && sector.links.range().len() >= 3
            && fits(sector.surfaces, &floor.surfaces)
    });
    let links = floor.links.iter().enumerate().all(|(index, link)| {
        let owner = floor.sectors.get(link.left as usize);
        let paired = floor.links.get(link.twin as usize).map_or(link.right == NONE, |twin| {
            (twin.twin as usize, twin.left) == (index, link.right)
        });
        owner.is_some_and(|sector| sector.links.range().contains(&index)) && paired
    });
    rings && links
}

fn volumes(data: &Data) -> bool {
    let all = &data.volumes;
    let is_volume = |&id: &u32| (id as usize) < all.volumes.len();
    !data.spaces.is_empty()
        && data.spaces.iter().all(|space| fits(space.volumes, &all.volumes))
        && all.volumes.iter().all(|volume| {
            fits(volume.bounds, &all.bounds) && (volume.kind as usize) < VolumeKind::ALL.len()
        })
        && all
            .bounds
            .iter()
            .all(|bound| bound.plane().is_some() && (bound.kind as usize) < BoundKind::ALL.len())
        && all.overlaps.iter().all(|overlap| overlap.volumes.iter().all(is_volume))
}

fn graph(data: &Data) -> bool {
    let (graph, sectors) = (&data.graph, data.floor.sectors.len());
    graph.corners_in.len() == sectors
        && graph.corners_in.iter().all(|&run| fits(run, &graph.corners))
        && graph.corners.iter().all(|corner| (corner.sector as usize) < sectors)
        && graph.sightlines_from.len() == graph.corners.len()
        && graph.sightlines_from.iter().all(|&run| fits(run, &graph.sightlines))
        && graph
            .sightlines
            .iter()
            .all(|line| (line.to as usize) < graph.corners.len() && line.length >= 0.0)
}
