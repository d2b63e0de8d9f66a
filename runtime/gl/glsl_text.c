#include "runtime/gl/glsl_text.h"

#include <stdarg.h>
#include <stdio.h>

enum { LEAST_ROOM = 4096 };

void glsl_add(struct glsl_text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    const size_t size = text->length + (size_t)length + 1;
    if (text->has_failed || length < 0 ||
        !make_room(text->allocator, &text->bytes, size < LEAST_ROOM ? LEAST_ROOM : size, 1)) {
        text->has_failed = true;
        return;
    }
    va_start(arguments, format);
    vsnprintf((char *)text->bytes.start + text->length, (size_t)length + 1, format, arguments);
    va_end(arguments);
    text->length += (size_t)length;
}
