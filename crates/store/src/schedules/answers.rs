//! How the user's word reaches a scheduled run in another process.

use rusqlite::{OptionalExtension, params};
use tiller_protocol::RunId;

use super::signed;
use crate::{Result, Store};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Word {
    Approve,
    Reject,
    Stop,
}

impl Store {
    /// Shows every process that the run waits for the approval of its event `seq`.
    pub fn ask_anyone(&self, run: &RunId, seq: u32, deadline_ms: u64) -> Result<()> {
        const ASK: &str = "UPDATE firings SET asked = ?, deadline_ms = ?, answer = NULL WHERE run = ?";
        Ok(self.database.lock().execute(ASK, params![seq, signed(deadline_ms), run.0]).map(drop)?)
    }

    /// No answer is taken after this, and one that came before it can still be heard.
    pub fn stop_asking(&self, run: &RunId) -> Result<()> {
        const END: &str = "UPDATE firings SET asked = NULL, deadline_ms = NULL WHERE run = ?";
        Ok(self.database.lock().execute(END, [&run.0]).map(drop)?)
    }

    /// False unless the run is waiting for that approval and nobody has answered.
    pub fn answer_firing(&self, run: &RunId, id: u32, approve: bool, now_ms: u64) -> Result<bool> {
        // One who rejects knows what comes of it, and need not be told.
        let answered = self.database.lock().execute(
            "UPDATE firings SET answer = ?1, seen = NOT ?1 WHERE run = ?2 AND answer IS NULL AND NOT stop
             AND deadline_ms > ?3 AND (SELECT json ->> 'id' FROM events WHERE run = ?2 AND seq = asked) = ?4",
            params![approve, run.0, signed(now_ms), id],
        )?;
        Ok(answered > 0)
    }

    pub fn is_scheduled(&self, run: &RunId) -> Result<bool> {
        const KNOWN: &str = "SELECT EXISTS (SELECT 1 FROM firings WHERE run = ?)";
        Ok(self.database.lock().query_row(KNOWN, [&run.0], |row| row.get(0))?)
    }

    /// False unless it is a scheduled run that is going.
    pub fn stop_firing(&self, run: &RunId) -> Result<bool> {
        const STOP: &str =
            "UPDATE firings SET stop = 1, seen = 1 WHERE run = (SELECT id FROM runs WHERE id = ? AND result IS NULL)";
        Ok(self.database.lock().execute(STOP, [&run.0])? > 0)
    }

    /// An answer is to the latest asking. A run whose schedule has been removed is to stop.
    pub fn word_for(&self, run: &RunId) -> Result<Option<Word>> {
        const WORD: &str = "SELECT stop, answer FROM firings WHERE run = ?";
        let row = self.database.lock().query_row(WORD, [&run.0], |row| Ok((row.get(0)?, row.get(1)?))).optional()?;
        Ok(match row {
            None | Some((true, _)) => Some(Word::Stop),
            Some((false, Some(true))) => Some(Word::Approve),
            Some((false, Some(false))) => Some(Word::Reject),
            Some((false, None)) => None,
        })
    }
}
