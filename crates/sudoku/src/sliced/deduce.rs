//! Deduction alone, without a guess.

use ludograph_base::bits::Simd;

use super::cells::Node;
use super::lanes::Mask;
use super::round::Lanes;

pub(crate) struct Deducer(Lanes<Node>);

impl Deducer {
    pub(crate) fn new(simd: Simd) -> Self {
        Self(Lanes::new(simd))
    }

    /// Takes each node as far as the sweep goes. One that meets a contradiction becomes `None`.
    pub(crate) fn deduce(&mut self, nodes: &mut [Option<Node>]) {
        let lanes = &mut self.0;
        let mut waiting = nodes.iter_mut().filter(|node| node.is_some());
        let mut owners: Vec<Option<&mut Option<Node>>> = (0..lanes.count()).map(|_| None).collect();
        loop {
            let mut busy = Mask::default();
            for (lane, owner) in owners.iter_mut().enumerate() {
                if owner.is_none() {
                    *owner = waiting.next();
                    owner
                        .iter()
                        .flat_map(|node| node.iter())
                        .for_each(|node| lanes.nodes().write(lane, node));
                }
                busy.words_mut()[lane / 64] |= u64::from(owner.is_some()) << (lane % 64);
            }
            if busy.is_zero() {
                return;
            }
            let outcome = lanes.round(&busy, false, false);
            for (lane, owner) in owners.iter_mut().enumerate() {
                let is_in = |mask: &Mask| mask.words()[lane / 64] >> (lane % 64) & 1 == 1;
                if is_in(&outcome.dead) {
                    owner.take().into_iter().for_each(|node| *node = None);
                } else if is_in(&outcome.solved) | is_in(&outcome.stalled) {
                    owner
                        .take()
                        .into_iter()
                        .flatten()
                        .for_each(|node| lanes.nodes().read(lane, node));
                }
            }
        }
    }
}
