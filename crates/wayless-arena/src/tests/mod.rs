//! The client against a mock server. The trials put it to a real one.

mod encode;
mod files;
mod joining;
mod mock;
mod mutation;
mod playing;
mod pressing;
mod yard;
