//! How two snapshots differ, leaving out what would have changed anyway.

use std::collections::{HashMap, HashSet, VecDeque};

use tiller_protocol::{Change, ChangeKind, GroupKind, Node, Role, Snapshot};

use crate::{
    layout,
    loops::timeless,
    message, passwords,
    text::{Phrases, Prose, clip, words},
    view,
};

const LONGEST: usize = 160;
/// More lines than this of one kind are only counted.
const MOST_LINES: usize = 6;
/// How many lines are told of a new document.
const MOST_NEWS: usize = 3;
/// How a site words the outcome of something, where it does not mark it as a message.
const OUTCOMES: Phrases = Phrases(
    "success, successful, successfully, thank you, thanks, was, were, has been, have been, saved, added, created, \
     updated, deleted, removed, sent, submitted, confirmed, welcome back",
);

pub(super) fn change(kind: ChangeKind, text: impl Into<String>) -> Change {
    Change { kind, text: text.into() }
}

/// The address, the tabs and the dialogs.
pub(super) fn surroundings(before: &Snapshot, after: &Snapshot) -> Vec<Change> {
    let mut found = Vec::new();
    let url = clip(&after.url, LONGEST);
    let place = if after.title.is_empty() { url.clone() } else { format!("\"{}\" ({url})", clip(&after.title, 80)) };
    let current = |page: &Snapshot| page.tabs.iter().position(|tab| tab.current);
    let (had, has) = (before.tabs.len().max(1), after.tabs.len().max(1));
    let moved = before.document != after.document;
    if has > had {
        found.push(change(
            ChangeKind::Tab,
            if moved { format!("A new tab opened: {place}") } else { "A new tab opened".into() },
        ));
    } else if has < had {
        found.push(change(ChangeKind::Tab, format!("A tab closed; now on {place}")));
    } else if has > 1 && current(before) != current(after) {
        found.push(change(ChangeKind::Tab, format!("Now on the tab {place}")));
    } else if before.url != after.url || (moved && before.title != after.title) {
        found.push(change(ChangeKind::Navigated, format!("Went to {place}")));
    } else if moved {
        found.push(change(ChangeKind::Navigated, "The page loaded again"));
    } else if shape(&before.title) != shape(&after.title) {
        found.push(change(ChangeKind::Changed, format!("The title is now \"{}\"", clip(&after.title, 80))));
    }
    match (&before.dialog, &after.dialog) {
        (old, Some(new)) if old.as_ref() != Some(new) => {
            found.push(change(
                ChangeKind::Dialog,
                format!("The browser shows a dialog: \"{}\"", clip(&new.message, LONGEST)),
            ));
        }
        (Some(_), None) => found.push(change(ChangeKind::Dialog, "The browser's dialog closed")),
        _ => {}
    }
    let dialogs = |page: &Snapshot| -> Vec<String> {
        let open = page.groups.iter().filter(|group| group.kind == GroupKind::Dialog && group.start < group.end);
        open.take(10).map(|group| clip(&group.name, 80)).collect()
    };
    let (old, new) = (dialogs(before), dialogs(after));
    for (these, those, verb) in [(&new, &old, "opened"), (&old, &new, "closed")] {
        let only = these.iter().filter(|name| !those.contains(name) && (!moved || verb == "opened"));
        found.extend(only.map(|name| match name.as_str() {
            "" => change(ChangeKind::Dialog, format!("A dialog {verb}")),
            name => change(ChangeKind::Dialog, format!("The dialog \"{name}\" {verb}")),
        }));
    }
    found
}

/// Text without its digits, which is what stays the same in a ticker.
fn shape(text: &str) -> String {
    text.chars().filter(|c| !c.is_ascii_digit()).collect()
}

/// The nodes that came, went or changed. `told` holds what other changes already say.
pub(super) fn content(before: &Snapshot, after: &Snapshot, told: &Prose) -> Vec<Change> {
    let partners = pair(before, after);
    let kept: HashSet<usize> = partners.iter().flatten().copied().collect();
    let mut came: Vec<usize> = (0..after.nodes.len()).filter(|at| partners[*at].is_none()).collect();
    let mut went: Vec<usize> = (0..before.nodes.len()).filter(|at| !kept.contains(at)).collect();

    // A ticker is known for one only once it has ticked, so its old text may be unmarked.
    let tickers: HashSet<String> =
        after.nodes.iter().filter(|node| node.restless).map(|node| shape(&node.name)).collect();
    went.retain(|at| {
        !before.nodes[*at].restless && (tickers.is_empty() || !tickers.contains(&shape(&before.nodes[*at].name)))
    });
    went.retain(|at| !after.drifted.contains(&before.nodes[*at].id));
    came.retain(|at| !after.nodes[*at].restless);
    let clock = |node: &Node| {
        Some(timeless(&node.name)).filter(|text| *text != node.name && node.name.matches(':').count() >= 2)
    };
    let clocks =
        |page: &Snapshot, all: &[usize]| all.iter().filter_map(|at| clock(&page.nodes[*at])).collect::<HashSet<_>>();
    let ticked = &clocks(before, &went) & &clocks(after, &came);
    let is_news =
        |node: &Node| !node.label && (ticked.is_empty() || clock(node).is_none_or(|text| !ticked.contains(&text)));
    went.retain(|at| is_news(&before.nodes[*at]));
    came.retain(|at| {
        is_news(&after.nodes[*at]) && !(after.nodes[*at].role.is_text() && told.holds(&after.nodes[*at].name))
    });

    if before.document != after.document {
        return lines(after, &news(before, after, &came), ChangeKind::Appeared, "Appeared");
    }
    let mut found = lines(after, &came, ChangeKind::Appeared, "Appeared");
    let steady = || {
        partners
            .iter()
            .enumerate()
            .filter_map(|(new, old)| Some(((*old)?, new)))
            .filter(|(old, new)| !before.nodes[*old].restless && !after.nodes[*new].restless)
    };
    let altered: Vec<String> = steady().filter_map(|(old, new)| altered(&before.nodes[old], after, new)).collect();
    let more = altered.len().saturating_sub(MOST_LINES);
    found.extend(altered.into_iter().take(MOST_LINES).map(|text| change(ChangeKind::Changed, text)));
    found.extend((more > 0).then(|| change(ChangeKind::Changed, format!("{more} more controls changed"))));
    found.extend(lines(before, &went, ChangeKind::Vanished, "Gone"));
    if came.is_empty() && went.is_empty() && !steady().map(|(old, _)| old).is_sorted() {
        found.push(change(ChangeKind::Changed, "The order of things on the page changed"));
    }
    found
}

/// Of a new document's nodes, its messages and its main heading: the rest is in the observation.
/// A page that came back almost as it was tells all that differs.
fn news(before: &Snapshot, after: &Snapshot, came: &[usize]) -> Vec<usize> {
    let all: Vec<&[usize]> = came.chunk_by(|one, other| after.nodes[*one].line == after.nodes[*other].line).collect();
    if before.title == after.title && all.len() <= MOST_NEWS {
        return came.to_vec();
    }
    let first = |line: &[usize]| &after.nodes[line[0]];
    let within = |line: &[usize], kinds: &[GroupKind]| layout::around(after, first(line), kinds).is_some();
    let body = || all.iter().copied().filter(|line| !within(line, &[GroupKind::Navigation, GroupKind::Row]));
    let announced = |line: &&[usize]| within(line, &[GroupKind::Alert, GroupKind::Status]);
    let reports = |line: &&[usize]| {
        let mut texts =
            line.iter().map(|at| &after.nodes[*at]).filter(|it| it.role.is_text() && it.name.len() < LONGEST);
        !announced(line)
            && !first(line).out_of_sight
            && texts.any(|it| OUTCOMES.within(&words(&it.name)) || message::sounds_wrong(&it.name))
    };
    let heading = body().find(|line| first(line).role == Role::Heading);
    let heading = heading.filter(|line| !Prose::new(&after.title).holds(&first(line).name));
    let telling = body().filter(announced).chain(body().filter(reports)).chain(heading);
    let mut kept: Vec<usize> = telling.take(MOST_NEWS).flatten().copied().collect();
    kept.sort_unstable();
    kept.dedup();
    kept
}

/// For each node of `after`, the node of `before` that it is: by ref, or else by content, as after a re-render.
fn pair(before: &Snapshot, after: &Snapshot) -> Vec<Option<usize>> {
    let same_document = before.document == after.document;
    let mut by_ref: HashMap<_, usize> =
        before.nodes.iter().enumerate().filter(|_| same_document).map(|(at, node)| (node.id, at)).collect();
    let alike =
        |old: &usize, node: &Node| (before.nodes[*old].role, &before.nodes[*old].name) == (node.role, &node.name);
    let mut partners: Vec<Option<usize>> =
        after.nodes.iter().map(|node| by_ref.remove(&node.id).filter(|old| alike(old, node))).collect();
    let taken: HashSet<usize> = partners.iter().flatten().copied().collect();
    let mut by_content: HashMap<(Role, &str), VecDeque<usize>> = HashMap::new();
    for (at, node) in before.nodes.iter().enumerate().filter(|(at, _)| !taken.contains(at)) {
        by_content.entry((node.role, &node.name)).or_default().push_back(at);
    }
    for (partner, node) in partners.iter_mut().zip(&after.nodes).filter(|(partner, _)| partner.is_none()) {
        *partner = by_content.get_mut(&(node.role, node.name.as_str())).and_then(VecDeque::pop_front);
    }
    partners
}

fn altered(old: &Node, page: &Snapshot, index: usize) -> Option<String> {
    let new = &page.nodes[index];
    let either = |now: bool, yes: &str, no: &str| format!("is now {}", if now { yes } else { no });
    let value = new.value.as_deref().unwrap_or_default();
    let what = if old.value.as_deref().unwrap_or_default() != value {
        match passwords::shown_value(new) {
            "" if new.role == Role::Listbox => "now has nothing selected".to_owned(),
            "" => "is now empty".to_owned(),
            value => format!("now holds \"{}\"", clip(value, 80)),
        }
    } else if old.checked != new.checked {
        either(new.checked == Some(true), "checked", "unchecked")
    } else if old.expanded != new.expanded {
        either(new.expanded == Some(true), "expanded", "collapsed")
    } else if old.selected != new.selected {
        either(new.selected, "selected", "unselected")
    } else if old.disabled != new.disabled {
        either(new.disabled, "disabled", "enabled")
    } else if old.readonly != new.readonly {
        either(new.readonly, "read-only", "editable")
    } else if old.hints.text != new.hints.text {
        format!("now shows \"{}\"", clip(&new.hints.text, 80))
    } else if old.options != new.options {
        format!("now has {} options", new.options.len())
    } else if old.invalid.is_some() && new.invalid.is_none() {
        "is no longer marked as wrong".to_owned()
    } else if old.look != new.look {
        "looks different".to_owned()
    } else {
        return None;
    };
    Some(format!("{} {what}", subject(page, index)))
}

/// `The textbox "Name"`, by the label that an observation gives it.
pub(super) fn subject(page: &Snapshot, index: usize) -> String {
    let node = &page.nodes[index];
    match view::label(page, index) {
        "" => format!("The {node}"),
        label => format!("The {} \"{}\"", node.role, clip(label, 80)),
    }
}

/// Announcements first, as they say most about what happened.
fn lines(page: &Snapshot, nodes: &[usize], kind: ChangeKind, verb: &str) -> Vec<Change> {
    let mut all: Vec<&[usize]> =
        nodes.chunk_by(|one, other| page.nodes[*one].line == page.nodes[*other].line).collect();
    all.sort_by_cached_key(|line| {
        let node = &page.nodes[line[0]];
        (layout::around(page, node, &[GroupKind::Alert, GroupKind::Status]).is_none(), node.out_of_sight)
    });
    let most = if kind == ChangeKind::Vanished { MOST_LINES / 2 } else { MOST_LINES };
    let said = |at: &usize| match &page.nodes[*at] {
        node if node.role.is_text() => format!("\"{}\"", clip(&node.name, LONGEST)),
        node => node.to_string(),
    };
    let line = |line: &&[usize]| clip(&line.iter().take(12).map(said).collect::<Vec<_>>().join(" "), LONGEST + 2);
    let mut found: Vec<Change> =
        all.iter().take(most).map(|it| change(kind, format!("{verb}: {}", line(it)))).collect();
    match all.len().saturating_sub(most) {
        0 => {}
        1 => found.push(change(kind, format!("{verb}: 1 more line"))),
        more => found.push(change(kind, format!("{verb}: {more} more lines"))),
    }
    found
}
