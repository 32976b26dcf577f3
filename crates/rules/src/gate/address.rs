//! What a URL says that a request to it does. The words are its own, since addresses drop accents and
//! use few verbs.

use percent_encoding::percent_decode_str;
use tiller_protocol::Risk;
use url::Url;

use super::{
    markup,
    terms::{Terms, length},
    wording::mentions,
};
use crate::text::{clip, identifier_words};

/// Done by a mere visit, on sites that are careless with GET.
const ON_VISIT: &[(Risk, Terms)] = &[
    (
        Risk::SignOut,
        Terms(
            "logout, log out, signout, sign out, logoff, log off, abmelden, ausloggen, deconnexion, déconnexion, \
             deconnecter, se deconnecter, cerrar sesion, cerrar sesión, cerrarsesion, desconectar, salir, sair, \
             encerrar sessao, terminar sessao, ログアウト, 登出, 注销, 退出登录",
        ),
    ),
    (
        Risk::Delete,
        Terms(
            "delete, destroy, remove, erase, purge, loeschen, löschen, loschen, entfernen, supprimer, effacer, \
             eliminar, borrar, excluir, apagar, remover, deletar, 削除, 删除, 刪除",
        ),
    ),
    (
        Risk::Account,
        Terms(
            "unsubscribe, deactivate, revoke, close account, abbestellen, deaktivieren, desabonner, desinscription, \
             desactiver, desactivar, desativar, darse de baja, descadastrar, 退会, 退订, 退訂",
        ),
    ),
];
const ON_WRITE: &[(Risk, Terms)] = &[
    (
        Risk::Spend,
        Terms(
            "pay, purchase, buy, charge, donate, transfer, refund, place order, bezahlen, kaufen, bestellen, \
             ueberweisen, payer, acheter, commander, pagar, comprar, 購入, 決済, 支付, 付款, 购买, 購買",
        ),
    ),
    (
        Risk::Send,
        Terms(
            "send, publish, invite, senden, veroeffentlichen, einladen, envoyer, publier, inviter, enviar, publicar, \
             invitar, convidar, 送信, 投稿, 发送, 發送, 发布, 發佈",
        ),
    ),
    (
        Risk::Account,
        Terms(
            "change password, password change, change email, passwort aendern, changer mot de passe, \
             cambiar contrasena, alterar senha",
        ),
    ),
];
/// Collections that it is risky to add to.
const COLLECTIONS: &[(Risk, Terms)] = &[
    (
        Risk::Spend,
        Terms(
            "order, orders, payment, payments, charges, purchases, transfers, bestellung, bestellungen, zahlung, \
             commande, commandes, paiement, pedido, pedidos, pago, pagos, pagamento, pagamentos",
        ),
    ),
    (
        Risk::Send,
        Terms(
            "messages, comments, contact, invitations, replies, nachrichten, kommentare, kontakt, commentaires, \
             mensajes, mensagens, comentarios, contacto, contato",
        ),
    ),
];
const READING: Terms = Terms(
    "help, docs, doc, documentation, blog, wiki, faq, support, kb, articles, article, questions, guide, guides, \
     reference, manual, tags, tag, topics, search, dictionary, browse, hilfe, suche, ratgeber, aide, recherche, \
     ayuda, ajuda, buscar, busca, ヘルプ, 帮助",
);
const TRIFLES: Terms = Terms(
    "cart, basket, bag, filter, filters, compare, wishlist, coupon, warenkorb, panier, filtre, carrito, cesta, \
     carrinho, filtro",
);
/// At the end of a path's part, these name a thing more often than they give an order: `soft-delete`, `stain-remover`.
const ENGLISH_NOUNS: Terms = Terms("delete, destroy, remove, erase, purge, remover");
const DRAFTS: Terms = Terms("edit, checkout, wizard, upload, job, jobs, task, tasks");
/// At the end of a path, these say little without the part before them.
const INCOMPLETE: Terms = Terms(
    "add, new, create, edit, update, change, set, save, setup, enable, confirm, submit, manage, empty, clear, reset, \
     email, disable, public",
);
const FORGERY_TOKENS: Terms = Terms("csrf*, xsrf*, wpnonce, sesskey, authenticity token");
const VERB_PARAMETERS: Terms = Terms("action, do, op, cmd, command, method, task, act, aktion, accion, acao");

pub(super) fn is_web(url: &str) -> bool {
    url == "about:blank" || Url::parse(url).is_ok_and(|url| matches!(url.scheme(), "http" | "https"))
}

/// A link to the computer's files or the browser's insides. A `javascript:` link is only the page's own script.
pub(super) fn is_browsers_own(url: &str) -> bool {
    let scheme = url.split(':').next().unwrap_or_default();
    matches!(scheme, "file" | "filesystem" | "view-source" | "devtools") || scheme.starts_with("chrome")
}

/// Whether two addresses ask a server for the same thing, or the second for that and more.
pub(super) fn same_page(known: &str, other: &str) -> bool {
    let (Ok(known), Ok(other)) = (Url::parse(known), Url::parse(other)) else { return false };
    let place = |url: &Url| {
        let path = percent_decode_str(url.path()).decode_utf8_lossy().trim_end_matches('/').to_lowercase();
        (url.host_str().map(str::to_owned), url.port(), path, route(url).to_owned())
    };
    place(&known) == place(&other) && known.query_pairs().all(|pair| other.query_pairs().any(|it| it == pair))
}

/// The part after `#` in which an application keeps its own path.
fn route(url: &Url) -> &str {
    url.fragment().filter(|fragment| fragment.starts_with(['/', '!'])).unwrap_or_default()
}

/// A path with `*` for its numbers, and of its query only the verbs: `/notes/*/delete`.
pub(super) fn pattern(url: &str) -> String {
    let Ok(url) = Url::parse(url) else { return String::new() };
    let is_id = |part: &str| part.contains(|c: char| c.is_ascii_digit()) && !(part.len() == 2 && part.starts_with('v'));
    let path = format!("{}{}", url.path().trim_end_matches('/'), route(&url));
    let path = path.split('/').map(|part| if is_id(part) { "*" } else { part }).collect::<Vec<_>>().join("/");
    let verbs = url.query_pairs().filter(|(name, _)| VERB_PARAMETERS.is(&identifier_words(name)));
    let verbs: String = verbs.map(|(name, value)| format!("?{name}={value}")).collect();
    clip(&format!("{}{verbs}", if path.is_empty() { "/" } else { &path }), 200)
}

pub(super) fn is_settings(url: &str) -> bool {
    let Some((path, _)) = parts(url) else { return false };
    path.iter().any(|part| length(part) <= 3 && mentions(part, |it| it.settings_pages))
        && !path.iter().any(|part| READING.is(part))
}

/// Whether following the link loads another page, rather than running a script on this one.
pub(super) fn leads_away(href: &str, from: &str) -> bool {
    let page = |url: &str| url.split('#').next().unwrap_or_default().to_owned();
    is_web(href) && (page(href) != page(from) || href.contains("#/"))
}

/// The risk of a GET. With `bare`, only a part that is the verb and nothing more counts.
pub(super) fn visit(url: &str, bare: bool) -> Option<Risk> {
    let (path, verbs) = parts(url)?;
    let reading = path.iter().any(|part| READING.is(part));
    let named = ending(&path).filter(|_| !reading).chain(&verbs);
    let trifling = path.iter().chain(&verbs).any(|part| TRIFLES.within(part));
    named.filter(|part| length(part) <= 2 || ON_VISIT.iter().any(|(_, verbs)| verbs.is(part))).find_map(|part| {
        let found = ON_VISIT.iter().find(|(_, verbs)| {
            if bare { verbs.is(part) } else { verbs.begins(part) || (verbs.ends(part) && !ENGLISH_NOUNS.ends(part)) }
        });
        found.map(|(risk, _)| *risk).filter(|risk| *risk != Risk::Delete || !trifling)
    })
}

/// The risk of a form that is posted to this address.
pub(super) fn write(url: &str) -> Option<Risk> {
    let (path, verbs) = parts(url)?;
    let trifling = path.iter().chain(&verbs).any(|part| TRIFLES.within(part));
    ending(&path).chain(&verbs).find_map(|part| {
        let found = ON_VISIT.iter().chain(ON_WRITE).find(|(_, verbs)| verbs.within(part));
        found.map(|(risk, _)| *risk).filter(|risk| *risk != Risk::Delete || !trifling)
    })
}

/// The risk of the last part of a path that is no number, read as a name in a program: `/users/7/ban/`.
pub(super) fn named(url: &str, complete: bool) -> Option<Risk> {
    let (path, verbs) = parts(url)?;
    let excused = path.iter().any(|part| READING.is(part) || TRIFLES.within(part));
    let last = path.iter().rfind(|part| !is_number(part)).filter(|_| !excused);
    last.into_iter().chain(&verbs).filter(|part| length(part) <= 3).find_map(|part| markup::order(part, complete))
}

/// The names at the end of an address: its last part that is no number, that part with the one before, and its verbs.
pub(super) fn last_names(url: &str) -> Parts {
    let Some((path, verbs)) = parts(url) else { return Parts::new() };
    if path.iter().any(|part| READING.is(part) || TRIFLES.within(part)) {
        return Parts::new();
    }
    let mut named = path.iter().rev().filter(|part| !is_number(part)).take_while(|part| length(part) <= 4);
    let last = named.next();
    // In `/tokens/7/create` the verb has its object before it, but `/comments/7/pin` is no comment.
    let with_object = last.zip(named.next()).filter(|(last, _)| INCOMPLETE.is(last));
    let with_object = with_object.map(|(last, before)| [before.as_slice(), last].concat());
    last.map(|last| unglued(last)).into_iter().chain(with_object).chain(verbs).collect()
}

/// Addresses often run a verb and its object together: `changepassword`, `userdelete`.
fn unglued(name: &[String]) -> Vec<String> {
    const VERBS: [&str; 9] = ["delete", "remove", "revoke", "cancel", "send", "reset", "change", "add", "create"];
    const SHORTEST_OBJECT: usize = 3;
    let [word] = name else { return name.to_vec() };
    let parted = VERBS.iter().find_map(|verb| {
        let object = word.strip_prefix(verb).or_else(|| word.strip_suffix(verb))?;
        let is_ending = ["ing", "ers", "lation", "lations"].contains(&object);
        (object.len() >= SHORTEST_OBJECT && !is_ending).then(|| vec![(*verb).to_owned(), object.to_owned()])
    });
    parted.unwrap_or_else(|| name.to_vec())
}

/// What the verb at the end of a path is done to: `users` in `/users/7/activate`.
pub(super) fn subject(url: &str) -> Option<Vec<String>> {
    let (path, _) = parts(url)?;
    path.into_iter().rev().filter(|part| !is_number(part)).nth(1)
}

/// The words of the last three parts of a path, as one name: `/mfa/setup/totp`.
pub(super) fn tail(url: &str) -> Vec<String> {
    parts(url).map(|(path, _)| path[path.len().saturating_sub(3)..].concat()).unwrap_or_default()
}

/// A link needs a token against forgery, or a word of confirmation, only if following it changes something.
pub(super) fn is_armed(url: &str) -> bool {
    let arms = |name: &[String]| FORGERY_TOKENS.within(name) || Terms("confirm, confirmed").is(name);
    Url::parse(url).is_ok_and(|url| url.query_pairs().any(|(name, _)| arms(&identifier_words(&name))))
}

/// `/bookings/7/cancel`, which is no way out of a form.
pub(super) fn cancels_record(url: &str) -> bool {
    let Some((path, _)) = parts(url) else { return false };
    let cancel = Terms("cancel");
    let ends_so =
        matches!(path.as_slice(), [.., a, b] if (is_number(a) && cancel.is(b)) || (cancel.is(a) && is_number(b)));
    ends_so && !path.iter().any(|part| READING.is(part) || TRIFLES.within(part) || DRAFTS.within(part))
}

/// As a link, `/alerts/7/cancel` is no loss, but `/subscriptions/7/cancel` is.
pub(super) fn cancels_commitment(url: &str) -> bool {
    let commits = |(path, _): (Parts, Parts)| path.iter().any(|part| mentions(part, |it| it.nouns.commitments));
    cancels_record(url) && parts(url).is_some_and(commits)
}

fn is_number(part: &[String]) -> bool {
    part.iter().all(|word| word.contains(|c: char| c.is_ascii_digit()) && !matches!(word.as_str(), "2fa" | "u2f"))
}

/// The risk of adding to the collection at this address.
pub(super) fn collection(url: &str) -> Option<Risk> {
    let (path, _) = parts(url)?;
    COLLECTIONS.iter().find(|(_, names)| path.last().is_some_and(|last| names.is(last))).map(|(risk, _)| *risk)
}

/// The last two parts of a path: the verb is in `/notes/7/delete` and in `/delete/7`.
fn ending(path: &[Vec<String>]) -> impl Iterator<Item = &Vec<String>> {
    path.iter().rev().take(2)
}

type Parts = Vec<Vec<String>>;

/// The words of each part of the path, and of each query parameter that names a verb.
fn parts(url: &str) -> Option<(Parts, Parts)> {
    let url = Url::parse(url).ok()?;
    let decoded = |part: &str| url::form_urlencoded::parse(part.as_bytes()).map(|(name, _)| name).collect::<String>();
    let segments = url.path().split('/').chain(route(&url).split('/')).map(decoded);
    let path = segments.map(|part| identifier_words(part.split('.').next().unwrap_or_default()));
    let verbs = url.query_pairs().filter_map(|(name, value)| {
        let name = identifier_words(&name);
        if VERB_PARAMETERS.is(&name) { Some(identifier_words(&value)) } else { (name.len() == 1).then_some(name) }
    });
    Some((path.filter(|part| !part.is_empty()).collect(), verbs.collect()))
}
