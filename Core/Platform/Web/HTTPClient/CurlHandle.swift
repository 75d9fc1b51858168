import CercaBase
import CercaHTTPTypes
import CercaLibCurl

/// One libcurl handle, with its open connections.
/// `@unchecked Sendable` because the handle is lent to one request at a time.
final class CurlHandle: @unchecked Sendable {
    private static let library = curl_global_init(Int(CURL_GLOBAL_DEFAULT))

    private let certificateFile: String?
    private let addressGuard: AddressGuard?
    private let curl: UnsafeMutableRawPointer?

    init(certificateFile: String?, mayConnect: (@Sendable (IPAddress) -> Bool)?) {
        addressGuard = mayConnect.map(AddressGuard.init)
        self.certificateFile = certificateFile
        curl = Self.library == CURLE_OK ? curl_easy_init() : nil
    }

    deinit {
        curl_easy_cleanup(curl)
    }

    func send(_ request: HTTPClient.Request) async -> Result<HTTPClient.Reply, Failure> {
        let isCancelled = Locked(false)
        return await withTaskCancellationHandler {
            await onOwnThread { self.perform(request, isCancelled: isCancelled) }.flatMap { $0 }
        } onCancel: {
            isCancelled.withLock { $0 = true }
        }
    }

    private func perform(_ request: HTTPClient.Request, isCancelled: Locked<Bool>) -> Result<HTTPClient.Reply, Failure>
    {
        let transfer = Transfer(limit: request.replyLimit, isCancelled: isCancelled, onEvent: request.onEvent)
        transfer.onBody = request.onBody
        let socket = request.server.unixSocket.map(UnixAddress.init)
        if let socket { set(CURLOPT_UNIX_SOCKET_PATH, socket.shortPath) }
        // "Expect:" stops libcurl from waiting for permission to send a large body.
        let lines = request.headers.fields.map { "\($0.name): \($0.value.printable)" } + ["Expect:"]
        let headers = lines.reduce(nil) { curl_slist_append($0, $1) }
        defer {
            curl_easy_reset(curl)
            curl_slist_free_all(headers)
        }
        configure(for: request)
        cerca_curl_set_pointer(curl, CURLOPT_HTTPHEADER, headers)
        transfer.attach(to: curl)
        addressGuard?.attach(to: curl)
        let outcome = withExtendedLifetime((transfer, socket)) { curl_easy_perform(curl) }
        if let refusal = transfer.refusal { return .failure(refusal) }
        if transfer.isOverLimit {
            return .failure(Failure("\(request.server) sent more than the limit of \(transfer.limit.grouped) bytes"))
        }
        if outcome == CURLE_COULDNT_CONNECT, addressGuard?.hasRefused == true {
            return .failure(Failure("\(request.server) leads to an address that is not allowed"))
        }
        guard outcome == CURLE_OK else {
            let place = request.server.unixSocket ?? request.server.description
            let cause = String(cString: curl_easy_strerror(outcome))
            let limit =
                outcome == CURLE_OPERATION_TIMEDOUT ? " (the whole call may take \(request.timeout.spelled))" : ""
            return .failure(Failure("no reply from \(place): \(cause)\(limit)"))
        }
        transfer.reply.status = HTTPStatus(cerca_curl_status(curl))
        if request.readsCertificate, case let expiry = cerca_curl_certificate_expiry(curl), expiry >= 0 {
            transfer.reply.certificateExpiry = Instant(seconds: Int64(expiry))
        }
        return .success(transfer.reply)
    }

    private func configure(for request: HTTPClient.Request) {
        set(CURLOPT_URL, "\(request.server)/\(request.path)")
        set(CURLOPT_ACCEPT_ENCODING, "")
        cerca_curl_set_number(curl, CURLOPT_NOSIGNAL, 1)
        cerca_curl_set_number(curl, CURLOPT_CONNECTTIMEOUT, 20)
        cerca_curl_set_number(curl, CURLOPT_TIMEOUT_MS, Int(clamping: request.timeout.wholeMilliseconds))
        if request.readsCertificate { cerca_curl_set_number(curl, CURLOPT_CERTINFO, 1) }
        // A proxy from the environment would carry plain HTTP off this machine.
        if request.server.isLoopback { set(CURLOPT_PROXY, "") }
        if let certificateFile {
            set(CURLOPT_CAINFO, certificateFile)
            cerca_curl_set_pointer(curl, CURLOPT_CAPATH, nil)
        }
        if let body = request.body {
            cerca_curl_set_number(curl, CURLOPT_POSTFIELDSIZE, body.count)
            (body + [0]).withUnsafeBytes { _ = cerca_curl_set_pointer(curl, CURLOPT_COPYPOSTFIELDS, $0.baseAddress) }
        }
    }

    private func set(_ option: CURLoption, _ text: String) {
        text.withCString { _ = cerca_curl_set_pointer(curl, option, $0) }
    }
}

/// Collects one reply from libcurl's callbacks.
private final class Transfer {
    let limit: Int
    var reply = HTTPClient.Reply()
    var onBody: (([UInt8]) throws(Failure) -> Void)?
    private(set) var refusal: Failure?
    private let isCancelled: Locked<Bool>
    private let onEvent: ((ServerEvent) -> Void)?
    private var events = ServerEvent.Reader()
    private var headerBytes = 0

    init(limit: Int, isCancelled: Locked<Bool>, onEvent: ((ServerEvent) -> Void)?) {
        self.onEvent = onEvent
        self.limit = limit
        self.isCancelled = isCancelled
    }

    var isOverLimit: Bool { reply.body.count + events.pendingBytes > limit || headerBytes > 1 << 18 }

    func attach(to curl: UnsafeMutableRawPointer?) {
        for option in [CURLOPT_WRITEDATA, CURLOPT_HEADERDATA, CURLOPT_XFERINFODATA] {
            cerca_curl_set_pointer(curl, option, Unmanaged.passUnretained(self).toOpaque())
        }
        cerca_curl_set_writer(curl, CURLOPT_WRITEFUNCTION) { data, _, count, context in
            guard let transfer = Transfer.from(context) else { return 0 }
            transfer.receive(UnsafeRawBufferPointer(start: data, count: count))
            return transfer.isOverLimit || transfer.refusal != nil ? 0 : count
        }
        cerca_curl_set_writer(curl, CURLOPT_HEADERFUNCTION) { data, _, count, context in
            guard let transfer = Transfer.from(context) else { return 0 }
            let line = UnsafeRawBufferPointer(start: data, count: count)
            // A proxy's or an interim reply's headers come first, each set under its own status line.
            if line.starts(with: "HTTP/".utf8) { transfer.reply.headers = [:] }
            transfer.reply.headers.add(line: line)
            transfer.headerBytes += count
            return transfer.isOverLimit ? 0 : count
        }
        cerca_curl_set_number(curl, CURLOPT_NOPROGRESS, 0)
        cerca_curl_set_progress(curl) { context, _, _, _, _ in
            Transfer.from(context)?.isCancelled.current == true ? 1 : 0
        }
    }

    private func receive(_ bytes: UnsafeRawBufferPointer) {
        if let onBody {
            do {
                try onBody(Array(bytes))
            } catch {
                refusal = error
            }
            return
        }
        guard let onEvent else {
            reply.body += bytes
            return
        }
        for event in events.read(bytes) { onEvent(event) }
    }

    private static func from(_ context: UnsafeMutableRawPointer?) -> Transfer? {
        context.map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
    }
}
