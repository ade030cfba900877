//! Blanks at the edges of a table, which may be padding or floor, and rows of unequal length.

use super::frame::is_margin_floor;
use super::legend::{Legend, Role};
use super::spacing::Spacing;
use super::table::{Row, Table};
use crate::base::error::{Error, Place, Result};
use crate::base::setting::Setting;
use crate::formats::account::Account;
use crate::formats::border::ring;
use crate::formats::guess::Guess;
use crate::formats::reader::Reader;
use crate::store::limits::check_tiles;

impl Table<'_> {
    fn is_wall(&self, legend: &Legend, x: usize, y: usize) -> bool {
        legend.role(self.code(x, y)) == Role::Wall
    }

    /// Whether a space could be floor: some are, or nothing else is.
    fn allows_blank_floor(&self, legend: &Legend) -> bool {
        let is_plain_floor = |code| legend.role(code) == Role::Floor(1) && !"o^>v<".contains(self.symbol(code));
        legend.role(b' ') != Role::Wall && (legend.has_blank_floor(self) || !self.codes().any(is_plain_floor))
    }

    /// Whether an outer wall, with a few gaps at most, shows where the maze ends.
    fn is_walled(&self, legend: &Legend) -> bool {
        let edge = || ring(self.width as u32, self.rows.len() as u32);
        let open = edge().filter(|at| !self.is_wall(legend, at.x as usize, at.y as usize)).count();
        let corners = [0, self.width - 1].into_iter().flat_map(|x| [(x, 0), (x, self.rows.len() - 1)]);
        let open_corners = corners.filter(|&(x, y)| !self.is_wall(legend, x, y)).count();
        self.width.min(self.rows.len()) > 2 && open_corners == 0 && 4 * open <= edge().count()
    }

    /// Whether spaces beyond the tiles could be tiles too: the floor is blank, and no outer wall says otherwise.
    fn has_doubtful_edges(&self, legend: &Legend) -> bool {
        self.allows_blank_floor(legend) && !self.is_walled(legend)
    }

    /// Whether the blanks that every row begins with are floor. People indent by an even number.
    pub(super) fn is_indent_floor(&self, legend: &Legend, reader: &Reader) -> bool {
        if self.indent == 0 || self.spacing != Spacing::Packed || !self.has_doubtful_edges(legend) {
            return false;
        }
        let is_floor = self.indent % 2 == 1 && self.uneven_row().is_none() && !self.has_tab_indent();
        is_margin_floor("indent", "the spaces that all rows begin with", is_floor, reader)
    }

    /// Whether every second column is floor, and not just a space between tiles.
    pub(super) fn are_separators_floor(&self, legend: &Legend, reader: &Reader) -> bool {
        let question = "every second column may be a space between tiles, or floor";
        self.spacing == Spacing::Alternate
            && self.has_doubtful_edges(legend)
            && reader.guess(Guess::new("spaces", ["separators", "floor"], question))
    }

    /// Refuses short rows, unless they are rows whose trailing spaces were trimmed.
    pub(super) fn settle_width(
        &mut self,
        is_exact: bool,
        legend: &Legend,
        reader: &Reader,
        account: &mut Account,
    ) -> Result<()> {
        self.check_alignment()?;
        let height = self.rows.len();
        let open_on_right = (0..height).filter(|&y| !self.is_wall(legend, self.width - 1, y)).count();
        let may_pad =
            legend.has_blank_floor(self) || self.codes().all(|code| !matches!(legend.role(code), Role::Floor(_)));
        let short = (0..height).find(|&y| self.rows[y].codes.len() < self.width);
        let is_cut = |y: usize| y + 1 == height && open_on_right == 1 && self.rows[y].codes.len() + 1 < self.width;
        let is_faulty = reader.strict || short.is_some_and(|y| !may_pad || is_cut(y));
        if let Some(error) = self.uneven_row().filter(|_| is_faulty) {
            return Err(error);
        }
        if let Some(y) = short {
            account.warn(format!("short rows, such as line {}, were filled out with floor", self.rows[y].line.0));
        }
        let shortest = self.rows.iter().map(|row| row.codes.len()).min().unwrap_or(0);
        let is_doubtful = self.has_doubtful_edges(legend);
        match self.spacing {
            Spacing::Packed | Spacing::Quoted(_) if shortest > self.width && self.uneven_row().is_none() => {
                let is_floor = match is_exact {
                    true => self.allows_blank_floor(legend),
                    false => is_doubtful && is_margin_floor("padding", "the spaces that all rows end in", true, reader),
                };
                self.width = if is_floor { shortest } else { self.width };
            }
            Spacing::Delimited(_) if shortest > self.width && is_doubtful && legend.has_blank_floor(self) => {
                let is_floor = is_margin_floor("padding", "the empty fields that all rows end in", false, reader);
                self.width = if is_floor { shortest } else { self.width };
            }
            _ => {}
        }
        check_tiles(self.width as u64, height as u64).map(drop)
    }

    /// Refuses a row that is as long as most others, and is pushed to one side of them.
    fn check_alignment(&self) -> Result<()> {
        let extent =
            |row: &Row<'_>| (row.codes.len() - row.codes.trim_ascii_start().len(), row.codes.trim_ascii().len());
        let (indent, length) = extent(&self.rows[self.rows.len() / 2]);
        let (indent, length) = match self.rows.iter().filter(|row| extent(row) == (indent, length)).count() {
            1 => extent(&self.rows[0]),
            _ => (indent, length),
        };
        let is_usual = 2 * self.rows.iter().filter(|row| extent(row) == (indent, length)).count() > self.rows.len();
        let pushed = self.rows.iter().find(|row| extent(row).1 == length && extent(row).0 != indent);
        match pushed.filter(|_| is_usual && length > 2 && self.uneven_row().is_some()) {
            Some(row) => Err(Error::malformed("this row is not indented as the others are")
                .at(Place::Line(row.line.0))
                .with_fix("line it up with them")),
            None => Ok(()),
        }
    }

    /// An empty line among the rows is a stray, or a corridor whose spaces were trimmed.
    pub(super) fn settle_empty_line(
        &mut self,
        line: usize,
        legend: &Legend,
        reader: &Reader,
        account: &mut Account,
    ) -> Result<()> {
        let has_floor = self.codes().any(|code| legend.role(code) != Role::Wall);
        let is_open_at_side = |&y: &usize| !self.is_wall(legend, 0, y) || !self.is_wall(legend, self.width - 1, y);
        let open_sides = (0..self.rows.len()).filter(is_open_at_side).count();
        let is_corridor = if !has_floor || reader.floor.as_ref().is_some_and(|floor| floor.contains(' ')) {
            true
        } else if !legend.has_blank_floor(self) || open_sides <= 2 {
            false
        } else {
            let floor = legend.setting(self, |role| role == Role::Floor(1));
            let guess = Guess::new("empty-line", ["stray", "corridor"], "this empty line may be a corridor or a stray");
            let fix = format!("delete it, or name the floor as {floor} to make it a corridor");
            reader.guess(guess.at(Place::Line(line)).settled_by(fix, &[Setting::Floor]))
        };
        if is_corridor {
            return self.restore_empty_lines();
        }
        account.skip(format!("the empty line {line}"));
        Ok(())
    }
}
