//! Quake 3's area file.
//!
//! ```text
//! plots, triggers, water ▶ areas ▶ tree ▶ reachabilities ▶ clusters ▶ file
//! ```

mod areas;
mod bot;
mod clusters;
mod file;
mod leaps;
mod reach;
mod rides;
mod tree;
mod triggers;
mod walks;

use wayless_nav::Nav;

use crate::{Export, ExportError};

pub(crate) fn export(nav: &Nav) -> Result<Export, ExportError> {
    let checksum = nav.data().header.map_checksum.ok_or(ExportError::NotQuake3)?;
    let areas = areas::Areas::new(nav);
    let mut found = walks::walks(&areas);
    found.extend(walks::swims(&areas));
    found.extend(leaps::leaps(&areas));
    found.extend(triggers::throws(&areas));
    found.extend(rides::rides(&areas));
    let reaches = reach::within_limits(found, areas.all.len());
    // With none, the game would set about working them out from faces that the file lacks.
    if reaches.is_empty() || areas.tree.nodes.is_empty() {
        return Err(ExportError::NoFloor);
    }
    let clusters = clusters::Clusters::new(&reaches, areas.all.len());
    let counts = [
        ("areas", areas.all.len() - 1),
        ("reachabilities", reaches.len()),
        ("clusters", clusters.sizes.len() - 1),
        ("nodes", areas.tree.nodes.len()),
    ];
    Ok(Export::new(file::write(checksum, &areas, &reaches, &clusters), &counts))
}
