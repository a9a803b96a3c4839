//! Montgomery kernels on 64-bit words with mulx, adcx and adox, for any word count.
//!
//! Arguments follow the System V order: output, a, b, modulus, count. The modulus is its words, then −1/p mod 2⁶⁴.

const CALLEE_SAVED: [&str; 6] = ["rbx", "rbp", "r12", "r13", "r14", "r15"];

pub fn kernels(n: usize) -> Vec<(&'static str, String)> {
    vec![
        ("add", modular(n, 0, Sign::Plus)),
        ("sub", modular(n, 0, Sign::Minus)),
        ("add_wide", modular(n, n, Sign::Plus)),
        ("sub_wide", modular(n, n, Sign::Minus)),
        ("mul", function(|f| f.mul(n))),
        ("mul_wide", function(|f| f.mul_wide(n))),
        ("square_wide", function(|f| f.square_wide(n))),
        ("reduce", function(|f| f.reduce(n, true))),
        ("reduce_loosely", function(|f| f.reduce(n, false))),
        ("add_exact", function(|f| f.stream(Sign::Plus, n, "rdi", "rsi", "rdx"))),
        ("sub_both_wide", function(|f| f.sub_both(2 * n))),
    ]
}

/// It has four products where Karatsuba's method has three, which pays only on few words.
pub fn complex_kernel(n: usize) -> Option<(&'static str, String)> {
    (n <= 6).then(|| ("mul_complex", function(|f| f.mul_complex(n))))
}

#[derive(Clone, Copy, PartialEq)]
enum Sign {
    Plus,
    Minus,
}

impl Sign {
    fn mnemonic(self, word: usize) -> &'static str {
        match (self, word) {
            (Sign::Plus, 0) => "add",
            (Sign::Plus, _) => "adc",
            (Sign::Minus, 0) => "sub",
            (Sign::Minus, _) => "sbb",
        }
    }
}

fn at(base: &str, word: usize) -> String {
    format!("qword ptr [{base}+{}]", 8 * word)
}

fn in_memory(slot: &str) -> bool {
    slot.contains('[')
}

/// A function body under construction. A slot is a register while any is free, then a stack word; rax is scratch.
#[derive(Default)]
struct Function {
    text: String,
    free: Vec<&'static str>,
    saved: Vec<&'static str>,
    stack_words: usize,
}

fn function(build: impl FnOnce(&mut Function)) -> String {
    let mut f = Function::default();
    f.free.extend(CALLEE_SAVED.iter().rev().chain(&["r11", "r10", "r9"]));
    build(&mut f);
    // System V has a function return the address of its result.
    let mut text = "push rdi\n".to_string();
    f.saved.iter().for_each(|register| emit!(text, "push {register}"));
    let frame = |mnemonic: &str| {
        if f.stack_words == 0 { String::new() } else { format!("{mnemonic} rsp, {}\n", 8 * f.stack_words) }
    };
    text += &(frame("sub") + &f.text + &frame("add"));
    f.saved.iter().rev().for_each(|register| emit!(text, "pop {register}"));
    text + "pop rax\nret\n"
}

/// `count` sums or differences modulo p·2^(64·low).
fn modular(n: usize, low: usize, sign: Sign) -> String {
    function(|f| {
        let carry = f.slot();
        let value = f.slots(n);
        emit!(f.text, "2:");
        f.stream(sign, low, "rdi", "rsi", "rdx");
        for (j, slot) in value.iter().enumerate() {
            f.mov(slot, &at("rsi", low + j));
            f.apply(sign.mnemonic(low + j), slot, &at("rdx", low + j));
        }
        f.correct(sign, &value, &carry, "rdi", low);
        for pointer in ["rdi", "rsi", "rdx"] {
            emit!(f.text, "add {pointer}, {}", 8 * (low + n));
        }
        emit!(f.text, "dec r8\njnz 2b");
    })
}

impl Function {
    fn stack_slot(&mut self) -> String {
        self.stack_words += 1;
        at("rsp", self.stack_words - 1)
    }

    fn slot(&mut self) -> String {
        let Some(register) = self.free.pop() else { return self.stack_slot() };
        if CALLEE_SAVED.contains(&register) {
            self.saved.push(register);
        }
        register.into()
    }

    fn slots(&mut self, count: usize) -> Vec<String> {
        (0..count).map(|_| self.slot()).collect()
    }

    /// Leaves a pointer in its register, or parks it on the stack if `needed` slots would not fit beside it.
    fn keep(&mut self, register: &'static str, needed: usize) -> String {
        if self.free.len() >= needed {
            return register.into();
        }
        let slot = self.stack_slot();
        self.mov(&slot, register);
        self.free.insert(0, register);
        slot
    }

    /// Moves a pointer to another register, or to the stack if `needed` slots would not fit beside it.
    fn slot_for_pointer(&mut self, register: &str, needed: usize) -> String {
        let slot = if self.free.len() > needed { self.slot() } else { self.stack_slot() };
        self.mov(&slot, register);
        slot
    }

    /// A register that holds the pointer: its own, or `scratch`.
    fn pointer(&mut self, slot: &str, scratch: &str) -> String {
        if !in_memory(slot) {
            return slot.into();
        }
        self.mov(scratch, slot);
        scratch.into()
    }

    fn mov(&mut self, to: &str, from: &str) {
        if in_memory(to) && in_memory(from) {
            emit!(self.text, "mov rax, {from}\nmov {to}, rax");
        } else {
            emit!(self.text, "mov {to}, {from}");
        }
    }

    fn apply(&mut self, mnemonic: &str, slot: &str, source: &str) {
        if in_memory(slot) {
            emit!(self.text, "mov rax, {slot}\n{mnemonic} rax, {source}\nmov {slot}, rax");
        } else {
            emit!(self.text, "{mnemonic} {slot}, {source}");
        }
    }

    /// Adds a register that is dead afterwards into a slot.
    fn absorb(&mut self, mnemonic: &str, slot: &str, register: &str) {
        if in_memory(slot) {
            emit!(self.text, "{mnemonic} {register}, {slot}\nmov {slot}, {register}");
        } else {
            emit!(self.text, "{mnemonic} {slot}, {register}");
        }
    }

    /// Adds or subtracts from memory to memory, and leaves the carry in the flag.
    fn stream(&mut self, sign: Sign, words: usize, out: &str, a: &str, b: &str) {
        for j in 0..words {
            emit!(self.text, "mov rax, {}\n{} rax, {}\nmov {}, rax", at(a, j), sign.mnemonic(j), at(b, j), at(out, j));
        }
    }

    /// Stores a sum or difference, whose carry is in the flag, brought back into [0, p).
    fn correct(&mut self, sign: Sign, value: &[String], carry: &str, out: &str, offset: usize) {
        emit!(self.text, "sbb {carry}, {carry}");
        let opposite = if sign == Sign::Plus { Sign::Minus } else { Sign::Plus };
        for (j, slot) in value.iter().enumerate() {
            self.mov(&at(out, offset + j), slot);
            self.apply(opposite.mnemonic(j), slot, &at("rcx", j));
        }
        let (test, restore) = if sign == Sign::Plus { ("sbb", "cmovc") } else { ("cmp", "cmovz") };
        emit!(self.text, "{test} {carry}, 0");
        for (j, slot) in value.iter().enumerate() {
            self.apply(restore, slot, &at(out, offset + j));
            self.mov(&at(out, offset + j), slot);
        }
    }

    /// Adds rdx·[rcx + first..] to the window, hands its lowest word to `retire`, and reuses that slot for the new top.
    fn row(&mut self, window: &mut [String], first: usize, high: &str, retire: impl FnOnce(&mut Self, &str)) {
        let n = window.len();
        emit!(self.text, "xor eax, eax");
        let mut retire = Some(retire);
        for j in 0..n {
            emit!(self.text, "mulx {high}, rax, {}", at("rcx", first + j));
            self.absorb("adox", &window[j], "rax");
            if let Some(retire) = retire.take() {
                retire(self, &window[0]);
            }
            if j + 1 < n {
                self.absorb("adcx", &window[j + 1], high);
            }
        }
        emit!(self.text, "mov eax, 0\nadcx {high}, rax\nadox {high}, rax");
        self.mov(&window[0], high);
        window.rotate_left(1);
    }

    /// The same as `row` on a window of zeros, which needs one carry chain. The factor is at a word of any pointer.
    fn first_row(
        &mut self,
        window: &[String],
        (source, first): (&str, usize),
        high: &str,
        retire: impl FnOnce(&mut Self, &str),
    ) {
        let mut retire = Some(retire);
        emit!(self.text, "xor eax, eax");
        for (j, slot) in window.iter().enumerate() {
            let target = if in_memory(slot) { high } else { slot };
            emit!(self.text, "mulx {target}, rax, {}", at(source, first + j));
            if in_memory(slot) {
                self.mov(slot, high);
            }
            match retire.take() {
                Some(retire) => retire(self, "rax"),
                None => self.absorb("adcx", &window[j - 1], "rax"),
            }
        }
        emit!(self.text, "adc {}, 0", window[window.len() - 1]);
    }

    /// a − b − c as a + !b + !c + 2, whose two additions have a carry flag each.
    fn sub_both(&mut self, words: usize) {
        emit!(self.text, "mov eax, 0x80000000\nadd eax, eax");
        for j in 0..words {
            emit!(self.text, "mov rax, {}\nmov r8, {}\nnot rax\nnot r8", at("rdx", j), at("rcx", j));
            emit!(self.text, "adcx rax, {}\nadox rax, r8\nmov {}, rax", at("rsi", j), at("rdi", j));
        }
    }

    /// Adds rdx·[source + first..] to a window of one word more, which the sum must fit.
    fn accumulate(&mut self, window: &[String], (source, first): (&str, usize)) {
        emit!(self.text, "xor eax, eax");
        for (j, pair) in window.windows(2).enumerate() {
            emit!(self.text, "mulx r8, rax, {}", at(source, first + j));
            self.absorb("adox", &pair[0], "rax");
            self.absorb("adcx", &pair[1], "r8");
        }
        emit!(self.text, "mov eax, 0");
        self.absorb("adox", &window[window.len() - 1], "rax");
    }

    /// Stores Σ aᵢ·bᵢ/R at a word of the output. Each aᵢ is at a word of rsi, and `load` puts a word of bᵢ in rdx. The rows
    /// of the products alternate with those of the reduction. Between rows the window stays below p + Σ aᵢ, which must
    /// be at most R, and so it needs no word for a carry.
    fn sum_of_products(
        &mut self,
        mut window: Vec<String>,
        (out, offset): (&str, usize),
        terms: &[usize],
        load: impl Fn(&mut Self, usize, usize),
    ) {
        let n = window.len() - 1;
        for word in 0..n {
            for (term, &first) in terms.iter().enumerate() {
                load(self, term, word);
                if (term, word) == (0, 0) {
                    self.first_row(&window[1..], ("rsi", first), "r8", |f, low| f.mov(&window[0], low));
                } else {
                    self.accumulate(&window, ("rsi", first));
                }
            }
            emit!(self.text, "mov rdx, {}\nimul rdx, {}", window[0], at("rcx", n));
            self.accumulate(&window, ("rcx", 0));
            // The lowest word is zero now, as the next top word must be.
            window.rotate_left(1);
        }
        let pointer = self.pointer(out, "rdx");
        emit!(self.text, "clc");
        self.correct(Sign::Plus, &window[..n], "r8", &pointer, offset);
    }

    fn load_multiplier(&mut self, operand: &str, word: usize) {
        let pointer = self.pointer(operand, "rdx");
        self.mov("rdx", &at(&pointer, word));
    }

    fn mul(&mut self, n: usize) {
        let (out, b) = (self.keep("rdi", n + 2), self.slot_for_pointer("rdx", n + 1));
        let window = self.slots(n + 1);
        self.sum_of_products(window, (&out, 0), &[0], |f, _, word| f.load_multiplier(&b, word));
    }

    /// (a₀ + a₁i)(b₀ + b₁i) with i² = −1, as a₀b₀ + a₁(p − b₁) and a₀b₁ + a₁b₀.
    fn mul_complex(&mut self, n: usize) {
        let negated = Vec::from_iter((0..n).map(|_| self.stack_slot()));
        for (j, slot) in negated.iter().enumerate() {
            emit!(self.text, "mov rax, {}\n{} rax, {}", at("rcx", j), Sign::Minus.mnemonic(j), at("rdx", n + j));
            self.mov(slot, "rax");
        }
        let (out, b) = (self.keep("rdi", n + 2), self.slot_for_pointer("rdx", n + 1));
        let window = self.slots(n + 1);
        self.sum_of_products(window.clone(), (&out, 0), &[0, n], |f, term, word| match term {
            0 => f.load_multiplier(&b, word),
            _ => f.mov("rdx", &negated[word]),
        });
        self.sum_of_products(window, (&out, n), &[n, 0], |f, term, word| f.load_multiplier(&b, term * n + word));
    }

    fn mul_wide(&mut self, n: usize) {
        emit!(self.text, "mov rcx, rsi\nmov rsi, rdx");
        let b = self.keep("rsi", n);
        let mut window = self.slots(n);
        for i in 0..n {
            let pointer = self.pointer(&b, "rdx");
            self.mov("rdx", &at(&pointer, i));
            let retire = |f: &mut Self, slot: &str| f.mov(&at("rdi", i), slot);
            if i == 0 {
                self.first_row(&window, ("rcx", 0), "r8", retire)
            } else {
                self.row(&mut window, 0, "r8", retire)
            }
        }
        for (j, slot) in window.iter().enumerate() {
            self.mov(&at("rdi", n + j), slot);
        }
    }

    /// The products above the diagonal once, then one pass that doubles them and adds the squares.
    fn square_wide(&mut self, n: usize) {
        emit!(self.text, "mov rcx, rsi");
        self.free.push("rsi");
        let mut window = self.slots(n - 1);
        for i in 0..n - 1 {
            self.mov("rdx", &at("rcx", i));
            let retire = |f: &mut Self, slot: &str| f.mov(&at("rdi", 2 * i + 1), slot);
            if i == 0 {
                self.first_row(&window, ("rcx", 1), "r8", retire)
            } else {
                self.row(&mut window, i + 1, "r8", retire)
            }
            self.mov(&at("rdi", 2 * i + 2), &window.remove(0));
        }
        emit!(self.text, "xor eax, eax");
        for i in 0..n {
            emit!(self.text, "mov rdx, {}\nmulx r8, rax, rdx", at("rcx", i));
            for (word, square) in [(2 * i, "rax"), (2 * i + 1, "r8")] {
                if word > 0 {
                    self.mov("rdx", &if word == 2 * n - 1 { "0".into() } else { at("rdi", word) });
                    emit!(self.text, "adcx rdx, rdx\nadox {square}, rdx");
                }
                self.mov(&at("rdi", word), square);
            }
        }
    }

    /// Montgomery reduction of a value below p·2^(64n). The modulus needs no spare bit, unless the result is left
    /// uncorrected, in [0, 2p).
    fn reduce(&mut self, n: usize, corrected: bool) {
        let out = self.keep("rdi", n);
        let wide = self.keep("rsi", n);
        let mut window = self.slots(n);
        let pointer = self.pointer(&wide, "rdx");
        for (j, slot) in window.iter().enumerate() {
            self.mov(slot, &at(&pointer, j));
        }
        for _ in 0..n {
            emit!(self.text, "mov rdx, {}\nimul rdx, {}", window[0], at("rcx", n));
            self.row(&mut window, 0, "r8", |_, _| ());
        }
        let pointer = self.pointer(&wide, "rdx");
        for (j, slot) in window.iter().enumerate() {
            self.apply(Sign::Plus.mnemonic(j), slot, &at(&pointer, n + j));
        }
        let pointer = self.pointer(&out, "rdx");
        if corrected {
            return self.correct(Sign::Plus, &window, "r8", &pointer, 0);
        }
        for (j, slot) in window.iter().enumerate() {
            self.mov(&at(&pointer, j), slot);
        }
    }
}
