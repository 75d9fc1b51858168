// swift-tools-version: 6.2

import PackageDescription

let strict: [SwiftSetting] = [.treatAllWarnings(as: .error), .enableUpcomingFeature("ExistentialAny")]

/// A target is named `Cerca` plus its folder, so that it cannot collide with one in another package.
func targetName(_ path: String) -> String {
    let folder = String(path.split(separator: "/").last ?? "")
    return ["DP3T", "ExposureKit", "GAEN"].contains(folder) ? folder : "Cerca" + folder
}

func dependencies(_ folders: [String]) -> [Target.Dependency] {
    folders.map { .target(name: targetName($0)) }
}

func system(_ folder: String, pkgConfig: String?, apt: String) -> Target {
    .systemLibrary(
        name: targetName(folder), path: "Core/System/\(folder)", pkgConfig: pkgConfig, providers: [.apt([apt])])
}

/// The tests may see inside a module that `isTestable`, even in a release build.
func module(_ path: String, _ uses: [String] = [], isTestable: Bool = false) -> Target {
    let settings = strict + (isTestable ? [.unsafeFlags(["-enable-testing"])] : [])
    return .target(name: targetName(path), dependencies: dependencies(uses), path: path, swiftSettings: settings)
}

func program(_ name: String, _ uses: [String]) -> Target {
    .executableTarget(
        name: name, dependencies: dependencies(uses), path: "Tools/Executables/\(name)", swiftSettings: strict)
}

func tests(_ group: String, _ uses: [String]) -> Target {
    .testTarget(
        name: "\(group)Tests", dependencies: dependencies(uses + ["Support"]), path: "Tests/\(group)",
        // Tests run against the release build, but optimising the tests themselves would only cost time.
        // So would a second pass to make their modules early.
        swiftSettings: strict + [.unsafeFlags(["-Onone", "-no-emit-module-separately-wmo"])])
}

let package = Package(
    name: "Cerca",
    products: ["ExposureKit", "DP3T", "GAEN", "Matching", "Radio", "DaemonAPI", "ExposureAPI", "VerificationAPI"].map {
        .library(name: targetName($0), targets: [targetName($0)])
    },
    targets: [
        system("LibArgon2", pkgConfig: "libargon2", apt: "libargon2-dev"),
        system("LibBluetooth", pkgConfig: nil, apt: "libbluetooth-dev"),
        system("LibCap", pkgConfig: "libcap", apt: "libcap-dev"),
        system("LibCMark", pkgConfig: nil, apt: "libcmark-gfm-extensions-dev"),
        system("LibCrypto", pkgConfig: "libcrypto", apt: "libssl-dev"),
        system("LibCurl", pkgConfig: "libcurl", apt: "libcurl4-openssl-dev"),
        system("LibExpat", pkgConfig: "expat", apt: "libexpat1-dev"),
        system("LibMicroHTTPD", pkgConfig: "libmicrohttpd", apt: "libmicrohttpd-dev"),
        // The pkg-config files of ncurses and utf8proc have flags that SwiftPM warns about on every build.
        system("LibNcurses", pkgConfig: nil, apt: "libncurses-dev"),
        system("LibPNG", pkgConfig: "libpng", apt: "libpng-dev"),
        system("LibPQ", pkgConfig: "libpq", apt: "libpq-dev"),
        system("LibQREncode", pkgConfig: "libqrencode", apt: "libqrencode-dev"),
        system("LibSQLite", pkgConfig: "sqlite3", apt: "libsqlite3-dev"),
        system("LibSystemd", pkgConfig: "libsystemd", apt: "libsystemd-dev"),
        system("LibUTF8Proc", pkgConfig: nil, apt: "libutf8proc-dev"),
        system("LibZBar", pkgConfig: nil, apt: "libzbar-dev"),
        system("LibZip", pkgConfig: "libzip", apt: "libzip-dev"),
        system("LibZlib", pkgConfig: "zlib", apt: "zlib1g-dev"),

        module("Core/Base"),
        module("Core/Text", ["Base", "LibUTF8Proc"]),
        module("Core/Formats/Charts", ["Base"]),
        module("Core/Formats/Gzip", ["LibZlib"]),
        module("Core/Formats/JSONSchema", ["Base"]),
        module("Core/Formats/Markdown", ["Base", "LibCMark"]),
        module("Core/Formats/Protobuf", ["Base"]),
        module("Core/Formats/QRReader", ["Base", "LibPNG", "LibZBar"]),
        module("Core/Formats/QRWriter", ["Base", "LibPNG", "LibQREncode"]),
        module("Core/Formats/Tables", ["Base", "Text", "XML", "Zip"]),
        module("Core/Formats/XML", ["Base", "LibExpat"]),
        module("Core/Formats/Zip", ["Base", "LibZip"]),

        module("Core/Protocol/Cryptography", ["Base", "LibCrypto"]),
        module("Core/Protocol/DP3T", ["Base", "Cryptography", "Protobuf"]),
        module("Core/Protocol/GAEN", ["Base", "Cryptography", "Protobuf", "Zip"]),
        .target(
            name: targetName("MatchKernel"), dependencies: dependencies(["LibCrypto"]),
            path: "Core/Protocol/MatchKernel", linkerSettings: [.linkedLibrary("crypto")]),
        module("Core/Protocol/Matching", ["Base", "DP3T", "GAEN", "MatchKernel", "Protobuf"]),

        module("Core/Geo", ["Base", "Gzip", "Text", "XML", "Zip"]),

        module("Core/Platform/Database/Storage", ["Base", "Cryptography", "Text"]),
        module("Core/Platform/Database/SQLiteDriver", ["Base", "LibSQLite", "Storage"]),
        module("Core/Platform/Database/PostgresDriver", ["Base", "LibPQ", "Storage"]),
        module(
            "Core/Platform/Database/Backup", ["Base", "Cryptography", "PostgresDriver", "SQLiteDriver", "Storage"]),
        module("Core/Platform/Web/HTTPTypes", ["Base"]),
        module("Core/Platform/Web/HTTPServer", ["Base", "HTTPTypes", "LibMicroHTTPD", "Metrics"]),
        module("Core/Platform/Web/HTTPClient", ["Base", "HTTPTypes", "LibCurl"]),
        module("Core/Platform/Web/Maps", ["Base", "Commands", "HTTPClient"]),
        module("Core/Platform/Web/RateLimits", ["Base", "Cryptography", "HTTPTypes", "Storage"]),
        module(
            "Core/Platform/Web/Pages",
            ["Assets", "Base", "Commands", "Cryptography", "Gzip", "HTTPServer", "HTTPTypes", "Text"]),
        module("Core/Platform/Identity/TerminalFlow", ["Base"]),
        module("Core/Platform/Identity/Audit", ["Base", "Storage", "Text"]),
        module(
            "Core/Platform/Identity/Accounts",
            [
                "Audit", "Base", "Commands", "Cryptography", "HTTPClient", "HTTPServer", "HTTPTypes",
                "JSONSchema",
                "Jobs", "LibArgon2", "Metrics", "Outbox", "Pages",
                "QRWriter", "RateLimits", "Storage", "TerminalFlow", "Text", "XML",
            ]),
        module(
            "Core/Platform/Web/LiveEvents",
            ["Base", "Cryptography", "HTTPServer", "HTTPTypes", "Jobs", "Metrics", "ServiceHost", "Storage"]),
        module(
            "Core/Platform/Web/WebApp",
            ["Accounts", "Assets", "Base", "Cryptography", "HTTPServer", "LibPNG", "Pages", "Text"]),
        module(
            "Core/Platform/Runtime/Push",
            [
                "Accounts", "Assets", "Base", "Commands", "Cryptography", "HTTPClient", "HTTPTypes", "Jobs", "Metrics",
                "Outbox", "Pages", "ServiceHost", "Storage", "Text", "WebApp",
            ]),
        module("Core/Platform/Runtime/LocalTime", ["Base", "Commands", "HTTPTypes", "Pages", "Storage", "Text"]),
        module(
            "Core/Platform/Runtime/Outbox",
            ["Base", "Commands", "Cryptography", "HTTPClient", "Jobs", "LibCurl", "Metrics", "Storage"]),
        module("Core/Platform/Runtime/Commands", ["Base"]),
        module("Core/Platform/Runtime/TableFlags", ["Base", "Commands", "Tables", "Text"]),
        module("Core/Platform/Runtime/Metrics", ["Base"]),
        module("Core/Platform/Runtime/Jobs", ["Base", "Metrics", "Storage"]),
        module(
            "Core/Platform/Runtime/ServiceHost",
            [
                "Accounts", "Audit", "Base", "Commands", "Cryptography", "HTTPServer", "HTTPTypes", "Jobs", "Metrics",
                "Backup", "Outbox", "Pages", "PostgresDriver",
                "SQLiteDriver", "Storage",
                "HTTPClient", "Text",
            ]),
        .target(
            name: targetName("AssetFiles"), path: "Core/Platform/Web/AssetFiles",
            exclude: ["Campus", "Exposure", "Map", "Pages", "Portal", "Tracking", "WebApp"]),
        module("Core/Platform/Web/Assets", ["AssetFiles"]),

        module("Core/APIs/Transport", ["Base", "HTTPClient", "HTTPTypes"]),
        module("Core/APIs/AccountsAPI", ["Base", "HTTPClient", "HTTPTypes", "TerminalFlow", "Text", "Transport"]),
        module("Core/APIs/CampusAPI", ["AccountsAPI", "Base", "HTTPTypes", "Text"]),
        module("Core/APIs/TrackingAPI", ["AccountsAPI", "Base", "Geo", "HTTPTypes", "Text"]),
        module("Core/APIs/DaemonAPI", ["Base", "Commands", "HTTPClient", "HTTPTypes", "Text"]),
        module("Core/APIs/VerificationAPI", ["Base", "Cryptography", "HTTPClient", "HTTPTypes", "Transport"]),
        module(
            "Core/APIs/ExposureAPI",
            ["Base", "Cryptography", "DP3T", "GAEN", "HTTPClient", "Transport", "VerificationAPI"]),

        module(
            "Services/Exposure",
            [
                "Accounts", "Assets", "Audit", "Base", "Charts", "Commands", "Cryptography", "DP3T", "ExposureAPI",
                "GAEN", "HTTPServer", "HTTPTypes", "Jobs", "Metrics", "Pages", "QRReader", "RateLimits", "ServiceHost",
                "Backup", "Storage", "TableFlags", "Tables", "Text", "Transport", "VerificationAPI",
            ]),
        module(
            "Services/Portal",
            [
                "Accounts", "Assets", "Audit", "Base", "Charts", "Commands", "Cryptography", "ExposureAPI", "Geo",
                "HTTPClient", "HTTPServer", "HTTPTypes", "Jobs", "Maps", "Markdown", "Outbox", "Pages", "RateLimits",
                "ServiceHost", "Storage", "TableFlags", "Tables", "Text", "Zip",
            ], isTestable: true),
        module(
            "Services/Campus",
            [
                "Accounts", "Assets", "Audit", "Base", "CampusAPI", "Charts", "Commands", "Cryptography", "HTTPServer",
                "HTTPTypes", "Jobs", "LiveEvents", "LocalTime", "Outbox", "Pages", "Push", "RateLimits", "ServiceHost",
                "Storage", "TableFlags", "Tables", "Text", "VerificationAPI", "WebApp",
            ]),
        module(
            "Services/Tracking",
            [
                "Accounts", "Assets", "Audit", "Base", "Commands", "Cryptography", "Geo", "HTTPClient", "HTTPServer",
                "HTTPTypes", "Jobs", "LiveEvents", "LocalTime", "Outbox", "Pages", "Push", "RateLimits", "ServiceHost",
                "Maps", "QRWriter", "Storage", "TableFlags", "Tables", "Text", "TrackingAPI", "WebApp",
            ], isTestable: true),
        module(
            "Clients/Location", ["Base", "Commands", "Geo", "HTTPClient", "SQLiteDriver", "Storage", "TrackingAPI"]),
        module(
            "Clients/ExposureKit",
            [
                "Base", "Cryptography", "DP3T", "ExposureAPI", "GAEN", "HTTPClient", "Matching", "SQLiteDriver",
                "Storage",
                "VerificationAPI",
            ]),
        module("Clients/Radio", ["Base", "LibBluetooth"], isTestable: true),
        module(
            "Clients/Daemon",
            [
                "Base", "Commands", "DaemonAPI", "ExposureKit", "HTTPServer", "HTTPTypes", "LibCap", "LibSystemd",
                "Location",
                "Radio",
                "Text",
            ]),
        module(
            "Clients/Terminal",
            [
                "AccountsAPI", "Base", "CampusAPI", "Commands", "DaemonAPI", "HTTPClient", "LibNcurses", "QRWriter",
                "Text", "TrackingAPI", "Transport",
            ], isTestable: true),

        module(
            "Tools/Stage",
            ["Exposure", "ExposureKit", "HTTPClient", "HTTPServer", "SQLiteDriver", "ServiceHost", "Storage"]),
        module(
            "Tools/Demo",
            [
                "Accounts", "Commands", "Daemon", "Exposure", "ExposureAPI", "ExposureKit", "HTTPServer", "HTTPTypes",
                "Outbox", "Portal", "Radio", "ServiceHost", "Stage", "Text",
            ]),
        module("Tools/CampusDemo", ["Accounts", "Campus"]),
        module("Tools/TrackingDemo", ["Accounts", "Tracking"]),
        module("Tools/Simulator", ["Charts", "ExposureAPI", "ExposureKit", "Matching", "Stage", "Tables"]),
        module(
            "Tools/CLI",
            [
                "Campus", "CampusDemo", "Commands", "Demo", "Exposure", "ExposureKit", "HTTPTypes", "Matching",
                "Portal", "ServiceHost",
                "Simulator", "TableFlags", "Tables", "Text", "Tracking", "TrackingDemo",
            ]),
        module(
            "Tools/Benchmarks",
            ["Base", "Campus", "Commands", "Cryptography", "DP3T", "GAEN", "Matching", "Portal", "Tracking"]),
        program("cerca", ["CLI", "Commands"]),
        program("cerca-bench", ["Benchmarks", "Commands"]),
        program("cerca-campus", ["Campus", "Commands", "ServiceHost"]),
        program("cerca-tracking", ["Commands", "ServiceHost", "Tracking"]),
        program("cerca-exposure", ["Commands", "Exposure", "ServiceHost"]),
        program("cerca-portal", ["Commands", "Portal", "ServiceHost"]),
        program("cerca-tui", ["Commands", "Terminal"]),
        program("cercad", ["Base", "Commands", "Daemon"]),

        module("Tests/Support", ["Stage"]),
        tests("Services", ["Demo", "Exposure", "Portal"]),
        tests("Campus", ["Campus", "CampusDemo"]),
        tests("Tracking", ["Location", "Tracking", "TrackingDemo"]),
        tests("Clients", ["Daemon", "Demo", "ExposureKit", "Radio", "Terminal"]),
        tests("Tools", ["CLI", "Simulator"]),
        tests(
            "Core",
            [
                "AccountsAPI", "Charts", "DP3T", "Geo", "HTTPClient", "LiveEvents", "LocalTime", "Markdown", "Matching",
                "Push", "QRReader", "QRWriter", "ServiceHost",
                "Tables",
            ]),
    ],
    swiftLanguageModes: [.v6],
    cLanguageStandard: .gnu2x
)

// The programs of the sanitizer proofs. They exist only for the builds in Tests/Proof/sanitized.py.
if Context.environment["CERCA_SANITIZED"] != nil {
    func proof(_ name: String, at path: String, _ uses: [String]) -> Target {
        let settings = strict + [.unsafeFlags(["-parse-as-library"])]
        return .executableTarget(name: name, dependencies: dependencies(uses), path: path, swiftSettings: settings)
    }
    package.targets += [
        module("Tests/Fuzz/FuzzKit", ["Base"]),
        proof(
            "cerca-fuzz", at: "Tests/Fuzz/Core",
            [
                "Commands", "ExposureAPI", "FuzzKit", "Geo", "HTTPServer", "Markdown", "Matching", "QRReader", "Radio",
                "Tables",
            ]),
        proof(
            "cerca-fuzz-services", at: "Tests/Fuzz/Services", ["CLI", "FuzzKit", "LibSQLite", "Location", "Terminal"]),
        .target(
            name: targetName("Resumption"), path: "Tests/Races/Resumption", publicHeadersPath: ".",
            linkerSettings: [.unsafeFlags(["-Xlinker", "--wrap=swift_task_dealloc"])]),
        proof("cerca-races", at: "Tests/Races/Loads", ["HTTPClient", "LiveEvents", "Resumption", "ServiceHost"]),
    ]
}
