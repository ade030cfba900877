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
    Aim(&'static str, Option<Look>),
}

impl Bulletin {
    /// What to tell the player of a game now.
    pub fn of(game: &Game) -> Self {
        if let Some(news) = fresh_news(game) {
            return Self::News(news);
        }
        let monsters: Vec<(Look, String)> = game.sensed_monsters().map(describe).collect();
        if !monsters.is_empty() {
            Self::Monsters(monsters)
        } else if game.stage().items.values().any(|item| matches!(item, Item::Key(_))) {
            Self::Aim("Find the key, and then its door. Monsters cannot enter your starting place.", None)
        } else {
            Self::Aim("Find the exit: ", Some(Look::Item(Item::Exit)))
        }
    }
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
