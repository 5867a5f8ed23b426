//! The C interface of Wayless. `include/wayless.h` is generated from this crate, and says at its top
//! who owns what and which thread may call.
//!
//! A handle crosses as a reference or a box in an `Option`, which C sees as a pointer that may be
//! null. So only text and arrays need `unsafe` code.
#![expect(unsafe_code, reason = "C links to fixed names, and passes bare pointers")]

mod around;
#[cfg(feature = "build")]
mod build;
mod corridor;
mod course;
mod crowd;
mod drawing;
mod filter;
mod follower;
mod hulls;
mod local;
mod manner;
mod nav;
mod pointers;
mod profile;
mod route;
mod server;
mod status;
mod tactics;
mod values;
mod world;

// C may hand a handle to any thread, and the compiler does not see it do so.
const _: () = {
    use wayless::{Agent, Corridor, Crowd, Drawing, Filter, Nav, Pawn, Profile, Tactics, World};
    const fn is_shared<T: Send + Sync>() {}
    is_shared::<(Agent, Corridor, Crowd, Drawing, Filter, Nav)>();
    is_shared::<(Pawn, Profile, route::Query, Tactics, World)>();
};
