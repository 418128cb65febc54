#include_next <unistd.h>

#ifdef __cplusplus
extern "C"
#endif
int fork(void);
