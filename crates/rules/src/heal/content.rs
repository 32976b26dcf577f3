//! Recording and finding what says something else each time: a container, or a text that is read.

use tiller_protocol::{Fingerprint, Group, GroupKind, Node, Role, Snapshot, TwinPlace};

use super::{
    Verdict, marks,
    meaning::{Likeness, Meaning, has_digit},
    row,
};
use crate::{
    effect::pattern,
    layout,
    locate::Thing,
    text::{clip, fold},
};

/// The points that the best needs, and by how many it must lead.
const ENOUGH: f64 = 2.0;
const MARGIN: f64 = 0.9;
const LONGEST: usize = 60;
const MOST_LABEL_WORDS: usize = 5;

/// Whether a text is itself a label, such as "Total", which is read together with the value that follows.
pub(super) fn is_label(index: usize, page: &Snapshot) -> bool {
    let node = &page.nodes[index];
    let is_amount = |text: &str| has_digit(text) && text.chars().filter(|c| c.is_alphabetic()).count() <= 3;
    let leads = page.nodes.get(index + 1).is_some_and(|next| next.line == node.line || is_amount(&next.name));
    let in_row = layout::around(page, node, &[GroupKind::Row]).is_some() && layout::column_of(page, node).is_some();
    node.name.ends_with(':') || (leads && !in_row && could_label(node) && text_label(index, page).is_empty())
}

fn could_label(node: &Node) -> bool {
    let is_short = node.name.split(' ').count() <= MOST_LABEL_WORDS && node.name.chars().any(char::is_alphabetic);
    node.role.is_text() && is_short && (node.name.ends_with(':') || !has_digit(&node.name))
}

/// The header of its column, its own words before a colon, or the label before it.
fn text_label(index: usize, page: &Snapshot) -> &str {
    let node = &page.nodes[index];
    let own = node.name.split_once(": ").map(|(label, _)| label);
    let own = own.filter(|label| !has_digit(label) && label.split(' ').count() <= MOST_LABEL_WORDS);
    let previous = index.checked_sub(1).map(|at| &page.nodes[at]).filter(|it| could_label(it));
    let before = previous.filter(|it| it.line == node.line || it.name.ends_with(':')).map(|it| it.name.as_str());
    layout::column_of(page, node).or(own).or(before).unwrap_or_default()
}

fn label(thing: Thing, page: &Snapshot) -> String {
    let text = match thing {
        Thing::Node(at) => text_label(at, page).to_owned(),
        Thing::Group(at) => match &page.groups[at] {
            cell if cell.kind == GroupKind::Cell && cell.name.is_empty() && !page.nodes_in(cell).is_empty() => {
                text_label(cell.start, page).to_owned()
            }
            table if table.kind == GroupKind::Table && table.name.is_empty() => {
                let cells = page.groups[at..].iter().take(60).take_while(|it| it.start <= table.end);
                let mut headers = cells.filter(|it| it.kind == GroupKind::Cell && !it.name.is_empty());
                headers.next().map(|cell| cell.name.clone()).unwrap_or_default()
            }
            group => group.name.clone(),
        },
    };
    shape(&text)
}

fn shape(text: &str) -> String {
    clip(&pattern::loosen(text, &[], &[]), LONGEST)
}

pub(super) fn record(thing: Thing, row: Option<&str>, page: &Snapshot) -> Fingerprint {
    let mut print = Fingerprint { label: label(thing, page), varies: true, ..Fingerprint::default() };
    match thing {
        Thing::Node(at) => {
            print.role = page.nodes[at].role;
            print.name = if print.label.is_empty() { shape(&page.nodes[at].name) } else { String::new() };
        }
        Thing::Group(at) => print.container = Some(page.groups[at].kind),
    }
    let is_part = matches!(print.container, Some(GroupKind::Row | GroupKind::Item | GroupKind::Cell))
        || matches!(thing, Thing::Node(at) if layout::column_of(page, &page.nodes[at]).is_some());
    let peers = || pool(&print, page).into_iter().filter(|it| label(*it, page) == print.label).collect::<Vec<_>>();
    let peers = if row.is_none() && is_part { peers() } else { Vec::new() };
    let own = row::extent(thing, page).0;
    let is_own = |name: &String| {
        !matches!(print.container, Some(GroupKind::Row | GroupKind::Item))
            && page.nodes[own.clone()].iter().any(|node| node.name == *name)
    };
    let derived = (peers.len() > 1).then(|| row::name(thing, &peers, page)).flatten().filter(|name| !is_own(name));
    match row.or(derived.as_deref()) {
        Some(row) => row::record(&mut print, thing, row, page),
        None => [print.section, print.follows, print.precedes] = surroundings(thing, page),
    }
    if print.row.as_ref().is_some_and(|row| fold(row) == fold(&print.label)) {
        print.label.clear();
    }
    let all: Vec<Thing> = weighed(&print, page).into_iter().map(|(thing, _)| thing).collect();
    let needs_place = match thing {
        _ if print.label.is_empty() && print.row.is_some() => true,
        Thing::Node(_) if print.label.is_empty() => all.first() == Some(&thing) && print.role == Role::Heading,
        _ => all.len() > 1,
    };
    if needs_place || !matches!(find(&print, page), Verdict::Same(found) if found == thing) {
        print.place = all.iter().position(|it| *it == thing).map(|at| TwinPlace { nth: at + 1, of: all.len() });
    }
    print
}

fn surroundings(thing: Thing, page: &Snapshot) -> [String; 3] {
    let (span, group) = row::extent(thing, page);
    let section = marks::section(page, span.start, group);
    let [follows, precedes] = marks::neighbours(page, span);
    [section, follows, precedes].map(|text| shape(&text))
}

/// All things of the recorded kind, or of one that a redesign may have made of it.
fn pool(wanted: &Fingerprint, page: &Snapshot) -> Vec<Thing> {
    use GroupKind::{Alert, Cell, Item, Pane, Row, Section, Status};
    let nodes = |test: &dyn Fn(&Node) -> bool| -> Vec<Thing> {
        (0..page.nodes.len()).filter(|at| test(&page.nodes[*at])).map(Thing::Node).collect()
    };
    let groups = |test: &dyn Fn(&Group) -> bool| -> Vec<Thing> {
        (0..page.groups.len()).filter(|at| test(&page.groups[*at])).map(Thing::Group).collect()
    };
    let Some(kind) = wanted.container else {
        return nodes(&|node| node.role == wanted.role && !node.label && !node.name.ends_with(':'));
    };
    let own = groups(&|group| group.kind == kind);
    match kind {
        _ if !own.is_empty() && !matches!(kind, Row | Item) => own,
        Cell => nodes(&|node| node.role.is_text() && !node.name.ends_with(':')),
        Row | Item => groups(&|group| matches!(group.kind, Row | Item)),
        Alert | Status => groups(&|group| matches!(group.kind, Alert | Status)),
        Section | Pane => groups(&|group| matches!(group.kind, Section | Pane)),
        _ => own,
    }
}

/// Those in the right row and under the right label, in reading order, each with how its label compares.
fn weighed(wanted: &Fingerprint, page: &Snapshot) -> Vec<(Thing, Likeness)> {
    let ours = Meaning::of(&wanted.label);
    let compare = |thing: Thing| match label(thing, page) {
        theirs if theirs == wanted.label || wanted.label.is_empty() => Some((thing, Likeness::Equal)),
        theirs if theirs.is_empty() => None,
        theirs => Some((thing, ours.likeness(&Meaning::of(&theirs), false)))
            .filter(|(_, likeness)| *likeness != Likeness::Unlike && (!wanted.exact || *likeness == Likeness::Equal)),
    };
    let mut found: Vec<_> = row::narrow(pool(wanted, page), wanted, page).into_iter().filter_map(compare).collect();
    if found.iter().any(|(_, likeness)| *likeness == Likeness::Equal) {
        found.retain(|(_, likeness)| *likeness == Likeness::Equal);
    }
    found
}

pub(super) fn find(wanted: &Fingerprint, page: &Snapshot) -> Verdict {
    let all = weighed(wanted, page);
    let is_alone = all.len() == 1 && wanted.place.is_none_or(|place| place.of == 1);
    let points = |(at, (thing, likeness)): (usize, &(Thing, Likeness))| {
        let theirs = if wanted.row.is_none() { surroundings(*thing, page) } else { Default::default() };
        let agrees = |ours: &str, theirs: &str| !ours.is_empty() && ours == theirs;
        let is_nth = wanted.place.is_some_and(|place| place.nth == at + 1);
        let name = if let Thing::Node(at) = thing { shape(&page.nodes[*at].name) } else { String::new() };
        let says_words = wanted.name.chars().any(char::is_alphabetic);
        let is_labelled = !wanted.label.is_empty() && !matches!(likeness, Likeness::Partial { .. });
        let is_kept = wanted.place.is_some_and(|place| place.of == all.len());
        let marks = [
            // A label that others had too is not enough.
            (!wanted.label.is_empty(), if is_labelled && wanted.place.is_none() { 2.0 } else { 0.4 }),
            (wanted.label.is_empty() && wanted.container.is_some() && is_alone, 2.0),
            (agrees(&wanted.name, &name), if says_words { 2.0 } else { 1.0 }),
            (agrees(&wanted.section, &theirs[0]), if wanted.label.is_empty() { 0.4 } else { 1.0 }),
            (agrees(&wanted.follows, &theirs[1]), 1.2),
            (agrees(&wanted.precedes, &theirs[2]), 0.9),
            (is_nth && is_kept, 2.0),
            (is_nth && !is_kept && wanted.role == Role::Heading, 1.0),
        ];
        (*thing, *likeness == Likeness::Equal, marks.iter().filter(|(holds, _)| *holds).map(|(_, n)| n).sum::<f64>())
    };
    let mut ranked: Vec<(Thing, bool, f64)> = all.iter().enumerate().map(points).collect();
    ranked.sort_by(|one, other| other.2.total_cmp(&one.2));
    let Some(&(thing, same_label, best)) = ranked.first().filter(|(.., points)| *points >= ENOUGH) else {
        return Verdict::Missing(ranked.iter().filter(|(.., points)| *points > 0.5).map(|it| it.0).collect());
    };
    let close: Vec<Thing> = ranked.iter().take_while(|it| it.2 > best - MARGIN).map(|it| it.0).collect();
    let kind = if let Thing::Group(at) = thing { Some(page.groups[at].kind) } else { None };
    match close.len() {
        1 if same_label && kind == wanted.container => Verdict::Same(thing),
        1 => Verdict::Healed(thing, 0.8),
        _ => Verdict::Ambiguous(close),
    }
}
