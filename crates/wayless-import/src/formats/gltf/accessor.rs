//! Arrays of numbers in a buffer, with every access checked.

use gltf::json::accessor::{ComponentType, GenericComponentType, IndexComponentType};
use gltf::json::buffer::View;
use gltf::json::validation::{Checked, USize64};
use gltf::json::{Accessor, Index};

use super::buffers::{self, Buffers};
use super::document::get;
use crate::Cause;
use crate::bytes::budget::Budget;
use crate::limits::MAX_TRIANGLES;

/// Where an array is, and what it is made of.
struct Array {
    view: Index<View>,
    offset: u64,
    component: ComponentType,
    count: usize,
}

/// The elements of an accessor, which must have `N` numbers each.
pub(super) fn read<const N: usize>(
    index: Index<Accessor>,
    buffers: &Buffers,
    budget: &Budget,
) -> Result<Vec<[f64; N]>, Cause> {
    let accessor = get(&buffers.root.accessors, index, "accessors")?;
    let fault = |what: &str| Cause::Malformed(format!("accessor {} {what}", index.value()));
    let (Checked::Valid(GenericComponentType(component)), Checked::Valid(kind)) =
        (accessor.component_type, accessor.type_)
    else {
        return Err(fault("is of no known type"));
    };
    if kind.multiplicity() != N {
        return Err(fault("is of the wrong type for its use"));
    }
    let counted = |USize64(count)| {
        let limit = 3 * MAX_TRIANGLES / N;
        let count = usize::try_from(count).ok().filter(|&count| count <= limit);
        let count = count.ok_or(Cause::TooLarge { what: "elements in one accessor", limit })?;
        budget.spend_steps(64 + 8 * N * count).map(|()| count)
    };
    let (count, offset) = (counted(accessor.count)?, accessor.byte_offset.map_or(0, |it| it.0));
    let mut elements = match accessor.buffer_view {
        Some(view) => Array { view, offset, component, count }.read(buffers, budget)?,
        None => vec![[0.0; N]; count],
    };
    if let Some(sparse) = &accessor.sparse {
        let (at, values, count) = (&sparse.indices, &sparse.values, counted(sparse.count)?);
        let Checked::Valid(IndexComponentType(number)) = at.component_type else {
            return Err(fault("has indices of no known type"));
        };
        let at = Array { view: at.buffer_view, offset: at.byte_offset.0, component: number, count };
        let values =
            Array { view: values.buffer_view, offset: values.byte_offset.0, component, count };
        for ([at], value) in
            at.read(buffers, budget)?.into_iter().zip(values.read(buffers, budget)?)
        {
            *elements
                .get_mut(at as usize)
                .ok_or_else(|| fault("replaces an element beyond its end"))? = value;
        }
    }
    normalise(accessor, &mut elements);
    Ok(elements)
}

/// Turns integers into fractions, if the accessor says that they stand for those.
pub(super) fn normalise<const N: usize>(accessor: &Accessor, elements: &mut [[f64; N]]) {
    if let Checked::Valid(GenericComponentType(component)) = accessor.component_type
        && accessor.normalized
    {
        let full = full_scale(component);
        elements.iter_mut().flatten().for_each(|number| *number = (*number / full).max(-1.0));
    }
}

impl Array {
    fn read<const N: usize>(
        &self,
        buffers: &Buffers,
        budget: &Budget,
    ) -> Result<Vec<[f64; N]>, Cause> {
        let view = get(&buffers.root.buffer_views, self.view, "buffer views")?;
        let size = self.component.size();
        let stride = view.byte_stride.map_or(N * size, |stride| stride.0).max(N * size);
        let span = (self.count as u64)
            .checked_sub(1)
            .map_or(0, |last| last.saturating_mul(stride as u64).saturating_add((N * size) as u64));
        let bytes = buffers::part(buffers.view(self.view, budget)?, self.offset, span);
        let bytes = bytes.ok_or_else(|| {
            Cause::Malformed(format!("an accessor runs beyond buffer view {}", self.view.value()))
        })?;
        let element =
            |bytes: &[u8]| std::array::from_fn(|at| number(&bytes[at * size..], self.component));
        Ok(bytes.chunks(stride).map(element).collect())
    }
}

fn number(bytes: &[u8], component: ComponentType) -> f64 {
    let (half, word) = (|| [bytes[0], bytes[1]], || [bytes[0], bytes[1], bytes[2], bytes[3]]);
    match component {
        ComponentType::I8 => (bytes[0] as i8).into(),
        ComponentType::U8 => bytes[0].into(),
        ComponentType::I16 => i16::from_le_bytes(half()).into(),
        ComponentType::U16 => u16::from_le_bytes(half()).into(),
        ComponentType::U32 => u32::from_le_bytes(word()).into(),
        ComponentType::F32 => f32::from_le_bytes(word()).into(),
    }
}

/// The integer that stands for 1.
fn full_scale(component: ComponentType) -> f64 {
    match component {
        ComponentType::I8 => i8::MAX.into(),
        ComponentType::U8 => u8::MAX.into(),
        ComponentType::I16 => i16::MAX.into(),
        ComponentType::U16 => u16::MAX.into(),
        ComponentType::U32 | ComponentType::F32 => 1.0,
    }
}
