//! `unchecked`, `allow(...)`, `weights = "..."` and `embed`.

use proc_macro2::{Span, TokenStream};
use syn::meta::ParseNestedMeta;
use syn::parse::Parser;
use syn::spanned::Spanned;
use syn::{Ident, LitStr};
use wg_core::Options;
use wg_core::compiler::check_allowable;

use crate::messages::Errors;

#[derive(Default)]
pub(crate) struct Settings {
    unchecked: Option<Span>,
    allowed: Vec<Ident>,
    weights: Option<LitStr>,
    embed: Option<Span>,
}

impl Settings {
    pub(crate) const NAMES: [&str; 4] = ["unchecked", "allow", "weights", "embed"];

    /// Reads settings that are separated by commas.
    pub(crate) fn read(&mut self, tokens: TokenStream) -> Result<(), Errors> {
        Ok(syn::meta::parser(|setting| self.read_one(&setting)).parse2(tokens)?)
    }

    fn read_one(&mut self, setting: &ParseNestedMeta) -> syn::Result<()> {
        let name = setting.path.get_ident().map(Ident::to_string).unwrap_or_default();
        let invalid = |why: &str| setting.error(format!("{why} [invalid_setting]"));
        match name.as_str() {
            "unchecked" => self.unchecked = Some(setting.path.span()),
            "embed" => self.embed = Some(setting.path.span()),
            "allow" => setting.parse_nested_meta(|code| {
                self.allowed.push(code.path.require_ident()?.clone());
                Ok(())
            })?,
            "weights" if self.weights.is_some() => return Err(invalid("`weights` is set twice")),
            "weights" => self.weights = Some(setting.value()?.parse()?),
            // A `///` comment before the graph.
            "doc" => drop(setting.value()?.parse::<LitStr>()?),
            _ => {
                return Err(setting.error(
                    "unknown setting [invalid_setting]\n\
                     help: use `unchecked`, `allow(code)`, `weights = \"path\"` or `embed`",
                ));
            }
        }
        Ok(())
    }

    pub(crate) fn is_unchecked(&self) -> bool {
        self.unchecked.is_some()
    }

    pub(crate) fn has_weights(&self) -> bool {
        self.weights.is_some()
    }

    /// Where to point when the weights cannot be used.
    pub(crate) fn weights_span(&self) -> Span {
        self.weights.as_ref().map(LitStr::span).or(self.embed).unwrap_or_else(Span::call_site)
    }

    pub(crate) fn options(&self) -> Result<Options, Errors> {
        let mut options = Options::new();
        for code in &self.allowed {
            let word = code.to_string();
            check_allowable(&word).map_err(|message| Errors::about(code.span(), &message))?;
            options = options.allow(&word);
        }
        if let Some(path) = &self.weights {
            if let Some(span) = self.unchecked {
                let text =
                    "`unchecked` would skip the check that `weights` asks for [invalid_setting]";
                return Err(Errors::at(span, text));
            }
            options = options.weights(path.value());
        }
        Ok(if self.embed.is_some() { options.embed() } else { options })
    }
}
