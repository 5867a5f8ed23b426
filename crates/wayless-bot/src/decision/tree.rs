//! The AI tree: nodes set up state, and leaves act.

use std::fmt;

use crate::{Mind, Motion};

/// One thing that a bot can do. The bot aims and fires by itself, whichever leaf moves it.
pub trait Leaf: Send {
    /// What the trace calls it.
    fn name(&self) -> &'static str;

    /// Acts, or passes the tick on to the next leaf.
    fn act(&mut self, mind: &mut Mind) -> Verdict;
}

/// A branch, which prepares what its leaves share.
pub trait Node: Send {
    /// What the trace calls it.
    fn name(&self) -> &'static str;

    /// Sets up state, or says why its leaves are not to be asked.
    fn enter(&mut self, mind: &mut Mind) -> Result<(), &'static str>;
}

/// What a [`Leaf`] makes of a tick, and why.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Verdict {
    /// It moves the bot.
    Act(Motion, &'static str),
    /// It leaves the tick to another.
    Pass(&'static str),
}

/// Nodes and leaves, in the order in which they are asked.
///
/// A tick goes through it once, forwards, to the first leaf that acts. So a change of leaf costs no
/// tick, and changes cannot go round in a loop. If no leaf acts, the bot stands.
pub struct Tree(Branch);

enum Branch {
    Leaf(Box<dyn Leaf>),
    Node(Box<dyn Node>, Vec<Tree>),
}

/// One node or leaf that was asked in a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// Its name.
    pub name: &'static str,
    /// Why it acted, or did not.
    pub why: &'static str,
}

/// Why a bot did what it did in its last tick.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trace {
    /// The nodes and leaves that passed, in order.
    pub passed: Vec<Step>,
    /// The leaf that acted.
    pub acted: Step,
}

impl Trace {
    pub(crate) fn idle(why: &'static str) -> Self {
        Self { passed: Vec::new(), acted: Step { name: "stand", why } }
    }
}

impl fmt::Display for Trace {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}: {}", self.acted.name, self.acted.why)?;
        self.passed.iter().try_for_each(|step| write!(out, "; not {}: {}", step.name, step.why))
    }
}

impl fmt::Debug for Tree {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name())?;
        match &self.0 {
            Branch::Leaf(_) => Ok(()),
            Branch::Node(_, branches) => out.debug_list().entries(branches).finish(),
        }
    }
}

impl Tree {
    /// A tree of one leaf.
    pub fn leaf(leaf: impl Leaf + 'static) -> Self {
        Self(Branch::Leaf(Box::new(leaf)))
    }

    /// A node over `branches`.
    pub fn node(node: impl Node + 'static, branches: impl IntoIterator<Item = Self>) -> Self {
        Self(Branch::Node(Box::new(node), branches.into_iter().collect()))
    }

    /// Puts `branch` just before the first node or leaf with this name, under the same node. If
    /// there is none, `branch` is handed back.
    pub fn insert_before(&mut self, name: &str, mut branch: Self) -> Result<(), Self> {
        let Branch::Node(_, branches) = &mut self.0 else { return Err(branch) };
        for index in 0..branches.len() {
            if branches[index].name() == name {
                branches.insert(index, branch);
                return Ok(());
            }
            let Err(back) = branches[index].insert_before(name, branch) else { return Ok(()) };
            branch = back;
        }
        Err(branch)
    }

    /// Takes out every node and leaf with this name.
    pub fn remove(&mut self, name: &str) {
        if let Branch::Node(_, branches) = &mut self.0 {
            branches.retain(|branch| branch.name() != name);
            branches.iter_mut().for_each(|branch| branch.remove(name));
        }
    }

    fn name(&self) -> &'static str {
        match &self.0 {
            Branch::Leaf(leaf) => leaf.name(),
            Branch::Node(node, _) => node.name(),
        }
    }

    pub(crate) fn tick(&mut self, mind: &mut Mind, trace: &mut Trace) -> Option<Motion> {
        trace.passed.clear();
        trace.acted = Step { name: "stand", why: "no leaf acts" };
        self.ask(mind, trace)
    }

    fn ask(&mut self, mind: &mut Mind, trace: &mut Trace) -> Option<Motion> {
        let name = self.name();
        let why = match &mut self.0 {
            Branch::Leaf(leaf) => match leaf.act(mind) {
                Verdict::Act(motion, why) => {
                    trace.acted = Step { name, why };
                    return Some(motion);
                }
                Verdict::Pass(why) => why,
            },
            Branch::Node(node, branches) => match node.enter(mind) {
                Ok(()) => return branches.iter_mut().find_map(|branch| branch.ask(mind, trace)),
                Err(why) => why,
            },
        };
        trace.passed.push(Step { name, why });
        None
    }
}
