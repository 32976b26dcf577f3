//! Reading steps.

use tiller_protocol::{Action, Deed, Extraction, Fallback, Fingerprint, Items, Retry, Step, Trigger};

use super::{
    Flaw, Line, MOST_STEPS, check_name,
    file::{KINDS, RetryKeys, Shows, StepKeys, Steps, Then},
    line::{line, lines},
    reader::{Reader, entries, named},
    template::{Piece, pieces},
    term::Term,
    yaml::{At, Either, Text},
};
use crate::data::Schema;

const MOST_IN_FILE: usize = 2000;
const MOST_FLAWS: usize = 20;
const DEEPEST: usize = 8;
pub(super) const USUAL_ROUNDS: u32 = 1000;
const MOST_TRIES: usize = 10;
const LONGEST_DELAY: f64 = 3600.0;

impl Reader<'_> {
    pub fn steps(&mut self, steps: Steps, depth: usize) -> Result<Vec<Step>, Flaw> {
        let mut read = Vec::new();
        for step in steps {
            let line = step.line;
            if depth > DEEPEST {
                return Err(step.flaw(format!("Steps may be nested at most {DEEPEST} deep.")));
            }
            if self.flaws.len() >= MOST_FLAWS {
                break;
            }
            let more = self.step(step, depth).unwrap_or_else(|flaw| {
                self.flaws.push(flaw.at(line));
                Vec::new()
            });
            self.steps_read += more.len();
            if self.steps_read > MOST_IN_FILE {
                return Err(Flaw::new(format!("A file may hold at most {MOST_IN_FILE} steps.")).at(line));
            }
            read.extend(more);
        }
        Ok(read)
    }

    /// There are several for `press Tab twice`, and for a `set` of several names.
    fn step(&mut self, step: At<Either<StepKeys>>, depth: usize) -> Result<Vec<Step>, Flaw> {
        let place = step.with(());
        match step.value {
            Either::Short(text) => self.bare(place.with(text)),
            Either::Long(keys) => {
                check_keys(&keys)?;
                self.mapped(keys, depth + 1)
            }
            Either::Unquoted | Either::Empty => Err(Flaw::new("A step is a line such as click \"Save\", or a map.")),
        }
    }

    fn bare(&mut self, text: Text) -> Result<Vec<Step>, Flaw> {
        self.check_whole(&text)?;
        let all = lines(&text.value)?;
        let several = all.len() > 1;
        let deeds = all.into_iter().map(|line| {
            let written = if several { line.action.to_string() } else { text.value.clone() };
            self.take_line(line)?;
            Ok(Step::Do(Box::new(Deed { line: written, ..Deed::default() })))
        });
        deeds.collect()
    }

    fn take_line(&mut self, Line { mut action, name }: Line) -> Result<(), Flaw> {
        action.text_mut().map_or(Ok(()), |text| self.check_template(text))?;
        action.targets().try_for_each(|target| self.check_target(target))?;
        if let Action::Upload { file, .. } = &action
            && let [Piece::Value(Term::Name(name))] = pieces(file)?.as_slice()
        {
            self.uploaded.insert(name.clone());
        }
        self.names.extend(name);
        Ok(())
    }

    fn mapped(&mut self, mut keys: Box<StepKeys>, depth: usize) -> Result<Vec<Step>, Flaw> {
        let step = if let Some(text) = keys.step.take() {
            Step::Do(self.deed(text, keys, depth)?)
        } else if let Some(condition) = keys.condition {
            Step::If {
                condition: Box::new(self.condition(condition)?),
                then: self.steps(keys.then.unwrap_or_default(), depth)?,
                otherwise: self.steps(keys.otherwise.unwrap_or_default(), depth)?,
            }
        } else if let Some(name) = keys.for_each.take() {
            self.for_each(name, keys, depth)?
        } else if let (Some(steps), Some(until)) = (keys.repeat, keys.until) {
            let (until, at_most) = (Box::new(self.condition(until)?), rounds(keys.at_most)?);
            let names = ["loop".to_owned()];
            Step::Repeat { until, at_most, steps: self.within(&names, steps, depth)? }
        } else if let Some(condition) = keys.check {
            Step::Check { condition: Box::new(self.condition(condition)?), message: self.optional(keys.message)? }
        } else if let Some(workflow) = keys.call {
            check_name(&workflow.value)?;
            let with = self.values(keys.with)?;
            Step::Call { workflow: workflow.value, with, name: keys.name.map(|name| self.define(name)).transpose()? }
        } else if let Some(what) = keys.extract {
            if let Some(schema) = &keys.schema {
                Schema::new(schema.value.clone()).map_err(|error| schema.flaw(error.to_string()))?;
            }
            Step::Extract(Box::new(Extraction {
                what: self.words(what)?,
                rules: self.optional(keys.rules)?,
                name: keys.name.map(|name| self.define(name)).transpose()?,
                schema: keys.schema.map(|schema| schema.value),
                learned: keys.learned,
            }))
        } else {
            let sets = entries(keys.set).into_iter();
            return sets
                .map(|(name, value)| Ok(Step::Set { value: self.value(value)?, name: self.define(name)? }))
                .collect();
        };
        Ok(vec![step])
    }

    fn for_each(&mut self, name: Text, keys: Box<StepKeys>, depth: usize) -> Result<Step, Flaw> {
        let items = match (keys.rows, keys.list.map(|list| (list.with(()), list.value))) {
            (Some(rows), None) => Items::Rows(self.target(rows)?),
            (None, Some((place, Either::Short(list)))) => Items::Expression(self.expression(place.with(list))?),
            (None, Some((_, Either::Long(list)))) => {
                Items::List(list.into_iter().map(|item| self.value(item)).collect::<Result<_, _>>()?)
            }
            _ => return Err(Flaw::new("`for_each` needs either `rows`, with a target, or `in`, with a list.")),
        };
        let (name, at_most) = (named(name)?, rounds(keys.at_most)?);
        let steps = self.within(&[name.clone(), "loop".to_owned()], keys.steps.unwrap_or_default(), depth)?;
        Ok(Step::ForEach { name, items, steps, at_most })
    }

    /// A loop's steps, which alone know these names.
    fn within(&mut self, names: &[String], steps: Steps, depth: usize) -> Result<Vec<Step>, Flaw> {
        if steps.is_empty() {
            return Err(Flaw::new("A loop needs at least one step."));
        }
        let own: Vec<&String> = names.iter().filter(|name| self.names.insert((*name).clone())).collect();
        let steps = self.steps(steps, depth)?;
        self.loop_names.extend(own.into_iter().filter_map(|name| self.names.take(name)));
        Ok(steps)
    }

    fn deed(&mut self, text: Text, keys: Box<StepKeys>, depth: usize) -> Result<Box<Deed>, Flaw> {
        self.check_whole(&text)?;
        let parsed = line(&text.value).map_err(|flaw| flaw.at(text.line))?;
        if let Some(to) = keys.to.as_ref().filter(|_| !matches!(parsed.action, Action::Drag { .. })) {
            return Err(to.flaw("Only a drag has a `to`."));
        }
        self.take_line(parsed).map_err(|flaw| flaw.at(text.line))?;
        if let Some(ladder) = &keys.ladder {
            let methods = &ladder.value;
            if methods.is_empty() || methods.iter().enumerate().any(|(at, method)| methods[..at].contains(method)) {
                return Err(ladder.flaw("A ladder lists one method or more, each once."));
            }
        }
        if let Some(drift) = keys.drift.as_ref().filter(|drift| !(0.0..=1.0).contains(&drift.value)) {
            return Err(drift.flaw("`drift` is a share of the page, from 0 to 1."));
        }
        Ok(Box::new(Deed {
            line: text.value,
            element: self.recorded(keys.element, Fingerprint::texts_mut)?,
            to: self.recorded(keys.to, Fingerprint::texts_mut)?,
            effect: self.recorded(keys.effect, tiller_protocol::Effect::texts_mut)?,
            risk: keys.risk,
            ladder: keys.ladder.map(|ladder| ladder.value),
            retry: keys.retry.map(|keys| self.retry(keys, depth)).transpose()?,
            save_as: keys.save_as.map(|name| self.words(name)).transpose()?,
            picture: keys.picture,
            drift: keys.drift.map(|drift| drift.value),
        }))
    }

    fn recorded<T>(&self, record: Option<At<T>>, texts: fn(&mut T) -> Vec<&mut String>) -> Result<Option<T>, Flaw> {
        let Some(At { mut value, line, .. }) = record else { return Ok(None) };
        texts(&mut value).into_iter().try_for_each(|text| self.check_template(text)).map_err(|flaw| flaw.at(line))?;
        Ok(Some(value))
    }

    fn retry(&mut self, keys: At<RetryKeys>, depth: usize) -> Result<Retry, Flaw> {
        let delays = &keys.value.delays;
        if delays.len() > MOST_TRIES || !delays.iter().all(|delay| (0.0..=LONGEST_DELAY).contains(delay)) {
            return Err(keys.flaw(format!("`delays` lists up to {MOST_TRIES} waits of 0 to {LONGEST_DELAY} seconds.")));
        }
        let RetryKeys { on, delays, unless, before, then } = keys.value;
        Ok(Retry {
            on: on.into_iter().flatten().map(|trigger| self.trigger(trigger)).collect::<Result<_, _>>()?,
            delays,
            unless: unless.map(|unless| self.condition(unless)).transpose()?,
            before: self.steps(before.unwrap_or_default(), depth)?,
            then: match then.unwrap_or(Then::Fail) {
                Then::Strategist => Fallback::Strategist,
                Then::Human => Fallback::Human,
                Then::Skip => Fallback::Skip,
                Then::Fail => Fallback::Fail,
            },
        })
    }

    fn trigger(&self, trigger: At<Either<Shows>>) -> Result<Trigger, Flaw> {
        match trigger.value {
            Either::Long(text) => Ok(Trigger::Shows(self.words(text.shows)?)),
            Either::Short(word) if word == "missing" => Ok(Trigger::Missing),
            Either::Short(word) if word == "no_effect" => Ok(Trigger::NoEffect),
            Either::Short(word) if word == "error" => Ok(Trigger::Error),
            _ => Err(Flaw::new("A retry is `on` missing, no_effect, error or {shows: TEXT}.").at(trigger.line)),
        }
    }
}

fn rounds(at_most: Option<At<u32>>) -> Result<u32, Flaw> {
    match at_most {
        None => Ok(USUAL_ROUNDS),
        Some(rounds) if (1..=MOST_STEPS).contains(&rounds.value) => Ok(rounds.value),
        Some(rounds) => Err(rounds.flaw(format!("`at_most` must be from 1 to {MOST_STEPS}."))),
    }
}

/// Whether the keys make one whole kind of step.
fn check_keys(keys: &StepKeys) -> Result<(), Flaw> {
    let given = keys.given();
    let (kind, needed, optional) = KINDS.into_iter().find(|(kind, ..)| given.contains(kind)).ok_or_else(|| {
        Flaw::new(format!("A step needs one of these keys: {}.", KINDS.map(|(kind, ..)| kind).join(", ")))
    })?;
    if let Some(key) = given.iter().find(|key| **key != kind && !needed.contains(key) && !optional.contains(key)) {
        return Err(Flaw::new(format!("`{key}` does not go with `{kind}`. A new step begins with a dash.")));
    }
    match needed.iter().find(|key| !given.contains(key)) {
        Some(&"at_most") => Err(Flaw::new("A loop must have a bound, so give this `repeat` an `at_most`.")),
        Some(key) => Err(Flaw::new(format!("`{kind}` needs `{key}` too."))),
        None => Ok(()),
    }
}
