import CercaAccounts
import CercaHTTPTypes
import CercaPages
import CercaText

/// Where administrators list packages.
struct PackageDesk {
    private static let platform = Phrase(en: "Platform", es: "Plataforma", pt: "Plataforma")

    let packages: Packages

    func add(to routes: inout SiteRoutes) {
        routes.form(Desk.downloads.pattern, as: .portalAdministrators, show: page) { visit in
            let form = visit.form
            let package = try AppPackage(
                platform: form.choice("platform", of: AppPackage.Platform.self),
                version: form.text("version", limit: AppPackage.versionLimit),
                url: form.text("url", limit: AppPackage.urlLimit), sha256: form.optionalText("sha256"))
            try await packages.add(package, by: visit.actor)
            return Redirect(Desk.downloads.path, saying: Words.saved)
        }
        routes.post(Desk.downloads.pattern + "/remove", as: .portalAdministrators) { visit in
            try await packages.remove(url: visit.form["url"] ?? "", by: visit.actor)
            return Redirect(Desk.downloads.path, saying: Words.done)
        }
    }

    private func page(_ visit: Visit) async throws -> Page {
        let remove = Phrase(en: "Remove", es: "Quitar", pt: "Remover")
        let rows: [[HTML]] = try await packages.all().map { package in
            [
                "\(package.platform.title)", "\(package.version)", "<code>\(package.url)</code>",
                .form(Desk.downloads.path + "/remove", submit: remove, style: .danger, .hidden("url", package.url)),
            ]
        }
        let lead = Phrase(
            en:
                "Host the files elsewhere, and list them here. An iPhone package opens the registration form, which mails the newest link.",
            es:
                "Aloja los archivos en otro lugar y anúncialos aquí. Un paquete de iPhone abre el formulario de registro, que envía el enlace más reciente.",
            pt:
                "Hospede os arquivos em outro lugar e liste-os aqui. Um pacote de iPhone abre o formulário de cadastro, que envia o link mais recente."
        )
        let table = HTML.table([Self.platform, DownloadWords.version, DownloadWords.address, Words.action], rows: rows)
        return try .desk(Desk.downloads.title, lead: lead, for: visit, body: "\(if: !rows.isEmpty, table)\(newPackage)")
    }

    private var newPackage: HTML {
        let hint = Phrase(
            en: "Needed for Linux. Leave it empty for a link to an app store.",
            es: "Obligatorio para Linux. Déjalo vacío si el enlace es de una tienda de apps.",
            pt: "Obrigatório para Linux. Deixe vazio se o link for de uma loja de apps.")
        let form = HTML.form(
            Desk.downloads.path, submit: Phrase(en: "Add", es: "Agregar", pt: "Adicionar"),
            Field("platform", Self.platform).select(
                AppPackage.Platform.allCases.map { ($0.rawValue, Phrase(verbatim: $0.title)) }),
            Field("version", DownloadWords.version).text(), Field("url", DownloadWords.address).text(kind: .url),
            Field("sha256", Phrase(verbatim: "SHA-256"), hint: hint, isOptional: true).text())
        return .card(Phrase(en: "New package", es: "Nuevo paquete", pt: "Novo pacote"), form)
    }
}
