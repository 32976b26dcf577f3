//! From a [`Workflow`] to its file, in the shortest spelling of each part.

use std::collections::BTreeMap;

use tiller_protocol::{Condition, Deed, Fallback, Items, Parameter, Retry, Step, Trigger, Workflow};

use super::{
    FORMAT, Flaw,
    file::{ConditionKeys, CountKeys, File, ParameterKeys, RetryKeys, Shows, StepKeys, Steps, Test, Then},
    steps::USUAL_ROUNDS,
    yaml::{At, Either, Entries, Text},
};

pub fn write(workflow: &Workflow) -> Result<String, Flaw> {
    let file = File {
        format: FORMAT,
        name: text(&workflow.name),
        goal: optional(&workflow.goal),
        url: optional(&workflow.url),
        parameters: entries(workflow.parameters.iter().map(|it| (&it.name, At::new(parameter(it))))),
        states: entries(workflow.states.iter().map(|(name, state)| (name, condition(state)))),
        steps: steps(&workflow.steps),
        outputs: values(&workflow.outputs),
    };
    let options = serde_saphyr::ser_options! { compact_list_indent: false, prefer_block_scalars: false };
    serde_saphyr::to_string_with_options(&file, options)
        .map_err(|error| Flaw::new(format!("The workflow cannot be written: {error}.")))
}

/// The file's JSON Schema.
pub fn schema() -> String {
    format!("{:#}\n", schemars::schema_for!(File).as_value())
}

fn text(text: &str) -> Text {
    At::new(text.to_owned())
}

fn optional(given: &Option<String>) -> Option<Text> {
    given.as_deref().map(text)
}

fn long<T>(keys: T) -> At<Either<T>> {
    At::new(Either::Long(Box::new(keys)))
}

fn short<T>(text: &str) -> At<Either<T>> {
    At::new(Either::Short(text.to_owned()))
}

fn unless_empty<T>(items: impl IntoIterator<Item = T>) -> Option<Vec<T>> {
    Some(Vec::from_iter(items)).filter(|items| !items.is_empty())
}

fn entries<'a, T>(pairs: impl Iterator<Item = (&'a String, T)>) -> Option<Entries<T>> {
    unless_empty(pairs.map(|(name, value)| (text(name), value))).map(Entries)
}

fn values(values: &BTreeMap<String, String>) -> Option<Entries<Text>> {
    entries(values.iter().map(|(name, value)| (name, text(value))))
}

fn parameter(Parameter { label, default, file, .. }: &Parameter) -> Either<ParameterKeys> {
    match (label, default, file) {
        (None, None, false) => Either::Empty,
        (None, Some(default), false) => Either::Short(default.clone()),
        _ => {
            long(ParameterKeys { label: optional(label), default: optional(default), file: file.then_some(true) }).value
        }
    }
}

fn condition(given: &Condition) -> Test {
    let count = given.count.as_ref();
    match &given.state {
        Some(state) if *given == (Condition { state: Some(state.clone()), ..Condition::default() }) => short(state),
        state => long(ConditionKeys {
            state: optional(state),
            url: optional(&given.url),
            title: optional(&given.title),
            shows: optional(&given.shows),
            element: optional(&given.element),
            count: count.map(|it| CountKeys { of: text(&it.of), at_least: it.at_least, at_most: it.at_most }),
            ask: optional(&given.ask),
            value: optional(&given.value),
            not: given.not.as_deref().map(condition),
            any: unless_empty(given.any.iter().map(condition)),
        }),
    }
}

fn steps(steps: &[Step]) -> Steps {
    steps.iter().map(step).collect()
}

fn step(step: &Step) -> At<Either<StepKeys>> {
    let mut keys = Box::<StepKeys>::default();
    match step {
        Step::Do(given) if **given == (Deed { line: given.line.clone(), ..Deed::default() }) => {
            return short(&given.line);
        }
        Step::Do(given) => deed(given, &mut keys),
        Step::If { condition: test, then, otherwise } => {
            keys.condition = Some(condition(test));
            keys.then = Some(steps(then));
            keys.otherwise = unless_empty(steps(otherwise));
        }
        Step::ForEach { name, items, steps: body, at_most } => {
            keys.for_each = Some(text(name));
            match items {
                Items::Rows(target) => keys.rows = Some(text(target)),
                Items::Expression(list) => keys.list = Some(short(list)),
                Items::List(items) => keys.list = Some(long(items.iter().map(|item| text(item)).collect())),
            }
            keys.at_most = (*at_most != USUAL_ROUNDS).then(|| At::new(*at_most));
            keys.steps = Some(steps(body));
        }
        Step::Repeat { steps: body, until, at_most } => {
            keys.repeat = Some(steps(body));
            keys.until = Some(condition(until));
            keys.at_most = Some(At::new(*at_most));
        }
        Step::Check { condition: test, message } => {
            (keys.check, keys.message) = (Some(condition(test)), optional(message))
        }
        Step::Call { workflow, with, name } => {
            (keys.call, keys.with, keys.name) = (Some(text(workflow)), values(with), optional(name));
        }
        Step::Extract(extraction) => {
            keys.extract = Some(text(&extraction.what));
            keys.name = optional(&extraction.name);
            keys.schema = extraction.schema.clone().map(At::new);
            keys.rules = optional(&extraction.rules);
            keys.learned = extraction.learned.clone();
        }
        Step::Set { name, value } => keys.set = Some(Entries(vec![(text(name), text(value))])),
    }
    At::new(Either::Long(keys))
}

fn deed(deed: &Deed, keys: &mut StepKeys) {
    let Deed { line, element, to, effect, risk, ladder, retry: tries, save_as, picture, drift } = deed;
    keys.step = Some(text(line));
    keys.element = element.clone().map(At::new);
    keys.to = to.clone().map(At::new);
    keys.effect = effect.clone().map(At::new);
    keys.risk = *risk;
    keys.ladder = ladder.clone().map(At::new);
    keys.retry = tries.as_ref().map(retry).map(At::new);
    keys.save_as = optional(save_as);
    keys.picture = picture.clone();
    keys.drift = drift.map(At::new);
}

fn retry(retry: &Retry) -> RetryKeys {
    let triggers = retry.on.iter().map(|trigger| match trigger {
        Trigger::Missing => short("missing"),
        Trigger::NoEffect => short("no_effect"),
        Trigger::Error => short("error"),
        Trigger::Shows(words) => long(Shows { shows: text(words) }),
    });
    RetryKeys {
        on: unless_empty(triggers),
        delays: retry.delays.clone(),
        unless: retry.unless.as_ref().map(condition),
        before: unless_empty(steps(&retry.before)),
        then: match retry.then {
            Fallback::Strategist => Some(Then::Strategist),
            Fallback::Human => Some(Then::Human),
            Fallback::Skip => Some(Then::Skip),
            Fallback::Fail => None,
        },
    }
}
