import CercaBase
import CercaCommands
import CercaText
import Glibc

/// How the operator wants every page to look.
package struct Brand: Sendable {
    package var name = "Cerca"
    package var hotline: String?
    /// For a browser that asks for none of the three.
    package var language = Language.fallback
    package private(set) var colour = "#65489a"
    /// The file's ending, and its contents.
    var logo: (kind: String, bytes: [UInt8])?

    package init() {}
}

extension Brand {
    private static let nameOption = Option("site-name", .text("NAME"), default: Brand().name, "The name on every page.")
        .setting
    private static let logoOption = Option("site-logo", .logo, "An SVG, PNG, JPEG or WebP file of up to 1 MB.").setting
    private static let colourOption = Option("site-colour", .colour, default: Brand().colour, "The main colour.")
        .setting
    private static let hotlineOption = Option("hotline", .text("PHONE"), "A number to call, shown on every page.")
        .setting
    private static let languageOption = Option(
        "fallback-language", .choice, default: Brand().language, "For browsers that ask for none of the three."
    ).setting

    package static let options = [
        nameOption.spec, logoOption.spec, colourOption.spec, hotlineOption.spec, languageOption.spec,
    ]

    package init(_ invocation: Invocation) throws {
        name = try invocation[Self.nameOption]
        logo = try invocation[Self.logoOption]
        colour = try invocation[Self.colourOption]
        hotline = try invocation[Self.hotlineOption]
        language = try invocation[Self.languageOption]
    }
}

extension ValueKind<String> {
    /// White text is set on it, so it must give WCAG's contrast of 4.5.
    fileprivate static let colour = ValueKind("#RRGGBB") { text throws(Failure) in
        guard let channels = [UInt8](hex: text.dropFirst(text.hasPrefix("#") ? 1 : 0)), channels.count == 3 else {
            throw Failure("it must be a colour such as #65489a, not \(text.quoted)")
        }
        let linear = channels.map { Double($0) / 255 }.map {
            $0 <= 0.04045 ? $0 / 12.92 : pow(($0 + 0.055) / 1.055, 2.4)
        }
        let luminance = zip(linear, [0.2126, 0.7152, 0.0722]).reduce(0) { $0 + $1.0 * $1.1 }
        guard 1.05 / (luminance + 0.05) >= 4.5 else {
            throw Failure("white text cannot be read on it; take a darker one")
        }
        return "#" + channels.hex
    }
}

extension ValueKind<(kind: String, bytes: [UInt8])> {
    fileprivate static let logo = ValueKind("FILE") { path throws(Failure) in
        let kind = path.split(separator: ".").last?.lowercased() ?? ""
        guard ["svg", "png", "jpg", "jpeg", "webp"].contains(kind) else {
            throw Failure("its name must end in .svg, .png, .jpg or .webp")
        }
        return (kind, try File.read(path, limit: 1 << 20))
    }
}
