//! The small map of what has been seen, for a level that does not fit the window.

use mazewright::Point;
use mazewright_app::watch::Look;
use mazewright_game::Game;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::screens::theme::Theme;

/// The bits of a Braille pattern, by row and column.
const DOTS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

/// Draws the map down the right of the window, and returns the columns that it takes.
pub(super) fn draw(game: &Game, window: Rect, buffer: &mut Buffer, theme: Theme) -> u16 {
    let grid = &game.stage().grid;
    // A character is two dots across and four down, and a dot is so many tiles each way.
    let tiles_per_dot = grid
        .width()
        .div_ceil(2 * u32::from(window.width / 4))
        .max(grid.height().div_ceil(4 * u32::from(window.height - 1)));
    let width = (grid.width().div_ceil(2 * tiles_per_dot) as u16).max(3);
    let height = grid.height().div_ceil(4 * tiles_per_dot) as u16;
    let area = Rect::new(window.right() - width, window.y + 1, width, height);
    let place = |at: Point| (area.x + (at.x / tiles_per_dot / 2) as u16, area.y + (at.y / tiles_per_dot / 4) as u16);

    let mut patterns = vec![0; area.area() as usize];
    for &at in game.remembered().iter().filter(|&&at| grid.is_open(at)) {
        let (column, row) = place(at);
        patterns[usize::from((row - area.y) * width + column - area.x)] |=
            DOTS[(at.y / tiles_per_dot % 4) as usize][(at.x / tiles_per_dot % 2) as usize];
    }
    buffer.set_string(area.x, window.y, "Map", theme.faint());
    for (position, pattern) in area.positions().zip(patterns) {
        let symbol = match (theme, pattern) {
            (Theme::Ascii, 0) => '.',
            (Theme::Ascii, _) => '+',
            _ => char::from_u32(0x2800 + pattern).unwrap_or(' '),
        };
        buffer[position]
            .set_char(symbol)
            .set_style(theme.tile(Look::Visited).1.bg(theme.tile(Look::Floor).1.bg.unwrap_or_default()));
    }
    for (at, look) in game.landmarks() {
        let ([symbol, _], style) = theme.tile(look);
        buffer[place(at)].set_char(symbol).set_style(style);
    }
    width + 1
}
