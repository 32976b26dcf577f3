//! The rows that run under one approval, as many at once as the fleet has seats.

use std::{collections::HashMap, sync::Arc};

use tiller_protocol::{BatchEvent, EventBody, RowState, RunId, RunResult, Status};
use tiller_store::batches::LedgerRow;
use tokio::task::{self, JoinSet};
use tracing::Instrument;

use super::{
    Grant,
    course::{Batch, rows},
    ledger,
};
use crate::{
    EngineError,
    engine::Part,
    fleet::{FleetError, MOST_MOVES, Seat},
    library,
    run::{Control, Fault, Journal},
};

const HALT_AFTER: u32 = 3;
/// The time left is judged from this many rows.
const RECENT: usize = 15;

pub(super) struct Round<'a> {
    batch: &'a mut Batch,
    grant: Arc<Grant>,
    running: JoinSet<()>,
    in_hand: HashMap<task::Id, InHand>,
    /// How often a row has lost its browser, by its index.
    moves: HashMap<usize, u32>,
    /// Why no further row begins. Those in hand go on: one that is cut short may have sent something.
    halt: Option<Fault>,
    /// A row has revised what a workflow does, so the approval no longer holds.
    revised: bool,
}

struct InHand {
    index: usize,
    run: RunId,
    control: Arc<Control>,
    /// Kept until the row's end is entered, so that a halt comes before the next row.
    seat: Seat,
    /// How the row stood before it began.
    before: LedgerRow,
    /// Its share of `--max-cost`.
    budget_usd: f64,
}

impl<'a> Round<'a> {
    pub fn new(batch: &'a mut Batch, grant: Arc<Grant>) -> Self {
        let (in_hand, moves) = Default::default();
        Self { batch, grant, running: JoinSet::new(), in_hand, moves, halt: None, revised: false }
    }

    /// Ends with no row in hand.
    pub async fn run(mut self) -> Result<(), Fault> {
        let (control, fleet) = (Arc::clone(&self.batch.control), self.batch.fleet.clone());
        let mut is_stopping = false;
        loop {
            let next = self.waiting().next().filter(|_| self.halt.is_none() && !self.revised && !is_stopping);
            if next.is_none() && self.in_hand.is_empty() {
                let is_cut_short = is_stopping && !self.batch.plan.queue.is_empty();
                return if is_cut_short { Err(Fault::Stopped) } else { self.halt.map_or(Ok(()), Err) };
            }
            let seated = async {
                let seat = fleet.seat().await?;
                control.resumed().await;
                Ok::<_, FleetError>(seat)
            };
            let went = tokio::select! {
                biased;
                () = control.stopped(), if !is_stopping => {
                    is_stopping = true;
                    self.in_hand.values().for_each(|row| row.control.stop());
                    Ok(())
                }
                Some(ended) = self.running.join_next_with_id() => {
                    let task = ended.as_ref().map_or_else(|error| error.id(), |(task, ())| *task);
                    match self.in_hand.remove(&task).filter(|_| ended.is_ok()) {
                        Some(row) => self.finish(row),
                        None => Err(Fault::Bug),
                    }
                }
                seat = seated, if next.is_some() => match seat {
                    Ok(seat) => next.map_or(Ok(()), |index| self.begin(index, seat)),
                    Err(gone) => {
                        let why = format!("The batch halted. {gone} Go on with --resume.");
                        Err(Fault::Batch { status: Status::Failed, code: gone.code(), why })
                    }
                },
            };
            if let Err(fault) = went.and_then(|()| self.tell_news()) {
                self.halt.get_or_insert(fault);
            }
        }
    }

    /// The indices of the rows that have yet to begin.
    fn waiting(&self) -> impl Iterator<Item = usize> {
        self.batch.plan.queue.iter().copied().filter(|index| self.in_hand.values().all(|row| row.index != *index))
    }

    fn tell_news(&self) -> Result<(), Fault> {
        Ok(self.batch.fleet.take_news().into_iter().try_for_each(|news| self.batch.journal.notice(news))?)
    }

    fn begin(&mut self, index: usize, seat: Seat) -> Result<(), Fault> {
        let request = self.batch.plan.request_for(index);
        let mut request = request.map_err(|why| Fault::Unfit { code: "file_missing", why })?;
        request.max_cost_usd = request.max_cost_usd.map(|most| self.share_of(most));
        seat.place(&mut request);
        let (engine, control) = (self.batch.engine.clone(), Arc::clone(&self.batch.control));
        let (before, budget_usd) = (self.batch.plan.ledger[index].clone(), request.max_cost_usd.unwrap_or(0.0));
        let begun = engine.begin(request, Part::RowOf(self.batch.journal.run().clone()))?;
        let (run, row_control) = (begun.journal.run().clone(), Arc::clone(&begun.control));
        control.hand_on(&row_control);
        let taken = self.take_in_hand(index, &begun.journal, &seat).and_then(|()| Ok(row_control.pause_if_due()?));
        if let Err(fault) = taken {
            engine.abandon(&begun, Fault::Stopped);
            return Err(fault);
        }
        let row = InHand { index, run, control: Arc::clone(&row_control), seat, before, budget_usd };
        let grant = Arc::clone(&self.grant);
        let running = async move {
            engine.carry_out(begun, Some(grant)).await;
            row_control.hand_on(&control);
        };
        let task = self.running.spawn(running.instrument(tracing::info_span!("row", run = %row.run)));
        self.in_hand.insert(task.id(), row);
        Ok(())
    }

    /// Of what is neither spent nor promised, an equal part for each row that can begin now.
    fn share_of(&self, most_usd: f64) -> f64 {
        let promised: f64 = self.in_hand.values().map(|row| row.budget_usd).sum();
        let beginning = self.waiting().take(self.batch.fleet.width().saturating_sub(self.in_hand.len())).count();
        (most_usd - self.batch.cost_usd.unwrap_or(0.0) - promised).max(0.0) / beginning.max(1) as f64
    }

    /// From here on the row counts as sent, until its end says otherwise.
    fn take_in_hand(&mut self, index: usize, row: &Journal, seat: &Seat) -> Result<(), Fault> {
        let batch = &mut *self.batch;
        batch.plan.passwords(index).into_iter().try_for_each(|password| row.hide(password))?;
        batch.plan.ledger[index] = ledger::in_hand(&batch.plan.ledger[index], row.run());
        batch.enter(index)?;
        if self.in_hand.is_empty() {
            batch.begin_sending()?;
        }
        let (number, row_run) = (batch.plan.ledger[index].number, row.run().clone());
        batch.emit(BatchEvent::RowStarted { row: number, row_run })?;
        seat.browser().map_or(Ok(()), |browser| batch.emit(BatchEvent::RowPlaced { row: number, browser }))
    }

    fn finish(&mut self, InHand { index, run, seat, before, .. }: InHand) -> Result<(), Fault> {
        let row = before.number;
        let why =
            || format!("The end of row {row} could not be stored, so the batch halted; see whether the disk is full.");
        let result = self.read_back(&run)?.ok_or_else(|| Fault::Unfit { code: "database", why: why() })?;
        let batch = &mut *self.batch;
        batch.model_calls += result.model_calls;
        batch.cost_usd = batch.cost_usd.zip(result.cost_usd).map(|(sum, cost)| sum + cost);

        let moves = self.moves.entry(index).or_default();
        if seat.was_lost(&result) && *moves < MOST_MOVES {
            *moves += 1;
            batch.end_sending(false, !self.in_hand.is_empty())?;
            batch.plan.ledger[index] = before;
            batch.enter(index)?;
            let told = format!("Row {row} lost its browser before it had sent anything, so it waits for another.");
            return Ok(batch.journal.notice(told)?);
        }
        ledger::enter(&mut batch.plan.ledger[index], &result);
        batch.end_sending(ledger::is_sent(&batch.plan.ledger[index]), !self.in_hand.is_empty())?;
        batch.enter(index)?;
        batch.plan.queue.retain(|queued| *queued != index);
        batch.durations.push(result.duration_ms);
        let state = batch.plan.ledger[index].state;
        match state {
            // It says nothing of the rows to come.
            RowState::MaybeSent if seat.is_cut_off() => {}
            RowState::Failed | RowState::MaybeSent => batch.failures += 1,
            RowState::Succeeded | RowState::NotRun => batch.failures = 0,
        }
        if result.status == Status::Stopped {
            batch.control.stop();
            self.halt = Some(Fault::Stopped);
        }
        let halt = self.reason_to_halt(row, &result);
        let (done, total, left_ms) = (self.batch.done(), self.batch.total, self.left_ms());
        let result = Box::new(result);
        self.batch.emit(BatchEvent::RowFinished { row, row_run: run, state, result, done, total, left_ms })?;
        halt.map_or(Ok(()), Err)
    }

    /// Takes up what the row's run has revised, and gives its result.
    fn read_back(&mut self, run: &RunId) -> Result<Option<RunResult>, EngineError> {
        let (store, plan) = (&self.batch.engine.store, &mut self.batch.plan);
        let mut result = None;
        for event in store.events(run)? {
            match event.body {
                EventBody::RunFinished(finished) => result = Some(finished),
                EventBody::Revised { workflow, revision, .. } => {
                    let (now, _) = library::load(store, &workflow, Some(revision))?;
                    self.revised |= !plan.stakes.follow(&self.grant, now, revision);
                    if workflow == plan.workflow.name {
                        plan.adopt(store, revision)?;
                    }
                }
                _ => {}
            }
        }
        Ok(result)
    }

    /// Why going on would only repeat this row's trouble, if so.
    fn reason_to_halt(&self, row: u32, result: &RunResult) -> Option<Fault> {
        let (reason, failures) = (result.reason.as_deref()?, self.batch.failures);
        let (status, code, what) = match result.reason_code.as_deref() {
            Some("approval_denied") => (Status::NeedsUser, "approval_denied", "The batch halted".to_owned()),
            // More tries with a wrong password could lock the account.
            Some("sign_in_failed") => (result.status, "sign_in_failed", "The batch halted".to_owned()),
            Some("hand_over") => (Status::NeedsUser, "hand_over", "The batch halted".to_owned()),
            _ if failures >= self.batch.plan.request.halt_after.unwrap_or(HALT_AFTER).max(1)
                && self.waiting().next().is_some() =>
            {
                (Status::Failed, "batch_halted", format!("After {} without success, the batch halted", rows(failures)))
            }
            _ => return None,
        };
        Some(Fault::Batch { status, code, why: format!("{what} at row {row}: {reason} Go on with --resume.") })
    }

    /// By the median, so that a sign-in or a wait for the user does not count for every row.
    fn left_ms(&self) -> u64 {
        let mut recent: Vec<u64> = self.batch.durations.iter().rev().take(RECENT).copied().collect();
        recent.sort_unstable();
        let turns = self.batch.plan.queue.len().div_ceil(self.batch.fleet.width()) as u64;
        recent.get(recent.len().saturating_sub(1) / 2).map_or(0, |median| median.saturating_mul(turns))
    }
}
