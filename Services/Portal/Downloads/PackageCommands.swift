import CercaBase
import CercaCommands
import CercaCryptography
import CercaServiceHost
import Glibc

enum PackageCommands {
    private static let platform = Option<AppPackage.Platform>(required: "platform", .choice, "What it runs on.")
    private static let version = Option(required: "package-version", .text("TEXT"), "Such as 1.2.0.")
    private static let sum = Option("sha256", .text("HEX"), "The file's checksum.")
    private static let file = Option("file", .text("FILE"), "A copy of the file, to compute the checksum from.")

    static let group = Command("packages", "Choose what the download page offers.", subcommands: [list, add, remove])

    private static let list = Command("list", "List the packages.", options: StoreLocation.options) { invocation in
        try await report(PortalService.open(invocation).packages, invocation)
    }

    private static let add = Command(
        "add", "List a package, or correct the one at that address.",
        options: [platform.spec, version.spec, sum.spec, file.spec] + StoreLocation.options, operands: .one("URL")
    ) { invocation in
        let (stated, computed) = try (invocation[sum], invocation[file].map(checksum))
        if let stated, let computed, stated.lowercased() != computed {
            throw Failure("the file's SHA-256 is \(computed), which is not what --sha256 says")
        }
        let package = try AppPackage(
            platform: invocation[platform], version: invocation[version], url: invocation.operands.joined(),
            sha256: computed ?? stated)
        let packages = try await PortalService.open(invocation).packages
        try await packages.add(package, by: .operatorShell)
        try await report(packages, invocation)
    }

    private static let remove = Command(
        "remove", "Stop offering a package.", options: StoreLocation.options, operands: .one("URL")
    ) { invocation in
        let packages = try await PortalService.open(invocation).packages
        try await packages.remove(url: invocation.operands.joined(), by: .operatorShell)
        try await report(packages, invocation)
    }

    private static func report(_ packages: Packages, _ invocation: Invocation) async throws {
        let all = try await packages.all()
        let rows = all.map { [$0.platform.rawValue, $0.version, $0.url, $0.sha256 ?? "-"] }
        try invocation.finish(["packages": all], text: all.isEmpty ? "No package is listed." : TextTable.render(rows))
    }

    /// In pieces, since a package can be larger than memory allows.
    private static func checksum(of path: String) throws -> String {
        let descriptor = open(path, O_RDONLY | O_CLOEXEC)
        guard descriptor >= 0 else { throw Failure("cannot read \(path.printable)", errno: errno) }
        defer { close(descriptor) }
        let hash = RunningHash(.sha256)
        var piece = [UInt8](repeating: 0, count: 1 << 20)
        while case let count = read(descriptor, &piece, 1 << 20), count != 0 {
            guard count > 0 else { throw Failure("cannot read \(path.printable)", errno: errno) }
            hash.add(Array(piece.prefix(count)))
        }
        return hash.digest.hex
    }
}
