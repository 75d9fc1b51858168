import CercaText

extension LabResult.Reading {
    private static let present = words(
        "positive positivo positiva pos detected detectable detectado detectada detectavel reactive reactivo reagente presente"
    )
    private static let absent = words(
        """
        negative negativo negativa neg undetected undetectable indetectable indetectavel nonreactive notdetected \
        ausente absent
        """)
    private static let unclear = words(
        """
        inconclusive inconclusivo inconcluso indeterminate indeterminado equivocal invalid invalido dudoso duvidoso \
        inconcluyente
        """)
    private static let negations = words("not non no nao")
    /// What laboratories write around the verdict.
    private static let fillers = words("sars cov sarscov covid rna arn virus viral for para a de do result resultado")

    /// Only whole phrases count, so that nothing unforeseen passes for a verdict.
    init?(written text: String) {
        let all = text.folded.split { !$0.isLetter }.map(String.init)
        let words = all.filter { !Self.fillers.contains($0) }
        let isNegated = words.count == 2 && Self.negations.contains(words[0])
        guard let word = words.last, words.count == 1 || isNegated else {
            guard text == "+" else { return nil }
            self = .positive
            return
        }
        if Self.present.contains(word) {
            self = isNegated ? .negative : .positive
        } else if isNegated ? ["concluyente", "conclusivo"].contains(word) : Self.unclear.contains(word) {
            self = .inconclusive
        } else if Self.absent.contains(word), !isNegated {
            self = .negative
        } else {
            return nil
        }
    }

    private static func words(_ text: String) -> Set<String> { Set(text.split(separator: " ").map(String.init)) }
}
