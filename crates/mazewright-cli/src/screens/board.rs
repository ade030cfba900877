//! Drawing tiles and text, for all the screens.

use mazewright::{Direction, Grid, Point};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};

use super::theme::{Paint, Theme};

/// The part of a map that a part of the window shows.
#[derive(Clone, Copy)]
pub(super) struct Camera {
    pub(super) area: Rect,
    corner: Point,
    /// The columns that a tile takes.
    pub(super) tile_width: u16,
}

impl Default for Camera {
    fn default() -> Self {
        Self { area: Rect::default(), corner: Point::default(), tile_width: 2 }
    }
}

impl Camera {
    /// Centres a map that fits. For a larger one it scrolls, only when the focus comes near an edge.
    pub(super) fn follow(&mut self, window: Rect, grid: &Grid, focus: Point) {
        let columns = grid.width().min((window.width / self.tile_width).into());
        let rows = grid.height().min(window.height.into());
        let width = self.tile_width * columns as u16;
        let height = rows as u16;
        self.area =
            Rect::new(window.x + (window.width - width) / 2, window.y + (window.height - height) / 2, width, height);
        let scroll = |corner: u32, focus: u32, shown: u32, all: u32| {
            let margin = shown / 3;
            corner.max((focus + margin + 1).saturating_sub(shown)).min(focus.saturating_sub(margin)).min(all - shown)
        };
        self.corner = Point::new(
            scroll(self.corner.x, focus.x, columns, grid.width()),
            scroll(self.corner.y, focus.y, rows, grid.height()),
        );
    }

    pub(super) fn shows_all(window: Rect, grid: &Grid) -> bool {
        grid.width() <= u32::from(window.width / 2) && grid.height() <= u32::from(window.height)
    }

    pub(super) fn tile_at(self, column: u16, row: u16) -> Option<Point> {
        let tile = || {
            Point::new(
                self.corner.x + u32::from((column - self.area.x) / self.tile_width),
                self.corner.y + u32::from(row - self.area.y),
            )
        };
        self.area.contains(Position::new(column, row)).then(tile)
    }

    /// Each tile that is shown, after the place of its first column.
    pub(super) fn tiles(self) -> impl Iterator<Item = (Position, Point)> {
        let places = self.area.positions().step_by(self.tile_width.into());
        places.filter_map(move |left| Some((left, self.tile_at(left.x, left.y)?)))
    }

    pub(super) fn draw(self, buffer: &mut Buffer, mut tile: impl FnMut(Point) -> ([char; 2], Style)) {
        for (left, at) in self.tiles() {
            let (symbols, style) = tile(at);
            for (symbol, column) in symbols.into_iter().zip(left.x..) {
                buffer[(column, left.y)].set_char(symbol).set_style(style);
            }
        }
    }
}

/// One row of an area, counted from its top, or from its bottom if negative.
pub(super) fn row(area: Rect, index: i16) -> Rect {
    let y = if index < 0 { area.bottom() } else { area.y }.saturating_add_signed(index);
    Rect::new(area.x, y, area.width, 1).intersection(area)
}

/// A tile as it looks on the map, for a legend.
pub(super) fn sample(theme: Theme, look: impl Into<Paint>) -> Span<'static> {
    let (symbols, style) = theme.tile(look);
    Span::styled(String::from_iter(symbols), style)
}

/// A framed panel in the middle of the window.
pub(super) fn panel(buffer: &mut Buffer, theme: Theme, title: &str, lines: &[Line<'_>]) {
    let window = buffer.area;
    let width = (lines.iter().map(Line::width).max().unwrap_or(0).max(title.len()) as u16 + 4).min(window.width);
    let height = (lines.len() as u16 + 2).min(window.height);
    let area = Rect::new((window.width - width) / 2, (window.height - height) / 2, width, height);
    Clear.render(area, buffer);
    let rule = |text: &str| Line::styled(format!("+{text:-^0$}+", usize::from(width - 2)), theme.strong());
    for (index, line) in (1..height as i16 - 1).zip(lines) {
        let inner = row(area, index);
        Line::styled(format!("|{:1$}|", "", usize::from(width - 2)), theme.strong()).render(inner, buffer);
        buffer.set_style(Rect::new(inner.x + 1, inner.y, width - 2, 1), Style::reset());
        buffer.set_line(inner.x + 2, inner.y, line, width - 4);
    }
    rule(&format!(" {title} ")).render(row(area, 0), buffer);
    rule("").render(row(area, -1), buffer);
}

/// The direction of an arrow key, of WASD or of hjkl.
pub(super) fn direction(key: KeyCode) -> Option<Direction> {
    let letter = key.as_char().map(|letter| letter.to_ascii_lowercase());
    match (key, letter) {
        (KeyCode::Up, _) | (_, Some('w' | 'k')) => Some(Direction::North),
        (KeyCode::Right, _) | (_, Some('d' | 'l')) => Some(Direction::East),
        (KeyCode::Down, _) | (_, Some('s' | 'j')) => Some(Direction::South),
        (KeyCode::Left, _) | (_, Some('a' | 'h')) => Some(Direction::West),
        _ => None,
    }
}
