import CercaDaemonAPI
import CercaRadio
import CercaText

extension RadioProblem {
    /// Its code is the case's name.
    func trouble(in language: Language) -> Trouble {
        let (cause, remedy) = words
        guard case .failed(let detail) = self else {
            return Trouble(Trouble.Code(rawValue: "\(self)"), cause: cause[language], remedy: remedy[language])
        }
        return Trouble(
            Trouble.Code(rawValue: "failed"), cause: cause[language], remedy: remedy[language], detail: detail)
    }

    private static let grant = "sudo setcap cap_net_admin,cap_net_raw+p $(command -v cercad)"
    private static let wait = Phrase(en: "Wait a moment.", es: "Espera un momento.", pt: "Aguarde um momento.")
    private static let grantAndRestart = Phrase(
        en: "Run this, then restart cercad: \(grant)", es: "Ejecuta esto y reinicia cercad: \(grant)",
        pt: "Execute isto e reinicie o cercad: \(grant)")

    private var words: (cause: Phrase, remedy: Phrase) {
        switch self {
        case .starting:
            (
                Phrase(
                    en: "Bluetooth is starting.", es: "El Bluetooth se está iniciando.",
                    pt: "O Bluetooth está iniciando."), Self.wait
            )
        case .suspended:
            (
                Phrase(
                    en: "Bluetooth is asleep.", es: "El Bluetooth está suspendido.", pt: "O Bluetooth está suspenso."),
                Self.wait
            )
        case .noBluetooth:
            (
                Phrase(
                    en: "This system has no Bluetooth.", es: "Este sistema no tiene Bluetooth.",
                    pt: "Este sistema não tem Bluetooth."),
                Phrase(
                    en: "Plug in an adapter and install bluez. To try Cerca without one: cerca demo --interactive",
                    es: "Conecta un adaptador e instala bluez. Para probar Cerca sin él: cerca demo --interactive",
                    pt: "Conecte um adaptador e instale o bluez. Para testar sem ele: cerca demo --interactive")
            )
        case .noAdapter:
            (
                Phrase(
                    en: "There is no Bluetooth adapter.", es: "No hay un adaptador Bluetooth.",
                    pt: "Não há um adaptador Bluetooth."),
                Phrase(
                    en: "Plug one in, or check --radio. Cerca will find it by itself.",
                    es: "Conecta uno o revisa --radio. Cerca lo encontrará por sí sola.",
                    pt: "Conecte um ou confira --radio. O Cerca vai encontrá-lo sozinho.")
            )
        case .noLowEnergy:
            (
                Phrase(
                    en: "The adapter has no Bluetooth Low Energy.",
                    es: "El adaptador no tiene Bluetooth de baja energía.",
                    pt: "O adaptador não tem Bluetooth de baixa energia."),
                Phrase(
                    en: "Use one of version 4.0 or later. If this is one, run: sudo btmgmt le on",
                    es: "Usa uno de versión 4.0 o posterior. Si este lo es, ejecuta: sudo btmgmt le on",
                    pt: "Use um da versão 4.0 ou posterior. Se este for, execute: sudo btmgmt le on")
            )
        case .notPermitted:
            (
                Phrase(
                    en: "Cerca may not use Bluetooth.", es: "Cerca no tiene permiso para usar el Bluetooth.",
                    pt: "O Cerca não tem permissão para usar o Bluetooth."),
                Self.grantAndRestart
            )
        case .blocked:
            (
                Phrase(
                    en: "Bluetooth is blocked.", es: "El Bluetooth está bloqueado.", pt: "O Bluetooth está bloqueado."),
                Phrase(
                    en: "Leave flight mode, or run: rfkill unblock bluetooth",
                    es: "Quita el modo avión o ejecuta: rfkill unblock bluetooth",
                    pt: "Saia do modo avião ou execute: rfkill unblock bluetooth")
            )
        case .poweredOff:
            (
                Phrase(en: "Bluetooth is off.", es: "El Bluetooth está apagado.", pt: "O Bluetooth está desligado."),
                Phrase(
                    en: "Turn it on in your settings, or run: bluetoothctl power on",
                    es: "Enciéndelo en la configuración o ejecuta: bluetoothctl power on",
                    pt: "Ligue-o nas configurações ou execute: bluetoothctl power on")
            )
        case .discoverable:
            (
                Phrase(
                    en: "Bluetooth is visible to others, so a beacon would identify you.",
                    es: "El Bluetooth está visible, y una señal te identificaría.",
                    pt: "O Bluetooth está visível, e um sinal identificaria você."),
                Phrase(
                    en: "Close the Bluetooth settings. If that is not enough, run: sudo btmgmt connectable off",
                    es: "Cierra la configuración de Bluetooth. Si no basta, ejecuta: sudo btmgmt connectable off",
                    pt: "Feche as configurações de Bluetooth. Se não bastar, execute: sudo btmgmt connectable off")
            )
        case .cannotRotate:
            (
                Phrase(
                    en: "The adapter cannot change its address while it looks for a paired device.",
                    es: "El adaptador no puede cambiar de dirección mientras busca un dispositivo vinculado.",
                    pt: "O adaptador não consegue trocar de endereço enquanto procura um dispositivo pareado."),
                Self.grantAndRestart
            )
        case .busy:
            (
                Phrase(
                    en: "Another program is using the adapter.", es: "Otro programa está usando el adaptador.",
                    pt: "Outro programa está usando o adaptador."),
                Phrase(
                    en: "Stop any other cercad, or program that advertises. For --radio hci: bluetoothctl power off",
                    es: "Cierra cualquier otro cercad o programa que emita. Para --radio hci: bluetoothctl power off",
                    pt: "Feche qualquer outro cercad ou programa que anuncie. Para --radio hci: bluetoothctl power off")
            )
        case .failed:
            (
                Phrase(
                    en: "The Bluetooth adapter failed.", es: "El adaptador Bluetooth falló.",
                    pt: "O adaptador Bluetooth falhou."),
                Phrase(
                    en: "Cerca keeps trying. If it lasts, turn Bluetooth off and on.",
                    es: "Cerca sigue intentando. Si continúa, apaga y enciende el Bluetooth.",
                    pt: "O Cerca continua tentando. Se persistir, desligue e ligue o Bluetooth.")
            )
        }
    }
}
