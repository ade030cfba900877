#![no_main]

use mazewright::{Reader, Trips};
use mazewright_game::{Replay, Scores};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = (Trips::read(bytes), Reader::new().read_route(bytes, (0, 0)), Reader::new().read_mask(bytes));
    let _ = (Scores::from_json(bytes), Replay::from_json(bytes).and_then(|replay| replay.start()));
});
