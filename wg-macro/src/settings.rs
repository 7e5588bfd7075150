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
    /// The settings that Rust has no attribute for.
    pub(crate) const OWN_NAMES: [&str; 3] = ["unchecked", "weights", "embed"];

    /// Reads settings that are separated by commas.
    pub(crate) fn read(&mut self, tokens: TokenStream) -> Result<(), Errors> {
        let read = syn::meta::parser(|setting| self.read_one(&setting)).parse2(tokens);
        read.map_err(|error| {
            let text = format!(
                "{error} [invalid_setting]\n\
                 help: the settings are `unchecked`, `allow(code)`, `weights = \"path\"` and `embed`"
            );
            Errors::at(error.span(), &text)
        })
    }

    fn read_one(&mut self, setting: &ParseNestedMeta) -> syn::Result<()> {
        let name = setting.path.get_ident().map(Ident::to_string).unwrap_or_default();
        match name.as_str() {
            "unchecked" => self.unchecked = Some(setting.path.span()),
            "embed" => self.embed = Some(setting.path.span()),
            "allow" => setting.parse_nested_meta(|code| {
                self.allowed.push(code.path.require_ident()?.clone());
                Ok(())
            })?,
            "weights" if self.weights.is_some() => {
                return Err(setting.error("`weights` is set twice"));
            }
            "weights" => {
                let path = setting.value().and_then(|value| value.parse());
                self.weights = Some(path.map_err(|_| setting.error("`weights` needs a path"))?);
            }
            // A `///` comment before the graph.
            "doc" => drop(setting.value()?.parse::<LitStr>()?),
            _ => return Err(setting.error("unknown setting")),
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
