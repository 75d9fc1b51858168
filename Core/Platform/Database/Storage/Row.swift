/// One row of a result.
package struct Row: Sendable {
    package let columns: [String]
    package let values: [SQLValue]

    package init(columns: [String], values: [SQLValue]) {
        self.columns = columns
        self.values = values
    }

    package func get<Value: SQLConvertible>(_ column: String, as _: Value.Type = Value.self) throws -> Value {
        guard let index = columns.firstIndex(of: column), let value = Value(sqlValue: values[index]) else {
            throw DatabaseError("the column \(column) does not hold a value of type \(Value.self)")
        }
        return value
    }
}
