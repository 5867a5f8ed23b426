//! The bytes of version 5. Like the files that the game ships, it leaves out the areas' faces.

use std::collections::BTreeMap;

use glam::{DVec3, Vec3};
use wayless_world::{Frame, Hull, Profile};

use super::areas::{Areas, Kind};
use super::clusters::Clusters;
use super::reach::Reach;
use super::tree::{Branch, Tree};
use crate::bytes::Bytes;

const STANDING: u32 = 2;
const CROUCHED: u32 = 4;
const GROUNDED: u32 = 1;
const LIQUID: u32 = 4;
const HEADER: usize = 124;

pub(super) fn write(
    checksum: u32,
    areas: &Areas,
    reaches: &[Reach],
    clusters: &Clusters,
) -> Vec<u8> {
    let (header, empty) = (&areas.data.header, Bytes::default);
    let [planes, nodes] = tree(&areas.tree, &header.frame);
    // The game reads the first record of the faces' lumps and the portals', used or not.
    let blank = |bytes: usize| Bytes(vec![0; bytes]);
    let mut sizes = empty();
    sizes.put_all(clusters.sizes.iter().map(|&[all, leading]| [all, leading, 0, 0]));
    let lumps = [
        hulls(&header.profile),
        blank(12),
        planes,
        blank(8),
        blank(4),
        blank(24),
        blank(4),
        boxes(areas),
        settings(areas, reaches, clusters),
        reachabilities(reaches, &header.frame),
        nodes,
        blank(20),
        empty(),
        sizes,
    ];
    let (mut file, mut offset) = (empty(), HEADER);
    file.put(*b"EAAS").put(5_u32).put(checksum);
    for lump in &lumps {
        file.put([offset as u32, lump.0.len() as u32]);
        offset += lump.0.len();
    }
    file.0[8..].iter_mut().zip(0_u8..).for_each(|(byte, place)| *byte ^= place.wrapping_mul(119));
    file.0.extend(lumps.into_iter().flat_map(|lump| lump.0));
    file.0
}

fn hulls(profile: &Profile) -> Bytes {
    let mut lump = Bytes::default();
    let crouched = profile.crouched.unwrap_or(profile.standing);
    for (presence, flags, hull) in [(STANDING, 0, profile.standing), (CROUCHED, 1, crouched)] {
        let Hull { radius, height, origin_height, .. } = hull;
        let min = DVec3::new(-radius, -radius, -origin_height);
        let max = DVec3::new(radius, radius, height - origin_height);
        lump.put([presence, flags]).put([min.as_vec3(), max.as_vec3()]);
    }
    lump
}

/// The planes and the nodes.
fn tree(tree: &Tree<usize>, frame: &Frame) -> [Bytes; 2] {
    let (mut planes, mut nodes) = (Bytes::default(), Bytes(vec![0; 12]));
    let mut numbers = BTreeMap::new();
    for node in &tree.nodes {
        let (normal, distance) = node.plane.equation();
        let distance = normal.dot(frame.to_map(normal * distance));
        let next = 2 * numbers.len() as i32;
        let key = (node.plane.normal().to_array(), node.plane.offset());
        // A trace finds a plane's reverse by flipping the lowest bit of its number.
        let number = *numbers.entry(key).or_insert_with(|| {
            let axis = normal.abs().max_position();
            let kind = axis as i32 + if normal[axis].abs() == 1.0 { 0 } else { 3 };
            for sign in [1.0, -1.0] {
                planes.put((normal * sign).as_vec3()).put((distance * sign) as f32).put(kind);
            }
            next
        });
        nodes.put(number).put(node.children.map(|child| match child {
            Branch::Node(index) => index as i32 + 1,
            Branch::Leaf(area) => -(area as i32),
        }));
    }
    [planes, nodes]
}

fn to_map(frame: &Frame, point: Vec3) -> Vec3 {
    frame.to_map(point.into()).as_vec3()
}

fn boxes(areas: &Areas) -> Bytes {
    let mut lump = Bytes(vec![0; 48]);
    for (number, area) in areas.all.iter().enumerate().skip(1) {
        let points = [area.bounds.min, area.bounds.max, area.centre];
        lump.put([number as u32, 0, 0]).put(points.map(|it| to_map(&areas.data.header.frame, it)));
    }
    lump
}

fn settings(areas: &Areas, reaches: &[Reach], clusters: &Clusters) -> Bytes {
    let mut lump = Bytes(vec![0; 28]);
    for (number, area) in areas.all.iter().enumerate().skip(1) {
        let first = reaches.partition_point(|reach| reach.from < number);
        let count = reaches[first..].partition_point(|reach| reach.from == number);
        let flags =
            if matches!(area.kind, Kind::Plot(_) | Kind::Trigger(_)) { GROUNDED } else { 0 }
                | if areas.is_wet(number) { LIQUID } else { 0 };
        let presence = if area.is_low { CROUCHED } else { STANDING | CROUCHED };
        // The game takes any first reachability but 0 to be there, whatever the count.
        let first = if count == 0 { 0 } else { first as u32 + 1 };
        lump.put([area.contents, flags, presence]).put(clusters.places[number]);
        lump.put([count as u32, first]);
    }
    lump
}

fn reachabilities(reaches: &[Reach], frame: &Frame) -> Bytes {
    let mut lump = Bytes(vec![0; 44]);
    for reach in reaches {
        let hundredths = (reach.seconds * 100.0).clamp(1.0, 5000.0) as u32;
        lump.put(reach.to as u32).put(reach.mover);
        lump.put([reach.start, reach.end].map(|point| to_map(frame, point)));
        lump.put([reach.travel as u32, hundredths]);
    }
    lump
}
