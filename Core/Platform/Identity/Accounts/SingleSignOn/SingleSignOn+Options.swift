import CercaBase
import CercaCommands
import CercaHTTPClient

extension SingleSignOn {
    private enum Kind: String, CaseIterable, Sendable {
        case oauth, cas2, cas3
    }

    private static let kind = Option<Kind?>(
        "sso-protocol", .choice, "How to speak to the single sign-on server. Default: there is none."
    ).setting
    private static let base = Option(
        "sso-url", ValueKind("URL") { text throws(Failure) in try ServerURL(text) },
        "Its address, under which Apereo CAS's paths are assumed."
    ).setting
    private static let loginURL = endpoint("login", "Where browsers sign in")
    private static let tokenURL = endpoint("token", "OAuth: where a code is exchanged")
    private static let profileURL = endpoint("profile", "OAuth: where the profile is read")
    private static let validateURL = endpoint("validate", "CAS: where a ticket is validated")
    private static let logoutURL = endpoint("logout", "Where browsers sign out")
    private static let clientID = Option("sso-client-id", .text("ID"), "OAuth: this site's client id.").setting
    private static let clientSecret = Option(
        "sso-client-secret", .text("SECRET"), "OAuth: its secret. Give it in the config file."
    ).setting
    private static let scope = Option("sso-scope", .text("SCOPE"), "OAuth: the scope to ask for, if any.").setting
    private static let tokenRequest = Option(
        "sso-token-request", .choice, default: OAuthServer.TokenRequest.form, "OAuth: where the token call's fields go."
    ).setting
    private static let profileRequest = Option(
        "sso-profile-request", .choice, default: OAuthServer.ProfileRequest.header,
        "OAuth: where the profile call's token goes."
    ).setting
    private static let format = Option(
        "sso-cas-format", .choice, default: CASServer.Format.xml, "CAS: the format to ask for."
    ).setting
    private static let ignoresLogout = Option(
        switch: "sso-ignore-logout", "CAS: keep a sign-in when the server says that its own has ended."
    ).setting
    private static let certificates = Option(
        "sso-certificate-file", .text("PEM"), "Certificate authorities to trust for it in place of the system's."
    ).setting
    private static let title = Option("sso-name", .text("NAME"), "What the sign-in button calls it.").setting
    private static let idNames = Option(
        "sso-id-attributes", .names, "Attributes that hold a lasting id. Default: the server's own id."
    ).setting
    private static let nameNames = Option(
        "sso-name-attributes", .names, default: ["displayName", "cn", "name"], "Attributes that hold the name."
    ).setting
    private static let mailNames = Option(
        "sso-mail-attributes", .names, default: ["mail", "email"], "Attributes that hold the mail address."
    ).setting
    private static let enrolmentNames = Option(
        "sso-enrolment-attributes", .names, "Attributes that hold the enrolment or staff number."
    ).setting
    private static let mailDomains = Option(
        "sso-mail-domains", .names, "Domains in which people cannot choose their own address; * for all, or none."
    ).setting
    private static let roleRules = Option(
        "sso-roles", ValueKind("RULES") { text throws(Failure) in try RoleRules(text) },
        "Roles by attribute, as in \"campus:door-staff if unit=security; campus:member if kind=*\"."
    ).setting
    private static let keeping = Option(
        "sso-retention", .duration(.days(30) ... .days(3650)), default: .days(365),
        "How long an account with no password is kept after its last single sign-on."
    ).setting

    package static let options: [OptionSpec] = [
        kind.spec, base.spec, title.spec, loginURL.spec, tokenURL.spec, profileURL.spec, validateURL.spec,
        logoutURL.spec, clientID.spec, clientSecret.spec, scope.spec, tokenRequest.spec, profileRequest.spec,
        format.spec, ignoresLogout.spec, certificates.spec, idNames.spec, nameNames.spec, mailNames.spec,
        enrolmentNames.spec, mailDomains.spec, roleRules.spec, keeping.spec,
    ]

    /// Nil when none is configured.
    package static func configured(by invocation: Invocation, logger: Logger) throws -> SingleSignOn? {
        guard let kind = try invocation[kind] else {
            guard try invocation[base] == nil, try invocation[loginURL] == nil else {
                throw Failure("single sign-on needs --sso-protocol: oauth, cas2 or cas3")
            }
            return nil
        }
        let server = try server(kind, invocation)
        guard let domains = try invocation[mailDomains] else {
            throw Failure(
                "single sign-on needs --sso-mail-domains: the domains in which people cannot choose their own "
                    + "address, * if that is true of all, or none")
        }
        let attributes = try AttributeMap(
            id: invocation[idNames] ?? [], name: invocation[nameNames], mail: invocation[mailNames],
            enrolment: invocation[enrolmentNames] ?? [],
            mailDomains: domains.filter { $0 != "none" }.map { String($0.trimmingPrefix("@")) })
        let ignores = try invocation[ignoresLogout]
        return try SingleSignOn(
            server: server, logout: find(logoutURL, "logout", invocation), followsLogout: kind != .oauth && !ignores,
            name: invocation[title], attributes: attributes, rules: invocation[roleRules] ?? RoleRules(),
            retention: invocation[keeping], http: HTTPClient(certificateFile: invocation[certificates]), logger: logger)
    }

    private static func server(_ kind: Kind, _ invocation: Invocation) throws -> Server {
        func require(_ option: Option<Endpoint?>, _ path: String) throws -> Endpoint {
            if let endpoint = try find(option, path, invocation) { return endpoint }
            throw Failure("--sso-protocol \(kind.rawValue) needs --sso-url or --\(option.spec.name)")
        }
        guard kind == .oauth else {
            let path = kind == .cas3 ? "p3/serviceValidate" : "serviceValidate"
            return try .cas(
                CASServer(
                    login: require(loginURL, "login"), validation: require(validateURL, path),
                    format: invocation[format]))
        }
        guard let id = try invocation[clientID] else { throw Failure("--sso-protocol oauth needs --sso-client-id") }
        return try .oauth(
            OAuthServer(
                login: require(loginURL, "oauth2.0/authorize"), token: require(tokenURL, "oauth2.0/accessToken"),
                profile: require(profileURL, "oauth2.0/profile"), clientID: id, clientSecret: invocation[clientSecret],
                scope: invocation[scope], tokenRequest: invocation[tokenRequest],
                profileRequest: invocation[profileRequest]))
    }

    private static func find(_ option: Option<Endpoint?>, _ path: String, _ invocation: Invocation) throws -> Endpoint?
    {
        if let given = try invocation[option] { return given }
        return try invocation[base].map { try Endpoint("\($0)/\(path)") }
    }

    private static func endpoint(_ name: String, _ help: String) -> Option<Endpoint?> {
        let kind = ValueKind<Endpoint>("URL") { text throws(Failure) in try Endpoint(text) }
        return Option("sso-\(name)-url", kind, "\(help), if not at the usual path.").setting
    }
}

extension ValueKind<[String]> {
    fileprivate static let names = ValueKind(
        "LIST", rule: "names with commas between", show: { $0.joined(separator: ",") },
        parse: { text in
            let names = text.split { $0 == "," || $0.isWhitespace }.map(String.init)
            return names.isEmpty ? nil : names
        })
}
