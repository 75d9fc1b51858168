import CercaBase
import CercaFuzzKit
import CercaText

let textTargets: [FuzzTarget] = [
    .text(
        "times",
        sources: ["ASCIIScanner", "Instant+ISO8601", "Instant+HTTPDate", "UTCDay+Calendar", "Duration+Units"].map {
            "Core/Base/\($0).swift"
        },
        seeds: ["2026-03-01T09:30:00.25-06:00", "Sun, 01 Mar 2026 09:30:00 GMT", "2024-02-29", "1500ms", "14d"]
    ) { text in
        try acceptedByAny(
            roundTrip(Instant(iso8601: text)) { Instant(iso8601: $0.description) },
            roundTrip(Instant(httpDate: text)) { Instant(httpDate: $0.httpDate) },
            roundTrip(UTCDay(text)) { UTCDay($0.description) },
            roundTrip(Duration(spelled: text)) { Duration(spelled: $0.spelled) })
    },
    FuzzTarget(
        "byte-spellings", sources: ["Core/Base/Bytes+Text.swift", "Core/Base/String+PercentEncoding.swift"],
        texts: ["00ffA1", "Q2VyY2E/Pz4+", "Q2VyY2E_Pw", "a%20%C3%B1"]
    ) { input in
        let text = input.text
        roundTrip(input) { [UInt8](hex: $0.hex) }
        roundTrip(input) { [UInt8](base64: $0.base64) }
        roundTrip(input) { [UInt8](base64URL: $0.base64URL) }
        roundTrip(text.bytes) { String(percentEncoded: $0.text.percentEncoded.utf8)?.bytes }
        require([UInt8](hex: text).map { $0.hex == text.lowercased() } ?? true, "hex has one spelling but for case")
        require([UInt8](base64: text).map { $0.base64.bytes == input } ?? true, "base64 has one spelling")
        require([UInt8](base64URL: text).map { $0.base64URL.bytes == input } ?? true, "base64url has one spelling")
        try acceptedByAny([UInt8](hex: text), [UInt8](anyBase64: text), String(percentEncoded: input))
    },
    FuzzTarget(
        "encodings",
        sources: ["TextDecoder", "TextEncoding", "Converter"].map { "Core/Text/\($0).swift" },
        seeds: try [
            "año, ação, 😷".bytes, hex("61 f1 6f 20 80"), hex("fffe 6100 f100 3dd8 37de"), hex("0061 00f1 006f"),
        ]
    ) { input in
        func decode(_ chunks: [[UInt8]]) throws -> [UInt8] {
            var (decoder, text) = (try TextDecoder(source: source(of: chunks)), [UInt8]())
            while let chunk = try decoder.next() { text += chunk }
            require(String(validating: text, as: UTF8.self) != nil, "decoded text is UTF-8")
            return text
        }
        // The decoder takes the first kilobyte in one piece.
        let start = [UInt8](repeating: UInt8(ascii: "a"), count: 1024)
        if let whole = try? decode([start + input]) {
            require((try? decode([start] + input.pieces)) == whole, "pieces decode as the whole does")
        }
        _ = try decode([input])
    },
    .text(
        "languages-and-folding",
        sources: ["Core/Text/Language.swift", "Core/Text/String+Folding.swift", "Core/Base/String+Cleaning.swift"],
        seeds: ["pt-BR,es;q=0.8, en ; q=0.1", "es_MX.UTF-8:Ａção\u{202E}"]
    ) { text in
        let controls = (text.printable + text.quoted).unicodeScalars.filter { $0.value < 32 || $0.value == 127 }
        require(controls.isEmpty, "printable text has no control characters")
        require(text.composed.composed.bytes == text.composed.bytes, "composing twice changes nothing")
        _ = (text.folded, text.trimmed)
        try acceptedByAny(Language(accepting: text), Language(environment: ["LANGUAGE": text, "LANG": text]))
    },
]
