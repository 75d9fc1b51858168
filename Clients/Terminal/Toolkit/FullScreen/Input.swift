/// One thing that the user did.
enum Input: Hashable {
    case character(Character)
    /// A letter with the control key, in lower case.
    case control(Character)
    case function(Int)
    case enter, escape, tab, backTab, backspace, delete
    case up, down, left, right, home, end, pageUp, pageDown
    case paste(String)
    case click(Point)
    /// Positive is down.
    case wheel(Int)
}
