//! Texts and addresses with `*` for what differs from run to run.

use url::Url;

use crate::{
    heal::has_digit,
    text::{Phrases, has_run, words},
};

const CALENDAR: Phrases = Phrases(
    "january, february, march, april, june, july, august, september, october, november, december, jan, feb, mar, apr, \
     jun, jul, aug, sep, sept, oct, nov, dec, monday, tuesday, wednesday, thursday, friday, saturday, sunday, mon, tue, \
     wed, thu, fri, sat, sun, today, tomorrow, yesterday",
);
/// These are parts of a date or a time only beside a number.
const BESIDE_NUMBERS: Phrases = Phrases("may, am, pm, a m, p m");

/// Whether a word is of the kind that changes: a number, a code or a part of a date.
pub(super) fn varies(word: &str) -> bool {
    has_digit(word) || CALENDAR.has(word)
}

/// The text with `*` for its numbers and dates and for the `others`, but with the `values` as they stand.
pub(crate) fn loosen(text: &str, values: &[&str], others: &[&str]) -> String {
    let tokens: Vec<&str> = text.split_whitespace().collect();
    let parts: Vec<Vec<String>> = tokens.iter().map(|token| words(token)).collect();
    let (kept, foreign) = (covered(&parts, values), covered(&parts, others));
    let numbered = |at: Option<usize>| at.and_then(|at| tokens.get(at)).is_some_and(|token| has_digit(token));
    let mut loose: Vec<String> = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let dated = BESIDE_NUMBERS.is(&parts[at]) && (numbered(at.checked_sub(1)) || numbered(Some(at + 1)));
        let changes = foreign[at] || dated || parts[at].iter().any(|word| varies(word));
        // In a script without spaces, one token is a whole sentence.
        let is_prose = !token.is_ascii() && parts[at].len() > 4;
        match () {
            () if kept[at] || !changes => loose.push((*token).to_owned()),
            () if is_prose => {
                loose.push(token.split(char::is_numeric).filter(|it| !it.is_empty()).collect::<Vec<_>>().join("*"))
            }
            () => {
                loose.pop_if(|last| last == "*" || last == "*,");
                let end = token.chars().next_back().filter(|c| ".,:;!?".contains(*c));
                loose.push(['*'].into_iter().chain(end).collect());
            }
        }
    }
    loose.join(" ")
}

/// For each token, whether it holds a part of one of the texts.
fn covered(tokens: &[Vec<String>], texts: &[&str]) -> Vec<bool> {
    let all: Vec<(usize, &String)> =
        tokens.iter().enumerate().flat_map(|(at, words)| words.iter().map(move |word| (at, word))).collect();
    let mut marks = vec![false; tokens.len()];
    for text in texts.iter().map(|text| words(text)).filter(|text| !text.is_empty()) {
        for run in all.windows(text.len()).filter(|run| run.iter().map(|(_, word)| *word).eq(&text)) {
            run.iter().for_each(|(at, _)| marks[*at] = true);
        }
    }
    marks
}

/// The path and the fragment, with `*` for each part that holds a number or one of the texts. With `keys`, the
/// query's keys too. Its values are left out, as they may hold what was typed.
pub(super) fn address(url: &str, texts: &[&str], keys: bool) -> Option<String> {
    let url = Url::parse(url).ok().filter(Url::has_host)?;
    let texts: Vec<Vec<String>> = texts.iter().map(|text| words(text)).collect();
    let loosened = |path: &str| {
        let parts = path.split('/').map(|part| {
            let said = words(&percent_encoding::percent_decode_str(part).decode_utf8_lossy());
            let named = texts.iter().any(|text| has_run(&said, text) || has_run(text, &said));
            let is_code = part.len() >= 6 && part.chars().filter(char::is_ascii_uppercase).count() > 2;
            if has_digit(part) || named || is_code { "*" } else { part }
        });
        parts.collect::<Vec<_>>().join("/")
    };
    let mut pattern = loosened(url.path());
    let named: Vec<String> = url.query_pairs().filter(|_| keys).take(1).map(|(key, _)| format!("?{key}=*")).collect();
    pattern.extend(named);
    pattern.extend(route(&url).map(|route| format!("#{}", loosened(route))));
    Some(pattern)
}

fn route(url: &Url) -> Option<&str> {
    url.fragment().and_then(|fragment| fragment.split('?').next()).filter(|route| !route.is_empty())
}

pub(super) fn fits(pattern: &str, url: &str) -> bool {
    let Ok(url) = Url::parse(url) else { return false };
    let (pattern, wanted_route) = pattern.split_once('#').unwrap_or((pattern, ""));
    let (path, query) = pattern.split_once('?').unwrap_or((pattern, ""));
    let same = |ours: &str, theirs: &str| {
        let [ours, theirs] = [ours, theirs].map(|path| path.split('/').filter(|it| !it.is_empty()).collect::<Vec<_>>());
        ours.len() == theirs.len() && ours.iter().zip(&theirs).all(|(our, their)| *our == "*" || our == their)
    };
    let mut keys = query.split('&').filter_map(|pair| pair.split('=').next()).filter(|key| !key.is_empty());
    same(path, url.path())
        && keys.all(|key| url.query_pairs().any(|(other, _)| other == key))
        && (wanted_route.is_empty() || same(wanted_route, route(&url).unwrap_or_default()))
}
