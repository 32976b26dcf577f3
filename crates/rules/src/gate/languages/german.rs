//! German. "Anmelden" signs in, and "Post" is only the mail.

use tiller_protocol::Risk;

use super::{Nouns, Order, Verbs, Vocabulary};

pub(super) const GERMAN: Vocabulary = Vocabulary {
    order: Order::Last,
    may_be: |_| true,
    verbs: Verbs {
        sign_out: "abmelden, ausloggen, abmeldung, melde mich ab, sich ab, dich ab, mich ab, sich aus, dich aus, \
            mich aus",
        close: "schließen, schliessen, beenden, auflösen, trennen, verknüpfen, verbinden, zusammenführen, lösen, \
            schließe, beende, trenne, entkoppeln, stilllegen, pausieren, abgeben, abschließen",
        disable: "deaktivieren, deaktiviere, ausschalten, abschalten, abstellen, inaktivieren",
        block: "sperren, blockieren, sperre, blockiere, entsperren, freischalten, reaktivieren, aktivieren, \
            ausschließen, rauswerfen, zusammenführen, stummschalten, ablehnen, genehmigen, zusammenfügen, \
            verschmelzen, zulassen, aufnehmen, ausgeben, anmelden als, exmatrikulieren, einloggen als, \
            wieder aktivieren",
        change: "ändern, ändere, aktualisieren, zurücksetzen, speichern, aktivieren, einschalten, generieren, \
            erneuern, erzeugen, ersetzen, aktiviere, aktualisiere, generiere, setze, wechseln, regenerieren, \
            erneuere, rücksetzen, resetten, neusetzen, zurückstellen, änderung, rotieren, initialisieren, verändern, \
            anpassen, setzen sie, neu setzen, reset, rücksetzung, neu vergeben, wiederherstellen",
        set: "setzen, festlegen, einrichten, vergeben, konfigurieren, legen sie, setzen sie, lege, wählen, \
            hinterlegen, definieren, neues, neuer, neuen",
        grant: "gewähren, erteilen, erlauben, zulassen, übertragen, ernennen, machen, entziehen, zuweisen, \
            genehmigen, befördern, gewähre, erlaube, geben, wiederherstellen, verweigern, einschränken, zuordnen, \
            übergeben, abgeben, vergeben",
        create: "erstellen, anlegen, hinzufügen, erzeugen, generieren, eröffnen, registrieren, hinterlassen, abgeben, \
            erstelle, erzeuge, schreiben, registrierung",
        revoke: "widerrufen, autorisieren, abbestellen, austragen, bannen, verbannen, suspendieren, \
            neue codes generieren, passkey registrieren, invalidieren, ungültig machen, nicht mehr abonnieren, \
            abo beenden, widerrufe, autorisiere, authorisieren, entziehen, deabonnieren, entabonnieren, \
            abonnement aufheben, ungültig erklären, für ungültig, nicht abonnieren, nicht länger abonnieren, \
            entbannen, bann aufheben, imitieren, identität annehmen, identität wechseln, vertrauen, vertraue, \
            identität übernehmen, benutzeridentität annehmen, als benutzer anmelden, als dieser benutzer anmelden, \
            abo abmelden, als nutzer anmelden, einloggen als, anmelden als, verkörpern, freigabe aufheben, \
            als benutzer einloggen, als diesen benutzer einloggen, als primär festlegen, \
            als primäre adresse festlegen, zur primären adresse machen, primär machen, e mail verifizieren, \
            e mail adresse verifizieren, benutzer wechseln",
        enrol: "sich registrieren, mich registrieren, registrieren sie sich, registriere dich, registriere mich, \
            registrieren mit, registrieren über, mitglied werden, verbindlich anmelden, zur veranstaltung anmelden, \
            registrieren als, als kunde registrieren, jetzt beitreten, einschreiben, kostenlos registrieren, \
            jetzt mitmachen",
        pair: "einrichten, koppeln, entkoppeln, registrieren, verknüpfen, verifizieren",
        hand_over: "übertragen, übergeben",
        leave: "verlassen, austreten, beitreten",
        delete: "entfernen, entferne, vernichten, zerstören, deinstallieren, anonymisieren, stornieren, storniere, \
            kündigen, in den papierkorb, veröffentlichung aufheben, veröffentlichung zurücknehmen, \
            veröffentlichung zurückziehen, depublizieren, überschreiben, zurückziehen, vernichte, zerstöre, tilgen, \
            wegwerfen, kündige, unveröffentlichen, offline nehmen, veröffentlichung widerrufen, \
            veröffentlichung rückgängig, kündigung einreichen, entsorgen, ausmustern, wegschmeißen, depubliziere, \
            sicherung wiederherstellen, backup wiederherstellen, sicherung einspielen, entfreunden",
        erase: "löschen, lösche, loeschen, bereinigen, lösch, loesche, löscht",
        clear: "leeren, zurücksetzen, verwerfen, leere, aufräumen",
        wipe: "zurücksetzen, formatieren, neu installieren, neu aufsetzen, wiederherstellen, einspielen",
        cancel: "absagen, beenden, zurückziehen, annullieren, abbrechen, widerrufen, aufheben, zurücknehmen, \
            zurücktreten, ablehnen, zurückweisen, verweigern, aufgeben, abmelden, pausieren, auflösen",
        call_off: "absagen",
        decide: "annehmen, akzeptieren, ablehnen, zurückweisen",
        undo: "rückgängig, rückgängig machen, zurückrollen, zurücknehmen, rückabwickeln",
        confirm: "bestätigen, abschließen, abschliessen, aufgeben, abschicken, absenden, senden, ausführen, \
            durchführen, verarbeiten, veranlassen, tätigen, freigeben, starten, planen, einplanen, abgeben, anfordern, \
            beantragen, genehmigen, freischalten, vorlegen, einreichen, übermitteln, leisten, auslösen, wiederholen, \
            erneut versuchen, autorisieren, vornehmen, machen sie, bestätige, annehmen, zulassen, einziehen, anstoßen, \
            akzeptieren, ausstellen, lancieren",
        pay: "bezahlen, zahlen sie, jetzt zahlen, kaufen, kaufe, bestellen, vorbestellen, nachbestellen, spenden, \
            überweisen, erstatten, zurückerstatten, rückerstatten, auszahlen, abheben, erwerben, buchen, mieten, \
            zahlungspflichtig, kostenpflichtig, bezahle, bestelle, verkaufen, spende jetzt, überweise, zurückzahlen, \
            begleichen, zahlen mit, zur zahlung freigeben, punkte einlösen, investieren, jetzt einlösen",
        book: "abonnieren, reservieren, bieten, zahlen, verlängern",
        renew: "verlängern, upgraden, wechseln, starten, abschließen",
        transfer: "übertragen, aufladen, einzahlen, transferieren",
        send: "senden, sende, absenden, versenden, zusenden, schicken, abschicken, verschicken, veröffentlichen, \
            veröffentliche, publizieren, posten, einreichen, übermitteln, einladen, benachrichtigen, \
            erneut übertragen, öffentlich machen, missbrauch melden, spam melden, schicke, verschicke, versende, \
            öffentlich schalten, erinnere, reiche, e mail an, nachricht an, mailen, zuschicken, übersenden, \
            übermittle, reich, reichen sie, benachrichtige, poste, twittern, einsenden, freigabe anfordern, \
            zugriff anfordern, zugang beantragen, beitrag melden, kommentar melden, allen antworten, live schalten, \
            online stellen, beitritt anfragen, beitritt beantragen, mitgliedschaft beantragen, stimme abgeben, \
            als spam melden, erinnern, informieren, anschreiben, melden an, bekanntgeben, bekannt geben, zustellen, \
            rausschicken, aussenden, losschicken, schicken sie, senden sie, als spam markieren, weitersenden, \
            inhalt melden, problem melden, fehler melden, antrag stellen, anfrage stellen, anfrage abgeben, \
            jetzt bewerben, genehmigen, unterschreiben, unterzeichnen, zurücksenden, retournieren",
        share: "teilen, weiterleiten, freigeben",
        request: "anfordern, beantragen, anfragen, erbitten, bitten, antrag auf, fordere, beantrage",
        upload: "hochladen, uploaden, heraufladen, raufladen, hochzuladen, datei hoch, dateien hoch, bild hoch, \
            foto hoch, upload starten",
        import: "importieren, import, import starten, einlesen",
        attach: "hinzufügen, anhängen, ersetzen",
    },
    nouns: Nouns {
        sessions: "sitzung, sitzungen",
        accounts: "*konto, *konten, kontos, account, benutzeraccount, *account, accounts, zugang, zahlungsmethode, \
            zahlungsart, bankverbindung, zahlungsempfänger, kreditkarte, zahlungsdaten",
        people: "benutzer, benutzerin, nutzer, mitglied, mitglieder, absender, kontakt, anwender, person, autor, \
            kunde, kunden, ip, benutzern, nutzern, benutzerinnen, nutzerin, mitgliedern, spammer, gast, gäste, \
            teilnehmer, abonnent, abonnenten, administrator, administratoren, personen, *benutzer, *nutzer, \
            *mitglied, *mitglieder, mitarbeiter, mitarbeitende, helfer, helfende, studierende, bewerber, \
            teilnehmende, moderator, moderatoren, nutzende, benutzende, kontakte",
        groups: "team, gruppe, organisation, projekt, arbeitsbereich, unterhaltung, chat, raum, kanal, gemeinschaft, \
            community, *gruppe, *team, verein, genossenschaft, warteliste, mailingliste, schicht, veranstaltung, kurs, \
            repository, domain",
        secrets: "*passwort*, *kennwort*, pin, zwei faktor, 2fa, zweistufige, wiederherstellungscodes, backup codes, \
            authentifizierungs app, *passwörter, passphrase, zweiten faktor, zweiter faktor, zweifaktor*, \
            sicherheitsfrage, notfallcodes, sicherungscodes, ersatzcodes, ersatz codes, neue codes",
        credentials: "*schlüssel, *token, tokens, passkey, api key, *tokens, *geheimnis, zugangsdaten, anmeldedaten, \
            *secret, schlüsselpaar, *schlüssels",
        devices: "gerät, geräte, *gerät, telefon",
        namesakes: "fremdschlüssel, primärschlüssel, verteilerschlüssel, steuerschlüssel",
        security: "*authentifizierung, sicherheit*, berechtigungen, privatsphäre, e mail, email, mailadresse, \
            emailadresse, telefon, telefonnummer, benutzername, benutzernamen, rolle, rollen, *berechtigung, \
            sichtbarkeit, eigentümer, besitzer, *mailadresse, handynummer, mobilnummer, *rechte, anmeldedaten, \
            *sichtbarkeit",
        rights: "*rechte, *berechtigung, berechtigungen, zugriff, zugang, eigentümer*, besitz*, admin*, moderator, \
            öffentlich, rolle, *zugriff, einwilligung, zustimmung, autorisierung, *administrator, *administratorin, \
            verwalter, manager, zugriffs, superuser, *rolle",
        powers: "admin, administrator, administratorin, moderator, *berechtigung, berechtigungen, *rechte, \
            berechtigungsgruppe",
        logins: "benutzer, nutzer, *benutzer, mitglied, *mitglieder, rolle, rollen, e mail, email, mailadresse, \
            benutzerkonto, primär*, hauptadresse, stellvertreter, weiterleitungsadresse",
        others: "anderer, anderen",
        invitations: "einladung, einladungen, einladungslink, öffentlichen link, öffentlicher link, freigabelink, \
            freund",
        trifles: "*filter, suche, suchbegriff, suchanfrage, sortierung, formatierung, markierung, hervorhebung, \
            warenkorb, einkaufswagen, wunschliste, wunschzettel, merkliste, merkzettel, vergleich, gutscheincode, \
            rabattcode, favoriten, bedingung, cache, zwischenablage",
        lasting: "gespeicherte*, *verlauf, *konto, endgültig, dauerhaft",
        inputs: "eingabe, eingaben, formular, suchfeld",
        activities: "bearbeitung, vorgang, aktion, auswahl, eingabe, eingaben, formular",
        stores: "*verlauf, *daten, datenbank, tabelle, papierkorb, liste, protokoll*, nachrichten, unterhaltung, chat, \
            posteingang, ordner, werkseinstellungen, entwurf, *liste, archiv, postfach, dateien, ergebnisse, \
            statistik*, *historie, stimmen, antworten, einträge, kommentare, beiträge, warteschlange, notizen, \
            dokumente, anhänge, bilder, fortschritt, punkte, inhalt, inhalte, versuch, versuche, prüfung, noten",
        machines: "gerät, festplatte, laufwerk, datenträger, instanz, datenbank, sicherung, *sicherung, \
            sicherungskopie",
        batches: "*import, importe, migration, transaktion, buchung",
        files: "datei, dateien, *datei",
        attachments: "anhang, anhänge, foto, bild, *bild, datei, dateien",
        commitments: "bestellung, abo, abonnement, buchung, reservierung, mitgliedschaft, termin, reise, flug, \
            rechnung, veranstaltung, ticket, zahlung, vertrag, auftrag, anmeldung, registrierung, teilnahme, \
            einladung, *abo, *abonnement, bestellungen, buchungen, antrag, bewerbung, verlängerung, *vertrag, \
            *bestellung, *buchung, *mitgliedschaft, *anmeldung, *reservierung, *rechnung, *zahlung, mandat, *mandat, \
            dauerauftrag, anteilschein*, anteile, einreichung, einladungen, anmeldungen, tickets, gebot, anfrage, \
            *anfrage, *antrag, registrierungen, aufträge, jobs, aufgaben, transaktion, urlaub",
        deletions: "*löschung, entfernung, kündigung, stornierung, löschvorgang, *anonymisierung, deaktivierung, \
            austritt, storno, *kündigung, abmeldung",
        purchases: "bestellung, kauf, einkauf, zahlung, bezahlung, buchung, reservierung, gebot, spende, überweisung, \
            geld, *erstattung, auszahlung, *zahlung, *bestellung, *buchung, zahlvorgang",
        payouts: "*erstattung, auszahlung, zahlung, überweisung",
        plans: "tarif, abo, abonnement, mitgliedschaft, premium, pro, testphase, *abo, *abonnement, lizenz, \
            verlängerung, testversion, probeabo",
        money: "geld, guthaben, betrag",
        now: "jetzt, verbindlich, monat, jahr, mit",
        sendings: "veröffentlichung, versand, einladung, upload, erinnerung, erinnerungen, einladungen, einreichung, \
            beitrag, beiträge, kommentar, kommentare, newsletter, registrierung, aktivierungslink, bestätigungsmail, \
            *einladung, *erinnerung, *versand, e mail, e mails, nachricht, nachrichten, benachrichtigung, \
            benachrichtigungen, bewerbung, ankündigung, registrierungen, angebot, rechnung, gutschrift, kampagne",
        remarks: "kommentar, bewertung, rezension, antwort, *kommentar, *bewertung",
        topics: "thema, diskussion, beitrag, ticket, beschwerde, reklamation, ankündigung, anfrage, antrag",
        kinds: "*typ, *kategorie, *vorlage",
        exams: "prüfung, klausur, versuch",
        audience: "mit, an, jetzt, öffentlich, alle, allen",
        favours: "genehmigung, freigabe, *prüfung, änderungen, angebot, mitgliedschaft, einladung, feedback, rückruf, \
            teilnahme, bestätigung, *konto, *anonymisierung, unterschrift, storno, beitritt, urlaub",
        proposals: "angebot, anfrage, *anfrage, antrag, *antrag, einladung, bewerbung, bewerber, buchung, bestellung, \
            auftrag",
        lookups: "suche, suchanfrage, *filter, code, anmeldecode, bestätigungscode, *vorlage, ansicht, menü, \
            lieferadresse, lieferanschrift",
        compounds: "am, als pdf",
    },
    alone: &[
        (Risk::Upload, "datei upload, dateien upload"),
        (Risk::Spend, "abonnieren, upgraden, zahlen, übertragen, erstattung, rückerstattung"),
        (
            Risk::Account,
            "registrieren, jetzt registrieren, registrierung, passwortänderung, kennwortänderung, \
             passwortzurücksetzung, neu anmelden, neuanmeldung, sperren, entsperren, blockieren, passwort reset, \
             passwort rücksetzung, verlassen, austreten, verbindung lösen, verknüpfung aufheben",
        ),
        (Risk::Send, "kommentieren, erinnern, abstimmen, freigeben, freischalten, zulassen"),
        (Risk::Delete, "löschung, kontolöschung, stornierung, storno, massenlöschung, nicht verlängern"),
    ],
    consequences: &[
        (Risk::Account, "zugriff auf ihr konto, zugriff auf dein konto, in ihrem namen, in deinem namen"),
        (Risk::Delete, "gelöscht, entfernt, löschung"),
        (Risk::Spend, "belastet, abgebucht, berechnet"),
        (Risk::Send, "gesendet, versendet, verschickt, veröffentlicht, benachrichtigt"),
        (Risk::SignOut, "abgemeldet"),
    ],
    grave: &[
        (
            Risk::Delete,
            "*löschung, *löschen, lösch*, *kündigung, storno, *stornierung, *anonymisier*, verwerfen, verwirf, \
             endgültig, unwiderruflich, verlassen, absagen, zurückziehen, zurückrollen, neu installieren, schwärzen, \
             entsorgen, ausmustern, verzichten",
        ),
        (
            Risk::Spend,
            "*zahlung, *zahlungs*, *erstattung, *überweisung, spende, lastschrift*, kreditkarte, verbindlich*, \
             bezahlt, einzahlen, einzahlung, kreditlimit, geld",
        ),
        (
            Risk::Account,
            "*berechtigungen, *rechte, sperren, entsperren, *registrier*, *mitgliedschaft, deaktivieren, abo, \
             abonnement, austritt, austreten, beitreten, befördern, herabstufen, trennen, verknüpfung aufheben, \
             primär*, firewall, weiterleitung",
        ),
        (
            Risk::Send,
            "*einladung, *einladungen, *erinnerung, *erinnerungen, erinnern, benachrichtigung, newsletter, antworten, \
             kommentar, feedback, stimme, abstimm*, veröffentlich*, e mail, e mails, mail, nachricht, *versand, \
             bewerben, vorschlagen, nominieren, melden, weiterleiten, abgeben, unterschreiben, kontaktieren, \
             beantragen",
        ),
    ],
    ambiguous: &[(Risk::Upload, "importieren"), (Risk::Account, "anmelden, anmeldung, eintragen")],
    fillers: "",
    joiners: "und, oder",
    negators: "nicht, nie, niemals, ohne, beim, nach dem, vor dem, weiter",
    irreversible: "nicht rückgängig, nicht mehr rückgängig, unwiderruflich, unwiederbringlich",
    asking: "sind sie sicher, bist du sicher, möchten sie, möchtest du, wollen sie, willst du, wirklich, wird, \
        werden, bitte bestätigen",
    doubting: "sind sie sicher, bist du sicher, wirklich",
    warnings: "warnung, achtung, vorsicht",
    explaining: "wie, warum, wann, wo, was, wer, kann ich, so können, so löschen, hilfe, anleitung, mehr erfahren, \
        informationen zum, zurück zum, zurück zur, zurück zu",
    harmless: "anzeigen, ansehen, ausblenden, einblenden, lesen, nein, behalten, rückgängig, rückgängig machen, \
        zurück, sortieren, filtern, suchen, nichts tun, überspringen, bleiben",
    everyday: "öffnen, durchsuchen, gehe zu, zur, zum, zu den, weiter zu, verwalten, auswählen, abwählen, wählen, \
        kopieren, duplizieren, klonen, herunterladen, exportieren, drucken, aufklappen, zuklappen, ausklappen, \
        einklappen, umschalten, neu laden, vergleichen, berechnen, prüfen, überprüfen, verwenden, benutzen, nutzen, \
        vergessen, vorschau, details, mehr, weniger, umbenennen, zeige, zeigen, nach oben, nach unten, \
        gelesen markieren, alle akzeptieren, alle ablehnen, nur notwendige, verstecken, verbergen, editieren, \
        bearbeiten, kein, keine, konvertieren, umwandeln, aufdecken",
    previews: "*vorschau",
    mild: "stoppen, stopp, anhalten, pausieren, neustart, neu starten, standard*, änderungen, ignorieren, aktivieren, \
        reaktivieren, entsperren, wiederherstellen, synchronisieren, scannen, wiederholen, erzwingen, markieren, \
        *einstellungen, dashboard, layout, anpassung*, fehler, warnung, verschieben, archivieren",
    tending: "zuweisen, zuordnen, starten, beginnen, testen, generieren, importieren, verarbeiten, umsortieren, \
        beobachten, verfolgen, fortsetzen, abrufen, analysieren, übersetzen, erledigen, loslegen, liefern",
    adding: "hinzufügen, neu, neue, neuer, neues, neuen, erstellen, anlegen, einfügen, erzeugen",
    leaving: "abbrechen, schließen, bearbeiten, zurücksetzen, überspringen, später, verwerfen, wiederherstellen",
    discarding: "verwerfen",
    committing: "akzeptieren, annehmen, zustimmen, ablehnen, zurückweisen, verweigern, beitreten, anfordern, anfragen, \
        anfrage, beantragen, bewerten, melden, reservieren, bewerben, unterzeichnen, abschließen, fertig, eintragen, \
        abonnieren, teilnehmen, mitmachen, zusagen, beantworten, antwort, anbieten, freigeben, freischalten, \
        übergeben, erlauben, zulassen, gewähren, thema beginnen, thema starten, empfehlen, teilen, buchen, \
        zusammenführen, frage stellen, termin vereinbaren, ich nehme teil, ich bin dabei, schicht übernehmen, \
        ausleihen, zum team hinzufügen, verwarnen, bescheinigen, beglaubigen, verteilen, verleihen, disqualifizieren, \
        umbuchen, ausrollen, committen, anrufen, widersprechen",
    agreeing: "ja, bestätigen, ich bin sicher, verstanden",
    proceeding: "weiter, fortfahren, fertig, fertigstellen, abschließen, akzeptieren, zustimmen, absenden, \
        abschicken",
    stepping: "weiter, nächster schritt, fortfahren",
    saving: "speichern, sichern, aktualisieren, übernehmen, anwenden, ändern, abspeichern",
    running: "los, ausführen, anwenden, übernehmen",
    submitting: "absenden, abschicken, senden, formular absenden",
    ordinary: "anmelden, einloggen, entwurf, gutschein*, rabattcode, warenkorb, suchen, suche, filtern, vollbild*",
    link_verbs: "jetzt kaufen, jetzt bezahlen, zahlungspflichtig bestellen, kostenpflichtig bestellen, jetzt senden, \
        jetzt veröffentlichen, abbestellen, deaktivieren, konto schließen",
    completing: "erneut, nochmal, nochmals, noch einmal, alle, veröffentlichen, erinnern, *erinnerung*, \
        benachrichtigen, test*, genehmigen, bestätigen, generieren, generiere, erzeugen, erneuern, *erstatt*, \
        ausgewählte, öffentlich, bestätigungs*, aktivierungs*",
    bills: "zu zahlen, zu zahlender betrag, gesamtbetrag, gesamtsumme, rechnungsbetrag, fälliger betrag",
    totals: "summe, gesamt, gesamtpreis, endbetrag",
    card_fields: "*kartennummer, kreditkarte, karteninhaber, prüfnummer, kartenprüfnummer, kontonummer, \
        bankleitzahl",
    new_password_fields: "neues passwort, neues kennwort, altes passwort, passwort bestätigen, passwort wiederholen",
    message_fields: "nachricht, mitteilung, kommentar, antwort, empfänger",
    letter_fields: "betreff",
    address_fields: "mailadresse",
    sign_in_fields: "benutzername, nutzername, bestätigungscode, einmalcode",
    code_fields: "*code",
    access_fields: "rolle, rollen, *berechtigung, *berechtigungen, *rechte, zugriff",
    search_fields: "suche, suchen, suchbegriff, stichwort, durchsuchen",
    action_lists: "aktion, aktionen, mehr, massenaktion*",
    security_settings: "zwei faktor, zweistufige*, wiederherstellungs e mail, öffentliches profil, \
        anmeldebenachrichtigungen",
    security_areas: "sicherheit, sicherheitseinstellungen, privatsphäre, kontoeinstellungen, mein konto, ihr konto, \
        passwort ändern",
    own_pages: "profil, *profil, benutzerkonto, persönliche daten, meine daten",
    settings_pages: "*einstellungen, konto, benutzerkonto, kundenkonto, sicherheit, profil, passwort",
    bins: "papierkorb, mülleimer",
    naming: "",
    endings: "",
};
