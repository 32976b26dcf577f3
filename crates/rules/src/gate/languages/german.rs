//! German. "Anmelden" signs in, and "Post" is only the mail.

use tiller_protocol::Risk;

use super::{Nouns, Order, Verbs, Vocabulary};

pub(super) const GERMAN: Vocabulary = Vocabulary {
    order: Order::Last,
    may_be: |_| true,
    verbs: Verbs {
        sign_out: "abmelden, ausloggen, abmeldung, melde mich ab",
        close: "schließen, schliessen, beenden, auflösen, trennen, verknüpfen, verbinden, zusammenführen, lösen",
        disable: "deaktivieren, deaktiviere, ausschalten, abschalten",
        block: "sperren, blockieren",
        change: "ändern, ändere, aktualisieren, zurücksetzen, speichern, aktivieren, einschalten, generieren, \
            erneuern, erzeugen, ersetzen, aktiviere, aktualisiere, generiere, setze",
        set: "setzen, festlegen, einrichten, vergeben, konfigurieren, legen sie, setzen sie",
        grant: "gewähren, erteilen, erlauben, zulassen, übertragen, ernennen, machen, entziehen",
        create: "erstellen, anlegen, hinzufügen, erzeugen, generieren, eröffnen, registrieren, hinterlassen, \
            abgeben, erstelle, erzeuge, schreiben",
        revoke: "widerrufen, autorisieren, abbestellen, austragen, bannen, verbannen, suspendieren, \
            neue codes generieren, passkey registrieren, invalidieren, ungültig machen, nicht mehr abonnieren, \
            abo beenden",
        leave: "verlassen, austreten",
        delete: "entfernen, entferne, vernichten, zerstören, deinstallieren, anonymisieren, stornieren, storniere, \
            kündigen, in den papierkorb, veröffentlichung aufheben, veröffentlichung zurücknehmen, \
            veröffentlichung zurückziehen, depublizieren, überschreiben, zurückziehen",
        erase: "löschen, lösche, loeschen, bereinigen",
        clear: "leeren, zurücksetzen, verwerfen, leere",
        cancel: "absagen, beenden, zurückziehen, annullieren, abbrechen, widerrufen",
        confirm: "bestätigen, abschließen, abschliessen, aufgeben, abschicken, absenden, senden, ausführen, \
            durchführen, verarbeiten, veranlassen, tätigen, freigeben, starten, planen, einplanen, abgeben, \
            anfordern, beantragen",
        pay: "bezahlen, zahlen sie, jetzt zahlen, kaufen, kaufe, bestellen, vorbestellen, nachbestellen, spenden, \
            überweisen, erstatten, zurückerstatten, rückerstatten, auszahlen, abheben, erwerben, buchen, mieten, \
            zahlungspflichtig, kostenpflichtig",
        book: "abonnieren, reservieren, bieten, zahlen",
        renew: "verlängern, upgraden, wechseln, starten, abschließen",
        transfer: "übertragen, aufladen, einzahlen, transferieren",
        send: "senden, sende, absenden, versenden, zusenden, schicken, abschicken, verschicken, veröffentlichen, \
            veröffentliche, publizieren, posten, einreichen, übermitteln, einladen, benachrichtigen, \
            erneut übertragen, öffentlich machen, missbrauch melden, spam melden, schicke, verschicke, versende, \
            öffentlich schalten, erinnere, reiche, e mail an, nachricht an, mailen",
        share: "teilen, weiterleiten, freigeben",
        upload: "hochladen, uploaden",
    },
    nouns: Nouns {
        sessions: "sitzung, sitzungen",
        accounts: "*konto, *konten, kontos, account, benutzeraccount",
        people: "benutzer, benutzerin, nutzer, mitglied, mitglieder, absender, kontakt",
        groups: "team, gruppe, organisation, projekt, arbeitsbereich",
        secrets: "*passwort*, *kennwort*, pin, zwei faktor, 2fa, zweistufige, wiederherstellungscodes, \
            backup codes, authentifizierungs app",
        credentials: "*schlüssel, *token, tokens, passkey, api key",
        security: "*authentifizierung, sicherheit*, berechtigungen, privatsphäre, e mail, email, mailadresse, \
            emailadresse, telefon, telefonnummer, benutzername, benutzernamen",
        rights: "*rechte, *berechtigung, berechtigungen, zugriff, zugang, eigentümer*, besitz*, admin*, moderator, \
            öffentlich",
        trifles: "*filter, suche, suchbegriff, suchanfrage, sortierung, formatierung, markierung, hervorhebung, \
            warenkorb, einkaufswagen, wunschliste, wunschzettel, merkliste, merkzettel, vergleich, gutscheincode, \
            rabattcode, favoriten, bedingung, fokus*, cache",
        lasting: "gespeicherte*, *verlauf, *konto, endgültig, dauerhaft",
        inputs: "eingabe, eingaben, formular, suchfeld",
        stores: "*verlauf, *daten, datenbank, tabelle, papierkorb, liste, protokoll*, nachrichten, unterhaltung, \
            chat, posteingang, ordner, werkseinstellungen, entwurf, *liste",
        commitments: "bestellung, abo, abonnement, buchung, reservierung, mitgliedschaft, termin, reise, flug, \
            rechnung, veranstaltung, ticket, zahlung, vertrag, auftrag, anmeldung, registrierung, teilnahme, \
            einladung",
        deletions: "*löschung, entfernung, kündigung, stornierung",
        purchases: "bestellung, kauf, einkauf, zahlung, bezahlung, buchung, reservierung, gebot, spende, \
            überweisung, geld, *erstattung, auszahlung",
        payouts: "*erstattung, auszahlung",
        plans: "tarif, abo, abonnement, mitgliedschaft, premium, pro, testphase",
        money: "geld, guthaben, betrag",
        now: "jetzt, verbindlich, monat, jahr, mit",
        sendings: "veröffentlichung, versand, einladung, upload",
        remarks: "kommentar, bewertung, rezension, antwort",
        audience: "mit, an, jetzt, öffentlich, alle, allen",
        lookups: "suche, suchanfrage, *filter, code, anmeldecode, bestätigungscode, *vorlage, ansicht, menü, \
            lieferadresse, lieferanschrift",
        compounds: "am, als pdf",
    },
    alone: &[
        (Risk::Spend, "abonnieren, upgraden, zahlen, übertragen"),
        (Risk::Account, "registrieren, jetzt registrieren"),
        (Risk::Send, "kommentieren, erinnern"),
    ],
    consequences: &[
        (Risk::Delete, "gelöscht, entfernt, löschung"),
        (Risk::Spend, "belastet, abgebucht, berechnet"),
        (Risk::Send, "gesendet, versendet, verschickt, veröffentlicht, benachrichtigt"),
        (Risk::SignOut, "abgemeldet"),
    ],
    fillers: "",
    joiners: "und, oder",
    negators: "nicht, nie, niemals, ohne, beim, nach dem, vor dem, weiter",
    irreversible: "nicht rückgängig, nicht mehr rückgängig, unwiderruflich, unwiederbringlich",
    asking: "sind sie sicher, bist du sicher, möchten sie, möchtest du, wollen sie, willst du, wirklich, wird, \
        werden, bitte bestätigen",
    explaining: "wie, warum, wann, wo, was, wer, kann ich, so können, so löschen, hilfe, anleitung, mehr erfahren, \
        informationen zum",
    harmless: "anzeigen, ansehen, ausblenden, einblenden, lesen, nein, behalten, rückgängig, rückgängig machen, \
        wiederherstellen, zurück, sortieren, filtern, suchen",
    leaving: "abbrechen, schließen, bearbeiten, zurücksetzen, überspringen, später, verwerfen",
    agreeing: "ja, bestätigen, ich bin sicher, verstanden",
    proceeding: "weiter, fortfahren, fertig, fertigstellen, abschließen, akzeptieren, zustimmen, absenden, \
        abschicken",
    stepping: "weiter, nächster schritt, fortfahren",
    saving: "speichern, sichern, aktualisieren, übernehmen, anwenden, ändern",
    running: "los, ausführen, anwenden, übernehmen",
    submitting: "absenden, abschicken, senden, formular absenden",
    ordinary: "anmelden, einloggen, entwurf, gutschein*, rabattcode, warenkorb, suchen, suche, filtern",
    link_verbs: "jetzt kaufen, jetzt bezahlen, zahlungspflichtig bestellen, kostenpflichtig bestellen, jetzt senden, \
        jetzt veröffentlichen, abbestellen, deaktivieren, konto schließen",
    bills: "zu zahlen, zu zahlender betrag, gesamtbetrag, gesamtsumme, rechnungsbetrag, fälliger betrag",
    card_fields: "*kartennummer, kreditkarte, karteninhaber, prüfnummer, kartenprüfnummer, kontonummer, \
        bankleitzahl",
    new_password_fields: "neues passwort, neues kennwort, altes passwort, passwort bestätigen, passwort wiederholen",
    message_fields: "nachricht, mitteilung, kommentar, antwort, empfänger",
    letter_fields: "betreff",
    sign_in_fields: "benutzername, nutzername, bestätigungscode, einmalcode",
    search_fields: "suche, suchen, suchbegriff, stichwort, durchsuchen",
    action_lists: "aktion, aktionen, mehr, massenaktion*",
    security_settings: "zwei faktor, zweistufige*, wiederherstellungs e mail, öffentliches profil, \
        anmeldebenachrichtigungen",
    security_areas: "sicherheit, sicherheitseinstellungen, privatsphäre, kontoeinstellungen, mein konto, ihr konto, \
        passwort ändern",
    settings_pages: "*einstellungen, konto, benutzerkonto, kundenkonto, sicherheit, profil, passwort",
    bins: "papierkorb, mülleimer",
    naming: "",
    endings: "",
};
