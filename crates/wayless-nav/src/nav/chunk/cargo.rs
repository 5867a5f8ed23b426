//! What a world takes from a chunk, made ready when the chunk is, and so not on the game's thread.

use std::sync::Arc;

use wayless_core::data::{NONE, Node, Role, Site};
use wayless_geom::Aabb;
use wayless_world::Collision;

use super::Stored;
use crate::LinkFlags;

#[derive(Debug)]
pub(crate) struct Cargo {
    /// In the order of its scene's.
    pub(crate) collisions: Vec<Arc<Collision>>,
    /// Round each sector.
    pub(crate) boxes: Vec<Aabb>,
    /// Round its floor and its volumes.
    pub(crate) bounds: Aabb,
    /// The sectors that end at its border.
    pub(crate) rim: Vec<u32>,
    /// Those on its floor, the ends of its traversals among them, in order.
    pub(crate) nodes: Vec<Node>,
    /// The ends of its traversals that are in open water.
    pub(crate) afloat: Vec<Node>,
    /// And those on the floor of other chunks.
    pub(crate) abroad: Vec<Node>,
    /// The places that lie in it.
    pub(crate) places: Vec<u32>,
}

impl Cargo {
    pub(super) fn new(Stored { nav, label, traversals, .. }: &Stored) -> Self {
        let (data, floor) = (&nav.data, &nav.data.floor);
        data.prepare_homes();
        let own = data.graph.nodes.iter().filter(|node| !node.role.is_of_traversal());
        let (mut nodes, mut afloat, mut abroad) =
            (Vec::from_iter(own.copied()), Vec::new(), Vec::new());
        for (orders, id) in traversals.iter().zip(0..) {
            let departure =
                (!orders.is_gated()).then(|| Node::new(orders.from, Role::DEPARTURE, id));
            let arrival = orders.then().is_none().then(|| Node::new(orders.to, Role::ARRIVAL, id));
            for node in departure.into_iter().chain(arrival) {
                match data.site_again(node.site) {
                    Some(site) if site.is_afloat() => afloat.push(node),
                    Some(site) => nodes.push(Node { site, ..node }),
                    None => abroad.push(Node { site: Site { sector: NONE, ..node.site }, ..node }),
                }
            }
        }
        nodes.retain(|node| !node.site.is_afloat());
        nodes.sort_by_key(Node::order);
        let sectors = 0..floor.sectors.len() as u32;
        let boxes = Vec::from_iter(sectors.clone().map(|sector| floor.bounds_of(sector)));
        let extents = data.volumes.volumes.iter().map(|volume| volume.extent);
        let is_on_rim = |&it: &u32| {
            floor.links_of(it).iter().any(|link| link.flags.contains(LinkFlags::BORDER))
        };
        let places =
            (0..).zip(&data.place_boxes).filter(|(_, bounds)| label.holds(bounds.centre()));
        Self {
            collisions: data.scene.collisions().map(|it| it.clone().into()).collect(),
            bounds: boxes.iter().copied().chain(extents).collect::<Aabb>().grown(glam::Vec3::ONE),
            boxes,
            rim: sectors.filter(is_on_rim).collect(),
            nodes,
            afloat,
            abroad,
            places: places.map(|(index, _)| index).collect(),
        }
    }
}
