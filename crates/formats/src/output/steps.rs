//! The steps of a Sudoku trace, as a list of objects.

use ludograph_sudoku::Shape;
use ludograph_sudoku::logic::{Candidate, TraceStep};

use super::row::{Kind, Nested, Value};

const TUPLES: Nested = Nested::List(&Nested::List(&Nested::Integer));

#[derive(Clone, Copy)]
pub struct Steps<'a> {
    pub steps: &'a [TraceStep],
    pub shape: Shape,
}

impl Value for Steps<'_> {
    const KIND: Kind = Kind::Nested(&Nested::List(&Nested::Object(&[
        ("technique", Nested::Text),
        ("rating", Nested::Real),
        ("placed", TUPLES),
        ("removed", TUPLES),
        ("cells", TUPLES),
        ("text", Nested::Text),
    ])));

    fn write(&self, out: &mut Vec<u8>) {
        self.write_json::<false>(out);
    }

    fn write_in_csv(&self, out: &mut Vec<u8>) {
        out.push(b'"');
        self.write_json::<true>(out);
        out.push(b'"');
    }
}

impl Steps<'_> {
    /// A trace is a hundred times longer than its puzzle, so it is written directly. With `CSV`,
    /// each quote is doubled as it is written.
    fn write_json<const CSV: bool>(&self, out: &mut Vec<u8>) {
        let put = |out: &mut Vec<u8>, json: &str, csv: &str| {
            out.extend_from_slice(if CSV { csv } else { json }.as_bytes());
        };
        let side = self.shape.side() as u32;
        let position = |cell: usize| [cell as u32 / side + 1, cell as u32 % side + 1];
        let triple = |&Candidate { cell, digit }: &Candidate| {
            let [row, column] = position(cell);
            [row, column, digit.into()]
        };
        write_list(out, self.steps, |out, step| {
            put(out, r#"{"technique":""#, r#"{""technique"":"""#);
            step.technique().write(out);
            put(out, r#"","rating":"#, r#""",""rating"":"#);
            match step.rating() {
                Some(rating) => {
                    write_number(out, &(rating.tenths() / 10));
                    out.extend_from_slice(&[b'.', b'0' + (rating.tenths() % 10) as u8]);
                }
                None => "null".write(out),
            }
            put(out, r#","placed":"#, r#",""placed"":"#);
            write_list(out, step.placed(), |out, one| write_list(out, &triple(one), write_number));
            put(out, r#","removed":"#, r#",""removed"":"#);
            write_list(out, step.removed(), |out, one| write_list(out, &triple(one), write_number));
            put(out, r#","cells":"#, r#",""cells"":"#);
            let cells = step.cells(self.shape);
            write_list(out, &cells, |out, &cell| write_list(out, &position(cell), write_number));
            put(out, r#","text":""#, r#",""text"":"""#);
            step.write_text(self.shape, out);
            put(out, r#""}"#, r#"""}"#);
        });
    }
}

#[inline(always)]
fn write_list<T>(out: &mut Vec<u8>, items: &[T], write: impl Fn(&mut Vec<u8>, &T)) {
    out.push(b'[');
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            out.push(b',');
        }
        write(out, item);
    }
    out.push(b']');
}

#[inline(always)]
fn write_number(out: &mut Vec<u8>, number: &u32) {
    match *number {
        digit @ 0..10 => out.push(b'0' + digit as u8),
        number => number.write(out),
    }
}
