//! Getting a banner or an overlay out of the way, by declining or closing it and never by accepting.

use tiller_protocol::{Group, GroupKind, Node, Ref, Role, Snapshot};

use crate::{
    layout,
    text::{Phrases, words},
};

/// A larger section is the page itself, however it is named.
const LARGEST_BANNER: usize = 400;

const COOKIES: Phrases = Phrases(
    "cookie, cookies, consent, gdpr, your privacy, tracking technologies, datenschutz, einwilligung, traceurs, \
     consentement, consentimiento, consenso, kakor, evästeitä, ciasteczka, informasjonskapsler",
);
const DECLINING: Phrases = Phrases(
    "reject, decline, refuse, deny, disagree, do not accept, dont accept, do not agree, do not consent, \
     without accepting, without agreeing, no thanks, no thank you, opt out, \
     ablehnen, verweigern, ohne zustimmung, ohne einwilligung, nicht akzeptieren, refuser, je refuse, rejeter, \
     sans accepter, rechazar, rechazo, denegar, sin aceptar, rifiuta, rifiuto, senza accettare, rejeitar, recusar, \
     sem aceitar, weigeren, weiger, afwijzen, avvisa, neka, afvis, avvis, odrzuć, odmawiam, hylkää, odmítnout",
);
const NEEDED: Phrases = Phrases(
    "necessary, essential, essentials, required, notwendige, notwendigen, erforderliche, essenzielle, essentielle, \
     nécessaires, essentiels, necesarias, esenciales, necessari, essenziali, necessários, essenciais, \
     noodzakelijke, noodzakelijk, nödvändiga, nødvendige, niezbędne, välttämättömät",
);
const ONLY: Phrases = Phrases(
    "only, just, nur, uniquement, seulement, solo, sólo, apenas, somente, só, alleen, endast, bara, kun, tylko, vain",
);
const ACCEPTING: Phrases = Phrases(
    "accept, allow, agree, got it, ok, okay, understand, akzeptieren, zustimmen, accepter, jaccepte, aceptar, \
     accetta, aceitar, accepteren",
);
/// These make a refusal cost something.
const PAYING: Phrases = Phrases("subscribe, pay, sabonner, abonnieren, suscribirse, pagar, abbonati");
const CLOSING: Phrases = Phrases(
    "close, dismiss, x, no thanks, no thank you, not now, maybe later, later, remind me later, skip, not interested, \
     continue to site, continue to the site, schließen, nein danke, später, fermer, non merci, plus tard, cerrar, \
     no gracias, ahora no, chiudi, no grazie, fechar, agora não, sluiten, nee bedankt, stäng, luk, zamknij",
);
/// What may follow "close" without making it "Close account".
const OVERLAYS: Phrases = Phrases(
    "this, the, dialog, modal, popup, pop, up, banner, window, overlay, message, notice, notification, ad, offer, \
     cookie, newsletter, button, icon, tour, for, now, alert, panel, promotion, survey, chat",
);

#[derive(Debug, Clone, PartialEq)]
pub struct Dismissal {
    pub button: Node,
    /// It is a cookie banner.
    pub cookies: bool,
}

/// The button that gets rid of the group that covers a target. `None` if there is no harmless one, or if something
/// has been typed into it.
pub fn dismissal(page: &Snapshot, obstacle: Ref) -> Option<Dismissal> {
    let index = page.groups.iter().position(|group| group.id == obstacle)?;
    let layer =
        page.ancestors(Some(index)).map(|(_, group)| group).find(|group| group.floats()).unwrap_or(&page.groups[index]);
    // A backdrop is empty, and belongs to the dialog beside it.
    let on_backdrop =
        || layout::top_dialog(page).or_else(|| page.groups.iter().rfind(|it| it.floats() && it.start < it.end));
    let layer = if page.nodes_in(layer).is_empty() { cookie_banner(page).or_else(on_backdrop)? } else { layer };
    let nodes = page.nodes_in(layer);
    let cookies = is_about_cookies(page, layer);
    let in_use = nodes.iter().any(|node| node.editable && node.value.as_ref().is_some_and(|value| !value.is_empty()));
    let buttons = || nodes.iter().filter(|node| is_button(node) && !node.disabled);
    let declining = buttons().filter(|node| cookies && declines(node)).min_by_key(|node| node.role != Role::Button);
    let button = declining.or_else(|| buttons().find(|node| closes(node, cookies) && !in_use))?;
    Some(Dismissal { button: button.clone(), cookies })
}

pub(crate) fn cookie_banner(page: &Snapshot) -> Option<&Group> {
    let apart =
        |group: &&Group| group.floats() || (group.kind != GroupKind::Cell && COOKIES.within(&words(&group.name)));
    page.groups.iter().filter(apart).find(|group| is_about_cookies(page, group))
}

fn is_button(node: &Node) -> bool {
    matches!(node.role, Role::Button | Role::Link | Role::Clickable)
}

fn is_about_cookies(page: &Snapshot, group: &Group) -> bool {
    let nodes = page.nodes_in(group);
    let answers = |node: &Node| is_button(node) && (declines(node) || ACCEPTING.within(&words(node.caption())));
    let mut texts = nodes.iter().filter(|node| node.role != Role::Link).map(|node| &node.name).chain([&group.name]);
    nodes.len() <= LARGEST_BANNER && nodes.iter().any(answers) && texts.any(|text| COOKIES.within(&words(text)))
}

fn declines(node: &Node) -> bool {
    let label = words(node.caption());
    let minimal = NEEDED.within(&label) && (ONLY.within(&label) || (ACCEPTING.within(&label) && label.len() <= 3));
    let optional = Phrases("non, all, and").within(&label);
    label.len() <= 7 && !PAYING.within(&label) && (DECLINING.within(&label) || (minimal && !optional))
}

fn closes(node: &Node, cookies: bool) -> bool {
    let label = words(node.caption());
    let is_cross = matches!(node.caption().trim(), "×" | "✕" | "✖" | "✗" | "╳" | "⨯" | "❌");
    let by_icon =
        node.name.is_empty() && Phrases("close, times, xmark, x, cross, dismiss").within(&words(&node.hints.icon));
    let only_closes = CLOSING.strip(&label).is_some_and(|rest| rest.iter().all(|word| OVERLAYS.has(word)));
    let no_thanks = Phrases("no thanks, no thank you").begins(&label);
    // On a cookie banner, "Got it" consents.
    is_cross || by_icon || only_closes || no_thanks || (!cookies && label == ["got", "it"])
}
