//! The DIMACS family of formats, in which a `p` line begins each graph or formula.

use ludograph_base::{Error, Result, bail, excerpt};

use crate::input::{Fault, Reader, Text, by_record, is_content};

/// One record while it is being read: a `p` line and the lines up to the next.
pub(crate) trait Section: Sized + Send + 'static {
    type Record: Send;
    /// How the `p` line looks.
    const HEADER: &str;

    fn begin(kind: &str, counts: [u64; 2]) -> Result<Self>;
    fn line(&mut self, line: &str) -> Result<()>;
    fn finish(self, id: &str) -> Result<Self::Record>;
}

/// Each `p` line begins a record. A fault spoils its record alone.
pub(crate) fn read_sections<S: Section>(mut text: Text, id: String) -> Box<dyn Reader<S::Record>> {
    let mut open: Option<(u64, Result<S>)> = None;
    by_record(Vec::new(), move || {
        let ended = loop {
            let Some(line) = text.line()? else { break open.take() };
            let content = String::from_utf8_lossy(line.bytes);
            let content = content.trim_start_matches('\u{feff}').trim();
            let place = |error: Error| error.at(format_args!("line {}", line.number));
            if content.starts_with('c') || !is_content(content.as_bytes()) {
                continue;
            }
            match &mut open {
                _ if content.starts_with('p') => {
                    let next = (line.number, begin(content).map_err(place));
                    if let Some(ended) = open.replace(next) {
                        break Some(ended);
                    }
                }
                Some((_, Ok(section))) => {
                    if let Err(error) = section.line(content) {
                        open = Some((line.number, Err(place(error))));
                    }
                }
                Some(_) => {}
                None => {
                    let cause = Error::new(format_args!("expected the line `{}` first", S::HEADER));
                    open = Some((line.number, Err(place(cause))));
                }
            }
        };
        let Some((line, section)) = ended else { return Ok(None) };
        let place = |error: Error| error.at(format_args!("line {line}"));
        let record = section.and_then(|section| section.finish(&id).map_err(place));
        Ok(Some((record.map_err(|cause| Fault::labelled(cause, id.as_bytes())), Vec::new())))
    })
}

/// The record that a `p` line begins.
pub(crate) fn begin<S: Section>(line: &str) -> Result<S> {
    if let ["p", kind, first, second] = line.split_whitespace().collect::<Vec<_>>()[..]
        && let (Ok(first), Ok(second)) = (first.parse(), second.parse())
    {
        return S::begin(kind, [first, second]);
    }
    bail!("expected `{}`, not {}", S::HEADER, excerpt(line))
}
