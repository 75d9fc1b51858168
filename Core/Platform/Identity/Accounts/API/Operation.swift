/// What an OpenAPI description says of one route.
package struct Operation: Sendable {
    /// A request's or a reply's body.
    package enum Body: Sendable {
        case json(any (Decodable & Sendable).Type)
        /// Anything else, by its media type.
        case bytes(String)
    }

    package let method: String
    package let pattern: String
    let summary: String
    let access: Access
    /// Each name that the query may hold, and what it means.
    let query: [String: String]
    let request: Body?
    let reply: Body
}

/// The reply of a call that has nothing to say but that it succeeded.
package struct Done: Codable, Sendable {
    package init() {}
}
