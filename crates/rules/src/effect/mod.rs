//! The sign that a step worked: learning it, and looking for it again.
//!
//! Only what success brings counts. A button vanishes on failure too.

mod learning;
mod news;
pub(crate) mod pattern;
mod signs;
mod wording;

use news::{Kind, Line};
use tiller_protocol::{Action, DownloadState, Effect, Element, Outcome, Snapshot, Verdict};
use wording::Expected;

use crate::{
    text::clip,
    verify::{self, Traffic},
};

/// An action, and the page around it.
#[derive(Debug, Clone, Copy)]
pub struct Happening<'a> {
    pub action: &'a Action<Element>,
    pub before: &'a Snapshot,
    pub after: &'a Snapshot,
    pub outcome: &'a Outcome,
}

/// From a verified step. `None` if the step's own read-back is all that there is to check. `values` are the run's
/// parameter values: text that holds one is the best sign, and is kept whole so that it can become a template.
pub fn learn(happening: Happening<'_>, values: &[&str]) -> Option<Effect> {
    // A sign that this very step does not bear out would fail every replay.
    learning::learn(happening, values).filter(|effect| check(effect, happening).is_ok())
}

/// A sentence either way: what shows that the step worked, or what was expected and did not come. The effect's
/// templates are filled in already.
pub fn check(effect: &Effect, step: Happening<'_>) -> Result<String, String> {
    let Happening { action, before, after, outcome } = step;
    let verification = verify::step(action, before, after, outcome);
    if verification.verdict == Verdict::Failed {
        return Err(verification.summary);
    }
    if let Some(write) = Traffic::of(outcome, before, after).unanswered_write() {
        return Err(format!("{write}, so it is not known whether it went through."));
    }
    let naming: Vec<&str> = effect.naming.iter().map(String::as_str).filter(|it| !it.trim().is_empty()).collect();
    let expected: Vec<Expected> =
        effect.shows.iter().filter(|text| !text.trim().is_empty()).map(|text| Expected::new(text, &naming)).collect();
    let lines = news::lines(step);

    let mut shown: Vec<&Line> = Vec::new();
    for text in &expected {
        let found = confirmation(text, step, &lines, &naming);
        shown.push(found.ok_or_else(|| missing(&format!("show \"{}\"", clip(text.text, 120)), &lines))?);
    }
    let is_message = expected.iter().any(|text| !text.is_bare());
    if let Some(line) = complaint(step, &lines, &shown, &naming, is_message) {
        return Err(format!("The page says \"{}\".", clip(&line.text, 160)));
    }
    let mut signs: Vec<String> = shown.iter().map(|it| format!("The page shows \"{}\"", clip(&it.text, 160))).collect();
    // A message in the page's own words outlasts a redesign's new addresses.
    let lacks = |what: String| missing(&what, &lines);
    if let Some(address) = effect.address.as_deref().filter(|_| !is_message) {
        signs.push(arrival(address, step).ok_or_else(|| lacks(format!("go to {}", clip(address, 120))))?);
    }
    if let Some(write) = effect.writes.as_deref() {
        let (method, path) = write.split_once(' ').unwrap_or(("POST", write));
        let mut writes = signs::writes(step);
        let sent = writes.find(|it| !signs.is_empty() || (it.method == method && pattern::fits(path, &it.url)));
        sent.ok_or_else(|| lacks(format!("send {}", clip(write, 120))))?;
        signs.push("The site accepted what was sent".to_owned());
    }
    if effect.downloads {
        let download = outcome.downloads.iter().find(|download| download.state != DownloadState::Failed);
        let download = download.ok_or_else(|| lacks("start a download".to_owned()))?;
        signs.push(format!("The page gave the file \"{}\"", clip(&download.name, 100)));
    }
    if let Some(state) = effect.becomes.filter(|_| !is_message) {
        let name = format!("{state:?}").to_lowercase();
        let holds = signs::states(step).iter().any(|(now, _)| *now == state);
        signs.push(holds.then(|| format!("It is now {name}")).ok_or_else(|| lacks(format!("leave it {name}")))?);
    }
    if effect.removes_row {
        let gone = signs::row_is_gone(step).then(|| "Its row is gone".to_owned());
        signs.push(gone.ok_or_else(|| lacks("remove the row".to_owned()))?);
    }
    match signs.first() {
        Some(sign) => Ok(format!("{sign}, as it did when the step was learned.")),
        None if verification.verdict == Verdict::Verified => Ok(verification.summary),
        None => Err(verification.summary),
    }
}

/// The line that says what was expected. One that stood there before counts only after a write, and if the page has
/// nothing else to say.
fn confirmation<'a>(text: &Expected, step: Happening<'_>, lines: &'a [Line], naming: &[&str]) -> Option<&'a Line> {
    let (wrote, looks) = (signs::writes(step).next().is_some(), learning::looks(step));
    let says_it = |line: &&Line| {
        let is_herald = || wording::is_under_way(&line.text) && !wording::is_under_way(text.text);
        let in_passing = text.is_bare() && !looks && matches!(line.kind, Kind::Announced | Kind::Prose);
        text.is_said_by(&line.text) && !is_herald() && !(in_passing && wording::hedges(&line.text, naming))
    };
    let is_answer = |line: &Line| {
        !line.repeated && matches!(line.kind, Kind::Announced | Kind::Prose) && !wording::is_under_way(&line.text)
    };
    let new = lines.iter().filter(|line| !line.repeated).find(says_it);
    // A list that is only drawn again, or loaded again, has gained nothing.
    let may_repeat =
        |line: &&Line| line.repeated && (wrote || (line.fresh && !(text.is_bare() && line.kind == Kind::Listed)));
    let is_contested = |line: &&Line| !line.fresh && lines.iter().any(is_answer);
    new.or_else(|| lines.iter().filter(may_repeat).find(says_it).filter(|line| !is_contested(line)))
}

/// A new line that sounds like a refusal. A list or a new page says all sorts of things, so there it must be marked.
fn complaint<'a>(
    step: Happening<'_>,
    lines: &'a [Line],
    shown: &[&Line],
    naming: &[&str],
    confirmed: bool,
) -> Option<&'a Line> {
    let stayed = step.before.url == step.after.url;
    let wrote = signs::writes(step).next().is_some();
    let is_quiet = lines.iter().filter(|line| !line.repeated).count() <= 4;
    let answers = |line: &Line| match line.kind {
        _ if line.repeated && (confirmed || !wrote) => false,
        Kind::Listed | Kind::Control => line.error && stayed && is_quiet,
        _ if shown.iter().any(|it| std::ptr::eq(*it, line)) => !confirmed,
        Kind::Announced => !line.in_dialog,
        _ if line.error => stayed || wrote,
        _ => stayed && is_quiet && !confirmed && !line.repeated,
    };
    lines
        .iter()
        .find(|line| line.fresh && line.text.len() < 300 && answers(line) && wording::complains(&line.text, naming))
}

fn arrival(address: &str, Happening { action, before, after, .. }: Happening<'_>) -> Option<String> {
    let followed = action.target().is_some_and(|it| !it.node.hints.submits && it.node.hints.href == after.url);
    let moved = before.url != after.url || before.document != after.document;
    (followed || (moved && pattern::fits(address, &after.url)))
        .then(|| format!("It went to {}", pattern::address(&after.url, &[], false).unwrap_or_default()))
}

/// Says what was expected, and what the page said in its place.
fn missing(what: &str, lines: &[Line]) -> String {
    let new = || lines.iter().filter(|line| !line.repeated);
    let said =
        [Kind::Announced, Kind::Heading, Kind::Prose].into_iter().find_map(|kind| new().find(|it| it.kind == kind));
    let instead =
        new().find(|line| line.error).or(said).map(|it| format!(" The page says \"{}\".", clip(&it.text, 160)));
    format!("The step should {what}, and did not.{}", instead.unwrap_or_default())
}
