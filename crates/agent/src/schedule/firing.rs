//! One scheduled run: starting it, and bringing it the user's word from any process.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use tiller_protocol::{ApprovalPolicy, Event, EventBody, MissCause, RunId};
use tiller_rules::schedule::GRACE_MS;
use tiller_store::schedules::{StoredSchedule, Word};
use tokio::{sync::mpsc::UnboundedReceiver, time::Instant};

use super::{Bounds, now_ms, passwords, plan, timekeeper::miss};
use crate::{
    Engine, EngineError,
    engine::{Begun, Part},
    run::{Control, Fault, Journal, Ruling},
};

/// A later start is told of in the run.
const PUNCTUAL_MS: u64 = 5000;

/// A time that this process has claimed.
pub struct Due {
    pub schedule: StoredSchedule,
    pub firing: i64,
    pub due_ms: u64,
}

/// The approval that a run waits for. The wall clock counts the computer's sleep, and the other cannot be set back.
struct Asked {
    id: u32,
    deadline_ms: u64,
    deadline: Instant,
}

impl Engine {
    pub(super) async fn fire(self, due: Due) {
        let schedule = due.schedule.clone();
        let preparing = self.blocking(move |engine| {
            let passwords = passwords::unseal(&engine.store, &schedule)?;
            let mut request = plan::request(&engine.store, &schedule, &passwords)?;
            if let Some(Bounds { deny, allow_sites }) = engine.timekeeper.bounds.get() {
                request.approve = if *deny { ApprovalPolicy::Deny } else { request.approve };
                request.allow_sites.clone_from(allow_sites);
            }
            Ok((request, passwords))
        });
        // The keychain may wait for a user who is not there.
        let prepared = tokio::select! {
            biased;
            () = self.timekeeper.closing.cancelled() => Err("Tiller was closing.".to_owned()),
            prepared = preparing => prepared.map_err(|error| error.to_string()),
            () = tokio::time::sleep(Duration::from_millis(GRACE_MS)) => Err("The keychain was not unlocked in time.".to_owned()),
        };
        let events = self.events();
        let begun = prepared.and_then(|(request, passwords)| {
            Ok((self.begin(request, Part::Whole).map_err(|error| error.to_string())?, passwords))
        });
        match begun {
            Ok((begun, passwords)) => self.see_through(due, begun, &passwords, events).await,
            Err(why) => log(self.store.miss_firing(due.firing, &miss(MissCause::NotStarted, &why, due.due_ms))),
        }
    }

    async fn see_through(
        &self,
        due: Due,
        begun: Begun,
        passwords: &BTreeMap<String, String>,
        events: UnboundedReceiver<Event>,
    ) {
        let (run, control) = (begun.journal.run().clone(), Arc::clone(&begun.control));
        if let Err(fault) = self.enter_start(&due, &begun.journal, passwords) {
            return self.abandon(&begun, fault);
        }
        let wait = Duration::from_secs(plan::wait(&due.schedule.plan).into());
        self.timekeeper.fired.lock().insert(run.clone(), due.schedule);
        self.timekeeper.nudge();
        tokio::select! {
            () = Box::pin(self.carry_out(begun, None)) => {}
            () = self.attend(&run, &control, wait, events) => {}
        }
        self.timekeeper.fired.lock().remove(&run);
    }

    fn enter_start(&self, due: &Due, journal: &Journal, passwords: &BTreeMap<String, String>) -> Result<(), Fault> {
        passwords.values().try_for_each(|password| journal.hide(password))?;
        if !self.store.start_firing(due.firing, journal.run())? {
            let why = "Its schedule was removed, or its time was given up, before it began.".to_owned();
            return Err(Fault::Unfit { code: "not_started", why });
        }
        let late_ms = now_ms().saturating_sub(due.due_ms);
        if late_ms > PUNCTUAL_MS {
            journal.notice(format!("It started {} seconds after its time.", late_ms / 1000))?;
        }
        Ok(())
    }

    /// Never ends, so that the run always ends by itself.
    async fn attend(&self, run: &RunId, control: &Control, wait: Duration, mut events: UnboundedReceiver<Event>) {
        let (keeper, mut asked) = (&self.timekeeper, None);
        let (mut turns, mut seconds) = (keeper.turns.subscribe(), tokio::time::interval(Duration::from_secs(1)));
        loop {
            tokio::select! {
                () = keeper.closing.cancelled() => break,
                Some(event) = events.recv() => {
                    match event.body {
                        EventBody::ApprovalRequested(card) if event.run == *run => {
                            let deadline_ms = event.at_ms + wait.as_secs() * 1000;
                            // A card that others cannot see must not take the answer to the last one.
                            match self.store.ask_anyone(run, event.seq, deadline_ms) {
                                Ok(()) => asked = Some(Asked { id: card.id, deadline_ms, deadline: Instant::now() + wait }),
                                failed => {
                                    log(failed);
                                    log(control.lapse(card.id));
                                }
                            }
                        }
                        EventBody::ApprovalResolved { .. } if event.run == *run => {
                            asked = None;
                            log(self.store.stop_asking(run));
                        }
                        _ => continue,
                    }
                    keeper.nudge();
                }
                _ = turns.changed() => {}
                _ = seconds.tick() => {}
            }
            log(self.pass_word(run, control, &mut asked));
        }
        control.stop();
        std::future::pending().await
    }

    fn pass_word(&self, run: &RunId, control: &Control, asked: &mut Option<Asked>) -> Result<(), EngineError> {
        let is_late = asked.as_ref().is_some_and(|it| now_ms() >= it.deadline_ms || Instant::now() >= it.deadline);
        // Closed before it is read, so that an answer that was taken is never lost.
        if is_late {
            log(self.store.stop_asking(run));
        }
        let word = self.store.word_for(run).inspect_err(|error| tracing::error!(%error, "no answer can be read"));
        let word = word.ok().flatten();
        if word == Some(Word::Stop) {
            control.stop();
            return Ok(());
        }
        let Some(Asked { id, .. }) = asked.take_if(|_| is_late || word.is_some()) else { return Ok(()) };
        match word {
            Some(Word::Approve) => control.rule(id, Ruling::Approved),
            Some(_) => control.rule(id, Ruling::rejected(None)),
            None => control.lapse(id),
        }
    }
}

/// Nobody is there to be told.
fn log(result: Result<(), impl std::fmt::Display>) {
    if let Err(error) = result {
        tracing::error!(%error, "a scheduled run's record is behind");
    }
}
