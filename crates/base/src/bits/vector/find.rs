//! Finds every occurrence of three bytes in one pass. When they are frequent, as commas and line
//! ends are, this is faster than calling `memchr` for each.

use super::{Kernel, Simd, Vector};

const BLOCK: usize = 64;

impl Simd {
    /// The places in `text`, which is under 4 GiB, that hold one of `sought`. They are put in
    /// `buffer`, which grows as needed.
    pub fn find_all<'a>(self, text: &[u8], sought: [u8; 3], buffer: &'a mut Vec<u32>) -> &'a [u32] {
        if buffer.len() < text.len() + BLOCK {
            buffer.resize(text.len() + BLOCK, 0);
        }
        let found = self.run(FindAll(text, sought, buffer));
        &buffer[..found]
    }
}

struct FindAll<'a>(&'a [u8], [u8; 3], &'a mut [u32]);

impl Kernel for FindAll<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<V: Vector>(self) -> usize {
        let Self(text, sought, places) = self;
        let (blocks, rest) = text.as_chunks::<BLOCK>();
        let mut found = 0;
        for (index, block) in blocks.iter().enumerate() {
            let mut bits = 0;
            for part in 0..BLOCK / size_of::<V>() {
                let at = part * size_of::<V>();
                bits |= V::load(&block[at..]).bytes_among(sought) << at;
            }
            // Two places are written whether they exist or not, which spares most branches.
            let mut next = found;
            found += bits.count_ones() as usize;
            loop {
                for place in &mut places[next..next + 2] {
                    *place = (index * BLOCK) as u32 + bits.trailing_zeros();
                    bits &= bits.wrapping_sub(1);
                }
                next += 2;
                if bits == 0 {
                    break;
                }
            }
        }
        for at in (text.len() - rest.len()..text.len()).filter(|&at| sought.contains(&text[at])) {
            places[found] = at as u32;
            found += 1;
        }
        found
    }
}

#[test]
fn every_back_end_finds_what_a_plain_loop_does() {
    let (mut random, mut buffer) = (crate::random::Random::new(1), Vec::new());
    let sought = [b'\n', 0, 0x8b];
    for length in 0..400 {
        let bytes = [b'\n', 0, 0x8b, 1, 0x0b, 0x80, 0x8a, 0xff, b'a'];
        let kinds = [3, 9, 200][length % 3];
        let text: Vec<u8> = (0..length).map(|_| bytes[random.below(kinds).min(8)]).collect();
        let places = (0..length as u32).filter(|&at| sought.contains(&text[at as usize]));
        for simd in Simd::available() {
            assert!(simd.find_all(&text, sought, &mut buffer).iter().copied().eq(places.clone()));
        }
    }
}
