//! One run on the screen: its counters, its maze with axes, its sentence and its worklist.

use mazewright::{Axes, Point};
use mazewright_app::Size;
use mazewright_app::watch::{Look, Number, Run, Tile};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget, Wrap};

use crate::screens::board::{Camera, row};
use crate::screens::theme::{Theme, digit};

/// The columns of a tile that has a number on it.
const NUMBER_WIDTH: u16 = 3;

pub(super) struct Pane<'a> {
    pub(super) run: &'a Run,
    pub(super) area: Rect,
    pub(super) cursor: Option<Point>,
    pub(super) number: Option<Number>,
    pub(super) theme: Theme,
}

/// The rows above the axis and below the maze. A narrow pane needs more.
fn rows_of_text(area: Rect) -> (u16, u16) {
    match area.width {
        78.. => (1, 3),
        39.. => (2, 3),
        _ => (3, 4),
    }
}

fn rows_for_maze(area: Rect) -> u16 {
    let (above, below) = rows_of_text(area);
    area.height.saturating_sub(above + 1 + below)
}

/// The tiles that a pane can show at once, if their rows have numbers of two digits.
pub(super) fn room(area: Rect) -> Size {
    Size::new((area.width.saturating_sub(3) / 2).into(), rows_for_maze(area).into())
}

impl Pane<'_> {
    /// The view must not slide under a mouse that `is_dragging` on it.
    pub(super) fn draw(&self, camera: &mut Camera, is_dragging: bool, buffer: &mut Buffer) {
        let (area, grid) = (self.area, self.run.grid());
        let (above, _) = rows_of_text(area);
        let margin = (grid.height() - 1).max(1).ilog10() as u16 + 2;
        let focus = self.cursor.or(self.run.focus());
        if !is_dragging || !area.contains(camera.area.as_position()) || camera.area.intersection(area) != camera.area {
            camera.tile_width = if self.number.is_some() { NUMBER_WIDTH } else { 2 };
            let width = (grid.width() * u32::from(camera.tile_width)).min((area.width - margin).into()) as u16;
            let height = grid.height().min(rows_for_maze(area).into()) as u16;
            camera.follow(
                Rect::new(area.x + margin, area.y + above + 1, width, height),
                grid,
                focus.unwrap_or_default(),
            );
        }
        self.draw_counters(Rect { height: above, ..area }, buffer);
        self.draw_axes(*camera, margin, focus, buffer);
        for (left, at) in camera.tiles() {
            let (symbols, style) = self.tile(at);
            for (symbol, column) in symbols.chars().zip(left.x..left.x + camera.tile_width) {
                buffer[(column, left.y)].set_char(symbol).set_style(style);
            }
        }
        let below = Rect { y: camera.area.bottom(), height: area.bottom() - camera.area.bottom(), ..area };
        // The ending is longer than a step's sentence, and there is no worklist then.
        let rows = if self.run.is_over() { below.height } else { rows_of_text(area).1 - 1 };
        let sentence = Paragraph::new(self.run.sentence(Axes::XY)).style(self.theme.strong()).wrap(Wrap { trim: true });
        sentence.render(Rect { height: rows, ..below }, buffer);
        Line::from(whole_words(&self.run.worklist(Axes::XY), area.width)).render(row(below, rows as i16), buffer);
    }

    fn draw_counters(&self, area: Rect, buffer: &mut Buffer) {
        let mut entries = vec![(self.run.subject().to_string(), self.theme.strong())];
        entries.extend(self.run.counters().into_iter().map(|counter| (counter, Style::new())));
        let at = self.cursor.or(self.run.focus().filter(|_| !self.run.is_over()));
        if let Some(numbers) =
            at.and_then(|at| self.run.tile(at).numbers).filter(|numbers| numbers.h.is_some() || self.cursor.is_some())
        {
            entries.push((numbers.to_string(), Style::new()));
        }
        let (mut x, mut y) = (area.x, area.y);
        for (entry, style) in entries {
            if x > area.x && x + entry.len() as u16 > area.right() {
                x = area.x;
                y += 1;
            }
            // A number that is cut short would be another number.
            if y < area.bottom() && x + entry.len() as u16 <= area.right() {
                x = buffer.set_stringn(x, y, &entry, entry.len(), style).0 + 2;
            }
        }
    }

    fn draw_axes(&self, camera: Camera, margin: u16, focus: Option<Point>, buffer: &mut Buffer) {
        let style = |is_focus| if is_focus { self.theme.strong() } else { self.theme.faint() };
        let digits = (self.run.grid().width() - 1).max(1).ilog10() + 1;
        let spacing =
            [1, 2, 5].into_iter().find(|spacing| spacing * u32::from(camera.tile_width) > digits).unwrap_or(10);
        for (left, at) in camera.tiles() {
            let label = at.x.to_string();
            // A column's number stands over the numbers on its tiles.
            let indent = if self.number.is_some() { NUMBER_WIDTH.saturating_sub(label.len() as u16) } else { 0 };
            let fits = left.x + indent + label.len() as u16 <= self.area.right();
            if left.y == camera.area.y && at.x % spacing == 0 && fits {
                buffer.set_string(
                    left.x + indent,
                    left.y - 1,
                    label,
                    style(focus.is_some_and(|focus| focus.x == at.x)),
                );
            }
            if left.x == camera.area.x {
                let label = format!("{:>1$}", at.y, usize::from(margin) - 1);
                buffer.set_string(left.x - margin, left.y, label, style(focus.is_some_and(|focus| focus.y == at.y)));
            }
        }
    }

    fn tile(&self, at: Point) -> (String, Style) {
        let tile = self.run.tile(at);
        let ([first, second], mut style) = self.theme.tile(tile.look);
        let second = if tile.cost > 1 { digit(tile.cost) } else { second };
        let mut symbols = match self.number.map(|number| number.on(tile).filter(|_| tile.end.is_none())) {
            None => format!("{first}{second}"),
            Some(None) if tile.cost > 1 => format!("~ {}", if tile.end.is_some() { first } else { ' ' }),
            Some(None) if tile.end.is_some() => format!("  {first}"),
            Some(None) => format!("{first}{second}{second}"),
            Some(Some(value)) => {
                style = self.theme.number(tile.look);
                numbered(tile, value, self.theme)
            }
        };
        if self.cursor == Some(at) {
            style = style.add_modifier(Modifier::REVERSED);
            if self.number.is_none() {
                symbols = "[]".into();
            }
        }
        (symbols, style)
    }
}

/// A number in three columns, after a mark if there is room: for terrain, or else for what no colour shows.
fn numbered(tile: Tile, value: f64, theme: Theme) -> String {
    let mark = match tile.look {
        _ if tile.cost > 1 => '~',
        Look::Route | Look::Frontier | Look::Walker if theme == Theme::Ascii => theme.tile(tile.look).0[0],
        _ => ' ',
    };
    match value.round() as u64 {
        value @ ..100 => format!("{mark}{value:>2}"),
        value @ ..1000 => value.to_string(),
        value @ ..100_000 => format!("{:>2}k", value / 1000),
        _ => "big".into(),
    }
}

/// As much of a list as fits, with no position cut in two.
fn whole_words(text: &str, width: u16) -> &str {
    let fitting = text.get(..=width.into()).and_then(|start| start.rsplit_once(' '));
    fitting.map_or(text, |(words, _)| words)
}
