//! Tells a file's format from its first bytes, or else from its extension.

use std::path::Path;

use crate::Cause;

const EXPORT: &str = "export it as an .obj mesh";
const COMPILE: &str = "compile it, and give the .bsp file";
const UNPACK: &str = "unpack it, and give one of the maps inside";
const RECOMPILE: &str = "compile it as BSP 29, or export it as an .obj mesh";

/// A format that is read.
pub(crate) enum Format {
    Quake3,
    Quake,
    HalfLife,
    Obj,
}

impl Format {
    pub fn of(path: &Path, bytes: &[u8]) -> Result<Self, Cause> {
        match bytes {
            [] => Err(Cause::Empty),
            [29, 0, 0, 0, ..] => Ok(Self::Quake),
            [30, 0, 0, 0, ..] => Ok(Self::HalfLife),
            _ if bytes.starts_with(b"version https://git-lfs") => {
                unsupported("a Git LFS pointer", "run `git lfs pull` to get the map itself")
            }
            _ => match bytes.split_first_chunk() {
                Some((b"IBSP", rest)) => Self::of_ibsp(rest.first_chunk().copied()),
                Some((b"BSP2", _)) => unsupported("a Quake BSP2 map", RECOMPILE),
                Some((b"2PSB", _)) => unsupported("a Quake 2PSB map", RECOMPILE),
                Some((b"QBSP", _)) => unsupported("an extended Quake 2 map", EXPORT),
                Some((b"VBSP", _)) => unsupported("a Source map", EXPORT),
                Some((b"RBSP", _)) => unsupported("a Raven (Jedi Knight) map", EXPORT),
                Some((b"FBSP", _)) => unsupported("a Qfusion (Warsow) map", EXPORT),
                Some((b"glTF", _)) => unsupported("a binary glTF scene", EXPORT),
                Some((b"PACK", _)) => unsupported("a .pak archive", UNPACK),
                Some((b"PK\x03\x04", _)) => unsupported("a .pk3 or .zip archive", UNPACK),
                _ => Self::of_extension(path),
            },
        }
    }

    fn of_ibsp(version: Option<[u8; 4]>) -> Result<Self, Cause> {
        match version.map(u32::from_le_bytes) {
            // With no version, the reader reports a header that is cut short.
            Some(46) | None => Ok(Self::Quake3),
            Some(38) => unsupported("a Quake 2 map", EXPORT),
            Some(47) => unsupported("a Quake Live or Wolfenstein map (BSP 47)", EXPORT),
            Some(other) => unsupported(&format!("an IBSP map of version {other}"), EXPORT),
        }
    }

    fn of_extension(path: &Path) -> Result<Self, Cause> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("obj") => Ok(Self::Obj),
            Some("map" | "vmf" | "rmf") => unsupported("a level editor's source file", COMPILE),
            Some("gltf") => unsupported("a glTF scene", EXPORT),
            Some("stl") => unsupported("an STL mesh", EXPORT),
            Some("fbx") => unsupported("an FBX scene", EXPORT),
            _ => Err(Cause::WrongFormat),
        }
    }
}

fn unsupported(format: &str, advice: &'static str) -> Result<Format, Cause> {
    Err(Cause::Unsupported { format: format.to_owned(), advice })
}
