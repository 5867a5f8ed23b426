//! Which files a level was read from.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// The hashes of a level's files, by which a `.wnav` tells that they have changed since its build.
///
/// It names no folder, so that a build gives the same bytes wherever it is made.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Provenance {
    /// That of the map's file, such as `bsp`.
    pub extension: String,
    /// The hash of that file.
    pub map: u64,
    /// Whether that file began as a mesh that Wayless exported.
    pub is_export: bool,
    /// The hash of the annotations' file, if there was one.
    pub annotations: Option<u64>,
    /// The hash of each file that the map draws on, by its path from the map's folder.
    pub neighbours: BTreeMap<String, u64>,
    /// The hash of the options that chose and labelled the parts of a mesh, if there were any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub options: Option<u64>,
}
