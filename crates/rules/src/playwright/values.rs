//! Templates and expressions as TypeScript. Every text of the workflow goes through [`string`].

use serde_json::Value;

use crate::workflow::{
    Flaw,
    template::{Piece, pieces},
    term::{Applied, Term},
};

pub(super) fn string(text: &str) -> String {
    Value::from(text).to_string()
}

/// The quoted name of an environment variable.
pub(super) fn variable(sort: &str, name: &str) -> String {
    string(&format!("TILLER_{sort}_{}", name.to_uppercase().replace(|c: char| !c.is_alphanumeric(), "_")))
}

pub(super) fn template(template: &str) -> Result<String, Flaw> {
    joined(template, |_, value| format!("text({value})"))
}

/// A regular expression that finds the filled text.
pub(super) fn pattern(text: &str) -> Result<String, Flaw> {
    Ok(format!("saying({})", template(text)?))
}

pub(super) fn selector(template: &str) -> Result<String, Flaw> {
    joined(template, |_, value| format!("inSelector({value})"))
}

pub(super) fn address(template: &str) -> Result<String, Flaw> {
    let encoded =
        |at, value| if at == 0 { format!("text({value})") } else { format!("encodeURIComponent(text({value}))") };
    Ok(format!("address({})", joined(template, encoded)?))
}

/// A template that is one `{{ … }}` keeps its value's type.
pub(super) fn value(text: &str) -> Result<String, Flaw> {
    match pieces(text)?.as_slice() {
        [Piece::Value(only)] => term(only),
        _ => template(text),
    }
}

fn joined(template: &str, as_text: impl Fn(usize, String) -> String) -> Result<String, Flaw> {
    let written = pieces(template)?.into_iter().enumerate().map(|(at, piece)| match piece {
        Piece::Text(text) => Ok(string(&text)),
        Piece::Secret(name) => Ok(format!("given({})", variable("SECRET", &name))),
        Piece::Value(value) => Ok(as_text(at, term(&value)?)),
    });
    let written = written.collect::<Result<Vec<_>, Flaw>>()?;
    Ok(if written.is_empty() { string("") } else { written.join(" + ") })
}

pub(super) fn term(given: &Term) -> Result<String, Flaw> {
    Ok(match given {
        Term::Constant(value) => value.to_string(),
        Term::Name(name) => format!("values[{}]", string(name)),
        Term::Member(..) => format!("present({})", guarded(given)?),
        Term::Slice(terms) => format!("slice({})", all(terms.iter())?.join(", ")),
        Term::List(terms) => format!("[{}]", all(terms)?.join(", ")),
        Term::Not(inner) => format!("!holds({})", term(inner)?),
        Term::And(a, b) => format!("((first: unknown) => (holds(first) ? {} : first))({})", term(b)?, term(a)?),
        Term::Or(a, b) => format!("((first: unknown) => (holds(first) ? first : {}))({})", term(b)?, term(a)?),
        Term::Choice(terms) => format!("(holds({}) ? {} : {})", term(&terms[0])?, term(&terms[1])?, term(&terms[2])?),
        Term::Operation(sign, a, b) => {
            let (a, b) = (term(a)?, term(b)?);
            match *sign {
                "==" => format!("same({a}, {b})"),
                "!=" => format!("!same({a}, {b})"),
                "<" | "<=" | ">" | ">=" => format!("(order({a}, {b}) {sign} 0)"),
                "~" => format!("(text({a}) + text({b}))"),
                "in" => format!("among({a}, {b})"),
                "//" => format!("number(Math.floor(number({a}) / number({b})))"),
                "%" => format!("number(((number({a}) % number({b})) + Math.abs(number({b}))) % number({b}))"),
                _ => format!("number(number({a}) {sign} number({b}))"),
            }
        }
        Term::Filter(applied) | Term::Test(applied) => filter(applied)?,
    })
}

/// It may be `undefined`.
fn guarded(given: &Term) -> Result<String, Flaw> {
    match given {
        Term::Member(of, key) => Ok(format!("member({}, {})", guarded(of)?, term(key)?)),
        other => term(other),
    }
}

fn all<'a>(terms: impl IntoIterator<Item = &'a Term>) -> Result<Vec<String>, Flaw> {
    terms.into_iter().map(term).collect()
}

fn filter(applied: &Applied) -> Result<String, Flaw> {
    let it = if applied.guards() { guarded(&applied.to)? } else { term(&applied.to)? };
    let arguments = all(applied.arguments.iter().map(|(_, argument)| argument))?;
    let keywords: Vec<&str> = applied.arguments.iter().filter_map(|(keyword, _)| keyword.as_deref()).collect();
    let name = match (applied.name.as_str(), keywords.as_slice()) {
        ("map", ["attribute"]) => "column",
        (name, []) => name,
        _ => "",
    };
    Ok(match (name, arguments.as_slice()) {
        ("number", []) => format!("number({it})"),
        ("int", []) => format!("Math.trunc(number({it}))"),
        ("abs", []) => format!("Math.abs(number({it}))"),
        ("round", []) => format!("round({it})"),
        ("round", [places]) => format!("round({it}, {places})"),
        ("fixed", [places]) => format!("round({it}, {places}).toFixed(number({places}))"),
        ("sum", []) => format!("number(items({it}).map(number).reduce((a, b) => a + b, 0))"),
        ("min" | "max", []) => format!("number(Math.{name}(...items({it}).map(number)))"),
        ("date", [format]) if is_plain_format(&applied.arguments[0].1) => format!("date({it}, {format})"),
        ("add_days", [count]) => format!("addDays({it}, {count})"),
        ("upper", []) => format!("text({it}).toUpperCase()"),
        ("lower", []) => format!("text({it}).toLowerCase()"),
        ("trim", []) => format!("text({it}).trim()"),
        ("string", []) => format!("text({it})"),
        ("replace", [from, to]) => format!("text({it}).replaceAll(text({from}), () => text({to}))"),
        ("split", []) => format!(r"(text({it}).match(/\S+/g) ?? [])"),
        ("split", [between]) => format!("text({it}).split(text({between}))"),
        ("lines", []) => format!(r"text({it}).split(/\r?\n/)"),
        ("join", []) => format!(r#"items({it}).map(text).join("")"#),
        ("join", [between]) => format!("items({it}).map(text).join(text({between}))"),
        ("length", []) => format!("sequence({it}).length"),
        ("first", []) => format!("present(sequence({it}).at(0))"),
        ("last", []) => format!("present(sequence({it}).at(-1))"),
        ("column", [key]) => format!("items({it}).map((item) => present(member(item, {key})))"),
        ("default", [usual]) => format!("((it: unknown) => (it === undefined ? {usual} : it))({it})"),
        ("default", [usual, also]) if also == "true" => format!("((it: unknown) => (holds(it) ? it : {usual}))({it})"),
        ("defined", []) => format!("({it} !== undefined)"),
        ("undefined", []) => format!("({it} === undefined)"),
        ("none", []) => format!("({it} === null)"),
        ("startingwith", [start]) => format!("text({it}).startsWith(text({start}))"),
        ("endingwith", [end]) => format!("text({it}).endsWith(text({end}))"),
        _ => return Err(Flaw::new(format!("This use of the filter `{}` is not exported.", applied.name))),
    })
}

/// Whether the exported `date` knows all of its letters.
fn is_plain_format(format: &Term) -> bool {
    let Term::Constant(Value::String(format)) = format else { return false };
    let known = |rest: &str| rest.strip_prefix('-').unwrap_or(rest).starts_with(|c| "YymdHMSBbAa".contains(c));
    format.replace("%%", "").split('%').skip(1).all(known)
}
