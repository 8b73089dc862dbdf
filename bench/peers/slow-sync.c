/* Preloaded into every system alike, to add a laptop's 2 ms to each sync. */
#include <sys/syscall.h>
#include <unistd.h>

int fsync(int fd) { usleep(2000); return syscall(SYS_fsync, fd); }
int fdatasync(int fd) { usleep(2000); return syscall(SYS_fdatasync, fd); }
