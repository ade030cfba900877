//! What the watch screen looks like.

use mazewright::Axes;
use mazewright_app::watch::Look;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::WatchScreen;
use crate::screens::board::{panel, row, sample};
use crate::screens::theme::Theme;

/// A heading, the counters, two rows for the sentence, the worklist, the legend and the keys.
pub(super) const ROWS_OF_TEXT: u16 = 7;

pub(super) fn draw(screen: &mut WatchScreen, buffer: &mut Buffer, theme: Theme) {
    let area = buffer.area;
    let session = &screen.session;
    let width = area.width / session.runs().len() as u16;
    let pace = format!("{}{}/s", if session.is_playing() { "" } else { "paused, " }, session.speed());
    for (index, (run, camera)) in (0..).zip(session.runs().iter().zip(&mut screen.cameras)) {
        let pane = Rect::new(index * width, 0, width - 1, area.height - 2);
        let focus = screen.cursor.or(run.focus()).unwrap_or_default();
        // The view must not slide under a mouse that is drawing on it.
        if screen.drag.is_none() {
            camera.follow(Rect { y: 1, height: area.height - ROWS_OF_TEXT, ..pane }, run.grid(), focus);
        }
        camera.draw(buffer, |at| {
            let (symbols, style) = theme.tile(run.look(at));
            if screen.cursor == Some(at) {
                (['[', ']'], style.add_modifier(Modifier::REVERSED))
            } else {
                (symbols, style)
            }
        });
        let heading = [
            Span::styled(run.subject().name(), theme.strong()),
            format!("  step {}/{}  {pace}", run.step(), run.length()).into(),
        ];
        Line::from_iter(heading).render(row(pane, 0), buffer);
        Line::from(run.counters()).render(row(pane, -4), buffer);
        let sentence = Paragraph::new(run.sentence(Axes::XY)).style(theme.strong()).wrap(Wrap { trim: true });
        sentence.render(Rect { height: 2, ..row(pane, -3) }, buffer);
        Line::from(run.worklist(Axes::XY)).render(row(pane, -1), buffer);
    }

    let legend = Look::LEGEND.into_iter().flat_map(|(look, name)| [sample(theme, look), format!(" {name}  ").into()]);
    let line = match &screen.objection {
        Some(objection) => Line::styled(objection.clone(), theme.strong()),
        None => legend.collect(),
    };
    line.render(row(area, -2), buffer);
    let keys = match screen.cursor {
        Some(at) => format!("editing {at}: arrows move  space wall  s start  g goal  e run  q quit"),
        None => "space play  left/right step  up/down speed  End finish  e edit  ? help  q quit".into(),
    };
    Line::styled(keys, theme.faint()).render(row(area, -1), buffer);
    if screen.shows_help {
        panel(buffer, theme, "Help", &HELP.map(Line::from));
    }
}

const HELP: [&str; 11] = [
    "Space        play or pause",
    "Left, Right  one step back or forward",
    "Up, Down     faster or slower",
    "Home, End    jump to the start or the end",
    "Tab          next algorithm (Shift-Tab: on the right)",
    "m            switch between making and solving",
    "n            a new maze",
    "e            edit walls and ends with the keys",
    "Mouse        click or drag to change walls; drag S or G",
    "g is the cost so far, h the least that can remain, f both.",
    "Any key goes on.",
];
