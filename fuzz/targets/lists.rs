#![no_main]

use mazewright::{Level, Moves, Reader, Trips};
use mazewright_game::{Replay, Scores};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = (Trips::read(bytes), Reader::new().read_route(bytes, (0, 0)), Reader::new().read_mask(bytes));
    for maze in ["S.#\n..G", "+--+--+\n|S    |\n+  +  +\n|  | G|\n+--+--+"] {
        let level: Level = maze.parse().unwrap();
        let _ = Reader::new().read_route_on(&level, Moves::Four, bytes, (0, 0));
    }
    let _ = (Scores::from_json(bytes), Replay::from_json(bytes).and_then(|replay| replay.start()));
});
