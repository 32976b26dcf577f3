//! The filters, tests and signs of expressions. Parameters and what is read from a page are text, so wherever a number
//! is wanted, text such as `$1,234.50` is read as one.

use std::{cmp::Ordering, collections::BTreeMap, sync::LazyLock};

use jiff::{Span, civil::DateTime, fmt::strtime};
use minijinja::{Environment, Error, ErrorKind, UndefinedBehavior, Value, filters, tests, value::ValueKind};

use super::{Flaw, suggestion};
use crate::{
    data,
    text::{clip, fold},
};

pub(super) const FILTERS: &[&str] = &[
    "number",
    "int",
    "round",
    "fixed",
    "abs",
    "sum",
    "min",
    "max",
    "date",
    "add_days",
    "add_months",
    "upper",
    "lower",
    "title",
    "capitalize",
    "trim",
    "replace",
    "split",
    "lines",
    "string",
    "join",
    "length",
    "first",
    "last",
    "sort",
    "unique",
    "map",
    "default",
];
pub(super) const TESTS: &[&str] = &["defined", "undefined", "none", "startingwith", "endingwith"];
pub(super) const LONGEST_TEXT: usize = 1 << 20;
pub(super) const TOO_LONG: &str = "The text would be longer than 1 MB.";

static JINJA: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut jinja = Environment::empty();
    jinja.set_undefined_behavior(UndefinedBehavior::Strict);
    jinja.set_fuel(Some(10_000));
    jinja.add_function("operate", operate);
    jinja.add_function("member", member);
    jinja.add_function("unset", |name: &str| Err::<Value, _>(refusal(format!("`{name}` has no value yet."))));

    jinja.add_filter("number", |value: &Value| tidy(number(value)?));
    jinja.add_filter("int", |value: &Value| tidy(number(value)?.trunc()));
    jinja.add_filter("round", |value: &Value, places: Option<u8>| tidy(rounded(number(value)?, places.unwrap_or(0))));
    jinja.add_filter("fixed", |value: &Value, places: u8| {
        number(value).map(|number| format!("{:.*}", usize::from(places), rounded(number, places)))
    });
    jinja.add_filter("abs", |value: &Value| tidy(number(value)?.abs()));
    jinja.add_filter("sum", |list: &Value| tidy(numbers(list)?.into_iter().sum()));
    jinja.add_filter("min", |list: &Value| extreme(list, f64::min));
    jinja.add_filter("max", |list: &Value| extreme(list, f64::max));

    jinja.add_filter("date", date);
    jinja.add_filter("add_days", |day: &str, count: &Value| moved(day, Span::new().try_days(number(count)? as i64)));
    jinja
        .add_filter("add_months", |day: &str, count: &Value| moved(day, Span::new().try_months(number(count)? as i64)));

    jinja.add_filter("upper", filters::upper);
    jinja.add_filter("lower", filters::lower);
    jinja.add_filter("title", filters::title);
    jinja.add_filter("capitalize", filters::capitalize);
    jinja.add_filter("trim", filters::trim);
    jinja.add_filter("replace", replace);
    jinja.add_filter("split", filters::split);
    jinja.add_filter("lines", filters::lines);
    jinja.add_filter("string", text);
    jinja.add_filter("join", join);
    jinja.add_filter("length", filters::length);
    jinja.add_filter("first", filters::first);
    jinja.add_filter("last", filters::last);
    jinja.add_filter("sort", filters::sort);
    jinja.add_filter("unique", filters::unique);
    jinja.add_filter("map", filters::map);
    jinja.add_filter("default", filters::default);

    jinja.add_test("defined", tests::is_defined);
    jinja.add_test("undefined", tests::is_undefined);
    jinja.add_test("none", tests::is_none);
    jinja.add_test("startingwith", tests::is_startingwith);
    jinja.add_test("endingwith", tests::is_endingwith);
    jinja
});

pub(super) fn evaluate(source: &str, inputs: BTreeMap<String, Value>) -> Result<serde_json::Value, Flaw> {
    let value = JINJA.compile_expression_owned(source.to_owned()).and_then(|expression| expression.eval(inputs));
    let value = value.map_err(|error| match error.detail() {
        Some(sentence) if sentence.ends_with('.') => Flaw::new(sentence),
        detail => Flaw::new(format!("Jinja says: {}.", detail.map_or_else(|| error.kind().to_string(), str::to_owned))),
    })?;
    let has_gap = value.kind() == ValueKind::Seq && items(&value).is_ok_and(|all| all.iter().any(Value::is_undefined));
    if value.is_undefined() || has_gap {
        return Err(Flaw::new("It asks for something that is not there, such as the first of an empty list."));
    }
    serde_json::to_value(&value).map_err(|error| Flaw::new(format!("It is no value that can be kept: {error}.")))
}

/// As it stands in a text: null is empty, and a list or an object is JSON.
pub(super) fn written(value: &serde_json::Value) -> String {
    match value {
        serde_json::Value::Null => String::new(),
        serde_json::Value::String(text) => text.clone(),
        serde_json::Value::Number(number) if number.is_f64() => number.as_f64().unwrap_or_default().to_string(),
        other => other.to_string(),
    }
}

fn refusal(sentence: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidOperation, sentence.into())
}

fn text(value: &Value) -> Result<String, Error> {
    let json = serde_json::to_value(value).ok().filter(|_| !value.is_undefined());
    json.as_ref().map(written).ok_or_else(|| refusal("A value is missing."))
}

fn number(value: &Value) -> Result<f64, Error> {
    let text = text(value)?;
    let read = match value.kind() {
        ValueKind::Number => text.parse().ok(),
        ValueKind::String => data::number(&text),
        _ => None,
    };
    read.ok_or_else(|| refusal(format!("\"{}\" is not a number.", clip(&text, 60))))
}

fn items(list: &Value) -> Result<Vec<Value>, Error> {
    match list.kind() {
        ValueKind::Seq | ValueKind::Iterable => Ok(list.try_iter()?.collect()),
        _ => Err(refusal(format!("\"{}\" is not a list.", clip(&text(list)?, 60)))),
    }
}

fn numbers(list: &Value) -> Result<Vec<f64>, Error> {
    items(list)?.iter().map(number).collect()
}

fn extreme(list: &Value, pick: fn(f64, f64) -> f64) -> Result<Value, Error> {
    tidy(numbers(list)?.into_iter().reduce(pick).ok_or_else(|| refusal("The list is empty."))?)
}

/// Halves go away from zero, as on an invoice.
fn rounded(number: f64, places: u8) -> f64 {
    let scale = 10_f64.powi(places.min(15).into());
    data::denoised(number * scale).round() / scale
}

fn tidy(number: f64) -> Result<Value, Error> {
    // From here on, a float no longer holds every whole number.
    if number.is_nan() || number.abs() >= 9e15 {
        return Err(refusal("The result is too large, or a division by zero."));
    }
    let number = if number.fract() == 0.0 { number } else { data::denoised(number) };
    Ok(if number.fract() == 0.0 { Value::from(number as i64) } else { Value::from(number) })
}

fn operate(sign: &str, a: &Value, b: &Value) -> Result<Value, Error> {
    Ok(match sign {
        "==" => same(a, b)?.into(),
        "!=" => (!same(a, b)?).into(),
        "<" => order(a, b)?.is_lt().into(),
        "<=" => order(a, b)?.is_le().into(),
        ">" => order(a, b)?.is_gt().into(),
        ">=" => order(a, b)?.is_ge().into(),
        "~" => join(&Value::from(vec![a.clone(), b.clone()]), None)?.into(),
        "in" => match b.kind() {
            ValueKind::String => text(b)?.contains(&text(a)?).into(),
            _ => b.try_iter()?.try_fold(false, |found, item| same(a, &item).map(|same| found || same))?.into(),
        },
        _ => {
            let (a, b) = (number(a)?, number(b)?);
            tidy(match sign {
                "+" => a + b,
                "-" => a - b,
                "*" => a * b,
                "/" => a / b,
                "//" => (a / b).floor(),
                "%" => a.rem_euclid(b),
                _ => a.powf(b),
            })?
        }
    })
}

fn same(a: &Value, b: &Value) -> Result<bool, Error> {
    let either = |kind| a.kind() == kind || b.kind() == kind;
    let texts = (text(a)?, text(b)?);
    Ok(if either(ValueKind::Number) {
        matches!((number(a), number(b)), (Ok(a), Ok(b)) if a == b)
    } else if either(ValueKind::Bool) {
        texts.0.eq_ignore_ascii_case(&texts.1)
    } else {
        texts.0 == texts.1
    })
}

/// Two texts that are not both numbers go by their letters, which suits ISO dates.
fn order(a: &Value, b: &Value) -> Result<Ordering, Error> {
    match (number(a), number(b), a.as_str().zip(b.as_str())) {
        (Ok(a), Ok(b), _) => Ok(a.partial_cmp(&b).unwrap_or(Ordering::Equal)),
        (Err(_), Err(_), Some((a, b))) => Ok(a.cmp(b)),
        (Err(error), ..) | (_, Err(error), _) => Err(error),
    }
}

/// A field is found whatever its letter case, and with `_` for a space.
fn member(of: &Value, key: &Value, guarded: bool) -> Result<Value, Error> {
    if let Some(found) = of.get_item(key).ok().filter(|found| !found.is_undefined()) {
        return Ok(found);
    }
    let wanted = text(key)?;
    let keys: Vec<Value> = if of.kind() == ValueKind::Map { of.try_iter()?.collect() } else { Vec::new() };
    let plain = |name: &str| fold(&name.replace('_', " "));
    match keys.iter().find(|key| key.as_str().is_some_and(|name| plain(name) == plain(&wanted))) {
        Some(key) => of.get_item(key),
        None if guarded => Ok(Value::UNDEFINED),
        None if keys.is_empty() => Err(refusal(format!("\"{}\" has no `{wanted}`.", clip(&text(of)?, 60)))),
        None => {
            let hint = suggestion(&wanted, keys.iter().filter_map(Value::as_str));
            Err(refusal(format!("There is no field `{wanted}`. {}.", hint.trim_end_matches(['.', '?']))))
        }
    }
}

/// `from` is the format that the value is in, unless that is ISO 8601.
fn date(value: &str, format: &str, from: Option<&str>) -> Result<String, Error> {
    let moment = match from {
        Some(from) => strtime::parse(from, value.trim())
            .and_then(|read| read.to_datetime())
            .map_err(|_| refusal(format!("\"{}\" is not a date of the form {from}.", clip(value, 60))))?,
        None => moment(value)?,
    };
    strtime::format(format, moment).map_err(|error| refusal(format!("\"{format}\" is no date format: {error}.")))
}

fn moment(value: &str) -> Result<DateTime, Error> {
    let unread = |_| refusal(format!("\"{}\" is not a date such as 2030-12-31.", clip(value, 60)));
    value.trim().parse().map_err(unread)
}

fn moved(value: &str, by: Result<Span, jiff::Error>) -> Result<String, Error> {
    let from = moment(value)?;
    let to = by.and_then(|by| from.checked_add(by)).map_err(|_| refusal("The date is out of range."))?;
    Ok(if value.contains(':') { to.to_string() } else { to.date().to_string() })
}

fn replace(value: &Value, from: &str, to: &str) -> Result<String, Error> {
    let value = text(value)?;
    let longest = value.matches(from).count().saturating_mul(to.len()).saturating_add(value.len());
    if longest > LONGEST_TEXT { Err(refusal(TOO_LONG)) } else { Ok(value.replace(from, to)) }
}

fn join(list: &Value, between: Option<&str>) -> Result<String, Error> {
    let (texts, between) = (items(list)?.iter().map(text).collect::<Result<Vec<_>, _>>()?, between.unwrap_or_default());
    let length = texts.iter().fold(0_usize, |sum, text| sum.saturating_add(text.len() + between.len()));
    if length > LONGEST_TEXT { Err(refusal(TOO_LONG)) } else { Ok(texts.join(between)) }
}
