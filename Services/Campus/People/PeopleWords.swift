import CercaText

enum PeopleWords {
    static let enrolment = Phrase(
        en: "Enrolment or staff number", es: "Matrícula o número de personal", pt: "Matrícula")
    static let casID = Phrase(en: "CAS id", es: "Id de CAS", pt: "Id do CAS")
    static let phone = Phrase(en: "Phone", es: "Teléfono", pt: "Telefone")
    static let unit = Phrase(en: "Unit or department", es: "Unidad o departamento", pt: "Unidade ou departamento")
    static let add = Phrase(en: "Add a person", es: "Agregar a una persona", pt: "Incluir uma pessoa")
    static let record = Phrase(en: "Health record", es: "Expediente de salud", pt: "Ficha de saúde")
    static let guest = Phrase(en: "Guest", es: "Visitante", pt: "Visitante")
    static let hasAccount = Phrase(en: "Has signed in", es: "Ya inició sesión", pt: "Já entrou")
    static let lead = Phrase(
        en: "Everyone who can be traced and warned, whether or not they have signed in.",
        es: "Todas las personas a quienes se puede rastrear y avisar, hayan iniciado sesión o no.",
        pt: "Todas as pessoas que podem ser rastreadas e avisadas, tenham entrado ou não.")
    static let empty = Phrase(
        en: "Nobody is here yet. Import the roster, or add a person.",
        es: "Aún no hay nadie. Importa el padrón o agrega a una persona.",
        pt: "Ainda não há ninguém. Importe a lista de pessoas ou inclua uma.")
    static let matching = Phrase(
        en: "Sign-ins, imports and lab results find a person by enrolment number, CAS id or mail address.",
        es:
            "Los inicios de sesión, las importaciones y los resultados encuentran a cada persona por matrícula, id de CAS o correo.",
        pt:
            "Os acessos, as importações e os resultados encontram cada pessoa pela matrícula, pelo id do CAS ou pelo e-mail."
    )
    static let join = Phrase(en: "Join two records", es: "Unir dos registros", pt: "Unir dois registros")
    static let other = Phrase(en: "The other record", es: "El otro registro", pt: "O outro registro")
    static let otherHint = Phrase(
        en: "Its enrolment number, CAS id, mail address, or number as #12. All that it holds moves here.",
        es: "Su matrícula, id de CAS, correo o número, como #12. Todo lo que contiene pasa a este.",
        pt: "A matrícula, o id do CAS, o e-mail ou o número, como #12. Tudo o que ele contém passa para este.")
    static let forGood = Phrase(
        en: "This cannot be undone. Go on?", es: "No se puede deshacer. ¿Continuar?",
        pt: "Isto não pode ser desfeito. Continuar?")
    static let noOtherRecord = Phrase(
        en: "No other record has that. Look it up in the directory.",
        es: "Ningún otro registro tiene ese dato. Búscalo en el directorio.",
        pt: "Nenhum outro registro tem esse dado. Procure no cadastro.")
    static let bothHaveAccounts = Phrase(
        en: "Each record has its own account, so they cannot be joined.",
        es: "Cada registro tiene su propia cuenta, así que no se pueden unir.",
        pt: "Cada registro tem sua própria conta, por isso não podem ser unidos.")
    static let badAddress = Phrase(
        en: "Write it as name@example.org, without accents.", es: "Escríbelo como nombre@example.org, sin acentos.",
        pt: "Escreva como nome@example.org, sem acentos.")

    static func taken(by number: String) -> Phrase {
        Phrase(
            en: "Record \(number) already has this. Change that one, or have the health office join the two.",
            es:
                "El registro \(number) ya tiene este dato. Cámbialo allí, o pide a la oficina de salud que una los dos.",
            pt: "O registro \(number) já tem este dado. Altere-o lá, ou peça ao serviço de saúde que una os dois.")
    }
}
