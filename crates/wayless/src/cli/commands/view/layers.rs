//! The page's list of layers.

use serde_json::{Value, json};

use super::question::Question;
use crate::picture::Layer;

type Entry = (Layer, &'static str, &'static str);

/// By group, each with its name and its title.
const GROUPS: [(&str, &[Entry]); 4] = [
    ("Level", &[(Layer::Level, "level", "Solids"), (Layer::Places, "places", "Places")]),
    (
        "Floor",
        &[
            (Layer::Sectors, "sectors", "Sectors"),
            (Layer::Links, "links", "Links"),
            (Layer::Traversals, "traversals", "Traversals"),
            (Layer::Waypoints, "waypoints", "Waypoints"),
        ],
    ),
    (
        "Volumes",
        &[
            (Layer::Ground, "ground", "Ground volumes"),
            (Layer::Gravity, "gravity", "Gravity planes"),
            (Layer::Overlaps, "overlaps", "Overlaps"),
            (Layer::Portals, "portals", "Portal faces"),
            (Layer::Water, "water", "Water volumes"),
            (Layer::Air, "air", "Air volumes"),
            (Layer::Leaves, "leaves", "BSP leaves"),
        ],
    ),
    (
        "Tactics",
        &[
            (Layer::Tactics, "tactics", "Spots and choke points"),
            (Layer::Exposure, "exposure", "Exposure"),
            (Layer::Traffic, "traffic", "Traffic"),
            (Layer::Light, "light", "Light"),
        ],
    ),
];

const SHOWN: [Layer; 4] = [Layer::Level, Layer::Places, Layer::Sectors, Layer::Links];
/// Obstacles change these.
const CHANGING: [Layer; 3] = [Layer::Sectors, Layer::Links, Layer::Traversals];

pub(super) fn names() -> impl Iterator<Item = (Layer, &'static str)> {
    GROUPS.iter().flat_map(|(_, entries)| *entries).map(|&(layer, name, _)| (layer, name))
}

pub(super) fn need_volumes(question: &Question) -> bool {
    match question {
        Question::Layer { name, .. } => {
            names().any(|(layer, known)| known == name && layer.needs_volumes())
        }
        Question::Volumes | Question::Volume { .. } => true,
        _ => false,
    }
}

pub(super) fn json(has_volumes: bool) -> Value {
    let entries = GROUPS.iter().flat_map(|(group, all)| all.iter().map(move |it| (group, it)));
    let each = entries.map(|(group, (layer, name, title))| {
        let (shown, changes) = (SHOWN.contains(layer), CHANGING.contains(layer));
        let available = has_volumes || !layer.needs_volumes();
        json!({"name": name, "title": title, "group": group, "shown": shown, "changes": changes, "available": available})
    });
    each.collect()
}
