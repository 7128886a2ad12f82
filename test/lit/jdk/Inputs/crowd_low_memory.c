// Takes all but a little of the addresses that class metadata needs, so that a test can use up the rest quickly.
#define _GNU_SOURCE
#include <stddef.h>
#include <sys/mman.h>

__attribute__((constructor)) static void crowd(void) {
  const size_t bytes = 4 << 20;
  void* last = NULL;
  for (void* next; (next = mmap(NULL, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_32BIT, -1, 0)) != MAP_FAILED;)
    last = next;
  munmap(last, bytes);
}
