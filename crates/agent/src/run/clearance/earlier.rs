//! What the gate takes over from the runs that this one follows in a conversation.

use tiller_protocol::{Event, EventBody, RunId, UserAnswer};
use tiller_rules::site::Site;

use crate::run::{Fault, Run, Trace, trace::conversation};

/// An answer can carry a site's text down a conversation, so it is followed back further than the planner is told it.
const EARLIER_RUNS: usize = 20;

pub struct Earlier {
    run: RunId,
    /// Addresses on the sites that it saw.
    pub visits: Vec<String>,
    /// The user's own words.
    said: Vec<String>,
    /// Where its start address led, if it had one.
    start: Option<String>,
    /// What a planner is told of it.
    told: String,
}

impl Earlier {
    fn new(run: RunId, visits: Vec<String>, events: &[Event]) -> Self {
        let (mut said, mut start, mut has_address) = (Vec::new(), None, false);
        for event in events {
            match &event.body {
                EventBody::RunStarted { goal, url, .. } => {
                    said.extend([goal].into_iter().chain(url).cloned());
                    has_address = url.is_some();
                }
                EventBody::Observation { url, .. } if has_address && event.step == Some(1) => start = Some(url.clone()),
                EventBody::Correction { text }
                | EventBody::QuestionAnswered { answer: UserAnswer::Text { text }, .. } => said.push(text.clone()),
                _ => {}
            }
        }
        // The answer is told as JSON, whose escapes would be read as part of the next word.
        let told = Trace::retell(events).replace("\\n", " ").replace("\\t", " ");
        Self { run, visits, said, start, told }
    }
}

impl Run {
    /// Oldest first.
    pub fn earlier_runs(&self) -> Result<Vec<Earlier>, Fault> {
        let last = self.request.follows.as_ref().filter(|_| self.grant.is_none());
        let told =
            |(run, events): (RunId, Vec<Event>)| Ok(Earlier::new(run.clone(), self.store.visits(&run)?, &events));
        conversation(&self.store, last, EARLIER_RUNS)?.into_iter().map(told).collect()
    }

    /// Called before the guard is raised, while the tab still tells whether the user has touched it since the last run.
    pub fn inherit_clearance(&mut self, earlier: &[Earlier]) {
        self.clearance.tab_was_left = self.request.follows.is_some() && self.tab.is_guarded();
        let mut memory = self.clearance.memory.lock();
        for Earlier { run, visits, said, start, told } in earlier {
            said.iter().for_each(|text| memory.hear(text));
            start.iter().for_each(|url| memory.start_at(url));
            if let Some(site) = self.engine.runs.chosen_starts.lock().get(run) {
                memory.name(site.clone());
            }
            visits.iter().for_each(|url| memory.inherit_visit(url));
            memory.inherit_text(told);
        }
    }

    /// The live tab's page and where the start address led are the user's choice, unless a run left the tab there.
    pub(super) fn note_start(&mut self) {
        let (mut memory, url) = (self.clearance.memory.lock(), &self.page.url);
        if std::mem::take(&mut self.clearance.tab_was_left) {
            memory.inherit_visit(url);
        }
        memory.start_at(url);
        if let Some(site) = Site::parse(url).filter(|_| self.request.live && memory.admits(url)) {
            self.engine.runs.chosen_starts.lock().insert(self.journal.run().clone(), site);
        }
    }
}
