//! The search for the least equivalent grid.
//!
//! The least grid is written a row at a time. Each level holds every partial symmetry that gives
//! the least rows so far, so those left at the end count the automorphisms. Two kinds of choice
//! are put off, because they cannot change what is written yet:
//!
//! - Columns and stacks that are blank so far stay unplaced. Blanks are least, so they keep the
//!   leading places of their stack, or of the grid.
//! - The first row with digits reads 1, 2, 3... in whatever order its columns stand. They stay
//!   *pending* until the next row, where a digit seen again pulls its column to the first place
//!   that could hold it. This spares a full grid all but a few of its column orders.
//!
//! ```text
//!   slot     0       1       2
//!   row 0  . . . | . . 1 | . 2 3     pending: any stack with one clue, then any with two
//!   row 1  . . . | . 2 . | 1 . 4     the other columns are still blank and unplaced
//! ```

use ludograph_base::bits::ones;

use super::dimensions::Dimensions;

const UNSET: u8 = u8::MAX;
/// Marks a label as not yet known; the low bits hold the pending column that will fix it.
const PENDING: u8 = 0x80;
/// Once a level holds this many symmetries they are followed to the last row before any more are
/// added, which bounds memory.
const LEVEL_SIZE: usize = 4096;
/// The most symmetries that one row can add to a level: more than any 9x9 grid needs.
const LEVEL_LIMIT: usize = 1 << 18;

/// A symmetry, as far as the rows written so far have fixed it.
#[derive(Clone, Copy)]
struct Partial<const N: usize> {
    /// The rows written, and the columns and stacks placed.
    rows: u32,
    columns: u32,
    stacks: u16,
    /// The columns with a digit in the last row written, if they are pending.
    pending: u32,
    transposed: u8,
    last_row: u8,
    labels_used: u8,
    column_at: [u8; N],
    stack_at: [u8; N],
    /// What each digit is written as, from digit 1; 0 until it is seen.
    labels: [u8; N],
}

#[derive(Clone, Copy)]
struct Row<const N: usize> {
    digits: [u8; N],
    filled: u32,
}

/// The buffers of a search on grids of side `N` at most.
pub(super) struct MinlexSearch<const N: usize> {
    /// The grid's rows, then its columns.
    lines: [[Row<N>; N]; 2],
    blank_lines: [u32; 2],
    /// The levels being searched, one after another; the one being built begins at `level`.
    partials: Vec<Partial<N>>,
    level: usize,
    /// The least grid so far, of which `known` places hold, counting `N` places a row.
    least: [[u8; N]; N],
    known: usize,
    ties: u64,
    branches_left: u64,
}

impl<const N: usize> Default for MinlexSearch<N> {
    fn default() -> Self {
        Self {
            lines: [[Row { digits: [0; N], filled: 0 }; N]; 2],
            blank_lines: [0; 2],
            partials: Vec::new(),
            level: 0,
            least: [[0; N]; N],
            known: 0,
            ties: 0,
            branches_left: 0,
        }
    }
}

/// One row of the grid on its way to becoming row `depth` of the least grid.
struct Step<const N: usize> {
    row: Row<N>,
    row_above: usize,
    depth: usize,
    /// The places that pending columns must take.
    pending_places: u32,
}

impl<const N: usize> MinlexSearch<N> {
    /// Writes the least grid and counts the automorphisms, unless that takes over `branches`.
    pub(super) fn run(
        &mut self,
        size: impl Dimensions,
        cells: &[u8],
        least: &mut [u8],
        branches: u64,
    ) -> Option<u128> {
        self.load(size, cells);
        (self.known, self.ties, self.branches_left) = (0, 0, branches);
        self.partials.clear();
        let views = if size.height() == size.width() { 2 } else { 1 };
        self.partials.extend((0..views).map(|transposed| Partial {
            rows: 0,
            columns: 0,
            stacks: 0,
            pending: 0,
            transposed,
            last_row: 0,
            labels_used: 0,
            column_at: [UNSET; N],
            stack_at: [UNSET; N],
            labels: [0; N],
        }));
        self.descend(size, 0, 0);
        if self.branches_left == 0 {
            return None;
        }
        for (cells, row) in least.chunks_exact_mut(size.side()).zip(&self.least) {
            cells.copy_from_slice(&row[..size.side()]);
        }
        let rows = blank_orders(self.blank_lines[0], size.height(), size.width());
        let columns = blank_orders(self.blank_lines[1], size.width(), size.height());
        Some(u128::from(self.ties) * rows * columns)
    }

    fn load(&mut self, size: impl Dimensions, cells: &[u8]) {
        let side = size.side();
        let cells = &cells[..side * side];
        for (view, (down, across)) in [(side, 1), (1, side)].into_iter().enumerate() {
            self.blank_lines[view] = 0;
            for line in 0..side {
                let row = &mut self.lines[view][line];
                row.filled = 0;
                for place in 0..side {
                    row.digits[place] = cells[line * down + place * across];
                    row.filled |= u32::from(row.digits[place] != 0) << place;
                }
                self.blank_lines[view] |= u32::from(row.filled == 0) << line;
            }
        }
    }

    /// Searches on from the symmetries in `partials[start..]`, which have `depth` rows, and then
    /// drops them.
    fn descend(&mut self, size: impl Dimensions, start: usize, depth: usize) {
        let end = self.partials.len();
        for index in start..end {
            if self.branches_left == 0 {
                break;
            }
            self.level = end;
            let partial = self.partials[index];
            let rows = self.next_rows(size, &partial, depth);
            if partial.labels_used == 0 {
                self.write_first_digits(size, &partial, rows, depth);
            } else {
                ones(rows).for_each(|row| self.write_row(size, &partial, row, depth));
            }
            if self.partials.len() - end >= LEVEL_SIZE {
                self.descend(size, end, depth + 1);
            }
        }
        if self.partials.len() > end {
            self.descend(size, end, depth + 1);
        }
        self.partials.truncate(start);
    }

    /// The rows that may come next. One order stands for all orders of blank rows and bands.
    #[inline]
    fn next_rows(&self, size: impl Dimensions, partial: &Partial<N>, depth: usize) -> u32 {
        let blank = self.blank_lines[usize::from(partial.transposed)];
        let band = |band: usize| ((1 << size.height()) - 1) << (band * size.height());
        let best_of = |rows: u32| match rows & blank {
            0 => rows,
            blank => 1 << blank.trailing_zeros(),
        };
        if !depth.is_multiple_of(size.height()) {
            return best_of(band(usize::from(partial.last_row) / size.height()) & !partial.rows);
        }
        let mut rows = 0;
        for band in (0..size.width()).map(band).filter(|band| band & partial.rows == 0) {
            if band & blank == band {
                return best_of(band);
            }
            rows |= best_of(band);
        }
        rows
    }

    /// Tries `rows` under blank rows only, where it is enough to count the digits in each stack.
    fn write_first_digits(
        &mut self,
        size: impl Dimensions,
        partial: &Partial<N>,
        rows: u32,
        depth: usize,
    ) {
        let view = usize::from(partial.transposed);
        for number in ones(rows) {
            let row = self.lines[view][number];
            let digits = &row.digits[..size.side()];
            let mut counts = [0; N];
            let counts = &mut counts[..size.height()];
            (0..size.height()).for_each(|stack| counts[stack] = size.count(row.filled, stack));
            counts.sort_unstable();
            let seen = digits.iter().fold(0u32, |seen, &digit| seen | 1 << digit) & !1;
            let clues: usize = counts.iter().sum();
            // A repeated digit makes the order of columns matter, and the last row has no next.
            if seen.count_ones() as usize != clues || depth + 1 == size.side() {
                self.write_row(size, partial, number, depth);
                continue;
            }
            let mut label = 0;
            let least = (0..size.side()).all(|place| {
                let filled = place % size.width() + counts[place / size.width()] >= size.width();
                label += u8::from(filled);
                self.write(depth, place, if filled { label } else { 0 })
            });
            if least {
                let mut next = partial.with_row(number);
                (next.pending, next.labels_used) = (row.filled, label);
                for column in ones(row.filled) {
                    next.labels[usize::from(digits[column]) - 1] = PENDING | column as u8;
                }
                self.keep(size, next, depth);
            }
        }
    }

    #[inline]
    fn write_row(&mut self, size: impl Dimensions, partial: &Partial<N>, row: usize, depth: usize) {
        let mut pending_places = 0;
        if partial.pending != 0 {
            for place in 0..size.side() {
                pending_places |= u32::from(self.least[depth - 1][place] != 0) << place;
            }
        }
        let step = Step {
            row: self.lines[usize::from(partial.transposed)][row],
            row_above: partial.last_row.into(),
            depth,
            pending_places,
        };
        self.write_from(size, &step, partial.with_row(row), 0);
    }

    /// Writes a row from `start` on in every way that is still open, and keeps the least ways.
    fn write_from(
        &mut self,
        size: impl Dimensions,
        step: &Step<N>,
        mut partial: Partial<N>,
        start: usize,
    ) {
        if self.branches_left == 0 {
            return;
        }
        self.branches_left -= 1;
        for place in start..size.side() {
            if partial.column_at[place] == UNSET {
                self.choose_column(size, step, &mut partial, place);
            }
            let label = match partial.column_at[place] {
                UNSET => 0,
                column => {
                    self.label(size, step, &mut partial, step.row.digits[usize::from(column)])
                }
            };
            if !self.write(step.depth, place, label) {
                return;
            }
        }
        if partial.pending != 0 {
            // Every pending column has a place by now, and so every digit above has a label.
            let above = &self.lines[usize::from(partial.transposed)][step.row_above];
            for place in ones(step.pending_places) {
                let digit = above.digits[usize::from(partial.column_at[place])];
                partial.labels[usize::from(digit) - 1] = self.least[step.depth - 1][place];
            }
            partial.pending = 0;
        }
        self.keep(size, partial, step.depth);
    }

    /// Gives an open place a column, unless it can stay blank. `partial` takes the last choice;
    /// the others are searched first.
    #[inline]
    fn choose_column(
        &mut self,
        size: impl Dimensions,
        step: &Step<N>,
        partial: &mut Partial<N>,
        place: usize,
    ) {
        let slot = place / size.width();
        if partial.stack_at[slot] == UNSET {
            let wanted = size.count(step.pending_places, slot);
            let (mut stacks, mut blank_stacks) = (0, 0);
            for stack in 0..size.height() {
                let fits = partial.stacks >> stack & 1 == 0
                    && size.count(partial.pending, stack) == wanted;
                let blank = wanted == 0 && step.row.filled & size.stack(stack) == 0;
                blank_stacks += usize::from(fits && blank);
                stacks |= u32::from(fits && !blank) << stack;
            }
            if slot < blank_stacks {
                return;
            }
            for stack in ones(stacks & (stacks - 1)) {
                let mut other = *partial;
                other.place_stack(stack, slot);
                self.write_from(size, step, other, place);
            }
            partial.place_stack(stacks.trailing_zeros() as usize, slot);
        }
        let stack = usize::from(partial.stack_at[slot]);
        let open = size.stack(stack) & !partial.columns;
        let columns = if step.pending_places >> place & 1 == 1 {
            open & partial.pending
        } else {
            let free = open & !partial.pending;
            if place % size.width() < size.count(free & !step.row.filled, stack) {
                return;
            }
            free & step.row.filled
        };
        for column in ones(columns & (columns - 1)) {
            let mut other = *partial;
            other.place_column(column, place);
            self.write_from(size, step, other, place);
        }
        partial.place_column(columns.trailing_zeros() as usize, place);
    }

    /// The least label that `digit` can have, which it keeps from now on.
    #[inline]
    fn label(
        &self,
        size: impl Dimensions,
        step: &Step<N>,
        partial: &mut Partial<N>,
        digit: u8,
    ) -> u8 {
        let Some(index) = usize::from(digit).checked_sub(1) else { return 0 };
        let label = partial.labels[index];
        if label == 0 {
            partial.labels_used += 1;
            partial.labels[index] = partial.labels_used;
        } else if label & PENDING != 0 {
            let place = partial.settle(size, step.pending_places, usize::from(label & !PENDING));
            partial.labels[index] = self.least[step.depth - 1][place];
        }
        partial.labels[index]
    }

    /// Whether `label` at this place is no greater than in the least grid so far. If it is less, it
    /// becomes part of the least grid.
    #[inline]
    fn write(&mut self, depth: usize, place: usize, label: u8) -> bool {
        let (index, least) = (depth * N + place, &mut self.least[depth][place]);
        if index < self.known && label >= *least {
            return label == *least;
        }
        (*least, self.known, self.ties) = (label, index + 1, 0);
        self.partials.truncate(self.level);
        true
    }

    #[inline]
    fn keep(&mut self, size: impl Dimensions, partial: Partial<N>, depth: usize) {
        if depth + 1 == size.side() {
            self.ties += 1;
        } else if self.partials.len() - self.level < LEVEL_LIMIT {
            self.partials.push(partial);
        } else {
            self.branches_left = 0;
        }
    }
}

impl<const N: usize> Partial<N> {
    #[inline]
    fn with_row(mut self, row: usize) -> Self {
        self.rows |= 1 << row;
        self.last_row = row as u8;
        self
    }

    #[inline]
    fn place_stack(&mut self, stack: usize, slot: usize) {
        self.stack_at[slot] = stack as u8;
        self.stacks |= 1 << stack;
    }

    #[inline]
    fn place_column(&mut self, column: usize, place: usize) {
        self.column_at[place] = column as u8;
        self.columns |= 1 << column;
    }

    /// The place of a pending column. If it has none, it takes the first that could hold it.
    fn settle(&mut self, size: impl Dimensions, pending_places: u32, column: usize) -> usize {
        const ROOM: &str = "pending columns and their places match, stack for slot";
        let stack = column / size.width();
        let fits = |&slot: &usize| match self.stacks >> stack & 1 {
            1 => usize::from(self.stack_at[slot]) == stack,
            _ => {
                self.stack_at[slot] == UNSET
                    && size.count(pending_places, slot) == size.count(self.pending, stack)
            }
        };
        let slot = (0..size.height()).find(fits).expect(ROOM);
        let holder = if self.columns >> column & 1 == 1 { column as u8 } else { UNSET };
        let mut places = ones(pending_places & size.stack(slot));
        let place = places.find(|&place| self.column_at[place] == holder).expect(ROOM);
        self.place_stack(stack, slot);
        self.place_column(column, place);
        place
    }
}

/// The ways to reorder blank lines within their groups, and wholly blank groups.
fn blank_orders(blank: u32, group_size: usize, groups: usize) -> u128 {
    if blank == 0 {
        return 1;
    }
    let factorial = |n: usize| (1..=n as u128).product::<u128>();
    let blanks = (0..groups).map(|group| {
        (blank >> (group * group_size) & ((1 << group_size) - 1)).count_ones() as usize
    });
    let blank_groups = blanks.clone().filter(|&blanks| blanks == group_size).count();
    blanks.map(factorial).product::<u128>() * factorial(blank_groups)
}

#[test]
fn the_branches_of_a_fixed_workload_are_pinned() {
    let (mut search, mut branches) = (MinlexSearch::<9>::default(), 0);
    for grid in crate::reference::assorted_puzzles(1, 60).iter().filter_map(crate::Puzzle::givens) {
        search.run(super::dimensions::Classic, grid.cells(), &mut [0; 81], u64::MAX);
        branches += u64::MAX - search.branches_left;
    }
    assert_eq!(branches, 1400);
}
