//! Flags that follow from a declaration of options.

use clap::builder::TypedValueParser;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, value_parser};
use mazewright::Point;
use mazewright_app::options::{Declared, Kind, Options, Value};
use mazewright_app::parse;

use crate::values::usual_text;

/// A flag for each of a set of options.
pub(crate) struct Flags<T>(pub(crate) T);

/// `None` for an option that has no form as text.
fn flag<T: Options + 'static>(Declared { name, help, kind }: Declared) -> Option<Arg> {
    let flag = Arg::new(name).long(name.replace('_', "-")).help(help).short((name == "algorithm").then_some('a'));
    Some(match kind {
        Kind::Flag => flag.action(ArgAction::SetTrue),
        Kind::Number(most) => flag.value_name("N").value_parser(value_parser!(u64).range(0..=most)),
        Kind::Positions => {
            let flag = flag.help(format!("{help}. Repeatable")).value_name("X,Y").allow_hyphen_values(true);
            flag.action(ArgAction::Append).value_parser(parse::point)
        }
        Kind::Text(usual) => {
            let check = move |text: String| T::default().set(name, Value::Text(text.clone())).map(|()| text);
            flag.value_name(name.to_uppercase()).value_parser(usual_text(usual()).try_map(check))
        }
        Kind::Numbers | Kind::Profile => return None,
    })
}

fn given(matches: &ArgMatches, Declared { name, kind, .. }: Declared) -> Option<Value> {
    Some(match kind {
        Kind::Flag => Value::Flag(matches.get_flag(name)),
        Kind::Number(_) => Value::Number(*matches.get_one(name)?),
        Kind::Positions => Value::Positions(matches.get_many::<Point>(name)?.copied().collect()),
        Kind::Text(_) => Value::Text(matches.get_one::<String>(name)?.clone()),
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
        let mut flags = Self(T::default());
        flags.update_from_arg_matches(matches)?;
        Ok(flags)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for option in T::declared() {
            if let Some(value) = given(matches, option) {
                self.0
                    .set(option.name, value)
                    .map_err(|error| clap::Error::raw(clap::error::ErrorKind::InvalidValue, error))?;
            }
        }
        Ok(())
    }
}
