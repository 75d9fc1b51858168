import CercaMatchKernel
import GAEN

/// The identifiers that were heard, in the form against which the kernel screens published keys.
///
/// It compares only their first eight bytes, so a key that it reports still has to be confirmed.
/// `@unchecked Sendable` because the kernel never changes a filter.
package final class IdentifierFilter: @unchecked Sendable {
    private let filter: OpaquePointer

    package init(identifiers: some Sequence<[UInt8]>) {
        let prefixes = identifiers.map { $0.prefix(8).reversed().reduce(0 as UInt64) { $0 << 8 | UInt64($1) } }.sorted()
        guard let filter = cerca_filter_create(prefixes, prefixes.count) else { preconditionFailure("out of memory") }
        self.filter = filter
    }

    deinit {
        cerca_filter_destroy(filter)
    }

    /// The GAEN keys that have an identifier in the filter, in order.
    package func suspects(among records: [KeyRecord], using path: MatchPath) -> [KeyRecord] {
        let keys = records.map {
            cerca_gaen_key(
                low: $0.low, high: $0.high, start: UInt32(clamping: $0.start), period: UInt32(clamping: $0.period))
        }
        return hits(among: keys.count) { cerca_gaen_scan(path.kernel, filter, keys, keys.count, $0) }
            .map { records[$0] }
    }

    /// The positions of those of the 32-byte DP-3T keys that have an identifier in the filter, in order.
    package func suspects(amongDayKeys keys: [UInt8], using path: MatchPath) -> [Int] {
        hits(among: keys.count / 32) { cerca_dp3t_scan(path.kernel, filter, keys, keys.count / 32, $0) }
    }

    private func hits(among count: Int, scan: (UnsafeMutablePointer<Int>?) -> Int) -> [Int] {
        Array(unsafeUninitializedCapacity: count) { buffer, found in found = scan(buffer.baseAddress) }
    }
}
