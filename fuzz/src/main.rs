//! Gives each input to the parser of the file that `WAYLESS_FUZZ` names.

#![no_main]

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use wayless_export::halo2::Block;
use wayless_geom::mesh::Mesh;
use wayless_nav::{Chunk, Nav};

static FILE: LazyLock<PathBuf> =
    LazyLock::new(|| std::env::var_os("WAYLESS_FUZZ").expect("WAYLESS_FUZZ is set").into());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let name = FILE.file_name().and_then(|name| name.to_str()).expect("it names a file");
    match FILE.extension().and_then(|extension| extension.to_str()) {
        Some("wnav") => Nav::from_bytes(&sealed(bytes.to_vec())).iter().for_each(ask),
        Some("chunk") => {
            let chunk = Chunk::from_bytes(&sealed(bytes.to_vec()));
            chunk.iter().flat_map(|chunk| Nav::join([chunk])).for_each(|nav| ask(&nav));
        }
        Some("halo2") => {
            drop(Block::from_bytes(bytes).map(|it| (it.validate(), it.sector_at(0, [0.0; 2]))));
        }
        Some("faces") => {
            drop(Mesh::from_text(&String::from_utf8_lossy(bytes)).map(|it| it.report()))
        }
        // These are read from disk: an archive, or a file that a map draws on.
        Some("pak" | "pk3") => read_all(bytes, &FILE),
        Some("phy" | "shader") => read_all(bytes, &FILE.with_file_name("../maps")),
        _ => drop(wayless_import::from_bytes(name, bytes)),
    }
});

fn read_all(bytes: &[u8], maps: &Path) {
    std::fs::write(&*FILE, bytes).expect("the file can be written");
    for map in wayless_import::maps_in(maps).into_iter().flatten().take(4) {
        drop(wayless_import::read(map));
    }
}

/// Loading leaves some checks to the queries, so those run too.
fn ask(nav: &Nav) {
    if let [first, .., last] = nav.places() {
        drop((nav.locate(first.origin), nav.route(first, last)));
        _ = nav.probe(first.origin, last.origin - first.origin);
    }
}

/// With its length and its checksums put right, or no change would get past them.
fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    let length = bytes.len() as u64;
    let Some((preamble, mut rest)) = bytes.split_at_mut_checked(16) else { return bytes };
    preamble[8..].copy_from_slice(&length.to_le_bytes());
    while let Some(heading) = rest.split_off_mut(..24) {
        let length = u64::from_le_bytes(heading[8..16].try_into().expect("eight bytes"));
        let Some(contents) = rest.split_off_mut(..length as usize) else { break };
        heading[16..].copy_from_slice(&xxhash_rust::xxh3::xxh3_64(contents).to_le_bytes());
    }
    bytes
}
