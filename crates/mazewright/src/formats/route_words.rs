//! The words of a written route: the numbers of positions, or moves that may have counts.

use super::lines::{excerpt, numbered, whole_number};
use crate::base::error::{Error, Place, Result};
use crate::base::geometry::Direction::{self, *};

pub(super) const FIX: &str =
    "write positions as X,Y pairs, or moves as the letters N E S W or U D L R, as in EES or 2E S";

/// A count could otherwise ask for any amount of memory.
const MOST_COUNTED: i64 = 10_000_000;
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
enum Token {
    Number(i64),
    Move(Direction),
}

struct Item {
    token: Token,
    /// The number of the word that it is part of.
    word: usize,
    place: Place,
}

pub(super) struct Words(Vec<Item>);

fn wrong(cause: impl Into<String>, place: Place) -> Error {
    Error::malformed(cause.into()).at(place).with_fix(FIX)
}

impl Words {
    pub(super) fn read(content: &str) -> Result<Self> {
        let arrow_separates = is_arrow_a_separator(content);
        let separates =
            |symbol: char| symbol.is_whitespace() || ",;:()[]\"'".contains(symbol) || arrow_separates && symbol == '→';
        let mut items = Vec::new();
        for (line, text) in numbered(content) {
            let text = text.replace("->", "  ");
            let mut column = 1;
            for word in text.split(separates) {
                let place = Place::LineAndColumn(line, column);
                let tokens =
                    tokens(word).ok_or_else(|| wrong(format!("{} is no position or move", excerpt(word)), place))?;
                let number = items.len();
                items.extend(tokens.into_iter().map(|token| Item { token, word: number, place }));
                column += word.chars().count() + 1;
            }
        }
        Ok(Self(items))
    }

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
            let is_joined = beside.map(|other| other.is_some_and(|other| other.word == item.word));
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
    fn number(&self) -> Option<i64> {
        if let Token::Number(number) = self.token { Some(number) } else { None }
    }
}

/// `→` stands between positions or named moves, unless the route is in arrows.
fn is_arrow_a_separator(content: &str) -> bool {
    let has_names = content.chars().any(|symbol| symbol.is_alphabetic() && symbol != 'x' || "<>^".contains(symbol));
    let has_other_arrows = content.chars().any(|symbol| symbol != '→' && arrow(symbol).is_some());
    let numbers = content.split(|symbol: char| !symbol.is_ascii_digit()).filter(|run| !run.is_empty()).count();
    !has_other_arrows && (has_names || numbers > 1)
}

fn arrow(symbol: char) -> Option<Direction> {
    ARROWS.iter().find(|(symbols, _)| symbols.contains(symbol)).map(|&(_, direction)| direction)
}

fn tokens(word: &str) -> Option<Vec<Token>> {
    // `2e2` is moves east, though `2.0e+00`, as NumPy writes it, is a number.
    if let Some(number) = whole_number(word).filter(|_| !word.contains(['e', 'E']) || word.contains('.')) {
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

fn directions(word: &str) -> Option<Vec<Direction>> {
    let named =
        Direction::ALL.into_iter().find(|direction| direction.to_string().replace('-', "") == word.replace('-', ""));
    let letter = |letter| match letter {
        'n' | 'u' | '^' => Some(North),
        'e' | 'r' | '>' => Some(East),
        's' | 'd' | 'v' => Some(South),
        'w' | 'l' | '<' => Some(West),
        _ => arrow(letter),
    };
    let word = if ["up", "down", "left", "right"].contains(&word) { &word[..1] } else { word };
    named.map(|direction| vec![direction]).or_else(|| word.chars().map(letter).collect())
}
