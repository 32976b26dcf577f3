//! From a notebook to a workflow: its parameters, its templates, and the shape of its goal.

use std::collections::BTreeMap;

use tiller_protocol::{Action, Deed, Effect, Extraction, Fingerprint, Parameter, Step, Target, Workflow};

use super::{
    detours, goal,
    notebook::{Author, Entry, MOST_STEPS, Notebook},
    shape,
    values::{self, Known, is_slight},
};
use crate::{
    privacy::{self, MASK},
    text::{fold, says},
    workflow::{self, literal},
};

pub struct Lesson {
    /// It has no name yet. It has a goal only if a like goal may replay it unasked.
    pub workflow: Workflow,
    /// A planner's goal with its values as templates.
    pub shape: Option<String>,
    /// Why a like goal does not replay it.
    pub doubt: Option<&'static str>,
    /// Each is a parameter with no default, until it is [`seal`]ed.
    pub passwords: Vec<Password>,
}

#[derive(Clone)]
pub struct Password {
    pub parameter: String,
    /// The page that it was typed on.
    pub url: String,
    pub value: String,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Unlearnable {
    #[error("It has no step that did anything.")]
    Empty,
    #[error("It has more than {MOST_STEPS} steps; write a workflow with a loop instead.")]
    TooLong,
}

/// Takes the secrets out of a text.
type Masking<'a> = &'a dyn Fn(&str) -> String;

/// A value, and the first step that gave it.
struct Given {
    name: String,
    value: String,
    /// Every step that types it into a field.
    typed_by: Vec<usize>,
    first: usize,
    label: Option<String>,
    source: Source,
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Field,
    File,
    Row,
    Address,
    /// A password, or a masked field's value. It is never kept.
    Hidden,
    /// The value of a template in the workflow that is being mended.
    Template,
}

impl Given {
    fn known(&self) -> Known<'_> {
        Known { name: &self.name, value: &self.value }
    }
}

impl Notebook {
    /// `url` is the start page.
    pub fn lesson(&self, url: Option<&str>, mask: Masking<'_>) -> Result<Lesson, Unlearnable> {
        let entries = detours::needed(&self.entries);
        if self.forgotten > 0 || entries.is_empty() {
            return Err(if entries.is_empty() { Unlearnable::Empty } else { Unlearnable::TooLong });
        }
        let draft = Draft { givens: self.givens(&entries, mask), entries, mask };
        let parameter = |given: &Given| Parameter {
            name: given.name.clone(),
            label: given.label.as_deref().map(mask),
            default: (given.source != Source::Hidden).then(|| as_typed(&given.value)),
            file: given.source == Source::File,
        };
        let password = |given: &Given| {
            let field = draft.entries[given.first].field.as_ref().filter(|field| field.password)?;
            let is_known = given.source == Source::Hidden && !given.value.contains('•');
            is_known.then(|| Password {
                parameter: given.name.clone(),
                url: field.url.clone(),
                value: given.value.clone(),
            })
        };
        let shape = self.planned.then(|| draft.shape(&self.goal));
        let doubt = shape.as_ref().and_then(|shape| self.doubt.or_else(|| draft.doubt(&self.goal, shape)));
        let workflow = Workflow {
            goal: shape.clone().filter(|_| doubt.is_none()),
            url: url.map(|url| literal(&mask(url))),
            parameters: draft.givens.iter().map(parameter).collect(),
            steps: draft.steps(),
            ..Workflow::default()
        };
        Ok(Lesson { workflow, shape, doubt, passwords: draft.givens.iter().filter_map(password).collect() })
    }

    /// The steps since a mark, with each of these values as its template. None if one would keep a password.
    pub fn steps_since(&self, mark: usize, values: &BTreeMap<String, String>) -> Vec<Step> {
        let entries = detours::needed(self.entries.get(mark.saturating_sub(self.forgotten)..).unwrap_or_default());
        let given = |(name, value): (&String, &String)| Given {
            name: name.clone(),
            value: value.clone(),
            typed_by: (0..entries.len()).filter(|at| entries[*at].given() == Some(value)).collect(),
            first: 0,
            label: None,
            source: Source::Template,
        };
        let is_loose = |text: &str| !values.values().any(|value| value == text);
        if entries.iter().any(|entry| entry.is_password() && entry.given().is_some_and(is_loose)) {
            return Vec::new();
        }
        Draft { givens: values.iter().map(given).collect(), entries: entries.clone(), mask: &str::to_owned }.steps()
    }

    fn givens(&self, entries: &[&Entry], mask: Masking<'_>) -> Vec<Given> {
        let mut all: Vec<Given> = Vec::new();
        let add = |all: &mut Vec<Given>, name: String, value: &str, first, label, source| {
            let is_free = |name: &String| all.iter().all(|given| given.name != *name);
            let numbered = (2..).map(|number| format!("{name}_{number}"));
            let name = [name.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default();
            let typed_by = if matches!(source, Source::Row | Source::Address) { Vec::new() } else { vec![first] };
            all.push(Given { name, value: value.to_owned(), typed_by, first, label, source });
        };
        for (at, entry) in entries.iter().enumerate() {
            let is_new = |all: &[Given], value: &str| {
                let is_it =
                    |it: &Given| fold(&it.value) == fold(value) && (it.source == Source::Row || !is_slight(value));
                !all.iter().any(is_it) && mask(value) == value && !value.contains(MASK)
            };
            if let Some(row) = entry.row.as_deref().filter(|row| is_new(&all, row)) {
                add(&mut all, "row".to_owned(), row, at, None, Source::Row);
            }
            if let (Action::Navigate { url }, Author::Planner) = (&entry.action, entry.author) {
                for part in values::parts(url).into_iter().filter(|part| part.varies() && says(&self.goal, &part.text))
                {
                    if is_new(&all, &part.text) {
                        add(&mut all, values::name_for(&part.key, "value"), &part.text, at, None, Source::Address);
                    }
                }
            }
            let Some((value, field)) = entry.given().zip(entry.field.as_ref()) else { continue };
            let (source, unnamed) = match entry.action {
                _ if field.password => (Source::Hidden, "password"),
                _ if value.contains(MASK) || mask(value) != value => (Source::Hidden, "text"),
                Action::Upload { .. } => (Source::File, "file"),
                Action::Search { .. } => (Source::Field, "search"),
                Action::Select { .. } => (Source::Field, "choice"),
                _ => (Source::Field, "text"),
            };
            let label = Some(field.label.clone()).filter(|label| !label.is_empty());
            let is_repeat = |given: &&mut Given| given.label == label && given.value == value && given.source == source;
            match all.iter_mut().find(is_repeat) {
                Some(given) => given.typed_by.push(at),
                None => add(&mut all, values::name_for(&mask(&field.label), unnamed), value, at, label, source),
            }
        }
        all
    }
}

struct Draft<'a> {
    entries: Vec<&'a Entry>,
    givens: Vec<Given>,
    mask: Masking<'a>,
}

impl Draft<'_> {
    fn steps(&self) -> Vec<Step> {
        let step = |(at, entry): (usize, &&Entry)| match &entry.extraction {
            Some(extraction) => {
                let known = self.known(|_| true);
                let template = |text: &str| values::in_text(&self.masked(text), &known);
                let (what, rules) = (template(&extraction.what), extraction.rules.as_deref().map(template));
                Step::Extract(Box::new(Extraction { what, rules, ..extraction.clone() }))
            }
            None => Step::Do(Box::new(Deed {
                line: self.line(at, entry),
                element: entry.element.clone().and_then(|print| self.fingerprint(at, print)),
                to: entry.to.clone().and_then(|print| self.fingerprint(at, print)),
                effect: entry.effect.clone().and_then(|effect| self.effect(at, effect)),
                risk: entry.risk,
                ..Deed::default()
            })),
        };
        self.entries.iter().enumerate().map(step).collect()
    }

    /// The latest first, since that is the one that a step is likeliest to mean.
    fn known(&self, applies: impl Fn(&Given) -> bool) -> Vec<Known<'_>> {
        self.givens
            .iter()
            .rev()
            .filter(|given| given.source != Source::Hidden && applies(given))
            .map(Given::known)
            .collect()
    }

    /// The values that may be what names a step's element. A value that is typed later does not name the way to its
    /// field, and "Save" typed into a field does not name the button beside it.
    fn naming(&self, at: usize, name: &str) -> Vec<Known<'_>> {
        let entry = self.entries[at];
        self.known(|given| match given.source {
            Source::Template => true,
            Source::Row if is_slight(&given.value) => entry.row.as_ref() == Some(&given.value),
            Source::Row => true,
            _ => {
                let field = self.entries[given.first].field.as_ref();
                let is_furniture = field.is_some_and(|field| field.furniture.iter().any(|it| it == name));
                given.first < at && !is_furniture && !is_slight(&given.value)
            }
        })
    }

    fn masked(&self, text: &str) -> String {
        let hidden = self.givens.iter().filter(|given| given.source == Source::Hidden);
        privacy::Mask::of(hidden.map(|given| &given.value)).text(&(self.mask)(text))
    }

    fn line(&self, at: usize, entry: &Entry) -> String {
        let known = self.naming(at, entry.element.as_ref().map_or("", |print| &print.name));
        let template = |target| {
            Ok::<_, std::convert::Infallible>(match target {
                Target::Described(words) => Target::Described(values::in_description(&self.masked(&words), &known)),
                Target::Css(selector) => Target::Css(literal(&selector)),
                Target::TestId(id) => Target::TestId(literal(&id)),
                other => other,
            })
        };
        let Ok(mut action) = entry.action.clone().try_map(template);
        let is_address = matches!(action, Action::Navigate { .. });
        let earlier = self.known(|given| given.first <= at || given.source == Source::Row);
        if let Some(text) = action.text_mut() {
            *text = match self.givens.iter().find(|given| given.typed_by.contains(&at)) {
                Some(given) => given.known().template(),
                None if is_address => {
                    let is_own = |given: &Given| given.source == Source::Address && given.first == at;
                    values::in_address(&self.masked(text), &self.known(|it| is_own(it) || !is_slight(&it.value)))
                }
                None if entry.field.is_some() => literal(text),
                None => values::in_text(&self.masked(text), &earlier),
            };
        }
        action.to_string()
    }

    /// None if it would keep a password.
    fn fingerprint(&self, at: usize, mut print: Fingerprint) -> Option<Fingerprint> {
        let known = self.naming(at, &print.name);
        let others = [&print.name, &print.label, &print.section, &print.follows, &print.precedes];
        let all: Vec<_> =
            others.into_iter().chain(&print.row).chain(print.attributes.values()).chain(&print.unlike).collect();
        if all.into_iter().any(|text| self.masked(text) != *text) {
            return None;
        }
        for text in print.texts_mut() {
            *text = values::in_text(text, &known);
        }
        Some(print)
    }

    /// Where it is not sure which value a text repeats, anything may stand there.
    fn effect(&self, at: usize, mut effect: Effect) -> Option<Effect> {
        let known = self.known(|given| given.first <= at || given.source == Source::Row);
        let is_sure = |it: &Known<'_>| {
            !is_slight(it.value) && known.iter().filter(|other| fold(other.value) == fold(it.value)).count() == 1
        };
        for text in effect.texts_mut() {
            let open = self.masked(text).replace(MASK, "*");
            let part = |(place, it): (_, Known<'_>)| (place, if is_sure(&it) { it.template() } else { "*".to_owned() });
            *text = values::spliced(&open, values::spots(&open, &known).into_iter().map(part));
        }
        effect.shows.retain(|text| text.contains(char::is_alphanumeric));
        effect.naming.retain(|text| text.contains("{{"));
        effect.address = effect.address.filter(|path| self.masked(path) == *path);
        effect.writes = effect.writes.filter(|path| self.masked(path) == *path);
        (effect != Effect::default()).then_some(effect)
    }

    fn shape(&self, goal: &str) -> String {
        let goal = self.masked(goal.trim());
        let mut known = self.known(|_| true);
        known.reverse();
        let slot = |(place, known): (std::ops::Range<usize>, Known<'_>)| {
            let lowered = goal[place.clone()] != *known.value && goal[place.clone()] == known.value.to_lowercase();
            (place, if lowered { format!("{{{{{}|lower}}}}", known.name) } else { known.template() })
        };
        values::spliced(&goal, values::spots(&goal, &known).into_iter().map(slot))
    }

    /// Why the steps may not be what a like goal asks for.
    fn doubt(&self, goal: &str, template: &str) -> Option<&'static str> {
        let open = self.known(|_| true);
        let spots = values::spots(goal, &open);
        let times = |given: &Given| spots.iter().filter(|(_, it)| fold(it.value) == fold(&given.value)).count();
        let sharers = |given: &Given| open.iter().filter(|it| fold(it.value) == fold(&given.value)).count();
        let is_unclear =
            |given: &Given| (is_slight(&given.value) || times(given) > 1) && times(given) * sharers(given) > 1;
        let is_unexplained = |entry: &&Entry| match &entry.action {
            Action::Navigate { url } if !goal.contains(url.as_str()) => {
                values::parts(url).iter().any(|part| part.varies() && !says(goal, &part.text))
            }
            _ => false,
        };
        // A step that says a value and has no template for it would touch the old value's element.
        let keeps_value = |(at, entry): (usize, &&Entry)| {
            let Some(name) = entry.element.as_ref().map(|print| &print.name) else { return false };
            let templated = self.naming(at, name);
            let is_kept = |it: &Known<'_>| !is_slight(it.value) && templated.iter().all(|other| other.name != it.name);
            entry.field.is_none() && open.iter().any(|it| says(name, it.value) && is_kept(it))
        };
        let own: Vec<Parameter> = (open.iter())
            .map(|it| Parameter {
                name: it.name.to_owned(),
                default: Some(it.value.to_owned()),
                ..Parameter::default()
            })
            .collect();
        let reasons = [
            (open.len() < self.givens.len() || self.masked(goal) != goal, "it holds a password or a masked value"),
            (self.givens.iter().any(|given| times(given) == 0), "the planner gave a value that the goal does not hold"),
            (self.givens.iter().any(is_unclear), "it is not clear which word of the goal went into which field"),
            (
                self.entries.iter().enumerate().any(keeps_value),
                "it is not clear whether a word of the goal named an element",
            ),
            (
                goal::is_circumstantial(&values::fixed(template)),
                "the goal depends on the day, or on what the page holds",
            ),
            (
                self.entries.iter().any(|entry| entry.judged || is_unexplained(entry)),
                "the planner made a choice that the goal does not spell out",
            ),
            (shape::fit(template, &own, goal).is_none(), "the goal has no clear shape"),
        ];
        reasons.into_iter().find(|(holds, _)| *holds).map(|(_, why)| why)
    }
}

/// A replay makes a value inert by itself, so a default is what the page got.
fn as_typed(text: &str) -> String {
    let Ok(text) = privacy::fill(text, |name| Ok::<_, std::convert::Infallible>(privacy::reference(name)));
    text
}

/// Puts a secret's reference in the place of a password's parameter.
pub fn seal(workflow: &mut Workflow, parameter: &str, secret: &str) {
    let template = Known { name: parameter, value: "" }.template();
    for step in &mut workflow.steps {
        if let Step::Do(deed) = step {
            deed.line = deed.line.replace(&template, &privacy::reference(secret));
        }
    }
    workflow.parameters.retain(|other| other.name != parameter);
}

/// The steps for a person or a planner to read: a template is shown as `<name>`.
pub fn retold(workflow: &Workflow) -> Vec<String> {
    let shown = |line: String| {
        let named =
            |line: String, it: &Parameter| line.replace(&format!("{{{{{}}}}}", it.name), &format!("<{}>", it.name));
        workflow.parameters.iter().fold(line, named)
    };
    workflow::outline(workflow).into_iter().map(shown).collect()
}
