//! The place on a page that an answer was read from, in words that do not hold the answer.

use std::ops::Range;

use tiller_protocol::{GroupKind, Node, Role, Snapshot, Target, quoted};

use super::{
    goal::{self, SMALL},
    naming::{self, Naming},
    values,
};
use crate::{
    layout,
    locate::{self, Purpose, Resolution},
    text::{self, says, words},
    view,
};

/// In characters. More than this is a page, and no answer.
const LONGEST_READING: usize = 300;
const LONGEST_LABEL: usize = 8;

/// `None` unless reading the place would give the answer, and would give another if the page said another.
/// Where no answer is `wanted`, only a number that the page gave counts as one, such as a booking's.
pub(super) fn place(goal: &str, answer: &str, evidence: &str, wanted: bool, page: &Snapshot) -> Option<Naming> {
    let keys = keys(goal, answer);
    let first = keys.first().filter(|_| wanted || keys.iter().any(|key| has_digit(key)))?;
    let quoted_at = text::locate(page, evidence.trim_matches('"')).and_then(|node| layout::index_of(page, node));
    let holds = |at: &usize| says(shown(&page.nodes[*at]), first) && !page.nodes[*at].label;
    let mut holders =
        (quoted_at.unwrap_or(0)..page.nodes.len()).take(quoted_at.map_or(usize::MAX, |_| 20)).filter(holds);
    let index = holders.next().filter(|_| quoted_at.is_some() || holders.next().is_none())?;

    let changed = with_other_answer(page, index, &keys);
    let reading = |target: &Target, page: &Snapshot| match locate::resolve(target, Purpose::Read, page) {
        Resolution::Exact(found) | Resolution::Likely(found) => view::text_of(page, &found.node),
        _ => String::new(),
    };
    candidates(goal, index, &keys, page).into_iter().find(|Naming { target, .. }| {
        let now = reading(target, page);
        now.chars().count() <= LONGEST_READING
            && keys.iter().all(|key| says(&now, key) && !says(&target.to_string(), key))
            && says(&reading(target, &changed), other(first))
    })
}

/// The words that make the answer what it is. A yes or a no was worked out, so it has none.
fn keys(goal: &str, answer: &str) -> Vec<String> {
    let (asked, all) = (words(goal), words(answer));
    if all.first().is_some_and(|word| word == "yes" || word == "no") {
        return Vec::new();
    }
    let news: Vec<String> = all.into_iter().filter(|word| !SMALL.has(word) && !asked.contains(word)).collect();
    let is_name = |word: &str| {
        let places = spans(answer, word);
        places.iter().any(|place| answer[place.clone()].starts_with(char::is_uppercase))
    };
    // In "It costs £20" the verb is the planner's own.
    let marked: Vec<String> = news.iter().filter(|word| has_digit(word) || is_name(word)).cloned().collect();
    let opening = words(answer).into_iter().next();
    let is_wording = |word: &String| Some(word) == opening.as_ref() && !has_digit(word);
    match marked.as_slice() {
        [first, rest @ ..] if is_wording(first) && rest.first().is_some_and(|next| has_digit(next)) => rest.to_vec(),
        [only] if is_wording(only) => news,
        [] => news,
        _ => marked,
    }
}

/// Where a word stands in a text, be it a part of a date or of a telephone number.
fn spans(text: &str, word: &str) -> Vec<Range<usize>> {
    let found = text.char_indices().filter_map(|(at, _)| Some(at..at + values::begins(&text[at..], word)?));
    let is_letter = |c: char| c.is_ascii_alphanumeric();
    found.filter(|span| !text[..span.start].ends_with(is_letter) && !text[span.end..].starts_with(is_letter)).collect()
}

fn has_digit(word: &str) -> bool {
    word.contains(|c: char| c.is_ascii_digit())
}

fn shown(node: &Node) -> &str {
    node.value.as_deref().filter(|_| layout::is_field(node)).unwrap_or(&node.name)
}

fn other(key: &str) -> &'static str {
    if has_digit(key) { "86420" } else { "Qzxv" }
}

fn with_other_answer(page: &Snapshot, index: usize, keys: &[String]) -> Snapshot {
    let mut page = page.clone();
    let node = &mut page.nodes[index];
    let text = node.value.as_mut().unwrap_or(&mut node.name);
    for key in keys {
        for place in spans(text, key).into_iter().rev() {
            if text.get(place.clone()).is_some() {
                text.replace_range(place, other(key));
            }
        }
    }
    page
}

fn candidates(goal: &str, index: usize, keys: &[String], page: &Snapshot) -> Vec<Naming> {
    let node = &page.nodes[index];
    let plain = |words: String| Naming { target: Target::Described(words), row: None, counted: false };
    let mut found = Vec::new();
    for row in naming::rows_in_goal(goal, node, page) {
        let place = format!("the row {}", quoted(&row));
        let cell = layout::column_of(page, node).map(|column| format!("the {} cell in {place}", quoted(column)));
        found.extend(cell.into_iter().chain([place]).map(|words| Naming { row: Some(row.clone()), ..plain(words) }));
    }
    let in_list = layout::around(page, node, &[GroupKind::Row, GroupKind::Item]).is_some();
    // "Kettle" labels the lowest price only for as long as the kettle is the cheapest.
    let worked_out = goal::compares(goal) || goal::reckons(goal);
    let is_sound = |label: &String| {
        let echoes = goal::echoes(goal, label);
        let shared = echoes.iter().filter(|echo| **echo).count();
        let needed = if in_list { echoes.len().div_ceil(2) } else { usize::from(worked_out) };
        (1..=LONGEST_LABEL).contains(&echoes.len()) && shared >= needed && !(in_list && has_digit(label))
    };
    if layout::is_field(node) {
        found.extend(is_sound(&naming::label(node, page)).then(|| naming::describe(node, Purpose::Read, &[], page)));
    }
    found.extend(labels(index, keys, page).into_iter().filter(is_sound).map(|label| plain(quoted(&label))));
    if !in_list && !worked_out {
        found.extend(
            layout::around(page, node, &[GroupKind::Alert, GroupKind::Status]).map(|_| plain("the message".into())),
        );
        found.extend((node.role == Role::Heading).then(|| plain("the first heading".into())));
        found.extend(layout::heading_over(page, index).map(|it| plain(format!("the {} heading", quoted(&it.name)))));
    }
    found
}

/// The words before the answer in its own text, the text before that, and the words after it.
fn labels(index: usize, keys: &[String], page: &Snapshot) -> Vec<String> {
    let own = &page.nodes[index].name;
    let places: Vec<_> = keys.iter().flat_map(|key| spans(own, key)).collect();
    let before = places.iter().map(|place| place.start).min().map(|start| &own[..start]);
    let after = places.iter().map(|place| place.end).max().map(|end| &own[end..]);
    let previous = index.checked_sub(1).map(|at| &page.nodes[at]).filter(|it| it.role.is_text());
    let all = [before, previous.map(|it| it.name.as_str()), after].into_iter().flatten();
    all.map(|label| label.trim_matches(|c: char| !c.is_alphanumeric()).to_owned()).collect()
}
