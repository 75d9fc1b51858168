import CercaCampus
import CercaCommands
import CercaExposure
import CercaPortal
import CercaServiceHost
import CercaTracking

/// Every service that `cerca` can run and operate.
package let services: [any Service.Type] = [
    ExposureService.self, CampusService.self, TrackingService.self, PortalService.self,
]

extension Command {
    package static let cerca = Command(
        "cerca", "Warn people who were near an infectious case, while learning as little about them as possible.",
        subcommands: [UpCommand.command, DemoCommand.command] + services.map { $0.command(named: $0.name) }
            + [
                AccountCommands(for: services).group, Doctor.command(for: services), InspectCommand.command,
                MatchCommand.command,
                SimulateCommand.command,
            ] + BackupCommands(for: services).all)
}
