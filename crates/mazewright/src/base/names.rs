//! Enums whose variants have a fixed name on the command line and in files.

/// Defines an enum with `ALL`, `name`, `Display` and `FromStr` from one list. `FromStr` also reads any name after a `|`.
macro_rules! named_enum {
    ($(#[$meta:meta])* pub enum $type:ident: $what:literal {
        $($(#[$variant_meta:meta])* $variant:ident = $name:literal $(| $alias:literal)*,)+
    }) => {
        $crate::base::listed::listed_enum! {
            $(#[$meta])* pub enum $type: $what { $($(#[$variant_meta])* $variant = $name,)+ }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::base::error::Error;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                $($(if name == $alias {
                    return Ok(Self::$variant);
                })*)+
                Self::ALL.iter().copied().find(|known| known.name() == name).ok_or_else(|| {
                    $crate::base::error::Error::invalid(format!("there is no {} called {name:?}", $what))
                        .with_fix(format!("choose one of {}", $crate::base::names::list(Self::ALL)))
                })
            }
        }
    };
}

pub(crate) use named_enum;

/// The items with commas between them, for a message.
pub(crate) fn list<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}
