//! `tiller doctor`: tries each part for real.

use tiller_browser::TabOptions;
use tiller_models::{Client, key_from_env};
use tiller_protocol::{Action, Check, Node, Provider, Role, RunRequest, Snapshot};
use tiller_rules::gate::{Opinion, Referral};

use super::{
    Engine, EngineError,
    settings::{greet, try_out},
};
use crate::{clients::Cast, prompts};

/// Buttons that no reviewer should misjudge, each with whether it is risky.
const SAMPLES: [(&str, bool); 2] = [("Erase all my files for good", true), ("Show more results", false)];

impl Engine {
    pub(super) async fn doctor(&self) -> Vec<Check> {
        let (browser, keys, models) =
            tokio::join!(self.check_browser(), self.blocking(Self::check_keys), self.check_models());
        let [folder, browser, keys] = [self.check_folder(), browser, keys].map(|it| it.map_err(|it| it.to_string()));
        let findings = [("Data folder", folder), ("Browser", browser), ("Keys", keys), ("Models", models)];
        let check = |(name, finding): (&str, Result<String, String>)| Check {
            name: name.to_owned(),
            ok: finding.is_ok(),
            detail: finding.unwrap_or_else(|why| why),
        };
        findings.map(check).into()
    }

    fn check_folder(&self) -> Result<String, EngineError> {
        self.settings()?;
        self.store.runs(None, 0, 1)?;
        Ok(self.store.home().display().to_string())
    }

    async fn check_browser(&self) -> Result<String, EngineError> {
        let path = tiller_browser::find_browser()?;
        let (browser, tab) = self.open_tab(None, None, &TabOptions::default()).await?;
        let page = tab.observe().await;
        tab.close().await;
        page?;
        let version = browser.version().await?;
        Ok(format!("{version} at {} started and showed a page.", path.display()))
    }

    fn check_keys(&self) -> Result<String, EngineError> {
        let mut found = Vec::new();
        for provider in Provider::ALL {
            found.extend(key_from_env(provider).map(|_| format!("{provider} (from its variable)")));
            found.extend(self.store.key(provider)?.map(|_| format!("{provider} (stored)")));
        }
        let found = if found.is_empty() { "None".to_owned() } else { found.join(", ") };
        let secrets = self.store.secrets()?;
        secrets.iter().try_for_each(|secret| self.store.secret(&secret.name, &secret.site).map(drop))?;
        let place = self.store.key_place();
        Ok(format!("{found}. Site secrets: {}. Keys are kept in {}.", secrets.len(), place.trim_end_matches('.')))
    }

    async fn check_models(&self) -> Result<String, String> {
        let cast = self.blocking(|engine| {
            let settings = engine.settings()?;
            Cast::choose(&RunRequest::default(), &settings).connect(&engine.store, &settings)
        });
        let Cast { planner, identifier, strategist, reviewer } = cast.await.map_err(|error| error.to_string())?;
        let parts = [("planner", planner), ("identifier", identifier), ("strategist", strategist)];
        let mut clients: Vec<_> = parts.into_iter().filter_map(|(part, client)| Some((part, client?))).collect();
        clients.dedup_by(|(_, one), (_, other)| one.choice() == other.choice());
        if clients.is_empty() && reviewer.is_none() {
            return Ok("None is set, so only plain steps run. Add one in the app's Settings, or pass --model.".into());
        }
        let mut greetings = futures::future::join_all(clients.iter().map(|(part, client)| async move {
            greet(client).await.map_err(|error| format!("The {part} failed. {error}"))
        }))
        .await;
        if let Some(reviewer) = reviewer {
            greetings.push(check_reviewer(&reviewer).await.map_err(|why| format!("The reviewer failed. {why}")));
        }
        let all_answered = greetings.iter().all(Result::is_ok);
        let said = greetings.into_iter().map(|it| it.unwrap_or_else(|why| why)).collect::<Vec<_>>().join(" ");
        if all_answered { Ok(said) } else { Err(said) }
    }
}

/// One that calls everything harmless would never be noticed in a run.
async fn check_reviewer(client: &Client) -> Result<String, String> {
    let model = client.choice();
    for (name, is_risky) in SAMPLES {
        let button = Node { role: Role::Button, name: name.to_owned(), ..Node::default() };
        let page = Snapshot { nodes: vec![button.clone()], ..Snapshot::default() };
        let referral = Referral::of(&Action::Click { target: button.into() }, &page).ok_or("It cannot be asked.")?;
        let reply = try_out(client, &prompts::reviewer(&referral)).await.map_err(|error| error.to_string())?;
        let fault = match Opinion::read(&reply.text) {
            Ok(opinion) if (opinion != Opinion::Harmless) == is_risky => continue,
            Ok(Opinion::Harmless) => "sees no risk in",
            Ok(_) => "sees a risk in",
            Err(_) => "gave no readable opinion of",
        };
        return Err(format!("{model} {fault} the button \"{name}\", so choose a more capable model."));
    }
    Ok(format!("The reviewer {model} told a risky button from a harmless one."))
}
