//! What a run sees of a page, and what it tells a model.

use std::collections::HashSet;

use tiller_browser::ActError;
use tiller_models::Prompt;
use tiller_protocol::{Node, Outcome, Settings, Snapshot};
use tiller_rules::{
    learn::ByHand,
    passwords,
    privacy::{Mask, Veil},
    reply::Move,
    site,
};

use super::{
    Privacy,
    echoes::Echoes,
    secrets::{Vaulted, covers},
};
use crate::{
    Engine, EngineError,
    run::{Fault, Run},
};

/// How many masked addresses can be opened again.
const ADDRESSES_KEPT: usize = 100;

impl Engine {
    /// [`Run::veil`], outside a run.
    pub(crate) async fn veil(&self, mut page: Snapshot) -> Result<Snapshot, EngineError> {
        let mut veil = Veil::new(&self.settings()?.sites);
        self.readable_secrets().await?.masks.into_iter().for_each(|(site, mask)| veil.hide_secret(site, mask));
        veil.hide(&Echoes::load(&self.store)?.find(&page));
        veil.cover(&mut page);
        Ok(page)
    }

    /// Masks every secret, for text that no run's journal sees.
    pub(crate) async fn mask(&self) -> Result<Mask, EngineError> {
        let mut all = Mask::default();
        for (_, mask) in self.readable_secrets().await?.masks {
            all.join(&mask);
        }
        Ok(all)
    }

    /// All that would be masked on any of these pages. `None` if some secret cannot be read.
    pub(crate) async fn mask_for(&self, pages: Vec<Snapshot>) -> Result<Option<Mask>, EngineError> {
        let Vaulted { masks, trouble: None, .. } = self.readable_secrets().await? else { return Ok(None) };
        let (mut veil, mut echoes) = (Veil::new(&self.settings()?.sites), Echoes::load(&self.store)?);
        masks.into_iter().for_each(|(site, mask)| veil.hide_secret(site, mask));
        let mut all = Mask::default();
        for mut page in pages {
            veil.hide(&echoes.find(&page));
            all.join(&veil.cover(&mut page).mask);
        }
        Ok(Some(all))
    }

    async fn readable_secrets(&self) -> Result<Vaulted, EngineError> {
        let vaulted = self.vaulted().await?;
        vaulted.trouble.iter().for_each(|error| tracing::warn!(%error, "some secrets cannot be masked"));
        Ok(vaulted)
    }
}

impl Privacy {
    /// Reads the secrets and the sites' rules afresh, and keeps what has been hidden in the tab so far. Gives the reason
    /// if some secrets cannot be masked.
    pub async fn renew(&mut self, engine: &Engine, settings: &Settings) -> Result<Option<EngineError>, EngineError> {
        let Vaulted { secrets, masks, trouble } = engine.vaulted().await?;
        let (mut veil, echoes) = (Veil::new(&settings.sites), Echoes::load(&engine.store)?);
        masks.into_iter().for_each(|(site, mask)| veil.hide_secret(site, mask));
        let earlier = std::mem::take(self);
        veil.go_on_from(earlier.veil);
        *self = Self { veil, secrets, echoes, visited: earlier.visited, ..Self::default() };
        Ok(trouble)
    }

    pub fn cover(&mut self, page: &mut Snapshot) {
        self.veil.hide(&self.echoes.find(page));
        let real = page.url.clone();
        self.covered = self.veil.cover(page);
        if page.url != real && self.visited.back().is_none_or(|(_, last)| *last != real) {
            self.visited.push_back((page.url.clone(), real));
            self.visited.drain(..self.visited.len().saturating_sub(ADDRESSES_KEPT));
        }
    }

    /// Whether the value is taken out of every snapshot.
    pub fn veils(&self, value: &str) -> bool {
        self.veil.mask().has(value)
    }

    pub fn forget_fields(&mut self) {
        self.veil.forget_fields();
    }
}

impl Run {
    /// Called once, before the start page is opened.
    pub async fn prepare_privacy(&mut self) -> Result<(), Fault> {
        if let Some(error) = self.privacy.renew(&self.engine, &self.settings).await? {
            self.journal.notice(format!("Some secrets cannot be masked in this run. {error}"))?;
        }
        self.journal.conceal(self.privacy.veil.mask())?;
        self.album.keep_pictures(self.settings.history.screenshot_days != Some(0));
        if self.request.live {
            self.store.expire_screenshots();
        }

        let request = &self.request;
        self.privacy.open_ended = self.script.is_none() && request.workflow.is_none() && request.predict.is_none();
        if self.privacy.open_ended && !passwords::spotted(&request.goal).is_empty() {
            let site = request.url.as_deref().and_then(site::of).unwrap_or_else(|| "HOST".to_owned());
            self.journal.notice(format!(
                "The goal seems to hold a password, and the model is sent the goal as it is. To keep it from the model, \
                 run `tiller secret set password --site {site}` and write {{{{secret:password}}}} in its place."
            ))?;
        }
        let earlier = self.earlier_runs()?;
        self.inherit_clearance(&earlier);
        self.inherit_visits(&earlier)
    }

    /// Every snapshot passes here before anything else sees it.
    pub async fn veil(&mut self, mut page: Snapshot) -> Result<Snapshot, Fault> {
        self.note_visits(&page)?;
        self.weigh_passwords();
        let privacy = &mut self.privacy;
        privacy.cover(&mut page);
        self.album.shade(&privacy.veil, &privacy.covered, &page);
        self.journal.conceal(&privacy.covered.mask)?;
        Ok(page)
    }

    /// For a password that no model had a hand in, which can go into the veil at once.
    pub fn hide_users_password(&mut self, password: &str) -> Result<(), Fault> {
        self.journal.hide(password)?;
        self.privacy.veil.hide(&self.journal.mask().only(|known| known == password.trim()));
        Ok(())
    }

    /// Puts the journal's new passwords in the veil, unless a model may have made them up.
    pub(super) fn weigh_passwords(&mut self) {
        let all = self.journal.passwords();
        let Some(new) = all.get(self.privacy.weighed..).filter(|new| !new.is_empty()) else { return };
        let by_model = self.is_led_by_model();
        let goal = self.journal.users_words();
        let named: HashSet<String> = passwords::spotted(&goal).into_iter().map(|(_, password)| password).collect();
        // One word of the user's with letters and digits in it is nothing that the gate goes by.
        let is_users = |password: &str| {
            let has = |test: fn(char) -> bool| password.contains(test);
            named.contains(password)
                || (goal.contains(password)
                    && has(char::is_numeric)
                    && has(char::is_alphabetic)
                    && !has(char::is_whitespace))
        };
        let is_trusted = |known: &str| new.iter().any(|it| it.trim() == known && (!by_model || is_users(it)));
        self.privacy.veil.hide(&self.journal.mask().only(is_trusted));
        self.privacy.weighed = all.len();
    }

    /// For after the page has been observed again, so that what it now hides is known.
    pub fn veil_outcome(&self, mut outcome: Outcome) -> Outcome {
        let mut covered = self.privacy.covered.clone();
        covered.mask.join(self.privacy.veil.mask());
        covered.cover_outcome(&mut outcome, self.privacy.typed_hidden);
        outcome
    }

    /// A list whose value is hidden does not tell its options either.
    pub fn veil_refusal(&self, mut error: ActError) -> ActError {
        if let ActError::NoOption { offered: options, .. } | ActError::SeveralOptions { fitting: options, .. } =
            &mut error
            && self.privacy.typed_hidden
        {
            options.clear();
        }
        error
    }

    /// For a node that comes from the browser and not from the run's snapshot.
    pub fn veil_node(&self, mut node: Node) -> Node {
        if let Some(veiled) = self.page.node(node.id) {
            return veiled.clone();
        }
        self.privacy.covered.cover_node(&mut node);
        node
    }

    /// Text as the run's snapshots would have it.
    pub fn veil_text(&self, text: &str) -> String {
        self.privacy.covered.mask.text(text)
    }

    /// The move with the words that must match the page masked as the page's are.
    pub fn veil_move(&self, next: &Move) -> Move {
        match next {
            Move::Act(action) => Move::Act(self.privacy.covered.cover_action(action)),
            other => other.clone(),
        }
    }

    /// What the user typed into a hidden field is masked in their step, and from then on wherever it shows.
    pub fn veil_by_hand(&mut self, step: &mut ByHand) -> Result<(), Fault> {
        let typed = Mask::of(step.seal(&mut self.privacy.veil));
        self.privacy.veil.hide(&typed);
        Ok(self.journal.conceal(&typed)?)
    }

    /// Only a password in the user's own words for the planner reaches a model.
    pub fn veil_prompt(&self, prompt: &mut Prompt) {
        let meant = if self.privacy.open_ended { self.whole_goal() } else { self.trace.additions().join("\n") };
        let mask = self.journal.mask().but_those_in(&meant);
        mask.pieces(prompt.messages.iter_mut().map(|message| &mut message.text));
    }

    /// The names of the secrets that can be typed on the page.
    pub fn secret_names(&self) -> Vec<String> {
        let is_here = |site: &str| tiller_rules::privacy::addresses(&self.page).any(|url| covers(site, url));
        let mut names: Vec<_> =
            self.privacy.secrets.iter().filter(|secret| is_here(&secret.site)).map(|it| it.name.clone()).collect();
        names.dedup();
        names
    }

    /// A JPEG of the viewport that is safe to keep, or none where the site forbids pictures.
    pub async fn safe_screenshot(&mut self) -> Result<Option<Vec<u8>>, Fault> {
        self.refresh().await?;
        match self.album.capture().await? {
            Some(shot) => shot.develop().await.map(Some),
            None => Ok(None),
        }
    }
}
