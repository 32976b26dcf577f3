//! A workflow as a Playwright test: one TypeScript file that needs nothing but `@playwright/test`.

mod deeds;
mod locators;
mod runtime;
mod values;

use tiller_protocol::{Condition, Items, Step, Workflow};

use self::values::{pattern, string, template, variable};
use crate::{
    text::clip,
    workflow::{self, DEEPEST_CALL, Flaw, term::Term},
};

type Lines = Vec<String>;

/// `called` holds every workflow that it calls, directly or not.
pub fn export(workflow: &Workflow, called: &[Workflow]) -> Result<String, Flaw> {
    let all: Vec<&Workflow> = std::iter::once(workflow).chain(called).collect();
    let given = workflow.parameters.iter().map(|parameter| {
        let usual = parameter.default.as_ref().map(|default| format!(", {}", string(default))).unwrap_or_default();
        format!("[{}]: given({}{usual}),", string(&parameter.name), variable("PARAMETER", &parameter.name))
    });
    let mut body = vec!["test.setTimeout(600_000);".to_owned(), "page.context().setDefaultTimeout(10_000);".to_owned()];
    body.extend(block("const outputs = await workflow(start(page), 0, {", given.collect(), "});"));
    body.push(r#"await test.info().attach("outputs", { body: JSON.stringify(outputs) });"#.to_owned());
    let mut lines = block(&format!("test({}, async ({{ page }}) => {{", string(&workflow.name)), body, "});");
    for (index, workflow) in all.iter().enumerate() {
        lines.push(String::new());
        lines.extend(Writer { workflow, all: &all }.function(index)?);
    }
    Ok(runtime::around(&lines.join("\n")))
}

fn block(opening: &str, body: Lines, closing: &str) -> Lines {
    let inside = body.into_iter().map(|line| format!("  {line}"));
    [opening.to_owned()].into_iter().chain(inside).chain([closing.to_owned()]).collect()
}

fn function_name(index: usize) -> String {
    if index == 0 { "workflow".to_owned() } else { format!("called{index}") }
}

fn object<'a>(fields: impl IntoIterator<Item = (&'a String, &'a String)>) -> Result<String, Flaw> {
    let fields = fields.into_iter().map(|(name, value)| Ok(format!("[{}]: {}", string(name), values::value(value)?)));
    Ok(format!("{{ {} }}", fields.collect::<Result<Lines, Flaw>>()?.join(", ")))
}

struct Writer<'a> {
    workflow: &'a Workflow,
    all: &'a [&'a Workflow],
}

impl Writer<'_> {
    fn function(&self, index: usize) -> Result<Lines, Flaw> {
        let Workflow { parameters, url, steps, outputs, .. } = self.workflow;
        let defaults = parameters.iter().filter(|_| index > 0).filter_map(|it| Some((&it.name, it.default.as_ref()?)));
        let defaults: String =
            defaults.map(|(name, value)| format!("[{}]: {}, ", string(name), string(value))).collect();
        let mut body = vec![
            format!(r#"expect(depth, "workflows that call each other").toBeLessThanOrEqual({DEEPEST_CALL});"#),
            format!("const values: Values = {{ ...dates(), {defaults}...parameters }};"),
        ];
        body.extend(deeds::answers(steps)?);
        if let Some(url) = url {
            body.push(format!("await run.page.goto({});", values::address(url)?));
        }
        body.extend(self.steps(steps)?);
        body.push(format!("return {};", object(outputs)?));
        let name = function_name(index);
        Ok(block(
            &format!("async function {name}(run: Run, depth: number, parameters: Values): Promise<Values> {{"),
            body,
            "}",
        ))
    }

    fn steps(&self, steps: &[Step]) -> Result<Lines, Flaw> {
        let mut lines = Vec::new();
        for (at, step) in steps.iter().enumerate() {
            lines.extend(self.step(step, &steps[at + 1..]).map_err(|flaw| self.refusal(step, flaw))?);
        }
        Ok(lines)
    }

    /// Names the innermost step.
    fn refusal(&self, step: &Step, flaw: Flaw) -> Flaw {
        const OPENING: &str = "Playwright cannot take the step";
        if flaw.cause.starts_with(OPENING) {
            return flaw;
        }
        Flaw::new(format!(
            "{OPENING} `{}` of {}. {}",
            clip(&workflow::heading(step), 120),
            self.workflow.name,
            flaw.cause
        ))
    }

    fn step(&self, step: &Step, following: &[Step]) -> Result<Lines, Flaw> {
        Ok(match step {
            Step::Do(deed) => self.deed(deed, following)?,
            Step::If { condition, then, otherwise } => {
                let mut lines = block(&format!("if ({}) {{", self.condition(condition)?), self.steps(then)?, "}");
                if !otherwise.is_empty() {
                    lines.pop();
                    lines.extend(block("} else {", self.steps(otherwise)?, "}"));
                }
                lines
            }
            Step::ForEach { name, items, steps, at_most } => {
                let items = match items {
                    Items::Rows(target) => format!("await rows(await find(run, {}))", locators::written(target)?),
                    Items::Expression(list) => format!("items({})", values::term(&Term::of(list)?)?),
                    Items::List(all) => {
                        format!(
                            "[{}]",
                            all.iter().map(|it| values::value(it)).collect::<Result<Lines, _>>()?.join(", ")
                        )
                    }
                };
                let opening = format!("for (const _ of rounds(values, {}, {items}, {at_most})) {{", string(name));
                block(&opening, self.steps(steps)?, "}")
            }
            Step::Repeat { steps, until, at_most } => {
                let bound = format!(r#"expect(index, "rounds of the loop").toBeLessThanOrEqual({at_most});"#);
                let body = [vec![bound, "values.loop = { index };".to_owned()], self.steps(steps)?].concat();
                block(&format!("for (let index = 1; !({}); index++) {{", self.condition(until)?), body, "}")
            }
            Step::Check { condition, message } => {
                let message = message.as_deref().map_or_else(|| Ok(string(&workflow::heading(step))), template)?;
                vec![format!("await expect.poll(async () => {}, {message}).toBe(true);", self.condition(condition)?)]
            }
            Step::Call { workflow, with, name } => {
                let index = self.all.iter().position(|known| known.name.eq_ignore_ascii_case(workflow));
                let function = function_name(index.ok_or_else(|| Flaw::new("There is no such workflow."))?);
                let kept = name.as_ref().map(|name| format!("values[{}] = ", string(name))).unwrap_or_default();
                vec![format!("{kept}await {function}(run, depth + 1, {});", object(with)?)]
            }
            Step::Extract(_) => return Err(Flaw::new("An extraction needs Tiller. Use `for_each` over the rows.")),
            Step::Set { name, value } => vec![format!("values[{}] = {};", string(name), values::value(value)?)],
        })
    }

    fn condition(&self, condition: &Condition) -> Result<String, Flaw> {
        let Condition { state, url, title, shows, element, count, ask, value, not, any } = condition;
        if ask.is_some() {
            return Err(Flaw::new("An `ask` needs a model or a person."));
        }
        let mut parts = Vec::new();
        if let Some(state) = state {
            parts.push(
                self.condition(self.workflow.states.get(state).ok_or_else(|| Flaw::new("A state is missing."))?)?,
            );
        }
        if let Some(url) = url {
            parts.push(format!("addressFits(run.page.url(), {})", template(url)?));
        }
        if let Some(title) = title {
            parts
                .push(format!("(await run.page.title()).toLowerCase().includes(({}).toLowerCase())", template(title)?));
        }
        if let Some(text) = shows {
            parts.push(format!("{}.test(await pageText(run))", pattern(text)?));
        }
        if let Some(target) = element {
            parts.push(format!("(await findAll(run, {})).length > 0", locators::written(target)?));
        }
        if let Some(count) = count {
            let found = format!("(await count(run, {}))", locators::written(&count.of)?);
            parts.extend(count.at_least.map(|least| format!("{found} >= {least}")));
            parts.extend(count.at_most.map(|most| format!("{found} <= {most}")));
        }
        if let Some(value) = value {
            parts.push(format!("holds({})", values::term(&Term::of(value)?)?));
        }
        if let Some(not) = not {
            parts.push(format!("!({})", self.condition(not)?));
        }
        if !any.is_empty() {
            let any = any.iter().map(|condition| self.condition(condition)).collect::<Result<Lines, _>>()?;
            parts.push(format!("({})", any.join(" || ")));
        }
        Ok(parts.join(" && "))
    }
}
