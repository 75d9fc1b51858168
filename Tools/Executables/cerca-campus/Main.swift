import CercaCampus
import CercaCommands
import CercaServiceHost

@main
enum Main {
    static func main() async {
        await CampusService.command(named: "cerca-campus").main()
    }
}
