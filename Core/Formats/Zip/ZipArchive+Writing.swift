import CercaBase
import CercaLibZip
import Glibc

extension ZipArchive {
    /// 1980-01-01 in the format of MS-DOS, the earliest date that a zip can hold.
    private static let fixedDate: UInt16 = 1 << 5 | 1

    /// A zip of one or more files, in this order. The same files always give the same bytes.
    package static func write(_ files: [(name: String, contents: [UInt8])]) throws(Failure) -> [UInt8] {
        guard !files.isEmpty else { throw Failure("cannot write a zip file with nothing in it") }
        let output = zip_source_buffer_create(nil, 0, 0, nil)
        defer { zip_source_free(output) }
        guard let output, let archive = zip_open_from_source(output, ZIP_TRUNCATE, nil) else {
            throw Failure("cannot write a zip file", errno: ENOMEM)
        }
        // Closing the archive releases its source, which still has to be read.
        zip_source_keep(output)
        guard files.allSatisfy({ add($0.contents, named: $0.name, to: archive) }), zip_close(archive) == 0 else {
            defer { zip_discard(archive) }
            throw Failure("cannot write a zip file: \(String(cString: zip_strerror(archive)))")
        }
        return try bytes(of: output)
    }

    private static func add(_ contents: [UInt8], named name: String, to archive: OpaquePointer) -> Bool {
        let source = makeSource(copying: contents)
        guard let index = UInt64(exactly: zip_file_add(archive, name, source, ZIP_FL_ENC_UTF_8)) else {
            zip_source_free(source)
            return false
        }
        return zip_file_set_dostime(archive, index, 0, fixedDate, 0) == 0
    }

    private static func bytes(of source: OpaquePointer) throws(Failure) -> [UInt8] {
        var status = zip_stat_t()
        if zip_source_stat(source, &status) == 0, zip_source_open(source) == 0 {
            defer { zip_source_close(source) }
            var bytes = [UInt8](repeating: 0, count: Int(status.size))
            if zip_source_read(source, &bytes, status.size) == status.size { return bytes }
        }
        throw Failure("cannot write a zip file: \(String(cString: zip_error_strerror(zip_source_error(source))))")
    }
}
