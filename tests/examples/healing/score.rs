//! Records each target on one capture, looks for it on another, and counts by the ground truth.

use std::{collections::BTreeMap, path::Path};

use tiller_protocol::{Node, Role};
use tiller_rules::{
    heal::{self, Match},
    locate::Purpose,
};

use crate::{Capture, Done, Pair, read};

const UNCHANGED: &str = "Unchanged";

#[derive(Default)]
struct Counts {
    /// Where the target still exists.
    right: usize,
    healed: usize,
    declined: usize,
    wrong: usize,
    /// Where it is gone.
    rightly_declined: usize,
    wrongly_taken: usize,
}

impl Counts {
    fn add(&mut self, other: &Self) {
        self.right += other.right;
        self.healed += other.healed;
        self.declined += other.declined;
        self.wrong += other.wrong;
        self.rightly_declined += other.rightly_declined;
        self.wrongly_taken += other.wrongly_taken;
    }
}

pub fn report(cache: &Path, half: &str, misses: bool) -> Done<()> {
    let pairs: Vec<Pair> = read(&cache.join("pairs.json"))?;
    let mut table: BTreeMap<String, Counts> = BTreeMap::new();
    let (mut pages, mut left_out) = (0, Vec::new());
    for pair in pairs.iter().filter(|pair| pair.half == half) {
        let (old, new): (Vec<Capture>, Vec<Capture>) = (read(&pair.old.file(cache))?, read(&pair.new.file(cache))?);
        let (Some(recorded), Some(redesigned)) = (old.first(), new.first()) else {
            left_out.push(pair.new.name.as_str());
            continue;
        };
        pages += 1;
        let mut tally = |kind: &str, name: &str, from: &Capture, to: &Capture| {
            let missed = count(from, to, table.entry(format!("{kind}: {}", pair.set)).or_default());
            missed.iter().filter(|_| misses).for_each(|miss| println!("{kind} {name}: {miss}"));
        };
        tally("Real redesign", &pair.new.name, recorded, redesigned);
        // A page that many pairs are recorded on would count many times, and in both halves.
        let is_shared = pairs.iter().filter(|other| other.old.name == pair.old.name).count() > 1;
        for (page, captures) in [(&pair.new, &new), (&pair.old, &old)].into_iter().take(if is_shared { 1 } else { 2 }) {
            tally(UNCHANGED, &page.name, &captures[0], &captures[0]);
            for (round, mutated) in captures.iter().enumerate().skip(1) {
                tally("Mutation", &format!("{} {round}", page.name), &captures[0], mutated);
            }
        }
    }
    println!("The {half} half: {pages} pairs of pages. Left out, as they do not work: {}.\n", left_out.join(", "));
    println!(
        "| Pages | Targets | Exists: right (healed) | declined | wrong | Gone: declined | wrong | Right | Wrong |"
    );
    println!("|---|---|---|---|---|---|---|---|---|");
    let mut changed = Counts::default();
    table.iter().filter(|(name, _)| !name.starts_with(UNCHANGED)).for_each(|(_, counts)| changed.add(counts));
    let total = ("All but the unchanged".to_owned(), changed);
    for (name, Counts { right, healed, declined, wrong, rightly_declined, wrongly_taken }) in
        table.into_iter().chain([total])
    {
        let existing = right + declined + wrong;
        let all = existing + rightly_declined + wrongly_taken;
        let share = |part: usize, whole: usize| 100.0 * part as f64 / whole.max(1) as f64;
        println!(
            "| {name} | {all} | {right} ({healed}) | {declined} | {wrong} | {rightly_declined} | {wrongly_taken} \
             | {:.1}% | {:.2}% |",
            share(right, existing),
            share(wrong + wrongly_taken, all),
        );
    }
    Ok(())
}

/// Gives a line for each target that was not right.
fn count(from: &Capture, to: &Capture, counts: &mut Counts) -> Vec<String> {
    let mut misses = Vec::new();
    for (mark, node) in from.truth.iter().filter_map(|(mark, ids)| Some((mark, from.page.node(*ids.first()?)?))) {
        let print = heal::fingerprint(node, None, &from.page);
        let found = heal::find(&print, purpose(node), &to.page);
        let taken = if let Match::Same(it) | Match::Healed(it) = &found { Some(&it.node) } else { None };
        let right = to.truth.get(mark);
        let (count, miss) = match (taken, right) {
            (Some(taken), Some(right)) if right.contains(&taken.id) => (&mut counts.right, None),
            (Some(taken), Some(_)) => (&mut counts.wrong, Some(format!("WRONG, took {taken}"))),
            (Some(taken), None) => (&mut counts.wrongly_taken, Some(format!("WRONG, it is gone, took {taken}"))),
            (None, Some(_)) if matches!(found, Match::Ambiguous(_)) => (&mut counts.declined, Some("a tie".into())),
            (None, Some(_)) => (&mut counts.declined, Some("declined".into())),
            (None, None) => (&mut counts.rightly_declined, None),
        };
        *count += 1;
        counts.healed += usize::from(miss.is_none() && matches!(found, Match::Healed(_)));
        let now = right.and_then(|ids| to.page.node(*ids.first()?)).map(|it| format!(", now {it}")).unwrap_or_default();
        misses.extend(miss.map(|miss| format!("[{mark}] {node}{now}: {miss}\t{}", serde_json::json!(print))));
    }
    misses
}

fn purpose(node: &Node) -> Purpose {
    match node.role {
        _ if node.editable => Purpose::Type,
        Role::Combobox | Role::Listbox => Purpose::Select,
        Role::Checkbox | Role::Radio => Purpose::Check,
        Role::File => Purpose::Upload,
        _ => Purpose::Click,
    }
}
