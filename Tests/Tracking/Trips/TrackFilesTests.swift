import CercaBase
import CercaGeo
import CercaHTTPClient
import CercaHTTPTypes
import CercaPages
import CercaSupport
import CercaTrackingAPI
import Testing

@testable import CercaTracking

struct TrackFilesTests {
    private func gpx(_ fixes: [Fix], and more: String = "") -> [UInt8] {
        let points = fixes.map {
            #"<trkpt lat="\#($0.latitude)" lon="\#($0.longitude)"><time>\#($0.time)</time></trkpt>"#
        }
        return Array("<gpx><trk><trkseg>\(points.joined())\(more)</trkseg></trk></gpx>".utf8)
    }

    private func upload(_ bytes: [UInt8], as person: TrackingSite.Person, query: String = "") async throws
        -> TrackReceipt
    {
        var headers: HTTPHeaders = ["Accept": "application/json", "Content-Type": "application/octet-stream"]
        headers["X-Form-Token"] = try await person.visitor.formToken()
        let reply = try await person.visitor.send("/tracking/api/tracks" + query, headers: headers, body: bytes)
        return try JSON.decode(TrackReceipt.self, from: reply.body)
    }

    @Test(arguments: Engine.allCases)
    func `an import obeys the switch, adds up, and changes nothing the second time`(engine: Engine) async throws {
        let site = try await TrackingSite(engine)
        let member = try await site.member(of: site.administrator())
        let drive = site.drive(from: site.clock.now, minutes: 9, every: 60)
        for (minutes, isOn) in [(3, false), (2, true)] {
            site.clock.advance(by: .minutes(minutes))
            try await Sharing(site.tracking).turn(on: isOn, for: member.id)
        }
        site.clock.advance(by: .hours(1))
        let ancient = Fix(time: Instant(seconds: 0), latitude: 1, longitude: 1)
        let file = gpx(drive + [drive[0], ancient], and: #"<trkpt lat="1" lon="1"/><trkpt lat="0" lon="0"/><trkpt/>"#)
        let rejected: [TrackReceipt.Reason: Int] = [
            .sharingOff: 2, .impossibleTime: 1, .noTime: 1, .noFix: 1, .damaged: 1,
        ]
        let expected = TrackReceipt(accepted: 8, duplicate: 1, rejected: rejected)

        #expect(try await upload(file, as: member, query: "?dryRun=true") == expected && expected.read == 15)
        #expect(try await site.points(of: member).isEmpty)
        #expect(try await upload(file, as: member) == expected)
        #expect(try await upload(file, as: member) == TrackReceipt(accepted: 0, duplicate: 9, rejected: rejected))
        #expect(try await site.points(of: member).map(\.fix) == drive.prefix(3) + drive.suffix(5))
        #expect(try await site.pin(of: member) == nil)
    }

    @Test(arguments: Engine.allCases)
    func `the gap between a file's segments adds no distance, and is exported`(engine: Engine) async throws {
        let site = try await TrackingSite(engine)
        let member = try await site.member(of: site.administrator())
        let drive = site.drive(from: site.clock.now - .hours(1), minutes: 20)
        let second = gpx(drive.suffix(11)).text.trimmingPrefix("<gpx><trk>")
        let file = Array((gpx(Array(drive.prefix(11))).text.replacing("</trk></gpx>", with: "") + second).utf8)
        #expect(try await upload(file, as: member).accepted == 22)
        #expect(try await member.visitor.json("/tracking/api/trips", as: TripList.self).trips.map(\.metres) == [6000])
        let exported = try await member.visitor.call("/tracking/api/tracks?format=gpx").body
        #expect(try TrackFile(name: "", bytes: exported).metres.rounded() == 6000)
    }

    @Test func `the page reports an import, and a file that breaks off stores nothing`() async throws {
        let site = try await TrackingSite()
        let member = try await site.member(of: site.administrator())
        let file = gpx(site.drive(from: site.clock.now - .hours(1), minutes: 5))
        for (bytes, words) in [(Array(file.dropLast(9)), "line 1"), (gpx([]), "no recorded track")] {
            let refusal = try await member.visitor.post("/tracking/me/files", files: ["file": bytes])
            #expect(refusal.status == .badRequest && refusal.text.contains(words))
        }
        #expect(try await site.points(of: member).isEmpty)
        #expect(try await member.visitor.post("/tracking/me/files", files: ["file": file]).text.contains("Added: 11."))
    }

    @Test(arguments: Engine.allCases)
    func `a history is exported whole and in order, in every format`(engine: Engine) async throws {
        struct Collection: Decodable {
            struct Geometry: Decodable { let coordinates: [Double] }
            struct Feature: Decodable { let geometry: Geometry }
            let features: [Feature]
        }
        let site = try await TrackingSite(engine)
        let member = try await site.member(of: site.administrator())
        let path = "/tracking/api/tracks?format="
        #expect(try await member.visitor.json(path + "geojson", as: Collection.self).features.isEmpty)
        let fixes = [site.fix(ago: .days(40), latitude: 1), site.fix(latitude: 2), site.fix(latitude: 3)]
        try await site.store(fixes.reversed(), of: member)

        let collection: Collection = try await member.visitor.json(path + "geojson")
        #expect(collection.features.map(\.geometry.coordinates) == [[-78.5249, 1], [-78.5249, 2], [-78.5249, 3]])
        #expect(
            try await TrackFile(name: "", bytes: member.visitor.call(path + "gpx").body).points.map(Fix.init) == fixes)
        let recent = try await member.visitor.call(path + "csv&to=&from=\(site.clock.now.day.advanced(by: -2))")
        #expect(recent.body.count { $0 == 10 } == 3 && recent.body.starts(with: [0xEF, 0xBB, 0xBF]))
        #expect(try await member.visitor.call(path + "kml").status == .badRequest)
        await #expect(throws: Mistake.self) {
            let everything = try DateRange().period(in: site.tracking.time)
            try await TrackExport(tracking: site.tracking, format: .csv)
                .write(everything, of: member.id, for: .operatorShell, limit: 2) { _ in }
        }
    }
}
