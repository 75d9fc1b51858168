import CercaHTTPServer

/// Scripts, styles and pictures, served under one path with addresses that change when they do.
package struct AssetFolder: Sendable {
    private static let types = [
        "css": "text/css; charset=utf-8", "js": "text/javascript; charset=utf-8", "json": "application/json",
        "svg": "image/svg+xml", "png": "image/png", "jpg": "image/jpeg", "jpeg": "image/jpeg", "webp": "image/webp",
        "csv": "text/csv; charset=utf-8", "txt": "text/plain; charset=utf-8", "pem": "application/x-pem-file",
    ]

    private let path: String
    private let files: [String: Content]

    /// `path` has no slash at either end.
    package init(_ files: [String: [UInt8]], at path: String) {
        self.path = path
        self.files = Dictionary(
            uniqueKeysWithValues: files.map { ($0, Content($1, type: Self.type(of: $0), caching: "max-age=86400")) })
    }

    package func url(_ name: String) -> String { "/\(path)/\(name)?v=\(files[name]?.version ?? "")" }

    package var routes: Routes {
        var routes = Routes()
        routes.get("\(path)/:file", as: .anyone) { request in
            guard let file = files[request.parameter("file")] else {
                throw Problem(.notFound, "There is no such file.")
            }
            return file.response(to: request)
        }
        return routes
    }

    static func type(of name: String) -> String {
        types[name.split(separator: ".").last?.lowercased() ?? ""] ?? "application/octet-stream"
    }
}
