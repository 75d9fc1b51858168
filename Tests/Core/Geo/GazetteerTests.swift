import CercaBase
import CercaGeo
import Testing

struct GazetteerTests {
    @Test(.enabled(if: Gazetteer.townFile(in: Gazetteer.debianFolder) != nil))
    func `Debian's files name the nearest town, its region and its country`() throws {
        let gazetteer = try Gazetteer(folder: Gazetteer.debianFolder)
        let town = gazetteer.town(nearest: Drive.place(north: 2000), within: 50_000)
        #expect(town?.name == "Quito" && town?.region == ["Pichincha", "Ecuador"])
        let ocean = try #require(Coordinate(latitude: -40, longitude: -130))
        #expect(gazetteer.town(nearest: ocean, within: 500_000) == nil)
    }

    @Test func `the nearest town may lie across the 180th meridian, and other files are optional`() throws {
        let folder = try TemporaryFolder()
        #expect(throws: Failure.self) { try Gazetteer(folder: folder.path) }
        let rows = ["1\tEste\t\t\t-16.1\t-179.9\tP\tPPL\tFJ\t\t03", "2\tOeste\t\t\t-16\t179\tP\tPPL\tFJ\t\t03", "torn"]
        try File.write(Array(rows.joined(separator: "\n").utf8), to: folder.path("cities500.txt"))
        let place = try #require(Coordinate(latitude: -16, longitude: 179.9))
        let town = try Gazetteer(folder: folder.path).town(nearest: place, within: 200_000)
        #expect(town?.name == "Este" && town?.region == ["FJ"])
    }
}
