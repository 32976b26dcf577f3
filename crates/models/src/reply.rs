//! One reply, as its pieces arrive.

use crate::{Progress, Prompt, Usage, prompt::estimate_tokens};

const OPEN: &str = "<think>";
const CLOSE: &str = "</think>";

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum End {
    Complete,
    Truncated,
    Declined(String),
}

/// What the server has reported so far. Its figures are running totals, so the latest of each stands.
#[derive(Debug, Default)]
pub(crate) struct Counts {
    /// Cached or not, except where `cache_apart`.
    pub input: Option<u64>,
    pub cached: Option<u64>,
    pub cache_written: Option<u64>,
    pub output: Option<u64>,
    /// Anthropic leaves what it read from and wrote to the cache out of `input`.
    pub cache_apart: bool,
}

/// Some servers leave a local model's thinking at the start of the text, between tags.
#[derive(PartialEq)]
enum Place {
    Start,
    InThinking,
    InText,
}

pub(crate) struct Reply<'a> {
    pub text: String,
    pub end: Option<End>,
    pub thinking_tokens: u64,
    /// Bytes of text and thinking so far.
    pub written: usize,
    counts: Counts,
    place: Place,
    /// Text that may turn out to be part of a tag.
    held: String,
    progress: &'a mut (dyn FnMut(Progress<'_>) + Send),
}

impl<'a> Reply<'a> {
    pub fn new(progress: &'a mut (dyn FnMut(Progress<'_>) + Send)) -> Self {
        let (text, held, counts) = Default::default();
        Self { text, end: None, thinking_tokens: 0, written: 0, counts, place: Place::Start, held, progress }
    }

    pub fn add_text(&mut self, text: &str) {
        self.held.push_str(text);
        if self.place == Place::Start {
            let start = self.held.trim_start();
            match start.strip_prefix(OPEN) {
                Some(rest) => (self.held, self.place) = (rest.to_owned(), Place::InThinking),
                None if OPEN.starts_with(start) => return,
                None => self.place = Place::InText,
            }
        }
        if self.place == Place::InThinking {
            let held = std::mem::take(&mut self.held);
            let (thinking, rest) = match held.split_once(CLOSE) {
                Some(parts) => {
                    self.place = Place::InText;
                    parts
                }
                None => {
                    held.split_at(held.rfind('<').filter(|at| CLOSE.starts_with(&held[*at..])).unwrap_or(held.len()))
                }
            };
            self.add_thinking(thinking);
            self.held = rest.to_owned();
        }
        if self.place == Place::InText {
            self.release();
        }
    }

    /// Passes on the text that was held back. Call it at the end.
    pub fn release(&mut self) {
        if self.place != Place::InThinking && !self.held.is_empty() {
            (self.progress)(Progress::Text(&self.held));
            self.written += self.held.len();
            self.text.push_str(&std::mem::take(&mut self.held));
        }
    }

    pub fn add_thinking(&mut self, text: &str) {
        if !text.is_empty() {
            self.written += text.len();
            self.thinking_tokens += estimate_tokens(text);
            (self.progress)(Progress::Thinking(text));
        }
    }

    pub fn count(&mut self, new: Counts) {
        // Zero is how some servers say that they do not count. The cap keeps sums from overflowing.
        let latest = |new: Option<u64>, old| new.filter(|count| *count > 0).map(|count| count.min(1 << 32)).or(old);
        self.counts = Counts {
            input: latest(new.input, self.counts.input),
            cached: latest(new.cached, self.counts.cached),
            cache_written: latest(new.cache_written, self.counts.cache_written),
            output: latest(new.output, self.counts.output),
            cache_apart: new.cache_apart,
        };
    }

    pub fn has_begun(&self) -> bool {
        !self.text.is_empty() || self.thinking_tokens > 0
    }

    /// Also gives how much of the input was written to the cache.
    pub fn usage(&self, prompt: &Prompt) -> (Usage, u64) {
        let Counts { input, cached, cache_written, output, cache_apart } = self.counts;
        let (cached, written) = (cached.unwrap_or(0), cache_written.unwrap_or(0));
        let input = match input.unwrap_or(0) + if cache_apart { cached + written } else { 0 } {
            0 => prompt.estimated_tokens(),
            counted => counted,
        };
        let estimate = estimate_tokens(&self.text) + self.thinking_tokens;
        // The last count of a broken stream may be from its very start.
        let output = output.map_or(estimate, |count| if self.end.is_some() { count } else { count.max(estimate) });
        (Usage { input, cached_input: cached.min(input), output }, written.min(input))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinking_between_leading_tags_is_not_text_wherever_the_stream_cuts_it() {
        let cases = [
            ("\n<think>é < {\"no\":1}</think>{\"yes\":1}", "é < {\"no\":1}", "{\"yes\":1}"),
            ("<b>a <think>b</think>", "", "<b>a <think>b</think>"),
            ("<think>cut off", "cut off", ""),
            ("<thi", "", "<thi"),
        ];
        for (whole, thinking, text) in cases {
            let letters: Vec<char> = whole.chars().collect();
            for size in 1..=letters.len() {
                let mut thought = String::new();
                let mut listen = |progress: Progress<'_>| {
                    if let Progress::Thinking(more) = progress {
                        thought.push_str(more);
                    }
                };
                let mut reply = Reply::new(&mut listen);
                letters.chunks(size).for_each(|part| reply.add_text(&String::from_iter(part)));
                reply.release();
                assert_eq!(reply.text, text);
                assert_eq!(thought, thinking);
            }
        }
    }
}
