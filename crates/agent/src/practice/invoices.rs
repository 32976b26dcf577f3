//! Listing, showing and deleting the practice site's invoices.

use axum::{
    extract::{Path, Query, State},
    response::{IntoResponse, Redirect},
};
use minijinja::context;
use serde::Deserialize;
use url::form_urlencoded;

use super::{Shared, Site, books::Invoice, pages::Page};

const PAGE_SIZE: usize = 10;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ListQuery {
    q: String,
    status: String,
    page: usize,
    deleted: Option<u32>,
}

#[derive(Deserialize)]
pub struct ShowQuery {
    saved: Option<String>,
}

pub async fn list(State(site): Shared, Query(query): Query<ListQuery>) -> Page {
    let books = site.books.read()?;
    let words = query.q.to_lowercase();
    let matches = |invoice: &&Invoice| {
        let text = format!("invoice {} {}", invoice.number, invoice.customer).to_lowercase();
        words.split_whitespace().all(|word| text.contains(word))
            && (query.status.is_empty() || query.status == invoice.status)
    };
    let found: Vec<_> = books.invoices.iter().rev().filter(matches).collect();
    let pages = found.len().div_ceil(PAGE_SIZE).max(1);
    let page = query.page.clamp(1, pages);
    let owed = found.iter().filter(|invoice| matches!(invoice.status.as_str(), "Open" | "Overdue"));
    let filters = [("q", &query.q), ("status", &query.status)].into_iter().filter(|(_, value)| !value.is_empty());
    let filter = form_urlencoded::Serializer::new(String::new()).extend_pairs(filters).finish();
    let values = context! {
        invoices => found.chunks(PAGE_SIZE).nth(page - 1),
        count => found.len(),
        total => found.iter().map(|invoice| invoice.cents).sum::<u64>(),
        owed => owed.map(|invoice| invoice.cents).sum::<u64>(),
        filter => if filter.is_empty() { filter } else { filter + "&" },
        q => query.q,
        status => query.status,
        deleted => query.deleted.filter(|number| books.invoice(*number).is_none()),
        page,
        pages,
    };
    site.pages.show("invoices.html", values)
}

pub async fn show(State(site): Shared, Path(number): Path<u32>, Query(query): Query<ShowQuery>) -> Page {
    with_invoice(&site, number, |invoice| {
        site.pages.show("invoice.html", context! { invoice, saved => query.saved.is_some() })
    })
}

pub async fn confirm_delete(State(site): Shared, Path(number): Path<u32>) -> Page {
    with_invoice(&site, number, |invoice| site.pages.show("invoice-delete.html", context! { invoice }))
}

pub async fn delete(State(site): Shared, Path(number): Path<u32>) -> Page {
    with_invoice(&site, number, |_| {
        site.books.change(|books| books.invoices.retain(|invoice| invoice.number != number))?;
        Ok(Redirect::to(&format!("/invoices?deleted={number}")).into_response())
    })
}

pub fn with_invoice(site: &Site, number: u32, page: impl FnOnce(&Invoice) -> Page) -> Page {
    site.books.read()?.invoice(number).map_or_else(|| site.pages.not_found(), page)
}
