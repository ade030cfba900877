//! Every word that a booklet prints.

use std::collections::HashMap;
use std::fmt::Display;

use crate::base::error::{Error, Result};
use crate::base::names::named_enum;
use crate::draw::style::Marks;

named_enum! {
    /// Something that a booklet prints. See [`Book::phrase`](crate::Book::phrase).
    pub enum Phrase: "phrase" {
        /// The title.
        Title = "title",
        /// Under the title.
        Subtitle = "subtitle",
        /// Under the subtitle.
        Author = "author",
        /// The page after the title's. There is none without it.
        Copyright = "copyright",
        /// On the cover: `{count} puzzles`.
        Count = "count",
        /// At the foot of the cover.
        Advice = "advice",
        /// Over a puzzle and its answer: `Puzzle {number}`.
        Puzzle = "puzzle",
        /// Under that, such as `From the dot to the star`.
        Instruction = "instruction",
        /// Beside that: `Level {level} of 10`.
        Level = "level",
        /// Beside that: `Score {score}`. Only a puzzle that was picked by its score has one.
        Score = "score",
        /// At the way in.
        Start = "start",
        /// At the way out.
        Finish = "finish",
        /// Under a puzzle: `Answer on page {page}`.
        AnswerOnPage = "answer_on_page",
        /// Over the answers.
        Answers = "answers",
        /// At the foot of a page: `{page}`.
        Page = "page",
    }
}

impl Phrase {
    /// What stands for its number, if it has one.
    pub fn placeholder(self) -> Option<&'static str> {
        match self {
            Self::Count => Some("{count}"),
            Self::Puzzle => Some("{number}"),
            Self::Level => Some("{level}"),
            Self::Score => Some("{score}"),
            Self::AnswerOnPage | Self::Page => Some("{page}"),
            _ => None,
        }
    }

    /// The most letters that it can have. A section's title can have as many as a title, and its introduction as many as
    /// the copyright.
    pub fn most_letters(self) -> usize {
        if self == Self::Copyright { 2000 } else { 200 }
    }

    fn in_english(self) -> &'static str {
        match self {
            Self::Title => "Mazes",
            Self::Count => "{count} puzzles",
            Self::Puzzle => "Puzzle {number}",
            Self::Level => "Level {level} of 10",
            Self::Score => "Score {score}",
            Self::Start => "Start",
            Self::Finish => "Finish",
            Self::AnswerOnPage => "Answer on page {page}",
            Self::Answers => "Answers",
            Self::Page => "{page}",
            Self::Subtitle | Self::Author | Self::Copyright | Self::Advice | Self::Instruction => "",
        }
    }
}

pub(super) fn check_length(name: &str, text: &str, most: usize) -> Result<()> {
    if text.chars().nth(most).is_none() {
        return Ok(());
    }
    Err(Error::invalid(format!("the {name} is too long for its place")).with_fix(format!("use at most {most} letters")))
}

/// The phrases that were set.
#[derive(Clone, Debug, Default)]
pub(super) struct Phrases(pub(super) HashMap<Phrase, String>);

impl Phrases {
    pub(super) fn get(&self, phrase: Phrase) -> &str {
        self.or(phrase, phrase.in_english())
    }

    fn or<'a>(&'a self, phrase: Phrase, usual: &'a str) -> &'a str {
        self.0.get(&phrase).map_or(usual, String::as_str)
    }

    pub(super) fn with(&self, phrase: Phrase, number: impl Display) -> String {
        let text = self.get(phrase);
        phrase.placeholder().map_or_else(|| text.into(), |placeholder| text.replace(placeholder, &number.to_string()))
    }

    pub(super) fn count(&self, count: usize) -> String {
        if count == 1 && !self.0.contains_key(&Phrase::Count) {
            "1 puzzle".into()
        } else {
            self.with(Phrase::Count, count)
        }
    }

    pub(super) fn instruction(&self, marks: Marks) -> &str {
        let usual = match marks {
            Marks::DotAndStar => "From the dot to the star",
            Marks::Arrows => "From start to finish",
            Marks::Icons => "Find the way home",
        };
        self.or(Phrase::Instruction, usual)
    }

    pub(super) fn advice(&self, marks: Marks, has_answers: bool) -> String {
        let task = match marks {
            Marks::DotAndStar => "Find the way from the dot to the star.",
            Marks::Arrows => "Find the way from start to finish.",
            Marks::Icons => "Help the little face find its way home.",
        };
        let answers = if has_answers { " The answers are at the back." } else { "" };
        self.or(Phrase::Advice, &format!("{task}{answers}")).into()
    }
}
