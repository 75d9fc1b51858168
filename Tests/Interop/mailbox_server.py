"""A real SMTP server, aiosmtpd, that insists on TLS and a password."""

import email
import email.policy
import ssl
import subprocess

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from harness import reserve_port, wait_for


class Mailbox:
    """Use it in a `with`. `flags` point a service at it. `security` is starttls, tls or none."""

    def __init__(self, folder, security="starttls"):
        self.messages = []
        self.certificate, key = folder / "smtp.pem", folder / "smtp.key"
        subprocess.run(
            ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"]
            + ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", self.certificate],
            check=True,
            capture_output=True,
        )
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        context.load_cert_chain(self.certificate, key)
        port = reserve_port()
        options = {
            "starttls": {"tls_context": context, "require_starttls": True},
            "tls": {"ssl_context": context, "auth_require_tls": False},
            "none": {"auth_require_tls": False},
        }[security]
        self._server = Controller(self, "127.0.0.1", port, ready_timeout=60, authenticator=self._check, **options)
        self.url = f"{'smtps' if security == 'tls' else 'smtp'}://127.0.0.1:{port}"
        self.flags = ["--smtp-url", self.url, "--smtp-user", "cerca", "--smtp-password", "mail secret"]
        self.flags += ["--mail-from", "cerca@example.org", "--smtp-certificate-file", self.certificate]

    def __enter__(self):
        self._server.start()
        return self

    def __exit__(self, *_):
        self._server.stop()

    def take(self, recipient):
        """Waits for the next message to that address."""
        message = wait_for(lambda: [each for each in self.messages if each.recipients == [recipient]])[0]
        self.messages.remove(message)
        return message

    def _check(self, _server, _session, _envelope, _mechanism, login):
        return AuthResult(success=(login.login, login.password) == (b"cerca", b"mail secret"), handled=False)

    async def handle_RCPT(self, _server, _session, envelope, address, _options):  # noqa: N802 (aiosmtpd's name)
        if address.startswith("nobody"):
            return "550 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, _server, session, envelope):  # noqa: N802 (aiosmtpd's name)
        if not session.authenticated:
            return "530 Sign in first"
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        message.recipients = envelope.rcpt_tos
        self.messages.append(message)
        return "250 OK"
