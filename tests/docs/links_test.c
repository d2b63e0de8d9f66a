/* Every link in the documents leads to a file, and to a heading if it names one. */
#include "tests/support/support.h"

#include <ctype.h>
#include <glob.h>
#include <string.h>

static glob_t find_pages(void)
{
    glob_t pages;
    assert_int_equal(glob(project_path("docs/*.md"), 0, NULL, &pages), 0);
    assert_int_equal(glob(project_path("*.md"), GLOB_APPEND, NULL, &pages), 0);
    return pages;
}

/* The page with its blocks of code blanked out, since those hold neither links nor headings. */
static const char *prose_of(const char *path)
{
    char *text = (char *)scratch_format("\n%s", scratch_read(path, NULL));
    for (char *start = text; (start = strstr(start, "\n```"));) {
        const char *end = strstr(start + 1, "\n```");
        require(end != NULL, "find the end of a block of code in", path);
        memset(start + 1, ' ', (size_t)(end - start) + strlen("```"));
    }
    return text;
}

/* As GitHub makes it: in lower case, with dashes for spaces and with no other punctuation. */
static const char *anchor_of(const char *heading)
{
    heading += strspn(heading, "# ");
    const int length = (int)strcspn(heading, "\n");
    char *anchor = (char *)scratch_format("%.*s", length, heading), *end = anchor;
    for (const unsigned char *next = (const unsigned char *)anchor; *next; next++)
        if (isalnum(*next) || strchr(" -_", *next))
            *end++ = (char)(*next == ' ' ? '-' : tolower(*next));
    *end = '\0';
    return anchor;
}

static bool has_heading(const char *path, const char *anchor)
{
    for (const char *line = prose_of(path); (line = strstr(line, "\n#"));)
        if (strcmp(anchor_of(++line), anchor) == 0)
            return true;
    return false;
}

static bool leads_somewhere(const char *page, const char *link)
{
    if (strstr(link, "://"))
        return true;
    const int folder_length = (int)(strrchr(page, '/') - page), length = (int)strcspn(link, "#");
    const char *path =
        length > 0 ? scratch_format("%.*s/%.*s", folder_length, page, length, link) : page;
    return scratch_exists(path) && (!link[length] || has_heading(path, link + length + 1));
}

/* Prints the broken links of a page, and gives their number. */
static size_t count_broken_links(const char *page)
{
    static const char *const openings[] = {"](", "href=\"", "src=\""};
    size_t count = 0;
    for (size_t i = 0; i < sizeof openings / sizeof *openings; i++) {
        for (const char *text = prose_of(page); (text = strstr(text, openings[i]));) {
            text += strlen(openings[i]);
            const char *link = scratch_format("%.*s", (int)strcspn(text, ")\""), text);
            if (leads_somewhere(page, link))
                continue;
            print_message("%s: '%s' leads nowhere\n", page, link);
            count++;
        }
    }
    return count;
}

static void broken_links_are_found(void **state)
{
    (void)state;
    scratch_write("docs/b.md", "# B\n\n## `mote x`, and more\n```sh\n# code\n[](none.md)\n```\n");
    scratch_write("docs/a.md", "# Top\n[](b.md) [](b.md#mote-x-and-more) [](#top) [](../docs)\n"
                               "[](c.md) [](b.md#code) [](#b) <img src=\"c.png\">\n");
    assert_int_equal(count_broken_links("docs/a.md"), 4);
    assert_int_equal(count_broken_links("docs/b.md"), 0);
}

static void every_link_leads_somewhere(void **state)
{
    (void)state;
    glob_t pages = find_pages();
    size_t broken = 0;
    for (size_t i = 0; i < pages.gl_pathc; i++)
        broken += count_broken_links(pages.gl_pathv[i]);
    globfree(&pages);
    assert_int_equal(broken, 0);
}

static void the_readmes_table_has_every_page(void **state)
{
    (void)state;
    const char *table = strstr(prose_of(project_path("README.md")), "\n## Documentation\n");
    assert_non_null(table);
    glob_t pages = find_pages();
    for (size_t i = 0; i < pages.gl_pathc; i++) {
        const char *page = pages.gl_pathv[i] + strlen(project_path(""));
        if (strcmp(page, "README.md") != 0)
            assert_contains(table, scratch_format("](%s)", page));
    }
    globfree(&pages);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(broken_links_are_found),
        SCRATCH_TEST(every_link_leads_somewhere),
        SCRATCH_TEST(the_readmes_table_has_every_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
