/// Who may call a route. Every route states it, and a test holds the service to what is stated.
package enum Audience: Hashable, Sendable {
    case anyone
    /// Whoever shows a code, a certificate or an API key, which the handler checks.
    case credentialHolders
    /// Whoever can open the socket.
    case socketOwner
    /// Anyone who is signed in. This case and those below are enforced by the routes of Accounts, which alone use them.
    case signedIn
    /// An administrator of any service.
    case administrators
    /// The holders of any of these roles, each named as `service:role`.
    case roles(Set<String>)
}
