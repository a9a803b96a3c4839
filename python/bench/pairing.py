"""One pairing from Python, beside a Rust loop and the other packages. Run it through scripts/bench-python."""

import time
from collections.abc import Callable

import blspy
import py_arkworks_bls12381 as arkworks
import pymcl
import rust_loop

import sextic

CALLS = 5
ROUNDS = 1000


def timed(pair: Callable[[], object]) -> Callable[[], float]:
    def seconds() -> float:
        start = time.perf_counter()
        for _ in range(CALLS):
            pair()
        return time.perf_counter() - start

    return seconds


def main() -> None:
    curve = sextic.curve("bls12-381")
    p, q = 3 * curve.g1, 5 * curve.g2
    blst_p, blst_q = blspy.G1Element.from_bytes(bytes(p)), blspy.G2Element.from_bytes(bytes(q))
    mcl_p, mcl_q = pymcl.g1 * pymcl.Fr("3"), pymcl.g2 * pymcl.Fr("5")
    ark_p, ark_q = arkworks.G1Point() * arkworks.Scalar(3), arkworks.G2Point() * arkworks.Scalar(5)
    rivals: dict[str, Callable[[], float]] = {
        "Sextic in Rust": lambda: rust_loop.time_pairings(3, 5, CALLS),
        "sextic": timed(lambda: curve.pair(p, q)),
        "pymcl": timed(lambda: pymcl.pairing(mcl_p, mcl_q)),
        "blspy": timed(lambda: blst_p.pair(blst_q)),
        "py_arkworks_bls12381": timed(lambda: arkworks.GT.pairing(ark_p, ark_q)),
    }
    rounds = [[seconds() for seconds in rivals.values()] for _ in range(ROUNDS)]
    least = list(map(min, zip(*rounds, strict=True)))
    print(f"Backend: {sextic.backend()}\n\n| One pairing | Time over Rust's |\n|---|---|")
    for name, time_taken in zip(rivals, least, strict=True):
        print(f"| {name} | {time_taken / least[0]:.3f} |")


if __name__ == "__main__":
    main()
