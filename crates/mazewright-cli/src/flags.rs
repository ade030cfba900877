//! Flags that follow from a declaration of options.

use std::ops::{Deref, DerefMut, RangeInclusive};

use clap::builder::TypedValueParser;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, value_parser};
use mazewright::Level;
use mazewright_app::options::{Declared, Kind, Options, Value};
use mazewright_app::{Position, parse};

use crate::values::usual_text;

/// A set of options, from a flag for each.
pub(crate) struct Flags<T> {
    options: T,
    given: Vec<(&'static str, Value)>,
    /// As they were typed. The options have them without their floors.
    positions: Vec<(&'static str, Vec<Position>)>,
}

impl<T> Deref for Flags<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.options
    }
}

impl<T> DerefMut for Flags<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.options
    }
}

impl<T: Options> Flags<T> {
    pub(crate) fn has(&self, name: &str) -> bool {
        self.given.iter().any(|given| given.0 == name)
    }

    /// The options, with their positions in the whole plane of a level.
    pub(crate) fn placed_on(&self, level: &Level) -> mazewright_app::Result<T> {
        let mut options = T::default();
        self.apply(&mut options)?;
        for (name, positions) in &self.positions {
            let points = positions.iter().map(|position| position.on(level)).collect::<mazewright_app::Result<_>>()?;
            options.set(name, Value::Positions(points))?;
        }
        Ok(options)
    }

    /// Sets those that were given on options that came from elsewhere.
    pub(crate) fn apply(&self, options: &mut T) -> mazewright_app::Result<()> {
        self.given.iter().try_for_each(|(name, value)| options.set(name, value.clone()))
    }
}

/// It is also the flag's id.
fn long_name(option: Declared) -> String {
    let in_usage = option.usage.split(' ').find_map(|word| word.strip_prefix("--"));
    in_usage.map_or_else(|| option.name.replace('_', "-"), str::to_owned)
}

/// `None` for an option that has no form as text.
fn flag<T: Options + 'static>(option: Declared) -> Option<Arg> {
    let Declared { name, help, usage, kind } = option;
    let short = usage.strip_prefix('-').and_then(|rest| rest.chars().next()).filter(|&letter| letter != '-');
    let shown = usage.rsplit(' ').next().filter(|word| word.starts_with(|first| first != '-'));
    let value_name = |usual: &str| shown.unwrap_or(usual).to_owned();
    let flag = Arg::new(long_name(option)).long(long_name(option)).short(short).help(help);
    let repeatable = |flag: Arg| match usage.ends_with(",...") {
        true => flag.action(ArgAction::Append).value_delimiter(','),
        false => flag.action(ArgAction::Append).help(format!("{help}. Repeatable")),
    };
    let text = |flag: Arg, usual: Vec<&'static str>, as_value: fn(String) -> Value| {
        let check = move |text: String| T::default().set(name, as_value(text.clone())).map(|()| text);
        let flag = flag.value_name(value_name(&name.to_uppercase())).allow_hyphen_values(usual.is_empty());
        flag.value_parser(usual_text(usual).try_map(check))
    };
    Some(match kind {
        Kind::Flag => flag.action(ArgAction::SetTrue),
        Kind::Number(most) => flag.value_name("N").value_parser(value_parser!(u64).range(0..=most)),
        Kind::Numbers => repeatable(flag).value_name(shown?).value_parser(value_parser!(u32)),
        Kind::Real => {
            let check = move |number: f64| T::default().set(name, Value::Real(number)).map(|()| number);
            flag.value_name(value_name("N")).allow_negative_numbers(true).value_parser(str::parse::<f64>.try_map(check))
        }
        Kind::Range => flag.value_name("MIN..MAX").value_parser(parse::room_size),
        Kind::Positions => repeatable(flag).value_name("X,Y").allow_hyphen_values(true).value_parser(parse::position),
        Kind::Text(usual) => match shown.and_then(|shown| shown.strip_prefix('[')?.strip_suffix(']')) {
            Some(optional) => {
                let flag = text(flag, usual(), Value::Text).value_name(optional).allow_hyphen_values(false);
                flag.num_args(0..=1).default_missing_value("true")
            }
            None => text(flag, usual(), Value::Text),
        },
        Kind::Texts(usual) => text(repeatable(flag), usual(), |text| Value::Texts(vec![text])),
        Kind::Profile => return None,
    })
}

fn given(matches: &ArgMatches, option: Declared) -> Option<Value> {
    let id = &long_name(option);
    Some(match option.kind {
        Kind::Flag => Value::Flag(matches.get_flag(id).then(|| !id.starts_with("no-"))?),
        Kind::Number(_) => Value::Number(*matches.get_one(id)?),
        Kind::Numbers if !option.usage.is_empty() => Value::Numbers(matches.get_many(id)?.copied().collect()),
        Kind::Real => Value::Real(*matches.get_one(id)?),
        Kind::Range => Value::Range(matches.get_one::<RangeInclusive<u32>>(id)?.clone()),
        Kind::Positions => Value::Positions(matches.get_many::<Position>(id)?.map(|position| position.at).collect()),
        Kind::Text(_) => Value::Text(matches.get_one::<String>(id)?.clone()),
        Kind::Texts(_) => Value::Texts(matches.get_many(id)?.cloned().collect()),
        Kind::Numbers | Kind::Profile => return None,
    })
}

impl<T: Options + 'static> Args for Flags<T> {
    fn augment_args(command: Command) -> Command {
        command.args(T::declared().into_iter().filter_map(flag::<T>))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<T: Options> FromArgMatches for Flags<T> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = T::declared().into_iter().filter_map(|option| Some((option.name, given(matches, option)?)));
        let lists = T::declared().into_iter().filter(|option| matches!(option.kind, Kind::Positions));
        let positions =
            lists.filter_map(|option| Some((option.name, matches.get_many(&long_name(option))?.copied().collect())));
        let flags = Self { options: T::default(), given: given.collect(), positions: positions.collect() };
        let mut options = T::default();
        flags.apply(&mut options).map_err(|error| clap::Error::raw(clap::error::ErrorKind::InvalidValue, error))?;
        Ok(Self { options, ..flags })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
