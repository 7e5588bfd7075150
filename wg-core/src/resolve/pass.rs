//! Visits every part of every file once, whether or not it runs or has an error.

use std::collections::HashMap;

use super::{
    Callee, Declaration, Functions, Loose, Meaning, Names, Program, Reach, RecordSite, Sight,
    Variable, VariableKind, is_predefined,
};
use crate::diagnostic::{Code, Diagnostic, Quoted};
use crate::ops;
use crate::source::FileId;
use crate::syntax::Word;
use crate::syntax::tree::{
    Annotation, Body, Brought, Call, Conditional, Entry, Expr, FunctionId, Item, ItemKind, Link,
    Name, Pattern, Piece, Repetition, Section, Type, VariableId,
};

pub(super) struct Pass<'t> {
    pub program: &'t Program<'t>,
    pub names: Names<'t>,
    pub context: Context,
    /// The newest variable in sight that has each name.
    in_sight: HashMap<&'t str, usize>,
    is_recording: bool,
    /// The variables that have been named inside the innermost record, if one is open.
    named_in_record: Option<Vec<usize>>,
}

/// What holds for the items of one body.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    pub sight: Sight,
    section: Option<Section>,
    is_in_test: bool,
    is_conditional: bool,
    /// In an option, a word that means nothing is a string.
    may_be_text: bool,
    /// A value that replaces a parameter's also sees the variables before that parameter.
    replaced: Option<VariableId>,
    /// Where the body ends.
    end: usize,
}

pub(super) fn run<'t>(program: &'t Program<'t>, is_recording: bool) -> Names<'t> {
    let mut names = Names::default();
    names.functions = Functions::of(program, &mut names.errors);
    let context = Context { end: program.main().text.all.len(), ..Context::default() };
    let (in_sight, named_in_record) = (HashMap::new(), None);
    let mut pass = Pass { program, names, context, in_sight, is_recording, named_in_record };
    pass.graph();
    pass.warn_of_unused_arguments();
    pass.names
}

impl<'t> Pass<'t> {
    fn graph(&mut self) {
        let program = self.program;
        let items = &program.main().items;
        for (_, body) in program.main().sections(Section::Params) {
            for item in &body.items {
                if let ItemKind::Entry(entry) = &item.kind {
                    self.add_parameter(entry.target.name.word());
                }
            }
        }
        for (import, _) in program.imports(0) {
            if let Brought::Listed(names) = &import.brings {
                names.iter().for_each(|name| _ = self.callee(name.word()));
            }
        }
        (0..self.names.functions.count()).for_each(|index| self.function(FunctionId::new(index)));
        self.sections(items, Section::Params);
        for setting in &program.settings {
            self.replacement(setting.name, &setting.value);
        }
        for item in items {
            if let ItemKind::Section(section, _) = item.kind
                && section != Section::Params
            {
                self.sections(std::slice::from_ref(item), section);
            }
        }
        // Variables at graph level are for tests alone, so they come last.
        items.iter().filter(|item| item.kind.is_for_tests()).for_each(|item| self.item(item));
    }

    /// Those of `items` that are this section, as if they were one.
    fn sections(&mut self, items: &'t [Item<'t>], wanted: Section) {
        let outer = self.context;
        self.context.section = Some(wanted);
        for item in items {
            if let ItemKind::Section(section, body) = &item.kind
                && *section == wanted
            {
                self.context.end = body.span.end;
                self.note_sight(body.span.start);
                body.items.iter().for_each(|item| self.item(item));
            }
        }
        self.leave(outer);
    }

    fn function(&mut self, id: FunctionId) {
        let (function, outer) = (self.names.functions.get(id), self.context);
        (self.context.sight.function, self.context.end) = (Some(id), function.body.span.end);
        self.note_sight(function.name.span.end);
        for (name, default) in &function.parameters {
            default.iter().for_each(|default| self.expr(default));
            if self.in_sight.contains_key(&*name.text) {
                let (function, argument) = (Quoted(&function.name.text), Quoted(&name.text));
                let message = format!("{function} has two arguments {argument}");
                self.names.errors.push(Diagnostic::new(Code::DuplicateName, message).at(name.span));
            }
            self.bind_name(name, VariableKind::Argument, name.span.end);
        }
        function.body.items.iter().for_each(|item| self.item(item));
        self.leave(outer);
    }

    /// Ends the variables that were bound since the context was `outer`.
    fn leave(&mut self, outer: Context) {
        while let Some(id) = self.context.sight.newest.filter(|id| Some(*id) != outer.sight.newest)
        {
            let Variable { name, sight, shadowed, .. } = *self.names.variable(id);
            match shadowed {
                Some(older) => self.in_sight.insert(name.text, older.index()),
                None => self.in_sight.remove(name.text),
            };
            self.context.sight = sight;
        }
        self.context = outer;
    }

    /// What is in sight now holds from the offset `from` to the end of the body.
    fn note_sight(&mut self, from: usize) {
        if self.is_recording && self.file() == FileId::MAIN {
            self.names.sights.push((from..self.context.end, self.context.sight));
        }
    }

    pub(super) fn mention(&mut self, word: Word<'t>, meaning: Meaning<'t>) {
        if self.is_recording && word.span.file == FileId::MAIN {
            self.names.mentions.push((word, meaning));
        }
    }

    fn file(&self) -> FileId {
        let function = self.context.sight.function;
        function.map_or(FileId::MAIN, |id| self.names.functions.get(id).name.span.file)
    }

    pub(super) fn reach(&self) -> Reach {
        Reach::inside(self.context.sight.function.map(|id| self.names.functions.get(id)))
    }

    fn add_variable(&mut self, name: Word<'t>, kind: VariableKind) -> VariableId {
        let sight = self.context.sight;
        self.names.variables.push(Variable { name, kind, sight, is_read: false, shadowed: None });
        VariableId::new(self.names.variables.len() - 1)
    }

    /// One that is written twice is an error, but still one parameter.
    fn add_parameter(&mut self, name: Word<'t>) -> VariableId {
        self.names.parameter(name.text).unwrap_or_else(|| {
            let id = self.add_variable(name, VariableKind::Parameter);
            self.names.parameters.insert(name.text, id.index());
            id
        })
    }

    /// Binds a variable that is in sight from the offset `from`.
    pub(super) fn bind(&mut self, name: Word<'t>, kind: VariableKind, from: usize) -> VariableId {
        let id = self.add_variable(name, kind);
        let shadowed = self.in_sight.insert(name.text, id.index());
        self.names.variables[id.index()].shadowed = shadowed.map(VariableId::new);
        self.context.sight.newest = Some(id);
        self.note_sight(from);
        id
    }

    fn bind_name(&mut self, name: &'t Name<'t>, kind: VariableKind, from: usize) {
        if name.text != "_" {
            name.link.set(Link::Binds(self.bind(name.word(), kind, from)));
        }
    }

    fn bind_all(&mut self, pattern: &'t Pattern<'t>, from: usize) {
        self.assertions(pattern);
        for target in &pattern.targets {
            self.bind_name(&target.name, VariableKind::Local, from);
        }
        self.warn_of_repeats(pattern);
    }

    fn assertions(&mut self, pattern: &'t Pattern<'t>) {
        for target in &pattern.targets {
            target.assertion.iter().for_each(|ty| self.ty(ty));
        }
    }

    fn local(&self, name: &str) -> Option<VariableId> {
        self.context.sight.newest?;
        self.in_sight.get(name).map(|index| VariableId::new(*index))
    }

    /// A variable, or else a parameter.
    fn find(&self, name: &str) -> Option<VariableId> {
        if let Some(id) = self.local(name) {
            return Some(id);
        }
        let mut before = self.context.replaced;
        while let Some(id) = before.and_then(|id| self.names.variable(id).sight.newest) {
            if self.names.variable(id).name.text == name {
                return Some(id);
            }
            before = Some(id);
        }
        self.names.parameter(name).filter(|_| self.reach() != Reach::Nothing)
    }

    /// Whether any parameter or variable is in sight.
    fn has_names(&self) -> bool {
        self.context.sight.newest.is_some()
            || self.program.has_parameters && self.reach() != Reach::Nothing
    }

    /// The body of an `if` or a `for`, with the loop's variables.
    fn body(&mut self, body: &'t Body<'t>, pattern: Option<&'t Pattern<'t>>) {
        let outer = self.context;
        (self.context.end, self.context.is_conditional) = (body.span.end, true);
        pattern.into_iter().for_each(|pattern| self.bind_all(pattern, body.span.start));
        body.items.iter().for_each(|item| self.item(item));
        self.leave(outer);
    }

    fn item(&mut self, item: &'t Item<'t>) {
        match &item.kind {
            ItemKind::Test(test) => {
                self.holes(&test.name);
                self.annotations(&test.annotations);
                self.context.is_in_test = true;
                Section::ALL.into_iter().for_each(|one| self.sections(&test.body.items, one));
                self.context.is_in_test = false;
            }
            ItemKind::If(conditional) => self.conditional(conditional),
            ItemKind::For(repetition) => self.repetition(repetition),
            ItemKind::Entry(entry) => self.entry(entry),
            ItemKind::Input(declaration)
            | ItemKind::Constant(declaration)
            | ItemKind::Const(declaration) => {
                self.ty(&declaration.ty);
                self.annotations(&declaration.annotations);
                if let ItemKind::Const(_) = item.kind {
                    self.bind_name(&declaration.name, VariableKind::Local, item.span.end);
                } else {
                    self.holes(&declaration.name);
                    self.declare(declaration.name.word(), self.context.section);
                }
            }
            ItemKind::Let(assignment) => {
                self.expr(&assignment.value);
                self.bind_all(&assignment.pattern, item.span.end);
            }
            ItemKind::Assignment(assignment) => {
                self.expr(&assignment.value);
                self.assertions(&assignment.pattern);
                for target in &assignment.pattern.targets {
                    self.target(&target.name, item.span.end);
                }
                self.warn_of_repeats(&assignment.pattern);
            }
            ItemKind::Output(output) => {
                if output.value.is_some() {
                    self.holes(&output.name);
                    self.declare(output.name.word(), self.context.section);
                }
                self.name(output.value(), self.reach());
            }
            ItemKind::Effect(expr) | ItemKind::Value(expr) => self.expr(expr),
            ItemKind::Broken => self.broken(item.span),
            ItemKind::Section(..)
            | ItemKind::Settings(_)
            | ItemKind::Function(_)
            | ItemKind::Import(_) => {}
        }
    }

    fn entry(&mut self, Entry { target, value }: &'t Entry<'t>) {
        let (name, is_parameter) = (&target.name, self.context.section == Some(Section::Params));
        target.assertion.iter().for_each(|ty| self.ty(ty));
        match is_parameter && self.context.is_in_test {
            true => self.replacement(&name.text, value),
            false => self.expr(value),
        }
        self.holes(name);
        self.declare(name.word(), self.context.section);
        if is_parameter && !self.context.is_in_test {
            let id = self.add_parameter(name.word());
            self.names.variables[id.index()].sight = self.context.sight;
            name.link.set(Link::Binds(id));
        }
    }

    fn replacement(&mut self, parameter: &str, value: &'t Expr<'t>) {
        self.context.replaced = self.names.parameter(parameter);
        self.expr(value);
        self.context.replaced = None;
    }

    /// A name before the `=` of a statement that ends at `end`.
    fn target(&mut self, name: &'t Name<'t>, end: usize) {
        self.holes(name);
        let variable = if name.is_quoted { None } else { self.assigned(name.word()) };
        match (variable, self.context.sight.function) {
            (Some(id), _) => name.link.set(Link::Assigns(id)),
            (None, None) => self.declare(name.word(), Some(Section::Nodes)),
            (None, Some(_)) if name.text == "_" => {}
            // It is an error, and the variable keeps the name's uses quiet.
            (None, Some(function)) => {
                self.names.loose.push((function, Loose::Target(name)));
                if !name.is_quoted {
                    self.bind_name(name, VariableKind::Local, end);
                }
            }
        }
    }

    /// The variable that `word = ...` assigns, if there is one.
    pub(super) fn assigned(&mut self, word: Word<'t>) -> Option<VariableId> {
        let id = self.local(word.text)?;
        self.named_in_record.iter_mut().for_each(|named| named.push(id.index()));
        self.mention(word, Meaning::Variable(id));
        Some(id)
    }

    /// The name that an item of this block gives, or else one of the block that is open.
    pub(super) fn declare(&mut self, name: Word<'t>, section: Option<Section>) {
        let meaning = match (section.or(self.context.section), self.context.is_in_test) {
            (None, _) => return,
            (Some(Section::Params), _) => match self.names.parameter(name.text) {
                Some(id) => Meaning::Variable(id),
                None => return,
            },
            (Some(Section::Outputs), true) => Meaning::Output,
            (Some(Section::Outputs), false) => Meaning::NewOutput,
            (Some(_), true) => Meaning::Value(Reach::Declarations),
            (Some(section), false) => {
                let is_certain = !self.context.is_conditional;
                self.names.declarations.push(Declaration { name, section, is_certain });
                Meaning::Value(Reach::Everything)
            }
        };
        self.mention(name, meaning);
    }

    fn annotations(&mut self, annotations: &'t [Annotation<'t>]) {
        for annotation in annotations {
            if let Annotation::Call(call) = annotation {
                call.positional.iter().for_each(|argument| self.literal(argument));
                if let ("@state", [Expr::Name(output)]) = (&*call.name.text, &call.positional[..])
                    && !matches!(output.link.get(), Link::Reads { .. })
                {
                    self.mention(output.word(), Meaning::Output);
                }
            }
        }
    }

    fn ty(&mut self, ty: &'t Type<'t>) {
        self.literal(&ty.dtype);
        ty.sizes.iter().for_each(|size| self.literal(size));
    }

    fn conditional(&mut self, conditional: &'t Conditional<'t>) {
        for (condition, body) in &conditional.branches {
            self.expr(condition);
            self.body(body, None);
        }
        conditional.otherwise.iter().for_each(|body| self.body(body, None));
    }

    fn repetition(&mut self, repetition: &'t Repetition<'t>) {
        self.expr(&repetition.source);
        self.warn_of_listed_range(repetition);
        self.body(&repetition.body, Some(&repetition.pattern));
    }

    /// An expression in which a lone name is never a tensor's, as in `mode = linear`.
    fn literal(&mut self, expr: &'t Expr<'t>) {
        match expr {
            Expr::Number(_) => {}
            Expr::Name(name) => self.name(name, Reach::Nothing),
            Expr::List(items, _) => items.iter().for_each(|item| self.literal(item)),
            _ => self.expr(expr),
        }
    }

    fn expr(&mut self, expr: &'t Expr<'t>) {
        match expr {
            Expr::Name(name) => self.name(name, self.reach()),
            Expr::Number(_) => {}
            Expr::List(items, _) => items.iter().for_each(|item| self.expr(item)),
            Expr::Object(fields, _) => self.record(fields),
            Expr::Call(call) => self.call(call),
            Expr::Group(inner, _) | Expr::Prefixed(_, inner) => self.expr(inner),
            Expr::Member(base, field) => {
                self.expr(base);
                self.mention(field.word(), Meaning::Field);
            }
            Expr::Chain(first, rest) => {
                self.expr(first);
                rest.iter().for_each(|(_, operand)| self.expr(operand));
            }
            Expr::Range(range) => {
                range.start.iter().for_each(|start| self.expr(start));
                range.end.iter().for_each(|end| self.expr(end));
            }
            Expr::Index(parts, _) => parts.iter().for_each(|part| self.expr(part)),
            Expr::If(conditional) => self.conditional(conditional),
            Expr::For(repetition) => self.repetition(repetition),
        }
    }

    fn record(&mut self, fields: &'t [(Name<'t>, Expr<'t>)]) {
        let Some((first, _)) = fields.first() else { return };
        let (outer, before) =
            (self.named_in_record.replace(Vec::new()), self.names.variables.len());
        for (_, value) in fields {
            if self.context.may_be_text { self.literal(value) } else { self.expr(value) }
        }
        let mut named = std::mem::replace(&mut self.named_in_record, outer).unwrap_or_default();
        named.retain(|index| *index < before);
        wg_runtime::sort(&mut named);
        named.dedup();
        self.named_in_record.iter_mut().for_each(|outer| outer.extend(&named));
        first.link.set(Link::Opens(self.names.records.len() as u32));
        let captures = named.into_iter().map(VariableId::new).collect();
        self.names.records.push(RecordSite {
            fields,
            captures,
            is_option: self.context.may_be_text,
        });
    }

    fn link_to(&mut self, callee: Callee) -> Link {
        match callee {
            Callee::One(id) | Callee::FirstOf(id, _) => Link::Calls(id),
            Callee::Both(first, second) => {
                self.names.clashes.push([first, second]);
                Link::CallsEither(self.names.clashes.len() as u32 - 1)
            }
            Callee::Other => Link::None,
        }
    }

    fn call(&mut self, call: &'t Call<'t>) {
        let (word, name) = (call.name.word(), &*call.name.text);
        let holder = if call.name.is_quoted { Link::None } else { self.variable_in(word) };
        // In quotes, it is the name of an operator that only some runtime has.
        let callee = match call.name.is_quoted && self.is_path(word) {
            true => Callee::Other,
            false => self.names.functions.callee(name, self.context.sight.function),
        };
        call.holder.set(holder);
        call.name.link.set(self.link_to(callee));
        if let Callee::FirstOf(id, other) = callee {
            self.warn_of_two_functions(call, id, other);
        }
        let is_held = holder != Link::None && callee.function().is_none() && !is_predefined(name);
        match is_held {
            true if self.is_recording => self.mention_parts(word, holder, Reach::Nothing),
            true => {}
            false => self.mention(word, Meaning::Callee(callee)),
        }
        if !is_held && !matches!(call.name.link.get(), Link::Calls(_)) {
            self.leave_loose(Loose::Call(call));
        }
        let was_text = self.context.may_be_text;
        let is_function = callee.function().is_some();
        for (position, argument) in call.positional.iter().enumerate() {
            let names_a_size = position == 0 && name == "dyn";
            self.context.may_be_text = was_text || names_a_size;
            match argument {
                _ if names_a_size => self.literal(argument),
                // It can show `x.shape` with no variable in sight.
                Expr::Name(text) if text.is_quoted && name == "assert" && !is_function => {
                    self.fill(text, position == 1 || self.has_names());
                }
                _ => self.expr(argument),
            }
        }
        for (key, value) in &call.named {
            self.mention(key.word(), Meaning::Key(callee, name));
            self.context.may_be_text = was_text || !is_function && may_be_text(value);
            // Only an editor is told whether a name can be a tensor's.
            let is_operand =
                || ops::find(name).is_some_and(|op| op.takes_operand_option(&key.text));
            match is_function || self.is_recording && is_operand() {
                true => self.expr(value),
                false => self.literal(value),
            }
        }
        self.context.may_be_text = was_text;
    }

    fn is_path(&self, word: Word) -> bool {
        self.program.file(word.span.file).defined.is_path(word.text)
    }

    pub(super) fn callee(&mut self, name: Word<'t>) -> Callee {
        let callee = self.names.functions.callee(name.text, self.context.sight.function);
        self.mention(name, Meaning::Callee(callee));
        callee
    }

    fn leave_loose(&mut self, loose: Loose<'t>) {
        if let (Some(function), false) = (self.context.sight.function, self.context.may_be_text)
            && self.file() != FileId::LIBRARY
        {
            self.names.loose.push((function, loose));
        }
    }

    /// A word or a string that is read.
    fn name(&mut self, name: &'t Name<'t>, reach: Reach) {
        if name.is_quoted {
            self.holes(name);
            return self.mention(name.word(), Meaning::Value(reach));
        }
        name.link.set(self.word(name.word(), reach));
        if name.link.get() == Link::None {
            let callee = self.names.functions.callee(&name.text, self.context.sight.function);
            name.link.set(self.link_to(callee));
            self.leave_loose(Loose::Word(name));
        }
    }

    /// It may end in fields, as `x.shape` does.
    pub(super) fn word(&mut self, word: Word<'t>, reach: Reach) -> Link {
        let link = self.variable_in(word);
        if self.is_recording {
            self.mention_parts(word, link, reach);
        }
        link
    }

    /// The variable that a word is, or is a field of.
    fn variable_in(&mut self, word: Word) -> Link {
        if !self.has_names() {
            return Link::None;
        }
        let find = |(fields, stem): (u8, Word)| Some((self.find(stem.text)?, fields));
        let (variable, link) = match (0..).zip(word.stems()).find_map(find) {
            Some((variable, fields)) => (variable, Link::Reads { variable, fields }),
            None => match (1..).zip(word.records()).find_map(find) {
                Some((variable, fields)) => (variable, Link::ReadsField { variable, fields }),
                None => return Link::None,
            },
        };
        self.names.variables[variable.index()].is_read = true;
        self.named_in_record.iter_mut().for_each(|named| named.push(variable.index()));
        link
    }

    fn mention_parts(&mut self, word: Word<'t>, link: Link, reach: Reach) {
        let is_whole = self.program.file(word.span.file).defined.has(word.text);
        let has_field = !is_whole && (link != Link::None || word.tensor_field().is_some());
        match (link, word.field().filter(|_| has_field)) {
            (Link::Reads { variable, fields: 0 }, _) => {
                self.mention(word, Meaning::Variable(variable));
            }
            (_, Some((stem, field))) => {
                self.mention(field, Meaning::Field);
                self.word(stem, self.reach());
            }
            (_, None) => {
                let callee = self.names.functions.callee(word.text, self.context.sight.function);
                self.mention(word, Meaning::ValueOr(reach, callee));
            }
        }
    }

    fn holes(&mut self, name: &'t Name<'t>) {
        if name.template.is_some() {
            self.fill(name, self.has_names());
        }
    }

    fn fill(&mut self, name: &'t Name<'t>, is_filled: bool) {
        let Some(template) = name.template.as_deref() else { return };
        match is_filled {
            true => name.link.set(Link::Filled),
            false => self.warn_of_unfilled(name),
        }
        for piece in template.iter().flatten() {
            if let Piece::Hole(expr) = piece {
                self.expr(expr);
            }
        }
    }
}

fn may_be_text(option: &Expr) -> bool {
    match option {
        Expr::Name(name) => !name.is_quoted,
        Expr::List(items, _) => items.iter().all(may_be_text),
        Expr::Chain(first, rest) => {
            may_be_text(first)
                && rest.iter().all(|(sign, part)| sign.text == "-" && may_be_text(part))
        }
        Expr::Object(..) => true,
        _ => false,
    }
}
