import CercaText

enum AddContactWords {
    static let title = Phrase(en: "Add a contact", es: "Agregar un contacto", pt: "Adicionar um contato")
    static let metOn = Phrase(
        en: "Last day with the case", es: "Último día con el caso", pt: "Último dia com o caso")
    static let known = Phrase(en: "Someone in the directory", es: "Alguien del directorio", pt: "Alguém do cadastro")
    static let identifier = Phrase(
        en: "Enrolment number, CAS id or mail address", es: "Matrícula, id de CAS o correo",
        pt: "Matrícula, id do CAS ou e-mail")
    static let other = Phrase(en: "Or someone else", es: "U otra persona", pt: "Ou outra pessoa")
    static let added = Phrase(
        en: "Added. They are told nothing until you notify them.", es: "Agregado. No sabrá nada hasta que le avises.",
        pt: "Adicionado. A pessoa só fica sabendo quando você a avisar.")

    static let badDay = Phrase(
        en: "Give today, or one of the \(Contacts.oldestMeeting) days before.",
        es: "Indica hoy o uno de los \(Contacts.oldestMeeting) días anteriores.",
        pt: "Informe hoje ou um dos \(Contacts.oldestMeeting) dias anteriores.")
    static let silentCase = Phrase(
        en: "This case is discarded or awaits review, so it has no contacts. Accept the case first.",
        es: "Este caso está descartado o espera revisión, así que no tiene contactos. Acéptalo primero.",
        pt: "Este caso foi descartado ou aguarda revisão, então não tem contatos. Aceite-o primeiro.")
    static let ownContact = Phrase(
        en: "That is the case. Give someone else.", es: "Esa persona es el caso. Indica a otra.",
        pt: "Essa pessoa é o caso. Informe outra.")
    static let unknown = Phrase(
        en: "Nobody in the directory has that. Correct it, or leave it empty and give a name and a phone number.",
        es: "Nadie en el directorio tiene ese dato. Corrígelo, o déjalo vacío e indica nombre y teléfono.",
        pt: "Ninguém no cadastro tem esse dado. Corrija-o, ou deixe-o vazio e informe nome e telefone.")
    static let nobody = Phrase(
        en: "Fill this in, or give a name with a phone number or a mail address.",
        es: "Llena este campo, o indica un nombre con teléfono o correo.",
        pt: "Preencha este campo, ou informe um nome com telefone ou e-mail.")
    static let badPhone = Phrase(
        en: "Give a phone number of at least 4 digits, or else a mail address.",
        es: "Indica un teléfono de al menos 4 dígitos, o si no un correo.",
        pt: "Informe um telefone de pelo menos 4 dígitos, ou então um e-mail.")
    static let badMail = Phrase(
        en: "Give an address like name@example.org, or none.",
        es: "Indica un correo como nombre@example.org, o ninguno.",
        pt: "Informe um e-mail como nome@example.org, ou nenhum.")
}
