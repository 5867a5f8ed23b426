//! Which array goes in which section.

use super::container::{Fault, Reader, Writer};
use super::{FormatError, atlas, light, migration, scene};
use crate::data::index::Index;
use crate::data::{Data, Floor, Graph, Header, Run, Space, Volumes};

/// Adds a level's sections.
pub fn write(data: &Data, out: &mut Writer) {
    let Data {
        header,
        scene,
        floor,
        spaces,
        volumes,
        traversals,
        place_boxes,
        graph,
        atlas,
        index: _,
        overlay: _,
    } = data;
    out.packs = scene.soup().is_some();
    out.add(b"HEAD", 0, &serde_json::to_vec(header).expect("a header has only string keys"));
    out.add(b"SECT", 0, &floor.sectors);
    out.add(b"LINK", 0, &floor.links);
    out.add(b"SURF", 0, &floor.surfaces);
    out.add(b"SBVH", 0, floor.bvh.nodes());
    out.add(b"VOLS", 0, &volumes.volumes);
    out.add(b"BNDS", 0, &volumes.bounds);
    out.add(b"JOIN", 0, &volumes.exceptions);
    out.add(b"NODE", 0, &graph.nodes);
    out.add(b"NRUN", 0, &graph.nodes_in);
    super::write_traversals(b"TRAV", traversals, out);
    out.add(b"PBOX", 0, place_boxes);
    out.add(b"FAST", 0, &graph.shortcuts);
    out.add(b"TUCH", 0, &graph.touches);
    out.add(b"TRUN", 0, &graph.touches_of);
    atlas::write(atlas, out);
    out.add(b"VRUN", 0, &spaces.iter().map(|space| space.volumes).collect::<Vec<_>>());
    for (space, index) in spaces.iter().zip(0..) {
        out.add(b"VBVH", index, space.bvh.nodes());
    }
    scene::write(scene, out);
    header.light.iter().for_each(|light| light::write(light, out));
}

pub(super) fn read(file: &Reader) -> Result<Data, Fault> {
    let header: Header = serde_json::from_slice(&file.get(b"HEAD", 0)?)
        .map_err(|error| FormatError::OtherFormat(format!("its header cannot be read: {error}")))?;
    let header = Header { light: light::read(file)?, ..header };
    let sectors = file.get(b"SECT", 0)?;
    let floor = Floor {
        bvh: file.bvh(b"SBVH", 0, sectors.len())?,
        sectors,
        links: file.get(b"LINK", 0)?,
        surfaces: file.get(b"SURF", 0)?,
    };
    let volumes = Volumes {
        volumes: file.get(b"VOLS", 0)?,
        bounds: file.get(b"BNDS", 0)?,
        exceptions: file.get(b"JOIN", 0)?,
    };
    let graph = Graph {
        nodes: migration::nodes(file)?,
        nodes_in: file.get(b"NRUN", 0)?,
        shortcuts: file.get(b"FAST", 0)?,
        touches: file.get(b"TUCH", 0)?,
        touches_of: file.get(b"TRUN", 0)?,
        ..Graph::default()
    };
    let stances = 1 + u32::from(header.profile.crouched.is_some());
    let runs = file.get(b"VRUN", 0)?.into_iter().zip(0..stances);
    let spaces = runs.map(|(run, index)| space(file, run, index)).collect::<Result<_, _>>()?;
    let scene = scene::read(file, &header, stances)?;
    let (traversals, place_boxes) = (super::read_traversals(b"TRAV", file)?, file.get(b"PBOX", 0)?);
    Ok(Data {
        header,
        scene,
        floor,
        spaces,
        volumes,
        traversals,
        place_boxes,
        graph,
        atlas: atlas::read(file)?,
        index: Index::default(),
        overlay: None,
    })
}

fn space(file: &Reader, volumes: Run, index: u32) -> Result<Space, Fault> {
    Ok(Space { volumes, bvh: file.bvh(b"VBVH", index, volumes.range().len())? })
}
