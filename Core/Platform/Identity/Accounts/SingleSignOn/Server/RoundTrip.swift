/// What both legs of one visit to the sign-on server must agree on.
struct RoundTrip: Sendable {
    let callback: String
    let state: String
    /// PKCE's secret, which never passes through the browser.
    let verifier: String
    /// Whether the server should ask for the password even of someone who is signed in there.
    let demandsPassword: Bool
}
