//! Points in plan, with rational coordinates.

use std::cmp::Ordering;

use bnum::BInt;
use glam::{DVec2, IVec2};

use super::Line;
use crate::Side;
use crate::grid::{TICKS, approximate};

/// Holds a product of two coordinates.
type Wide = BInt<4>;
/// Holds a product of three.
type Wider = BInt<6>;

/// An estimate is off by at most 5 · 2⁻⁵³ of itself; this leaves room for a few more roundings.
const ERROR: f64 = 1.0 / (1u64 << 49) as f64;

/// The point `(x / w, y / w)`, in ticks. On the grid, `w` is 1.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    x: i128,
    y: i128,
    w: i128,
    estimate: DVec2,
}

impl Point {
    /// The grid point at `ticks`.
    #[inline]
    pub fn on_grid(ticks: IVec2) -> Self {
        Self { x: ticks.x.into(), y: ticks.y.into(), w: 1, estimate: ticks.as_dvec2() }
    }

    /// Where two lines cross. They must not be parallel.
    #[inline]
    pub fn crossing(p: &Line, q: &Line) -> Self {
        let (pa, pb, qa, qb) = (i128::from(p.a), i128::from(p.b), i128::from(q.a), i128::from(q.b));
        let (x, y, w) = (p.c * qb - q.c * pb, pa * q.c - qa * p.c, pa * qb - qa * pb);
        debug_assert!(w != 0, "the lines are parallel");
        let (x, y, w) = if w < 0 { (-x, -y, -w) } else { (x, y, w) };
        let estimate = DVec2::new(approximate(x), approximate(y)) / approximate(w);
        let nearest = (estimate + DVec2::splat(0.5).copysign(estimate)).as_ivec2();
        if i128::from(nearest.x) * w == x && i128::from(nearest.y) * w == y {
            Self::on_grid(nearest)
        } else {
            Self { x, y, w, estimate }
        }
    }

    /// Its position in units, to about 15 digits.
    #[inline]
    pub fn position(&self) -> DVec2 {
        self.estimate / TICKS
    }

    /// Its ticks, if it lies on the grid.
    #[inline]
    pub fn ticks(&self) -> Option<IVec2> {
        (self.w == 1).then(|| self.estimate.as_ivec2())
    }

    /// The side of `line` that it lies on.
    #[inline]
    pub fn side(&self, line: &Line) -> Side {
        line.sides()(self)
    }

    fn exact_side(&self, line: &Line) -> Ordering {
        if self.w == 1 {
            return (self.x * i128::from(line.a) + self.y * i128::from(line.b)).cmp(&line.c);
        }
        let small = |value: i128| i64::try_from(value).ok().map(i128::from);
        if let [Some(x), Some(y), Some(w), Some(c)] =
            [small(self.x), small(self.y), small(self.w), small(line.c)]
        {
            return (x * i128::from(line.a) + y * i128::from(line.b)).cmp(&(w * c));
        }
        let along = product(self.x, line.a.into()) + product(self.y, line.b.into());
        along.cmp(&product(self.w, line.c))
    }

    /// Which of two points of `line` comes first in its direction.
    #[inline]
    pub fn cmp_along(&self, other: &Self, line: &Line) -> Ordering {
        let (axis, rising) =
            if line.a.abs() > line.b.abs() { (1, line.a > 0) } else { (0, line.b < 0) };
        let (here, there) = (self.estimate[axis], other.estimate[axis]);
        let order = if (here - there).abs() > (here.abs() + there.abs()) * ERROR {
            here.total_cmp(&there)
        } else {
            let (here, there) = ([self.x, self.y][axis], [other.x, other.y][axis]);
            if self.w == other.w {
                here.cmp(&there)
            } else if let (Some(a), Some(b)) =
                (here.checked_mul(other.w), there.checked_mul(self.w))
            {
                a.cmp(&b)
            } else {
                product(here, other.w).cmp(&product(there, self.w))
            }
        };
        if rising { order } else { order.reverse() }
    }

    /// `Greater` if the way from `a` through `b` to `c` turns left, `Equal` if it is straight.
    #[inline]
    pub fn turn(a: &Self, b: &Self, c: &Self) -> Ordering {
        let (u, v) = (b.estimate - a.estimate, c.estimate - a.estimate);
        let size = a.estimate.abs().max(b.estimate.abs()).max(c.estimate.abs()).max_element();
        // Each difference is off by at most `slip`, which also covers rounding the products.
        let slip = 2.0 * size * ERROR;
        let error = slip * ((u.abs() + v.abs()).element_sum() + 2.0 * slip);
        let area = u.perp_dot(v);
        if area.abs() > error { area.total_cmp(&0.0) } else { Self::exact_turn(a, b, c) }
    }

    /// The same where two of the points are one, or all lie on a line of the grid, as most do.
    fn narrow_turn(a: &Self, b: &Self, c: &Self) -> Option<Ordering> {
        let is_level = |u: i128, p: &Self, v: i128, q: &Self| {
            u.checked_mul(q.w).is_some_and(|it| Some(it) == v.checked_mul(p.w))
        };
        let share = |p: &Self, q: &Self| [is_level(p.x, p, q.x, q), is_level(p.y, p, q.y, q)];
        let (first, second) = (share(a, b), share(b, c));
        let is_straight = first[0] && second[0] || first[1] && second[1];
        (is_straight || first == [true; 2] || second == [true; 2]).then_some(Ordering::Equal)
    }

    fn exact_turn(a: &Self, b: &Self, c: &Self) -> Ordering {
        if a.w == 1 && b.w == 1 && c.w == 1 {
            return ((b.x - a.x) * (c.y - a.y)).cmp(&((b.y - a.y) * (c.x - a.x)));
        }
        if let Some(turn) = Self::narrow_turn(a, b, c) {
            return turn;
        }
        let [[ax, ay, aw], [bx, by, bw], [cx, cy, cw]] =
            [a, b, c].map(|point| [point.x, point.y, point.w].map(Wider::from));
        (aw * (bx * cy - by * cx) + bw * (cx * ay - cy * ax)).cmp(&(cw * (ay * bx - ax * by)))
    }
}

impl Line {
    /// [`Point::side`], for many points.
    #[inline]
    pub(super) fn sides(&self) -> impl Fn(&Point) -> Side {
        let (normal, c) = (self.normal(), approximate(self.c));
        move |point| {
            let terms = normal * point.estimate;
            let error = (terms.abs().element_sum() + c.abs()) * ERROR;
            Side::filtered(terms.element_sum() - c, error, || point.exact_side(self))
        }
    }
}

fn product(a: i128, b: i128) -> Wide {
    Wide::from(a) * Wide::from(b)
}
