//! The other ways in which a level's file can be read. An answer stands only if it is the same in each.

use super::Level;
use crate::base::error::{Error, ErrorKind, Result};

/// Another reading of a level's file.
#[derive(Clone, Debug)]
pub(crate) struct Rival {
    /// `None` if that reading leaves the map unknown, so that no answer stands.
    pub(crate) level: Option<Level>,
    /// The question that tells the two apart.
    pub(crate) doubt: Error,
}

impl Rival {
    /// What `question` gives for this reading. `None` rules the reading out, as a start inside a wall does.
    ///
    /// # Errors
    /// The doubt, if this reading has no answer for lack of another choice.
    pub(crate) fn ask<'a, T>(&'a self, question: impl FnOnce(&'a Level) -> Option<T>) -> Result<Option<T>> {
        let level = self.level.as_ref().ok_or_else(|| self.doubt.clone())?;
        match question(level) {
            None if level.ends().is_err_and(|error| error.kind() == ErrorKind::Ambiguous) => Err(self.doubt.clone()),
            answer => Ok(answer),
        }
    }
}

impl Level {
    /// The questions that its file leaves open. [`Reader::assume`](crate::Reader::assume) settles each.
    ///
    /// Such a level has several readings, and shows the likeliest. A route is found only if it is right in all of them.
    /// Whatever needs the whole map, as [`to_grid`](Self::to_grid) and writing do, fails with the first doubt.
    ///
    /// ```
    /// use mazewright::{Level, Reader};
    ///
    /// let text = "0 0 0 0 0\n0 2 1 3 0\n0 0 1 0 0\n0 0 0 0 0";
    /// let level: Level = text.parse()?;
    /// let doubt = level.query()?.solve(&level).unwrap_err();
    /// assert_eq!(doubt.assumptions(), ["0=wall", "0=floor"]);
    ///
    /// let level = Reader::new().assume("0=floor").read(text.as_bytes())?.into_level();
    /// assert_eq!(level.query()?.solve(&level)?.route().map(|route| route.steps()), Some(4));
    /// # Ok::<(), mazewright::Error>(())
    /// ```
    pub fn doubts(&self) -> Vec<&Error> {
        let mut doubts = Vec::new();
        for rival in &self.rivals {
            if !doubts.contains(&&rival.doubt) {
                doubts.push(&rival.doubt);
            }
        }
        doubts
    }

    /// Refuses a level that has any [doubts](Self::doubts).
    ///
    /// # Errors
    /// The first of them.
    pub fn check_settled(&self) -> Result<()> {
        self.rivals.first().map_or(Ok(()), |rival| Err(rival.doubt.clone()))
    }

    /// Refuses a question whose answer depends on how the file is read.
    ///
    /// `question` is put to each reading, as a level with no doubts, and to none if there is only one. It returns
    /// `None` where it makes no sense, as when its start is inside a wall, and that rules a less likely reading out.
    ///
    /// # Errors
    /// The first [doubt](Self::doubts) that changes the answer.
    pub fn check_readings_agree<T: PartialEq>(&self, mut question: impl FnMut(&Level) -> Option<T>) -> Result<()> {
        if self.rivals.is_empty() {
            return Ok(());
        }
        let answer = question(&self.clone().likeliest());
        for rival in &self.rivals {
            if rival.ask(&mut question)?.is_some_and(|other| Some(other) != answer) {
                return Err(rival.doubt.clone());
            }
        }
        Ok(())
    }

    /// The level without its [doubts](Self::doubts), as it is likeliest to be meant.
    #[must_use]
    pub fn likeliest(mut self) -> Self {
        self.rivals.clear();
        self
    }

    /// Makes the same change to each reading. A less likely one that refuses it is ruled out.
    ///
    /// # Errors
    /// If the likeliest reading refuses it.
    pub fn change_each_reading<E>(mut self, change: impl Fn(Level) -> Result<Level, E>) -> Result<Level, E> {
        let rivals = std::mem::take(&mut self.rivals);
        let mut changed = change(self)?;
        for Rival { level, doubt } in rivals {
            if let Ok(level) = level.map(&change).transpose() {
                changed.add_rival(Rival { level, doubt });
            }
        }
        Ok(changed)
    }

    /// Keeps another reading, unless it is no different from one that is known.
    pub(crate) fn add_rival(&mut self, rival: Rival) {
        let is_known =
            |level: &Level| level == self || self.rivals.iter().any(|known| known.level.as_ref() == Some(level));
        if !rival.level.as_ref().is_some_and(is_known) {
            self.rivals.push(rival);
        }
    }

    /// Refuses a level whose readings differ in more than their ends and their moves.
    pub(crate) fn check_map_is_settled(&self) -> Result<()> {
        let differs = |rival: &&Rival| rival.level.as_ref().is_none_or(|level| level.map != self.map);
        self.rivals.iter().find(differs).map_or(Ok(()), |rival| Err(rival.doubt.clone()))
    }
}
