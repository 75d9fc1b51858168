import CercaPages

/// Thrown when someone must first go to another page. A program, which cannot, is told why.
package struct Detour: Error {
    let path: String
    let mistake: Mistake

    package init(to path: String, otherwise mistake: Mistake) {
        self.path = path
        self.mistake = mistake
    }
}
