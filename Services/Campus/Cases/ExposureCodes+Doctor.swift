import CercaCommands
import CercaVerificationAPI

extension ExposureCodes {
    /// Asks after a code that cannot exist, which tries the address and the key and changes nothing.
    func examine() async -> Finding {
        func finding(_ isHealthy: Bool, _ detail: String) -> Finding {
            Finding("link to exposure", isHealthy: isHealthy, detail)
        }
        let newKey = "put a key from `cerca-exposure add-api-key --role admin` in --campus-exposure-key"
        guard let client = client.current else {
            return hasNeighbour
                ? finding(false, "officers can issue no codes; set --campus-exposure-url, and \(newKey)")
                : finding(true, "no --campus-exposure-url, so cases get exposure codes only under `cerca up`")
        }
        do {
            _ = try await client.status(ofCode: "00000000-0000-0000-0000-000000000000")
            return finding(false, "--campus-exposure-url knows a code that was never issued; check it")
        } catch {
            switch error {
            case .refused(_, "code_not_found"?, _, _): return finding(true, "it answers, and takes our key")
            case .refused(401, _, _, _), .refused(403, _, _, _): return finding(false, "it refuses our key; \(newKey)")
            default: return finding(false, "\(error); see that it runs, and check --campus-exposure-url")
            }
        }
    }
}
