//! Four Montgomery sums of products at once, on signed limbs in AVX2 lanes. docs/lanes.md derives the method.
//!
//! Arguments: four outputs side by side; for each term, four pointers to left and four to right operands; constants.
//! The constants are one vector each: −1/p scaled to 32 bits, two column biases, half the radix, then the output masks,
//! the output offsets and the limbs of p.

use crate::derive::LaneLayout;

const REGISTERS: usize = 16;
const INVERSE: usize = 0;
const FIRST_BIAS: usize = 1;
const BIAS: usize = 2;
const HALF: usize = 3;
const OUTPUT_MASKS: usize = 4;

pub fn kernels(layout: LaneLayout) -> Vec<(&'static str, String)> {
    [("product", 1), ("sum_of_two", 2)].map(|(name, terms)| (name, Kernel::new(layout, terms).build())).into()
}

fn vector(base: &str, index: usize) -> String {
    format!("ymmword ptr [{base}+{}]", 32 * index)
}

fn constant(index: usize) -> String {
    vector("rdx", index)
}

struct Kernel {
    layout: LaneLayout,
    terms: usize,
    text: String,
    /// The running columns: registers first, then the stack.
    columns: Vec<String>,
}

impl Kernel {
    fn new(layout: LaneLayout, terms: usize) -> Self {
        // Registers hold a limb of each right operand, the Montgomery digit, a product and a sum; the rest are columns.
        let reserved = terms + 3;
        let column = |j| {
            if reserved + j < REGISTERS {
                format!("ymm{}", reserved + j)
            } else {
                vector("rsp", 2 * terms * layout.limbs + j)
            }
        };
        Self { layout, terms, text: String::new(), columns: (0..layout.limbs).map(column).collect() }
    }

    fn build(mut self) -> String {
        let frame = 32 * (2 * self.terms + 1) * self.layout.limbs;
        emit!(self.text, "push rbp\nmov rbp, rsp\nsub rsp, {frame}\nand rsp, -32");
        // The frame can exceed a page, but is filled from the top down, so no guard page is skipped.
        emit!(self.text, "mov qword ptr [rsp+{}], rax", frame / 2);
        for operand in (0..2 * self.terms).rev() {
            self.transpose_in(operand);
        }
        self.rows();
        self.carry();
        self.transpose_out();
        self.text + "vzeroupper\nleave\nret\n"
    }

    /// Writes limb j of an operand's four elements to stack vector operand·limbs + j.
    fn transpose_in(&mut self, operand: usize) {
        let limbs = self.layout.limbs;
        for (lane, register) in ["r8", "r9", "r10", "r11"].iter().enumerate() {
            emit!(self.text, "mov {register}, qword ptr [rsi+{}]", 8 * (4 * operand + lane));
        }
        for first in (0..limbs).step_by(4) {
            for (target, low, high) in [(0, "r8", "r10"), (1, "r9", "r11")] {
                emit!(self.text, "vmovdqa xmm{target}, xmmword ptr [{low}+{}]", 4 * first);
                emit!(self.text, "vinserti128 ymm{target}, ymm{target}, xmmword ptr [{high}+{}], 1", 4 * first);
            }
            for j in first..limbs.min(first + 4) {
                emit!(self.text, "vshufps ymm2, ymm0, ymm1, {}", 0x55 * (j - first));
                emit!(self.text, "vmovdqa {}, ymm2", vector("rsp", operand * limbs + j));
            }
        }
    }

    /// One pass for each limb of the right operands: add its products and a multiple of p, and drop a column.
    fn rows(&mut self) {
        let LaneLayout { limbs, radix } = self.layout;
        let terms = self.terms;
        let (digit, product, sum) = (format!("ymm{terms}"), format!("ymm{}", terms + 1), format!("ymm{}", terms + 2));
        let modulus = OUTPUT_MASKS + 2 * self.layout.vectors();
        emit!(self.text, "vmovdqa {sum}, {}", constant(BIAS));
        emit!(self.text, "vmovdqa {}, {}", self.columns[0], constant(FIRST_BIAS));
        for column in &self.columns[1..limbs - 1] {
            emit!(self.text, "vmovdqa {column}, {sum}");
        }
        emit!(self.text, "mov rax, rsp\nlea rcx, [rsp+{}]\n.p2align 5\n2:", 32 * limbs);
        for term in 0..terms {
            emit!(self.text, "vmovdqa ymm{term}, {}", vector("rax", (2 * term + 1) * limbs));
        }
        for j in 0..limbs {
            let incoming = if j + 1 == limbs { constant(BIAS) } else { self.columns[j].clone() };
            let stays_in_register = j > 0 && !self.columns[j - 1].contains('[');
            // Column 0 waits in `sum` for its carry, so column 1 must go straight to its register.
            let target = if stays_in_register { &self.columns[j - 1] } else { &sum };
            for term in 0..terms {
                emit!(self.text, "vpmuldq {product}, ymm{term}, {}", vector("rsp", 2 * term * limbs + j));
                emit!(self.text, "vpaddq {target}, {product}, {}", if term == 0 { &incoming } else { target });
            }
            if j == 0 {
                emit!(
                    self.text,
                    "vpmuludq {digit}, {sum}, {}\nvpsrad {digit}, {digit}, {}",
                    constant(INVERSE),
                    32 - radix
                );
            }
            emit!(
                self.text,
                "vpmuldq {product}, {digit}, {}\nvpaddq {target}, {target}, {product}",
                constant(modulus + j)
            );
            match j {
                0 => emit!(self.text, "vpsrlq {sum}, {sum}, {radix}"),
                1 => emit!(self.text, "vpaddq {target}, {target}, {sum}"),
                _ if !stays_in_register => emit!(self.text, "vmovdqa {}, {sum}", self.columns[j - 1]),
                _ => (),
            }
        }
        emit!(self.text, "add rax, 32\ncmp rax, rcx\njne 2b");
    }

    /// Carries the columns, each raised by half the radix so that the limbs come out balanced.
    fn carry(&mut self) {
        let LaneLayout { limbs, radix } = self.layout;
        emit!(self.text, "vmovdqa ymm2, {}", constant(HALF));
        for (j, column) in self.columns[..limbs - 1].iter().enumerate() {
            let target = if column.contains('[') { "ymm1" } else { column };
            emit!(self.text, "vpaddq {target}, ymm2, {column}");
            if j > 0 {
                emit!(self.text, "vpaddq {target}, {target}, ymm0");
            }
            emit!(self.text, "vpsrlq ymm0, {target}, {radix}");
            if target != column {
                emit!(self.text, "vmovdqa {column}, {target}");
            }
        }
        emit!(self.text, "vmovdqa {}, ymm0", self.columns[limbs - 1]);
    }

    fn transpose_out(&mut self) {
        let vectors = self.layout.vectors();
        for v in 0..vectors {
            // Slots past the top limb are masked away, so any limb may stand in for them.
            let column = |j: usize| &self.columns[(8 * v + j).min(self.layout.limbs - 1)];
            for (target, first) in [(0, 0), (1, 2), (2, 4), (3, 6)] {
                let mut left = column(first).clone();
                if left.contains('[') {
                    emit!(self.text, "vmovdqa ymm{target}, {left}");
                    left = format!("ymm{target}");
                }
                emit!(self.text, "vshufps ymm{target}, {left}, {}, 0x88", column(first + 1));
            }
            // The first columns were read above, so their registers are free.
            let (low, high, whole) = (&self.columns[0], &self.columns[1], &self.columns[2]);
            for (lane, pick) in [(0, 0x88), (1, 0xdd)] {
                emit!(self.text, "vshufps {low}, ymm0, ymm1, {pick:#x}\nvshufps {high}, ymm2, ymm3, {pick:#x}");
                for (lane, halves) in [(lane, 0x20), (lane + 2, 0x31)] {
                    emit!(self.text, "vperm2i128 {whole}, {low}, {high}, {halves:#x}");
                    emit!(self.text, "vpand {whole}, {whole}, {}", constant(OUTPUT_MASKS + v));
                    emit!(self.text, "vpaddd {whole}, {whole}, {}", constant(OUTPUT_MASKS + vectors + v));
                    emit!(self.text, "vmovdqa {}, {whole}", vector("rdi", lane * vectors + v));
                }
            }
        }
    }
}
