//! Signing in to the practice site.

use axum::{
    Form,
    extract::{Query, Request, State},
    http::{HeaderMap, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Redirect},
};
use minijinja::context;
use serde::Deserialize;
use url::form_urlencoded;

use super::{Shared, Site, books::Books, pages::Page};

pub struct Account {
    pub name: &'static str,
    pub email: &'static str,
    pub password: &'static str,
}

/// No secret: the sign-in page shows it.
pub const ACCOUNT: Account = Account { name: "Dana Demo", email: "demo@example.com", password: "open-sesame" };

const COOKIE: &str = "practice_session";
const MOST_SESSIONS: usize = 100;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct SignIn {
    email: String,
    password: String,
    next: String,
}

#[derive(Deserialize)]
pub struct Expiry {
    pages: u32,
}

pub async fn require(State(site): Shared, request: Request, next: Next) -> Page {
    let Books { sessions, pages_left, .. } = site.books.read()?;
    if token(request.headers()).is_some_and(|token| sessions.iter().any(|known| known == token)) {
        let counts = pages_left.is_some() && request.method().is_safe();
        if !(counts && site.books.change(expires_now)?) {
            return Ok(next.run(request).await);
        }
    }
    let wanted = request.uri().path_and_query().filter(|path| request.method().is_safe() && *path != "/");
    let query = wanted.map(|path| form_urlencoded::byte_serialize(path.as_str().as_bytes()).collect::<String>());
    Ok(Redirect::to(&query.map_or("/sign-in".to_owned(), |path| format!("/sign-in?next={path}"))).into_response())
}

/// Shown to a signed-in user too, so that a goal that begins by signing in can be run again.
pub async fn form(State(site): Shared, Query(query): Query<SignIn>) -> Page {
    site.pages.show("sign-in.html", context! { signed_in => false, next => query.next })
}

pub async fn sign_in(State(site): Shared, Form(form): Form<SignIn>) -> Page {
    if form.email.trim().eq_ignore_ascii_case(ACCOUNT.email) && form.password == ACCOUNT.password {
        return begin(&site, &form.next);
    }
    let values = context! { signed_in => false, refused => true, email => form.email, next => form.next };
    site.pages.show_as(StatusCode::UNPROCESSABLE_ENTITY, "sign-in.html", values)
}

/// Where the sample goals that are not about signing in start.
pub async fn demo(State(site): Shared, Query(query): Query<SignIn>) -> Page {
    begin(&site, &query.next)
}

pub async fn sign_out(State(site): Shared, headers: HeaderMap) -> Page {
    site.books.change(|books| books.sessions.retain(|known| Some(known.as_str()) != token(&headers)))?;
    Ok(([(header::SET_COOKIE, format!("{COOKIE}=; Path=/; Max-Age=0"))], Redirect::to("/sign-in")).into_response())
}

pub async fn expiry_form(State(site): Shared) -> Page {
    site.pages.show("expire.html", context! { signed_in => false, pages => site.books.read()?.pages_left })
}

pub async fn set_expiry(State(site): Shared, Form(Expiry { pages }): Form<Expiry>) -> Page {
    site.books.change(|books| books.pages_left = Some(pages))?;
    Ok(Redirect::to("/expire").into_response())
}

/// Counts one page, and ends every sign-in if none was left.
fn expires_now(books: &mut Books) -> bool {
    let expires = books.pages_left == Some(0);
    books.pages_left = books.pages_left.and_then(|left| left.checked_sub(1));
    books.sessions.retain(|_| !expires);
    expires
}

fn begin(site: &Site, next: &str) -> Page {
    let token = uuid::Uuid::new_v4().simple().to_string();
    let cookie = format!("{COOKIE}={token}; Path=/; Max-Age=31536000; HttpOnly; SameSite=Lax");
    site.books.change(|books| {
        books.sessions.insert(0, token);
        books.sessions.truncate(MOST_SESSIONS);
    })?;
    let stays_here = next.starts_with('/')
        && !next.starts_with("//")
        && next.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
    Ok(([(header::SET_COOKIE, cookie)], Redirect::to(if stays_here { next } else { "/invoices" })).into_response())
}

fn token(headers: &HeaderMap) -> Option<&str> {
    let cookies = headers.get(header::COOKIE)?.as_bytes().split(|byte| *byte == b';');
    cookies
        .filter_map(|cookie| str::from_utf8(cookie).ok())
        .find_map(|c| c.trim().strip_prefix(COOKIE)?.strip_prefix('='))
}
