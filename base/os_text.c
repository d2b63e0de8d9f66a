/* Reading numbers and converting text on POSIX. */
#define _GNU_SOURCE /* for strtod_l */

#include "base/os.h"

#ifndef _WIN32

#include <iconv.h>
#include <locale.h>
#include <stdlib.h>

size_t os_read_double(const char *text, double *value)
{
    /* libc keeps the C locale ready, so asking for it each time costs nothing. */
    locale_t locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!locale)
        return 0;
    char *end;
    *value = strtod_l(text, &end, locale);
    freelocale(locale);
    return (size_t)(end - text);
}

bool os_utf16_to_utf8(const uint8_t *bytes, size_t size, bool is_big_endian, char *text,
                      size_t *length)
{
    iconv_t converter = iconv_open("UTF-8", is_big_endian ? "UTF-16BE" : "UTF-16LE");
    if ((intptr_t)converter == -1)
        return false;
    char *in = (char *)bytes, *out = text;
    size_t room = size / 2 * 3;
    /* iconv stops at each unpaired surrogate, which must not cost a script the rest of its text. */
    while (iconv(converter, &in, &size, &out, &room) == (size_t)-1 && size >= 2 && room >= 3) {
        const unsigned unit = (uint8_t)in[!is_big_endian] << 8 | (uint8_t)in[is_big_endian];
        *out++ = (char)(0xe0 | unit >> 12);
        *out++ = (char)(0x80 | (unit >> 6 & 0x3f));
        *out++ = (char)(0x80 | (unit & 0x3f));
        in += 2, size -= 2, room -= 3;
    }
    iconv_close(converter);
    *length = (size_t)(out - text);
    return true;
}

#endif
