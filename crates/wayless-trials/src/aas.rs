//! Reads just enough of Quake 3's area file to say what its bots can reach.

use anyhow::{Context, Result, ensure};
use glam::DVec3;

const LUMPS: usize = 14;
const PLANES: usize = 2;
const SETTINGS: usize = 8;
const REACHABILITIES: usize = 9;
const NODES: usize = 10;
/// Rocket jumps, BFG jumps and the grappling hook.
const WITH_A_WEAPON: std::ops::RangeInclusive<i32> = 12..=14;
/// Lava, slime, and what the map tells bots not to enter.
const SHUNNED: i32 = 2 | 4 | 256;

/// A map's areas, and the ways between them.
pub struct Areas {
    planes: Vec<[i32; 5]>,
    nodes: Vec<[i32; 3]>,
    settings: Vec<[i32; 7]>,
    reachabilities: Vec<[i32; 11]>,
}

impl Areas {
    /// Reads a file of version 4 or 5.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let mut head = bytes.get(..12 + 8 * LUMPS).context("the area file is cut short")?.to_vec();
        ensure!(head.starts_with(b"EAAS") && matches!(head[4], 4 | 5), "this is not an area file");
        if head[4] == 5 {
            // The header is lightly scrambled.
            head[8..]
                .iter_mut()
                .zip(0u8..)
                .for_each(|(byte, place)| *byte ^= place.wrapping_mul(119));
        }
        let lumps: Vec<[i32; 2]> = records(&head[12..]);
        let lump = |index: usize| {
            let [start, length] = lumps[index].map(|number| number as u32 as usize);
            bytes.get(start..start + length).context("a lump runs past the end of the area file")
        };
        let (planes, nodes) = (records(lump(PLANES)?), records(lump(NODES)?));
        let (settings, reachabilities) = (records(lump(SETTINGS)?), records(lump(REACHABILITIES)?));
        Ok(Self { planes, nodes, settings, reachabilities })
    }

    /// The area that a hull's origin is in.
    pub fn area_at(&self, point: DVec3) -> Option<usize> {
        let mut next = 1;
        while next > 0 {
            let [plane, front, back] = *self.nodes.get(next as usize)?;
            let [x, y, z, distance, _] =
                self.planes[plane as usize].map(|bits| f64::from(f32::from_bits(bits as u32)));
            next = if point.dot(DVec3::new(x, y, z)) > distance { front } else { back };
        }
        (next < 0).then_some(-next as usize)
    }

    /// For each area, whether a bot gets there from `start` with no weapon's help.
    pub fn reached_from(&self, start: usize) -> Vec<bool> {
        let (mut reached, mut stack) = (vec![false; self.settings.len()], vec![start]);
        while let Some(area) = stack.pop() {
            let [contents, .., count, first] = self.settings[area];
            if contents & SHUNNED == 0 && !std::mem::replace(&mut reached[area], true) {
                let ways = self.reachabilities[first as usize..][..count as usize].iter();
                stack.extend(
                    ways.filter(|way| !WITH_A_WEAPON.contains(&(way[9] & 0xFF_FFFF)))
                        .map(|way| way[0] as usize),
                );
            }
        }
        reached
    }
}

fn records<const WORDS: usize>(bytes: &[u8]) -> Vec<[i32; WORDS]> {
    let (words, _) = bytes.as_chunks::<4>();
    words.as_chunks::<WORDS>().0.iter().map(|record| record.map(i32::from_le_bytes)).collect()
}

/// For each spawn and each item that the area file joins: the two places' indices.
pub fn joined_pairs(areas: &Areas, nav: &wayless_nav::Nav) -> Vec<[usize; 2]> {
    // Both sides are given the places where they come to rest.
    let at_rest = |place: usize| {
        nav.data().header.frame.to_map(nav.data().place_boxes[place].centre().as_dvec3())
    };
    let around = |place: usize| {
        let offsets = [8.0, 16.0, 24.0].into_iter().flat_map(|z| {
            [(0.0, 0.0), (20.0, 0.0), (-20.0, 0.0), (0.0, 20.0), (0.0, -20.0)]
                .map(|(x, y)| DVec3::new(x, y, z))
        });
        offsets.filter_map(|offset| areas.area_at(at_rest(place) + offset)).collect::<Vec<usize>>()
    };
    let is_spawn = |place: &usize| nav.places()[*place].kind == wayless_world::PlaceKind::Spawn;
    let (spawns, items): (Vec<usize>, Vec<usize>) = (0..nav.places().len()).partition(is_spawn);
    let items: Vec<(usize, Vec<usize>)> =
        items.into_iter().map(|item| (item, around(item))).collect();
    let mut pairs = Vec::new();
    for (spawn, start) in
        spawns.into_iter().filter_map(|spawn| Some((spawn, *around(spawn).first()?)))
    {
        let reached = areas.reached_from(start);
        let joined = items.iter().filter(|(_, near)| near.iter().any(|&area| reached[area]));
        pairs.extend(joined.map(|&(item, _)| [spawn, item]));
    }
    pairs
}
