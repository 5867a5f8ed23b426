use wayless_nav::data::*;
pub(crate) fn volumes(
    space: &crate::free_space::FreeSpace,
    _: &crate::sectors::Sectors,
    _: &crate::agent::Agent,
) -> (Vec<Space>, Volumes) {
    (
        space
            .solids
            .iter()
            .map(|s| Space {
                collision: wayless_world::Collision::new(
                    (0..s.len()).map(|i| s.planes(i)),
                    s.bvh.clone(),
                ),
                ..Default::default()
            })
            .collect(),
        Volumes::default(),
    )
}
