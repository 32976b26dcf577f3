//! The Django admin (`tests/django`), worked by plain steps and judged by its database.

use std::{
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
};

use rusqlite::Connection;
use tempfile::TempDir;
use tiller_protocol::{EventBody, Risk, Status};
use tiller_tests::{Output, Tiller};

const SIGN_IN: &str =
    r#"type "admin" into the Username field; type "open-sesame" into the Password field; click "Log in""#;

pub struct Admin {
    pub url: String,
    server: Child,
    folder: TempDir,
}

impl Admin {
    pub fn serve() -> Self {
        let folder = TempDir::new().expect("a folder for the database");
        let server = Command::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("../scripts/django-admin"))
            .arg("--database")
            .arg(folder.path().join("db.sqlite3"))
            .env("TMPDIR", folder.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("scripts/django-admin runs");
        let mut admin = Self { url: String::new(), server, folder };
        let mut output = BufReader::new(admin.server.stdout.take().expect("its output"));
        output.read_line(&mut admin.url).expect("its address");
        assert!(admin.url.starts_with("http"), "Django did not start: run scripts/django-admin to see why");
        admin
    }

    fn run(&self, tiller: &Tiller, steps: &str, approve: &str) -> Output {
        tiller.run_with(steps, &["--url", self.url.trim(), "--approve", approve])
    }

    fn books(&self) -> Vec<String> {
        const BOOKS: &str = "
            SELECT concat_ws(' | ', title, published, status, copies, signed, nullif(notes, ''),
                (SELECT name FROM library_publisher WHERE id = publisher_id),
                (SELECT group_concat(name, ', ' ORDER BY name) FROM library_book_authors
                    JOIN library_author ON library_author.id = author_id WHERE book_id = library_book.id))
            FROM library_book ORDER BY id";
        self.select(BOOKS)
    }

    /// The first column of each row.
    pub fn select(&self, sql: &str) -> Vec<String> {
        let database = Connection::open(self.folder.path().join("db.sqlite3")).expect("Django's database");
        let mut query = database.prepare(sql).expect("a query");
        query.query_map([], |row| row.get(0)).and_then(Iterator::collect).expect("its rows")
    }
}

impl Drop for Admin {
    fn drop(&mut self) {
        if let Err(error) = self.server.kill().and_then(|()| self.server.wait()) {
            eprintln!("could not end Django: {error}");
        }
    }
}

#[test]
fn records_are_added_filtered_edited_and_deleted_and_only_deleting_asks() {
    let (admin, tiller) = (Admin::serve(), Tiller::new());
    let mut books = admin.books();

    let add = r#"click "Add" in the row "Books"
        type "Études in Rain" into the Title field
        type "2031-03-09" into the Published field
        select "Yuki Mori" from the Available authors list
        select "Ines Duarte" from the Available authors list
        click "Choose selected authors"
        select "Northlight" from the Publisher dropdown
        select "On loan" from the Status dropdown
        check "Signed"
        click "Save"
        expect "was added successfully""#;
    admin.run(&tiller, &format!("{SIGN_IN}\n{add}"), "deny").succeeded();
    books.push("Études in Rain | 2031-03-09 | on_loan | 1 | 1 | Northlight | Ines Duarte, Yuki Mori".to_owned());
    assert_eq!(admin.books(), books);

    let edit = r#"click "Books"; click the "On loan" link; expect "3 results"
        search for "tides"; expect "1 result"; click "Clocks and Tides"
        click "Choose a Date"; click "21"
        type "Omar" into the first Filter field; double-click "Omar Haddad"
        select "Quarto House" from the Publisher dropdown
        type "12" into the Copies field
        type "Spine mended." into the Notes field
        click "Save"
        expect "was changed successfully""#;
    admin.run(&tiller, edit, "deny").succeeded();
    books[2] =
        "Clocks and Tides | 2019-06-21 | on_loan | 12 | 0 | Spine mended. | Quarto House | Omar Haddad, Yuki Mori"
            .to_owned();
    assert_eq!(admin.books(), books);

    let delete = r#"click "Books"
        check the checkbox in the row "Bridges of the North"; check the checkbox in the row "Ferries"
        select "Delete selected books" from the Action dropdown; click "Go"
        click "Yes, I'm sure"
        expect "Successfully deleted 2 books""#;
    let denied = admin.run(&tiller, delete, "deny");
    denied.ended(Status::NeedsUser);
    let asked = |body| if let EventBody::ApprovalRequested(card) = body { Some(card.risk) } else { None };
    assert_eq!(denied.events().into_iter().find_map(|event| asked(event.body)), Some(Risk::Delete));
    assert_eq!(admin.books(), books);

    admin.run(&tiller, delete, "all").succeeded();
    books.retain(|book| !book.starts_with("Bridges") && !book.starts_with("Ferries"));
    assert_eq!(books.len(), 5);
    assert_eq!(admin.books(), books);
}
