import CercaBase

/// The fields of a query or of a form that a browser sent.
package struct Form: Sendable {
    package struct File: Sendable {
        /// As the sender named it. It is text to show, never a path.
        package let name: String
        package let bytes: ArraySlice<UInt8>
    }

    package static let fieldLimit = 1000

    package private(set) var fields: [(name: String, value: String)] = []
    package private(set) var files: [String: File] = [:]

    package init(_ fields: KeyValuePairs<String, String> = [:]) {
        self.fields = fields.map { ($0, $1) }
    }

    /// Reads `a=1&b=2`.
    package init(encoded bytes: some Collection<UInt8>) throws(Failure) {
        let spaced = Array(bytes).map { $0 == UInt8(ascii: "+") ? UInt8(ascii: " ") : $0 }
        for plain in spaced.split(separator: UInt8(ascii: "&"), maxSplits: Self.fieldLimit) {
            let name = plain.prefix { $0 != UInt8(ascii: "=") }
            try add(String(percentEncoded: name), String(percentEncoded: plain.dropFirst(name.count + 1)))
        }
    }

    /// Reads `multipart/form-data`. A file field that was left empty is left out.
    package init(multipart body: [UInt8], boundary: String) throws(Failure) {
        let (mark, broken) = (Array("\r\n--\(boundary)".utf8), Failure("the form's parts are cut short or malformed"))
        guard var start = body[...].find(Array(mark.dropFirst(2)))?.upperBound else { throw broken }
        for _ in 0...Self.fieldLimit {
            if body[start...].starts(with: "--".utf8) { return }
            guard let end = body[start...].find(mark),
                let gap = body[start..<end.lowerBound].find(Array("\r\n\r\n".utf8)),
                gap.lowerBound - start < 8192
            else { throw broken }
            let (head, content) = (body[start..<gap.lowerBound].text, body[gap.upperBound..<end.lowerBound])
            guard !head.utf8.contains(0), let name = Self.parameter("name", in: head) else { throw broken }
            if let filename = Self.parameter("filename", in: head) {
                if !filename.isEmpty || !content.isEmpty { files[name] = File(name: filename, bytes: content) }
            } else {
                try add(name, String(validating: content, as: UTF8.self))
            }
            start = end.upperBound
        }
        throw Self.tooMany
    }

    /// The first value, or nil. Setting replaces them all.
    package subscript(name: String) -> String? {
        get { fields.first { $0.name == name }?.value }
        set { fields = fields.filter { $0.name != name } + (newValue.map { [(name, $0)] } ?? []) }
    }

    package func all(_ name: String) -> [String] { fields.filter { $0.name == name }.map(\.value) }

    /// The path with these fields as its query.
    package func url(at path: String) -> String {
        let query = fields.map { "\($0.name.percentEncoded)=\($0.value.percentEncoded)" }.joined(separator: "&")
        return query.isEmpty ? path : "\(path)?\(query)"
    }

    private static let tooMany = Failure("the form has more than the limit of \(fieldLimit) fields")

    private mutating func add(_ name: String?, _ value: String?) throws(Failure) {
        // No store takes a NUL in text.
        guard let name, let value, !name.utf8.contains(0), !value.utf8.contains(0) else {
            throw Failure("a field is not UTF-8 text")
        }
        guard fields.count < Self.fieldLimit else { throw Self.tooMany }
        fields.append((name, value))
    }

    /// Browsers escape a quotation mark as `%22`, so the value ends at the next one.
    private static func parameter(_ name: String, in head: String) -> String? {
        head.firstRange(of: "; \(name)=\"").map { String(head[$0.upperBound...].prefix { $0 != "\"" }) }
    }
}
