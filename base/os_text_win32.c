/* Reading numbers and converting text on Windows. */
#include "base/os.h"

#ifdef _WIN32

#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

enum { LONGEST_NUMBER = 1023, UNITS_AT_ONCE = 512 };

/* The _strtod_l of msvcrt.dll reads no hexadecimal and rounds inexactly. MinGW's own strtod does
 * both well, but wants the locale's decimal point. */
size_t os_read_double(const char *text, double *value)
{
    char number[LONGEST_NUMBER + 1];
    size_t length = 0;
    for (; length < LONGEST_NUMBER && text[length]; length++) {
        if (!strchr("0123456789.+-abcdefpxABCDEFPX", text[length]))
            break;
        number[length] = text[length] == '.' ? *localeconv()->decimal_point : text[length];
    }
    number[length] = '\0';
    char *end;
    *value = strtod(number, &end);
    return (size_t)(end - number);
}

bool os_utf16_to_utf8(const uint8_t *bytes, size_t size, bool is_big_endian, char *text,
                      size_t *length)
{
    *length = 0;
    for (size_t left = size / 2, count; left > 0; left -= count, bytes += 2 * count) {
        wchar_t units[UNITS_AT_ONCE];
        count = left < UNITS_AT_ONCE ? left : UNITS_AT_ONCE;
        for (size_t i = 0; i < count; i++)
            units[i] = (wchar_t)(bytes[2 * i + !is_big_endian] << 8 | bytes[2 * i + is_big_endian]);
        if (count < left && IS_HIGH_SURROGATE(units[count - 1]))
            count--;
        const int written = WideCharToMultiByte(CP_UTF8, 0, units, (int)count, text + *length,
                                                3 * (int)count, NULL, NULL);
        if (written == 0)
            return false;
        *length += (size_t)written;
    }
    return true;
}

#endif
