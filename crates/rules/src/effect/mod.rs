//! The sign that a step worked: learning it, and looking for it again.

use tiller_protocol::{Action, Effect, Element, Outcome, Snapshot};

/// An action, and the page around it.
#[derive(Debug, Clone, Copy)]
pub struct Happening<'a> {
    pub action: &'a Action<Element>,
    pub before: &'a Snapshot,
    pub after: &'a Snapshot,
    pub outcome: &'a Outcome,
}

/// From a verified step. `None` if the step's own read-back is all that there is to check. `values` are the run's
/// parameter values: text that holds one is the best sign, and is kept whole so that it can become a template.
pub fn learn(_happening: Happening<'_>, _values: &[&str]) -> Option<Effect> {
    None
}

/// A sentence either way: what shows that the step worked, or what was expected and did not come. The effect's
/// templates are filled in already.
pub fn check(_effect: &Effect, _happening: Happening<'_>) -> Result<String, String> {
    Ok(String::new())
}
