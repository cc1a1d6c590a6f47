//! Checkpoints and shard manifests as they are stored. docs/clusters.md describes each field.
//!
//! Both are one line of JSON. In a checkpoint two runs of raw bytes follow it: the text that is
//! not yet compressed, and the state of a search.

use std::collections::BTreeMap;
use std::path::Path;

use ludograph_base::{Error, Result, bail};
use serde_json::{Value, json};

use super::evidence::{Stamp, Sum};
use super::packing::{Packing, Written};
use super::shard::Shard;
use super::summary::Summary;

const VERSION: u64 = 1;

pub(super) const CHECKPOINT: &str = "ludograph checkpoint";
pub(super) const MANIFEST: &str = "ludograph shard manifest";

/// All that decides a run's rows, apart from the content of its inputs.
pub type Settings = BTreeMap<String, String>;

/// How far a run has come. A manifest is the state of a shard at its end.
#[derive(Clone, Default)]
pub(super) struct State {
    /// The version of the program.
    pub(super) program: String,
    pub(super) settings: Settings,
    pub(super) shard: Option<Shard>,
    pub(super) columns: Vec<String>,
    pub(super) files: Stamp,
    /// What has passed the [`Tap`](super::evidence::Tap).
    pub(super) read: Sum,
    /// How many records of the input are behind it, those of other shards too.
    pub(super) position: u64,
    pub(super) written: Written,
    pub(super) summary: Summary,
    /// If the rows may not be on the disk yet: the boot of the machine that has them in memory.
    pub(super) boot: Option<String>,
    pub(super) search: Vec<u8>,
}

/// The first setting in which two runs differ, with its value in each.
pub(super) fn difference<'a>(a: &'a Settings, b: &'a Settings) -> Option<[&'a str; 3]> {
    let mut names = ["command"].into_iter().chain(a.keys().chain(b.keys()).map(|name| &**name));
    let name = names.find(|&name| a.get(name) != b.get(name))?;
    let value = |settings: &'a Settings| settings.get(name).map_or("not given", |value| value);
    Some([name, value(a), value(b)])
}

/// Reads a JSON list whose items all pass `item`.
pub(super) fn list<T>(value: &Value, item: impl FnMut(&Value) -> Option<T>) -> Option<Vec<T>> {
    value.as_array()?.iter().map(item).collect()
}

/// A count or a size, small enough to be added to others.
pub(super) fn number(value: &Value) -> Option<u64> {
    value.as_u64().filter(|&number| number < 1 << 62)
}

fn crc(value: &Value) -> Option<u32> {
    value.as_u64()?.try_into().ok()
}

fn text(value: &Value) -> Option<String> {
    value.as_str().map(Into::into)
}

impl Sum {
    fn to_json(self) -> Value {
        json!({"bytes": self.bytes, "crc32": self.crc})
    }

    fn from_json(value: &Value) -> Option<Self> {
        Some(Self { bytes: number(&value["bytes"])?, crc: crc(&value["crc32"])? })
    }
}

impl State {
    pub(super) fn to_bytes(&self, kind: &str) -> Vec<u8> {
        let Self { files, written, .. } = self;
        let packing = Packing::NAMED.iter().find(|(_, packing)| *packing == written.packing);
        let fields = json!({
            "program": self.program,
            "settings": self.settings,
            "shard": self.shard.map(|shard| shard.to_string()),
            "columns": self.columns,
            "files": {"sizes": files.sizes, "times": files.times, "content": files.content.to_json()},
            "read": self.read.to_json(),
            "position": self.position,
            "output": {
                "compression": packing.map(|(name, _)| name),
                "stored": written.stored,
                "text": written.text.to_json(),
                "blocks": written.blocks,
            },
            "summary": self.summary.to_json(),
            "boot": self.boot,
            "attached": [written.pending.len(), self.search.len()],
        });
        // The format and its version come first, whatever order the others get.
        let fields = &fields.to_string()[1..];
        let line = format!("{{\"format\":\"{kind}\",\"version\":{VERSION},{fields}\n");
        [line.as_bytes(), &written.pending, &self.search].concat()
    }

    pub(super) fn load(path: &Path, kind: &str) -> Result<Self> {
        let bytes = std::fs::read(path).map_err(Error::from);
        let state = bytes.and_then(|bytes| Self::from_bytes(&bytes, kind));
        state.map_err(|error| error.at(path.display()))
    }

    fn from_bytes(bytes: &[u8], kind: &str) -> Result<Self> {
        let mut values = serde_json::Deserializer::from_slice(bytes).into_iter::<Value>();
        let value = values.next().and_then(Result::ok).unwrap_or_default();
        let rest = &bytes[values.byte_offset()..];
        // A manifest has nothing attached, so it may have been laid out anew.
        let attached = rest.strip_prefix(b"\n").filter(|_| kind != MANIFEST).unwrap_or_default();
        match value["version"].as_u64().filter(|_| value["format"] == kind) {
            Some(VERSION) if let Some(state) = Self::from_json(&value, attached) => Ok(state),
            Some(later) if later > VERSION => bail!(
                "it has format version {later}, and this ludograph reads up to {VERSION}; \
                 use a newer ludograph"
            ),
            _ => bail!("it is cut off or damaged, or no {kind}"),
        }
    }

    fn from_json(value: &Value, attached: &[u8]) -> Option<Self> {
        let (files, output) = (&value["files"], &value["output"]);
        let [pending, search] = list(&value["attached"], number)?.try_into().ok()?;
        let (pending, search) = attached
            .split_at_checked(pending.try_into().ok()?)
            .filter(|(_, rest)| rest.len() as u64 == search)?;
        let written = Written {
            packing: Packing::NAMED.iter().find(|(name, _)| output["compression"] == *name)?.1,
            stored: number(&output["stored"])?,
            text: Sum::from_json(&output["text"])?,
            pending: pending.into(),
            blocks: list(&output["blocks"], number)?,
        };
        // The blocks must fit in the text.
        written
            .blocks
            .iter()
            .try_fold(written.text.bytes, |left, &block| left.checked_sub(block))?;
        let settings = value["settings"].as_object()?.iter();
        Some(Self {
            program: text(&value["program"])?,
            settings: settings
                .map(|(name, value)| Some((name.clone(), text(value)?)))
                .collect::<Option<_>>()?,
            shard: value["shard"].as_str().map(str::parse).transpose().ok()?,
            columns: list(&value["columns"], text)?,
            files: Stamp {
                sizes: crc(&files["sizes"])?,
                times: crc(&files["times"])?,
                content: Sum::from_json(&files["content"])?,
            },
            read: Sum::from_json(&value["read"])?,
            position: number(&value["position"])?,
            written,
            summary: Summary::from_json(&value["summary"])?,
            boot: text(&value["boot"]),
            search: search.into(),
        })
    }
}
