use tempfile::TempDir;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};
use url::form_urlencoded;

use super::{Practice, money};

/// Speaks bare HTTP, so that a test sees every status and header, redirects too.
struct Visitor {
    site: Practice,
    home: TempDir,
    cookie: String,
}

impl Visitor {
    async fn new() -> Self {
        let home = TempDir::new().unwrap();
        Self { site: Practice::serve(home.path()).await.unwrap(), home, cookie: String::new() }
    }

    async fn signed_in() -> Self {
        let mut visitor = Self::new().await;
        let reply = visitor.post("/sign-in", &[("email", "demo@example.com"), ("password", "open-sesame")]).await;
        visitor.cookie = reply.split_once("set-cookie: ").unwrap().1.split(';').next().unwrap().to_owned();
        visitor
    }

    async fn send(&self, head: &str, body: &str) -> String {
        let mut stream = TcpStream::connect(("127.0.0.1", self.site.port)).await.unwrap();
        let rest = format!("Cookie: other=1; {}\r\nConnection: close\r\nContent-Length: {}", self.cookie, body.len());
        stream.write_all(format!("{head}\r\n{rest}\r\n\r\n{body}").as_bytes()).await.unwrap();
        let mut reply = String::new();
        stream.read_to_string(&mut reply).await.unwrap();
        reply
    }

    async fn get(&self, path: &str) -> String {
        self.send(&format!("GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{}", self.site.port), "").await
    }

    async fn post(&self, path: &str, fields: &[(&str, &str)]) -> String {
        let body = form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
        let kind = "Content-Type: application/x-www-form-urlencoded";
        self.send(&format!("POST {path} HTTP/1.1\r\nHost: 127.0.0.1:{}\r\n{kind}", self.site.port), &body).await
    }
}

#[track_caller]
fn has(reply: &str, text: &str) {
    assert!(reply.contains(text), "{text:?} is not in:\n{reply}");
}

#[tokio::test]
async fn pages_need_a_sign_in_and_it_outlasts_a_restart() {
    let stranger = Visitor::new().await;
    has(&stranger.get("/orders").await, "location: /sign-in?next=%2Forders");
    has(&stranger.post("/sign-in", &[("email", "demo@example.com"), ("password", "no")]).await, "do not match");

    let mut visitor = Visitor::signed_in().await;
    visitor.site = Practice::serve(visitor.home.path()).await.unwrap();
    for path in ["/invoices", "/invoices/new", "/invoices/1042/edit", "/invoices/1042/delete", "/cart", "/reset"] {
        has(&visitor.get(path).await, "Dana Demo");
    }
    visitor.post("/sign-out", &[]).await;
    has(&visitor.get("/invoices").await, "location: /sign-in");
}

#[tokio::test]
async fn other_sites_are_turned_away_and_never_redirected_to() {
    let visitor = Visitor::signed_in().await;
    has(&visitor.send("GET /invoices HTTP/1.1\r\nHost: other.example", "").await, "403 Forbidden");
    let head = format!("POST /reset HTTP/1.1\r\nHost: 127.0.0.1:{}\r\nOrigin: http://other.example", visitor.site.port);
    has(&visitor.send(&head, "").await, "403 Forbidden");
    for next in ["//other.example", "/%5Cother.example", "http://other.example", "/%0A"] {
        has(&visitor.get(&format!("/demo?next={next}")).await, "location: /invoices\r\n");
    }
}

#[tokio::test]
async fn an_invoice_is_checked_saved_as_text_found_and_deleted() {
    let visitor = Visitor::signed_in().await;
    let refused = visitor.post("/invoices/new", &[("customer", "Kept"), ("amount", "-3"), ("due", "2027-02-30")]).await;
    for text in ["422", "value=\"Kept\"", "Enter an amount above zero", "Choose a due date"] {
        has(&refused, text);
    }

    let note = ("note", "<b onclick=\"x()\">Soon</b><script>x()</script>");
    let fields = [("customer", "<i>Zed"), ("amount", "1,204.5"), ("due", "2027-02-28"), ("status", "Open"), note];
    has(&visitor.post("/invoices/new", &fields).await, "location: /invoices/1049?saved");
    let shown = visitor.get("/invoices/1049?saved").await;
    for text in ["Invoice 1049 was saved", "&lt;i&gt;Zed", "$1,204.50", "<b>Soon</b>"] {
        has(&shown, text);
    }
    assert!(!shown.contains("x()"));
    has(&visitor.get("/invoices?q=ZED").await, "1 invoice for $1,204.50 in all, with $1,204.50 still owed");
    has(&visitor.get("/invoices?page=99").await, "Page 3 of 3");

    visitor.post("/invoices/1049/delete", &[]).await;
    has(&visitor.get("/invoices/1049").await, "404 Not Found");
}

#[tokio::test]
async fn a_cart_becomes_one_order_and_starting_over_forgets_it() {
    let visitor = Visitor::signed_in().await;
    for product in ["0", "0", "2"] {
        visitor.post("/cart/add", &[("product", product)]).await;
    }
    has(&visitor.get("/supplies").await, "2 items in the cart, $49.00");
    has(&visitor.post("/checkout", &[("name", "Ada")]).await, "Enter the address");
    let fields = [("name", "Ada"), ("address", "12 Quay Street"), ("delivery", "Express")];
    has(&visitor.post("/checkout", &fields).await, "location: /orders?placed=501");
    has(&visitor.post("/checkout", &fields).await, "location: /cart");
    has(&visitor.get("/orders").await, "2 × Printer paper");

    visitor.post("/reset", &[]).await;
    has(&visitor.get("/orders").await, "No orders yet");
}

#[tokio::test]
async fn only_past_days_have_a_report_and_a_sign_in_expires_when_its_pages_are_used_up() {
    let visitor = Visitor::signed_in().await;
    visitor.post("/expire", &[("pages", "3")]).await;
    has(&visitor.get("/reports?day=2020-02-29").await, "Sales on 2020-02-29");
    has(&visitor.get("/reports/2020-02-29").await, "2020-02-29,Total,");
    has(&visitor.get("/reports?day=9999-01-01").await, "There is no report for that day");
    has(&visitor.get("/refunds").await, "location: /sign-in?next=%2Frefunds");
}

#[test]
fn amounts_are_read_and_shown() {
    for (cents, text) in [(5, "$0.05"), (99_999, "$999.99"), (100_000, "$1,000.00"), (123_456_789, "$1,234,567.89")] {
        assert_eq!(money::show(cents), text);
        assert_eq!(money::read(text), Some(cents));
    }
    for text in ["", "0", "-1", "+1", "1.234", "1e3", "１２", "99999999999999999999"] {
        assert_eq!(money::read(text), None, "{text}");
    }
}
