import CercaBase
import CercaLibExpat

/// Reads XML as a stream of events. It refuses a document type declaration, so no entity is fetched or expanded.
package final class XMLReader {
    package static let depthLimit = 100
    /// The most bytes in one tag, comment or run of text.
    package static let tokenLimit = 1 << 22

    private let name: String
    private let source: () throws(Failure) -> [UInt8]?
    private let parser: XML_Parser
    private var events: ArraySlice<XMLEvent> = []
    private var text: [UInt8] = []
    private var depth = 0
    private var bytesSinceTag = 0
    private var isFinished = false
    private var failure: Failure?

    /// `source` gives the next chunk of bytes, or nil at the end. Messages call the document `name`.
    package init(name: String, source: @escaping () throws(Failure) -> [UInt8]?) throws(Failure) {
        guard let parser = XML_ParserCreate(nil) else { throw Failure("there is no memory left to read \(name)") }
        self.name = name
        self.source = source
        self.parser = parser
        XML_SetUserData(parser, Unmanaged.passUnretained(self).toOpaque())
        XML_SetStartElementHandler(parser) { reader(at: $0)?.startElement($1, attributes: $2) }
        XML_SetEndElementHandler(parser) { reader(at: $0)?.endElement($1) }
        XML_SetCharacterDataHandler(parser) { context, bytes, count in
            reader(at: context)?.text += UnsafeRawBufferPointer(start: bytes, count: Int(count))
        }
        XML_SetStartDoctypeDeclHandler(parser) { context, _, _, _, _ in
            reader(at: context)?.stop("a DOCTYPE declaration is not accepted; remove it")
        }
    }

    deinit {
        XML_ParserFree(parser)
    }

    /// The next event, or nil after the end of a well-formed document.
    package func next() throws(Failure) -> XMLEvent? {
        while events.isEmpty {
            if let failure { throw failure }
            if isFinished { return nil }
            events = []
            parse(try source())
        }
        return events.popFirst()
    }

    private func parse(_ chunk: [UInt8]?) {
        isFinished = chunk == nil
        guard let count = Int32(exactly: chunk?.count ?? 0) else { return stop("it is too large to read in one piece") }
        bytesSinceTag += Int(count)
        let status = (chunk ?? []).withUnsafeBytes { bytes in
            XML_Parse(parser, bytes.baseAddress?.assumingMemoryBound(to: CChar.self), count, isFinished ? 1 : 0)
        }
        if status != XML_STATUS_OK {
            stop("the XML is not valid: \(String(cString: XML_ErrorString(XML_GetErrorCode(parser))))")
        } else if bytesSinceTag > Self.tokenLimit {
            stop("a tag or a text is longer than the limit of \(Self.tokenLimit.grouped) bytes")
        }
    }

    private func startElement(_ name: UnsafePointer<CChar>?, attributes: UnsafeMutablePointer<UnsafePointer<CChar>?>?) {
        depth += 1
        guard depth <= Self.depthLimit else { return stop("elements nest deeper than the limit of \(Self.depthLimit)") }
        var values: [String: String] = [:]
        var pair = attributes
        while let key = pair?[0], let value = pair?[1] {
            values[localName(key)] = String(cString: value)
            pair = pair?.advanced(by: 2)
        }
        if let name { append(.start(localName(name), attributes: values)) }
    }

    private func endElement(_ name: UnsafePointer<CChar>?) {
        depth -= 1
        if let name { append(.end(localName(name))) }
    }

    private func append(_ tag: XMLEvent) {
        guard failure == nil else { return }
        if !text.isEmpty { events.append(.text(text.text)) }
        events.append(tag)
        text.removeAll(keepingCapacity: true)
        bytesSinceTag = 0
    }

    private func stop(_ reason: String) {
        failure = failure ?? Failure("\(name), line \(XML_GetCurrentLineNumber(parser)): \(reason)")
        XML_StopParser(parser, 0)
    }
}

private func reader(at context: UnsafeMutableRawPointer?) -> XMLReader? {
    context.map { Unmanaged<XMLReader>.fromOpaque($0).takeUnretainedValue() }
}

private func localName(_ qualifiedName: UnsafePointer<CChar>) -> String {
    let name = String(cString: qualifiedName)
    guard let colon = name.utf8.lastIndex(of: UInt8(ascii: ":")) else { return name }
    return name.utf8[colon...].dropFirst().text
}
