//! Connected components.

/// For each of `count` items, the lowest item that `pairs` join it to.
pub(crate) fn groups(count: usize, pairs: impl IntoIterator<Item = [u32; 2]>) -> Vec<u32> {
    let mut leader: Vec<u32> = (0..count as u32).collect();
    for pair in pairs {
        let [a, b] = pair.map(|item| root(&mut leader, item));
        leader[a.max(b) as usize] = a.min(b);
    }
    (0..count as u32).map(|item| root(&mut leader, item)).collect()
}

fn root(leader: &mut [u32], mut item: u32) -> u32 {
    while leader[item as usize] != item {
        leader[item as usize] = leader[leader[item as usize] as usize];
        item = leader[item as usize];
    }
    item
}
