//! One member of a zip or tar archive.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::thread::{self, JoinHandle};

use ludograph_base::{Error, Result, bail};
use zip::ZipArchive;

use super::{Bytes, Source};
use crate::input::dataset::is_description;
use crate::input::listed;

pub(crate) const OFFICE_DOCUMENT: &str = "a workbook or office document; save the sheet as CSV";

const OFFICE_PARTS: [&str; 9] = [
    "[Content_Types].xml",
    "_rels/",
    "docProps/",
    "xl/_rels/",
    "xl/drawings/",
    "xl/theme/",
    "xl/work",
    "xl/s",
    "mimetype",
];

struct Member {
    name: String,
    /// The index in a zip archive, or the offset in a tar archive.
    place: u64,
    size: u64,
}

/// A zip member that a thread unpacks into a pipe. The library's reader borrows its archive, so
/// the two cannot be handed on together.
struct Piped {
    pipe: io::PipeReader,
    unpacker: Option<JoinHandle<io::Result<u64>>>,
}

impl Source {
    pub(crate) fn is_archive(&self) -> bool {
        self.is_zip() && !self.is_workbook() || self.start().get(257..262) == Some(b"ustar")
    }

    /// Whether this is a zip archive whose first member, named at byte 30, is a part of an office
    /// document.
    pub(crate) fn is_workbook(&self) -> bool {
        let name = self.start().get(30..).unwrap_or_default();
        self.is_zip() && OFFICE_PARTS.iter().any(|part| name.starts_with(part.as_bytes()))
    }

    fn is_zip(&self) -> bool {
        matches!(self.start(), [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..])
    }

    /// The member called `wanted` if this is an archive, or else its only member of data. If there
    /// are several, the error ends with `advice`.
    pub(crate) fn unpack(mut self, mut wanted: Option<&str>, advice: &str) -> Result<Self> {
        while self.is_archive() {
            let (is_zip, file) = (self.is_zip(), self.take_file()?);
            let kind = if is_zip { "zip" } else { "tar" };
            let open = if is_zip { open_zip } else { open_tar };
            let (bytes, size) = open(file, &mut |members| {
                let member = choose(members, wanted.take(), advice)?;
                self.gauge.check_expansion(member.size)?;
                Ok(member)
            })?;
            self.gauge.expect(size);
            self = self.unwrap_layer(kind, |_| Ok(bytes))?;
        }
        Ok(self)
    }
}

type Choose<'a> = &'a mut dyn FnMut(Vec<Member>) -> Result<Member>;

fn open_zip(file: File, choose: Choose) -> Result<(Bytes, u64)> {
    let damaged = |error| Error::new(error).at("a damaged or cut-off zip archive");
    let mut archive = ZipArchive::new(BufReader::new(file)).map_err(damaged)?;
    let mut members = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(damaged)?;
        if entry.is_file() {
            let name = entry.name().map_err(damaged)?.replace('\\', "/");
            members.push(Member { name, place: index as u64, size: entry.size() });
        }
    }
    if members.iter().any(|member| matches!(&*member.name, "[Content_Types].xml" | "mimetype")) {
        bail!("{OFFICE_DOCUMENT}");
    }
    let member = choose(members)?;
    let index = member.place as usize;
    let entry = archive.by_index_raw(index).map_err(damaged)?;
    if entry.encrypted() || !zip::SUPPORTED_COMPRESSION_METHODS.contains(&entry.compression()) {
        bail!("{} is encrypted, or packed other than by Deflate; unpack it first", member.name);
    }
    drop(entry);
    let (pipe, mut sink) = io::pipe()?;
    let unpack = move || {
        io::copy(&mut BufReader::with_capacity(1 << 16, archive.by_index(index)?), &mut sink)
    };
    let unpacker = Some(thread::Builder::new().spawn(unpack)?);
    Ok((Box::new(Piped { pipe, unpacker }), member.size))
}

fn open_tar(mut file: File, choose: Choose) -> Result<(Bytes, u64)> {
    let damaged = |error| Error::new(error).at("a damaged or cut-off tar archive");
    let mut members = Vec::new();
    for entry in tar::Archive::new(&file).entries_with_seek().map_err(damaged)? {
        let entry = entry.map_err(damaged)?;
        if entry.header().entry_type().is_file() {
            let name = String::from_utf8_lossy(&entry.path_bytes()).into();
            members.push(Member { name, place: entry.raw_file_position(), size: entry.size() });
        }
    }
    let length = file.metadata()?.len();
    if members.iter().any(|member| member.place.saturating_add(member.size) > length) {
        bail!("the tar archive ends early; the file is cut off");
    }
    let member = choose(members)?;
    file.seek(SeekFrom::Start(member.place))?;
    Ok((Box::new(file.take(member.size)), member.size))
}

fn choose(mut members: Vec<Member>, wanted: Option<&str>, advice: &str) -> Result<Member> {
    members.retain(|member| !member.is_system_file());
    let names = |members: &[Member]| listed(members.iter().map(|member| &member.name));
    let all = names(&members);
    match wanted {
        Some(wanted) if members.iter().any(|member| member.name == wanted) => {
            members.retain(|member| member.name == wanted);
        }
        Some(wanted) => members
            .retain(|member| [wanted, &format!("{wanted}.npy")].contains(&member.file_name())),
        None => members.retain(|member| !member.is_documentation()),
    }
    match (members.len(), wanted) {
        (1, _) => Ok(members.remove(0)),
        (0, Some(wanted)) => bail!("the archive has no member {wanted:?}; it holds {all}"),
        (0, None) => bail!("the archive holds no data"),
        _ => bail!("the archive holds {}; {advice}", names(&members)),
    }
}

impl Member {
    fn file_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }

    /// Whether a file manager made this member, and not the user.
    fn is_system_file(&self) -> bool {
        let name = self.file_name().to_ascii_lowercase();
        self.name.starts_with("__MACOSX/")
            || name.starts_with('.')
            || matches!(&*name, "thumbs.db" | "desktop.ini")
    }

    fn is_documentation(&self) -> bool {
        let name = self.file_name().to_ascii_lowercase();
        let stem = name.split('.').next().unwrap_or_default();
        matches!(stem, "readme" | "license" | "licence" | "copying" | "notice" | "citation")
            || is_description(self.file_name())
    }
}

impl Read for Piped {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.pipe.read(buffer)?;
        if length == 0
            && !buffer.is_empty()
            && let Some(unpacker) = self.unpacker.take()
        {
            unpacker.join().map_err(|_| io::Error::other("the unpacker failed"))??;
        }
        Ok(length)
    }
}
