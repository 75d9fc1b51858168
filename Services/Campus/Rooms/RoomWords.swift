import CercaCampusAPI
import CercaText

/// What room managers read.
enum RoomWords {
    static let room = Phrase(en: "Room", es: "Sala", pt: "Sala")
    static let building = Phrase(en: "Building", es: "Edificio", pt: "Prédio")
    static let code = Phrase(en: "Room code", es: "Clave de la sala", pt: "Código da sala")
    static let codeHint = Phrase(
        en: "As timetables write it.", es: "Como aparece en los horarios.", pt: "Como aparece nos horários.")
    static let capacity = Phrase(en: "Capacity", es: "Cupo", pt: "Capacidade")
    static let opens = Phrase(en: "Opens", es: "Abre", pt: "Abre")
    static let closes = Phrase(en: "Closes", es: "Cierra", pt: "Fecha")
    static let hoursHint = Phrase(
        en: "Leave both empty if it never closes. It may close after midnight.",
        es: "Deja ambas horas vacías si nunca cierra. Puede cerrar después de medianoche.",
        pt: "Deixe os dois horários vazios se nunca fecha. Pode fechar depois da meia-noite.")
    static let limit = Phrase(
        en: "Usual stay, in minutes", es: "Estancia habitual, en minutos", pt: "Permanência habitual, em minutos")
    static let limitHint = Phrase(
        en: "A visit with no check-out ends after this. Empty or 0 uses the campus's limit.",
        es: "Una visita sin salida termina tras este tiempo. Vacío o 0 usa el límite del campus.",
        pt: "Uma visita sem saída termina após esse tempo. Vazio ou 0 usa o limite do campus.")
    static let rules = Phrase(en: "Check-in", es: "Registro de entrada", pt: "Registro de entrada")
    static let needsScreen = Phrase(
        en: "Take only the code on the screen", es: "Aceptar solo el código de la pantalla",
        pt: "Aceitar só o código da tela")
    static let turnsAway = Phrase(
        en: "Refuse check-ins when closed or full", es: "Rechazar entradas si está cerrada o llena",
        pt: "Recusar entradas se estiver fechada ou cheia")
    static let add = Phrase(en: "Add a room", es: "Agregar una sala", pt: "Adicionar uma sala")
    static let details = Phrase(en: "Details", es: "Datos", pt: "Dados")
    static let remove = Phrase(en: "Remove this room", es: "Eliminar esta sala", pt: "Remover esta sala")
    static let confirmRemoval = Phrase(en: "Remove this room?", es: "¿Eliminar esta sala?", pt: "Remover esta sala?")
    static let none = Phrase(
        en: "There are no rooms yet. Add one, or import a list.",
        es: "Aún no hay salas. Agrega una o importa una lista.",
        pt: "Ainda não há salas. Adicione uma ou importe uma lista.")
    static let lead = Phrase(
        en: "How many people are checked in now. The numbers update by themselves.",
        es: "Cuántas personas están registradas ahora. Las cifras se actualizan solas.",
        pt: "Quantas pessoas estão registradas agora. Os números se atualizam sozinhos.")
    static let present = Phrase(en: "People now", es: "Personas ahora", pt: "Pessoas agora")
    static let state = Phrase(en: "State", es: "Estado", pt: "Situação")
    static let open = Phrase(en: "Open", es: "Abierta", pt: "Aberta")
    static let closed = Phrase(en: "Closed", es: "Cerrada", pt: "Fechada")
    static let attention = Phrase(en: "Needs attention", es: "Requiere atención", pt: "Precisa de atenção")
    static let flagAdvice = Phrase(
        en:
            "If nobody is really there, a picture of the poster may be going round. Replace the poster, or take only the screen's code.",
        es:
            "Si en realidad no hay nadie, quizá circula una foto del cartel. Reemplaza el cartel o acepta solo el código de la pantalla.",
        pt:
            "Se na verdade não há ninguém, talvez circule uma foto do cartaz. Substitua o cartaz ou aceite só o código da tela."
    )
    static let buildings = Phrase(en: "Buildings", es: "Edificios", pt: "Prédios")
    static let allRooms = Phrase(en: "All rooms", es: "Todas las salas", pt: "Todas as salas")

    static let poster = Phrase(en: "Poster", es: "Cartel", pt: "Cartaz")
    static let posters = Phrase(en: "Posters", es: "Carteles", pt: "Cartazes")
    static let screen = Phrase(en: "Code for a screen", es: "Código para pantalla", pt: "Código para a tela")
    static let checkInHere = Phrase(
        en: "Check in here", es: "Registra tu entrada aquí", pt: "Registre sua entrada aqui")
    static let pointCamera = Phrase(
        en: "Point your phone's camera at the code.", es: "Apunta la cámara de tu teléfono al código.",
        pt: "Aponte a câmera do celular para o código.")
    static let replace = Phrase(en: "Replace the poster", es: "Reemplazar el cartel", pt: "Substituir o cartaz")
    static let confirmReplacing = Phrase(
        en: "The poster on the wall will stop working. Replace it?",
        es: "El cartel actual dejará de funcionar. ¿Reemplazarlo?",
        pt: "O cartaz atual deixará de funcionar. Substituir?")
    static let replaced = Phrase(
        en: "The old poster no longer works. Print this one.", es: "El cartel anterior ya no funciona. Imprime este.",
        pt: "O cartaz antigo não funciona mais. Imprima este.")
    static let noPosters = Phrase(
        en: "No room here takes a poster. Rooms that take only the screen's code have none.",
        es: "Ninguna sala de aquí usa cartel. Las que solo aceptan el código de la pantalla no tienen.",
        pt: "Nenhuma sala daqui usa cartaz. As que só aceitam o código da tela não têm.")
    static let fullScreen = Phrase(en: "Full screen", es: "Pantalla completa", pt: "Tela cheia")

    static let codeTaken = Phrase(
        en: "Another room has this code. Choose another.", es: "Otra sala tiene esta clave. Elige otra.",
        pt: "Outra sala tem este código. Escolha outro.")
    static let badHours = Phrase(
        en: "Give both times as HH:MM, or neither.", es: "Escribe ambas horas como HH:MM, o ninguna.",
        pt: "Informe os dois horários como HH:MM, ou nenhum.")
    static let inUse = Phrase(
        en: "Visits or classes refer to this room. It can be removed once they are gone.",
        es: "Hay visitas o clases en esta sala. Podrá eliminarse cuando ya no las haya.",
        pt: "Há visitas ou aulas nesta sala. Ela poderá ser removida quando não houver mais.")

    static let didSave = Phrase(en: "Saved a room", es: "Guardó una sala", pt: "Salvou uma sala")
    static let didRemove = Phrase(en: "Removed a room", es: "Eliminó una sala", pt: "Removeu uma sala")
    static let didReplace = Phrase(
        en: "Replaced a room's poster", es: "Reemplazó el cartel de una sala", pt: "Substituiu o cartaz de uma sala")

    static func name(of flag: RoomFlag) -> Phrase {
        switch flag {
        case .closed: Phrase(en: "Outside its hours", es: "Fuera de horario", pt: "Fora do horário")
        case .full: Phrase(en: "Over capacity", es: "Cupo excedido", pt: "Acima da capacidade")
        case .impossible: Phrase(en: "Impossibly full", es: "Ocupación imposible", pt: "Ocupação impossível")
        }
    }
}
