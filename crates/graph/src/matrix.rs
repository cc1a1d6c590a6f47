//! Operations on whole adjacency matrices, whose rows are padded to whole words.

/// The symmetric `matrix` with each vertex `v` renamed `images[v]`, which is below `vertices`, or
/// dropped if that is `None`. Vertices with one image are merged, and loops are dropped.
///
/// Moving a row is cheap and moving a column is not. So this moves the rows, transposes, and moves
/// the rows again.
pub(crate) fn renamed(matrix: &[u64], images: &[Option<u32>], vertices: usize) -> Vec<u64> {
    let move_rows = |matrix: &[u64], words: usize| {
        let mut moved = vec![0; vertices * words];
        for (row, image) in matrix.chunks(words.max(1)).zip(images) {
            if let Some(image) = *image {
                let target = &mut moved[image as usize * words..][..words];
                target.iter_mut().zip(row).for_each(|(word, more)| *word |= more);
            }
        }
        moved
    };
    let (old_words, words) = (images.len().div_ceil(64), vertices.div_ceil(64));
    let mut result = move_rows(&transposed(&move_rows(matrix, old_words), old_words), words);
    (0..vertices).for_each(|vertex| result[vertex * words + vertex / 64] &= !(1 << (vertex % 64)));
    result
}

/// The transpose of a matrix with `words` words in a row. It has `64 * words` rows.
fn transposed(matrix: &[u64], words: usize) -> Vec<u64> {
    let bands = matrix.chunks(64 * words.max(1));
    let new_words = bands.len();
    let mut result = vec![0; 64 * words * new_words];
    for (new_word, band) in bands.enumerate() {
        for word in 0..words {
            let mut block = std::array::from_fn(|row| *band.get(row * words + word).unwrap_or(&0));
            transpose_block(&mut block);
            for (row, bits) in block.into_iter().enumerate() {
                result[(64 * word + row) * new_words + new_word] = bits;
            }
        }
    }
    result
}

/// Exchanges the quarters B and C, and then does the same within every quarter at once.
///
/// ```text
///              low bits  high bits
///  early rows  [   A    |    B    ]
///  late rows   [   C    |    D    ]
/// ```
fn transpose_block(block: &mut [u64; 64]) {
    for half in [32, 16, 8, 4, 2, 1] {
        let low_bits = u64::MAX / ((1 << half) + 1);
        for rows in block.chunks_exact_mut(2 * half) {
            let (early, late) = rows.split_at_mut(half);
            for (early, late) in early.iter_mut().zip(late) {
                let difference = (*early >> half ^ *late) & low_bits;
                *early ^= difference << half;
                *late ^= difference;
            }
        }
    }
}
