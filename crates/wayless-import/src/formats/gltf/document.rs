//! The parts of a scene's JSON that place triangles. A fault in any other part does no harm.

use gltf::json::buffer::View;
use gltf::json::{Accessor, Buffer, Index, Mesh, Node};
use serde::Deserialize;
use wayless_world::triples;

use crate::Cause;
use crate::limits::{MAX_JSON_BYTES, MAX_JSON_VALUES};

/// The extensions under which geometry cannot be read.
const COMPRESSIONS: [&str; 3] =
    ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"];

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Root {
    pub accessors: Vec<Accessor>,
    pub buffers: Vec<Buffer>,
    pub buffer_views: Vec<View>,
    pub meshes: Vec<Mesh>,
    pub nodes: Vec<Node>,
    pub scene: Option<Index<Scene>>,
    pub scenes: Vec<Scene>,
}

#[derive(Deserialize)]
pub(super) struct Scene {
    #[serde(default)]
    pub nodes: Vec<Index<Node>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Preface {
    asset: Asset,
    #[serde(default)]
    extensions_required: Vec<String>,
}

#[derive(Deserialize)]
struct Asset {
    /// A number in some files of glTF 1.
    version: serde_json::Value,
}

pub(super) fn parse(json: &[u8]) -> Result<Root, Cause> {
    if json.len() > MAX_JSON_BYTES {
        return Err(Cause::TooLarge { what: "bytes of JSON", limit: MAX_JSON_BYTES });
    }
    let text = crate::bytes::text::decode(json)?;
    // An empty record of two bytes can take hundreds in memory.
    if text.bytes().filter(|byte| b"{[,".contains(byte)).count() > MAX_JSON_VALUES {
        return Err(Cause::TooLarge { what: "values in its JSON", limit: MAX_JSON_VALUES });
    }
    // Look at these first: a file that needs them breaks the rules for all others.
    let Preface { asset, extensions_required } = serde_json::from_str(&text).map_err(syntax)?;
    let version = asset.version.to_string().replace('"', "");
    if version.split('.').next() != Some("2") {
        let format = format!("glTF {version:.8}");
        return Err(Cause::Unsupported { format, advice: "export it as glTF 2.0" });
    }
    if let Some(name) = extensions_required.iter().find(|it| COMPRESSIONS.contains(&it.as_str())) {
        let format = format!("glTF compressed with {name}");
        return Err(Cause::Unsupported { format, advice: "export it without compression" });
    }
    serde_json::from_str(&text).map_err(syntax)
}

fn syntax(error: serde_json::Error) -> Cause {
    let message = error.to_string();
    let problem = message.rsplit_once(" at line ").map_or(&*message, |(start, _)| start);
    Cause::Syntax { line: error.line(), problem: triples::json_message(format!("{problem:.200}")) }
}
