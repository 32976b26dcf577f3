//! The course of a batch: its approval, its rows, and its summary.

use std::{
    panic::AssertUnwindSafe,
    path::{self, PathBuf},
    sync::Arc,
    time::Instant,
};

use futures::FutureExt;
use tiller_protocol::{
    Approval, ApprovalPolicy, BatchEvent, EventBody, Level, Reply, RowChoice, RowCounts, RowState, RunRequest, Status,
};
use tiller_rules::gate;
use tiller_store::batches::{self, Ledger};

use super::{BatchError, Grant, ledger, plan::Plan, results, rows::Round};
use crate::{
    Engine, EngineError,
    engine::{Begun, Part},
    fleet::Fleet,
    run::{Control, Ending, Fault, Journal, Ruling, ms_since},
};

pub(super) struct Batch {
    pub engine: Engine,
    pub journal: Arc<Journal>,
    pub control: Arc<Control>,
    pub plan: Plan,
    pub fleet: Fleet,
    results: PathBuf,
    /// The ledger is this batch's, and the results file is written.
    has_begun: bool,
    /// The last try at writing the results failed.
    results_lag: bool,
    /// How many rows it set out to run.
    pub total: u32,
    /// Of each row that has run.
    pub durations: Vec<u64>,
    /// How many of the latest rows ended without success.
    pub failures: u32,
    pub model_calls: u32,
    pub cost_usd: Option<f64>,
}

pub fn start(engine: &Engine, plan: Plan) -> Result<Reply, EngineError> {
    let mut spread = plan.request.spread.clone().unwrap_or_default();
    spread.endpoints.extend(plan.request.run.connect.clone());
    let fleet = Fleet::new(engine, &spread)?;
    if fleet.is_apart() && plan.request.run.live {
        let why = "The window's own tab takes one row at a time, so run the batch with `tiller workflow run`.";
        return Err(BatchError::Refused(vec![why.to_owned()]).into());
    }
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
        total: u32::try_from(plan.queue.len()).unwrap_or(u32::MAX),
        plan,
        fleet,
        results: path::absolute(&results).unwrap_or(results),
        has_begun: false,
        results_lag: false,
        durations: Vec::new(),
        failures: 0,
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
        let unwritten = if self.has_begun { self.write_results().err() } else { None };
        let counts = ledger::count(self.plan.rows());
        let fault = halted.or(unwritten.map(Fault::from)).or_else(|| self.shortfall(counts));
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
        loop {
            let ready = async {
                let grant = Arc::new(self.seek_approval().await?);
                control.resumed().await;
                Ok::<_, Fault>(grant)
            };
            let grant = tokio::select! {
                biased;
                () = control.stopped() => return Err(Fault::Stopped),
                grant = ready => grant?,
            };
            self.open_ledger()?;
            Round::new(self, grant).run().await?;
            if self.plan.queue.is_empty() {
                return Ok(());
            }
            // The approval was for the revisions as they were.
            self.plan.weigh(&self.engine.store)?;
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
        let written = self.write_results()?;
        let ledger = Ledger { sheet: plan.place.clone(), run: self.journal.run().clone(), results };
        self.has_begun =
            self.engine.store.open_ledger(&plan.workflow.name, &ledger, &plan.ledger, plan.replaces.as_ref())?;
        if !self.has_begun {
            return Err(EngineError::from(BatchError::Taken).into());
        }
        Ok(self.engine.store.note_results(&self.results, written.as_bytes())?)
    }

    /// Gives what it wrote.
    fn write_results(&self) -> Result<String, EngineError> {
        let (store, text) = (&self.engine.store, results::text(&self.plan)?);
        if let Some(copy) = store.keep_edited_results(&self.results)? {
            let copy = copy.display();
            self.journal.notice(format!("The results file may have been edited, so it was first copied to {copy}."))?;
        }
        batches::write_results(&self.results, &text)?;
        store.note_results(&self.results, text.as_bytes())?;
        Ok(text)
    }

    /// Stores how a row stands.
    pub fn enter(&mut self, index: usize) -> Result<(), Fault> {
        if !self.has_begun {
            return Ok(());
        }
        self.engine.store.enter_row(self.journal.run(), index, &self.plan.ledger[index])?;
        // A spreadsheet that has the file open may lock it. The ledger has it all, so the rows go on.
        let written = self.write_results();
        if let Some(error) = written.as_ref().err().filter(|_| !self.results_lag) {
            self.journal.notice(format!("{error} The results are kept, and it is tried again after each row."))?;
        }
        self.results_lag = written.is_err();
        Ok(())
    }

    /// While a row is in hand, the batch's own run counts as one that may have sent something.
    pub fn begin_sending(&self) -> Result<(), Fault> {
        if self.plan.request.run.dry_run { Ok(()) } else { Ok(self.journal.expose()?) }
    }

    pub fn end_sending(&self, was_sent: bool, has_more_in_hand: bool) -> Result<(), Fault> {
        self.journal.land(was_sent);
        if has_more_in_hand { self.begin_sending() } else { Ok(()) }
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

    pub fn done(&self) -> u32 {
        self.durations.len().try_into().unwrap_or(u32::MAX)
    }

    pub fn emit(&self, event: BatchEvent) -> Result<(), Fault> {
        Ok(self.journal.emit(EventBody::Batch(event))?)
    }
}

pub(super) fn rows(count: impl ToString) -> String {
    let count = count.to_string();
    format!("{count} {}", if count == "1" { "row" } else { "rows" })
}
