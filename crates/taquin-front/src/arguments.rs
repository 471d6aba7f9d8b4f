//! A binding's arguments as JSON values, and how a group of options is filled from them or by clap.

use std::fmt::Display;

use serde_json::{Map, Value};

use crate::array::plain_text;
use crate::refusal::Refusal;

pub(crate) struct Arguments(pub Map<String, Value>);

impl Arguments {
    /// A number may also come as text, a size as its sides, and a range as its ends. JavaScript
    /// spells `time_limit` as `timeLimit`, and an error names it as it was given.
    pub fn parsed<T, E: Display>(
        &self,
        name: &str,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Option<T>, Refusal> {
        let is_it = |given: &str| given == name || given.to_lowercase() == name.replace('_', "");
        let Some((given, value)) = self.0.iter().find(|it| is_it(it.0)) else { return Ok(None) };
        let text = match (value, name) {
            (Value::Array(sides), "size" | "mix") => joined(sides, "x"),
            (Value::Array(ends), "distance") => joined(ends, ".."),
            (Value::Array(numbers), "crop") => joined(numbers, ","),
            _ => plain_text(value),
        };
        parse(&text).map(Some).map_err(|error| Refusal::argument(given, error))
    }

    pub fn flag(&self, name: &str) -> Result<bool, Refusal> {
        let flag = self.parsed(name, |text| text.parse().map_err(|_| "it is either true or false"));
        Ok(flag?.unwrap_or(false))
    }
}

pub(crate) fn joined(items: &[Value], separator: &str) -> String {
    items.iter().map(plain_text).collect::<Vec<_>>().join(separator)
}

/// Lists the names of `T` in the command's help and completions.
#[cfg(feature = "clap")]
pub fn choice<T>() -> impl clap::builder::TypedValueParser<Value = T>
where
    T: strum::VariantNames + std::str::FromStr<Err = taquin::Error> + Clone + Send + Sync + 'static,
{
    use clap::builder::{PossibleValuesParser, TypedValueParser};
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse())
}

/// Declares a group of options. A value has its type, its parser, and what else the command needs.
macro_rules! options {
    ($(#[$about:meta])* $group:ident {
        $(choices { $($(#[$choice_help:meta])* $choice:ident: $names:ty,)* })?
        $(values { $($(#[$help:meta])* $value:ident: $kind:ty = $parse:path { $($more:tt)* },)* })?
        $(flags { $($(#[$flag_help:meta])* $flag:ident,)* })?
    }) => {
        $(#[$about])*
        #[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None), group(skip))]
        pub struct $group {
            $($(
                $(#[$choice_help])*
                #[cfg_attr(feature = "clap", arg(long, value_parser = $crate::arguments::choice::<$names>()))]
                pub $choice: Option<$names>,
            )*)?
            $($(
                $(#[$help])*
                #[cfg_attr(feature = "clap", arg(long, value_parser = $parse, allow_negative_numbers = true, $($more)*))]
                pub $value: Option<$kind>,
            )*)?
            $($(
                $(#[$flag_help])*
                #[cfg_attr(feature = "clap", arg(long, action = clap::ArgAction::SetTrue))]
                pub $flag: bool,
            )*)?
        }

        impl $group {
            pub(crate) fn new(given: &$crate::arguments::Arguments) -> Result<Self, $crate::refusal::Refusal> {
                Ok(Self {
                    $($($choice: given.parsed(stringify!($choice), str::parse)?,)*)?
                    $($($value: given.parsed(stringify!($value), $parse)?,)*)?
                    $($($flag: given.flag(stringify!($flag))?,)*)?
                })
            }
        }
    };
}

pub(crate) use options;
