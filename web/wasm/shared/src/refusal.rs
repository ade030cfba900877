//! Errors as JavaScript's: for a programmer with the names of the options, and for the studio as a sentence.

use js_sys::{Array, RangeError, Reflect, TypeError};
use mazewright::{Axes, Setting};
use mazewright_app::Error;
use wasm_bindgen::JsValue;

pub type Result<T, E = Refusal> = std::result::Result<T, E>;

/// What the package throws.
pub enum Refusal {
    Request(Error),
    Value(String),
    Type(String),
}

impl Refusal {
    pub fn of_value(message: &str) -> Self {
        Self::Value(message.into())
    }

    pub fn of_type(message: &str) -> Self {
        Self::Type(message.into())
    }
}

fn option(setting: Setting) -> String {
    let name = match setting {
        Setting::From => "start",
        Setting::To => "goals",
        Setting::Size => "width, height",
        Setting::Cost => "costs",
        Setting::Stroke => "strokes",
        Setting::Layer => "layers",
        Setting::Property => "properties",
        Setting::Link => "add-link",
        other => other.name(),
    };
    camel_case(name)
}

pub(crate) fn camel_case(name: &str) -> String {
    let mut words = name.split(['-', '_']);
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |name, word| name + &capitalised(word))
}

fn capitalised(text: &str) -> String {
    let mut text = text.to_owned();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

/// A phrase as a sentence.
pub fn sentence(phrase: &str) -> String {
    capitalised(phrase) + "."
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Request(error)
    }
}

impl From<mazewright::Error> for Refusal {
    fn from(error: mazewright::Error) -> Self {
        Self::Request(error.into())
    }
}

impl From<Refusal> for JsValue {
    fn from(refusal: Refusal) -> Self {
        let error = match refusal {
            Refusal::Request(error) => error,
            Refusal::Value(message) => return RangeError::new(&message).into(),
            Refusal::Type(message) => return TypeError::new(&message).into(),
        };
        let hint = error.shows_in_reading().then(|| "drawReading() shows what was read".into());
        let parts = [Some(error.describe(Axes::XY)), error.advice(Axes::XY, option), hint];
        let thrown: Self = RangeError::new(&parts.into_iter().flatten().collect::<Vec<_>>().join("; ")).into();
        if !error.assumptions().is_empty() {
            let list: Array = error.assumptions().iter().map(|assumption| Self::from_str(assumption)).collect();
            // A new error takes any property.
            let _ = Reflect::set(&thrown, &"assumptions".into(), &list);
        }
        thrown
    }
}

/// What the studio shows. The error that is thrown names the `settings` that could mend it.
pub struct Problem(pub Refusal);

impl Problem {
    pub fn sentence(&self) -> String {
        match &self.0 {
            Refusal::Request(error) => {
                // A page has no shell, so a way out that names a command is left out.
                let text = error.to_string();
                sentence(text.rsplit_once(", ").filter(|(_, last)| last.contains('`')).map_or(&*text, |(rest, _)| rest))
            }
            Refusal::Value(message) | Refusal::Type(message) => sentence(message),
        }
    }
}

impl<E: Into<Refusal>> From<E> for Problem {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl From<Problem> for JsValue {
    fn from(problem: Problem) -> Self {
        let thrown: Self = RangeError::new(&problem.sentence()).into();
        if let Refusal::Request(error) = &problem.0 {
            let names: Array = error.options().iter().map(|setting| Self::from_str(setting.name())).collect();
            let _ = Reflect::set(&thrown, &"settings".into(), &names);
        }
        thrown
    }
}
