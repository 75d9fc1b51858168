import CercaBase
import CercaLocalTime
import CercaPush
import CercaStorage
import CercaText
import CercaTrackingAPI

extension Tracking {
    /// Whether what happened then is history, and no longer news.
    func isLate(_ moment: Instant) -> Bool { now - moment > Positions.freshness }

    /// Nobody is told about themselves.
    func notifyAdministrators(of member: Member, _ message: PushMessage, in transaction: Transaction) throws {
        for administrator in try transaction.administrators(of: member.networkID) where administrator.id != member.id {
            try push.queue(message, to: administrator.key, in: transaction)
        }
    }

    /// When it happened, and never where: an ntfy server or a locked screen may show it.
    func pushText(at moment: Instant) -> Phrase {
        let local = moment + time.offset(at: moment)
        let (hour, isToday) = (local.timeOfDay.prefix(5), local.day == time.day(of: now))
        let when = Phrase { isToday ? String(hour) : "\(local.day.phrase[$0]), \(hour)" }
        return Phrase(
            en: "Time: \(when[.english]). Open to see where.", es: "Hora: \(when[.spanish]). Abre para ver dónde.",
            pt: "Hora: \(when[.portuguese]). Abra para ver onde.")
    }
}
