//! The header that is shipped is the one that the source gives.

use std::path::Path;
use std::{env, fs};

#[test]
fn the_header_is_current() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(folder.join("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src(folder.join("src/lib.rs"));
    let (path, mut header) = (folder.join("include/wayless.h"), Vec::new());
    builder.generate().unwrap().write(&mut header);
    if env::var_os("WAYLESS_WRITE_HEADER").is_some() {
        fs::write(&path, &header).unwrap();
    }
    let [shipped, generated] =
        [fs::read_to_string(path).unwrap(), String::from_utf8(header).unwrap()];
    assert!(shipped.lines().eq(generated.lines()), "run this again with WAYLESS_WRITE_HEADER=1");
}
