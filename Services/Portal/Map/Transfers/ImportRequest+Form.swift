import CercaHTTPTypes
import CercaPages
import CercaTables

// The upload form's fields have the names of the commands' flags, which the import's messages mention.
extension ImportRequest {
    private static let fields = [
        "part", "dry-run", "level", "kind", "counts", "add-repeats", "date-order", "decimal-mark", "sheet",
        "max-rejected", "label", "id-property", "name-property", "parent-property",
    ]

    init(_ form: Form, paths: [String]) throws(Mistake) {
        func choice<Value: RawRepresentable<String>>(_ name: String) throws(Mistake) -> Value? {
            (form[name] ?? "").isEmpty ? nil : try form.choice(name, of: Value.self)
        }
        self.init(try form.choice("part", of: MapStore.Part.self), paths: paths)
        (isDryRun, addsRepeats) = (form["dry-run"] != nil, form["add-repeats"] != nil)
        level = try choice("level")
        kind = try choice("kind")
        counting = try choice("counts")
        table.dateOrder = try choice("date-order")
        table.decimalMark = try choice("decimal-mark")
        table.sheet = try form.optionalText("sheet")
        label = try form.optionalText("label")
        idProperty = try form.optionalText("id-property")
        nameProperty = try form.optionalText("name-property")
        parentProperty = try form.optionalText("parent-property")
        guard let limit = try form.optionalText("max-rejected") else { return }
        guard let number = UInt32(limit) else { throw Mistake(UploadWords.wholeNumber, field: "max-rejected") }
        rejectionLimit = Int(number)
    }

    /// The form's settings, checked, and without anything else that it holds, such as its token.
    static func settings(in form: Form) throws(Mistake) -> String {
        _ = try ImportRequest(form, paths: [])
        var kept = Form()
        for name in fields { kept[name] = form[name] }
        return String(kept.url(at: "").dropFirst())
    }
}
