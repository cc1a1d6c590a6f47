//! Lists and objects as Parquet columns.
//!
//! Parquet stores each innermost field as a flat column, with two numbers beside every value or
//! gap. Its definition level says how many of the enclosing parts are present. Its repetition level
//! says in which enclosing list it begins a new item, or is 0 if it begins a row.

use std::fmt;
use std::io::Write;
use std::sync::Arc;

use bytes::Bytes;
use parquet::basic::{LogicalType, Repetition, Type as Physical};
use parquet::column::writer::ColumnWriter;
use parquet::data_type::ByteArray;
use parquet::errors::{ParquetError, Result};
use parquet::schema::types::Type;
use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::parquet_pages::RowGroup;
use super::row::Nested;

/// The type of a column or a part of one. Every part may be null, and lists have the three levels
/// that the format asks for.
pub(super) fn nested_type(name: &str, nested: &Nested) -> Result<Arc<Type>> {
    let group = |name, repetition, fields| {
        Type::group_type_builder(name).with_repetition(repetition).with_fields(fields)
    };
    let leaf = |physical| Type::primitive_type_builder(name, physical);
    let built = match nested {
        Nested::Integer => leaf(Physical::INT64).build(),
        Nested::Real => leaf(Physical::DOUBLE).build(),
        Nested::Text => {
            leaf(Physical::BYTE_ARRAY).with_logical_type(Some(LogicalType::String)).build()
        }
        Nested::List(item) => {
            let items = group("list", Repetition::REPEATED, vec![nested_type("element", item)?]);
            let list = group(name, Repetition::OPTIONAL, vec![items.build()?.into()]);
            list.with_logical_type(Some(LogicalType::List)).build()
        }
        Nested::Object(members) => {
            let members = members.iter().map(|(name, member)| nested_type(name, member));
            group(name, Repetition::OPTIONAL, members.collect::<Result<_>>()?).build()
        }
    };
    Ok(built?.into())
}

/// One flat column. Only the vector of its own type has values.
#[derive(Clone, Default)]
struct Leaf {
    definition: Vec<i16>,
    repetition: Vec<i16>,
    integers: Vec<i64>,
    reals: Vec<f64>,
    texts: Vec<ByteArray>,
}

impl Leaf {
    fn write(&self, writer: &mut ColumnWriter) -> Result<usize> {
        let (definition, repetition) = (Some(&self.definition[..]), Some(&self.repetition[..]));
        match writer {
            ColumnWriter::Int64ColumnWriter(to) => {
                to.write_batch(&self.integers, definition, repetition)
            }
            ColumnWriter::DoubleColumnWriter(to) => {
                to.write_batch(&self.reals, definition, repetition)
            }
            ColumnWriter::ByteArrayColumnWriter(to) => {
                to.write_batch(&self.texts, definition, repetition)
            }
            _ => unreachable!("`nested_type` gives no other type"),
        }
    }
}

fn count_leaves(nested: &Nested) -> usize {
    match nested {
        Nested::List(item) => count_leaves(item),
        Nested::Object(members) => members.iter().map(|(_, member)| count_leaves(member)).sum(),
        _ => 1,
    }
}

/// Writes a column's fields, which are JSON and lie within `packed`, as its flat columns.
pub(super) fn write_nested<'a>(
    group: &mut RowGroup<impl Write + Send>,
    nested: &Nested,
    packed: &Bytes,
    fields: impl Iterator<Item = Option<&'a [u8]>>,
) -> Result<()> {
    let mut leaves = vec![Leaf::default(); count_leaves(nested)];
    for field in fields {
        let part =
            Part { nested, leaves: &mut leaves, packed, definition: 0, repetition: 0, depth: 0 };
        let json = str::from_utf8(field.unwrap_or(b"null"))?;
        let read = part.deserialize(&mut serde_json::Deserializer::from_str(json));
        read.map_err(|error| ParquetError::External(error.into()))?;
    }
    for leaf in leaves {
        group.write_column(|writer| leaf.write(writer).map(drop))?;
    }
    Ok(())
}

/// Reads one value into the flat columns below it.
struct Part<'a> {
    nested: &'a Nested,
    leaves: &'a mut [Leaf],
    packed: &'a Bytes,
    /// The levels that the value gets if it is null.
    definition: i16,
    repetition: i16,
    /// How many lists enclose it.
    depth: i16,
}

impl<'a> Part<'a> {
    /// Adds levels to every flat column. A part that is present counts one more than a null.
    fn mark(self, is_present: bool) -> &'a mut Leaf {
        for leaf in self.leaves.iter_mut() {
            leaf.definition.push(self.definition + i16::from(is_present));
            leaf.repetition.push(self.repetition);
        }
        &mut self.leaves[0]
    }
}

impl<'de> DeserializeSeed<'de> for Part<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Part<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?}", self.nested)
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        self.mark(false);
        Ok(())
    }

    fn visit_u64<E>(self, value: u64) -> Result<(), E> {
        match self.nested {
            Nested::Real => self.mark(true).reals.push(value as f64),
            _ => self.mark(true).integers.push(value as i64),
        }
        Ok(())
    }

    fn visit_f64<E>(self, value: f64) -> Result<(), E> {
        self.mark(true).reals.push(value);
        Ok(())
    }

    fn visit_borrowed_str<E>(self, value: &'de str) -> Result<(), E> {
        let text = self.packed.slice_ref(value.as_bytes());
        self.mark(true).texts.push(text.into());
        Ok(())
    }

    fn visit_str<E>(self, value: &str) -> Result<(), E> {
        self.mark(true).texts.push(value.into());
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let Nested::List(nested) = *self.nested else { unreachable!("a value has its own kind") };
        let (definition, depth) = (self.definition + 2, self.depth + 1);
        let mut repetition = self.repetition;
        while let Some(()) = items.next_element_seed(Part {
            nested,
            leaves: self.leaves,
            packed: self.packed,
            definition,
            repetition,
            depth,
        })? {
            repetition = depth;
        }
        if repetition != depth {
            self.mark(true);
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<(), A::Error> {
        let Nested::Object(members) = *self.nested else {
            unreachable!("a value has its own kind")
        };
        for (_, nested) in members {
            let leaves =
                self.leaves.split_off_mut(..count_leaves(nested)).expect("they were counted");
            object.next_key::<IgnoredAny>()?;
            object.next_value_seed(Part {
                nested,
                leaves,
                definition: self.definition + 1,
                ..self
            })?;
        }
        Ok(())
    }
}
