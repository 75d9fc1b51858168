import CercaFuzzKit

@_cdecl("LLVMFuzzerInitialize")
public func initialize(_: UnsafeMutableRawPointer?, _: UnsafeMutableRawPointer?) -> Int32 {
    let groups = [
        accountTargets, platformTargets, exposureTargets, campusTargets, trackingTargets, portalTargets, clientTargets,
        storeTargets, toolTargets, siteTargets,
    ]
    return Fuzzer.start(with: Array(groups.joined()))
}

@_cdecl("LLVMFuzzerTestOneInput")
public func testOneInput(_ start: UnsafePointer<UInt8>?, _ count: Int) -> Int32 {
    Fuzzer.test(start, count: count)
}
