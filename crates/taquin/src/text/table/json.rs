//! A JSON object becomes fields, each as it was written.

use std::borrow::Cow;
use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

/// The names and the values, in their order.
#[derive(Default)]
pub struct Object<'a>(pub Vec<Cow<'a, str>>, pub Vec<&'a str>);

#[derive(Deserialize)]
struct Name<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'a> Visitor<'a> for Object<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((name, value)) = map.next_entry::<Name, &RawValue>()? {
            self.0.push(name.0);
            self.1.push(value.get());
        }
        Ok(self)
    }
}

/// Whether text starts as an object with a key does.
pub fn is_object(text: &str) -> bool {
    text.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
}

pub fn parse(text: &str) -> serde_json::Result<Object<'_>> {
    /// Most rows have no more fields.
    const FIELDS: usize = 16;
    let mut parser =
        serde_json::Deserializer::from_str(text.trim_end().trim_end_matches([',', ';']));
    let object =
        parser.deserialize_map(Object(Vec::with_capacity(FIELDS), Vec::with_capacity(FIELDS)))?;
    parser.end().map(|()| object)
}
