"""A push service and the browser behind it, from RFC 8291 and RFC 8292. It shares no code with pywebpush."""

import json
import os
import re
import time

import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from tests.notifications.stand_in import StandIn


def point(encoded):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), encoded)


class PushService(StandIn):
    def __init__(self, folder):
        super().__init__(folder)
        self.private_key, self.secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.public_key = self.private_key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)

    def subscription(self, name="phone"):
        keys = {"p256dh": urlsafe_base64_encode(self.public_key), "auth": urlsafe_base64_encode(self.secret)}
        return {"endpoint": f"https://{self.host}/{name}", **keys}

    @property
    def texts(self):
        return [message["text"] for _, message in self.received]

    def read(self, request, body):
        """A bad signature raises here, so nothing is received."""
        token, signer = re.fullmatch(r"vapid t=(.+), ?k=(.+)", request.headers["Authorization"]).groups()
        claims = jwt.decode(token, point(urlsafe_base64_decode(signer)), ["ES256"], audience=f"https://{self.host}")
        assert 0 < claims["exp"] - time.time() <= 86400
        assert request.headers["Content-Encoding"] == "aes128gcm"
        about = {"signer": signer, "contact": claims["sub"], "ttl": int(request.headers["TTL"])}
        return json.loads(self._decrypted(body)) | about

    def _decrypted(self, body):
        salt, senders_key, record = body[:16], body[21:86], body[86:]
        shared = self.private_key.exchange(ec.ECDH(), point(senders_key))
        material = HKDF(SHA256(), 32, self.secret, b"WebPush: info\0" + self.public_key + senders_key).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(material)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(material)
        return AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0").removesuffix(b"\2")
