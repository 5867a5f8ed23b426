//! The level as it is now.

use std::any::TypeId;
use std::collections::HashMap;

use bevy::prelude::*;
use wayless::{Crowd, Nav};

use crate::agents::Enrolment;
use crate::events::Built;
use crate::things::Placed;

/// It is there once the level has been built or loaded. It derefs to a [`wayless::World`], for any
/// query or change.
#[derive(Resource, Deref, DerefMut)]
pub struct Navigation {
    #[deref]
    pub(crate) world: wayless::World,
    pub(crate) crowd: Crowd,
    pub(crate) agents: HashMap<Entity, Enrolment>,
    /// By the type of the component.
    pub(crate) things: HashMap<TypeId, HashMap<Entity, Placed>>,
}

impl Navigation {
    /// Puts `nav` in the place of the level. If it is of another kind, all agents and things are added anew.
    pub(crate) fn install(nav: Nav) -> impl Command {
        move |app: &mut World| {
            let known = app.get_resource_mut::<Self>();
            if known.is_none_or(|mut known| known.world.set_level(&nav).is_err()) {
                let (crowd, world) = (Crowd::new(&nav), wayless::World::new(&nav));
                app.insert_resource(Self { world, crowd, agents: default(), things: default() });
            }
            app.trigger(Built);
        }
    }
}
