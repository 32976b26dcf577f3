//! A task's way from the queue to its end, and what becomes of its approvals and questions when nobody follows it.

use std::{convert::Infallible, future::pending, sync::Arc, time::Duration};

use tiller_protocol::{Event, EventBody, RunId, UserAnswer};
use tokio::{
    sync::{mpsc::UnboundedReceiver, watch},
    time::{Instant, sleep_until},
};

use super::Tasks;
use crate::{
    EngineError,
    engine::Begun,
    run::{Control, Fault},
};

/// How long a run waits for a follower before it gives up on an answer.
#[derive(Clone, Copy)]
pub(super) struct Patience {
    pub at_first: Duration,
    pub after_leaving: Duration,
}

pub(super) struct Ticket {
    pub control: Arc<Control>,
    /// Sent again with each of the run's events.
    pub stage: watch::Sender<Stage>,
    patience: Option<Patience>,
    company: watch::Sender<Company>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    Queued,
    Running,
    Ended,
}

#[derive(Clone, Copy)]
struct Company {
    followers: usize,
    /// With no followers, one may still come until then.
    expected_until: Instant,
}

/// A follower, for as long as it is kept.
pub(super) struct Presence(Arc<Ticket>);

#[derive(Clone, Copy)]
enum Asking {
    Approval(u32),
    Question(u32),
}

impl Ticket {
    pub fn new(control: Arc<Control>, patience: Option<Patience>) -> Self {
        let expected_until = Instant::now() + patience.map(|it| it.at_first).unwrap_or_default();
        let company = watch::Sender::new(Company { followers: 0, expected_until });
        Self { control, stage: watch::Sender::new(Stage::Queued), patience, company }
    }

    pub fn is_queued(&self) -> bool {
        *self.stage.borrow() == Stage::Queued
    }

    pub fn attend(self: Arc<Self>) -> Presence {
        self.company.send_modify(|company| company.followers += 1);
        Presence(self)
    }

    /// Ends once nobody follows the run and nobody is expected to.
    async fn deserted(&self) {
        if self.patience.is_none() {
            return pending().await;
        }
        let mut changes = self.company.subscribe();
        loop {
            let company = *changes.borrow_and_update();
            tokio::select! {
                biased;
                _ = changes.changed() => {}
                () = sleep_until(company.expected_until), if company.followers == 0 => return,
            }
        }
    }

    /// Tells the followers of each event, and says no in the place of those who are not there.
    async fn stand_by(&self, run: &RunId, mut events: UnboundedReceiver<Event>) -> Infallible {
        let mut asking = None;
        loop {
            tokio::select! {
                biased;
                Some(event) = events.recv() => {
                    if event.run != *run {
                        continue;
                    }
                    match event.body {
                        EventBody::ApprovalRequested(card) => asking = Some(Asking::Approval(card.id)),
                        EventBody::QuestionAsked(question) => asking = Some(Asking::Question(question.id)),
                        EventBody::ApprovalResolved { .. } | EventBody::QuestionAnswered { .. } => asking = None,
                        _ => {}
                    }
                    self.stage.send_replace(Stage::Running);
                }
                () = self.deserted(), if asking.is_some() => asking.take().into_iter().for_each(|it| self.refuse(it)),
                else => return pending().await,
            }
        }
    }

    fn refuse(&self, asking: Asking) {
        let refused = match asking {
            Asking::Approval(id) => self.control.deny(id),
            Asking::Question(id) => self.control.answer(id, UserAnswer::Decline),
        };
        match refused {
            // An answer came first.
            Ok(()) | Err(EngineError::NotAsked) => {}
            Err(error) => {
                tracing::error!(%error, "a refusal could not be stored");
                self.control.stop();
            }
        }
    }
}

impl Drop for Presence {
    fn drop(&mut self) {
        let grace = self.0.patience.map(|it| it.after_leaving).unwrap_or_default();
        self.0.company.send_modify(|company| {
            *company =
                Company { followers: company.followers.saturating_sub(1), expected_until: Instant::now() + grace };
        });
    }
}

impl Tasks {
    pub(super) async fn see_through(self, mut begun: Begun, ticket: Arc<Ticket>) {
        let (engine, run) = (&self.0.engine, begun.journal.run().clone());
        let seat = tokio::select! {
            biased;
            () = ticket.control.stopped() => Err(Fault::Stopped),
            seat = self.0.fleet.seat() => seat.map_err(|error| Fault::Engine(error.into())),
        };
        begun.journal.leave_queue();
        match seat {
            Ok(seat) => {
                ticket.stage.send_replace(Stage::Running);
                seat.place(&mut begun.request);
                // The user may have tightened the gate while the task waited.
                begun.settings = engine.settings();
                let events = engine.events();
                tokio::select! {
                    biased;
                    () = Box::pin(engine.carry_out(begun, None)) => {}
                    never = ticket.stand_by(&run, events) => match never {},
                }
            }
            Err(fault) => engine.abandon(&begun, fault),
        }
        // Whoever hears of the end may send the next task at once, so there is room for it by then.
        self.0.tickets.lock().remove(&run);
        ticket.stage.send_replace(Stage::Ended);
    }
}
