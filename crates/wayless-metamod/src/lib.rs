//! A Metamod plug-in that fills a Counter-Strike or Half-Life server with bots. docs/metamod.md says how.
//!
//! In each row, a module imports only from those to its left:
//! `interface` ▸ `census`, `client`, `movers` ▸ `fighter` ▸ `rules` ▸ `navigation` ▸ `session` ▸ `plugin` ▸ `exports`.

mod census;
mod client;
#[allow(unsafe_code, reason = "Metamod calls C functions, with raw pointers")]
mod exports;
mod fighter;
#[allow(
    unsafe_code,
    reason = "the engine is a table of C functions, and its entities are C structs"
)]
mod interface;
mod movers;
mod navigation;
mod plugin;
mod quota;
mod rules;
mod session;
#[cfg(test)]
#[allow(unsafe_code, reason = "the mock engine is a table of C functions")]
mod tests;
#[cfg(feature = "trials")]
mod trials;
