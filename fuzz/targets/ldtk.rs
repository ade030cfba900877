#![no_main]

use mazewright::InputFormat::Ldtk;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| mazewright_fuzz::read_as(&[Ldtk], bytes));
