//! Text that the user pasted into the page.

use ludograph_base::{Error, Result, bail};
use ludograph_formats::input::{Reader, Records};
use serde::Deserialize;

/// Text without control characters, so that no reader takes it for an archive and unpacks it.
#[derive(Default, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Pasted(pub(crate) String);

impl TryFrom<String> for Pasted {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        if text.contains(|symbol: char| symbol.is_control() && !symbol.is_whitespace()) {
            bail!("that is not plain text: it holds control characters");
        }
        Ok(Self(text))
    }
}

/// The first record that `reader` finds, and whether there are more.
pub(crate) fn first_record<T>(mut reader: Box<dyn Reader<T>>, what: &str) -> Result<(T, bool)> {
    let mut records = Records::new(false);
    if let Some(chunk) = reader.read(1)? {
        chunk.parse(&mut records);
    }
    match (records.good.pop(), records.faults.pop()) {
        (Some(record), _) => Ok((record, !matches!(reader.read(1), Ok(None)))),
        (_, Some((_, fault))) => Err(fault.cause),
        _ => bail!("there is no {what} in that text"),
    }
}
