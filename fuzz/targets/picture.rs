#![no_main]

use mazewright::InputFormat::Picture;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| mazewright_fuzz::read_as(&[Picture], bytes));
