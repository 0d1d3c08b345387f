"""The key that seals the games' tables, which hold face-down cards. Only its owner may read it."""

import os
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from cabinet.journal.folder import write_durably

_SECRET_BYTES = 32
_COPY_BYTES = _SECRET_BYTES + 4
_COPIES = 3  # So that a flipped bit does not lose the game in progress.
_PAD_BYTES = 512


class SealingKey:
    """libsodium's secret box, which is imported only by what opens or seals a table."""

    def __init__(self, secret: bytes | None = None) -> None:
        self._secret = secret or os.urandom(_SECRET_BYTES)

    @classmethod
    def read(cls, path: Path) -> "SealingKey | None":
        """None if it is lost. A file that may not be read is not lost, so that is an error."""
        try:
            content = path.read_bytes()
        except FileNotFoundError:
            return None
        for at in range(0, _COPIES * _COPY_BYTES, _COPY_BYTES):
            key = cls(content[at : at + _SECRET_BYTES])
            if key._copy() == content[at : at + _COPY_BYTES]:
                return key
        return None

    def keep(self, path: Path) -> None:
        """See that the file is there, whole and private."""
        content = self._copy() * _COPIES
        if not path.exists() or path.read_bytes() != content:
            write_durably(path, content, 0o600)
        elif path.stat().st_mode & 0o077:
            with suppress(PermissionError):  # Not every file system has modes.
                path.chmod(0o600)

    def seal(self, plain: bytes) -> bytes:
        from nacl.bindings import sodium_pad
        from nacl.secret import SecretBox

        return bytes(SecretBox(self._secret).encrypt(sodium_pad(plain, _PAD_BYTES)))

    def open(self, sealed: bytes) -> bytes | None:
        """None if another key sealed it."""
        from nacl.bindings import sodium_unpad
        from nacl.exceptions import CryptoError
        from nacl.secret import SecretBox

        try:
            return sodium_unpad(SecretBox(self._secret).decrypt(sealed), _PAD_BYTES)
        except CryptoError:
            return None

    def _copy(self) -> bytes:
        return self._secret + crc32(self._secret).to_bytes(4)
