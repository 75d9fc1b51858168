import CercaText

enum DashboardWords {
    static let recent = Phrase(en: "Cases in 14 days", es: "Casos en 14 días", pt: "Casos em 14 dias")
    static let isolatedToday = Phrase(en: "In isolation today", es: "En aislamiento hoy", pt: "Em isolamento hoje")
    static let quarantinedToday = Phrase(en: "In quarantine today", es: "En cuarentena hoy", pt: "Em quarentena hoje")
    static let curve = Phrase(
        en: "Cases by the day they began", es: "Casos por día de inicio", pt: "Casos por dia de início")
    static let weekly = Phrase(en: "Cases by week", es: "Casos por semana", pt: "Casos por semana")
    static let isolation = Phrase(en: "People in isolation", es: "Personas en aislamiento", pt: "Pessoas em isolamento")
    static let quarantine = Phrase(
        en: "People in quarantine", es: "Personas en cuarentena", pt: "Pessoas em quarentena")
    static let asTables = Phrase(
        en: "The charts as tables", es: "Las gráficas como tablas", pt: "Os gráficos como tabelas")
    static let export = Phrase(
        en: "Download daily totals", es: "Descargar los totales diarios", pt: "Baixar os totais diários")
    static let day = Phrase(en: "Day", es: "Día", pt: "Dia")
    static let dayZero = Phrase(en: "Day 0", es: "Día 0", pt: "Dia 0")
    static let week = Phrase(en: "Week of", es: "Semana del", pt: "Semana de")

    static let zones = Phrase(en: "Risk zones", es: "Zonas de riesgo", pt: "Zonas de risco")
    static let zonesHint = Phrase(
        en: "Where cases were while infectious in the last 14 days, by check-in or by timetable.",
        es: "Dónde estuvieron los casos mientras contagiaban en los últimos 14 días, por registro o por horario.",
        pt: "Onde os casos estiveram enquanto transmitiam nos últimos 14 dias, por check-in ou por horário.")
    static let building = Phrase(en: "Building", es: "Edificio", pt: "Prédio")
    static let noBuilding = Phrase(en: "No building", es: "Sin edificio", pt: "Sem prédio")
    static let room = Phrase(en: "Room", es: "Sala", pt: "Sala")
    static let minutes = Phrase(en: "Minutes there", es: "Minutos allí", pt: "Minutos no local")
    static let lastDay = Phrase(en: "Last there", es: "Última vez", pt: "Última vez")
    static let noZones = Phrase(
        en: "No case is known to have been in a room. Check-ins and an imported timetable show where they were.",
        es: "No se sabe de ningún caso en una sala. Los registros y un horario importado muestran dónde estuvieron.",
        pt: "Não se sabe de nenhum caso em uma sala. Os check-ins e um horário importado mostram onde estiveram.")
    static let noLargeZones = Phrase(
        en: "No building has enough cases to be shown.", es: "Ningún edificio tiene casos suficientes para mostrarse.",
        pt: "Nenhum prédio tem casos suficientes para aparecer.")
    static let noLargeRooms = Phrase(
        en: "No single room has enough cases to be shown.", es: "Ninguna sala tiene casos suficientes para mostrarse.",
        pt: "Nenhuma sala tem casos suficientes para aparecer.")

    static let graph = Phrase(en: "Contact graph", es: "Grafo de contactos", pt: "Grafo de contatos")
    static let graphSummary = Phrase(
        en: "Cases, their contacts and the ties between them. The graph's table gives the same.",
        es: "Los casos, sus contactos y los vínculos entre ellos. La tabla del grafo da lo mismo.",
        pt: "Os casos, seus contatos e os vínculos entre eles. A tabela do grafo traz o mesmo.")
    static let legend = Phrase(
        en: """
            Circles are cases, by number, clockwise from the earliest; dots are their contacts. An arrow leads to a \
            contact who became a case, which does not prove who infected whom. Dashes join cases that share a contact.
            """,
        es: """
            Los círculos son casos, por número, en sentido horario desde el primero; los puntos, sus contactos. Una \
            flecha lleva a un contacto que pasó a ser caso, sin probar quién contagió a quién. Los guiones unen casos \
            con un contacto en común.
            """,
        pt: """
            Os círculos são casos, por número, em sentido horário desde o primeiro; os pontos, seus contatos. Uma seta \
            leva a um contato que virou caso, sem provar quem contagiou quem. Os tracejados unem casos com um contato \
            em comum.
            """)
    static let wholeGraph = Phrase(
        en: "Its table, and earlier cases", es: "Su tabla y casos anteriores", pt: "A tabela e casos anteriores")
    static let laterCases = Phrase(
        en: "Contacts who became cases", es: "Contactos que pasaron a ser casos", pt: "Contatos que viraram casos")
    static let sharesWith = Phrase(
        en: "Shares contacts with", es: "Comparte contactos con", pt: "Tem contatos em comum com")
    static let noCases = Phrase(
        en: "There are no cases. They appear here once added or accepted.",
        es: "No hay casos. Aparecen aquí al agregarlos o aceptarlos.",
        pt: "Não há casos. Eles aparecem aqui quando adicionados ou aceitos.")

    static func rounding(_ step: Int) -> Phrase {
        Phrase(
            en:
                "So that nobody can be picked out, counts under \(step) are hidden (pale bars), and others are rounded down to multiples of \(step).",
            es:
                "Para que nadie sea identificable, se ocultan las cifras menores de \(step) (barras pálidas) y las demás se redondean hacia abajo a múltiplos de \(step).",
            pt:
                "Para ninguém ser identificado, contagens abaixo de \(step) ficam ocultas (barras claras), e as outras são arredondadas para baixo em múltiplos de \(step)."
        )
    }

    static func summary(_ title: Phrase, peak: String) -> Phrase {
        let most = Phrase(en: "The highest is", es: "El máximo es", pt: "O máximo é")
        return Phrase { "\(title[$0]). \(most[$0]) \(peak)." }
    }
}
