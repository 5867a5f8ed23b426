//! The options for agents of other sizes.

use anyhow::{Context, Result, anyhow, bail};
use clap::Args;

use crate::cli::position::finite;
use crate::cli::terminal::printable;
use crate::{BuildOptions, Level, Nav};

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Building a map")]
pub(crate) struct Hulls {
    /// One more agent to build for: the first, scaled to this height. May be repeated
    #[arg(long = "hull", value_name = "NAME:HEIGHT[:RADIUS]", value_parser = Hull::parse)]
    pub(crate) more: Vec<Hull>,
    /// Asks about the hull of this name, and not about the first
    #[arg(long = "as", value_name = "NAME", help_heading = None::<&str>)]
    pub(crate) chosen: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Hull {
    name: String,
    height: f64,
    radius: Option<f64>,
}

impl Hull {
    fn parse(text: &str) -> Result<Self> {
        let number = |text| finite(text).map_err(|error| anyhow!("{error}"));
        let (name, height, radius) = match text.split(':').collect::<Vec<_>>()[..] {
            [name, height] => (name, height, None),
            [name, height, radius] => (name, height, Some(number(radius)?)),
            _ => bail!("give a name and a height, such as ogre:3 or ogre:3:0.9"),
        };
        Ok(Self { name: name.into(), height: number(height)?, radius })
    }
}

impl Hulls {
    pub(crate) fn add_to(&self, nav: Nav, level: &Level, options: &BuildOptions) -> Result<Nav> {
        self.more.iter().try_fold(nav, |nav, Hull { name, height, radius }| {
            let mut profile = nav.profile().clone();
            profile.scale_to_height(*height);
            radius.iter().for_each(|&radius| profile.set_radius(radius));
            profile.validate().with_context(|| format!("--hull {name}"))?;
            Ok(crate::add_hull(&nav, level, name, &profile, options)?)
        })
    }

    pub(crate) fn choose(&self, nav: Nav) -> Result<Nav> {
        let Some(name) = &self.chosen else { return Ok(nav) };
        nav.hull(name).cloned().ok_or_else(|| {
            let names = Vec::from_iter(nav.hull_names().map(|it| printable(it).to_string()));
            let advice = if names.is_empty() {
                "build it with --hull".into()
            } else {
                format!("it has {}", names.join(", "))
            };
            anyhow!("it has no hull {name:?}\n  {advice}")
        })
    }
}
