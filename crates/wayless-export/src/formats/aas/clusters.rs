//! The groups of areas that the game keeps a routing table for.
//!
//! Each is all that reachabilities join, so there are no portals: routes through those are only
//! estimates, and were a way to save the memory of 1999.

use wayless_geom::Groups;

use super::reach::Reach;

pub(super) struct Clusters {
    /// For each area, its cluster and its number in it.
    pub places: Vec<[u32; 2]>,
    /// For each cluster from 1, how many areas it has, and how many of them lead anywhere.
    pub sizes: Vec<[u32; 2]>,
}

impl Clusters {
    pub fn new(reaches: &[Reach], areas: usize) -> Self {
        let (mut groups, mut leads_on) = (Groups::new(areas), vec![false; areas]);
        for reach in reaches {
            groups.join([reach.from as u32, reach.to as u32]);
            leads_on[reach.from] = true;
        }
        let groups = groups.into_lowest();
        let mut clusters = Self { places: vec![[0; 2]; areas], sizes: vec![[0; 2]] };
        let mut of_group = vec![0; areas];
        // The tables have room only for the areas that lead on, so those are numbered first.
        for area in (1..areas).filter(|&area| leads_on[area]) {
            let cluster = &mut of_group[groups[area] as usize];
            if *cluster == 0 {
                *cluster = clusters.sizes.len();
                clusters.sizes.push([0; 2]);
            }
            clusters.add(area, *cluster);
            clusters.sizes[*cluster][1] += 1;
        }
        for area in (1..areas).filter(|&area| !leads_on[area]) {
            clusters.add(area, of_group[groups[area] as usize].max(1));
        }
        clusters
    }

    fn add(&mut self, area: usize, cluster: usize) {
        self.places[area] = [cluster as u32, self.sizes[cluster][0]];
        self.sizes[cluster][0] += 1;
    }
}
