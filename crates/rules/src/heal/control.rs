//! Recording and finding an element that goes by its name: a control, or text that is acted on.

use std::collections::{HashMap, HashSet};

use tiller_protocol::{Attribute, Fingerprint, GroupKind, Node, Role, Snapshot, TwinPlace};

use super::{
    Verdict,
    evidence::{self, Evidence},
    fit::{Fit, Sought},
    marks, row,
};
use crate::{layout, locate::Thing, text::fold};

/// The best must lead by this many points.
const MARGIN: f64 = 1.5;
/// With more look-alikes than this, only the very name will do.
const MOST_UNLIKE: usize = 6;

#[derive(Debug, Clone, Copy)]
struct Contender {
    index: usize,
    fit: Fit,
    evidence: Evidence,
    points: f64,
}

pub(super) fn record(index: usize, row: Option<&str>, page: &Snapshot) -> Fingerprint {
    let node = &page.nodes[index];
    let derived = row.is_none().then(|| row_of(index, page)).flatten();
    let mut print = describe(index, row.or(derived.as_deref()), page);
    let sought = Sought::new(&print);
    let others = contenders(&sought, page)
        .into_iter()
        .filter(|it| it.fit != Fit::Unnamed || is_borne_out(it, &sought, page))
        .map(|it| it.index)
        .filter(|at| !is_as_good(*at, index, page));
    let (twins, rivals): (Vec<usize>, Vec<usize>) = others.partition(|at| is_twin(*at, &print, page));
    let titles = |rivals: &mut dyn Iterator<Item = &usize>| {
        let mut seen = HashSet::new();
        let titles = rivals.map(|at| sought.title(*at, page)).filter(|title| seen.insert(title.clone()));
        titles.take(MOST_UNLIKE + 1).collect::<Vec<_>>()
    };
    let all = titles(&mut rivals.iter());
    let equal = titles(&mut rivals.iter().filter(|at| sought.fit(**at, page) == Some(Fit::Equal)));
    print.exact = all.len() > MOST_UNLIKE;
    print.unlike = if print.exact { equal } else { all };
    if !twins.is_empty() {
        let mut all = distinct(twins.iter().copied().chain([index]).collect(), page);
        all.sort_unstable();
        let nth = all.iter().position(|at| is_as_good(*at, index, page)).unwrap_or_default() + 1;
        print.place = Some(TwinPlace { nth, of: all.len() });
        keep_what_differs(&mut print, &twins, page);
    }
    if !node.role.is_control() {
        print.attributes.clear();
    }
    print
}

fn describe(index: usize, row: Option<&str>, page: &Snapshot) -> Fingerprint {
    let node = &page.nodes[index];
    let caption = marks::caption(page, index, row);
    let mut attributes = marks::attributes(node, row, page);
    attributes.retain(|key, value| *key < Attribute::Type || *value != caption);
    let column = layout::column_of(page, node).unwrap_or_default().to_owned();
    let (name, label) = if marks::name(node).is_empty() { (String::new(), caption) } else { (caption, String::new()) };
    let mut print = Fingerprint { role: node.role, name, label, column, attributes, ..Fingerprint::default() };
    match row {
        Some(row) => row::record(&mut print, Thing::Node(index), row, page),
        None => [print.follows, print.precedes] = marks::neighbours(page, index..index + 1),
    }
    // A card's own heading is no section.
    let section = marks::section(page, index, node.group);
    let holder = layout::around(page, node, &[GroupKind::Item]).filter(|_| row.is_some());
    let is_own = holder.is_some_and(|card| page.nodes_in(card).iter().take(40).any(|it| it.name == section));
    if !is_own && row.is_none_or(|row| row::without(&section, row) == section) {
        print.section = section;
    }
    print.within = marks::area(page, node);
    print
}

/// The words for the row of a node that has twins in other rows.
pub(super) fn row_of(index: usize, page: &Snapshot) -> Option<String> {
    let node = &page.nodes[index];
    layout::around(page, node, &[GroupKind::Row, GroupKind::Item])?;
    // A box with no name would pass for being labelled by its row's text, and so for having no twins.
    let caption = |at: usize| marks::caption(page, at, Some(""));
    let own = caption(index);
    let is_twin = |at: &usize| {
        page.nodes[*at].role == node.role && (*at == index || !is_as_good(*at, index, page)) && caption(*at) == own
    };
    let twins: Vec<Thing> = (0..page.nodes.len()).filter(is_twin).map(Thing::Node).collect();
    row::name(Thing::Node(index), &twins, page).filter(|_| twins.len() > 1)
}

fn is_twin(index: usize, print: &Fingerprint, page: &Snapshot) -> bool {
    let caption = marks::caption(page, index, print.row.as_deref());
    page.nodes[index].role == print.role && fold(&caption) == fold(super::caption(print))
}

/// The same for links that do the same. In a table, a script may tell a row's link by its id, whatever its address.
fn effect_of(index: usize, page: &Snapshot) -> Option<(&str, &str)> {
    let node = &page.nodes[index];
    let href = marks::destination(node, page)?;
    Some((href, layout::around(page, node, &[GroupKind::Row]).map_or("", |_| &node.hints.html_id)))
}

fn is_as_good(one: usize, other: usize, page: &Snapshot) -> bool {
    let [ours, theirs] = [one, other].map(|at| effect_of(at, page));
    one == other || (ours.is_some() && ours == theirs)
}

/// In reading order, with only the first of the links to each address.
fn distinct(mut all: Vec<usize>, page: &Snapshot) -> Vec<usize> {
    all.sort_unstable();
    let mut seen = HashSet::new();
    all.retain(|at| effect_of(*at, page).is_none_or(|effect| seen.insert(effect)));
    all
}

/// What a twin has too would speak for that twin once the element itself is gone.
fn keep_what_differs(print: &mut Fingerprint, twins: &[usize], page: &Snapshot) {
    for twin in twins.iter().map(|at| describe(*at, print.row.as_deref(), page)).collect::<Vec<_>>() {
        print.attributes.retain(|key, value| twin.attributes.get(key) != Some(value));
        print.within = print.within.filter(|_| print.within != twin.within);
        let ours = [&mut print.section, &mut print.column, &mut print.follows, &mut print.precedes];
        for (ours, theirs) in ours.into_iter().zip([twin.section, twin.column, twin.follows, twin.precedes]) {
            if fold(ours) == fold(&theirs) {
                ours.clear();
            }
        }
    }
}

/// All that could be the element, in reading order.
fn contenders(sought: &Sought, page: &Snapshot) -> Vec<Contender> {
    let wanted = sought.wanted;
    let fits: HashMap<usize, Fit> = (0..page.nodes.len()).filter_map(|at| Some((at, sought.fit(at, page)?))).collect();
    let mut things: Vec<usize> = fits.keys().copied().collect();
    things.sort_unstable();
    let in_row = row::narrow(things.into_iter().map(Thing::Node).collect(), wanted, page);
    let weigh = |thing: Thing| {
        let Thing::Node(index) = thing else { return None };
        let (fit, evidence) = (*fits.get(&index)?, Evidence::of(wanted, index, page));
        let role = if page.nodes[index].role == wanted.role { 0.5 } else { 0.0 };
        Some(Contender { index, fit, evidence, points: fit.points() + evidence.points() + role })
    };
    in_row.into_iter().filter_map(weigh).collect()
}

/// Whether there is enough besides the name for how well the name fits.
fn is_borne_out(it: &Contender, sought: &Sought, page: &Snapshot) -> bool {
    let (wanted, node, evidence) = (sought.wanted, &page.nodes[it.index], it.evidence);
    let identified = evidence.identifiers > 0;
    let in_row = wanted.row.is_some() && (evidence.column || wanted.column.is_empty() || !in_column(node, page));
    // Data is not reworded: "Ada Moss Jr" in the place of "Ada Moss" is somebody else.
    let is_data = matches!(node.role, Role::Option | Role::Radio | Role::Gridcell | Role::Treeitem)
        || !node.role.is_control()
        || (is_listed(node, page)
            && (node.role == Role::Checkbox
                || (matches!(node.role, Role::Link | Role::Clickable) && !sought.is_order())));
    match it.fit {
        Fit::Equal => wanted.row.is_none() || in_row || node.role.is_control() && !layout::is_field(node) || identified,
        Fit::Reworded => identified || !evidence.foreign || evidence.neighbours > 0,
        Fit::Partial => {
            let added = sought.added(it.index, page);
            let explained = evidence::explains(&added, wanted, it.index, evidence, page);
            let in_place = evidence.neighbours == 2 || in_row || (explained && evidence.neighbours == 1);
            let by_address = node.role == Role::Link && identified && !evidence.foreign;
            // One more word changes "Email", but hardly a whole question.
            let gains_owner = node.name.matches("'s ").count() > wanted.name.matches("'s ").count();
            let is_slight = added.len() == 1 && sought.is_long() && !is_data && !gains_owner && !sought.is_risky();
            // Only a harmless order may gain an object that nothing explains: "Save record".
            let gains_object = sought.is_order() && !(sought.is_risky() || is_data || marks::takes_value(node));
            let plausible = explained || is_slight || gains_object;
            by_address || (plausible && !evidence.foreign && (identified || (in_place && !is_data)))
        }
        Fit::Unnamed => !evidence.foreign && (identified || (in_row && layout::is_toggle(node))),
        Fit::Address => true,
    }
}

fn in_column(node: &Node, page: &Snapshot) -> bool {
    layout::column_of(page, node).is_some()
}

fn is_listed(node: &Node, page: &Snapshot) -> bool {
    layout::around(page, node, &[GroupKind::Row, GroupKind::Item, GroupKind::Choices]).is_some()
}

pub(super) fn find(wanted: &Fingerprint, page: &Snapshot) -> Verdict {
    let sought = Sought::new(wanted);
    let mut all = contenders(&sought, page);
    let nearest: Vec<Thing> = best_first(all.clone()).iter().map(|it| Thing::Node(it.index)).collect();
    all.retain(|it| is_borne_out(it, &sought, page));
    let is_same = |it: &Contender| it.fit == Fit::Equal && page.nodes[it.index].role == wanted.role;
    let taken = |it: &Contender| match is_same(it) {
        true => Verdict::Same(Thing::Node(it.index)),
        false => Verdict::Healed(Thing::Node(it.index), it.fit.confidence()),
    };
    let ranked = best_first(all);
    let Some(best) = ranked.first() else { return Verdict::Missing(nearest) };
    let rivals = ranked.iter().filter(|it| !is_as_good(it.index, best.index, page));
    let close: Vec<&Contender> = rivals.take_while(|it| it.points > best.points - MARGIN).collect();
    let tie = |all: Vec<&Contender>| Verdict::Ambiguous(all.iter().map(|it| Thing::Node(it.index)).collect());
    match wanted.place {
        Some(place) => match among_twins(&ranked, wanted, place, page) {
            Some(found) => taken(found),
            None if close.is_empty() => Verdict::Missing(nearest),
            None => tie([best].into_iter().chain(close).collect()),
        },
        None if close.is_empty() && evidence::is_namesake(wanted, best.index, best.evidence, page) => {
            Verdict::Missing(nearest)
        }
        None if close.is_empty() => taken(best),
        None => tie([best].into_iter().chain(close).collect()),
    }
}

/// Whether the node is plainly one of the element's twins: one of them is gone, or another is the element.
pub(super) fn is_other_twin(wanted: &Fingerprint, index: usize, page: &Snapshot) -> bool {
    let all = contenders(&Sought::new(wanted), page);
    let count = distinct(all.iter().map(|it| it.index).collect(), page).len();
    match find(wanted, page) {
        Verdict::Same(Thing::Node(found)) | Verdict::Healed(Thing::Node(found), _) => !is_as_good(found, index, page),
        _ => wanted.place.is_some_and(|place| count < place.of),
    }
}

fn best_first(mut all: Vec<Contender>) -> Vec<Contender> {
    all.sort_by(|one, other| other.points.total_cmp(&one.points));
    all
}

/// A twin is taken only for something that set it apart, or by its place if there are as many as there were.
fn among_twins<'a>(
    ranked: &'a [Contender],
    wanted: &Fingerprint,
    place: TwinPlace,
    page: &Snapshot,
) -> Option<&'a Contender> {
    let order = distinct(ranked.iter().map(|it| it.index).collect(), page);
    let as_many = order.len() == place.of;
    let only = |test: &dyn Fn(Evidence) -> bool| {
        let mut passing = ranked.iter().filter(|it| test(it.evidence));
        let first = passing.next()?;
        passing.all(|it| is_as_good(it.index, first.index, page)).then_some(first)
    };
    let marked = [only(&|it| it.identifiers > 0), only(&|it| it.section), only(&|it| it.column)];
    let mut marked = marked.into_iter().flatten();
    if let Some(first) = marked.next() {
        return marked.all(|it| is_as_good(it.index, first.index, page)).then_some(first);
    }
    // When a twin goes, the next one inherits a neighbour.
    let placed = only(&|it| it.neighbours == 2)
        .or_else(|| only(&|it| it.attributes > 0))
        .or_else(|| only(&|it| it.within).filter(|_| as_many || wanted.within == Some(GroupKind::Dialog)))
        .or_else(|| only(&|it| it.neighbours == 1).filter(|_| as_many));
    let nth = order.get(place.nth.checked_sub(1)?).filter(|_| as_many);
    let nth = nth.and_then(|at| ranked.iter().find(|it| is_as_good(it.index, *at, page)));
    // Without the title that told them apart, their order says too little.
    let untitled = wanted.section.is_empty() && wanted.column.is_empty();
    match placed {
        Some(found) if untitled || found.evidence.neighbours == 2 => Some(found),
        Some(_) => None,
        None => nth.filter(|it| untitled && !it.evidence.foreign),
    }
}
