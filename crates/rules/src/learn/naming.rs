//! Words for an element that a person can read, and that find it again.

use tiller_protocol::{Action, Element, Group, GroupKind, Node, Role, Snapshot, Target, quoted};

use crate::{
    layout,
    locate::{self, Purpose, Resolution},
    text::{fold, head, one_line, says},
    tokens::{self, Sort, Token},
};

const LONGEST_NAME: usize = 100;
pub(super) const ORDINALS: [&str; 10] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];
const ROW_NOUNS: &str = "row card";
/// These name a row only after "in the": a "menu item" is none.
const ITEM_NOUNS: &str = "item entry tile result line";
/// How many of a row's texts, and how many words of a goal together, are tried as the row's name.
const MOST_TRIES: usize = 6;

pub(super) struct Naming {
    pub target: Target,
    /// The words in it that name the element's row.
    pub row: Option<String>,
    /// It tells the element from its twins by counting.
    pub counted: bool,
}

pub(super) fn finds(target: &Target, node: &Node, purpose: Purpose, page: &Snapshot) -> bool {
    matches!(locate::resolve(target, purpose, page), Resolution::Exact(it) | Resolution::Likely(it) if it.node.id == node.id)
}

/// The plainest words that find the element: in one of `rows` if that can be done. If none do, its name.
pub(super) fn describe(node: &Node, purpose: Purpose, rows: &[String], page: &Snapshot) -> Naming {
    let label = label(node, page);
    let thing = match (label.as_str(), noun(node)) {
        ("", "") => "element".to_owned(),
        ("", noun) => noun.to_owned(),
        (label, "") => quoted(label),
        (label, noun) => format!("{} {noun}", quoted(label)),
    };
    let whole = if label.is_empty() || !noun(node).is_empty() { format!("the {thing}") } else { thing.clone() };
    let plain = |words: String| Naming { target: Target::Described(words), row: None, counted: false };
    let in_row = |row: &String| {
        let is_itself = fold(row) == fold(&label);
        let words = if is_itself { whole.clone() } else { format!("{whole} in the row {}", quoted(row)) };
        Naming { row: Some(row.clone()), ..plain(words) }
    };
    let own_rows: Vec<String> = row_names(node, page).into_iter().filter(|name| *name != label).collect();
    let places = page.ancestors(node.group).filter_map(|(_, group)| match group.kind {
        GroupKind::Dialog => Some("the dialog".to_owned()),
        GroupKind::Cell | GroupKind::Row => None,
        _ => Some(&group.name).filter(|name| !name.is_empty()).map(|name| quoted(name)),
    });
    let heading = layout::index_of(page, node).and_then(|index| layout::heading_over(page, index));
    let places = places.chain(heading.map(|heading| quoted(&heading.name)));
    let marked = Some(&node.hints.test_id).filter(|id| !id.is_empty());

    let tries = (rows.iter().map(in_row))
        .chain([plain(whole.clone())])
        .chain(own_rows.iter().map(in_row))
        .chain(places.take(MOST_TRIES).map(|place| plain(format!("{whole} in {place}"))))
        .chain(marked.map(|id| Naming { target: Target::TestId(id.clone()), row: None, counted: false }))
        .chain(ORDINALS.iter().map(|nth| Naming { counted: true, ..plain(format!("the {nth} {thing}")) }));
    let mut tries = tries.filter(|naming| finds(&naming.target, node, purpose, page));
    tries.next().unwrap_or_else(|| Naming { counted: true, ..plain(whole.clone()) })
}

/// The action with words for its elements, if words find each again without counting.
pub fn worded(action: &Action<Element>, page: &Snapshot) -> Option<Action> {
    let mut nth = 0..;
    let word = |element: Element| {
        let naming = describe(&element.node, Purpose::of(action, nth.next().unwrap_or_default()), &[], page);
        if naming.counted || element.offset.is_some() { Err(()) } else { Ok(naming.target) }
    };
    action.clone().try_map(word).ok()
}

/// What a person calls it, cut at a word if it runs on.
pub(super) fn label(node: &Node, page: &Snapshot) -> String {
    let label = one_line(layout::index_of(page, node).map_or(node.caption(), |index| layout::label_of(page, index)));
    let label = if layout::is_field(node) { label.trim_end_matches([':', '*', ' ']) } else { &label };
    match head(label, LONGEST_NAME) {
        cut if cut.len() < label.len() => cut.rsplit_once(' ').map_or(cut, |(words, _)| words).to_owned(),
        whole => whole.to_owned(),
    }
}

pub(super) fn noun(node: &Node) -> &'static str {
    match node.role {
        _ if node.editable => "field",
        Role::Textbox | Role::Searchbox | Role::Spinbutton => "field",
        Role::Combobox => "dropdown",
        Role::Listbox => "list",
        Role::Button => "button",
        Role::Link => "link",
        Role::Checkbox => "checkbox",
        Role::Radio => "radio button",
        Role::Switch => "switch",
        Role::Slider => "slider",
        Role::Tab => "tab",
        Role::Option | Role::Menuitem | Role::Treeitem => "option",
        Role::Gridcell => "cell",
        Role::File => "file input",
        Role::Heading => "heading",
        Role::Image => "image",
        Role::Canvas => "canvas",
        Role::Text | Role::Clickable | Role::Progress => "",
    }
}

/// The row or card of data that holds the node. A menu's entries and a form's like-built lines are none.
pub(super) fn row_of<'a>(node: &Node, page: &'a Snapshot) -> Option<&'a Group> {
    if layout::around(page, node, &[GroupKind::Navigation, GroupKind::Choices]).is_some() {
        return None;
    }
    let is_telling = |other: &Node| other.id != node.id && !other.label && is_wording(other);
    let has_twin = |row: &Group| {
        let peers = page.groups.iter().filter(|it| it.kind == row.kind && it.parent == row.parent && it.id != row.id);
        let is_like = |other: &Node| other.role == node.role && (!layout::is_field(node) || other.name == node.name);
        peers.flat_map(|peer| page.nodes_in(peer)).any(is_like)
    };
    let numbered = node.name.contains(|c: char| c.is_ascii_digit());
    page.ancestors(node.group).map(|(_, group)| group).find(|group| match group.kind {
        GroupKind::Row => !layout::is_field(node) || has_twin(group),
        GroupKind::Item => (numbered || page.nodes_in(group).iter().any(is_telling)) && has_twin(group),
        _ => false,
    })
}

fn is_wording(node: &Node) -> bool {
    matches!(node.role, Role::Text | Role::Heading | Role::Link | Role::Clickable | Role::Gridcell)
        && node.name.chars().any(char::is_alphanumeric)
}

/// The texts that might name the node's row, in reading order. Those that other rows have too are left out.
pub(super) fn row_names(node: &Node, page: &Snapshot) -> Vec<String> {
    let Some(row) = row_of(node, page) else { return Vec::new() };
    let peers = page.groups.iter().filter(|it| it.kind == row.kind && it.parent == row.parent && it.id != row.id);
    let is_own = |it: &&Node| !peers.clone().flat_map(|peer| page.nodes_in(peer)).any(|other| other.name == it.name);
    let names = page.nodes_in(row).iter().filter(|it| is_wording(it) && !it.restless).take(4 * MOST_TRIES);
    let short = names.filter(is_own).map(|it| one_line(&it.name)).filter(|it| it.chars().count() <= LONGEST_NAME);
    let mut names: Vec<String> = short.take(MOST_TRIES).collect();
    // A bare number at the start of a row may be only its place in the list.
    names.sort_by_key(|name| name.len() < 3);
    names
}

/// The words of a goal that may name the node's row, the likeliest first.
pub(super) fn rows_in_goal(goal: &str, node: &Node, page: &Snapshot) -> Vec<String> {
    let names = row_names(node, page);
    let trimmed = goal.split_whitespace().map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()));
    // The first word is the goal's verb.
    let all: Vec<&str> = trimmed.map(|word| word.strip_suffix("'s").unwrap_or(word)).skip(1).take(100).collect();
    let stands_out = |word: &&str| word.starts_with(char::is_uppercase) || word.contains(|c: char| c.is_ascii_digit());
    let runs = (1..MOST_TRIES).rev().flat_map(|length| all.windows(length)).filter(|run| run.iter().all(stands_out));
    let parts = runs.map(|run| run.join(" ")).filter(|part| names.iter().any(|name| says(name, part)));
    let rest = goal.trim_start().split_once(' ').map_or(goal, |(_, rest)| rest);
    names.iter().filter(|name| says(rest, name)).cloned().chain(parts).take(MOST_TRIES).collect()
}

/// The row that a description names, and whether it does so in quotes.
pub(super) fn named_row(words: &str, node: Option<&Node>, page: &Snapshot) -> Option<(String, bool)> {
    let all = tokens::read(words);
    let scope =
        all.iter().position(|token| token.is("in inside within on of from for next beside")).unwrap_or(all.len());
    let is_noun = |at: usize| all.get(at).is_some_and(|it| it.is(ROW_NOUNS) || (at > scope && it.is(ITEM_NOUNS)));
    let is_link = |token: &Token| token.is("for of with named called containing labelled labeled titled that contains");
    let lead = |at: usize| all[..at].iter().rposition(|token| !is_link(token));
    let mut quotes = (0..all.len()).filter(|at| all[*at].is_quoted());
    let is_row = |at: &usize| is_noun(at + 1) || lead(*at).is_some_and(is_noun);
    // `"Delete" next to "Kettle"` names a row without saying so.
    let in_own_row = |at: &usize| {
        *at > scope && node.is_some_and(|node| row_names(node, page).iter().any(|name| says(name, &all[*at].text)))
    };
    if let Some(at) = quotes.clone().find(is_row).or_else(|| quotes.find(in_own_row)) {
        return Some((all[at].text.clone(), true));
    }
    let noun = (scope..all.len()).find(|at| is_noun(*at))?;
    let around = if noun + 1 < all.len() { &all[noun + 1..] } else { &all[scope + 1..noun] };
    let name = &around[around.iter().position(|token| !is_link(token) && !token.is("the"))?..];
    let name = tokens::written(words, name.split(|token| token.sort != Sort::Word).next()?);
    let row = node.and_then(|node| layout::around(page, node, &[GroupKind::Row, GroupKind::Item]));
    let is_there = row.is_none_or(|row| says(&layout::gist(page.nodes_in(row), 2000), name));
    (is_there && !name.is_empty() && !counts(words)).then(|| (name.to_owned(), false))
}

/// Whether a description picks by place: `the first result`, but not `the First name field`.
pub(super) fn counts(words: &str) -> bool {
    let all = tokens::read(words);
    let is_ordinal = |token: &Token| {
        let digits = ["st", "nd", "rd", "th"].iter().find_map(|ending| token.text.strip_suffix(ending));
        let said = token.is("last") || ORDINALS.iter().any(|nth| token.is(nth));
        token.sort == Sort::Word && (said || digits.is_some_and(|digits| digits.parse::<u32>().is_ok()))
    };
    all.windows(2).any(|pair| is_ordinal(&pair[0]) && !pair[1].is("name"))
}
