use ludograph_base::Random;

use super::delimited::DELIMITERS;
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
        let mut reader = table.reader(&[], |row| Ok(row.to_strings()));
        let mut records = Records::new(false);
        reader.read(100).unwrap().unwrap().parse(&mut records);
        assert_eq!(records.good, rows);
    }
}
