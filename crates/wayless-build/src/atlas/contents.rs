//! What is in a box, and its packing into charts.

use bytemuck::Zeroable;
use glam::{Vec3, Vec4, Vec4Swizzles};
use smallvec::SmallVec;
use wayless_core::data::{Chart, LANES, Planes};
use wayless_geom::Aabb;

/// The most planes of one solid that a chart holds.
const MOST_ROWS: usize = 8;
/// A chart's box is grown by this, which is more than rounding moves a point or a plane.
pub(super) const MARGIN: f32 = 1.0 / 16.0;

/// A convex shape, with those of its planes that cut the box in hand.
pub(super) struct Shape {
    pub(super) id: u32,
    pub(super) bounds: Aabb,
    pub(super) planes: SmallVec<[Vec4; 8]>,
}

/// What is in a box.
pub(super) struct Contents {
    pub(super) bounds: Aabb,
    pub(super) sectors: Vec<Shape>,
    pub(super) volumes: Vec<Shape>,
    pub(super) solids: Vec<Shape>,
}

impl Shape {
    /// The same shape with only the planes that cut `bounds`, if it comes within `reach` of that.
    pub(super) fn within(&self, bounds: &Aabb, reach: f32) -> Option<Self> {
        self.bounds.grown(Vec3::splat(reach)).touches(bounds).then_some(())?;
        let (centre, half) = (bounds.centre(), (bounds.max - bounds.min) / 2.0);
        let mut planes = SmallVec::new();
        for &plane in &self.planes {
            let (height, spread) = (plane.xyz().dot(centre) - plane.w, plane.xyz().abs().dot(half));
            (height - spread <= reach).then_some(())?;
            if height + spread >= 0.0 {
                planes.push(plane);
            }
        }
        Some(Self { planes, ..*self })
    }
}

impl Contents {
    /// `None` if they do not fit in `most`, or the sectors do not fit in one.
    pub(super) fn charts(&self, most: usize) -> Option<Vec<Chart>> {
        let heights = [self.bounds.min.z + MARGIN, self.bounds.max.z - MARGIN];
        let blank = Chart { planes: [Planes::EVERYWHERE; 2], heights, ..Zeroable::zeroed() };
        let (mut draft, mut charts) = (Draft::new(blank), Vec::new());
        (most > 0).then_some(())?;
        for sector in &self.sectors {
            draft.chart.sectors |= draft.add(sector.id, &sector.planes)?;
        }
        for volume in &self.volumes {
            draft.chart.volumes |= match draft.add(volume.id, &volume.planes) {
                Some(bit) => bit,
                None => {
                    charts.push(Chart { goes_on: 1, ..draft.chart });
                    draft = (charts.len() < most).then(|| Draft::new(blank))?;
                    draft.add(volume.id, &volume.planes)?
                }
            };
        }
        charts.push(draft.chart);
        Some(charts)
    }

    /// `None` if they do not fit.
    pub(super) fn bumps(&self) -> Option<Vec<Planes>> {
        let rows = self.solids.iter().map(|solid| solid.planes.len().max(1)).max().unwrap_or(0);
        (self.solids.len() <= LANES && rows <= MOST_ROWS).then_some(())?;
        let row = |row: usize| {
            let mut block = Planes::EVERYWHERE;
            for (lane, solid) in self.solids.iter().enumerate() {
                solid.planes.get(row).inspect(|plane| block.set(lane, plane.to_array()));
            }
            // A lane that has no solid has no room anywhere.
            (self.solids.len()..LANES).for_each(|lane| block.set(lane, [0.0, 0.0, 0.0, -1.0]));
            block
        };
        Some((0..rows).map(row).collect())
    }
}

/// A chart that is being filled.
struct Draft {
    chart: Chart,
    planes: SmallVec<[Vec4; 2 * LANES]>,
    shapes: usize,
}

impl Draft {
    fn new(chart: Chart) -> Self {
        Self { chart, planes: SmallVec::new(), shapes: 0 }
    }

    /// The bit of a new shape. `None` if it does not fit, and then no other may be added.
    fn add(&mut self, id: u32, planes: &[Vec4]) -> Option<u32> {
        *self.chart.shapes.get_mut(self.shapes)? = id as u16;
        for plane in planes {
            let known = self.planes.iter().position(|known| known == plane);
            let bit = known.unwrap_or(self.planes.len());
            self.chart.planes.get_mut(bit / LANES)?.set(bit % LANES, plane.to_array());
            self.chart.bounds[self.shapes] |= 1 << bit;
            self.planes.extend(known.is_none().then_some(*plane));
        }
        self.shapes += 1;
        Some(Chart::bit(self.shapes - 1))
    }
}
