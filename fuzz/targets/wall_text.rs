#![no_main]

use mazewright::InputFormat::{Box, Micromouse, Plus, Underscore};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| mazewright_fuzz::read_as(&[Box, Micromouse, Plus, Underscore], bytes));
