"""The certificate for phones' HTTPS. A phone warns of each new one, so it is kept for as long as it will do."""

import ssl
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from agent.storage.errors import BadInput
from agent.storage.owner_only import replace_file, tighten
from agent.storage.saves import home

_LIFE = timedelta(days=820)  # Apple refuses more than 825.
_BACKDATED = timedelta(days=1)  # for a phone whose clock is behind
_NEAR_EXPIRY = timedelta(days=30)
_MOST_ADDRESSES = 8


def certificate_for(address: str, now: datetime | None = None) -> Path:
    """A file with the certificate and its private key. Raises BadInput if one is needed and can't be written."""
    path, wanted, now = home() / "certificate.pem", IPv4Address(address), now or datetime.now(UTC)
    known: list[IPv4Address] = []
    with suppress(OSError, ValueError, x509.ExtensionNotFound, x509.InvalidVersion):
        kept = x509.load_pem_x509_certificate(path.read_bytes())
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(path, password="")  # Is the key whole, and its own?
        names = kept.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        known = [each for each in names.get_values_for_type(x509.IPAddress) if isinstance(each, IPv4Address)]
        if wanted in known and kept.not_valid_before_utc <= now < kept.not_valid_after_utc - _NEAR_EXPIRY:
            tighten(path)
            return path
    # The earlier addresses stay, so that a table that meets in two homes isn't warned every time.
    addresses = list(dict.fromkeys([wanted, *known]))[:_MOST_ADDRESSES]
    try:
        replace_file(path, _made(addresses, now))
    except OSError as error:
        raise BadInput(f"{path}: the phones' certificate can't be saved ({error.strerror}).") from error
    return path


def _made(addresses: list[IPv4Address], now: datetime) -> bytes:
    key, serial = ec.generate_private_key(ec.SECP256R1()), x509.random_serial_number()
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Spare Chair")])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), serial)
        .not_valid_before(now - _BACKDATED)
        .not_valid_after(now - _BACKDATED + _LIFE)
        .add_extension(x509.SubjectAlternativeName(map(x509.IPAddress, addresses)), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + private
