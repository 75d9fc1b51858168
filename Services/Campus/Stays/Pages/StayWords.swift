import CercaCampusAPI
import CercaText

/// What members read about their stays.
enum StayWords {
    static let checkIn = Phrase(en: "Check in", es: "Registrar entrada", pt: "Registrar entrada")
    static let checkOut = Phrase(en: "Check out", es: "Registrar salida", pt: "Registrar saída")
    static let checkedIn = Phrase(
        en: "You are checked in.", es: "Tu entrada quedó registrada.", pt: "Sua entrada foi registrada.")
    static let alreadyIn = Phrase(
        en: "You were already checked in here.", es: "Ya tenías registrada tu entrada aquí.",
        pt: "Sua entrada aqui já estava registrada.")
    static let checkedOut = Phrase(
        en: "You are checked out.", es: "Tu salida quedó registrada.", pt: "Sua saída foi registrada.")
    static let nowhere = Phrase(
        en: "You are not checked in anywhere.", es: "No tienes una entrada activa.",
        pt: "Você não tem nenhuma entrada ativa.")
    static let whereYouAre = Phrase(en: "Where you are", es: "Dónde estás", pt: "Onde você está")
    static let scanOrType = Phrase(
        en: "Scan the room's QR code with your camera, or type the code under it.",
        es: "Escanea el QR de la sala con tu cámara o escribe el código que aparece debajo.",
        pt: "Escaneie o QR da sala com a câmera ou digite o código que aparece abaixo dele.")
    static let typedCode = Phrase(
        en: "Code on the poster or screen", es: "Código del cartel o la pantalla", pt: "Código do cartaz ou da tela")
    static let proceed = Phrase(en: "Continue", es: "Continuar", pt: "Continuar")
    static let confirm = Phrase(
        en: "Confirm that you are in this room.", es: "Confirma que estás en esta sala.",
        pt: "Confirme que você está nesta sala.")
    static let closed = Phrase(
        en: "This room is closed at this time. The visit is recorded all the same.",
        es: "La sala está cerrada a esta hora. La visita se registra de todos modos.",
        pt: "A sala está fechada neste horário. A visita é registrada mesmo assim.")
    static let full = Phrase(
        en: "This room is over its capacity. Go elsewhere if you can. The visit is recorded all the same.",
        es: "La sala excede su cupo. Ve a otro lugar si puedes. La visita se registra de todos modos.",
        pt: "A sala está acima da capacidade. Vá a outro lugar se puder. A visita é registrada mesmo assim.")
    static let stayHome = Phrase(
        en: "You have been asked to stay home. Please go home now. Your visit is still recorded, to protect others.",
        es:
            "Se te pidió quedarte en casa. Por favor, vuelve a casa. Tu visita se registra de todos modos, para proteger a otros.",
        pt:
            "Pediram que você fique em casa. Por favor, volte para casa. Sua visita é registrada mesmo assim, para proteger os outros."
    )
    static let whatToDo = Phrase(en: "What to do", es: "Qué hacer", pt: "O que fazer")

    static let arrived = Phrase(en: "Arrived", es: "Llegada", pt: "Chegada")
    static let left = Phrase(en: "Left", es: "Salida", pt: "Saída")
    static let hereNow = Phrase(en: "Here now", es: "Aquí ahora", pt: "Aqui agora")
    static let estimated = Phrase(en: "Estimated", es: "Estimada", pt: "Estimada")
    static let lead = Phrase(
        en: "Where you have been. Only you and the health office can see this.",
        es: "Dónde has estado. Solo tú y la oficina de salud pueden verlo.",
        pt: "Onde você esteve. Só você e o serviço de saúde podem ver.")
    static let none = Phrase(
        en: "No visits yet. Scan a room's QR code, or add a visit that you forgot.",
        es: "Aún no hay visitas. Escanea el QR de una sala o agrega una visita olvidada.",
        pt: "Ainda não há visitas. Escaneie o QR de uma sala ou adicione uma visita esquecida.")
    static let addForgotten = Phrase(
        en: "Add a forgotten visit", es: "Agregar una visita olvidada", pt: "Adicionar uma visita esquecida")
    static let chooseRoom = Phrase(en: "Choose the room.", es: "Elige la sala.", pt: "Escolha a sala.")
    static let noRooms = Phrase(
        en: "The campus has listed no rooms yet. Try again later.",
        es: "El campus aún no tiene salas. Intenta más tarde.", pt: "O campus ainda não tem salas. Tente mais tarde.")
    static let correct = Phrase(en: "Correct the times", es: "Corregir las horas", pt: "Corrigir os horários")
    static let stillHere = Phrase(
        en: "Leave it empty if you are still here.", es: "Déjala vacía si sigues aquí.",
        pt: "Deixe vazio se ainda estiver aqui.")
    static let remove = Phrase(en: "Remove", es: "Eliminar", pt: "Remover")
    static let removeVisit = Phrase(en: "Remove this visit", es: "Eliminar esta visita", pt: "Remover esta visita")
    static let confirmRemoval = Phrase(
        en: "Remove it? Warnings that depend on it will not be sent.",
        es: "¿Eliminar? No se enviarán los avisos que dependan de esto.",
        pt: "Remover? Os avisos que dependem disso não serão enviados.")
    static let guests = Phrase(en: "Guests", es: "Acompañantes", pt: "Acompanhantes")
    static let guestsLead = Phrase(
        en:
            "Add anyone with you who has no university account. The health office phones them only if they were exposed.",
        es:
            "Agrega a quien venga contigo sin cuenta de la universidad. La oficina de salud solo le llama si estuvo en riesgo.",
        pt: "Adicione quem está com você sem conta da universidade. O serviço de saúde só liga se a pessoa foi exposta."
    )
    static let addGuest = Phrase(en: "Add a guest", es: "Agregar acompañante", pt: "Adicionar acompanhante")
    static let phone = Phrase(en: "Phone", es: "Teléfono", pt: "Telefone")
    static let manage = Phrase(en: "Guests and times", es: "Acompañantes y horas", pt: "Acompanhantes e horários")

    static let offline = Phrase(en: "No connection", es: "Sin conexión", pt: "Sem conexão")
    static let offlineLead = Phrase(
        en:
            "You can still check in and out. This phone keeps the time, and sends it when you next open the app with signal.",
        es:
            "Aun así puedes registrar entrada y salida. Este teléfono guarda la hora y la envía cuando abras la app con señal.",
        pt:
            "Ainda dá para registrar entrada e saída. Este celular guarda o horário e envia quando você abrir o app com sinal."
    )
    static let tryAgain = Phrase(en: "Try again", es: "Intentar de nuevo", pt: "Tentar de novo")
    static let waiting = Phrase(
        en: "Saved on this phone, to be sent when there is signal:",
        es: "Guardado en este teléfono, para enviarse cuando haya señal:",
        pt: "Salvo neste celular, para enviar quando houver sinal:")
    static let sent = Phrase(
        en: "What this phone had saved has been sent.", es: "Se envió lo que este teléfono tenía guardado.",
        pt: "O que este celular tinha salvo foi enviado.")
    static let refused = Phrase(en: "Not recorded:", es: "No se registró:", pt: "Não foi registrado:")
    static let stale = Phrase(
        en: "This could not be updated. Check the connection, or reload the page.",
        es: "No se pudo actualizar. Revisa la conexión o recarga la página.",
        pt: "Não foi possível atualizar. Confira a conexão ou recarregue a página.")
    static let pause = Phrase(en: "Pause updates", es: "Pausar la actualización", pt: "Pausar a atualização")

    static func orType(at place: String) -> Phrase {
        Phrase(
            en: "Or type this code at \(place)", es: "O escribe este código en \(place)",
            pt: "Ou digite este código em \(place)")
    }

    static func since(_ start: String, until end: String) -> Phrase {
        Phrase(
            en: "Since \(start). If you do not check out, it ends at \(end).",
            es: "Desde las \(start). Si no registras tu salida, termina a las \(end).",
            pt: "Desde \(start). Se você não registrar a saída, termina às \(end).")
    }

    static func lastDay(_ day: Phrase) -> Phrase {
        Phrase(
            en: "Last day at home: \(day[.english]).", es: "Último día en casa: \(day[.spanish]).",
            pt: "Último dia em casa: \(day[.portuguese]).")
    }

    static func name(of ending: Stay.Ending) -> Phrase {
        switch ending {
        case .checkOut: Phrase(en: "checked out", es: "salida registrada", pt: "saída registrada")
        case .given: Phrase(en: "as written", es: "según lo anotado", pt: "conforme anotado")
        case .next: Phrase(en: "next check-in", es: "siguiente entrada", pt: "entrada seguinte")
        case .limit: Phrase(en: "time limit", es: "límite de tiempo", pt: "limite de tempo")
        case .closing: Phrase(en: "closing time", es: "hora de cierre", pt: "hora de fechar")
        }
    }
}
