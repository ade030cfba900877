#![no_main]

use mazewright::InputFormat::{Json, Tiled};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| mazewright_fuzz::read_as(&[Json, Tiled], bytes));
