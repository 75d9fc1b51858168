import CercaBase

/// What the sign-on server says of someone.
struct Assertion: Sendable {
    let id: String
    let attributes: [String: [String]]

    /// The values of these attributes, in that order, without blank ones. Names match in any case, as LDAP's do.
    func values(of names: [String]) -> [String] {
        let sorted = attributes.sorted { $0.key < $1.key }
        let values = names.flatMap { name in sorted.filter { $0.key.lowercased() == name.lowercased() }.flatMap(\.value)
        }
        return values.map(\.trimmed).filter { !$0.isEmpty }
    }
}

/// A sign-on server's "no". It holds the error's code and nothing else of the reply, which may quote a secret.
struct ServerRefusal: Error, CustomStringConvertible {
    let call: String
    let code: String

    init(of call: String, code: String?) {
        let code = code?.trimmed ?? ""
        let isPlain = (1...40).contains(code.count) && code.allSatisfy { $0.isASCII && ($0.isLetter || $0 == "_") }
        self.call = call
        self.code = isPlain ? code : "no known code"
    }

    var description: String { "the \(call) call was refused: \(code)" }
}
