import CercaAccounts
import CercaAccountsAPI
import CercaCampusAPI
import CercaPages

struct DirectoryAPI {
    let directory: Directory

    func add(to routes: inout SiteRoutes) {
        routes.getJSON("campus/api/me", "Who you are in the directory.", as: .members) {
            try await People(directory.campus).person(of: $0.account)
        }
        routes.getJSON("campus/api/people", "Search the directory.", as: .registrars, query: Listing.query) {
            try await Slice(directory.list($0.listing, for: $0.account), size: $0.listing.size)
        }
        routes.postJSON("campus/api/people", "Add a person.", as: .registrars, taking: PersonForm.self) {
            try await directory.add($1, by: $0.actor)
        }
        routes.getJSON("campus/api/people/:id", "One person's details.", as: .registrars) {
            try await directory.person($0.id, for: $0.account)
        }
        routes.postJSON(
            "campus/api/people/:id", "Replace a person's details.", as: .registrars, taking: PersonForm.self
        ) {
            try await directory.change($0.id, to: $1, by: $0.account)
        }
        routes.postJSON(
            "campus/api/office/people/:id/join", "Move another record into this one.", as: .officers,
            taking: OtherRecord.self
        ) {
            try await directory.join($0.id, with: $1.other, by: $0.actor)
        }
    }
}
