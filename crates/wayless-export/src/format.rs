//! The formats and their names.

/// What the names of a format's companion files add to its own.
pub(crate) const HALO2_SUFFIX: &str = ".json";
pub(crate) const XONOTIC_SUFFIXES: [&str; 2] = [".cache", ".hardwired"];

/// What a [`Nav`](wayless_nav::Nav) can be written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Quake 3's area file, for the bots of OpenArena and ioquake3.
    Aas,
    /// YaPB's `.graph`, for Counter-Strike.
    Yapb,
    /// POD-Bot's waypoints, for Counter-Strike.
    Pwf,
    /// The `.nav` of Counter-Strike's official bot.
    Csnav,
    /// Xonotic's `.waypoints`, with their links.
    Xonotic,
    /// Halo 2's pathfinding block.
    Halo2,
    /// A Wavefront mesh.
    Obj,
    /// A glTF 2.0 scene.
    Gltf,
    /// Everything, for another engine.
    Json,
}

impl Format {
    /// Every format.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        use Format::*;
        [Aas, Yapb, Pwf, Csnav, Xonotic, Halo2, Obj, Gltf, Json].into_iter()
    }

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Aas => "aas",
            Self::Yapb => "yapb",
            Self::Pwf => "pwf",
            Self::Csnav => "csnav",
            Self::Xonotic => "xonotic",
            Self::Halo2 => "halo2",
            Self::Obj => "obj",
            Self::Gltf => "gltf",
            Self::Json => "json",
        }
    }

    /// The extension that its reader looks for.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Yapb => "graph",
            Self::Csnav => "nav",
            Self::Xonotic => "waypoints",
            _ => self.name(),
        }
    }

    /// The built-in profile of the game whose bots read it, if a map's format does not imply that.
    pub fn game(self) -> Option<&'static str> {
        match self {
            Self::Yapb | Self::Pwf | Self::Csnav => Some("counter-strike"),
            Self::Xonotic => Some("xonotic"),
            _ => None,
        }
    }

    /// Whether its reader's agents jump, so that a mesh is best built with its jumps.
    pub fn wants_jumps(self) -> bool {
        self == Self::Halo2 || self.is_for_a_bot()
    }

    /// Whether it lists volumes, or what is derived from them, without being asked to.
    pub fn wants_volumes(self) -> bool {
        self == Self::Json
    }

    pub(crate) fn is_for_a_bot(self) -> bool {
        self == Self::Aas || self.game().is_some()
    }
}
