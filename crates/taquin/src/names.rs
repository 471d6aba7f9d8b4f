//! The names of choices, which the command line and the bindings share.

/// Makes an enum print as, and parse from, the given names.
macro_rules! named {
    ($choice:ident, $what:literal: $($variant:ident $name:literal),+) => {
        impl std::fmt::Display for $choice {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(match self {
                    $(Self::$variant => $name,)+
                })
            }
        }

        impl std::str::FromStr for $choice {
            type Err = crate::Error;

            fn from_str(text: &str) -> Result<Self, crate::Error> {
                match text {
                    $($name => Ok(Self::$variant),)+
                    _ => Err(crate::Error::InvalidOptions(format!(
                        "{text:?} is not a {}: use one of {}",
                        $what,
                        [$($name),+].join(", ")
                    ))),
                }
            }
        }
    };
}

pub(crate) use named;
