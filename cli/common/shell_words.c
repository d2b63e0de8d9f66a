#include "cli/common/shell_words.h"

#include "cli/common/terminal.h"

#include <string.h>

static bool is_plain(const char *word)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+,-./:=_";
    /* To zsh, a word that starts with = names a command. */
    return *word && *word != '=' && !word[strspn(word, plain)];
}

/* A backslash goes outside the quotes, since within them fish would take it for an escape. Control
 * characters and stray bytes would not survive a clipboard or a terminal, so printf makes them. */
void print_shell_word(FILE *stream, const char *word)
{
    if (is_plain(word)) {
        fputs(word, stream);
        return;
    }
    fputc('\'', stream);
    while (*word) {
        const struct character character = character_at(word);
        const bool is_literal = is_printable(character) || *word == '\n';
        if (*word == '\'' || *word == '\\')
            fprintf(stream, "'\\%c'", *word);
        else if (is_literal)
            fwrite(word, 1, character.size, stream);
        else
            fprintf(stream, "'\"$(printf '\\%03o')\"'", (unsigned char)*word);
        word += is_literal ? character.size : 1;
    }
    fputc('\'', stream);
}
