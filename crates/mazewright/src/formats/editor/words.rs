//! What the names in an editor's map are taken to mean.

use crate::formats::lines::plain;

const COLLISION_STEMS: [&str; 6] = ["collid", "collision", "blocked", "blocking", "solid", "impassable"];
const PASSAGE_STEMS: [&str; 4] = ["walkable", "passable", "traversable", "canwalk"];
const DENIALS: [&str; 8] = ["no", "non", "not", "un", "without", "off", "ignore", "disabled"];

// Lists of words, each of which may also end in "s".
const WALLS: &str = "wall obstacle block blocker barrier";
/// These say nothing at the end of a name.
const FILLERS: &str = "layer tile object";
const FLIMSY: &str = "secret fake hidden false breakable destructible back no not";
const HAZARDS: &str = "hazard danger deadly lethal death kill damage lava acid pit hole spike trap chasm abyss void";
const WATERS: &str = "water sea ocean river lake pond swamp";
const PASSAGES: &str = "floor path road ladder stair bridge door doorway empty air";
const GROUNDS: &str = "ground grass dirt sand carpet rug flower";
const SCENERY: &str = "background bg backdrop foreground sky cloud parallax deco decor decoration decal detail \
    shadow light lighting above over overlay overhead fringe roof";
const OBSTACLES: &str = "rock stone boulder brick tree bush bushes hedge fence cliff mountain building house crate \
    box boxes barrel pillar column statue furniture table";
const SIDES: &str = "up down left right top bottom north south east west";

/// What a name says of the things that bear it. Those that come first say most for a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::formats) enum Sense {
    /// It is there to say what blocks.
    Collision,
    Wall,
    /// It blocks from some sides only.
    OneSided,
    /// It may block, whatever else says what does.
    Hazard,
    Water,
    /// It would block in life, but may be only a picture.
    Obstacle,
    /// It is there to be walked on or through.
    Passage,
    /// It is floor, seen from above, or only a picture.
    Scenery,
    Unknown,
}

impl Sense {
    pub(in crate::formats) fn of(name: &str) -> Self {
        let words = Words::of(name);
        let is_colour = words.has("solid") && words.has("color colour fill background bg backdrop");
        match (affirms(name, &COLLISION_STEMS), affirms(name, &PASSAGE_STEMS)) {
            (Some(true), _) if is_colour => return Self::Scenery,
            (Some(true), _) | (None, Some(false)) => return Self::Collision,
            (Some(false), _) | (None, Some(true)) => return Self::Passage,
            (None, None) => {}
        }
        let is_wall = |word: &String| is_in(WALLS, word) || word.trim_end_matches('s').ends_with("wall");
        if words.0.iter().any(is_wall) && !words.has("shadow light") {
            let last = words.0.iter().rfind(|word| word.len() > 1 && !is_in(FILLERS, word));
            let is_qualified = [FLIMSY, PASSAGES, GROUNDS, SCENERY].iter().any(|list| words.has(list));
            return if last.is_some_and(is_wall) && !is_qualified { Self::Wall } else { Self::Obstacle };
        }
        let lists = [
            (HAZARDS, Self::Hazard),
            (PASSAGES, Self::Passage),
            (WATERS, Self::Water),
            (GROUNDS, Self::Scenery),
            (SCENERY, Self::Scenery),
            (OBSTACLES, Self::Obstacle),
        ];
        lists.into_iter().find(|(list, _)| words.has(list)).map_or(Self::Unknown, |(_, sense)| sense)
    }

    pub(in crate::formats) fn blocks(self) -> bool {
        self <= Self::Wall
    }

    pub(in crate::formats) fn may_block(self) -> bool {
        self <= Self::Obstacle
    }

    pub(in crate::formats) fn is_floor(self) -> bool {
        matches!(self, Self::Passage | Self::Scenery)
    }
}

/// Whether a name affirms one of the stems, or denies it as "Decor (no collision)" does. `None` if it has none.
fn affirms(name: &str, stems: &[&str]) -> Option<bool> {
    let whole = plain(name);
    let stem = stems.iter().find_map(|stem| whole.find(stem))?;
    let is_denied = |denial: &&str| whole[..stem].ends_with(denial) || whole.ends_with(denial) && denial.len() > 2;
    Some(!DENIALS.iter().any(is_denied) && !Words::of(name).0.iter().any(|word| DENIALS.contains(&word.as_str())))
}

/// Whether a property of this name says that something can be walked on, as `walkable` does.
pub(in crate::formats) fn is_passage(name: &str) -> bool {
    affirms(name, &COLLISION_STEMS).is_none() && affirms(name, &PASSAGE_STEMS) == Some(true)
}

pub(in crate::formats) fn is_one_sided(name: &str) -> bool {
    Words::of(name).has(SIDES)
}

/// The words of a name, in lower case and without its numbers. A capital after a small letter begins one.
pub(in crate::formats) struct Words(Vec<String>);

impl Words {
    pub(in crate::formats) fn of(name: &str) -> Self {
        let mut spaced = String::new();
        let mut was_small = false;
        for symbol in name.chars() {
            if was_small && symbol.is_uppercase() {
                spaced.push(' ');
            }
            spaced.push(if symbol.is_alphabetic() { symbol.to_ascii_lowercase() } else { ' ' });
            was_small = symbol.is_lowercase();
        }
        Self(spaced.split_whitespace().map(String::from).collect())
    }

    /// Whether any is in a list of words.
    pub(in crate::formats) fn has(&self, list: &str) -> bool {
        self.0.iter().any(|word| is_in(list, word))
    }

    /// Whether there are any, and each is in one of the lists.
    pub(in crate::formats) fn are_all_in(&self, lists: &[&str]) -> bool {
        !self.0.is_empty() && self.0.iter().all(|word| lists.iter().any(|list| is_in(list, word)))
    }

    pub(in crate::formats) fn count(&self) -> usize {
        self.0.len()
    }
}

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word || word.strip_suffix('s') == Some(known))
}

/// A name as it is shared by "Rock 1" and "Rock 2".
pub(in crate::formats) fn without_number(name: &str) -> &str {
    name.trim_end_matches(|symbol: char| symbol.is_ascii_digit() || " _-#".contains(symbol))
}
