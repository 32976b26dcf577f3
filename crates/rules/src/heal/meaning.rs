//! Whether two labels say the same, and whether they contradict each other.

use std::{collections::HashMap, sync::LazyLock};

use super::english::{ALTERING, IDLE, NEGATIONS, OPPOSITES, PROMPTS, SYNONYMS, VERBS};
use crate::{
    gate,
    locate::singular,
    text::{fold, head, words},
};

const LONGEST: usize = 300;

static USUAL: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    SYNONYMS.iter().flat_map(|set| set.iter().filter_map(|phrase| Some((phrase, set.iter().next()?)))).collect()
});

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Likeness {
    /// But for letter case, punctuation and a count in brackets.
    Equal,
    /// But for idle words, plurals and synonyms.
    Reworded,
    /// One says all that the other does, and more.
    Partial {
        added: Vec<String>,
    },
    Unlike,
}

#[derive(Debug, Clone)]
pub(super) struct Meaning {
    text: String,
    key: String,
    /// The words that carry meaning, each as its usual synonym.
    terms: Vec<String>,
}

impl Meaning {
    pub fn of(label: &str) -> Self {
        let text = without_count(head(label, LONGEST));
        let mut all = words(&text.replace('&', " and "));
        if all.is_empty() {
            all.extend(Some(fold(&text)).filter(|sign| !sign.is_empty()));
        }
        let key = all.iter().map(|word| if has_digit(word) { format!(" {word} ") } else { word.clone() }).collect();
        let usual = usual_terms(all.iter().map(|word| singular(word)).collect());
        let last = usual.len().saturating_sub(1);
        // The "A" of "Plan A" is no article.
        let tells =
            |(at, term): &(usize, &String)| !IDLE.has(term) || (*at == last && matches!(term.as_str(), "a" | "to"));
        let terms: Vec<String> = usual.iter().enumerate().filter(tells).map(|(_, term)| term.clone()).collect();
        Self { text, key, terms: if terms.is_empty() { usual } else { terms } }
    }

    pub fn is_empty(&self) -> bool {
        self.key.is_empty()
    }

    pub fn terms(&self) -> &[String] {
        &self.terms
    }

    pub fn is_risky(&self) -> bool {
        gate::label_risk(&self.text).is_some()
    }

    /// Whether the longer text begins with these words.
    pub fn is_gist_of(&self, longer: &Self) -> bool {
        !self.is_empty() && longer.terms.starts_with(&self.terms)
    }

    pub fn is_order(&self) -> bool {
        self.terms.first().is_some_and(|term| VERBS.has(term))
    }

    /// `orders`: they are the labels of something that is pressed, and so begin with what it does.
    pub fn likeness(&self, new: &Self, orders: bool) -> Likeness {
        if self.key == new.key {
            return Likeness::Equal;
        }
        let [ours, theirs] = [self, new].map(|it| match PROMPTS.strip(&it.terms) {
            Some(rest) if !orders && !rest.is_empty() => rest,
            _ => &it.terms[..],
        });
        if !ours.iter().any(|term| theirs.contains(term)) || (orders && self.does_otherwise(new)) {
            return Likeness::Unlike;
        }
        let only = |these: &[String], those: &[String]| -> Vec<String> {
            these.iter().filter(|term| !those.contains(term)).cloned().collect()
        };
        let (dropped, added) = (only(ours, theirs), only(theirs, ours));
        let alters = |term: &String| ALTERING.has(term) || NEGATIONS.has(term);
        match (dropped.is_empty(), added.is_empty()) {
            // "Euros to pounds" is not "Pounds to euros", but "Date of issue" is "Issue date".
            (true, true) if ours == theirs || !words(&self.text).iter().any(|word| word == "to") => Likeness::Reworded,
            (true, true) | (false, false) => Likeness::Unlike,
            _ if dropped.iter().chain(&added).any(alters) => Likeness::Unlike,
            _ => Likeness::Partial { added },
        }
    }

    /// Whether they begin differently, and with a verb.
    pub fn does_otherwise(&self, new: &Self) -> bool {
        self.terms.first() != new.terms.first() && (self.is_order() || new.is_order())
    }

    /// How the new label speaks against being this one, as the end of a sentence.
    pub fn conflict(&self, new: &Self) -> Option<&'static str> {
        if self.key == new.key || new.is_empty() {
            return None;
        }
        let lost = |term: &String| has_digit(term) && !new.terms.contains(term);
        let negates = |it: &Self| it.terms.iter().any(|term| NEGATIONS.has(term));
        // "Address 2" is the next field, though "Address 1" may be the same.
        let is_next = |term: &String| term.parse::<u8>().is_ok_and(|nth| nth > 1) && !self.terms.contains(term);
        if self.terms.iter().any(lost) || (!self.is_empty() && new.terms.last().is_some_and(is_next)) {
            Some("has another number")
        } else if !self.is_empty() && (negates(self) != negates(new) || self.opposes(new)) {
            Some("means something else")
        } else if gate::label_risk(&new.text).is_some_and(|risk| !self.allows(risk, new)) {
            Some("does something riskier")
        } else {
            None
        }
    }

    pub fn opposes(&self, new: &Self) -> bool {
        oppose(&self.terms, &new.terms)
    }

    fn allows(&self, risk: tiller_protocol::Risk, new: &Self) -> bool {
        self.terms == new.terms || gate::label_risk(&self.text) == Some(risk)
    }
}

fn oppose(old: &[String], new: &[String]) -> bool {
    let mut pairs = old
        .iter()
        .filter(|term| !new.contains(term))
        .flat_map(|one| new.iter().filter(|term| !old.contains(term)).map(move |other| (one, other)));
    let undoes = |one: &str, other: &str| {
        other.len() > 2 && ["un", "dis", "de", "in"].iter().any(|prefix| one.strip_prefix(prefix) == Some(other))
    };
    pairs.any(|(one, other)| {
        undoes(one, other) || undoes(other, one) || OPPOSITES.iter().any(|set| set.has(one) && set.has(other))
    })
}

/// With each word or phrase as its usual synonym.
pub(crate) fn usual_terms(all: Vec<String>) -> Vec<String> {
    let mut terms = Vec::new();
    let mut rest = &all[..];
    while let Some(first) = rest.first() {
        let known = (1..=rest.len().min(3)).rev().find_map(|n| Some((n, *USUAL.get(rest[..n].join(" ").as_str())?)));
        let (length, usual) = known.unwrap_or((1, first));
        terms.extend(usual.split(' ').map(str::to_owned));
        rest = &rest[length..];
    }
    terms
}

pub(crate) fn has_digit(text: &str) -> bool {
    text.chars().any(char::is_numeric)
}

/// "Basket (3)" is "Basket", but the year in "Report (2031)" stays.
fn without_count(label: &str) -> String {
    let is_count = |aside: &str| (1..=3).contains(&aside.len()) && aside.bytes().all(|byte| byte.is_ascii_digit());
    match label.rsplit_once('(').and_then(|(before, rest)| Some((before, rest.split_once(')')?))) {
        Some((before, (aside, after))) if is_count(aside.trim()) && !before.trim().is_empty() => {
            format!("{before}{after}")
        }
        _ => label.to_owned(),
    }
}
