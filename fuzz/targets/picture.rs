#![no_main]

use mazewright::InputFormat::Picture;
use mazewright::{Algorithm, Generator, OutputFormat, Reader, Writer};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    mazewright_fuzz::read_as(&[Picture], bytes);
    let Ok(outline) = Reader::new().read_outline(bytes) else { return };
    if let Ok(level) = Generator::new(Algorithm::Kruskal, 5, 5).outline(outline).difficulty(1).generate() {
        Writer::new(OutputFormat::Svg).write(&level, std::io::sink()).expect("a maze that was made can be drawn");
    }
});
