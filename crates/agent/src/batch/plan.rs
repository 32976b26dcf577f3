//! Everything about a batch that is known before its first row, and all that would stop it.

use std::{
    collections::{BTreeMap, HashSet},
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use base64::{Engine as _, prelude::BASE64_STANDARD};
use tiller_protocol::{
    BatchPreview, BatchRequest, BatchRow, Mapping, Parameter, RowChoice, RowCounts, RowState, RunId, RunRequest,
    Settings, Workflow, WorkflowCall,
};
use tiller_rules::{
    passwords,
    privacy::{self, MASK, Mask},
    sheet::{self, Mapped, Sheet, Source},
    text, workflow,
};
use tiller_store::{Store, batches::LedgerRow};

use super::{
    BatchError, attachments,
    grant::Stakes,
    ledger::{self, Earlier},
};
use crate::{Engine, EngineError, library};

/// How many rows' faults are listed.
const MOST_PROBLEMS: usize = 5;

pub struct Plan {
    pub request: BatchRequest,
    pub workflow: Workflow,
    pub revision: u32,
    pub stakes: Stakes,
    /// What the ledger knows the sheet by.
    pub place: String,
    sheet: Sheet,
    sources: Vec<Source>,
    /// The names of the parameters that are passwords.
    passwords: HashSet<String>,
    /// Each row's values as they may be shown, in the order of the parameters.
    pub shown: Vec<Vec<String>>,
    /// The sheet's rows, and then any sent ones that it has lost.
    pub ledger: Vec<LedgerRow>,
    /// The indices of the rows that are still to run.
    pub queue: Vec<usize>,
    pub earlier: Option<RowCounts>,
    /// The batch whose ledger this one takes over.
    pub replaces: Option<RunId>,
    /// With none, a new file in the downloads folder.
    pub results: Option<PathBuf>,
    pub problems: Vec<String>,
}

impl Plan {
    pub fn make(engine: &Engine, mut request: BatchRequest, secrets: &Mask) -> Result<Self, EngineError> {
        let call = request.run.workflow.clone().ok_or(BatchError::NoWorkflow)?;
        let (workflow, revision) = library::load(&engine.store, &call.name, call.revision)?;
        let (bytes, place) =
            content(&mut request).map_err(|cause| BatchError::Unreadable { path: request.sheet.clone(), cause })?;
        let wanted = sheet::wanted_headers(&workflow.parameters, &request.columns);
        let sheet = sheet::read(&bytes, &wanted, request.worksheet.as_deref()).map_err(BatchError::from)?;
        let Mapped { sources, problems } = sheet::map(&workflow.parameters, &sheet, &call.values, &request.columns);
        let passwords = workflow.parameters.iter().filter(|it| workflow::is_password(it, &workflow));
        let mut plan = Self {
            passwords: passwords.map(|it| it.name.clone()).collect(),
            results: request.results.clone(),
            request,
            workflow,
            revision,
            stakes: Stakes::default(),
            place,
            sheet,
            sources,
            shown: Vec::new(),
            ledger: Vec::new(),
            queue: Vec::new(),
            earlier: None,
            replaces: None,
            problems,
        };
        plan.list_rows(&engine.settings()?, secrets);
        if plan.problems.is_empty() {
            plan.choose_rows(&engine.store)?;
            plan.check_files();
        }
        plan.weigh(&engine.store)?;
        plan.problems.extend(plan.stakes.defaults());
        Ok(plan)
    }

    /// The ledger's rows that are in the sheet.
    pub fn rows(&self) -> &[LedgerRow] {
        &self.ledger[..self.shown.len()]
    }

    pub fn sheet_name(&self) -> String {
        self.request.sheet.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Takes up the revision that a row's heal made. Heals change no parameter.
    pub fn adopt(&mut self, store: &Store, revision: u32) -> Result<(), EngineError> {
        (self.workflow, self.revision) = library::load(store, &self.workflow.name, Some(revision))?;
        Ok(())
    }

    pub fn weigh(&mut self, store: &Store) -> Result<(), EngineError> {
        let values: Vec<_> = self.queue.iter().map(|index| self.values(*index)).collect();
        self.stakes = Stakes::of(store, &self.workflow, self.revision, self.request.run.url.as_deref(), &values)?;
        Ok(())
    }

    pub fn preview(&self) -> BatchPreview {
        let mapping = |(at, (parameter, source)): (usize, (&Parameter, &Source))| {
            let (column, value, nearest) = match source {
                Source::Column(column) => (Some(self.sheet.headers[*column].clone()), None, None),
                Source::Value(_) => {
                    (None, Some(self.shown.first().map(|row| row[at].clone()).unwrap_or_default()), None)
                }
                Source::Missing { nearest } => (None, None, nearest.clone()),
            };
            Mapping { parameter: parameter.name.clone(), column, value, nearest, file: parameter.file }
        };
        let row = |(index, (row, values)): (usize, (&LedgerRow, &Vec<String>))| BatchRow {
            number: row.number,
            values: values.clone(),
            state: row.state,
            runs: self.queue.binary_search(&index).is_ok(),
        };
        BatchPreview {
            workflow: self.workflow.name.clone(),
            revision: self.revision,
            worksheets: self.sheet.worksheets.clone(),
            worksheet: self.sheet.worksheet.clone(),
            headers: self.sheet.headers.clone(),
            mapping: self.workflow.parameters.iter().zip(&self.sources).enumerate().map(mapping).collect(),
            rows: self.ledger.iter().zip(&self.shown).enumerate().map(row).collect(),
            risks: self.stakes.risks(),
            earlier: self.earlier,
            problems: self.problems.clone(),
        }
    }

    /// The run of one row. An error is a sentence.
    pub fn request_for(&self, index: usize) -> Result<RunRequest, String> {
        let (run, number) = (&self.request.run, self.sheet.rows[index].number);
        let (mut values, mut files) = (self.values(index), run.files.clone());
        for parameter in self.workflow.parameters.iter().filter(|parameter| parameter.file) {
            let Some(value) = values.get_mut(&parameter.name).filter(|value| !value.is_empty()) else { continue };
            let file = attachments::find(value, self.request.attachments.as_deref(), &run.files)
                .map_err(|why| format!("Row {number} names the attachment \"{value}\", {why}."))?;
            *value = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
            if files.iter().any(|other| *other != file && other.file_name() == file.file_name()) {
                return Err(format!("Row {number} has two attachments called \"{value}\", so rename one."));
            }
            files.extend((!files.contains(&file)).then_some(file));
        }
        let name = self.workflow.name.clone();
        Ok(RunRequest {
            goal: format!("{name}, row {number} of {}", self.sheet_name()),
            workflow: Some(WorkflowCall { name, revision: Some(self.revision), values }),
            files,
            follows: None,
            save_as: None,
            ..run.clone()
        })
    }

    /// A row's values that its run must mask from its first event.
    pub fn passwords(&self, index: usize) -> Vec<&str> {
        let named = self.cells(index).filter(|(parameter, ..)| self.passwords.contains(&parameter.name));
        named.map(|(.., value)| value).filter(|value| passwords::is_literal(value)).collect()
    }

    fn cells(&self, index: usize) -> impl Iterator<Item = (&Parameter, &Source, &str)> {
        self.workflow.parameters.iter().zip(&self.sources).map(move |(parameter, source)| match source {
            Source::Column(column) => (parameter, source, self.sheet.rows[index].cells[*column].as_str()),
            Source::Value(value) => (parameter, source, value.as_str()),
            Source::Missing { .. } => (parameter, source, ""),
        })
    }

    /// Every parameter has one, so no default is ever used.
    fn values(&self, index: usize) -> BTreeMap<String, String> {
        self.cells(index).map(|(parameter, _, value)| (parameter.name.clone(), value.to_owned())).collect()
    }

    fn list_rows(&mut self, settings: &Settings, secrets: &Mask) {
        // The workflow may visit any site, so what one of them masks is masked.
        let fields = Vec::from_iter(settings.sites.iter().flat_map(|site| &site.masked_fields));
        let mut mask = secrets.clone();
        let patterns = settings.sites.iter().flat_map(|site| &site.masked_patterns);
        patterns.filter_map(|source| privacy::pattern(source).ok()).for_each(|pattern| mask.add_pattern(&pattern));
        let is_hidden = |parameter: &Parameter| {
            let is_masked = |name: &String| fields.iter().any(|field| text::says(&name.replace('_', " "), field));
            self.passwords.contains(&parameter.name)
                || workflow::names_of(parameter, &self.workflow).iter().any(is_masked)
        };
        let hidden: Vec<bool> = self.workflow.parameters.iter().map(is_hidden).collect();
        for index in 0..self.sheet.rows.len() {
            let shown = self.cells(index).zip(&hidden).map(|((.., value), hidden)| {
                if *hidden && !value.is_empty() { MASK.to_owned() } else { mask.text(value) }
            });
            let shown = shown.collect();
            // Not even a hash of a password is kept.
            let own = self
                .cells(index)
                .filter(|(it, source, _)| matches!(source, Source::Column(_)) && !self.passwords.contains(&it.name));
            let marks = own.map(|(parameter, _, value)| (parameter.name.clone(), ledger::mark(value))).collect();
            self.ledger.push(LedgerRow { number: self.sheet.rows[index].number, marks, ..LedgerRow::default() });
            self.shown.push(shown);
        }
    }

    fn choose_rows(&mut self, store: &Store) -> Result<(), EngineError> {
        let (choice, rows) = (self.request.rows, self.shown.len());
        let goes_on = matches!(choice, RowChoice::Resume | RowChoice::Failed);
        if let Some(earlier) = Earlier::find(store, &self.workflow.name, &self.place, &self.ledger)? {
            let carried = earlier.carry_over(&self.ledger);
            self.earlier =
                (goes_on || earlier.shares_rows() || earlier.may_share_rows()).then(|| ledger::count(&carried[..rows]));
            self.replaces = (goes_on || earlier.ledger.sheet == self.place).then(|| earlier.ledger.run.clone());
            if goes_on {
                self.ledger = carried;
                self.results = self.results.take().or(earlier.results().map(Path::to_owned));
            }
        }
        match self.earlier {
            None if goes_on => self.problems.push(format!(
                "No earlier batch of {} is known for this sheet, so Tiller cannot tell which rows are done.",
                self.workflow.name
            )),
            Some(RowCounts { succeeded, maybe_sent, failed, not_run })
                if choice == RowChoice::All && succeeded + maybe_sent > 0 && maybe_sent + failed + not_run > 0 =>
            {
                self.problems.push(format!(
                    "An earlier batch sent, or may have sent, {} of these {rows} rows. Run the others with --resume, or \
                     all of them again with --restart.",
                    succeeded + maybe_sent
                ));
            }
            _ => {}
        }

        let is_doubtful = |row: &LedgerRow| row.state == RowState::MaybeSent;
        for number in &self.request.again {
            if !self.rows().iter().any(|row| row.number == *number && is_doubtful(row)) {
                self.problems
                    .push(format!("Row {number} is not one that may have been sent, so --again does not apply."));
            }
        }
        let is_chosen = |index: &usize| {
            let row = &self.ledger[*index];
            ledger::is_chosen(choice, row) || (is_doubtful(row) && self.request.again.contains(&row.number))
        };
        let limit = self.request.limit.map_or(usize::MAX, |limit| limit as usize);
        self.queue = (0..rows).filter(is_chosen).take(limit).collect();
        Ok(())
    }

    fn check_files(&mut self) {
        let faults: Vec<String> = self.queue.iter().filter_map(|index| self.request_for(*index).err()).collect();
        let more = faults.len().saturating_sub(MOST_PROBLEMS);
        self.problems.extend(faults.into_iter().take(MOST_PROBLEMS));
        self.problems.extend((more > 0).then(|| format!("Other rows have such a fault too: {more} of them.")));
        if self
            .results
            .as_ref()
            .and_then(|path| path.canonicalize().ok())
            .is_some_and(|it| it == Path::new(&self.place))
        {
            self.problems.push("The results would overwrite the sheet, so name another file for them.".to_owned());
        }
    }
}

/// The sheet's bytes, and what it is known by.
fn content(request: &mut BatchRequest) -> io::Result<(Vec<u8>, String)> {
    if let Some(encoded) = request.content_base64.take() {
        return Ok((BASE64_STANDARD.decode(encoded).map_err(io::Error::other)?, request.sheet.display().to_string()));
    }
    let mut bytes = Vec::new();
    File::open(&request.sheet)?.take(sheet::MOST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    // A pipe has no canonical path.
    let path = request.sheet.canonicalize().unwrap_or_else(|_| request.sheet.clone());
    Ok((bytes, path.display().to_string()))
}
