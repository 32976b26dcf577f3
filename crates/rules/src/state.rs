//! What kind of situation a page is in, and which errors it shows.

use tiller_protocol::{GroupKind, Look, Node, PageState, Role, Snapshot};

use crate::{
    layout,
    message::{begins_wrong, says_all_is_well, says_done, sounds_wrong},
    overlay,
    text::{Phrases, clip, fold, words},
};

const MOST_ERRORS: usize = 10;
/// An error page or a sign-in wall has little else on it.
const SPARSE: usize = 80;

const WAITING: Phrases = Phrases("loading, please wait, loading please wait, one moment, just a moment");
const ERROR_TITLES: Phrases = Phrases(
    "404, 403, 500, 502, 503, 504, error 404, error 500, not found, page not found, internal server error, \
     server error, bad gateway, service unavailable, gateway timeout, forbidden, access denied, \
     something went wrong, application error, this page could not be found",
);
const SIGN_IN: Phrases = Phrases(
    "sign in, signin, log in, login, log on, anmelden, einloggen, se connecter, connexion, iniciar sesión, entrar, \
     accedi, inloggen",
);
const HUMAN_CHECKS: Phrases = Phrases(
    "im not a robot, i am not a robot, verify you are human, verify that you are human, verify you are a human, \
     confirm you are human, prove you are human, are you a robot, i am human, complete the captcha, \
     solve the captcha, characters you see",
);

pub fn of(page: &Snapshot) -> Vec<PageState> {
    let banner = overlay::cookie_banner(page);
    let own_dialog = page.groups.iter().any(|group| {
        let is_banner = banner.is_some_and(|banner| banner.start <= group.start && group.end <= banner.end);
        group.kind == GroupKind::Dialog && group.start < group.end && !is_banner
    });
    let states = [
        (PageState::Loading, is_loading(page)),
        (PageState::ErrorPage, is_error_page(page)),
        (PageState::SignInWall, is_sign_in_wall(page)),
        (PageState::Captcha, has_captcha(page)),
        (PageState::Dialog, page.dialog.is_some() || own_dialog),
        (PageState::CookieBanner, banner.is_some()),
    ];
    states.into_iter().filter(|(_, holds)| *holds).map(|(state, _)| state).collect()
}

/// The errors that are showing: of the page's load, of its fields, and in its messages.
pub fn errors(page: &Snapshot) -> Vec<String> {
    let load = load_failure(page);
    load.into_iter().chain(shown_errors(page).into_iter().map(|error| error.text)).take(MOST_ERRORS).collect()
}

pub(crate) fn load_failure(page: &Snapshot) -> Option<String> {
    let status = page.status.filter(|status| *status >= 400).map(|status| format!("The page came with HTTP {status}"));
    page.load_error.as_deref().map(|error| clip(error, 300)).or(status)
}

pub(crate) struct ShownError<'a> {
    pub node: &'a Node,
    pub text: String,
}

pub(crate) fn shown_errors(page: &Snapshot) -> Vec<ShownError<'_>> {
    let mut found: Vec<ShownError> = Vec::new();
    for (index, node) in page.nodes.iter().enumerate() {
        let text = match node.invalid.as_deref() {
            Some(message) => {
                let label = Some(clip(layout::label_of(page, index), 60)).filter(|label| !label.is_empty());
                let label = label.as_deref().unwrap_or("A field").trim_end_matches([':', '*', ' ']);
                if message.is_empty() {
                    format!("{label} is marked as wrong")
                } else {
                    format!("{label}: {}", clip(message, 200))
                }
            }
            None if is_error_message(page, node) => clip(&node.name, 200),
            None => continue,
        };
        // A field's message is mostly on the page as text too.
        if !found.iter().any(|other| other.text.ends_with(&text)) {
            found.retain(|other| !text.ends_with(&other.text));
            found.push(ShownError { node, text });
        }
        if found.len() > 3 * MOST_ERRORS {
            break;
        }
    }
    found
}

/// Red is also the colour of overdue invoices and sale prices, and alerts also announce success.
fn is_error_message(page: &Snapshot, node: &Node) -> bool {
    if !node.role.is_text() || node.label || !node.name.chars().any(char::is_alphabetic) {
        return false;
    }
    let within = |kinds: &[GroupKind]| layout::around(page, node, kinds).is_some();
    let announced = within(&[GroupKind::Alert, GroupKind::Status]);
    if node.look != Some(Look::Error) {
        let is_alarm = || within(&[GroupKind::Alert]) && !says_done(&node.name);
        return announced && sounds_wrong(&node.name) && (is_alarm() || begins_wrong(&node.name));
    }
    let all = words(&node.name);
    let is_badge = all.len() <= 2
        && !announced
        && (within(&[GroupKind::Row]) || (within(&[GroupKind::Item]) && !within(&[GroupKind::Form])));
    let is_success = Phrases("deleted, removed, cancelled, canceled").within(&all) && !sounds_wrong(&node.name);
    let in_form = within(&[GroupKind::Form]) && !within(&[GroupKind::Row]) && all.len() > 2;
    !is_badge && !is_success && !says_all_is_well(&node.name) && (announced || in_form || sounds_wrong(&node.name))
}

fn is_loading(page: &Snapshot) -> bool {
    let says_so = |node: &Node| node.name.len() < 30 && !node.role.is_control() && WAITING.is(&words(&node.name));
    let spins = |node: &Node| node.role == Role::Progress && node.value.is_none();
    page.loading || page.nodes.iter().filter(|node| !node.out_of_sight).any(|node| says_so(node) || spins(node))
}

fn is_error_page(page: &Snapshot) -> bool {
    let heading = page.nodes.iter().find(|node| node.role == Role::Heading).map(|node| &node.name);
    let says_so = |title: &String| {
        let all = words(title.split(['|', '–', '—']).next().unwrap_or_default());
        ERROR_TITLES.strip(&all).is_some_and(|rest| rest.is_empty() || ERROR_TITLES.is(rest) || rest == ["error"])
    };
    load_failure(page).is_some()
        || (page.nodes.len() <= SPARSE
            && page.skips.is_empty()
            && heading.into_iter().chain([&page.title]).any(says_so))
}

/// Whether the node's own words or markup say that it is for signing in.
pub(crate) fn signs_in(node: &Node) -> bool {
    node.hints.autocomplete.contains("current-password")
        || (node.role == Role::Button && SIGN_IN.within(&words(&node.name)))
}

fn is_sign_in_wall(page: &Snapshot) -> bool {
    let modal = layout::top_dialog(page).filter(|dialog| dialog.modal);
    let nodes = modal.map_or(&page.nodes[..], |dialog| page.nodes_in(dialog));
    if nodes.len() > SPARSE || (modal.is_none() && !page.skips.is_empty()) {
        return false;
    }
    let fields: Vec<&Node> = nodes.iter().filter(|node| node.editable || node.is_password()).collect();
    let passwords: Vec<_> = fields.iter().filter(|node| node.is_password()).collect();
    let says = |role: Role| nodes.iter().any(|node| node.role == role && SIGN_IN.within(&words(&node.name)));
    let titled = says(Role::Heading) || (modal.is_none() && SIGN_IN.within(&words(&page.title)));
    let asks = match passwords[..] {
        [only] => {
            let is_new = only.hints.autocomplete.contains("new-password") || fold(&only.name).contains("new");
            !is_new && (titled || says(Role::Button) || fields.len() <= 2)
        }
        // The name is often asked for first, and the password on the next page.
        [] => says(Role::Heading) && fields.len() == 1 && fields[0].role != Role::Searchbox,
        _ => false,
    };
    page.status == Some(401) || (asks && fields.len() <= 4)
}

fn has_captcha(page: &Snapshot) -> bool {
    let framed = page.groups.iter().filter(|group| group.kind == GroupKind::Frame).any(|frame| {
        let known = ["recaptcha", "hcaptcha", "challenges.cloudflare", "arkoselabs", "captcha-delivery"];
        known.iter().any(|name| frame.url.contains(name)) && !frame.url.contains("size=invisible")
    });
    let asks = |node: &Node| {
        let name = if node.name.len() < 120 { node.name.to_ascii_lowercase() } else { return false };
        let to_solve = (node.editable || node.role == Role::Image) && name.contains("captcha");
        let likely = ["robot", "human", "captcha", "characters"].iter().any(|word| name.contains(word));
        to_solve || (likely && node.role != Role::Link && HUMAN_CHECKS.within(&words(&name)))
    };
    framed || page.nodes.iter().filter(|node| !node.out_of_sight).any(asks)
}
