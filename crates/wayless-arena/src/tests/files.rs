use std::fs;

use super::yard::write_pak;
use crate::server::paks::{Paks, checksum};

/// The CRC-32 of `old`.
const OLD: u32 = 0x3f5d_d4e5;

#[test]
fn a_checksum_is_the_folded_md4() {
    // The digest of "abc" is in RFC 1320.
    let words = [0xa448_017a_u32, 0xaf21_d852, 0x5fc1_0ae8, 0x7aa6_729d];
    assert_eq!(checksum(b"abc"), words.into_iter().fold(0, |sum, word| sum ^ word.swap_bytes()));
}

#[test]
fn the_servers_pak_comes_before_a_later_one() {
    let folder = tempfile::tempdir().unwrap();
    let base = folder.path().join("baseoa");
    fs::create_dir(&base).unwrap();
    write_pak(&base.join("pak0.pk3"), &[("maps/Yard.bsp", "old"), ("empty", "")]);
    write_pak(&base.join("pak1.pk3"), &[("maps/yard.bsp", "new")]);
    fs::write(base.join("pak2.pk3"), "no zip file").unwrap();
    let paks = Paks::scan(&[folder.path().into()]);
    let read = |system: &str| paks.find("yard", system).unwrap().read().unwrap();
    assert_eq!(read(""), b"new");
    let old = checksum(&OLD.to_le_bytes()).cast_signed();
    assert_eq!(read(&format!("\\sv_referencedPaks\\{old}")), b"old");
}

#[test]
fn a_maps_name_cannot_leave_the_game_folder() {
    let folder = tempfile::tempdir().unwrap();
    let game = folder.path().join("game");
    fs::create_dir_all(game.join("maps")).unwrap();
    for file in ["secret.bsp", "game/maps/loose.bsp"] {
        fs::write(folder.path().join(file), "map").unwrap();
    }
    let paks = Paks::scan(&[game]);
    assert!(paks.find("loose", "").is_ok());
    assert!(paks.find("../../secret", "").is_err());
}
