//! Site secrets, and keeping them and masked values out of all that leaves a run.
//!
//! There are two lines of defence. The veil takes them out of each snapshot before anything reads it. The journal's mask
//! takes them out of each event, prompt and picture, and also holds what a model has typed as a password: were that in
//! the veil, a model could hide a button's words from the gate by typing them.

mod echoes;
mod error;
mod local;
mod secrets;
mod unseal;
mod veil;

use std::collections::{HashSet, VecDeque};

pub use error::PrivacyError;
pub use local::{check_address_for_caller, check_page_for_caller};
use tiller_protocol::SecretSummary;
use tiller_rules::privacy::{Covered, Veil};

use self::echoes::Echoes;

/// What a run must keep unseen. A session hands it from one run to the next.
#[derive(Default)]
pub struct Privacy {
    veil: Veil,
    /// What was taken out of the latest snapshot.
    covered: Covered,
    secrets: Vec<SecretSummary>,
    echoes: Echoes,
    /// How many of the journal's passwords have been considered for the veil.
    weighed: usize,
    /// The masked addresses of recent pages, each with the real one.
    visited: VecDeque<(String, String)>,
    origins: HashSet<String>,
    /// A site that the run has seen, and that allows only a local model.
    local_only: Option<String>,
    /// The goal is for the planner, passwords and all.
    open_ended: bool,
    /// The latest action typed into a field whose value is hidden.
    typed_hidden: bool,
}
