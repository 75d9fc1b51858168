import CercaBase
import CercaLibCap
import Glibc

package enum Privileges {
    /// Gives up every capability but, for the commands that use the radio, the two that it needs. That holds for root
    /// too. Capabilities belong to threads, so call it before there is a second one.
    package static func reduce(forCommand command: String?) throws(Failure) {
        let (held, kept) = (cap_get_proc(), cap_init())
        defer { for set in [held, kept] { cap_free(set.map(UnsafeMutableRawPointer.init)) } }
        for capability in ["serve", "doctor"].contains(command) ? [CAP_NET_ADMIN, CAP_NET_RAW] : [] {
            var isHeld = CAP_CLEAR
            cap_get_flag(held, capability, CAP_PERMITTED, &isHeld)
            for flag in [CAP_PERMITTED, CAP_EFFECTIVE] { cap_set_flag(kept, flag, 1, [capability], isHeld) }
        }
        // A core dump would hold the keys.
        guard cap_set_proc(kept) == 0, cerca_forbid_core_dumps() == 0 else {
            throw Failure("cannot give up privileges", errno: errno)
        }
    }
}
