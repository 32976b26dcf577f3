//! Which model plays which part, on which server, with which key.

use std::sync::Arc;

use secrecy::SecretString;
use tiller_models::{Client, Prices, key_from_env};
use tiller_protocol::{ModelChoice, Provider, RunRequest, Settings};
use tiller_store::Store;

use crate::EngineError;

/// The user's own prices, in the data folder.
const PRICES: &str = "prices.json";

/// The models of one run.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Cast<M> {
    /// Also verifies, extracts and looks at screenshots.
    pub planner: Option<M>,
    pub identifier: Option<M>,
    pub strategist: Option<M>,
    pub reviewer: Option<M>,
}

impl Cast<ModelChoice> {
    pub fn choose(request: &RunRequest, settings: &Settings) -> Self {
        // A model named with no address is on the server that the settings give for its provider.
        let at_home = |choice: &ModelChoice| {
            let saved = || saved_servers(settings, choice.provider).next().flatten().map(str::to_owned);
            ModelChoice { base_url: choice.base_url.clone().or_else(saved), ..choice.clone() }
        };
        let planner = request.model.as_ref().map(at_home).or_else(|| settings.model.clone());
        let planner =
            planner.map(|choice| ModelChoice { base_url: request.base_url.clone().or(choice.base_url), ..choice });
        let beside_planner = |choice: &ModelChoice| match &planner {
            Some(planner) if planner.provider == choice.provider && choice.base_url.is_none() => {
                ModelChoice { base_url: planner.base_url.clone(), ..choice.clone() }
            }
            _ => at_home(choice),
        };
        // A model that the settings give this very part keeps its own server.
        let helper = |asked: &Option<ModelChoice>, saved: &Option<ModelChoice>| {
            let is_saved = |asked: &ModelChoice| {
                let is_same = |it: &ModelChoice| it.provider == asked.provider && it.name == asked.name;
                request.base_url.is_none() && asked.base_url.is_none() && saved.as_ref().is_some_and(is_same)
            };
            asked.as_ref().filter(|asked| !is_saved(asked)).map(beside_planner).or_else(|| saved.clone())
        };
        let reviewer = helper(&request.reviewer, &settings.reviewer);
        if request.plain == Some(true) {
            // A session's plain steps are a model's.
            let reviewer = reviewer.filter(|_| request.session.is_some());
            return Self { planner: None, identifier: None, strategist: None, reviewer };
        }
        let identifier = helper(&request.identifier, &settings.identifier);
        let identify = request.identify.unwrap_or(settings.ladder.identify);
        Self {
            identifier: identifier.or_else(|| planner.clone()).filter(|_| identify),
            strategist: helper(&request.strategist, &settings.strategist),
            reviewer,
            planner,
        }
    }

    /// Blocks, since the keychain may.
    pub fn connect(&self, store: &Store, settings: &Settings) -> Result<Cast<Arc<Client>>, EngineError> {
        let connect = |choice: &Option<ModelChoice>| {
            let connected =
                choice.as_ref().map(|choice| client(choice, key_for(choice, store, settings)?, store, settings));
            connected.map(|client| client.map(Arc::new)).transpose()
        };
        let planner = connect(&self.planner)?;
        // One client remembers what its server refuses, so it is shared where it can be.
        let identifier = if self.identifier == self.planner { planner.clone() } else { connect(&self.identifier)? };
        Ok(Cast { planner, identifier, strategist: connect(&self.strategist)?, reviewer: connect(&self.reviewer)? })
    }
}

pub fn client(
    choice: &ModelChoice,
    key: Option<SecretString>,
    store: &Store,
    settings: &Settings,
) -> Result<Client, EngineError> {
    let prices = Prices::load(&store.home().join(PRICES))?;
    Ok(Client::new(choice.clone(), key, &prices, &settings.network)?)
}

/// A stored key goes only to a server that the settings name. The provider's variable goes wherever the user points it,
/// but yields to a key that was stored for that very server.
pub fn key_for(choice: &ModelChoice, store: &Store, settings: &Settings) -> Result<Option<SecretString>, EngineError> {
    let variable = key_from_env(choice.provider);
    if !is_saved_server(choice, settings) || (variable.is_some() && choice.base_url.is_none()) {
        return Ok(variable);
    }
    Ok(store.key(choice.provider)?.or(variable))
}

fn is_saved_server(choice: &ModelChoice, settings: &Settings) -> bool {
    let address = |url: Option<&str>| url.map(|url| url.trim().trim_end_matches('/').to_owned());
    let mut saved = saved_servers(settings, choice.provider).map(address).peekable();
    let wanted = address(choice.base_url.as_deref());
    if saved.peek().is_none() { wanted.is_none() } else { saved.any(|server| server == wanted) }
}

/// `None` is the provider's usual address.
fn saved_servers(settings: &Settings, provider: Provider) -> impl Iterator<Item = Option<&str>> {
    let choices =
        [&settings.model, &settings.identifier, &settings.strategist, &settings.reviewer].into_iter().flatten();
    choices.filter(move |choice| choice.provider == provider).map(|choice| choice.base_url.as_deref())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn model(provider: Provider, base_url: Option<&str>) -> ModelChoice {
        ModelChoice { provider, name: "m".into(), base_url: base_url.map(str::to_owned) }
    }

    fn saved(base_url: Option<&str>) -> Settings {
        Settings { model: Some(model(Provider::OpenAi, base_url)), ..Settings::default() }
    }

    #[test]
    fn a_stored_key_belongs_to_the_saved_server_alone() {
        let (ours, theirs) = (Some("http://ours.test/v1"), Some("http://theirs.test/v1"));
        let goes = |to, settings: &Settings| is_saved_server(&model(Provider::OpenAi, to), settings);
        assert!(goes(Some("http://ours.test/v1/"), &saved(ours)));
        assert!(goes(None, &Settings::default()));
        assert!(!goes(theirs, &saved(ours)));
        assert!(!goes(None, &saved(ours)));
        assert!(!goes(theirs, &saved(None)));
        assert!(!goes(theirs, &Settings::default()));
    }

    #[test]
    fn a_saved_address_serves_its_own_provider_alone() {
        let settings = saved(Some("http://ours.test/v1"));
        let planner = |provider| {
            let request = RunRequest { model: Some(model(provider, None)), ..RunRequest::default() };
            Cast::choose(&request, &settings).planner.unwrap().base_url
        };
        assert_eq!(planner(Provider::OpenAi).as_deref(), Some("http://ours.test/v1"));
        assert_eq!(planner(Provider::Anthropic), None);
    }

    #[test]
    fn a_helper_that_is_named_as_it_is_saved_keeps_its_server() {
        let (planners, own) = (Some("http://planner.test"), Some("http://own.test"));
        let helper = Some(model(Provider::OpenAi, own));
        let settings =
            Settings { identifier: helper.clone(), strategist: helper.clone(), reviewer: helper, ..saved(planners) };
        let servers = |name: &str, base_url: Option<&str>| {
            let named = Some(ModelChoice { name: name.into(), ..model(Provider::OpenAi, None) });
            let request = RunRequest {
                base_url: base_url.map(str::to_owned),
                identifier: named.clone(),
                strategist: named.clone(),
                reviewer: named,
                ..RunRequest::default()
            };
            let cast = Cast::choose(&request, &settings);
            [cast.identifier, cast.strategist, cast.reviewer].map(|choice| choice.unwrap().base_url.unwrap())
        };
        assert_eq!(servers("m", None), ["http://own.test"; 3]);
        assert_eq!(servers("another", None), ["http://planner.test"; 3]);
        assert_eq!(servers("m", Some("http://given.test")), ["http://given.test"; 3]);
    }

    #[test]
    fn the_base_url_reaches_helpers_of_the_same_provider() {
        let request = RunRequest {
            model: Some(model(Provider::OpenAi, None)),
            base_url: Some("http://given.test".into()),
            identifier: Some(model(Provider::OpenAi, None)),
            strategist: Some(model(Provider::Gemini, None)),
            ..RunRequest::default()
        };
        let cast = Cast::choose(&request, &Settings::default());
        assert_eq!(cast.identifier.unwrap().base_url.as_deref(), Some("http://given.test"));
        assert_eq!(cast.strategist.unwrap().base_url, None);
    }
}
