//! A map's entities, and what is done to them, in words and in JSON.

use serde_json::{Value, json};

use crate::cli::position::show;
use crate::cli::terminal::printable;
use crate::world::MoverKind;
use crate::{Deed, Nav, Tag};

pub(crate) fn words(tag: &Tag, nav: &Nav) -> String {
    let name =
        tag.name.as_ref().map(|name| format!(" \"{}\"", printable(name))).unwrap_or_default();
    format!("{}{name} at {}{}", printable(&tag.class), show(tag.position, nav), whereabouts(tag))
}

/// Where its file has it.
pub(crate) fn whereabouts(tag: &Tag) -> String {
    let line = tag.line.map(|line| format!(", line {line}")).unwrap_or_default();
    format!(" (entity {}{line})", tag.number)
}

pub(crate) fn json(tag: &Tag) -> Value {
    json!({"class": tag.class, "name": tag.name, "entity": tag.number, "line": tag.line, "origin": tag.position})
}

pub(crate) fn verb(deed: Deed, nav: &Nav) -> &'static str {
    match deed {
        Deed::Pickup(_) => "take",
        Deed::Mover(index) => match nav.data().scene.movers[index as usize].kind {
            MoverKind::Button(_) => "press",
            MoverKind::Target => "kill",
            MoverKind::Breakable { .. } => "break",
            MoverKind::Pushable { .. } => "push",
            _ => "set off",
        },
        _ => "touch",
    }
}

pub(crate) fn doing(deed: Deed, nav: &Nav) -> String {
    let entity = nav.tag_of(deed).map_or_else(|| "it".into(), |tag| words(tag, nav));
    format!("{} {entity}", verb(deed, nav))
}
