//! Cuts a face, which may be concave or not quite flat, into triangles.

use earcut::Earcut;
use glam::DVec3;

/// Gives `emit` each triangle, wound as the face is.
pub(super) fn face(corners: &[DVec3], mut emit: impl FnMut([DVec3; 3])) {
    if let &[a, b, c] = corners {
        return emit([a, b, c]);
    }
    let fan = || corners[1..].windows(2).map(|pair| [corners[0], pair[0], pair[1]]);
    let normal: DVec3 = fan().map(area).sum();
    let fan_folds = fan().any(|triangle| area(triangle).dot(normal) < 0.0);
    let Some(normal) = normal.try_normalize().filter(|_| fan_folds) else {
        return fan().for_each(emit);
    };
    let (across, along) = normal.any_orthonormal_pair();
    let flat = corners.iter().map(|&at| [across, along].map(|axis| axis.dot(at - corners[0])));
    let mut numbers = Vec::<u32>::new();
    Earcut::new().earcut(flat, &[], &mut numbers);
    for &triangle in numbers.as_chunks::<3>().0 {
        let [a, b, c] = triangle.map(|number| corners[number as usize]);
        emit(if area([a, b, c]).dot(normal) < 0.0 { [a, c, b] } else { [a, b, c] });
    }
}

/// The normal, as long as twice the area.
fn area([a, b, c]: [DVec3; 3]) -> DVec3 {
    (b - a).cross(c - a)
}
