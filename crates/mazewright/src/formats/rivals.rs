//! Reading a file in each reasonable way.
//!
//! A reader that must choose calls [`Reader::guess`], and goes on with the answer that it gets. The file is then read
//! again with the other answer. Where that gives another level, the level keeps it as a rival.

use super::guess::{FLOOR, Guess, Guesses, WALL};
use super::reader::Reader;
use super::reading::Reading;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::setting::Setting;
use crate::map::level::{Level, Rival};

/// Each costs one more reading of the file. Further guesses are tried only together with others.
const MOST_SINGLE_GUESSES: usize = 16;

impl Reader {
    /// Whether to take the second, less likely answer of a guess.
    pub(super) fn guess(&self, guess: Guess) -> bool {
        let takes_other = self.assumed(&guess.subject) == Some(guess.answers[1]);
        let mut guesses = self.guesses.lock();
        if guesses.iter().all(|known| (&known.subject, known.answers) != (&guess.subject, guess.answers)) {
            guesses.push(guess);
        }
        takes_other
    }

    fn assumed(&self, subject: &str) -> Option<&str> {
        self.assumptions.iter().rev().find(|(known, _)| known == subject).map(|(_, answer)| answer.as_str())
    }

    /// Reads with the likelier answer to each guess, and then with the others.
    pub(super) fn read_each_way(&self, read: impl Fn(&Reader) -> Result<Reading>) -> Result<Reading> {
        let mut reader = Reader { guesses: Guesses::default(), ..self.clone() };
        let mut reading = read(&reader)?;
        let guesses = std::mem::take(&mut *reader.guesses.lock());
        self.check_assumptions(&guesses, &mut reading)?;
        let open: Vec<&Guess> = guesses.iter().filter(|guess| self.assumed(&guess.subject).is_none()).collect();
        for changed in combinations(&open) {
            reader.assumptions.truncate(self.assumptions.len());
            reader.assumptions.extend(changed.iter().map(|guess| guess.other_assumption()));
            let level = match read(&reader) {
                Ok(other) if has_end_in_wall(&other.level) && !has_end_in_wall(&reading.level) => continue,
                Ok(other) => Some(other.level),
                Err(error) if error.kind() == ErrorKind::Ambiguous => None,
                // Taken that way it is no map, so that way is not the one.
                Err(_) => continue,
            };
            reading.level.add_rival(Rival { level, doubt: changed[0].doubt.clone() });
        }
        Ok(reading)
    }

    fn check_assumptions(&self, guesses: &[Guess], reading: &mut Reading) -> Result<()> {
        for (subject, answer) in &self.assumptions {
            match guesses.iter().find(|guess| guess.subject == *subject) {
                Some(guess) if guess.answers.contains(&answer.as_str()) => {}
                Some(Guess { doubt, .. }) => {
                    let fix = format!("assume one of {:?}", doubt.assumptions());
                    return Err(Error::of_setting(
                        format!("{subject:?} cannot be {answer:?}"),
                        fix,
                        &[Setting::Assume],
                    ));
                }
                None => reading.account.warn(format!("{subject:?} was settled, and is in no doubt")),
            }
        }
        Ok(())
    }
}

/// Whether the start is in a wall, or the ends that the file names could not be used for that reason. A goal may be a
/// wall, as a lever is.
fn has_end_in_wall(level: &Level) -> bool {
    level
        .ends()
        .map_or_else(|error| error.kind() == ErrorKind::Blocked, |(start, _)| level.check_open("", start).is_err())
}

/// The guesses to change at a time: each alone, and then the most walls and the most floor that they allow. An answer
/// that holds for those two holds for every mixture of them.
fn combinations<'a>(guesses: &[&'a Guess]) -> Vec<Vec<&'a Guess>> {
    let mut combinations: Vec<Vec<&Guess>> =
        guesses.iter().take(MOST_SINGLE_GUESSES).map(|&guess| vec![guess]).collect();
    let groups: [fn(&str) -> bool; 3] =
        [|other| other == WALL, |other| other == FLOOR, |other| other != WALL && other != FLOOR];
    for is_in_group in groups {
        let group: Vec<&Guess> = guesses.iter().copied().filter(|guess| is_in_group(guess.answers[1])).collect();
        if group.len() > 1 || group.len() == 1 && guesses.len() > MOST_SINGLE_GUESSES {
            combinations.push(group);
        }
    }
    combinations
}
