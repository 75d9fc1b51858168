/// One step through an XML document. Names come without their namespace prefix.
package enum XMLEvent: Hashable, Sendable {
    case start(String, attributes: [String: String])
    /// All the text between two tags.
    case text(String)
    case end(String)
}
