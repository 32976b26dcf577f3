//! A snapshot with all that must stay unseen taken out, and the places that a picture of it must not show.

use std::collections::BTreeSet;

use aho_corasick::{AhoCorasick, MatchKind};
use tiller_protocol::{
    Action, GroupKind, Node, Outcome, ReadBack, Rect, Ref, RequestResult, SiteSettings, Size, Snapshot, Target,
};

use super::{MASK, Mask, decoded, fields::Labels, pattern};
use crate::{layout, site::Site, text::words};

#[derive(Clone, Default)]
pub struct Veil {
    /// Hidden on every page from now on.
    mask: Mask,
    /// Secrets that could be everyday words. They are hidden once their site has been seen.
    dormant: Vec<(Site, Mask)>,
    sites: Vec<SiteRules>,
    /// Fields that hold a secret, or have been password fields. They may show a part of it, or show it dressed up.
    filled: BTreeSet<Ref>,
}

#[derive(Clone)]
struct SiteRules {
    site: Site,
    labels: Vec<Vec<String>>,
    patterns: Mask,
    no_screenshots: bool,
}

/// What was taken out of one page.
#[derive(Clone, Default)]
pub struct Covered {
    /// Where it shows.
    pub places: Vec<Rect>,
    /// The site forbids pictures, or shows something hidden in a place that is not known.
    pub no_picture: bool,
    /// All that was masked by value or by pattern.
    pub mask: Mask,
    /// Each masked address, and the real one.
    addresses: Vec<(String, String)>,
    /// What stood under masked labels.
    values: Vec<String>,
}

/// The address of the page, and of each frame in it.
pub fn addresses(page: &Snapshot) -> impl Iterator<Item = &str> {
    let frames = page.groups.iter().filter(|group| group.kind == GroupKind::Frame);
    std::iter::once(page.url.as_str()).chain(frames.map(|frame| frame.url.as_str()))
}

/// The address of the frame that holds the node. A frame that has none is its parent's.
pub fn frame_of<'a>(page: &'a Snapshot, node: Option<&Node>) -> &'a str {
    let mut around = page.ancestors(node.and_then(|node| node.group)).map(|(_, group)| group);
    &around.find(|it| it.kind == GroupKind::Frame && it.url.starts_with("http")).map_or(&page.url, |frame| &frame.url)[..]
}

/// The browser quotes what a field holds in a message of its own, above or below the field.
fn place_of(node: &Node, viewport: Size) -> Rect {
    const TALLEST_MESSAGE: f64 = 160.0;
    if !node.invalid.as_ref().is_some_and(|message| message.contains(MASK)) {
        return node.rect;
    }
    let (y, height) = (node.rect.y - TALLEST_MESSAGE, node.rect.height + 2.0 * TALLEST_MESSAGE);
    Rect { x: 0.0, y, width: viewport.width.into(), height }
}

/// Whether the keys put the selection on the clipboard.
pub fn is_copying(keys: &str) -> bool {
    let keys = keys.to_lowercase();
    let Some((held, key)) = keys.rsplit_once('+') else { return matches!(keys.as_str(), "copy" | "cut") };
    let command = held.contains("control") || held.contains("meta");
    (command && matches!(key, "c" | "x" | "insert")) || (held.contains("shift") && key == "delete")
}

impl Veil {
    /// The settings have been checked, so a host or a pattern that cannot be read is not met here.
    pub fn new(sites: &[SiteSettings]) -> Self {
        let rules = |saved: &SiteSettings| {
            let mut patterns = Mask::default();
            saved.masked_patterns.iter().flat_map(|source| pattern(source)).for_each(|it| patterns.add_pattern(&it));
            let labels: Vec<_> = saved.masked_fields.iter().map(|it| words(it)).filter(|it| !it.is_empty()).collect();
            let has_any = saved.no_screenshots || !labels.is_empty() || !patterns.is_empty();
            let site = Site::parse(&saved.host).filter(|_| has_any)?;
            Some(SiteRules { site, labels, patterns, no_screenshots: saved.no_screenshots })
        };
        Self { sites: sites.iter().filter_map(rules).collect(), ..Self::default() }
    }

    /// Whether any page may have something to hide.
    pub fn is_needed(&self) -> bool {
        !self.mask.is_empty() || !self.dormant.is_empty() || !self.sites.is_empty()
    }

    pub fn mask(&self) -> &Mask {
        &self.mask
    }

    pub fn hide(&mut self, mask: &Mask) {
        self.mask.join(mask);
    }

    pub fn hide_secret(&mut self, site: Site, mask: Mask) {
        if !self.mask.join(&mask.distinct()) {
            self.dormant.push((site, mask));
        }
    }

    /// Goes on hiding what an earlier veil over the same tab had come to hide.
    pub fn go_on_from(&mut self, earlier: Self) {
        self.mask.join(&earlier.mask);
        self.filled = earlier.filled;
    }

    /// For another tab, whose refs name other fields.
    pub fn forget_fields(&mut self) {
        self.filled.clear();
    }

    pub fn hide_field(&mut self, field: Ref) {
        self.filled.insert(field);
    }

    /// Whether the node's value is hidden, whatever it is.
    pub fn hides_field(&self, page: &Snapshot, node: &Node) -> bool {
        let labels = self.labels(page);
        self.filled.contains(&node.id)
            || (!labels.0.is_empty() && layout::index_of(page, node).is_some_and(|at| labels.name_field(page, at)))
    }

    fn rules<'a>(&'a self, page: &'a Snapshot) -> impl Iterator<Item = &'a SiteRules> {
        self.sites.iter().filter(|rules| addresses(page).any(|url| rules.site.covers(url)))
    }

    fn labels(&self, page: &Snapshot) -> Labels {
        Labels(self.rules(page).flat_map(|rules| rules.labels.clone()).collect())
    }

    pub fn cover(&mut self, page: &mut Snapshot) -> Covered {
        let tabs = || page.tabs.iter().map(|tab| tab.url.as_str());
        let is_seen = |site: &Site| addresses(page).chain(tabs()).any(|url| site.covers(url));
        for (_, mask) in self.dormant.extract_if(.., |(site, _)| is_seen(site)) {
            self.mask.join(&mask);
        }
        let mut covered = Covered { mask: self.mask.clone(), ..Covered::default() };
        for rules in self.sites.iter().filter(|rules| is_seen(&rules.site)) {
            covered.mask.join(&rules.patterns);
        }
        covered.no_picture = self.rules(page).any(|rules| rules.no_screenshots);

        let mut shows = covered.cover_nodes(&mut page.nodes);
        let labels = self.labels(page);
        if !labels.0.is_empty() {
            for (index, value) in labels.cover(page) {
                shows[index] = true;
                covered.values.push(value);
            }
        }
        for (node, shows) in page.nodes.iter_mut().zip(&mut shows) {
            // A field can be switched to show its password.
            if node.is_password() || node.hints.autocomplete.contains("password") {
                self.filled.insert(node.id);
            }
            let is_plain = node.value.as_ref().is_some_and(|value| !value.is_empty()) && !node.is_password();
            if is_plain && self.filled.contains(&node.id) {
                (node.value, *shows) = (Some(MASK.to_owned()), true);
            }
        }
        let showing = page.nodes.iter().zip(shows).filter(|(_, shows)| *shows);
        covered.places = showing.map(|(node, _)| place_of(node, page.viewport)).collect();
        covered.no_picture |= page.pdf && !covered.places.is_empty();
        if !covered.mask.is_empty() {
            covered.cover_rest(page);
        }
        covered
    }
}

impl Covered {
    /// For a node that no snapshot lists, such as a container with all its text.
    pub fn cover_node(&self, node: &mut Node) {
        self.cover_nodes(std::slice::from_mut(node));
        self.cover_values([&mut node.name]);
    }

    /// Masks what stood under a masked label.
    fn cover_values<'a>(&self, texts: impl IntoIterator<Item = &'a mut String>) {
        if self.values.is_empty() {
            return;
        }
        let finder = AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(&self.values);
        let masks = vec![MASK; self.values.len()];
        for text in texts {
            *text = finder.as_ref().map_or_else(|_| MASK.to_owned(), |finder| finder.replace_all(text, &masks));
        }
    }

    /// Says of each node whether it showed something hidden.
    fn cover_nodes(&self, nodes: &mut [Node]) -> Vec<bool> {
        let mut shows = vec![false; nodes.len()];
        if self.mask.is_empty() {
            return shows;
        }
        let mut cover = |pick: fn(&mut Node) -> Vec<&mut String>| {
            let texts =
                nodes.iter_mut().enumerate().flat_map(|(at, node)| pick(node).into_iter().map(move |it| (at, it)));
            let (owners, texts): (Vec<usize>, Vec<&mut String>) = texts.unzip();
            for (owner, changed) in owners.into_iter().zip(self.mask.pieces(texts)) {
                shows[owner] |= changed;
            }
        };
        cover(|node| vec![&mut node.name]);
        cover(|node| node.value.iter_mut().collect());
        cover(|Node { invalid, options, hints, .. }| {
            let said = [&mut hints.placeholder, &mut hints.tooltip, &mut hints.text];
            invalid.iter_mut().chain(options).chain(said).collect()
        });
        // A field is often called "password" in the markup, and so is a test's password.
        let names = nodes.iter_mut().map(|node| &mut node.hints);
        let names =
            names.flat_map(|it| [&mut it.field, &mut it.html_id, &mut it.test_id, &mut it.icon, &mut it.markup]);
        self.mask.distinct().pieces(names);
        shows
    }

    fn cover_rest(&mut self, page: &mut Snapshot) {
        let Snapshot { url, title, load_error, nodes, groups, dialog, tabs, .. } = page;
        let (mut texts, mut urls) = (Vec::from_iter(load_error), vec![url]);
        texts.push(title);
        texts.extend(dialog.iter_mut().flat_map(|dialog| [&mut dialog.message, &mut dialog.default_text]));
        urls.extend(nodes.iter_mut().map(|node| &mut node.hints.href).filter(|href| !href.is_empty()));
        let mut named = Vec::new();
        for group in groups {
            named.push((&mut group.name, &mut group.url));
            if let Some(button) = &mut group.hidden_button {
                self.cover_node(button);
                urls.push(&mut button.hints.href);
            }
        }
        for (name, url) in named.into_iter().chain(tabs.iter_mut().map(|tab| (&mut tab.title, &mut tab.url))) {
            texts.push(name);
            urls.push(url);
        }
        self.mask.pieces(texts);
        self.addresses = self.cover_addresses(urls);
    }

    /// The host stays, since what may be done on a page goes by it. So does an everyday word in the path: `/admin/`.
    fn cover_addresses(&self, urls: Vec<&mut String>) -> Vec<(String, String)> {
        let cut = |url: &str| {
            let host_at = url.find("://").map(|at| at + 3);
            let path_at = host_at.map_or(0, |from| url[from..].find(['/', '?', '#']).map_or(url.len(), |at| from + at));
            (url[..path_at].to_owned(), url[path_at..].to_owned())
        };
        let (hosts, mut paths): (Vec<String>, Vec<String>) = urls.iter().map(|url| cut(url)).unzip();
        self.mask.uncommon().pieces(&mut paths);
        let query = |path: &mut String| path.split_off(path.find(['?', '#']).unwrap_or(path.len()));
        let mut queries: Vec<String> = paths.iter_mut().map(query).collect();
        self.mask.only(|_| true).pieces(&mut queries);
        let masked = hosts.into_iter().zip(paths).zip(queries).map(|((host, path), query)| host + &path + &query);
        let changed = urls.into_iter().zip(masked).filter(|(url, masked)| **url != *masked);
        changed.map(|(url, masked)| (masked.clone(), std::mem::replace(url, masked))).collect()
    }

    /// The real address, if only one of the page's is masked like this.
    pub fn address(&self, masked: &str) -> Option<&str> {
        let masked = decoded(masked);
        let mut fitting = self.addresses.iter().filter(|(it, _)| decoded(it) == masked).map(|(_, real)| real.as_str());
        let first = fitting.next()?;
        fitting.all(|other| other == first).then_some(first)
    }

    /// `typed_hidden`: the action put a value into a field whose value is hidden.
    pub fn cover_outcome(&self, outcome: &mut Outcome, typed_hidden: bool) {
        let Outcome { read_back, requests, appeared, downloads, .. } = outcome;
        if let Some(ReadBack::Holds { value } | ReadBack::Differs { value }) = read_back {
            *value = if typed_hidden && !value.is_empty() { MASK.to_owned() } else { self.mask.text(value) };
        }
        self.cover_addresses(requests.iter_mut().map(|request| &mut request.url).collect());
        for request in requests {
            if let RequestResult::Failed(why) = &mut request.result {
                *why = self.mask.text(why);
            }
        }
        // An element inside another is told by itself too, and may hold only a part of what is masked in the whole.
        let said: Vec<String> = appeared.iter().map(|it| it.text.clone()).collect();
        let changed = self.mask.pieces(appeared.iter_mut().map(|it| &mut it.text));
        let is_part = |text: &str| {
            self.mask.has_part(text)
                || said.iter().zip(&changed).any(|(whole, changed)| *changed && whole.contains(text))
        };
        appeared.retain(|it| !is_part(it.text.trim()) && !it.text.trim().is_empty());
        self.cover_values(appeared.iter_mut().map(|it| &mut it.text));
        self.mask.pieces(downloads.iter_mut().map(|download| &mut download.name));
    }

    /// The action with the words that must match the page masked as the page's are. What it types stays.
    pub fn cover_action(&self, action: &Action) -> Action {
        let described = |target| match target {
            Target::Described(words) => Ok::<_, std::convert::Infallible>(Target::Described(self.cover_quotes(&words))),
            other => Ok(other),
        };
        let Ok(mut action) = action.clone().try_map(described);
        if let Action::Expect { text }
        | Action::WaitFor { text, .. }
        | Action::WaitGone { text, .. }
        | Action::Find { text } = &mut action
        {
            *text = self.mask.text(text);
        }
        action
    }

    /// Outside its quotes a description has words of its own, such as "password" and "field".
    fn cover_quotes(&self, words: &str) -> String {
        let words = self.mask.distinct().text(words);
        let Some((from, to)) = words.find(['"', '“']).zip(words.rfind(['"', '”'])).filter(|(from, to)| from < to)
        else {
            return words;
        };
        let to = words.ceil_char_boundary(to + 1);
        format!("{}{}{}", &words[..from], self.mask.text(&words[from..to]), &words[to..])
    }
}
