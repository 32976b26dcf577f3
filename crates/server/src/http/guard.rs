//! What every request must pass: it is for this computer, it is not from a web page, and it has the token.

use std::sync::Arc;

use axum::{
    extract::{Request, State},
    http::{HeaderMap, HeaderName, HeaderValue, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use subtle::ConstantTimeEq;

use super::{Api, ServeError, error::ApiError};

#[derive(Clone)]
pub struct Token(Arc<str>);

impl Token {
    pub fn new(text: &str) -> Result<Self, ServeError> {
        let fits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_graphic());
        fits.then(|| Self(text.into())).ok_or(ServeError::BadToken)
    }

    pub fn generate() -> Self {
        Self(uuid::Uuid::new_v4().simple().to_string().into())
    }

    pub fn expose(&self) -> &str {
        &self.0
    }
}

pub async fn guard(State(api): State<Api>, request: Request, next: Next) -> Response {
    let mut response = match check(request.headers(), &api.token) {
        Ok(()) => next.run(request).await,
        Err(error) => error.into_response(),
    };
    response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response.headers_mut().insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

fn check(headers: &HeaderMap, token: &Token) -> Result<(), ApiError> {
    // A page can point a name of its own at this computer, and is then of the same origin as the server.
    let host = only(headers, header::HOST).filter(|host| is_loopback(host)).ok_or(ApiError::Host)?;
    let is_own = |origin: &HeaderValue| origin.as_bytes().eq_ignore_ascii_case(format!("http://{host}").as_bytes());
    if !headers.get_all(header::ORIGIN).iter().all(is_own) {
        return Err(ApiError::Origin);
    }
    match only(headers, header::AUTHORIZATION).and_then(|value| value.split_once(' ')) {
        Some((scheme, given))
            if scheme.eq_ignore_ascii_case("bearer") && given.trim().as_bytes().ct_eq(token.0.as_bytes()).into() =>
        {
            Ok(())
        }
        _ => Err(ApiError::Unauthorized),
    }
}

/// The header's text, if it was sent just once.
pub fn only(headers: &HeaderMap, name: HeaderName) -> Option<&str> {
    let mut values = headers.get_all(name).iter();
    values.next().filter(|_| values.next().is_none())?.to_str().ok()
}

/// On any port, since a tunnel may stand between.
fn is_loopback(host: &str) -> bool {
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    ["127.0.0.1", "localhost", "[::1]"].iter().any(|own| name.eq_ignore_ascii_case(own))
}
