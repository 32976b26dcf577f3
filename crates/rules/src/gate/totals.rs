//! The amounts that the page shows for a control that spends.

use tiller_protocol::{GroupKind, Look, Node, Snapshot};

use super::wording::{self, mentions, words};
use crate::layout;

const MOST_TOTALS: usize = 2;
/// A longer text is prose.
const LONGEST_TOTAL: usize = 80;

/// The sentence that quotes the totals nearest to the control. A row or a dialog has only its own.
pub(super) fn quoted(node: &Node, page: &Snapshot) -> Option<String> {
    let at = layout::index_of(page, node)?;
    let own = layout::around(page, node, &[GroupKind::Row, GroupKind::Item, GroupKind::Dialog]);
    let reach = own.map_or(0..page.nodes.len(), |group| layout::span(page, group));
    let mut found: Vec<_> = reach.filter_map(|index| Some((index, total_at(page, index)?))).collect();
    found.sort_by_key(|(index, _)| index.abs_diff(at));
    found.dedup_by(|a, b| a.1 == b.1);
    found.truncate(MOST_TOTALS);
    found.sort_unstable();
    let quotes: Vec<_> = found.iter().map(|(_, total)| format!("\"{total}\"")).collect();
    (!quotes.is_empty()).then(|| format!("The page shows {}.", quotes.join(" and ")))
}

/// A total's words, with its amount from the same text or from those that follow. "Total tax" is none.
fn total_at(page: &Snapshot, index: usize) -> Option<String> {
    let node = page.nodes.get(index).filter(|node| node.role.is_text() && node.name.len() <= LONGEST_TOTAL)?;
    let ends_label = |c: char| c.is_ascii_digit() || matches!(c, '(' | ':') || wording::CURRENCIES.contains(&c);
    let label = words(node.name.split(ends_label).next()?);
    let heads_column = node.group.is_some_and(|group| layout::is_header(page, group));
    if heads_column || !(wording::is(&label, |it| it.totals) || mentions(&label, |it| it.bills)) {
        return None;
    }
    if is_money(&node.name) {
        return Some(node.name.clone());
    }
    let is_amount = |next: &&Node| is_money(&next.name) && next.name.matches(char::is_alphabetic).count() <= 3;
    let amounts = page.nodes[index + 1..].iter().take(2).take_while(is_amount);
    let amounts: Vec<_> = amounts.filter(|it| it.look != Some(Look::Struck)).map(|it| it.name.as_str()).collect();
    (!amounts.is_empty()).then(|| format!("{} {}", node.name, amounts.join(" ")))
}

/// A number with a currency's sign or code, or with cents.
fn is_money(text: &str) -> bool {
    let is_code = |word: &str| word.len() == 3 && word.bytes().all(|letter| letter.is_ascii_uppercase());
    let has_cents = |word: &str| {
        let is_number = |part: &str| part.ends_with(|c: char| c.is_ascii_digit());
        word.rsplit_once(['.', ',']).is_some_and(|(whole, cents)| is_number(whole) && cents.len() == 2)
    };
    let has_sign = text.contains(wording::CURRENCIES) || text.contains(['円', '元']);
    text.contains(|c: char| c.is_ascii_digit())
        && (has_sign || text.split_whitespace().any(|word| is_code(word) || has_cents(word)))
}
