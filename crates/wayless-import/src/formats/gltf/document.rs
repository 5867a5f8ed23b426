//! The parts of a scene's JSON that place triangles. A fault in any other part does no harm.

use gltf::json::buffer::View;
use gltf::json::{Accessor, Buffer, Index, Mesh, Node};
use serde::Deserialize;
use serde_json::Value;
use wayless_world::triples;

use crate::Cause;
use crate::limits::{MAX_JSON_BYTES, MAX_JSON_VALUES};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Root {
    pub accessors: Vec<Accessor>,
    pub buffers: Vec<Buffer>,
    pub buffer_views: Vec<View>,
    /// Only their names matter.
    pub materials: Value,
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
struct Preface {
    asset: Asset,
}

#[derive(Deserialize)]
struct Asset {
    /// A number in some files of glTF 1.
    version: Value,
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
    // Look at this first: a file of another version breaks the rules for all the rest.
    let Preface { asset } = serde_json::from_str(&text).map_err(syntax)?;
    let version = asset.version.to_string().replace('"', "");
    if version.split('.').next() != Some("2") {
        let format = format!("glTF {version:.8}");
        return Err(Cause::Unsupported { format, advice: "export it as glTF 2.0" });
    }
    match serde_json::from_str(&text) {
        Err(error) if error.to_string().starts_with("invalid type: floating point") => {
            let mut tree = serde_json::from_str(&text).map_err(syntax)?;
            make_integers(&mut tree);
            let malformed = |error: serde_json::Error| format!("{:.200}", error.to_string());
            serde_json::from_value(tree).map_err(|error| Cause::Malformed(malformed(error)))
        }
        outcome => outcome.map_err(syntax),
    }
}

/// A count or an index, which glTF lets one write as `6.0` or `6e0`.
pub(super) fn integer(value: &Value) -> Option<u64> {
    let is_whole = |number: &f64| number.is_sign_positive() && number.fract() == 0.0;
    let whole = || value.as_f64().filter(|it| is_whole(it) && *it < u64::MAX as f64);
    value.as_u64().or_else(|| whole().map(|it| it as u64))
}

/// An index in an extension. One that is too large names nothing.
pub(super) fn index<T>(value: &Value) -> Option<Index<T>> {
    integer(value).map(|it| Index::new(it.try_into().unwrap_or(u32::MAX)))
}

pub(super) fn get<'a, T>(list: &'a [T], index: Index<T>, name: &str) -> Result<&'a T, Cause> {
    let (index, count) = (index.value(), list.len());
    let missing = || format!("number {index} of the {name} is used, but there are {count}");
    list.get(index).ok_or_else(|| Cause::Malformed(missing()))
}

fn make_integers(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(make_integers),
        Value::Object(fields) => fields.values_mut().for_each(make_integers),
        _ => {
            if let Some(integer) = integer(value) {
                *value = integer.into();
            }
        }
    }
}

fn syntax(error: serde_json::Error) -> Cause {
    let message = error.to_string();
    let problem = message.rsplit_once(" at line ").map_or(&*message, |(start, _)| start);
    Cause::Syntax { line: error.line(), problem: triples::json_message(format!("{problem:.200}")) }
}
