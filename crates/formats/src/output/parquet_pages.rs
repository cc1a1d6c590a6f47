//! Parquet pages with checksums, which the library checks but does not write.
//!
//! A page's header is a structure in Thrift's compact encoding. Each field begins with a byte that
//! has the step from the last field's number above, and the type below; 5 is a 32-bit integer.
//!
//! ```text
//! library:  15 type   15 size   15 packed size              2c the header of the page's kind …
//! here:     15 type   15 size   15 packed size   15 CRC-32  1c the header of the page's kind …
//! ```

use std::io::Write;
use std::sync::Arc;

use bytes::Bytes;
use parquet::column::page::{CompressedPage, PageWriteSpec, PageWriter};
use parquet::column::writer::{ColumnWriter, get_column_writer};
use parquet::errors::Result;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{
    SerializedFileWriter, SerializedPageWriter, SerializedRowGroupWriter, TrackedWrite,
};
use parquet::schema::types::ColumnDescriptor;

const NEXT_INTEGER: u8 = 0x15;

/// A row group that is being written, column by column.
pub(super) struct RowGroup<'a, W: Write + Send> {
    group: SerializedRowGroupWriter<'a, W>,
    /// The columns that are still to come.
    columns: std::vec::IntoIter<Arc<ColumnDescriptor>>,
    properties: Arc<WriterProperties>,
}

impl<'a, W: Write + Send> RowGroup<'a, W> {
    pub(super) fn new(file: &'a mut SerializedFileWriter<W>) -> Result<Self> {
        let columns = Vec::from(file.schema_descr().columns()).into_iter();
        let properties = file.properties().clone();
        Ok(Self { group: file.next_row_group()?, columns, properties })
    }

    /// Adds the next column, with the values that `write` gives.
    pub(super) fn write_column(
        &mut self,
        write: impl FnOnce(&mut ColumnWriter) -> Result<()>,
    ) -> Result<()> {
        let column = self.columns.next().expect("the schema has every column");
        let mut bytes = Vec::new();
        let pages = Box::new(CheckedPages(&mut bytes));
        let mut writer = get_column_writer(column, self.properties.clone(), pages);
        write(&mut writer)?;
        let closed = writer.close()?;
        self.group.append_column(&Bytes::from(bytes), closed)
    }

    pub(super) fn close(self) -> Result<()> {
        self.group.close().map(drop)
    }
}

struct CheckedPages<'a>(&'a mut Vec<u8>);

impl PageWriter for CheckedPages<'_> {
    fn write_page(&mut self, page: CompressedPage) -> Result<PageWriteSpec> {
        let checksum = crc32fast::hash(page.data()) as i32;
        let mut plain = TrackedWrite::new(Vec::new());
        let mut spec = SerializedPageWriter::new(&mut plain).write_page(page)?;
        let plain = plain.into_inner()?;

        // The last byte of an integer is the first that lacks the top bit.
        let mut at = 0;
        for _ in 0..3 {
            assert_eq!(plain[at], NEXT_INTEGER, "a page's header begins with three integers");
            at += 2 + plain[at + 1..].iter().take_while(|&&byte| byte >= 0x80).count();
        }
        let mut field = vec![NEXT_INTEGER];
        let mut zigzag = (checksum << 1 ^ checksum >> 31) as u32;
        while zigzag >= 0x80 {
            field.push(zigzag as u8 | 0x80);
            zigzag >>= 7;
        }
        field.push(zigzag as u8);

        spec.offset = self.0.len() as u64;
        spec.bytes_written += field.len() as u64;
        spec.compressed_size += field.len();
        spec.uncompressed_size += field.len();
        for part in [&plain[..at], &field, &[plain[at] - 0x10], &plain[at + 1..]] {
            self.0.extend_from_slice(part);
        }
        Ok(spec)
    }

    fn close(&mut self) -> Result<()> {
        Ok(())
    }
}
