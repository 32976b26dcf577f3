//! How each row stands, carried over from an earlier batch of the sheet.

use std::path::Path;

use sha2::{Digest, Sha256};
use tiller_protocol::{EventBody, RowChoice, RowCounts, RowState, RunId, RunResult, Status};
use tiller_rules::sheet::{self, Link, Past};
use tiller_store::{
    Store, StoreError,
    batches::{Ledger, LedgerRow},
};

use super::BatchError;
use crate::EngineError;

/// The `reason_code` of the row in hand, until its end is entered.
const IN_HAND: &str = "interrupted";
/// How many of a workflow's other sheets are looked through for one that was renamed.
const OTHER_SHEETS: usize = 10;

pub struct Earlier {
    pub ledger: Ledger,
    rows: Vec<LedgerRow>,
    /// For each row of the sheet as it is now.
    links: Vec<Link>,
    /// Damage to the database may have cost it rows.
    has_gaps: bool,
}

impl Earlier {
    /// The ledger of this sheet. Failing that, the newest of the workflow's that has some of its rows.
    pub fn find(store: &Store, workflow: &str, sheet: &str, fresh: &[LedgerRow]) -> Result<Option<Self>, EngineError> {
        let mut ledgers = store.ledgers(workflow)?;
        ledgers.sort_by_key(|ledger| ledger.sheet != sheet);
        let now: Vec<_> = fresh.iter().map(|row| (row.number, &row.marks)).collect();
        for ledger in ledgers.into_iter().take(OTHER_SHEETS) {
            let is_own = ledger.sheet == sheet;
            let Some(rows) = store.ledger_with_gaps(&ledger.run)? else {
                if is_own { return Err(BatchError::Taken.into()) } else { continue }
            };
            let has_gaps = rows.contains(&None);
            let mut rows: Vec<_> = rows.into_iter().flatten().collect();
            rows.iter_mut().try_for_each(|row| settle(store, row))?;
            let past: Vec<_> =
                rows.iter().map(|row| Past { number: row.number, marks: &row.marks, sent: is_sent(row) }).collect();
            let links = sheet::recognise(&past, &now);
            let earlier = Self { has_gaps, ledger, rows, links };
            if is_own || earlier.shares_rows() {
                return Ok(Some(earlier));
            }
        }
        Ok(None)
    }

    /// The file to go on with. One that knows more than the ledger is left as it is.
    pub fn results(&self) -> Option<&Path> {
        let path = self.ledger.results.as_path();
        (!self.has_gaps && path.parent().is_some_and(Path::is_dir)).then_some(path)
    }

    pub fn shares_rows(&self) -> bool {
        self.links.iter().any(|link| matches!(link, Link::Same(_)))
    }

    /// Whether it is unfinished, and rows that it sent may be here in another form: a spreadsheet that saves a file
    /// again can rewrite a column in every row. With gaps, any row may be one that it sent.
    pub fn may_share_rows(&self) -> bool {
        let is_unfinished = self.rows.iter().any(|row| row.state != RowState::Succeeded);
        self.has_gaps || (is_unfinished && self.links.iter().any(|link| matches!(link, Link::Edited(_))))
    }

    /// The sheet's rows as they stand. After them come the sent rows that it has lost, since they may be put back.
    pub fn carry_over(&self, fresh: &[LedgerRow]) -> Vec<LedgerRow> {
        let mut kept: Vec<bool> = self.rows.iter().map(is_sent).collect();
        let carry = |(row, link): (&LedgerRow, &Link)| match *link {
            // A lost row can pass for the correction of another.
            Link::New | Link::Corrected(_) if self.has_gaps => LedgerRow {
                state: RowState::MaybeSent,
                reason: Some("The history was damaged, and no longer tells whether this row was sent.".to_owned()),
                reason_code: Some("row_lost".to_owned()),
                ..row.clone()
            },
            Link::New => row.clone(),
            Link::Same(at) | Link::Corrected(at) => {
                kept[at] = false;
                LedgerRow { number: row.number, marks: row.marks.clone(), ..self.rows[at].clone() }
            }
            Link::Edited(at) => LedgerRow {
                state: RowState::MaybeSent,
                run: self.rows[at].run.clone(),
                reason: Some(format!(
                    "It may be a changed copy of what was row {}, which may have been sent, so it was not run.",
                    self.rows[at].number
                )),
                reason_code: Some("row_changed".to_owned()),
                ..row.clone()
            },
        };
        let mut rows: Vec<LedgerRow> = fresh.iter().zip(&self.links).map(carry).collect();
        rows.extend(self.rows.iter().zip(kept).filter(|(_, kept)| *kept).map(|(row, _)| row.clone()));
        rows
    }
}

pub fn is_chosen(choice: RowChoice, row: &LedgerRow) -> bool {
    match choice {
        RowChoice::All | RowChoice::Restart => true,
        RowChoice::Resume => !is_sent(row),
        RowChoice::Failed => row.state == RowState::Failed,
    }
}

/// Enough of a hash to tell a sheet's values apart. The ledger does not hold the values themselves.
pub fn mark(value: &str) -> String {
    format!("{:.16x}", Sha256::digest(value))
}

/// What is entered before a row begins, and stands if Tiller dies under it.
pub fn in_hand(row: &LedgerRow, run: &RunId) -> LedgerRow {
    LedgerRow {
        number: row.number,
        marks: row.marks.clone(),
        state: RowState::MaybeSent,
        run: Some(run.clone()),
        reason: Some("This row was begun and has not ended, so check the site before running it again.".to_owned()),
        reason_code: Some(IN_HAND.to_owned()),
        ..LedgerRow::default()
    }
}

pub fn enter(row: &mut LedgerRow, result: &RunResult) {
    row.state = match result.status {
        Status::Succeeded => RowState::Succeeded,
        _ if result.may_have_submitted => RowState::MaybeSent,
        Status::Unverified if result.reason_code.as_deref() == Some("dry_run") => RowState::NotRun,
        Status::Unverified => RowState::MaybeSent,
        Status::Failed | Status::NeedsUser | Status::Stopped => RowState::Failed,
    };
    row.reason.clone_from(&result.reason);
    row.reason_code.clone_from(&result.reason_code);
    row.downloads.clone_from(&result.downloads);
    row.outputs.clone_from(&result.outputs);
    if let Some(answer) = result.answer.clone().filter(|_| result.outputs.is_empty()) {
        row.outputs.insert("answer".to_owned(), answer);
    }
}

pub fn count<'a>(rows: impl IntoIterator<Item = &'a LedgerRow>) -> RowCounts {
    let mut counts = RowCounts::default();
    for row in rows {
        *match row.state {
            RowState::NotRun => &mut counts.not_run,
            RowState::Succeeded => &mut counts.succeeded,
            RowState::Failed => &mut counts.failed,
            RowState::MaybeSent => &mut counts.maybe_sent,
        } += 1;
    }
    counts
}

pub fn is_sent(row: &LedgerRow) -> bool {
    matches!(row.state, RowState::Succeeded | RowState::MaybeSent)
}

/// The history knows how far the row in hand had got when Tiller died. Without it, the row may have been sent.
fn settle(store: &Store, row: &mut LedgerRow) -> Result<(), StoreError> {
    let Some(run) = row.run.as_ref().filter(|_| row.reason_code.as_deref() == Some(IN_HAND)) else { return Ok(()) };
    match store.events(run).map(|mut events| events.pop().map(|event| event.body)) {
        Ok(Some(EventBody::RunFinished(result))) => enter(row, &result),
        Ok(_) | Err(StoreError::NoSuchRun(_)) => {}
        Err(error) => return Err(error),
    }
    Ok(())
}
