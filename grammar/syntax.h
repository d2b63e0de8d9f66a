/* The syntax tree. Nothing changes it once it is parsed, so subtrees may be shared. */
#pragma once

#include "base/arena.h"

enum { MAX_SCRIPT_BYTES = 16 << 20, MAX_NESTING = 64, MAX_SYSTEM_NODES = 100000 };

/* Limits statements and expressions together, so that later stages may recurse over them. */
enum { MAX_TREE_DEPTH = 256 };

struct source {
    const char *path;
    const char *text;
    size_t size;
    bool is_prelude;
    struct script *script;              /* what the workspace knows of this file */
    struct observer *observer;          /* null unless a tool is looking; see observer.h */
    const struct position *checkpoints; /* speed up position_of; may be null */
};

/* Bytes of a source. Zeroed, it is nowhere. */
struct location {
    const struct source *source;
    uint32_t offset, length;
};

/* An Ogre word, or a name in code. An optional word that is absent has null text. */
struct word {
    const char *text; /* without its quotes */
    struct location where;
    bool is_quoted;
    bool is_variable; /* $name; the text keeps its dollar */
};

typedef ARRAY(struct word) word_array;
typedef ARRAY(const struct expression *) expression_array;
typedef ARRAY(const struct statement *) statement_array;
typedef ARRAY(const struct item *) item_array;

/* name, spelling */
#define OPERATORS(X)       \
    X(NONE, "=")           \
    X(ADD, "+")            \
    X(SUBTRACT, "-")       \
    X(MULTIPLY, "*")       \
    X(DIVIDE, "/")         \
    X(REMAINDER, "%")      \
    X(LESS, "<")           \
    X(LESS_EQUAL, "<=")    \
    X(GREATER, ">")        \
    X(GREATER_EQUAL, ">=") \
    X(EQUAL, "==")         \
    X(NOT_EQUAL, "!=")     \
    X(AND, "and")          \
    X(OR, "or")            \
    X(NOT, "not")          \
    X(NEGATE, "-")

enum operator_kind {
#define X(name, spelling) OPERATOR_##name,
    OPERATORS(X)
#undef X
};

enum expression_kind {
    EXPRESSION_NUMBER, /* number; name.text is its spelling */
    EXPRESSION_STRING, /* "name" */
    EXPRESSION_NAME,   /* name; true and false are names too */
    EXPRESSION_UNARY,  /* op operands[0]; a unary plus leaves no node */
    EXPRESSION_BINARY, /* operands[0] op operands[1] */
    EXPRESSION_CHOICE, /* operands[0] ? operands[1] : operands[2] */
    EXPRESSION_CALL,   /* name(operands...) */
    EXPRESSION_PAIR,   /* operands[0]: operands[1], only as an argument of a call */
    EXPRESSION_MEMBER, /* operands[0].name */
    EXPRESSION_INDEX   /* operands[0][operands[1]] */
};

struct expression {
    enum expression_kind kind;
    enum operator_kind op;
    struct location where; /* spans the operands too */
    struct word name;
    double number;
    expression_array operands;
    uint32_t depth; /* of the tree below it */
};

enum statement_kind {
    STATEMENT_LET,       /* let [type] name = value */
    STATEMENT_ASSIGN,    /* target op= value; a plain assignment has OPERATOR_NONE */
    STATEMENT_IF,        /* if value { body } else { otherwise } */
    STATEMENT_FOR_RANGE, /* for name in value..limit { body } */
    STATEMENT_FOR_EACH,  /* for name in value { body } */
    STATEMENT_BREAK,
    STATEMENT_RETURN, /* return [value] */
    STATEMENT_CALL,   /* value, which is a call */
    STATEMENT_KILL,
    STATEMENT_DISCARD,
    STATEMENT_ENABLE,  /* enable name */
    STATEMENT_DISABLE, /* disable name */
    STATEMENT_SIGNAL,  /* signal name[(arguments)] */
    STATEMENT_NOTIFY,  /* notify name[(arguments)] */
    STATEMENT_EMIT,    /* emit name value [at] [towards] */
    STATEMENT_START,   /* start name [attached] */
    STATEMENT_PLAY     /* play name[(params[i] = arguments[i], ...)] [at] [towards] [attached] */
};

struct statement {
    enum statement_kind kind;
    enum operator_kind op;
    struct location where;
    struct word type, name;
    const struct expression *target, *value, *limit, *at, *towards;
    expression_array arguments;
    word_array params;
    statement_array body, otherwise;
    bool is_attached;
    uint32_t depth; /* of the tree below it */
};

struct parameter {
    struct word type, name;
};

typedef ARRAY(struct parameter) parameter_array;

enum trigger {
    TRIGGER_SPAWN,
    TRIGGER_UPDATE,
    TRIGGER_AGE,    /* on age value[%] */
    TRIGGER_EVERY,  /* on every value[%] */
    TRIGGER_WHEN,   /* when value */
    TRIGGER_SIGNAL, /* on signal name[(parameters)] [pick value [where condition]] */
    TRIGGER_DEATH,
    TRIGGER_START,
    TRIGGER_TIME, /* on time value */
    TRIGGER_FINISH,
    TRIGGER_VERTEX,
    TRIGGER_PIXEL
};

enum item_kind {
    ITEM_PROPERTY,  /* name words...: any line of Ogre words, `import` and `set` among them */
    ITEM_OBJECT,    /* [abstract] name words... [: parents...] { items }; name is its class */
    ITEM_BINDING,   /* name = value */
    ITEM_CONST,     /* const [type] name = value */
    ITEM_LET,       /* let [type] name = value, in an image */
    ITEM_PARAM,     /* param [type] name = value words..., as in `range 0 1` */
    ITEM_ATTRIBUTE, /* [system] attribute [type] name = value */
    ITEM_SETTING,   /* setting [type] name [= value] words..., as in `sets a b` or `one_of a b` */
    ITEM_FUNCTION,  /* function name(parameters) { code } */
    ITEM_HANDLER    /* [system] trigger { code }; a list of triggers gives one for each */
};

/* One entry of a file or of an object. */
struct item {
    enum item_kind kind;
    struct location where; /* its head, without any block */
    uint32_t end;          /* the offset at which a top-level item ends, block and all */
    uint32_t block_end;    /* the same for the block of any item, or 0 if it has none */
    struct word type, name;
    word_array words, parents;
    item_array items;
    const struct expression *value, *condition;
    parameter_array parameters;
    statement_array code;
    enum trigger trigger;
    bool is_abstract, is_system, is_percent;
    /* This top-level item holds a syntax error, at some depth. Only its head is kept. */
    bool is_broken;
};

static inline bool word_is(const struct word *word, const char *text)
{
    return word->text && word->text[0] == text[0] && strcmp(word->text, text) == 0;
}

/* The list ends with a null. A null list holds nothing, and a null name is in no list. */
static inline bool is_among(const char *const *names, const char *name)
{
    for (; name && names && *names; names++)
        if (**names == *name && strcmp(*names, name) == 0)
            return true;
    return false;
}
