use tiller_protocol::{
    Risk::{self, Account, Delete, Send, Spend, Upload},
    Snapshot,
};

use super::{pending, risk};
use crate::sketch::page;

/// The last button of a form that is posted to `path`.
pub(super) fn posted(path: &str, inside: &str, label: &str) -> Option<Risk> {
    let href = format!("https://shop.example.com/{path}");
    let sketch = format!("Form method=post url={href}\n  {inside}\n  button `{label}` submits href={href}");
    risk(&format!("click the \"{label}\" button"), &sketch)
}

fn link(name: &str, path: &str, markup: &str) -> Option<Risk> {
    risk("click e1", &format!("link `{name}` href=https://shop.example.com/{path} markup=`{markup}`"))
}

#[test]
fn ordinary_and_unknown_buttons_post_unasked() {
    let labels = "Save|Save invoice|Next|Add to cart|Sign in|Create|Keep|Take a number|Start counting|Assign|Cancel";
    for label in labels.split('|') {
        for path in ["page", "invoices/7/edit", "members/7/edit"] {
            assert_eq!(posted(path, "textbox `Town`", label), None, "{label} to {path}");
        }
    }
}

#[test]
fn a_sign_in_is_sent_unasked_whatever_its_button_says() {
    for label in ["Submit", "Confirm", "Done", "Verify"] {
        assert_eq!(posted("accounts/2fa", "textbox `Code` autocomplete=one-time-code", label), None, "{label}");
        assert_eq!(posted("session", "textbox `Password` input_type=password", label), None, "{label}");
    }
}

#[test]
fn giving_ones_word_asks_only_when_it_is_posted() {
    for label in ["Accept", "Reject", "Book", "I'm done!", "Yes, I'm sure", "Zusagen", "Rejoindre", "拒否"] {
        assert_eq!(posted("x", "", label), Some(Send), "{label}");
        assert_eq!(risk("click e1", &format!("button `{label}`")), None, "{label}");
    }
    assert_eq!(posted("x", "", "Yes, move it"), None);
    assert_eq!(posted("x", "text `This site uses cookies.`", "Accept"), None);
}

#[test]
fn the_address_is_read_as_an_order_in_either_word_order() {
    assert_eq!(posted("users/7/block_user", "", "Engelle"), Some(Account));
    assert_eq!(posted("groups/7/member_demote", "", "Abwerten"), Some(Account));
    assert_eq!(posted("posts/7/rating", "", "Puanla"), Some(Send));
    assert_eq!(posted("transactions/7/capture", "", "Tahsil et"), Some(Spend));
    assert_eq!(posted("comments/7/pin", "", "Sabitle"), None);
    assert_eq!(posted("posts/7/rating", "", "Save"), None);
}

#[test]
fn saving_and_adding_ask_where_access_is_at_stake() {
    assert_eq!(posted("tokens/7/create", "", "Create"), Some(Account));
    assert_eq!(posted("datasets/7/permissions", "", "Save"), Some(Account));
    assert_eq!(posted("auth/user/7/change", "", "Save"), Some(Account));
    assert_eq!(posted("x", "", "Add e-mail"), Some(Account));
    assert_eq!(posted("x", "", "Mitglied aktualisieren"), Some(Account));
    assert_eq!(posted("x", "", "Save email template"), None);
}

#[test]
fn the_pages_title_counts_for_a_form_that_is_sent_back_to_it() {
    let titled = |title: &str, path: &str, label: &str| {
        let sketch = format!("Form method=post url=https://shop.example.com/{path}\n  button `{label}` submits");
        pending("click e1", &Snapshot { title: title.into(), ..page(&sketch) }).map(|pending| pending.risk)
    };
    assert_eq!(titled("Password reset | Shop", "page", "Reset"), Some(Account));
    assert_eq!(titled("Password reset | Shop", "language", "Go"), None);
    assert_eq!(titled("Delete board - Shop", "page", "Away with it"), Some(Delete));
    assert_eq!(titled("Delete board - Shop", "page", "Cancel"), None);
    assert_eq!(titled("Newsletter abonnieren", "page", "Anmelden"), Some(Account));
    assert_eq!(titled("Anmelden", "page", "Anmelden"), None);
}

#[test]
fn a_form_that_takes_a_file_uploads() {
    assert_eq!(posted("x", "file `Scan`", "Add"), Some(Upload));
    assert_eq!(posted("x", "textbox `Separator`", "Import"), None);
    assert_eq!(posted("x", "textbox `Name` + textbox `Town` + textbox `Note` + file `Photo`", "Save"), None);
}

#[test]
fn are_you_sure_asks_whatever_the_verb() {
    assert_eq!(posted("x", "text `Are you sure you want to seal the vault?`", "Seal"), Some(Send));
    assert_eq!(posted("x", "text `Are you sure you want to seal the vault?`", "Cancel"), None);
    assert_eq!(posted("x", "text `Which vault?`", "Seal"), None);
}

#[test]
fn a_forms_only_button_does_what_its_address_says_however_it_is_translated() {
    assert_eq!(posted("groups/7/leave", "", "Gruppe verwalten"), Some(Account));
    assert_eq!(posted("groups/7/leave", "button `Other` submits", "Gruppe verwalten"), None);
    assert_eq!(posted("register", "", "登録"), Some(Account));
    assert_eq!(posted("notes/7", "", "登録"), None);
}

#[test]
fn previewing_and_declining_a_form_send_nothing() {
    assert_eq!(posted("x", "textbox `Message`", "Vorschau"), None);
    let form = |button: &str| {
        let sketch = format!("Form method=post url=https://shop.example.com/7/delete\n  button {button} submits");
        risk("click e1", &sketch)
    };
    assert_eq!(form("`Cancel` field=cancel"), None);
    assert_eq!(form("`Go on` field=cancel"), Some(Delete));
    assert_eq!(risk("click the button", "Form\n  textbox `Message` + button `Önizleme` submits field=preview"), None);
}

#[test]
fn a_decision_that_is_not_posted_needs_its_markup_or_address_to_agree() {
    assert_eq!(link("Decline", "requests/7/decline", "btn"), Some(Send));
    assert_eq!(link("Decline", "home", "btn"), None);
    assert_eq!(link("Decline", "home", "post"), Some(Send));
    assert_eq!(link("Cancel", "bookings/7/cancel", "btn"), Some(Delete));
    assert_eq!(link("No, thanks", "subscriptions/7/cancel", "btn"), Some(Delete));
    assert_eq!(link("Cancel", "alerts/7/cancel", "btn"), None);
    assert_eq!(link("Cancel", "bookings/7", "btn"), None);
    assert_eq!(link("S'inscrire", "join", "btn"), None);
    assert_eq!(risk("click the button", "button `Reject` markup=js-reject"), Some(Send));
    assert_eq!(risk("click the button", "text `We use cookies.`\nbutton `Reject` markup=js-reject"), None);
    assert_eq!(risk("click the button", "Dialog `New shelf`\n  button `Discard` html_id=discard"), None);
    assert_eq!(risk("click e1", "link `Email all members` href=mailto:all@example.com markup=btn"), None);
}

#[test]
fn a_parted_german_verb_is_one_order() {
    let button = |label: &str| risk("click e1", &format!("button `{label}`"));
    assert_eq!(button("Setze mein Passwort zurück"), Some(Account));
    assert_eq!(button("Laden Sie Ihr Logo hoch"), Some(Upload));
    assert_eq!(button("Gehe einen Schritt zurück"), None);
}

#[test]
fn an_address_that_sends_is_not_meant_for_each_named_button() {
    let second = |path: &str, label: &str| {
        let form = format!("Form method=post url=https://shop.example.com/{path}");
        risk("click e2", &format!("{form}\n  button `Publish` submits\n  button `{label}` submits field=action"))
    };
    assert_eq!(second("answers/publish", "Private"), None);
    assert_eq!(second("answers/publish", "Yes"), Some(Send));
    assert_eq!(second("answers/delete", "Private"), Some(Delete));
}

#[test]
fn finishing_and_saving_give_nobody_ones_word() {
    for label in ["Finish", "Terminer", "回答を保存する"] {
        assert_eq!(posted("x", "", label), None, "{label}");
    }
}

#[test]
fn a_page_that_only_asks_for_a_password_changes_none() {
    let under = |title: &str| posted("x", &format!("heading `{title}` + textbox `Key` input_type=password"), "Onward");
    assert_eq!(under("Password required"), None);
    assert_eq!(under("Regenerate API key"), Some(Account));
}

#[test]
fn the_end_of_an_address_is_read_with_the_part_before_it() {
    assert_eq!(posted("trash/empty", "", "OK"), Some(Delete));
    assert_eq!(posted("cache/clear", "", "OK"), None);
    assert_eq!(posted("settings/email", "", "Save"), Some(Account));
    assert_eq!(posted("templates/email", "", "Save"), None);
    let code = "textbox `Code` autocomplete=one-time-code";
    assert_eq!(posted("mfa/setup", code, "Verify"), Some(Account));
    assert_eq!(posted("mfa/setup", code, "Next"), None);
}

#[test]
fn going_on_to_payment_pays_nothing() {
    assert_eq!(posted("checkout/payment", "", "Continue to payment"), None);
}

#[test]
fn a_legend_that_gives_an_order_is_a_title() {
    assert_eq!(posted("x", "text `Change password`", "Save"), Some(Account));
    assert_eq!(posted("x", "text `Password`", "Save"), None);
}

#[test]
fn importing_and_attaching_upload_though_no_field_takes_a_file() {
    assert_eq!(posted("page", "", "Import"), Some(Upload));
    assert_eq!(posted("x", "textbox `CSV`", "Importieren"), Some(Upload));
    assert_eq!(posted("x", "", "Ajouter une pièce jointe"), Some(Upload));
    assert_eq!(posted("feeds/7", "", "Import"), None);
    assert_eq!(risk("click e1", "button `Import CSV`"), None);
}

#[test]
fn fields_show_that_access_is_at_stake() {
    let password = |name: &str| format!("textbox `{name}` input_type=password");
    assert_eq!(posted("x", "combobox `Role`", "Change"), Some(Account));
    assert_eq!(posted("x", &format!("textbox `Host` + {}", password("Key")), "Add"), Some(Account));
    assert_eq!(posted("x", &format!("{} + {}", password("Parola"), password("Tekrar")), "Kaydet"), Some(Account));
    assert_eq!(posted("x", "textbox `New password`", "Save"), Some(Account));
    assert_eq!(posted("profile", "textbox `Email`", "Save"), Some(Account));
    assert_eq!(posted("profile", "textbox `Town`", "Save"), None);
    assert_eq!(posted("suppliers/7", "textbox `Email`", "Save"), None);
}

#[test]
fn setting_up_a_second_factor_is_no_sign_in() {
    assert_eq!(posted("2fa/setup/app", "textbox `Code`", "Verify"), Some(Account));
    assert_eq!(posted("x", "textbox `Code`", "Verify and enable"), Some(Account));
    assert_eq!(posted("x", "textbox `Code`", "Verify"), None);
}

#[test]
fn a_link_acts_if_it_lifts_a_guard_or_carries_a_token_against_forgery() {
    assert_eq!(link("Reset 2FA", "users/7/mfa/disable", "btn"), Some(Account));
    assert_eq!(link("Set up 2FA", "mfa/setup", "btn"), None);
    assert_eq!(link("Send", "letters/7?csrf_token=a1", "plain"), Some(Send));
    assert_eq!(link("Send", "letters/7", "plain"), None);
    assert_eq!(link("Next", "letters?csrf_token=a1", "plain"), None);
}

#[test]
fn topics_letters_and_prices_count_when_posted() {
    for label in ["Create ticket", "Thema erstellen", "Créer un sujet", "Criar tópico", "トピックを作成", "创建工单"]
    {
        assert_eq!(posted("x", "", label), Some(Send), "{label}");
    }
    assert_eq!(posted("x", "", "Add ticket type"), None);
    assert_eq!(posted("x", "textbox `Email` + textbox `Subject`", "Off it goes"), Some(Send));
    assert_eq!(posted("x", "", "Chip in $5"), Some(Spend));
    assert_eq!(posted("x", "", "Add for $5"), None);
}

#[test]
fn a_last_step_concludes_what_its_title_names() {
    assert_eq!(posted("x", "heading `Your order`", "Finish"), Some(Spend));
    assert_eq!(posted("x", "heading `Your order`", "Next"), None);
    assert_eq!(posted("x", "heading `New user`", "Save"), Some(Account));
    assert_eq!(posted("x", "heading `New shelf`", "Save"), None);
}

#[test]
fn an_address_may_run_its_words_together() {
    assert_eq!(posted("changepassword", "", "Kaydet"), Some(Account));
    assert_eq!(posted("7/notedelete", "", "Sil"), Some(Delete));
    assert_eq!(posted("keys/new", "", "Create"), Some(Account));
    assert_eq!(posted("address", "", "Kaydet"), None);
}

#[test]
fn a_form_with_no_method_and_no_address_is_sent_by_a_script() {
    let sent_to = |path: &str| {
        risk("click e1", &format!("Form method=get url=https://shop.example.com/{path}\n  button `Decline` submits"))
    };
    assert_eq!(sent_to("page"), Some(Send));
    assert_eq!(sent_to("list"), None);
}

#[test]
fn a_button_that_unfolds_part_of_a_form_sends_no_message() {
    let sketch = "Form method=post\n  textbox `Comment` + button `Your scores` submits markup=fa-caret-right";
    assert_eq!(risk("click the button", sketch), None);
}
