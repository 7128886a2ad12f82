// Preloaded, it makes the system behave as emulators do that take no notice of MAP_32BIT.
#define _GNU_SOURCE
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

void* mmap(void* address, size_t bytes, int protection, int flags, int file, off_t offset) {
  return (void*)syscall(SYS_mmap, address, bytes, (long)protection, (long)(flags & ~MAP_32BIT), (long)file, offset);
}
