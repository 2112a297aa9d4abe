"""The certificate that phones are shown."""

import os
import ssl
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.x509.oid import ExtendedKeyUsageOID

from agent.storage.errors import BadInput
from agent.ui.web.certificate import certificate_for

HERE, THERE = "192.168.1.20", "10.0.0.7"


def made(address=HERE, days_on=0):
    path = certificate_for(address, datetime.now(UTC) + timedelta(days=days_on))
    return x509.load_pem_x509_certificate(path.read_bytes())


def test_it_meets_apples_rules_and_can_sign_nothing_else():
    certificate = made()
    extension = certificate.extensions.get_extension_for_class
    assert [str(name.value) for name in extension(x509.SubjectAlternativeName).value] == [HERE]
    assert list(extension(x509.ExtendedKeyUsage).value) == [ExtendedKeyUsageOID.SERVER_AUTH]
    assert not extension(x509.BasicConstraints).value.ca
    assert certificate.not_valid_after_utc - certificate.not_valid_before_utc <= timedelta(days=825)
    assert (certificate.signature_hash_algorithm.name, certificate.public_key().curve.name) == ("sha256", "secp256r1")


def test_it_lasts_until_it_is_near_expiry_and_is_renewed_if_the_clock_was_wrong():
    first = made()
    assert made(days_on=700) == first
    assert (renewed := made(days_on=800)) != first
    assert made() != renewed


def test_a_new_address_joins_the_old_ones():
    first, second = made(HERE), made(THERE)
    assert first != second == made(HERE) == made(THERE)


@pytest.mark.parametrize("damage", ["empty", "rubbish", "no key", "another's key"])
def test_a_damaged_one_is_replaced(damage):
    path, divider = certificate_for(HERE), b"-----BEGIN PRIVATE"
    other_key = divider + path.read_bytes().partition(divider)[2]
    path.unlink()
    public = certificate_for(HERE).read_bytes().partition(divider)[0]
    path.write_bytes(
        {"empty": b"", "rubbish": b"\xff\0", "no key": public, "another's key": public + other_key}[damage]
    )
    assert not certificate_for(HERE).read_bytes().startswith(public)
    ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(path)


def test_only_its_owner_can_read_it(sparechair_home):
    path = certificate_for(HERE)
    modes = [path.stat().st_mode & 0o777]
    path.chmod(0o644)
    modes.append(certificate_for(HERE).stat().st_mode & 0o777)
    assert modes == [0o600, 0o600] or os.name != "posix"
    assert list(sparechair_home.iterdir()) == [path]


def test_one_that_cannot_be_saved_is_explained(sparechair_home):
    (sparechair_home / "certificate.pem").mkdir()
    with pytest.raises(BadInput, match=r"certificate\.pem: .* can't be saved"):
        certificate_for(HERE)
