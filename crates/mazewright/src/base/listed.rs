//! Enums whose values have names.

/// Declares one, with `ALL`, `name` and `Display`.
macro_rules! listed_enum {
    ($(#[$meta:meta])* pub enum $type:ident: $what:literal {
        $($(#[$variant_meta:meta])* $variant:ident = $name:literal,)+
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $type {
            $($(#[$variant_meta])* $variant,)+
        }

        impl $type {
            #[doc = concat!("Every ", $what, ".")]
            pub const ALL: &'static [$type] = &[$(Self::$variant),+];

            /// Its name, which `Display` writes.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }
    };
}

pub(crate) use listed_enum;
