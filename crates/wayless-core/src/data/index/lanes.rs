//! Eight floats at a time, with the best instructions that the processor has.
//!
//! Every path does the same IEEE operations in the same order, and none fuses a multiplication with
//! an addition, so all give the same answers.

use std::ops::{Add, Div, Mul, Sub};

use glam::{Vec2, Vec4};

/// The floats in one vector.
pub const LANES: usize = 8;

/// The lanes whose bits are set, from the lowest.
#[inline(always)]
pub fn lanes_of(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize % LANES);
        bits &= bits.wrapping_sub(1);
        lane
    })
}

/// Proof that the processor has a set of instructions.
pub trait Simd: Copy {
    /// Its vector.
    type Floats: Floats;

    /// With `value` in every lane.
    fn splat(self, value: f32) -> Self::Floats;
    /// With one of `values` in each lane.
    fn load(self, values: &[f32; LANES]) -> Self::Floats;

    /// From `origin` to eight points, given as their x and their y.
    #[inline(always)]
    fn distances(self, [x, y]: &[[f32; LANES]; 2], origin: Vec2) -> Self::Floats {
        let (x, y) = (self.load(x) - self.splat(origin.x), self.load(y) - self.splat(origin.y));
        (x * x + y * y).sqrt()
    }

    /// Starts to bring the first few cache lines of `items` near.
    #[inline(always)]
    fn prefetch<T>(self, _items: &[T]) {}

    /// Two bits for each of `sets` that has none of `bits`.
    #[inline(always)]
    fn lacking(self, sets: &[u16; 2 * LANES], bits: u16) -> u32 {
        sets.iter().rev().fold(0, |found, set| found << 2 | if set & bits == 0 { 3 } else { 0 })
    }
}

/// A vector of eight floats.
pub trait Floats:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    /// A bit for each lane in which it is the greater.
    fn over(self, other: Self) -> u32;
    /// In each lane, `then` where it is over `other`, and else `otherwise`.
    fn if_over(self, other: Self, then: Self, otherwise: Self) -> Self;
    /// In each lane the lesser, or `other` if they cannot be compared.
    fn min(self, other: Self) -> Self;
    /// In each lane the greater, or `other` if they cannot be compared.
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        self.if_over(other, self, other)
    }
    /// In each lane.
    fn abs(self) -> Self;
    /// In each lane.
    fn sqrt(self) -> Self;
    /// The least of its lanes, none of which may be NaN.
    fn least(self) -> f32;
    /// Its lanes.
    fn to_array(self) -> [f32; LANES];
}

/// The instructions that queries use.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Instructions {
    /// Those that every processor of the target has.
    Baseline,
    /// Twice as wide.
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
}

impl Default for Instructions {
    fn default() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = avx2::Avx2::detect() {
            return Self::Avx2(avx2);
        }
        Self::Baseline
    }
}

/// Compiles `$body` once for each set of instructions, and runs the one that `$chosen` names.
///
/// Only what is inlined into the body gets the wider instructions.
#[macro_export]
macro_rules! with_simd {
    ($chosen:expr, $simd:ident => $body:expr) => {
        match $chosen {
            $crate::data::index::Instructions::Baseline => {
                let $simd = $crate::data::index::Baseline;
                $simd.run(|| $body)
            }
            #[cfg(target_arch = "x86_64")]
            $crate::data::index::Instructions::Avx2($simd) => $simd.run(
                #[inline(always)]
                || $body,
            ),
        }
    };
}

/// What every processor of the target has: SSE2, NEON, or plain floats.
#[derive(Clone, Copy)]
pub struct Baseline;

impl Baseline {
    /// Calls `body`, which is kept out of its caller.
    #[inline(never)]
    pub fn run<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }
}

#[derive(Clone, Copy)]
pub struct Halves(Vec4, Vec4);

impl Simd for Baseline {
    type Floats = Halves;

    #[inline(always)]
    fn splat(self, value: f32) -> Halves {
        Halves(Vec4::splat(value), Vec4::splat(value))
    }

    #[inline(always)]
    fn load(self, values: &[f32; LANES]) -> Halves {
        Halves(Vec4::from_slice(values), Vec4::from_slice(&values[4..]))
    }
}

macro_rules! by_halves {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Halves {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0), self.1.$method(other.1))
            }
        }
    )*};
}
by_halves!(Add add, Sub sub, Mul mul, Div div);

impl Floats for Halves {
    #[inline(always)]
    fn over(self, other: Self) -> u32 {
        self.0.cmpgt(other.0).bitmask() | self.1.cmpgt(other.1).bitmask() << 4
    }

    #[inline(always)]
    fn if_over(self, other: Self, then: Self, otherwise: Self) -> Self {
        Self(
            Vec4::select(self.0.cmpgt(other.0), then.0, otherwise.0),
            Vec4::select(self.1.cmpgt(other.1), then.1, otherwise.1),
        )
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        other.if_over(self, self, other)
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(self.0.abs(), self.1.abs())
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        let roots =
            |half: Vec4| Vec4::new(half.x.sqrt(), half.y.sqrt(), half.z.sqrt(), half.w.sqrt());
        Self(roots(self.0), roots(self.1))
    }

    #[inline(always)]
    fn least(self) -> f32 {
        self.0.min(self.1).min_element()
    }

    #[inline(always)]
    fn to_array(self) -> [f32; LANES] {
        bytemuck::cast([self.0, self.1])
    }
}

#[cfg(target_arch = "x86_64")]
#[expect(unsafe_code, reason = "instructions that are chosen at run time")]
mod avx2 {
    // SAFETY, for the whole module: an `Avx2` exists only once the processor is known to have the
    // instructions, and a `Wide` is made only from an `Avx2` or from another `Wide`.

    use std::arch::x86_64::*;

    use super::{Add, Div, Floats, LANES, Mul, Simd, Sub};

    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Avx2(());

    impl Avx2 {
        pub(super) fn detect() -> Option<Self> {
            (is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("popcnt"))
            .then_some(Self(()))
        }

        #[inline(always)]
        pub fn run<R>(self, body: impl FnOnce() -> R) -> R {
            #[target_feature(enable = "avx2,bmi1,popcnt")]
            fn enabled<R>(body: impl FnOnce() -> R) -> R {
                body()
            }
            unsafe { enabled(body) }
        }
    }

    #[derive(Clone, Copy)]
    pub struct Wide(__m256);

    impl Simd for Avx2 {
        type Floats = Wide;

        #[inline(always)]
        fn splat(self, value: f32) -> Wide {
            Wide(unsafe { _mm256_set1_ps(value) })
        }

        #[inline(always)]
        fn load(self, values: &[f32; LANES]) -> Wide {
            Wide(bytemuck::cast(*values))
        }

        #[inline(always)]
        fn prefetch<T>(self, items: &[T]) {
            for line in 0..4 {
                // It reads nothing, so it may point beyond them.
                unsafe {
                    _mm_prefetch::<_MM_HINT_T0>(items.as_ptr().cast::<i8>().wrapping_add(64 * line))
                }
            }
        }

        #[inline(always)]
        fn lacking(self, sets: &[u16; 2 * LANES], bits: u16) -> u32 {
            unsafe {
                let shared =
                    _mm256_and_si256(bytemuck::cast(*sets), _mm256_set1_epi16(bits as i16));
                _mm256_movemask_epi8(_mm256_cmpeq_epi16(shared, _mm256_setzero_si256())) as u32
            }
        }
    }

    macro_rules! by_intrinsic {
        ($($operator:ident $method:ident $intrinsic:ident),*) => {$(
            impl $operator for Wide {
                type Output = Self;

                #[inline(always)]
                fn $method(self, other: Self) -> Self {
                    Self(unsafe { $intrinsic(self.0, other.0) })
                }
            }
        )*};
    }
    by_intrinsic!(Add add _mm256_add_ps, Sub sub _mm256_sub_ps);
    by_intrinsic!(Mul mul _mm256_mul_ps, Div div _mm256_div_ps);

    impl Floats for Wide {
        #[inline(always)]
        fn over(self, other: Self) -> u32 {
            unsafe { _mm256_movemask_ps(_mm256_cmp_ps::<_CMP_GT_OQ>(self.0, other.0)) as u32 }
        }

        #[inline(always)]
        fn if_over(self, other: Self, then: Self, otherwise: Self) -> Self {
            Self(unsafe {
                _mm256_blendv_ps(otherwise.0, then.0, _mm256_cmp_ps::<_CMP_GT_OQ>(self.0, other.0))
            })
        }

        #[inline(always)]
        fn min(self, other: Self) -> Self {
            Self(unsafe { _mm256_min_ps(self.0, other.0) })
        }

        #[inline(always)]
        fn sqrt(self) -> Self {
            Self(unsafe { _mm256_sqrt_ps(self.0) })
        }

        #[inline(always)]
        fn least(self) -> f32 {
            let [low, high]: [glam::Vec4; 2] = bytemuck::cast(self.0);
            low.min(high).min_element()
        }

        #[inline(always)]
        fn abs(self) -> Self {
            Self(unsafe { _mm256_andnot_ps(_mm256_set1_ps(-0.0), self.0) })
        }

        #[inline(always)]
        fn to_array(self) -> [f32; LANES] {
            bytemuck::cast(self.0)
        }
    }
}
