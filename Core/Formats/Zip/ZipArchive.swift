import CercaBase
import CercaLibZip
import Glibc

/// A zip file that is open for reading.
package final class ZipArchive {
    package struct Entry: Hashable, Sendable {
        package let name: String
        /// The inflated size that the archive declares. Reading fails if the contents differ.
        package let size: Int
        let index: UInt64
    }

    package static let entryLimit = 10_000

    /// What messages call this archive.
    package let name: String
    package private(set) var entries: [Entry] = []
    let handle: OpaquePointer

    /// Whether a file that begins with these bytes is a zip file.
    package static func isAnnounced(by start: some Sequence<UInt8>) -> Bool {
        start.starts(with: [0x50, 0x4B, 3, 4]) || start.starts(with: [0x50, 0x4B, 5, 6])
    }

    /// The path must be a regular file, since a zip's directory is at its end.
    package convenience init(path: String, name: String? = nil) throws(Failure) {
        try self.init(name: name ?? path) { zip_source_file_create(path, 0, -1, $0) }
    }

    package convenience init(bytes: [UInt8], name: String) throws(Failure) {
        // libzip would take no bytes for a new archive.
        guard !bytes.isEmpty else { throw Failure("\(name) is empty") }
        try self.init(name: name) { _ in makeSource(copying: bytes) }
    }

    private init(name: String, source: (UnsafeMutablePointer<zip_error_t>) -> OpaquePointer?) throws(Failure) {
        var error = zip_error_t()
        defer { zip_error_fini(&error) }
        let source = source(&error)
        guard let source, let handle = zip_open_from_source(source, ZIP_RDONLY, &error) else {
            zip_source_free(source)
            throw Failure(reading: name, zipError: &error)
        }
        self.name = name
        self.handle = handle
        entries = try listEntries()
    }

    deinit {
        zip_discard(handle)
    }

    package func entry(named name: String) -> Entry? {
        entries.first { $0.name == name }
    }

    /// Starts streaming an entry, unless it would inflate to more than `limit` bytes.
    package func open(_ entry: Entry, limit: Int) throws(Failure) -> ZipEntryReader {
        try ZipEntryReader(entry, in: self, limit: limit)
    }

    /// A whole entry, with its checksum verified.
    package func contents(of entry: Entry, limit: Int) throws(Failure) -> [UInt8] {
        let reader = try open(entry, limit: limit)
        var contents: [UInt8] = []
        while let chunk = try reader.nextChunk() { contents += chunk }
        return contents
    }

    private func listEntries() throws(Failure) -> [Entry] {
        let count = UInt64(clamping: zip_get_num_entries(handle, 0))
        guard count <= Self.entryLimit else {
            throw Failure("\(name) has more than the limit of \(Self.entryLimit.grouped) entries")
        }
        var entries: [Entry] = []
        var names: Set<String> = []
        for index in 0..<count {
            var status = zip_stat_t()
            guard zip_stat_index(handle, index, 0, &status) == 0, let entryName = status.name else {
                throw Failure(reading: name, zipError: zip_get_error(handle))
            }
            let entry = Entry(name: String(cString: entryName), size: Int(clamping: status.size), index: index)
            // Two programs could each pick a different one, and so disagree on what was signed.
            guard names.insert(entry.name).inserted else {
                throw Failure("\(name) has two entries named \(entry.name.quoted)")
            }
            entries.append(entry)
        }
        return entries
    }
}

/// libzip reads a source long after the call that made it, so it gets a copy to own.
func makeSource(copying bytes: [UInt8]) -> OpaquePointer? {
    // It would never free a copy of no bytes.
    guard !bytes.isEmpty else { return zip_source_buffer_create(nil, 0, 0, nil) }
    guard let copy = malloc(bytes.count) else { return nil }
    copy.copyMemory(from: bytes, byteCount: bytes.count)
    let source = zip_source_buffer_create(copy, UInt64(bytes.count), 1, nil)
    if source == nil { free(copy) }
    return source
}
