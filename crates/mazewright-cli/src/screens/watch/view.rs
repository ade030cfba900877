//! What the watch screen looks like: a line of progress, the panes, the legend and the keys.

use mazewright_app::harmless;
use mazewright_app::watch::Session;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::WatchScreen;
use super::pane::Pane;
use crate::screens::board::{panel, row, sample};
use crate::screens::theme::Theme;

/// A window this high shows four panes in two rows.
const ROWS_FOR_TWO_BY_TWO: u16 = 32;
/// The progress, the legend and the keys.
const SHARED_ROWS: u16 = 3;

fn panes_across(window: Rect, count: usize) -> u16 {
    if count == 4 && window.height >= ROWS_FOR_TWO_BY_TWO { 2 } else { count as u16 }
}

pub(super) fn least_size(window: Rect, count: usize) -> (u16, u16) {
    match (count, panes_across(window, count)) {
        (4, 2) => (60, ROWS_FOR_TWO_BY_TWO),
        (_, across @ ..=2) => (20 + 20 * across, 14),
        (_, across) => (26 * across, 16),
    }
}

/// Each has a blank column on its right.
pub(super) fn panes(window: Rect, count: usize) -> Vec<Rect> {
    let across = panes_across(window, count);
    let width = window.width / across;
    let height = window.height.saturating_sub(SHARED_ROWS) / (count as u16 / across);
    let pane = |index| Rect::new(index % across * width, 1 + index / across * height, width.saturating_sub(1), height);
    (0..count as u16).map(pane).collect()
}

pub(super) fn draw(screen: &mut WatchScreen, buffer: &mut Buffer, theme: Theme) {
    let area = buffer.area;
    let session = &screen.session;
    let cursor = screen.cursor.map(|cursor| cursor.at);
    let areas = panes(area, session.runs().len());
    for ((run, camera), area) in session.runs().iter().zip(&mut screen.cameras).zip(areas) {
        Pane { run, area, cursor, number: session.number(), theme }.draw(camera, screen.drag.is_some(), buffer);
    }
    let pace = format!("{}{}/s", if session.is_playing() { "" } else { "paused, " }, session.speed());
    let edited = if session.has_unsaved_edits() { "  edited: w saves" } else { "" };
    Line::from(format!("{}  {pace}{edited}", session.progress())).render(row(area, 0), buffer);
    let line = match &screen.message {
        Some(message) => Line::styled(harmless(message), theme.strong()),
        None => legend(session, theme, area.width),
    };
    line.render(row(area, -2), buffer);
    let keys = match cursor {
        Some(at) => format!("editing {at}: space wall  1-9 cost  s start  g goal  , . step  e run  q quit"),
        None => "space play  left/right step  up/down speed  v numbers  e edit  ? help  q quit".into(),
    };
    Line::styled(keys, theme.faint()).render(row(area, -1), buffer);
    if screen.shows_help {
        panel(buffer, theme, "Help", &HELP.map(Line::from));
    }
}

fn legend(session: &Session, theme: Theme, width: u16) -> Line<'static> {
    if let Some(number) = session.number() {
        return format!("The numbers are {}. ~ marks terrain.", number.meaning()).into();
    }
    let mut legend = session.legend();
    // The letters S and G explain themselves.
    if legend.iter().map(|(_, name)| name.len() + 5).sum::<usize>() > width.into() {
        legend.retain(|(_, name)| !["start", "goal"].contains(name));
    }
    legend.into_iter().flat_map(|(look, name)| [sample(theme, look), format!(" {name}  ").into()]).collect()
}

const HELP: [&str; 14] = [
    "Space        play or pause",
    "Left, Right  one step back or forward",
    "Up, Down     faster or slower",
    "Home, End    jump to the start or the end",
    "v            write g, h or f on the tiles",
    "e            a cursor, to read a tile's numbers or edit it",
    "Mouse        click or drag to change walls; drag S or G",
    "w            save the maze",
    "Tab, 1 to 4  the next algorithm in the first pane, or in that one",
    "m            switch between making and solving",
    "n            a new maze",
    "A position is (column,row). g is the cost so far, h a guess at the",
    "rest, and f what the frontier goes by: for A*, g + h.",
    "Any key goes on.",
];
