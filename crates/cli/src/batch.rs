//! `tiller workflow run --each`: starts a batch, and shows a line for each row.

mod asking;

use std::{path::PathBuf, process::ExitCode, time::Duration};

use clap::Args;
use console::style;
use indicatif::HumanDuration;
use tiller_agent::{Engine, EngineError};
use tiller_protocol::{
    BatchCommand, BatchEvent, BatchPreview, BatchReply, BatchRequest, Command, EventBody, Reply, RowChoice, RowState,
    RunRequest, Spread,
};

use self::asking::Asking;
use crate::{
    CliError,
    keyboard::Keyboard,
    output::{inline, print, print_json, tell},
    progress::Progress,
    signals::Interrupts,
};

const WRONG_USAGE: u8 = 2;

#[derive(Args)]
#[command(next_help_heading = "Batch")]
pub struct BatchArgs {
    /// Run once for each row of this CSV or .xlsx file
    #[arg(long, value_name = "FILE")]
    pub each: Option<PathBuf>,
    /// Which of a workbook's sheets [default: the first that has the columns]
    #[arg(long, value_name = "NAME", requires = "each")]
    worksheet: Option<String>,
    /// The column for a parameter, where its header has another name; repeatable
    #[arg(long = "column", value_name = "PARAMETER=HEADER", value_parser = column, requires = "each")]
    columns: Vec<(String, String)>,
    /// The folder that holds the files which the rows name
    #[arg(long, value_name = "DIR", requires = "each")]
    attachments: Option<PathBuf>,
    /// Write each row's status, reason and outputs to this CSV file [default: in the downloads folder]
    #[arg(long, value_name = "FILE", requires = "each")]
    results: Option<PathBuf>,
    /// Show the columns and the rows as they were read, and run nothing
    #[arg(long, requires = "each")]
    preview: bool,
    /// Run no more rows than this; 1 tries the first row
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), requires = "each")]
    limit: Option<u32>,
    /// Run only the rows that the last batch neither finished nor may have sent
    #[arg(long, group = "which_rows", requires = "each")]
    resume: bool,
    /// Run only the rows that failed in the last batch with nothing sent
    #[arg(long, group = "which_rows", requires = "each")]
    failed_only: bool,
    /// Run every row, even those that an unfinished batch has sent
    #[arg(long, group = "which_rows", requires = "each")]
    restart: bool,
    /// With --resume or --failed-only, also run this row that may have been sent; repeatable
    #[arg(long, value_name = "ROW", requires = "which_rows", conflicts_with = "restart")]
    again: Vec<u32>,
    /// Halt after this many failures in a row [default: 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), requires = "each")]
    halt_after: Option<u32>,
}

impl BatchArgs {
    fn into_request(self, run: RunRequest, spread: Spread) -> BatchRequest {
        let flags = [
            (self.resume, RowChoice::Resume),
            (self.failed_only, RowChoice::Failed),
            (self.restart, RowChoice::Restart),
        ];
        BatchRequest {
            run,
            sheet: self.each.unwrap_or_default(),
            content_base64: None,
            worksheet: self.worksheet,
            columns: self.columns.into_iter().collect(),
            attachments: self.attachments,
            results: self.results,
            rows: flags.into_iter().find(|(given, _)| *given).map_or(RowChoice::All, |(_, rows)| rows),
            again: self.again,
            limit: self.limit,
            halt_after: self.halt_after,
            spread: Some(spread),
        }
    }
}

pub async fn run(
    engine: &Engine,
    args: BatchArgs,
    request: RunRequest,
    spread: Spread,
    json: bool,
) -> Result<ExitCode, CliError> {
    let (policy, attended, only_preview) = (request.approve, request.attended, args.preview);
    let request = Box::new(args.into_request(request, spread));
    let command =
        if only_preview { BatchCommand::PreviewBatch { request } } else { BatchCommand::StartBatch { request } };
    let interrupts = Interrupts::listen().map_err(CliError::Signals)?;
    let mut events = engine.events();
    let batch = match engine.send(Command::Batch(command)).await {
        Ok(Reply::Started { run }) => run,
        Ok(Reply::Batch(BatchReply::BatchPreview { preview })) => return show_preview(&preview, json),
        Ok(_) => return Err(CliError::WrongReply),
        Err(EngineError::Batch(refusal)) => return Ok(refuse(&[refusal.to_string()])),
        Err(EngineError::Fleet(refusal)) => return Ok(refuse(&[refusal.to_string()])),
        Err(error) => return Err(error.into()),
    };
    let _listening = interrupts.aim_at(engine.clone(), batch.clone());
    let mut keyboard = Keyboard::new(batch.clone(), policy, attended);
    let (mut progress, mut asking) = (Progress::new(), Asking::default());
    loop {
        let command = tokio::select! {
            biased;
            event = events.recv() => {
                let event = event.ok_or(CliError::WrongReply)?;
                if json {
                    print_json(&event)?;
                }
                let is_table = matches!(event.body, EventBody::Batch(BatchEvent::BatchPlanned { .. }));
                let is_news = event.run == batch || matches!(event.body, EventBody::Revised { .. } | EventBody::Drift { .. });
                if (is_news && !json && !asking::asks(&event)) || (is_table && attended) {
                    progress.show(&event);
                }
                for due in asking.hear(&event) {
                    if asking::asks(&due) && (attended || (due.run == batch && !json)) {
                        asking.heading(&due.run).inspect(|heading| tell(heading));
                        progress.show(&due);
                    }
                    keyboard.follow(&due.body);
                }
                keyboard.aim_at(asking.addressee().unwrap_or(&batch).clone());
                match event.body {
                    EventBody::RunFinished(result) if event.run == batch => return Ok(result.status.exit_code().into()),
                    _ => continue,
                }
            }
            command = keyboard.next() => match command {
                Command::Pause { .. } => Command::Pause { run: batch.clone() },
                Command::Resume { .. } => Command::Resume { run: batch.clone() },
                Command::Correct { .. } if asking.is_ambiguous() => {
                    tell("      Several rows are running, so only one that is asking can be corrected.");
                    continue;
                }
                answer => answer,
            },
        };
        if let Err(error) = engine.send(command).await {
            tell(&inline(&error.to_string()));
        }
    }
}

/// A batch's own event, for a person to read.
pub fn lines(event: &BatchEvent) -> Vec<String> {
    match event {
        BatchEvent::BatchPlanned { preview, .. } => table(preview),
        BatchEvent::RowStarted { .. } | BatchEvent::RowPlaced { .. } => Vec::new(),
        BatchEvent::RowFinished { row, state, result, done, total, left_ms, .. } => {
            let left = HumanDuration(Duration::from_millis(*left_ms));
            let left = if done < total { format!(", about {left} left") } else { String::new() };
            let head = format!("Row {row}: {} ({done} of {total}{left})", words(*state));
            [head].into_iter().chain(result.reason.iter().map(|reason| format!("      {}", inline(reason)))).collect()
        }
        BatchEvent::BatchFinished { counts, .. } => {
            let parts = [
                (counts.succeeded, RowState::Succeeded),
                (counts.failed, RowState::Failed),
                (counts.maybe_sent, RowState::MaybeSent),
                (counts.not_run, RowState::NotRun),
            ];
            let said =
                parts.iter().filter(|(count, _)| *count > 0).map(|(count, it)| format!("{count} {}", words(*it)));
            vec![format!("Rows: {}", said.collect::<Vec<_>>().join(", "))]
        }
    }
}

fn show_preview(preview: &BatchPreview, json: bool) -> Result<ExitCode, CliError> {
    if json {
        print_json(preview)?
    } else {
        table(preview).iter().try_for_each(|line| print(line))?
    }
    Ok(if preview.problems.is_empty() { ExitCode::SUCCESS } else { refuse(&preview.problems) })
}

fn refuse(problems: &[String]) -> ExitCode {
    problems.iter().for_each(|why| tell(&format!("{} {}", style("error:").for_stderr().red().bold(), inline(why))));
    WRONG_USAGE.into()
}

/// The rows that will run, or all if none will. No value is cut short, since the table is what the user approves.
fn table(preview: &BatchPreview) -> Vec<String> {
    const WIDEST: usize = 40;
    let heads = preview.mapping.iter().map(|it| match &it.column {
        Some(column) if !column.eq_ignore_ascii_case(&it.parameter) => format!("{} ({})", it.parameter, inline(column)),
        _ => it.parameter.clone(),
    });
    let mut cells: Vec<Vec<String>> = vec![["Row".to_owned()].into_iter().chain(heads).collect()];
    for row in preview.rows.iter().filter(|row| row.runs || !preview.problems.is_empty()) {
        cells.push([row.number.to_string()].into_iter().chain(row.values.iter().map(|it| inline(it))).collect());
    }
    let width = |column: usize| cells.iter().map(|row| console::measure_text_width(&row[column])).max().unwrap_or(0);
    let widths: Vec<usize> = (0..=preview.mapping.len()).map(|column| width(column).min(WIDEST)).collect();
    let line = |row: &Vec<String>| {
        let padded =
            row.iter().zip(&widths).map(|(cell, width)| console::pad_str(cell, *width, console::Alignment::Left, None));
        padded.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    let runs = preview.rows.iter().filter(|row| row.runs).count();
    let from = preview.worksheet.as_ref().map(|name| format!(" in \"{}\"", inline(name))).unwrap_or_default();
    let title = format!(
        "{}, revision {}: {runs} of {} rows{from} to run",
        inline(&preview.workflow),
        preview.revision,
        preview.rows.len()
    );
    [title].into_iter().chain(cells.iter().map(line).filter(|_| cells.len() > 1)).collect()
}

fn words(state: RowState) -> &'static str {
    match state {
        RowState::NotRun => "not run",
        RowState::Succeeded => "succeeded",
        RowState::Failed => "failed",
        RowState::MaybeSent => "may have been sent",
    }
}

fn column(text: &str) -> Result<(String, String), String> {
    let (parameter, header) = text.split_once('=').ok_or("write it as PARAMETER=HEADER")?;
    Ok((parameter.to_owned(), header.to_owned()))
}
