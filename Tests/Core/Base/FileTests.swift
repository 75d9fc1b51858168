import CercaBase
import Glibc
import Testing

struct FileTests {
    @Test func `a private file is made once and is not shared`() throws {
        let folder = try TemporaryFolder()
        try File.createPrivateFolder(folder.path("a/b/"))
        let path = folder.path("a/b/key")
        try File.createPrivate([1], at: path)
        try File.createPrivate([2], at: path)
        #expect(try File.read(path, limit: 1) == [1])
        #expect(!File.isShared(path))
    }

    @Test func `writing to a link leaves it a link`() throws {
        let folder = try TemporaryFolder()
        symlink("target", folder.path("link"))
        try File.write([1], to: folder.path("link"))
        #expect(try File.read(folder.path("target"), limit: 1) == [1])
    }

    @Test func `an endless file is refused at the limit`() {
        #expect(throws: Failure("/dev/zero is larger than the limit of 1,000 bytes")) {
            try File.read("/dev/zero", limit: 1000)
        }
    }
}
