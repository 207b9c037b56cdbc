#include <stdio.h>

#include "check.h"

void say(const char *text) {
    fputs(text, stdout);
}
