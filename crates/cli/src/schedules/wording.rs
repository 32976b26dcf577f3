//! Schedules as lines for a person to read.

use tiller_protocol::{Firing, Missed, RunId, Schedule, ScheduleStakes, ScheduleTimes, WaitingApproval};

use crate::{
    figures::{count, local_time},
    output::inline,
    transcript::status,
};

/// Of a schedule's unseen entries, in the list.
const MOST_LISTED: usize = 3;

pub fn title(schedule: &Schedule) -> String {
    format!("Schedule {}: {}", schedule.id, inline(&schedule.plan.workflow))
}

pub fn when(times: &ScheduleTimes) -> String {
    inline(&format!("{} ({})", times.words, times.zone))
}

pub fn ticket(run: &RunId, waiting: &WaitingApproval) -> String {
    format!("{run}-{}", waiting.approval.id)
}

/// With its last time, and whatever else the user should know of.
pub fn summary(schedule: &Schedule) -> Vec<String> {
    let mut lines = heading(schedule, 1);
    let unseen = Vec::from_iter(schedule.log.iter().skip(1).filter(|it| it.unseen));
    let going = schedule.log.iter().skip(1).filter(|it| it.missed.is_none() && it.result.is_none());
    lines.extend(schedule.log.first().into_iter().chain(going).flat_map(entry));
    lines.extend(unseen.iter().take(MOST_LISTED).flat_map(|firing| entry(firing)));
    if unseen.len() > MOST_LISTED {
        lines.push(format!("  And {} more: tiller schedule show {}", unseen.len() - MOST_LISTED, schedule.id));
    }
    lines
}

pub fn description(schedule: &Schedule, with_log: bool) -> Vec<String> {
    let Schedule { id, plan, stakes, allowance, log, .. } = schedule;
    let mut lines = heading(schedule, usize::MAX);
    lines.push(format!("  Pattern: {}", inline(&plan.cron)));
    lines.extend(plan.values.iter().map(|(name, value)| format!("  {}", inline(&format!("{name} = {value:?}")))));
    lines.extend(plan.download_dir.iter().map(|it| format!("  Downloads go to {}", inline(&it.display().to_string()))));
    let wait = length(plan.approval_seconds.unwrap_or_default());
    match (allowance.as_ref().filter(|it| it.void.is_none()), stakes) {
        (Some(allowance), _) => lines.extend(steps("These go unasked", &allowance.covers)),
        (None, Some(stakes)) => {
            lines.extend(steps(&format!("These wait {wait} for approval"), stakes));
            lines.push(format!("  To let them go unasked for a week: tiller schedule allow {id} --for 7d"));
        }
        (None, None) => lines.push(format!("  A risky step waits {wait} for approval.")),
    }
    if with_log && !log.is_empty() {
        lines.push("\nLast times".to_owned());
        lines.extend(log.iter().flat_map(entry));
    }
    lines
}

fn heading(schedule: &Schedule, most_times: usize) -> Vec<String> {
    let Schedule { times, paused, problem, allowance, .. } = schedule;
    let next = Vec::from_iter(times.next.iter().take(most_times).map(|time| time.text.as_str())).join("; ");
    let state = match (paused, next.is_empty()) {
        (true, _) => "Paused".to_owned(),
        (false, true) => "It has no time left.".to_owned(),
        (false, false) => format!("Next: {next}"),
    };
    let allowance = allowance.as_ref().map(|it| match &it.void {
        None => format!("Allowance for revision {}, until {}", it.covers.revision, local_time(it.until_ms)),
        Some(why) => format!("Its allowance no longer holds, since {why}."),
    });
    let problem = problem.as_ref().map(|problem| format!("It cannot run. {problem}"));
    let facts = [when(times), state].into_iter().chain(problem).chain(allowance);
    [title(schedule)].into_iter().chain(facts.map(|fact| format!("  {}", inline(&fact)))).collect()
}

fn steps(fate: &str, ScheduleStakes { revision, steps, sites }: &ScheduleStakes) -> Vec<String> {
    let sites = if sites.is_empty() { String::new() } else { format!(", on {}", inline(&sites.join(", "))) };
    let lines = steps.iter().map(|risky| format!("    {}", inline(&risky.step)));
    [format!("  {fate} (revision {revision}{sites}):")].into_iter().chain(lines).collect()
}

pub fn entry(Firing { due_ms, run, result, waiting, missed, .. }: &Firing) -> Vec<String> {
    let what = match (missed, run, result) {
        (Some(Missed { count: 1, why, .. }), ..) => format!("Missed. {why}"),
        (Some(Missed { count, more, until_ms, why, .. }), ..) => {
            format!(
                "Missed {}{count} times, up to {}. {why}",
                if *more { "more than " } else { "" },
                local_time(*until_ms)
            )
        }
        (None, Some(run), Some(result)) => {
            format!("{} (run {run}). {}", status(result.status), result.reason.as_deref().unwrap_or_default())
        }
        (None, Some(run), None) => format!("{} (run {run})", if waiting.is_some() { "Waiting" } else { "Running" }),
        (None, None, _) => "Starting".to_owned(),
    };
    let card = run.as_ref().zip(waiting.as_ref()).map(|(run, waiting)| card(run, waiting)).unwrap_or_default();
    [format!("  {}  {}", local_time(*due_ms), inline(&what))].into_iter().chain(card).collect()
}

pub fn card(run: &RunId, waiting: &WaitingApproval) -> Vec<String> {
    let WaitingApproval { approval, deadline_ms } = waiting;
    let head = format!("Needs approval by {}: {} on {}", local_time(*deadline_ms), approval.action, approval.site);
    let values = approval.values.iter().map(|field| format!("{}: {}", field.label, field.value));
    // A page chooses the values, so they stand further in than the line that says what to type.
    let facts = [approval.why.clone()].into_iter().chain(values).map(|line| format!("      {}", inline(&line)));
    let answers = ["approve", "reject"].map(|verb| format!("    tiller schedule {verb} {}", ticket(run, waiting)));
    [format!("    {}", inline(&head))].into_iter().chain(facts).chain(answers).collect()
}

fn length(seconds: u32) -> String {
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    let (size, unit) = units.into_iter().find(|(size, _)| seconds.is_multiple_of(*size)).unwrap_or((1, "second"));
    count(seconds / size, unit)
}
