/// One advertisement or scan response, as an adapter reports it.
struct Report: Equatable {
    let address: DeviceAddress
    let isConnectable: Bool
    /// Whether asking might bring a scan response.
    let isScannable: Bool
    let rssi: Int8?
    let data: ArraySlice<UInt8>
}
