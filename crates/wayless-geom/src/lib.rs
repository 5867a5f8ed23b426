//! Exact geometry. Knows no game.
