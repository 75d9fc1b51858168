import CercaAccounts
import CercaBase
import CercaPages
import CercaText

struct DownloadPage {
    let packages: Packages
    let joinDetails: @Sendable () -> JoinDetails?

    func show(_ visit: Visit) async throws -> Page {
        let all = try await packages.all()
        let listed = AppPackage.Platform.allCases.flatMap { platform in
            all.filter { $0.platform == platform }.prefix(platform == .ios ? 1 : Packages.limit)
        }
        let body: HTML = """
            <div class="prose">\(HTML.requirements)\
            \(listed.isEmpty ? HTML.empty(DownloadWords.none) : "\(listed.map(card))")\(joinDetails().map(joining))</div>
            """
        return .published(Places.downloads.title, lead: DownloadWords.lead, body: body)
    }

    private func card(_ package: AppPackage) -> HTML {
        let isMailed = package.platform == .ios
        let button: HTML =
            isMailed
            ? .button(RegistrationWords.title, to: RegistrationForm.path)
            : .button(DownloadWords.download(for: package.platform), to: package.url)
        return """
            <section class="card package"><div class="heading">\
            \(Illustration.icon(package.platform == .linux ? .laptop : .phone))\
            <div><h2>\(package.platform.title)</h2><p class="muted">\(DownloadWords.version) \(package.version)</p></div>\
            \(button)</div>\(isMailed ? "<p>\(DownloadWords.byMail)</p>" : checking(package))</section>
            """
    }

    private func checking(_ package: AppPackage) -> HTML? {
        guard let sum = package.sha256 else { return nil }
        let command = "echo '\(sum)  \(package.fileName ?? "FILE")' | sha256sum --check"
        return """
            <p>\(package.fileName.map { "<strong>\($0)</strong><br>" as HTML })SHA-256: <code>\(sum)</code></p>\
            <details><summary>\(DownloadWords.howToCheck)</summary><p>\(DownloadWords.checking)</p>\
            <pre>\(command)</pre>\(HTML.copyButton(command))</details>
            """
    }

    private func joining(_ details: JoinDetails) -> HTML {
        .card(
            DownloadWords.join,
            """
            <p>\(DownloadWords.joining)</p><dl><dt>\(DownloadWords.address)</dt><dd><code>\(details.url)</code></dd>\
            <dt>\(DownloadWords.fingerprint)</dt><dd><code>\(details.fingerprint)</code></dd></dl>\
            <p>\(DownloadWords.byCommand)</p><pre>\(details.command)</pre>\(HTML.row([.copyButton(details.command)]))\
            <p class="muted">\(DownloadWords.compare)</p>
            """)
    }
}
