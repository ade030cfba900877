//! The usual arrays as costs, in one pass. NumPy needs several, which take as long as the rest of a single query.

use fearless_simd::{Level, dispatch};
use mazewright_app::Size;
use numpy::{Element, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::arrays::{Plane, filled, plane};

trait Number: Element + Copy {
    /// The cost, and whether the number is exactly that cost or blocks. It has no branch, so that loops become SIMD.
    fn cost(self, zero_blocks: bool) -> (u8, bool);
}

macro_rules! floats {
    ($($type:ty),+) => {$(
        impl Number for $type {
            #[inline(always)]
            fn cost(self, zero_blocks: bool) -> (u8, bool) {
                // Adding this moves a small whole number into the lowest bits, and rounds any other.
                const SHIFT: $type = (1_u64 << (<$type>::MANTISSA_DIGITS - 1)) as $type;
                let shifted = self + SHIFT;
                let least = if zero_blocks { 0.0 } else { 1.0 };
                let fits = (self >= least) & (self <= 255.0) & (shifted - SHIFT == self);
                // The lowest bits of infinity are 0.
                (shifted.to_bits() as u8, fits | (self == <$type>::INFINITY))
            }
        }
    )+};
}

floats!(f32, f64);

impl Number for i64 {
    #[inline(always)]
    fn cost(self, zero_blocks: bool) -> (u8, bool) {
        (self as u8, (self | self.wrapping_sub(i64::from(!zero_blocks))) >> 8 == 0)
    }
}

/// Returns whether every number fits. It is inlined, so that it gets the instructions that `dispatch!` finds.
#[inline(always)]
fn convert<T: Number>(values: &[T], costs: &mut [u8], zero_blocks: bool) -> bool {
    let mut all_fit = true;
    for (place, value) in costs.iter_mut().zip(values) {
        let (cost, fits) = value.cost(zero_blocks);
        *place = cost;
        all_fit &= fits;
    }
    all_fit
}

fn costs_as<'py, T: Number>(array: &Bound<'py, PyAny>, zero_blocks: bool) -> Option<Plane<'py, u8>> {
    let numbers: PyReadonlyArray2<'_, T> = array.extract().ok()?;
    let values = numbers.as_slice().ok().filter(|_| numbers.is_c_contiguous())?;
    let size = Size::new(numbers.shape()[1].try_into().ok()?, numbers.shape()[0].try_into().ok()?);
    let mut costs = filled(size, 0).ok()?;
    let all_fit = dispatch!(Level::new(), _ => convert(values, &mut costs, zero_blocks));
    all_fit.then(|| plane(array.py(), size, costs))
}

/// `None` for any other dtype or layout, or if some number is no cost. Infinity blocks.
#[pyfunction]
pub(crate) fn usual_costs<'py>(array: &Bound<'py, PyAny>, zero_blocks: bool) -> Option<Plane<'py, u8>> {
    costs_as::<f32>(array, zero_blocks)
        .or_else(|| costs_as::<f64>(array, zero_blocks))
        .or_else(|| costs_as::<i64>(array, zero_blocks))
}
