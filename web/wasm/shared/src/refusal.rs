//! Errors as JavaScript's: for a programmer with the names of the options, and for the studio as a sentence.

use js_sys::{Array, RangeError, Reflect, TypeError};
use mazewright_app::{Cause, Error, Setting};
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

    /// The cause and the fix.
    fn phrase(&self) -> String {
        match self {
            Self::Request(error) => error.to_string(),
            Self::Value(message) | Self::Type(message) => message.clone(),
        }
    }
}

/// The answers to an error that is a doubt about a file.
pub fn assumptions(error: &Error) -> &[String] {
    match error.cause() {
        Cause::Library(error) => error.assumptions(),
        _ => &[],
    }
}

fn option(setting: Setting) -> String {
    use mazewright::Setting::{Cost, From, Layer, Link, Property, Size, To};
    let name = match setting {
        Setting::Library(From) => "start",
        Setting::Library(To) => "goals",
        Setting::Library(Size) => "width, height",
        Setting::Library(Cost) => "costs",
        Setting::Library(Layer) => "layers",
        Setting::Library(Property) => "properties",
        Setting::Library(Link) => "add-link",
        other => other.name(),
    };
    let mut words = name.split('-');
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
        let mut message = refusal.phrase();
        if let Refusal::Request(error) = &refusal {
            let options: Vec<String> = error.options().into_iter().map(option).collect();
            if !options.is_empty() {
                message += &format!(" ({})", options.join(", "));
            }
            if error.shows_in_reading() {
                message += "; drawReading() shows what was read";
            }
        }
        let thrown: Self = match refusal {
            Refusal::Type(_) => TypeError::new(&message).into(),
            _ => RangeError::new(&message).into(),
        };
        if let Refusal::Request(error) = &refusal
            && let assumptions @ [_, ..] = assumptions(error)
        {
            let list: Array = assumptions.iter().map(|assumption| Self::from_str(assumption)).collect();
            // A new error takes any property.
            let _ = Reflect::set(&thrown, &"assumptions".into(), &list);
        }
        thrown
    }
}

/// What the studio shows.
pub struct Problem(pub Refusal);

impl Problem {
    pub fn sentence(&self) -> String {
        sentence(&self.0.phrase())
    }
}

impl<E: Into<Refusal>> From<E> for Problem {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl From<Problem> for JsValue {
    fn from(problem: Problem) -> Self {
        RangeError::new(&problem.sentence()).into()
    }
}
