//! Why a file cannot be used.

/// What is wrong with a character's or an arsenal's file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub(crate) String);
