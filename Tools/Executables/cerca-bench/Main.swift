import CercaBenchmarks
import CercaCommands

@main
enum Main {
    static func main() async {
        await Command.bench.main()
    }
}
