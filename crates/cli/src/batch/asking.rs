//! Rows that run at once may ask at once. The terminal takes their questions one at a time.

use std::collections::{HashMap, VecDeque};

use tiller_protocol::{BatchEvent, Event, EventBody, RunId};

#[derive(Default)]
pub struct Asking {
    /// The first is the one that is shown.
    open: VecDeque<Event>,
    /// The number of each row that is running.
    rows: HashMap<RunId, u32>,
}

pub fn asks(event: &Event) -> bool {
    matches!(event.body, EventBody::ApprovalRequested(_) | EventBody::QuestionAsked(_))
}

impl Asking {
    /// Gives the events that are now for the user: the end of the question that is shown, and the next to show.
    pub fn hear(&mut self, event: &Event) -> Vec<Event> {
        match &event.body {
            EventBody::Batch(BatchEvent::RowStarted { row, row_run }) => {
                self.rows.insert(row_run.clone(), *row);
            }
            EventBody::RunFinished(_) => {
                self.rows.remove(&event.run);
            }
            EventBody::ApprovalResolved { .. } | EventBody::QuestionAnswered { .. } => {
                let was_shown = self.open.front().is_some_and(|shown| shown.run == event.run);
                self.open.retain(|asked| asked.run != event.run);
                if was_shown {
                    return [event].into_iter().chain(self.open.front()).cloned().collect();
                }
            }
            _ if asks(event) => {
                self.open.push_back(event.clone());
                if self.open.len() == 1 {
                    return vec![event.clone()];
                }
            }
            _ => {}
        }
        Vec::new()
    }

    pub fn heading(&self, run: &RunId) -> Option<String> {
        self.rows.get(run).map(|row| format!("Row {row} asks:"))
    }

    /// The run that what the user types is for: the one that is asking, or else the only row.
    pub fn addressee(&self) -> Option<&RunId> {
        let only_row = self.rows.keys().next().filter(|_| self.rows.len() == 1);
        self.open.front().map(|shown| &shown.run).or(only_row)
    }

    pub fn is_ambiguous(&self) -> bool {
        self.open.is_empty() && self.rows.len() > 1
    }
}
