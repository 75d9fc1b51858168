/// Who the organisation's single sign-on says that someone is.
package struct OutsideIdentity: Hashable, Sendable {
    /// Their CAS id.
    package let id: String
    /// Their enrolment or staff number, if the server gives one.
    package let enrolment: String?
}
