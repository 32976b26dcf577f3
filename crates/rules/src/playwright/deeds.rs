//! One plain step as Playwright calls, with its effect as expectations.

use tiller_protocol::{Action, ControlState, Deed, Direction, Effect, Fallback, Retry, Step, Trigger};

use super::{
    Lines, Writer, block, locators,
    values::{address, pattern, string, template},
};
use crate::{
    locate::Purpose,
    workflow::{self, Flaw, Line},
};

impl Writer<'_> {
    pub(super) fn deed(&self, deed: &Deed, following: &[Step]) -> Result<Lines, Flaw> {
        let line = workflow::line(&deed.line)?;
        let acts = !continues_step(&line.action);
        let mut body = if acts { answers(following)? } else { Vec::new() };
        let mut nth = 0;
        let action = line.action.clone().try_map(|target| {
            let (recorded, name) = if nth == 0 { (&deed.element, "element") } else { (&deed.to, "destination") };
            let ways = locators::ways(&target, recorded.as_ref(), Purpose::of(&line.action, nth))?;
            body.push(format!("const {name} = await find(run, {ways});"));
            nth += 1;
            Ok::<_, Flaw>(name)
        })?;
        body.extend(calls(&action, &line, deed)?);
        if let Some(effect) = &deed.effect {
            body.extend(expectations(effect, deed, action.target().is_some())?);
        }
        let downloads = deed.effect.as_ref().is_some_and(|effect| effect.downloads) || deed.save_as.is_some();
        if downloads && !matches!(action, Action::WaitDownload { .. } | Action::SavePdf { .. }) {
            body.push(format!("await expectDownload(run, {});", file_name(deed)?));
        }
        let opening = if acts { "await act(run, " } else { "await test.step(" };
        let step = block(&format!("{opening}{}, async () => {{", string(&deed.line)), body, "});");
        match &deed.retry {
            Some(retry) => self.retried(step, retry, line.name.as_deref()),
            None => Ok(step),
        }
    }

    fn retried(&self, step: Lines, retry: &Retry, read_as: Option<&str>) -> Result<Lines, Flaw> {
        let triggers = retry.on.iter().map(|trigger| match trigger {
            Trigger::Missing => Ok(string("missing")),
            Trigger::NoEffect => Ok(string("no_effect")),
            Trigger::Error => Ok(string("error")),
            Trigger::Shows(text) => pattern(text),
        });
        let mut plan = vec![
            format!("on: [{}],", triggers.collect::<Result<Lines, _>>()?.join(", ")),
            format!("delays: {:?},", retry.delays),
        ];
        if let Some(unless) = &retry.unless {
            plan.push(format!("unless: async () => {},", self.condition(unless)?));
        }
        if !retry.before.is_empty() {
            plan.extend(block("before: async () => {", self.steps(&retry.before)?, "},"));
        }
        // A test has no strategist and no person, so there the step fails.
        plan.extend((retry.then == Fallback::Skip).then(|| "skip: true,".to_owned()));
        let mut lines = Vec::from_iter(read_as.map(|name| format!(r#"values[{}] = "";"#, string(name))));
        lines.extend(block("await retry(run, {", plan, ""));
        lines.pop();
        lines.extend(block("}, async () => {", step, "});"));
        Ok(lines)
    }
}

/// It goes on from the step before, whose requests, dialogs and downloads it may look at.
fn continues_step(action: &Action) -> bool {
    action.only_looks() || matches!(action, Action::Dialog { .. } | Action::WaitDownload { .. })
}

/// Playwright's click does not return while a dialog is open, so the answers that come next are given beforehand.
pub(super) fn answers(following: &[Step]) -> Result<Lines, Flaw> {
    let mut lines = Vec::new();
    for step in following {
        let Step::Do(deed) = step else { break };
        let answer = match workflow::line(&deed.line)?.action {
            Action::Dialog { text: Some(text), .. } => template(&text)?,
            Action::Dialog { accept, .. } => accept.to_string(),
            action if continues_step(&action) => continue,
            _ => break,
        };
        lines.push(format!("run.answers.push({answer});"));
    }
    Ok(lines)
}

fn file_name(deed: &Deed) -> Result<String, Flaw> {
    deed.save_as.as_deref().map_or(Ok("undefined".to_owned()), template)
}

fn calls(action: &Action<&str>, line: &Line, deed: &Deed) -> Result<Lines, Flaw> {
    let limit = |seconds: &Option<u64>| seconds.map(|seconds| format!(", {seconds}")).unwrap_or_default();
    let call = match action {
        Action::Navigate { url } => format!("run.page.goto({})", address(url)?),
        Action::Back => "run.page.goBack()".to_owned(),
        // By its address, so that a form is not sent again.
        Action::Reload => {
            r##"(run.page.url().includes("#") ? run.page.reload() : run.page.goto(run.page.url()))"##.to_owned()
        }
        Action::SwitchTab { title } => format!("switchTab(run, {})", template(title)?),
        Action::CloseTab => "run.page.close()".to_owned(),
        Action::Click { .. } => "element.click()".to_owned(),
        Action::DoubleClick { .. } => "element.dblclick()".to_owned(),
        Action::RightClick { .. } => r#"element.click({ button: "right" })"#.to_owned(),
        Action::Hover { .. } => "element.hover()".to_owned(),
        Action::Type { target: Some(_), text } => format!("element.fill({})", template(text)?),
        Action::Type { target: None, text } => format!("run.page.keyboard.insertText({})", template(text)?),
        Action::Append { text, .. } => {
            let typing = format!("await run.page.keyboard.insertText({});", template(text)?);
            return Ok(vec![r#"await element.press("ControlOrMeta+End");"#.to_owned(), typing]);
        }
        Action::Clear { .. } => "element.clear()".to_owned(),
        Action::Press { keys } => format!("run.page.keyboard.press({})", string(keys)),
        Action::Search { text, .. } => {
            let typing = format!("await element.fill({});", template(text)?);
            return Ok(vec![typing, r#"await element.press("Enter");"#.to_owned()]);
        }
        Action::Select { option, .. } => format!("select(run, element, {})", template(option)?),
        Action::Check { .. } => "element.check()".to_owned(),
        Action::Uncheck { .. } => "element.uncheck()".to_owned(),
        Action::Drag { .. } => "element.dragTo(destination)".to_owned(),
        Action::Upload { file, .. } => format!("upload(run, element, {})", template(file)?),
        Action::Scroll { target, direction } => {
            let screenfuls = match direction {
                Direction::Up => "0, -1",
                Direction::Down => "0, 1",
                Direction::Left => "-1, 0",
                Direction::Right => "1, 0",
                Direction::Top => "0, -1000",
                Direction::Bottom => "0, 1000",
            };
            format!("scroll(run, {}, {screenfuls})", target.unwrap_or("null"))
        }
        Action::ScrollTo { .. } => "element.scrollIntoViewIfNeeded()".to_owned(),
        Action::Find { text } => format!("findText(run, {})", template(text)?),
        Action::Dialog { .. } => "expectDialog(run)".to_owned(),
        Action::WaitFor { text, seconds } => format!("expectText(run, {}{})", pattern(text)?, limit(seconds)),
        Action::WaitGone { text, seconds } => format!("expectGone(run, {}{})", pattern(text)?, limit(seconds)),
        Action::WaitDownload { seconds } => format!("expectDownload(run, {}{})", file_name(deed)?, limit(seconds)),
        Action::SavePdf { name } => {
            let name = deed.save_as.as_ref().or(name.as_ref());
            let name = name.map_or(Ok(r#"(await run.page.title()) || "page""#.to_owned()), |name| template(name))?;
            format!(r#"run.page.pdf({{ path: outputPath({name}, ".pdf") }})"#)
        }
        Action::Expect { text } => format!("expectText(run, {})", pattern(text)?),
        Action::Read { target } => {
            let text = if target.is_some() { "await read(element)" } else { "await pageText(run)" };
            return Ok(vec![match &line.name {
                Some(name) => format!("values[{}] = {text};", string(name)),
                None => format!(r#"await test.info().attach("answer", {{ body: {text} }});"#),
            }]);
        }
    };
    Ok(vec![format!("await {call};")])
}

fn expectations(effect: &Effect, deed: &Deed, has_element: bool) -> Result<Lines, Flaw> {
    let mut lines = Vec::new();
    for text in effect.shows.iter().filter(|text| !text.trim().is_empty()) {
        lines.push(format!("await expectText(run, saying({}, true));", template(text)?));
    }
    if let Some((method, path)) = effect.writes.as_ref().and_then(|write| write.split_once(' ')) {
        lines.push(format!("await expectWrite(run, {}, {});", string(method), string(path)));
    }
    if let Some(address) = &effect.address {
        lines.push(format!("await expectAddress(run, {});", string(address)));
    }
    lines.extend(effect.becomes.filter(|_| has_element && effect.shows.is_empty()).map(|state| {
        let matcher = match state {
            ControlState::Checked => "toBeChecked()",
            ControlState::Unchecked => "not.toBeChecked()",
            ControlState::Expanded => r#"not.toHaveAttribute("aria-expanded", "false")"#,
            ControlState::Collapsed => r#"not.toHaveAttribute("aria-expanded", "true")"#,
            ControlState::Selected => r#"not.toHaveAttribute("aria-selected", "false")"#,
        };
        format!("await expect(element).{matcher};")
    }));
    if let Some(row) = deed.element.as_ref().filter(|_| effect.removes_row).map(locators::row_of).transpose()?.flatten()
    {
        lines.push(format!("await expect.poll(() => findAll(run, (page) => {row})).toHaveLength(0);"));
    }
    Ok(lines)
}
