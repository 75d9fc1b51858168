/// Finds the points that nobody could have visited. Speed alone proves nothing, since trains and planes are fast.
struct Spikes {
    /// In order of time, and no two at one time.
    let points: [TrackPoint]

    func find() -> Set<Int> {
        var spikes = outAndBack()
        let rest = points.indices.filter { !spikes.contains($0) }
        spikes.formUnion(stranded(among: rest))
        return spikes
    }

    private func outAndBack() -> Set<Int> {
        var spikes: Set<Int> = []
        var origin = 0
        while origin + 2 < points.count {
            let next = endOfSpike(after: origin) ?? origin + 1
            spikes.formUnion(origin + 1..<next)
            origin = next
        }
        return spikes
    }

    /// The first point that is back on course, if the one after `origin` leaps off it.
    private func endOfSpike(after origin: Int) -> Int? {
        let out = points[origin].metres(to: points[origin + 1])
        guard out > 50 else { return nil }
        return (origin + 2..<min(origin + 2 + TripRules.spikeLength, points.count)).first { end in
            let back = points[end - 1].metres(to: points[end])
            guard points[origin].metres(to: points[end]) < min(out, back) / 3 else { return false }
            let isLone = end == origin + 2
            return isSudden(out, from: origin, isLone: isLone) && isSudden(back, from: end - 1, isLone: isLone)
        }
    }

    /// Nothing turns straight back at 126 km/h. With a single point to turn in, less is already too fast.
    private func isSudden(_ metres: Double, from index: Int, isLone: Bool) -> Bool {
        let seconds = points[index].seconds(to: points[index + 1])
        return metres / seconds > (isLone ? min(35, 2.5 * seconds) : 35)
    }

    /// A few points at the start or end of a recording, which an impossible leap parts from the many.
    private func stranded(among indices: [Int]) -> [Int] {
        var runs: [(members: [Int], followsLeap: Bool)] = []
        for (previous, index) in zip([nil] + indices.map(Optional.some), indices) {
            let step = previous.map { Step(from: points[$0], to: points[index]) }
            if let step, !step.isImpossible, !step.isPause {
                runs[runs.count - 1].members.append(index)
            } else {
                runs.append(([index], step?.isImpossible == true))
            }
        }
        return runs.indices.flatMap { number -> [Int] in
            let run = runs[number]
            let before = run.followsLeap ? runs[number - 1].members.count : 0
            let after = number + 1 < runs.count && runs[number + 1].followsLeap ? runs[number + 1].members.count : 0
            let isFew = run.members.count <= TripRules.spikeLength && run.members.count < max(before, after)
            return isFew ? run.members : []
        }
    }
}
