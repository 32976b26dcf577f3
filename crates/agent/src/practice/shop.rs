//! The practice site's office supplies: catalogue, cart, checkout and orders.

use axum::{
    Form,
    extract::{Query, State},
    http::StatusCode,
    response::{IntoResponse, Redirect},
};
use minijinja::context;
use serde::{Deserialize, Serialize};

use super::{
    Shared, Site,
    books::{Books, Order},
    pages::{Errors, Page},
};

#[derive(Serialize)]
struct Product {
    name: &'static str,
    pack: &'static str,
    cents: u64,
    in_stock: bool,
}

static PRODUCTS: [Product; 6] = [
    Product { name: "Printer paper", pack: "A4, 5 reams", cents: 2_450, in_stock: true },
    Product { name: "Envelopes", pack: "C5 with window, 250", cents: 1_290, in_stock: true },
    Product { name: "Black toner", pack: "One cartridge, 3,000 pages", cents: 6_900, in_stock: false },
    Product { name: "Gel pens", pack: "Blue, 12", cents: 875, in_stock: true },
    Product { name: "Archive boxes", pack: "With lids, 10", cents: 3_120, in_stock: true },
    Product { name: "Coffee beans", pack: "House blend, 1 kg", cents: 1_980, in_stock: true },
];
const DELIVERIES: [&str; 3] = ["Standard", "Express", "Collect in store"];

#[derive(Serialize)]
struct Cart {
    lines: Vec<Line>,
    count: u64,
    cents: u64,
}

#[derive(Serialize)]
struct Line {
    product: usize,
    name: &'static str,
    quantity: u64,
    cents: u64,
}

impl Cart {
    fn of(books: &Books) -> Self {
        let line = |(&product, &quantity): (&usize, &u64)| {
            let Product { name, cents, .. } = PRODUCTS.get(product)?;
            Some(Line { product, name, quantity, cents: cents * quantity })
        };
        let lines: Vec<_> = books.cart.iter().filter_map(line).collect();
        let (count, cents) = (lines.iter().map(|line| line.quantity).sum(), lines.iter().map(|line| line.cents).sum());
        Self { lines, count, cents }
    }
}

#[derive(Deserialize)]
pub struct Pick {
    product: usize,
}

#[derive(Deserialize)]
pub struct News {
    added: Option<usize>,
    placed: Option<usize>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Checkout {
    name: String,
    address: String,
    delivery: String,
}

pub async fn supplies(State(site): Shared, Query(news): Query<News>) -> Page {
    let added = news.added.and_then(|index| PRODUCTS.get(index)).map(|product| product.name);
    site.pages.show("supplies.html", context! { products => PRODUCTS, cart => Cart::of(&site.books.read()?), added })
}

pub async fn add(State(site): Shared, Form(Pick { product }): Form<Pick>) -> Page {
    if !PRODUCTS.get(product).is_some_and(|product| product.in_stock) {
        return site.pages.not_found();
    }
    site.books.change(|books| *books.cart.entry(product).or_default() += 1)?;
    Ok(Redirect::to(&format!("/supplies?added={product}")).into_response())
}

pub async fn remove(State(site): Shared, Form(Pick { product }): Form<Pick>) -> Page {
    site.books.change(|books| books.cart.remove(&product))?;
    Ok(Redirect::to("/cart").into_response())
}

pub async fn cart(State(site): Shared) -> Page {
    checkout_page(&site, StatusCode::OK, &Checkout::default(), &Errors::new())
}

pub async fn check_out(State(site): Shared, Form(form): Form<Checkout>) -> Page {
    let filled = |text: &str| (1..=200).contains(&text.trim().chars().count());
    let rules = [
        ("name", filled(&form.name), "Enter the name to deliver to."),
        ("address", filled(&form.address), "Enter the address to deliver to."),
        ("delivery", DELIVERIES.contains(&form.delivery.as_str()), "Choose a delivery from the list."),
    ];
    let errors: Errors = rules.into_iter().filter(|rule| !rule.1).map(|(field, _, text)| (field, text)).collect();
    if !errors.is_empty() {
        return checkout_page(&site, StatusCode::UNPROCESSABLE_ENTITY, &form, &errors);
    }
    let next = site.books.change(|books| {
        let Cart { lines, cents, .. } = Cart::of(books);
        if lines.is_empty() {
            return "/cart".to_owned();
        }
        let items =
            lines.iter().map(|line| format!("{} × {}", line.quantity, line.name)).collect::<Vec<_>>().join(", ");
        let number = 501 + books.orders.len();
        let Checkout { name, address, delivery } = form;
        books.orders.push(Order { number, items, cents, name, address, delivery });
        books.cart.clear();
        format!("/orders?placed={number}")
    })?;
    Ok(Redirect::to(&next).into_response())
}

pub async fn orders(State(site): Shared, Query(news): Query<News>) -> Page {
    let orders = site.books.read()?.orders;
    let placed = news.placed.filter(|number| orders.iter().any(|order| order.number == *number));
    site.pages.show("orders.html", context! { orders, placed })
}

fn checkout_page(site: &Site, status: StatusCode, form: &Checkout, errors: &Errors) -> Page {
    let cart = Cart::of(&site.books.read()?);
    site.pages.show_as(status, "cart.html", context! { cart, form, errors, deliveries => DELIVERIES })
}
