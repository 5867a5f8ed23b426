//! From a server's map to its navigation, once for all the clients of a process.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::{env, thread};

use wayless_nav::Nav;
use wayless_world::Profile;

use crate::server::paks::{Paks, Source};
use crate::server::rules::Rules;

type Loader =
    dyn Fn(&MapFile) -> Result<Nav, Box<dyn std::error::Error + Send + Sync>> + Send + Sync;

/// Filled when the loader is done.
pub(crate) type Loading = Arc<OnceLock<Result<Arc<Nav>, String>>>;

/// A map that a server plays, and the rules to build it for.
#[derive(Debug)]
#[non_exhaustive]
pub struct MapFile {
    /// The server's name for it. It is not safe as part of a path.
    pub name: String,
    /// Its `.bsp` file.
    pub bytes: Vec<u8>,
    /// The server's movement. Its gravity is the real one, whatever the map says.
    pub profile: Profile,
}

/// The game's files and a way to build them. Clones share the map that was last loaded.
#[derive(Clone)]
pub struct Maps {
    pub(crate) paks: Arc<Paks>,
    loader: Arc<Loader>,
    last: Arc<Mutex<Option<(Source, Rules, Loading)>>>,
}

impl Maps {
    /// Finds the `.pk3` files in `folders` and in the folders in them. `loader` is called on a thread
    /// of its own, while the clients keep their connections alive.
    pub fn new(
        folders: &[PathBuf],
        loader: impl Fn(&MapFile) -> Result<Nav, Box<dyn std::error::Error + Send + Sync>>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        Self { paks: Paks::scan(folders).into(), loader: Arc::new(loader), last: Arc::default() }
    }

    /// Where OpenArena keeps a user's downloads, and where it is usually installed.
    pub fn usual_folders() -> Vec<PathBuf> {
        let under = |folder: Option<PathBuf>, name: &str| folder.map(|it| it.join(name));
        if cfg!(windows) {
            let programs =
                ["ProgramFiles", "ProgramFiles(x86)"].map(|it| env::var_os(it).map(PathBuf::from));
            [dirs::data_dir()]
                .into_iter()
                .chain(programs)
                .filter_map(|it| under(it, "OpenArena"))
                .collect()
        } else if cfg!(target_os = "macos") {
            [dirs::data_dir(), Some("/Applications".into())]
                .into_iter()
                .filter_map(|it| under(it, "OpenArena"))
                .collect()
        } else {
            let installed =
                ["/usr/share/games/openarena", "/usr/share/openarena", "/opt/openarena"];
            under(dirs::home_dir(), ".openarena")
                .into_iter()
                .chain(installed.map(PathBuf::from))
                .collect()
        }
    }

    pub(crate) fn load(&self, name: String, source: Source, rules: Rules) -> Loading {
        let mut last = self.last.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((.., loading)) = last.as_ref().filter(|it| it.0 == source && it.1 == rules) {
            return loading.clone();
        }
        let loading = Loading::default();
        *last = Some((source.clone(), rules, loading.clone()));
        let (loader, result) = (self.loader.clone(), loading.clone());
        let work = thread::spawn(move || {
            let file = MapFile { name, bytes: source.read()?, profile: rules.profile()? };
            loader(&file)
        });
        // A loader that panics must not leave the clients waiting.
        thread::spawn(move || {
            let nav = work.join().unwrap_or_else(|_| Err("the loader panicked".into()));
            _ = result.set(nav.map(Arc::new).map_err(|error| error.to_string()));
        });
        loading
    }
}
