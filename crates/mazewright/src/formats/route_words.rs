//! The words of a written route: the numbers of positions, or moves that may have counts.

use super::lines::whole_number;
use crate::base::error::{Error, Place, Result};
use crate::base::geometry::Direction::{self, *};

pub(super) const FIX: &str =
    "write positions as X,Y pairs, or moves as the letters N E S W or U D L R, as in EES or 2E S";

/// A count could otherwise ask for any amount of memory.
const MOST_COUNTED: i64 = 10_000_000;
/// A word that mixes them, such as `Ned` or `rules`, is no moves.
const ALPHABETS: [&str; 2] = ["nesw", "udlr"];
const ARROWS: [(&str, Direction); 8] = [
    ("↑⬆⇧▲", North),
    ("↗", NorthEast),
    ("→➡⇨⮕▶►", East),
    ("↘", SouthEast),
    ("↓⬇⇩▼", South),
    ("↙", SouthWest),
    ("←⬅⇦◀◄", West),
    ("↖", NorthWest),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Token {
    Number(i64),
    Move(Direction),
}

pub(super) struct Item {
    pub(super) token: Token,
    /// Where its word begins. The items of one word have the same place.
    pub(super) place: Place,
}

pub(super) struct Words(pub(super) Vec<Item>);

pub(super) fn wrong(cause: impl Into<String>, place: Place) -> Error {
    Error::malformed(cause.into()).at(place).with_fix(FIX)
}

impl Words {
    pub(super) fn numbers(&self) -> Vec<i64> {
        self.0.iter().filter_map(Item::number).collect()
    }

    /// Every move, as often as it is counted. `None` if there are only numbers.
    pub(super) fn moves(&self) -> Result<Option<Vec<Direction>>> {
        if self.0.iter().all(|item| item.number().is_some()) {
            return Ok(None);
        }
        let counts_come_first = self.do_counts_come_first()?;
        let mut moves = Vec::new();
        let mut counted = 0;
        for (index, item) in self.0.iter().enumerate() {
            let Token::Move(direction) = item.token else { continue };
            let beside = if counts_come_first { index.checked_sub(1) } else { Some(index + 1) };
            let count = beside.and_then(|beside| self.0.get(beside)?.number());
            counted += count.unwrap_or(0).min(MOST_COUNTED + 1);
            if count.is_some_and(|count| count < 0) || counted > MOST_COUNTED {
                return Err(wrong("a count must be from 0, and all of them at most ten million", item.place));
            }
            moves.extend(std::iter::repeat_n(direction, count.unwrap_or(1) as usize));
        }
        Ok(Some(moves))
    }

    /// Whether it is `2E` and not `E2`. One text must keep to one way.
    fn do_counts_come_first(&self) -> Result<bool> {
        let items = &self.0;
        if let Some(pair) = items.windows(2).find(|pair| pair.iter().all(|item| item.number().is_some())) {
            return Err(wrong("the route mixes positions and moves", pair[1].place));
        }
        let mut ways = [true, true];
        let mut loose = Vec::new();
        for (index, item) in items.iter().enumerate().filter(|(_, item)| item.number().is_some()) {
            let beside = [items.get(index + 1), index.checked_sub(1).map(|before| &items[before])];
            let is_joined = beside.map(|other| other.is_some_and(|other| other.place == item.place));
            for (side, way) in ways.iter_mut().enumerate() {
                *way &= beside[side].is_some() && (is_joined[side] || !is_joined[1 - side]);
            }
            if is_joined == [false, false] {
                loose.extend(item.number());
            }
        }
        let Some(first) = items.iter().find(|item| item.number().is_some()) else { return Ok(true) };
        if loose.len() > 2
            && 2 * loose.len() == items.len()
            && loose.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]))
        {
            let error = Error::ambiguous("these numbers may count the moves, or only number them").at(first.place);
            return Err(error.with_fix("join each count to its move, as in 2E, or leave the numbers out"));
        }
        if ways[0] == ways[1] {
            return Err(wrong("it is not clear which move each count belongs to", first.place));
        }
        Ok(ways[0])
    }
}

impl Item {
    pub(super) fn number(&self) -> Option<i64> {
        if let Token::Number(number) = self.token { Some(number) } else { None }
    }
}

/// `→` stands between positions or named moves, unless the route is in arrows.
pub(super) fn is_arrow_a_separator<'a>(words: impl Iterator<Item = &'a str> + Clone) -> bool {
    let mut symbols = words.clone().flat_map(str::chars);
    let has_names = symbols.clone().any(|symbol| symbol.is_alphabetic() && symbol != 'x' || "<>^".contains(symbol));
    let has_other_arrows = symbols.any(|symbol| symbol != '→' && arrow(symbol).is_some());
    let numbers =
        words.flat_map(|word| word.split(|symbol: char| !symbol.is_ascii_digit())).filter(|run| !run.is_empty());
    !has_other_arrows && (has_names || numbers.count() > 1)
}

/// Whether a word is moves but for one letter, as `EESQ` is. A name such as `Ben` or `BEN` is not.
pub(super) fn is_mistyped(word: &str) -> bool {
    let is_capitals = word.bytes().all(|byte| byte.is_ascii_uppercase());
    let is_small = word.len() > 4 && word.bytes().all(|byte| byte.is_ascii_lowercase());
    let strangers =
        |letters: &str| word.chars().filter(|letter| !letters.contains(letter.to_ascii_lowercase())).count();
    let repeats = || word.char_indices().any(|(at, letter)| word[..at].contains(letter));
    let is_like_moves = word.len() == 2 || word.len() > 5 || repeats();
    is_like_moves && (is_capitals || is_small) && ALPHABETS.into_iter().any(|letters| strangers(letters) == 1)
}

/// Whether a word that reads as moves is spelt like a name, as `Wes` is.
pub(super) fn is_like_a_name(word: &str) -> bool {
    let [first, rest @ ..] = word.as_bytes() else { return false };
    let has_capital = first.is_ascii_uppercase() && !rest.is_empty() && rest.iter().all(u8::is_ascii_lowercase);
    has_capital && named(&word.to_ascii_lowercase()).is_none()
}

fn arrow(symbol: char) -> Option<Direction> {
    ARROWS.iter().find(|(symbols, _)| symbols.contains(symbol)).map(|&(_, direction)| direction)
}

/// `None` if the word is no number and no moves.
pub(super) fn tokens(word: &str) -> Option<Vec<Token>> {
    // `2e2` is moves east, though `2.0e+00`, as NumPy writes it, is a number.
    if let Some(number) = whole_number(word).filter(|_| !word.contains(['e', 'E']) || word.contains(['.', '+'])) {
        return Some(vec![Token::Number(number)]);
    }
    // An emoji's arrow is followed by a selector.
    let word = word.to_ascii_lowercase().replace('\u{FE0F}', "");
    let has_count = word.contains(|symbol: char| symbol.is_ascii_digit());
    let mut tokens = Vec::new();
    let mut rest = word.as_str();
    while let Some(first) = rest.chars().next() {
        let length = rest.find(|symbol: char| symbol.is_ascii_digit() != first.is_ascii_digit()).unwrap_or(rest.len());
        let (run, after) = rest.split_at(length);
        if first.is_ascii_digit() {
            tokens.push(Token::Number(run.parse().unwrap_or(i64::MAX)));
        } else {
            let run = if has_count { run.trim_matches(['x', '×', '*']) } else { run };
            tokens.extend(directions(run)?.into_iter().map(Token::Move));
        }
        rest = after;
    }
    Some(tokens)
}

/// The direction that a whole word in lower case names.
pub(super) fn named(word: &str) -> Option<Direction> {
    Some(match word.replace('-', "").as_str() {
        "north" | "up" => North,
        "northeast" => NorthEast,
        "east" | "right" => East,
        "southeast" => SouthEast,
        "south" | "down" => South,
        "southwest" => SouthWest,
        "west" | "left" => West,
        "northwest" => NorthWest,
        _ => return None,
    })
}

fn directions(word: &str) -> Option<Vec<Direction>> {
    let letter = |letter| match letter {
        'n' | 'u' | '^' => Some(North),
        'e' | 'r' | '>' => Some(East),
        's' | 'd' | 'v' => Some(South),
        'w' | 'l' | '<' => Some(West),
        _ => arrow(letter),
    };
    let is_mixed = ALPHABETS.iter().all(|letters| word.contains(|letter| letters.contains(letter)));
    named(word)
        .map(|direction| vec![direction])
        .or_else(|| word.chars().map(letter).collect::<Option<_>>().filter(|_| !is_mixed))
}
