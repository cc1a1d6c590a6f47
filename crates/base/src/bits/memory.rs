//! Large zeroed arrays that cost nothing until they are used.

use std::alloc::{GlobalAlloc, Layout, System, handle_alloc_error};
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;
use std::sync::atomic::AtomicU64;

const CACHE_LINE: usize = 64;

/// Atomic words, all zero at first, that begin on a cache line.
///
/// They come from the system's `calloc`, which maps fresh pages for a large block. The global
/// allocator might instead recycle a block and clear it, touching every page.
pub struct ZeroedWords {
    block: NonNull<u8>,
    layout: Layout,
    words: NonNull<[AtomicU64]>,
}

// SAFETY: this owns its words, as a `Box<[AtomicU64]>` would.
unsafe impl Send for ZeroedWords {}
// SAFETY: a shared reference gives only atomic access.
unsafe impl Sync for ZeroedWords {}

impl ZeroedWords {
    /// `most` words, halved until the system grants them, but never fewer than `least`.
    pub fn between(least: usize, most: usize) -> Self {
        let mut count = most.min(isize::MAX as usize / 16).max(least);
        loop {
            // A larger alignment would make the allocator clear the block by hand.
            let layout = Layout::from_size_align(8 * count + CACHE_LINE, 8).expect("size in range");
            // SAFETY: the size is not zero.
            match NonNull::new(unsafe { System.alloc_zeroed(layout) }) {
                Some(block) => {
                    let padding = block.addr().get().wrapping_neg() % CACHE_LINE;
                    // SAFETY: the block has a cache line to spare.
                    let first = unsafe { block.add(padding) };
                    ask_for_huge_pages(first, 8 * count);
                    let words = NonNull::slice_from_raw_parts(first.cast(), count);
                    return Self { block, layout, words };
                }
                None if count == least => handle_alloc_error(layout),
                None => count = (count / 2).max(least),
            }
        }
    }
}

/// Random accesses miss the TLB far less often with huge pages. The start of the block keeps small
/// pages, so that a table that is barely used takes little memory.
#[cfg(target_os = "linux")]
fn ask_for_huge_pages(first: NonNull<u8>, bytes: usize) {
    const HUGE_PAGE: usize = 2 << 20;
    let skipped = HUGE_PAGE + first.addr().get().wrapping_neg() % HUGE_PAGE;
    let length = bytes.saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: the range is inside the block, and this advice does not change its contents.
        unsafe { libc::madvise(first.add(skipped).as_ptr().cast(), length, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
fn ask_for_huge_pages(_: NonNull<u8>, _: usize) {}

impl Deref for ZeroedWords {
    type Target = [AtomicU64];

    #[inline]
    fn deref(&self) -> &[AtomicU64] {
        // SAFETY: the words are aligned, inside the live block, and valid from the start as zeros.
        unsafe { self.words.as_ref() }
    }
}

impl DerefMut for ZeroedWords {
    #[inline]
    fn deref_mut(&mut self) -> &mut [AtomicU64] {
        // SAFETY: as for `deref`, and `self` is borrowed exclusively.
        unsafe { self.words.as_mut() }
    }
}

impl Drop for ZeroedWords {
    fn drop(&mut self) {
        // SAFETY: the block came from `System` with this layout.
        unsafe { System.dealloc(self.block.as_ptr(), self.layout) }
    }
}

/// Hints that `place` will be read soon. Does nothing where the processor has no stable hint.
#[inline]
pub fn prefetch<T>(place: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has this instruction, and it cannot fault.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(place).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = place;
}
