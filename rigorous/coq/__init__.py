"""Having Coq prove a theorem of proofs/coq, or a script that is written for a claim (docs/certificates.md)."""

from .claims import script_for
from .folder import check_folder, keep
from .library import is_installed
from .prover import Disproved, Proof, prove, prove_library
from .script import Script, Theorem

__all__ = [
    "Disproved",
    "Proof",
    "Script",
    "Theorem",
    "check_folder",
    "is_installed",
    "keep",
    "prove",
    "prove_library",
    "script_for",
]
