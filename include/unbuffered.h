/* Compile with -include of this file, so that a printf prompt shows before the read after it. */
#include <stdio.h>
__attribute__((constructor)) static void sample_run_unbuffer(void) { setvbuf(stdout, 0, _IONBF, 0); }
