//! What the game looks like.

use mazewright_app::play::{Bulletin, Ending, wanted};
use mazewright_game::{Game, Item, Kind, LEVELS, Look, Mood, TICKS_PER_SECOND};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::{Overlay, PlayScreen, minimap};
use crate::screens::board::{Camera, panel, row, sample};
use crate::screens::theme::Theme;

pub(super) fn draw(screen: &mut PlayScreen, buffer: &mut Buffer, theme: Theme) {
    let game = screen.session.game();
    let area = buffer.area;
    let mut window = Rect { y: 1, height: area.height - 3, ..area };
    buffer.set_style(window, theme.tile(Look::Unseen).1);
    if !Camera::shows_all(window, &game.stage().grid) {
        window.width -= minimap::draw(game, window, buffer, theme);
    }
    screen.camera.follow(window, &game.stage().grid, game.player());
    screen.camera.draw(buffer, |at| theme.tile(game.look(at)));

    status(game, screen.session.best_score(), theme).render(row(area, 0), buffer);
    bulletin(screen.session.bulletin(), theme).render(row(area, -2), buffer);
    let keys = match screen.session.replay_speed() {
        None => "arrows/WASD/hjkl move   shift run   t hint   p pause   ? help   q quit".into(),
        Some(speed) => format!("replay at {speed}x   + - speed   p pause   ? help   q quit"),
    };
    Line::styled(keys, theme.faint()).render(row(area, -1), buffer);

    match (screen.overlay, screen.session.ending()) {
        (Overlay::Help, _) => panel(buffer, theme, "Help", &help(theme)),
        (_, Some(Ending { title, message })) => {
            let keys = match screen.session.replay_speed() {
                None => "n new game   r this one again   q quit",
                Some(_) => "Press q to quit.",
            };
            panel(buffer, theme, title, &[message.into(), keys.into()])
        }
        (Overlay::Paused, None) => panel(buffer, theme, "Paused", &["Press any key to go on.".into()]),
        (Overlay::None, None) => {}
    }
}

fn status(game: &Game, best_score: u64, theme: Theme) -> Line<'static> {
    let level = if game.setup().map.is_some() { "Your map".into() } else { format!("Level {}/{LEVELS}", game.level()) };
    let mut spans =
        vec![Span::styled(level, theme.strong()), format!("  Lives {}  Score {}  ", game.lives(), game.score()).into()];
    spans.extend(["Find ".into(), sample(theme, Look::Item(wanted(game))), "  ".into()]);
    if !game.keys().is_empty() {
        spans.push("Have ".into());
    }
    spans.extend(game.keys().iter().flat_map(|&key| [sample(theme, Look::Item(Item::Key(key))), " ".into()]));
    if game.charm_ticks() > 0 {
        spans.push(Span::styled(format!("Charm {}s  ", game.charm_ticks().div_ceil(TICKS_PER_SECOND)), theme.strong()));
    }
    spans.push(Span::styled(format!(" Best {}  Seed {}", best_score, game.setup().seed), theme.faint()));
    spans.into()
}

fn bulletin(bulletin: Bulletin, theme: Theme) -> Line<'static> {
    match bulletin {
        Bulletin::News(news) => Line::styled(news, theme.strong()),
        Bulletin::Monsters(monsters) => monsters
            .into_iter()
            .flat_map(|(look, doing)| [sample(theme, look), format!(" {doing}   ").into()])
            .collect(),
        Bulletin::Aim(aim, Some(look)) => vec![aim.into(), sample(theme, look)].into(),
        Bulletin::Aim(aim, None) => aim.into(),
    }
}

fn help(theme: Theme) -> Vec<Line<'static>> {
    let entry = |look: Look, text: &str| Line::from(vec![sample(theme, look), format!(" {text}").into()]);
    let monster = |kind, text| entry(Look::Monster(kind, Mood::Calm), text);
    vec![
        entry(Look::Player, "You. Arrows, WASD or hjkl move; with Shift, run."),
        entry(Look::Item(Item::Exit), "The exit. Each level gives back a life."),
        entry(Look::Item(Item::Key(0)), "A key, for the doors with its number."),
        entry(Look::Item(Item::Gem), "A gem, for 10 points."),
        entry(Look::Item(Item::Charm), "A charm. Monsters flee, and can be caught."),
        monster(Kind::Patroller, "The patroller walks its beat. Let it pass."),
        monster(Kind::Hunter, "The hunter chases on sight. Turn two corners."),
        monster(Kind::Ambusher, "The ambusher hears you and cuts you off. Double back."),
        "   ! chasing   ? searching   > cutting off   ~ fleeing".into(),
        "t buys a hint for 25 points. Any key goes on.".into(),
    ]
}
