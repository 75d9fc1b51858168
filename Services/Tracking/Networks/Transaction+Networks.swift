import CercaPages
import CercaStorage
import CercaTrackingAPI

extension Network {
    init(_ row: Row) throws {
        try self.init(id: row.get("id"), name: row.get("name"), intervalSeconds: row.get("interval_seconds"))
    }
}

extension Transaction {
    func network(_ id: Int) throws -> Network? {
        try rows("SELECT * FROM networks WHERE id = \(id)").first.map(Network.init)
    }

    /// Who is in it, and who administers it, cannot change until this transaction ends. Lock it before any member.
    @discardableResult
    func lockNetwork(_ id: Int) throws -> Network {
        guard let row = try rows("SELECT * FROM networks WHERE id = \(id) \(postgres: "FOR NO KEY UPDATE")").first
        else {
            throw Mistake.notFound
        }
        return try Network(row)
    }

    func memberCount(of network: Int) throws -> Int {
        try value("SELECT count(*) FROM members WHERE network_id = \(network)")
    }

    func overview(of network: Network) throws -> NetworkOverview {
        let administrators = try members(where: "network_id = \(network.id) AND is_administrator")
        return try NetworkOverview(
            network: network, members: memberCount(of: network.id),
            administrators: administrators.map(NetworkOverview.Administrator.init))
    }
}
