/* The grammar. The scanner has already told Ogre's lines from code, balanced the braces, and put an
 * END before each '}', so recovery is only a matter of skipping to the next END or past a block. */

%require "3.6"
%expect 0
%locations
%param {struct parser *parser}
%define api.pure full
%define api.prefix {script_}
%define api.token.prefix {TOKEN_}
%define api.value.type union
%define api.location.type {struct location}
%define parse.error custom
%define parse.lac full

%code requires {
#include "grammar/syntax.h"

struct parser;

typedef ARRAY(struct item *) handler_array;
}

/* Bison counts errors that nothing here reads, and clang would warn of that. */
%initial-action { (void)yynerrs; }

%code {
#include "grammar/syntax_errors.h"
#include "grammar/tokens.h"
#include "grammar/tree_builder.h"
#include "grammar/triggers.h"

/* The stack has a fixed size, with room for the longest chain of `else if`. */
#define YYINITDEPTH (6 * MAX_TREE_DEPTH)
#define YYMAXDEPTH YYINITDEPTH
#define YYMALLOC(size) NULL
#define YYFREE(block) ((void)(block))
#define YYLLOC_DEFAULT(where, parts, count) \
    ((where) = location_span(YYRHSLOC(parts, (count) > 0), YYRHSLOC(parts, count)))

#define PICK_FORM "write: on signal NAME pick COUNT where CONDITION"
#define ADD(array, item) PUSH(parser->arena, array, item)
#define STATEMENT(kind, location, ...) \
    new_statement(parser, (struct statement){STATEMENT_##kind, .where = location, __VA_ARGS__})
#define EXPRESSION(kind, location, ...) \
    new_expression(parser, (struct expression){EXPRESSION_##kind, .where = location, __VA_ARGS__})
#define OPERANDS(...) new_operands(parser, (const struct expression *[3]){__VA_ARGS__})
#define OPERATION(kind, operator, location, ...) \
    EXPRESSION(kind, location, .op = OPERATOR_##operator, .operands = OPERANDS(__VA_ARGS__))
#define ITEM(kind, location, ...) begin_item(parser, ITEM_##kind, location, __VA_ARGS__)
#define NAMED(word) ((struct parameter){.name = word})
#define NAMELESS ((struct parameter){0})

/* Bison calls this only when its stack is full. */
static void script_error(const struct location *where, struct parser *parser, const char *message)
{
    (void)where;
    (void)message;
    too_deep(parser, parser->current.word.where, "this code is nested", MAX_TREE_DEPTH);
}
}

%token YYEOF 0 "the end of the file"
%token END "the end of the line"
%token NEWLINE SURPLUS_BRACE /* tokens.c keeps these from the grammar */
%token COMMENT /* only tools make these */
%token OPEN_ITEMS "a block" CLOSE_ITEMS "the end of the block" OPEN_CODE "'{'" CLOSE_CODE "'}'"
%token <struct word> WORD "a word" NAME "a name" NUMBER "a number" STRING "a string"
%token INHERITS "a colon" PERCENT "a percent sign" UP_TO "'..'"
%token CONST "'const'" PARAM "'param'" ATTRIBUTE "'attribute'" SETTING "'setting'"
%token FUNCTION "'function'" SYSTEM "'system'" ON "'on'" WHEN "'when'"
%token LET "'let'" IF "'if'" ELSE "'else'" FOR "'for'" BREAK "'break'" RETURN "'return'"
%token DISCARD "'discard'"
%token KILL "'kill'" ENABLE "'enable'" DISABLE "'disable'" SIGNAL "'signal'" NOTIFY "'notify'"
%token EMIT "'emit'" START "'start'" PLAY "'play'"
%token AT "'at'" TOWARDS "'towards'" ATTACHED "'attached'" /* names, but where a clause may begin */
%token ADD_TO "'+='" SUBTRACT_FROM "'-='" MULTIPLY_BY "'*='" DIVIDE_BY "'/='" REMAINDER_BY "'%='"
%token LESS_EQUAL "'<='" GREATER_EQUAL "'>='" EQUAL "'=='" NOT_EQUAL "'!='"
%token <struct word> AND "'and'" OR "'or'" NOT "'not'"

%right '?' ':'
%left OR
%left AND
%precedence NOT
%left EQUAL NOT_EQUAL
%nonassoc '<' '>' LESS_EQUAL GREATER_EQUAL
%left '+' '-'
%left '*' '/' '%'
%precedence SIGN
%precedence '.' '['

%type <struct item *> words parents heading valued qualified setting function trigger event signal
%type <handler_array> handler triggers
%type <struct parameter> declared
%type <parameter_array> parameters parameter_list
%type <word_array> qualifiers
%type <struct word> qualifier target
%type <statement_array> block statements otherwise
%type <const struct statement *> simple_statement compound_statement if
%type <struct statement> placed played given
%type <enum operator_kind> assignment
%type <const struct expression *> expression argument
%type <expression_array> arguments argument_list optional_arguments

%%

/* ---- Items ---- */

items
    : %empty
    | items item
    ;

item
    : END
    | heading END                   { end_property(parser, $1, @1); }
    | object items CLOSE_ITEMS      { parser->objects[--parser->object_count]->block_end = location_end(@3); }
    | declaration END
    | function block                { $1->code = $2; $1->block_end = location_end(@2); }
    | handler block                 { end_handler($1, $2, @2, false); }
    | SYSTEM handler block          { begin_handler($2, @1); end_handler($2, $3, @3, true); }
    | error END                     { yyerrok; }
    | error block                   { yyerrok; }
    ;

object
    : heading OPEN_ITEMS            { open_object(parser, $1, @1); }
    | OPEN_ITEMS                    { open_object(parser, NULL, @1); }
    | error OPEN_ITEMS              { open_object(parser, NULL, (struct location){0}); yyerrok; }
    ;

heading
    : words
    | parents
    ;

words
    : WORD                          { $$ = ITEM(PROPERTY, @1, NAMED($1)); }
    | words WORD                    { $$ = $1; ADD($$->words, $2); }
    ;

parents
    : heading INHERITS              { $$ = $1; }
    | parents WORD                  { $$ = $1; ADD($$->parents, $2); }
    ;

/* ---- Declarations ---- */

declaration
    : valued expression             { $1->where = @$; $1->value = $2; }
    | qualified expression          { $1->where = @$; $1->value = $2; }
    | qualified expression qualifiers  { $1->where = @$; $1->value = $2; $1->words = $3; }
    | setting                       { $1->where = @$; }
    ;

valued
    : NAME '='                      { $$ = ITEM(BINDING, @$, NAMED($1)); }
    | CONST declared '='            { $$ = ITEM(CONST, @$, $2); }
    | LET declared '='              { $$ = ITEM(LET, @$, $2); }
    | ATTRIBUTE declared '='        { $$ = ITEM(ATTRIBUTE, @$, $2); }
    | SYSTEM ATTRIBUTE declared '=' { $$ = ITEM(ATTRIBUTE, @$, $3); $$->is_system = true; }
    ;

qualified
    : PARAM declared '='            { $$ = ITEM(PARAM, @$, $2); }
    | setting '='                   { $$ = $1; refuse_qualifiers(parser, $$); }
    ;

setting
    : SETTING qualifiers            { $$ = ITEM(SETTING, @$, NAMELESS); split_setting($$, $2); }
    ;

declared
    : NAME                          { $$ = NAMED($1); }
    | NAME NAME                     { $$ = (struct parameter){$1, $2}; }
    ;

qualifiers
    : NAME                          { $$ = (word_array){0}; ADD($$, $1); }
    | qualifiers qualifier          { $$ = $1; ADD($$, $2); }
    ;

qualifier
    : NAME | NUMBER | AND | OR | NOT
    | '+' NUMBER                    { $$ = $2; }
    | '-' NUMBER                    { $$ = signed_word(parser, @1, $2); }
    | '-' NAME                      { $$ = signed_word(parser, @1, $2); }
    ;

function
    : FUNCTION NAME                 <struct item *>{ $$ = ITEM(FUNCTION, @1, NAMED($2)); }
      parameters                    { $$ = $3; $$->where = @$; $$->parameters = $4; }
    ;

parameters
    : '(' ')'                       { $$ = (parameter_array){0}; }
    | '(' parameter_list ')'        { $$ = $2; }
    ;

parameter_list
    : NAME NAME                     { $$ = (parameter_array){0}; ADD($$, ((struct parameter){$1, $2})); }
    | parameter_list ',' NAME NAME  { $$ = $1; ADD($$, ((struct parameter){$3, $4})); }
    ;

/* ---- Handlers ---- */

/* Each trigger of a list is an item of its own, and they share their code. */
handler
    : ON triggers                   { $$ = $2; begin_handler($$, @1); }
    | WHEN expression
        {
            $$ = (handler_array){0};
            ADD($$, ITEM(HANDLER, @$, NAMELESS));
            $$.items[0]->trigger = TRIGGER_WHEN;
            $$.items[0]->value = $2;
        }
    ;

triggers
    : trigger                       { $$ = (handler_array){0}; add_trigger(parser, &$$, $1, @1); }
    | triggers ',' trigger          { $$ = $1; add_trigger(parser, &$$, $3, @3); }
    ;

trigger
    : event                         { $$ = $1; set_trigger(parser, $$); }
    | event expression              { $$ = $1; $$->value = $2; set_trigger(parser, $$); }
    | event expression PERCENT      { $$ = $1; $$->value = $2; $$->is_percent = true; set_trigger(parser, $$); }
    | signal
    | signal NAME expression        { $$ = $1; expect_word(parser, &$2, "pick", PICK_FORM); $$->value = $3; }
    | signal NAME expression NAME expression
        {
            $$ = $1;
            expect_word(parser, &$2, "pick", PICK_FORM);
            expect_word(parser, &$4, "where", PICK_FORM);
            $$->value = $3;
            $$->condition = $5;
        }
    ;

event
    : NAME                          { $$ = ITEM(HANDLER, @$, NAMED($1)); }
    ;

signal
    : SIGNAL NAME                   { $$ = ITEM(HANDLER, @$, NAMED($2)); $$->trigger = TRIGGER_SIGNAL; }
    | SIGNAL NAME parameters        { $$ = ITEM(HANDLER, @$, NAMED($2)); $$->trigger = TRIGGER_SIGNAL; $$->parameters = $3; }
    ;

/* ---- Statements ---- */

block
    : OPEN_CODE statements CLOSE_CODE   { $$ = $2; }
    ;

statements
    : %empty                            { $$ = (statement_array){0}; yyerrok; }
    | statements END
    | statements simple_statement END   { $$ = $1; ADD($$, $2); }
    | statements compound_statement     { $$ = $1; ADD($$, $2); }
    | statements error END              { $$ = $1; yyerrok; }
    | statements error block otherwise  { $$ = $1; yyerrok; }
    ;

simple_statement
    : LET declared '=' expression       { $$ = STATEMENT(LET, @$, .type = $2.type, .name = $2.name, .value = $4); }
    | expression assignment expression  { $$ = STATEMENT(ASSIGN, @$, .target = $1, .op = $2, .value = $3); }
    | expression                        { $$ = new_call_statement(parser, $1); }
    | BREAK                             { $$ = STATEMENT(BREAK, @$, .value = NULL); }
    | RETURN                            { $$ = STATEMENT(RETURN, @$, .value = NULL); }
    | RETURN expression                 { $$ = STATEMENT(RETURN, @$, .value = $2); }
    | KILL                              { $$ = STATEMENT(KILL, @$, .value = NULL); }
    | DISCARD                           { $$ = STATEMENT(DISCARD, @$, .value = NULL); }
    | ENABLE target                     { $$ = STATEMENT(ENABLE, @$, .name = $2); }
    | DISABLE target                    { $$ = STATEMENT(DISABLE, @$, .name = $2); }
    | SIGNAL NAME optional_arguments    { $$ = STATEMENT(SIGNAL, @$, .name = $2, .arguments = $3); }
    | NOTIFY NAME optional_arguments    { $$ = STATEMENT(NOTIFY, @$, .name = $2, .arguments = $3); }
    | placed                            { $1.where = @$; $$ = new_statement(parser, $1); }
    | START target                      { $$ = STATEMENT(START, @$, .name = $2); }
    | START target NAME
        {
            expect_word(parser, &$3, "attached", "write: start CHILD, or: start CHILD attached");
            $$ = STATEMENT(START, @$, .name = $2, .is_attached = true);
        }
    ;

placed
    : EMIT target expression            { $$ = (struct statement){STATEMENT_EMIT, .name = $2, .value = $3}; }
    | played
    | played '(' ')'
    | given ')'
    | given ',' ')'
    | placed AT expression              { $$ = $1; set_clause(parser, &$$.at, @2, $3); }
    | placed TOWARDS expression         { $$ = $1; set_clause(parser, &$$.towards, @2, $3); }
    | placed ATTACHED                   { $$ = $1; set_attached(parser, &$$, @2); }
    ;

played
    : PLAY target                       { $$ = (struct statement){STATEMENT_PLAY, .name = $2}; }
    ;

given
    : played '(' NAME '=' expression    { $$ = $1; ADD($$.params, $3); ADD($$.arguments, $5); }
    | given ',' NAME '=' expression     { $$ = $1; ADD($$.params, $3); ADD($$.arguments, $5); }
    ;

compound_statement
    : if
    | FOR NAME NAME expression block
        {
            expect_word(parser, &$3, "in", "write: for item in list { }");
            $$ = STATEMENT(FOR_EACH, location_span(@1, @4), .name = $2, .value = $4, .body = $5);
        }
    | FOR NAME NAME expression UP_TO expression block
        {
            expect_word(parser, &$3, "in", "write: for i in 0..8 { }");
            $$ = STATEMENT(FOR_RANGE, location_span(@1, @6), .name = $2, .value = $4, .limit = $6, .body = $7);
        }
    ;

if
    : IF expression block otherwise
        { $$ = STATEMENT(IF, location_span(@1, @2), .value = $2, .body = $3, .otherwise = $4); }
    ;

otherwise
    : %empty                        { $$ = (statement_array){0}; }
    | ELSE block                    { $$ = $2; }
    | ELSE if                       { $$ = (statement_array){0}; ADD($$, $2); }
    ;

target
    : NAME
    | STRING
    ;

assignment
    : '='                           { $$ = OPERATOR_NONE; }
    | ADD_TO                        { $$ = OPERATOR_ADD; }
    | SUBTRACT_FROM                 { $$ = OPERATOR_SUBTRACT; }
    | MULTIPLY_BY                   { $$ = OPERATOR_MULTIPLY; }
    | DIVIDE_BY                     { $$ = OPERATOR_DIVIDE; }
    | REMAINDER_BY                  { $$ = OPERATOR_REMAINDER; }
    ;

/* ---- Expressions ---- */

expression
    : NUMBER                                    { $$ = new_leaf(parser, EXPRESSION_NUMBER, $1); }
    | STRING                                    { $$ = new_leaf(parser, EXPRESSION_STRING, $1); }
    | NAME                                      { $$ = new_leaf(parser, EXPRESSION_NAME, $1); }
    | NAME arguments                            { $$ = EXPRESSION(CALL, @$, .name = $1, .operands = $2); }
    | '(' expression ')'                        { $$ = $2; }
    | expression '.' NAME                       { $$ = EXPRESSION(MEMBER, @$, .name = $3, .operands = OPERANDS($1)); }
    | expression '[' expression ']'             { $$ = OPERATION(INDEX, NONE, @$, $1, $3); }
    | '+' expression %prec SIGN                 { $$ = $2; }
    | '-' expression %prec SIGN                 { $$ = OPERATION(UNARY, NEGATE, @$, $2); }
    | NOT expression                            { $$ = OPERATION(UNARY, NOT, @$, $2); }
    | expression '*' expression                 { $$ = OPERATION(BINARY, MULTIPLY, @$, $1, $3); }
    | expression '/' expression                 { $$ = OPERATION(BINARY, DIVIDE, @$, $1, $3); }
    | expression '%' expression                 { $$ = OPERATION(BINARY, REMAINDER, @$, $1, $3); }
    | expression '+' expression                 { $$ = OPERATION(BINARY, ADD, @$, $1, $3); }
    | expression '-' expression                 { $$ = OPERATION(BINARY, SUBTRACT, @$, $1, $3); }
    | expression '<' expression                 { $$ = OPERATION(BINARY, LESS, @$, $1, $3); }
    | expression '>' expression                 { $$ = OPERATION(BINARY, GREATER, @$, $1, $3); }
    | expression LESS_EQUAL expression          { $$ = OPERATION(BINARY, LESS_EQUAL, @$, $1, $3); }
    | expression GREATER_EQUAL expression       { $$ = OPERATION(BINARY, GREATER_EQUAL, @$, $1, $3); }
    | expression EQUAL expression               { $$ = OPERATION(BINARY, EQUAL, @$, $1, $3); }
    | expression NOT_EQUAL expression           { $$ = OPERATION(BINARY, NOT_EQUAL, @$, $1, $3); }
    | expression AND expression                 { $$ = OPERATION(BINARY, AND, @$, $1, $3); }
    | expression OR expression                  { $$ = OPERATION(BINARY, OR, @$, $1, $3); }
    | expression '?' expression ':' expression  { $$ = OPERATION(CHOICE, NONE, @$, $1, $3, $5); }
    ;

optional_arguments
    : %empty                        { $$ = (expression_array){0}; }
    | arguments
    ;

arguments
    : '(' ')'                       { $$ = (expression_array){0}; }
    | '(' argument_list ')'         { $$ = $2; }
    | '(' argument_list ',' ')'     { $$ = $2; }
    ;

argument_list
    : argument                      { $$ = (expression_array){0}; ADD($$, $1); }
    | argument_list ',' argument    { $$ = $1; ADD($$, $3); }
    ;

argument
    : expression
    | expression ':' expression     { $$ = OPERATION(PAIR, NONE, @$, $1, $3); }
    ;

%%

static int yyreport_syntax_error(const yypcontext_t *context, struct parser *parser)
{
    yysymbol_kind_t symbols[YYNTOKENS];
    const char *names[YYNTOKENS + 1] = {0};
    const int count = yypcontext_expected_tokens(context, symbols, YYNTOKENS);
    for (int i = 0; i < count; i++)
        names[i] = yysymbol_name(symbols[i]);
    unexpected_token(parser, names);
    return 0;
}
