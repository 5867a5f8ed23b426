//! From the chunks that a game has loaded to a level.

use std::collections::{BTreeMap, HashSet};

use wayless_core::data::{Data, Header, Role, Space, Traversal, Volumes};
use wayless_core::floor::{Scrap, joined};
use wayless_world::{Collision, Soup};

use super::split::{add_nodes, scene_of};
use super::{Chunk, ChunkError, Label, Stored};
use crate::{LinkFlags, Nav};

impl Nav {
    /// The level that some chunks make up. Where they end, the floor ends in [`LinkFlags::BORDER`].
    ///
    /// Walks cross the seams as if there were none, and a traversal is there if both its ends are.
    /// It copies them all. To load chunks during play, use [`World::add_chunk`](crate::World::add_chunk).
    pub fn join<'a>(chunks: impl IntoIterator<Item = &'a Chunk>) -> Result<Self, ChunkError> {
        let mut chunks: Vec<&Stored> = chunks.into_iter().map(|chunk| &*chunk.stored).collect();
        let first = *chunks.first().ok_or(ChunkError::Nothing)?;
        let is_alike = |it: &&Stored| it.fits(&first.label, &first.nav.data);
        chunks.iter().all(is_alike).then_some(()).ok_or(ChunkError::Mismatch)?;
        chunks.sort_by_key(|chunk| chunk.label.index);
        chunks.dedup_by_key(|chunk| chunk.label.index);

        let (model, levels) = (&first.nav.data, || chunks.iter().map(|chunk| &chunk.nav.data));
        let scraps = levels().zip(0..).flat_map(|(level, number)| {
            level.floor.live_sectors().map(move |sector| Scrap::of(&level.floor, number, sector))
        });
        let border = LinkFlags::WALL_BASE | LinkFlags::BORDER;
        let floor = joined(&Vec::from_iter(scraps), model.index.step, border);
        let soups = levels().filter_map(|level| level.scene.soup());
        let all = soups.clone().map(|soup| soup.bvh().bounds()).collect();
        let soup = model.scene.soup().map(|_| Soup::gathered(soups, &all));
        let scene = scene_of(model, soup, |pick| {
            solids_of(levels().map(|it| pick(&it.scene)), pick(&model.scene))
        });
        let (spaces, volumes) = volumes_of(&chunks);
        let squares =
            Some((first.label.grid, chunks.iter().map(|chunk| chunk.label.index).collect()));
        let walks = Data::of_walks(
            Header { squares, ..model.header.clone() },
            scene,
            floor,
            spaces,
            volumes,
        );
        let mut nav = Self::from(Data { place_boxes: model.place_boxes.clone(), ..walks });
        for Stored { nav: own, label, .. } in &chunks {
            let boxes = nav.data_mut().place_boxes.iter_mut().zip(&own.data.place_boxes);
            boxes
                .filter(|(_, own)| label.holds(own.centre()))
                .for_each(|(bounds, own)| *bounds = *own);
        }

        let is_loaded = |orders: &Traversal| !nav.data.is_unloaded(orders.to.position);
        let mut traversals = Vec::new();
        for own in chunks
            .iter()
            .flat_map(|chunk| chunk.traversals.split_inclusive(|it| it.then().is_none()))
        {
            let again = |orders: &Traversal| nav.data.traversal_again(orders).filter(is_loaded);
            let Some(own) = own.iter().map(again).collect::<Option<Vec<_>>>() else { continue };
            own.into_iter()
                .for_each(|orders| traversals.push(orders.opening(traversals.len() + 1)));
        }
        let touches =
            levels().flat_map(|level| &level.graph.nodes).filter(|it| it.role == Role::TOUCH);
        nav.data_mut().traversals = traversals;
        add_nodes(nav.data_mut(), touches.copied());
        Ok(nav.prepared())
    }
}

impl Stored {
    /// Whether it goes with a chunk that has `label`, and with the entities of `level`.
    pub(crate) fn fits(&self, label: &Label, level: &Data) -> bool {
        (self.label.batch, self.label.grid) == (label.batch, label.grid)
            && self.nav.data.is_of_one_map_with(level)
    }

    /// A level with its entities, and no floor or solids.
    pub(crate) fn bare_level(&self) -> Nav {
        let model = &self.nav.data;
        let soup = model.scene.soup().map(|_| Soup::default());
        let scene = scene_of(model, soup, |pick| {
            Collision::of_equations(&[], pick(&model.scene).contact())
        });
        let mut volumes = Volumes::default();
        let spaces = model.spaces.iter().map(|_| volumes.add_space(std::iter::empty())).collect();
        let header =
            Header { squares: Some((self.label.grid, Vec::new())), ..model.header.clone() };
        let walks = Data::of_walks(header, scene, Default::default(), spaces, volumes);
        let mut nav = Nav::from(Data { place_boxes: model.place_boxes.clone(), ..walks });
        add_nodes(nav.data_mut(), std::iter::empty());
        nav
    }

    /// What tells the volume with this id in the level that it was cut from.
    fn key_of(&self, id: u32) -> (Option<[i32; 2]>, u32) {
        (self.label.is_alone.then_some(self.label.index), id)
    }
}

/// Each solid once, though several chunks have it.
fn solids_of<'a>(all: impl Iterator<Item = &'a Collision>, model: &Collision) -> Collision {
    let mut seen = HashSet::<&[u8]>::new();
    let solids = all.flat_map(|own| (0..own.parts().0.len()).map(|solid| own.solid(solid)));
    let solids = solids.filter(|(_, planes)| seen.insert(bytemuck::cast_slice(planes)));
    let solids: Vec<_> = solids.map(|(bounds, planes)| (*bounds, planes)).collect();
    Collision::of_equations(&solids, model.contact())
}

fn volumes_of(chunks: &[&Stored]) -> (Vec<Space>, Volumes) {
    let (mut volumes, mut ids) = (Volumes::default(), BTreeMap::new());
    let space = |stance: usize| {
        let own = chunks.iter().flat_map(|chunk| {
            let level = &chunk.nav.data;
            level.spaces[stance]
                .volumes
                .range()
                .map(|at| (chunk.key_of(chunk.volume_ids[at]), level.volumes.get(at as u32)))
        });
        let own: BTreeMap<_, _> = own.collect();
        ids.extend(own.keys().copied().zip(volumes.volumes.len() as u32..));
        volumes.add_space(own.into_values())
    };
    let spaces = (0..chunks[0].nav.data.spaces.len()).map(space).collect();
    let pairs = chunks
        .iter()
        .flat_map(|chunk| chunk.exceptions.iter().map(|pair| pair.map(|id| chunk.key_of(id))));
    volumes.exceptions = pairs.filter_map(|[a, b]| Some([*ids.get(&a)?, *ids.get(&b)?])).collect();
    volumes.exceptions.sort_unstable();
    volumes.exceptions.dedup();
    (spaces, volumes)
}
