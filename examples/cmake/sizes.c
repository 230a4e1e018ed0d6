#include <stdio.h>

typedef unsigned char BYTE; /* from windows.h, in a real program */

#include "screen_ps.h"
#include "screen_vs.h"

int main(void) {
    printf("vertex shader: %.4s, %zu bytes\n", (const char *)screen_vs, sizeof screen_vs);
    printf("pixel shader: %.4s, %zu bytes\n", (const char *)screen_ps, sizeof screen_ps);
    return 0;
}
