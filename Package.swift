// swift-tools-version: 6.2

import PackageDescription

let strict: [SwiftSetting] = [.treatAllWarnings(as: .error), .enableUpcomingFeature("ExistentialAny")]

/// A target is named `Cerca` plus its folder, so that it cannot collide with one in another package.
func targetName(_ path: String) -> String {
    let folder = String(path.split(separator: "/").last ?? "")
    return ["DP3T", "ExposureKit"].contains(folder) ? folder : "Cerca" + folder
}

func dependencies(_ folders: [String]) -> [Target.Dependency] {
    folders.map { .target(name: targetName($0)) }
}

func system(_ folder: String, pkgConfig: String, apt: String) -> Target {
    .systemLibrary(
        name: targetName(folder), path: "Core/System/\(folder)", pkgConfig: pkgConfig, providers: [.apt([apt])])
}

func module(_ path: String, _ uses: [String] = []) -> Target {
    .target(name: targetName(path), dependencies: dependencies(uses), path: path, swiftSettings: strict)
}

func program(_ name: String, _ uses: [String]) -> Target {
    .executableTarget(
        name: name, dependencies: dependencies(uses), path: "Tools/Executables/\(name)", swiftSettings: strict)
}

func tests(_ group: String, _ uses: [String]) -> Target {
    .testTarget(
        name: "\(group)Tests", dependencies: dependencies(uses + ["Support"]), path: "Tests/\(group)",
        swiftSettings: strict)
}

let package = Package(
    name: "Cerca",
    targets: [
        module("Core/Base"),

        module("Tests/Support", ["Base"]),
        tests("Core", ["Base"]),
    ],
    swiftLanguageModes: [.v6]
)
