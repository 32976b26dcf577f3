//! Spanish. "Ordenar" sorts, and "salir" signs out only on its own.

use tiller_protocol::Risk;

use super::{Nouns, Order, Verbs, Vocabulary};

pub(super) const SPANISH: Vocabulary = Vocabulary {
    order: Order::First,
    may_be: |_| true,
    verbs: Verbs {
        sign_out: "desconectarse, desconectarme, cierre de sesión, salir de la cuenta, salir de mi cuenta, \
            salir del sistema, salir de la aplicación, salir de tu cuenta, salir de su cuenta, desconéctate, \
            desconéctese, desconexión, desloguear*",
        close: "cerrar, cierra, cierre, finalizar, terminar, salir, desconectar, desvincular, vincular, fusionar, \
            finaliza, finalice, termina, termine, olvidar, desasociar, desenlazar, desconecta",
        disable: "desactivar, desactiva, desactive, deshabilitar, deshabilita, inhabilitar, deshabilite, \
            desactivación, inactivar",
        block: "bloquear, bloquea, expulsar, bloquee, desbloquear, reactivar, activar, habilitar, aprobar, fusionar, \
            combinar, silenciar, rechazar, degradar, iniciar sesión como, aceptar, admitir, entrar como, \
            acceder como, unir, inicia sesión como",
        change: "cambiar, cambia, cambie, modificar, actualizar, actualiza, restablecer, restablece, reestablecer, \
            restaurar, reiniciar, resetear, guardar, activar, activa, habilitar, generar, regenerar, renovar, \
            reemplazar, restablezca, reinicializar, actualice, modifica, modifique, guarda, genera, active, apagar, \
            apaga, cambio, restablecimiento, actualización, modificación, reajustar, reinicia, reinicie, reestablece, \
            reestablezca, resetea, restaura, restaure, recuperar, regenera, regenere, genere, reponer, rotar, \
            restituir, inicializar, reinicio",
        set: "establecer, establece, definir, configurar, fijar, establezca, configura, configure, define, fija, \
            fije, defina, asignar, elegir nueva, elige una nueva, poner, nuevo, nueva, nuevos, nuevas",
        grant: "conceder, otorgar, dar, permitir, transferir, hacer, nombrar, asignar, aprobar, concede, conceda, \
            otorga, otorgue, promover, ascender, convertir en, restaurar, restablecer, delegar, denegar, restringir, \
            promocionar, ceder, traspasar",
        create: "crear, crea, cree, añadir, añade, agregar, agrega, generar, registrar, dejar, deja, deje, registro",
        revoke: "revocar, revoca, autorizar, desautorizar, darse de baja, darme de baja, dar de baja, desuscribir*, \
            banear, vetar, prohibir, suspender, crear nuevos códigos, generar nuevos códigos, invalidar, revoque, \
            autoriza, autorice, date de baja, dese de baja, dar se de baja, darte de baja, desubscrib*, desinscrib*, \
            dejar de suscribir*, suspende, suspenda, desbanear, levantar el veto, no suscribirse, suplantar, \
            hacerse pasar, confiar en, confío en, hacer principal, hacer primario, verificar correo, \
            verificar el correo",
        enrol: "registrarse, registrarme, regístrate, regístrese, inscribirse, inscribirme, inscríbete, regístrame, \
            registrarte, inscríbase, apuntarse, apuntarme, apúntate, hacerse miembro, hazte miembro, hazte socio, \
            incribirme, unirse ahora, únete ahora, matricularse, registrar como, abrir una cuenta, abrir cuenta nueva",
        pair: "configurar, emparejar, vincular, desvincular, registrar",
        hand_over: "transferir, traspasar, ceder",
        leave: "abandonar, dejar, salir, unirse, unirme, únete",
        delete: "eliminar*, elimina, elimine, elimínel*, elimínal*, quitar*, quita, suprimir*, remover, retirar, \
            destruir, purgar, desinstalar, despublicar, anonimizar, sobrescribir, sobreescribir, mover a la papelera, \
            enviar a la papelera, anular publicación, anular la publicación, cancelar publicación, retira, retire, \
            quítal*, suprime, suprima, remueve, remueva, destruye, destruya, purga, tirar a la papelera, \
            dejar de publicar, deshacer publicación, eliminación de, marcar como spam, anonimiza, anonimice, \
            disolver, eliminación masiva, marcar como indeseable, hacer anónimo",
        erase: "borrar*, borra, borre, bórral*, bórrel*",
        clear: "vaciar, vacía, limpiar, restablecer, descartar, desechar, vacíar, vacíe, limpia",
        wipe: "restablecer, formatear, reinstalar, reconstruir, restaurar",
        cancel: "cancelar, cancela, cancele, anular, anula, rescindir, anule, cancelación de, desistir, rechazar, \
            denegar, declinar, renunciar, abandonar, terminar, finalizar, detener, pausar",
        call_off: "cancelar, anular",
        decide: "aceptar, rechazar, denegar",
        undo: "deshacer, revertir",
        confirm: "confirmar, confirma, confirme, realizar, realiza, hacer, haz, completar, finalizar, tramitar, \
            efectuar, procesar, enviar, emitir, iniciar, programar, solicitar, aprobar, reintentar, repetir, \
            volver a intentar, autorizar, ejecutar, aceptar, procesa, efectúa, completa, lanzar",
        pay: "pagar*, paga, pague, comprar*, compra ahora, compra ya, compre, donar, dona ahora, reembolsar, cobrar, \
            pujar, alquilar, adquirir, contratar, rembolsar, vender, abonar, cómpral*, págal*, adquiere, adquiera, \
            contrata, devolver el dinero, comprarlo, reembolso del, reembolso de, saldar, invertir ahora, \
            canjear puntos",
        book: "pedir, ordenar, reservar, reserva, suscribirse, suscribirme, suscríbete, renovar, suscríbase",
        renew: "renovar, mejorar, cambiar de, pasar a, ampliar, extender, prorrogar, reactivar, iniciar, empezar, \
            comenzar",
        transfer: "transferir, recargar, ingresar, añadir, depositar",
        send: "enviar*, envía, envíe, envíal*, reenviar*, mandar, remitir, publicar*, publica, publique el, \
            publique la, publique su, invitar, invita, notificar, transmitir, retransmitir, difundir, hacer público, \
            hacer pública, denunciar, recordar a, re enviar, avisar a, manda, presentar, proponer, envia, envíel*, \
            reenvía, reenvíe, mande, mandarl*, invite a, invitarl*, notifica, notifique, postear, tuitear, twittear, \
            responder a todos, solicitar acceso, reportar, someter, solicitar unirse, pedir unirse, solicitar ingreso, \
            emitir voto, envíame, mándame, informar a, informar al, recordar al, anunciar, entregar, comunicar, \
            postular*, hacer públicos, hacer públicas, notificarl*, aprobar, desaprobar, poner en línea, \
            ponerse en línea, salir en vivo, envie su, notificarme, firmar el, firmar documento, firmar contrato, \
            firmar y, devolver artículo, abrir disputa, abrir incidencia",
        share: "compartir, comparte",
        request: "solicitar, solicita, solicite, pedir, pide, solicitud de",
        upload: "subir, sube, suba, cargar a, cargar archivo, cargar archivos, cargar un, cargar una, cargar imagen, \
            cargar foto, subirl*, súbel*, cargue, carga un, carga una, subida de, cargar el archivo, cargar fichero, \
            cargar documento, cargar imágenes, cargar nueva, cargar nuevo, carga de archivo, carga de archivos, \
            cargar documentos, cargar fotos",
        import: "importar, importa, iniciar importación",
        attach: "añadir, agregar, adjuntar, reemplazar",
    },
    nouns: Nouns {
        sessions: "sesión, sesion, sesiones",
        accounts: "cuenta, cuentas, método de pago, forma de pago, beneficiario, tarjeta de crédito, datos bancarios",
        people: "usuario, usuarios, miembro, miembros, remitente, contacto, usuaria, usuarias, persona, autor, \
            cliente, ip, invitado, invitados, participante, participantes, suscriptor, suscriptores, administrador, \
            administradores, personas, voluntario, voluntarios, empleado, empleados, estudiante, estudiantes, socio, \
            socios, moderador, colaborador, superadministrador, superusuario, contactos",
        groups: "equipo, grupo, organización, proyecto, espacio de trabajo, conversación, chat, sala, canal, \
            comunidad, asociación, cooperativa, lista de espera, lista de correo, evento, curso, repositorio, dominio",
        secrets: "contraseña, contraseñas, pin, dos factores, doble factor, dos pasos, 2fa, códigos de recuperación, \
            códigos de respaldo, autenticador, segundo factor, pregunta de seguridad, códigos de seguridad, \
            multifactor, frase de paso, dos fases, dos etapas, nuevos códigos",
        credentials: "clave, claves, llave, token, tokens, secreto, llaves, credenciales, secretos, ficha de acceso",
        devices: "dispositivo, dispositivos, teléfono",
        namesakes: "palabra clave, palabras clave, palabras claves, clave foránea, clave primaria, resultado clave",
        security: "autenticación, seguridad, permisos, privacidad, correo, email, e mail, teléfono, \
            nombre de usuario, rol, roles, propietario, visibilidad, móvil, celular",
        rights: "acceso, permiso, permisos, propiedad, propietario, administrador, administración, moderador, \
            público, pública, rol, privilegios, derechos, consentimiento, autorización, superusuario, gestor, roles",
        powers: "administrador, moderador, permiso, permisos, privilegios, colaborador",
        logins: "usuario, usuarios, miembro, miembros, colaborador, colaboradores, rol, correo electrónico, primario, \
            primaria, delegado, dirección de reenvío",
        others: "otro, otra",
        invitations: "invitación, invitaciones, enlace público, enlace compartido, amigo",
        trifles: "filtro, filtros, búsqueda, ordenación, formato, resaltado, carrito, cesta, carro, lista de deseos, \
            comparación, código de descuento, código promocional, favoritos, criterio, criterios, condición, caché, \
            favoritas, portapapeles",
        lasting: "guardada, guardado, historial, cuenta, permanentemente, definitivamente",
        inputs: "campos, fecha",
        activities: "edición, cambio, carga, subida, descarga, importación, exportación, respuesta, comentario, \
            acción, operación, proceso, creación, eliminación, actualización, copia, selección, formulario",
        stores: "historial, datos, tabla, papelera, lista, registro, registros, mensajes, conversación, chat, bandeja, \
            carpeta, fábrica, borrador, archivos, buzón, resultados, estadísticas, votos, respuestas, entradas, \
            comentarios, cola, notas, documentos, imágenes, contenido, intento, intentos, progreso, calificaciones",
        machines: "dispositivo, disco, servidor, instancia, base de datos, copia de seguridad, respaldo, instantánea",
        batches: "importación, migración, despliegue, transacción",
        files: "archivo, archivos, fichero",
        attachments: "adjunto, foto, imagen, archivo, archivos",
        commitments: "pedido, pedidos, orden, suscripción, subscripción, reserva, membresía, plan, cuenta, cita, \
            viaje, vuelo, factura, evento, entrada, billete, pago, inscripción, contrato, permisos, acceso, registro, \
            invitación, suscripciones, reservas, reservación, solicitud, renovación, asistencia, inscripciones, \
            entradas, facturas, pagos, mandato, domiciliación, propuesta, invitaciones, puja, donación, participación, \
            solicitudes, petición, trabajos, tareas, transacción",
        deletions: "eliminación, borrado, cancelación, baja, supresión, anonimización, desactivación, cierre, \
            anulación",
        purchases: "pedido, orden, compra, pago, reserva, puja, donación, transferencia, dinero, reembolso, \
            devolución, suscripción",
        payouts: "reembolso, pago, transferencia, devolución",
        plans: "plan, suscripción, membresía, premium, pro, prueba gratuita",
        money: "dinero, fondos, saldo, crédito",
        now: "ahora, ya, mes, año",
        sendings: "publicación, invitación, carga, subida, recordatorio, recordatorios, invitaciones, publicaciones, \
            mensaje, mensajes, comentario, comentarios, registro, inscripción, voto, enlace de activación, correo, \
            correos, notificación, notificaciones, solicitud, anuncio, envío de, oferta, presupuesto, factura, campaña",
        remarks: "comentario, reseña, opinión, respuesta",
        topics: "tema, hilo, discusión, ticket, incidencia, disputa, queja, reclamación, anuncio, solicitud",
        kinds: "tipo, categoría, etiqueta, plantilla",
        exams: "examen, intento, cuestionario",
        audience: "con, a, ahora, públicamente, todos",
        favours: "aprobación, revisión, cambios, presupuesto, cotización, membresía, invitación, participación, \
            confirmación, cuenta, anonimización, firma, verificación",
        proposals: "oferta, solicitud, invitación, candidatura, candidato, propuesta, presupuesto, gasto, reserva, \
            pedido",
        lookups: "búsqueda, consulta, filtro, filtros, código, plantilla, vista, menú, dirección de envío, \
            dirección de entrega",
        compounds: "al fondo, atrás, hacia atrás, por precio, por fecha, por nombre, nivel, un nivel, de nivel, \
            volumen, el volumen, una posición, arriba, a esta dirección, a su dirección, a tu dirección, \
            a mi dirección, para este endereço, para esse endereço, para o seu endereço, para o meu endereço",
    },
    alone: &[
        (
            Risk::Spend,
            "suscribirse, suscribirme, suscríbete, reservar, transferir, reembolso, suscribir, subscribir, suscríbase",
        ),
        (Risk::SignOut, "salir, desconectar"),
        (Risk::Send, "comentar, votar"),
        (Risk::Upload, "subir, cargar"),
        (
            Risk::Account,
            "registrar, darse de alta, darme de alta, date de alta, anular, bloquear, desbloquear, desvincular, \
             definir como principal, establecer como principal, abandonar",
        ),
        (Risk::Delete, "eliminación, borrado, no renovar"),
    ],
    consequences: &[
        (Risk::Account, "acceso a su cuenta, acceso a tu cuenta, en su nombre, en tu nombre"),
        (Risk::Delete, "eliminará*, borrará*, eliminado*, eliminada*, eliminación"),
        (Risk::Spend, "cobrará*, se cargará, se le cargará, facturará*"),
        (Risk::Send, "enviará*, publicará*, notificará*"),
        (Risk::SignOut, "se cerrará la sesión, se cerrará tu sesión, se cerrará su sesión"),
    ],
    grave: &[
        (
            Risk::Delete,
            "eliminación, borrado, cancelación, anulación, anonim*, supresión, descartar, definitivamente, \
             permanentemente, abandonar, reinstalar, desechar, renunciar",
        ),
        (
            Risk::Spend,
            "pago, pagos, reembols*, devolución, transferencia, donación, tarjeta de crédito, pagado, pagada, \
             depositar, liquidar, dinero",
        ),
        (
            Risk::Account,
            "permisos, privilegios, revocación, inscripción, membresía, suscripción, baja, desactivar, bloquear, \
             promover, ascender, degradar, desvincular, recuperar, como primario, como primaria, como principal, \
             cortafuegos, lista blanca",
        ),
        (
            Risk::Send,
            "invitación, invitaciones, recordatorio, recordatorios, notificación, responder, comentario, voto, \
             publicación, correo, correos, mensaje, sugerir, contactar, firmar",
        ),
    ],
    ambiguous: &[(Risk::Upload, "cargar, grabar")],
    fillers: "sí, si, quiero, deseo, por favor, volver a, confirmar, forzar, haz clic para, haga clic para, re, \
        ahora, también, vuelve a, vuelva a, pulsa para, pulse para, haz clic aquí para, haga clic aquí para",
    joiners: "y, e, o",
    negators: "no, sin, nunca",
    irreversible: "no se puede deshacer, no puede deshacerse, no se podrá deshacer, permanentemente",
    asking: "está seguro, estás seguro, está segura, estás segura, seguro que, desea, deseas, quieres, a punto de, \
        va a, vas a, eliminará*, borrará*, enviará*, cobrará*",
    doubting: "está seguro, estás seguro, seguro que, seguro de, realmente",
    warnings: "advertencia, atención, cuidado",
    explaining: "cómo, como, qué, por qué, cuándo, dónde, quién, puedo, más información, ayuda, acerca de, no",
    harmless: "ver, mostrar, ocultar, leer, mantener, conservar, deshacer, atrás, regresar, ordenar por, filtrar, \
        buscar, vista previa, no hacer nada",
    everyday: "abrir, explorar, examinar, navegar, ir a, ir al, volver, proceder al, proceder a, continuar con, \
        gestionar, administrar, seleccionar, deseleccionar, elegir, escoger, copiar, duplicar, clonar, descargar, \
        exportar, imprimir, expandir, contraer, alternar, refrescar, recargar, comparar, calcular, comprobar, \
        verificar, validar, usar, utilizar, permanecer, olvidó, olvidaste, detalles, más, menos, renombrar, \
        previsualizar, marcar como leído, aceptar todo, rechazar todo, rechazar todas, editar, proceder con, continúe, \
        canjear, convertir, revelar",
    previews: "vista previa, previsualiz*",
    mild: "detener, parar, abortar, pausar, reiniciar, defecto, predeterminad*, cambios, revertir, ignorar, activar, \
        habilitar, reactivar, desbloquear, desarchivar, reabrir, sincronizar, escanear, reintentar, forzar, marcar, \
        personalización, panel, ajustes, error, errores, mover, archivar, fijar",
    tending: "asignar, etiquetar, iniciar, empezar, comenzar, probar, obtener, generar, importar, procesar, reordenar, \
        seguir, reanudar, revisar, analizar, traducir, reejecutar, vamos",
    adding: "añadir, agregar, nuevo, nueva, crear, insertar",
    leaving: "cancelar, cerrar, anterior, volver, editar, restablecer, limpiar, omitir, más tarde",
    discarding: "descartar, desechar",
    committing: "acepto, rechazar, denegar, declinar, unirse, unirme, únete, solicitar, solicitud, pedir, calificar, \
        valorar, puntuar, informar, reservar, firmar, finalizar, terminé, suscribir*, participar, asistir, contestar, \
        preguntar, ofrecer, reclamar, permitir, conceder, recomendar, compartir, fusionar, hacer una pregunta, \
        asistiré, me apunto, añadir al equipo, advertir, amonestar, certificar, distribuir, otorgar, descalificar, \
        reprogramar, llamar, apelar",
    agreeing: "sí, si, confirmar, confirmo, estoy seguro, entiendo",
    proceeding: "aceptar, continuar, siguiente, listo, hecho, finalizar, terminar, de acuerdo, vale",
    stepping: "siguiente, continuar",
    saving: "guardar, grabar, actualizar, aplicar, cambiar",
    running: "ir, aplicar, ejecutar",
    submitting: "enviar, enviar formulario",
    ordinary: "iniciar sesión, inicia sesión, acceder, entrar, ingresar, borrador, cupón, descuento, al carrito, \
        a la cesta, buscar, filtrar, pantalla completa",
    link_verbs: "comprar ahora, pagar ahora, realizar pedido, enviar ahora, publicar ahora, darse de baja, \
        darme de baja, revocar, desactivar, cerrar cuenta, cerrar mi cuenta",
    completing: "de nuevo, nuevamente, otra vez, todo, todos, todas, reenviar*, volver a, publicar, recordatorio, \
        recordatorios, recordar, notificar, prueba, aprobar, confirmar, generar, regenerar, reembols*, seleccionados, \
        público, verificación, confirmación, activación",
    bills: "a pagar, importe total, total del pedido, se cobrará, se le cobrará",
    totals: "total, precio total",
    card_fields: "número de tarjeta, número de la tarjeta, tarjeta de crédito, tarjeta de débito, \
        titular de la tarjeta, código de seguridad",
    new_password_fields: "nueva contraseña, contraseña nueva, contraseña antigua, contraseña anterior, \
        confirmar contraseña, repetir contraseña, repite la contraseña",
    message_fields: "mensaje, comentario, respuesta, destinatario, destinatarios, reseña",
    letter_fields: "asunto",
    address_fields: "correo",
    sign_in_fields: "usuario, código de verificación",
    code_fields: "código",
    access_fields: "rol, permiso, permisos, acceso",
    search_fields: "buscar, búsqueda, busca, filtro, filtrar, palabra clave",
    action_lists: "acción, acciones, más",
    security_settings: "dos factores, doble factor, dos pasos, correo de recuperación, perfil público",
    security_areas: "seguridad, privacidad, configuración de la cuenta, ajustes de la cuenta, mi cuenta, tu cuenta, \
        cambiar contraseña",
    own_pages: "perfil, datos personales, mis datos",
    settings_pages: "ajustes, configuración, configuracion, preferencias, cuenta, seguridad, perfil, contraseña",
    bins: "papelera",
    naming: "",
    endings: "",
};
