//! Where a stretch of a route is in each volume that it meets.

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;
use wayless_core::data::{Link, NONE, TOLERANCE};
use wayless_geom::Aabb;
use wayless_world::Stance;

use crate::nav::outline::{Outline, span};
use crate::{Area, Leg, LegKind, Nav, Volume};

/// Two volumes that meet face to face are no farther apart in floats.
pub(super) const ROUNDING: f64 = 1.0 / 64.0;

/// Legs of one kind and one stance, one after another. Distances along it are in local units.
pub(super) struct Stretch<'a> {
    pub(super) nav: &'a Nav,
    pub(super) stance: Stance,
    pub(super) is_walk: bool,
    pieces: Vec<Piece>,
    pub(super) spans: Vec<Span>,
    pub(super) outlines: FxHashMap<u32, Option<Outline>>,
}

/// A straight part. That of a walk is in one sector.
struct Piece {
    ends: [DVec3; 2],
    distances: [f64; 2],
    leg: usize,
    sector: u32,
    /// The ends of the link by which it leaves that sector.
    exit: Option<[DVec2; 2]>,
}

pub(super) struct Span {
    pub(super) volume: u32,
    /// Between these distances the stretch is in the volume, or passes it within the leeway.
    pub(super) near: [f64; 2],
    /// Between these it is in it, if it ever is.
    pub(super) held: Option<[f64; 2]>,
}

impl<'a> Stretch<'a> {
    /// `first` is the index of the first of `legs` in its route.
    pub(super) fn new(nav: &'a Nav, legs: &[Leg], first: usize) -> Self {
        let (pieces, spans, outlines) = Default::default();
        let (stance, is_walk) = (legs[0].stance, legs[0].kind == LegKind::Walk);
        let mut stretch = Self { nav, stance, is_walk, pieces, spans, outlines };
        legs.iter().zip(first..).for_each(|(leg, index)| stretch.cut(leg, index));
        let mut latest = FxHashMap::default();
        (0..stretch.pieces.len()).for_each(|piece| stretch.survey(piece, &mut latest));
        stretch
    }

    pub(super) fn length(&self) -> f64 {
        self.pieces.last().map_or(0.0, |piece| piece.distances[1])
    }

    fn piece_at(&self, distance: f64) -> &Piece {
        let index = self.pieces.partition_point(|piece| piece.distances[1] < distance);
        &self.pieces[index.min(self.pieces.len() - 1)]
    }

    /// The sectors of a walk between two distances, each with the link by which it is left there.
    pub(super) fn sectors(
        &self,
        [from, to]: [f64; 2],
    ) -> impl Iterator<Item = (u32, Option<[DVec2; 2]>)> {
        let first = self.pieces.partition_point(|piece| piece.distances[1] < from);
        let pieces = self.pieces[first..].iter().take_while(move |it| it.distances[0] <= to);
        pieces.map(move |piece| (piece.sector, piece.exit.filter(|_| piece.distances[1] <= to)))
    }

    /// The point at a distance, and its leg.
    pub(super) fn at(&self, distance: f64) -> (DVec3, usize) {
        let Piece { ends: [from, to], distances: [start, end], leg, .. } = *self.piece_at(distance);
        (
            from.lerp(
                to,
                ((distance - start) / (end - start).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0),
            ),
            leg,
        )
    }

    fn cut(&mut self, leg: &Leg, index: usize) {
        let data = &self.nav.data;
        let [from, to] = [leg.from, leg.to].map(|end| data.to_local(end, leg.stance).as_dvec3());
        if !self.is_walk {
            return self.add([from, to], index, NONE, None);
        }
        let Some(footing) = data.footing_under(from.as_vec3(), Area::empty()) else { return };
        let (mut sector, mut since) = (footing.spot.sector, 0.0);
        let mut cross = |link: Option<&Link>, share: f64| {
            let (own, share) = (&data.floor.sectors[sector as usize], share.clamp(since, 1.0));
            let on_floor = |at: DVec3| at.with_z(own.plane_at(at.xy().as_vec2()).into());
            let exit = link.map(|link| [link.from, link.to].map(DVec2::from));
            self.add(
                [since, share].map(|share| on_floor(from.lerp(to, share))),
                index,
                sector,
                exit,
            );
            (sector, since) = (link.map_or(NONE, |link| link.right), share);
            true
        };
        data.floor.walk(footing.spot, to.xy(), |link, share| cross(Some(link), share));
        cross(None, 1.0);
    }

    fn add(
        &mut self,
        ends @ [from, to]: [DVec3; 2],
        leg: usize,
        sector: u32,
        exit: Option<[DVec2; 2]>,
    ) {
        let start = self.length();
        self.pieces.push(Piece {
            ends,
            distances: [start, start + from.distance(to)],
            leg,
            sector,
            exit,
        });
    }

    /// Adds a piece to the spans. `latest` has the index of each volume's last.
    fn survey(&mut self, piece: usize, latest: &mut FxHashMap<u32, usize>) {
        let (nav, Piece { ends, distances: [start, end], .. }) = (self.nav, &self.pieces[piece]);
        let (data, (leeway, is_mesh)) = (&nav.data, nav.data.header.leeway);
        let reach = if is_mesh || !self.is_walk { leeway } else { 0.0 } + TOLERANCE;
        let around =
            Aabb::around(*ends).grown(Vec3::splat(reach) + Vec3::Z * 2.0 * data.index.step);
        data.volumes_touching(self.stance, &around, |id| {
            let volume = Volume { nav, id };
            let outline = self
                .is_walk
                .then(|| &*self.outlines.entry(id).or_insert_with(|| Outline::of(volume)));
            let within = |margin: f64| match outline {
                None => {
                    span(volume.planes().map(|it| ends.map(|end| it.distance_to(end) - margin)))
                }
                Some(outline) => {
                    let outline = outline.as_ref()?;
                    let shares @ [enter, leave] = outline.span(ends.map(|end| end.xy()), margin)?;
                    let middle = ends[0].lerp(ends[1], enter.midpoint(leave));
                    outline.is_level_with(middle, data.index.step.into()).then_some(shares)
                }
            };
            let distances = |shares: [f64; 2]| shares.map(|share| start + (end - start) * share);
            let Some(near) = within(reach.into()).map(distances) else { return };
            let held = within(TOLERANCE.into()).map(distances);
            match latest.get(&id).map(|&index| &mut self.spans[index]) {
                // One that leaves a volume and comes back is twice in it.
                Some(last)
                    if last.near[1] + ROUNDING >= near[0]
                        && last
                            .held
                            .zip(held)
                            .is_none_or(|(old, new)| old[1] + ROUNDING >= new[0]) =>
                {
                    last.near[1] = near[1];
                    last.held = last
                        .held
                        .zip(held)
                        .map(|(old, new)| [old[0], new[1]])
                        .or(last.held)
                        .or(held);
                }
                _ => {
                    latest.insert(id, self.spans.len());
                    self.spans.push(Span { volume: id, near, held });
                }
            }
        });
    }
}
