//! Narrowing candidates to a row, a column, a section, or the neighbourhood of some text.

use std::collections::{HashMap, HashSet};

use tiller_protocol::{Group, GroupKind, Role, Snapshot};

use super::{
    SURE,
    description::{Phrase, Relation},
    kind::{Kind, Purpose},
    likeness::{Bearer, DECORATED, Wanted},
    score::{self, Hit},
};
use crate::{
    layout,
    text::{Phrases, has_signs_of, words},
};

/// Parts of a page that a snapshot does not mark, so that naming one cannot narrow anything.
const UNMARKED: Phrases = Phrases("page, screen, top, bottom, left, right, footer, top right, top left, site, website");
/// How many nodes away "near" reaches, outside a row or line.
const NEAR: usize = 6;
/// Text that stands in more places than this marks none of them.
const MOST_ANCHORS: usize = 50;

/// `counting`: an ordinal will pick among the result, so all that follow an anchor are kept and not just the next.
pub(super) fn narrow(hits: Vec<Hit>, relation: Relation, place: &Phrase, counting: bool, page: &Snapshot) -> Vec<Hit> {
    if relation != Relation::In {
        let in_column = if relation == Relation::After { column(&hits, place, page) } else { Vec::new() };
        return if in_column.is_empty() { beside(&hits, relation, place, counting, page) } else { in_column };
    }
    let or = |found: Vec<Hit>, other: &dyn Fn() -> Vec<Hit>| if found.is_empty() { other() } else { found };
    match place.kind {
        Some(Kind::Row | Kind::Item | Kind::Text) => row(&hits, place, page),
        Some(Kind::Column | Kind::Cell) => or(column(&hits, place, page), &|| section(&hits, place, page)),
        Some(Kind::Heading) if place.name.is_empty() => doubted(hits),
        None if !place.quoted && UNMARKED.is(&words(&place.name)) => doubted(hits),
        None => or(section(&hits, place, page), &|| or(row(&hits, place, page), &|| column(&hits, place, page))),
        Some(kind) => {
            let marked = page.groups.iter().any(|group| kind.groups().contains(&group.kind));
            let unmarked = !marked && place.name.is_empty() && kind != Kind::Dialog;
            if unmarked { doubted(hits) } else { section(&hits, place, page) }
        }
    }
}

fn doubted(hits: Vec<Hit>) -> Vec<Hit> {
    hits.into_iter().map(|hit| Hit { score: hit.score * 0.92, ..hit }).collect()
}

fn inside(hits: &[Hit], groups: &HashSet<usize>, page: &Snapshot) -> Vec<Hit> {
    hits.iter().filter(|hit| hit.holders(page).any(|(index, _)| groups.contains(&index))).copied().collect()
}

/// Where some text stands on the page, as whole words.
struct Mention {
    first: usize,
    last: usize,
    /// It is all that these nodes say.
    whole: bool,
}

fn mentions(text: &str, page: &Snapshot) -> Vec<Mention> {
    let wanted = words(text);
    let said = |index: usize| {
        let node = &page.nodes[index];
        let value = node.value.as_deref().unwrap_or_default();
        [words(&node.name), words(value)].into_iter().flat_map(move |part| {
            let last = part.len().saturating_sub(1);
            part.into_iter().enumerate().map(move |(at, word)| (word, index, at == 0, at == last))
        })
    };
    // Only the nodes around the most telling word are split into words, which spares most of a large page.
    let Some(clue) = wanted.iter().max_by_key(|word| (word.contains(|c: char| c.is_ascii_digit()), word.len())) else {
        return Vec::new();
    };
    let has_clue = |text: &String| !text.is_ascii() || text.contains('\'') || text.to_ascii_lowercase().contains(clue);
    let mut near = vec![false; page.nodes.len()];
    for (index, node) in page.nodes.iter().enumerate() {
        if has_clue(&node.name) || node.value.as_ref().is_some_and(has_clue) {
            near[index.saturating_sub(wanted.len())..page.nodes.len().min(index + wanted.len() + 1)].fill(true);
        }
    }
    // "Deleted Plum tart" in a message does not make that message the plum tart's row.
    let is_message = |index: usize| {
        let holder = layout::around(
            page,
            &page.nodes[index],
            &[GroupKind::Alert, GroupKind::Status, GroupKind::Row, GroupKind::Item],
        );
        holder.is_some_and(|group| !group.is_row())
    };
    let all: Vec<_> =
        (0..page.nodes.len()).filter(|index| near[*index] && !is_message(*index)).flat_map(said).collect();
    let runs = all.windows(wanted.len()).filter(|run| run.iter().map(|word| &word.0).eq(&wanted));
    runs.map(|run| (&run[0], &run[run.len() - 1]))
        .map(|(first, last)| Mention { first: first.1, last: last.1, whole: first.2 && last.3 })
        .filter(|Mention { first, last, .. }| {
            let said = page.nodes[*first..=*last].iter().flat_map(|node| [&node.name].into_iter().chain(&node.value));
            has_signs_of(&said.map(String::as_str).collect::<Vec<_>>().join(" "), text)
        })
        .collect()
}

fn row(hits: &[Hit], place: &Phrase, page: &Snapshot) -> Vec<Hit> {
    if place.name.is_empty() {
        return nth_row(hits, place, page);
    }
    let found = mentions(&place.name, page);
    let holder = |mention: &Mention| {
        let mut rows = page.ancestors(page.nodes[mention.first].group).filter(|(_, group)| group.is_row());
        // Like-built blocks also lay out whole pages, and one that holds a table is no row.
        let holds_table = |index: usize, row: &Group| {
            let mut inner = page.groups[index + 1..].iter().take_while(|it| it.start < row.end);
            row.kind == GroupKind::Item && inner.any(|it| it.kind == GroupKind::Table)
        };
        rows.next().filter(|(index, row)| mention.last < row.end && !holds_table(*index, row)).map(|(index, _)| index)
    };
    let own_row = |mention: &Mention| holder(mention).filter(|row| !is_reference(mention, *row, &place.name, page));
    let mut rows: Vec<(usize, bool)> =
        found.iter().filter_map(|mention| Some((own_row(mention)?, mention.whole))).collect();
    // Where one row is "Ada", its neighbour "Ada Lovelace" is not meant, even if only that one has the button.
    let settled: HashSet<_> =
        rows.iter().filter(|(_, whole)| *whole).map(|(row, _)| page.groups[*row].parent).collect();
    rows.retain(|(row, whole)| *whole || !settled.contains(&page.groups[*row].parent));
    if let Some(ordinal) = place.ordinal {
        rows.dedup_by_key(|(row, _)| *row);
        rows = ordinal.pick(&rows).copied().into_iter().collect();
    }
    let among =
        |wholly: bool| in_rows(hits, &rows.iter().filter(|row| row.1 || !wholly).map(|row| row.0).collect(), page);
    let on_line = |wholly: bool| {
        let loose =
            found.iter().filter(|it| (it.whole || !wholly) && page.nodes[it.first].line == page.nodes[it.last].line);
        let lines: HashSet<u32> = loose.filter(|it| holder(it).is_none()).map(|it| page.nodes[it.first].line).collect();
        hits.iter()
            .filter(|hit| hit.node(page).is_some_and(|node| lines.contains(&node.line)))
            .copied()
            .collect::<Vec<_>>()
    };
    let tries: [&dyn Fn() -> Vec<Hit>; 4] = [&|| among(true), &|| among(false), &|| on_line(true), &|| on_line(false)];
    tries.iter().map(|narrowed| narrowed()).find(|found| !found.is_empty()).unwrap_or_default()
}

/// "Credit note for 1042", in a row that has given its own number as 1043, only speaks of another row.
fn is_reference(mention: &Mention, row: usize, wanted: &str, page: &Snapshot) -> bool {
    let only_number = |text: &str| {
        let mut numbers = words(text).into_iter().filter(|word| word.contains(|c: char| c.is_ascii_digit()));
        numbers.next().filter(|_| numbers.next().is_none())
    };
    let shape = |number: &str| number.replace(|c: char| c.is_ascii_digit(), "0");
    // A shorter one is as likely a count or a position.
    let Some(wanted) = only_number(wanted).filter(|number| number.len() >= 3 && !mention.whole) else { return false };
    let mut earlier = page.nodes[page.groups[row].start..mention.first].iter().filter_map(|it| only_number(&it.name));
    let of_one_series = |own: &String| shape(own) == shape(&wanted) && own.chars().next() == wanted.chars().next();
    earlier.find(of_one_series).is_some_and(|own| own != wanted)
}

fn in_rows(hits: &[Hit], rows: &HashSet<usize>, page: &Snapshot) -> Vec<Hit> {
    // A strip of buttons may be an item of its own, but belongs to the item that has the words.
    let owner = |hit: &Hit| {
        let has_words = |group: &Group| page.nodes_in(group).iter().any(|node| node.role.is_text());
        let mut holders = hit.holders(page).filter(|(_, group)| group.is_row());
        holders
            .find(|(index, group)| rows.contains(index) || group.kind == GroupKind::Row || has_words(group))
            .map(|(index, _)| index)
    };
    let owned = |rows: &HashSet<usize>| {
        hits.iter().filter(|hit| owner(hit).is_some_and(|row| rows.contains(&row))).copied().collect::<Vec<_>>()
    };
    let own = owned(rows);
    if !own.is_empty() {
        return own;
    }
    let nested = inside(hits, rows, page);
    if !nested.is_empty() {
        return nested;
    }
    rows.iter().take(MOST_ANCHORS).flat_map(|row| in_card(hits, *row, &owner, page)).collect()
}

/// The words may stand in one part of a card and the control in another. That looks much like a list in which the
/// named row lacks the control and its neighbour has it, so a part with words of its own must show that it is no row.
fn in_card(hits: &[Hit], part: usize, owner: &dyn Fn(&Hit) -> Option<usize>, page: &Snapshot) -> Vec<Hit> {
    let named = &page.groups[part];
    let card = page.ancestors(Some(part)).skip(1).find(|(_, group)| group.is_row());
    let Some((index, card)) = card.filter(|_| named.kind == GroupKind::Item) else { return Vec::new() };
    let found = inside(hits, &HashSet::from([index]), page);
    let [only] = found[..] else { return Vec::new() };
    let Some(own) = owner(&only).filter(|own| *own != index).map(|own| &page.groups[own]) else { return found };
    let roles = |group: &Group| {
        layout::span(page, group).filter(|at| *at != only.place(page)).map(|at| page.nodes[at].role).collect::<Vec<_>>()
    };
    let is_peer = |(other, group): (usize, &Group)| other != index && group.is_row() && group.parent == card.parent;
    let one_of_many = hits.iter().any(|hit| hit.holders(page).any(is_peer));
    let is_title = named.start <= card.start + 1 && roles(named) != roles(own);
    if one_of_many && is_title { doubted(found) } else { Vec::new() }
}

/// Counts the rows of each table or list that holds a candidate, without its header.
fn nth_row(hits: &[Hit], place: &Phrase, page: &Snapshot) -> Vec<Hit> {
    let row_of = |hit: &Hit| hit.holders(page).find(|(_, group)| group.is_row()).map(|(_, row)| (row.parent, row.kind));
    let mut lists: HashMap<_, Vec<usize>> = hits.iter().filter_map(row_of).map(|list| (list, Vec::new())).collect();
    if place.kind == Some(Kind::Row) && lists.keys().any(|(_, kind)| *kind == GroupKind::Row) {
        lists.retain(|(_, kind), _| *kind == GroupKind::Row);
    }
    for (index, group) in page.groups.iter().enumerate() {
        if let Some(rows) = lists.get_mut(&(group.parent, group.kind)).filter(|_| !layout::is_header(page, index)) {
            rows.push(index);
        }
    }
    let picked = lists.values().flat_map(|rows| match place.ordinal {
        Some(ordinal) => ordinal.pick(rows).map(std::slice::from_ref).unwrap_or_default(),
        None => rows,
    });
    inside(hits, &picked.copied().collect(), page)
}

fn column(hits: &[Hit], place: &Phrase, page: &Snapshot) -> Vec<Hit> {
    let cells = || page.groups.iter().enumerate().filter(|(_, group)| group.kind == GroupKind::Cell);
    let chosen = if let Some(ordinal) = place.ordinal.filter(|_| place.name.is_empty()) {
        let mut rows: HashMap<_, Vec<usize>> = HashMap::new();
        cells().for_each(|(index, cell)| rows.entry(cell.parent).or_default().push(index));
        rows.values().filter_map(|cells| ordinal.pick(cells)).copied().collect()
    } else {
        let wanted = Wanted::new(&place.name);
        best(cells().map(|(index, cell)| (index, wanted.likeness(&cell.name, Bearer::Field, &Vec::new))))
            .into_iter()
            .collect()
    };
    inside(hits, &chosen, page)
}

/// Those with the best score, if that is good enough.
fn best<T>(scored: impl Iterator<Item = (T, f64)>) -> Vec<T> {
    let good: Vec<(T, f64)> = scored.filter(|(_, score)| *score >= SURE).collect();
    let top = good.iter().map(|(_, score)| *score).fold(0.0, f64::max);
    good.into_iter().filter(|(_, score)| *score >= top - 0.045).map(|(thing, _)| thing).collect()
}

fn section(hits: &[Hit], place: &Phrase, page: &Snapshot) -> Vec<Hit> {
    let kinds = place.kind.map(Kind::groups).filter(|kinds| !kinds.is_empty()).unwrap_or(Kind::Section.groups());
    let groups = page.groups.iter().enumerate().filter(|(_, group)| kinds.contains(&group.kind));
    let wanted = Wanted::new(&place.name);
    let like = |label: &str| wanted.likeness(label, Bearer::Field, &Vec::new);
    let title = |group: &Group| {
        page.nodes_in(group).first().filter(|node| node.role.is_text()).map_or(0.0, |node| like(&node.name))
    };
    let mut named: Vec<usize> = match place.name.as_str() {
        "" => groups.map(|(index, _)| index).collect(),
        // A wrapper begins with its first section's title too, so the title counts only for the innermost.
        _ => best(groups.map(|(index, group)| {
            let innermost = page.nodes_in(group).first().is_some_and(|node| node.group == Some(index));
            let titled = innermost && group.name.is_empty() && group.kind != GroupKind::Section
                || place.kind == Some(Kind::Dialog);
            (index, like(&group.name).max(if titled { title(group).min(DECORATED) } else { 0.0 }))
        })),
    };
    if let Some(ordinal) = place.ordinal {
        named = ordinal.pick(&named).copied().into_iter().collect();
    }
    if place.kind == Some(Kind::Dialog) && named.iter().any(|index| page.groups[*index].kind == GroupKind::Dialog) {
        named.retain(|index| page.groups[*index].kind == GroupKind::Dialog);
    }
    // A wrapper is named after its first heading too, so the innermost of that name is meant.
    let wraps = |outer: usize| {
        named.iter().take(MOST_ANCHORS).any(|inner| page.ancestors(Some(*inner)).skip(1).any(|(it, _)| it == outer))
    };
    let innermost = named.iter().copied().filter(|index| place.name.is_empty() || !wraps(*index)).collect();
    let in_groups = inside(hits, &innermost, page);
    let headings = page.nodes.iter().enumerate().filter(|(_, node)| node.role == Role::Heading);
    let headings = best(headings.map(|(index, node)| (index, like(&node.name))));
    let spans: Vec<_> = headings.into_iter().take(MOST_ANCHORS).map(|index| layout::section_of(page, index)).collect();
    let pool = if named.is_empty() { hits } else { &in_groups };
    let under: Vec<Hit> =
        pool.iter().filter(|hit| spans.iter().any(|span| span.contains(&hit.place(page)))).copied().collect();
    if under.is_empty() || (!named.is_empty() && matches!(place.kind, Some(Kind::Dialog | Kind::Form))) {
        in_groups
    } else {
        under
    }
}

fn beside(hits: &[Hit], relation: Relation, place: &Phrase, counting: bool, page: &Snapshot) -> Vec<Hit> {
    let scored = score::hits(place, Purpose::Read, page)
        .into_iter()
        .filter(|hit| hit.node(page).is_some() || place.kind.is_some());
    let mut anchors = best(scored.map(|hit| (hit.place(page), hit.score.max(exact_control(place, &hit, page)))));
    if let Some(ordinal) = place.ordinal {
        anchors = ordinal.pick(&anchors).copied().into_iter().collect();
    }
    anchors.retain(|anchor| *anchor < page.nodes.len());
    let mut kept = HashSet::new();
    for anchor in anchors.into_iter().take(MOST_ANCHORS) {
        let places = hits.iter().map(|hit| hit.place(page)).filter(|at| *at != anchor && *at < page.nodes.len());
        let in_reach = |at: &usize| !in_other_row(page, anchor, *at);
        match relation {
            Relation::After if counting => kept.extend(places.filter(|at| *at > anchor)),
            Relation::Before if counting => kept.extend(places.filter(|at| *at < anchor)),
            Relation::After => kept.extend(places.filter(|at| *at > anchor).min().filter(in_reach)),
            Relation::Before => kept.extend(places.filter(|at| *at < anchor).max().filter(in_reach)),
            Relation::Near | Relation::In => kept.extend(nearest(page, anchor, places.collect())),
        }
    }
    hits.iter().filter(|hit| kept.contains(&hit.place(page))).copied().collect()
}

/// A link marks a place as well as text does.
fn exact_control(place: &Phrase, hit: &Hit, page: &Snapshot) -> f64 {
    if hit.node(page).is_some_and(|node| node.name == place.name && !node.label) { 1.0 } else { 0.0 }
}

fn in_other_row(page: &Snapshot, anchor: usize, at: usize) -> bool {
    let row = |at: usize| layout::around(page, &page.nodes[at], &[GroupKind::Row, GroupKind::Item]);
    row(anchor).zip(row(at)).is_some_and(|(own, other)| own.parent == other.parent && own.start != other.start)
}

/// A heading, unless it is a smaller one right under another, as a price is under a name.
fn begins_card(page: &Snapshot, at: usize) -> bool {
    let above = page.nodes[..at].last().filter(|above| above.role == Role::Heading);
    page.nodes[at].role == Role::Heading && above.is_none_or(|above| above.rect.height <= page.nodes[at].rect.height)
}

fn nearest(page: &Snapshot, anchor: usize, places: Vec<usize>) -> Vec<usize> {
    let node = &page.nodes[anchor];
    let row = layout::around(page, node, &[GroupKind::Row, GroupKind::Item]).map(|row| layout::span(page, row));
    // With nothing to wrap each card, only the headings say where one ends.
    let has_heading = |mut span: std::ops::Range<usize>| span.any(|at| begins_card(page, at));
    let in_other_card = |at: usize| match node.role {
        _ if at > anchor => has_heading(anchor + 1..at),
        Role::Heading => has_heading(at.saturating_sub(NEAR)..anchor),
        _ => has_heading(at + 1..anchor),
    };
    let rank = |at: usize| {
        let labelled = at.abs_diff(anchor) <= 2 && layout::nearby_label(page, at) == Some(&node.name);
        match at.abs_diff(anchor) {
            _ if in_other_row(page, anchor, at) => None,
            far if page.nodes[at].line == node.line => Some((0, usize::from(!labelled), far)),
            far if row.as_ref().is_some_and(|row| row.contains(&at)) => Some((1, 0, far)),
            _ if in_other_card(at) => None,
            // One that shares its line with other words belongs to those.
            far if far <= NEAR
                && !page.nodes[layout::line_of(page, at)].iter().any(|it| it.role.is_text() && !it.label) =>
            {
                Some((2, usize::from(at < anchor), far))
            }
            _ => None,
        }
    };
    let ranked: Vec<_> = places.into_iter().filter_map(|at| Some((rank(at)?, at))).collect();
    let closest = ranked.iter().map(|(rank, _)| *rank).min();
    ranked.into_iter().filter(|(rank, _)| Some(*rank) == closest).map(|(_, at)| at).collect()
}
