import CercaHTTPTypes
import CercaLibCurl
import Glibc

/// Checks each address as libcurl is about to connect to it, so that no name can resolve its way past the rule.
final class AddressGuard {
    private let mayConnect: @Sendable (IPAddress) -> Bool
    private(set) var hasRefused = false

    init(_ mayConnect: @escaping @Sendable (IPAddress) -> Bool) {
        self.mayConnect = mayConnect
    }

    /// For one request.
    func attach(to curl: UnsafeMutableRawPointer?) {
        hasRefused = false
        // Through a proxy, the only address seen would be the proxy's.
        "".withCString { _ = cerca_curl_set_pointer(curl, CURLOPT_PROXY, $0) }
        cerca_curl_set_pointer(curl, CURLOPT_OPENSOCKETDATA, Unmanaged.passUnretained(self).toOpaque())
        cerca_curl_set_socket_opener(curl) { context, _, target in
            guard let context, let target else { return CURL_SOCKET_BAD }
            return Unmanaged<AddressGuard>.fromOpaque(context).takeUnretainedValue().open(target)
        }
    }

    private func open(_ target: UnsafeMutablePointer<curl_sockaddr>) -> curl_socket_t {
        guard let address = IPAddress(socketAddress: cerca_curl_address(target)), mayConnect(address) else {
            hasRefused = true
            return CURL_SOCKET_BAD
        }
        let kind = target.pointee.socktype | Int32(SOCK_CLOEXEC.rawValue)
        return socket(target.pointee.family, kind, target.pointee.protocol)
    }
}
