//! Picking, from all that an action changed, what will be a sign of its success next time too.

use tiller_protocol::{Action, DownloadState, Effect, GroupKind, Node, ReadBack, Role};

use super::{
    Happening,
    news::{self, Kind, Line},
    pattern, signs, wording,
};
use crate::{
    heal::has_digit,
    layout,
    text::{Phrases, clip, says, words},
};

/// A longer text is content, and no message.
const LONGEST: usize = 200;
/// Of more new lines than this, none is the answer to the action.
const FEW: usize = 3;
/// What these bring up is data, which differs next time.
const LOOKING: Phrases = Phrases(
    "search, find, look up, lookup, check, track, show, view, see, filter, sort, calculate, convert, refresh, reload, \
     load, get, fetch, next page, previous, older, newer, more, details, open",
);

pub(super) fn learn(step: Happening<'_>, values: &[&str]) -> Option<Effect> {
    let Happening { action, before, after, outcome } = step;
    let moved = before.document != after.document || before.url != after.url;
    let fills = match action {
        Action::Click { .. } | Action::DoubleClick { .. } | Action::RightClick { .. } | Action::Drag { .. } => false,
        Action::Press { .. } | Action::Search { .. } | Action::Dialog { .. } => false,
        Action::Select { .. } | Action::Check { .. } | Action::Uncheck { .. } | Action::Upload { .. } => true,
        Action::Type { .. } if outcome.read_back == Some(ReadBack::Gone) => true,
        _ => return None,
    };
    // A message may repeat only a part of a value: "Thanks, Ada".
    let parts: Vec<&str> = values.iter().flat_map(|value| value.split([' ', '@']).take(8)).collect();
    // A short number is as likely to be a count as the value.
    let values: Vec<&str> =
        values.iter().copied().filter(|it| it.len() > 2 || (it.len() == 2 && !has_digit(it))).collect();
    let others = beside(step);
    let texts: Vec<&str> = values.iter().chain(&others).copied().collect();
    let write = signs::writes(step).next().filter(|write| write.document || !looks(step));
    let mut effect = Effect {
        writes: write.and_then(|it| Some(format!("{} {}", it.method, pattern::address(&it.url, &texts, false)?))),
        downloads: outcome.downloads.iter().any(|download| download.state != DownloadState::Failed),
        ..Effect::default()
    };
    if before.url != after.url {
        let [old, new] = [before, after].map(|page| pattern::address(&page.url, &[], false));
        effect.address = pattern::address(&after.url, &texts, old == new);
    }
    if fills {
        return (effect != Effect::default()).then_some(effect);
    }
    effect.becomes = signs::states(step).into_iter().find(|(_, changed)| *changed).map(|(state, _)| state);
    let lines = news::lines(step);
    if let Some(line) = telling(step, &lines, &values, &effect) {
        effect.naming = values.iter().filter(|value| says(&line, value)).map(|value| (*value).to_owned()).collect();
        effect.naming.dedup();
        // What a message quotes is the name of a record.
        let quoted = line.split(['"', '“', '”', '«', '»']).skip(1).step_by(2);
        let others: Vec<&str> = others.iter().chain(&parts).copied().chain(quoted).collect();
        let shown = pattern::loosen(&line, &values, &others);
        effect
            .shows
            .extend(Some(shown).filter(|text| !effect.naming.is_empty() || text.chars().any(char::is_alphabetic)));
    }
    effect.removes_row = effect.shows.is_empty() && !moved && signs::row_is_gone(step);
    (effect != Effect::default()).then_some(effect)
}

/// The other texts of the target's row and the other values of its form, which a message may repeat.
fn beside<'a>(Happening { action, before, .. }: Happening<'a>) -> Vec<&'a str> {
    let target = action.target().map(|target| &target.node).or_else(|| before.focused());
    let Some(target) = target else { return Vec::new() };
    let row = layout::around(before, target, &[GroupKind::Row, GroupKind::Item]).map(|row| before.nodes_in(row));
    let is_data =
        |node: &&Node| node.id != target.id && !node.label && (node.role.is_text() || node.role == Role::Link);
    let cells = row.unwrap_or_default().iter().take(40).filter(is_data).map(|node| node.name.as_str());
    let form = layout::form_of(before, target).map(|form| before.nodes_in(form)).unwrap_or_default();
    let held = form.iter().filter_map(|node| node.value.as_deref()).take(40);
    cells.chain(held).filter(|text| text.len() > 2 && text.len() < LONGEST).collect()
}

/// Whether the action asks to be shown something, as opposed to having something done.
pub(super) fn looks(Happening { action, before, .. }: Happening<'_>) -> bool {
    let focused = before.nodes.iter().rposition(|node| node.focused);
    let node = action.target().map(|target| &target.node).or(focused.map(|at| &before.nodes[at]));
    let Some(node) = node.filter(|_| !matches!(action, Action::Dialog { .. })) else { return false };
    let form = layout::form_of(before, node).filter(|_| layout::is_field(node)).map(|form| before.nodes_in(form));
    let button = form.and_then(|nodes| nodes.iter().find(|it| it.hints.submits)).unwrap_or(node);
    let said = words(button.caption());
    matches!(action, Action::Search { .. })
        || matches!(node.role, Role::Searchbox | Role::Tab)
        || layout::around(before, node, &[GroupKind::Search]).is_some()
        || (LOOKING.begins(&said) && !Phrases("check in, check out").begins(&said))
}

/// The one line that best shows the action to have worked.
fn telling(step: Happening<'_>, lines: &[Line], values: &[&str], effect: &Effect) -> Option<String> {
    let Happening { action, before, after, .. } = step;
    let is_new = |line: &&Line| {
        let acted = before.document == after.document || effect.writes.is_some();
        let again = line.fresh && acted && (line.kind == Kind::Announced || wording::reports(&line.text));
        (!line.repeated || again) && line.text.len() <= LONGEST && !wording::is_under_way(&line.text)
    };
    let new: Vec<&Line> = lines.iter().filter(is_new).collect();
    let value_in = |line: &Line| values.iter().filter(|value| says(&line.text, value)).max_by_key(|value| value.len());
    let best = |test: &dyn Fn(&Line) -> bool| {
        let passing = new.iter().filter(|line| test(line));
        let rank = |line: &&&Line| (line.error, value_in(line).is_none(), !wording::reports(&line.text), line.repeated);
        passing.min_by_key(rank).map(|line| line.text.clone())
    };
    let bare_value =
        || new.iter().filter(|line| !line.repeated).find_map(|line| value_in(line)).map(|it| (*it).to_owned());
    let is_link = action.target().is_some_and(|target| target.node.role == Role::Link);
    let only_goes = effect.address.is_some() && effect.writes.is_none() && is_link;
    if only_goes || (effect.becomes.is_some() && effect.writes.is_none()) {
        return None;
    }
    if looks(step) && effect.writes.is_none() {
        return bare_value().filter(|_| effect.address.is_none());
    }
    let few = new.iter().filter(|line| !line.repeated).count() <= FEW;
    let is_sentence = |line: &Line| line.kind != Kind::Control && line.text.contains(' ');
    let reported = |line: &Line| {
        let may_be_message = line.kind != Kind::Listed || (is_sentence(line) && line.text.ends_with(['.', '!']));
        may_be_message && line.kind != Kind::Control && wording::reports(&line.text)
    };
    best(&|line| line.kind == Kind::Announced && line.text.chars().any(char::is_alphabetic))
        .or_else(|| best(&|line| line.in_dialog && line.kind == Kind::Heading))
        .or_else(|| best(&reported))
        .or_else(|| best(&|line| few && line.kind == Kind::Prose && value_in(line).is_some()))
        .or_else(bare_value)
        .or_else(|| best(&|line| line.kind == Kind::Heading && (effect.address.is_none() || effect.writes.is_some())))
        .or_else(|| best(&|line| (few || line.in_dialog) && line.kind == Kind::Prose && !is_tally(&line.text)))
        .or_else(|| best(&|line| line.kind == Kind::Control && effect.address.is_none() && !line.repeated))
        .map(|text| clip(&text, LONGEST))
}

/// "3 items left" changes on failure too, and to "No items left" on success.
fn is_tally(text: &str) -> bool {
    has_digit(text) && words(text).len() <= 4 && !text.ends_with(['.', '!'])
}
