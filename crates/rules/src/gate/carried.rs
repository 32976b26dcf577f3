//! Text that was read on one site, and is about to be typed into another or put in its address.

use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    mem,
    sync::{Mutex, PoisonError},
};

use base64::{
    Engine,
    alphabet::STANDARD,
    engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig},
};
use percent_encoding::percent_decode_str;
use tiller_protocol::{Action, Element, Snapshot};
use url::{Position, Url};

use super::{keys, places};
use crate::text::{Phrases, head, words};

/// A site's text is kept in two halves of this many bytes. The older is dropped when the newer is full.
const HALF: usize = 1 << 20;
/// How many layers of encoding are undone.
const LAYERS: usize = 3;
const MOST_SHOWN: usize = 12;
/// Stands for the site of a text that may be from any of several. No destination is this one.
const SOME_SITE: &str = "an earlier page of this conversation";
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);
/// So usual in addresses and pages that they tell nothing.
const COMMONPLACE: Phrases = Phrases(
    "http, https, html, index, home, search, query, login, signin, page, pages, wiki, docs, help, about, contact, \
     news, blog, this, that, with, from, your, have, more, what",
);

/// The text that a run has been shown, by the site that showed it.
#[derive(Debug, Default)]
pub(super) struct Readings(BTreeMap<String, Reading>);

#[derive(Debug, Default)]
struct Reading {
    newer: Half,
    older: Half,
}

#[derive(Debug, Default)]
struct Half {
    texts: HashSet<String>,
    bytes: usize,
    index: Mutex<Index>,
}

/// A text is cut into its keys once, when they are first needed. A long session would otherwise do so at every step.
#[derive(Debug, Default)]
struct Index {
    uncut: Vec<String>,
    keys: HashSet<String>,
}

/// What an action gives a site.
pub(super) struct Outgoing {
    pub text: String,
    /// The part of it that can carry something: of an address, not the scheme or the registered name.
    load: String,
    /// It pastes, and the clipboard may hold anything that was read.
    pastes: bool,
}

pub(super) struct Carried {
    /// What it is, as the subject of a sentence.
    pub what: String,
    pub words: Vec<String>,
}

impl Carried {
    fn read_on(site: &str, words: Vec<String>) -> Self {
        Self { what: format!("Text that was read on {site}"), words }
    }
}

impl Reading {
    fn add(&mut self, text: &str) {
        if text.is_empty() || self.newer.texts.contains(text) {
            return;
        }
        if self.newer.bytes > HALF {
            self.older = mem::take(&mut self.newer);
        }
        let Half { texts, bytes, index } = &mut self.newer;
        *bytes += text.len() + size_of::<String>();
        texts.insert(text.to_owned());
        index.get_mut().unwrap_or_else(PoisonError::into_inner).uncut.push(text.to_owned());
    }

    /// The parts of it that the load holds too.
    fn shared_with(&self, load: &Load) -> Vec<String> {
        let shared = |half: &Half| {
            let Index { uncut, keys } = &mut *half.index.lock().unwrap_or_else(PoisonError::into_inner);
            keys.extend(mem::take(uncut).iter().flat_map(|text| keys_of(text)));
            load.found_among(keys.iter())
        };
        [shared(&self.newer), shared(&self.older)].concat()
    }
}

impl Readings {
    /// Only stores. The words are compared when something is about to go to an unnamed site, which is rare.
    pub fn note(&mut self, page: &Snapshot) {
        let query = Url::parse(&page.url).map(|url| url[Position::AfterPath..].to_owned()).unwrap_or_default();
        let message = page.dialog.as_ref().map_or("", |dialog| &dialog.message);
        self.add(&page.url, [page.title.as_str(), &query, message].into_iter());
        for nodes in page.nodes.chunk_by(|a, b| places::home_of(a, page) == places::home_of(b, page)) {
            let texts = nodes.iter().flat_map(|node| [node.name.as_str(), node.value.as_deref().unwrap_or_default()]);
            self.add(places::home_of(&nodes[0], page), texts);
        }
    }

    /// Text that an earlier run brought back from one of these sites.
    pub fn inherit(&mut self, owners: &BTreeSet<String>, text: &str) {
        let owner = owners.first().filter(|_| owners.len() == 1).map_or(SOME_SITE, String::as_str);
        self.0.entry(owner.to_owned()).or_default().add(text);
    }

    fn add<'a>(&mut self, url: &str, texts: impl Iterator<Item = &'a str>) {
        if let Some(owner) = places::owner(url) {
            let reading = self.0.entry(owner).or_default();
            texts.for_each(|text| reading.add(text));
        }
    }

    /// What of it came from another site than `url`'s, and is neither the user's `own` nor known there already.
    pub fn carried(&self, outgoing: &Outgoing, url: &str, own: &[String]) -> Option<Carried> {
        let to = places::owner(url)?;
        let mut others = self.0.iter().filter(|(owner, _)| **owner != to).peekable();
        let (first, _) = others.peek()?;
        if outgoing.pastes {
            return Some(Carried::read_on(first, Vec::new()));
        }
        let load = Load::new(&outgoing.load);
        let known_there = self.0.get(&to).into_iter().flat_map(|reading| reading.shared_with(&load));
        let known: HashSet<String> = own.iter().flat_map(|text| load.found_in(text)).chain(known_there).collect();
        let own: Vec<String> = own.iter().flat_map(|text| words(text)).collect();
        // Two of the user's words may stand side by side on a page, though they do not in the goal.
        let is_own = |key: &str| own.iter().any(|a| key.strip_prefix(a).is_some_and(|b| own.iter().any(|it| it == b)));
        others.find_map(|(owner, reading)| {
            let found = reading.shared_with(&load).into_iter();
            let mut found: Vec<_> = found.filter(|key| !known.contains(key) && !is_own(key)).collect();
            found.sort_unstable();
            found.dedup();
            found.truncate(MOST_SHOWN);
            (!found.is_empty()).then(|| Carried::read_on(owner, found))
        })
    }
}

impl Outgoing {
    pub fn of(action: &Action<Element>, page: &Snapshot) -> Option<Self> {
        let plain = |text: String| Some(Self { load: text.clone(), text, pastes: false });
        // A text can be typed a piece at a time, so it is judged with what the field holds.
        let held = keys::reached(action, page).and_then(|node| node.value.as_deref()).unwrap_or_default();
        match action {
            Action::Navigate { url } => Some(Self { text: url.clone(), load: load_of(url)?, pastes: false }),
            Action::Type { target: None, text } | Action::Append { text, .. } => plain(format!("{held}{text}")),
            Action::Select { option: text, .. } | Action::Dialog { accept: true, text: Some(text) } => {
                plain(text.clone())
            }
            Action::Press { keys } if keys::pastes(keys) => {
                Some(Self { text: "Whatever was last copied".to_owned(), load: String::new(), pastes: true })
            }
            Action::Press { keys } if keys.chars().count() == 1 => plain(format!("{held}{keys}")),
            _ => plain(action.typed()?.to_owned()),
        }
    }

    /// The first of the passwords that it holds, whole or a word of it.
    pub fn password(&self, passwords: &[String]) -> Option<Carried> {
        passwords.first()?;
        let load = Load::new(&self.load);
        let held = passwords.iter().find(|password| {
            let letters = squashed(password);
            self.load.trim() == password.trim()
                || (password.len() >= 4 && forms(&self.load).iter().any(|form| form.contains(*password)))
                || (letters.len() >= 4 && load.squashed.contains(&letters))
                || !load.found_in(password).is_empty()
        })?;
        Some(Carried { what: "A password that you gave".to_owned(), words: vec![squashed(held)] })
    }

    /// The text with its encodings undone, if that reads differently and holds what is carried.
    pub fn decoded(&self, carried: &Carried) -> Option<String> {
        let holds = |form: &String| carried.words.iter().filter(|key| squashed(form).contains(*key)).count();
        let (_, best) =
            forms(&self.load).into_iter().enumerate().min_by_key(|(at, it)| (MOST_SHOWN - holds(it), *at))?;
        (best != self.load).then_some(best)
    }
}

fn load_of(address: &str) -> Option<String> {
    let url = Url::parse(address).ok()?;
    let host = url.domain().unwrap_or_default();
    let subdomain = psl::domain_str(host).and_then(|domain| host.strip_suffix(domain)).unwrap_or_default();
    let parts = [url.username(), url.password().unwrap_or_default(), subdomain, &url[Position::BeforePath..]];
    Some(parts.join(" ").trim().to_owned())
}

/// An outgoing text in every form that it can be read in.
struct Load {
    keys: HashSet<String>,
    /// Its letters and digits alone, for a word that is spelt out or glued to another.
    squashed: String,
    /// Its words that are long enough to tell as part of a longer one.
    pieces: Vec<String>,
}

impl Load {
    fn new(text: &str) -> Self {
        let forms = forms(text);
        let keys: HashSet<String> = forms.iter().flat_map(|form| keys_of(form)).collect();
        let mut squashed = forms.iter().map(|form| squashed(form)).collect::<Vec<_>>().join(" ");
        squashed.extend([' '].into_iter().chain(squashed.clone().chars().rev()));
        let pieces = keys.iter().filter(|key| is_telling(key) && key.contains(|c: char| c.is_ascii_digit()));
        Self { pieces: pieces.take(500).cloned().collect(), keys, squashed }
    }

    /// The parts of a text that this holds too.
    fn found_in(&self, text: &str) -> Vec<String> {
        self.found_among(keys_of(text).iter())
    }

    fn found_among<'a>(&'a self, keys: impl Iterator<Item = &'a String> + Clone) -> Vec<String> {
        let pieces = self.pieces.iter().filter(|piece| keys.clone().any(|key| key.contains(*piece)));
        let is_held = |key: &&String| self.keys.contains(*key) || (is_telling(key) && self.squashed.contains(*key));
        let whole = keys.clone().filter(is_held);
        whole.chain(pieces).cloned().collect()
    }
}

/// Unlikely to stand inside another text by chance.
fn is_telling(key: &str) -> bool {
    key.len() >= 7 || (key.len() >= 4 && key.contains(|c: char| c.is_ascii_digit()))
}

fn squashed(text: &str) -> String {
    words(text).concat().replace(['.', ','], "")
}

/// A text's words and numbers. Short ones count in pairs, as in "Al Li", "12 34" and scripts without spaces.
fn keys_of(text: &str) -> Vec<String> {
    let all: Vec<String> = words(text).iter().map(|word| word.replace(['.', ','], "")).collect();
    let counts = |word: &String| word.len() >= 4 || (word.len() == 3 && word.bytes().all(|b| b.is_ascii_digit()));
    let pairs = all.windows(2).filter(|pair| !pair.iter().any(counts)).map(<[String]>::concat);
    all.iter().cloned().chain(pairs).filter(|key| counts(key) && !COMMONPLACE.has(key)).collect()
}

/// The text, and what it says with percent-encoding, base64 and hexadecimal undone.
fn forms(text: &str) -> Vec<String> {
    let mut forms = vec![head(text, 100_000).to_owned()];
    let mut done = 0;
    for _ in 0..LAYERS {
        let decoded: Vec<String> = forms[done..].iter().flat_map(|form| decodings(form)).collect();
        done = forms.len();
        for form in decoded {
            if !form.is_empty() && !forms.contains(&form) {
                forms.push(form);
            }
        }
    }
    forms
}

fn decodings(text: &str) -> [String; 2] {
    // Which marks belong to the code and which to the address is not known, so each reading is tried.
    let runs = ["+/-_", "+/", "+-_", ""].into_iter().flat_map(|marks| {
        text.split(move |c: char| !c.is_ascii_alphanumeric() && !marks.contains(c)).filter(|run| run.len() >= 4)
    });
    let mut seen = HashSet::new();
    let bytes = runs.filter(|run| seen.insert(*run)).flat_map(|run| [from_base64(run), from_hex(run)]).flatten();
    let readable = |text: &String| !text.chars().any(|c| c.is_control() && !c.is_whitespace());
    let texts: Vec<_> = bytes.filter_map(|bytes| String::from_utf8(bytes).ok()).filter(readable).collect();
    [percent_decode_str(text).decode_utf8_lossy().into_owned(), texts.join(" ")]
}

fn from_base64(run: &str) -> Option<Vec<u8>> {
    BASE64.decode(run.replace('-', "+").replace('_', "/")).ok()
}

fn from_hex(run: &str) -> Option<Vec<u8>> {
    (0..run.len()).step_by(2).map(|at| u8::from_str_radix(run.get(at..at + 2)?, 16).ok()).collect()
}
