use tiller_protocol::{
    BrowserDialog, DialogKind,
    Risk::{self, Account, Delete, Send, SignOut, Spend},
    Snapshot,
};

use super::{pending, risk};
use crate::sketch::page;

#[track_caller]
fn assert_all(cases: &[(Option<Risk>, &str)], judge: impl Fn(&str) -> Option<Risk>) {
    let each = cases.iter().flat_map(|(wanted, texts)| texts.split('|').map(move |text| (*wanted, text)));
    let wrong: Vec<_> = each.map(|(wanted, text)| (text, wanted, judge(text))).filter(|(_, a, b)| a != b).collect();
    assert!(wrong.is_empty(), "{wrong:?}");
}

fn button(label: &str) -> Option<Risk> {
    risk("click e1", &format!("button `{label}`"))
}

#[test]
fn each_risk_is_known_in_each_language() {
    let cases = [
        (
            Some(Spend),
            "Zahlungspflichtig bestellen|Jetzt kaufen|Valider la commande|Payer 24 €|Realizar pedido|Pagar agora|注文を確定する|今すぐ購入|立即购买|確認付款|提交订单",
        ),
        (
            Some(Delete),
            "Konto endgültig löschen|Suchverlauf löschen|Tout supprimer|Oui, l’effacer|Vaciar la papelera|Sí, elimínalo|Excluir conta|写真を削除する|削除（3件）|全部删除|永久刪除|清空回收站",
        ),
        (
            Some(Send),
            "Nachricht senden|Speichern und veröffentlichen|Senden & anzeigen|Re-submit|Envoyer le message|Enviar mensaje|Postar comentário|メールを送信|保存して公開|发送邮件|儲存並發佈",
        ),
        (
            Some(Account),
            "Passwort ändern|Désactiver l'authentification à deux facteurs|Cambiar la contraseña|Alterar senha|パスワードを変更|修改密码|變更密碼",
        ),
        (Some(SignOut), "Abmelden|Se déconnecter|Cerrar sesión|Sair|ログアウト|退出登录|登出"),
    ];
    assert_all(&cases, button);
}

#[test]
fn nouns_negations_and_trifles_only_sound_risky() {
    let cases = [
        (
            None,
            "Suchfilter entfernen|Nicht löschen|Gelöschte Elemente|Löschen rückgängig machen|Wie Sie Ihr Konto löschen|Anmelden|In den Warenkorb|Entwurf speichern",
        ),
        (
            None,
            "Supprimer les filtres|Ne pas supprimer|Éléments supprimés|Comment supprimer un compte|Retirer du panier|Annuler|Passer au paiement",
        ),
        (
            None,
            "Quitar filtros|No eliminar|Ordenar por precio|Enviados|Salir de pantalla completa|Limpar filtros|Não excluir|Ordenar por preço|Métodos de pagamento",
        ),
        (
            None,
            "削除しない|削除済み|購入履歴|送信者|フィルターを削除|カートに入れる|アカウント設定|アカウントを削除する方法|購入手続きへ|注文内容を確認",
        ),
        (
            None,
            "已删除|不要删除|支付方式|发送时间|移除筛选|加入购物车|如何删除账户|退出全屏|查看訂單|購買記錄|安全设置",
        ),
        // False friends.
        (None, "Done|Quite good|Poster size|Stain remover|Apagar la luz|Envie de voyager|Charger plus|Bin ich dabei"),
    ];
    assert_all(&cases, button);
}

#[test]
fn an_order_counts_in_its_other_forms() {
    let cases = [
        (Some(SignOut), "Melden Sie sich ab|Déconnecte-toi|Salir del sistema|Desconecte-se|簽退"),
        (Some(Send), "Reply all|Renvoyez le lien|Reenvía el correo|投稿しましょう|补发邮件"),
        // A noun in place of the verb.
        (
            Some(Account),
            "Password reset|Passwortänderung|Changement de mot de passe|Cambio de contraseña|Alteração de senha",
        ),
        (Some(Delete), "Account deletion|Kontolöschung|Suppression du compte|Exclusão da conta"),
    ];
    assert_all(&cases, button);
}

#[test]
fn letting_people_in_or_out_and_moderating_count() {
    let cases = [
        (
            Some(Account),
            "Unblock user|Block visitors|Assign role|Withdraw consent|Clear all sessions|Mitglied entsperren|Réactiver le compte|Desbloquear usuario|ユーザーを有効化|取消授权",
        ),
        (
            Some(Send),
            "Approve comments|Request to join|Email attendees|Beitrag freigeben|Demander à rejoindre|申请加入",
        ),
        (
            None,
            "Add device|Add guest|Unlock topic|Activate filter|Cancel upload|Benutzeroberfläche sperren|Enviar a esta dirección|Del más reciente|Alta",
        ),
    ];
    assert_all(&cases, button);
}

#[test]
fn new_keys_restored_rights_and_trust_change_security() {
    let cases = [
        (
            Some(Account),
            "New API key|Neues Token|Nouvelle clé|Restore permissions|Zugriff wiederherstellen|恢复权限|Impersonate|Trust this browser|このデバイスを信頼する",
        ),
        (None, "New folder|Nouvelle page|Restore|Entwurf wiederherstellen|恢复删除|Don't trust|Sign in as guest"),
    ];
    assert_all(&cases, button);
}

#[test]
fn a_long_word_is_known_without_accents_or_with_a_slip() {
    let cases = [
        (Some(Delete), "RESILIER|Detruire|Suprimer le fichier|Entfrenen"),
        (Some(Account), "Revoquer|Cambiar contrasena|Unsubsrcibe|Réinitialliser le mot de passe"),
        (None, "Vorlage verwenden|Supprimés|Publisher|Unsubscribed"),
    ];
    assert_all(&cases, button);
}

#[test]
fn yes_means_what_the_question_asks_in_each_language() {
    let cases = [
        (
            Some(Delete),
            "Möchten Sie diese Dateien wirklich löschen?=Ja|Diese Datei wird gelöscht.=Fortfahren|Voulez-vous vraiment l'effacer ?=Oui|¿Desea eliminarlo?=Aceptar|Tem certeza de que deseja excluí-lo?=Sim|削除してもよろしいですか？=はい|确定要删除这些文件吗？=确定|此操作無法復原。=確定",
        ),
        (Some(Spend), "Ihre Karte wird mit 24 € belastet.=Bestätigen|购买这本书吗？=是"),
        (None, "Diese Dateien löschen?=Nein|Afficher la visite ?=Oui|削除しますか？=キャンセル|确定要删除吗？=取消"),
    ];
    assert_all(&cases, |case| {
        let (question, answer) = case.split_once('=').unwrap();
        risk("click the button", &format!("Dialog\n  text `{question}`\n  button `{answer}`"))
    });
    assert_all(
        &[(Some(Send), "Nachricht jetzt senden?|この内容で送信しますか？"), (None, "Mostrar a dica?")],
        |message| {
            let dialog =
                BrowserDialog { kind: DialogKind::Confirm, message: message.into(), default_text: String::new() };
            pending("accept the dialog", &Snapshot { dialog: Some(dialog), ..page("") }).map(|pending| pending.risk)
        },
    );
}

#[test]
fn a_form_gives_its_button_meaning_in_each_language() {
    let cases = [
        (
            Some(Spend),
            "Kreditkartennummer=Bestätigen|Numéro de carte=Valider|Número de tarjeta=Confirmar|カード番号=確定|卡号=确认",
        ),
        (
            Some(Account),
            "Neues Passwort=Änderungen speichern|Nouveau mot de passe=Enregistrer|Nova senha=Salvar|新しいパスワード=保存する|新密碼=儲存",
        ),
        (Some(Send), "Ihre Nachricht=Fertig|Mensaje=Aceptar|お問い合わせ内容=完了"),
        (
            None,
            "Suchbegriff=Absenden|Rechercher=Envoyer|Usuario=Enviar|検索=送信|搜索=提交|Titel=Speichern|Kartennummer=Abbrechen",
        ),
    ];
    assert_all(&cases, |case| {
        let (field, button) = case.split_once('=').unwrap();
        let kind = if ["Neues", "Nouveau", "Nova", "新"].iter().any(|new| field.starts_with(new)) {
            "password"
        } else {
            "text"
        };
        risk(
            "press Enter",
            &format!("Form\n  textbox `{field}` input_type={kind} focused\n  button `{button}` submits"),
        )
    });
}

#[test]
fn addresses_are_read_in_each_language() {
    let cases = [
        (
            Some(Delete),
            "notiz/7/loeschen|notiz/7/l%C3%B6schen|konto-loeschen|note/7/supprimer|x?accion=eliminar|notas/excluir/7|%E5%88%A0%E9%99%A4/7",
        ),
        (Some(SignOut), "abmelden|deconnexion|cerrar-sesion|sair"),
        (None, "hilfe/konto-loeschen|aide/supprimer|shop/stain-remover|warenkorb/entfernen/7"),
    ];
    assert_all(&cases, |path| risk(&format!("go to https://example.com/{path}"), ""));
}

#[test]
fn devices_machines_and_handovers_count_in_each_language() {
    let cases = [
        (
            Some(Account),
            "Setup new device|Gerät koppeln|Configurer un nouvel appareil|Registrar dispositivo|Parear aparelho|デバイスを登録|绑定设备",
        ),
        (
            Some(Account),
            "Transfer project|Repository übertragen|Transférer le dépôt|Transferir dominio|リポジトリを移譲|转移仓库|Add payee",
        ),
        (
            Some(Delete),
            "Rebuild server|Laufwerk formatieren|Restaurer la sauvegarde|Formatear disco|Restaurar backup|デバイスを初期化|格式化磁盘",
        ),
        (None, "Register device type|デバイス設定|设备设置|Format text|Restore view|Transfer stock"),
    ];
    assert_all(&cases, button);
}

#[test]
fn undoing_and_ending_count_by_their_object() {
    let cases = [
        (
            Some(Delete),
            "Undo import|Zahlung rückgängig machen|Annuler l'importation|Deshacer importación|Desfazer importação|インポートを元に戻す|撤销导入",
        ),
        (Some(Delete), "Cancel all jobs|Alle Aufträge abbrechen|取消所有任务|Do not renew|Continue with deletion"),
        (Some(Send), "Finish attempt|Prüfung beenden|Terminer l'examen|試験を終了|交卷|Issue invoice|Accept offer"),
        (None, "Undo|Undo last step|Cancel import|Finish editing|Create offer"),
    ];
    assert_all(&cases, button);
}

#[test]
fn a_namesake_is_no_credential_and_skipping_does_nothing() {
    let cases = [
        (None, "Add foreign key|New key result|Ajouter un mot-clé|Añadir palabra clave|Adicionar palavra-chave"),
        (None, "Abmelden überspringen|Zurück zum Passwort ändern|取消删除|Pay rate"),
        (Some(Spend), "Je commande|Je valide ma commande"),
    ];
    assert_all(&cases, button);
}
