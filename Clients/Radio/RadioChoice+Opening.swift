import CercaBase

extension RadioChoice {
    /// Starts a radio on one thread of its own. It never fails: what is wrong goes in the radio's status.
    public func open(settings: RadioSettings = RadioSettings(), clock: any WallClock = SystemClock()) -> any Radio {
        ThreadedRadio(clock: clock) { ear throws(RadioProblem) in
            switch self {
            case .management(let index):
                ManagementAdapter(try ManagementLink(ear: ear), adapter: index, settings: settings, ear: ear)
            case .userChannel(let index):
                try HCIAdapter(Controller(userChannel: index), name: "hci\(index)", settings: settings, ear: ear)
            case .socket(let path):
                try HCIAdapter(Controller(socketAt: path), name: path, settings: settings, ear: ear)
            }
        }
    }
}
