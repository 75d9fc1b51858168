import CercaAccounts
import CercaPages

/// A member's first page: a card from each feature.
struct HomePage {
    let people: People
    let features: [any Feature]

    func add(to routes: inout SiteRoutes) {
        routes.get("campus", as: .members) { visit in
            let person = try await people.person(of: visit.account)
            var cards: [HTML] = []
            for feature in features { cards.append(try await feature.homeCard(for: person)) }
            return Page(member: Places.home.title, body: "\(cards)")
        }
    }
}
