//! Comparisons with the real webnn-graph. They need the feature for one of its releases.
#![cfg(any(feature = "webnn-graph-03", feature = "webnn-graph-04"))]

use fastrand::Rng;

/// Writes text that keeps to what webnn-graph reads faithfully.
struct Writer {
    random: Rng,
    names: usize,
}

impl Writer {
    fn pick(&mut self, choices: &[&str]) -> String {
        (*self.random.choice(choices).unwrap()).to_owned()
    }

    fn gap(&mut self) -> String {
        self.pick(&["", "", " ", " ", "\n", "\t", "\r\n  ", " # it's \"(;}\n"])
    }

    /// Each one is new, so that nothing is declared or given twice.
    fn name(&mut self) -> String {
        self.names += 1;
        let start =
            self.pick(&["x", "_", "/a/", "$", "W.", "inputs", "f32", "dyn", "v", "a//b", "l.0.1e"]);
        format!("{start}{}", self.names) + &self.pick(&["", "", ".w", "/", "_0"])
    }

    fn string(&mut self) -> String {
        format!("\"{}\"", self.pick(&["", "a b", "é", "#;}", "//", "\\\"", "\\\\", "two\nlines"]))
    }

    fn number(&mut self) -> String {
        self.pick(&[
            "0",
            "7",
            "-3",
            "007",
            "1.0",
            "-2.5e-3",
            "1E5",
            "1e+2",
            "9223372036854775807",
            "0.1",
        ])
    }

    fn several(
        &mut self,
        separator: &str,
        least: u8,
        item: impl Fn(&mut Self) -> String,
    ) -> String {
        let count = self.random.u8(least..4);
        Vec::from_iter((0..count).map(|_| self.gap() + &item(self) + &self.gap())).join(separator)
    }

    fn value(&mut self, depth: u8) -> String {
        match self.random.u8(..if depth == 0 { 4 } else { 6 }) {
            0 => self.number(),
            1 => self.string(),
            2 => self.name(),
            3 => self.pick(&["true", "false", "null"]),
            4 => format!("[{}]", self.several(",", 0, |w| w.value(depth - 1))),
            _ => format!(
                "{{{}}}",
                self.several(",", 0, |w| w.name() + ":" + &w.gap() + &w.value(depth - 1))
            ),
        }
    }

    fn declaration(&mut self, sizes: &[&str]) -> String {
        let dtype = self.pick(&["f32", "f16", "i4", "u4", "i32", "u32", "i64", "u64", "i8", "u8"]);
        format!(
            "{}{}:{dtype}{}[{}]",
            self.name(),
            self.gap(),
            self.gap(),
            self.several(",", 0, |w| w.pick(sizes))
        )
    }

    fn constant(&mut self) -> String {
        let init = match self.random.u8(..4) {
            0 => format!("@weights({})", self.string()),
            1 => format!("@scalar{}({})", self.gap(), self.number()),
            2 => format!("@bytes([{}])", self.several(",", 0, |w| w.random.u8(..).to_string())),
            _ => String::new(),
        };
        self.declaration(&["1", "16"]) + &self.gap() + &init + ";"
    }

    fn statement(&mut self) -> String {
        let targets = if self.random.bool() {
            self.name()
        } else {
            format!("[{}]", self.several(",", 1, Self::name))
        };
        let arguments = self.several(",", 0, |w| match w.random.u8(..5) {
            0 => w.name(),
            1 => w.string(),
            2 => format!("[{}]", w.several(",", 1, Self::name)),
            _ => w.name() + &w.gap() + "=" + &w.gap() + &w.value(2),
        });
        format!("{targets}{}={}{}({arguments});", self.gap(), self.name(), self.gap())
    }

    fn block(&mut self) -> String {
        let (keyword, items) = match self.random.u8(..5) {
            0 => (
                "inputs",
                self.several("", 0, |w| w.declaration(&["0", "3", "dyn ( \"n\" , 8 )"]) + ";"),
            ),
            1 => ("consts", self.several("", 0, Self::constant)),
            2 => (
                "outputs",
                self.several(" ", 0, |w| w.several(",", 1, Self::name) + &w.pick(&[";", ""])),
            ),
            _ => ("nodes", self.several("", 0, Self::statement)),
        };
        format!("{keyword}{}{{{items}}}", self.gap())
    }

    fn graph(&mut self) -> String {
        let (title, version) = (self.string(), self.pick(&["v1", "v 2", "v2 @quantized"]));
        format!(
            "{}webnn_graph{}{title}{version}{{{}}}",
            self.gap(),
            self.gap(),
            self.several("", 1, Self::block)
        )
    }
}

macro_rules! compare_with {
    ($test:ident, $release:ident) => {
        #[test]
        fn $test() {
            use $release::{ast, parser::parse_wg_text};

            let mut writer = Writer { random: Rng::with_seed(7), names: 0 };
            for _ in 0..3000 {
                let text = writer.graph();
                let ours = wg_core::parse_wg_text(&text).unwrap();
                let theirs = parse_wg_text(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
                let json = serde_json::to_string(&theirs).unwrap();
                assert_eq!(serde_json::to_string(&ours).unwrap(), json, "{text}");
                assert_eq!(wg_core::GraphJson::from(theirs), ours);
                assert_eq!(
                    serde_json::to_string(&ast::GraphJson::from(ours.clone())).unwrap(),
                    json
                );

                // It has neither escaped line breaks nor the quoted names that Rust's lexer needs.
                if !["two\nlines", "a//b", "l.0.1e"].iter().any(|addition| text.contains(addition))
                {
                    let printed = ours.to_wg_text().unwrap();
                    assert_eq!(
                        wg_core::GraphJson::from(parse_wg_text(&printed).unwrap()),
                        ours,
                        "{printed}"
                    );
                }
            }
        }
    };
}

#[cfg(feature = "webnn-graph-03")]
compare_with!(release_03_reads_and_converts_alike, webnn_graph_03);
#[cfg(feature = "webnn-graph-04")]
compare_with!(release_04_reads_and_converts_alike, webnn_graph_04);
