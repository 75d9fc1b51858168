import CercaTrackingAPI

/// Who and what the demonstration's network holds. Only the city, Quito, is real.
enum SampleTeam {
    /// A speaker is 0 for the administrator, or else the number of a round from 1. With no listener it is the channel.
    typealias Line = (minutesAgo: Int, speaker: Int, listener: Int?, text: String)

    static let name = "Quito field team (invented)"
    static let administrator = "Carmen Coordinator (demo)"

    static let base = PlaceDraft(name: "Invented Base", latitude: -0.2105, longitude: -78.4995, radius: 150)
    static let clinic = PlaceDraft(name: "Invented Clinic", latitude: -0.1835, longitude: -78.4845, radius: 120)
    static let laboratory = PlaceDraft(name: "Invented Laboratory", latitude: -0.1965, longitude: -78.4905, radius: 100)
    static let school = PlaceDraft(name: "Invented School", latitude: -0.2335, longitude: -78.5185, radius: 120)
    static let depot = PlaceDraft(name: "Invented Depot", latitude: -0.2215, longitude: -78.5095, radius: 100)
    static let places = [base, clinic, laboratory, school, depot]

    /// The first is the visitor's, who has that address. They set out in turn, so that at most two rest at once.
    static func rounds(member: String) -> [SampleRound] {
        [
            SampleRound("Mateo Member (demo)", email: member, from: base, to: clinic, delay: .zero),
            SampleRound(
                "Ana Ambulance (demo)", email: "ana.ambulance@example.org", from: clinic, to: depot, delay: .minutes(4)),
            SampleRound("Bruno Bus (demo)", email: "bruno.bus@example.org", from: school, to: base, delay: .minutes(8)),
            SampleRound(
                "Nina Nurse (demo)", email: "nina.nurse@example.org", from: laboratory, to: school, delay: .minutes(12)),
            SampleRound(
                "Carlos Courier (demo)", email: "carlos.courier@example.org", from: depot, to: laboratory,
                delay: .minutes(16)),
        ]
    }

    /// One for each round, made at its last start.
    static let notes = [
        "Test kits loaded.", "Patient handed over.", "Everyone is on board.", "Samples delivered.",
        "Cool boxes collected.",
    ]

    /// Oldest first.
    static let chat: [Line] = [
        (180, 0, nil, "Good morning. This team, its places and its messages are all invented."),
        (174, 2, nil, "The ambulance is fuelled and ready."),
        (171, 1, nil, "I am taking test kits from the base to the clinic today."),
        (95, 0, 1, "Mateo, how many kits does the clinic have left?"),
        (92, 1, 0, "About forty. They would like a hundred more."),
        (90, 0, 1, "They will be at the base. Please check in when you have them."),
        (60, 4, 1, "Could you bring two boxes of gloves to the clinic?"),
        (58, 1, 4, "Yes, on my next round."),
        (41, 3, nil, "Traffic is slow near the school. Allow ten more minutes."),
        (25, 2, 0, "We are free for another transfer."),
        (12, 4, 1, "Thank you!"),
    ]
}
