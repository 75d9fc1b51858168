import CercaBase
import Glibc

/// A private folder for the files of one upload or download, which goes when they have been imported.
final class Spool: Sendable {
    private let folder: TemporaryFolder

    init() throws(Failure) {
        folder = try TemporaryFolder()
    }

    /// Makes an empty file and gives its path. Its name is kept, since it may say what the file counts.
    func create(_ name: String, number: Int) throws(Failure) -> String {
        let safe = name.printable.replacing("/", with: "_").drop { $0 == "." }.utf8.suffix(200).text
        try File.createPrivateFolder(folder.path(String(number)))
        let path = folder.path("\(number)/\(safe.isEmpty ? "file" : safe)")
        try File.write([], to: path)
        return path
    }

    func append(_ bytes: [UInt8], to path: String) throws(Failure) {
        guard let file = fopen(path, "ae") else { throw Failure("cannot write in the temporary folder", errno: errno) }
        let written = fwrite(bytes, 1, bytes.count, file)
        guard fclose(file) == 0, written == bytes.count else {
            throw Failure("the temporary folder has no room for the file; make some, or point TMPDIR elsewhere")
        }
    }

    /// A message with the files called by their own names.
    func withoutFolders(_ message: String) -> String {
        (0..<MapLimits.files).reduce(message) { $0.replacing(folder.path("\($1)/"), with: "") }
    }
}
