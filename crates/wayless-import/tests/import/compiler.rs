//! Just enough of a map compiler to write BSP files of boxes.

use glam::DVec3;
use wayless_world::Level;

use crate::at;

pub type Corners = [DVec3; 2];
/// A lightmap's sample in each column.
pub type Style = fn(u8) -> u8;

/// The model of every brush entity: 16 thick, 64 wide and 96 tall.
pub const SLAB: Corners = [DVec3::ZERO, DVec3::new(16.0, 64.0, 96.0)];
pub const ROOM: Corners = [DVec3::splat(-512.0), DVec3::splat(512.0)];

#[derive(Clone)]
pub struct Bsp {
    magic: Vec<u8>,
    /// What lies between the header and the first lump.
    pub preface: Vec<u8>,
    pub lumps: Vec<Vec<u8>>,
}

impl Bsp {
    pub fn new(magic: &[u8], version: i32, lumps: usize) -> Self {
        let magic = [magic, &ints([version])].concat();
        Self { magic, preface: Vec::new(), lumps: vec![Vec::new(); lumps] }
    }

    pub fn bytes(&self) -> Vec<u8> {
        let (mut bytes, is_source) = (self.magic.clone(), self.magic.starts_with(b"VBSP"));
        let header = if is_source { 1036 } else { bytes.len() + 8 * self.lumps.len() };
        let mut offset = header + self.preface.len();
        for lump in &self.lumps {
            bytes.extend(ints([offset as i32, lump.len() as i32]));
            if is_source {
                bytes.extend(ints([(self.magic[4] > 19).into(), lump.starts_with(b"LZMA").into()]));
            }
            offset += lump.len();
        }
        bytes.resize(header, 0);
        [bytes, self.preface.clone(), self.lumps.concat()].concat()
    }

    /// A Quake map as BSP2 or as 2PSB.
    pub fn widened(mut self, magic: &[u8; 4]) -> Self {
        let boxed = if magic == b"BSP2" { 44 } else { 32 };
        for (lump, narrow, wide) in [(5, 24, boxed), (9, 8, 12), (10, 28, boxed)] {
            for record in std::mem::take(&mut self.lumps[lump]).chunks(narrow) {
                let children =
                    [4, 6].map(|at| i16::from_le_bytes([record[at], record[at + 1]]).into());
                self.add(lump, wide, [&record[..4], &ints(children)].concat());
            }
        }
        Self { magic: magic.into(), ..self }
    }

    /// Gives a Quake or Half-Life map a square of floor at each height, 256 wide from the origin.
    pub fn lit(mut self, floors: &[(f64, &[Style])]) -> Self {
        let (is_wide, channels) = (self.magic[0] > 30, if self.magic[0] == 30 { 3 } else { 1 });
        let index = |number: i32| ints([number])[..if is_wide { 4 } else { 2 }].to_vec();
        self.add(6, 40, floats(&[1.0, 0.0, 0.0, 0.0, 0.0, 1.0]));
        for (number, &(z, styles)) in (0..).zip(floors) {
            let plane = self.add(1, 20, floats(&[0.0, 0.0, 1.0, z]));
            for [x, y] in [[0.0, 0.0], [0.0, 256.0], [256.0, 256.0], [256.0, 0.0]] {
                let vertex = self.add(3, 12, floats(&[x, y, z]));
                self.lumps[12].extend([vertex, 4 * number + (vertex + 1) % 4].map(index).concat());
                self.add(13, 4, ints([vertex]));
            }
            let listed = (0..4).map(|at| if at < styles.len() { at as u8 } else { 255 }).collect();
            let shape = [index(plane), index(0), ints([4 * number]), index(4), index(0)];
            let light = ints([if styles.is_empty() { -1 } else { self.count(8, 1) }]);
            self.lumps[7].extend([shape.concat(), listed, light].concat());
            for style in styles {
                let colour = |at: u16| [style((at % 17) as u8), 0, 0].into_iter().take(channels);
                self.lumps[8].extend((0..17 * 17).flat_map(colour));
            }
        }
        let world = bounds(ROOM);
        self.patched(14, 0, &world).patched(14, 60, &ints([floors.len() as i32]))
    }

    pub fn level(&self) -> Level {
        wayless_import::from_bytes("scene.bsp", &self.bytes()).unwrap()
    }

    /// Entities are parted by `;`, keys by `,`, and a key from its value by a space. An entity's
    /// first word is its class, and `*` gives it the slab for a model.
    pub fn entities(mut self, text: &str) -> Self {
        for entity in text.split(';') {
            let entity = format!("classname {}", entity.trim()).replace('*', ", model *1");
            let pairs = entity.split(',').filter_map(|pair| pair.trim().split_once(' '));
            let pairs: Vec<_> = pairs.map(|(key, value)| format!("{key:?} {value:?}")).collect();
            self.lumps[0].extend(format!("{{\n{}\n}}\n", pairs.join("\n")).bytes());
        }
        self
    }

    /// Overwrites part of a lump.
    pub fn patched(mut self, lump: usize, offset: usize, bytes: &[u8]) -> Self {
        self.lumps[lump][offset..][..bytes.len()].copy_from_slice(bytes);
        self
    }

    /// Appends a record, padded to `size`, and gives its number.
    pub fn add(&mut self, lump: usize, size: usize, mut record: Vec<u8>) -> i32 {
        record.resize(size, 0);
        self.lumps[lump].extend(record);
        self.count(lump, size) - 1
    }

    pub fn count(&self, lump: usize, size: usize) -> i32 {
        (self.lumps[lump].len() / size) as i32
    }
}

pub fn ints<const N: usize>(values: [i32; N]) -> Vec<u8> {
    values.into_iter().flat_map(i32::to_le_bytes).collect()
}

pub fn floats(values: &[f64]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as f32).to_le_bytes()).collect()
}

pub fn bounds([min, max]: Corners) -> Vec<u8> {
    floats(&[min.to_array(), max.to_array()].concat())
}

pub fn sides([min, max]: Corners) -> impl Iterator<Item = Vec<u8>> {
    let planes = DVec3::AXES.into_iter().flat_map(move |axis| [(-axis, min), (axis, max)]);
    planes.map(|(normal, point)| floats(&normal.extend(normal.dot(point)).to_array()))
}

/// A sealed Quake 3 room that lists these brushes and 3 by 3 patches, each with its contents.
pub fn quake3(brushes: &[(i32, Corners)], patches: &[(i32, [DVec3; 9])]) -> Bsp {
    let mut bsp = Bsp::new(b"IBSP", 46, 17);
    let shader = |bsp: &mut Bsp, contents| bsp.add(1, 72, [vec![0; 68], ints([contents])].concat());
    for (number, plane) in (0..).zip(sides(ROOM)) {
        let plane = bsp.add(2, 16, plane);
        bsp.add(3, 36, ints([plane, !0, if number < 5 { number + 1 } else { !1 }]));
    }
    for &(contents, corners) in brushes.iter().chain(&[(1, SLAB)]) {
        let record = ints([bsp.count(9, 8), 6, shader(&mut bsp, contents)]);
        let brush = bsp.add(8, 12, record);
        bsp.add(6, 4, ints([brush]));
        for plane in sides(corners) {
            let plane = bsp.add(2, 16, plane);
            bsp.add(9, 8, ints([plane]));
        }
    }
    for &(contents, points) in patches {
        let start = ints([shader(&mut bsp, contents), -1, 2, bsp.count(10, 44)]);
        let surface = bsp.add(13, 104, [start, vec![0; 80], ints([3, 3])].concat());
        bsp.add(5, 4, ints([surface]));
        for point in points {
            bsp.add(10, 44, floats(&point.to_array()));
        }
    }
    let (brushes, patches) = (brushes.len() as i32, patches.len() as i32);
    // The void, which has a cluster as in many real maps, and the room.
    bsp.add(4, 48, ints([0, 0]));
    bsp.add(4, 48, [ints([1, 1]), vec![0; 24], ints([0, patches, 0, brushes])].concat());
    bsp.add(7, 40, [bounds(ROOM), ints([0, patches, 0, brushes])].concat());
    bsp.add(7, 40, [bounds(SLAB), ints([0, 0, brushes, 1])].concat());
    bsp
}

/// A Quake (29) or Half-Life (30) map: a solid block whose top is at 0, and a pool above it.
pub fn quake(version: i32) -> Bsp {
    let mut bsp = Bsp::new(b"", version, 15);
    let [solid, empty, water] = [-2, -1, -3].map(|contents| !bsp.add(10, 28, ints([contents])));
    let hulls = match version {
        29 => vec![[at(16, 16, 32), at(16, 16, 24)], [at(32, 32, 64), at(32, 32, 24)]],
        _ => vec![[at(16, 16, 36); 2], [at(32, 32, 32); 2], [at(16, 16, 18); 2]],
    };
    let chain = |bsp: &mut Bsp, (lump, size), corners, outside: i32, inside| {
        sides(corners).fold(inside, |inside: i32, plane| {
            let children = [outside as i16, inside as i16].map(i16::to_le_bytes).concat();
            let record = [ints([bsp.add(1, 20, plane)]), children].concat();
            bsp.add(lump, size, record)
        })
    };
    let pool = chain(&mut bsp, (5, 24), [at(100, 100, 0), at(200, 200, 50)], empty, water);
    for ([min, max], outside) in [([ROOM[0], at(512, 512, 0)], pool), (SLAB, empty)] {
        let mut roots = [chain(&mut bsp, (5, 24), [min, max], outside, solid), 0, 0, 0];
        for (root, &[above, below]) in roots[1..].iter_mut().zip(&hulls) {
            *root = chain(&mut bsp, (9, 8), [min - above, max + below], -1, -2);
        }
        bsp.add(14, 64, [bounds([min, max]), vec![0; 12], ints(roots)].concat());
    }
    bsp
}
