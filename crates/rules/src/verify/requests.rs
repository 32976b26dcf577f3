//! Which of an action's requests matter, and what became of them.

use tiller_protocol::{Change, ChangeKind, GroupKind, Outcome, Request, RequestResult, Snapshot};
use url::Url;

use super::diff::change;
use crate::text::{Phrases, clip, words};

const MEASURING: Phrases = Phrases(
    "analytics, telemetry, beacon, pixel, rum, sentry, gtag, googletagmanager, doubleclick, hotjar, mixpanel, \
     amplitude, matomo, posthog, csp report, g collect, segment io, clarity ms, plausible io, fullstory, datadoghq, \
     nr data",
);
/// At the end of an address. A site's own may be about a parcel.
const MEASURING_ELSEWHERE: Phrases = Phrases("collect, track");
const MOST_LISTED: usize = 3;

/// An action's requests, without analytics and without failures that a later try made good.
pub(crate) struct Traffic<'a> {
    /// Each with whether it went to the page's own site.
    requests: Vec<(&'a Request, bool)>,
}

impl<'a> Traffic<'a> {
    pub fn of(outcome: &'a Outcome, before: &Snapshot, after: &Snapshot) -> Self {
        let frames = before.groups.iter().filter(|group| group.kind == GroupKind::Frame && group.start < group.end);
        let sites: Vec<String> =
            [&before.url, &after.url].into_iter().chain(frames.map(|it| &it.url)).filter_map(|url| site(url)).collect();
        let all = &outcome.requests;
        let mended = |at: usize| {
            let same = |other: &&Request| other.method == all[at].method && other.url == all[at].url;
            let later = all[at + 1..].iter().take(50);
            // One address may serve a whole app, so a declined write is tried again only after a call to another.
            let mut later = later.skip_while(|other| all[at].result == RequestResult::Declined && same(other));
            // A sign-in is renewed and a page is asked for again, but a second write is a different write.
            let retried = !all[at].writes()
                || matches!(all[at].result, RequestResult::Status(401 | 419 | 429 | 503) | RequestResult::Declined);
            retried && has_failed(&all[at]) && later.any(|other| same(&other) && has_succeeded(other))
        };
        let telling =
            all.iter().enumerate().filter(|(at, request)| !only_measures(request, &before.url) && !mended(*at));
        let own = |request: &Request| {
            (request.document && request.writes()) || site(&request.url).is_none_or(|site| sites.contains(&site))
        };
        Self { requests: telling.map(|(_, request)| (request, own(request))).collect() }
    }

    fn first(&self, test: impl Fn(&Request, bool) -> bool) -> Option<String> {
        self.requests.iter().find(|(request, own)| test(request, *own)).map(|(request, _)| describe(request))
    }

    pub fn is_empty(&self) -> bool {
        self.requests.is_empty()
    }

    pub fn writes(&self) -> bool {
        self.requests.iter().any(|(request, _)| request.writes())
    }

    pub fn wrote(&self) -> bool {
        self.requests.iter().any(|(request, _)| request.writes() && has_succeeded(request))
    }

    pub fn refused_write(&self) -> Option<String> {
        self.first(|request, own| own && request.writes() && matches!(request.result, RequestResult::Status(400..)))
    }

    /// Only the first write counts, as those after it often ask how something else has fared.
    pub fn declined_write(&self) -> Option<String> {
        let (first, _) = self.requests.iter().find(|(request, own)| *own && request.writes())?;
        (first.result == RequestResult::Declined).then(|| describe(first))
    }

    /// It may or may not have been carried out.
    pub fn unanswered_write(&self) -> Option<String> {
        self.first(|request, own| {
            own && request.writes() && matches!(request.result, RequestResult::Failed(_) | RequestResult::Pending)
        })
    }

    /// A declined write has a rule of its own.
    pub fn any_failure(&self) -> Option<String> {
        self.first(|request, _| has_failed(request) && request.result != RequestResult::Declined)
    }

    pub fn any_pending(&self) -> Option<String> {
        self.first(|request, _| request.result == RequestResult::Pending)
    }

    pub fn changes(&self) -> Vec<Change> {
        let all = || self.requests.iter().map(|(request, _)| *request);
        let failed = all().filter(|request| has_failed(request)).take(MOST_LISTED);
        // Page loads show as navigation, and reads matter only when there is nothing else to tell.
        let mut others: Vec<&Request> = all().filter(|it| !has_failed(it) && (it.writes() || !it.document)).collect();
        others.sort_by_key(|request| !request.writes());
        others.truncate(others.iter().filter(|request| request.writes()).count().clamp(1, MOST_LISTED));
        let failed = failed.map(|request| change(ChangeKind::RequestFailed, describe(request)));
        failed.chain(others.into_iter().map(|request| change(ChangeKind::Request, describe(request)))).collect()
    }
}

fn has_failed(request: &Request) -> bool {
    matches!(request.result, RequestResult::Status(400..) | RequestResult::Declined | RequestResult::Failed(_))
}

fn has_succeeded(request: &Request) -> bool {
    matches!(request.result, RequestResult::Status(..400))
}

/// On a page that is itself about analytics, the word means nothing.
fn only_measures(request: &Request, page: &str) -> bool {
    let named = |url: &str| MEASURING.within(&words(&url.split('?').next().unwrap_or_default().replace('.', " ")));
    let last = request.url.split('?').next().and_then(|path| path.rsplit('/').next()).unwrap_or_default();
    let reports = MEASURING_ELSEWHERE.is(&words(last)) && site(&request.url) != site(page);
    !request.document && (reports || (named(&request.url) && !named(page)))
}

/// The registrable domain, or the bare host where there is none.
fn site(url: &str) -> Option<String> {
    let url = Url::parse(url).ok()?;
    Some(url.domain().and_then(psl::domain_str).or(url.host_str())?.to_owned())
}

/// Without the query, which may hold what was typed.
pub fn describe(request: &Request) -> String {
    let path = Url::parse(&request.url).map(|url| url.path().to_owned());
    let what = format!("{} {}", clip(&request.method, 12), clip(path.as_deref().unwrap_or("a request"), 100));
    match &request.result {
        RequestResult::Status(status) => format!("{what} was answered with HTTP {status}"),
        RequestResult::Declined => format!("{what} was answered with an error in its body"),
        RequestResult::Failed(cause) => format!("{what} got no answer ({})", clip(cause, 100).trim_end_matches('.')),
        RequestResult::Pending => format!("{what} is still unanswered"),
        RequestResult::Sent => format!("{what} was sent"),
    }
}
