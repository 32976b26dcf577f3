//! Learning to read a list with no model, from one reading of all its pages.

use serde_json::Value;
use tiller_protocol::{Extraction, LearnedTable};
use tiller_rules::data::{self, Listing};

use crate::ladder::Rows;

/// One extraction to carry out.
pub struct Task {
    pub extraction: Extraction,
    /// It has no rules, so a table whose headers are the schema's names can be read as it is.
    pub by_names: bool,
}

/// The pages that one extraction has read.
#[derive(Default)]
pub struct Tour {
    listings: Vec<Vec<Listing>>,
    data: Value,
    /// The name of the control that turned each page.
    turns: Vec<String>,
    /// The last page offered more, which was not wanted.
    left_some: bool,
    /// Some page was not read in the way that was learned.
    is_news: bool,
}

impl Tour {
    pub fn pages(&self) -> usize {
        self.listings.len()
    }

    pub fn add(&mut self, listings: Vec<Listing>, rows: &Rows) {
        self.listings.push(listings);
        data::merge(&mut self.data, rows.data.clone());
        self.turns.extend(rows.next.as_ref().map(|next| next.caption().to_owned()));
        self.left_some = rows.has_more && rows.next.is_none();
        self.is_news |= !rows.remembered;
    }

    /// What the control that turned the first page is called on this one: "2" and "Page 2" count on.
    pub fn pager_on(name: &str, page: usize) -> String {
        let counted = |word: &str| if word == "2" { (page + 1).to_string() } else { word.to_owned() };
        name.split(' ').map(counted).collect::<Vec<_>>().join(" ")
    }

    /// A new way to read the list, if there is one that gives the same data from the same pages.
    pub fn lesson(&self, extraction: &Extraction) -> Option<LearnedTable> {
        let next = self.turns.first().cloned();
        let is_regular =
            |first: &String| self.turns.iter().zip(1..).all(|(name, page)| *name == Self::pager_on(first, page));
        // Where to stop in the middle of a list is a matter of judgement.
        if !self.is_news || !next.iter().all(is_regular) || (self.left_some && self.pages() > 1) {
            return None;
        }
        let mut order = vec![extraction.what.as_str(), extraction.rules.as_deref().unwrap_or_default()];
        let mut open = Vec::from_iter(&extraction.schema);
        while let Some(part) = open.pop() {
            order.extend(part["description"].as_str());
            open.extend(part.as_object().into_iter().flat_map(|fields| fields.values()));
        }
        let table = data::induce(&self.listings, &self.data, &order.join("\n"))?;
        Some(LearnedTable { next, one_page: self.left_some, ..table })
    }
}
