//! Graphs in which a few names serve as parameters, inputs, constants, nodes, variables, arguments
//! and weights at once. The writer follows the manual's scopes, so most are valid; a careless one
//! now and then takes any name.

use fastrand::Rng;

/// Several read as an expression over the others.
const NAMES: [&str; 16] = [
    "a", "b", "n", "h", "w", "k", "v", "u", "norm", "a/b", "n/2", "w.0", "h.shape", "/in", "test",
    "relu",
];
const FUNCTIONS: [&str; 6] = ["f", "g", "dense", "tanh", "norm", "f.g"];
/// Each may use the one before it.
const FILES: [&str; 2] = ["inner.webnn", "outer.webnn"];

/// Every tensor is an `f32[2]`, and every integer is positive.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Tensor,
    Integer,
}

#[derive(Clone, Copy)]
struct Binding {
    name: &'static str,
    kind: Kind,
    is_variable: bool,
}

#[derive(Default)]
struct Writer {
    random: Rng,
    is_careless: bool,
    /// What can be seen here, the innermost last.
    scope: Vec<Binding>,
    /// Of the parameters and the graph's values.
    taken: Vec<&'static str>,
    /// Those that can be called here, each with the name of its second argument.
    functions: Vec<(&'static str, &'static str)>,
}

/// The graph, and the name and text of each file that it uses.
pub fn generate(mut random: Rng) -> (String, Vec<(&'static str, String)>) {
    let is_careless = random.u8(..3) == 0;
    let mut writer = Writer { random, is_careless, ..Writer::default() };
    let mut files = Vec::new();
    let mut import = String::new();
    for name in &FILES[..writer.random.usize(..5).saturating_sub(2)] {
        let text = format!("{import} {}", writer.function());
        files.push((*name, writer.spell(&text)));
        import = format!("use \"{name}\" ;");
    }
    if files.len() > 1 && !is_careless {
        writer.functions.remove(0);
    }
    let graph = writer.graph(&import);
    (writer.spell(&graph), files)
}

impl Writer {
    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.random.usize(..items.len())]
    }

    fn slips(&mut self) -> bool {
        self.is_careless && self.random.u8(..24) == 0
    }

    fn spell(&mut self, text: &str) -> String {
        super::spaced(&Vec::from_iter(text.split_whitespace()), &mut self.random)
    }

    fn several(&mut self, most: u8, mut item: impl FnMut(&mut Self) -> String) -> String {
        Vec::from_iter((0..self.random.u8(..=most)).map(|_| item(self))).join(" ")
    }

    fn in_block(&mut self, write: impl FnOnce(&mut Self) -> String) -> String {
        let length = self.scope.len();
        let text = write(self);
        self.scope.truncate(length);
        format!("{{ {text} }}")
    }

    fn variable(&mut self, kind: Kind) -> &'static str {
        let name = self.pick(&NAMES);
        self.scope.push(Binding { name, kind, is_variable: true });
        name
    }

    /// A name for a parameter or for a value of the graph.
    fn define(&mut self, kind: Kind) -> Option<&'static str> {
        let is_free = |name: &&str| {
            !self.taken.contains(name) && self.scope.iter().all(|known| known.name != *name)
        };
        let free = Vec::from_iter(NAMES.into_iter().filter(is_free));
        let name = if self.slips() { self.pick(&NAMES) } else { self.random.choice(free)? };
        self.taken.push(name);
        self.scope.insert(0, Binding { name, kind, is_variable: false });
        Some(name)
    }

    /// A name that means such a binding here.
    fn visible(&mut self, is_wanted: impl Fn(&Binding) -> bool) -> Option<&'static str> {
        if self.slips() {
            return Some(self.pick(&NAMES));
        }
        let meaning = |name| self.scope.iter().rfind(|known| known.name == name);
        let names = NAMES.into_iter().filter(|name| meaning(*name).is_some_and(&is_wanted));
        let names = Vec::from_iter(names);
        self.random.choice(names)
    }

    fn integer(&mut self, depth: u8) -> String {
        let name = self.visible(|known| known.kind == Kind::Integer);
        let simple = name.unwrap_or(self.pick(&["1", "2", "3"]));
        match self.random.u8(..if depth == 0 { 1 } else { 6 }) {
            0 | 1 => simple.to_owned(),
            2 => format!("{simple} / 2 + 1"),
            3 => format!("{} * {simple}", self.integer(depth - 1)),
            4 => match self.visible(|known| known.kind == Kind::Tensor) {
                Some(tensor) => format!("{tensor} . shape [ - 1 ]"),
                None => "2".to_owned(),
            },
            _ => format!("( if {} {{ {simple} }} else {{ 2 }} )", self.condition()),
        }
    }

    fn condition(&mut self) -> String {
        format!("{} {} 2", self.integer(0), self.pick(&["<", "==", ">="]))
    }

    fn tensor(&mut self, depth: u8) -> String {
        let Some(name) = self.visible(|known| known.kind == Kind::Tensor) else {
            return "x".to_owned();
        };
        match self.random.u8(..if depth == 0 { 1 } else { 10 }) {
            0 => name.to_owned(),
            1 => format!("relu ( {} )", self.tensor(depth - 1)),
            2 | 3 => format!("{name} {} {}", self.pick(&["+", "-", "/"]), self.tensor(depth - 1)),
            4 => format!("{name} {} ( {} )", self.pick(&["*", "/"]), self.integer(1)),
            5 => format!("{name} / {}", self.integer(0)),
            6 => format!("elu ( {name} , alpha = {} , label = {} )", self.integer(0), self.label()),
            _ => match self.random.choice(self.functions.clone()) {
                Some((function, key)) => {
                    let second = match self.random.u8(..3) {
                        0 => String::new(),
                        1 => format!(", {}", self.integer(1)),
                        _ => format!(", {key} = {}", self.integer(1)),
                    };
                    format!("{function} ( {} {second} )", self.tensor(depth - 1))
                }
                None => format!("tanh ( {name} )"),
            },
        }
    }

    /// A string that may hold an integer.
    fn string(&mut self) -> String {
        let (name, integer) = (self.pick(&NAMES), self.integer(0));
        match self.random.u8(..4) {
            0 => format!("\"{name}\""),
            1 => format!("\"{{{integer}}}/{name}\""),
            _ => format!("\"{name}.{{{integer}}}.bias\""),
        }
    }

    fn label(&mut self) -> String {
        if self.random.bool() { self.string() } else { self.pick(&["p", "q.r", "s/t"]).to_owned() }
    }

    fn statements(&mut self, depth: u8) -> String {
        self.several(3, |this| this.statement(depth))
    }

    fn statement(&mut self, depth: u8) -> String {
        let (tensor, integer) = (self.tensor(2), self.integer(1));
        match self.random.u8(..if depth == 0 { 7 } else { 9 }) {
            0 | 1 => format!("let {} = {tensor} ;", self.variable(Kind::Tensor)),
            2 => format!("let {} = {integer} ;", self.variable(Kind::Integer)),
            3 | 4 => match self.visible(|known| known.is_variable && known.kind == Kind::Tensor) {
                Some(name) => format!("{name} = {tensor} ;"),
                None => format!("assert ( {integer} > 0 ) ;"),
            },
            5 => {
                let init = match self.random.bool() {
                    true => format!("@weights ( {} )", self.string()),
                    false => format!("@scalar ( {integer} )"),
                };
                format!("const {} : f32 [ 2 ] {init} ;", self.variable(Kind::Tensor))
            }
            6 => {
                let names = [self.variable(Kind::Tensor), self.variable(Kind::Integer)];
                format!("let [ {} ] = [ {tensor} , {integer} ] ;", names.join(" , "))
            }
            7 => {
                let mut counter = "";
                let body = self.in_block(|this| {
                    counter = this.variable(Kind::Integer);
                    this.statements(depth - 1)
                });
                format!("for {counter} in 1 .. {} {body}", self.pick(&["1", "2", "3"]))
            }
            _ => {
                let condition = self.condition();
                let [yes, no] = [(); 2].map(|()| self.in_block(|this| this.statements(depth - 1)));
                format!("if {condition} {yes} else {no}")
            }
        }
    }

    fn function(&mut self) -> String {
        let is_new = |name: &&str| self.functions.iter().all(|(known, _)| known != name);
        let names = Vec::from_iter(FUNCTIONS.into_iter().filter(is_new));
        let name = if self.slips() { self.pick(&FUNCTIONS) } else { self.pick(&names) };
        let (first, second) = (self.pick(&NAMES[..4]), self.pick(&NAMES[4..9]));
        let default = self.integer(0);
        let body = self.in_block(|this| {
            for (name, kind) in [(first, Kind::Tensor), (second, Kind::Integer)] {
                this.scope.push(Binding { name, kind, is_variable: true });
            }
            format!("{} {}", this.statements(1), this.tensor(2))
        });
        self.functions.push((name, second));
        format!("fn {name} ( {first} , {second} = {default} ) {body}")
    }

    /// `name` and `rest`, if a name is left.
    fn item(&mut self, kind: Kind, rest: String) -> String {
        self.define(kind).map_or(String::new(), |name| format!("{name} {rest} ;"))
    }

    fn graph(&mut self, import: &str) -> String {
        let params = self.several(2, |this| {
            let value = format!("= {}", this.integer(1));
            this.item(Kind::Integer, value)
        });
        let parameters = self.taken.clone();
        let input = self.define(Kind::Tensor).unwrap_or("a");
        let consts =
            self.several(2, |this| this.item(Kind::Tensor, ": f32 [ 2 ] @scalar ( 2 )".into()));
        let functions = self.several(2, Self::function);
        let nodes = self.several(5, |this| match this.random.u8(..3) {
            0 => {
                let value = format!("= {}", this.tensor(2));
                this.item(Kind::Tensor, value)
            }
            _ => this.statement(2),
        });
        let nodes = format!("nodes {{ {nodes} y = {} + x ; }}", self.tensor(2));
        self.scope.retain(|known| !known.is_variable && known.kind == Kind::Integer);
        let tests = match self.random.u8(..3) {
            0 => self.tests(input, &parameters),
            _ => String::new(),
        };
        let mut blocks = [
            import.to_owned(),
            if params.is_empty() { params } else { format!("params {{ {params} }}") },
            format!("inputs {{ x : f32 [ 2 ] ; {input} : f32 [ 2 ] ; }}"),
            format!("consts {{ {consts} }}"),
            functions,
            nodes,
            "outputs { y ; }".to_owned(),
            tests,
        ];
        if self.random.u8(..4) == 0 {
            self.random.shuffle(&mut blocks);
        }
        format!("webnn_graph \"g\" v2 {{ {} }}", blocks.join(" "))
    }

    fn tests(&mut self, input: &str, parameters: &[&'static str]) -> String {
        let shared = self.several(1, |this| {
            let value = this.integer(1);
            format!("let {} = {value} ;", this.variable(Kind::Integer))
        });
        let counter = self.variable(Kind::Integer);
        let chosen = Vec::from_iter(parameters.iter().filter(|_| self.random.u8(..3) == 0));
        let params = chosen.iter().map(|name| format!("{name} = {} ;", self.integer(1)));
        let params = Vec::from_iter(params).join(" ");
        let [first, second, expected] = [(); 3].map(|()| self.integer(1));
        format!(
            "{shared} for {counter} in 1 .. 3 {{ test \"t{{{counter}}}\" {{ params {{ {params} }} \
             inputs {{ x = {first} ; {input} = [ {second} , 1 ] ; }} \
             outputs {{ y = {expected} ; }} }} }}"
        )
    }
}
