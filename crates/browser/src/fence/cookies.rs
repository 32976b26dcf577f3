//! Copies cookies between the user's profile and a fenced context.

use serde::{Deserialize, Serialize, de::IgnoredAny};
use serde_json::{Value, json};
use tiller_rules::site::Site;

use crate::{BrowserError, cdp::Session};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Cookie {
    name: String,
    value: String,
    /// With a leading dot, it is for subdomains too.
    domain: String,
    path: String,
    /// Seconds since 1970, or -1 for the session.
    expires: f64,
    secure: bool,
    http_only: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    same_site: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    partition_key: Option<Value>,
}

impl Cookie {
    pub fn value(&self) -> &str {
        &self.value
    }

    pub fn takes_place_of(&self, other: &Self) -> bool {
        (&self.name, &self.domain, &self.path, &self.partition_key)
            == (&other.name, &other.domain, &other.path, &other.partition_key)
    }

    /// The one among these whose place it would take.
    pub fn counterpart<'a>(&self, among: &'a [Self]) -> Option<&'a Self> {
        among.iter().find(|other| self.takes_place_of(other))
    }

    /// Whether it is a session's cookie, with a new value or a new end. What a page's script can set is not one.
    pub fn renews(&self, old: &Self) -> bool {
        self.http_only && old.http_only && !self.value.is_empty() && self != old
    }

    /// Cookies know no ports, and those that a parent domain has set for its subdomains go to the site too.
    pub fn may_go_to(&self, sites: &[Site]) -> bool {
        sites.iter().any(|site| {
            let site = site.to_string();
            let host = site.rsplit_once(':').filter(|(_, port)| !port.ends_with(']')).map_or(&*site, |(host, _)| host);
            let (own, host) = (format!(".{}", self.domain.trim_start_matches('.')), format!(".{host}"));
            own.ends_with(&host) || (self.domain.starts_with('.') && host.ends_with(&own))
        })
    }
}

pub async fn read(browser: &Session, context: Option<&str>) -> Result<Vec<Cookie>, BrowserError> {
    #[derive(Deserialize)]
    struct Jar {
        cookies: Vec<Cookie>,
    }
    Ok(browser.call_raw::<Jar, _>("Storage.getCookies", &within(context, json!({}))).await?.cookies)
}

pub async fn write(browser: &Session, context: Option<&str>, cookies: &[Cookie]) {
    let set = |cookies: &[Cookie]| {
        browser.call_raw::<IgnoredAny, _>("Storage.setCookies", &within(context, json!({ "cookies": cookies })))
    };
    if cookies.is_empty() || !matches!(set(cookies).await, Err(BrowserError::Refused { .. })) {
        return;
    }
    // One that the browser refuses takes all others with it.
    let replies = futures::future::join_all(Vec::from_iter(cookies.chunks(1).map(set))).await;
    for error in replies.into_iter().filter_map(Result::err) {
        tracing::warn!(%error, "a cookie could not be copied");
    }
}

fn within(context: Option<&str>, mut params: Value) -> Value {
    if let Some(context) = context {
        params["browserContextId"] = context.into();
    }
    params
}

/// What must be written to make `now` of `lent`.
pub fn changes(lent: &[Cookie], now: Vec<Cookie>) -> Vec<Cookie> {
    let gone = lent.iter().filter(|cookie| cookie.counterpart(&now).is_none());
    let mut changed: Vec<_> = gone.map(|cookie| Cookie { expires: 1.0, ..cookie.clone() }).collect();
    changed.extend(now.into_iter().filter(|cookie| !lent.contains(cookie)));
    changed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_site_is_not_lent_what_its_parent_keeps_to_itself() {
        let goes = |domain: &str| {
            let cookie = json!({"name": "a", "value": "b", "domain": domain, "path": "/", "expires": -1,
                                "secure": true, "httpOnly": true});
            serde_json::from_value::<Cookie>(cookie).unwrap().may_go_to(&[Site::parse("notes.shop.example").unwrap()])
        };
        assert!(["notes.shop.example", ".shop.example", "old.notes.shop.example"].into_iter().all(goes));
        assert!(!["shop.example", "mail.shop.example", ".hop.example"].into_iter().any(goes));
    }
}
