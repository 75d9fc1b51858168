import CercaCommands
import CercaExposure
import CercaServiceHost

@main
enum Main {
    static func main() async {
        await ExposureService.command(named: "cerca-exposure").main()
    }
}
