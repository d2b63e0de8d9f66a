/* Splits a script into tokens. Each line is read as Mote code or as Ogre words, according to the
 * block that it is in and how it begins, so no word is reserved. A rule looks ahead by matching
 * more than its token and giving the rest back. */

%option reentrant prefix="script_scanner_" extra-type="struct parser *"
%option 8bit full ecs never-interactive nodefault warn
%option noyywrap noinput nounput nounistd noyyalloc noyyrealloc noyyfree

%top{
#include "grammar/blocks.h"
#include "grammar/scanner.h"
#include "grammar/syntax_errors.h"
#include "grammar/tokens.h"
}

%{
/* With its whole text in memory, flex fails only for want of memory. By default it would exit. */
#define YY_FATAL_ERROR(message) arena_fail(yyget_extra(yyscanner)->arena)
#define YY_INPUT(buffer, result, size) ((result) = YY_NULL)
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wmissing-prototypes"
#define YY_DECL script_token_kind_t scan(yyscan_t yyscanner)

#define HERE ((struct location){parser->source, (uint32_t)(yytext - parser->buffer), (uint32_t)yyleng})
#define TOKEN(kind) return token(parser, kind, (struct word){.where = HERE})
#define TEXT_TOKEN(kind) return token(parser, kind, word_at(parser, HERE))
#define STRING(before, after) \
    do { \
        if (YY_START == TARGET) \
            BEGIN(CODE); \
        return token(parser, YY_START == CODE ? TOKEN_STRING : TOKEN_WORD, \
                     quoted_at(parser, HERE, before, after)); \
    } while (0)
#define KEEP_NAME() do { const int kept = name_length(yytext); yyless(kept); } while (0)
#define RESCAN_AS(state) do { yyless(0); BEGIN(state); } while (0)
#define KEYWORD(kind, state) do { KEEP_NAME(); BEGIN(state); TOKEN(kind); } while (0)
#define DECLARATION(kind, block) do { parser->next_block = block; KEYWORD(kind, CODE); } while (0)
#define BEGIN_LINE() BEGIN(line_state(parser))
#define BRACE(action) \
    do { \
        const script_token_kind_t brace = action(parser, HERE); \
        BEGIN_LINE(); \
        TOKEN(brace); \
    } while (0)
/* A spelling from another language is reported, and then read as what it meant. */
#define FOREIGN(kind, advice) do { foreign_operator(parser, HERE, advice); TOKEN(kind); } while (0)
#define RESPELT(kind, ours) do { foreign_spelling(parser, HERE, ours); TOKEN(kind); } while (0)

static int line_state(const struct parser *parser);

static script_token_kind_t token(struct parser *parser, script_token_kind_t kind, struct word word)
{
    parser->scanned = (struct token){kind, word};
    return kind;
}

static struct word word_at(struct parser *parser, struct location where)
{
    const char *text = arena_text(parser->arena, parser->buffer + where.offset, where.length);
    return (struct word){text, where, .is_variable = text[0] == '$' && text[1]};
}

static struct word quoted_at(struct parser *parser, struct location where, uint32_t before,
                             uint32_t after)
{
    const char *inside = parser->source->text + where.offset + before;
    char *const text = arena_text(parser->arena, inside, where.length - before - after);
    char *out = text;
    /* As in Ogre, a run of backslashes shrinks to one, or to none before a quote. */
    for (const char *in = text; *in; in++)
        if (*in != '\\' || (in[1] != '\\' && in[1] != '"'))
            *out++ = *in;
    *out = '\0';
    return (struct word){text, where, .is_quoted = true};
}

static bool may_begin_trigger(const struct parser *parser)
{
    return parser->scanned.kind == TOKEN_ON ||
           (parser->scanned.kind == ',' && parser->bracket_count == 0 && parser->next_block == BLOCK_CODE);
}

static int name_length(const char *text)
{
    int length = 0;
    while (is_name_character(text[length]))
        length++;
    return length;
}
%}

/* The start of a line: in an object, a type, a material and a handler. In the file it is INITIAL. */
%x OBJECT TYPE PLAIN STATEMENT
/* The rest of a line: an Ogre line's first word and later ones, code, and what `emit` names. */
%x FIRST_WORD WORDS CODE TARGET
%x COMMENT

B           [ \t]
NAME        [A-Za-z_][A-Za-z0-9_]*
DIGITS      [0-9]+
DECIMAL     ({DIGITS}(\.[0-9]*)?|\.{DIGITS})([eE][-+]?{DIGITS})?[fF]?
NUMBER      {DECIMAL}|0[xX][0-9a-fA-F]+
CURL        \xe2\x80[\x9c\x9d\x9e]
WORD        [^ \t\r\n{}:"/][^ \t\r\n{}:]*|\/([^ \t\r\n{}:/*][^ \t\r\n{}:]*)?
PART        [A-Za-z0-9_\x80-\xff]+
QUOTED      \"([^"\\\r\n]|\\+[^\\\r\n])*\"
LONG_QUOTED \"([^"\\{}]|\\+[^\\{}])*\"
CURLY       {CURL}([^\xe2\r\n]|\xe2[^\x80\r\n]|\xe2\x80[^\x9c\x9d\x9e\r\n])*{CURL}
ASSIGN      {B}*[-+*/%]?=
DECLARED    {B}+[^ \t=\r\n{}"/][^=\r\n{}"/]*=

%%

%{
    struct parser *parser = yyextra;
    if (parser->braces_due) {
        const script_token_kind_t brace = supply_brace(parser, parser->braces_due_at);
        BEGIN_LINE();
        return token(parser, brace, (struct word){.where = parser->braces_due_at});
    }
%}

<COMMENT>{
    [^*]+|\*        { }
    "*/"            {
                        list_comment(parser, location_span(parser->comment, HERE));
                        BEGIN(parser->state_around_comment);
                    }
    <<EOF>>         {
                        report(&parser->tree.diagnostics, parser->comment, WARNING_UNCLOSED_COMMENT);
                        hint(&parser->tree.diagnostics, "end it with */");
                        BEGIN_LINE();
                    }
}

<INITIAL,OBJECT,TYPE,PLAIN,STATEMENT,FIRST_WORD,WORDS,CODE,TARGET>{
    {B}+            { }
    "//"[^\r\n]*    { check_spacing(parser, HERE); list_comment(parser, HERE); }
    "/*"            {
                        parser->comment = HERE;
                        parser->state_around_comment = YY_START;
                        BEGIN(COMMENT);
                    }
    [\r\n]+         {
                        if (YY_START != CODE || !continue_line(parser)) {
                            place_missing_braces(parser, location_end(HERE));
                            BEGIN_LINE();
                            TOKEN(TOKEN_NEWLINE);
                        }
                    }
    "{"             { BRACE(open_block); }
    "}"({B}*;)?     { BRACE(close_block); }
    <<EOF>>         {
                        const struct location end = {parser->source, (uint32_t)parser->source->size, 0};
                        return token(parser, parser->depth ? supply_brace(parser, end) : TOKEN_YYEOF,
                                     (struct word){.where = end});
                    }
}

 /* The shape of a line. */

<OBJECT,TYPE>{
    {NAME}(\.{NAME})*{ASSIGN}               { parser->next_block = BLOCK_OBJECT; RESCAN_AS(CODE); }
    when({B}+[-+.0-9]+)+{B}*[\r\n}]         { RESCAN_AS(FIRST_WORD); }
    when{B}*\(|when{B}+[^ \t\r\n}]          { DECLARATION(TOKEN_WHEN, BLOCK_CODE); }
    on{B}+[A-Za-z_]                         { DECLARATION(TOKEN_ON, BLOCK_CODE); }
}
<INITIAL>on{B}+(spawn|update|death){B}*[{\r\n]  { DECLARATION(TOKEN_ON, BLOCK_CODE); }
<TYPE>setting{B}+[A-Za-z_]                  { DECLARATION(TOKEN_SETTING, BLOCK_OBJECT); }
<INITIAL,OBJECT,TYPE>{
    system{B}+(on|when|attribute)[ \t(]     { KEEP_NAME(); TOKEN(TOKEN_SYSTEM); }
    const{DECLARED}                         { DECLARATION(TOKEN_CONST, BLOCK_OBJECT); }
    let{DECLARED}                           { DECLARATION(TOKEN_LET, BLOCK_OBJECT); }
    param{DECLARED}                         { DECLARATION(TOKEN_PARAM, BLOCK_OBJECT); }
    attribute{DECLARED}                     { DECLARATION(TOKEN_ATTRIBUTE, BLOCK_OBJECT); }
    setting{DECLARED}                       { DECLARATION(TOKEN_SETTING, BLOCK_OBJECT); }
    function({B}+{NAME}){1,2}{B}*\(         { DECLARATION(TOKEN_FUNCTION, BLOCK_CODE); }
}
<INITIAL,OBJECT,TYPE,PLAIN>.                    { RESCAN_AS(FIRST_WORD); }

 /* Ogre's words. */

<FIRST_WORD>{
    {WORD}          {
                        const struct word class = word_at(parser, HERE);
                        check_spacing(parser, HERE);
                        note_class(parser, class.text);
                        if (!word_is(&class, "abstract"))
                            BEGIN(WORDS);
                        return token(parser, TOKEN_WORD, class);
                    }
    [":]            { note_class(parser, ""); RESCAN_AS(WORDS); }
}
<WORDS,CODE,TARGET>{
    {QUOTED}        { STRING(1, 1); }
    {CURLY}         { warn_of_curly_quotes(parser, HERE); STRING(3, 3); }
    \x93[^\x93\x94\r\n]*\x94  { warn_of_curly_quotes(parser, HERE); STRING(1, 1); }
}
<WORDS>{
    {LONG_QUOTED}   { STRING(1, 1); }
    \"[^"\r\n{}]*   {
                        report(&parser->tree.diagnostics, HERE, WARNING_UNCLOSED_QUOTE);
                        hint(&parser->tree.diagnostics, "it is taken to end with the line");
                        STRING(1, 0);
                    }
    {WORD}          { check_spacing(parser, HERE); TEXT_TOKEN(TOKEN_WORD); }
    ":"             { TOKEN(TOKEN_INHERITS); }
}

 /* A statement's first name is a keyword unless it is used as a variable or a function. */

<STATEMENT>{
    {NAME}({ASSIGN}|\.[A-Za-z]|{B}*\[)                      |
    (let|break|kill|discard|enable|disable|signal|notify|emit|start){B}*\(  { RESCAN_AS(CODE); }
    let             { KEYWORD(TOKEN_LET, CODE); }
    if              { KEYWORD(TOKEN_IF, CODE); }
    else            { TOKEN(TOKEN_ELSE); }
    for             { KEYWORD(TOKEN_FOR, CODE); }
    break           { KEYWORD(TOKEN_BREAK, CODE); }
    return          { KEYWORD(TOKEN_RETURN, CODE); }
    kill            { KEYWORD(TOKEN_KILL, CODE); }
    discard         { KEYWORD(TOKEN_DISCARD, CODE); }
    signal          { KEYWORD(TOKEN_SIGNAL, CODE); }
    notify          { KEYWORD(TOKEN_NOTIFY, CODE); }
    enable          { KEYWORD(TOKEN_ENABLE, TARGET); }
    disable         { KEYWORD(TOKEN_DISABLE, TARGET); }
    emit            { KEYWORD(TOKEN_EMIT, TARGET); }
    start           { KEYWORD(TOKEN_START, TARGET); }
    play{B}+[A-Za-z0-9_"\x80-\xff]|play{B}*[;}\r\n]  { KEYWORD(TOKEN_PLAY, TARGET); }
    {NAME}|.        { RESCAN_AS(CODE); }
}

 /* Emitters and children have Ogre's names, such as Fx/Spark. */

<TARGET>{
    {PART}([-/.]{PART})*    { BEGIN(CODE); TEXT_TOKEN(TOKEN_NAME); }
    .                       { RESCAN_AS(CODE); }
}

<CODE>{
    (and|or){B}*=           { KEEP_NAME(); TEXT_TOKEN(TOKEN_NAME); }
    and                     { TEXT_TOKEN(ends_operand(parser->scanned.kind) ? TOKEN_AND : TOKEN_NAME); }
    or                      { TEXT_TOKEN(ends_operand(parser->scanned.kind) ? TOKEN_OR : TOKEN_NAME); }
    not{B}*\(|not{B}+[A-Za-z_0-9]  { KEEP_NAME(); TEXT_TOKEN(parser->scanned.kind == '.' ? TOKEN_NAME : TOKEN_NOT); }
    signal                  { TEXT_TOKEN(may_begin_trigger(parser) ? TOKEN_SIGNAL : TOKEN_NAME); }
    {NAME}                  { TEXT_TOKEN(TOKEN_NAME); }
    {DIGITS}".."            { yyless(yyleng - 2); TEXT_TOKEN(TOKEN_NUMBER); }
    {NUMBER}                { TEXT_TOKEN(TOKEN_NUMBER); }
    {NUMBER}{NAME}          {
                                syntax_error(parser, HERE, "this is neither a number nor a name",
                                             "numbers take no unit, and a product needs its '*'");
                                TEXT_TOKEN(TOKEN_NUMBER);
                            }
    \"[^"\r\n{}]*           {
                                syntax_error(parser, HERE, "this quote is never closed",
                                             "end it on the same line");
                                TOKEN(TOKEN_SCRIPT_error);
                            }
    ";"                     {
                                if (parser->bracket_count > 0)
                                    TOKEN(TOKEN_SCRIPT_UNDEF);
                                BEGIN_LINE();
                                TOKEN(TOKEN_END);
                            }
    [(\[]                   { open_bracket(parser, HERE); TOKEN(*yytext); }
    [)\]]                   { parser->bracket_count -= parser->bracket_count > 0; TOKEN(*yytext); }
    [-+*/%<>=?:,.]          { TOKEN(*yytext); }
    ".."                    { TOKEN(TOKEN_UP_TO); }
    "<="                    { TOKEN(TOKEN_LESS_EQUAL); }
    ">="                    { TOKEN(TOKEN_GREATER_EQUAL); }
    "=="                    { TOKEN(TOKEN_EQUAL); }
    "!="                    { TOKEN(TOKEN_NOT_EQUAL); }
    "+="                    { TOKEN(TOKEN_ADD_TO); }
    "-="                    { TOKEN(TOKEN_SUBTRACT_FROM); }
    "*="                    { TOKEN(TOKEN_MULTIPLY_BY); }
    "/="                    { TOKEN(TOKEN_DIVIDE_BY); }
    "%="                    { TOKEN(TOKEN_REMAINDER_BY); }
    "&&"|"&"                { RESPELT(TOKEN_AND, "and"); }
    "||"|"|"                { RESPELT(TOKEN_OR, "or"); }
    "!"                     { RESPELT(TOKEN_NOT, "not"); }
    "==="                   { RESPELT(TOKEN_EQUAL, "=="); }
    "!=="|"<>"|"~="         { RESPELT(TOKEN_NOT_EQUAL, "!="); }
    "^"|"**"                { FOREIGN('*', "write pow(x, y)"); }
    "++"                    { RESPELT(TOKEN_SCRIPT_error, "+= 1"); }
    "--"{B}*[;})\r\n]       { yyless(2); RESPELT(TOKEN_SCRIPT_error, "-= 1"); }
    [\x80-\xff]+|.          { unexpected_character(parser, HERE); TOKEN(TOKEN_SCRIPT_error); }
}

%%

static int line_state(const struct parser *parser)
{
    static const int states[] = {
        [BLOCK_FILE] = INITIAL,  [BLOCK_PLAIN] = PLAIN, [BLOCK_OBJECT] = OBJECT,
        [BLOCK_MEMBER] = OBJECT, [BLOCK_TYPE] = TYPE,   [BLOCK_CODE] = STATEMENT,
    };
    return states[current_block(parser)];
}

void scanner_start(struct parser *parser, char *buffer, size_t size)
{
    if (yylex_init_extra(parser, &parser->flex) != 0 || !yy_scan_buffer(buffer, size + 2, parser->flex))
        arena_fail(parser->arena);
    parser->buffer = buffer;
    struct yyguts_t *yyg = parser->flex;
    BEGIN_LINE();
}

/* flex's memory is the arena's. It resizes only buffers that it reads into, and here has none. */

void *yyalloc(yy_size_t size, yyscan_t yyscanner)
{
    return arena_allocate(yyget_extra(yyscanner)->arena, size, 1);
}

void *yyrealloc(void *block, yy_size_t size, yyscan_t yyscanner)
{
    arena_fail(yyget_extra(yyscanner)->arena);
}

void yyfree(void *block, yyscan_t yyscanner)
{
}
