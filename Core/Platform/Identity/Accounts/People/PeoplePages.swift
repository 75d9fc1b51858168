import CercaHTTPTypes
import CercaOutbox
import CercaPages
import CercaText

/// Where administrators invite people and give them roles. One service's administrator sees only that service's.
struct PeoplePages {
    private static let path = "/account/people"
    private static let rolesLabel = Phrase(en: "Roles", es: "Roles", pt: "Papéis")
    private static let inviteTitle = Phrase(en: "Invite someone", es: "Invitar a alguien", pt: "Convidar alguém")

    let accounts: Accounts

    func add(to routes: inout SiteRoutes) {
        routes.get("account/people", as: .administrators, list)
        routes.form("account/people/invite", as: .administrators, show: invitation, submit: invite)
        routes.form("account/people/:id", as: .administrators, show: person, submit: setRoles)
        routes.post("account/people/:id/:action", as: .roles([.owner]), showing: person, act)
    }

    private func list(_ visit: Visit) async throws -> Page {
        let (viewer, listing) = (try visit.account, visit.listing)
        let people = try await accounts.search(
            listing.search, seenBy: visit.actor, offset: listing.offset, limit: listing.size + 1)
        let empty = Phrase(
            en: "Invite your first colleague.", es: "Invita a tu primer colega.", pt: "Convide seu primeiro colega.")
        let table = listing.show(people, empty: empty) { people in
            let rows: [[HTML]] = people.map { person in
                let roles: [HTML] = person.roles.filter(viewer.manages).map { "\(HTML.badge($0.title)) " }
                return [
                    #"<a href="\#(Self.path)/\#(person.id)">\#(person.name)</a>"#, "\(person.handle)",
                    "\(roles)", person.standing,
                ]
            }
            return .table(
                [Words.name, Words.email, Self.rolesLabel, Phrase(en: "State", es: "Estado", pt: "Situação")],
                rows: rows)
        }
        return Page(
            Role.owner.home.title, tabs: viewer.tabs,
            body: "\(HTML.row([.button(Self.inviteTitle, to: Self.path + "/invite")]))\(table)")
    }

    private func invitation(_ visit: Visit) async throws -> Page {
        let viewer = try visit.account
        let form = HTML.form(
            Self.path + "/invite",
            submit: Phrase(en: "Send the invitation", es: "Enviar la invitación", pt: "Enviar o convite"),
            Field("name", Words.name).text(), Field("email", Words.email).text(kind: .email),
            Words.languageField(visit.language), try await roleBoxes(for: viewer, checked: []))
        return Page(Self.inviteTitle, tabs: viewer.tabs, body: .card(nil, form))
    }

    private func invite(_ visit: Visit) async throws -> Redirect {
        let form = visit.form
        let (name, email, roles) = (try form.text("name"), try form.address("email"), Set(form.all("roles")))
        guard !roles.isEmpty else {
            throw Mistake(
                Phrase(en: "Choose at least one.", es: "Elige al menos uno.", pt: "Escolha pelo menos um."),
                field: "roles")
        }
        let language = try form.choice("language", of: Language.self)
        let outcome = try await accounts.invite(email, name: name, language: language, roles: roles, by: visit.actor)
        return Redirect(Self.path, saying: outcome.link == nil ? Words.saved : linkNews)
    }

    private func person(_ visit: Visit) async throws -> Page {
        let (viewer, person) = (try visit.account, try await subject(of: visit))
        let here = "\(Self.path)/\(person.id)"
        let roles = HTML.form(
            here, submit: Words.save, try await roleBoxes(for: viewer, checked: Set(person.roles.map(\.id))))
        let sure = Phrase(en: "Are you sure?", es: "¿Lo confirmas?", pt: "Tem certeza?")
        let link = Phrase(en: "Mail a password link", es: "Enviar enlace de contraseña", pt: "Enviar link de senha")
        let ruled = try await accounts.database.read { try $0.ruleRoles(of: person.id) }
        let badges: [HTML] = person.roles.filter { ruled.contains($0.id) && viewer.manages($0) }.map {
            " \(HTML.badge($0.title))"
        }
        let note: HTML = badges.isEmpty ? "" : "<p>\(SignOnWords.byRule)\(badges)</p>"
        let actions: [HTML] = [
            person.isOutsideOnly ? "" : .form(here + "/link", submit: link, style: .quiet),
            .form(
                here + "/sign-out",
                submit: Phrase(
                    en: "End sign-ins and tokens", es: "Cerrar sesiones y tokens", pt: "Encerrar sessões e tokens"),
                style: .quiet, confirm: sure),
            person.usesCodes ? .form(here + "/codes-off", submit: CodePages.turnOff, style: .quiet, confirm: sure) : "",
            .form(
                here + "/remove",
                submit: Phrase(en: "Remove the account", es: "Eliminar la cuenta", pt: "Remover a conta"),
                style: .danger, confirm: sure),
        ]
        let body: HTML = """
            <p>\(person.handle) \(person.standing)</p>\(HTML.card(nil, "\(note)\(roles)"))\
            \(if: viewer.holds(.owner), .card(Phrase(en: "Access", es: "Acceso", pt: "Acesso"), .row(actions)))
            """
        return Page(Phrase(verbatim: person.name), tabs: viewer.tabs, body: body)
    }

    private func setRoles(_ visit: Visit) async throws -> Redirect {
        try await accounts.setRoles(Set(visit.form.all("roles")), of: subject(of: visit).id, by: visit.actor)
        return Redirect(Self.path, saying: Words.saved)
    }

    private func act(_ visit: Visit) async throws -> Redirect {
        let (id, actor) = (try await subject(of: visit).id, try visit.actor)
        switch visit.parameter("action") {
        case "link":
            try await accounts.sendPasswordLink(to: id, by: actor)
            return Redirect(Self.path, saying: linkNews)
        case "sign-out": try await accounts.endAccess(of: id, by: actor)
        case "codes-off": try await accounts.turnOffCodes(of: id, by: actor)
        case "remove": try await accounts.remove(id, by: actor)
        default: throw Mistake.notFound
        }
        return Redirect(Self.path, saying: Words.done)
    }

    private func subject(of visit: Visit) async throws -> Account {
        let person = try await accounts.database.read { try $0.account(visit.parameter("id")) }
        guard let person, try visit.account.sees(person) else { throw Mistake.notFound }
        return person
    }

    private func roleBoxes(for viewer: Account, checked: Set<String>) async throws -> HTML {
        let roles = try await accounts.roles().filter(viewer.manages)
        return Field("roles", Self.rolesLabel).checkboxes(roles.map { ($0.id, $0.title) }, checked: checked)
    }

    private var linkNews: Phrase {
        guard accounts.outbox.server == nil else {
            return Phrase(
                en: "The link is on its way by mail.", es: "El enlace va en camino por correo.",
                pt: "O link está a caminho por e-mail.")
        }
        return Phrase(
            en: "No mail server is set, so an accounts administrator must pass the link on from Waiting mail.",
            es:
                "No hay servidor de correo: quien administra las cuentas debe entregar el enlace desde Correo en espera.",
            pt: "Não há servidor de e-mail: quem administra as contas deve repassar o link em E-mails em espera.")
    }
}

extension Account {
    fileprivate func sees(_ other: Account) -> Bool { holds(.owner) || other.roles.contains(where: manages) }

    fileprivate var standing: HTML {
        if identity != nil, !usesCodes { return .badge(SignOnWords.title, .good) }
        guard isActive else {
            return .badge(Phrase(en: "Invited", es: "Invitación enviada", pt: "Convite enviado"), .warn)
        }
        return .badge(usesCodes ? CodePages.title : Phrase(en: "Active", es: "Activa", pt: "Ativa"), .good)
    }
}
