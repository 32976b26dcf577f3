//! The tools: their names and schemas, and reading their arguments.

use std::collections::BTreeMap;

use rmcp::model::{JsonObject, Tool, ToolAnnotations};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};
use tiller_protocol::{ParameterSummary, SessionCall, WorkflowCall, WorkflowSummary};

use super::McpError;

const BUILT_IN: [&str; 3] = ["observe", "act", "run"];
/// Providers take 64 characters, and clients put the server's name in front.
const LONGEST_NAME: usize = 48;
const LONGEST_STEM: usize = 28;

/// What a tool call asks for.
pub enum Wish {
    Look,
    Call(SessionCall),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Observe {
    url: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Act {
    steps: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Run {
    goal: String,
    url: Option<String>,
}

impl Wish {
    /// `None` if the tool is not one of Tiller's own.
    pub fn built_in(tool: &str, arguments: &JsonObject) -> Option<Result<Self, McpError>> {
        Some(match tool {
            "observe" => read(arguments).map(|Observe { url }| {
                url.filter(|url| !url.trim().is_empty()).map_or(Self::Look, |url| Self::Call(SessionCall::Open { url }))
            }),
            "act" => read(arguments).map(|Act { steps }| Self::Call(SessionCall::Act { steps })),
            "run" => read(arguments).map(|Run { goal, url }| Self::Call(SessionCall::Run { goal, url })),
            _ => return None,
        })
    }

    pub fn workflow(tool: &str, mut arguments: JsonObject, workflows: &[WorkflowSummary]) -> Result<Self, McpError> {
        let workflow = workflows.iter().find(|workflow| tool_name(workflow) == tool);
        let workflow = workflow.ok_or_else(|| McpError::NoSuchTool(format!("{tool:.80}")))?;
        let names: Vec<String> = workflow.parameters.iter().map(argument_name).collect();
        if let Some(unknown) = arguments.keys().find(|given| !names.contains(given)) {
            let has = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
            return Err(McpError::Arguments(format!("it has no parameter `{unknown:.80}`; it has {has}")));
        }
        let mut values = BTreeMap::new();
        for (parameter, name) in workflow.parameters.iter().zip(names) {
            let value = match arguments.remove(&name).unwrap_or_default() {
                Value::Null if parameter.default.is_some() => continue,
                Value::Null => return Err(McpError::Arguments(format!("`{name}` needs a value"))),
                Value::String(text) => text,
                value @ (Value::Number(_) | Value::Bool(_)) => value.to_string(),
                _ => return Err(McpError::Arguments(format!("`{name}` must be text"))),
            };
            values.insert(parameter.name.clone(), value);
        }
        let workflow = WorkflowCall { name: workflow.name.clone(), revision: None, values };
        Ok(Self::Call(SessionCall::Workflow { workflow }))
    }
}

fn read<T: DeserializeOwned>(arguments: &JsonObject) -> Result<T, McpError> {
    T::deserialize(Value::Object(arguments.clone()))
        .map_err(|error| McpError::Arguments(format!("{:.300}", error.to_string())))
}

pub fn all(workflows: &[WorkflowSummary]) -> Vec<Tool> {
    let url = |what| Argument::text("url", what, false);
    let built_in = [
        tool("observe", include_str!("../../../../assets/mcp/observe.txt"), [url("An address to open first")])
            .with_title("Observe the page")
            .with_annotations(ToolAnnotations::new().destructive(false)),
        tool(
            "act",
            include_str!("../../../../assets/mcp/act.txt"),
            [Argument::text("steps", "Plain steps, one a line", true)],
        )
        .with_title("Take steps"),
        tool(
            "run",
            include_str!("../../../../assets/mcp/run.txt"),
            [Argument::text("goal", "What to do or find out", true), url("Where to start, if not on the open page")],
        )
        .with_title("Run a goal"),
    ];
    built_in.into_iter().chain(workflows.iter().map(workflow_tool)).collect()
}

fn workflow_tool(workflow: &WorkflowSummary) -> Tool {
    let mut description = format!("Replays the user's saved workflow {:?} in the browser's tab.", workflow.name);
    description.extend(workflow.goal.iter().map(|goal| format!(" Its goal: {goal:.600}")));
    let argument = |parameter: &ParameterSummary| {
        let mut what = parameter.label.clone();
        what.extend(parameter.file.then_some(": the name of a file that the user gave with --file"));
        let default = parameter.default.clone().filter(|_| !parameter.password);
        Argument { default, ..Argument::text(&argument_name(parameter), &what, parameter.default.is_none()) }
    };
    tool(&tool_name(workflow), &description, workflow.parameters.iter().map(argument)).with_title(workflow.name.clone())
}

struct Argument {
    name: String,
    description: String,
    required: bool,
    default: Option<String>,
}

impl Argument {
    fn text(name: &str, description: &str, required: bool) -> Self {
        Self { name: name.to_owned(), description: description.to_owned(), required, default: None }
    }
}

fn tool(name: &str, description: &str, arguments: impl IntoIterator<Item = Argument>) -> Tool {
    let (mut properties, mut needed) = (JsonObject::new(), Vec::new());
    for Argument { name, description, required, default } in arguments {
        let mut property = json!({ "type": "string", "description": description });
        if let Some(default) = default {
            property["default"] = default.into();
        }
        needed.extend(required.then(|| name.clone()));
        properties.insert(name, property);
    }
    let schema = [
        ("type", json!("object")),
        ("properties", properties.into()),
        ("required", needed.into()),
        ("additionalProperties", false.into()),
    ];
    let schema: JsonObject = schema.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
    Tool::new(name.to_owned(), description.trim_end().to_owned(), schema)
}

fn tool_name(workflow: &WorkflowSummary) -> String {
    safe_name(&workflow.name, "workflow_", &BUILT_IN)
}

fn argument_name(parameter: &ParameterSummary) -> String {
    safe_name(&parameter.name, "parameter_", &[])
}

/// The name itself if every client takes it, else one made from it alone: another's coming or going never changes it.
fn safe_name(name: &str, prefix: &str, taken: &[&str]) -> String {
    let is_safe = |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '_' | '-');
    let fits = name.len() <= LONGEST_NAME && name.starts_with(|first: char| first.is_ascii_alphabetic());
    if fits && name.chars().all(is_safe) && !name.starts_with(prefix) && !taken.contains(&name) {
        return name.to_owned();
    }
    let words: Vec<&str> = name.split(|letter| !is_safe(letter)).filter(|word| !word.is_empty()).collect();
    // FNV-1a. The standard library's hash may change from one release to the next.
    let hash = name.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    format!("{prefix}{:.LONGEST_STEM$}_{hash:08x}", words.join("_"))
}
