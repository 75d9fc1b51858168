import CercaQRWriter
import Testing

@testable import CercaTerminal

@MainActor
struct QRDrawingTests {
    private func grain(width: Int, height: Int, _ abilities: Abilities = Abilities()) throws -> QRDrawing.Grain? {
        let screen = TerminalScene(at: [.shownCode(try .patient, since: .init(number: 0))]).session.screen
        return Arrangement(screen, in: Size(width: width, height: height), abilities: abilities).code?.drawing.grain
    }

    @Test func `the plainest drawing that fits is chosen`() throws {
        #expect(try grain(width: 80, height: 24) == .sextants)
        #expect(try grain(width: 120, height: 40) == .halves)
        #expect(try grain(width: 70, height: 50) == .halves)
        #expect(try grain(width: 80, height: 20) == nil)
        #expect(try grain(width: 80, height: 24, Abilities(hasSextants: false)) == nil)
        #expect(try grain(width: 200, height: 70, Abilities(isUnicode: false)) == .spaces)
    }

    @Test(arguments: [
        (180, 91, 31, QRDrawing.Grain.halves), (180, 57, 39, .halves), (180, 63, 21, .sextants),
        (180, 30, 29, .sextants), (251, 67, 24, .sextants), (180, 148, 59, .spaces), (180, 114, 67, .spaces),
    ])
    func `the manual's sizes are the least`(bytes: Int, width: Int, height: Int, grain: QRDrawing.Grain) throws {
        var screen = Screen(PatientCodeWords.title, blocks: [])
        screen.code = try QRCode(String(repeating: "x", count: bytes))
        func drawn(in size: Size) -> QRDrawing.Grain? {
            Arrangement(screen, in: size, abilities: Abilities(isUnicode: grain != .spaces)).code?.drawing.grain
        }
        #expect(drawn(in: Size(width: width, height: height)) == grain)
        #expect(drawn(in: Size(width: width, height: height - 1)) != grain)
    }

    @Test(arguments: [false, true])
    func `each sextant is the one that Unicode names for its modules`(inksLight: Bool) throws {
        let code = try QRCode.patient
        let older = ["\u{A0}": "", "▌": "135", "▐": "246", "█": "123456"]
        for (y, line) in QRDrawing(code: code, grain: .sextants, margin: 3).lines(inksLight: inksLight).enumerated() {
            for (x, cell) in line.cells.enumerated() {
                let inked = (0..<6).filter {
                    code.isDark(row: y * 3 + $0 / 2 - 3, column: x * 2 + $0 % 2 - 3) != inksLight
                }
                let named = cell.text.unicodeScalars.first?.properties.name?.filter(\.isNumber)
                #expect(older[cell.text] ?? named == inked.map { String($0 + 1) }.joined())
            }
        }
    }
}
