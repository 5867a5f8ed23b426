//! The nodes that routes are searched over.

use rayon::prelude::*;
use wayless_core::data::{Data, Node};
use wayless_core::route;

/// [`route::make_graph`], on all threads.
pub(crate) fn make_graph(data: &mut Data, touches: &[Node]) {
    route::make_graph(data, touches, |nodes, finish| nodes.par_iter_mut().for_each(finish));
}
