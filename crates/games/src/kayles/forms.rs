//! Games as abstract trees, simplified by rules that hold in misère play.
//!
//! A *form* is a game given by its options, each of which is a sum of forms. Components with equal
//! forms can replace one another in any sum. Three rules of Conway's (On Numbers and Games, 1976)
//! make more of them equal: two Nim heaps of 1 cancel; an odd heap is the even heap below it plus a
//! heap of 1; and a game whose options are all heaps, one of them 0 or 1, is the least heap that is
//! not among them.

use std::collections::HashMap;
use std::rc::Rc;

/// A form's number. The first [`HEAPS`] are the Nim heaps of those sizes.
pub(super) type Form = u16;

const HEAPS: Form = 16;

/// A sum of forms, in order. It has no heap of 0, no odd heap above 1, and at most one heap of 1.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Sum(Vec<Form>);

impl Sum {
    pub(super) fn add(&mut self, mut form: Form) {
        if form < HEAPS && form % 2 == 1 {
            form -= 1;
            match self.0.first() {
                Some(1) => _ = self.0.remove(0),
                _ => self.0.insert(0, 1),
            }
        }
        if form != 0 {
            self.0.insert(self.0.partition_point(|&other| other < form), form);
        }
    }

    pub(super) fn forms(&self) -> &[Form] {
        &self.0
    }

    /// This sum after the form at `index` has moved to `option`.
    pub(super) fn after(&self, index: usize, option: &Self) -> Self {
        let mut forms = Vec::with_capacity(self.0.len() + option.0.len());
        forms.extend(&self.0[..index]);
        forms.extend(&self.0[index + 1..]);
        let mut sum = Self(forms);
        option.0.iter().for_each(|&form| sum.add(form));
        sum
    }

    /// Whether the mover wins, if this is misère Nim (Bouton, 1901).
    pub(super) fn wins_as_nim(&self) -> Option<bool> {
        match self.0.last() {
            None => Some(true),
            Some(1) => Some(false),
            Some(..HEAPS) => Some(self.0.iter().fold(0, |sum, heap| sum ^ heap) != 0),
            Some(_) => None,
        }
    }

    fn as_heap(&self) -> Option<Form> {
        match self.0[..] {
            [] => Some(0),
            [heap @ ..HEAPS] => Some(heap),
            [1, heap @ ..HEAPS] => Some(heap + 1),
            _ => None,
        }
    }

    /// The forms as words for a table's key, unless there are too many.
    pub(super) fn packed(&self) -> Option<[u64; 4]> {
        let mut words = [0; 4];
        for (index, &form) in self.0.iter().enumerate() {
            *words.get_mut(index / 4)? |= u64::from(form) << (index % 4 * 16);
        }
        Some(words)
    }
}

/// Every form met so far, each once.
pub(super) struct Forms {
    /// For each form, its options and the most moves that it can last.
    entries: Vec<(Rc<[Sum]>, u32)>,
    numbers: HashMap<Rc<[Sum]>, Form>,
    bytes_left: usize,
}

impl Forms {
    pub(super) fn new(bytes: usize) -> Self {
        let heap = |size| {
            let mut sum = Sum::default();
            sum.add(size);
            sum
        };
        let entries = (0..HEAPS).map(|size| ((0..size).map(heap).collect(), size.into())).collect();
        Self { entries, numbers: HashMap::new(), bytes_left: bytes }
    }

    pub(super) fn options(&self, form: Form) -> Rc<[Sum]> {
        self.entries[usize::from(form)].0.clone()
    }

    /// The most moves that a sum can last.
    pub(super) fn height(&self, sum: &Sum) -> u32 {
        sum.0.iter().map(|&form| self.entries[usize::from(form)].1).sum()
    }

    pub(super) fn has_room(&self) -> bool {
        self.bytes_left > 0 && self.entries.len() <= usize::from(Form::MAX)
    }

    /// The form with these options, unless it is new and there is no room for it.
    pub(super) fn with_options(&mut self, mut options: Vec<Sum>) -> Option<Form> {
        let heaps = options.iter().try_fold(0u32, |heaps, sum| Some(heaps | 1 << sum.as_heap()?));
        if let Some(heaps) = heaps.filter(|heaps| heaps & 3 != 0 && heaps.trailing_ones() < 16) {
            return Some(heaps.trailing_ones() as Form);
        }
        options.sort_unstable();
        options.dedup();
        if let Some(&known) = self.numbers.get(&options[..]) {
            return Some(known);
        }
        self.has_room().then(|| {
            let (form, options) = (self.entries.len() as Form, Rc::<[Sum]>::from(options));
            let height = options.iter().map(|sum| self.height(sum) + 1).max().unwrap_or(0);
            self.bytes_left = self.bytes_left.saturating_sub(128 + 48 * options.len());
            self.entries.push((options.clone(), height));
            self.numbers.insert(options, form);
            form
        })
    }
}
