//! The shape of the YAML. These doc comments are the descriptions in the published JSON Schema.

use schemars::{JsonSchema, Schema};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tiller_protocol::{Effect, Fingerprint, LearnedTable, Method, Risk};

use super::yaml::{At, Either, Entries, Text};

pub(super) type Steps = Vec<At<Either<StepKeys>>>;
pub(super) type Test = At<Either<ConditionKeys>>;

/// The key that makes each kind of step, the keys that it needs, and the others that it may have.
pub(super) const KINDS: [(&str, &[&str], &[&str]); 8] = [
    ("do", &[], &["element", "to", "effect", "risk", "ladder", "retry", "save_as", "drift", "picture"]),
    ("if", &["then"], &["else"]),
    ("for_each", &["steps"], &["rows", "in", "at_most"]),
    ("repeat", &["until", "at_most"], &[]),
    ("check", &[], &["message"]),
    ("call", &[], &["with", "as"]),
    ("extract", &[], &["as", "schema", "rules", "learned"]),
    ("set", &[], &[]),
];

/// A chore that Tiller replays. Its texts may hold templates such as `{{ name }}`.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Tiller workflow")]
pub(super) struct File {
    /// The version of the file format.
    #[schemars(range(min = 1, max = super::FORMAT))]
    pub format: u32,
    pub name: Text,
    /// The goal that it meets, with its parameters as templates. A goal of this shape replays it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<Text>,
    /// The start page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<Text>,
    /// Each with its default, or with nothing if it must be given.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<Entries<Either<Unquoted>>>")]
    pub parameters: Option<Entries<At<Either<ParameterKeys>>>>,
    /// Conditions with names.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub states: Option<Entries<Test>>,
    /// Each is a plain step such as `click "Save"`, or a map.
    pub steps: Steps,
    /// What the run gives back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outputs: Option<Entries<Text>>,
}

/// A value that is given when the workflow is run.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Parameter")]
pub(super) struct ParameterKeys {
    /// The field's label on the page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<Text>,
    /// Plain text, not a template.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default: Option<Text>,
    /// Its value names a file to upload.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<bool>,
}

/// For the schema: a parameter may also be an unquoted default, or empty.
struct Unquoted;

impl JsonSchema for Unquoted {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Unquoted".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> Schema {
        let long = generator.subschema_for::<ParameterKeys>();
        schemars::json_schema!({ "anyOf": [{ "type": ["number", "boolean", "null"] }, long] })
    }
}

/// A step with more to say than one line can.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Step", transform = of_one_kind)]
pub(super) struct StepKeys {
    /// A plain step.
    #[serde(rename = "do", skip_serializing_if = "Option::is_none")]
    pub step: Option<Text>,
    /// The element as it was recorded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub element: Option<At<Fingerprint>>,
    /// Where a drag ends.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<At<Fingerprint>>,
    /// The sign that the step worked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effect: Option<At<Effect>>,
    /// What the gate asked about when it was recorded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub risk: Option<Risk>,
    /// The methods that this step may use, in order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ladder: Option<At<Vec<Method>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub retry: Option<At<RetryKeys>>,
    /// The file name for what the step downloads.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub save_as: Option<Text>,
    /// Reports a change when more than this share of the page, from 0 to 1, looks unlike `picture`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drift: Option<At<f64>>,
    /// How the page looked after the step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picture: Option<String>,
    /// A state's name, or a condition.
    #[serde(rename = "if", skip_serializing_if = "Option::is_none")]
    pub condition: Option<Test>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub then: Option<Steps>,
    #[serde(rename = "else", skip_serializing_if = "Option::is_none")]
    pub otherwise: Option<Steps>,
    /// The name that each item has in `steps`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub for_each: Option<Text>,
    /// A target that names a table or a list.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rows: Option<Text>,
    /// A list, or an expression that gives one.
    #[serde(rename = "in", skip_serializing_if = "Option::is_none")]
    pub list: Option<At<Either<Vec<Text>>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repeat: Option<Steps>,
    /// Looked at before each round.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub until: Option<Test>,
    /// The most rounds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_most: Option<At<u32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<Steps>,
    /// Fails the run unless it holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub check: Option<Test>,
    /// What a failed check says.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<Text>,
    /// Another workflow's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub call: Option<Text>,
    /// The called workflow's parameters.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub with: Option<Entries<Text>>,
    /// What to read from the page, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extract: Option<Text>,
    /// The name that takes the data, or the called workflow's outputs.
    #[serde(rename = "as", skip_serializing_if = "Option::is_none")]
    pub name: Option<Text>,
    /// A JSON Schema for the data.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub schema: Option<At<Value>>,
    /// Written rules for the model.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<Text>,
    /// How to read the data with no model.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub learned: Option<LearnedTable>,
    /// Names, and their new values.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub set: Option<Entries<Text>>,
}

impl StepKeys {
    /// The keys that the file gives.
    pub fn given(&self) -> Vec<&'static str> {
        macro_rules! given {
            ($($field:ident $key:literal),*) => {{
                let Self { $($field),* } = self;
                [$($field.is_some().then_some($key)),*].into_iter().flatten().collect()
            }};
        }
        given! {
            step "do", element "element", to "to", effect "effect", risk "risk", ladder "ladder", retry "retry",
            save_as "save_as", drift "drift", picture "picture", condition "if", then "then", otherwise "else",
            for_each "for_each", rows "rows", list "in", repeat "repeat", until "until", at_most "at_most",
            steps "steps", check "check", message "message", call "call", with "with", extract "extract", name "as",
            schema "schema", rules "rules", learned "learned", set "set"
        }
    }
}

fn of_one_kind(schema: &mut Schema) {
    let kinds = KINDS.map(|(kind, needed, optional)| {
        let required = [&[kind], needed].concat();
        json!({ "required": required, "propertyNames": { "enum": ([&required, optional].concat()) } })
    });
    schema.insert("oneOf".to_owned(), json!(kinds));
}

/// When and how a step is tried again.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Retry")]
pub(super) struct RetryKeys {
    /// `missing`, `no_effect`, `error`, or `{shows: TEXT}`. With none, any failure.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub on: Option<Vec<At<Either<Shows>>>>,
    /// The seconds to wait before each further try.
    pub delays: Vec<f64>,
    /// Looked at before each further try. If it holds, the step has worked after all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unless: Option<Test>,
    /// Steps that bring the page back to where the step can be tried.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<Steps>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub then: Option<Then>,
}

/// Text on the page that means a failure.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Shows")]
pub(super) struct Shows {
    pub shows: Text,
}

/// What follows when the tries are used up.
#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Then {
    Strategist,
    Human,
    Skip,
    Fail,
}

/// Holds when every part that is given holds.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Condition", extend("minProperties" = 1))]
pub(super) struct ConditionKeys {
    /// One of `states`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<Text>,
    /// Part of the address. `*` stands for anything.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<Text>,
    /// Part of the title.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<Text>,
    /// Text on the page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shows: Option<Text>,
    /// A target that is on the page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub element: Option<Text>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<CountKeys>,
    /// A yes-or-no question about the page, for the model or the user.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ask: Option<Text>,
    /// An expression such as `total > 100`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<Text>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub not: Option<Test>,
    /// At least one of these holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub any: Option<Vec<Test>>,
}

/// How many elements fit a target.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Count")]
pub(super) struct CountKeys {
    pub of: Text,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_least: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_most: Option<u32>,
}
