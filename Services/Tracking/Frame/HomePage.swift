import CercaAccounts
import CercaPages
import CercaText

/// A member's first page: a card from each feature.
struct HomePage {
    let tracking: Tracking
    let features: [any Feature]

    func add(to routes: inout SiteRoutes) {
        routes.get("tracking", as: .members) { visit in
            let membership = try await tracking.membership(of: visit)
            var cards: [HTML] = []
            for feature in features { cards.append(try await feature.homeCard(for: membership)) }
            return Page(Phrase(verbatim: membership.network.name), for: membership, body: "\(cards)")
        }
    }
}
