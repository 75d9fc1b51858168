import CercaBase

/// A process's counters and gauges, in Prometheus's text format.
///
/// Label values must come from small fixed sets, such as route patterns, and never from a request's contents.
package final class Metrics: Sendable {
    /// A named family of numbers, one for each set of labels.
    package final class Family: Sendable {
        fileprivate let heading: String
        fileprivate let samples = Locked<[[String]: Double]>([:])
        fileprivate let labelNames: [String]

        fileprivate init(heading: String, labelNames: [String]) {
            self.heading = heading
            self.labelNames = labelNames
        }

        package func add(_ amount: Double = 1, _ labels: [String] = []) {
            samples.withLock { $0[labels, default: 0] += amount }
        }

        package func set(_ value: Double, _ labels: [String] = []) {
            samples.withLock { $0[labels] = value }
        }
    }

    private let families = Locked<[String: Family]>([:])

    package init() {}

    /// One without labels starts at zero, so that its first rise can be seen.
    package func counter(_ name: String, _ help: String, labels: [String] = []) -> Family {
        let family = family(name, type: "counter", help: help, labels: labels)
        if labels.isEmpty { family.add(0) }
        return family
    }

    package func gauge(_ name: String, _ help: String, labels: [String] = []) -> Family {
        family(name, type: "gauge", help: help, labels: labels)
    }

    package var exposition: String {
        families.current.sorted { $0.key < $1.key }.map { name, family in
            let lines = family.samples.current.map { labels, value in
                let pairs = zip(family.labelNames, labels).map { "\($0)=\"\(Self.escape($1))\"" }
                return name + (pairs.isEmpty ? "" : "{\(pairs.joined(separator: ","))}") + " \(value)\n"
            }
            return family.heading + lines.sorted().joined()
        }.joined()
    }

    private func family(_ name: String, type: String, help: String, labels: [String]) -> Family {
        families.withLock { families in
            let heading = "# HELP \(name) \(help)\n# TYPE \(name) \(type)\n"
            let family = families[name] ?? Family(heading: heading, labelNames: labels)
            families[name] = family
            return family
        }
    }

    private static func escape(_ label: String) -> String {
        label.printable.replacing("\\", with: "\\\\").replacing("\"", with: "\\\"")
    }
}
