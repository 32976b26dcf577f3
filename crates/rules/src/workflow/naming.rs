//! What a parameter goes by, which tells whether its value may be shown.

use tiller_protocol::{Action, Deed, Parameter, Step, Workflow};

use super::{
    line,
    template::{Part, parts},
    walk,
};
use crate::{passwords, text::says};

/// Its name, its label, and the words for each field that the workflow's own steps put it into.
pub fn names_of(parameter: &Parameter, workflow: &Workflow) -> Vec<String> {
    own_names(parameter).cloned().chain(fields(parameter, workflow)).collect()
}

fn own_names(parameter: &Parameter) -> impl Iterator<Item = &String> {
    [&parameter.name].into_iter().chain(&parameter.label)
}

fn fields(parameter: &Parameter, workflow: &Workflow) -> Vec<String> {
    let mut names = Vec::new();
    for step in walk(&workflow.steps) {
        let Step::Do(deed) = step else { continue };
        let Some(field) = field_for(&parameter.name, deed) else { continue };
        names.push(field);
        names.extend(deed.element.iter().flat_map(|it| [it.name.clone(), it.label.clone()]));
    }
    names
}

pub fn is_password(parameter: &Parameter, workflow: &Workflow) -> bool {
    // A field called "PIN code" is as often for a postcode.
    let is_plainly_one = |field: &String| passwords::is_named(field) && !says(field, "pin");
    own_names(parameter).any(|name| passwords::is_named(name)) || fields(parameter, workflow).iter().any(is_plainly_one)
}

fn field_for(name: &str, deed: &Deed) -> Option<String> {
    let (target, text) = match deed.line.contains(name).then(|| line(&deed.line))?.ok()?.action {
        Action::Type { target: Some(target), text }
        | Action::Append { target, text }
        | Action::Select { target, option: text } => (target, text),
        _ => return None,
    };
    let has_name = |tag: &str| tag.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name);
    let uses = |part: &Part<'_>| matches!(part, Part::Tag(tag) if passwords::is_literal(tag) && has_name(tag));
    parts(&text).ok()?.iter().any(uses).then(|| target.to_string())
}
