//! The game's files: which `.pk3` holds what, and the checksums that a pure server asks for.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use md4::{Digest, Md4};
use zip::ZipArchive;

use crate::Error;
use crate::wire::text;

/// So that a pak cannot unpack into all memory.
const LARGEST_MAP: u64 = 256 << 20;
const PROGRAMS: [&str; 2] = ["vm/cgame.qvm", "vm/ui.qvm"];

pub(crate) struct Paks {
    folders: Vec<PathBuf>,
    /// As in the game, one with a later name comes first.
    paks: Vec<Pak>,
}

struct Pak {
    path: PathBuf,
    /// The CRC of each file that is not empty.
    crcs: Vec<u8>,
    checksum: u32,
    /// The maps and the programs in it.
    files: Vec<String>,
}

/// Where a map is.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Source {
    path: PathBuf,
    /// Its name in the pak at `path`, unless it is that file itself.
    entry: Option<String>,
}

impl Paks {
    /// Looks in `folders` and the folders in them. What cannot be read is passed over.
    pub fn scan(roots: &[PathBuf]) -> Self {
        let with_children = |root: &PathBuf| [root.clone()].into_iter().chain(children(root));
        let folders = roots.iter().flat_map(with_children).filter(|path| path.is_dir());
        let is_pak = |path: &PathBuf| {
            path.extension().is_some_and(|it| it.eq_ignore_ascii_case("pk3")) && path.is_file()
        };
        let paths = folders.flat_map(|folder| children(&folder).into_iter().rev()).filter(is_pak);
        let paks = paths.filter_map(|path| Pak::open(path).ok()).collect();
        Self { folders: roots.to_vec(), paks }
    }

    /// The paks that the server uses, in its order, and unless it is pure the others after them.
    fn in_order(&self, system: &str) -> impl Iterator<Item = &Pak> {
        let lists = ["sv_paks", "sv_referencedPaks"].map(|key| text::value(system, key));
        let named = lists.into_iter().flat_map(str::split_whitespace);
        let others = self.paks.iter().filter(|_| !is_pure(system));
        named.filter_map(|checksum| self.with_checksum(checksum)).chain(others)
    }

    fn with_checksum(&self, checksum: &str) -> Option<&Pak> {
        self.paks.iter().find(|pak| Some(pak.checksum) == text::number(checksum))
    }

    /// The map that a server with this `system` info means by `name`.
    pub fn find(&self, name: &str, system: &str) -> Result<Source, Error> {
        let file = format!("maps/{name}.bsp");
        let packed = self.in_order(system).find_map(|pak| {
            Some(Source { path: pak.path.clone(), entry: Some(pak.entry(&file)?.clone()) })
        });
        // Only here does the server's text become part of a path.
        let is_safe = name.bytes().all(|it| it.is_ascii_alphanumeric() || b"_-+.![]".contains(&it));
        let places = self.folders.iter().flat_map(|root| [root.clone(), root.join("baseoa")]);
        let mut loose = places.filter(|_| is_safe).map(|folder| folder.join(&file));
        let loose = || loose.find(|path| path.is_file()).map(|path| Source { path, entry: None });
        let missing = || Error::NoMap { name: text::legible(name), folders: self.folders.clone() };
        packed.or_else(loose).ok_or_else(missing)
    }

    /// The command that shows a pure server that the client has its files. Others need none.
    pub fn proof(&self, system: &str, server_id: u32, salt: u32) -> Result<Option<String>, Error> {
        if !is_pure(system) {
            return Ok(None);
        }
        let list = |key| text::value(system, key).split_whitespace();
        let (mut used, mut names) = (Vec::new(), list("sv_referencedPakNames"));
        for checksum in list("sv_referencedPaks") {
            let name = text::legible(names.next().unwrap_or("one"));
            let lack = || Error::Pure(format!("{name}.pk3 is missing or differs"));
            used.push(self.with_checksum(checksum).ok_or_else(lack)?.salted(salt));
        }
        used.sort_unstable();
        used.dedup();
        let mut proof = format!("cp {}", server_id.cast_signed());
        for program in PROGRAMS {
            let pak = self.in_order(system).find(|pak| pak.entry(program).is_some());
            let pak =
                pak.ok_or_else(|| Error::Pure(format!("the pak with {program} is missing")))?;
            proof += &format!(" {}", pak.salted(salt).cast_signed());
        }
        proof += " @";
        used.push(used.iter().fold(salt ^ used.len() as u32, |sum, checksum| sum ^ checksum));
        proof.extend(used.iter().map(|checksum| format!(" {}", checksum.cast_signed())));
        Ok(Some(proof))
    }
}

fn is_pure(system: &str) -> bool {
    text::number(text::value(system, "sv_pure")).is_some_and(|pure| pure != 0)
}

fn children(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

impl Pak {
    fn open(path: PathBuf) -> io::Result<Self> {
        let mut archive = ZipArchive::new(BufReader::with_capacity(512, File::open(&path)?))?;
        let (mut crcs, mut files) = (Vec::new(), Vec::new());
        for index in 0..archive.len() {
            let file = archive.by_index_raw(index)?;
            if file.size() > 0 {
                crcs.extend(file.crc32().to_le_bytes());
            }
            if [".bsp", ".qvm"].iter().any(|it| file.name().to_lowercase().ends_with(it)) {
                files.push(file.name().to_owned());
            }
        }
        Ok(Self { path, checksum: checksum(&crcs), crcs, files })
    }

    fn entry(&self, name: &str) -> Option<&String> {
        self.files.iter().find(|file| file.eq_ignore_ascii_case(name))
    }

    fn salted(&self, salt: u32) -> u32 {
        checksum(&[&salt.to_le_bytes(), &self.crcs[..]].concat())
    }
}

pub(crate) fn checksum(bytes: &[u8]) -> u32 {
    Md4::digest(bytes).as_chunks().0.iter().fold(0, |sum, &word| sum ^ u32::from_le_bytes(word))
}

impl Source {
    pub fn read(&self) -> io::Result<Vec<u8>> {
        let (mut file, mut bytes) = (File::open(&self.path)?, Vec::new());
        match &self.entry {
            None => file.by_ref().take(LARGEST_MAP).read_to_end(&mut bytes)?,
            Some(entry) => {
                let mut archive = ZipArchive::new(BufReader::new(file))?;
                archive.by_name(entry)?.take(LARGEST_MAP).read_to_end(&mut bytes)?
            }
        };
        if bytes.len() as u64 == LARGEST_MAP {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        Ok(bytes)
    }
}
