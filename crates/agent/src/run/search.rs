//! Looking for a target by the free methods: on the page, a moment later, and down its lazy and virtual lists.

use std::time::Duration;

use tiller_protocol::{Fingerprint, GroupKind, Node, Overflow, Snapshot, Target};
use tiller_rules::{
    heal::{self, Match},
    locate::{self, Candidate, Purpose, Resolution},
};

use super::{Fault, Run, look::Deadline};

/// Most late elements come within this, and waiting for them is quicker than scrolling.
const FIRST_WAIT: Duration = Duration::from_millis(600);
/// An endless feed has no end to stop at.
const SWEEP_LIMIT: Duration = Duration::from_secs(60);

#[derive(Clone, Copy)]
pub enum Sought<'a> {
    Named(&'a Target),
    /// Found `Exact` if it is as it was recorded, and `Likely` if it has changed.
    Recorded(&'a Fingerprint),
}

/// Scrolls the page's lists a screenful at a time, keeping the run's snapshot current.
pub struct Sweep {
    lists: tiller_browser::Sweep,
    deadline: Deadline,
    moved: bool,
}

impl Sweep {
    pub fn new(run: &Run) -> Self {
        Self { lists: run.tab.sweep(), deadline: Deadline::after(SWEEP_LIMIT), moved: false }
    }

    /// `false` at the end of all lists, or of its time.
    pub async fn advance(&mut self, run: &mut Run) -> Result<bool, Fault> {
        run.control.unpaused().await;
        if self.is_cut_short() || !self.lists.advance().await? {
            return Ok(false);
        }
        self.moved = true;
        run.observe().await?;
        Ok(true)
    }

    pub fn is_cut_short(&self) -> bool {
        self.deadline.left().is_zero()
    }

    pub async fn restore(mut self, run: &mut Run) -> Result<(), Fault> {
        if self.moved {
            self.lists.restore().await;
            run.observe().await?;
        }
        Ok(())
    }
}

impl Run {
    /// On the page as it is.
    pub async fn score(&mut self, target: &Target, purpose: Purpose) -> Result<Resolution, Fault> {
        let Target::Css(selector) = target else { return Ok(locate::resolve(target, purpose, &self.page)) };
        let nodes = self.tab.query(selector).await?.into_iter();
        let mut matches: Vec<_> =
            nodes.map(|node| Candidate { node: self.veil_node(node), score: 1.0, context: String::new() }).collect();
        Ok(match matches.len() {
            0 => Resolution::Missing { nearest: Vec::new() },
            1 => Resolution::Exact(matches.remove(0)),
            _ => Resolution::Ambiguous(matches),
        })
    }

    async fn spot(&mut self, sought: Sought<'_>, purpose: Purpose) -> Result<Resolution, Fault> {
        Ok(match sought {
            Sought::Named(target) => self.score(target, purpose).await?,
            Sought::Recorded(print) => match heal::find(print, purpose, &self.page) {
                Match::Same(found) => Resolution::Exact(found),
                Match::Healed(found) => Resolution::Likely(found),
                Match::Ambiguous(all) => Resolution::Ambiguous(all),
                Match::Missing { nearest, .. } => Resolution::Missing { nearest },
            },
        })
    }

    pub async fn search(&mut self, target: &Target, purpose: Purpose) -> Result<Resolution, Fault> {
        self.seek(Sought::Named(target), purpose).await
    }

    /// Waits and scrolls for as long as something better may turn up.
    pub async fn seek(&mut self, target: Sought<'_>, purpose: Purpose) -> Result<Resolution, Fault> {
        let patience = self.patience();
        let deadline = Deadline::after(patience);
        let found = self.await_target(target, purpose, &Deadline::after(FIRST_WAIT.min(patience))).await?;
        let may_be_hidden = match &found {
            Resolution::Exact(_) | Resolution::Ambiguous(_) => return Ok(found),
            Resolution::Likely(candidate) => is_in_unfinished_list(&self.page, &candidate.node),
            Resolution::Missing { .. } => true,
        };
        if may_be_hidden && let Some(found) = self.sweep_for(target, purpose, strength(&found)).await? {
            return Ok(found);
        }
        self.await_target(target, purpose, &deadline).await
    }

    async fn await_target(
        &mut self,
        target: Sought<'_>,
        purpose: Purpose,
        deadline: &Deadline,
    ) -> Result<Resolution, Fault> {
        loop {
            self.unfrozen()?;
            let found = self.spot(target, purpose).await?;
            let may_come = match found {
                Resolution::Missing { .. } => true,
                // The element itself may be about to be drawn, so a heal is never the first thing that is tried.
                Resolution::Likely(_) if matches!(target, Sought::Recorded(_)) && deadline.is_within(FIRST_WAIT) => {
                    true
                }
                Resolution::Likely(_) => self.page.loading,
                Resolution::Exact(_) | Resolution::Ambiguous(_) => false,
            };
            if !may_come || !deadline.await_change(&self.tab).await {
                return Ok(found);
            }
            self.mind_held_requests().await?;
            self.observe().await?;
        }
    }

    /// Stops at an exact match. Failing that, goes back to the best that it passed, if that beats `in_hand`.
    async fn sweep_for(
        &mut self,
        target: Sought<'_>,
        purpose: Purpose,
        in_hand: f64,
    ) -> Result<Option<Resolution>, Fault> {
        let mut wanted = f64::INFINITY;
        loop {
            let (mut sweep, mut best) = (Sweep::new(self), in_hand);
            while sweep.advance(self).await? {
                let found = self.spot(target, purpose).await?;
                if strength(&found) >= wanted {
                    return Ok(Some(found));
                }
                best = best.max(strength(&found));
            }
            sweep.restore(self).await?;
            if best <= in_hand || wanted.is_finite() {
                return Ok(None);
            }
            wanted = best;
        }
    }
}

fn strength(found: &Resolution) -> f64 {
    match found {
        Resolution::Exact(_) => f64::INFINITY,
        Resolution::Likely(candidate) => candidate.score,
        Resolution::Ambiguous(candidates) => candidates.first().map_or(0.0, |candidate| candidate.score),
        Resolution::Missing { .. } => 0.0,
    }
}

/// Whether the node is an item of a list that scrolls, and so may have items that are not drawn yet.
fn is_in_unfinished_list(page: &Snapshot, node: &Node) -> bool {
    let around = || page.ancestors(node.group).map(|(_, group)| group);
    let Overflow { above, below, .. } = around().find_map(|group| group.overflow).unwrap_or(page.overflow);
    // What scrolls around an editor is its own text.
    above + below > 0.0
        && !node.hints.multiline
        && around().any(|group| matches!(group.kind, GroupKind::Row | GroupKind::Item | GroupKind::Pane))
}
