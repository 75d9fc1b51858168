import Glibc

/// systemd's log, which more people read than may sign in, and which keeps what it is given.
enum Journal {
    /// systemd names the stream by its device and inode, since a child may have inherited only the variable.
    static var takesStandardOutput: Bool {
        var output = stat()
        guard let stream = getenv("JOURNAL_STREAM"), fstat(STDOUT_FILENO, &output) == 0 else { return false }
        return String(cString: stream) == "\(output.st_dev):\(output.st_ino)"
    }
}
