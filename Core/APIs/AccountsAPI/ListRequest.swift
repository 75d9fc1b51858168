import CercaHTTPTypes

/// Which part of a list to get.
package struct ListRequest: Hashable, Sendable {
    package var search: String
    /// From 1.
    package var page: Int

    package init(search: String = "", page: Int = 1) {
        self.search = search
        self.page = page
    }

    package var query: Form { Form(["q": search, "page": String(page)]) }
}
