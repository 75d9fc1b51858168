import CercaPages

/// Drawings that take their colours from the stylesheet, and so follow the theme and the operator's colour.
enum Illustration {
    enum Icon {
        case shield, house, map, question, laptop, phone, lock, pin, toggle
    }

    static func icon(_ icon: Icon) -> HTML {
        let path =
            switch icon {
            case .shield: "M12 3l7 3v5c0 5-3 8-7 10-4-2-7-5-7-10V6zM9 12l2 2 4-4"
            case .house: "M3 11l9-7 9 7M5 10v10h14V10M10 20v-6h4v6"
            case .map: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14"
            case .question: "M4 4h16v13h-9l-4 4v-4H4zM10 9a2 2 0 1 1 2 2M12 14v.1"
            case .laptop: "M5 5h14v11H5zM2 19h20"
            case .phone: "M7 3h10v18H7zM11 18h2"
            case .lock: "M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4M12 15v2"
            case .pin: "M12 21c-4-4-7-7-7-11a7 7 0 0 1 14 0c0 4-3 7-7 11zM3 3l18 18"
            case .toggle: "M8 6h8a6 6 0 0 1 0 12H8A6 6 0 0 1 8 6zM16 10a2 2 0 1 0 .1 0"
            }
        return #"<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="\#(path)"/></svg>"#
    }

    /// Two neighbours in a square, whose devices hear each other.
    static let neighbours: HTML = """
        <svg class="drawing" viewBox="0 0 520 400" aria-hidden="true">\
        <circle class="wash" cx="260" cy="205" r="190"/><circle class="sun" cx="402" cy="72" r="30"/>\
        <path class="soft" d="M92 352V190l42-30 42 30v162zM184 352V238h52v114zM290 352V214a34 34 0 0 1 68 0v138z\
        M366 352V170h66v182z" opacity=".45"/>\
        <path class="paper" d="M384 190h12v18h-12zM406 190h12v18h-12zM406 224h12v18h-12zM104 204h12v18h-12z"/>\
        <path class="leaf" d="M52 330c-34-10-26-70 0-96 26 26 34 86 0 96zM472 334c-26-8-20-54 0-74 20 20 26 66 0 74z"/>\
        <path class="line" d="M52 352v-62M472 352v-50M20 352h480"/>\
        \(person(x: 160, facing: 1, coat: "strong", skin: "tan", hair: longHair))\
        \(person(x: 360, facing: -1, coat: "sun", skin: "brown", hair: shortHair))\
        <path class="signal" d="M233 180a22 22 0 0 1 0 32M245 169a38 38 0 0 1 0 54M287 180a22 22 0 0 0 0 32\
        M275 169a38 38 0 0 0 0 54"/>\
        <path class="strong" d="M260 48l34 13v25c0 24-14 38-34 48-20-10-34-24-34-48V61z"/>\
        <path class="mark" d="M246 89l10 10 19-21"/></svg>
        """

    static let greeting = scene(
        """
        \(device(x: 40))\(device(x: 156))<path class="signal" d="M96 58a18 18 0 0 1 0 26M106 49a31 31 0 0 1 0 44\
        M144 58a18 18 0 0 0 0 26M134 49a31 31 0 0 0 0 44"/><circle class="strong" cx="62" cy="70" r="9"/>\
        <circle class="sun" cx="178" cy="70" r="9"/>
        """)

    static let reporting = scene(
        """
        \(device(x: 46))<path class="signal" d="M68 60v20M58 70h20"/>\
        <path class="signal" stroke-dasharray="1 9" d="M102 70h32"/>\
        <rect class="strong" x="142" y="42" width="58" height="58" rx="14"/>\
        <path class="mark" d="M166 71a7 7 0 1 0-14 0 7 7 0 0 0 14 0h24v8M181 71v6"/>
        """)

    static let warning = scene(
        """
        \(device(x: 98))<path class="sun" d="M105 79c5-5 2-25 15-25s10 20 15 25zM115 82a5 5 0 0 0 10 0z"/>\
        <path class="signal" d="M84 56a22 22 0 0 0 0 30M73 47a36 36 0 0 0 0 48M156 56a22 22 0 0 1 0 30\
        M167 47a36 36 0 0 1 0 48"/>
        """)

    private static let longHair = "M24 140c-14 0-24-6-28-14-2 16-8 30-4 50h-24c-6-34 2-62 32-62 16 0 24 12 24 26z"
    private static let shortHair = "M24 136c-12 2-24 0-30-4l-6 16h-11c-8-24 6-36 24-36 14 0 24 8 23 24z"

    private static func person(x: Int, facing: Int, coat: String, skin: String, hair: String) -> HTML {
        """
        <g transform="translate(\(x)) scale(\(facing) 1)">\
        <path class="legs" d="M-14 262l-6 82h10M13 262l5 82h10"/><path class="\(skin)" d="M-8 156h16v24H-8z"/>\
        <circle class="\(skin)" cy="142" r="23"/><path class="hair" d="\(hair)"/>\
        <path class="\(coat)" d="M-32 270l4-70c1-18 12-26 28-26s26 8 27 26l4 70z"/>\
        <path class="\(coat)" d="M10 182c10-4 16 4 19 12l7 22 14-8 8 14-24 15c-6 3-12 0-15-6z"/>\
        <rect class="paper outlined" x="46" y="178" width="20" height="34" rx="5"/>\
        <circle class="\(skin)" cx="54" cy="213" r="8"/></g>
        """
    }

    private static func device(x: Int) -> HTML {
        #"<rect class="paper outlined" x="\#(x)" y="30" width="44" height="80" rx="10"/><path class="line" d="M\#(x + 17) 101h10"/>"#
    }

    private static func scene(_ parts: HTML) -> HTML {
        #"<svg class="drawing scene" viewBox="0 0 240 140" aria-hidden="true">\#(parts)</svg>"#
    }
}
