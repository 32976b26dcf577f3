//! Finding a recorded element again, and declining when unsure.

use tiller_protocol::{Fingerprint, Node, Snapshot};

use crate::locate::{Candidate, Purpose};

#[derive(Debug, Clone, PartialEq)]
pub enum Match {
    /// The element as it was recorded, but for what does not matter: its place, generated ids.
    Same(Candidate),
    /// It has changed, but is the best by a clear margin, and nothing speaks against it.
    Healed(Candidate),
    /// Several fit equally.
    Ambiguous(Vec<Candidate>),
    /// `why` is a sentence.
    Missing { why: String, nearest: Vec<Candidate> },
}

/// `row` is the words by which the step named the element's row, if it did.
pub fn fingerprint(node: &Node, _row: Option<&str>, _page: &Snapshot) -> Fingerprint {
    Fingerprint { role: node.role, name: node.name.clone(), row: None }
}

/// The fingerprint's templates are filled in already.
pub fn find(_wanted: &Fingerprint, _purpose: Purpose, _page: &Snapshot) -> Match {
    Match::Missing { why: String::new(), nearest: Vec::new() }
}

/// Why an element that another method picked cannot be the recorded one, if so: another row, an opposite meaning.
pub fn contradiction(_wanted: &Fingerprint, _node: &Node, _page: &Snapshot) -> Option<String> {
    None
}
