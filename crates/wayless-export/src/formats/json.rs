//! All that another engine needs, in the map's own units and axes.

use serde_json::{Value, json};
use wayless_nav::{Nav, Sector, Traversal, Volume};
use wayless_world::Stance;

use crate::Export;
use crate::models::figures::{counts, volume_name};

pub(crate) fn export(nav: &Nav) -> Export {
    let waypoints = nav.waypoints(Stance::Standing).unwrap_or_default().into_iter();
    let waypoints = waypoints.map(
        |it| json!({"position": it.position, "radius": it.radius, "neighbours": it.neighbours}),
    );
    let places = nav.places().iter();
    let places = places.map(
        |it| json!({"kind": it.kind, "class": it.class, "origin": it.origin, "team": it.team}),
    );
    let all = json!({
        "format": "wayless",
        "version": 1,
        "map": nav.name(),
        "profile": nav.profile(),
        "sectors": Vec::from_iter(nav.sectors().map(sector)),
        "volumes": Vec::from_iter(nav.volumes().map(volume)),
        "traversals": Vec::from_iter(nav.traversals().map(traversal)),
        "waypoints": Vec::from_iter(waypoints),
        "places": Vec::from_iter(places),
    });
    Export::new(format!("{all}\n").into(), &counts(nav))
}

fn names<T>(flags: impl Iterator<Item = (&'static str, T)>) -> Vec<String> {
    flags.map(|(name, _)| name.to_lowercase().replace('_', "-")).collect()
}

fn stance_name(stance: Stance) -> &'static str {
    if stance == Stance::Standing { "standing" } else { "crouched" }
}

fn sector(sector: Sector) -> Value {
    let links = sector.links().map(|link| {
        json!({"flags": names(link.flags().iter_names()), "sector": link.right().map(|it| it.id().0)})
    });
    json!({
        "id": sector.id().0,
        "corners": Vec::from_iter(sector.corners()),
        "links": Vec::from_iter(links),
        "area": names(sector.area().iter_names()),
        "bumps": sector.bumps(),
        "reachable": sector.is_reachable(),
        "surfaces": sector.surfaces(),
    })
}

fn volume(volume: Volume) -> Value {
    let bounds = volume.bounds().map(|it| it.normal.extend(it.distance));
    json!({
        "id": volume.id().0,
        "kind": volume_name(volume.kind()),
        "stance": stance_name(volume.stance()),
        "area": names(volume.area().iter_names()),
        "bounds": Vec::from_iter(bounds),
    })
}

fn traversal(traversal: Traversal) -> Value {
    json!({
        "kind": traversal.kind().name(),
        "from": traversal.ends()[0],
        "takeoff": traversal.takeoff(),
        "to": traversal.ends()[1],
        "sectors": traversal.sectors().map(|it| it.map(|id| id.0)),
        "seconds": traversal.seconds(),
        "damage": traversal.damage(),
        "stance": stance_name(traversal.stance()),
        "team": traversal.team(),
    })
}
