import CercaBase
import CercaFuzzKit
import CercaGzip
import CercaMarkdown
import CercaXML
import CercaZip

@testable import CercaQRReader

private func inflate(_ chunks: [[UInt8]]) throws -> [UInt8] {
    let reader = GzipReader()
    var output: [UInt8] = []
    for chunk in chunks {
        reader.feed(chunk)
        while let piece = try reader.next() { output += piece }
    }
    return try accepted(reader.isWhole ? output : nil)
}

private func events(in chunks: [[UInt8]]) throws -> [XMLEvent] {
    let reader = try XMLReader(name: "input", source: source(of: chunks))
    var events: [XMLEvent] = []
    while let event = try reader.next() { events.append(event) }
    return events
}

/// Eight pixels of grey, two rows of four.
private let picture = """
    89504e470d0a1a0a 0000000d 49484452 00000004 00000002 0800000000 5ac322bf \
    00000010 49444154 789c63600858f09f911308000d430215 5018261d \
    00000000 49454e44 ae426082
    """

/// Our wrappers round C libraries. The libraries are Debian's builds, so they give the fuzzer no feedback.
let containerTargets: [FuzzTarget] = [
    FuzzTarget(
        "zip", sources: ["ZipArchive", "ZipEntryReader", "Failure+Zip"].map { "Core/Formats/Zip/\($0).swift" },
        seeds: [try ZipArchive.write([("a", "short".bytes), ("ñ/b", [UInt8](repeating: 7, count: 200))])]
    ) { input in
        let archive = try ZipArchive(bytes: input, name: "input")
        for entry in archive.entries {
            let contents = try archive.contents(of: entry, limit: 1 << 18)
            require(contents.count == entry.size, "an entry has the size that it declares")
        }
    },
    FuzzTarget(
        "gzip", sources: ["Core/Formats/Gzip"],
        seeds: [try accepted(Gzip.compress("uno uno uno".bytes)) + accepted(Gzip.compress([]))]
    ) { input in
        roundTrip(input) { try inflate([accepted(Gzip.compress($0))]) }
        try agreeing("pieces inflate as the whole does") {
            try inflate([input])
        } and: {
            try inflate(input.pieces)
        }
    },
    FuzzTarget(
        "xml", sources: ["Core/Formats/XML/XMLReader.swift"],
        texts: [#"<?xml version="1.0"?><p:a xmlns:p="u" p:b="&lt;">ñ<c/><![CDATA[<]]>&#65;<!-- d --></p:a>"#]
    ) { input in
        let whole = try events(in: [input])
        require((try? events(in: input.pieces)) == whole, "pieces read as the whole does")
    },
    FuzzTarget("png", sources: ["Core/Formats/QRReader"], seeds: [try hex(picture)]) { input in
        let image = try GreyImage(png: input)
        require(image.pixels.count == image.width * image.height, "a picture has a byte for each pixel")
        if image.pixels.count <= 1 << 14 { _ = image.qrCodes() }
    },
    .text(
        "markdown", sources: ["Core/Formats/Markdown"],
        seeds: [
            "# A\n\n*b* [c](https://a.example) ![d](https://a.example/d) ![e](/e) [f](javascript:g) <b>h</b>",
            "| a | b |\n|---|:-:|\n| ~~c~~ | www.a.example |\n\n> 1. `d`\n>    - e\n\n```f\ng\n```\n",
        ]
    ) { text in
        let html = try Markdown(text).html.lowercased().bytes[...]
        for danger in ["<script", "<iframe", "<style", #"href="javascript:"#, #"href="data:"#, #"src="http"#] {
            require(html.find(danger.bytes) == nil, "a page runs and loads nothing: \(danger)")
        }
    },
]
