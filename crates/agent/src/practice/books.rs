//! The practice site's records. They live in one file, so they outlast a restart and two Tillers see the same ones.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{self, Read, Seek, Write},
    path::{Path, PathBuf},
};

use jiff::{ToSpan, civil::date};
use serde::{Deserialize, Serialize};

pub const STATUSES: [&str; 4] = ["Draft", "Open", "Overdue", "Paid"];

#[derive(Serialize, Deserialize)]
pub struct Books {
    pub sessions: Vec<String>,
    /// Oldest first.
    pub invoices: Vec<Invoice>,
    pub next_invoice: u32,
    /// Quantities, by the product's place in the catalogue.
    pub cart: BTreeMap<usize, u64>,
    pub orders: Vec<Order>,
    #[serde(default)]
    pub refunds: Vec<Refund>,
    /// Every sign-in expires once so many more pages have been shown.
    #[serde(default)]
    pub pages_left: Option<u32>,
}

#[derive(Serialize, Deserialize)]
pub struct Invoice {
    pub number: u32,
    pub customer: String,
    pub cents: u64,
    pub due: String,
    pub status: String,
    pub recurring: bool,
    /// HTML as the editor sent it. It is cleaned whenever it is shown.
    pub note: String,
}

#[derive(Serialize, Deserialize)]
pub struct Order {
    pub number: usize,
    pub items: String,
    pub cents: u64,
    pub name: String,
    pub address: String,
    pub delivery: String,
}

#[derive(Serialize, Deserialize)]
pub struct Refund {
    pub number: usize,
    pub invoice: u32,
    pub cents: u64,
    pub reason: String,
    pub attachment: String,
    pub bytes: usize,
}

impl Books {
    pub fn original() -> Self {
        const CUSTOMERS: [&str; 9] = [
            "Juniper Coffee",
            "Harbour Books",
            "Okafor & Daughters",
            "Brightwater Dental",
            "Café Müller",
            "Northfield School",
            "Pinecone Cycles",
            "Sato Architects",
            "Redwing Florists",
        ];
        const STATUS_PATTERN: [&str; 7] = ["Paid", "Open", "Paid", "Overdue", "Paid", "Open", "Draft"];
        const NOTES: [&str; 4] =
            ["", "<p>Agreed by phone: <b>30 days</b> to pay.</p>", "", "<p>Includes <i>delivery and set-up</i>.</p>"];
        let invoice = |index: u8| {
            let at = usize::from(index);
            Invoice {
                number: 1021 + u32::from(index),
                customer: CUSTOMERS[at * 4 % CUSTOMERS.len()].to_owned(),
                cents: 9_500 + u64::from(index) * 7_919 % 1_201 * 250,
                due: date(2026, 10, 5).saturating_add((i64::from(index) * 4).days()).to_string(),
                status: STATUS_PATTERN[at % STATUS_PATTERN.len()].to_owned(),
                recurring: index.is_multiple_of(5),
                note: NOTES[at % NOTES.len()].to_owned(),
            }
        };
        let invoices = (0..28).map(invoice).collect();
        Self {
            sessions: Vec::new(),
            invoices,
            next_invoice: 1049,
            cart: BTreeMap::new(),
            orders: Vec::new(),
            refunds: Vec::new(),
            pages_left: None,
        }
    }

    pub fn invoice(&self, number: u32) -> Option<&Invoice> {
        self.invoices.iter().find(|invoice| invoice.number == number)
    }
}

pub struct BooksFile(PathBuf);

impl BooksFile {
    pub fn new(home: &Path) -> io::Result<Self> {
        fs::create_dir_all(home)?;
        Ok(Self(home.join("practice.json")))
    }

    pub fn read(&self) -> io::Result<Books> {
        Ok(self.open()?.1)
    }

    pub fn change<T>(&self, change: impl FnOnce(&mut Books) -> T) -> io::Result<T> {
        let (mut file, mut books) = self.open()?;
        let result = change(&mut books);
        file.rewind()?;
        file.set_len(0)?;
        file.write_all(&serde_json::to_vec(&books)?)?;
        Ok(result)
    }

    /// The file stays locked until it is dropped.
    fn open(&self) -> io::Result<(File, Books)> {
        let mut file = File::options().read(true).write(true).create(true).truncate(false).open(&self.0)?;
        file.lock()?;
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        let books = serde_json::from_slice(&bytes).unwrap_or_else(|error| {
            if !bytes.is_empty() {
                tracing::warn!(%error, "the practice site's records are unreadable, so it starts over");
            }
            Books::original()
        });
        Ok((file, books))
    }
}
