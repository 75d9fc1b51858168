import CercaBase
import CercaFuzzKit
import CercaHTTPServer
import CercaHTTPTypes

/// Makes a request for every route, as real as it can: by following links and filling in forms, as each caller.
struct Crawl {
    private let host: SampleHost
    private var requests: [String: String] = [:]

    static func requests(to host: SampleHost) async throws -> [[UInt8]] {
        var crawl = Crawl(host: host)
        for caller in host.callers.indices { try await crawl.browse(as: caller) }
        for route in host.routes.all { try await crawl.guess(route) }
        return crawl.requests.sorted { $0.key < $1.key }.map(\.value.bytes)
    }

    private mutating func browse(as caller: Int) async throws {
        var (waiting, seen) = (["/", "/account"], Set<String>())
        while let link = waiting.popLast() {
            guard let kind = kind("GET", link), seen.insert(kind).inserted else { continue }
            let request = "\(caller) GET \(link)\nAccept: text/html\n\n"
            let response = try await host.answer(request.bytes)
            if let next = response.headers["Location"] { waiting.append(next) }
            guard response.status == .ok else { continue }
            keep(request, as: kind)
            let page = response.bodyBytes[...]
            waiting += page.texts(between: #"href=""#, and: #"""#).map { String($0.text.prefix { $0 != "#" }) }
                .map { $0.replacing("&amp;", with: "&") }
            for form in page.texts(between: "<form", and: "</form>") { submit(form, as: caller) }
        }
    }

    private mutating func submit(_ form: ArraySlice<UInt8>, as caller: Int) {
        guard let action = form.attribute("action") else { return }
        var fields = Form()
        var (parts, hasFile) = ("", false)
        for control in form.texts(between: "<", and: ">") {
            guard let name = control.attribute("name"), name != "form_token", fields[name] == nil else { continue }
            let type = control.attribute("type")
            let rest = form[control.startIndex...]
            let given = (control.starts(with: "select".utf8) ? rest : control).attribute("value") ?? ""
            let value = given.isEmpty ? Self.sample(of: type) : given
            fields[name] = value
            hasFile = hasFile || type == "file"
            let filename = type == "file" ? #"; filename="a.csv""# : ""
            parts += "--B\r\nContent-Disposition: form-data; name=\"\(name)\"\(filename)\r\n\r\n\(value)\r\n"
        }
        if form.attribute("method") != "post" {
            let link = fields.url(at: action)
            return keep("\(caller) GET \(link)\nAccept: text/html\n\n", as: kind("GET", link))
        }
        let content =
            hasFile
            ? "multipart/form-data; boundary=B\n\n\(parts)--B--"
            : "application/x-www-form-urlencoded\n\n\(fields.url(at: "").dropFirst())"
        keep("\(caller) POST \(action)\nAccept: text/html\nContent-Type: \(content)", as: kind("POST", action))
    }

    /// For a route that no page leads to, the first caller who is let in.
    private mutating func guess(_ route: Routes.Route) async throws {
        let kind = "\(route.method) \(route.pattern)"
        guard requests[kind] == nil else { return }
        let path = route.pattern.split(separator: "/").map { $0.hasPrefix(":") ? "1" : $0 }.joined(separator: "/")
        for caller in host.callers.indices.reversed() {
            let request = "\(caller) \(route.method) /\(path)\n\n\(route.method == "POST" ? "{}" : "")"
            requests[kind] = request
            if try await ![401, 403].contains(host.answer(request.bytes).status.code) { return }
        }
    }

    /// The route, and the names in the query.
    private func kind(_ method: String, _ target: String) -> String? {
        let names = target.drop { $0 != "?" }.split(separator: "&").map { $0.prefix { $0 != "=" } }
        return (try? host.route(method, target)).map { "\(method) \($0.route.pattern)\(names.joined())" }
    }

    private mutating func keep(_ request: String, as kind: String?) {
        if let kind, requests[kind] == nil { requests[kind] = request }
    }

    private static func sample(of type: String?) -> String {
        let today = SystemClock().now.day
        return switch type {
        case "date": "\(today)"
        case "datetime-local": "\(today)T00:30"
        case "time": "00:30"
        case "email": "a@a.example"
        case "url": "https://a.example/a"
        case "file": "id,name,mail,date\n1,Ana,a@a.example,\(today)\n"
        default: "1"
        }
    }
}

extension ArraySlice<UInt8> {
    fileprivate func texts(between opening: String, and closing: String) -> [ArraySlice<UInt8>] {
        var (rest, found) = (self, [ArraySlice<UInt8>]())
        while let start = rest.find(opening.bytes)?.upperBound, let end = rest[start...].find(closing.bytes) {
            found.append(rest[start..<end.lowerBound])
            rest = rest[end.upperBound...]
        }
        return found
    }

    fileprivate func attribute(_ name: String) -> String? {
        guard let start = find(" \(name)=\"".bytes)?.upperBound else { return nil }
        return self[start...].prefix { $0 != UInt8(ascii: "\"") }.text.replacing("&amp;", with: "&")
    }
}
