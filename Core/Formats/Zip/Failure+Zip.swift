import CercaBase
import CercaLibZip

extension Failure {
    init(reading name: String, zipError error: UnsafeMutablePointer<zip_error_t>) {
        switch zip_error_code_zip(error) {
        case ZIP_ER_NOZIP:
            self.init("\(name) is not a zip file, or it is cut short")
        case ZIP_ER_NOPASSWD, ZIP_ER_WRONGPASSWD, ZIP_ER_ENCRNOTSUPP:
            self.init("\(name) is encrypted; save it without a password")
        case ZIP_ER_CRC:
            self.init("\(name) is damaged or was altered: its checksum does not match")
        case ZIP_ER_INCONS, ZIP_ER_EOF, ZIP_ER_ZLIB, ZIP_ER_COMPRESSED_DATA:
            self.init("\(name) is damaged or was altered: \(String(cString: zip_error_strerror(error)))")
        default:
            self.init("cannot read \(name): \(String(cString: zip_error_strerror(error)))")
        }
    }
}
