//! The predicates against big rationals, on random and on nearly degenerate input.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};
use proptest::array::{uniform3, uniform5};
use proptest::collection::vec;
use proptest::prelude::*;
use wayless_geom::glam::{DVec3, IVec3, Vec3};
use wayless_geom::plan::{Line, Point};
use wayless_geom::{Aabb, Bvh, Placement, Plane, Polygon, Polytope, Side, Vertex, grid, minkowski};
use wayless_scenes::{directions, for_all, vectors};

type Exact = [BigRational; 3];

/// Half are near the origin.
fn centres(range: f64) -> impl Strategy<Value = IVec3> {
    prop_oneof![vectors(8.0), vectors(range)].prop_map(grid::snap)
}

/// Through `point` or a hair beside it, where floats cannot tell.
fn planes_near(point: IVec3) -> impl Strategy<Value = Plane> {
    (directions(), -1..=1_i64).prop_map(move |(normal, hair)| {
        let plane = Plane::enclosing(normal, [point]).unwrap();
        Plane::from_integers(plane.normal(), plane.offset() + hair).unwrap()
    })
}

fn row(plane: &Plane) -> [BigRational; 4] {
    let n = plane.normal().as_i64vec3();
    [n.x, n.y, n.z, plane.offset()].map(|value| BigInt::from(value).into())
}

/// Gauss-Jordan elimination, which shares nothing with the kernel's determinants.
fn solve(planes: [Plane; 3]) -> Exact {
    let mut rows = planes.each_ref().map(row);
    for column in 0..3 {
        let found = (column..3).find(|&index| !rows[index][column].is_zero()).unwrap();
        rows.swap(column, found);
        let pivot = rows[column].clone().map(|value| value / &rows[column][column]);
        for row in &mut rows {
            *row = std::array::from_fn(|index| &row[index] - &row[column] * &pivot[index]);
        }
        rows[column] = pivot;
    }
    rows.map(|[.., value]| value)
}

fn side(point: &Exact, plane: &Plane) -> Side {
    let [a, b, c, d] = row(plane);
    (a * &point[0] + b * &point[1] + c * &point[2]).cmp(&d).into()
}

#[test]
fn the_side_of_a_vertex_is_exact_across_the_whole_range() {
    let mut seen = [0; 3];
    let inputs = (centres(grid::RANGE), vectors(grid::RANGE)).prop_flat_map(|(centre, far)| {
        (uniform3(planes_near(centre)), [centre, centre, centre, grid::snap(far)].map(planes_near))
    });
    for_all(600, inputs, |(planes, cuts)| {
        let (vertex, exact) = (Vertex::new(planes).unwrap(), solve(planes));
        for plane in cuts {
            assert_eq!(vertex.side(&plane), side(&exact, &plane));
            seen[vertex.side(&plane) as usize] += 1;
        }
        let position = DVec3::from_array(exact.map(|ticks| ticks.to_f64().unwrap())) / grid::TICKS;
        assert!(vertex.position().distance(position) < 1e-9);
    });
    assert!(seen.iter().all(|&count| count > 10), "{seen:?}");
}

#[test]
fn parallel_planes_have_no_vertex() {
    let [low, high, side, ..] = Plane::of_box(IVec3::ZERO, IVec3::ONE);
    assert!(Vertex::new([low, high, side]).is_none());
}

#[test]
fn a_plane_needs_finite_numbers_and_a_normal() {
    assert_eq!(Plane::new(DVec3::ZERO, 1.0), None);
    assert_eq!(Plane::new(DVec3::new(1.0, f64::NAN, 0.0), 1.0), None);
    assert_eq!(Plane::new(DVec3::X, f64::INFINITY), None);
    assert_eq!(Plane::new(DVec3::X, 1e300).unwrap().side_of(grid::snap(DVec3::MAX)), Side::Back);
}

#[test]
fn predicates_in_plan_are_exact() {
    let mut straight = 0;
    let planes = centres(grid::RANGE * 0.9).prop_flat_map(|centre| uniform5(planes_near(centre)));
    for_all(200, planes, |[floor, a, b, c, d]| {
        let floor = if floor.normal().z > 0 { floor } else { floor.reversed() };
        let line = |plane: &Plane| Line::on_floor(&floor, plane);
        let corner = |p, q| (Point::crossing(&line(&p), &line(&q)), solve([floor, p, q]));
        let (ab, ac, ad, bc) = (corner(a, b), corner(a, c), corner(a, d), corner(b, c));
        assert_eq!(ab.0.side(&line(&c)), side(&ab.1, &c));
        for third in [&ad, &bc] {
            let [p, q, r] = [&ab.1, &ac.1, &third.1];
            let turn =
                ((&q[0] - &p[0]) * (&r[1] - &p[1])).cmp(&((&q[1] - &p[1]) * (&r[0] - &p[0])));
            assert_eq!(Point::turn(&ab.0, &ac.0, &third.0), turn);
            straight += usize::from(turn == Ordering::Equal);
        }
        let by_x = ab.1[0].cmp(&ac.1[0]);
        let along = if line(&a).normal().y < 0.0 { by_x } else { by_x.reverse() };
        assert_eq!(ab.0.cmp_along(&ac.0, &line(&a)), along);
        let from_above = if a.normal().z > 0 { a } else { a.reversed() };
        assert_eq!(line(&a).canonical().0, Line::on_floor(&from_above, &floor).canonical().0);
    });
    assert!((200..400).contains(&straight));
}

/// Small whole numbers make planes meet four and five to a corner.
fn crude_planes() -> impl Strategy<Value = Plane> {
    let plane = |(normal, steps): (DVec3, u8)| Plane::new(normal.round(), f64::from(steps * 4));
    (vectors(2.4), 0..6_u8).prop_filter_map("it has no normal", plane)
}

#[test]
fn splitting_a_polytope_keeps_its_volume_and_its_corners_are_exact() {
    for_all(60, (vec(crude_planes(), 8), crude_planes()), |(cuts, plane)| {
        let mut polytope = Polytope::cuboid(DVec3::splat(-8.0), DVec3::splat(8.0));
        for plane in cuts {
            let whole = polytope.volume();
            let front = polytope.split_off(&plane).map_or(0.0, |front| front.volume());
            assert!((polytope.volume() + front - whole).abs() < 1e-6);
            assert_ne!(polytope.placement(&plane), Placement::Across);
        }
        for face in polytope.faces() {
            let edges: Vec<Plane> = face.edges().copied().collect();
            for (index, found) in face.sides(&plane).enumerate() {
                let before = edges[(index + edges.len() - 1) % edges.len()];
                let corner = solve([*face.support(), before, edges[index]]);
                assert_eq!(found, side(&corner, &plane));
                assert!(polytope.planes().all(|bound| side(&corner, bound) != Side::Front));
            }
        }
    });
}

#[test]
fn carving_a_polygon_keeps_its_area() {
    let walls = Plane::of_box(IVec3::splat(-32_768), IVec3::splat(32_768));
    for_all(300, (crude_planes(), vec(crude_planes(), 4)), |(support, cuts)| {
        let whole = Polygon::new(support, &walls).unwrap();
        let mut hole = whole.clone();
        cuts.iter().for_each(|cut| _ = hole.clip(cut));
        let (before, mut after) = (whole.area(), hole.area());
        whole.carve(&hole, |piece| after += piece.area());
        assert!((before - after).abs() < 1e-6);
    });
}

#[test]
fn bevels_make_a_grown_triangle_as_wide_as_the_true_sum_in_every_direction() {
    let half = DVec3::new(15.0, 15.0, 28.0);
    for_all(100, (uniform3(vectors(200.0)), vec(directions(), 20)), |(corners, ways)| {
        let corners @ [a, b, c] = corners.map(grid::snap);
        let normal = (b - a).as_i64vec3().cross((c - a).as_i64vec3());
        let mut planes =
            [normal, -normal].map(|n| Plane::enclosing_exactly(n, corners).unwrap()).to_vec();
        minkowski::box_bevels(&corners, [[a, b], [b, c], [c, a]], &mut planes);
        let grow = |plane: &Plane| plane.pushed_out(grid::snap(-half), grid::snap(half));
        let sum = Polytope::new(&planes.iter().map(grow).collect::<Vec<_>>());
        for way in ways {
            let reach =
                |points: Vec<DVec3>| points.iter().map(|p| p.dot(way)).fold(f64::MIN, f64::max);
            let expected = reach(corners.map(grid::position).into()) + half.dot(way.abs());
            assert!((reach(sum.corners().collect()) - expected).abs() < 0.01);
        }
    });
}

#[test]
fn the_hierarchy_finds_what_a_scan_finds() {
    let aabb = (vectors(100.0), vectors(40.0)).prop_map(|(at, size)| Aabb::around([at, at + size]));
    for count in [0, 1, 5, 300] {
        for_all(50, (vec(&aabb, count), &aabb), |(boxes, query)| {
            let bvh = Bvh::from_nodes(Bvh::new(boxes.clone()).nodes().to_vec(), count).unwrap();
            let (mut found, mut crossed) = (Vec::new(), Vec::new());
            bvh.touching(&query, |item| found.push(item));
            found.sort_unstable();
            let scan = |aabb| Vec::from_iter((0..count).filter(|&item| boxes[item].touches(&aabb)));
            assert_eq!(found, scan(query));
            bvh.along(query.min, query.max, 0.0, |item| crossed.push(item));
            assert!(scan(query.centre().into()).iter().all(|item| crossed.contains(item)));
        });
    }
}

#[test]
fn the_index_of_moving_boxes_finds_what_a_scan_finds() {
    let mut rng = fastrand::Rng::with_seed(1);
    let any_box = |rng: &mut fastrand::Rng| {
        let mut vector = || Vec3::new(rng.f32(), rng.f32(), rng.f32());
        let min = (vector() - 0.5) * 4000.0;
        Aabb { min, max: min + vector().powf(8.0) * 3000.0 }
    };
    let (mut index, mut all, mut found) = (wayless_geom::Boxes::default(), [Aabb::EMPTY; 400], 0);
    for _ in 0..4000 {
        let slot = rng.usize(..all.len());
        all[slot] = if rng.u8(..4) == 0 { Aabb::EMPTY } else { any_box(&mut rng) };
        index.set(slot as u32, all[slot]);
        let near = any_box(&mut rng);
        let scanned = Vec::from_iter((0..400).filter(|&it| all[it as usize].touches(&near)));
        assert_eq!(index.touching(&near)[..], scanned);
        found += scanned.len();
    }
    assert!(found > 1000, "{found}");
}
