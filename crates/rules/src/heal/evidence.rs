//! What speaks for a node being the recorded element, apart from its name.

use tiller_protocol::{Attribute, Fingerprint, GroupKind, Risk, Role, Snapshot};

use super::{
    english::CLASSIFIERS,
    marks,
    meaning::{Likeness, Meaning},
};
use crate::{
    gate, layout,
    text::{Phrases, fold, identifier_words, words},
};

const IDENTIFIERS: [Attribute; 4] = [Attribute::Id, Attribute::Name, Attribute::TestId, Attribute::Href];

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Evidence {
    /// How many of its id, name attribute, test id and address are the recorded ones.
    pub identifiers: u8,
    /// How many of its other attributes are.
    pub attributes: u8,
    /// Its name attribute or its address is that of something else.
    pub foreign: bool,
    pub section: bool,
    pub column: bool,
    pub within: bool,
    /// On how many sides it has the recorded neighbour.
    pub neighbours: u8,
}

impl Evidence {
    pub fn of(wanted: &Fingerprint, index: usize, page: &Snapshot) -> Self {
        let node = &page.nodes[index];
        let theirs = marks::attributes(node, None, page);
        let agreeing = |identifiers: bool| {
            let ours = wanted.attributes.iter().filter(|(key, _)| IDENTIFIERS.contains(key) == identifiers);
            ours.map(|(key, value)| u8::from(theirs.get(key).is_some_and(|new| is_same(*key, value, new)))).sum()
        };
        let differs = |key: Attribute| {
            let both = wanted.attributes.get(&key).zip(theirs.get(&key));
            both.is_some_and(
                |(old, new)| if key == Attribute::Href { !extends(old, new) } else { !share_a_word(old, new) },
            )
        };
        // Between twins, it is the very words that tell them apart.
        let alike = |old: &str, new: &str| if wanted.place.is_some() { fold(old) == fold(new) } else { akin(old, new) };
        let known = |old: &str, new: &str| !old.is_empty() && alike(old, new);
        let [follows, precedes] = marks::neighbours(page, index..index + 1);
        // At the edge of a page, having no neighbour is the mark.
        let has_sides = wanted.place.is_none() && !(wanted.follows.is_empty() && wanted.precedes.is_empty());
        let side =
            |old: &str, new: &str| u8::from(if old.is_empty() { has_sides && new.is_empty() } else { alike(old, new) });
        Self {
            identifiers: agreeing(true),
            attributes: agreeing(false),
            foreign: differs(Attribute::Name) || differs(Attribute::Href),
            section: known(&wanted.section, &marks::section(page, index, node.group)),
            column: known(&wanted.column, layout::column_of(page, node).unwrap_or_default()),
            within: wanted.within.is_some() && wanted.within == marks::area(page, node),
            neighbours: side(&wanted.follows, &follows) + side(&wanted.precedes, &precedes),
        }
    }

    pub fn points(self) -> f64 {
        let identifiers = if self.identifiers > 0 { 2.0 + 0.5 * f64::from(self.identifiers) } else { 0.0 };
        let marks = [(self.section, 1.5), (self.column, 1.5), (self.within, 0.5), (self.foreign, -1.0)];
        let marks: f64 = marks.iter().filter(|(holds, _)| *holds).map(|(_, points)| points).sum();
        identifiers + marks + 0.5 * f64::from(self.attributes) + 0.75 * f64::from(self.neighbours)
    }
}

fn akin(old: &str, new: &str) -> bool {
    old == new || Meaning::of(old).likeness(&Meaning::of(new), false) != Likeness::Unlike
}

/// `save-link` and `saveButton` are one id, on a link that has become a button.
fn is_same(attribute: Attribute, old: &str, new: &str) -> bool {
    const KINDS: Phrases = Phrases("link, btn, button, input, field");
    let telling = |id: &str| identifier_words(id).into_iter().filter(|word| !KINDS.has(word)).collect::<Vec<_>>();
    let is_id = matches!(attribute, Attribute::Id | Attribute::TestId);
    old == new || (is_id && !telling(old).is_empty() && telling(old) == telling(new))
}

/// Whether the address is the old one, perhaps with more in its query.
fn extends(old: &str, new: &str) -> bool {
    new.strip_prefix(old).is_some_and(|more| more.is_empty() || (more.starts_with('&') && !old.starts_with('?')))
}

fn share_a_word(old: &str, new: &str) -> bool {
    let new = identifier_words(new);
    identifier_words(old).iter().any(|word| new.contains(word))
}

/// Whether a node with the right name is rather a namesake in another part of the page: nothing else about it is as
/// recorded, and something is plainly another's.
pub(super) fn is_namesake(wanted: &Fingerprint, index: usize, evidence: Evidence, page: &Snapshot) -> bool {
    let node = &page.nodes[index];
    if evidence.identifiers > 0 || evidence.section || wanted.row.is_some() || wanted.section.is_empty() {
        return false;
    }
    if wanted.within == Some(GroupKind::Dialog) && !evidence.within {
        return evidence.neighbours < 2;
    }
    let holders: Vec<&str> = marks::titled(page, node.group).map(|(_, name)| name).collect();
    let headings = page.nodes.iter().filter(|it| it.role == Role::Heading).map(|it| &it.name);
    let mut titles = headings.chain(page.groups.iter().map(|group| &group.name));
    let section_stands = titles.any(|title| *title == wanted.section);
    // "Delete" under "Danger zone" is not the one that has gone from under "Files", whatever its neighbours.
    let is_grave = matches!(gate::label_risk(node.caption()), Some(Risk::Delete | Risk::Spend | Risk::Account));
    if is_grave && section_stands && !marks::section(page, index, node.group).is_empty() {
        return true;
    }
    let has_left = section_stands && !holders.is_empty() && !holders.iter().any(|name| akin(&wanted.section, name));
    let opposed = holders.first().is_some_and(|name| Meaning::of(&wanted.section).opposes(&Meaning::of(name)));
    opposed || (evidence.neighbours == 0 && (has_left || (evidence.foreign && layout::is_field(node))))
}

/// Whether the words are all to be found around the node, so that they only spell out what it was about anyway.
pub(super) fn explains(
    added: &[String],
    wanted: &Fingerprint,
    index: usize,
    evidence: Evidence,
    page: &Snapshot,
) -> bool {
    let node = &page.nodes[index];
    let recorded = [&wanted.section, &wanted.follows, &wanted.precedes, &wanted.column, &wanted.row_column];
    let attributes = wanted.attributes.values().map(|value| identifier_words(value).join(" "));
    let form = layout::form_of(page, node).map(|form| page.nodes_in(form)).unwrap_or_default();
    let fields = form.iter().take(40).filter(|it| !layout::is_field(node) && layout::is_field(it));
    let texts = recorded.into_iter().chain([&page.title]).chain(fields.map(|it| &it.name)).cloned().chain(attributes);
    let around: Vec<String> = texts.flat_map(|text| Meaning::of(&text).terms().to_vec()).collect();
    // An aside gives a unit or a format: "Weight (kg)".
    let aside = node.name.split_once('(').map(|(_, aside)| words(aside)).unwrap_or_default();
    let describes = |term: &String| layout::is_field(node) && (CLASSIFIERS.has(term) || aside.contains(term));
    let spells_out = |term: &String| term == "selected" && evidence.identifiers > 0 && wanted.row.is_none();
    added.iter().all(|term| around.contains(term) || describes(term) || spells_out(term))
}
