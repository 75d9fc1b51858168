import CercaBase

extension RiskConfiguration: Codable {
    /// Missing fields take their defaults. An unknown one is refused, since a typo would change who is warned.
    public init(json: [UInt8]) throws(Failure) {
        let byteOrderMark: [UInt8] = [0xEF, 0xBB, 0xBF]
        let text = json.starts(with: byteOrderMark) ? Array(json.dropFirst(byteOrderMark.count)) : json
        self = try JSON.decode(Self.self, from: text)
    }

    /// Every field, in sorted order, so that equal configurations have equal bytes.
    public var json: [UInt8] {
        // Only a number that is not finite could fail to encode, and no field admits one.
        (try? JSON.encode(self, pretty: true)) ?? []
    }

    public init(from decoder: any Decoder) throws {
        let object = try decoder.container(keyedBy: RiskField.Name.self)
        let fields = try object.allKeys.map(\.stringValue).sorted().map { name in
            guard let field = Self.fields.first(where: { $0.name.stringValue == name }) else {
                throw Failure("\(name.quoted) is not a field of the risk configuration")
            }
            return field
        }
        self = .standard
        let named = Set(fields.map(\.name))
        if !named.isDisjoint(with: Self.v1Fields.map(\.name)), named.isDisjoint(with: Self.v2Fields.map(\.name)) {
            scoring = .v1
        }
        for field in fields {
            try field.read(object, &self)
        }
        // The standard thresholds serve the v2 warning; an app written for v1 expects Apple's three buckets.
        if scoring == .v1, !named.contains(Self.thresholdsField.name) { attenuationDurationThresholds = [50, 70] }
    }

    public func encode(to encoder: any Encoder) throws {
        var object = encoder.container(keyedBy: RiskField.Name.self)
        for field in Self.fields {
            try object.encode(field.value(self), forKey: field.name)
        }
    }

    private static var fields: [RiskField] { sharedFields + v1Fields + v2Fields }

    private static var thresholdsField: RiskField {
        .thresholds("attenuationDurationThresholds", \.attenuationDurationThresholds)
    }

    private static var sharedFields: [RiskField] {
        [
            .scoring("scoring", \.scoring),
            .number("minimumRiskScoreFullRange", \.minimumRiskScoreFullRange, in: 0...1_000_000),
            thresholdsField,
        ]
    }

    private static var v1Fields: [RiskField] {
        [
            .wholeNumber("minimumRiskScore", \.minimumRiskScore, in: 0...255),
            .levels("attenuationLevelValues", \.attenuationLevelValues),
            .levels("daysSinceLastExposureLevelValues", \.daysSinceLastExposureLevelValues),
            .levels("durationLevelValues", \.durationLevelValues),
            .levels("transmissionRiskLevelValues", \.transmissionRiskLevelValues),
            .number("attenuationWeight", \.attenuationWeight, in: 0...100),
            .number("daysSinceLastExposureWeight", \.daysSinceLastExposureWeight, in: 0...100),
            .number("durationWeight", \.durationWeight, in: 0...100),
            .number("transmissionRiskWeight", \.transmissionRiskWeight, in: 0...100),
        ]
    }

    private static var v2Fields: [RiskField] {
        [
            .number("warningDailyScore", \.warningDailyScore, in: 1...1_000_000),
            .percentage("immediateDurationWeight", \.immediateDurationWeight),
            .percentage("nearDurationWeight", \.nearDurationWeight),
            .percentage("mediumDurationWeight", \.mediumDurationWeight),
            .percentage("otherDurationWeight", \.otherDurationWeight),
            .percentage("infectiousnessStandardWeight", \.infectiousnessStandardWeight),
            .percentage("infectiousnessHighWeight", \.infectiousnessHighWeight),
            .percentage("reportTypeConfirmedTestWeight", \.reportTypeConfirmedTestWeight),
            .percentage("reportTypeConfirmedClinicalDiagnosisWeight", \.reportTypeConfirmedClinicalDiagnosisWeight),
            .percentage("reportTypeSelfReportedWeight", \.reportTypeSelfReportedWeight),
            .percentage("reportTypeRecursiveWeight", \.reportTypeRecursiveWeight),
            .onsetTable("infectiousnessForDaysSinceOnsetOfSymptoms", \.infectiousnessForDaysSinceOnsetOfSymptoms),
            .reportType("reportTypeNoneMap", \.reportTypeNoneMap),
            .wholeNumber("daysSinceLastExposureThreshold", \.daysSinceLastExposureThreshold, in: 0...14),
        ]
    }
}
