//! The forms that one plain step can take.

use tiller_protocol::{Action, Target};

use super::{Step, keys, target, url};
use crate::{
    locate::{Clarity, clarity},
    tokens::{Sort, Token, after, around, before, is, skip, written},
};

const INTO: &str = "into|in|in to|inside|to|on|as|for";
const DIALOG: &str =
    "dialog|alert|confirm|confirmation|prompt|dialog box|confirm dialog|confirmation dialog|browser dialog";

pub(super) fn step(source: &str, tokens: &[Token]) -> Option<Step> {
    // A quote that never closes.
    if tokens.iter().any(|token| token.sort == Sort::Word && token.text.starts_with(['"', '“'])) {
        return None;
    }
    let reader = Reader { source };
    let forms = [
        Reader::tabs,
        Reader::dialog,
        Reader::navigation,
        Reader::printing,
        Reader::press,
        Reader::typing,
        Reader::filling,
        Reader::choosing,
        Reader::waiting,
        Reader::looking,
        Reader::scrolling,
        Reader::moving,
        Reader::pointing,
    ];
    forms.iter().find_map(|form| form(&reader, tokens))
}

pub(super) fn sure(action: Action) -> Option<Step> {
    Some(Step { actions: vec![action], sure: true })
}

pub(super) fn quote(tokens: &[Token]) -> Option<String> {
    match tokens {
        [only] if only.is_quoted() => Some(only.text.clone()),
        _ => None,
    }
}

pub(super) struct Reader<'a> {
    source: &'a str,
}

impl Reader<'_> {
    /// A step on a target. It is sure if the target is at least as clear as `needs`.
    pub(super) fn on(&self, tokens: &[Token], needs: Clarity, action: impl Fn(Target) -> Action) -> Option<Step> {
        let (target, clarity) = self.target(tokens)?;
        Some(Step { actions: vec![action(target)], sure: clarity >= needs })
    }

    fn target(&self, tokens: &[Token]) -> Option<(Target, Clarity)> {
        let target = target(written(self.source, tokens));
        let clarity = if let Target::Described(words) = &target { clarity(words)? } else { Clarity::Marked };
        Some((target, clarity))
    }

    /// Text in quotes, or a few bare words, which are sure only if they are one number or address.
    pub(super) fn value(&self, tokens: &[Token]) -> Option<(String, bool)> {
        let tokens = after(tokens, "the text|the value|the option|text|option")
            .filter(|rest| quote(rest).is_some())
            .unwrap_or(tokens);
        let bare = || {
            let plain = (1..=6).contains(&tokens.len()) && tokens.iter().all(|token| token.sort == Sort::Word);
            // "the total" and "my address" describe a value, and are not it.
            let literal = plain && !tokens[0].is("the a an my your our some any it that this all something");
            let text = written(self.source, tokens);
            literal.then(|| {
                (text.to_owned(), tokens.len() == 1 && text.contains(|c: char| c.is_ascii_digit() || c == '@'))
            })
        };
        quote(tokens).map(|text| (text, true)).or_else(bare)
    }

    fn with_value(&self, value: &[Token], place: &[Token], action: impl Fn(Target, String) -> Action) -> Option<Step> {
        let (text, literal) = self.value(value)?;
        let step = self.on(place, Clarity::Short, |target| action(target, text.clone()))?;
        Some(Step { sure: step.sure && literal, ..step })
    }

    fn tabs(&self, tokens: &[Token]) -> Option<Step> {
        if after(tokens, "close").is_some_and(|rest| is(skip(rest, "the|this|the current|current"), "tab")) {
            return sure(Action::CloseTab);
        }
        let rest = skip(after(tokens, "switch to|switch back to|switch|go to|go back to|return to")?, "the");
        let named = after(rest, "tab|window|browser tab|tab to").map(|rest| skip(rest, "called|named|titled"));
        let (title, literal) =
            self.value(named.or_else(|| before(rest, "tab|window").filter(|_| tokens[0].is("switch")))?)?;
        Some(Step { actions: vec![Action::SwitchTab { title }], sure: literal || named.is_some() })
    }

    fn dialog(&self, tokens: &[Token]) -> Option<Step> {
        let accepted = after(tokens, "accept|confirm|ok|answer");
        let rest = after(skip(accepted.or_else(|| after(tokens, "dismiss|cancel|decline|reject"))?, "the"), DIALOG)?;
        let text = if rest.is_empty() {
            None
        } else {
            Some(quote(after(rest, "with|with the text")?).filter(|_| accepted.is_some())?)
        };
        sure(Action::Dialog { accept: accepted.is_some(), text })
    }

    fn navigation(&self, tokens: &[Token]) -> Option<Step> {
        if is(tokens, "back|go back|navigate back|go back a page|go back one page|go to the previous page") {
            return sure(Action::Back);
        }
        if after(tokens, "reload|refresh").is_some_and(|rest| rest.is_empty() || is(skip(rest, "the|this"), "page|tab"))
        {
            return sure(Action::Reload);
        }
        let rest = after(tokens, "go to|goto|open|visit|navigate to|browse to|load|go")?;
        let [only] = skip(rest, "the page|the url|the site|url") else { return None };
        let address = quote(rest)
            .unwrap_or_else(|| written(self.source, std::slice::from_ref(only)).trim_matches('"').to_owned());
        // `open "notes.md"` means a file in a list, though .md is a country too.
        let is_name =
            only.is_quoted() && tokens[0].is("open") && !address.contains(['/', ':']) && !address.ends_with(".com");
        sure(Action::Navigate { url: url(&address).filter(|_| !is_name)? })
    }

    fn printing(&self, tokens: &[Token]) -> Option<Step> {
        let page = skip(skip(after(tokens, "save|print|export|download")?, "the|this"), "page");
        let rest = after(skip(after(page, "as|to")?, "a"), "pdf")?;
        let name = if rest.is_empty() { None } else { Some(quote(skip(rest, "named|called|as|to"))?) };
        sure(Action::SavePdf { name })
    }

    fn press(&self, tokens: &[Token]) -> Option<Step> {
        let mut rest = skip(after(tokens, "press|hit|push")?, "the");
        let mut times = 1;
        if let Some(once) = before(rest, "twice") {
            (rest, times) = (once, 2);
        } else if let Some([once @ .., count]) = before(rest, "times") {
            (rest, times) = (once, number(count).filter(|count| (1..=100).contains(count))?);
        }
        let named_key = before(rest, "key|keys");
        let quoted = quote(named_key.unwrap_or(rest));
        let chord = keys(quoted.as_deref().unwrap_or_else(|| written(self.source, named_key.unwrap_or(rest))))?;
        // `press "Delete"` means the button.
        let is_label =
            quoted.is_some() && named_key.is_none() && ["Delete", "Home", "End", "Insert"].contains(&&*chord);
        (!is_label)
            .then(|| Step { actions: (0..times).map(|_| Action::Press { keys: chord.clone() }).collect(), sure: true })
    }

    /// The value comes first: `type "Ada" into the Name field`.
    fn typing(&self, tokens: &[Token]) -> Option<Step> {
        if let Some(rest) = after(tokens, "append|add the text") {
            let (value, place) = around(rest, "to|into|in|to the end of|at the end of")?;
            return self.with_value(value, place, |target, text| Action::Append { target, text });
        }
        if let Some(rest) = after(tokens, "search for|search|look up") {
            if let Some((value, place)) = around(rest, "in|using|with").filter(|(value, _)| quote(value).is_some()) {
                let step = self.with_value(value, place, |target, text| Action::Search { target, text })?;
                return self.target(place).filter(|(_, clarity)| *clarity == Clarity::Marked).map(|_| step);
            }
            let (text, _) = self.value(rest).filter(|_| !rest.iter().any(|token| token.is("and")))?;
            return Some(Step {
                actions: vec![Action::Search { target: Target::SearchBox, text }],
                sure: rest[0].is_quoted(),
            });
        }
        let rest = after(tokens, "type|type in|enter|write|input|put|insert|paste|key in|fill in|fill")?;
        match around(rest, INTO) {
            Some((value, place)) if !rest.iter().any(|token| token.is("with")) || quote(value).is_some() => {
                let fills = tokens[0].is("fill") && rest.iter().any(|token| token.is("with"));
                self.with_value(value, place, |target, text| Action::Type { target: Some(target), text })
                    .filter(|_| !fills)
            }
            _ => sure(Action::Type { target: None, text: quote(rest).filter(|_| !tokens[0].is("fill"))? }),
        }
    }

    /// The target comes first: `fill the Name field with "Ada"`.
    fn filling(&self, tokens: &[Token]) -> Option<Step> {
        let (rest, link) = match after(tokens, "fill|fill in|fill out") {
            Some(rest) => (rest, "with"),
            None => (after(tokens, "set|change|slide")?, "to"),
        };
        let at = rest.iter().rposition(|token| token.is(link))?;
        let (place, value) = (&rest[..at], &rest[at + 1..]);
        let is_list = place.iter().any(|token| token.is("dropdown drop-down list select menu"));
        let step = self.with_value(value, place, |target, text| match is_list {
            true => Action::Select { target, option: text },
            false => Action::Type { target: Some(target), text },
        })?;
        // `Change Bob's phone to "555"` may take several pages.
        let needs = if tokens[0].is("change") { Clarity::Marked } else { Clarity::Name };
        Some(Step { sure: step.sure && (link == "with" || self.target(place)?.1 >= needs), ..step })
    }

    fn choosing(&self, tokens: &[Token]) -> Option<Step> {
        let (values, place) = around(after(tokens, "select|choose|pick")?, "from|in|for|as|on|under")?;
        // `select "Edit" in the row "Ada"` names no list.
        if place.iter().take(3).any(|token| token.is("row card dialog section calendar"))
            && !place.iter().any(|token| token.is("dropdown field list"))
        {
            return None;
        }
        let listed: Vec<&Token> = values.iter().filter(|token| token.sort != Sort::Pause && !token.is("and")).collect();
        if listed.len() < 2 || !listed.iter().all(|token| token.is_quoted()) {
            return self.with_value(values, place, |target, option| Action::Select { target, option });
        }
        let (target, clarity) = self.target(place)?;
        let actions =
            listed.iter().map(|option| Action::Select { target: target.clone(), option: option.text.clone() });
        Some(Step { actions: actions.collect(), sure: clarity >= Clarity::Short })
    }

    fn moving(&self, tokens: &[Token]) -> Option<Step> {
        if let Some(rest) = after(tokens, "upload|attach|upload the file|attach the file") {
            let (file, place) = around(rest, "to|into|in|as|with|using|via")?;
            return self.with_value(file, place, |target, file| Action::Upload { target, file });
        }
        let (from, onto) =
            around(after(tokens, "drag|drag and drop|drop")?, "to|onto|into|on|over|on to|and drop it on")?;
        let (to, clarity) = self.target(onto)?;
        let step = self.on(from, Clarity::Short, |target| Action::Drag { target, to: to.clone() })?;
        Some(Step { sure: step.sure && clarity >= Clarity::Short, ..step })
    }

    fn pointing(&self, tokens: &[Token]) -> Option<Step> {
        use Clarity::{Marked, Name};
        type Make = fn(Target) -> Action;
        let forms: [(&str, Clarity, Make); 10] = [
            ("double-click|double click|doubleclick|double-tap", Name, |target| Action::DoubleClick { target }),
            ("right-click|right click|rightclick", Name, |target| Action::RightClick { target }),
            ("click|tap|left-click", Name, |target| Action::Click { target }),
            ("hover|hover over|mouse over|point at|move the mouse to|move the mouse over", Name, |target| {
                Action::Hover { target }
            }),
            ("uncheck|untick|un-check", Name, |target| Action::Uncheck { target }),
            ("tick", Name, |target| Action::Check { target }),
            ("deselect|unselect|turn off|switch off|disable", Marked, |target| Action::Uncheck { target }),
            ("check|turn on|switch on|enable", Marked, |target| Action::Check { target }),
            ("clear|empty", Marked, |target| Action::Clear { target }),
            ("press|hit|push|open|follow|select|choose|pick|toggle|expand|collapse|focus|go to", Marked, |target| {
                Action::Click { target }
            }),
        ];
        let (rest, needs, make) =
            forms.into_iter().find_map(|(verbs, needs, make)| Some((after(tokens, verbs)?, needs, make)))?;
        let rest = after(rest, "on").filter(|more| !more.is_empty()).unwrap_or(rest);
        // `press Hyper+Q` names a key that does not exist, not a button.
        if tokens[0].is("press hit push") && self.target(rest)?.1 < Marked {
            return None;
        }
        self.on(rest, needs, make)
    }
}

pub(super) fn number(token: &Token) -> Option<u64> {
    let names = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let named = names.iter().zip(1..).find(|(name, _)| token.is(name)).map(|(_, number)| number);
    named.or(token.is("a an").then_some(1)).or_else(|| token.text.parse().ok())
}
