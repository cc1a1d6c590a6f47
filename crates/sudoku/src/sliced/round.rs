//! One round of deduction on all lanes.

use std::marker::PhantomData;

use ludograph_base::bits::{Kernel, Simd, Vector};

use super::lanes::{Form, Mask, Memory, Nodes};

/// Fewer solutions than this are sooner read one by one.
const MIN_PREPARED: u32 = 12;

pub(super) struct Lanes<F> {
    pub(super) simd: Simd,
    vector_parts: usize,
    pub(super) memory: Box<Memory>,
    form: PhantomData<F>,
}

/// What became of the busy lanes. Those in none of the masks are still deducing.
#[derive(Default)]
pub(crate) struct Outcome {
    pub(crate) solved: Mask,
    pub(crate) dead: Mask,
    pub(crate) stalled: Mask,
}

impl<F: Form> Lanes<F> {
    pub(super) fn new(simd: Simd) -> Self {
        Self { simd, vector_parts: simd.parts(), memory: Memory::new(), form: PhantomData }
    }

    pub(super) fn count(&self) -> usize {
        128 * self.vector_parts
    }

    #[inline(always)]
    pub(super) fn nodes(&mut self) -> Nodes<'_> {
        self.memory.nodes(self.vector_parts)
    }

    /// Deduces on the busy lanes. `reads_digits` says that solutions are going to be read.
    pub(super) fn round(&mut self, busy: &Mask, confine: bool, reads_digits: bool) -> Outcome {
        self.slice(confine);
        // Going back to nodes costs about three sweeps, so wait for most lanes to settle.
        let outcome = self.deduce(busy, [busy.count_ones() / 3; 2], 0);
        if !outcome.stalled.is_zero() {
            self.simd.run(Choose(self, &outcome.stalled));
        }
        if reads_digits && outcome.solved.count_ones() >= MIN_PREPARED {
            self.simd.run(PrepareDigits(self, &outcome.solved));
        }
        self.simd.run(Unslice(self));
        outcome
    }

    /// Turns the nodes into planes.
    pub(super) fn slice(&mut self, confine: bool) {
        self.simd.run(Slice(self));
        if confine {
            self.simd.run(Confine(self));
        }
    }

    /// Sweeps until few busy lanes are still making deductions: at most `stragglers[0]` while no
    /// lane has stalled, and at most `stragglers[1]` once one has. All but the first
    /// `plain_sweeps` are thorough.
    pub(super) fn deduce(
        &mut self,
        busy: &Mask,
        stragglers: [u32; 2],
        plain_sweeps: u32,
    ) -> Outcome {
        self.simd.run(Deduce(self, busy, stragglers, plain_sweeps))
    }

    /// Turns the planes into nodes, of which the stalled ones record where to guess.
    pub(super) fn back_to_nodes(&mut self, stalled: &Mask) {
        if !stalled.is_zero() {
            self.simd.run(Choose(self, stalled));
        }
        self.simd.run(Unslice(self));
    }
}

/// Makes a kernel of each of a form's circuits. Some take a mask of lanes.
macro_rules! kernels {
    ($($kernel:ident $circuit:ident $($lanes:ident)?),*) => {$(
        struct $kernel<'a, F>(&'a mut Lanes<F>, $(#[doc = stringify!($lanes)] &'a Mask)?);

        impl<F: Form> Kernel for $kernel<'_, F> {
            type Output = ();

            #[inline(always)]
            fn run<V: Vector>(self) {
                let Self(lanes, $($lanes)?) = self;
                F::$circuit::<V>(&mut lanes.memory, $(V::from_line(*$lanes))?);
            }
        }
    )*};
}

kernels!(Slice slice, Confine confine, Choose choose stalled, PrepareDigits prepare_digits solved, Unslice unslice);

struct Deduce<'a, F>(&'a mut Lanes<F>, &'a Mask, [u32; 2], u32);

impl<F: Form> Kernel for Deduce<'_, F> {
    type Output = Outcome;

    #[inline(always)]
    fn run<V: Vector>(self) -> Outcome {
        let Self(lanes, busy, stragglers, mut plain_sweeps) = self;
        let (memory, busy) = (&mut *lanes.memory, V::from_line(*busy));
        let mut alive = busy;
        loop {
            let found = F::sweep::<V>(memory, plain_sweeps == 0);
            plain_sweeps = plain_sweeps.saturating_sub(1);
            alive = alive & found.alive;
            let moving = V::and3(alive, found.open, found.changed);
            let stalled = V::and3(alive, found.open, !found.changed).to_line();
            if moving.to_line().count_ones() <= stragglers[usize::from(!stalled.is_zero())] {
                return Outcome {
                    solved: (alive & !found.open).to_line(),
                    dead: (busy & !alive).to_line(),
                    stalled,
                };
            }
        }
    }
}
