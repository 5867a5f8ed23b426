//! The page, put together from the files in `viewer`. No text from a map is ever in its markup.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Map, json};

macro_rules! modules {
    ($($name:literal)*) => {
        [$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/viewer/src/", $name, ".js")))),*]
    };
}

const MARKUP: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/viewer/page.html"));
const STYLE: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/viewer/style.css"));
const MODULES: &[(&str, &str)] = &modules!(
    "agent" "camera" "controls" "crates" "dom" "inspect" "layers" "main" "picking" "player" "renderer" "reports"
    "route" "shaders" "sketch" "source" "stage" "vector" "watch"
);

/// With `answers`, JSON that holds only our own words, numbers and base 64, it needs no server.
pub(super) fn text(answers: Option<&str>) -> String {
    let address = |code| format!("data:text/javascript;base64,{}", BASE64_STANDARD.encode(code));
    let imports = MODULES.iter().map(|(name, code)| (format!("#{name}"), address(code).into()));
    let imports = json!({"imports": Map::from_iter(imports)});
    let head = format!("<style>\n{STYLE}</style>\n<script type=\"importmap\">{imports}</script>");
    let body = format!(
        "<script type=\"application/json\" id=\"answers\">{}</script>\n\
         <script type=\"module\">import \"#main\";</script>",
        answers.unwrap_or_default()
    );
    MARKUP.replace("<!-- head -->", &head).replace("<!-- body -->", &body)
}
