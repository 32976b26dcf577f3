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
    fn takes_place_of(&self, other: &Self) -> bool {
        (&self.name, &self.domain, &self.path, &self.partition_key)
            == (&other.name, &other.domain, &other.path, &other.partition_key)
    }

    /// Cookies know no ports, and a parent domain's go to the site too.
    fn may_go_to(&self, site: &Site) -> bool {
        let site = site.to_string();
        let host = site.rsplit_once(':').filter(|(_, port)| !port.ends_with(']')).map_or(&*site, |(host, _)| host);
        let (own, host) = (format!(".{}", self.domain.trim_start_matches('.')), format!(".{host}"));
        own.ends_with(&host) || host.ends_with(&own)
    }
}

async fn read(browser: &Session, context: Option<&str>) -> Result<Vec<Cookie>, BrowserError> {
    #[derive(Deserialize)]
    struct Jar {
        cookies: Vec<Cookie>,
    }
    Ok(browser.call_raw::<Jar, _>("Storage.getCookies", &within(context, json!({}))).await?.cookies)
}

/// One at a time, since one that the browser refuses would take all others with it.
async fn write(browser: &Session, context: Option<&str>, cookies: impl Iterator<Item = &Cookie>) {
    let set = |cookie| browser.call_raw("Storage.setCookies", &within(context, json!({ "cookies": [cookie] })));
    let replies: Vec<Result<IgnoredAny, _>> = futures::future::join_all(cookies.map(set)).await;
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

/// Gives the context the user's cookies for these sites, and says which it then has.
pub async fn lend(browser: &Session, context: &str, sites: &[Site]) -> Result<Vec<Cookie>, BrowserError> {
    let mut cookies = read(browser, None).await?;
    cookies.retain(|cookie| sites.iter().any(|site| cookie.may_go_to(site)));
    write(browser, Some(context), cookies.iter()).await;
    read(browser, Some(context)).await
}

/// Only what the run changed: meanwhile the user may have changed the others.
pub async fn give_back(browser: &Session, context: &str, lent: &[Cookie]) -> Result<(), BrowserError> {
    let now = read(browser, Some(context)).await?;
    let gone = lent.iter().filter(|cookie| !now.iter().any(|other| other.takes_place_of(cookie)));
    let mut changed: Vec<_> = gone.map(|cookie| Cookie { expires: 1.0, ..cookie.clone() }).collect();
    changed.extend(now.into_iter().filter(|cookie| !lent.contains(cookie)));
    write(browser, None, changed.iter()).await;
    Ok(())
}
