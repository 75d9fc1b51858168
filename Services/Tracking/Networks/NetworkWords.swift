import CercaPages
import CercaText

enum NetworkWords {
    static let new = Phrase(en: "New network", es: "Nueva red", pt: "Nova rede")
    static let create = Phrase(en: "Create the network", es: "Crear la red", pt: "Criar a rede")
    static let lead = Phrase(
        en: "Each network is closed. You choose who administers it, and see no positions or chats.",
        es: "Cada red es cerrada. Tú eliges quién la administra y no ves posiciones ni chats.",
        pt: "Cada rede é fechada. Você escolhe quem a administra e não vê posições nem conversas.")
    static let law = Phrase(
        en: "Following people needs their consent and a legal basis.",
        es: "Seguir a personas requiere su consentimiento y una base legal.",
        pt: "Acompanhar pessoas exige o consentimento delas e uma base legal.")
    static let none = Phrase(
        en: "There is no network yet. Create the first.", es: "Aún no hay redes. Crea la primera.",
        pt: "Ainda não há redes. Crie a primeira.")
    static let name = Phrase(en: "Network's name", es: "Nombre de la red", pt: "Nome da rede")
    static let interval = Phrase(
        en: "Seconds between reports", es: "Segundos entre reportes", pt: "Segundos entre envios")
    static let intervalHint = Phrase(
        en: "Shorter uses more battery and data. A phone app keeps the interval that it was set up with.",
        es: "Menos segundos gastan más batería y datos. Las apps conservan el intervalo con que se configuraron.",
        pt: "Menos segundos gastam mais bateria e dados. Os apps mantêm o intervalo com que foram configurados.")
    static let administrators = Phrase(en: "Administrators", es: "Quién administra", pt: "Quem administra")
    static let first = Phrase(en: "Its first administrator", es: "Quién la administrará", pt: "Quem vai administrá-la")
    static let add = Phrase(
        en: "Add an administrator", es: "Agregar a quien administre", pt: "Adicionar quem administre")
    static let dismiss = Phrase(en: "Take the role away", es: "Quitar el rol", pt: "Retirar o papel")
    static let remove = Phrase(en: "Delete the network", es: "Eliminar la red", pt: "Excluir a rede")
    static let aboutRemoving = Phrase(
        en: "Every member is removed, and all their history is deleted. This cannot be undone.",
        es: "Se quita a todos los miembros y se borra todo su historial. No se puede deshacer.",
        pt: "Todos os membros são removidos e todo o histórico é apagado. Não é possível desfazer.")

    static let created = Phrase(en: "Created a network", es: "Creó una red", pt: "Criou uma rede")
    static let changed = Phrase(en: "Changed a network", es: "Cambió una red", pt: "Alterou uma rede")
    static let removed = Phrase(en: "Deleted a network", es: "Eliminó una red", pt: "Excluiu uma rede")
    static let dismissed = Phrase(
        en: "Took the administrator's role away", es: "Quitó la administración", pt: "Retirou a administração")

    static let badInterval = Mistake(
        Phrase(
            en: "Write a whole number of seconds from 1 to 3600.",
            es: "Escribe un número entero de segundos, de 1 a 3600.",
            pt: "Escreva um número inteiro de segundos, de 1 a 3600."), field: "intervalSeconds")
}
