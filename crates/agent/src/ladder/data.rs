//! What data does this page hold? The way that was learned, its tables, a model reading its text, a model seeing it.

use serde::Deserialize;
use serde_json::Value;
use tiller_models::Client;
use tiller_protocol::{Extraction, LearnedTable, Method, Node, Question, Snapshot, Target, quoted};
use tiller_rules::{
    data,
    locate::{self, Purpose, Resolution},
    steps,
};

use super::{Confidence, Inquiry, Try, climb, read};
use crate::{
    learn::{Task, Tour},
    prompts::{self, Order},
    run::{Fault, Run, Survey},
    vision::{self, Marks, Picture},
};

/// What the control that turns a list's page is called, the surest names first.
const NEXT_PAGE: [&str; 8] = ["Next page", "Go to next page", "Next", "Load more", "Show more", "Older", "›", "»"];

/// One page's worth.
#[derive(Clone, Default)]
pub struct Rows {
    pub data: Value,
    /// The control that shows more of them.
    pub next: Option<Node>,
    /// They were read from a picture, so the page's text cannot bear them out.
    pub seen: bool,
    /// They were read in the way that was learned.
    pub remembered: bool,
    /// The page offers more of the list, wanted or not.
    pub has_more: bool,
}

/// `number` counts the list's pages from 1.
pub async fn what_data(run: &mut Run, task: &Task, number: usize, survey: &Survey) -> Result<Rows, Fault> {
    let Extraction { what, rules, .. } = &task.extraction;
    let schema = run.schema.as_ref().map(|schema| schema.json().to_string());
    let goal = run.whole_goal();
    let rules = rules.clone().filter(|rules| *rules != goal).map(|rules| run.journal.masked(&rules));
    let order = Order { goal, what: run.journal.masked(what), rules, schema, so_far: run.harvest.excerpt(400) };
    let why = if task.by_names { "no table matches the schema's names" } else { "its rules need a model" };
    let trouble = format!("{why}, and no model is set to read the text.");
    let mut inquiry = WhatData { order, task, number, survey, doubtful: None, trouble };
    let rows = match climb(&mut inquiry, run).await? {
        Some((rows, _)) => rows,
        // Better than nothing, since its doubtful values will be flagged.
        None => inquiry.doubtful.ok_or(Fault::NoData(inquiry.trouble))?,
    };
    Ok(Rows { has_more: rows.next.is_some() || next_page(&run.page).is_some(), ..rows })
}

struct WhatData<'a> {
    order: Order,
    task: &'a Task,
    number: usize,
    survey: &'a Survey,
    /// An answer with values that are not in the page's text.
    doubtful: Option<Rows>,
    trouble: String,
}

impl Inquiry for WhatData<'_> {
    const QUESTION: Question = Question::WhatData;
    type Answer = Rows;

    async fn attempt(&mut self, method: Method, run: &mut Run) -> Result<Try<Rows>, Fault> {
        match (method, run.models.planner.clone()) {
            (Method::Memory, _) => Ok(self.by_memory(run)),
            (Method::Dom, _) if self.task.by_names => Ok(self.by_tables(run)),
            (Method::Model, Some(reader)) => self.by_text(run, &reader).await,
            (Method::Vision, _) if vision::has_pictures(&run.page) => self.by_sight(run).await,
            _ => Ok(Try::Skipped),
        }
    }
}

impl WhatData<'_> {
    fn by_memory(&mut self, run: &Run) -> Try<Rows> {
        let Some(table) = &self.task.extraction.learned else { return Try::Skipped };
        let fitted = |data| match &run.schema {
            Some(schema) => schema.conform(data).map_err(|_| "what it holds does not fit the schema".to_owned()),
            None => Ok(data),
        };
        match data::read_learned(table, &self.survey.listings).map_err(|misfit| misfit.to_string()).and_then(fitted) {
            Ok(data) => {
                let next = (!table.one_page).then(|| learned_next(table, self.number, &run.page)).flatten();
                Try::scored(
                    Rows { data, next, remembered: true, ..Rows::default() },
                    1.0,
                    "It is built as it was learned.",
                )
            }
            Err(why) => {
                self.trouble =
                    format!("the page is not as it was learned ({why}), and no model is set to read it anew.");
                Try::Failed(format!("The page is not as it was learned: {why}."))
            }
        }
    }

    fn by_tables(&self, run: &Run) -> Try<Rows> {
        let Some(data) = self.survey.tables.clone() else {
            return Try::Failed("No table fits the schema as it is.".into());
        };
        let next = data.is_array().then(|| next_page(&run.page)).flatten();
        Try::scored(Rows { data, next, ..Rows::default() }, 1.0, "A table's columns match the schema.")
    }

    async fn by_text(&mut self, run: &mut Run, reader: &Client) -> Result<Try<Rows>, Fault> {
        let (parts, mut rows, mut confidence) = (self.survey.parts(), Rows::default(), 1.0_f64);
        for (text, number) in parts.iter().zip(1..) {
            let reading = match self.ask(run, reader, text, (number, parts.len()), None).await? {
                Ok(reading) => reading,
                Err(why) => return Ok(self.fail(why)),
            };
            confidence = confidence.min(reading.confidence.0);
            rows.next = reading.next(&run.page).or(rows.next).filter(|_| !reading.complete);
            data::merge(&mut rows.data, reading.data);
            if reading.complete {
                break;
            }
        }
        let stray = data::ungrounded(
            &rows.data,
            &format!("{}\n{}", run.harvest.vocabulary(run.schema.as_ref()), self.survey.text),
        );
        if !stray.is_empty() {
            self.doubtful = Some(rows);
            return Ok(Try::Failed(format!("{} of its values are not in the page's text.", stray.len())));
        }
        self.trouble = "the model was not sure of what it read.".into();
        Ok(Try::scored(rows, confidence, "Every value is in the page's text."))
    }

    async fn by_sight(&mut self, run: &mut Run) -> Result<Try<Rows>, Fault> {
        let Some(eyes) = vision::eyes(run).await else { return Ok(Try::Skipped) };
        run.pace_climb().await?;
        let picture = match Picture::take(run, Marks::None).await? {
            Ok(picture) => picture,
            Err(why) => return Ok(self.fail(why)),
        };
        let text = tiller_rules::view::observation(&run.page);
        Ok(match self.ask(run, &eyes, &text, (1, 1), Some(picture)).await? {
            Ok(reading) => {
                let next = reading.next(&run.page).filter(|_| !reading.complete);
                Try::scored(
                    Rows { data: reading.data, next, seen: true, ..Rows::default() },
                    reading.confidence.0,
                    "Read from a screenshot.",
                )
            }
            Err(why) => self.fail(why),
        })
    }

    async fn ask(
        &self,
        run: &mut Run,
        reader: &Client,
        text: &str,
        part: (usize, usize),
        picture: Option<Picture>,
    ) -> Result<Result<Reading, String>, Fault> {
        let schema = run.schema.clone();
        let read = |text: &str| {
            let reading: Reading = read(text)?;
            let Some(schema) = &schema else { return Ok(reading) };
            let data = schema.conform(reading.data).map_err(|mismatch| mismatch.to_string())?;
            Ok(Reading { data, ..reading })
        };
        run.consult(reader, prompts::extractor(&self.order, text, part, picture), read).await
    }

    fn fail(&mut self, why: String) -> Try<Rows> {
        self.trouble.clone_from(&why);
        Try::Failed(why)
    }
}

#[derive(Deserialize)]
struct Reading {
    data: Value,
    #[serde(default)]
    complete: bool,
    next: Option<String>,
    confidence: Confidence,
}

impl Reading {
    fn next(&self, page: &Snapshot) -> Option<Node> {
        control(&steps::target(self.next.as_deref()?), page)
    }
}

fn learned_next(table: &LearnedTable, number: usize, page: &Snapshot) -> Option<Node> {
    let own = table.next.as_deref().map(|name| Tour::pager_on(name, number));
    own.and_then(|name| control(&Target::Described(quoted(&name)), page)).or_else(|| next_page(page))
}

fn next_page(page: &Snapshot) -> Option<Node> {
    NEXT_PAGE.iter().find_map(|name| control(&Target::Described(quoted(name)), page))
}

/// A list may have the same pager above it and below it, so here twins are no obstacle.
fn control(target: &Target, page: &Snapshot) -> Option<Node> {
    let node =
        match locate::resolve(target, Purpose::of(&tiller_protocol::Action::Click { target: target.clone() }, 0), page)
        {
            Resolution::Exact(found) => found.node,
            Resolution::Ambiguous(mut twins) if twins.len() == 2 => twins.pop()?.node,
            _ => return None,
        };
    (node.role.is_control() && !node.disabled).then_some(node)
}
