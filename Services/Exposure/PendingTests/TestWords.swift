import CercaBase
import CercaPages
import CercaText

enum TestWords {
    static let title = Phrase(en: "Pending tests", es: "Pruebas pendientes", pt: "Testes pendentes")
    static let one = Phrase(en: "Pending test", es: "Prueba pendiente", pt: "Teste pendente")
    static let lead = Phrase(
        en: "Open a test to enter its result. One with no result is erased after 14 days.",
        es: "Abre una prueba para registrar su resultado. Sin resultado, se borra a los 14 días.",
        pt: "Abra um teste para registrar o resultado. Sem resultado, ele é apagado em 14 dias.")
    static let none = Phrase(
        en: "No test is waiting for a result. Scan a patient's QR code when you take their sample.",
        es: "Ninguna prueba espera resultado. Escanea el código QR del paciente al tomar su muestra.",
        pt: "Nenhum teste aguarda resultado. Leia o código QR do paciente ao coletar a amostra.")
    static let name = Phrase(en: "Patient's name", es: "Nombre del paciente", pt: "Nome do paciente")
    static let testID = Phrase(en: "Test ID", es: "Folio de la prueba", pt: "Número do teste")
    static let registered = Phrase(en: "Registered", es: "Registrada", pt: "Registrado")
    static let erasedOn = Phrase(en: "To be erased", es: "Se borrará", pt: "Será apagado")

    static let register = Phrase(en: "Register a test", es: "Registrar una prueba", pt: "Registrar um teste")
    static let registerIt = Phrase(en: "Register the test", es: "Registrar la prueba", pt: "Registrar o teste")
    static let saved = Phrase(
        en: "The test is registered. Nothing is published until it is confirmed.",
        es: "La prueba quedó registrada. Nada se publica hasta confirmarla.",
        pt: "O teste foi registrado. Nada é publicado até a confirmação.")

    static func covers(_ day: UTCDay) -> Phrase {
        let date = day.phrase
        return Phrase(
            en: "The QR code was read. It covers contacts since \(date[.english]).",
            es: "Se leyó el código QR. Cubre los contactos desde el \(date[.spanish]).",
            pt: "O código QR foi lido. Ele cobre os contatos desde \(date[.portuguese]).")
    }

    static let positive = Phrase(en: "If it is positive", es: "Si es positiva", pt: "Se for positivo")
    static let negative = Phrase(en: "If it is negative", es: "Si es negativa", pt: "Se for negativo")
    static let ifPositive = Phrase(
        en:
            "The patient's key is published within two hours, and their contacts are warned. The name and test ID are erased.",
        es:
            "La clave del paciente se publica en dos horas como máximo y se avisa a sus contactos. El nombre y el folio se borran.",
        pt:
            "A chave do paciente é publicada em até duas horas e os contatos são avisados. O nome e o número são apagados."
    )
    static let ifNegative = Phrase(
        en:
            "The key, the name and the test ID are erased, and nobody is warned. Do the same for a test registered by mistake.",
        es:
            "Se borran la clave, el nombre y el folio, y no se avisa a nadie. Haz lo mismo con una prueba registrada por error.",
        pt:
            "A chave, o nome e o número são apagados, e ninguém é avisado. Faça o mesmo com um teste registrado por engano."
    )
    static let confirm = Phrase(en: "Confirm and publish", es: "Confirmar y publicar", pt: "Confirmar e publicar")
    static let erase = Phrase(en: "Erase the test", es: "Borrar la prueba", pt: "Apagar o teste")
    static let askConfirm = Phrase(
        en: "A published key cannot be taken back. Is the test positive?",
        es: "Una clave publicada no se puede retirar. ¿La prueba es positiva?",
        pt: "Uma chave publicada não pode ser retirada. O teste é positivo?")
    static let askErase = Phrase(
        en: "This cannot be undone. Erase the test?", es: "No se puede deshacer. ¿Borrar la prueba?",
        pt: "Não é possível desfazer. Apagar o teste?")
    /// The same for both results, since it passes through a cookie.
    static let decided = Phrase(
        en: "The result is entered, and the name and test ID are erased.",
        es: "Se registró el resultado y se borraron el nombre y el folio.",
        pt: "O resultado foi registrado, e o nome e o número foram apagados.")

    static let useCodes = Phrase(
        en: "Devices here run GAEN, which has no QR codes. Give the patient a code when their result is known.",
        es:
            "Aquí los dispositivos usan GAEN, que no tiene códigos QR. Da un código al paciente cuando se sepa su resultado.",
        pt: "Aqui os dispositivos usam GAEN, que não tem códigos QR. Dê um código ao paciente quando sair o resultado.")
    static let noTicket = Phrase(
        en: "The QR code was incomplete, or was read over 15 minutes ago. Scan it again.",
        es: "El código QR estaba incompleto o se leyó hace más de 15 minutos. Escanéalo de nuevo.",
        pt: "O código QR estava incompleto ou foi lido há mais de 15 minutos. Leia de novo.")
    static let stale = Phrase(
        en:
            "This QR code is over 20 days old, or dated in the future. Ask the patient to check their device's date and show it again.",
        es:
            "Este código QR tiene más de 20 días o una fecha futura. Pide al paciente que revise la fecha de su dispositivo y lo muestre de nuevo.",
        pt:
            "Este código QR tem mais de 20 dias ou uma data futura. Peça ao paciente que confira a data do dispositivo e o mostre de novo."
    )
    static let alreadyPending = Phrase(
        en: "This patient's QR code has a pending test already. Find it under Tests.",
        es: "El código QR de este paciente ya tiene una prueba pendiente. Búscala en Pruebas.",
        pt: "O código QR deste paciente já tem um teste pendente. Procure em Testes.")
    static let full = Phrase(
        en: "The limit of \(PendingTests.limit) pending tests is reached. Enter some results, or issue codes instead.",
        es: "Se alcanzó el límite de \(PendingTests.limit) pruebas pendientes. Registra resultados o emite códigos.",
        pt: "O limite de \(PendingTests.limit) testes pendentes foi atingido. Registre resultados ou emita códigos.")
    static let gone = Mistake(
        Phrase(
            en:
                "This test is not pending: someone has entered its result, or 14 days have passed. Nothing was changed.",
            es: "Esta prueba no está pendiente: alguien registró su resultado o pasaron 14 días. No se cambió nada.",
            pt: "Este teste não está pendente: alguém registrou o resultado ou se passaram 14 dias. Nada foi alterado."),
        status: .notFound)

    static let didRegister = Phrase(
        en: "Registered a pending test", es: "Registró una prueba pendiente", pt: "Registrou um teste pendente")
    static let didRead = Phrase(
        en: "Read pending tests", es: "Consultó pruebas pendientes", pt: "Consultou testes pendentes")
    static let didDecide = Phrase(
        en: "Entered a test's result", es: "Registró el resultado de una prueba",
        pt: "Registrou o resultado de um teste")
}
