//! From a file to a [`Workflow`], with every check that needs no page.

use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
};

use serde::Deserialize;
use tiller_protocol::{Parameter, Target, Workflow};

use super::{
    FORMAT, Flaw, Scope, Word,
    file::{File, ParameterKeys},
    is_name, line,
    scope::DATES,
    suggestion,
    template::{Piece, pieces},
    term::Term,
    yaml::{self, At, Either, Entries, Text},
};
use crate::text::{clip, is_invisible};

const LONGEST_NAME: usize = 80;

pub fn read(text: &str) -> Result<Workflow, Flaw> {
    Reader::new(text).first_flaw()
}

/// A flaw for each step that has one. Any other ends the search.
pub fn flaws(text: &str) -> Vec<Flaw> {
    let mut reader = Reader::new(text);
    let last = whole(&mut reader).err();
    reader.flaws.extend(last);
    reader.flaws
}

/// The parameters that a file would have to declare to be sound.
pub fn needs(text: &str) -> Result<Vec<Parameter>, Flaw> {
    let mut reader = Reader { undeclared: Some(RefCell::default()), ..Reader::new(text) };
    reader.first_flaw()?;
    let names = reader.undeclared.unwrap_or_default().into_inner().into_iter();
    Ok(names.map(|name| Parameter { file: reader.uploaded.contains(&name), name, ..Parameter::default() }).collect())
}

/// The steps that have flaws are left out, and their flaws are the reader's.
fn whole(reader: &mut Reader) -> Result<Workflow, Flaw> {
    let source = reader.source;
    // A newer format may have keys that this one lacks, and its number is then the better complaint.
    let file: File = yaml::parse(source).map_err(|flaw| unknown_format(source).unwrap_or(flaw))?;
    if let Some(flaw) = (!(1..=FORMAT).contains(&file.format)).then(|| unknown_format(source)).flatten() {
        return Err(flaw);
    }
    check_name(&file.name.value).map_err(|flaw| flaw.at(file.name.line))?;
    let states = entries(file.states);
    reader.states = states.iter().map(|(name, _)| name.value.clone()).collect();
    let parameters = entries(file.parameters).into_iter().map(|(name, keys)| reader.parameter(name, keys));
    let mut parameters: Vec<_> = parameters.collect::<Result<_, _>>()?;
    let (goal, url) = (reader.optional(file.goal)?, reader.optional(file.url)?);
    if file.steps.is_empty() {
        return Err(Flaw::new("`steps` is empty, and a workflow needs at least one."));
    }
    let steps = reader.steps(file.steps, 0)?;
    parameters.iter_mut().for_each(|parameter| parameter.file |= reader.uploaded.contains(&parameter.name));
    let outputs = reader.values(file.outputs)?;
    Ok(Workflow { name: file.name.value, goal, url, parameters, states: reader.states(states)?, steps, outputs })
}

fn unknown_format(source: &str) -> Option<Flaw> {
    #[derive(Deserialize)]
    struct Head {
        format: Option<At<u32>>,
    }
    let missing = || Flaw::new(format!("This is no workflow file: it lacks the line `format: {FORMAT}`."));
    match yaml::parse::<Option<Head>>(source).ok()?.and_then(|head| head.format) {
        Some(format) if format.value > FORMAT => Some(format.flaw(format!(
            "This file is of format {}, and this Tiller reads up to format {FORMAT}. Update Tiller.",
            format.value
        ))),
        Some(format) => (format.value == 0).then(|| format.flaw("Formats are numbered from 1.")),
        None => Some(missing()),
    }
}

/// Whether a workflow may have this name.
pub fn check_name(name: &str) -> Result<(), Flaw> {
    let odd = |c: char| c.is_control() || is_invisible(c) || matches!(c, '/' | '\\');
    let fits =
        (1..=LONGEST_NAME).contains(&name.chars().count()) && name.trim() == name && !name.starts_with(['-', '.']);
    if fits && !name.contains(odd) {
        return Ok(());
    }
    Err(Flaw::new(format!(
        "\"{}\" cannot name a workflow. Use 1 to {LONGEST_NAME} characters on one line, with no slash, no space at \
         either end, and no dash or dot at the start.",
        clip(name, LONGEST_NAME)
    )))
}

pub(super) fn entries<T>(entries: Option<Entries<T>>) -> Vec<(Text, T)> {
    entries.map(|entries| entries.0).unwrap_or_default()
}

/// What is known at one point of the file.
#[derive(Default)]
pub(super) struct Reader<'a> {
    pub source: &'a str,
    /// The names that may have a value here.
    pub names: BTreeSet<String>,
    /// Those that had one only inside a loop.
    pub loop_names: BTreeSet<String>,
    pub states: BTreeSet<String>,
    /// The names whose values are uploaded as files.
    pub uploaded: BTreeSet<String>,
    pub steps_read: usize,
    /// Of the steps so far.
    pub flaws: Vec<Flaw>,
    /// If it is set, a name with no value is noted here and is no flaw.
    undeclared: Option<RefCell<BTreeSet<String>>>,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str) -> Self {
        Self { source: text.trim_start_matches('\u{feff}'), names: DATES.map(str::to_owned).into(), ..Self::default() }
    }

    fn first_flaw(&mut self) -> Result<Workflow, Flaw> {
        let read = whole(self);
        self.flaws.first().cloned().map_or(read, Err)
    }

    fn parameter(&mut self, name: Text, keys: At<Either<ParameterKeys>>) -> Result<Parameter, Flaw> {
        let parameter = Parameter { name: self.define(name)?, ..Parameter::default() };
        let spelling = keys.spelling(self.source).map(|(spelling, _)| spelling.to_owned());
        let unquoted = keys.flaw("Put this default in quotes.");
        Ok(match keys.value {
            Either::Empty => parameter,
            Either::Short(default) => Parameter { default: Some(default), ..parameter },
            Either::Unquoted => Parameter { default: Some(spelling.ok_or(unquoted)?), ..parameter },
            Either::Long(keys) => Parameter {
                label: keys.label.map(|label| label.value),
                default: keys.default.map(|default| default.value),
                file: keys.file.unwrap_or(false),
                ..parameter
            },
        })
    }

    pub fn define(&mut self, name: Text) -> Result<String, Flaw> {
        let name = named(name)?;
        self.names.insert(name.clone());
        Ok(name)
    }

    /// Names with their templates.
    pub fn values(&self, values: Option<Entries<Text>>) -> Result<BTreeMap<String, String>, Flaw> {
        entries(values).into_iter().map(|(name, value)| Ok((named(name)?, self.value(value)?))).collect()
    }

    /// A template whose result is kept.
    pub fn value(&self, text: Text) -> Result<String, Flaw> {
        if pieces(&text.value).is_ok_and(|all| all.iter().any(|piece| matches!(piece, Piece::Secret(_)))) {
            return Err(text.flaw("A secret cannot be kept in a value. Name it in the step that types it."));
        }
        self.text(text)
    }

    pub fn text(&self, text: Text) -> Result<String, Flaw> {
        self.check_template(&text.value).map_err(|flaw| flaw.at(text.line))?;
        Ok(text.value)
    }

    pub fn optional(&self, text: Option<Text>) -> Result<Option<String>, Flaw> {
        text.map(|text| self.text(text)).transpose()
    }

    /// A template that may not be blank.
    pub fn words(&self, text: Text) -> Result<String, Flaw> {
        if text.value.trim().is_empty() { Err(text.flaw("This text is empty.")) } else { self.text(text) }
    }

    pub fn expression(&self, text: Text) -> Result<String, Flaw> {
        Term::of(&text.value).and_then(|term| self.check_term(&term)).map_err(|flaw| flaw.at(text.line))?;
        Ok(text.value)
    }

    pub fn target(&self, text: Text) -> Result<String, Flaw> {
        self.check_whole(&text)?;
        line::target(&text.value).and_then(|target| self.check_target(&target)).map_err(|flaw| flaw.at(text.line))?;
        Ok(text.value)
    }

    /// YAML ends `click the Order #5 link` at the `#`, and what is left is a step too.
    pub fn check_whole(&self, text: &Text) -> Result<(), Flaw> {
        let Some((spelling, rest)) = text.spelling(self.source) else { return Ok(()) };
        let comment = rest.trim_start_matches([' ', '\t']).strip_prefix('#');
        let cut = spelling == text.value && comment.is_some_and(|words| words.starts_with(char::is_alphanumeric));
        if cut { Err(text.flaw(format!("The line ends at its #. {}", yaml::QUOTE_IT))) } else { Ok(()) }
    }

    pub fn check_target(&self, target: &Target) -> Result<(), Flaw> {
        match target {
            Target::Css(template) | Target::TestId(template) => self.check_template(template),
            Target::Described(description) => line::words(description)?.iter().try_for_each(|word| match word {
                Word::Filled(template) => self.check_template(template),
                Word::Fixed(_) => Ok(()),
            }),
            Target::Ref(_) | Target::SearchBox => Ok(()),
        }
    }

    pub fn check_template(&self, template: &str) -> Result<(), Flaw> {
        pieces(template)?.iter().try_for_each(|piece| match piece {
            Piece::Value(term) => self.check_term(term),
            Piece::Text(_) | Piece::Secret(_) => Ok(()),
        })
    }

    fn check_term(&self, term: &Term) -> Result<(), Flaw> {
        let mut needed = Vec::new();
        term.needs(&mut needed);
        let mut unknown = needed.iter().filter(|name| !self.names.contains(**name));
        if let Some(undeclared) = &self.undeclared {
            undeclared.borrow_mut().extend(unknown.map(|name| (*name).to_owned()));
        } else if let Some(name) = unknown.next() {
            let hint = suggestion(name, self.names.iter().map(String::as_str));
            return Err(Flaw::new(format!("`{name}` is no parameter, and no earlier step gives it a value. {hint}")));
        }
        // A bad date format shows without a run.
        let of_a_day = |term: &Term| matches!(term, Term::Name(name) if DATES.contains(&name.as_str()));
        if matches!(term, Term::Filter(date) if date.name == "date" && of_a_day(&date.to) && date.arguments.len() < 2)
            && needed.len() == 1
        {
            Scope::new(jiff::Zoned::default()).work_out(term)?;
        }
        Ok(())
    }
}

pub(super) fn named(name: Text) -> Result<String, Flaw> {
    if is_name(&name.value) { Ok(name.value) } else { Err(line::no_name(&name.value).at(name.line)) }
}
