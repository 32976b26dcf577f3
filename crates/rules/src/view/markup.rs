//! Taking an observation's markup out of a quote that was copied from it.

use tiller_protocol::Ref;

use crate::text::Phrases;

/// The first words of the notes that stand for nothing that a person reads.
const NOTES: Phrases = Phrases(
    "section, navigation, form, search, dialog, fixed, alert, status, table, choices, pane, frame, error, greyed, struck",
);

/// The words as a person reads them: of `[e7 link "Ada" focused]`, only `Ada`.
pub fn unmarked(quote: &str) -> String {
    let mut plain = String::new();
    let mut rest = quote;
    while let Some((before, inside)) = rest.split_once('[') {
        plain.push_str(before);
        let first = inside.split([' ', ']', ',']).next().unwrap_or_default();
        let is_control = first.parse::<Ref>().is_ok();
        if is_control || NOTES.has(first) {
            let (said, after) = bracket(inside);
            plain.extend([" ", if is_control { said.as_str() } else { "" }, " "]);
            rest = after;
        } else {
            plain.push('[');
            rest = inside;
        }
    }
    plain.push_str(rest);
    let lines = plain.lines().map(|line| line.trim().trim_start_matches("- ").trim_start_matches("# "));
    lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

/// The quoted texts of a bracket that a person sees, and what follows the bracket.
fn bracket(inside: &str) -> (String, &str) {
    let (mut said, mut quoted, mut seen) = (String::new(), false, true);
    let mut chars = inside.char_indices();
    while let Some((at, c)) = chars.next() {
        match c {
            ']' if !quoted => return (said, &inside[at + 1..]),
            '"' => {
                seen &= quoted || !(inside[..at].ends_with(" options: ") || inside[..at].ends_with(" to "));
                quoted = !quoted;
                said.push(' ');
            }
            '\\' if quoted => {
                said.extend(chars.next().map(|(_, c)| if c == 'n' { ' ' } else { c }).filter(|_| seen));
            }
            _ if quoted && seen => said.push(c),
            _ => {}
        }
    }
    (said, "")
}
