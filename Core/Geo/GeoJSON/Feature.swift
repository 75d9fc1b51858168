/// One feature of a GeoJSON file.
package struct Feature: Sendable {
    package var id: String?
    /// Those that are texts or numbers, as written.
    package var properties: [String: String] = [:]
    /// Its polygons. Empty for a feature that has only points or lines, or no geometry.
    package var outline = Outline()
}
