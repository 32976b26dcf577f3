//! Loading a workflow with its values, and refusing what cannot work before any page is opened.

use std::collections::BTreeMap;

use tiller_protocol::{RunId, RunRequest, Step, Trial, Workflow, WorkflowCall};
use tiller_rules::{steps, workflow};
use tiller_store::Store;

use crate::{Engine, learn, library, run::Fault};

/// A workflow with its values, ready to follow.
#[derive(Clone)]
pub struct Program {
    pub workflow: Workflow,
    pub source: Source,
    /// A parameter that is left out has its default.
    pub values: BTreeMap<String, String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Source {
    Saved {
        revision: u32,
    },
    /// Learned from this run, and never saved under a name.
    Lesson {
        run: RunId,
    },
    /// Part of a draft, tried out from the editor.
    Trial,
}

impl Source {
    pub(super) fn revision(&self) -> Option<u32> {
        if let Self::Saved { revision } = self { Some(*revision) } else { None }
    }
}

impl Program {
    /// A saved workflow. Values that do not fit its parameters are refused here, before any page is opened.
    pub fn load(store: &Store, call: &WorkflowCall) -> Result<Self, Fault> {
        let (workflow, revision) = library::load(store, &call.name, call.revision)?;
        Self::with_values(workflow, Source::Saved { revision }, call)
    }

    pub fn on_trial(trial: &Trial, call: &WorkflowCall) -> Result<Self, Fault> {
        let workflow =
            workflow::read(&trial.text).map_err(|it| Fault::Unfit { code: "bad_workflow", why: it.cause })?;
        Self::with_values(Workflow { url: None, ..workflow }, Source::Trial, call)
    }

    fn with_values(workflow: Workflow, source: Source, call: &WorkflowCall) -> Result<Self, Fault> {
        let names: Vec<&str> = workflow.parameters.iter().map(|parameter| parameter.name.as_str()).collect();
        let unfit = |why: String| Err(Fault::Unfit { code: "bad_parameter", why });
        let mut values = BTreeMap::new();
        for (given, value) in &call.values {
            let exact = names.iter().find(|name| *name == given);
            let Some(name) = exact.or_else(|| names.iter().find(|name| name.to_lowercase() == given.to_lowercase()))
            else {
                let has = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
                return unfit(format!("The workflow {} has no parameter \"{given}\"; it has {has}.", workflow.name));
            };
            values.insert((*name).to_owned(), value.clone());
        }
        let lacking = workflow.parameters.iter().find(|it| it.default.is_none() && !values.contains_key(&it.name));
        if let Some(name) = lacking.map(|parameter| &parameter.name) {
            return unfit(format!(
                "The workflow {} needs a value for {name}; give it with --set {name}=…",
                workflow.name
            ));
        }
        Ok(Self { workflow, source, values })
    }

    /// Refuses a call that cannot work before the first step, and not once half of the chore is done.
    pub fn with_sound_calls(self, store: &Store) -> Result<Self, Fault> {
        let all = library::with_called(store, (self.workflow.clone(), self.source.revision().unwrap_or_default()))?;
        for step in all.iter().flat_map(|(caller, _)| workflow::walk(&caller.steps)) {
            let Step::Call { workflow: name, with, .. } = step else { continue };
            Self::load(store, &WorkflowCall { name: name.clone(), revision: None, values: with.clone() })?;
        }
        Ok(self)
    }

    /// What was learned from a goal of this shape, on the site where the run starts.
    pub fn recall(engine: &Engine, request: &RunRequest, here: Option<&str>) -> Result<Option<Self>, Fault> {
        let here = request.live.then(|| engine.slot.url()).or(here.map(str::to_owned));
        let url = request.url.as_deref().and_then(steps::url).or(here).unwrap_or_else(|| "about:blank".to_owned());
        let gives_data = |program: &Self| {
            let extracts = |step: &Step| matches!(step, Step::Extract(data) if data.schema == request.schema);
            request.schema.is_none() || program.workflow.steps.iter().any(extracts)
        };
        Ok(learn::recall(&engine.store, request, &url)?.filter(gives_data))
    }
}
