import CercaCommands
import CercaPortal
import CercaServiceHost

@main
enum Main {
    static func main() async {
        await PortalService.command(named: "cerca-portal").main()
    }
}
