//! HTTP sign-in. The user is asked, and what they give goes to Chromium and nowhere else. A run is never kept waiting.

use chromiumoxide::cdp::browser_protocol::{
    fetch::{
        self, AuthChallengeResponse, AuthChallengeResponseResponse as Reply, ContinueWithAuthParams, RequestPattern,
        RequestStage,
    },
    network::ResourceType,
};
use tiller_protocol::{Key, Offer, Popup, Rect};

use super::{State, loading::NOT_SIGNED_IN, natives::next_id};
use crate::cdp::{Session, events::AuthRequired};

/// A request that waits for a name and password.
pub struct Challenge {
    id: u32,
    session: Session,
    request: String,
    page: String,
    frame: String,
    pub origin: String,
    realm: String,
    proxy: bool,
    refused: bool,
}

impl Challenge {
    pub fn popup(&self) -> Popup {
        let offer = Offer::SignIn { origin: self.origin.clone(), proxy: self.proxy, refused: self.refused };
        Popup { id: self.id, anchor: Rect::default(), offer }
    }

    pub fn is_of(&self, frame: &str) -> bool {
        self.frame == frame || self.page == frame
    }
}

/// A challenge is heard only for a request that was paused on its way out, and one that nobody hears waits for ever.
/// Each page hears its own: for the whole browser, the first program to ask would get them all. A document is paused
/// again when it arrives, in case it is a PDF.
pub fn hear_challenges() -> fetch::EnableParams {
    use {RequestStage::*, ResourceType::*};
    let pattern = |(kind, at)| RequestPattern { url_pattern: None, resource_type: Some(kind), request_stage: Some(at) };
    let patterns = [(Document, Request), (Xhr, Request), (Fetch, Request), (Document, Response)].map(pattern);
    fetch::EnableParams { patterns: Some(patterns.into()), handle_auth_requests: Some(true) }
}

fn reply(session: &Session, request: &str, response: AuthChallengeResponse) {
    session.post(ContinueWithAuthParams::new(request.to_owned(), response));
}

impl State {
    /// The first that waits in the page in front.
    pub fn challenge(&self) -> Option<&Challenge> {
        let waits = |it: &&Challenge| Some(&it.page) == self.fronted.last() && self.frames.contains_key(&it.frame);
        self.hands.challenges.iter().find(waits)
    }

    pub fn hear_challenge(&mut self, from: &Session, page: &str, asked: &AuthRequired) {
        if !self.hands.on || !self.frames.contains_key(&asked.frame_id) {
            if let Some(frame) = self.frames.get_mut(&asked.frame_id).filter(|_| asked.resource_type == "Document") {
                frame.next_load.error = Some(NOT_SIGNED_IN.to_owned());
            }
            return reply(from, &asked.request_id, AuthChallengeResponse::new(Reply::CancelAuth));
        }
        self.hands.challenges.push(Challenge {
            id: next_id(),
            session: from.clone(),
            request: asked.request_id.clone(),
            page: page.to_owned(),
            frame: asked.frame_id.clone(),
            origin: asked.auth_challenge.origin.clone(),
            realm: asked.auth_challenge.realm.clone(),
            proxy: asked.auth_challenge.source.as_deref() == Some("Proxy"),
            refused: self.hands.tried.contains(&asked.request_id),
        });
    }

    /// Answers that challenge, and all that ask the same. With no name and password, it cancels them.
    pub fn answer_challenge(&mut self, id: u32, given: Option<(Key, Key)>) {
        let place = |it: &Challenge| (it.origin.clone(), it.realm.clone(), it.proxy);
        let Some(asked) = self.hands.challenges.iter().find(|it| it.id == id).map(place) else { return };
        let response = match given {
            Some((Key(user), Key(password))) => AuthChallengeResponse {
                response: Reply::ProvideCredentials,
                username: Some(user),
                password: Some(password),
            },
            None => AuthChallengeResponse::new(Reply::CancelAuth),
        };
        self.hands.tried.clear();
        for challenge in self.hands.challenges.extract_if(.., |it| place(it) == asked) {
            reply(&challenge.session, &challenge.request, response.clone());
            self.hands.tried.push(challenge.request);
        }
    }
}
