//! What a tile shows, as a number. `studio/src/palette.ts` has the colours in this order.

use mazewright_app::watch;
use mazewright_game as game;

pub(crate) fn of_lesson(look: watch::Look) -> u8 {
    use watch::Look::*;
    match look {
        Wall => 0,
        Floor | Terrain(_) | Start | Goal => 1,
        Route => 2,
        Visited => 3,
        Frontier => 4,
        Scanned | Filled => 5,
        Walker => 6,
    }
}

/// Whatever stands on a tile is drawn over lit floor.
pub(crate) fn of_game(look: game::Look) -> u8 {
    use game::Look::*;
    match look {
        Unseen => 0,
        Wall => 1,
        RememberedWall => 2,
        RememberedFloor => 3,
        Haven => 4,
        Route => 5,
        Floor | LitFloor | Walker | Player | Item(_) | Monster(..) => 6,
    }
}
