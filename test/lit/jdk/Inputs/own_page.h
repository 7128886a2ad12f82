/* A page that faults until its owner's handler has opened it, as a collector's write barrier would. */
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

static volatile char* ownPage;

static int isBlocked(int signal) {
  sigset_t mask;
  pthread_sigmask(SIG_BLOCK, NULL, &mask);
  return sigismember(&mask, signal);
}

static void openOwnPage(int signal, siginfo_t* info, void* context) {
  if (info->si_addr != ownPage) _exit(70);
  if (!isBlocked(SIGSEGV) || !isBlocked(SIGUSR1)) _exit(71);
  mprotect((void*)ownPage, 4096, PROT_READ | PROT_WRITE);
}

static void guardOwnPage(void (*handler)(int, siginfo_t*, void*)) {
  ownPage = mmap(NULL, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  struct sigaction action = {.sa_sigaction = handler, .sa_flags = SA_SIGINFO};
  sigaddset(&action.sa_mask, SIGUSR1);
  sigaction(SIGSEGV, &action, NULL);
}

static int touchOwnPage(void) {
  *ownPage = 5;
  return *ownPage;
}
