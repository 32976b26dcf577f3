//! The prompts in `assets/prompts`, filled in.
//!
//! Above a file's `---` line is the system prompt, which never varies, so that providers can cache it. Below it is the
//! template of the message.

mod schemas;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use minijinja::{Environment, Value, context};
use serde::Serialize;
use tiller_models::{Message, Prompt};
use tiller_protocol::{Snapshot, Target};
use tiller_rules::{gate::Referral, locate::Candidate, privacy, reply, view};

use crate::{
    learn::Hints,
    run::{Memo, Run},
    vision::Picture,
};

macro_rules! asset {
    ($name:literal) => {
        include_str!(concat!("../../../../assets/prompts/", $name, ".md"))
    };
}

// Declared below the macro, which it uses.
pub mod replay;

static TEMPLATES: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut templates = Environment::new();
    templates.set_trim_blocks(true);
    templates.add_template("scene", asset!("scene")).expect("the snapshot tests render every prompt");
    templates
});

/// All that the planner, the verifier and the strategist know of a run.
#[derive(Serialize)]
pub struct Scene {
    goal: String,
    today: String,
    files: Vec<String>,
    wants_data: bool,
    secrets: Vec<String>,
    hints: Hints,
    memo: Memo,
    data: String,
    page: String,
}

impl Scene {
    pub fn of(run: &Run) -> Self {
        let names = run.request.files.iter().filter_map(|file| file.file_name());
        Self {
            goal: run.request.goal.clone(),
            today: jiff::Zoned::now().strftime("%A %Y-%m-%d").to_string(),
            files: names.map(|name| name.to_string_lossy().into_owned()).collect(),
            wants_data: run.schema.is_some(),
            secrets: run.secret_names().iter().map(|name| privacy::reference(name)).collect(),
            hints: run.hints(),
            memo: run.trace.memo(&run.journal.mask()),
            data: run.harvest.excerpt(2000),
            page: view::observation(&run.page),
        }
    }
}

/// A `done` that the page's text did not bear out.
#[derive(Serialize)]
pub struct Claim<'a> {
    pub answer: &'a str,
    pub evidence: &'a str,
    pub doubt: &'a str,
}

/// What to extract.
#[derive(Serialize)]
pub struct Order {
    pub goal: String,
    pub what: String,
    pub rules: Option<String>,
    pub schema: Option<String>,
    pub so_far: String,
}

pub fn planner(scene: &Scene, picture: Option<Picture>) -> Prompt {
    let prompt = fill(asset!("planner"), context! { scene, picture => picture.is_some() }, picture, 2000);
    Prompt { schema: Some(reply::plan_schema()), ..prompt }
}

pub fn identifier(action: &str, target: &Target, page: &Snapshot, shortlist: &[Candidate]) -> Prompt {
    let candidates: Vec<String> = shortlist.iter().map(|candidate| view::defuse(&candidate.to_string())).collect();
    let title = view::defuse(&format!("{:.200}", page.title));
    let values = context! { action, target => target.to_string(), title, candidates };
    Prompt { schema: Some(schemas::identifier()), ..fill(asset!("identifier"), values, None, 200) }
}

pub fn pointer(targets: &[String], picture: &Picture) -> Prompt {
    let values = context! { targets, width => picture.grid.width, height => picture.grid.height };
    Prompt { schema: Some(schemas::pointer()), ..fill(asset!("pointer"), values, Some(picture.clone()), 500) }
}

pub fn verifier(scene: &Scene, claim: &Claim<'_>, picture: Option<Picture>) -> Prompt {
    let prompt = fill(asset!("verifier"), context! { scene, claim, picture => picture.is_some() }, picture, 400);
    Prompt { schema: Some(schemas::verifier()), ..prompt }
}

pub fn strategist(scene: &Scene, trouble: &str, similar: &[String]) -> Prompt {
    let prompt = fill(asset!("strategist"), context! { scene, trouble, similar }, None, 1000);
    Prompt { schema: Some(schemas::strategist()), ..prompt }
}

/// What the gate's reviewer is asked.
pub fn reviewer(referral: &Referral) -> Prompt {
    Prompt { schema: Some(schemas::reviewer()), ..fill(asset!("reviewer"), context! { referral }, None, 200) }
}

/// The user's schema is only quoted: few servers take all of JSON Schema, and the reply is validated anyway.
pub fn extractor(order: &Order, text: &str, (part, parts): (usize, usize), picture: Option<Picture>) -> Prompt {
    fill(asset!("extractor"), context! { order, text, part, parts, picture => picture.is_some() }, picture, 8000)
}

pub fn again(complaint: &str) -> Message {
    Message::user(render(asset!("again"), context! { complaint }))
}

pub fn greeting() -> Prompt {
    fill(asset!("greeting"), context! {}, None, 20)
}

fn fill(file: &str, values: Value, picture: Option<Picture>, max_output_tokens: u32) -> Prompt {
    let (system, template) = file.split_once("\n---").unwrap_or(("", file));
    let message =
        Message { images: picture.into_iter().map(|it| it.jpeg).collect(), ..Message::user(render(template, values)) };
    Prompt { system: system.trim().to_owned(), messages: vec![message], schema: None, max_output_tokens }
}

fn render(template: &str, values: Value) -> String {
    TEMPLATES.render_str(template, values).expect("the snapshot tests render every prompt").trim().to_owned()
}
