//! What an editor asks about a change: what it makes stale, and how two revisions differ.

use similar::{ChangeTag, TextDiff};
use tiller_protocol::{Action, ChangedLine, Remembered, Target};

use super::{line, read, write};
use crate::{locate::Purpose, text::head};

const CONTEXT: usize = 3;
/// In characters. A step's picture is one line of thousands.
const LONGEST_LINE: usize = 300;

/// What a step remembers that is not true of its new line. `None` if that is no plain step, so that a slip of the
/// finger loses nothing.
pub fn stale(before: &str, after: &str) -> Option<Vec<Remembered>> {
    use Remembered::{Effect, Element, Picture, Risk, To};
    let all = vec![Element, To, Effect, Risk, Picture];
    let mut new = line::lines(after).ok()?;
    let (Ok(old), Some(new), true) = (line(before), new.pop(), new.is_empty()) else { return Some(all) };
    let (old, new) = (old.action, new.action);
    let aim = |action: &Action, nth| action.targets().nth(nth).cloned().map(|it| (it, Purpose::of(action, nth)));
    let moved = |nth| aim(&old, nth) != aim(&new, nth);
    // Other text in the same field is as risky as before. Another key or address is not.
    let is_alike = old.kind() == new.kind() && old.target().is_some() && !moved(0) && !moved(1);
    let is_stale = |key: &Remembered| match key {
        Element => moved(0),
        To => moved(1),
        Effect | Picture => old != new,
        Risk => old != new && !is_alike,
    };
    Some(all.into_iter().filter(is_stale).collect())
}

/// How many elements could be picked for a line. One that is no step yet can be made from an element.
pub fn open_targets(text: &str) -> usize {
    match line::lines(text).as_deref() {
        Ok([only]) => with_target(only.action.clone()).targets().count(),
        Ok(_) => 0,
        Err(_) => 1,
    }
}

/// With a stand-in for the target that it may have and lacks.
pub(crate) fn with_target(mut action: Action) -> Action {
    if let Action::Type { target, .. } | Action::Scroll { target, .. } | Action::Read { target } = &mut action {
        target.get_or_insert(Target::SearchBox);
    }
    action
}

/// A heal writes the whole file anew, so layout and comments count only where nothing else differs.
pub fn changes(before: &str, after: &str) -> Vec<ChangedLine> {
    let tidied = |text| read(text).and_then(|workflow| write(&workflow)).ok();
    let tidy = tidied(before).zip(tidied(after)).filter(|(before, after)| before != after);
    let (before, after) = tidy.as_ref().map_or((before, after), |(before, after)| (before.as_str(), after.as_str()));
    let (before, after) = (Vec::from_iter(before.lines()), Vec::from_iter(after.lines()));
    let diff = TextDiff::from_slices(&before, &after);
    let mut lines = Vec::new();
    for group in diff.grouped_ops(CONTEXT) {
        lines.extend((!lines.is_empty()).then_some(ChangedLine::Gap));
        lines.extend(group.iter().flat_map(|op| diff.iter_changes(op)).map(|change| {
            let (whole, start) = (change.value(), head(change.value(), LONGEST_LINE));
            let text = format!("{start}{}", if start.len() < whole.len() { "…" } else { "" });
            match change.tag() {
                ChangeTag::Insert => ChangedLine::Added { text },
                ChangeTag::Delete => ChangedLine::Removed { text },
                ChangeTag::Equal => ChangedLine::Same { text },
            }
        }));
    }
    lines
}
