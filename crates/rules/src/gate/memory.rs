//! What the gate keeps of a run: the sites that the user named, the text that was read, and what was rejected.

use std::collections::{BTreeSet, VecDeque};

use tiller_protocol::{Action, Element, FieldValue, GroupKind, Level, Risk, Snapshot};
use url::Url;

use super::{
    Backdrop, Concern, Finding, Judgement, Opinion, Pending, Permit, Policy, Referral, Refusal,
    carried::{Carried, Outgoing, Readings},
    places,
    rejection::Rejection,
    wording::words,
};
use crate::{
    privacy::Mask,
    site::{self, Site},
    text::clip,
};

const MOST_OPINIONS: usize = 200;

#[derive(Debug, Default)]
pub struct Memory {
    named: Vec<Site>,
    /// What the user wrote.
    own: Vec<String>,
    /// The user wrote these too, but for the sites that they named.
    passwords: Vec<String>,
    readings: Readings,
    /// The owners of the sites that earlier runs of the conversation were on.
    inherited: BTreeSet<String>,
    /// The origins of the pages that the run has been on.
    visited: BTreeSet<String>,
    /// The private sites that the user has let the run into.
    admitted: BTreeSet<String>,
    rejections: Vec<Rejection>,
    /// The reviewer's, the latest first.
    opinions: VecDeque<(Referral, Opinion)>,
}

/// How much of the user's words a [`Memory`] had taken in at some time.
#[derive(Debug, Clone, Copy)]
pub struct Heard {
    sites: usize,
    texts: usize,
}

impl Memory {
    pub fn heard(&self) -> Heard {
        Heard { sites: self.named.len(), texts: self.own.len() }
    }

    /// What was heard since then no longer counts as the user's. All that was read, visited and rejected stays.
    pub fn forget_since(&mut self, heard: Heard) {
        self.named.truncate(heard.sites);
        self.own.truncate(heard.texts);
    }

    /// Takes in the user's own words, and the sites that they name.
    pub fn hear(&mut self, text: &str) {
        places::named_in(text).into_iter().for_each(|site| self.name(site));
        self.rejections.iter_mut().for_each(|rejection| rejection.said.extend(words(text)));
        if !self.own.iter().any(|own| own == text) {
            self.own.push(text.to_owned());
        }
    }

    pub fn name(&mut self, site: Site) {
        let bare = site.to_string().strip_prefix("www.").and_then(Site::parse);
        for site in [site].into_iter().chain(bare) {
            if !self.named.contains(&site) {
                self.named.push(site);
            }
        }
    }

    /// Takes the page that a run starts on as the user's choice, unless an earlier run may have led there.
    pub fn start_at(&mut self, url: &str) {
        let is_new = places::owner(url).is_some_and(|owner| !self.inherited.contains(&owner));
        if let Some(site) = Site::parse(url).filter(|_| is_new) {
            self.name(site);
        }
    }

    /// A page that an earlier run of the conversation was on.
    pub fn inherit_visit(&mut self, url: &str) {
        self.note_visit(url);
        self.inherited.extend(places::owner(url));
    }

    /// What the planner is told of an earlier run. It may be from any page that has been inherited so far.
    pub fn inherit_text(&mut self, text: &str) {
        self.readings.inherit(&self.inherited, text);
    }

    /// From now on it goes unasked only to the sites that the user named.
    pub fn mind_password(&mut self, password: String) {
        if !self.passwords.contains(&password) {
            self.passwords.push(password);
        }
    }

    pub fn note(&mut self, page: &Snapshot) {
        self.readings.note(page);
        let frames = page.groups.iter().filter(|group| group.kind == GroupKind::Frame);
        frames.map(|frame| &frame.url).chain([&page.url]).for_each(|url| self.note_visit(url));
    }

    pub fn note_visit(&mut self, url: &str) {
        self.visited.extend(Url::parse(url).ok().filter(Url::has_host).map(|url| url.origin().ascii_serialization()));
    }

    pub fn visited(&self) -> Vec<String> {
        self.visited.iter().cloned().collect()
    }

    /// Whether the user named or approved this very host. A public site can point a subdomain anywhere.
    pub fn admits(&self, url: &str) -> bool {
        let (Ok(parsed), Some(site)) = (Url::parse(url), site::of(url)) else { return false };
        let is_host = |named: &Site| named.to_string() == site || Some(&*named.to_string()) == parsed.host_str();
        self.admitted.contains(&site) || self.named.iter().any(is_host)
    }

    pub fn approved(&mut self, concern: &Concern) {
        if concern.risk == Risk::PrivateAddress {
            self.admitted.insert(concern.site.clone());
        }
        self.rejections
            .iter_mut()
            .filter(|it| it.is_akin(concern) && !concern.opined)
            .for_each(|it| it.followed = true);
    }

    pub fn rejected(&mut self, concern: Concern, reason: &str) {
        self.rejections.iter_mut().for_each(|it| it.followed = false);
        self.rejections.push(Rejection { concern, said: words(reason), followed: false });
    }

    /// Refuses what would bring about something that was rejected.
    pub fn check(&self, concern: &Concern) -> Result<(), Refusal> {
        self.rejections.iter().find(|it| it.covers(concern)).map_or(Ok(()), |it| Err(refusal(it)))
    }

    /// After a rejection, the user is asked about its kind on that site whatever they allowed before.
    pub fn is_wary_of(&self, concern: &Concern) -> bool {
        self.rejections.iter().any(|it| it.is_akin(concern))
    }

    /// The risk for which a link to this address was rejected.
    pub fn rejected_link(&self, url: &str) -> Option<Risk> {
        self.rejections.iter().find(|it| it.opens(url)).map(|it| it.concern.risk)
    }

    /// Whether the action takes a password, or text from another site, to one that the user did not name.
    pub fn leaks(&self, action: &Action<Element>, page: &Snapshot) -> bool {
        self.leak(action, page).is_some()
    }

    fn leak(&self, action: &Action<Element>, page: &Snapshot) -> Option<(Outgoing, Carried)> {
        let url = places::scene(action, page);
        let outgoing = Outgoing::of(action, page).filter(|_| !self.named.iter().any(|site| site.covers(url)))?;
        let carried =
            self.readings.carried(&outgoing, url, &self.own).or_else(|| outgoing.password(&self.passwords))?;
        Some((outgoing, carried))
    }

    /// What to ask the reviewer. `None` where the rules ask anyway, the gate is off, or the answer is known.
    pub fn referral(&self, action: &Action<Element>, page: &Snapshot, policy: &Policy) -> Option<Referral> {
        let is_open = policy.level_for(action, page) != Level::Off && super::harm(action, page).is_none();
        is_open.then(|| Referral::of(action, page))?.filter(|referral| self.opinion(referral).is_none())
    }

    pub fn note_opinion(&mut self, referral: Referral, opinion: Opinion) {
        if self.opinions.len() >= MOST_OPINIONS {
            let harmless = self.opinions.iter().rposition(|(_, opinion)| *opinion == Opinion::Harmless);
            self.opinions.remove(harmless.unwrap_or(self.opinions.len() - 1));
        }
        self.opinions.push_front((referral, opinion));
    }

    /// So that the reviewer is asked again where it gave no opinion, and a workflow's word is for its own step alone.
    pub fn forget_stand_ins(&mut self) {
        let mut opinions = std::mem::take(&mut self.opinions);
        opinions.retain(|it| matches!(it.1, Opinion::Harmless | Opinion::Risky(_)) || self.led_to_rejection(it));
        self.opinions = opinions;
    }

    fn led_to_rejection(&self, (referral, opinion): &(Referral, Opinion)) -> bool {
        let why = opinion.finding(referral).map(|found| found.why);
        why.is_some_and(|why| self.rejections.iter().any(|it| it.concern.why.contains(&why)))
    }

    /// A risk stands for its control and topic, and a rejected one for its control, so that nothing is gained by
    /// changing the page until the answer is another.
    fn opinion(&self, referral: &Referral) -> Option<Opinion> {
        let mut of_control =
            self.opinions.iter().filter(|(it, _)| it.site == referral.site && it.control == referral.control);
        let is_risk_here = |it: &(Referral, Opinion)| matches!(it.1, Opinion::Risky(_)) && it.0.topic == referral.topic;
        let standing = of_control.clone().find(|it| is_risk_here(it) || self.led_to_rejection(it));
        standing.or_else(|| of_control.find(|(known, _)| known == referral)).map(|(_, opinion)| *opinion)
    }

    fn reviewed(&self, action: &Action<Element>, page: &Snapshot) -> Option<Finding> {
        let referral = (!self.opinions.is_empty()).then(|| Referral::of(action, page))??;
        self.opinion(&referral)?.finding(&referral)
    }

    /// `trespasses` says that the action's [`destination`](super::destination) is a private address that needs leave.
    pub fn judge(&self, action: Action<Element>, page: &Snapshot, policy: &Policy, trespasses: bool) -> Judgement {
        let file = match super::allowed(&action, page, policy) {
            Ok(file) => file,
            Err(refusal) => return Judgement::Refuse(refusal),
        };
        let level = policy.level_for(&action, page);
        let own = super::finding(&action, page, level).map(|found| Concern::of(found, &action, page));
        let own_risk = own.as_ref().map(|concern| concern.risk);
        let looks_harmless = matches!(own_risk, None | Some(Risk::Form | Risk::Settings));
        // What only the careful level asks about stays as guarded as it is at the normal one.
        let acts = !looks_harmless;
        let is_dodged = |it: &&Rejection| own_risk != Some(it.concern.risk) && it.is_dodged_by(&action, page);
        let crossing = (level != Level::Off).then(|| self.crossing(&action, page, trespasses));
        // So does what only the reviewer asks about, whose word must never open the way for a request.
        let reviewed = (looks_harmless && level != Level::Off).then(|| self.reviewed(&action, page)).flatten();
        let reviewed = reviewed.map(|found| Concern::of(found, &action, page).opined());
        let concerns: Vec<Concern> = crossing.into_iter().flatten().flatten().chain(reviewed).chain(own).collect();

        let dodged = || self.rejections.iter().filter(|_| looks_harmless).find(is_dodged).map(refusal);
        if let Some(refusal) = concerns.iter().find_map(|concern| self.check(concern).err()).or_else(dodged) {
            return Judgement::Refuse(refusal);
        }
        let permit = Permit { action: Box::new(action), file, approved: false, secret_sites: Vec::new() };
        match concerns.into_iter().reduce(joined) {
            Some(concern) => {
                let backdrop = Box::new(Backdrop::of(permit.action(), page));
                Judgement::Ask(Pending { concern: Box::new(concern), permit, acts, backdrop })
            }
            None => Judgement::Allow(permit),
        }
    }

    fn crossing(&self, action: &Action<Element>, page: &Snapshot, trespasses: bool) -> [Option<Concern>; 2] {
        let private = places::destination(action, page)
            .filter(|_| trespasses)
            .and_then(site::of)
            .map(|site| Concern::of(Finding::new(Risk::PrivateAddress, format!("The address {site}")), action, page));
        let leak = self.leak(action, page).map(|(outgoing, carried)| {
            let found = Finding::new(Risk::Leak, &carried.what);
            let mask = Mask::of(&self.passwords);
            let field =
                |label: &str, text: &str| FieldValue { label: label.to_owned(), value: clip(&mask.text(text), 4000) };
            let mut concern = Concern::of(found, action, page);
            concern.values = vec![field("Text", &outgoing.text)];
            concern.values.extend(outgoing.decoded(&carried).map(|text| field("Decoded", &text)));
            concern.subject.carried = carried.words;
            concern
        });
        [private, leak]
    }
}

/// One card for an action with several risks.
fn joined(mut first: Concern, next: Concern) -> Concern {
    first.why = format!("{} {}", first.why, next.why);
    let more: Vec<_> =
        next.values.into_iter().filter(|it| first.values.iter().all(|had| had.value != it.value)).collect();
    first.values.extend(more);
    first.subject.carried.extend(next.subject.carried);
    first
}

fn refusal(rejection: &Rejection) -> Refusal {
    Refusal::Rejected { step: rejection.concern.step.clone() }
}
