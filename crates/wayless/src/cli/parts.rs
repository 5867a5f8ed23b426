//! The options that say which parts of a mesh are read, and what their floor is called.

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};

use crate::import::{Label, Proxies, ReadOptions};

#[derive(Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "Reading a mesh")]
pub(crate) struct Parts {
    /// Reads only the nodes, objects or groups whose names match, as in 'Level*', or the faces whose material does, as in 'material:Stone*'
    #[arg(long, value_name = "PATTERN")]
    only: Vec<String>,
    /// Leaves out what matches
    #[arg(long, value_name = "PATTERN")]
    skip: Vec<String>,
    /// Makes the floor on what matches a named area, as in 'material:Mud*=mud,3'; a cost of inf forbids it
    #[arg(long, value_name = "PATTERN=NAME[,COST]", value_parser = label)]
    area: Vec<Label>,
    /// What Godot's and Unreal's names for collision (Wall-colonly, UCX_Wall) mean in glTF [default: auto]
    #[arg(long, value_name = "USE", ignore_case = true)]
    proxies: Option<Use>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Use {
    /// A proxy stands in for the mesh that it is named after; other meshes block too
    Auto,
    /// Only nodes that are named as collision block
    Only,
    /// Every mesh blocks as it is, whatever its name
    Off,
}

impl Parts {
    pub(crate) fn options(&self, game: Option<&str>) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.game = game.map(str::to_owned);
        (options.only, options.skip) = (self.only.clone(), self.skip.clone());
        options.labels.clone_from(&self.area);
        options.proxies = match self.proxies {
            None | Some(Use::Auto) => Proxies::Auto,
            Some(Use::Only) => Proxies::Only,
            Some(Use::Off) => Proxies::Off,
        };
        options
    }
}

fn label(text: &str) -> Result<Label> {
    const FORM: &str = "expected PATTERN=NAME or PATTERN=NAME,COST";
    let (pattern, area) = text.rsplit_once('=').context(FORM)?;
    let (name, cost) = area.split_once(',').unwrap_or((area, "1"));
    ensure!(!pattern.is_empty() && !name.is_empty(), FORM);
    let cost = cost.parse().ok().with_context(|| format!("`{cost}` is not a cost such as 2.5"))?;
    Ok(Label::new(pattern, name, cost))
}
