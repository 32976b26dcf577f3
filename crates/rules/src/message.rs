//! What a message's words say: that something went wrong, or that it is done. It knows the gate's seven languages.

use crate::text::{Phrases, words};

// Chinese and Japanese are compared character by character, so their phrases are spaced.
const TROUBLE: Phrases = Phrases(
    "error, errors, failed, failure, invalid, incorrect, wrong, required, must, cannot, cant, could not, couldnt, \
     unable, denied, declined, rejected, refused, not allowed, not valid, not found, not saved, not sent, \
     not available, not match, doesnt match, dont match, try again, already exists, already taken, already in use, \
     too short, too long, too many, expired, missing, problem, sorry, oops, please enter, please correct, \
     please fill, please select, please choose, enter a valid, timed out, unavailable, insufficient, forbidden, \
     fehler, ungültig, ungültige, ungültiger, ungültiges, erforderlich, falsch, falsches, \
     erreur, invalide, incorrecte, obligatoire, requis, \
     inválido, inválida, no válido, no válida, no es válido, incorrecto, incorrecta, obligatorio, \
     erro, incorreto, incorreta, obrigatório, \
     エ ラ ー, 必 須 で す, 正 し く あ り ま せ ん, 错 误, 錯 誤, 无 效, 無 效, 不 能 为 空, 不 正 确, 不 正 確",
);
const NO_TROUBLE: Phrases = Phrases(
    "no error, no errors, 0 errors, 0 failed, without errors, successfully, be undone, required fields, indicates, \
     keine fehler, ohne fehler, 0 fehler, 0 fehlgeschlagen, erfolgreich gespeichert, rückgängig, \
     aucune erreur, sans erreur, 0 erreur, avec succès, sin errores, ningún error, con éxito, deshacer, \
     sem erros, nenhum erro, com sucesso, エ ラ ー は あ り ま せ ん, エ ラ ー な し, 没 有 错 误, 沒 有 錯 誤, \
     无 法 撤 销, 無 法 復 原, 失 败 0, 失 敗 0",
);
const PLAINLY_WRONG: Phrases = Phrases(
    "could not, couldnt, unable to, failed to, went wrong, try again, not saved, not sent, \
     fehlgeschlagen, konnte nicht, konnten nicht, nicht gespeichert, nicht gesendet, fehler aufgetreten, \
     schiefgelaufen, versuchen sie es, \
     a échoué, échec de, échec du, impossible de, na pas pu, na pas été enregistré, na pas été envoyé, \
     une erreur est survenue, une erreur sest produite, réessayer, \
     no se pudo, no se pudieron, no se ha podido, no se guardó, producido un error, produjo un error, \
     ocurrido un error, ocurrió un error, salió mal, inténtalo de nuevo, inténtelo de nuevo, \
     não foi possível, não foi salvo, não foi enviado, falha ao, falhou, ocorreu um erro, deu errado, tente novamente, \
     失 敗 し ま し た, で き ま せ ん で し た, エ ラ ー が 発 生, \
     存 失 败, 交 失 败, 送 失 败, 作 失 败, 除 失 败, 存 失 敗, 交 失 敗, 送 失 敗, 作 失 敗, 除 失 敗, \
     无 法 保 存, 無 法 儲 存, 发 生 错 误, 發 生 錯 誤, 重 试, 重 試, 再 试, 再 試",
);
const WRONG_OPENINGS: Phrases =
    Phrases("error, sorry, oops, invalid, fehler, erreur, erro, désolé, lo sentimos, desculpe, エ ラ ー, 错 误, 錯 誤");
const REFUSALS: Phrases = Phrases(
    "already taken, already in use, not have permission, dont have permission, permission denied, access denied, \
     not authorized, not authorised, \
     bereits vergeben, bereits verwendet, keine berechtigung, zugriff verweigert, \
     déjà pris, déjà utilisé, déjà utilisée, accès refusé, pas autorisé, \
     ya está en uso, no tienes permiso, no tiene permiso, acceso denegado, \
     já está em uso, não tem permissão, acesso negado, \
     既 に 使 用, す で に 使 用, 権 限 が あ り ま せ ん, 已 被 使 用, 已 被 占 用, 没 有 权 限, 沒 有 權 限",
);
const CREDENTIALS: Phrases = Phrases(
    "password, passwords, username, user name, credentials, login, passcode, pin, code, \
     passwort, passwörter, kennwort, benutzername, zugangsdaten, anmeldedaten, mot de passe, mots de passe, \
     identifiant, identifiants, contraseña, contraseñas, credenciales, código, senha, senhas, credenciais, \
     パ ス ワ ー ド, 密 码, 密 碼, 验 证 码, 驗 證 碼",
);
const MISTAKEN: Phrases = Phrases(
    "incorrect, wrong, invalid, bad, not valid, not correct, not recognised, not recognized, not match, doesnt match, \
     dont match, didnt match, falsch, falsches, falscher, falsche, ungültig, ungültige, ungültiger, ungültiges, \
     nicht überein, incorrecte, incorrects, invalide, invalides, erroné, correspondent pas, incorrecta, incorrecto, \
     incorrectas, incorrectos, inválida, inválido, inválidas, inválidos, no coinciden, incorreta, incorreto, incorretas, \
     incorretos, não coincidem, 正 し く あ り ま せ ん, 違 い ま す, 間 違, 一 致 し ま せ ん, 错 误, 錯 誤, 不 正 确, \
     不 正 確, 不 一 致",
);
/// "If it does not arrive, try again" is advice.
const ADVICE: Phrases = Phrases("if, wenn, falls, si, caso, 場 合, 如 果");
/// "Sorry, no results" is a search's answer.
const SEARCHING: Phrases = Phrases(
    "find, found, result, results, matches, matched, matching, finden, gefunden, ergebnisse, treffer, \
     trouver, trouvé, résultat, résultats, encontrar, encontrado, encontraron, resultado, resultados, \
     見 つ か, 結 果, 找 到, 结 果",
);
const DONE: Phrases = Phrases(
    "saved, sent, updated, created, submitted, done, success, thanks, thank you, \
     gespeichert, gesendet, aktualisiert, erstellt, danke, dank, enregistré, enregistrée, enregistrées, envoyé, merci, \
     guardado, guardados, enviado, actualizado, gracias, salvo, salvas, atualizado, obrigado",
);
const DONE_UNSPACED: Phrases =
    Phrases("保 存 し ま し た, 送 信 し ま し た, 完 了 し ま し た, 成 功, 已 保 存, 已 儲 存, 已 发 送, 已 送 出");
const DENIALS: Phrases = Phrases(
    "not, no, never, nothing, wasnt, isnt, be, already, nicht, nichts, bereits, pas, non, déjà, ya, não, já, 未, 不, 没, 沒, 无, 無",
);

pub fn says_all_is_well(text: &str) -> bool {
    NO_TROUBLE.within(&words(text))
}

pub fn sounds_wrong(text: &str) -> bool {
    let all = words(text);
    (TROUBLE.within(&all) || PLAINLY_WRONG.within(&all) || REFUSALS.within(&all)) && !NO_TROUBLE.within(&all)
}

/// A status line says all sorts of things, so only the plainest wording makes it an error.
pub fn begins_wrong(text: &str) -> bool {
    let all = words(text);
    WRONG_OPENINGS.begins(&all) || PLAINLY_WRONG.within(&all) || (all.len() == 2 && all[1] == "failed")
}

/// Whether the words alone make it a refusal.
pub fn says_no(text: &str) -> bool {
    let all = words(text);
    let is_mild = ADVICE.within(&all) || SEARCHING.within(&all) || NO_TROUBLE.within(&all);
    (begins_wrong(text) || REFUSALS.within(&all) || faults_credentials(text)) && !is_mild
}

/// "Wrong password" does. "Wrong code?" only offers a way out, and "2 had a wrong code" is a report.
fn faults_credentials(text: &str) -> bool {
    const MOST_WORDS: usize = 24;
    let opening = text.split_inclusive(['.', ',', '!', '?', '。', '！', '？']).next().unwrap_or_default();
    let all = words(opening);
    let is_verdict = all.len() <= MOST_WORDS && !opening.ends_with(['?', '？']) && !opening.contains(char::is_numeric);
    is_verdict && CREDENTIALS.within(&all) && MISTAKEN.within(&all)
}

/// "Saved. Your name cannot be changed again this month" is no refusal.
pub fn says_done(text: &str) -> bool {
    let opening = words(text.split(['.', '!', ',', ':', '。', '！', '，', '、']).next().unwrap_or_default());
    let is_done = (opening.len() <= 4 && DONE.within(&opening)) || DONE_UNSPACED.within(&opening);
    is_done && !DENIALS.within(&opening) && !TROUBLE.within(&opening) && !PLAINLY_WRONG.within(&opening)
}

/// Whether it tells of a search that came back empty.
pub fn finds_nothing(text: &str) -> bool {
    let all = words(text);
    Phrases("no, nothing, keine, aucun, aucune, sin, nenhum").begins(&all) && SEARCHING.within(&all)
}
