//! `extract`: collects data down a page and across the pages that follow it.

use std::collections::HashSet;

use serde_json::Value;
use tiller_browser::ActError;
use tiller_protocol::{Action, EventBody, Extraction, LearnedTable, Node, Ref, Role, Snapshot, Verdict};
use tiller_rules::{
    data::{self, Listing, Schema},
    view,
};

use super::{Fault, Run, search::Sweep, step::Report};
use crate::{
    ladder::{self, Rows},
    learn::{Task, Tour},
};

const MOST_PAGES: usize = 100;
/// How much of a page one model call reads, in characters.
const PART: usize = 12_000;
/// How much of the page's top each later part repeats, for its table's headers and its legend.
const PREAMBLE: usize = 1_000;

/// All that the run has extracted.
#[derive(Default)]
pub struct Harvest {
    pub data: Value,
    /// The text of the pages that it came from.
    sources: String,
    /// Why there may be more.
    cut_short: Option<String>,
}

impl Harvest {
    pub fn has_values(&self) -> bool {
        any_value(&self.data)
    }

    /// Its start, for a prompt.
    pub fn excerpt(&self, length: usize) -> String {
        match view::defuse(&self.data.to_string()) {
            _ if self.data.is_null() => String::new(),
            whole if whole.chars().count() <= length => whole,
            long => format!("{long:.length$}… ({})", size(&self.data)),
        }
    }

    /// What a value may be taken from: the pages read so far, and the schema's own fixed choices.
    pub fn vocabulary(&self, schema: Option<&Schema>) -> String {
        let mut words = vec![self.sources.clone()];
        let mut open = Vec::from_iter(schema.map(Schema::json));
        while let Some(part) = open.pop() {
            words.extend(["enum", "const"].iter().filter_map(|keyword| part.get(keyword)).map(Value::to_string));
            open.extend(
                part.as_object()
                    .into_iter()
                    .flat_map(|fields| fields.values())
                    .chain(part.as_array().into_iter().flatten()),
            );
        }
        words.join("\n")
    }
}

/// One page from top to bottom, with what its lazy and virtual lists drew on the way.
#[derive(Default)]
pub struct Survey {
    /// As a model is shown it, with refs and looks.
    lines: Vec<String>,
    /// Only its words.
    pub text: String,
    /// Its tables' rows, if they fit the schema.
    pub tables: Option<Value>,
    /// Its lists, as each snapshot had them.
    pub listings: Vec<Listing>,
    met: HashSet<Ref>,
    /// Links' addresses are wanted.
    addresses: bool,
}

impl Survey {
    fn add(&mut self, page: &Snapshot, schema: Option<&Schema>) {
        let new = page.nodes.iter().filter(|node| !node.restless && self.met.insert(node.id)).count();
        if new == 0 && !self.lines.is_empty() {
            return;
        }
        // From the first new line to the last. Known lines between them stay: many a card says "In stock".
        let view = if self.addresses {
            view::within(&with_addresses(page), usize::MAX)
        } else {
            view::within(page, usize::MAX)
        };
        let lines: Vec<&str> = view.lines().collect();
        let known: HashSet<&str> = self.lines.iter().map(String::as_str).collect();
        let is_new = |line: &&str| !known.contains(line) && (known.is_empty() || !is_remark(line));
        let span = lines.iter().position(is_new).zip(lines.iter().rposition(is_new));
        self.lines
            .extend(span.into_iter().flat_map(|(first, last)| &lines[first..=last]).map(|line| (*line).to_owned()));

        self.listings.push(Listing::of(page));
        self.text.extend([view::page_text(page).as_str(), "\n"]);
        let links = page.nodes.iter().filter(|node| self.addresses && node.role == Role::Link);
        self.text.extend(links.flat_map(|link| [link.hints.href.as_str(), "\n"]));
        if let Some(rows) = schema.and_then(|schema| schema.read_tables(page)) {
            data::merge(self.tables.get_or_insert_default(), rows);
        }
    }

    pub fn parts(&self) -> Vec<String> {
        let mut parts = vec![String::new()];
        for line in &self.lines {
            if parts.last().is_some_and(|part| part.len() + line.len() > PART && part.len() > 2 * PREAMBLE) {
                let top = parts[0].get(..parts[0].floor_char_boundary(PREAMBLE)).and_then(|top| top.rsplit_once('\n'));
                parts.push(format!("{}\n(…)\n", top.map_or("", |(whole_lines, _)| whole_lines)));
            }
            parts.last_mut().into_iter().for_each(|part| part.extend([line, "\n"]));
        }
        parts
    }
}

/// Tiller's own remarks, such as how far a pane is scrolled, change from one screenful to the next.
fn is_remark(line: &str) -> bool {
    let bracketed = line.trim_start().strip_prefix('[').and_then(|rest| rest.split(' ').next());
    bracketed.is_some_and(|word| word.parse::<Ref>().is_err())
}

/// The page with each link's address as its value. An observation leaves addresses out, to save room.
fn with_addresses(page: &Snapshot) -> Snapshot {
    let mut page = page.clone();
    for link in page.nodes.iter_mut().filter(|node| node.role == Role::Link && !node.name.is_empty()) {
        link.value = Some(link.hints.href.clone());
    }
    page
}

impl Run {
    /// A workflow's `extract`, by itself: the data, and a way to read it with no model if one was newly found.
    /// Data that is given no name adds to the run's answer.
    pub async fn extract_for_workflow(
        &mut self,
        extraction: &Extraction,
    ) -> Result<(Report, Value, Option<LearnedTable>), Fault> {
        let is_answer = extraction.name.is_none();
        let own = extraction.schema.clone().map(Schema::new).transpose()?;
        let schema = own.or_else(|| self.schema.clone().filter(|_| is_answer));
        let schema = std::mem::replace(&mut self.schema, schema);
        let harvest = (!is_answer).then(|| std::mem::take(&mut self.harvest));
        let answer = self.answer.take();

        let task = Task { extraction: extraction.clone(), by_names: extraction.rules.is_none() };
        let read = self.read_data(task).await.and_then(|read| self.hand_in_data().map(|()| read));
        let data = std::mem::replace(&mut self.answer, answer).unwrap_or_else(|| self.harvest.data.clone());
        self.schema = schema;
        if let Some(harvest) = harvest {
            self.harvest = harvest;
        }
        read.map(|(report, learned)| (report, data, learned))
    }

    pub(super) async fn extract(&mut self, what: &str) -> Result<Report, Fault> {
        let extraction = Extraction {
            what: if what.is_empty() { "the data" } else { what }.to_owned(),
            schema: self.schema.as_ref().map(|schema| schema.json().clone()),
            // An open-ended goal may hold rules ("only the unpaid ones") that a table knows nothing of.
            rules: (!self.is_plain()).then(|| self.whole_goal()),
            ..Extraction::default()
        };
        Ok(self.read_data(Task { extraction, by_names: self.is_plain() }).await?.0)
    }

    async fn read_data(&mut self, task: Task) -> Result<(Report, Option<LearnedTable>), Fault> {
        self.refresh().await?;
        self.unfrozen()?;
        let mut tour = Tour::default();
        let toured = self.read_pages(&task, &mut tour).await;
        let pages = tour.pages();
        if let Err(fault) = toured {
            if pages > 0 {
                self.harvest.cut_short = Some(format!("the reading broke off after page {pages}"));
            }
            return Err(fault);
        }
        let flagged = self.flagged();
        let doubt =
            if flagged.is_empty() { String::new() } else { format!(" Not on the page: {}.", some_of(&flagged)) };
        self.journal.emit(EventBody::Extracted { data: self.harvest.data.clone(), flagged })?;
        let from = if pages == 1 { "this page".to_owned() } else { format!("{pages} pages") };
        let report = Report::verified(format!("Read {from}, and now has {}.{doubt}", size(&self.harvest.data)));
        let learns = !self.request.no_learn && self.harvest.cut_short.is_none();
        let learned = learns.then(|| tour.lesson(&task.extraction)).flatten();
        self.note_extraction(Extraction {
            learned: learned.clone().or(task.extraction.learned.clone()),
            ..task.extraction
        });
        Ok((report, learned))
    }

    /// Notes each page as it goes, so that the caller knows how far it got.
    async fn read_pages(&mut self, task: &Task, tour: &mut Tour) -> Result<(), Fault> {
        loop {
            let survey = self.survey(&task.extraction.what).await?;
            let rows = ladder::what_data(self, task, tour.pages() + 1, &survey).await?;
            tour.add(survey.listings, &rows);
            let Rows { data, next, seen, .. } = rows;
            self.harvest.sources += &if seen { format!("{}{data}\n", survey.text) } else { survey.text };
            // A pager that starts over gives only rows that are known, even if a clock makes its page look new.
            let has_rows = any_value(&data);
            let all_known = data::merge(&mut self.harvest.data, data) == 0 && has_rows && tour.pages() > 1;
            let Some(next) = next.filter(|_| !all_known) else { return Ok(()) };
            if tour.pages() == MOST_PAGES {
                self.harvest.cut_short = Some(format!("only the first {MOST_PAGES} pages were read"));
                return Ok(());
            }
            if !self.turn_page(next).await? {
                return Ok(());
            }
        }
    }

    async fn survey(&mut self, what: &str) -> Result<Survey, Fault> {
        let fields =
            self.schema.as_ref().and_then(|schema| schema.json().get("items").or(schema.json().get("properties")));
        let asked = format!("{what} {}", fields.unwrap_or(&Value::Null)).to_lowercase();
        let addresses = ["url", "link", "href", "website"].iter().any(|word| asked.contains(word));
        let (mut survey, mut sweep) = (Survey { addresses, ..Survey::default() }, Sweep::new(self));
        survey.add(&self.page, self.schema.as_ref());
        while sweep.advance(self).await? {
            survey.add(&self.page, self.schema.as_ref());
        }
        if sweep.is_cut_short() {
            self.harvest.cut_short = Some("the page had no end to scroll to".into());
        }
        sweep.restore(self).await?;
        Ok(survey)
    }

    /// Whether it led to a page that has not been read. On a last page, "Next" often does nothing or starts over.
    async fn turn_page(&mut self, next: Node) -> Result<bool, Fault> {
        self.journal.notice(format!("Turning the page, with the {next}."))?;
        let click = Action::Click { target: next.into() };
        let verification = match self.act_aside(click.clone()).await {
            Err(Fault::Act(ActError::Covered { group: Some(obstacle), .. })) if self.dismiss(obstacle).await? => {
                self.act_aside(click).await?
            }
            tried => tried?,
        };
        if matches!(verification.verdict, Verdict::Failed | Verdict::Unverified) {
            self.harvest.cut_short =
                Some(format!("the next page did not open ({})", verification.summary.trim_end_matches('.')));
        }
        Ok(verification.verdict == Verdict::Verified && !self.harvest.sources.contains(&view::page_text(&self.page)))
    }

    fn flagged(&self) -> Vec<String> {
        data::ungrounded(&self.harvest.data, &self.harvest.vocabulary(self.schema.as_ref()))
    }

    /// At the run's end: extracted data becomes the answer, and is passed as good only if it is.
    pub(super) fn hand_in_data(&mut self) -> Result<(), Fault> {
        if let Some(schema) = &self.schema {
            self.answer = None;
            let mut data = schema.conform(self.harvest.data.clone())?;
            let missing = schema.drop_forbidden_nulls(&mut data);
            self.answer = Some(data);
            if !missing.is_empty() {
                self.journal.notice(format!(
                    "The answer does not validate: the schema requires values that were not found, left as null at {}.",
                    some_of(&missing)
                ))?;
            }
        } else if self.answer.is_none() && self.harvest.has_values() {
            self.answer = Some(self.harvest.data.clone());
        }
        match (self.flagged(), self.harvest.cut_short.take()) {
            (flagged, _) if !flagged.is_empty() => Err(Fault::Ungrounded(some_of(&flagged))),
            (_, Some(why)) => Err(Fault::Incomplete(why)),
            _ => Ok(()),
        }
    }
}

fn any_value(data: &Value) -> bool {
    match data {
        Value::Array(items) => items.iter().any(any_value),
        Value::Object(fields) => fields.values().any(any_value),
        other => !other.is_null(),
    }
}

fn size(data: &Value) -> String {
    let rows = data.as_array().or_else(|| data.as_object()?.values().find_map(Value::as_array));
    match rows.map(Vec::len) {
        Some(1) => "1 row".into(),
        Some(rows) => format!("{rows} rows"),
        None => "1 record".into(),
    }
}

fn some_of(pointers: &[String]) -> String {
    const SHOWN: usize = 5;
    let more = pointers.len().checked_sub(SHOWN).filter(|more| *more > 0).map(|more| format!(" and {more} more"));
    pointers[..pointers.len().min(SHOWN)].join(", ") + &more.unwrap_or_default()
}
