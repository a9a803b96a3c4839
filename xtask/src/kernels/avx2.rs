//! Montgomery products of signed limbs in four AVX2 lanes. docs/lanes.md derives the method.
//!
//! Three routines work on *columns*, vectors of four 64-bit sums: `mul` adds a product to them, `reduce` divides them
//! by the Montgomery factor and writes four elements, and each kernel lays out its operands and calls those two.
//!
//! A kernel's arguments are the outputs, the operands' addresses (in fours, unless they are batches), the constants, `mul` and `reduce`.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::layout::LaneLayout;

/// Registers 0 and 1 hold a row's multiplier and one product; the others hold columns.
const WINDOW: usize = 14;

/// The vectors of the library's `Layout`, in order: these three, the output's masks and offsets, and then the tables.
const INVERSE: usize = 0;
const LIMB_MASK: usize = 1;
const NONRESIDUE: usize = 2;
const OUTPUT_MASKS: usize = 3;

pub fn kernels(layout: LaneLayout) -> Vec<(&'static str, String)> {
    let write = |is_batch, body: &dyn Fn(&mut Writer)| {
        let mut writer = Writer { layout, is_batch, text: String::new(), stack: 0 };
        body(&mut writer);
        writer.text + "ret\n"
    };
    vec![
        ("mul", write(false, &Writer::mul)),
        ("reduce", write(false, &Writer::reduce)),
        ("product", write(false, &|writer| writer.kernel(|writer| writer.sum_of_products(1)))),
        ("sum_of_two", write(false, &|writer| writer.kernel(|writer| writer.sum_of_products(2)))),
        ("quadratic", write(false, &|writer| writer.kernel(|writer| writer.extension_product(2)))),
        ("cubic", write(false, &|writer| writer.kernel(|writer| writer.extension_product(3)))),
        ("batch_reduce", write(true, &Writer::reduce)),
        ("batch_product", write(true, &|writer| writer.kernel(|writer| writer.sum_of_products(1)))),
        ("batch_quadratic", write(true, &|writer| writer.kernel(|writer| writer.extension_product(2)))),
    ]
}

fn vector(base: &str, index: usize) -> String {
    format!("ymmword ptr [{base}+{}]", 32 * index)
}

/// Which columns are in registers. The others are in memory: at `source` until first stored, then at r10.
struct Columns {
    source: &'static str,
    stored: Vec<usize>,
    held: BTreeMap<usize, usize>,
    free: Vec<usize>,
}

impl Columns {
    fn new(source: &'static str) -> Self {
        Self { source, stored: Vec::new(), held: BTreeMap::new(), free: (2..2 + WINDOW).rev().collect() }
    }

    fn operand(&self, column: usize) -> String {
        let base = if self.stored.contains(&column) { "r10" } else { self.source };
        self.held.get(&column).map_or_else(|| vector(base, column), |register| format!("ymm{register}"))
    }

    /// Adds a register to a column, which is then held.
    fn add(&mut self, text: &mut String, column: usize, addend: &str) {
        let before = self.operand(column);
        let register =
            *self.held.entry(column).or_insert_with(|| self.free.pop().expect("a band is at most a window wide"));
        emit!(text, "vpaddq ymm{register}, {addend}, {before}");
    }

    fn release(&mut self, column: usize) -> Option<usize> {
        self.held.remove(&column).inspect(|&register| self.free.push(register))
    }

    fn store(&mut self, text: &mut String, columns: Range<usize>) {
        for column in columns {
            if let Some(register) = self.release(column) {
                emit!(text, "vmovdqa {}, ymm{register}", vector("r10", column));
                self.stored.push(column);
            }
        }
    }
}

/// A sum of an operand's coefficients: each with a sign, and perhaps times the non-residue.
type Combination = Vec<(usize, bool, Sign)>;

#[derive(Clone, Copy, PartialEq)]
enum Sign {
    Plus,
    Minus,
}

struct Writer {
    layout: LaneLayout,
    /// Whether each operand holds all four lanes, and so needs no transposing.
    is_batch: bool,
    text: String,
    /// The vectors of the frame given out so far.
    stack: usize,
}

impl Writer {
    fn vectors(&self) -> usize {
        if self.is_batch { self.layout.limbs / 2 + 1 } else { self.layout.vectors() }
    }

    fn column_count(&self) -> usize {
        2 * self.layout.limbs - 1
    }

    /// The start of the limbs of p (0), of the reduction's multiple of it (1), or of the columns' first values (2).
    fn table(&self, index: usize) -> usize {
        OUTPUT_MASKS + (2 + 8 * index) * self.vectors()
    }

    /// The limbs in as few even blocks as fit the registers.
    fn blocks(&self) -> Vec<Range<usize>> {
        let (limbs, count) = (self.layout.limbs, self.layout.limbs.div_ceil(WINDOW));
        (0..count).map(|i| (i * limbs).div_ceil(count)..((i + 1) * limbs).div_ceil(count)).collect()
    }

    /// Columns at r10 ← columns at r11 + (limbs at r8, a vector each)·(limbs at r9, two to a vector).
    fn mul(&mut self) {
        let mut columns = Columns::new("r11");
        for block in self.blocks() {
            for row in 0..self.layout.limbs {
                emit!(
                    self.text,
                    "{} ymm0, {}",
                    if row % 2 == 0 { "vmovdqa" } else { "vmovshdup" },
                    vector("r9", row / 2)
                );
                for j in block.clone() {
                    emit!(self.text, "vpmuldq ymm1, ymm0, {}", vector("r8", j));
                    columns.add(&mut self.text, row + j, "ymm1");
                }
                columns.store(&mut self.text, 0..row + block.start + 1);
            }
            columns.store(&mut self.text, 0..2 * self.layout.limbs);
        }
    }

    /// Reduces the columns at r10, and writes four elements at rdi, r11 bytes apart.
    fn reduce(&mut self) {
        let (limbs, blocks) = (self.layout.limbs, self.blocks());
        let mut columns = Columns::new("r10");
        // The upper limbs of a row reach only columns whose own digits belong to a later block of rows.
        for rows in &blocks {
            for (pass, block) in blocks.iter().enumerate() {
                for row in rows.clone() {
                    if pass == 0 {
                        self.digit(&mut columns, row);
                    } else {
                        emit!(self.text, "vmovdqa ymm0, {}", vector("r10", row));
                    }
                    // The last row adds p itself, whose lowest limb `digit` has dealt with.
                    let is_last = row + 1 == limbs;
                    for j in block.clone().filter(|&j| !is_last || j + 1 < limbs) {
                        emit!(
                            self.text,
                            "vpmuldq ymm1, ymm0, {}",
                            vector("rdx", if is_last { self.table(0) + j + 1 } else { self.table(1) + j })
                        );
                        columns.add(&mut self.text, row + 1 + j, "ymm1");
                    }
                    if pass > 0 {
                        columns.store(&mut self.text, 0..row + 2 + block.start);
                    }
                }
                if blocks.len() > 1 {
                    columns.store(&mut self.text, 0..2 * limbs);
                }
            }
        }
        if !columns.held.contains_key(&limbs) {
            emit!(self.text, "vpxor xmm0, xmm0, xmm0");
            columns.add(&mut self.text, limbs, "ymm0");
        }
        if self.is_batch { self.write_batch(&mut columns) } else { self.write_four(&mut columns) }
    }

    /// Leaves a column's Montgomery digit in register 0, and carries the rest of it into the next.
    fn digit(&mut self, columns: &mut Columns, row: usize) {
        let LaneLayout { limbs, radix } = self.layout;
        let mut column = columns.operand(row);
        if columns.release(row).is_none() {
            emit!(self.text, "vmovdqa ymm1, {column}");
            column = "ymm1".into();
        }
        if row + 1 < limbs {
            emit!(self.text, "vpand ymm0, {column}, {}\nvpsrlq ymm1, {column}, {radix}", vector("rdx", LIMB_MASK));
        } else {
            emit!(self.text, "vpmuludq ymm0, {column}, {}\nvpsrad ymm0, ymm0, {}", vector("rdx", INVERSE), 32 - radix);
            emit!(
                self.text,
                "vpmuldq ymm1, ymm0, {}\nvpaddq ymm1, ymm1, {column}\nvpsrlq ymm1, ymm1, {radix}",
                vector("rdx", self.table(0))
            );
        }
        columns.add(&mut self.text, row + 1, "ymm1");
        if limbs > WINDOW {
            emit!(self.text, "vmovdqa {}, ymm0", vector("r10", row));
        }
    }

    /// Carries the next limbs of the result, and names their registers. Slots past the top limb are masked away later,
    /// so any register may stand in for them.
    fn carry(&mut self, columns: &mut Columns, slots: Range<usize>) -> Vec<String> {
        let LaneLayout { limbs, radix } = self.layout;
        let mut registers = vec!["ymm0".to_string(); slots.len()];
        for (register, limb) in registers.iter_mut().zip(slots.start..limbs) {
            let column = limbs + limb;
            *register = columns.operand(column);
            if limb + 2 < limbs {
                emit!(self.text, "vpsrlq ymm0, {register}, {radix}");
                columns.add(&mut self.text, column + 1, "ymm0");
            } else if limb + 2 == limbs {
                let top = columns.free.pop().expect("the top limb is one more than there are columns");
                emit!(self.text, "vpsrlq ymm{top}, {register}, {radix}");
                columns.held.insert(column + 1, top);
            }
        }
        slots.for_each(|limb| _ = columns.release(limbs + limb));
        registers
    }

    /// Masks the limbs of a vector of the output, balances them, and sets the weight.
    fn write_vector(&mut self, register: &str, address: &str, v: usize) {
        emit!(self.text, "vpand {register}, {register}, {}", vector("rdx", OUTPUT_MASKS + v));
        emit!(self.text, "vpaddd {register}, {register}, {}", vector("rdx", OUTPUT_MASKS + self.vectors() + v));
        emit!(self.text, "vmovdqa {}, {register}", vector(address, v));
    }

    fn write_batch(&mut self, columns: &mut Columns) {
        for v in 0..self.vectors() {
            let slots = self.carry(columns, 2 * v..2 * v + 2);
            emit!(self.text, "vpsllq ymm1, {}, 32\nvpblendd ymm1, {}, ymm1, 0xaa", slots[1], slots[0]);
            self.write_vector("ymm1", "rdi", v);
        }
    }

    fn write_four(&mut self, columns: &mut Columns) {
        let limbs = self.layout.limbs;
        emit!(self.text, "lea rax, [rdi+2*r11]");
        for v in 0..self.vectors() {
            let slots = self.carry(columns, 8 * v..8 * v + 8);
            // Each pair of limbs is packed into the register of its first, or a spare one if it has none.
            let pairs: Vec<&String> =
                (0..4).map(|pair| if 8 * v + 2 * pair < limbs { &slots[2 * pair] } else { &slots[0] }).collect();
            for pair in (0..4).filter(|pair| 8 * v + 2 * pair < limbs) {
                emit!(self.text, "vshufps {0}, {0}, {1}, 0x88", pairs[pair], slots[2 * pair + 1]);
            }
            let whole = format!(
                "ymm{}",
                columns
                    .free
                    .iter()
                    .find(|register| !pairs.contains(&&format!("ymm{register}")))
                    .expect("a pair has freed a register")
            );
            for (pick, lanes) in [(0x88, ["rdi", "rax"]), (0xdd, ["rdi+r11", "rax+r11"])] {
                emit!(
                    self.text,
                    "vshufps ymm0, {}, {}, {pick:#x}\nvshufps ymm1, {}, {}, {pick:#x}",
                    pairs[0],
                    pairs[1],
                    pairs[2],
                    pairs[3]
                );
                for (lane, halves) in lanes.into_iter().zip([0x20, 0x31]) {
                    emit!(self.text, "vperm2i128 {whole}, ymm0, ymm1, {halves:#x}");
                    self.write_vector(&whole, lane, v);
                }
            }
        }
    }

    /// Wraps a body in its frame, with `mul` in rcx and `reduce` in rbx.
    fn kernel(&mut self, body: impl FnOnce(&mut Self)) {
        body(self);
        let mut text = "push rbx\npush rdi\npush rbp\nmov rbp, rsp\nmov rbx, r8\nand rsp, -32\n".to_string();
        // Touching each page keeps a large frame from stepping over the stack's guard.
        for _ in 0..self.stack / 128 {
            emit!(text, "sub rsp, 4096\nmov qword ptr [rsp], rax");
        }
        self.text =
            format!("{text}sub rsp, {}\n{}vzeroupper\nleave\npop rax\npop rbx\n", 32 * (self.stack % 128), self.text);
    }

    fn reserve(&mut self, vectors: usize) -> usize {
        self.stack += vectors;
        self.stack - vectors
    }

    /// Lays combinations of an operand's coefficients out on the stack, and returns where each is.
    fn transpose(&mut self, operand: usize, degree: usize, combinations: &[Combination], packed: bool) -> Vec<usize> {
        let limbs = self.layout.limbs;
        let places: Vec<usize> =
            combinations.iter().map(|_| self.reserve(if packed { limbs.div_ceil(2) } else { limbs })).collect();
        let pointers = if self.is_batch { &["r8"][..] } else { &["r8", "r9", "r10", "r11"] };
        for (lane, register) in pointers.iter().enumerate() {
            emit!(self.text, "mov {register}, qword ptr [rsi+{}]", 8 * (pointers.len() * operand + lane));
        }
        // A batch has two limbs of every lane in a register. Otherwise four limbs take two: lanes 0 and 2, then 1 and 3.
        let halves = if self.is_batch { 1 } else { 2 };
        let register =
            |coefficient: usize, turned: bool, half: usize| 3 + 2 * (coefficient + degree * usize::from(turned)) + half;
        for first in (0..limbs).step_by(2 * halves) {
            for (coefficient, half) in (0..degree).flat_map(|c| (0..halves).map(move |half| (c, half))) {
                let (target, start) = (register(coefficient, false, half), self.vectors() * coefficient);
                if self.is_batch {
                    emit!(self.text, "vmovdqa ymm{target}, {}", vector("r8", start + first / 2));
                } else {
                    let [low, high] = [half, half + 2]
                        .map(|lane| format!("xmmword ptr [{}+{}]", pointers[lane], 32 * start + 4 * first));
                    emit!(self.text, "vmovdqa xmm{target}, {low}\nvinserti128 ymm{target}, ymm{target}, {high}, 1");
                }
                if combinations.iter().flatten().any(|&(c, turned, _)| c == coefficient && turned) {
                    emit!(
                        self.text,
                        "vpmulld ymm{}, ymm{target}, {}",
                        register(coefficient, true, half),
                        vector("rdx", NONRESIDUE)
                    );
                }
            }
            for (combination, place) in combinations.iter().zip(&places) {
                let combine = |half| {
                    combination[1..].iter().fold(
                        register(combination[0].0, combination[0].1, half),
                        |sum, &(c, turned, sign)| {
                            emit!(
                                self.text,
                                "{} ymm{half}, ymm{sum}, ymm{}",
                                if sign == Sign::Plus { "vpaddd" } else { "vpsubd" },
                                register(c, turned, half)
                            );
                            half
                        },
                    )
                };
                let sums: Vec<usize> = (0..halves).map(combine).collect();
                for j in (first..limbs.min(first + 2 * halves)).step_by(if packed { 2 } else { 1 }) {
                    let mut source = 2;
                    match sums[..] {
                        [even, odd] => emit!(
                            self.text,
                            "vshufps ymm2, ymm{even}, ymm{odd}, {:#x}",
                            if packed { [0x44, 0xee][j % 4 / 2] } else { 0x55 * (j % 4) }
                        ),
                        _ if j == first => source = sums[0],
                        _ => emit!(self.text, "vmovshdup ymm2, ymm{}", sums[0]),
                    }
                    emit!(self.text, "vmovdqa {}, ymm{source}", vector("rsp", place + if packed { j / 2 } else { j }));
                }
            }
        }
        places
    }

    /// Without `start`, the columns begin at their constants.
    fn call_mul(&mut self, target: usize, start: Option<usize>, unpacked: usize, packed: usize) {
        let start = start.map_or(format!("rdx+{}", 32 * self.table(2)), |start| format!("rsp+{}", 32 * start));
        emit!(
            self.text,
            "lea r8, [rsp+{}]\nlea r9, [rsp+{}]\nlea r10, [rsp+{}]\nlea r11, [{start}]\ncall rcx",
            32 * unpacked,
            32 * packed,
            32 * target
        );
    }

    /// Writes one coefficient of the outputs from the columns of the last `mul`.
    fn call_reduce(&mut self, degree: usize) {
        let size = 32 * self.vectors();
        emit!(self.text, "mov r11d, {}\ncall rbx\nadd rdi, {size}", degree * size);
    }

    fn sum_of_products(&mut self, terms: usize) {
        let (sum, itself) = (self.reserve(self.column_count()), [vec![(0, false, Sign::Plus)]]);
        let operands: Vec<usize> =
            (0..2 * terms).map(|operand| self.transpose(operand, 1, &itself, operand % 2 == 1)[0]).collect();
        for (term, pair) in operands.chunks(2).enumerate() {
            self.call_mul(sum, (term > 0).then_some(sum), pair[0], pair[1]);
        }
        self.call_reduce(1);
    }

    /// Four products modulo g^degree − ν. With a reversed, b acts as a symmetric matrix H, so that
    /// cᵢ = Σⱼ Hᵢⱼ(aᵢ + aⱼ) + (Hᵢᵢ − Σⱼ Hᵢⱼ)aᵢ over j ≠ i, and the first products serve two coefficients each.
    fn extension_product(&mut self, degree: usize) {
        let a = |i: usize| (degree - 1 - i, false, Sign::Plus);
        let h = |i: usize, j: usize, sign| ((i + j + 1) % degree, i + j + 1 < degree, sign);
        let shared: Vec<[usize; 2]> = (0..degree).flat_map(|j| (0..j).map(move |i| [i, j])).collect();
        let own_row = |i: usize| {
            std::iter::once(h(i, i, Sign::Plus))
                .chain((0..degree).filter(|&j| j != i).map(|j| h(i, j, Sign::Minus)))
                .collect()
        };
        let left: Vec<Combination> =
            shared.iter().map(|&[i, j]| vec![a(i), a(j)]).chain((0..degree).map(|i| vec![a(i)])).collect();
        let right: Vec<Combination> =
            shared.iter().map(|&[i, j]| vec![h(i, j, Sign::Plus)]).chain((0..degree).map(own_row)).collect();
        let (left, right) = (self.transpose(0, degree, &left, false), self.transpose(1, degree, &right, true));

        let products: Vec<usize> = shared.iter().map(|_| self.reserve(self.column_count())).collect();
        for (index, &product) in products.iter().enumerate() {
            self.call_mul(product, None, left[index], right[index]);
        }
        let sum = self.reserve(self.column_count());
        for i in 0..degree {
            let parts: Vec<usize> =
                shared.iter().zip(&products).filter(|(pair, _)| pair.contains(&i)).map(|(_, &place)| place).collect();
            if let [first, second] = parts[..] {
                // Both began at the columns' constants, which must count once.
                emit!(self.text, "mov eax, {}\n2:", 32 * (self.column_count() - 1));
                emit!(
                    self.text,
                    "vmovdqa ymm0, {}\nvpaddq ymm0, ymm0, {}",
                    vector("rsp+rax", first),
                    vector("rsp+rax", second)
                );
                emit!(
                    self.text,
                    "vpsubq ymm0, ymm0, {}\nvmovdqa {}, ymm0",
                    vector("rdx+rax", self.table(2)),
                    vector("rsp+rax", sum)
                );
                emit!(self.text, "sub eax, 32\njnc 2b");
            }
            self.call_mul(
                sum,
                Some(if parts.len() == 1 { parts[0] } else { sum }),
                left[shared.len() + i],
                right[shared.len() + i],
            );
            self.call_reduce(degree);
        }
    }
}
