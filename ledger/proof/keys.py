"""This user's signing key, and the public keys that they trust. Both are kept outside any ledger."""

from contextlib import suppress

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, load_pem_private_key

from ledger.errors import LedgerError, NotFound, Refused
from ledger.messages import CommandTip
from ledger.proof.receipts import key_bytes, public_key
from ledger.system.atomic_files import whole_file
from ledger.system.user_folder import home

OWN = "your own key"


class Keys:
    def __init__(self) -> None:
        self.folder = home()
        self.key_file, self.pin_file = self.folder / "signing-key.pem", self.folder / "pinned-keys.txt"

    def signing_key(self) -> Ed25519PrivateKey:
        """This user's private key, which is made on first use."""
        if not self.key_file.exists():
            self._make_key()
        try:
            key = load_pem_private_key(self.key_file.read_bytes(), None)
        except (ValueError, TypeError):
            key = None
        if not isinstance(key, Ed25519PrivateKey):
            raise LedgerError(f"{self.key_file}: the signing key is damaged. Restore it, or move it away for a new one")
        return key

    def _make_key(self) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        secret = Ed25519PrivateKey.generate().private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
        # Another process may just have made a key, and used it.
        with suppress(Refused), whole_file(self.key_file, overwrite=False) as draft:
            # Readable by its owner only, from the first byte.
            draft.touch(mode=0o600, exist_ok=False)
            draft.write_bytes(secret)

    def pinned(self) -> dict[str, str]:
        """Each trusted public key, with its owner's name."""
        own = {public_key(self.signing_key()): OWN} if self.key_file.exists() else {}
        return own | self._pins()

    def _pins(self) -> dict[str, str]:
        text = self.pin_file.read_text("utf-8-sig", "replace") if self.pin_file.exists() else ""
        return {words[0]: " ".join(words[1:]) or "not named" for line in text.splitlines() if (words := line.split())}

    def pin(self, key: str, name: str) -> None:
        try:
            key_bytes(key)
        except ValueError:
            raise LedgerError(
                f"'{key}' is not a public key", CommandTip("'matchledger key show' prints one, as ed25519:...")
            ) from None
        self._write(self._pins() | {key: " ".join(name.split())})

    def unpin(self, key_or_name: str) -> None:
        pins = self._pins()
        kept = {key: name for key, name in pins.items() if key_or_name not in (key, name)}
        if kept == pins:
            raise NotFound(f"'{key_or_name}' is not pinned", CommandTip("'matchledger key list' shows what is"))
        self._write(kept)

    def _write(self, pins: dict[str, str]) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with whole_file(self.pin_file, overwrite=True) as draft:
            draft.write_text("".join(f"{key} {name}\n" for key, name in pins.items()), "utf-8")
