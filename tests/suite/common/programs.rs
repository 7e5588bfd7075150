//! Graphs with parameters, functions and loops, made from a series of choices. The fuzzer uses
//! this file too.

/// Picks a number below the one given. Always picking 0 gives the smallest graph.
pub type Choose<'a> = &'a mut dyn FnMut(usize) -> usize;

/// Several names run into their neighbours when there are no spaces: `n/x1e-1`, `w.0..e`.
const GRAPH: &str = r#"webnn_graph "g" v2 {
    <uses>
    params { n = 4 ; e = 2 ; x1e = 3 ; w.0 = 1 ; p/q = 5 ; test = 6 ; S = [ 2 , 3 ] ; T = f32 ; }
    inputs { x : T [ dyn ( "rows" , 8 ) , n ] ; /in.0 : T [ n ] ; let : T [ 1 ] ; }
    fn f ( h , i , k = 2 ) { <statements> h + <tensor> }
    <end-of-f>
    fn g ( h , i , k = 2 ) { <statements> h * <tensor> }
    <end-of-g>
    nodes { let h = x ; let i = 1 ; let k = 2 ; <statements> <statements> y = h - <tensor> ; }
    outputs { y ; }
}"#;

/// What each `<kind>` may become, with `|` between the choices. The first holds no other kind.
/// `<call>` is a function that is already written, or else an operator.
const RULES: &[(&str, &str)] = &[
    ("<positive>", "2 | 1 | 3 | 1_0 | n | e | x1e | w.0 | p/q | test | S [ - 1 ] | len ( S )"),
    (
        "<int>",
        "i | k | 0 | <positive> | <positive> | - <int> | ( <int> ) | <int> + <int> | <int> - <int> \
         | <int> * <positive> | <int> / <positive> | <int> % <positive> | <int> / - <positive> \
         | <int> / ( <positive> ) | <list> [ 0 ] | <list> [ - 1 ] | len ( <list> ) \
         | x . shape [ 1 ] | ( <tensor> ) . shape [ - 1 ] | min ( <int> , <int> ) | abs ( <int> ) \
         | floor ( <float> ) | ( if <bool> { <int> } else { <int> } ) \
         | <int> / if <bool> { <positive> } else { <positive> }",
    ),
    (
        "<float>",
        "0.5 | 1e-3 | 2.5e+1 | 1E2 | - <float> | <float> * <positive> | <float> / 4.0 \
         | <float> - <int> | <positive> / 1e-1 | sqrt ( <positive> ) | pow ( 2.0 , - <positive> )",
    ),
    (
        "<bool>",
        "true | <int> < <int> | <int> <= <int> | <int> > <int> | <int> >= <int> | <int> == <int> \
         | <int> != <int> | ! ( <bool> ) | <bool> && <bool> | <bool> || <bool> | h . dtype == T",
    ),
    (
        "<list>",
        "S | [ <int> , <int> ] | [ .. <list> , <int> ] | [ <int> , .. <range> ] | S [ 1 .. ] \
         | S [ .. - 1 ] | x . shape [ w.0 .. ] | [ for i in <list> { <int> } ] \
         | [ 1 , for k in <range> { if <bool> { <int> } } ]",
    ),
    (
        "<range>",
        "S | ( 0 .. e ) | ( w.0 ..= e ) | ( - 1 .. n / 2 ) | ( n - 1 .. n ) \
         | ( w.0 .. if <bool> { e } else { x1e } )",
    ),
    (
        "<tensor>",
        "h | x | /in.0 | ( let ) | \"/in.0\" | - <tensor> | ( <tensor> ) | <tensor> + <tensor> \
         | <tensor> - <tensor> | <tensor> * <tensor> | <tensor> / h | <tensor> / <positive> \
         | ( <int> ) * h | h / ( <float> ) | pow ( <tensor> , <float> ) | relu ( <tensor> ) \
         | elu ( <tensor> , alpha = <float> , label = \"{i}/{ k + 1 }{{\" ) \
         | reshape ( h , newShape = [ h . shape [ 0 ] , .. h . shape [ 1 .. ] ] ) \
         | <call> | <call> | ( if <bool> { <tensor> } else { <tensor> } )",
    ),
    (
        "<statements>",
        " | h = <tensor> ; | let h = <tensor> ; | let k = <int> ; | let [ k , _ ] = [ <int> , 0 ] ; \
         | <statements> <statements> | <statements> <statements> \
         | for i in <steps> { <statements> h = h + <tensor> ; } | if <bool> { <statements> } \
         | if <bool> { <statements> } else if <bool> { h = <tensor> ; } else { <statements> } \
         | const c : h . dtype [ n ] @values ( [ for i in 0 .. n { <float> } ] ) ; h = h * c ; \
         | const c : T [ 1 ] @weights ( \"w.{i}\" ) ; h = h / c ; \
         | assert ( n > 0 || <bool> , \"n is {n}\" ) ;",
    ),
    ("<slip>", SLIPS),
    ("<steps>", "0 .. 2 | - 1 .. w.0 | w.0 ..= e | n / 2 .. x1e | [ <int> ] | <range>"),
];

/// More choices for each kind, which 87f7783 does not read.
const LIBRARY_RULES: &[(&str, &str)] = &[
    ("<uses>", "use std::nn ; use std::nn :: { silu } ;"),
    ("<int>", "( <record> ) . a | ( <record> ) . b . c"),
    ("<bool>", "kind ( <list> ) == \"list\" | ( <record> ) != null"),
    (
        "<tensor>",
        "nn::softmax ( <tensor> ) | <tensor> / nn::sum ( h , - 1 , true ) | silu ( <tensor> ) \
         | x [ - 1 ] + h | h * x [ .. , w.0 ..= 1 ] | nn::view ( h , [ - 1 , n ] )",
    ),
    (
        "<statements>",
        "let r = <record> ; k = r . b . c / 2 ; h = r.f ( h ) ; \
         | let act = <function> ; h = act ( h ) ;",
    ),
    ("<function>", "relu | silu | nn::mish | if <bool> { tanh } else { <function> }"),
    (
        "<record>",
        "{ a : i , b : { c : k } , f : neg } | { a : <int> , b : { c : <int> } , f : <function> }",
    ),
    (
        "<slip>",
        "<function> | <record> | h [ <int> , <range> ] | h [ <int> .. <int> ] | kind ( <tensor> ) \
         | nn::chunk ( <tensor> , <int> , <int> ) | nn::linear ( <tensor> , \"fc\" , <int> ) \
         | nn::expand ( <tensor> , <list> ) | nn::repeat_interleave ( h , <int> , <int> )",
    ),
];

/// What stands in for a kind now and then when slips are wanted.
const SLIPS: &str = "9223372036854775807 | 4294967296 | 1e308 | nan | - inf | \"s\" | \"{\" | [ ] \
    | f16 | x . shape [ 0 ] | dyn ( \"m\" , <int> ) | <int> .. <int> | <list> [ <int> ] | y | _ \
    | <int> / <int> | pow ( <int> , <int> ) | [ <tensor> , <list> ] | { a : <int> } | g ( h , i ) \
    | split ( <tensor> , splits = <int> , axis = <int> ) | reshape ( h , newShape = <list> ) \
    | concat ( [ h , <tensor> ] , axis = 0 ) | cast ( <tensor> , to = i8 ) | y = <tensor> ; \
    | where ( <tensor> , <int> , <float> ) | const c : T [ <int> , <int> ] @scalar ( <float> ) ; \
    | <int> | <float> | <bool> | <list> | <tensor> | <statements>";

/// A graph's tokens. Without `has_slips` it is valid.
pub fn tokens(choose: Choose, has_slips: bool, has_library: bool) -> Vec<&'static str> {
    let rules = [RULES, if has_library { LIBRARY_RULES } else { &[("<uses>", "")] }].concat();
    let mut writer =
        Writer { choose, has_slips, rules, tokens: Vec::new(), calls: vec!["abs ( h )"] };
    writer.write(GRAPH, 5);
    writer.tokens
}

struct Writer<'a> {
    choose: Choose<'a>,
    has_slips: bool,
    rules: Vec<(&'static str, &'static str)>,
    tokens: Vec<&'static str>,
    calls: Vec<&'static str>,
}

impl Writer<'_> {
    fn choices(&self, kind: &str) -> Vec<&'static str> {
        let rules = self.rules.iter().filter(|(other, _)| *other == kind);
        rules.flat_map(|(_, rule)| rule.split(" | ")).collect()
    }

    fn write(&mut self, pattern: &'static str, depth: u8) {
        for token in split(pattern) {
            let choices = match (token, self.choices(token)) {
                ("<end-of-f>", _) => {
                    self.calls.push("f ( <tensor> , <int> )");
                    continue;
                }
                ("<end-of-g>", _) => {
                    self.calls.push("g ( <tensor> , k = <int> , i = <int> )");
                    continue;
                }
                ("<call>", _) => self.calls.clone(),
                (_, own) if !own.is_empty() => {
                    let may_slip = self.has_slips && token != "<uses>";
                    if may_slip && (self.choose)(32) == 31 { self.choices("<slip>") } else { own }
                }
                _ => {
                    self.tokens.push(token);
                    continue;
                }
            };
            let choice = if depth == 0 { 0 } else { (self.choose)(choices.len()) };
            self.write(choices[choice], depth.saturating_sub(1));
        }
    }
}

/// At spaces, except within a string.
fn split(pattern: &'static str) -> impl Iterator<Item = &'static str> {
    let mut is_in_string = false;
    let is_gap = move |c: char| {
        is_in_string ^= c == '"';
        c.is_whitespace() && !is_in_string
    };
    pattern.split(is_gap).filter(|token| !token.is_empty())
}

/// Joins tokens with `gap`, and with a space where two would be read as one.
pub fn spell(tokens: &[&str], mut gap: impl FnMut() -> &'static str) -> String {
    let is_in_word = |c: char| c.is_alphanumeric() || "_\"".contains(c);
    let mut text = String::new();
    for token in tokens {
        let would_join = text.ends_with(is_in_word) && token.starts_with(is_in_word)
            || (text.ends_with('/') || text.ends_with("if")) && token.starts_with('/');
        text += if would_join { " " } else { "" };
        text += token;
        text += gap();
    }
    text
}
