//! Credentials that an address carries.

use url::Url;

/// A parameter with one of these in its name is taken to hold one.
const CREDENTIALS: [&str; 9] = ["pass", "pwd", "secret", "token", "otp", "apikey", "api_key", "signature", "session"];

/// Takes out a user name and password, and the query and fragment if they may hold a credential.
pub fn strip_credentials(url: &mut Url) {
    // Only an address that cannot have these refuses to lose them.
    url.set_username("").and(url.set_password(None)).ok();
    let parameters = url.query().into_iter().chain(url.fragment()).flat_map(|part| part.split(['&', '?']));
    let mut names = parameters.filter_map(|pair| pair.split_once('=')).map(|(name, _)| name.to_lowercase());
    if names.any(|name| name == "code" || CREDENTIALS.iter().any(|word| name.contains(word))) {
        url.set_query(None);
        url.set_fragment(None);
    }
}
