//! Verifies the volumes' contracts from a [`Nav`] alone, sharing no code with the builder.

mod covering;

mod footprint;
mod maximal;
mod overlapping;
mod safe;
mod subject;
mod walks;

use glam::DVec3;
use wayless_geom::Plane;
use wayless_world::Stance;

use crate::{Nav, NoVolumes, VolumeId};
use subject::{Piece, Subject};

/// One of the promises that volumes make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Contract {
    /// A volume is a bounded polytope, with a face on every bound.
    Convex,
    /// It holds no solid, and a straight walk in it meets no wall, hazard or drop.
    Safe,
    /// All free space that is joined to a floor is in a volume.
    Covering,
    /// No bound can move out.
    Maximal,
    /// No volume is covered by the others of its kind.
    Few,
    /// Overlaps join the volumes that meet, and are walks where the floors join.
    Overlapping,
}

impl Contract {
    /// Its name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Convex => "convex",
            Self::Safe => "safe",
            Self::Covering => "covering",
            Self::Maximal => "maximal",
            Self::Few => "few",
            Self::Overlapping => "overlapping",
        }
    }
}

/// How one contract fared for one stance.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// The contract.
    pub contract: Contract,
    /// The stance whose volumes were tested.
    pub stance: Stance,
    /// How many volumes, bounds, pairs or samples were tested.
    pub tested: usize,
    /// Those that failed.
    pub breaches: Vec<Breach>,
}

/// One failure of a [`Contract`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Breach {
    /// What is wrong, in words.
    pub what: &'static str,
    /// The volumes at fault. There are none for a gap in the covering.
    pub volumes: Vec<VolumeId>,
    /// Where, as an origin of the stance's hull.
    pub position: DVec3,
}

/// One test: `None` if it passed.
type Outcome = Option<Breach>;
type Test = fn(&Subject, &Piece) -> Vec<Outcome>;

const TESTS: [(Contract, Test); 5] = [
    (Contract::Convex, convex),
    (Contract::Safe, safe::test),
    (Contract::Maximal, maximal::test),
    (Contract::Few, few),
    (Contract::Overlapping, overlapping::test),
];

impl Nav {
    /// Tests every contract of the volumes, for each stance.
    ///
    /// Covering, and the walks of Safe, are sampled by traces against the level's solids, with the
    /// same samples each time. The rest is exact.
    pub fn verify_volumes(&self) -> Result<Vec<Verdict>, NoVolumes> {
        self.require_volumes()?;
        if self.data.overlay.is_some() {
            return self.as_built().verify_volumes();
        }
        let mut verdicts = Vec::new();
        for stance in [Stance::Standing, Stance::Crouched].into_iter().take(self.data.spaces.len())
        {
            let subject = Subject::new(self, stance);
            for (contract, test) in TESTS {
                // The other tests mean nothing for what is no polytope.
                let is_fit = |piece: &&Piece| contract == Contract::Convex || piece.is_bounded();
                let pieces = subject.pieces.iter().filter(is_fit);
                verdicts.push(verdict(contract, stance, pieces.flat_map(|it| test(&subject, it))));
            }
            verdicts.push(verdict(Contract::Covering, stance, covering::test(&subject)));
        }
        Ok(verdicts)
    }
}

fn verdict(contract: Contract, stance: Stance, all: impl IntoIterator<Item = Outcome>) -> Verdict {
    let mut verdict = Verdict { contract, stance, tested: 0, breaches: Vec::new() };
    for outcome in all {
        verdict.tested += 1;
        verdict.breaches.extend(outcome);
    }
    verdict
}

fn convex(subject: &Subject, piece: &Piece) -> Vec<Outcome> {
    let fault = if !piece.is_bounded() {
        Some("it is empty or unbounded")
    } else if !piece.planes.iter().all(|plane| piece.polytope.has_face_in(plane)) {
        Some("a bound has no face")
    } else {
        None
    };
    vec![fault.map(|what| subject.breach(what, &[piece], piece.stored.extent.centre().into()))]
}

fn few(subject: &Subject, piece: &Piece) -> Vec<Outcome> {
    let others = subject.near(&piece.polytope.bounds());
    let others = others.filter(|other| other.id != piece.id && other.kind == piece.kind);
    let others: Vec<&[Plane]> = others.map(|other| &other.planes[..]).collect();
    let breach = || subject.breach("others cover it", &[piece], piece.polytope.centre());
    vec![piece.polytope.is_covered_by(&others).then(breach)]
}
