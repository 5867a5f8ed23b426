//! The page's list of layers.

use serde_json::{Value, json};

use super::question::Question;
use crate::picture::Layer;

type Entry = (Layer, &'static str, &'static str, &'static str);

/// By group, each with its name, its title and what it is.
const GROUPS: [(&str, &[Entry]); 4] = [
    (
        "Level",
        &[
            (
                Layer::Level,
                "level",
                "Solids",
                "What blocks a player. Roofs and the outsides of walls are left out.",
            ),
            (Layer::Places, "places", "Places", "Where players start, and what they go for."),
        ],
    ),
    (
        "Floor",
        &[
            (
                Layer::Sectors,
                "sectors",
                "Sectors",
                "Convex pieces of floor on which the agent's middle can be.",
            ),
            (Layer::Links, "links", "Links", "The sectors' edges, by what lies beyond them."),
            (
                Layer::Traversals,
                "traversals",
                "Traversals",
                "Every jump, climb and ride, along its real path.",
            ),
            (
                Layer::Waypoints,
                "waypoints",
                "Waypoints",
                "Points in the overlaps, for bots that need a graph.",
            ),
        ],
    ),
    (
        "Volumes",
        &[
            (
                Layer::Ground,
                "ground",
                "Ground volumes",
                "Convex spaces in which any straight walk is safe.",
            ),
            (
                Layer::Gravity,
                "gravity",
                "Gravity planes",
                "The sides of ground volumes at which the floor falls away.",
            ),
            (Layer::Overlaps, "overlaps", "Overlaps", "The floor that two ground volumes share."),
            (
                Layer::Portals,
                "portals",
                "Portal faces",
                "The sides through which one walks from volume to volume.",
            ),
            (Layer::Water, "water", "Water volumes", "Convex spaces under water."),
            (
                Layer::Air,
                "air",
                "Air volumes",
                "Convex spaces with no floor, for jumps and flight.",
            ),
            (
                Layer::Leaves,
                "leaves",
                "BSP leaves",
                "The same space as a BSP tree would cut it, to compare.",
            ),
        ],
    ),
    (
        "Tactics",
        &[
            (
                Layer::Tactics,
                "tactics",
                "Spots and choke points",
                "Where to lean, snipe and lie in wait, and what most routes pass.",
            ),
            (
                Layer::Exposure,
                "exposure",
                "Exposure",
                "From how much of the level each spot is seen.",
            ),
            (Layer::Traffic, "traffic", "Traffic", "How many routes pass each spot."),
            (Layer::Light, "light", "Light", "How well a player is lit there."),
        ],
    ),
];

const SHOWN: [Layer; 4] = [Layer::Level, Layer::Places, Layer::Sectors, Layer::Links];
/// Obstacles change these.
const CHANGING: [Layer; 3] = [Layer::Sectors, Layer::Links, Layer::Traversals];

pub(super) fn names() -> impl Iterator<Item = (Layer, &'static str)> {
    GROUPS.iter().flat_map(|(_, entries)| *entries).map(|&(layer, name, ..)| (layer, name))
}

pub(super) fn need_volumes(question: &Question) -> bool {
    match question {
        Question::Layer { name, .. } => {
            names().any(|(layer, known)| known == name && layer.needs_volumes())
        }
        Question::Volumes | Question::Volume { .. } => true,
        Question::Route { corridor, .. } => *corridor,
        _ => false,
    }
}

pub(super) fn json(has_volumes: bool) -> Value {
    let entries = GROUPS.iter().flat_map(|(group, all)| all.iter().map(move |it| (group, it)));
    let each = entries.map(|(group, (layer, name, title, about))| {
        let (shown, changes) = (SHOWN.contains(layer), CHANGING.contains(layer));
        let available = has_volumes || !layer.needs_volumes();
        json!({"name": name, "title": title, "about": about, "group": group, "shown": shown, "changes": changes, "available": available})
    });
    each.collect()
}
