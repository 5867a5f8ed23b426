//! Map files to [`wayless_world::Level`].
