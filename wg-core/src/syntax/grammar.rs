// @generated from grammar.pest. Do not edit.

pub struct Grammar;
#[allow(dead_code, non_camel_case_types, clippy::upper_case_acronyms)]
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub enum Rule {
 ///End-of-input
 EOI,
 r#file,
 r#header,
 r#version,
 r#quantized,
 r#graph_end,
 r#block,
 r#inputs,
 r#consts,
 r#nodes,
 r#outputs,
 r#opening,
 r#closing,
 r#declaration,
 r#typed,
 r#tensor_type,
 r#annotation,
 r#byte_list,
 r#statement,
 r#target,
 r#targets,
 r#semicolon,
 r#output,
 r#value,
 r#argument,
 r#element,
 r#member,
 r#literal,
 r#assigned,
 r#entry,
 r#arguments,
 r#list,
 r#object,
 r#naturals,
 r#too_deep,
 r#comma,
 r#name,
 r#word,
 r#letter,
 r#non_ascii,
 r#number,
 r#string,
 r#opened,
 r#plain,
 r#marker,
 r#comment,
 r#remark,
 r#gap,
 r#gap_start,
 r#token,
 r#symbol,
 r#strings,
 r#endless_string,
 r#between,
 r#block_start,
 r#block_end,
 r#rest_of_item,
 r#inner_semicolon,
 r#flat,
 r#up_to_block,
 r#no_header,
 r#no_title,
 r#no_version,
 r#no_graph_brace,
 r#no_block,
 r#no_closing_brace,
 r#no_item,
 r#no_name,
 r#no_colon,
 r#no_type,
 r#no_shape,
 r#no_arguments,
 r#no_equals,
 r#no_value,
 r#no_entry,
 r#unclosed,
 r#no_end,
 r#no_semicolon,
 r#item_start,
}
impl Rule {
 pub fn all_rules() -> &'static [Rule] {
  &[
   Rule::r#file,
   Rule::r#header,
   Rule::r#version,
   Rule::r#quantized,
   Rule::r#graph_end,
   Rule::r#block,
   Rule::r#inputs,
   Rule::r#consts,
   Rule::r#nodes,
   Rule::r#outputs,
   Rule::r#opening,
   Rule::r#closing,
   Rule::r#declaration,
   Rule::r#typed,
   Rule::r#tensor_type,
   Rule::r#annotation,
   Rule::r#byte_list,
   Rule::r#statement,
   Rule::r#target,
   Rule::r#targets,
   Rule::r#semicolon,
   Rule::r#output,
   Rule::r#value,
   Rule::r#argument,
   Rule::r#element,
   Rule::r#member,
   Rule::r#literal,
   Rule::r#assigned,
   Rule::r#entry,
   Rule::r#arguments,
   Rule::r#list,
   Rule::r#object,
   Rule::r#naturals,
   Rule::r#too_deep,
   Rule::r#comma,
   Rule::r#name,
   Rule::r#word,
   Rule::r#letter,
   Rule::r#non_ascii,
   Rule::r#number,
   Rule::r#string,
   Rule::r#opened,
   Rule::r#plain,
   Rule::r#marker,
   Rule::r#comment,
   Rule::r#remark,
   Rule::r#gap,
   Rule::r#gap_start,
   Rule::r#token,
   Rule::r#symbol,
   Rule::r#strings,
   Rule::r#endless_string,
   Rule::r#between,
   Rule::r#block_start,
   Rule::r#block_end,
   Rule::r#rest_of_item,
   Rule::r#inner_semicolon,
   Rule::r#flat,
   Rule::r#up_to_block,
   Rule::r#no_header,
   Rule::r#no_title,
   Rule::r#no_version,
   Rule::r#no_graph_brace,
   Rule::r#no_block,
   Rule::r#no_closing_brace,
   Rule::r#no_item,
   Rule::r#no_name,
   Rule::r#no_colon,
   Rule::r#no_type,
   Rule::r#no_shape,
   Rule::r#no_arguments,
   Rule::r#no_equals,
   Rule::r#no_value,
   Rule::r#no_entry,
   Rule::r#unclosed,
   Rule::r#no_end,
   Rule::r#no_semicolon,
   Rule::r#item_start,
  ]
 }
}
#[allow(clippy::all)]
impl ::pest::Parser<Rule> for Grammar {
 fn parse<'i>(
  rule: Rule,
  input: &'i str,
 ) -> ::core::result::Result<
  ::pest::iterators::Pairs<'i, Rule>,
  ::pest::error::Error<Rule>,
 > {
  mod rules {
   #![allow(clippy::upper_case_acronyms)]
   pub mod hidden {
    use super::super::Rule;
    #[inline]
    #[allow(dead_code, non_snake_case, unused_variables)]
    pub fn skip(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     Ok(state)
    }
   }
   pub mod visible {
    use super::super::Rule;
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#file(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .sequence(|state| {
       self::r#gap(state)
        .and_then(|state| { super::hidden::skip(state) })
        .and_then(|state| { self::r#header(state) })
        .and_then(|state| { super::hidden::skip(state) })
        .and_then(|state| { self::r#gap(state) })
        .and_then(|state| { super::hidden::skip(state) })
        .and_then(|state| {
         state
          .sequence(|state| {
           state
            .optional(|state| {
             state
              .sequence(|state| {
               state
                .restore_on_err(|state| self::r#block(state))
                .or_else(|state| { self::r#graph_end(state) })
                .or_else(|state| { self::r#no_block(state) })
                .and_then(|state| { super::hidden::skip(state) })
                .and_then(|state| { self::r#gap(state) })
              })
              .and_then(|state| {
               state
                .repeat(|state| {
                 state
                  .sequence(|state| {
                   super::hidden::skip(state)
                    .and_then(|state| {
                     state
                      .sequence(|state| {
                       state
                        .restore_on_err(|state| self::r#block(state))
                        .or_else(|state| { self::r#graph_end(state) })
                        .or_else(|state| { self::r#no_block(state) })
                        .and_then(|state| { super::hidden::skip(state) })
                        .and_then(|state| { self::r#gap(state) })
                      })
                    })
                  })
                })
              })
            })
          })
        })
        .and_then(|state| { super::hidden::skip(state) })
        .and_then(|state| { self::r#EOI(state) })
      })
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#header(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .atomic(
       ::pest::Atomicity::CompoundAtomic,
       |state| {
        state
         .rule(
          Rule::r#header,
          |state| {
           state
            .sequence(|state| {
             state
              .match_string("webnn_graph")
              .and_then(|state| { self::r#gap(state) })
              .and_then(|state| {
               state
                .sequence(|state| {
                 self::r#string(state)
                  .and_then(|state| { self::r#gap(state) })
                  .and_then(|state| {
                   state
                    .sequence(|state| {
                     state
                      .match_string("v")
                      .and_then(|state| { self::r#gap(state) })
                      .and_then(|state| { self::r#version(state) })
                      .and_then(|state| { self::r#gap(state) })
                      .and_then(|state| {
                       state
                        .optional(|state| {
                         state
                          .sequence(|state| {
                           self::r#quantized(state)
                            .and_then(|state| { self::r#gap(state) })
                          })
                        })
                      })
                      .and_then(|state| {
                       state
                        .match_string("{")
                        .or_else(|state| { self::r#no_graph_brace(state) })
                      })
                    })
                    .or_else(|state| { self::r#no_version(state) })
                  })
                })
                .or_else(|state| { self::r#no_title(state) })
              })
            })
            .or_else(|state| { self::r#no_header(state) })
          },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#version(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .rule(
       Rule::r#version,
       |state| {
        state
         .atomic(
          ::pest::Atomicity::Atomic,
          |state| {
           state
            .sequence(|state| {
             state
              .match_range('0'..'9')
              .and_then(|state| {
               state.repeat(|state| { state.match_range('0'..'9') })
              })
            })
          },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#quantized(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .atomic(
       ::pest::Atomicity::CompoundAtomic,
       |state| {
        state
         .rule(
          Rule::r#quantized,
          |state| { state.match_string("@quantized") },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#graph_end(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .atomic(
       ::pest::Atomicity::CompoundAtomic,
       |state| {
        state
         .rule(
          Rule::r#graph_end,
          |state| { state.match_string("}") },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#block(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     let state = state.check_stack_limit()?;
     state
      .restore_on_err(|state| self::r#inputs(state))
      .or_else(|state| {
       state.restore_on_err(|state| self::r#consts(state))
      })
      .or_else(|state| {
       state.restore_on_err(|state| self::r#nodes(state))
      })
      .or_else(|state| { self::r#outputs(state) })
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#inputs(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .atomic(
       ::pest::Atomicity::CompoundAtomic,
       |state| {
        state
         .rule(
          Rule::r#inputs,
          |state| {
           state
            .sequence(|state| {
             state
              .match_string("inputs")
              .and_then(|state| { self::r#opening(state) })
              .and_then(|state| {
               state
                .repeat(|state| {
                 state
                  .sequence(|state| {
                   state
                    .lookahead(false, |state| { self::r#block_start(state) })
                    .and_then(|state| {
                     state
                      .restore_on_err(|state| self::r#declaration(state))
                      .or_else(|state| { self::r#no_item(state) })
                    })
                    .and_then(|state| { self::r#gap(state) })
                  })
                })
              })
              .and_then(|state| { self::r#closing(state) })
            })
          },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#consts(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .atomic(
       ::pest::Atomicity::CompoundAtomic,
       |state| {
        state
         .rule(
          Rule::r#consts,
          |state| {
           state
            .sequence(|state| {
             state
              .match_string("consts")
              .and_then(|state| { self::r#opening(state) })
              .and_then(|state| {
               state
                .repeat(|state| {
                 state
                  .sequence(|state| {
                   state
                    .lookahead(false, |state| { self::r#block_start(state) })
                    .and_then(|state| {
                     state
                      .restore_on_err(|state| self::r#declaration(state))
                      .or_else(|state| { self::r#no_item(state) })
                    })
                    .and_then(|state| { self::r#gap(state) })
                  })
                })
              })
              .and_then(|state| { self::r#closing(state) })
            })
          },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#nodes(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .atomic(
       ::pest::Atomicity::CompoundAtomic,
       |state| {
        state
         .rule(
          Rule::r#nodes,
          |state| {
           state
            .sequence(|state| {
             state
              .match_string("nodes")
              .and_then(|state| { self::r#opening(state) })
              .and_then(|state| {
               state
                .repeat(|state| {
                 state
                  .sequence(|state| {
                   state
                    .lookahead(false, |state| { self::r#block_start(state) })
                    .and_then(|state| {
                     state
                      .restore_on_err(|state| self::r#statement(state))
                      .or_else(|state| { self::r#no_item(state) })
                    })
                    .and_then(|state| { self::r#gap(state) })
                  })
                })
              })
              .and_then(|state| { self::r#closing(state) })
            })
          },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#outputs(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .atomic(
       ::pest::Atomicity::CompoundAtomic,
       |state| {
        state
         .rule(
          Rule::r#outputs,
          |state| {
           state
            .sequence(|state| {
             state
              .match_string("outputs")
              .and_then(|state| { self::r#opening(state) })
              .and_then(|state| {
               state
                .repeat(|state| {
                 state
                  .sequence(|state| {
                   state
                    .lookahead(false, |state| { self::r#block_start(state) })
                    .and_then(|state| {
                     self::r#output(state)
                      .or_else(|state| { self::r#no_item(state) })
                    })
                    .and_then(|state| { self::r#gap(state) })
                  })
                })
              })
              .and_then(|state| { self::r#closing(state) })
            })
          },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#opening(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .sequence(|state| {
       self::r#gap(state)
        .and_then(|state| { super::hidden::skip(state) })
        .and_then(|state| { state.match_string("{") })
        .and_then(|state| { super::hidden::skip(state) })
        .and_then(|state| { self::r#gap(state) })
      })
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#closing(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     let state = state.check_stack_limit()?;
     state
      .match_string("}")
      .or_else(|state| { self::r#no_closing_brace(state) })
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#declaration(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .atomic(
       ::pest::Atomicity::CompoundAtomic,
       |state| {
        state
         .rule(
          Rule::r#declaration,
          |state| {
           state
            .sequence(|state| {
             self::r#name(state)
              .and_then(|state| { self::r#gap(state) })
              .and_then(|state| {
               state
                .restore_on_err(|state| {
                 state
                  .sequence(|state| {
                   self::r#typed(state)
                    .and_then(|state| {
                     state
                      .repeat(|state| {
                       state
                        .restore_on_err(|state| {
                         state
                          .sequence(|state| {
                           self::r#annotation(state)
                            .and_then(|state| { self::r#gap(state) })
                          })
                        })
                      })
                    })
                  })
                })
                .or_else(|state| { self::r#no_colon(state) })
              })
              .and_then(|state| { self::r#semicolon(state) })
            })
          },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#typed(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .sequence(|state| {
       state
        .match_string(":")
        .and_then(|state| { super::hidden::skip(state) })
        .and_then(|state| { self::r#gap(state) })
        .and_then(|state| { super::hidden::skip(state) })
        .and_then(|state| {
         state
          .restore_on_err(|state| {
           state
            .sequence(|state| {
             self::r#tensor_type(state)
              .and_then(|state| { super::hidden::skip(state) })
              .and_then(|state| { self::r#gap(state) })
            })
          })
          .or_else(|state| { self::r#no_type(state) })
        })
      })
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#tensor_type(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .atomic(
       ::pest::Atomicity::CompoundAtomic,
       |state| {
        state
         .rule(
          Rule::r#tensor_type,
          |state| {
           state
            .sequence(|state| {
             self::r#word(state)
              .and_then(|state| { self::r#gap(state) })
              .and_then(|state| {
               state
                .restore_on_err(|state| self::r#list(state))
                .or_else(|state| { self::r#no_shape(state) })
              })
            })
          },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#annotation(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .atomic(
       ::pest::Atomicity::CompoundAtomic,
       |state| {
        state
         .rule(
          Rule::r#annotation,
          |state| {
           state
            .sequence(|state| {
             state
              .lookahead(true, |state| { state.match_string("@bytes") })
              .and_then(|state| { self::r#marker(state) })
              .and_then(|state| { state.match_string("(") })
              .and_then(|state| { self::r#byte_list(state) })
              .and_then(|state| { state.match_string(")") })
            })
            .or_else(|state| {
             state
              .sequence(|state| {
               self::r#marker(state)
                .and_then(|state| { self::r#gap(state) })
                .and_then(|state| {
                 state
                  .restore_on_err(|state| self::r#arguments(state))
                  .or_else(|state| { self::r#no_arguments(state) })
                })
              })
            })
          },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#byte_list(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .rule(
       Rule::r#byte_list,
       |state| {
        state
         .atomic(
          ::pest::Atomicity::Atomic,
          |state| {
           state
            .sequence(|state| {
             state
              .match_string("[")
              .and_then(|state| {
               state
                .repeat(|state| {
                 state
                  .match_range('0'..'9')
                  .or_else(|state| { state.match_string(",") })
                  .or_else(|state| { state.match_string(" ") })
                  .or_else(|state| { state.match_string("\n") })
                  .or_else(|state| { state.match_string("\r") })
                  .or_else(|state| { state.match_string("\t") })
                })
              })
              .and_then(|state| { state.match_string("]") })
            })
          },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#statement(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .atomic(
       ::pest::Atomicity::CompoundAtomic,
       |state| {
        state
         .rule(
          Rule::r#statement,
          |state| {
           state
            .sequence(|state| {
             state
              .restore_on_err(|state| self::r#target(state))
              .or_else(|state| {
               state
                .restore_on_err(|state| {
                 state
                  .sequence(|state| {
                   self::r#targets(state)
                    .and_then(|state| { self::r#gap(state) })
                  })
                })
              })
              .and_then(|state| {
               state
                .sequence(|state| {
                 state
                  .match_string("=")
                  .and_then(|state| { self::r#gap(state) })
                  .and_then(|state| {
                   state
                    .restore_on_err(|state| self::r#value(state))
                    .or_else(|state| { self::r#no_value(state) })
                  })
                })
                .or_else(|state| { self::r#no_equals(state) })
              })
              .and_then(|state| { self::r#semicolon(state) })
            })
          },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#target(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .sequence(|state| {
       self::r#name(state)
        .and_then(|state| { super::hidden::skip(state) })
        .and_then(|state| { self::r#gap(state) })
        .and_then(|state| { super::hidden::skip(state) })
        .and_then(|state| {
         state
          .optional(|state| {
           state.restore_on_err(|state| self::r#typed(state))
          })
        })
      })
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#targets(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .atomic(
       ::pest::Atomicity::CompoundAtomic,
       |state| {
        state
         .rule(
          Rule::r#targets,
          |state| {
           state
            .sequence(|state| {
             state
              .match_string("[")
              .and_then(|state| { self::r#gap(state) })
              .and_then(|state| {
               state
                .restore_on_err(|state| {
                 state
                  .sequence(|state| {
                   self::r#target(state)
                    .and_then(|state| {
                     state
                      .repeat(|state| {
                       state
                        .restore_on_err(|state| {
                         state
                          .sequence(|state| {
                           self::r#comma(state)
                            .and_then(|state| { self::r#target(state) })
                          })
                        })
                      })
                    })
                    .and_then(|state| {
                     state.optional(|state| { self::r#comma(state) })
                    })
                    .and_then(|state| {
                     state
                      .match_string("]")
                      .or_else(|state| { self::r#unclosed(state) })
                    })
                  })
                })
                .or_else(|state| { self::r#no_name(state) })
              })
            })
          },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#semicolon(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     let state = state.check_stack_limit()?;
     state
      .match_string(";")
      .or_else(|state| { self::r#no_semicolon(state) })
      .or_else(|state| {
       state
        .sequence(|state| {
         self::r#no_end(state)
          .and_then(|state| { super::hidden::skip(state) })
          .and_then(|state| {
           state.optional(|state| { state.match_string(";") })
          })
        })
      })
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#output(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .atomic(
       ::pest::Atomicity::CompoundAtomic,
       |state| {
        state
         .rule(
          Rule::r#output,
          |state| {
           state
            .sequence(|state| {
             self::r#name(state)
              .and_then(|state| { self::r#gap(state) })
              .and_then(|state| {
               state
                .optional(|state| {
                 state
                  .sequence(|state| {
                   state
                    .match_string("=")
                    .and_then(|state| { self::r#gap(state) })
                    .and_then(|state| {
                     state
                      .sequence(|state| {
                       self::r#name(state).and_then(|state| { self::r#gap(state) })
                      })
                      .or_else(|state| { self::r#no_name(state) })
                    })
                  })
                })
              })
              .and_then(|state| {
               state
                .match_string(";")
                .or_else(|state| { state.match_string(",") })
                .or_else(|state| {
                 state
                  .lookahead(
                   true,
                   |state| {
                    self::r#name(state)
                     .or_else(|state| { state.match_string("}") })
                     .or_else(|state| { self::r#EOI(state) })
                   },
                  )
                })
                .or_else(|state| {
                 state
                  .sequence(|state| {
                   self::r#no_end(state)
                    .and_then(|state| {
                     state.optional(|state| { state.match_string(";") })
                    })
                  })
                })
              })
            })
          },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#value(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     let state = state.check_stack_limit()?;
     state
      .sequence(|state| {
       self::r#name(state)
        .and_then(|state| { super::hidden::skip(state) })
        .and_then(|state| { self::r#gap(state) })
        .and_then(|state| { super::hidden::skip(state) })
        .and_then(|state| {
         state
          .optional(|state| {
           state
            .restore_on_err(|state| {
             state
              .sequence(|state| {
               self::r#arguments(state)
                .and_then(|state| { super::hidden::skip(state) })
                .and_then(|state| { self::r#gap(state) })
              })
            })
          })
        })
      })
      .or_else(|state| {
       state.restore_on_err(|state| self::r#literal(state))
      })
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#argument(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     let state = state.check_stack_limit()?;
     state
      .sequence(|state| {
       self::r#name(state)
        .and_then(|state| { super::hidden::skip(state) })
        .and_then(|state| {
         state
          .lookahead(
           true,
           |state| {
            state
             .match_range(')'..')')
             .or_else(|state| { state.match_range(','..',') })
           },
          )
          .or_else(|state| {
           state
            .sequence(|state| {
             self::r#gap(state)
              .and_then(|state| { super::hidden::skip(state) })
              .and_then(|state| {
               state
                .optional(|state| {
                 state
                  .restore_on_err(|state| self::r#assigned(state))
                  .or_else(|state| {
                   state
                    .restore_on_err(|state| {
                     state
                      .sequence(|state| {
                       self::r#arguments(state)
                        .and_then(|state| { super::hidden::skip(state) })
                        .and_then(|state| { self::r#gap(state) })
                      })
                    })
                  })
                })
              })
            })
          })
        })
      })
      .or_else(|state| {
       state.restore_on_err(|state| self::r#literal(state))
      })
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#element(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     let state = state.check_stack_limit()?;
     state
      .sequence(|state| {
       self::r#number(state)
        .and_then(|state| { super::hidden::skip(state) })
        .and_then(|state| { self::r#gap(state) })
      })
      .or_else(|state| {
       state.restore_on_err(|state| self::r#value(state))
      })
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#member(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .sequence(|state| {
       self::r#name(state)
        .and_then(|state| { super::hidden::skip(state) })
        .and_then(|state| { self::r#gap(state) })
        .and_then(|state| { super::hidden::skip(state) })
        .and_then(|state| {
         state
          .restore_on_err(|state| self::r#entry(state))
          .or_else(|state| { self::r#no_entry(state) })
        })
      })
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#literal(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .sequence(|state| {
       self::r#number(state)
        .or_else(|state| {
         state.restore_on_err(|state| self::r#list(state))
        })
        .or_else(|state| {
         state.restore_on_err(|state| self::r#object(state))
        })
        .and_then(|state| { super::hidden::skip(state) })
        .and_then(|state| { self::r#gap(state) })
      })
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#assigned(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .atomic(
       ::pest::Atomicity::CompoundAtomic,
       |state| {
        state
         .rule(
          Rule::r#assigned,
          |state| {
           state
            .sequence(|state| {
             state
              .match_string("=")
              .and_then(|state| { self::r#gap(state) })
              .and_then(|state| {
               state
                .restore_on_err(|state| self::r#element(state))
                .or_else(|state| { self::r#no_value(state) })
              })
            })
          },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#entry(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .atomic(
       ::pest::Atomicity::CompoundAtomic,
       |state| {
        state
         .rule(
          Rule::r#entry,
          |state| {
           state
            .sequence(|state| {
             state
              .match_string(":")
              .and_then(|state| { self::r#gap(state) })
              .and_then(|state| {
               state
                .restore_on_err(|state| self::r#element(state))
                .or_else(|state| { self::r#no_value(state) })
              })
            })
          },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#arguments(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .atomic(
       ::pest::Atomicity::CompoundAtomic,
       |state| {
        state
         .rule(
          Rule::r#arguments,
          |state| {
           state
            .sequence(|state| {
             state
              .match_string("(")
              .and_then(|state| {
               self::r#too_deep(state)
                .or_else(|state| {
                 state
                  .restore_on_err(|state| {
                   state
                    .sequence(|state| {
                     state
                      .stack_push(|state| state.match_string(""))
                      .and_then(|state| { self::r#gap(state) })
                      .and_then(|state| {
                       state
                        .optional(|state| {
                         state
                          .restore_on_err(|state| {
                           state
                            .sequence(|state| {
                             self::r#argument(state)
                              .and_then(|state| {
                               state
                                .repeat(|state| {
                                 state
                                  .restore_on_err(|state| {
                                   state
                                    .sequence(|state| {
                                     self::r#comma(state)
                                      .and_then(|state| { self::r#argument(state) })
                                    })
                                  })
                                })
                              })
                              .and_then(|state| {
                               state.optional(|state| { self::r#comma(state) })
                              })
                            })
                          })
                        })
                      })
                      .and_then(|state| {
                       state
                        .match_string(")")
                        .or_else(|state| { self::r#unclosed(state) })
                      })
                      .and_then(|state| { self::r#DROP(state) })
                    })
                  })
                })
              })
            })
          },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#list(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .atomic(
       ::pest::Atomicity::CompoundAtomic,
       |state| {
        state
         .rule(
          Rule::r#list,
          |state| {
           state
            .sequence(|state| {
             state
              .match_string("[")
              .and_then(|state| {
               self::r#too_deep(state)
                .or_else(|state| {
                 state
                  .sequence(|state| {
                   self::r#naturals(state)
                    .and_then(|state| { state.match_string("]") })
                  })
                })
                .or_else(|state| {
                 state
                  .restore_on_err(|state| {
                   state
                    .sequence(|state| {
                     state
                      .stack_push(|state| state.match_string(""))
                      .and_then(|state| { self::r#gap(state) })
                      .and_then(|state| {
                       state
                        .optional(|state| {
                         state
                          .restore_on_err(|state| {
                           state
                            .sequence(|state| {
                             self::r#element(state)
                              .and_then(|state| {
                               state
                                .repeat(|state| {
                                 state
                                  .restore_on_err(|state| {
                                   state
                                    .sequence(|state| {
                                     self::r#comma(state)
                                      .and_then(|state| { self::r#element(state) })
                                    })
                                  })
                                })
                              })
                              .and_then(|state| {
                               state.optional(|state| { self::r#comma(state) })
                              })
                            })
                          })
                        })
                      })
                      .and_then(|state| {
                       state
                        .match_string("]")
                        .or_else(|state| { self::r#unclosed(state) })
                      })
                      .and_then(|state| { self::r#DROP(state) })
                    })
                  })
                })
              })
            })
          },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#object(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .atomic(
       ::pest::Atomicity::CompoundAtomic,
       |state| {
        state
         .rule(
          Rule::r#object,
          |state| {
           state
            .sequence(|state| {
             state
              .match_string("{")
              .and_then(|state| {
               self::r#too_deep(state)
                .or_else(|state| {
                 state
                  .restore_on_err(|state| {
                   state
                    .sequence(|state| {
                     state
                      .stack_push(|state| state.match_string(""))
                      .and_then(|state| { self::r#gap(state) })
                      .and_then(|state| {
                       state
                        .optional(|state| {
                         state
                          .restore_on_err(|state| {
                           state
                            .sequence(|state| {
                             self::r#member(state)
                              .and_then(|state| {
                               state
                                .repeat(|state| {
                                 state
                                  .restore_on_err(|state| {
                                   state
                                    .sequence(|state| {
                                     self::r#comma(state)
                                      .and_then(|state| { self::r#member(state) })
                                    })
                                  })
                                })
                              })
                              .and_then(|state| {
                               state.optional(|state| { self::r#comma(state) })
                              })
                            })
                          })
                        })
                      })
                      .and_then(|state| {
                       state
                        .match_string("}")
                        .or_else(|state| { self::r#unclosed(state) })
                      })
                      .and_then(|state| { self::r#DROP(state) })
                    })
                  })
                })
              })
            })
          },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#naturals(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .rule(
       Rule::r#naturals,
       |state| {
        state
         .atomic(
          ::pest::Atomicity::Atomic,
          |state| {
           state
            .sequence(|state| {
             state
              .sequence(|state| {
               state
                .match_range('0'..'9')
                .and_then(|state| {
                 state.repeat(|state| { state.match_range('0'..'9') })
                })
              })
              .and_then(|state| {
               state
                .repeat(|state| {
                 state
                  .sequence(|state| {
                   state
                    .match_string(", ")
                    .and_then(|state| { state.match_range('0'..'9') })
                    .and_then(|state| {
                     state.repeat(|state| { state.match_range('0'..'9') })
                    })
                  })
                })
              })
            })
          },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#too_deep(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .rule(
       Rule::r#too_deep,
       |state| {
        state
         .atomic(
          ::pest::Atomicity::Atomic,
          |state| {
           state
            .sequence(|state| {
             state
              .stack_match_peek_slice(
               63i32,
               ::core::option::Option::Some(64i32),
               ::pest::MatchDir::BottomToTop,
              )
              .and_then(|state| {
               state.repeat(|state| { self::r#ANY(state) })
              })
            })
          },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#comma(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     let state = state.check_stack_limit()?;
     state
      .sequence(|state| {
       state
        .match_string(", ")
        .and_then(|state| { super::hidden::skip(state) })
        .and_then(|state| {
         state.lookahead(false, |state| { self::r#gap_start(state) })
        })
      })
      .or_else(|state| {
       state
        .sequence(|state| {
         state
          .match_string(",")
          .and_then(|state| { super::hidden::skip(state) })
          .and_then(|state| { self::r#gap(state) })
        })
      })
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#name(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     let state = state.check_stack_limit()?;
     self::r#word(state).or_else(|state| { self::r#string(state) })
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#word(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .rule(
       Rule::r#word,
       |state| {
        state
         .atomic(
          ::pest::Atomicity::Atomic,
          |state| {
           state
            .sequence(|state| {
             self::r#letter(state)
              .or_else(|state| { state.match_string("/") })
              .or_else(|state| { state.match_string("$") })
              .or_else(|state| { self::r#non_ascii(state) })
              .and_then(|state| {
               state
                .repeat(|state| {
                 state
                  .match_range('a'..'z')
                  .or_else(|state| { state.match_range('_'..'_') })
                  .or_else(|state| { state.match_range('-'..'9') })
                  .or_else(|state| { state.match_range('A'..'Z') })
                  .or_else(|state| { state.match_range('$'..'$') })
                  .or_else(|state| {
                   state
                    .sequence(|state| {
                     state
                      .match_string("::")
                      .and_then(|state| { self::r#letter(state) })
                    })
                  })
                  .or_else(|state| { self::r#non_ascii(state) })
                })
              })
            })
          },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#letter(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     let state = state.check_stack_limit()?;
     state
      .match_range('a'..'z')
      .or_else(|state| { state.match_string("_") })
      .or_else(|state| { state.match_range('A'..'Z') })
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#non_ascii(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state.match_range('¡'..'\u{10ffff}')
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#number(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .rule(
       Rule::r#number,
       |state| {
        state
         .atomic(
          ::pest::Atomicity::Atomic,
          |state| {
           state
            .sequence(|state| {
             state
              .match_range('0'..'9')
              .or_else(|state| {
               state
                .sequence(|state| {
                 state
                  .match_string(".")
                  .and_then(|state| { state.match_range('0'..'9') })
                })
              })
              .or_else(|state| {
               state
                .sequence(|state| {
                 state
                  .match_string("-")
                  .and_then(|state| {
                   state
                    .match_range('0'..'9')
                    .or_else(|state| { state.match_string(".") })
                    .or_else(|state| { self::r#letter(state) })
                  })
                })
              })
              .and_then(|state| {
               state
                .repeat(|state| {
                 state
                  .match_range('0'..'9')
                  .or_else(|state| { state.match_string(".") })
                  .or_else(|state| {
                   state
                    .sequence(|state| {
                     state
                      .match_string("e")
                      .or_else(|state| { state.match_string("E") })
                      .and_then(|state| {
                       state
                        .match_string("+")
                        .or_else(|state| { state.match_string("-") })
                      })
                    })
                  })
                  .or_else(|state| { self::r#letter(state) })
                })
              })
            })
          },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#string(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .rule(
       Rule::r#string,
       |state| {
        state
         .atomic(
          ::pest::Atomicity::Atomic,
          |state| {
           state
            .sequence(|state| {
             self::r#opened(state)
              .and_then(|state| {
               state.optional(|state| { state.match_string("\"") })
              })
            })
          },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#opened(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .rule(
       Rule::r#opened,
       |state| {
        state
         .atomic(
          ::pest::Atomicity::Atomic,
          |state| {
           state
            .sequence(|state| {
             state
              .match_string("\"")
              .and_then(|state| { self::r#plain(state) })
              .and_then(|state| {
               state
                .repeat(|state| {
                 state
                  .sequence(|state| {
                   state
                    .match_string("\\")
                    .and_then(|state| {
                     state.optional(|state| { self::r#ANY(state) })
                    })
                    .and_then(|state| { self::r#plain(state) })
                  })
                })
              })
            })
          },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#plain(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .rule(
       Rule::r#plain,
       |state| {
        state
         .atomic(
          ::pest::Atomicity::Atomic,
          |state| {
           let strings = ["\"", "\\"];
           state.skip_until(&strings)
          },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#marker(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .rule(
       Rule::r#marker,
       |state| {
        state
         .atomic(
          ::pest::Atomicity::Atomic,
          |state| {
           state
            .sequence(|state| {
             state
              .match_string("@")
              .and_then(|state| {
               state.repeat(|state| { self::r#letter(state) })
              })
            })
          },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#comment(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .rule(
       Rule::r#comment,
       |state| {
        state
         .atomic(
          ::pest::Atomicity::Atomic,
          |state| { self::r#remark(state) },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#remark(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .sequence(|state| {
       state
        .match_string("#")
        .or_else(|state| { state.match_string("//") })
        .and_then(|state| { super::hidden::skip(state) })
        .and_then(|state| {
         state
          .sequence(|state| {
           state
            .optional(|state| {
             state
              .sequence(|state| {
               state
                .lookahead(
                 false,
                 |state| {
                  state
                   .match_string("\n")
                   .or_else(|state| { state.match_string("\r") })
                 },
                )
                .and_then(|state| { super::hidden::skip(state) })
                .and_then(|state| { self::r#ANY(state) })
              })
              .and_then(|state| {
               state
                .repeat(|state| {
                 state
                  .sequence(|state| {
                   super::hidden::skip(state)
                    .and_then(|state| {
                     state
                      .sequence(|state| {
                       state
                        .lookahead(
                         false,
                         |state| {
                          state
                           .match_string("\n")
                           .or_else(|state| { state.match_string("\r") })
                         },
                        )
                        .and_then(|state| { super::hidden::skip(state) })
                        .and_then(|state| { self::r#ANY(state) })
                      })
                    })
                  })
                })
              })
            })
          })
        })
      })
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#gap(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     let state = state.check_stack_limit()?;
     state
      .lookahead(false, |state| { self::r#gap_start(state) })
      .or_else(|state| {
       state
        .sequence(|state| {
         state
          .match_string(" ")
          .and_then(|state| { super::hidden::skip(state) })
          .and_then(|state| {
           state.lookahead(false, |state| { self::r#gap_start(state) })
          })
        })
      })
      .or_else(|state| {
       state
        .sequence(|state| {
         state
          .optional(|state| {
           state
            .match_string(" ")
            .or_else(|state| { state.match_string("\n") })
            .or_else(|state| { state.match_string("\r") })
            .or_else(|state| { state.match_string("\t") })
            .or_else(|state| { self::r#remark(state) })
            .and_then(|state| {
             state
              .repeat(|state| {
               state
                .sequence(|state| {
                 super::hidden::skip(state)
                  .and_then(|state| {
                   state
                    .match_string(" ")
                    .or_else(|state| { state.match_string("\n") })
                    .or_else(|state| { state.match_string("\r") })
                    .or_else(|state| { state.match_string("\t") })
                    .or_else(|state| { self::r#remark(state) })
                  })
                })
              })
            })
          })
        })
      })
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#gap_start(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     let state = state.check_stack_limit()?;
     state
      .match_range('\t'..'#')
      .or_else(|state| { state.match_range('/'..'/') })
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#token(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     let state = state.check_stack_limit()?;
     self::r#comment(state)
      .or_else(|state| { self::r#word(state) })
      .or_else(|state| { self::r#string(state) })
      .or_else(|state| { self::r#number(state) })
      .or_else(|state| { self::r#marker(state) })
      .or_else(|state| { self::r#symbol(state) })
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#symbol(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .rule(
       Rule::r#symbol,
       |state| {
        state
         .atomic(
          ::pest::Atomicity::Atomic,
          |state| { self::r#ANY(state) },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#strings(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .sequence(|state| {
       state
        .optional(|state| {
         self::r#endless_string(state)
          .or_else(|state| { self::r#string(state) })
          .or_else(|state| { self::r#between(state) })
          .and_then(|state| {
           state
            .repeat(|state| {
             state
              .sequence(|state| {
               super::hidden::skip(state)
                .and_then(|state| {
                 self::r#endless_string(state)
                  .or_else(|state| { self::r#string(state) })
                  .or_else(|state| { self::r#between(state) })
                })
              })
            })
          })
        })
      })
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#endless_string(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .rule(
       Rule::r#endless_string,
       |state| {
        state
         .atomic(
          ::pest::Atomicity::Atomic,
          |state| {
           state
            .sequence(|state| {
             self::r#opened(state)
              .and_then(|state| {
               state.lookahead(false, |state| { self::r#ANY(state) })
              })
            })
          },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#between(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .rule(
       Rule::r#between,
       |state| {
        state
         .atomic(
          ::pest::Atomicity::Atomic,
          |state| {
           state
            .sequence(|state| {
             state
              .sequence(|state| {
               state
                .lookahead(false, |state| { state.match_string("\"") })
                .and_then(|state| { self::r#token(state) })
              })
              .and_then(|state| {
               state
                .repeat(|state| {
                 state
                  .sequence(|state| {
                   state
                    .lookahead(false, |state| { state.match_string("\"") })
                    .and_then(|state| { self::r#token(state) })
                  })
                })
              })
            })
          },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#block_start(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .sequence(|state| {
       state
        .match_string("inputs")
        .or_else(|state| { state.match_string("consts") })
        .or_else(|state| { state.match_string("nodes") })
        .or_else(|state| { state.match_string("outputs") })
        .and_then(|state| { super::hidden::skip(state) })
        .and_then(|state| { self::r#gap(state) })
        .and_then(|state| { super::hidden::skip(state) })
        .and_then(|state| { state.match_string("{") })
      })
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#block_end(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .sequence(|state| {
       state
        .match_string("}")
        .and_then(|state| { super::hidden::skip(state) })
        .and_then(|state| { self::r#gap(state) })
        .and_then(|state| { super::hidden::skip(state) })
        .and_then(|state| {
         self::r#block_start(state)
          .or_else(|state| {
           state
            .sequence(|state| {
             state
              .optional(|state| {
               state
                .sequence(|state| {
                 state
                  .match_string("}")
                  .and_then(|state| { super::hidden::skip(state) })
                  .and_then(|state| { self::r#gap(state) })
                })
              })
              .and_then(|state| { super::hidden::skip(state) })
              .and_then(|state| { self::r#EOI(state) })
            })
          })
        })
      })
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#rest_of_item(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .rule(
       Rule::r#rest_of_item,
       |state| {
        state
         .atomic(
          ::pest::Atomicity::Atomic,
          |state| {
           state
            .repeat(|state| {
             self::r#inner_semicolon(state)
              .or_else(|state| {
               state
                .sequence(|state| {
                 state
                  .lookahead(
                   false,
                   |state| {
                    state
                     .match_string(";")
                     .or_else(|state| { self::r#block_end(state) })
                     .or_else(|state| { self::r#block_start(state) })
                   },
                  )
                  .and_then(|state| { self::r#token(state) })
                })
              })
            })
          },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#inner_semicolon(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .sequence(|state| {
       state
        .match_string(";")
        .and_then(|state| { super::hidden::skip(state) })
        .and_then(|state| {
         state
          .lookahead(
           true,
           |state| {
            state
             .sequence(|state| {
              state
               .sequence(|state| {
                state
                 .optional(|state| {
                  self::r#flat(state)
                   .or_else(|state| {
                    state
                     .sequence(|state| {
                      state
                       .match_string("[")
                       .and_then(|state| { super::hidden::skip(state) })
                       .and_then(|state| {
                        state
                         .sequence(|state| {
                          state
                           .optional(|state| {
                            self::r#flat(state)
                             .and_then(|state| {
                              state
                               .repeat(|state| {
                                state
                                 .sequence(|state| {
                                  super::hidden::skip(state)
                                   .and_then(|state| { self::r#flat(state) })
                                 })
                               })
                             })
                           })
                         })
                       })
                       .and_then(|state| { super::hidden::skip(state) })
                       .and_then(|state| { state.match_string("]") })
                     })
                   })
                   .and_then(|state| {
                    state
                     .repeat(|state| {
                      state
                       .sequence(|state| {
                        super::hidden::skip(state)
                         .and_then(|state| {
                          self::r#flat(state)
                           .or_else(|state| {
                            state
                             .sequence(|state| {
                              state
                               .match_string("[")
                               .and_then(|state| { super::hidden::skip(state) })
                               .and_then(|state| {
                                state
                                 .sequence(|state| {
                                  state
                                   .optional(|state| {
                                    self::r#flat(state)
                                     .and_then(|state| {
                                      state
                                       .repeat(|state| {
                                        state
                                         .sequence(|state| {
                                          super::hidden::skip(state)
                                           .and_then(|state| { self::r#flat(state) })
                                         })
                                       })
                                     })
                                   })
                                 })
                               })
                               .and_then(|state| { super::hidden::skip(state) })
                               .and_then(|state| { state.match_string("]") })
                             })
                           })
                         })
                       })
                     })
                   })
                 })
               })
               .and_then(|state| { super::hidden::skip(state) })
               .and_then(|state| {
                state
                 .match_string(")")
                 .or_else(|state| { state.match_string("]") })
               })
             })
           },
          )
        })
      })
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#flat(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .sequence(|state| {
       state
        .lookahead(
         false,
         |state| {
          state
           .match_string(";")
           .or_else(|state| { state.match_string("(") })
           .or_else(|state| { state.match_string(")") })
           .or_else(|state| { state.match_string("[") })
           .or_else(|state| { state.match_string("]") })
           .or_else(|state| { state.match_string("{") })
           .or_else(|state| { state.match_string("}") })
         },
        )
        .and_then(|state| { super::hidden::skip(state) })
        .and_then(|state| { self::r#token(state) })
      })
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#up_to_block(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .rule(
       Rule::r#up_to_block,
       |state| {
        state
         .atomic(
          ::pest::Atomicity::Atomic,
          |state| {
           state
            .repeat(|state| {
             state
              .sequence(|state| {
               state
                .lookahead(
                 false,
                 |state| {
                  self::r#block_start(state)
                   .or_else(|state| {
                    state
                     .sequence(|state| {
                      state
                       .match_string("}")
                       .and_then(|state| { self::r#gap(state) })
                       .and_then(|state| { self::r#EOI(state) })
                     })
                   })
                 },
                )
                .and_then(|state| { self::r#token(state) })
              })
            })
          },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#no_header(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .rule(
       Rule::r#no_header,
       |state| {
        state
         .atomic(
          ::pest::Atomicity::Atomic,
          |state| { self::r#up_to_block(state) },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#no_title(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .rule(
       Rule::r#no_title,
       |state| {
        state
         .atomic(
          ::pest::Atomicity::Atomic,
          |state| { self::r#up_to_block(state) },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#no_version(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .rule(
       Rule::r#no_version,
       |state| {
        state
         .atomic(
          ::pest::Atomicity::Atomic,
          |state| { self::r#up_to_block(state) },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#no_graph_brace(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .rule(
       Rule::r#no_graph_brace,
       |state| {
        state
         .atomic(
          ::pest::Atomicity::Atomic,
          |state| { self::r#up_to_block(state) },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#no_block(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .rule(
       Rule::r#no_block,
       |state| {
        state
         .atomic(
          ::pest::Atomicity::Atomic,
          |state| {
           state
            .sequence(|state| {
             self::r#token(state)
              .and_then(|state| { self::r#up_to_block(state) })
            })
          },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#no_closing_brace(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .rule(
       Rule::r#no_closing_brace,
       |state| {
        state
         .atomic(
          ::pest::Atomicity::Atomic,
          |state| { state.match_string("") },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#no_item(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .rule(
       Rule::r#no_item,
       |state| {
        state
         .atomic(
          ::pest::Atomicity::Atomic,
          |state| {
           state
            .match_string(";")
            .or_else(|state| {
             state
              .sequence(|state| {
               state
                .lookahead(false, |state| { state.match_string("}") })
                .and_then(|state| { self::r#token(state) })
                .and_then(|state| { self::r#rest_of_item(state) })
                .and_then(|state| {
                 state.optional(|state| { state.match_string(";") })
                })
              })
            })
          },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#no_name(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .rule(
       Rule::r#no_name,
       |state| {
        state
         .atomic(
          ::pest::Atomicity::Atomic,
          |state| { self::r#rest_of_item(state) },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#no_colon(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .rule(
       Rule::r#no_colon,
       |state| {
        state
         .atomic(
          ::pest::Atomicity::Atomic,
          |state| { self::r#rest_of_item(state) },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#no_type(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .rule(
       Rule::r#no_type,
       |state| {
        state
         .atomic(
          ::pest::Atomicity::Atomic,
          |state| { self::r#rest_of_item(state) },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#no_shape(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .rule(
       Rule::r#no_shape,
       |state| {
        state
         .atomic(
          ::pest::Atomicity::Atomic,
          |state| { self::r#rest_of_item(state) },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#no_arguments(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .rule(
       Rule::r#no_arguments,
       |state| {
        state
         .atomic(
          ::pest::Atomicity::Atomic,
          |state| { self::r#rest_of_item(state) },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#no_equals(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .rule(
       Rule::r#no_equals,
       |state| {
        state
         .atomic(
          ::pest::Atomicity::Atomic,
          |state| { self::r#rest_of_item(state) },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#no_value(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .rule(
       Rule::r#no_value,
       |state| {
        state
         .atomic(
          ::pest::Atomicity::Atomic,
          |state| { self::r#rest_of_item(state) },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#no_entry(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .rule(
       Rule::r#no_entry,
       |state| {
        state
         .atomic(
          ::pest::Atomicity::Atomic,
          |state| { self::r#rest_of_item(state) },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#unclosed(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .rule(
       Rule::r#unclosed,
       |state| {
        state
         .atomic(
          ::pest::Atomicity::Atomic,
          |state| { self::r#rest_of_item(state) },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#no_end(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .rule(
       Rule::r#no_end,
       |state| {
        state
         .atomic(
          ::pest::Atomicity::Atomic,
          |state| { self::r#rest_of_item(state) },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#no_semicolon(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state
      .rule(
       Rule::r#no_semicolon,
       |state| {
        state
         .atomic(
          ::pest::Atomicity::Atomic,
          |state| {
           state
            .sequence(|state| {
             state
              .optional(|state| { self::r#comma(state) })
              .and_then(|state| {
               state
                .lookahead(
                 true,
                 |state| {
                  self::r#item_start(state)
                   .or_else(|state| { state.match_string("}") })
                   .or_else(|state| { self::r#EOI(state) })
                 },
                )
              })
            })
          },
         )
       },
      )
    }
    #[inline]
    #[allow(non_snake_case, unused_variables)]
    pub fn r#item_start(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     let state = state.check_stack_limit()?;
     state
      .sequence(|state| {
       self::r#name(state)
        .and_then(|state| { super::hidden::skip(state) })
        .and_then(|state| { self::r#gap(state) })
        .and_then(|state| { super::hidden::skip(state) })
        .and_then(|state| {
         state
          .match_string(":")
          .or_else(|state| { state.match_string("{") })
          .or_else(|state| {
           state
            .sequence(|state| {
             state
              .match_string("=")
              .and_then(|state| { super::hidden::skip(state) })
              .and_then(|state| { self::r#gap(state) })
              .and_then(|state| { super::hidden::skip(state) })
              .and_then(|state| { self::r#name(state) })
            })
          })
        })
      })
      .or_else(|state| {
       state
        .sequence(|state| {
         state
          .match_string("[")
          .and_then(|state| { super::hidden::skip(state) })
          .and_then(|state| { self::r#gap(state) })
          .and_then(|state| { super::hidden::skip(state) })
          .and_then(|state| { self::r#name(state) })
          .and_then(|state| { super::hidden::skip(state) })
          .and_then(|state| { self::r#gap(state) })
          .and_then(|state| { super::hidden::skip(state) })
          .and_then(|state| {
           state
            .match_string(",")
            .or_else(|state| { state.match_string(":") })
            .or_else(|state| {
             state
              .sequence(|state| {
               state
                .match_string("]")
                .and_then(|state| { super::hidden::skip(state) })
                .and_then(|state| { self::r#gap(state) })
                .and_then(|state| { super::hidden::skip(state) })
                .and_then(|state| { state.match_string("=") })
              })
            })
          })
        })
      })
    }
    #[inline]
    #[allow(dead_code, non_snake_case, unused_variables)]
    pub fn ANY(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state.skip(1)
    }
    #[inline]
    #[allow(dead_code, non_snake_case, unused_variables)]
    pub fn EOI(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state.rule(Rule::EOI, |state| state.end_of_input())
    }
    #[inline]
    #[allow(dead_code, non_snake_case, unused_variables)]
    pub fn DROP(
     state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    ) -> ::pest::ParseResult<
     ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
    > {
     state.stack_drop()
    }
   }
   pub use self::visible::*;
  }
  ::pest::state(
   input,
   |state| {
    match rule {
     Rule::r#file => rules::r#file(state),
     Rule::r#header => rules::r#header(state),
     Rule::r#version => rules::r#version(state),
     Rule::r#quantized => rules::r#quantized(state),
     Rule::r#graph_end => rules::r#graph_end(state),
     Rule::r#block => rules::r#block(state),
     Rule::r#inputs => rules::r#inputs(state),
     Rule::r#consts => rules::r#consts(state),
     Rule::r#nodes => rules::r#nodes(state),
     Rule::r#outputs => rules::r#outputs(state),
     Rule::r#opening => rules::r#opening(state),
     Rule::r#closing => rules::r#closing(state),
     Rule::r#declaration => rules::r#declaration(state),
     Rule::r#typed => rules::r#typed(state),
     Rule::r#tensor_type => rules::r#tensor_type(state),
     Rule::r#annotation => rules::r#annotation(state),
     Rule::r#byte_list => rules::r#byte_list(state),
     Rule::r#statement => rules::r#statement(state),
     Rule::r#target => rules::r#target(state),
     Rule::r#targets => rules::r#targets(state),
     Rule::r#semicolon => rules::r#semicolon(state),
     Rule::r#output => rules::r#output(state),
     Rule::r#value => rules::r#value(state),
     Rule::r#argument => rules::r#argument(state),
     Rule::r#element => rules::r#element(state),
     Rule::r#member => rules::r#member(state),
     Rule::r#literal => rules::r#literal(state),
     Rule::r#assigned => rules::r#assigned(state),
     Rule::r#entry => rules::r#entry(state),
     Rule::r#arguments => rules::r#arguments(state),
     Rule::r#list => rules::r#list(state),
     Rule::r#object => rules::r#object(state),
     Rule::r#naturals => rules::r#naturals(state),
     Rule::r#too_deep => rules::r#too_deep(state),
     Rule::r#comma => rules::r#comma(state),
     Rule::r#name => rules::r#name(state),
     Rule::r#word => rules::r#word(state),
     Rule::r#letter => rules::r#letter(state),
     Rule::r#non_ascii => rules::r#non_ascii(state),
     Rule::r#number => rules::r#number(state),
     Rule::r#string => rules::r#string(state),
     Rule::r#opened => rules::r#opened(state),
     Rule::r#plain => rules::r#plain(state),
     Rule::r#marker => rules::r#marker(state),
     Rule::r#comment => rules::r#comment(state),
     Rule::r#remark => rules::r#remark(state),
     Rule::r#gap => rules::r#gap(state),
     Rule::r#gap_start => rules::r#gap_start(state),
     Rule::r#token => rules::r#token(state),
     Rule::r#symbol => rules::r#symbol(state),
     Rule::r#strings => rules::r#strings(state),
     Rule::r#endless_string => rules::r#endless_string(state),
     Rule::r#between => rules::r#between(state),
     Rule::r#block_start => rules::r#block_start(state),
     Rule::r#block_end => rules::r#block_end(state),
     Rule::r#rest_of_item => rules::r#rest_of_item(state),
     Rule::r#inner_semicolon => rules::r#inner_semicolon(state),
     Rule::r#flat => rules::r#flat(state),
     Rule::r#up_to_block => rules::r#up_to_block(state),
     Rule::r#no_header => rules::r#no_header(state),
     Rule::r#no_title => rules::r#no_title(state),
     Rule::r#no_version => rules::r#no_version(state),
     Rule::r#no_graph_brace => rules::r#no_graph_brace(state),
     Rule::r#no_block => rules::r#no_block(state),
     Rule::r#no_closing_brace => rules::r#no_closing_brace(state),
     Rule::r#no_item => rules::r#no_item(state),
     Rule::r#no_name => rules::r#no_name(state),
     Rule::r#no_colon => rules::r#no_colon(state),
     Rule::r#no_type => rules::r#no_type(state),
     Rule::r#no_shape => rules::r#no_shape(state),
     Rule::r#no_arguments => rules::r#no_arguments(state),
     Rule::r#no_equals => rules::r#no_equals(state),
     Rule::r#no_value => rules::r#no_value(state),
     Rule::r#no_entry => rules::r#no_entry(state),
     Rule::r#unclosed => rules::r#unclosed(state),
     Rule::r#no_end => rules::r#no_end(state),
     Rule::r#no_semicolon => rules::r#no_semicolon(state),
     Rule::r#item_start => rules::r#item_start(state),
     Rule::EOI => rules::EOI(state),
    }
   },
  )
 }
}
