#![no_main]

use mazewright::InputFormat::{Json, Text};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| mazewright_fuzz::read_as(&[Json, Text], bytes));
