import CercaText
import Testing

struct LanguageTests {
    @Test(arguments: [
        (["LANG": "pt_BR.UTF-8"], Language?.some(.portuguese)), (["LANG": "en_US", "LC_ALL": "es_MX"], .spanish),
        (["LANG": "en_US", "LC_ALL": ""], .english), (["LANG": "de_DE", "LANGUAGE": "fr:pt:en"], .portuguese),
        (["LANG": "C.UTF-8"], nil), (["LANG": "est"], nil), ([:], nil),
    ])
    func `the terminal's language follows gettext`(environment: [String: String], expected: Language?) {
        #expect(Language(environment: environment) == expected)
    }

    @Test(arguments: [
        ("pt-BR,pt;q=0.9,en;q=0.8", Language?.some(.portuguese)), ("de, en;q=0.5, ES-mx;q=0.7", .spanish),
        ("en, es", .english), ("es;q=0", nil), ("*", nil),
    ])
    func `the best liked language of a header wins`(header: String, expected: Language?) {
        #expect(Language(accepting: header) == expected)
    }
}
