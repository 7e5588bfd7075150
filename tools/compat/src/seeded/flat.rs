//! Text in the language of cedab91, with names and layout that resemble other syntax.

use fastrand::Rng;

const WORDS: &str = "for let if fn in const use params assert test else len a b n x y h i N T a/b /a \
    a//b a/ / $ $n n.0 n/2 n. x.shape x.dtype x.shape.0 a..b a.. a.b f32 f16 i64 float32 inf nan \
    Infinity NaN _ __ y__1 true false null dyn inputs consts nodes outputs webnn_graph v2 relu sqrt \
    min max pow floor e1 e set target self nhwc weights scalar";
const STRINGS: &[&str] = &[
    "{",
    "}",
    "{}",
    "{x}",
    "{{x}}",
    "a{n}",
    "{a/b}",
    "{n + 1}",
    "}{",
    "{{",
    "{x.shape[0]}",
    "a b",
    "a-b",
    "n + 1",
    "2 * n",
    "n-1",
    "0",
    "1.5",
    "a//b",
    "#",
    ";",
    "é",
    "\\\"",
    "\\\\",
    "\\n",
    "\\u{7b}x}",
    "\\u007bx}",
    "a\nb",
    "",
];
const NUMBERS: &str = "0 1 2 -1 -0 007 0.5 -0.5 .5 -.5 1. 2.0 -0.0 1e3 1E3 1e-3 1e+2 1.e2 2.5e-1 \
    inf -inf Infinity -Infinity nan NaN";
const LARGE_NUMBERS: &str = "9223372036854775807 -9223372036854775808 18446744073709551615 \
    18446744073709551616 9007199254740993 1e300 5e-324";
const GAPS: &[&str] = &[
    "",
    "",
    " ",
    " ",
    "  ",
    "\n",
    "\r\n",
    "\t",
    " // for i in {\n",
    "// a\n",
    " # \"\n",
    "#}\r",
    " /// b\n",
];
const STRAYS: &str = "; , { } [ ] ( ) = : - + * / .. ! _ 1 for let if else nodes outputs";

pub fn generate(mut random: Rng) -> String {
    let mut writer = Writer {
        has_unknowns: random.bool(),
        has_faults: random.u8(..6) == 0,
        random,
        tokens: Vec::new(),
        defined: Vec::new(),
        tensors: Vec::new(),
        rows: Vec::new(),
    };
    writer.graph();
    if writer.random.u8(..6) == 0 {
        writer.damage();
    }
    writer.spaced()
}

struct Writer {
    random: Rng,
    /// Whether to use operators and options that need an `allow`.
    has_unknowns: bool,
    /// Whether to use names that are not defined, which only `parse_wg_text` accepts.
    has_faults: bool,
    tokens: Vec<String>,
    defined: Vec<String>,
    /// The values so far of the type `f32[rows, 2]`.
    tensors: Vec<String>,
    /// The tokens of that type's first size.
    rows: Vec<String>,
}

impl Writer {
    fn put(&mut self, tokens: &str) {
        self.tokens.extend(tokens.split_whitespace().map(str::to_owned));
    }

    fn put_one_of(&mut self, tokens: &str) {
        let token = self.one_of(tokens);
        self.tokens.push(token);
    }

    fn one_of(&mut self, words: &str) -> String {
        self.pick(&Vec::from_iter(words.split_whitespace())).to_owned()
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.random.usize(..items.len())].clone()
    }

    /// Puts `count` items between `open` and `close`, sometimes with a comma after the last.
    fn list(&mut self, [open, close]: [&str; 2], count: u8, mut item: impl FnMut(&mut Self)) {
        self.put(open);
        for left in (0..count).rev() {
            item(self);
            if left > 0 || self.random.u8(..5) == 0 {
                self.put(",");
            }
        }
        self.put(close);
    }

    /// A name without its quotes. Many read as an expression over names that are defined.
    fn name(&mut self) -> String {
        match self.random.u8(..8) {
            0 => self.pick(STRINGS).to_owned(),
            1 | 2 if !self.defined.is_empty() => {
                let defined = self.defined.clone();
                let pattern =
                    self.one_of("A/B A//B A..B A.B A/2 A.0 A.shape A.dtype /A A/ {A} A-1");
                pattern.replace('A', &self.pick(&defined)).replace('B', &self.pick(&defined))
            }
            _ => self.one_of(WORDS),
        }
    }

    fn spell(&mut self, name: &str) {
        let can_be_bare = name.starts_with(|c: char| c.is_ascii_alphabetic() || "_/$".contains(c))
            && name.chars().skip(1).all(|c| c.is_ascii_alphanumeric() || "_./".contains(c))
            && !name.starts_with("//");
        let is_bare = can_be_bare && self.random.u8(..8) > 0;
        self.tokens.push(if is_bare { name.to_owned() } else { format!("\"{name}\"") });
    }

    fn any_name(&mut self) {
        let name = match self.random.u8(..3) {
            0 if !self.defined.is_empty() => self.pick(&self.defined.clone()),
            _ => self.name(),
        };
        self.spell(&name);
    }

    fn define(&mut self) -> String {
        loop {
            let name = self.name();
            if !name.is_empty() && !self.defined.contains(&name) {
                self.spell(&name);
                self.defined.push(name.clone());
                return name;
            }
        }
    }

    fn graph(&mut self) {
        match self.random.bool() {
            true => self.put("2"),
            false => self.dynamic_size(),
        }
        self.rows = std::mem::take(&mut self.tokens);

        let mut blocks = Vec::new();
        for _ in 0..self.random.u8(1..3) {
            blocks.push(self.block("inputs", Self::input));
        }
        for _ in 0..self.random.u8(..2) {
            blocks.push(self.block("consts", Self::constant));
        }
        let nodes =
            Vec::from_iter((0..self.random.u8(1..3)).map(|_| self.block("nodes", Self::node)));
        for _ in 0..self.pick(&[0, 1, 1, 1, 1, 1, 1, 2]) {
            blocks.push(self.block("outputs", Self::output));
        }
        if self.random.bool() {
            self.random.shuffle(&mut blocks);
        }
        let mut place = 0;
        for block in nodes {
            place = self.random.usize(place..=blocks.len()) + 1;
            blocks.insert(place - 1, block);
        }

        self.put("webnn_graph");
        let title = self.name();
        self.tokens.push(format!("\"{title}\""));
        let version = self.pick(&["v2", "v2", "v1", "v 2", "v2 @quantized"]);
        self.put(version);
        self.put("{");
        self.tokens.extend(blocks.concat());
        let end = self.pick(&["}", "}", "}", "}", "}", "}", "", "} }"]);
        self.put(end);
    }

    fn block(&mut self, keyword: &str, item: fn(&mut Self)) -> Vec<String> {
        self.put(keyword);
        self.put("{");
        let least = u8::from(self.tensors.is_empty() || self.random.u8(..8) > 0);
        for _ in 0..self.random.u8(least..4) {
            item(self);
        }
        self.put("}");
        std::mem::take(&mut self.tokens)
    }

    fn dynamic_size(&mut self) {
        self.put("dyn (");
        self.any_name();
        self.put(", 8 )");
    }

    fn shape(&mut self) {
        self.put("[");
        self.tokens.extend(self.rows.clone());
        let end = self.pick(&[", 2 ]", ", 2 ]", ", 2 , ]", ", 02 ]"]);
        self.put(end);
    }

    fn input(&mut self) {
        let name = self.define();
        self.put(": f32");
        self.shape();
        self.put(";");
        self.tensors.push(name);
    }

    fn constant(&mut self) {
        self.define();
        self.put(":");
        self.put_one_of("f32 f32 f16");
        self.put("[ 2 ]");
        match self.random.u8(..5) {
            0 => {}
            1 => self.list(["@scalar (", ")"], 1, |this| this.put_one_of(NUMBERS)),
            2 => self.list(["@values ( [", "] )"], 2, |this| this.put_one_of(NUMBERS)),
            3 => {
                let count = if self.tokens.iter().rev().nth(3).is_some_and(|ty| ty == "f16") {
                    4
                } else {
                    8
                };
                self.list(["@bytes ( [", "] )"], count, |this| this.put_one_of("0 1 60 007"));
            }
            _ => self.list(["@weights (", ")"], 1, Self::any_name),
        }
        self.put(";");
    }

    fn target(&mut self) -> String {
        let name = self.define();
        match self.random.u8(..8) {
            0 => self.put(": f32 [ _ , 2 ]"),
            1 => {
                self.put(": f32");
                self.shape();
            }
            _ => {}
        }
        name
    }

    fn node(&mut self) {
        let mut names = Vec::new();
        match self.random.u8(..8) {
            0 => {
                self.list(["[", "]"], 2, |this| names.push(this.target()));
                self.put("= split (");
                self.list(["concat ( [", "] , axis = 1 )"], 2, |this| this.operand(1));
                let options = self.pick(&["", ", splits = 2", ", splits = [ 2 , 2 ]"]);
                self.put(options);
                self.put(", axis = 1 )");
            }
            1 => {
                self.list(["[", "] ="], 1, |this| names.push(this.target()));
                self.call(2);
            }
            _ => {
                names.push(self.target());
                self.put("=");
                self.operand(3);
            }
        }
        self.put(";");
        self.tensors.extend(names);
    }

    fn operand(&mut self, depth: u8) {
        if self.random.u8(..=depth) > 0 {
            self.call(depth - 1);
        } else if self.has_faults && self.random.bool() {
            self.any_name();
        } else {
            let name = self.pick(&self.tensors.clone());
            match name.as_str() {
                "true" | "false" | "null" => self.tokens.push(format!("\"{name}\"")),
                _ => self.spell(&name),
            }
        }
    }

    fn call(&mut self, depth: u8) {
        let depth = depth.min(self.random.u8(..3));
        let kind = self.random.u8(..if self.has_unknowns { 10 } else { 7 });
        match kind {
            0 | 1 => self.put_one_of("relu sqrt exp log sin cos abs floor ceil neg identity"),
            2 | 3 => self.put_one_of("add sub mul div pow min max"),
            4 => self.put("reshape"),
            5 => self.put("cast"),
            6 => self.put("clamp"),
            _ => self.any_name(),
        }
        self.put("(");
        self.operand(depth);
        match kind {
            2 | 3 | 7 => {
                self.put(",");
                self.operand(depth);
            }
            4 => {
                self.put(", newShape =");
                self.shape();
            }
            5 => {
                self.put(", to =");
                self.put_one_of("f32 float32 \"float32\"");
            }
            6 => {
                self.put(",");
                self.put_one_of("minValue maxValue");
                self.put("=");
                self.put_one_of(NUMBERS);
            }
            8 => {
                self.put(",");
                self.put_one_of("bias scale c");
                self.put("=");
                self.operand(depth);
            }
            9 => self.list([", [", "]"], 2, |this| this.operand(0)),
            _ => {}
        }
        self.free_options();
        let end = self.pick(&[")", ")", ")", ", )"]);
        self.put(end);
    }

    /// Options that any operator takes, or that none does.
    fn free_options(&mut self) {
        if self.random.u8(..5) == 0 {
            self.put(", label =");
            self.any_name();
        }
        if self.random.u8(..6) == 0 {
            self.put(", metadata =");
            self.value(2);
        }
        if self.has_unknowns && self.random.u8(..4) == 0 {
            self.put(",");
            self.any_name();
            self.put("=");
            self.value(2);
        }
    }

    fn value(&mut self, depth: u8) {
        let count = self.random.u8(..3);
        match self.random.u8(..if depth == 0 { 7 } else { 10 }) {
            0 | 1 => self.put_one_of(NUMBERS),
            2 => self.put_one_of(LARGE_NUMBERS),
            3 => self.dynamic_size(),
            4..7 => self.any_name(),
            7 | 8 => self.list(["[", "]"], count, |this| this.value(depth - 1)),
            _ => self.list(["{", "}"], count, |this| {
                this.any_name();
                this.put(":");
                this.value(depth - 1);
            }),
        }
    }

    fn output(&mut self) {
        let value = if self.tensors.len() > 1 { self.tensors.pop() } else { None };
        if value.is_none() || self.random.u8(..3) == 0 {
            self.define();
            self.put("=");
        }
        let value = value.unwrap_or_else(|| self.tensors[0].clone());
        self.spell(&value);
        let separator = self.pick(&[";", ",", ""]);
        self.put(separator);
    }

    /// One small slip. The release accepts a few of them.
    fn damage(&mut self) {
        let place = self.random.usize(1..self.tokens.len());
        match self.random.u8(..4) {
            0 => drop(self.tokens.remove(place)),
            1 => self.tokens.swap(place - 1, place),
            2 => self.tokens[place] = self.one_of(WORDS),
            _ => {
                let stray = self.one_of(STRAYS);
                self.tokens.insert(place, stray);
            }
        }
    }

    fn spaced(mut self) -> String {
        let gaps: &[&str] = self.pick(&[&[""][..], &[" "], &["", " "], GAPS]);
        let is_in_word = |c: char| c.is_alphanumeric() || "_./$-".contains(c);
        let mut text = self.pick(&["", "", "", "\u{feff}", "# a\n"]).to_owned();
        for token in std::mem::take(&mut self.tokens) {
            let gap = self.pick(gaps);
            if text.ends_with(is_in_word) && [gap, &token].concat().starts_with(is_in_word) {
                text.push(' ');
            }
            text += gap;
            text += &token;
        }
        text
    }
}
