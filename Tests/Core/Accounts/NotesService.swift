import CercaAccounts
import CercaCommands
import CercaHTTPServer
import CercaJobs
import CercaPages
import CercaServiceHost
import CercaStorage
import CercaSupport
import CercaText

/// The least service that has roles and pages.
struct NotesService: Service {
    private static let home = Link(Phrase(verbatim: "Notes"), "/notes")
    static let writer = Role("writer", in: name, title: Phrase(verbatim: "Writer"), home: home)
    static let chief = Role("chief", in: name, title: Phrase(verbatim: "Chief"), home: home, administers: true)

    static let name = "notes"
    static let summary = ""
    static let migrations: [Migration] = []
    static let options: [OptionSpec] = []
    static let commands: [Command] = []
    static let roles = [writer, chief]

    let routes = Routes()
    let jobs: [Job] = []

    init(_ context: ServiceContext, invocation: Invocation) {}

    func examine() -> [Finding] { [] }

    func addPages(to routes: inout SiteRoutes) {
        routes.get("notes", as: .roles([Self.writer])) { _ in Response.text("notes") }
        routes.post("notes", as: .roles([Self.writer]), bodyLimit: 8 << 20) { visit in
            Response.text("\(visit.form["title"] ?? "") \(visit.form.files["file"]?.bytes.count ?? 0)")
        }
    }
}

extension SiteFixture {
    static let password = "correct horse battery"

    /// Signed in, and with a password.
    func member(_ role: Role, _ email: String = "ana@example.org") async throws -> Visitor {
        guard let account = try await visitor(role, email: email).account else { return stranger() }
        try await accounts.setPassword(Password(new: Self.password), of: account.id, by: .operatorShell)
        let visitor = stranger()
        try await visitor.signIn(email)
        return visitor
    }

    /// The links in the mail that waits, newest first.
    func mailedLinks() async throws -> [String] {
        try await accounts.outbox.waiting().compactMap { $0.mail.text.firstMatch(of: /http\S+/).map { String($0.0) } }
    }
}

extension Visitor {
    @discardableResult
    func signIn(_ email: String = "ana@example.org", _ password: String = SiteFixture.password, next: String = "")
        async throws -> Int
    {
        try await post("/account/sign-in", ["email": email, "password": password, "next": next]).status.code
    }

    var isSignedIn: Bool { get async throws { try await get("/account").status == .ok } }
}
