//! A Wavefront mesh, in the map's own units and axes.

use std::fmt::Write;

use wayless_nav::Nav;

use crate::models::figures::{counts, figures};
use crate::{Export, Options};

pub(crate) fn export(nav: &Nav, options: &Options) -> Export {
    // A line break in the map's name would end the comment, and a last backslash would continue it.
    let name = nav.name().escape_default();
    let (mut text, mut vertices) =
        (format!("# \"{name}\", from Wayless. Positions are hull origins.\n"), 0);
    for figure in figures(nav, options.volumes) {
        _ = writeln!(text, "o {}", figure.name);
        for part in &figure.parts {
            part.iter().for_each(|it| _ = writeln!(text, "v {:.5} {:.5} {:.5}", it.x, it.y, it.z));
            text.push(if figure.is_lines { 'l' } else { 'f' });
            (1..=part.len()).for_each(|corner| _ = write!(text, " {}", vertices + corner));
            text.push('\n');
            vertices += part.len();
        }
    }
    Export::new(text.into(), &counts(nav))
}
