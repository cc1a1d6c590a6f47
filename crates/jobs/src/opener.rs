//! From a source to the reader of its records.

use std::path::Path;
use std::sync::Arc;

use ludograph_base::{Result, bail};
use ludograph_batch::Input;
use ludograph_formats::input::{Reader, Records, Source, by_record, checked_at_end};
use ludograph_sudoku::Shape;

pub(crate) type Opened<T> = Result<Box<dyn Reader<T>>>;

/// Adds a record for each grid of a shape, given their cells end to end.
pub(crate) type PushGrids<T> = fn(Shape, &[u8], &mut Records<T>);

/// Opens the sources of one subject, with the user's flags.
pub struct Opener<T> {
    pub(crate) noun: &'static str,
    open: Arc<dyn Fn(Source) -> Opened<T> + Send + Sync>,
    /// Set if a grid in memory is a record as it stands, and need not be read as text.
    pub(crate) push_grids: Option<PushGrids<T>>,
}

impl<T> Opener<T> {
    pub(crate) fn new(
        noun: &'static str,
        open: impl Fn(Source) -> Opened<T> + Send + Sync + 'static,
    ) -> Self {
        Self { noun, open: Arc::new(open), push_grids: None }
    }
}

impl<T> Clone for Opener<T> {
    fn clone(&self) -> Self {
        Self { open: self.open.clone(), ..*self }
    }
}

impl<T: Send + 'static> Opener<T> {
    pub(crate) fn into_files(self) -> Input<'static, T> {
        Input::Files(Box::new(move |source| self.open(source)))
    }

    /// Opens a source under the one rule for empty input. A pipe may have nothing to give. A file
    /// with no record is refused, since it is most often what a failed export left, unless it
    /// is a table that has its header.
    pub fn open(&self, source: Source) -> Opened<T> {
        let is_file = source.name != "-" && Path::new(&source.name).is_file();
        // A start so short is the whole of the source.
        let is_blank = source.start().len() < 64 && source.start().trim_ascii().is_empty();
        let reader =
            if is_blank { by_record(Vec::new(), || Ok(None)) } else { (self.open)(source)? };
        if !is_file || reader.is_header_only() {
            return Ok(reader);
        }
        let noun = self.noun;
        Ok(checked_at_end(reader, move |records| match records {
            0 => bail!("no {noun} in the file; make it again, or leave it out"),
            _ => Ok(()),
        }))
    }
}
