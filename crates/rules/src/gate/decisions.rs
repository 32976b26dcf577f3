//! The risk of a button that decides, confirms or calls off something that other people count on. That needs no
//! form, so the button is likely to act at once even if it posts none.

use tiller_protocol::{GroupKind, Node, Risk, Role, Snapshot};

use super::{
    Finding,
    wording::{self, List, begins, is, length, mentions, words},
};
use crate::layout;

const LONGEST_ORDER: usize = 4;

pub(super) fn button(node: &Node, label: &[String], page: &Snapshot) -> Option<Finding> {
    if !matches!(node.role, Role::Button | Role::Menuitem) || length(label) > LONGEST_ORDER || wording::is_mild(label) {
        return None;
    }
    let sends = || (decides(node, label, page) || confirms(label)).then_some(Risk::Send);
    // "Cancel (Esc)" has no object.
    let bare = || words(node.caption().split(['(', '[', '（']).next().unwrap_or_default());
    let risk = (calls_off(label) && calls_off(&bare())).then_some(Risk::Delete).or_else(sends)?;
    Some(Finding::new(risk, format!("The {node}")))
}

/// Anything can be booked, so "Cancel" counts with any object but what the user is in the middle of.
fn calls_off(label: &[String]) -> bool {
    let passing: [List; 2] = [|it| it.nouns.activities, |it| it.joiners];
    begins(label, |it| it.verbs.call_off)
        && !is(label, |it| it.verbs.call_off)
        && !passing.into_iter().any(|list| mentions(label, list))
}

/// "Confirm appointment" is the last step of making one.
fn confirms(label: &[String]) -> bool {
    let backs_out: [List; 2] = [|it| it.harmless, |it| it.leaving];
    begins(label, |it| it.agreeing)
        && mentions(label, |it| it.nouns.commitments)
        && !backs_out.into_iter().any(|list| mentions(label, list))
}

/// "Reject expense", or "Accept" in a row that can be declined too.
fn decides(node: &Node, label: &[String], page: &Snapshot) -> bool {
    let is_verdict = |it: &Node| it.role == Role::Button && is(&words(it.caption()), |it| it.verbs.decide);
    let is_paired = || {
        let row = layout::around(page, node, &[GroupKind::Row, GroupKind::Item]);
        row.is_some_and(|row| page.nodes_in(row).iter().any(|it| it.name != node.name && is_verdict(it)))
    };
    begins(label, |it| it.verbs.decide)
        && (mentions(label, |it| it.nouns.proposals) || (is_verdict(node) && is_paired()))
}
