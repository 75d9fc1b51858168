import CercaCommands
import ExposureKit

/// For the commands that set up a service of their own.
let protocolFlag = Option("protocol", .choice, default: ExposureProtocol.dp3t, "The protocol that the devices run.")
