import CercaDaemonAPI
import CercaText

enum Emblem {
    static let tracing = "(( ● ))"
    static let trouble = "(  !  )"
    static let ended = "(  ○  )"
    static let fine = "(  ●  )"
}

extension DaemonStatus {
    var usesGAEN: Bool { authority?.protocol == "gaen" }

    /// Green while tracing works, and otherwise purple with the reason.
    var banner: Block {
        if active { return .banner(Note(.good, HomeWords.tracing, [HomeWords.tracingDetail]), emblem: Emblem.tracing) }
        if state == .infected {
            return .banner(Note(.calm, HomeWords.ended, [HomeWords.endedDetail]), emblem: Emblem.ended)
        }
        let reason = problems.first.map { Note($0, tone: .calm) }
        let lines = reason.map { [$0.title] + $0.lines } ?? []
        return .banner(Note(.calm, HomeWords.notTracing, lines), emblem: Emblem.trouble)
    }

    /// The problems that the banner does not state.
    var otherProblems: [Block] {
        let rest = active || state == .infected ? problems[...] : problems.dropFirst()
        return rest.filter { $0.code != .reported }.map { .note(Note($0, tone: .warning)) }
    }

    var badges: [Badge] {
        let tracing = Badge(tone: active ? .good : .calm, text: active ? HomeWords.onBadge : HomeWords.offBadge)
        return (state == .exposed ? [Badge(tone: .warning, text: NotificationWords.possibleInfection)] : []) + [tracing]
    }

    var panels: [Panel] {
        let radio = [
            Fact(HomeWords.beacon, radio.advertising ? ToolkitWords.on : ToolkitWords.off),
            Fact(HomeWords.nearby, Phrase(number: radio.nearby)),
            Fact(HomeWords.scanned, radio.lastScan.map(Phrase.init(time:)) ?? CommonWords.notYet),
        ]
        let authority = [
            Fact(SettingsWords.protocol, protocolName),
            Fact(HomeWords.checked, lastSync.map(Phrase.init(time:)) ?? CommonWords.notYet),
        ]
        return [
            Panel(title: Phrase(verbatim: "Bluetooth"), facts: radio),
            Panel(title: SettingsWords.authority, facts: authority),
        ]
    }

    var protocolName: Phrase { Phrase(verbatim: usesGAEN ? "Apple/Google" : "DP-3T") }
}
