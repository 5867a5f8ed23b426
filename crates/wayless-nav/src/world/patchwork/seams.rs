//! Where the edges of two pieces meet, so that one can walk from one to the other.

use glam::{IVec3, Vec2, Vec3};
use smallvec::SmallVec;
use wayless_core::data::{CLEARANCE, Link, NONE, Slot};
use wayless_geom::Side;
use wayless_geom::plan::{Line, Point, Polygon};

use super::panel::Panel;
use super::parts::{Mark, Part};
use super::{Patchwork, Work};
use crate::LinkFlags;

/// Beside bumps, the height of a riser is measured this often, in local units.
const STRIDE: f32 = 6.0;

/// A sector, exactly.
#[derive(Clone)]
pub(super) struct Piece {
    pub(super) polygon: Polygon<Mark>,
    pub(super) cell: u32,
    pub(super) seams: SmallVec<[Seam; 8]>,
    /// Whether it has been refused a seam because it had another there.
    is_contested: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Seam {
    /// Which of the polygon's edges it is a stretch of.
    pub(super) edge: u32,
    pub(super) ends: [Vec2; 2],
    pub(super) beyond: u32,
    pub(super) flags: LinkFlags,
}

impl Piece {
    pub(super) fn new(Part { polygon, cell, .. }: Part) -> Self {
        Self { polygon, cell, seams: SmallVec::new(), is_contested: false }
    }

    #[inline]
    pub(super) fn edges(&self) -> impl Iterator<Item = (&Line, [&Point; 2], Mark)> {
        self.polygon
            .edges()
            .zip(self.polygon.marks())
            .map(|((line, ends), mark)| (line, ends, mark))
    }
}

impl Patchwork {
    pub(super) fn piece(&self, sector: u32) -> &Piece {
        self.pieces[sector as usize].as_ref().expect("a piece is opened before it is sewn")
    }

    /// A sector's piece. If it has none yet, it is one of the level's, with the links that it was built with.
    pub(super) fn open_piece(&mut self, sector: u32) -> &mut Piece {
        if self.pieces[sector as usize].is_none() {
            self.open_panel(sector);
            let mut piece = Piece::new(self.panel(sector).whole());
            let first = self.overlay().tract_of(sector).map_or(0, |tract| tract.sectors.start);
            for (mark, edge) in piece.polygon.marks().zip(0..) {
                if let Some(link) = self.built_link(sector, mark).filter(|link| link.right != NONE)
                {
                    let (ends, beyond) = ([link.from, link.to], first + link.right);
                    piece.seams.push(Seam { edge, ends, beyond, flags: link.flags });
                }
            }
            self.pieces[sector as usize] = Some(Box::new(piece));
        }
        self.pieces[sector as usize].as_mut().expect("it has just been opened")
    }

    /// Parts a sector from its neighbours.
    pub(super) fn unsew(&mut self, sector: u32, work: &mut Work) {
        for Seam { beyond, .. } in std::mem::take(&mut self.open_piece(sector).seams) {
            self.open_piece(beyond).seams.retain(|seam| seam.beyond != sector);
            work.resewn.push(beyond);
        }
        work.resewn.retain(|&other| other != sector);
    }

    /// Joins the fresh pieces to each other, to those whose neighbours went, and to those `near`.
    pub(super) fn sew(&mut self, near: &[u32], work: &mut Work) {
        let mut others = [near, &work.resewn].concat();
        others.retain(|other| !work.fresh.contains(other));
        others.sort_unstable();
        others.dedup();
        let old = others.len();
        let mut seams = Vec::new();
        for &sector in &work.fresh {
            let Slot { panel, bounds, .. } = self.overlay().slots[sector as usize];
            let bounds = bounds.grown(Vec3::Z * 2.0 * self.nav.data.index.step);
            for (index, &other) in others.iter().enumerate() {
                let slot = &self.overlay().slots[other as usize];
                if !slot.bounds.touches(&bounds) || !self.may_join([panel, slot.panel]) {
                    continue;
                }
                let is_joined = self.join([sector, other], &mut seams);
                work.resewn.extend((index < old && is_joined).then_some(other));
            }
            others.push(sector);
        }
        work.resewn.sort_unstable();
        work.resewn.dedup();
        // The neighbour that one was refused may now take the place of one that has gone.
        for sector in
            Vec::from_iter(work.resewn.iter().copied().filter(|&it| self.piece(it).is_contested))
        {
            let Slot { panel, bounds, .. } = self.overlay().slots[sector as usize];
            for other in self.sectors_in(&[bounds.grown(Vec3::Z * 2.0 * self.nav.data.index.step)])
            {
                let may_join = other != sector
                    && self.may_join([panel, self.overlay().slots[other as usize].panel]);
                if may_join
                    && self.join([sector, other], &mut seams)
                    && !work.fresh.contains(&other)
                    && !work.resewn.contains(&other)
                {
                    work.resewn.push(other);
                }
            }
        }
    }

    /// Gives two sectors the seams between them, and says whether there are any. `seams` is only room.
    pub(super) fn join(&mut self, sectors: [u32; 2], seams: &mut Vec<[Seam; 2]>) -> bool {
        sectors.into_iter().for_each(|sector| _ = self.open_piece(sector));
        seams.clear();
        self.find_seams(sectors, seams);
        for (side, sector) in sectors.into_iter().enumerate() {
            let piece = self.open_piece(sector);
            piece.is_contested |=
                piece.seams.iter().fold(false, |any, taken| trim(seams, side, taken) | any);
        }
        for (side, sector) in sectors.into_iter().enumerate() {
            self.open_piece(sector).seams.extend(seams.iter().map(|pair| pair[side]));
        }
        !seams.is_empty()
    }

    /// Two panels of one tract are joined only where they were built so.
    fn may_join(&self, [a, b]: [u32; 2]) -> bool {
        let overlay = self.overlay();
        let Some(((level, own), (other, theirs))) = overlay.origin_of(a).zip(overlay.origin_of(b))
        else {
            return true;
        };
        a == b
            || !std::ptr::eq(level, other)
            || level.floor.links_of(own).iter().any(|link| link.right == theirs)
    }

    fn find_seams(&self, sectors @ [a, b]: [u32; 2], seams: &mut Vec<[Seam; 2]>) {
        let panels = sectors.map(|sector| self.overlay().slots[sector as usize].panel);
        let (is_one_panel, panels) = (panels[0] == panels[1], panels.map(|it| self.panel(it)));
        let is_on_a_top = !is_one_panel && panels.iter().any(|panel| panel.is_top());
        let tracts = sectors.map(|sector| self.overlay().slots[sector as usize].tract);
        let is_across = !is_on_a_top && tracts[0] != tracts[1];
        let is_border =
            |link: Option<&Link>| link.is_some_and(|link| link.flags.contains(LinkFlags::BORDER));
        let [own, theirs] = sectors.map(|it| self.piece(it));
        let (own_edges, their_edges) = (own.edges(), theirs.edges().collect::<SmallVec<[_; 12]>>());
        for ((line, ends, mark), edge) in own_edges.zip(0..) {
            let link = self.built_link(a, mark);
            let twin = link.filter(|_| tracts[0] == tracts[1]).map_or(NONE, |link| link.twin);
            // Within one panel only cuts meet, between two of one tract only twins, and else only borders.
            let may_face =
                is_on_a_top || is_one_panel && mark == Mark::Cut || is_across && is_border(link);
            if !may_face && (is_one_panel || twin == NONE) {
                continue;
            }
            for (&(other, far, other_mark), other_edge) in their_edges.iter().zip(0..) {
                let built = || [link, self.built_link(b, other_mark)];
                let flags = if other_mark == Mark::Link(twin) {
                    built().map(|link| link.map_or(LinkFlags::OPEN, |link| link.flags))
                } else if may_face
                    && face_each_other(line, other, far[0])
                    && (!is_across || is_border(built()[1]))
                {
                    [LinkFlags::OPEN; 2]
                } else {
                    continue;
                };
                let Some(span) = overlap(line, ends, [far[1], far[0]]) else { continue };
                let mut add = |[from, to]: [Vec2; 2], step: LinkFlags| {
                    let forth = Seam { edge, ends: [from, to], beyond: b, flags: flags[0] | step };
                    let (edge, ends) = (other_edge, [to, from]);
                    let back = Seam { edge, ends, beyond: a, flags: flags[1] | step };
                    seams.extend((from != to).then_some([forth, back]));
                };
                if is_on_a_top {
                    self.steps_between(sectors, panels, line, span, add);
                    continue;
                }
                let ends = span.map(|end| end.position().as_vec2());
                if !is_across
                    || panels[0].sector.is_level_with(
                        &panels[1].sector,
                        ends,
                        self.nav.data.index.step,
                    )
                {
                    add(ends, LinkFlags::empty());
                }
            }
        }
    }

    /// Calls `add` with each stretch of `span` along which two panels are within a step.
    fn steps_between(
        &self,
        sectors: [u32; 2],
        panels @ [a, b]: [&Panel; 2],
        line: &Line,
        mut span: [Point; 2],
        mut add: impl FnMut([Vec2; 2], LinkFlags),
    ) {
        // Rounding raises a top by up to two ticks, which must not make a wall of a whole step.
        let step = self.tread.step() + IVec3::Z * 2;
        for [own, other] in [[a, b], [b, a]] {
            let limit = Line::on_floor(&own.low, &other.high.translated(step));
            match span.map(|end| end.side(&limit)) {
                [Side::Front, Side::Back] => span[0] = Point::crossing(line, &limit),
                [Side::Back, Side::Front] => span[1] = Point::crossing(line, &limit),
                [Side::Front, _] | [_, Side::Front] => return,
                _ => {}
            }
        }
        let built = sectors[usize::from(a.is_top())];
        let (level, [from, to]) =
            (self.nav.data.level_of(built), span.map(|end| end.position().as_vec2()));
        let rise_at = |point: Vec2| {
            let [a, b] = panels.map(|Panel { sector, .. }| match sector.plane_at(point) {
                height if sector.bumps == 0.0 => height,
                height => level.real_height(point, height, sector.bumps),
            });
            (a - b).abs()
        };
        let flags = if rise_at(from).max(rise_at(to)) > CLEARANCE {
            LinkFlags::STEP
        } else {
            LinkFlags::empty()
        };
        if a.sector.bumps + b.sector.bumps == 0.0 {
            return add([from, to], flags);
        }
        let count = (from.distance(to) / STRIDE).ceil().clamp(1.0, 256.0) as u32;
        let point =
            |at: u32| if at == count { to } else { from.lerp(to, at as f32 / count as f32) };
        let is_low = |point: Vec2| rise_at(point) <= level.index.step;
        // How far the riser stays low, from where it is towards where it may not be.
        let end = |low: u32, high: u32| {
            let halve = |[low, high]: [Vec2; 2], _| match low.midpoint(high) {
                middle if is_low(middle) => [middle, high],
                middle => [low, middle],
            };
            if low == high { point(low) } else { (0..6).fold([low, high].map(point), halve)[0] }
        };
        let samples: Vec<_> = (0..=count).map(|at| (at, is_low(point(at)))).collect();
        for run in samples.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1) {
            let (first, last) = (run[0].0, run[run.len() - 1].0);
            add(
                [end(first, first.saturating_sub(1)), end(last, count.min(last + 1))],
                LinkFlags::STEP,
            );
        }
    }
}

/// Takes out of some pairs of seams the stretch that is `taken` on one side of them. Tops within a
/// step of each other may overlap in plan, and a stretch of an edge can lead only to one. Says whether
/// there was any.
fn trim(seams: &mut Vec<[Seam; 2]>, side: usize, taken: &Seam) -> bool {
    let mut has_trimmed = false;
    for index in (0..seams.len()).rev() {
        let (pair, own @ [from, to]) = (seams[index], seams[index][side].ends);
        let along = |point: Vec2| (to - from).as_dvec2().dot(point.as_dvec2() - from.as_dvec2());
        let [start, end] = taken.ends;
        if pair[side].edge != taken.edge || along(end) <= 0.0 || along(start) >= along(to) {
            continue;
        }
        seams.swap_remove(index);
        has_trimmed = true;
        for ends in
            [[own[0], start], [end, own[1]]].into_iter().filter(|it| along(it[0]) < along(it[1]))
        {
            let mut part = pair;
            (part[side].ends, part[1 - side].ends) = (ends, [ends[1], ends[0]]);
            seams.push(part);
        }
    }
    has_trimmed
}

/// Whether `other`, which passes through `point`, is `line` reversed.
#[inline]
fn face_each_other(line: &Line, other: &Line, point: &Point) -> bool {
    line.opposes(other) && (*line == other.reversed() || point.side(line) == Side::On)
}

/// What two stretches of `line` have in common, if it has any length.
fn overlap(line: &Line, [a, b]: [&Point; 2], [c, d]: [&Point; 2]) -> Option<[Point; 2]> {
    let from = if a.cmp_along(c, line).is_lt() { c } else { a };
    let to = if d.cmp_along(b, line).is_lt() { d } else { b };
    from.cmp_along(to, line).is_lt().then_some([*from, *to])
}
