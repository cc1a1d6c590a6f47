//! Writes the variants that the generator makes as ISS strings.

use std::fmt::Write;

use crate::geometry::Cell;
use crate::rule::{Kind, Mark, Rule};
use crate::variant::Variant;

impl Variant {
    /// The puzzle as an ISS string, if all its rules are of kinds that are generated.
    pub fn to_iss(&self) -> Option<String> {
        let (geometry, mut text) = (self.geometry(), String::new());
        let side = geometry.side();
        let symbol = |number: usize| char::from_digit(number as u32, 17).unwrap_or('?');
        let name = |cell: Cell| {
            let (row, column) = geometry.position(cell);
            ['~', 'R', symbol(row + 1), 'C', symbol(column + 1)]
        };
        if side != 9 {
            write!(text, ".Shape~{side}x{side}").ok()?;
        }
        if !self.has_boxes() && geometry.shape().is_some() {
            text += ".NoBoxes";
        }
        if self.regions().next().is_some() {
            let label = |cell| self.regions().position(|region| region.contains(&cell));
            text += ".Jigsaw~";
            text += &geometry
                .cells()
                .map(|cell| label(cell).map(symbol))
                .collect::<Option<String>>()?;
        }
        for Rule { kind, cells } in self.rules() {
            let (item, cells) = match kind {
                Kind::Region => continue,
                Kind::Diagonal if cells[0] == 0 => (".Diagonal~-1", &[][..]),
                Kind::Diagonal => (".Diagonal~1", &[][..]),
                Kind::Windoku => (".Windoku", &[][..]),
                Kind::AntiKnight => (".AntiKnight", &[][..]),
                Kind::AntiKing => (".AntiKing", &[][..]),
                Kind::Cage(total) => (&*format!(".Cage~{}", total.unwrap_or(0)), &cells[..]),
                Kind::Thermo => (".Thermo", &cells[..]),
                Kind::Arrow { bulb: 1 } => (".Arrow", &cells[..]),
                Kind::Marked(Mark::WHITE) => (".WhiteDot", &cells[..]),
                Kind::Marked(Mark::BLACK) => (".BlackDot", &cells[..]),
                _ => return None,
            };
            text += item;
            text.extend(cells.iter().flat_map(|&cell| name(cell)));
        }
        let mut dot = Some('.');
        for (cell, &mask) in geometry.cells().zip(self.candidates()) {
            if mask != geometry.all_digits() {
                text.extend(dot.take().into_iter().chain(name(cell)));
                for digit in (1..=side).filter(|digit| mask >> (digit - 1) & 1 != 0) {
                    write!(text, "_{digit}").ok()?;
                }
            }
        }
        Some(text)
    }
}
