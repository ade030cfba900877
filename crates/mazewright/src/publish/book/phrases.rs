//! Every word that a booklet prints.

use std::collections::HashMap;
use std::fmt::Display;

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
