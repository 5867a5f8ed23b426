use wayless_nav::data::*;
pub(crate) fn volumes(
    space: &crate::free_space::FreeSpace,
    _: &crate::sectors::Sectors,
    _: &crate::agent::Agent,
) -> (Vec<Space>, Volumes) {
    (vec![Space::default(); space.solids.len()], Volumes::default())
}
