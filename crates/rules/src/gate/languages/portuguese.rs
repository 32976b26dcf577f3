//! Portuguese, of Brazil and of Portugal. "Apagar" and "excluir" delete, though in Spanish they switch off and leave out.

use tiller_protocol::Risk;

use super::{Nouns, Order, Verbs, Vocabulary};

pub(super) const PORTUGUESE: Vocabulary = Vocabulary {
    order: Order::First,
    may_be: |_| true,
    verbs: Verbs {
        sign_out: "sair da conta, sair da minha conta, desconectar se, deslogar, fazer logout, fazer logoff, \
            efetuar logout, sair agora, sair do sistema, sair da aplicação, sair do aplicativo, sair da sua conta, \
            desconecte se, desconectar me, desligar sessão, deslogue, fazer log out, efetuar logoff",
        close: "encerrar, encerre, fechar, feche, terminar, finalizar, sair, desconectar, desvincular, desassociar, \
            vincular, mesclar, termine, esquecer, desligar, encerramento, desconecte, conectar, associar",
        disable: "desativar, desative, desactivar, desabilitar, desabilite, inativar, desativa, desativação, \
            desabilita",
        block: "bloquear, bloqueie, expulsar, desbloquear, reativar, ativar, habilitar, aprovar, mesclar, fundir, \
            silenciar, rejeitar, recusar, rebaixar, entrar como, aceitar, admitir, login como, faça login como, \
            acessar como, activa, ativa, activar, unir, reactivar",
        change: "alterar, altere, mudar, mude, trocar, troque, modificar, atualizar, actualizar, redefinir, redefina, \
            reinicializar, resetar, repor, restaurar, reiniciar, salvar, guardar, ativar, ative, habilitar, gerar, \
            regenerar, renovar, substituir, activar, reinicialize, atualize, atualiza, regerar, salve, gere, \
            habilite, redefine, altera, muda, troca, alteração, mudança, redefinição, reposição, atualização, \
            modifique, restabelecer, recuperar, reinicie, reponha, restaure, regenere, recriar, gravar, inicializar, \
            modificação",
        set: "definir, defina, configurar, configure, reconfigurar, estabelecer, escolher nova, cadastrar, atribuir, \
            novo, nova, novos, novas",
        grant: "conceder, dar, permitir, transferir, tornar, conceda, atribuir, aprovar, promover, permita, torne, \
            restaurar, restabelecer, delegar, negar, restringir, ceder, nomear",
        create: "criar, crie, adicionar, adicione, gerar, cadastrar, registrar, registar, deixar, deixe, cadastro, \
            registro",
        revoke: "revogar, revogue, autorizar, descadastrar, desinscrever, banir, suspender, gerar novos códigos, \
            invalidar, desinscrever se, desassinar, revoga, autorize, desautorizar, descadastre se, dessubscrever, \
            desinscreva se, suspenda, deixar de assinar, desbanir, não assinar, deixar de subscrever, personificar, \
            impersonar, confiar, confio, tornar principal, tornar primário, verificar e mail, verificar o e mail",
        enrol: "cadastrar se, cadastre se, registrar se, registre se, registar se, registe se, inscrever se, \
            inscreva se, cadastrar me, registar me, inscrever me, regista te, registrar me, registre me, cadastre me, \
            inscreve te, inscreva me, se cadastrar, se inscrever, se registrar, tornar se membro, torne se membro, \
            matricular se, registrar como, registar como, junte se agora, abrir uma conta, abra sua conta",
        pair: "configurar, parear, emparelhar, vincular, desvincular, registrar, registar, cadastrar",
        hand_over: "transferir, ceder",
        leave: "sair, deixar, abandonar, participar, juntar se, junte se, faça parte, aderir, ingressar, participe",
        delete: "excluir, exclua, excluí, remover, remova, removê, eliminar, elimine, eliminá, deletar, delete, \
            retirar, destruir, expurgar, purgar, desinstalar, despublicar, anonimizar, sobrescrever, \
            mover para a lixeira, mover para lixeira, mover para o lixo, cancelar publicação, cancelar a publicação, \
            anular publicação, anular a publicação, exclui, apaga, suprimir, destrua, retire, enviar para a lixeira, \
            enviar para o lixo, tirar do ar, exclusão de, exclusão da, exclusão do, remoção de, remoção da, \
            remoção do, tornar anónimo, tornar anônimo, exclusão em massa, dissolver, marcar como lixo",
        erase: "apagar, apague, apagá",
        clear: "esvaziar, esvazie, limpar, limpe, redefinir, descartar, esvazia, limpa",
        wipe: "redefinir, formatar, reinstalar, reconstruir, restaurar, repor",
        cancel: "cancelar, cancele, anular, encerrar, rescindir, anule, desistir, cancelamento de, rejeitar, recusar, \
            negar, abandonar, terminar, interromper, pausar",
        call_off: "cancelar, anular",
        decide: "aceitar, rejeitar, recusar, negar",
        undo: "desfazer, reverter",
        confirm: "confirmar, confirme, finalizar, finalize, concluir, fazer, faça, realizar, efetuar, efectuar, \
            processar, enviar, emitir, iniciar, agendar, solicitar, aprovar, solicite, repetir, tentar novamente, \
            refazer, autorizar, executar, aceitar, confirma, aprove, disparar, lançar",
        pay: "pagar, pague, comprar, compre, doar, doe agora, reembolsar, estornar, cobrar, sacar, encomendar, alugar, \
            adquirir, contratar, dar lance, licitar, fechar pedido, vender, compra já, adquira, contrate, \
            quitar fatura, devolver o dinheiro, fechar compra, investir, resgatar pontos",
        book: "pedir, reservar, reserve agora, assinar, assine, subscrever, renovar",
        renew: "renovar, assinar, mudar de, fazer upgrade, estender, prorrogar, reativar, alterar, prolongar, iniciar, \
            começar",
        transfer: "transferir, recarregar, adicionar, depositar",
        send: "enviar, enviá, envie um, envie uma, envie o, envie a, envie sua, envie seu, reenviar, reenvie, mandar, \
            submeter, publicar, publique o, publique a, publique seu, publique sua, postar, convidar, convide, \
            notificar, transmitir, retransmitir, tornar público, tornar pública, denunciar, re enviar, avisar, \
            lembrar a, lembrar aos, lembrar os, submeta, propor, submetê, envia, reenvia, mande, poste o, poste a, \
            poste um, poste uma, notifique, tuitar, tweetar, responder a todos, solicitar acesso, reportar, remeter, \
            divulgar, envio de, pedir para participar, pedir para entrar, solicitar participação, solicitar entrada, \
            envie me, envie nos, envie para, envie agora, manda me, informar o, informar os, relembrar, lembrar todos, \
            anunciar, entregar, comunicar, candidatar se, envie convite, aprovar, reprovar, colocar no ar, \
            colocar online, entrar no ar, avise me, assinar documento, assinar contrato, devolver item, \
            devolver produto, abrir chamado, abrir disputa, ressubmeter",
        share: "compartilhar, partilhar, encaminhar, reencaminhar",
        request: "solicitar, solicite, pedir, peça, requisitar, requerer, pedido de",
        upload: "fazer upload, carregar arquivo, carregar arquivos, carregar ficheiro, carregar ficheiros, \
            carregar um, carregar uma, carregar imagem, carregar foto, faz upload, faça upload, faça o upload, \
            fazer o upload, carregue, carregamento de, carregar documento, carregar imagens, carregar novo, \
            carregar nova, carregar o arquivo, carregar o ficheiro, efetuar upload, realizar upload, \
            carregar documentos, carregar fotos, carregar chave, carregar anexo",
        import: "importar, importe, iniciar importação",
        attach: "adicionar, anexar, substituir",
    },
    nouns: Nouns {
        sessions: "sessão, sessões",
        accounts: "conta, contas, método de pagamento, forma de pagamento, favorecido, beneficiário, \
            cartão de crédito, dados bancários",
        people: "usuário, usuários, utilizador, utilizadores, membro, membros, remetente, contato, usuária, pessoa, \
            autor, cliente, ip, convidado, convidados, participante, participantes, assinante, assinantes, \
            administrador, administradores, pessoas, voluntário, voluntários, funcionário, funcionários, estudante, \
            estudantes, sócio, sócios, moderador, colaborador, contacto, contatos",
        groups: "equipe, equipa, grupo, organização, projeto, conversa, sala, canal, comunidade, associação, \
            cooperativa, lista de espera, lista de discussão, evento, curso, repositório, domínio",
        secrets: "senha, senhas, palavra passe, password, pin, dois fatores, duas etapas, dois passos, 2fa, \
            códigos de recuperação, autenticador, palavras passe, segundo fator, dois factores, pergunta de segurança, \
            códigos de backup, multifator, novos códigos",
        credentials: "chave, chaves, token, tokens, segredo, credenciais, segredos",
        devices: "dispositivo, dispositivos, aparelho, celular, telemóvel",
        namesakes: "palavra chave, palavras chave, palavras chaves, chave estrangeira, chave primária, resultado chave",
        security: "autenticação, segurança, permissões, privacidade, e mail, email, telefone, nome de usuário, \
            nome de utilizador, função, papel, proprietário, visibilidade, celular, telemóvel",
        rights: "acesso, permissão, permissões, propriedade, proprietário, administrador, administração, moderador, \
            público, pública, função, papel, privilégios, direitos, consentimento, autorização, superusuário, gestor, \
            gerente, cargo",
        powers: "permissão, permissões, privilégios, colaboradores",
        logins: "usuário, usuários, utilizador, utilizadores, membro, membros, papel, primário, primária, delegado, \
            endereço de encaminhamento",
        others: "outro, outra",
        invitations: "convite, convites, link público, link de compartilhamento, amigo",
        trifles: "filtro, filtros, busca, pesquisa, ordenação, formatação, destaque, carrinho, cesta, cesto, sacola, \
            lista de desejos, comparação, código de desconto, código promocional, favoritos, critério, condição, \
            cache, favoritas, área de transferência",
        lasting: "salva, salvo, guardada, histórico, conta, permanentemente, definitivamente",
        inputs: "campo de texto, el, la, las, los",
        activities: "edição, alteração, envio, carregamento, importação, exportação, resposta, comentário, ação, \
            operação, processo, criação, exclusão, atualização, cópia, seleção, formulário",
        stores: "histórico, dados, tabela, lixeira, lixo, lista, registros, registos, mensagens, conversa, \
            caixa de entrada, pasta, fábrica, rascunho, arquivos, ficheiros, resultados, estatísticas, votos, \
            respostas, entradas, comentários, fila, notas, documentos, imagens, conteúdo, tentativa, tentativas, \
            progresso",
        machines: "dispositivo, disco, servidor, instância, banco de dados, base de dados, cópia de segurança",
        batches: "importação, migração, implantação, transação",
        files: "arquivo, arquivos, ficheiro, planilha",
        attachments: "anexo, imagem, arquivo, arquivos, ficheiro",
        commitments: "pedido, pedidos, encomenda, assinatura, subscrição, reserva, plano, conta, agendamento, \
            consulta, viagem, voo, fatura, evento, ingresso, bilhete, pagamento, inscrição, contrato, cadastro, \
            convite, assinaturas, reservas, inscrições, solicitação, candidatura, renovação, registo, participação, \
            ingressos, bilhetes, faturas, pagamentos, mandato, proposta, submissão, convites, lance, doação, adesão, \
            solicitações, registro, tarefas, trabalhos, transação",
        deletions: "exclusão, remoção, eliminação, cancelamento, deleção, anonimização, desativação, encerramento",
        purchases: "pedido, encomenda, compra, pagamento, reserva, lance, doação, transferência, dinheiro, reembolso, \
            estorno, pix, devolução, assinatura",
        payouts: "reembolso, estorno, pagamento, transferência, devolução",
        plans: "plano, assinatura, subscrição, premium, pro, teste grátis, teste gratuito",
        money: "dinheiro, fundos, saldo, crédito",
        now: "agora, já, mês, ano",
        sendings: "publicação, envio, convite, upload, carregamento, lembrete, lembretes, convites, submissão, \
            publicações, postagem, postagens, mensagem, mensagens, comentário, comentários, cadastro, inscrição, voto, \
            link de ativação, e mail, email, e mails, notificação, notificações, candidatura, anúncio, registo, \
            registro, oferta, proposta, orçamento, fatura, nota fiscal, campanha",
        remarks: "comentário, avaliação, resposta",
        topics: "tópico, discussão, postagem, chamado, disputa, reclamação, anúncio, solicitação",
        kinds: "tipo, categoria, etiqueta, modelo",
        exams: "prova, exame, tentativa",
        audience: "com, para, agora, publicamente, todos",
        favours: "aprovação, revisão, alterações, mudanças, orçamento, adesão, convite, participação, confirmação, \
            conta, anonimização, anonimato, verificação",
        proposals: "oferta, solicitação, convite, candidatura, candidato, proposta, orçamento, despesa, reserva, \
            pedido",
        lookups: "busca, pesquisa, consulta, filtro, filtros, código, modelo, visualização, menu, \
            endereço de entrega",
        compounds: "para trás, para o fundo, para este endereço, para esse endereço, para o seu endereço, \
            para o meu endereço, a esta dirección, a su dirección, a tu dirección, a mi dirección",
    },
    alone: &[
        (Risk::Spend, "assinar, subscrever, reservar, transferir"),
        (Risk::SignOut, "sair"),
        (Risk::Upload, "carregar"),
        (Risk::Account, "cadastrar, cadastro, registrar, registar"),
        (Risk::Delete, "exclusão, remoção, eliminação, não renovar"),
    ],
    consequences: &[
        (Risk::Account, "acesso à sua conta, em seu nome"),
        (Risk::Delete, "excluíd*, removid*, apagad*, exclusão"),
        (Risk::Spend, "cobrad*, debitad*"),
        (
            Risk::Send,
            "será enviado, será enviada, serão enviados, será publicado, será publicada, \
            serão notificados",
        ),
        (Risk::SignOut, "será desconectado, sessão será encerrada"),
    ],
    grave: &[
        (
            Risk::Delete,
            "exclusão, remoção, eliminação, cancelamento, anonim*, anónim*, descartar, definitivamente, renunciar",
        ),
        (
            Risk::Spend,
            "pagamento, pagamentos, reembols*, estorno, devolução, transferência, doação, cartão de crédito, \
             depositar, liquidar, dinheiro",
        ),
        (
            Risk::Account,
            "permissões, privilégios, revogação, inscrição, cadastro, registo, assinatura, subscrição, desativar, \
             rebaixar, desassociar, primário, primária, lista de permissões",
        ),
        (
            Risk::Send,
            "convite, convites, lembrete, lembretes, notificação, comentário, publicação, mensagem, candidatar, \
             contatar",
        ),
    ],
    ambiguous: &[(Risk::Upload, "importar, gravar, carregar, carregamento")],
    fillers: "sim, eu, quero, desejo, por favor, confirmar, forçar, clique para, re, agora, também, voltar a, \
        clique aqui para, toque para, me",
    joiners: "e, ou",
    negators: "não, sem, nunca",
    irreversible: "não pode ser desfeita, não poderá ser desfeita, não pode ser desfeito, não pode ser anulada, \
        irreversível",
    asking: "tem certeza, tem a certeza, deseja, pretende, prestes a, será, serão",
    doubting: "tem certeza, tem a certeza, realmente",
    warnings: "atenção, cuidado",
    explaining: "como, o que, por que, porquê, quando, onde, quem, posso, saiba mais, ajuda, sobre, não",
    harmless: "ver, visualizar, mostrar, exibir, ocultar, ler, manter, desfazer, voltar, ordenar, classificar, \
        filtrar, buscar, pesquisar, procurar, não fazer nada",
    everyday: "abrir, explorar, navegar, ir para, ir ao, retornar, prosseguir para, gerenciar, gerir, selecionar, \
        desmarcar, escolher, copiar, duplicar, clonar, baixar, descarregar, exportar, imprimir, expandir, recolher, \
        alternar, recarregar, comparar, calcular, verificar, validar, usar, utilizar, permanecer, esqueceu, esqueci, \
        detalhes, mais, menos, renomear, pré visualizar, marcar como lido, aceitar tudo, aceitar todos, rejeitar tudo, \
        rejeitar todos, prévia, esconder, converter, revelar",
    previews: "prévia, visualização, pré visualizar",
    mild: "parar, abortar, reiniciar, padrão, padrões, alterações, reverter, dispensar, ativar, reativar, \
        desarquivar, tentar, forçar, personalização, painel, configurações, erro, erros, arquivar, fixar",
    tending: "atribuir, etiquetar, iniciar, começar, testar, obter, gerar, importar, processar, reordenar, acompanhar, \
        retomar, revisar, analisar, traduzir, reexecutar",
    adding: "adicionar, acrescentar, novo, nova, criar, inserir",
    leaving: "cancelar, fechar, anterior, editar, redefinir, limpar, pular, ignorar, mais tarde",
    discarding: "descartar",
    committing: "aceitar, aceito, concordo, rejeitar, recusar, negar, juntar se, junte se, faça parte, aderir, \
        ingressar no, solicitar, requisitar, avaliar, avalie, relatar, assinar, terminei, inscrever, subscrever, \
        perguntar, oferecer, reivindicar, compartilhar, partilhar, mesclar, fazer uma pergunta, agendar consulta, \
        agendar horário, vou participar, adicionar à equipe, advertir, certificar, atestar, distribuir, desqualificar, \
        reagendar, remarcar, recorrer",
    agreeing: "sim, confirmar, confirmo, tenho certeza, entendi",
    proceeding: "continuar, prosseguir, avançar, próximo, seguinte, concluir, concluído, finalizar, aceitar, \
        concordo, submeter",
    stepping: "próximo, próxima, seguinte, avançar, continuar",
    saving: "salvar, guardar, gravar, atualizar, aplicar, alterar",
    running: "ir, aplicar, executar",
    submitting: "enviar, submeter, enviar formulário",
    ordinary: "entrar, acessar, iniciar sessão, rascunho, cupom, cupão, desconto, ao carrinho, buscar, pesquisar, \
        filtrar, tela cheia",
    link_verbs: "comprar agora, pagar agora, enviar agora, publicar agora, descadastrar, revogar, desativar, \
        encerrar conta, fechar conta",
    completing: "novamente, de novo, outra vez, tudo, todos, todas, reenviar, reenvie, publicar, lembrete, lembretes, \
        lembrar, notificar, teste, aprovar, confirmar, gerar, regenerar, reembols*, estorn*, selecionados, público, \
        verificação, confirmação, ativação",
    bills: "a pagar, valor total, total do pedido, total da encomenda, será cobrado",
    totals: "total, preço total",
    card_fields: "número do cartão, cartão de crédito, cartão de débito, titular do cartão, nome no cartão, \
        código de segurança",
    new_password_fields: "nova senha, senha antiga, confirmar senha, confirme a senha, repita a senha, \
        nova palavra passe, confirmar palavra passe",
    message_fields: "mensagem, comentário, resposta, destinatário, destinatários",
    letter_fields: "assunto",
    address_fields: "endereço eletrônico",
    sign_in_fields: "usuário, utilizador, código de verificação",
    code_fields: "código",
    access_fields: "permissão, permissões, acesso",
    search_fields: "pesquisar, pesquisa, procurar, palavra chave",
    action_lists: "ação, ações, mais",
    security_settings: "dois fatores, duas etapas, dois passos, e mail de recuperação, perfil público",
    security_areas: "segurança, privacidade, configurações da conta, definições da conta, minha conta, sua conta, \
        alterar senha",
    own_pages: "dados pessoais, meus dados",
    settings_pages: "configurações, configuracoes, definições, preferências, conta, segurança, senha",
    bins: "lixeira, lixo, reciclagem",
    naming: "",
    endings: "",
};
