#![no_main]

use mazewright::InputFormat::HexBits;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| mazewright_fuzz::read_as(&[HexBits], bytes));
