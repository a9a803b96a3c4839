//! One pairing on the core alone. Run it through `scripts/other-cpus wasm32`.

#![cfg_attr(target_arch = "wasm32", no_std)]
#![allow(unsafe_code, reason = "an export needs a fixed name")]

#[cfg(target_arch = "wasm32")]
mod exports {
    use sextic::{Bls12_381, G1, G2, PairOptions, Scalar, pair_with};

    #[panic_handler]
    fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
        core::arch::wasm32::unreachable()
    }

    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        safe fn emit(byte: u8);
    }

    /// Hands the host each byte of the exact e([7]g1, [1/7]g2).
    #[unsafe(no_mangle)]
    extern "C" fn pair() {
        let seven = Scalar::<Bls12_381>::from(7);
        let (p, q) = (G1::generator() * seven, G2::generator() * seven.invert().unwrap());
        pair_with(&p, &q, PairOptions::new().exact(true)).unwrap().to_bytes().iter().for_each(|&byte| emit(byte));
    }
}
