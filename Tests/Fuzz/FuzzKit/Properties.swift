import CercaBase

private struct Refusal: Error {}

/// Ends the process, so that the fuzzer keeps the input.
package func require(
    _ condition: Bool, _ property: @autoclosure () -> String, file: StaticString = #file, line: UInt = #line
) {
    guard condition else { fatalError("broken property: \(property())", file: file, line: line) }
}

/// What a parser gave, for one that refuses with nil.
@discardableResult
package func accepted<Value>(_ value: Value?) throws -> Value {
    guard let value else { throw Refusal() }
    return value
}

/// For several small parsers that were all given one input.
package func acceptedByAny(_ values: Any?...) throws {
    guard values.contains(where: { $0 != nil }) else { throw Refusal() }
}

/// A value that was read reads the same once it has been written. Nil passes, since nothing was read.
@discardableResult
package func roundTrip<Value: Equatable>(
    _ value: Value?, file: StaticString = #file, line: UInt = #line, _ rewrite: (Value) throws -> Value?
) -> Value? {
    guard let value else { return nil }
    require((try? rewrite(value)) == value, "what is written reads back the same", file: file, line: line)
    return value
}

/// Two ways of reading one input give the same value, or both refuse it.
@discardableResult
package func agreeing<Value: Equatable>(
    _ property: String, file: StaticString = #file, line: UInt = #line,
    _ first: () throws -> Value, and second: () throws -> Value
) throws -> Value {
    let outcome = Result(catching: first)
    require((try? outcome.get()) == (try? second()), property, file: file, line: line)
    return try outcome.get()
}
