use std::io::{Cursor, Write};

use wayless_import::{Cause, maps_in, read, unpacked_path};

use crate::compiler::{ints, quake};
use crate::obj::ELL;
use crate::write;

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn pak(files: &[(&str, &[u8])]) -> Vec<u8> {
    let (mut contents, mut directory) = (Vec::new(), Vec::new());
    for (name, bytes) in files {
        directory.extend(format!("{name:\0<56}").bytes());
        directory.extend(ints([12 + contents.len() as i32, bytes.len() as i32]));
        contents.extend(*bytes);
    }
    let header = ints([12 + contents.len() as i32, directory.len() as i32]);
    [b"PACK".to_vec(), header, contents, directory].concat()
}

#[test]
fn a_map_in_an_archive_is_named_by_its_path_or_its_name() {
    let (folder, map) = (tempfile::tempdir().unwrap(), quake(29).bytes());
    let files: [(&str, &[u8]); 3] =
        [("maps/Yard.bsp", &map), ("maps/hall.bsp", &map), ("models/gun.obj", ELL.as_bytes())];
    let key = "place = [{ kind = 'item', class = 'key', origin = [0, 0, 0] }]";
    write(&folder, "yard.nav.toml", key);
    for (archive, bytes) in [("a.pak", pak(&files)), ("A.PK3", zip(&files))] {
        write(&folder, archive, bytes);
        let open = |name: &str| read(folder.path().join(archive).join(name));
        for name in ["maps/yard.bsp", "YARD", "yard.bsp"] {
            assert_eq!(open(name).unwrap().solids, quake(29).level().solids);
            assert_eq!(open(name).unwrap().places.len(), 1);
        }
        for name in ["", "cellar"] {
            let message = open(name).unwrap_err().to_string();
            assert!(message.contains("are hall, yard"), "{message}");
            assert!(message.ends_with(&format!("{archive}/hall")), "{message}");
        }
    }
}

#[test]
fn no_name_in_an_archive_leads_out_of_its_folder() {
    let (folder, map) = (tempfile::tempdir().unwrap(), quake(29).bytes());
    let files = ["../../a.bsp", "/maps/b.bsp", "C:\\..\\..\\c.bsp", "maps/../../d.bsp"]
        .map(|name| (name, &map[..]));
    write(&folder, "a.pak", pak(&files));
    write(&folder, "a.zip", zip(&files));
    let maps = maps_in(folder.path());
    assert_eq!(maps.len(), 8);
    for map in maps.into_iter().map(Result::unwrap) {
        assert!(read(&map).is_ok() && unpacked_path(&map).parent() == Some(folder.path()));
    }
}

#[test]
fn a_broken_archive_is_one_error_among_the_maps() {
    let folder = tempfile::tempdir().unwrap();
    let mut long = pak(&[("a.bsp", b"map")]);
    long.splice(75.., ints([99]));
    write(&folder, "a.pak", long);
    write(&folder, "b.pk3", &zip(&[("a.bsp", b"map")])[..40]);
    for name in ["c/d/yard.OBJ", ".git/yard.obj", "notes.txt"] {
        write(&folder, name, ELL);
    }
    let maps = maps_in(folder.path());
    let [Ok(cut), Err(broken), Ok(mesh)] = &maps[..] else { panic!("other maps") };
    assert!(matches!(read(cut).unwrap_err().cause, Cause::Truncated { .. }));
    assert!(broken.file.ends_with("b.pk3") && mesh.ends_with("yard.OBJ"));
}
