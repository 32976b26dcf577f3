//! A workflow at a glance.

use tiller_protocol::{Condition, Items, Step, Workflow, quoted};

/// Every step, nested ones too, in the file's order.
pub fn walk(steps: &[Step]) -> Vec<&Step> {
    steps.iter().flat_map(|step| std::iter::once(step).chain(inner(step).into_iter().flat_map(walk))).collect()
}

fn inner(step: &Step) -> [&[Step]; 2] {
    match step {
        Step::If { then, otherwise, .. } => [then, otherwise],
        Step::ForEach { steps, .. } | Step::Repeat { steps, .. } => [steps, &[]],
        Step::Do(deed) => [deed.retry.as_ref().map(|retry| retry.before.as_slice()).unwrap_or_default(), &[]],
        _ => [&[], &[]],
    }
}

/// The names of the workflows that these steps call, to read or to change.
pub fn calls(steps: &mut [Step]) -> Vec<&mut String> {
    let named = steps.iter_mut().flat_map(|step| match step {
        Step::Call { workflow, .. } => vec![workflow],
        Step::If { then, otherwise, .. } => calls(then).into_iter().chain(calls(otherwise)).collect(),
        Step::ForEach { steps, .. } | Step::Repeat { steps, .. } => calls(steps),
        Step::Do(deed) => deed.retry.as_mut().map(|retry| calls(&mut retry.before)).unwrap_or_default(),
        Step::Check { .. } | Step::Extract(_) | Step::Set { .. } => Vec::new(),
    });
    named.collect()
}

/// Whether two workflows differ in nothing but what they have noted for reading pages: pictures and learned extractions.
pub fn acts_alike(one: &Workflow, other: &Workflow) -> bool {
    let bare = |workflow: &Workflow| {
        let mut workflow = workflow.clone();
        forget_readings(&mut workflow.steps);
        workflow
    };
    bare(one) == bare(other)
}

fn forget_readings(steps: &mut [Step]) {
    for step in steps {
        match step {
            Step::If { then, otherwise, .. } => [then, otherwise].into_iter().for_each(|steps| forget_readings(steps)),
            Step::ForEach { steps, .. } | Step::Repeat { steps, .. } => forget_readings(steps),
            Step::Do(deed) => {
                deed.picture = None;
                deed.retry.iter_mut().for_each(|retry| forget_readings(&mut retry.before));
            }
            Step::Extract(extraction) => extraction.learned = None,
            Step::Call { .. } | Step::Check { .. } | Step::Set { .. } => {}
        }
    }
}

/// A line a step, with nested ones indented.
pub fn outline(workflow: &Workflow) -> Vec<String> {
    lines(&workflow.steps)
}

fn lines(steps: &[Step]) -> Vec<String> {
    let indented = |steps| lines(steps).into_iter().map(|line| format!("  {line}"));
    let mut all = Vec::new();
    for step in steps {
        all.push(heading(step));
        match step {
            Step::If { then, otherwise, .. } => {
                all.extend(indented(then));
                all.extend((!otherwise.is_empty()).then(|| "else".to_owned()));
                all.extend(indented(otherwise));
            }
            Step::ForEach { steps, .. } | Step::Repeat { steps, .. } => all.extend(indented(steps)),
            _ => {}
        }
    }
    all
}

/// A step in one line, without those inside it.
pub(crate) fn heading(step: &Step) -> String {
    let named = |name: &Option<String>| name.as_ref().map(|name| format!(" as {name}")).unwrap_or_default();
    match step {
        Step::Do(deed) => deed.line.clone(),
        Step::If { condition, .. } => format!("if {}", worded(condition)),
        Step::ForEach { name, items: Items::Rows(list) | Items::Expression(list), .. } => {
            format!("for each {name} in {list}")
        }
        Step::ForEach { name, items: Items::List(items), .. } => format!("for each {name} in {}", items.join(", ")),
        Step::Repeat { until, at_most, .. } => format!("repeat until {}, at most {at_most} times", worded(until)),
        Step::Check { condition, .. } => format!("check that {}", worded(condition)),
        Step::Call { workflow, name, .. } => format!("call {workflow}{}", named(name)),
        Step::Extract(extraction) => format!("extract {}{}", extraction.what, named(&extraction.name)),
        Step::Set { name, value } => format!("set {name} to {value}"),
    }
}

fn worded(condition: &Condition) -> String {
    let count = condition.count.as_ref().map(|count| {
        let bounds = [("at least", count.at_least), ("at most", count.at_most)];
        let bounds: Vec<_> =
            bounds.iter().filter_map(|(words, bound)| Some(format!("{words} {}", (*bound)?))).collect();
        format!("there are {} of {}", bounds.join(" and "), count.of)
    });
    let any = condition.any.iter().map(worded).collect::<Vec<_>>().join(" or ");
    let parts = [
        condition.state.clone(),
        condition.url.as_ref().map(|url| format!("the address has {}", quoted(url))),
        condition.title.as_ref().map(|title| format!("the title has {}", quoted(title))),
        condition.shows.as_ref().map(|text| format!("the page shows {}", quoted(text))),
        condition.element.as_ref().map(|target| format!("{target} is there")),
        count,
        condition.ask.as_deref().map(quoted),
        condition.value.clone(),
        condition.not.as_ref().map(|not| format!("not ({})", worded(not))),
        (!any.is_empty()).then(|| format!("({any})")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" and ")
}
