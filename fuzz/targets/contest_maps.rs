#![no_main]

use mazewright::InputFormat::{Maz, MovingAi, Num};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| mazewright_fuzz::read_as(&[Maz, MovingAi, Num], bytes));
