//! Knowing a row again after its sheet was sorted or edited, so that what was sent is not sent twice.

use std::collections::{BTreeMap, HashMap, VecDeque};

/// For each parameter that a column gives, something that is equal exactly when the values are.
pub type Marks = BTreeMap<String, String>;

/// A row as an earlier batch knew it.
#[derive(Debug, Clone, Copy)]
pub struct Past<'a> {
    pub number: u32,
    pub marks: &'a Marks,
    /// It succeeded, or may have been sent.
    pub sent: bool,
}

/// The indices are those of past rows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Link {
    Same(usize),
    /// It may be a changed copy of a row that was sent and is no longer in the sheet.
    Edited(usize),
    /// It takes the place of a row that was not sent and is no longer in the sheet.
    Corrected(usize),
    New,
}

/// `rows` are each row's number and marks. All have the same parameters.
pub fn recognise(past: &[Past], rows: &[(u32, &Marks)]) -> Vec<Link> {
    // The workflow may have gained or lost a parameter since.
    let names = rows.first().into_iter().flat_map(|(_, marks)| marks.keys());
    let names: Vec<&String> = names.filter(|name| past.iter().all(|past| past.marks.contains_key(*name))).collect();
    let values = |marks: &Marks| names.iter().map(|name| marks.get(*name).cloned()).collect::<Vec<_>>();
    let before: Vec<_> = past.iter().map(|past| values(past.marks)).collect();

    // Of rows that are alike, those that were sent are matched first: deleting a twin must not free a sent one.
    let mut unmatched: HashMap<_, VecDeque<usize>> = HashMap::new();
    for sent in [true, false] {
        for at in (0..past.len()).filter(|at| past[*at].sent == sent) {
            unmatched.entry(&before[at]).or_default().push_back(at);
        }
    }
    let now: Vec<_> = rows.iter().map(|(_, marks)| values(marks)).collect();
    let same: Vec<Option<usize>> = now.iter().map(|row| unmatched.get_mut(row)?.pop_front()).collect();
    let mut gone: Vec<usize> = unmatched.into_values().flatten().collect();
    gone.sort_unstable();

    let mut uses: HashMap<_, u32> = HashMap::new();
    before.iter().flat_map(|row| row.iter().enumerate()).for_each(|cell| *uses.entry(cell).or_default() += 1);
    let link = |row: usize| {
        let shared = |at: usize| before[at].iter().enumerate().zip(&now[row]).filter(|((_, old), new)| old == new);
        let in_place = |at: usize| past[at].number == rows[row].0;
        let likeness = |at: &usize| (shared(*at).count(), in_place(*at));
        let may_be = |at: &usize| {
            in_place(*at) || shared(*at).count() + 1 >= names.len() || shared(*at).any(|(cell, _)| uses[&cell] == 1)
        };
        match gone.iter().copied().filter(may_be).max_by_key(|at| (likeness(at), past[*at].sent)) {
            Some(at) if past[at].sent => Link::Edited(at),
            Some(at) => Link::Corrected(at),
            None => Link::New,
        }
    };
    same.into_iter().enumerate().map(|(row, same)| same.map_or_else(|| link(row), Link::Same)).collect()
}
