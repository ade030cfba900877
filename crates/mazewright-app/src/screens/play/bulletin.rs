//! The line that tells the player what is going on.

use mazewright_game::{Game, Item, Kind, Look, Monster, Mood, News, TICKS_PER_SECOND};

const NEWS_TICKS: u64 = 3 * TICKS_PER_SECOND as u64;

/// Fresh news, or else what the monsters nearby are doing, or else what to do next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Bulletin {
    /// Something has just happened.
    News(String),
    /// Each monster that the player senses: how it looks, and what it is doing.
    Monsters(Vec<(Look, String)>),
    /// What to do next, and any tile to show after the words.
    Aim(String, Option<Look>),
}

impl Bulletin {
    /// `stopped_at` is the tick at which a monster last stopped a run.
    pub(super) fn of(game: &Game, stopped_at: Option<u64>) -> Self {
        if stopped_at.is_some_and(|tick| game.ticks() - tick < TICKS_PER_SECOND.into()) {
            return Self::News("A monster is ahead, so you stop running.".into());
        }
        if let Some(news) = fresh_news(game) {
            return Self::News(news);
        }
        let monsters: Vec<(Look, String)> = game.sensed_monsters().map(describe).collect();
        if !monsters.is_empty() {
            return Self::Monsters(monsters);
        }
        match wanted(game) {
            Item::Key(0) => {
                Self::Aim("Find key k1, and then a door D1. Monsters cannot enter your starting place.".into(), None)
            }
            Item::Key(key) => Self::Aim(format!("Find key k{0}, and then a door D{0}.", key + 1), None),
            Item::Door(key) => Self::Aim(format!("Take key k{0} to a door D{0}, to the east.", key + 1), None),
            _ => Self::Aim("Find the exit: ".into(), Some(Look::Item(Item::Exit))),
        }
    }
}

/// What the player must reach next: a key, a door for the last key, or the exit.
pub fn wanted(game: &Game) -> Item {
    let items = &game.stage().items;
    // The way leads on through the doors that the player can open.
    let is_aim = |item: &&Item| matches!(item, Item::Key(_) | Item::Door(_) | Item::Exit);
    game.way().iter().filter_map(|at| items.get(at)).find(is_aim).copied().unwrap_or(Item::Exit)
}

fn fresh_news(game: &Game) -> Option<String> {
    let (news, age) = game.news();
    if age > NEWS_TICKS {
        return None;
    }
    Some(match news {
        News::Began | News::Took(Item::Gem | Item::Door(_)) => return None,
        News::Took(Item::Charm) => "A charm! The monsters flee, and you can catch them.".into(),
        News::Took(Item::Key(key)) => format!("You have key {0}. It opens the doors D{0}, to the east.", key + 1),
        News::Took(Item::Exit) => "You found the way out!".into(),
        News::Locked(key) => format!("This door needs key k{}.", key + 1),
        News::Banished => "Got one! 100 points.".into(),
        News::Caught => "Caught!".into(),
        News::Hinted(price) => format!("Follow the trail. That cost {price} points."),
    })
}

fn describe(monster: &Monster) -> (Look, String) {
    let doing = match (monster.kind, monster.mood) {
        (Kind::Ambusher, Mood::Calm) => "lurks",
        (_, Mood::Calm) => "patrols",
        (_, Mood::Chasing) => "chases you",
        (_, Mood::Searching) => "searches",
        (_, Mood::CuttingOff) => "cuts you off",
        (_, Mood::Returning) => "goes back",
        (_, Mood::Fleeing) => "flees",
    };
    (Look::Monster(monster.kind, monster.mood), format!("{} {doing}", monster.kind.name()))
}
