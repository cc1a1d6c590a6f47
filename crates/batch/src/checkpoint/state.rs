//! Checkpoints and shard manifests as they are stored. docs/clusters.md describes each field.
//!
//! Both are one line of JSON. In a checkpoint two runs of raw bytes follow it: the text that is
//! not yet compressed, and the state of a search.

use std::path::Path;

use ludograph_base::{Error, Result, bail};
use serde::{Deserialize, Serialize};

use super::fingerprint::Fingerprint;
use crate::checksum::Checksum;
use crate::options::Settings;
use crate::output::Written;
use crate::shard::Shard;
use crate::summary::Summary;

const VERSION: u64 = 1;

pub(crate) const CHECKPOINT: &str = "ludograph checkpoint";
pub(crate) const MANIFEST: &str = "ludograph shard manifest";

/// How far a run has come. A manifest is the state of a shard at its end.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct State {
    /// If the rows may not be on the disk yet: the boot of the machine that has them in memory.
    pub(crate) boot: Option<String>,
    pub(crate) columns: Vec<String>,
    pub(crate) files: Fingerprint,
    #[serde(rename = "output")]
    pub(crate) written: Written,
    /// How many records of the input are behind it, those of other shards too.
    pub(crate) position: u64,
    /// The version of the program.
    pub(crate) program: String,
    /// What has been read from pipes or, for a shard, from all inputs.
    pub(crate) read: Checksum,
    pub(crate) settings: Settings,
    pub(crate) shard: Option<Shard>,
    pub(crate) summary: Summary,
    /// The state of a hunt.
    #[serde(skip)]
    pub(crate) search: Vec<u8>,
}

/// The fields that every version begins with.
#[derive(Default, Serialize, Deserialize)]
struct Header {
    format: String,
    version: u64,
}

/// The line of JSON.
#[derive(Serialize, Deserialize)]
struct Line<S> {
    #[serde(flatten)]
    header: Header,
    /// The lengths of the two runs of bytes after the line.
    attached: [usize; 2],
    #[serde(flatten)]
    state: S,
}

/// The first setting in which two runs differ, with its value in each.
pub(crate) fn difference<'a>(a: &'a Settings, b: &'a Settings) -> Option<[&'a str; 3]> {
    let mut names = ["command"].into_iter().chain(a.keys().chain(b.keys()).map(|name| &**name));
    let name = names.find(|&name| a.get(name) != b.get(name))?;
    let value = |settings: &'a Settings| settings.get(name).map_or("not given", |value| value);
    Some([name, value(a), value(b)])
}

impl State {
    pub(crate) fn to_bytes(&self, kind: &str) -> Vec<u8> {
        let header = Header { format: kind.into(), version: VERSION };
        let attached = [self.written.pending.len(), self.search.len()];
        let line = serde_json::to_vec(&Line { header, attached, state: self });
        [&line.expect("every key is text")[..], b"\n", &self.written.pending, &self.search].concat()
    }

    pub(crate) fn load(path: &Path, kind: &str) -> Result<Self> {
        let bytes = std::fs::read(path).map_err(Error::from);
        let state = bytes.and_then(|bytes| Self::from_bytes(&bytes, kind));
        state.map_err(|error| error.at(path.display()))
    }

    fn from_bytes(bytes: &[u8], kind: &str) -> Result<Self> {
        let mut headers = serde_json::Deserializer::from_slice(bytes).into_iter::<Header>();
        let header = headers.next().and_then(Result::ok).filter(|header| header.format == kind);
        let (line, rest) = bytes.split_at(headers.byte_offset());
        // A manifest is only JSON and may have been reformatted, so what follows it is ignored.
        let attached = rest.strip_prefix(b"\n").filter(|_| kind != MANIFEST).unwrap_or_default();
        match header.map(|header| header.version) {
            Some(VERSION) if let Some(state) = Self::from_parts(line, attached) => Ok(state),
            Some(later) if later > VERSION => bail!(
                "it has format version {later}, and this ludograph reads up to {VERSION}; \
                 use a newer ludograph"
            ),
            _ => bail!("it is cut off or damaged, or no {kind}"),
        }
    }

    fn from_parts(line: &[u8], attached: &[u8]) -> Option<Self> {
        let Line::<Self> { attached: lengths, mut state, .. } =
            serde_json::from_slice(line).ok()?;
        let (pending, search) = attached.split_at_checked(lengths[0])?;
        (state.written.pending, state.search) = (pending.into(), search.into());
        (search.len() == lengths[1] && state.is_plausible()).then_some(state)
    }

    /// Whether the blocks fit in the text, and no number is so large that adding to it overflows.
    fn is_plausible(&self) -> bool {
        let Written { blocks, text, stored, .. } = &self.written;
        let numbers =
            [self.position, *stored, text.bytes, self.read.bytes, self.files.content.bytes];
        blocks.iter().try_fold(text.bytes, |left, &block| left.checked_sub(block)).is_some()
            && numbers.iter().all(|&number| number < 1 << 62)
            && self.summary.is_plausible()
    }
}
