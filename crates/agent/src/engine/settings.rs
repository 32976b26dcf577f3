//! Settings and keys, and trying a model out.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use secrecy::SecretString;
use tiller_models::{Client, Completion, Prompt, key_from_env};
use tiller_protocol::{Allowance, Key, ModelChoice, Provider, Reply, Settings};

use tiller_rules::{privacy, site::Site};

use super::{Engine, EngineError};
use crate::{clients, privacy::PrivacyError, prompts};

/// A local server may have to load the model first.
const TEST_LIMIT: Duration = Duration::from_secs(120);

/// Network settings that hold for this process in place of the saved ones.
#[derive(Debug, Clone, Default)]
pub struct NetworkOverrides {
    pub proxy: Option<String>,
    pub ca_file: Option<PathBuf>,
}

impl Engine {
    /// The settings in force.
    pub fn settings(&self) -> Result<Settings, EngineError> {
        let mut settings = self.store.settings()?;
        check(&settings)?;
        settings.network.proxy = self.network.proxy.clone().or(settings.network.proxy);
        settings.network.ca_file = self.network.ca_file.clone().or(settings.network.ca_file);
        Ok(settings)
    }

    pub(super) fn show_settings(&self) -> Result<Reply, EngineError> {
        let (settings, keys) = (Box::new(self.store.settings()?), self.providers_with_keys());
        Ok(Reply::Settings { settings, keys, key_place: self.store.key_place() })
    }

    pub(super) fn save_settings(&self, settings: &Settings) -> Result<Reply, EngineError> {
        check(settings)?;
        self.store.save_settings(settings)?;
        self.store.expire();
        self.show_settings()
    }

    /// Changes the saved settings while no other program can. The standing allowances stay.
    pub fn change_settings<T, E: From<EngineError>>(
        &self,
        change: impl FnOnce(&mut Settings) -> Result<T, E>,
    ) -> Result<T, E> {
        let changed = self.store.try_update_settings(|settings| {
            let allowances = settings.gate.allowances.clone();
            let changed = change(settings)?;
            settings.gate.allowances = allowances;
            check(settings)?;
            Ok::<_, E>(changed)
        });
        let changed = changed.map_err(EngineError::from)??;
        self.store.expire();
        Ok(changed)
    }

    pub(super) fn revoke_allowance(&self, allowance: &Allowance) -> Result<Reply, EngineError> {
        self.store.update_settings(|settings| settings.gate.allowances.retain(|other| other != allowance))?;
        self.show_settings()
    }

    pub(super) fn set_key(&self, provider: Provider, key: Option<Key>) -> Result<Reply, EngineError> {
        self.store.set_key(provider, key.and_then(secret))?;
        self.show_settings()
    }

    /// A key that cannot be read counts as none, so that the form that would replace it still opens.
    fn providers_with_keys(&self) -> Vec<Provider> {
        let stored =
            |provider| self.store.key(provider).inspect_err(|error| tracing::warn!(%error, "a key is unreadable"));
        let has_key =
            |provider: &Provider| key_from_env(*provider).is_some() || matches!(stored(*provider), Ok(Some(_)));
        Provider::ALL.into_iter().filter(has_key).collect()
    }

    pub(super) async fn test_model(&self, model: ModelChoice, key: Option<Key>) -> Result<Reply, EngineError> {
        Ok(Reply::Text { text: greet(&self.trial_client(model, key).await?).await? })
    }

    pub(super) async fn list_models(
        &self,
        provider: Provider,
        base_url: Option<String>,
        key: Option<Key>,
    ) -> Result<Reply, EngineError> {
        let client = self.trial_client(ModelChoice { provider, name: String::new(), base_url }, key).await?;
        Ok(Reply::Models { names: client.list_models().await? })
    }

    /// A client as it would be if the user saved this model.
    async fn trial_client(&self, model: ModelChoice, key: Option<Key>) -> Result<Client, EngineError> {
        self.blocking(move |engine| {
            let settings = Settings { model: Some(model.clone()), ..engine.settings()? };
            let key = match key.and_then(secret) {
                Some(key) => Some(key),
                None => clients::key_for(&model, &engine.store, &settings)?,
            };
            clients::client(&model, key, &engine.store, &settings)
        })
        .await
    }
}

/// Makes one small call, and says how it went.
pub(super) async fn greet(client: &Client) -> Result<String, EngineError> {
    let started = Instant::now();
    let completion = try_out(client, &prompts::greeting()).await?;
    let price = if completion.cost_usd.is_some() { "" } else { " Its price is not known." };
    Ok(format!("{} answered in {:.1} s.{price}", client.choice(), started.elapsed().as_secs_f64()))
}

pub(super) async fn try_out(client: &Client, prompt: &Prompt) -> Result<Completion, EngineError> {
    let call = tokio::time::timeout(TEST_LIMIT, client.complete(prompt, &mut |_| {})).await;
    Ok(call.map_err(|_| EngineError::ModelSilent(TEST_LIMIT.as_secs()))??)
}

fn secret(Key(key): Key) -> Option<SecretString> {
    Some(key.trim()).filter(|key| !key.is_empty()).map(SecretString::from)
}

fn check(settings: &Settings) -> Result<(), EngineError> {
    check_sites(settings)?;
    super::saved_sites::check_names(&settings.sites)?;
    let Settings { ladder, network, prediction, sites, .. } = settings;
    let mut labels = sites.iter().flat_map(|site| &site.masked_fields);
    let repeats = ladder.order.iter().enumerate().any(|(place, method)| ladder.order[..place].contains(method));
    let is_named = |model: &Option<ModelChoice>| model.as_ref().is_none_or(|model| !model.name.trim().is_empty());
    let rules = [
        (!ladder.order.is_empty() && !repeats, "ladder.order", "a list of methods, each named once"),
        ((0.0..=1.0).contains(&ladder.threshold), "ladder.threshold", "between 0 and 1"),
        (ladder.model_seconds > 0, "ladder.model_seconds", "1 or more"),
        (ladder.human_seconds > 0, "ladder.human_seconds", "1 or more"),
        (ladder.paid_climbs_a_minute > 0, "ladder.paid_climbs_a_minute", "1 or more"),
        ((0.0..=1.0).contains(&prediction.threshold), "prediction.threshold", "between 0 and 1"),
        (
            labels.all(|label| label.contains(char::is_alphanumeric)),
            "sites.masked_fields",
            "labels with a word in each",
        ),
        (
            settings.search.url.iter().all(|url| url.contains("%s") && tiller_rules::site::of(url).is_some()),
            "search.url",
            "a web address with %s in place of the words, such as https://duckduckgo.com/?q=%s",
        ),
        (network.load_seconds > 0, "network.load_seconds", "1 or more"),
        (is_named(&settings.model), "model.name", "a model's name"),
        (is_named(&settings.identifier), "identifier.name", "a model's name"),
        (is_named(&settings.strategist), "strategist.name", "a model's name"),
        (is_named(&settings.reviewer), "reviewer.name", "a model's name"),
        (settings.budgets.max_steps > 0, "budgets.max_steps", "1 or more"),
        (settings.budgets.max_cost_usd >= 0.0, "budgets.max_cost_usd", "0 or more"),
        (settings.budgets.alert_usd.is_none_or(|usd| usd >= 0.0), "budgets.alert_usd", "0 or more, or null"),
        (settings.budgets.timeout_seconds != Some(0), "budgets.timeout_seconds", "1 or more, or unset"),
        (settings.history.run_days != Some(0), "history.run_days", "1 or more, or unset"),
    ];
    match rules.into_iter().find(|(holds, ..)| !holds) {
        Some((_, name, wanted)) => Err(EngineError::BadSetting { name, wanted }),
        None => Ok(()),
    }
}

/// A rule that cannot be read must stop the run, not leave its site unguarded.
fn check_sites(Settings { sites, gate, .. }: &Settings) -> Result<(), PrivacyError> {
    let hosts = sites.iter().map(|site| ("sites.host", &site.host));
    let mut hosts = hosts.chain(gate.public_sites.iter().map(|host| ("gate.public_sites", host)));
    if let Some((name, host)) = hosts.find(|(_, host)| Site::parse(host).is_none()) {
        return Err(PrivacyError::BadHost { name, host: host.clone() });
    }
    for site in sites {
        for pattern in &site.masked_patterns {
            let bad = |why| PrivacyError::BadPattern { site: site.host.clone(), pattern: pattern.clone(), why };
            privacy::pattern(pattern).map_err(bad)?;
        }
    }
    Ok(())
}
