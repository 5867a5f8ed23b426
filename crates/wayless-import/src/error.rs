//! Why a map cannot be read.

const DAMAGED: &str = "the file is damaged; download or compile it again";
const FORMATS: &str = "a map (.bsp, .map) or a mesh (.glb, .gltf, .obj, .stl)";

/// A map that cannot be read. Its message has two lines: the file and the cause, then what to do.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {cause}\n  {}", cause.advice())]
#[non_exhaustive]
pub struct ImportError {
    /// The file's path or name, as the caller gave it.
    pub file: String,
    /// What is wrong with it.
    pub cause: Cause,
}

/// What is wrong with a map's file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// Nothing is at the path.
    #[error("there is no such file")]
    Missing,
    /// The path names a folder.
    #[error("this is a folder")]
    Folder,
    /// The system would not read it.
    #[error("{0}")]
    Unreadable(std::io::Error),
    /// The annotations beside the map make no sense.
    #[error("{0}")]
    Annotation(wayless_world::AnnotationError),
    /// It has no bytes.
    #[error("the file is empty")]
    Empty,
    /// It is in no format that is known.
    #[error("this is not a map in any known format")]
    WrongFormat,
    /// It is in a format that is known, but not read.
    #[error("this is {format}, which Wayless does not read")]
    Unsupported {
        /// The format, such as "an FBX scene".
        format: String,
        /// How to get a file that is read.
        advice: &'static str,
    },
    /// It ends too soon.
    #[error("the {part} ends at byte {end}, but the file has {length} bytes")]
    Truncated {
        /// The part that is cut.
        part: &'static str,
        /// Where that part should end.
        end: u64,
        /// The file's length.
        length: usize,
    },
    /// A record points to one that is not there.
    #[error("record {index} of the {lump} is used, but the lump has {count}")]
    BadIndex {
        /// The lump that is pointed into.
        lump: &'static str,
        /// The record that is asked for, from 0.
        index: i64,
        /// How many there are.
        count: usize,
    },
    /// A BSP tree leads back into itself.
    #[error("a BSP tree has a cycle through node {node}")]
    Cycle {
        /// A node that is its own descendant.
        node: usize,
    },
    /// A number is NaN, infinite or out of range.
    #[error("{what} has the value {value:?}")]
    BadNumber {
        /// What the number belongs to.
        what: &'static str,
        /// The number.
        value: f64,
    },
    /// It breaks another rule of its format.
    #[error("{0}")]
    Malformed(String),
    /// A line of a text file makes no sense.
    #[error("line {line}: {problem}")]
    Syntax {
        /// The line's number, from 1.
        line: usize,
        /// What is wrong there.
        problem: String,
    },
    /// A mesh has nothing to stand on.
    #[error("the mesh has no faces")]
    NoFaces,
    /// An editor's file has nothing solid in it.
    #[error("the map has no solid brush")]
    NoBrushes,
    /// The file with this name, which the map draws on, is not beside it.
    #[error("it needs the file {0}, which is not beside it")]
    Needs(String),
    /// The map refers to something that is not a plain file at a relative path.
    #[error("it refers to {path:?}, which is {what}")]
    #[non_exhaustive]
    Unfollowed {
        /// As the map gives it.
        path: String,
        /// What that is, such as "an absolute path".
        what: &'static str,
    },
    /// The [options](crate::ReadOptions), or the names of a mesh's nodes, leave none of its faces.
    #[error("every face is left out{0}")]
    NothingChosen(String),
    /// The path leads to an archive, but not to exactly one map in it.
    #[error("{}", listed(maps))]
    #[non_exhaustive]
    WhichMap {
        /// The archive's path.
        archive: String,
        /// The names of the maps that it has.
        maps: Vec<String>,
    },
    /// The arguments of a call to [`Geometry`](crate::Geometry), or the
    /// [options](crate::ReadOptions), make no sense.
    #[error("{0}")]
    Misused(String),
    /// It is beyond one of the [`limits`](crate::limits).
    #[error("the map has more than {limit} {what}")]
    TooLarge {
        /// What is counted.
        what: &'static str,
        /// The most that is allowed.
        limit: usize,
    },
}

fn stem(map: &str) -> std::borrow::Cow<'_, str> {
    std::path::Path::new(map).file_stem().unwrap_or_default().to_string_lossy()
}

fn listed(maps: &[String]) -> String {
    const MOST: usize = 12;
    let names: Vec<_> = maps.iter().take(MOST).map(|map| stem(map)).collect();
    match maps.len() {
        0 => "the archive has no map".to_owned(),
        1..=MOST => format!("the archive's maps are {}", names.join(", ")),
        count => format!("the archive's maps are {}, and {} more", names.join(", "), count - MOST),
    }
}

impl Cause {
    pub(crate) fn unfollowed(path: &str, what: &'static str) -> Self {
        Self::Unfollowed { path: format!("{path:.200}"), what }
    }

    /// The same, with its place in a text if it is a wrong number.
    pub(crate) fn on_line(self, line: usize) -> Self {
        match self {
            Self::BadNumber { .. } => Self::Syntax { line, problem: self.to_string() },
            other => other,
        }
    }

    fn advice(&self) -> String {
        let advice = match self {
            Self::Annotation(_) => "mend the file, or move it away",
            Self::Folder | Self::WrongFormat => return format!("give {FORMATS}"),
            Self::WhichMap { archive, maps } => match maps.first() {
                Some(map) => return format!("name one, as in {archive}/{}", stem(map)),
                None => "give an archive that holds a map, or the map itself",
            },
            Self::NoBrushes => "save it from the editor again, with its world in it",
            Self::Needs(_) => "keep the two together, or export one .glb file",
            Self::Unfollowed { .. } => {
                "only a plain file at a relative path is read; mend the path, or export one .glb file"
            }
            Self::NothingChosen(_) => "check the options, and which nodes are hidden or marked",
            Self::Misused(_) => "check the arguments",
            Self::Missing => "check the path and its spelling",
            Self::Unreadable(_) => "check that you are allowed to read it",
            Self::Empty => "download or save it again",
            Self::Unsupported { advice, .. } => advice,
            Self::Truncated { .. } => "the file is cut short; download it again",
            Self::BadIndex { .. } | Self::Cycle { .. } => DAMAGED,
            Self::BadNumber { .. } | Self::Malformed(_) => DAMAGED,
            Self::Syntax { .. } => "mend that line, or export the file again",
            Self::NoFaces => "export it with its faces, not only points or lines",
            Self::TooLarge { .. } => "unless the file is damaged, simplify the map or split it",
        };
        advice.to_owned()
    }
}
