import CercaCommands
import CercaServiceHost
import CercaTracking

@main
enum Main {
    static func main() async {
        await TrackingService.command(named: "cerca-tracking").main()
    }
}
