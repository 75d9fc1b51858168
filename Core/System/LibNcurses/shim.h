#pragma once
#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <locale.h>
#include <wchar.h>

// glibc hides this unless a feature macro is set before any header is read.
int wcwidth(wchar_t);

// Swift imports neither these macros nor C's mutable globals.
static const attr_t cerca_bold = A_BOLD, cerca_dim = A_DIM, cerca_reverse = A_REVERSE, cerca_underline = A_UNDERLINE;
static inline SCREEN *cerca_newterm(void) { return newterm(NULL, stdout, stdin); }
static inline locale_t cerca_utf8_locale(void) { return newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL); }
