import CercaBase
import CercaCommands
import FoundationEssentials

extension Doctor {
    static let backupFolder = Option(
        "backup-folder", .text("DIR"), "Where nightly backups go, so that doctor can say when they stop."
    ).setting

    /// A disk is nearly full when it is under both.
    private static let spare = (share: 0.1, bytes: Double(1 << 30))
    private static let backupMargin = Duration.hours(36)

    func examineDisks() throws -> [Finding] {
        let published = invocation.text(ofOption: "published-folder")
        let folders = try [location.dataFolder, published, invocation[Self.backupFolder]]
        var seen: Set<UInt64> = []
        return folders.compactMap { folder in
            guard let folder, let disk = try? FileManager.default.attributesOfFileSystem(forPath: folder),
                let free = Self.number(disk[.systemFreeSize]), let size = Self.number(disk[.systemSize]),
                seen.insert(Self.number(disk[.systemNumber]) ?? size).inserted
            else { return nil }
            let detail = "\(Int(clamping: free >> 20).grouped) MiB free for \(folder)"
            let isFull = Double(free) < min(Self.spare.bytes, Double(size) * Self.spare.share)
            return isFull ? .bad("disk", "\(detail); make room, or writes will be refused") : .good("disk", detail)
        }
    }

    func examineBackups() throws -> [Finding] {
        guard let folder = try invocation[Self.backupFolder] else { return [] }
        let names = (try? FileManager.default.contentsOfDirectory(atPath: folder)) ?? []
        let times = names.filter { $0.hasSuffix(".backup") }.compactMap { name in
            (try? FileManager.default.attributesOfItem(atPath: "\(folder)/\(name)"))?[.modificationDate] as? Date
        }
        let advice = "see journalctl -u cerca-backup, and run systemctl start cerca-backup"
        guard let newest = times.max().flatMap({ Int32(exactly: ($0.timeIntervalSince1970 / 60).rounded(.down)) })
        else {
            return [.bad("backups", "\(folder) has none that can be read; \(advice)")]
        }
        let time = Instant(seconds: Int64(newest) * 60)
        let detail = "the newest in \(folder) is from \(time)"
        return [
            time < clock.now - Self.backupMargin ? .bad("backups", "\(detail); \(advice)") : .good("backups", detail)
        ]
    }

    /// The type of an attribute depends on whether all of Foundation is linked.
    private static func number(_ attribute: Any?) -> UInt64? {
        attribute.flatMap { UInt64("\($0)") }
    }
}
