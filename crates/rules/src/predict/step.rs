//! From a predicted signature back to something that can be done.

use tiller_protocol::{Action, Element, Snapshot};

use super::signature::{is_character, signature};
use crate::{
    layout, learn,
    locate::{self, Purpose, Resolution},
    passwords, privacy, steps, text,
};

const LONGEST_STEP: usize = 400;

/// The action as a plain step, unless it must not be kept or could not be taken again.
pub fn kept(action: &Action<Element>, page: &Snapshot) -> Option<String> {
    let is_private = match action {
        Action::Type { target: None, .. } | Action::Upload { .. } | Action::Dialog { text: Some(_), .. } => true,
        Action::Press { keys } => is_character(keys),
        // An address may hold a token or a password.
        Action::Navigate { url } => url.contains(['?', '#', '@']),
        _ => action.target().is_some_and(|Element { node, .. }| {
            let is_named = passwords::is_named(node.caption()) || node.hints.autocomplete.starts_with("cc-");
            node.is_password() || (layout::is_field(node) && is_named)
        }),
    };
    let step = learn::worded(action, page).filter(|_| !is_private)?.to_string();
    let is_hidden = step.contains(privacy::MASK) || !privacy::references(&step).is_empty();
    (!is_hidden && step.len() <= LONGEST_STEP && one(&step).is_some()).then_some(step)
}

/// The step that a signature mostly stood for lately, and its share. `None` is a step that was not kept.
/// A value that was given only once belongs to that one goal, so it is no habit.
pub fn habit(latest: &[Option<String>]) -> Option<(Action, f64)> {
    let count = |step: &str| latest.iter().filter(|other| other.as_deref() == Some(step)).count();
    let step = latest.iter().rev().flatten().max_by_key(|step| count(step))?;
    let mut action = one(step)?;
    (typed(&mut action).is_none() || count(step) > 1).then(|| (action, count(step) as f64 / latest.len() as f64))
}

/// The step for this goal, from those that runs of its shape took, each with its own goal. They must all agree, and
/// what was theirs alone must not be in it. One run with another goal cannot show what does not depend on the goal.
pub fn for_goal(goal: &str, taken: &[(String, String)]) -> Option<Action> {
    let (step, first_goal) = taken.first()?;
    let (words, step_words) = (text::words(goal), text::words(step));
    let is_foreign = |word: &String| step_words.contains(word) && !words.contains(word);
    let agree = taken.iter().all(|(other, theirs)| other == step && !text::words(theirs).iter().any(is_foreign));
    let is_shown = taken.iter().any(|(_, theirs)| theirs != first_goal || text::words(theirs) == words);
    let mut action = one(step).filter(|_| agree && is_shown)?;
    typed(&mut action).is_none_or(|value| text::says(goal, value)).then_some(action)
}

fn one(step: &str) -> Option<Action> {
    let [action] = steps::parse(step).ok()?.try_into().ok()?;
    Some(action)
}

/// What it types or chooses.
fn typed(action: &mut Action) -> Option<&str> {
    action.target()?;
    action.text_mut().map(|text| text.as_str())
}

/// The action on the page's elements, if each is surely there and the whole has this signature.
pub fn resolve(action: &Action, wanted: &str, page: &Snapshot) -> Option<Action<Element>> {
    if page.dialog.is_some() != matches!(action, Action::Dialog { .. }) {
        return None;
    }
    let mut purposes = (0..).map(|nth| Purpose::of(action, nth));
    let found = action.clone().try_map(|target| match locate::resolve(&target, purposes.next().ok_or(())?, page) {
        Resolution::Exact(found) | Resolution::Likely(found) if !found.node.disabled => Ok(Element::from(found.node)),
        _ => Err(()),
    });
    found.ok().filter(|found| signature(found, page).as_deref() == Some(wanted))
}
