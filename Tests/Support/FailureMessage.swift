/// The message of the error that `body` throws, or an empty string if it throws none.
package func failureMessage(of body: () throws -> Any?) -> String {
    do {
        _ = try body()
        return ""
    } catch {
        return "\(error)"
    }
}
