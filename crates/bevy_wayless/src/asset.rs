//! A `.wnav` as an asset.

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext};
use bevy::prelude::*;
use wayless::Nav;

use crate::Navigation;

/// A level that `wayless build` has made.
#[derive(Asset, TypePath, Deref)]
pub struct NavAsset(pub Nav);

/// While there is this resource, the level is that file's and no mesh is built. It follows the asset's reloads.
#[derive(Resource)]
pub struct NavFile(pub Handle<NavAsset>);

#[derive(TypePath)]
pub(crate) struct Loader;

impl AssetLoader for Loader {
    type Asset = NavAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _settings: &(),
        _context: &mut LoadContext<'_>,
    ) -> Result<NavAsset> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(NavAsset(Nav::from_bytes(&bytes)?))
    }

    fn extensions(&self) -> &[&str] {
        &["wnav"]
    }
}

pub(crate) fn adopt(
    mut commands: Commands,
    file: Res<NavFile>,
    assets: Res<Assets<NavAsset>>,
    mut news: MessageReader<AssetEvent<NavAsset>>,
) {
    let is_new =
        news.read().filter(|it| it.is_added(&file.0) || it.is_modified(&file.0)).count() > 0;
    if let Some(asset) = assets.get(&file.0).filter(|_| is_new || file.is_changed()) {
        commands.queue(Navigation::install(asset.0.clone()));
    }
}
