use ludograph_base::Random;

use super::delimited::to_strings;
use super::dialect::{DELIMITERS, Dialect};
use super::*;

#[test]
fn reads_what_the_csv_crate_writes() {
    let mut random = Random::new(1);
    for round in 0..200 {
        let mut field = |_| -> String {
            let length = random.below(6);
            (0..length).map(|_| char::from(b"ab,;\t\"\n\r #"[random.below(10)])).collect()
        };
        let rows: Vec<Vec<String>> =
            (0..5).map(|row| vec![row.to_string(), field(0), field(1)]).collect();
        let mut writer =
            csv::WriterBuilder::new().delimiter(DELIMITERS[round % 4]).from_writer(vec![]);
        writer.write_record(["a", "b", "c"]).unwrap();
        rows.iter().for_each(|row| writer.write_record(row).unwrap());

        let source = Source::from_bytes("test", writer.into_inner().unwrap()).unwrap();
        let mut table = Table::new(Text::new(source, 1000).unwrap()).unwrap();
        table.take_header().unwrap();
        let mut reader = table.reader(&[], |row| Ok(to_strings(&row.fields)));
        let mut records = Records::new(false);
        reader.read(100).unwrap().unwrap().parse(&mut records);
        assert_eq!(records.good, rows);
    }
}

#[test]
fn the_fast_path_splits_rows_as_the_library_does() {
    let mut random = Random::new(2);
    for round in 0..20_000 {
        let pieces = ["a", "12", ",", ",", " ", "\"", "\"b,c\"", "\"\"", "\\"];
        let row: String = (0..=random.below(6)).map(|_| pieces[random.below(9)]).collect();
        let dialect = Dialect { delimiter: b", "[round % 2], backslash: round % 4 > 1 };
        let (mut splitter, mut quick, mut full) = (dialect.splitter(), Vec::new(), Vec::new());
        let outcome = splitter.split(row.as_bytes(), &mut quick);
        assert_eq!(outcome, splitter.split_with_parser(row.as_bytes(), &mut full), "{row}");
        assert_eq!(quick, full, "{row}");
    }
}

#[test]
fn padding_round_quotes_is_dropped_and_bad_quoting_is_named() {
    let split = |row: &str| {
        let (dialect, mut fields) = (Dialect { delimiter: b',', backslash: false }, Vec::new());
        let outcome = dialect.splitter().split(row.as_bytes(), &mut fields);
        outcome.map_or_else(|error| error.to_string(), |()| to_strings(&fields).join("|"))
    };
    assert_eq!(split(r#"a, "b,""c"" " , 5" disk,"#), r#"a|b,"c" | 5" disk|"#);
    assert_eq!(split(r#"a,"b"#), "field 2: no closing quote");
    assert_eq!(split(r#"a,"b""#), "a|b");
    assert_eq!(split(r#""a" "b",c"#), "field 1: text after the closing quote");
}

#[test]
fn a_json_value_ends_where_the_library_says() {
    fn value(random: &mut Random, depth: usize) -> serde_json::Value {
        let text = |random: &mut Random| -> String {
            (0..4).map(|_| char::from(b"a\"'\\[}\n,"[random.below(8)])).collect()
        };
        match random.below(depth + 2).min(2 + random.below(2)) {
            0 => text(random).into(),
            1 => (random.below(99) as f64 / -4.).into(),
            2 => (0..random.below(3)).map(|_| value(random, depth - 1)).collect(),
            _ => (0..random.below(3)).map(|_| (text(random), value(random, depth - 1))).collect(),
        }
    }
    let mut random = Random::new(3);
    for _ in 0..2000 {
        let written = format!("{:#}", value(&mut random, 4));
        assert_eq!(json::value_length(format!("{written},1").as_bytes()), Ok(Some(written.len())));
    }
}

#[test]
fn what_python_and_javascript_print_is_read_as_json() {
    let printed = r#"{'a': 'it\'s "x"', b: None, 7: (1, 2,), 'c': NaN, 'd': 0012,}"#;
    let text = Text::from_utf8(printed.into());
    let table = Table::json(text, json::Framing::Lines, json::Columns::Children, true).unwrap();
    assert_eq!(table.given_names(), ["a", "b", "7", "c", "d"]);
    let mut records = Records::new(false);
    let mut reader = table.reader(&[], |row| Ok(to_strings(&row.fields)));
    reader.read(1).unwrap().unwrap().parse(&mut records);
    assert_eq!(records.good, [[r#"it's "x""#, "", "[1, 2]", "NaN", "0012"]]);
}
