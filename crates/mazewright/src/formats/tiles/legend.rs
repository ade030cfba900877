//! What each symbol of a table stands for. Only its symbols and its border decide, never whether it can be solved.

use super::table::Table;
use crate::base::error::{Error, Result};
use crate::base::geometry::Point;
use crate::base::names::list;
use crate::base::setting::settings;
use crate::formats::ends::{choose_letters, ring, runs};
use crate::formats::reader::Reader;

/// Symbols that are walls, the surest first.
const WALLS: &str = "#█■⬛%▓◼▇🧱＃Xx*@Ww";
/// Symbols that are floor wherever they stand.
const FLOORS: &str = " .□⬜·◻░\u{3000}";
/// Symbols that are floor if nothing else is.
const LIKELY_FLOORS: &str = "-_Oo";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Wall,
    /// With its cost.
    Floor(u8),
    Start,
    Goal,
}

/// By code. A code that does not occur is floor, which is what the padding of a short row needs.
pub(super) struct Legend([Option<Role>; 256]);

impl Legend {
    pub(super) fn work_out(table: &Table<'_>, reader: &Reader, has_size_line: bool) -> Result<Self> {
        let mut legend = Self([None; 256]);
        legend.assign(table, |symbol| {
            let is_mark = "SG".contains(symbol) && reader.cost_of(symbol).is_none();
            match reader.says_open(symbol)? {
                true => (!is_mark).then(|| Role::Floor(reader.cost_of(symbol).unwrap_or(1))),
                false => Some(Role::Wall),
            }
        });
        if reader.digit_costs && legend.unknown(table).any(|code| code == b'0') {
            return Err(Error::invalid("a tile cannot have a cost of 0")
                .at(table.first_place(b'0'))
                .with_fix("costs run from 1 to 9; if 0 is a wall, say so")
                .with_settings(settings!(Wall)));
        }
        legend.find_marks(table);
        match (&reader.wall, &reader.floor) {
            (Some(_), None) => legend.assign(table, |_| Some(Role::Floor(1))),
            (None, Some(_)) => legend.assign(table, |_| Some(Role::Wall)),
            (Some(_), Some(_)) => {}
            (None, None) => legend.find_tiles(table, has_size_line)?,
        }
        match legend.unknown(table).min_by_key(|&code| table.counts[usize::from(code)]) {
            Some(code) => Err(Error::ambiguous(format!("it is not clear what {:?} stands for", table.symbol(code)))
                .at(table.first_place(code))
                .with_fix("name the symbols that are wall or floor, or give it a cost")
                .with_settings(settings!(Wall, Floor, Cost))),
            None => Ok(legend),
        }
    }

    #[inline]
    pub(super) fn role(&self, code: u8) -> Role {
        self.0[usize::from(code)].unwrap_or(Role::Floor(1))
    }

    pub(super) fn has_blank_floor(&self, table: &Table<'_>) -> bool {
        table.counts[usize::from(b' ')] > 0 && self.role(b' ') != Role::Wall
    }

    /// The walls and the floors, for a person.
    pub(super) fn describe(&self, table: &Table<'_>) -> (String, String) {
        let those = |wanted: fn(Role) -> bool| {
            let symbols = list(
                table.codes().filter(|&code| wanted(self.role(code))).map(|code| format!("{:?}", table.symbol(code))),
            );
            if symbols.is_empty() { "nothing".into() } else { symbols }
        };
        (those(|role| role == Role::Wall), those(|role| matches!(role, Role::Floor(_))))
    }

    fn unknown<'a>(&'a self, table: &'a Table<'_>) -> impl Iterator<Item = u8> + Clone + 'a {
        table.codes().filter(|&code| self.0[usize::from(code)].is_none())
    }

    fn has(&self, wanted: fn(Role) -> bool) -> bool {
        self.0.iter().flatten().any(|&role| wanted(role))
    }

    /// How often a symbol that has no role yet occurs.
    fn count(&self, table: &Table<'_>, symbol: char) -> usize {
        self.unknown(table).find(|&code| table.symbol(code) == symbol).map_or(0, |code| table.counts[usize::from(code)])
    }

    /// Offers a role to each symbol that has none.
    fn assign(&mut self, table: &Table<'_>, role: impl Fn(char) -> Option<Role>) {
        for code in table.codes() {
            let known = &mut self.0[usize::from(code)];
            *known = known.or_else(|| role(table.symbol(code)));
        }
    }

    fn give(&mut self, table: &Table<'_>, symbols: &str, role: Role) {
        self.assign(table, |symbol| symbols.contains(symbol).then_some(role));
    }

    fn find_marks(&mut self, table: &Table<'_>) {
        let count = |symbol| self.count(table, symbol);
        let (mut start, mut goal) = choose_letters(|letter| count(letter) > 0);
        let is_pacman = table.counts[usize::from(b'%')] > 0 && start == Some('P') && count(' ') > 0 && count('.') > 0;
        let is_binary = table.counts[usize::from(b'0')] + table.counts[usize::from(b'1')] > 0
            && ('4'..='9').all(|digit| count(digit) == 0);
        if is_pacman {
            // There `G` is a ghost, and the goal is the only food.
            goal = (count('.') == 1).then_some('.');
            self.give(table, "Go", Role::Floor(1));
        } else if start.is_none() && goal.is_none() && is_binary && count('2') == 1 && count('3') > 0 {
            start = Some('2');
            goal = Some('3');
        }
        self.assign(table, |symbol| match Some(symbol.to_ascii_uppercase()) {
            letter if letter == start => Some(Role::Start),
            letter if letter == goal => Some(Role::Goal),
            _ => None,
        });
    }

    fn find_tiles(&mut self, table: &Table<'_>, has_size_line: bool) -> Result<()> {
        let is_floor = |role| matches!(role, Role::Floor(_));
        let is_wall = |role| role == Role::Wall;
        if let Some(wall) = WALLS.chars().find(|&symbol| self.count(table, symbol) > 0) {
            self.assign(table, |symbol| (symbol.eq_ignore_ascii_case(&wall)).then_some(Role::Wall));
        }
        // Where the floor is blank, a line of `o` is a route that has been drawn in.
        if self.has(is_wall) && self.count(table, '.') == 0 {
            self.give(table, "o", Role::Floor(1));
        }
        self.give(table, FLOORS, Role::Floor(1));
        let only_unknown = |legend: &Self| legend.unknown(table).next().filter(|_| legend.unknown(table).count() == 1);
        if let Some(code) = only_unknown(self).filter(|_| !self.has(is_floor)) {
            let symbol = table.symbol(code);
            if LIKELY_FLOORS.contains(symbol) || self.has(is_wall) && "01".contains(symbol) {
                self.0[usize::from(code)] = Some(Role::Floor(1));
            }
        }

        let unknown: Vec<u8> = self.unknown(table).collect();
        if self.has(is_wall) || unknown.is_empty() || unknown.len() + usize::from(self.has(is_floor)) > 2 {
            return Ok(());
        }
        let width = table.width as u32;
        let height = table.rows.len() as u32;
        let code_at = |at: Point| table.code(at.x as usize, at.y as usize);
        let corners = [(0, 0), (width - 1, height - 1), (width - 1, 0), (0, height - 1)].map(|at| code_at(at.into()));
        let has_marks = self.has(|role| role == Role::Start || role == Role::Goal);
        let is_border = |code: u8| {
            let gaps = runs(ring(width, height), |at| code_at(at) != code);
            let open: usize = gaps.iter().map(Vec::len).sum();
            // A size line and no marks suggest a matrix with no border, unless its gaps are a way in and a way out.
            let is_door = |gap: &Vec<Point>| {
                code_at(Point::new(gap[0].x.clamp(1, width - 2), gap[0].y.clamp(1, height - 2))) != code
            };
            let is_enough =
                || gaps.len() <= 2 && (has_marks || !has_size_line || gaps.len() != 1 && gaps.iter().all(is_door));
            width.min(height) > 2 && corners == [code; 4] && is_enough() && 4 * open <= ring(width, height).count()
        };
        let wall = match corners[0] {
            corner if unknown.contains(&corner) && is_border(corner) => Some(corner),
            corner if unknown.contains(&corner) && has_size_line && corner == corners[1] && !has_marks => {
                unknown.iter().copied().find(|&code| code != corner)
            }
            _ if unknown.len() == 2 => {
                let [first, second] = [unknown[0], unknown[1]].map(|code| table.symbol(code));
                return Err(Error::ambiguous(format!(
                    "either {first:?} or {second:?} could be the wall: neither forms a solid border"
                ))
                .with_fix("say which one it is")
                .with_settings(settings!(Wall)));
            }
            _ => return Ok(()),
        };
        for &code in &unknown {
            self.0[usize::from(code)] = Some(if Some(code) == wall { Role::Wall } else { Role::Floor(1) });
        }
        Ok(())
    }
}
