// What can surround code in the languages whose parsers the user installs.
import type { Constructs } from './language.js';

export const bash = (): Constructs => ({
  loops: ['for_statement', 'c_style_for_statement', 'while_statement'],
  tries: [],
  catches: [],
  afterTries: [],
  functions: ['function_definition'],
  lambdas: [],
  classes: [],
  decorators: [],
  conditionals: ['if_statement', 'elif_clause', 'while_statement', 'case_statement'],
  blocks: ['do_group', 'compound_statement', 'else_clause'],
});

export const c = (): Constructs => ({
  loops: ['for_statement', 'while_statement', 'do_statement'],
  tries: [],
  catches: [],
  afterTries: [],
  functions: ['function_definition'],
  lambdas: [],
  classes: [],
  decorators: [],
  conditionals: ['if_statement', 'conditional_expression', 'while_statement', 'switch_statement'],
  blocks: ['compound_statement', 'else_clause'],
});

export const cpp = (): Constructs => ({
  loops: ['for_statement', 'while_statement', 'do_statement', 'for_range_loop'],
  tries: ['try_statement'],
  catches: ['catch_clause'],
  afterTries: [],
  functions: ['function_definition'],
  lambdas: ['lambda_expression'],
  classes: ['class_specifier', 'struct_specifier'],
  decorators: ['attribute_declaration'],
  conditionals: ['if_statement', 'conditional_expression', 'while_statement', 'switch_statement'],
  blocks: ['compound_statement', 'else_clause'],
});

export const csharp = (): Constructs => ({
  loops: ['for_statement', 'foreach_statement', 'while_statement', 'do_statement'],
  tries: ['try_statement'],
  catches: ['catch_clause'],
  afterTries: ['finally_clause'],
  functions: ['method_declaration', 'constructor_declaration', 'local_function_statement'],
  lambdas: ['lambda_expression', 'anonymous_method_expression'],
  classes: ['class_declaration', 'struct_declaration', 'record_declaration'],
  decorators: ['attribute_list'],
  conditionals: ['if_statement', 'conditional_expression', 'while_statement', 'switch_statement'],
  blocks: ['block'],
  testDecorator: /^(?:Fact|Theory|Test(?:Method|Case)?)\b/,
});

export const kotlin = (): Constructs => ({
  loops: ['for_statement', 'while_statement', 'do_while_statement'],
  tries: ['try_expression'],
  catches: ['catch_block'],
  afterTries: ['finally_block'],
  functions: ['function_declaration'],
  lambdas: ['lambda_literal', 'anonymous_function'],
  classes: ['class_declaration', 'object_declaration'],
  decorators: ['annotation'],
  conditionals: ['if_expression', 'while_statement', 'when_expression'],
  blocks: ['control_structure_body', 'statements'],
  testDecorator: /^[\w.]*Test\b/,
});

export const lua = (): Constructs => ({
  loops: ['for_statement', 'while_statement', 'repeat_statement'],
  tries: [],
  catches: [],
  afterTries: [],
  functions: ['function_declaration'],
  lambdas: ['function_definition'],
  classes: [],
  decorators: [],
  conditionals: ['if_statement', 'elseif_statement', 'while_statement'],
  blocks: ['block', 'else_statement'],
});

export const php = (): Constructs => ({
  loops: ['for_statement', 'foreach_statement', 'while_statement', 'do_statement'],
  tries: ['try_statement'],
  catches: ['catch_clause'],
  afterTries: ['finally_clause'],
  functions: ['function_definition', 'method_declaration'],
  lambdas: ['anonymous_function', 'arrow_function'],
  classes: ['class_declaration', 'trait_declaration'],
  decorators: ['attribute_list'],
  conditionals: ['if_statement', 'else_if_clause', 'conditional_expression', 'while_statement', 'switch_statement'],
  blocks: ['compound_statement', 'colon_block', 'else_clause'],
  testDecorator: /^Test\b/,
});

export const ruby = (): Constructs => ({
  loops: ['for', 'while', 'until', 'while_modifier', 'until_modifier'],
  tries: ['begin', 'body_statement'],
  catches: ['rescue'],
  afterTries: ['else', 'ensure'],
  functions: ['method', 'singleton_method'],
  lambdas: ['lambda'],
  classes: ['class', 'module'],
  decorators: [],
  conditionals: ['if', 'unless', 'elsif', 'if_modifier', 'unless_modifier', 'conditional', 'while', 'case'],
  blocks: ['then', 'else', 'do', 'body_statement'],
  loopMethods: /^(?:(?:find_)?each(?:_\w+)?|times|loop|upto|downto|map)$/,
  testCall: /^(?:it|test|(?:RSpec\.)?describe)\b/,
});

export const scala = (): Constructs => ({
  loops: ['for_expression', 'while_expression', 'do_while_expression'],
  tries: ['try_expression'],
  catches: ['catch_clause'],
  afterTries: ['finally_clause'],
  functions: ['function_definition'],
  lambdas: ['lambda_expression'],
  classes: ['class_definition', 'object_definition', 'trait_definition'],
  decorators: ['annotation'],
  conditionals: ['if_expression', 'while_expression', 'match_expression'],
  blocks: ['block', 'indented_block'],
  testDecorator: /^Test\b/,
});

export const swift = (): Constructs => ({
  loops: ['for_statement', 'while_statement', 'repeat_while_statement'],
  tries: ['do_statement'],
  catches: ['catch_block'],
  afterTries: [],
  functions: ['function_declaration'],
  lambdas: ['lambda_literal'],
  classes: ['class_declaration'],
  decorators: ['attribute'],
  conditionals: ['if_statement', 'guard_statement', 'ternary_expression', 'while_statement', 'switch_statement'],
  blocks: ['statements'],
  testDecorator: /^Test\b/,
});
