//! What each symbol of a table stands for. Only its symbols and its border decide, never whether it can be solved.

use std::collections::HashSet;

use super::key::Key;
use super::names::{INFINITY, NAN, named_by};
use super::spacing::Spacing;
use super::table::{HIGH_COST, Table};
use crate::base::error::{Error, Result};
use crate::base::geometry::{Direction, Point};
use crate::base::names::list;
use crate::base::setting::Setting;
use crate::formats::account::Account;
use crate::formats::border::{ring, runs};
use crate::formats::ends::choose_letters;
use crate::formats::guess::Guess;
use crate::formats::reader::Reader;

/// Symbols that are walls, the surest first.
const WALLS: &str = "#█■⬛%▓◼▇🧱Xx*@Ww";
/// Those that are hardly ever anything else.
const SURE_WALLS: &str = "#█■⬛▓";
/// Symbols that are floor wherever they stand.
const FLOORS: &str = " .□⬜·◻░\u{3000}";
/// Symbols that are floor if nothing else is.
const LIKELY_FLOORS: &str = "-_Oo";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Wall,
    /// With its cost.
    Floor(u16),
    Start,
    Goal,
}

pub(super) struct Legend {
    /// By code. A code that does not occur is floor, which is what the padding of a short row needs.
    roles: [Option<Role>; 256],
    /// The wall and the floor, if nothing but the border told them apart.
    pub(super) told_by_border: Option<[u8; 2]>,
}

impl Legend {
    pub(super) fn work_out(
        table: &Table<'_>,
        key: &Key,
        reader: &Reader,
        has_size_line: bool,
        account: &mut Account,
    ) -> Result<Self> {
        let mut legend = Self { roles: [None; 256], told_by_border: None };
        let absent = legend.follow_settings(table, reader, account)?;
        legend.give(table, &INFINITY.to_string(), Role::Wall);
        if key.covered.is_some() {
            legend.give(table, "o", Role::Floor(1));
        }
        if reader.digit_costs {
            legend.settle_missing_costs(table, reader);
            legend.check_costs(table, reader)?;
        }
        legend.find_marks(table, reader, account);
        match (&reader.wall, &reader.floor) {
            (Some(_), None) => legend.give_the_rest(table, Role::Floor(1), absent, reader)?,
            (None, Some(_)) => legend.give_the_rest(table, Role::Wall, absent, reader)?,
            (Some(_), Some(_)) => {}
            (None, None) => legend.find_tiles(table, has_size_line, reader, account)?,
        }
        let Some(rarest) = legend.unknown(table).min_by_key(|&code| table.counts[usize::from(code)]) else {
            return Ok(legend);
        };
        let walls = legend.setting(table, |role| role == Role::Wall);
        let floor = legend.setting(table, |role| role == Role::Floor(1));
        let unknown = list(legend.unknown(table).take(12).map(|code| table.quoted(code)));
        let so_far = |known: &str| if known == "\"\"" { String::new() } else { format!(" (so far {known})") };
        let fix = match (&reader.wall, &reader.floor) {
            (None, None) => format!("name all the walls{} or all the floor{}", so_far(&walls), so_far(&floor)),
            _ => "add to the walls or the floor".into(),
        };
        Err(Error::ambiguous(format!("it is not clear what {} stands for", table.quoted(rarest)))
            .at(table.first_place(rarest))
            .with_fix(format!("for {unknown}: {fix}, or give a cost"))
            .with_settings(&[Setting::Wall, Setting::Floor, Setting::Cost]))
    }

    /// Gives the roles that the settings name. Returns what is wrong with any setting that names nothing here.
    fn follow_settings(&mut self, table: &Table<'_>, reader: &Reader, account: &mut Account) -> Result<Option<String>> {
        let mut absent = None;
        let is_packed = table.spacing == Spacing::Packed;
        let mut named = |setting: &Option<String>, what: &str| {
            let Some(setting) = setting else { return Vec::new() };
            let names = named_by(setting, is_packed, table.has_long_names());
            let codes: Vec<u8> = table.codes().filter(|&code| names.contains(&table.name(code))).collect();
            if codes.is_empty() && !setting.is_empty() {
                let tiles = list(table.codes().take(12).map(|code| table.quoted(code)));
                let fault = format!("{setting:?} was named as {what}, and the map has no such tile: it has {tiles}");
                account.warn(&fault);
                absent = Some(fault);
            }
            codes
        };
        let walls = named(&reader.wall, "wall");
        let floor = named(&reader.floor, "floor");
        for code in table.codes() {
            let symbol = table.symbol(code);
            let is_floor = floor.contains(&code) && !"SG".contains(symbol) || reader.way_of(symbol).is_some();
            self.roles[usize::from(code)] =
                match if walls.contains(&code) { None } else { reader.whole_cost_of(symbol)? } {
                    _ if walls.contains(&code) => Some(Role::Wall),
                    Some(cost) => Some(Role::Floor(cost)),
                    None if code == HIGH_COST => Some(Role::Floor(u16::MAX)),
                    None => is_floor.then_some(Role::Floor(1)),
                };
        }
        let has_digits = table.codes().any(|code| code == HIGH_COST || (b'1'..=b'9').contains(&code));
        reader.check_costs_occur(|symbol| table.codes().any(|code| table.symbol(code) == symbol), has_digits, account);
        Ok(absent)
    }

    /// Among costs, `nan` is a wall. Some programs save it as an empty field.
    fn settle_missing_costs(&mut self, table: &Table<'_>, reader: &Reader) {
        let guess = || Guess::may_be_wall("empty", "the empty fields");
        let is_table = matches!(table.spacing, Spacing::Delimited(_));
        for code in self.unknown(table).collect::<Vec<_>>() {
            if table.name(code) == NAN
                || code == b' ' && is_table && self.usual_wall(table).is_none() && reader.guess(guess())
            {
                self.roles[usize::from(code)] = Some(Role::Wall);
            }
        }
    }

    /// Refuses a number that can be no cost.
    fn check_costs(&self, table: &Table<'_>, reader: &Reader) -> Result<()> {
        let is_number = |&code: &u8| code == b'0' || table.symbol(code) == '\0';
        let Some(code) = self.unknown(table).find(is_number) else { return Ok(()) };
        let name = table.name(code);
        let usual_wall = self.usual_wall(table).filter(|_| reader.wall.is_none()).map(String::from);
        let named = table.codes().filter(|&code| self.role(code) == Role::Wall).map(|code| table.name(code));
        let walls = as_setting(table, named.chain(usual_wall).chain([name.clone()]));
        let cost = name.parse().unwrap_or(f64::NAN);
        Err(Error::invalid(format!("a tile cannot have a cost of {name}"))
            .at(table.first_place(code))
            .with_fix(format!("{}; if {name} is a wall, name the walls as {walls}", reader.advice_on_cost(cost)))
            .with_settings(if cost > 0.0 { &[Setting::Scale, Setting::Wall] } else { &[Setting::Wall] }))
    }

    /// Where only the walls or only the floor is named, the rest is the other, unless it looks like what was named.
    fn give_the_rest(&mut self, table: &Table<'_>, role: Role, absent: Option<String>, reader: &Reader) -> Result<()> {
        let rest: Vec<u8> = self.unknown(table).filter(|&code| table.name(code) != NAN).collect();
        let usual = if role == Role::Wall { WALLS } else { FLOORS };
        if let Some(fault) = absent.filter(|_| rest.iter().any(|&code| !usual.contains(table.symbol(code)))) {
            return Err(Error::of_setting(fault, "name tiles that it has", &[Setting::Wall, Setting::Floor]));
        }
        let has_usual_wall = self.usual_wall(table).is_some();
        for code in rest {
            let symbol = table.symbol(code);
            let subject = if symbol == ' ' { "space".into() } else { table.name(code) };
            let what = format!("{}, which was not named,", table.quoted(code));
            let (guess, other) = match role {
                Role::Wall if FLOORS.contains(symbol) || has_usual_wall && LIKELY_FLOORS.contains(symbol) => {
                    (Some(Guess::may_be_floor(subject, &what)), Role::Floor(1))
                }
                Role::Floor(_) if SURE_WALLS.contains(symbol) => (Some(Guess::may_be_wall(subject, &what)), Role::Wall),
                _ => (None, role),
            };
            let guess = guess
                .map(|guess| guess.settled_by("name it too, as one or the other", &[Setting::Wall, Setting::Floor]));
            self.roles[usize::from(code)] =
                Some(if guess.is_some_and(|guess| reader.guess(guess)) { other } else { role });
        }
        Ok(())
    }

    pub(super) fn swap(&mut self, one: u8, other: u8) {
        self.roles.swap(one.into(), other.into());
    }

    /// The tiles of some roles, as a setting that would name them.
    pub(super) fn setting(&self, table: &Table<'_>, wanted: fn(Role) -> bool) -> String {
        let codes = table.codes().filter(|&code| self.roles[usize::from(code)].is_some_and(wanted));
        as_setting(table, codes.map(|code| table.name(code)))
    }

    #[inline]
    pub(super) fn role(&self, code: u8) -> Role {
        self.roles[usize::from(code)].unwrap_or(Role::Floor(1))
    }

    pub(super) fn has_blank_floor(&self, table: &Table<'_>) -> bool {
        table.counts[usize::from(b' ')] > 0 && self.role(b' ') != Role::Wall
    }

    /// The walls and the floors, for a person.
    pub(super) fn describe(&self, table: &Table<'_>) -> (String, String) {
        let those = |wanted: fn(Role) -> bool| {
            let symbols = list(table.codes().filter(|&code| wanted(self.role(code))).map(|code| table.quoted(code)));
            if symbols.is_empty() { "nothing".into() } else { symbols }
        };
        (those(|role| role == Role::Wall), those(|role| matches!(role, Role::Floor(_))))
    }

    fn unknown<'a>(&'a self, table: &'a Table<'_>) -> impl Iterator<Item = u8> + Clone + 'a {
        table.codes().filter(|&code| self.roles[usize::from(code)].is_none())
    }

    fn has(&self, wanted: fn(Role) -> bool) -> bool {
        self.roles.iter().flatten().any(|&role| wanted(role))
    }

    /// How often a symbol that has no role yet occurs.
    fn count(&self, table: &Table<'_>, symbol: char) -> usize {
        self.unknown(table).find(|&code| table.symbol(code) == symbol).map_or(0, |code| table.counts[usize::from(code)])
    }

    /// Offers a role to each symbol that has none.
    fn assign(&mut self, table: &Table<'_>, role: impl Fn(char) -> Option<Role>) {
        for code in table.codes() {
            let known = &mut self.roles[usize::from(code)];
            *known = known.or_else(|| role(table.symbol(code)));
        }
    }

    fn give(&mut self, table: &Table<'_>, symbols: &str, role: Role) {
        self.assign(table, |symbol| symbols.contains(symbol).then_some(role));
    }

    fn find_marks(&mut self, table: &Table<'_>, reader: &Reader, account: &mut Account) {
        let count = |symbol| self.count(table, symbol);
        let (mut start, mut goal) = choose_letters(|letter| count(letter) > 0);
        let is_pacman = table.counts[usize::from(b'%')] > 0 && start == Some('P') && count(' ') > 0 && count('.') > 0;
        let is_binary = table.counts[usize::from(b'0')] + table.counts[usize::from(b'1')] > 0
            && ('4'..='9').all(|digit| count(digit) == 0);
        if is_pacman {
            // There `G` is a ghost, and the goal is the only food.
            goal = (count('.') == 1).then_some('.');
            let guess = Guess::new("G", ["ghost", "goal"], "'G' may be a ghost, as in a Pac-Man layout, or the goal");
            if count('G') > 0 && reader.guess(guess) {
                goal = Some('G');
            } else if count('G') > 0 {
                account.skip("the ghosts");
                self.give(table, "G", Role::Floor(1));
            }
            self.give(table, "o", Role::Floor(1));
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

    fn usual_wall(&self, table: &Table<'_>) -> Option<char> {
        WALLS.chars().find(|&symbol| self.count(table, symbol) > 0)
    }

    /// Whether a line of `o` leads from the start to a goal, and holds every `o` there is.
    fn is_route_drawn(&self, table: &Table<'_>) -> bool {
        let code_at = |at: Point| table.rows.get(at.y as usize).and_then(|row| row.codes.get(at.x as usize)).copied();
        let role_at = |at: Point| code_at(at).map(|code| self.role(code));
        let all = Point::all(table.width as u32, table.rows.len() as u32);
        let mut waiting: Vec<Point> = all.filter(|&at| role_at(at) == Some(Role::Start)).collect();
        let mut trail = HashSet::new();
        let mut arrives = false;
        while let Some(from) = waiting.pop() {
            for at in Direction::ALL.map(|way| from.step(way)) {
                arrives |= role_at(at) == Some(Role::Goal);
                // Arrows show through a route.
                if code_at(at).is_some_and(|code| b"o^>v<".contains(&code)) && trail.insert(at) {
                    waiting.push(at);
                }
            }
        }
        arrives && trail.iter().filter(|&&at| code_at(at) == Some(b'o')).count() == table.counts[usize::from(b'o')]
    }

    fn find_tiles(
        &mut self,
        table: &Table<'_>,
        has_size_line: bool,
        reader: &Reader,
        account: &mut Account,
    ) -> Result<()> {
        let is_floor = |role| matches!(role, Role::Floor(_));
        let is_wall = |role| role == Role::Wall;
        if let Some(wall) = self.usual_wall(table) {
            self.assign(table, |symbol| (symbol.eq_ignore_ascii_case(&wall)).then_some(Role::Wall));
        }
        let has_other_floor = self.has(is_floor) || FLOORS.chars().any(|symbol| self.count(table, symbol) > 0);
        if self.count(table, 'o') > 0 && (has_other_floor || self.has(is_wall)) {
            let guess = Guess::may_be_wall("o", "'o', which is no route from the start to a goal,");
            let guess = guess
                .at(table.first_place(b'o'))
                .settled_by("name it as one or the other", &[Setting::Wall, Setting::Floor]);
            let blocks = has_other_floor && !self.is_route_drawn(table) && reader.guess(guess);
            account.skip("the route that is drawn with 'o'");
            self.give(table, "o", if blocks { Role::Wall } else { Role::Floor(1) });
        }
        self.give(table, FLOORS, Role::Floor(1));
        let only_unknown = |legend: &Self| legend.unknown(table).next().filter(|_| legend.unknown(table).count() == 1);
        if let Some(code) = only_unknown(self).filter(|_| !self.has(is_floor)) {
            let symbol = table.symbol(code);
            if LIKELY_FLOORS.contains(symbol) || self.has(is_wall) && "01".contains(symbol) {
                self.roles[usize::from(code)] = Some(Role::Floor(1));
            }
        }

        let mut unknown: Vec<u8> = self.unknown(table).collect();
        // Letters among 0s and 1s are things that lie about, which are asked after by themselves.
        if unknown.starts_with(b"01") && unknown[2..].iter().all(u8::is_ascii_alphabetic) {
            unknown.truncate(2);
        }
        if let Some(nan) = unknown.iter().position(|&code| table.name(code) == NAN)
            && unknown.len() + usize::from(self.has(is_floor)) == 2
        {
            self.roles[usize::from(unknown[nan])] = Some(Role::Wall);
            self.assign(table, |_| Some(Role::Floor(1)));
            return Ok(());
        }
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
                let [first, second] = [unknown[0], unknown[1]].map(|code| table.quoted(code));
                return Err(Error::ambiguous(format!(
                    "either {first} or {second} could be the wall: neither forms a solid border"
                ))
                .with_fix("say which one it is")
                .with_settings(&[Setting::Wall]));
            }
            _ => return Ok(()),
        };
        // The contests' size line has its own convention.
        let floor = unknown.iter().copied().find(|&code| code != corners[0]);
        self.told_by_border = wall.filter(|&wall| wall == corners[0]).zip(floor).map(<[u8; 2]>::from);
        for &code in &unknown {
            self.roles[usize::from(code)] = Some(if Some(code) == wall { Role::Wall } else { Role::Floor(1) });
        }
        Ok(())
    }
}

/// Names of tiles, written as a setting that names them.
fn as_setting(table: &Table<'_>, names: impl Iterator<Item = String>) -> String {
    format!("{:?}", names.collect::<Vec<_>>().join(if table.has_long_names() { "," } else { "" }))
}
