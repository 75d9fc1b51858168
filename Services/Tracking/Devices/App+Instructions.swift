import CercaText
import CercaTrackingAPI

extension App {
    /// Its name, and what it runs on.
    var choice: Phrase {
        switch self {
        case .traccar, .owntracks, .osmand: Phrase(verbatim: "\(title) (Android, iPhone)")
        case .gpslogger: Phrase(verbatim: "\(title) (Android)")
        case .overland: Phrase(verbatim: "\(title) (iPhone)")
        case .cerca: Phrase(verbatim: title)
        }
    }

    func instructions(every seconds: Int) -> Phrase {
        switch self {
        case .traccar:
            Phrase(
                en:
                    "Scan the code from the app's settings, or open the link on the phone. Then start tracking in the app.",
                es:
                    "Escanea el código desde los ajustes de la app, o abre el enlace en el teléfono. Luego inicia el rastreo.",
                pt: "Leia o código nos ajustes do app, ou abra o link no celular. Depois inicie o rastreamento.")
        case .owntracks:
            Phrase(
                en:
                    "Scan the code with the camera, or open the link on the phone. On Android, first allow external configuration under Settings, Advanced.",
                es:
                    "Escanea el código con la cámara, o abre el enlace en el teléfono. En Android, permite antes la configuración externa en los ajustes avanzados.",
                pt:
                    "Leia o código com a câmera, ou abra o link no celular. No Android, permita antes a configuração externa nos ajustes avançados."
            )
        case .gpslogger:
            Phrase(
                en: "Scan the code with the camera, or open the link on the phone. Then start logging in the app.",
                es:
                    "Escanea el código con la cámara, o abre el enlace en el teléfono. Luego inicia el registro en la app.",
                pt: "Leia o código com a câmera, ou abra o link no celular. Depois inicie o registro no app.")
        case .osmand:
            Phrase(
                en:
                    "In the trip recording settings, turn on online tracking, paste this address and choose \(seconds) seconds as its interval.",
                es:
                    "En los ajustes de grabación de viaje, activa el seguimiento en línea, pega esta dirección y elige \(seconds) segundos de intervalo.",
                pt:
                    "Nos ajustes de gravação de viagem, ative o rastreamento on-line, cole este endereço e escolha \(seconds) segundos de intervalo."
            )
        case .overland:
            Phrase(
                en:
                    "Scan the code with the camera, or open the link on the phone. Then turn tracking on, and choose the send interval nearest to \(seconds) seconds.",
                es:
                    "Escanea el código con la cámara, o abre el enlace en el teléfono. Luego activa el rastreo y elige el intervalo de envío más cercano a \(seconds) segundos.",
                pt:
                    "Leia o código com a câmera, ou abra o link no celular. Depois ligue o rastreamento e escolha o intervalo de envio mais próximo de \(seconds) segundos."
            )
        case .cerca:
            Phrase(
                en:
                    "On a Linux computer with gpsd, run the first command and paste the address below. The second sends positions, unless cercad is running already.",
                es:
                    "En una computadora Linux con gpsd, ejecuta el primer comando y pega la dirección de abajo. El segundo envía las posiciones, si cercad no está ya en marcha.",
                pt:
                    "Em um computador Linux com gpsd, execute o primeiro comando e cole o endereço abaixo. O segundo envia as posições, se o cercad ainda não estiver em execução."
            )
        }
    }
}
