//! Cuts the inside of an outline into convex polygons, along the lines of its edges.

use glam::IVec2;
use wayless_geom::Side;
use wayless_geom::plan::{Line, Point, Polygon};

/// What is left of an edge within a cell.
#[derive(Clone, Copy)]
struct Fragment {
    line: Line,
    ends: [Point; 2],
}

/// The inside is on the left of each of `edges`. If they cross, what comes out has no meaning.
pub(super) fn convex_parts(edges: &mut [[IVec2; 2]]) -> Vec<Polygon> {
    // Long edges first leave few parts.
    edges.sort_by_key(|[from, to]| -(to - from).as_i64vec2().length_squared());
    let (min, max) = edges
        .iter()
        .fold((IVec2::MAX, IVec2::MIN), |(min, max), [at, _]| (min.min(*at), max.max(*at)));
    let fragment = |&[from, to]: &[IVec2; 2]| Fragment {
        line: Line::through(from, to),
        ends: [from, to].map(Point::on_grid),
    };
    let mut todo = vec![(rectangle([min, max]), Vec::from_iter(edges.iter().map(fragment)))];
    let mut parts = Vec::new();
    while let Some((mut left, mut fragments)) = todo.pop() {
        let (line, mut on_right, mut is_slit) = (fragments[0].line, Vec::new(), false);
        fragments.retain_mut(|it| match [it.ends[0].side(&line), it.ends[1].side(&line)] {
            [Side::On, Side::On] => {
                is_slit |= !it.line.faces_like(&line);
                false
            }
            [Side::Back | Side::On, Side::Back | Side::On] => true,
            [Side::Front | Side::On, Side::Front | Side::On] => {
                on_right.push(*it);
                false
            }
            [first, _] => {
                let (mut right, middle) = (*it, Point::crossing(&it.line, &line));
                let outer = usize::from(first == Side::Back);
                (it.ends[outer], right.ends[1 - outer]) = (middle, middle);
                on_right.push(right);
                true
            }
        });
        let right = left.split_off(&line);
        for (cell, fragments, is_inside) in
            [(right, on_right, is_slit), (Some(left), fragments, true)]
        {
            match cell {
                Some(cell) if !fragments.is_empty() => todo.push((cell, fragments)),
                Some(cell) if is_inside => parts.push(cell),
                _ => {}
            }
        }
    }
    parts
}

pub(super) fn rectangle([min, max]: [IVec2; 2]) -> Polygon {
    let corners = [min, min.with_x(max.x), max, max.with_x(min.x)];
    Polygon::on_grid(corners.into_iter().map(|corner| (corner, ())))
}
