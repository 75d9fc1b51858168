import CercaText

extension Phrase {
    static let privacyText = Phrase(
        en: """
            # What stays on your device

            Bluetooth tracing uses neither your location nor your address book. What your device hears never leaves it, and the check for exposure runs on the device. You can turn tracing off or erase everything at any time.

            | On your device | Kept for at most |
            |---|---|
            | Its own keys, and the identifiers that it heard | 21 days |
            | The days on which you were exposed | 10 days |
            | Your test results | 28 days |

            # What the health authority gets

            If you report a positive test, your device sends its own keys with your code. The keys are published for 14 days, with no name, and once they are published no record says which code went with which key. Devices also send fake reports now and then, so that real ones are harder to spot.

            If you show your QR code to health staff instead, they hold your key with your test until the result is known, for at most 14 days.

            # What can still go wrong

            - The server sees the internet address and the code of a report as it arrives. Its backups and a proxy's logs may keep traces of that.
            - If you met only one person, you can guess who a warning came from. When few people report, staff may guess too.
            - Someone who records identifiers together with faces or places could recognise a person who reports.
            - Identifiers can be copied and replayed elsewhere, causing a false warning.

            # This site

            It has no advertising or analytics. Its cookies only remember your language, carry a confirmation to the next page and keep staff signed in. The map shows official case counts, and no data from the app. If you register an iPhone, the form says what is kept and for how long.
            """,
        es: """
            # Lo que se queda en tu dispositivo

            El rastreo por Bluetooth no usa tu ubicación ni tu agenda. Lo que tu dispositivo escucha nunca sale de él, y ahí mismo se revisa si hubo exposición. Puedes apagar el rastreo o borrarlo todo cuando quieras.

            | En tu dispositivo | Se guarda máximo |
            |---|---|
            | Sus propias claves y los identificadores que escuchó | 21 días |
            | Los días en que hubo exposición | 10 días |
            | Los resultados de tus pruebas | 28 días |

            # Lo que recibe la autoridad de salud

            Si reportas una prueba positiva, tu dispositivo envía sus propias claves con tu código. Las claves se publican 14 días, sin nombre, y una vez publicadas ningún registro dice qué código corresponde a qué clave. Los dispositivos también envían reportes falsos de vez en cuando, para que los reales se noten menos.

            Si prefieres mostrar tu código QR al personal de salud, conservan tu clave junto con tu prueba hasta conocer el resultado, 14 días como máximo.

            # Los riesgos que quedan

            - El servidor ve la dirección de internet y el código de un reporte cuando llega. Sus respaldos y los registros de un proxy pueden conservar rastros.
            - Si solo viste a una persona, puedes adivinar de quién vino un aviso. Cuando reporta poca gente, el personal también podría adivinarlo.
            - Quien grabe identificadores junto con rostros o lugares podría reconocer a una persona que reporte.
            - Los identificadores se pueden copiar y repetir en otro lugar para causar un aviso falso.

            # Este sitio

            No tiene publicidad ni analítica. Sus cookies solo recuerdan tu idioma, llevan una confirmación a la página siguiente y mantienen la sesión del personal. El mapa muestra cifras oficiales de casos y ningún dato de la app. Si registras un iPhone, el formulario dice qué se guarda y por cuánto tiempo.
            """,
        pt: """
            # O que fica no seu aparelho

            O rastreamento por Bluetooth não usa sua localização nem sua agenda. O que o seu aparelho ouve nunca sai dele, e é nele que se verifica se houve exposição. Você pode desligar o rastreamento ou apagar tudo quando quiser.

            | No seu aparelho | Guardado por até |
            |---|---|
            | As próprias chaves e os identificadores que ele ouviu | 21 dias |
            | Os dias em que houve exposição | 10 dias |
            | Os resultados dos seus testes | 28 dias |

            # O que a autoridade de saúde recebe

            Se você informar um teste positivo, seu aparelho envia as próprias chaves com o seu código. As chaves são publicadas por 14 dias, sem nome, e depois de publicadas nenhum registro diz qual código corresponde a qual chave. Os aparelhos também enviam relatos falsos de vez em quando, para que os reais chamem menos atenção.

            Se preferir mostrar seu código QR à equipe de saúde, ela guarda sua chave junto com o seu teste até sair o resultado, por no máximo 14 dias.

            # Os riscos que restam

            - O servidor vê o endereço de internet e o código de um relato quando ele chega. Os backups e os registros de um proxy podem guardar vestígios.
            - Se você só encontrou uma pessoa, pode adivinhar de quem veio um aviso. Quando poucos informam, a equipe também pode adivinhar.
            - Quem gravar identificadores junto com rostos ou lugares poderá reconhecer uma pessoa que informou um teste.
            - Os identificadores podem ser copiados e repetidos em outro lugar, causando um aviso falso.

            # Este site

            Não tem publicidade nem medição de audiência. Os cookies só lembram seu idioma, levam uma confirmação à página seguinte e mantêm a sessão da equipe. O mapa mostra números oficiais de casos, e nenhum dado do app. Se você cadastrar um iPhone, o formulário diz o que é guardado e por quanto tempo.
            """)
}
