//! Reading YAML: its encodings, its limits, the line of each value, and errors in a workflow author's words.

use std::{borrow::Cow, fmt, marker::PhantomData};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{
        DeserializeOwned, MapAccess, SeqAccess, Visitor,
        value::{MapAccessDeserializer, SeqAccessDeserializer},
    },
};
use serde_saphyr::{Error, MessageFormatter, Spanned, UserMessageFormatter, budget::BudgetBreach};

use super::{Flaw, MOST_BYTES, suggestion};
use crate::text::{clip, is_meant_as_utf8};

const DEEPEST: usize = 32;
const MOST_ALIASES: usize = 100;
pub(super) const QUOTE_IT: &str = "YAML needs 'single quotes' around a text that holds \": \" or \" #\", or that begins \
    with a double quote or a brace.";

/// A file's text, from UTF-8, UTF-16 or Windows-1252.
pub fn decode(bytes: &[u8]) -> Result<String, Flaw> {
    check_size(bytes.len())?;
    let unmarked = match bytes {
        [1..=255, 0, ..] => encoding_rs::UTF_16LE,
        [0, 1..=255, ..] => encoding_rs::UTF_16BE,
        _ if is_meant_as_utf8(bytes) => encoding_rs::UTF_8,
        _ => encoding_rs::WINDOWS_1252,
    };
    // A byte order mark overrules the guess.
    match unmarked.decode(bytes) {
        (text, _, false) if !text.contains('\0') => Ok(text.into_owned()),
        (text, encoding, true) if encoding == encoding_rs::UTF_8 && !text.contains('\0') => {
            let sound = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
            let line = sound.split('\n').count().try_into().ok();
            Err(Flaw {
                line,
                ..Flaw::new("UTF-8 is mixed with another encoding. Save the file as UTF-8, and check its accents.")
            })
        }
        _ => Err(Flaw::new("The file is not text, or it is cut off. Save it as UTF-8.")),
    }
}

fn check_size(bytes: usize) -> Result<(), Flaw> {
    let too_large = || Flaw::new(format!("A workflow file may be at most {} MB.", MOST_BYTES >> 20));
    (bytes <= MOST_BYTES).then_some(()).ok_or_else(too_large)
}

pub(super) fn parse<T: DeserializeOwned>(source: &str) -> Result<T, Flaw> {
    check_size(source.len())?;
    let options = serde_saphyr::options! {
        budget: serde_saphyr::budget! {
            max_depth: DEEPEST,
            max_aliases: MOST_ALIASES,
            max_total_scalar_bytes: 2 * MOST_BYTES,
        },
        alias_limits: serde_saphyr::alias_limits! { max_total_replayed_events: 20_000 },
        strict_booleans: true,
        with_snippet: false,
    };
    serde_saphyr::from_str_with_options(source, options).map_err(|error| explained(&error, source))
}

fn explained(error: &Error, source: &str) -> Flaw {
    let line = error.location().map_or(0, |place| line_number(&place));
    let written = line.checked_sub(1).and_then(|index| source.lines().nth(index as usize)).unwrap_or_default();
    let error = error.original_error();
    let unquoted = [": {{", "- {{", ": \"", "- \""].iter().any(|start| written.contains(start))
        || written.matches(": ").count() > 1;
    let cause = match error {
        _ if written.starts_with("```") => "Take the ``` lines of Markdown out of the file.".to_owned(),
        _ if written.contains(":\u{a0}") || written.trim_start_matches([' ', '-']).starts_with('\u{a0}') => {
            "This line has a no-break space where YAML needs an ordinary one.".to_owned()
        }
        Error::InvalidScalar { ty, .. } => match *ty {
            "bool" | "boolean" => "Write true or false here, with no quotes.".to_owned(),
            "floating point" => "Write a number here, with no quotes.".to_owned(),
            _ => "Write a whole number here, with no quotes.".to_owned(),
        },
        Error::Unexpected { expected: "sequence start", .. } => {
            "A list belongs here: [a, b], or lines that begin with a dash.".to_owned()
        }
        Error::Unexpected { expected: "mapping start", .. } => "Lines of `key: value` belong here.".to_owned(),
        Error::SerdeUnknownField { field, .. } if field.contains([' ', '"']) => {
            format!("`{}` was read as a key. {QUOTE_IT}", clip(field, 60))
        }
        Error::SerdeUnknownField { field, expected, .. } => {
            format!("`{}` is not a key here. {}", clip(field, 60), suggestion(field, expected.iter().copied()))
        }
        Error::SerdeUnknownVariant { variant, expected, .. } => {
            format!("`{}` is not a choice here. {}", clip(variant, 60), suggestion(variant, expected.iter().copied()))
        }
        Error::SerdeMissingField { field, .. } => format!("`{field}` is missing."),
        Error::NullIntoString { .. } => "A text is missing here. For an empty one, write \"\".".to_owned(),
        Error::MultipleDocuments { .. } => "A file holds one workflow, and this is the start of another.".to_owned(),
        Error::Budget { breach: BudgetBreach::Depth { .. }, .. } => {
            format!("The file is nested more than {DEEPEST} levels deep. Move some steps to a workflow that it calls.")
        }
        Error::Budget { breach: BudgetBreach::Aliases { .. }, .. } => {
            format!("A file may use at most {MOST_ALIASES} aliases.")
        }
        Error::Budget { .. } | Error::AliasReplayLimitExceeded { .. } => {
            "The file holds too much, counting all that its aliases stand for.".to_owned()
        }
        _ => {
            let hint = if unquoted { format!(" {QUOTE_IT}") } else { String::new() };
            format!("This cannot be read: {}.{hint}", clip(&UserMessageFormatter.format_message(error), 200))
        }
    };
    Flaw::new(cause).at(line)
}

fn line_number(place: &serde_saphyr::Location) -> u32 {
    u32::try_from(place.line()).unwrap_or(0)
}

/// A value, and where the file has it.
pub(super) struct At<T> {
    pub value: T,
    /// 0 if it is not from a file.
    pub line: u32,
    bytes: Option<(usize, usize)>,
}

impl<T> At<T> {
    pub fn new(value: T) -> Self {
        Self { value, line: 0, bytes: None }
    }

    /// Another value in the same place.
    pub fn with<U>(&self, value: U) -> At<U> {
        At { value, line: self.line, bytes: self.bytes }
    }

    pub fn flaw(&self, cause: impl Into<String>) -> Flaw {
        Flaw::new(cause).at(self.line)
    }

    /// A scalar as the file spells it, and all that follows.
    pub fn spelling<'a>(&self, source: &'a str) -> Option<(&'a str, &'a str)> {
        let (start, length) = self.bytes?;
        source.get(start..)?.split_at_checked(length)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for At<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Spanned { value, defined, .. } = Spanned::deserialize(deserializer)?;
        let size = |bytes: Option<u64>| usize::try_from(bytes?).ok();
        let bytes = size(defined.span().byte_offset()).zip(size(defined.span().byte_len()));
        Ok(Self { value, line: line_number(&defined), bytes })
    }
}

impl<T: Serialize> Serialize for At<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.value.serialize(serializer)
    }
}

/// A scalar, or the long form that it is short for.
#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Either<T> {
    Short(String),
    Long(Box<T>),
    /// A number or a boolean. Its spelling is in the source: `1.50` is not `1.5`.
    Unquoted,
    Empty,
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Either<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Forms<T>(PhantomData<T>);
        macro_rules! unquoted {
            ($($visit:ident: $scalar:ty),*) => {
                $(fn $visit<E>(self, _: $scalar) -> Result<Self::Value, E> { Ok(Either::Unquoted) })*
            };
        }
        impl<'de, T: Deserialize<'de>> Visitor<'de> for Forms<T> {
            type Value = Either<T>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a text, a list or a map")
            }

            unquoted!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_i128: i128, visit_u128: u128, visit_f64: f64);

            fn visit_unit<E>(self) -> Result<Self::Value, E> {
                Ok(Either::Empty)
            }

            fn visit_none<E>(self) -> Result<Self::Value, E> {
                Ok(Either::Empty)
            }

            fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
                Ok(Either::Short(text.to_owned()))
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
                Box::deserialize(MapAccessDeserializer::new(map)).map(Either::Long)
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
                // Serde would fill a struct from a list, field by field.
                Box::deserialize(OnlyLists(SeqAccessDeserializer::new(list))).map(Either::Long)
            }
        }
        deserializer.deserialize_any(Forms(PhantomData))
    }
}

struct OnlyLists<D>(D);

impl<'de, D: Deserializer<'de>> Deserializer<'de> for OnlyLists<D> {
    type Error = D::Error;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, D::Error> {
        Err(serde::de::Error::custom("a list does not fit here"))
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_seq(visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct tuple tuple_struct map struct enum identifier ignored_any
    }
}

/// A map that keeps its order.
pub(super) struct Entries<T>(pub Vec<(Text, T)>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Entries<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Pairs<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> Visitor<'de> for Pairs<T> {
            type Value = Entries<T>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("lines of `name: value`")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Entries)
            }
        }
        deserializer.deserialize_map(Pairs(PhantomData))
    }
}

impl<T: Serialize> Serialize for Entries<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (&name.value, value)))
    }
}

pub(super) type Text = At<String>;

/// The wrappers do not show in the JSON Schema.
macro_rules! inline_schema {
    ($wrapper:ident, $schema:expr) => {
        impl<T: JsonSchema> JsonSchema for $wrapper<T> {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                format!("{}{}", stringify!($wrapper), T::schema_name()).into()
            }

            fn json_schema(generator: &mut SchemaGenerator) -> Schema {
                let wrap: fn(Schema) -> Schema = $schema;
                wrap(generator.subschema_for::<T>())
            }
        }
    };
}

// YAML calls an unquoted `5` a number, but where a text is wanted it is read as one.
inline_schema!(At, |inner| match inner == json_schema!({ "type": "string" }) {
    true => json_schema!({ "type": ["string", "number", "boolean"] }),
    false => inner,
});
inline_schema!(Either, |long| json_schema!({ "anyOf": [{ "type": "string" }, long] }));
inline_schema!(Entries, |value| json_schema!({ "type": "object", "additionalProperties": value }));
