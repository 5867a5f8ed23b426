//! What Godot and Unreal make of a node's name: a collision proxy, or something that blocks nothing.

use std::collections::HashMap;

use super::nodes::Placed;
use crate::Proxies;
use crate::shapes::mesh::listed;

/// Convex, box, sphere and capsule. Each is modelled as its shape, so its hull is that shape.
const UNREAL_PREFIXES: [&str; 4] = ["UCX_", "UBX_", "USP_", "UCP_"];
/// No exporter writes a longer name, and many nodes may share one mesh's.
const LONGEST_NAME: usize = 1024;

#[derive(Clone, Copy, Default)]
pub(super) struct Role {
    pub blocks: bool,
    /// Whether its convex hull blocks, in place of its triangles.
    pub is_convex: bool,
    /// The placed node that it is a proxy for.
    pub replaces: Option<usize>,
    /// Whether it is left out as a body that moves, though the nodes above it are not.
    moves: bool,
}

enum Mark {
    None,
    /// `targets` are the names of the nodes that it may stand in for, the likeliest first.
    Collision {
        is_convex: bool,
        targets: Vec<String>,
    },
    /// Its own mesh is not solid.
    Guide,
    /// It is not in the game, nor is anything below it.
    Absent,
    /// Physics moves it, with all below it.
    Moving,
}

pub(super) fn roles(placed: &[Placed], proxies: Proxies) -> Vec<Role> {
    let mut roles = vec![Role::default(); placed.len()];
    let mut is_absent = vec![false; placed.len()];
    let (mut replacers, mut replaceable) = (Vec::new(), Replaceable::default());
    for (number, (node, role)) in placed.iter().zip(&mut roles).enumerate() {
        if node.parent.is_some_and(|parent| is_absent[parent]) {
            is_absent[number] = true;
            continue;
        }
        match if proxies == Proxies::Off { Mark::None } else { mark(node) } {
            // Artists hide their proxies too, and those still block.
            Mark::None if node.is_hidden => {}
            Mark::None => {
                role.blocks = proxies != Proxies::Only;
                replaceable.add(number, node);
            }
            Mark::Collision { is_convex, targets } => {
                (role.blocks, role.is_convex) = (true, is_convex);
                replacers.push((number, targets));
            }
            Mark::Guide => {}
            Mark::Absent => is_absent[number] = true,
            Mark::Moving => (is_absent[number], role.moves) = (true, true),
        }
    }
    for (number, targets) in replacers {
        let find = |target: &String| replaceable.find(target, placed[number].parent, placed);
        roles[number].replaces = targets.iter().find_map(find);
    }
    roles
}

/// A name such as `parked_vehicle` may be an accident, and a route would then pass through it.
pub(super) fn warning(placed: &[Placed], roles: &[Role]) -> Option<String> {
    let mut moving = placed.iter().zip(roles).filter(|(_, role)| role.moves).peekable();
    moving.peek()?;
    let names = listed(moving.map(|(node, _)| node.name));
    Some(format!("these block nothing, since Godot's naming makes them bodies that move: {names}"))
}

/// The unmarked meshes by name. Where several share one, it is `None`: each of them still blocks.
#[derive(Default)]
struct Replaceable<'a> {
    anywhere: HashMap<&'a str, Option<usize>>,
    by_parent: HashMap<(Option<usize>, &'a str), Option<usize>>,
}

impl<'a> Replaceable<'a> {
    fn add(&mut self, number: usize, node: &Placed<'a>) {
        let name = node.name;
        if node.mesh.is_some() && (1..=LONGEST_NAME).contains(&name.len()) {
            self.anywhere.entry(name).and_modify(|it| *it = None).or_insert(Some(number));
            let sibling = self.by_parent.entry((node.parent, name));
            sibling.and_modify(|it| *it = None).or_insert(Some(number));
        }
    }

    /// The mesh called `name` that is nearest in the tree to a proxy below `parent`.
    fn find(&self, name: &str, parent: Option<usize>, placed: &[Placed]) -> Option<usize> {
        let anywhere = *self.anywhere.get(name)?;
        let above = parent.filter(|&it| placed[it].mesh.is_some() && placed[it].name == name);
        above.or_else(|| *self.by_parent.get(&(parent, name))?).or(anywhere)
    }
}

fn mark(node: &Placed) -> Mark {
    let [name, mesh_name] =
        [node.name, node.mesh_name()].map(|it| if it.len() > LONGEST_NAME { "" } else { it });
    let (own, has_mesh) = (GodotName::new(name), node.mesh.is_some());
    let collision = |is_convex, targets| Mark::Collision { is_convex, targets };
    if own.has("noimp") || has_mesh && own.has("occonly") {
        Mark::Absent
    } else if !has_mesh {
        if own.has("vehicle") { Mark::Moving } else { Mark::None }
    } else if let Some(target) = unreal_target(name) {
        collision(true, unnumbered(target))
    } else if own.has("navmesh") {
        Mark::Guide
    } else if let Some(target) = own.without("colonly") {
        collision(false, vec![target])
    } else if let Some(target) = own.without("convcolonly") {
        collision(true, vec![target])
    } else if own.has("rigid") || own.has("vehicle") {
        Mark::Moving
    } else {
        let marked = |name: &GodotName| ["col", "convcol"].into_iter().find(|word| name.has(word));
        let word = marked(&own).or_else(|| marked(&GodotName::new(mesh_name)));
        word.map_or(Mark::None, |word| collision(word == "convcol", Vec::new()))
    }
}

fn unreal_target(name: &str) -> Option<&str> {
    let (prefix, rest) = name.split_at_checked(4)?;
    UNREAL_PREFIXES.iter().any(|known| known.eq_ignore_ascii_case(prefix)).then_some(rest)
}

/// `Rock_01.002` is a proxy of the mesh with that name, or else the second one of `Rock.002`.
fn unnumbered(name: &str) -> Vec<String> {
    let numbered = |text: &str, sign: char| {
        let (start, digits) = text.rsplit_once(sign)?;
        (!digits.is_empty() && digits.bytes().all(|it| it.is_ascii_digit())).then_some(start.len())
    };
    let (stem, copy) = name.split_at(numbered(name, '.').unwrap_or(name.len()));
    let shorter = numbered(stem, '_').map(|end| format!("{}{copy}", &stem[..end]));
    [name.to_owned()].into_iter().chain(shorter).collect()
}

/// Godot finds a word after `-` or `_` at the end of a name, or after `$` anywhere in it.
struct GodotName<'a> {
    name: &'a str,
    /// In lower case, and without the number that an editor gives a copy.
    stem: String,
}

impl<'a> GodotName<'a> {
    fn new(name: &'a str) -> Self {
        let is_numbering = |it: char| it.is_ascii_digit() || it <= ' ' || it == '.' || it == '_';
        Self { name, stem: name.trim_end_matches(is_numbering).to_ascii_lowercase() }
    }

    fn has(&self, word: &str) -> bool {
        self.sign_before(word).is_some()
    }

    /// The name less `word` and its sign, if it has them.
    fn without(&self, word: &str) -> Option<String> {
        let sign = self.sign_before(word)?;
        Some([&self.name[..sign], &self.name[sign + 1 + word.len()..]].concat())
    }

    fn sign_before(&self, word: &str) -> Option<usize> {
        let mut dollars = self.stem.match_indices('$').map(|(at, _)| at);
        let last = self.stem.strip_suffix(word).and_then(|start| start.strip_suffix(['-', '_']));
        dollars.find(|at| self.stem[at + 1..].starts_with(word)).or(last.map(str::len))
    }
}
