//! What the game looks like.

use mazewright::Point;
use mazewright_game::{Game, Item, Kind, LEVELS, Monster, Mood, News, Outcome, TICKS_PER_SECOND};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::{Mode, Overlay, PlayScreen, minimap};
use crate::screens::board::{Camera, panel, row, sample};
use crate::screens::theme::{Look, Theme};

const NEWS_TICKS: u64 = 3 * TICKS_PER_SECOND as u64;

pub(super) fn draw(screen: &mut PlayScreen, buffer: &mut Buffer, theme: Theme) {
    let game = &screen.game;
    let area = buffer.area;
    let mut window = Rect { y: 1, height: area.height - 3, ..area };
    buffer.set_style(window, theme.tile(Look::Unseen).1);
    if !Camera::shows_all(window, &game.stage().grid) {
        window.width -= minimap::draw(game, window, buffer, theme);
    }
    screen.camera.follow(window, &game.stage().grid, game.player());
    let sensed: Vec<&Monster> = game.sensed_monsters().collect();
    screen.camera.draw(buffer, |at| theme.tile(look(game, &sensed, at)));

    status(game, screen.best_score, theme).render(row(area, 0), buffer);
    news(game, &sensed, theme).render(row(area, -2), buffer);
    let keys = match screen.mode {
        Mode::Live(_) => "arrows/WASD/hjkl move   shift run   t hint   p pause   ? help   q quit".into(),
        Mode::Recorded { speed, .. } => format!("replay at {speed}x   + - speed   p pause   ? help   q quit"),
    };
    Line::styled(keys, theme.faint()).render(row(area, -1), buffer);

    let ending = |title, buffer: &mut Buffer| {
        let is_best =
            matches!(screen.mode, Mode::Live(_)) && game.setup().map.is_none() && game.score() > screen.best_score;
        let score = format!(
            "Score {} on level {}.{}",
            game.score(),
            game.level(),
            if is_best { " That is your best yet!" } else { "" }
        );
        panel(buffer, theme, title, &[score.into(), "Press q to quit.".into()]);
    };
    match (screen.overlay, game.outcome(), &screen.mode) {
        (Overlay::Help, ..) => panel(buffer, theme, "Help", &help(theme)),
        (_, Outcome::Won, _) => ending("You escaped!", buffer),
        (_, Outcome::Lost, _) => ending("Game over", buffer),
        (_, _, Mode::Recorded { is_over: true, .. }) => ending("End of the replay", buffer),
        (Overlay::Paused, ..) => panel(buffer, theme, "Paused", &["Press any key to go on.".into()]),
        (Overlay::None, ..) => {}
    }
}

fn look(game: &Game, sensed: &[&Monster], at: Point) -> Look {
    let stage = game.stage();
    let is_remembered = game.remembered().contains(&at);
    if let Some(monster) = sensed.iter().find(|monster| monster.at == at) {
        return Look::Monster(monster.kind, monster.mood);
    }
    let is_hinted = game.hint().contains(&at);
    match stage.items.get(&at).filter(|_| is_remembered || is_hinted) {
        _ if at == game.player() => Look::Player,
        Some(&item) => Look::Item(item),
        None if is_hinted => Look::Route,
        None if !is_remembered => Look::Unseen,
        None if stage.haven.contains(&at) => Look::Haven,
        None => match (stage.grid.is_open(at), game.sees(at)) {
            (true, true) => Look::LitFloor,
            (true, false) => Look::RememberedFloor,
            (false, true) => Look::Wall,
            (false, false) => Look::RememberedWall,
        },
    }
}

fn status(game: &Game, best_score: u64, theme: Theme) -> Line<'static> {
    let level = if game.setup().map.is_some() { "Your map".into() } else { format!("Level {}/{LEVELS}", game.level()) };
    let mut spans =
        vec![Span::styled(level, theme.strong()), format!("  Lives {}  Score {}  ", game.lives(), game.score()).into()];
    spans.extend(game.keys().iter().flat_map(|&key| [sample(theme, Look::Item(Item::Key(key))), " ".into()]));
    if game.charm_ticks() > 0 {
        spans.push(Span::styled(format!("Charm {}s  ", game.charm_ticks().div_ceil(TICKS_PER_SECOND)), theme.strong()));
    }
    spans.push(Span::styled(
        format!(" Best {}  Seed {}", best_score.max(game.score()), game.setup().seed),
        theme.faint(),
    ));
    spans.into()
}

/// Fresh news, or else what the monsters nearby are doing, or else what to do next.
fn news(game: &Game, sensed: &[&Monster], theme: Theme) -> Line<'static> {
    let needs_key = game.stage().items.values().any(|item| matches!(item, Item::Key(_)));
    let message = match game.news() {
        (_, age) if age > NEWS_TICKS => None,
        (News::Began | News::Took(Item::Gem | Item::Door(_)), _) => None,
        (News::Took(Item::Charm), _) => Some("A charm! The monsters flee, and you can catch them.".into()),
        (News::Took(Item::Key(key)), _) => {
            Some(format!("You have key {0}. It opens the doors D{0}, to the east.", key + 1))
        }
        (News::Took(Item::Exit), _) => Some("You found the way out!".into()),
        (News::Locked(key), _) => Some(format!("This door needs key k{}.", key + 1)),
        (News::Banished, _) => Some("Got one! 100 points.".into()),
        (News::Caught, _) => Some("Caught!".into()),
        (News::Hinted(price), _) => Some(format!("Follow the trail. That cost {price} points.")),
    };
    let describe = |monster: &&Monster| {
        let doing = match (monster.kind, monster.mood) {
            (Kind::Ambusher, Mood::Calm) => "lurks",
            (_, Mood::Calm) => "patrols",
            (_, Mood::Chasing) => "chases you",
            (_, Mood::Searching) => "searches",
            (_, Mood::CuttingOff) => "cuts you off",
            (_, Mood::Returning) => "goes back",
            (_, Mood::Fleeing) => "flees",
        };
        [
            sample(theme, Look::Monster(monster.kind, monster.mood)),
            format!(" {} {doing}   ", monster.kind.name()).into(),
        ]
    };
    match message {
        Some(message) => Line::styled(message, theme.strong()),
        None if !sensed.is_empty() => sensed.iter().flat_map(describe).collect(),
        None if needs_key => "Find the key, and then its door. Monsters cannot enter your starting place.".into(),
        None => vec!["Find the exit: ".into(), sample(theme, Look::Item(Item::Exit))].into(),
    }
}

fn help(theme: Theme) -> Vec<Line<'static>> {
    let entry = |look, text: &str| Line::from(vec![sample(theme, look), format!(" {text}").into()]);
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
