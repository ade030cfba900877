#![no_main]

use mazewright::InputFormat::Text;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| mazewright_fuzz::read_as(&[Text], bytes));
