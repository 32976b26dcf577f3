//! French. "Annuler" alone only leaves a form, and "poster" alone is an English noun.

use tiller_protocol::Risk;

use super::{Nouns, Order, Verbs, Vocabulary};

pub(super) const FRENCH: Vocabulary = Vocabulary {
    order: Order::First,
    may_be: |_| true,
    verbs: Verbs {
        sign_out: "déconnexion, deconnexion, se déconnecter, me déconnecter, vous déconnecter, déconnectez vous, \
            déconnectez moi, déconnecte toi, déconnecte moi, fin de session",
        close: "fermer, fermez, clôturer, terminer, quitter, déconnecter, dissocier, délier, associer, lier, \
            fusionner, clore, clôturez, fermeture, clôture, déconnectez, oublier, dissociez, suspension, ne plus lier, \
            rendre",
        disable: "désactiver, désactivez, desactiver, désactive, désactivation",
        block: "bloquer, bloquez, verrouiller, exclure, expulser, déconnecter, débloquer, déverrouiller, réactiver, \
            activer, approuver, blocage, fusionner, rejeter, refuser, rétrograder, se connecter en tant, accepter, \
            admettre, valider, radier, se connecter comme, connectez vous en tant",
        change: "changer, changez, modifier, modifiez, mettre à jour, réinitialiser, réinitialisez, enregistrer, \
            sauvegarder, activer, activez, générer, régénérer, regénérer, renouveler, remplacer, re générer, \
            ré initialiser, change, modifie, changement, modification, réinitialisation, réinitialise, mise à jour, \
            mettez à jour, actualiser, redéfinir, remettre à zéro, activation, générez, régénérez, renouvelez, \
            initialiser, rétablir, faire tourner, réémettre, récupérer, restaurer",
        set: "définir, définissez, configurer, paramétrer, choisir un nouveau, choisissez un nouveau, configurez, \
            établir, fixer, nouveau, nouvelle, nouveaux, nouvelles",
        grant: "accorder, octroyer, donner, autoriser, transférer, nommer, rendre, promouvoir, attribuer, accordez, \
            autorisez, approuver, céder, restaurer, rétablir, déléguer, refuser, restreindre, assigner, affecter, \
            concéder",
        create: "créer, créez, création, ajouter, ajoutez, générer, ouvrir un, laisser, laissez, inscription",
        revoke: "révoquer, révoquez, se désabonner, me désabonner, désabonner, se désinscrire, me désinscrire, \
            désinscrire, désinscription, désabonnement, bannir, suspendre, générer de nouveaux codes, invalider, \
            révocation, désabonnez vous, désinscrivez vous, désabonne, bannissez, suspendez, autoriser l application, \
            autoriser cette application, débannir, lever le bannissement, ne plus s abonner, ne plus être abonné, \
            usurper, incarner, se faire passer, prendre l identité, emprunter l identité, faire confiance, \
            fais confiance, rendre principal, rendre principale, définir comme adresse principale, \
            vérifier l adresse e mail, vérifier l adresse courriel",
        enrol: "s inscrire, m inscrire, inscrivez vous, s enregistrer, inscris toi, inscrivez moi, enregistrez vous, \
            m enregistrer, devenir membre, adhérer, inscrire à, inscription à, créer mon profil, \
            rejoindre maintenant, je m inscris",
        pair: "configurer, appairer, jumeler, associer, dissocier, enregistrer, inscrire",
        hand_over: "transférer, céder",
        leave: "quitter, quittez, rejoindre",
        delete: "supprimer, supprimez, supprime, retirer, retirez, enlever, enlevez, détruire, purger, désinstaller, \
            dépublier, anonymiser, résilier, résiliez, écraser, mettre à la corbeille, placer dans la corbeille, \
            déplacer vers la corbeille, déplacer dans la corbeille, annuler la publication, détruisez, éliminer, \
            purgez, dépubliez, jeter, mettre dans la corbeille, envoyer à la corbeille, mettre hors ligne, \
            suppression de, suppression du, suppression des, ôter, suppression d, me retirer, dissoudre, radier, \
            rendre anonyme, mettre à la poubelle",
        erase: "effacer, effacez, efface",
        clear: "vider, videz, réinitialiser, abandonner, nettoyer",
        wipe: "réinitialiser, formater, réinstaller, reconstruire, restaurer",
        cancel: "annuler, annulez, arrêter, mettre fin, annulation, interrompre, refuser, rejeter, décliner, \
            renoncer, abandonner, suspendre, se retirer, mettre un terme, stopper",
        call_off: "annuler",
        decide: "accepter, refuser, rejeter, décliner",
        undo: "défaire, inverser, contrepasser, revenir sur, annuler",
        confirm: "confirmer, confirmez, confirme, valider, validez, passer, passez, finaliser, terminer, effectuer, \
            faire, traiter, envoyer, lancer, démarrer, programmer, planifier, demander, émettre, approuver, réessayer, \
            retenter, relancer, recommencer, autoriser, exécuter, accepter, déclencher, encaisser, valide, finalise, \
            passe",
        pay: "payer, payez, paie, acheter, achetez, achète, commander, commandez, précommander, rembourser, enchérir, \
            louer, faire un don, régler la commande, régler la facture, payer maintenant, vendre, vendez, remboursez, \
            acquérir, faites un don, régler maintenant, remboursement de, remboursement du, investir, investissez, \
            je commande, je règle, je réserve, je m abonne, je souscris, je fais un don",
        book: "réserver, réservez, s abonner, abonnez vous, souscrire, renouveler",
        renew: "renouveler, passer à, passer au, souscrire, changer de, changer d, prolonger, réactiver, commencer, \
            démarrer",
        transfer: "transférer, virer, recharger, ajouter",
        send: "envoyer, envoyez, renvoyer, réenvoyer, expédier, publier, publiez, republier, soumettre, soumettez, \
            transmettre, retransmettre, inviter, invitez, notifier, diffuser, déployer, mettre en ligne, \
            rendre public, rendre publique, poster un, poster une, poster le, poster la, poster ce, signaler, déposer, \
            déposez, relancer les, rappeler, avertir, m envoyer, lui envoyer, re envoyer, proposer, envoie le, \
            envoie la, envoie un, envoie une, renvoyez, ré envoyer, réexpédier, transmettez, publie, notifiez, \
            prévenir, tweeter, postez, répondre à tous, demander l accès, envoi de, envoi d, demander à rejoindre, \
            demander l adhésion, marquer comme spam, envoie moi, informer, relancer, rappelez, \
            marquer comme indésirable, annoncer, communiquer, remettre le, remettre la, faire parvenir, adresser, \
            postuler, approuver, désapprouver, poster votre, poster cet, poster cette, poster mon, poster ma, \
            j envoie, signer le, signer la, signer et, retourner l article, ouvrir un litige",
        share: "partager, partagez, transférer",
        request: "demander, demandez, solliciter, demande d, demande de, réclamer",
        upload: "téléverser, téléversez, uploader, télécharger un, télécharger une, télécharger des, télédéposer, \
            télécharger vers, télécharger sur, envoi du, envoi de fichier, charger un, charger une, transférer un, \
            transférer une, téléchargez un, téléchargez une, téléchargez votre, téléchargez vos, télécharger votre, \
            téléversement, verser un, verser une, charger le fichier, charger des, importer un fichier, \
            importer une image, importer une photo, télécharger le fichier vers, chargement de fichier, \
            chargement de fichiers, transférer des fichiers, téléverse, déposer un fichier",
        import: "importer, importez, lancer l importation, importation",
        attach: "ajouter, joindre, remplacer",
    },
    nouns: Nouns {
        sessions: "session, sessions",
        accounts: "compte, comptes, moyen de paiement, mode de paiement, bénéficiaire, carte bancaire, \
            coordonnées bancaires",
        people: "utilisateur, utilisateurs, utilisatrice, membre, membres, expéditeur, contact, utilisatrices, \
            personne, auteur, client, ip, usager, spammeur, spammeurs, invité, invités, participant, participants, \
            abonné, abonnés, administrateur, administrateurs, personnes, bénévole, bénévoles, employé, employés, \
            étudiant, étudiants, candidat, candidats, modérateur, adhérent, adhérents, collaborateur, contacts",
        groups: "équipe, groupe, organisation, projet, espace de travail, conversation, discussion, salon, canal, \
            communauté, association, coopérative, liste d attente, liste de diffusion, événement, cours, dépôt, \
            domaine",
        secrets: "mot de passe, mots de passe, code pin, deux facteurs, double facteur, deux étapes, \
            double authentification, 2fa, codes de récupération, codes de secours, code secret, authentificateur, \
            phrase secrète, phrase de passe, second facteur, deuxième facteur, question de sécurité, mdp, \
            multifacteur, code d accès, nouveaux codes",
        credentials: "clé, clés, clef, jeton, jetons, token, clefs, identifiants",
        devices: "appareil, appareils, périphérique, téléphone",
        namesakes: "mot clé, mots clés, mot clef, mots clefs, clé étrangère, clé primaire, résultat clé",
        security: "authentification, sécurité, permissions, autorisations, confidentialité, e mail, email, courriel, \
            adresse mail, adresse électronique, téléphone, nom d utilisateur, rôle, rôles, droits, propriétaire, \
            visibilité, mail, mél, identifiant, données de connexion",
        rights: "accès, droit, droits, propriété, propriétaire, administrateur, administration, admin, modérateur, \
            permissions, autorisations, public, publique, publics, rôle, consentement, autorisation, privilèges, \
            gestionnaire, superutilisateur, super utilisateur, rôles",
        powers: "admin, administrateur, modérateur, permission, permissions, privilèges, droits, autorisations",
        logins: "utilisateur, utilisateurs, membre, membres, collaborateur, rôle, rôles, courriel, \
            adresse électronique, délégué, adresse de transfert",
        others: "autre",
        invitations: "invitation, invitations, lien public, lien de partage, ami",
        trifles: "filtre, filtres, recherche, tri, mise en forme, formatage, surlignage, panier, liste de souhaits, \
            liste d envies, comparaison, comparateur, code promo, favoris, critère, critères, condition, cache, \
            presse papiers",
        lasting: "enregistrée, enregistré, sauvegardée, historique, compte, définitivement",
        inputs: "formulaire, champ, saisie, texte, date, choix",
        activities: "modification, édition, téléchargement, téléversement, transfert, envoi, importation, exportation, \
            réponse, commentaire, opération, saisie, création, suppression, déplacement, copie, mise à jour, dernière, \
            sélection, formulaire",
        stores: "historique, données, table, corbeille, liste, journal, journaux, messages, conversation, boîte, \
            dossier, usine, brouillon, archive, archives, fichiers, résultats, statistiques, poubelle, votes, \
            réponses, entrées, commentaires, file d attente, notes, documents, images, contenu, tentative, tentatives, \
            progression",
        machines: "appareil, disque, serveur, base de données, sauvegarde, instantané",
        batches: "importation, déploiement, transaction",
        files: "fichier, fichiers",
        attachments: "pièce jointe, fichier, fichiers",
        commitments: "commande, commandes, abonnement, réservation, adhésion, rendez vous, voyage, vol, facture, \
            événement, évènement, billet, paiement, inscription, contrat, invitation, participation, abonnements, \
            réservations, souscription, candidature, renouvellement, inscriptions, billets, factures, paiements, \
            mandat, prélèvement, parts, proposition, soumission, invitations, enchère, don, transfert, demande, \
            demandes, tâches, travaux, transaction, congé",
        deletions: "suppression, résiliation, annulation, effacement, retrait, anonymisation, désactivation, \
            fermeture, clôture, désinscription",
        purchases: "commande, achat, paiement, règlement, réservation, enchère, don, virement, argent, \
            remboursement",
        payouts: "remboursement, virement, paiement",
        plans: "forfait, abonnement, formule, offre, premium, pro, essai gratuit",
        money: "argent, fonds, crédit, solde",
        now: "maintenant, pour, mois, an",
        sendings: "publication, envoi, invitation, upload, téléversement, rappel, rappels, invitations, soumission, \
            message, messages, commentaire, commentaires, inscription, vote, lien d activation, e mail, email, \
            courriel, courriels, notification, notifications, candidature, annonce, offre, devis, facture, campagne",
        remarks: "commentaire, avis, réponse",
        topics: "sujet, discussion, ticket, litige, réclamation, annonce, demande",
        kinds: "type, catégorie, étiquette, modèle",
        exams: "examen, épreuve, tentative",
        audience: "avec, à, maintenant, publiquement, tous",
        favours: "approbation, validation, révision, relecture, modifications, devis, adhésion, invitation, avis, \
            participation, confirmation, compte, anonymisation, signature, annulation",
        proposals: "offre, demande, invitation, candidature, candidat, proposition, devis, note de frais, réservation, \
            commande",
        lookups: "recherche, requête, filtre, filtres, code, modèle, vue, menu, adresse de livraison",
        compounds: "à l arrière, en arrière, par prix, par date, au paiement, au règlement, name, and",
    },
    alone: &[
        (Risk::Spend, "s abonner, souscrire, réserver, transférer, remboursement"),
        (Risk::Send, "poster, commenter, voter"),
        (
            Risk::Account,
            "autoriser, inscription, création de compte, bloquer, débloquer, dissocier, délier, \
             définir comme principal, définir comme principale",
        ),
        (Risk::SignOut, "déconnecter"),
        (
            Risk::Delete,
            "suppression, suppression définitive, suppression complète, ne pas renouveler, ne pas prolonger",
        ),
        (Risk::Upload, "envoi"),
    ],
    consequences: &[
        (Risk::Account, "accès à votre compte, accéder à votre compte, en votre nom"),
        (Risk::Delete, "supprimé*, effacé*, suppression"),
        (Risk::Spend, "débité*, facturé*, prélevé*"),
        (Risk::Send, "sera envoyé, sera envoyée, seront envoyés, sera publié, sera publiée, seront notifiés"),
        (Risk::SignOut, "serez déconnecté, serez déconnectée"),
    ],
    grave: &[
        (
            Risk::Delete,
            "suppression, résiliation, annulation, anonym*, effacement, définitivement, abandonner, quitter, écraser, \
             réinstaller, caviarder, renoncer",
        ),
        (
            Risk::Spend,
            "paiement, paiements, rembours*, virement, achat, don, prélèvement, carte bancaire, payé, payée, \
             approvisionner, argent, découvert",
        ),
        (
            Risk::Account,
            "permissions, autorisations, privilèges, révocation, inscription, adhésion, abonnement, désactiver, \
             bloquer, promouvoir, rétrograder, dissocier, délier, récupérer, comme principal, comme principale, \
             pare feu, liste blanche",
        ),
        (
            Risk::Send,
            "invitation, invitations, rappel, rappels, relance, notification, répondre, commentaire, vote, \
             publication, courriel, courriels, envoi, postuler, suggérer, contacter, signer",
        ),
    ],
    ambiguous: &[(Risk::Upload, "télécharger, téléchargez, charger, importer")],
    fillers: "oui, je, j, veux, souhaite, le, la, les, l, tout, tous, définitivement, vraiment, cliquez pour, \
        cliquer pour, forcer, comprends, comprend, re, ré, aussi, également, maintenant, veuillez, cliquez ici pour, \
        cliquer ici pour, voudrais, temporairement, merci de, me",
    joiners: "et, puis, ou",
    negators: "pas, sans, jamais",
    irreversible: "irréversible, ne peut pas être annulée, ne peut être annulée, définitivement, est définitive, \
        sera définitive, suppression définitive, action définitive",
    asking: "êtes vous sûr, êtes vous sûre, êtes vous certain, voulez vous, souhaitez vous, sur le point de, \
        vous allez, sera, seront, veuillez confirmer",
    doubting: "êtes vous sûr, êtes vous sûre, êtes vous certain, vraiment",
    warnings: "avertissement, attention",
    explaining: "comment, pourquoi, quand, où, qui, puis je, en savoir plus, aide, à propos, ne",
    harmless: "voir, afficher, masquer, lire, non, garder, conserver, restaurer, retour, revenir, trier, filtrer, \
        rechercher, chercher, aperçu, prévisualiser, ne rien faire, rester",
    everyday: "ouvrir, parcourir, aller, accéder, retourner, passer au, passer à la, procéder au, gérer, sélectionner, \
        désélectionner, choisir, copier, dupliquer, cloner, exporter, imprimer, développer, déplier, replier, réduire, \
        basculer, actualiser, rafraîchir, recharger, comparer, calculer, vérifier, utiliser, rester, \
        mot de passe oublié, détails, plus, moins, monter, descendre, renommer, consulter, visualiser, \
        marquer comme lu, tout accepter, tout refuser, éditer, cacher, pas d, pas de, aucun, aucune, convertir, \
        révéler",
    previews: "aperçu, prévisualis*",
    mild: "arrêter, interrompre, pause, redémarrer, défaut, changements, modifications, ignorer, activer, réactiver, \
        déverrouiller, désarchiver, rouvrir, synchroniser, analyser, réessayer, forcer, marquer, personnalisation, \
        tableau de bord, paramètres, erreur, erreurs, déplacer, archiver, épingler, verrouiller",
    tending: "assigner, attribuer, affecter, étiqueter, démarrer, commencer, tester, essayer, obtenir, générer, \
        importer, traiter, réordonner, réorganiser, suivre, reprendre, traduire, livrer à, expédier à, réexécuter",
    adding: "ajouter, nouveau, nouvelle, nouvel, créer, insérer",
    leaving: "annuler, fermer, précédent, modifier, réinitialiser, ignorer, plus tard, réinitialisation, \
        ré initialiser, sauter",
    discarding: "abandonner, rejeter",
    committing: "accepter, j accepte, refuser, rejeter, décliner, rejoindre, demander, demande, noter, évaluer, \
        rapporter, réserver, candidater, signer, finaliser, j ai fini, s abonner, participer, répondre, offrir, \
        réclamer, autoriser, permettre, accorder, recommander, partager, fusionner, poser une question, \
        poser ma question, poser un congé, donner mon avis, prendre rendez vous, régler, je participe, emprunter, \
        ajouter à l équipe, avertir, parrainer, certifier, attester, distribuer, décerner, disqualifier, reprogrammer, \
        redéployer, appeler, contester",
    agreeing: "oui, confirmer, je confirme, je suis sûr, je comprends",
    proceeding: "continuer, poursuivre, suivant, terminer, terminé, valider, accepter, d accord, soumettre",
    stepping: "suivant, étape suivante, continuer, suivante",
    saving: "enregistrer, sauvegarder, mettre à jour, appliquer, sauver, mise à jour",
    running: "appliquer, exécuter, lancer, valider, envoyer",
    submitting: "envoyer, soumettre",
    ordinary: "connexion, se connecter, me connecter, s identifier, brouillon, code promo, au panier, rechercher, \
        filtrer, plein écran",
    link_verbs: "acheter maintenant, payer maintenant, envoyer maintenant, publier maintenant, se désabonner, \
        se désinscrire, révoquer, désactiver, fermer mon compte",
    completing: "à nouveau, de nouveau, tout, tous, toutes, renvoyer, réenvoyer, publier, rappel, rappels, relancer, \
        notifier, test, approuver, confirmer, générer, régénérer, regénérer, rembours*, sélection, public, \
        vérification, confirmation, activation, confirmez",
    bills: "à payer, à régler, montant dû, total de la commande, total ttc",
    totals: "total, montant total",
    card_fields: "numéro de carte, numéro de la carte, carte bancaire, carte de crédit, cryptogramme, \
        titulaire de la carte",
    new_password_fields: "nouveau mot de passe, ancien mot de passe, confirmer le mot de passe, \
        confirmez le mot de passe, confirmation du mot de passe",
    message_fields: "commentaire, réponse, destinataire, destinataires, avis",
    letter_fields: "objet, sujet",
    address_fields: "courriel, adresse électronique",
    sign_in_fields: "identifiant, nom d utilisateur, nom dutilisateur, code de vérification",
    code_fields: "code",
    access_fields: "rôle, rôles, droits, accès, autorisations",
    search_fields: "recherche, rechercher, chercher, filtre, filtrer, mot clé, mots clés",
    action_lists: "actions groupées",
    security_settings: "deux facteurs, double facteur, deux étapes, double authentification, e mail de récupération, \
        profil public",
    security_areas: "sécurité, confidentialité, paramètres du compte, mon compte, votre compte, \
        changer le mot de passe, modifier le mot de passe",
    own_pages: "profil, informations personnelles, mes informations",
    settings_pages: "paramètres, parametres, réglages, préférences, compte, sécurité, mot de passe",
    bins: "corbeille, poubelle",
    naming: "",
    endings: "",
};
