//! Thirty-two numbers of 16 bits: one register of AVX-512, two of AVX2, or an array.

use std::ops::{Add, Sub};

use super::{InstructionSet, Vector, Work};

pub(crate) const SHORTS: usize = 32;

/// Arithmetic wraps.
pub(crate) trait Shorts: Copy + Add<Output = Self> + Sub<Output = Self> {
    fn load(numbers: &[i16; SHORTS]) -> Self;

    /// With 0 for each negative number.
    fn rectified(self) -> Self;

    /// The sum of the first half, less that of the second.
    fn balance(self) -> i16;

    #[inline(always)]
    fn zero() -> Self {
        Self::load(&[0; SHORTS])
    }
}

/// Something to do in shorts of any kind. As for any [`Work`], mark its callees `#[inline(always)]`.
pub(crate) trait ShortWork: Sized {
    fn run<S: Shorts>(self);

    /// Runs it in the best instructions.
    fn start(self) {
        struct InVectors<W>(W);
        impl<W: ShortWork> Work for InVectors<W> {
            type Output = ();

            #[inline(always)]
            fn run<V: Vector>(self) {
                self.0.run::<V::Shorts>();
            }
        }
        match InstructionSet::best() {
            Some(set) => set.run(InVectors(self)),
            None => self.run::<Plain>(),
        }
    }
}

/// The compiler makes what vectors it can of these loops.
#[derive(Clone, Copy)]
pub(super) struct Plain([i16; SHORTS]);

impl Plain {
    #[inline(always)]
    fn combined(mut self, other: Self, combine: impl Fn(i16, i16) -> i16) -> Self {
        for lane in 0..SHORTS {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }
}

impl Add for Plain {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.combined(other, i16::wrapping_add)
    }
}

impl Sub for Plain {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.combined(other, i16::wrapping_sub)
    }
}

impl Shorts for Plain {
    #[inline(always)]
    fn load(numbers: &[i16; SHORTS]) -> Self {
        Self(*numbers)
    }

    #[inline(always)]
    fn rectified(self) -> Self {
        self.combined(Self::zero(), i16::max)
    }

    #[inline(always)]
    fn balance(self) -> i16 {
        let mut sum = 0i16;
        for lane in 0..SHORTS / 2 {
            sum = sum.wrapping_add(self.0[lane].wrapping_sub(self.0[lane + SHORTS / 2]));
        }
        sum
    }
}
