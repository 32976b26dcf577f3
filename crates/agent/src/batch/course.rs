//! The course of a batch: its approval, row after row, and its summary.

use std::{
    panic::AssertUnwindSafe,
    path::{self, PathBuf},
    pin::pin,
    sync::Arc,
    time::Instant,
};

use futures::FutureExt;
use tiller_protocol::{
    Approval, ApprovalPolicy, BatchEvent, EventBody, Level, Reply, RowChoice, RowCounts, RowState, RunRequest,
    RunResult, Status,
};
use tiller_rules::gate;
use tiller_store::batches::Ledger;

use super::{BatchError, Grant, ledger, plan::Plan, results};
use crate::{
    Engine, EngineError,
    engine::{Begun, Part},
    library,
    run::{Control, Ending, Fault, Journal, Ruling, ms_since},
};

const HALT_AFTER: u32 = 3;
/// The time left is judged from this many rows.
const RECENT: usize = 15;

struct Batch {
    engine: Engine,
    journal: Arc<Journal>,
    control: Arc<Control>,
    plan: Plan,
    results: PathBuf,
    /// The ledger is this batch's, and the results file is written.
    has_begun: bool,
    /// The last try at writing the results failed.
    results_lag: bool,
    /// Of each row that has run.
    durations: Vec<u64>,
    model_calls: u32,
    cost_usd: Option<f64>,
}

pub fn start(engine: &Engine, plan: Plan) -> Result<Reply, EngineError> {
    let goal = format!("{}, for each row of {}", plan.workflow.name, plan.sheet_name());
    // There is nothing to learn from the batch itself: its rows are runs of their own.
    let request = RunRequest { goal, no_learn: true, workflow: None, ..plan.request.run.clone() };
    let Begun { journal, control, .. } = engine.begin(request, Part::Batch)?;
    let run = journal.run().clone();
    let results = plan.results.clone().unwrap_or_else(|| {
        let folder = plan.request.run.download_dir.clone().unwrap_or_else(|| engine.store.downloads_folder());
        let stem = plan.request.sheet.file_stem().unwrap_or_default().to_string_lossy();
        folder.join(format!("{stem:.50}-results-{run}.csv"))
    });
    let batch = Batch {
        engine: engine.clone(),
        journal,
        control,
        plan,
        results: path::absolute(&results).unwrap_or(results),
        has_begun: false,
        results_lag: false,
        durations: Vec::new(),
        model_calls: 0,
        cost_usd: Some(0.0),
    };
    engine.runs.spawn(&run, batch.conduct());
    Ok(Reply::Started { run })
}

impl Batch {
    async fn conduct(mut self) {
        let started = Instant::now();
        let halted = AssertUnwindSafe(self.run_rows()).catch_unwind().await.unwrap_or(Err(Fault::Bug)).err();
        let written = if self.has_begun { results::write(&self.results, &self.plan) } else { Ok(()) };
        let counts = ledger::count(self.plan.rows());
        let fault = halted.or(written.err().map(Fault::from)).or_else(|| self.shortfall(counts));
        let class = fault.as_ref().map(Fault::class);
        self.control.void_waiting();
        let summary = BatchEvent::BatchFinished {
            status: class.map_or(Status::Succeeded, |(status, _)| status),
            reason: fault.as_ref().map(Fault::to_string),
            reason_code: class.map(|(_, code)| code.to_owned()),
            counts,
            ran: self.done(),
            model_calls: self.model_calls,
            cost_usd: self.cost_usd,
            duration_ms: ms_since(started),
            results: self.has_begun.then(|| self.results.clone()),
        };
        if let Err(error) = self.emit(summary) {
            tracing::error!(%error, "the batch's summary could not be stored");
        }
        let downloads = Vec::from_iter(self.has_begun.then(|| self.results.clone()));
        self.engine.end(&self.journal, &self.control, Ending { fault, downloads, ..Ending::default() });
    }

    async fn run_rows(&mut self) -> Result<(), Fault> {
        let control = Arc::clone(&self.control);
        let total = u32::try_from(self.plan.queue.len()).unwrap_or(u32::MAX);
        let (mut granted, mut failures) = (None, 0);
        loop {
            let ready = async {
                let grant = match granted.take() {
                    Some(grant) => grant,
                    None => Arc::new(self.seek_approval().await?),
                };
                control.resumed().await;
                Ok::<_, Fault>(grant)
            };
            let grant = tokio::select! {
                biased;
                () = control.stopped() => return Err(Fault::Stopped),
                grant = ready => grant?,
            };
            self.open_ledger()?;
            let Some(&index) = self.plan.queue.first() else { return Ok(()) };
            let (result, revised) = self.run_row(index, &grant, total).await?;

            let row = &self.plan.ledger[index];
            failures = if matches!(row.state, RowState::Failed | RowState::MaybeSent) { failures + 1 } else { 0 };
            if result.status == Status::Stopped {
                return Err(Fault::Stopped);
            }
            if let Some(halt) = self.halt(row.number, &result, failures) {
                return Err(halt);
            }
            if self.plan.queue.is_empty() {
                return Ok(());
            }
            // The approval was for the revisions as they were.
            if revised { self.plan.weigh(&self.engine.store)? } else { granted = Some(grant) }
        }
    }

    /// Shows the table of rows, and asks about the steps that are known to be risky.
    async fn seek_approval(&self) -> Result<Grant, Fault> {
        let plan = &self.plan;
        self.emit(BatchEvent::BatchPlanned { preview: Box::new(plan.preview()), results: self.results.clone() })?;
        let (run, risks, settings) = (&plan.request.run, plan.stakes.risks(), self.engine.settings()?);
        let gated = plan.stakes.sites.values().any(|url| gate::level(&settings, url) != Level::Off);
        // With nobody to ask, each row meets the gate by itself, where a standing allowance may cover it.
        let asks = gated && !run.dry_run && matches!(run.approve, ApprovalPolicy::Ask | ApprovalPolicy::All);
        let repeats = matches!(plan.request.rows, RowChoice::All | RowChoice::Restart) && self.durations.is_empty();
        let sent = plan.earlier.map(|it| it.succeeded + it.maybe_sent).filter(|sent| repeats && *sent > 0);
        let warning = sent.map(|sent| format!("An earlier batch has already sent {sent} of these rows."));
        let Some(first) = risks.first().filter(|_| asks) else {
            warning.into_iter().try_for_each(|warning| self.journal.notice(warning))?;
            return Ok(Grant::default());
        };

        let rows = rows(plan.queue.len());
        let action = format!("run {} (revision {}) for {rows}", plan.workflow.name, plan.revision);
        let steps: Vec<&str> = risks.iter().map(|risky| risky.step.as_str()).collect();
        let mut why = format!("Each row takes these risky steps without asking again: {}.", steps.join("; "));
        if !self.durations.is_empty() {
            why.insert_str(0, "A step has healed, so the workflow is not as you approved it. ");
        }
        why.extend(warning.map(|warning| format!(" {warning}")));
        let site = Vec::from_iter(plan.stakes.sites.keys().map(String::as_str)).join(", ");
        let card = Approval {
            id: 0,
            action,
            element: None,
            site,
            values: Vec::new(),
            risk: first.risk,
            why,
            allowable: false,
        };
        loop {
            match self.control.approve(card.clone(), run.approve).await? {
                Ruling::Approved | Ruling::AlwaysAllowed => return Ok(plan.stakes.grant()),
                Ruling::Rejected { .. } => return Err(Fault::Rejected(card.action)),
                Ruling::Voided => drop(self.control.resumed().await),
            }
        }
    }

    /// Only now is the earlier ledger given up, so a batch that is rejected changes nothing.
    fn open_ledger(&mut self) -> Result<(), Fault> {
        if self.has_begun || self.plan.request.run.dry_run {
            return Ok(());
        }
        let (plan, results) = (&self.plan, self.results.clone());
        if let Some(folder) = results.parent().filter(|folder| !folder.exists()) {
            tiller_store::create_private_folder(folder)?;
        }
        results::write(&results, plan)?;
        let ledger = Ledger { sheet: plan.place.clone(), run: self.journal.run().clone(), results };
        self.has_begun =
            self.engine.store.open_ledger(&plan.workflow.name, &ledger, &plan.ledger, plan.replaces.as_ref())?;
        if self.has_begun { Ok(()) } else { Err(EngineError::from(BatchError::Taken).into()) }
    }

    /// Also says whether the row has revised what a workflow does.
    async fn run_row(&mut self, index: usize, grant: &Arc<Grant>, total: u32) -> Result<(RunResult, bool), Fault> {
        let mut request = self.plan.request_for(index).map_err(|why| Fault::Unfit { code: "file_missing", why })?;
        request.max_cost_usd = request.max_cost_usd.map(|most| (most - self.cost_usd.unwrap_or(0.0)).max(0.0));
        let (engine, row) = (self.engine.clone(), self.plan.ledger[index].number);
        let begun = engine.begin(request, Part::RowOf(self.journal.run().clone()))?;
        let (row_run, row_control) = (begun.journal.run().clone(), Arc::clone(&begun.control));
        self.control.hand_on(&row_control);
        let in_hand = self.take_in_hand(index, &begun.journal).and_then(|()| Ok(row_control.pause_if_due()?));
        if let Err(fault) = in_hand {
            engine.end(&begun.journal, &row_control, Ending { fault: Some(Fault::Stopped), ..Ending::default() });
            return Err(fault);
        }
        let mut running = pin!(engine.carry_out(begun, Some(Arc::clone(grant))));
        tokio::select! {
            biased;
            () = self.control.stopped() => {
                row_control.stop();
                running.await;
            }
            () = &mut running => {}
        }
        row_control.hand_on(&self.control);

        let (mut result, mut revised) = (None, false);
        for event in engine.store.events(&row_run)? {
            match event.body {
                EventBody::RunFinished(finished) => result = Some(finished),
                EventBody::Revised { workflow, revision, .. } => {
                    let (now, _) = library::load(&engine.store, &workflow, Some(revision))?;
                    revised |= !self.plan.stakes.follow(grant, now, revision);
                    if workflow == self.plan.workflow.name {
                        self.plan.adopt(&engine.store, revision)?;
                    }
                }
                _ => {}
            }
        }
        let why =
            format!("The end of row {row} could not be stored, so the batch halted; see whether the disk is full.");
        let result = result.ok_or(Fault::Unfit { code: "database", why })?;
        ledger::enter(&mut self.plan.ledger[index], &result);
        self.enter(index)?;
        self.plan.queue.remove(0);
        self.durations.push(result.duration_ms);
        self.model_calls += result.model_calls;
        self.cost_usd = self.cost_usd.zip(result.cost_usd).map(|(sum, cost)| sum + cost);

        let (state, done, left_ms) = (self.plan.ledger[index].state, self.done(), self.left_ms());
        self.emit(BatchEvent::RowFinished {
            row,
            row_run,
            state,
            result: Box::new(result.clone()),
            done,
            total,
            left_ms,
        })?;
        Ok((result, revised))
    }

    /// From here on the row counts as sent, until its end says otherwise.
    fn take_in_hand(&mut self, index: usize, row: &Journal) -> Result<(), Fault> {
        self.plan.passwords(index).into_iter().try_for_each(|password| row.hide(password))?;
        self.plan.ledger[index] = ledger::in_hand(&self.plan.ledger[index], row.run());
        self.enter(index)?;
        self.emit(BatchEvent::RowStarted { row: self.plan.ledger[index].number, row_run: row.run().clone() })
    }

    fn enter(&mut self, index: usize) -> Result<(), Fault> {
        if !self.has_begun {
            return Ok(());
        }
        self.engine.store.enter_row(self.journal.run(), index, &self.plan.ledger[index])?;
        // A spreadsheet that has the file open may lock it. The ledger has it all, so the rows go on.
        let written = results::write(&self.results, &self.plan);
        if let Some(error) = written.as_ref().err().filter(|_| !self.results_lag) {
            self.journal.notice(format!("{error} The results are kept, and it is tried again after each row."))?;
        }
        self.results_lag = written.is_err();
        Ok(())
    }

    /// Why going on would only repeat this row's trouble, if so.
    fn halt(&self, row: u32, result: &RunResult, failures: u32) -> Option<Fault> {
        let reason = result.reason.as_deref()?;
        let (status, code, what) = match result.reason_code.as_deref() {
            Some("approval_denied") => (Status::NeedsUser, "approval_denied", "The batch halted".to_owned()),
            // More tries with a wrong password could lock the account.
            Some("sign_in_failed") => (result.status, "sign_in_failed", "The batch halted".to_owned()),
            Some("hand_over") => (Status::NeedsUser, "hand_over", "The batch halted".to_owned()),
            _ if failures >= self.plan.request.halt_after.unwrap_or(HALT_AFTER).max(1)
                && !self.plan.queue.is_empty() =>
            {
                (Status::Failed, "batch_halted", format!("After {} without success, the batch halted", rows(failures)))
            }
            _ => return None,
        };
        Some(Fault::Batch { status, code, why: format!("{what} at row {row}: {reason} Go on with --resume.") })
    }

    /// A batch succeeds only when every row of the sheet has.
    fn shortfall(&self, RowCounts { failed, maybe_sent, not_run, .. }: RowCounts) -> Option<Fault> {
        let doubtful = self.plan.rows().iter().filter(|row| row.state == RowState::MaybeSent);
        let numbers = Vec::from_iter(doubtful.take(10).map(|row| row.number.to_string())).join(", ");
        let sentences = [
            (failed, "failed with nothing sent; --failed-only tries again.".to_owned()),
            (maybe_sent, format!("may have been sent (row {numbers}); check the site, and use --again ROW if not.")),
            (not_run, "did not run; --resume goes on.".to_owned()),
        ];
        let said =
            sentences.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{} {what}", rows(count)));
        let (status, code) = match (failed, maybe_sent, not_run) {
            (0, ..) if self.plan.request.run.dry_run => return Some(Fault::DryRun),
            (0, 0, 0) => return None,
            (0, 0, _) => (Status::NeedsUser, "rows_left"),
            (0, ..) => (Status::Unverified, "rows_unconfirmed"),
            _ => (Status::Failed, "rows_failed"),
        };
        Some(Fault::Batch { status, code, why: said.collect::<Vec<_>>().join(" ") })
    }

    /// By the median, so that a sign-in or a wait for the user does not count for every row.
    fn left_ms(&self) -> u64 {
        let mut recent: Vec<u64> = self.durations.iter().rev().take(RECENT).copied().collect();
        recent.sort_unstable();
        recent.get(recent.len().saturating_sub(1) / 2).map_or(0, |median| median * self.plan.queue.len() as u64)
    }

    fn done(&self) -> u32 {
        self.durations.len().try_into().unwrap_or(u32::MAX)
    }

    fn emit(&self, event: BatchEvent) -> Result<(), Fault> {
        Ok(self.journal.emit(EventBody::Batch(event))?)
    }
}

fn rows(count: impl ToString) -> String {
    let count = count.to_string();
    format!("{count} {}", if count == "1" { "row" } else { "rows" })
}
