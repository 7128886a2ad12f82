// The flags that start-up scripts give HotSpot, for what happens at a failure and for what is printed.
// RUN: %build
//
// RUN: %expect-exit 1 %hunch run -Xmx16m '-XX:OnOutOfMemoryError=echo first %%p; echo second' -cp %t Startup exhaust \
// RUN:   | FileCheck %s --check-prefix=EXHAUSTED
// EXHAUSTED: # java.lang.OutOfMemoryError: Java heap space
// EXHAUSTED: {{^}}first {{[0-9]+$}}
// EXHAUSTED: {{^}}second
// EXHAUSTED-NOT: first
//
// RUN: not --crash %hunch-path run -Xmx16m -XX:+CrashOnOutOfMemoryError '-XX:OnError=echo after the crash' \
// RUN:   -XX:ErrorFile=%t/report -cp %t Startup exhaust | FileCheck %s --check-prefix=CRASHED
// RUN: grep 'OutOfMemory encountered: Java heap space' %t/report
// RUN: %expect-exit 1 %hunch run -Xmx16m -XX:+CrashOnOutOfMemoryError -XX:-CreateCoredumpOnCrash -cp %t Startup exhaust \
// RUN:   | grep Aborting
// CRASHED: Aborting due to java.lang.OutOfMemoryError
// CRASHED: {{^}}after the crash
//
// RUN: sh -c 'ulimit -Sn 200; exec "$@"' sh %hunch run -Xbatch -cp %t Startup show | FileCheck %s --check-prefix=USUAL
// USUAL: shared boxes: 128
// USUAL-NEXT: frames: 2
// USUAL-NEXT: raised the limit on files: true
// RUN: sh -c 'ulimit -Sn 200; exec "$@"' sh %hunch run -Xbatch -XX:AutoBoxCacheMax=999 -XX:+ShowHiddenFrames \
// RUN:   -XX:-MaxFDLimit -cp %t Startup show | FileCheck %s --check-prefix=CHANGED
// CHANGED: shared boxes: 1000
// CHANGED-NEXT: frames: 3
// CHANGED-NEXT: raised the limit on files: false
// RUN: %hunch run -XX:-StackTraceInThrowable -cp %t Startup show | grep 'frames: 0'
//
// RUN: %expect-exit 143 %hunch run -XX:+PrintClassHistogram -XX:+PrintConcurrentLocks -cp %t Startup signal %t/out > %t/out
// RUN: FileCheck %s --check-prefix=QUIT < %t/out
// QUIT: Locked ownable synchronizers:
// QUIT-NEXT: ReentrantLock$NonfairSync
// QUIT: #instances
// QUIT: hook ran
// RUN: not --crash %hunch-path run -XX:+ReduceSignalUsage -cp %t Startup signal | count 0
//
// A file of options may be saved by any editor.
// RUN: printf '\357\273\277-XX:MaxInlineLevel=3\r\n\r\n\t-Dname="two words"\r\n' > %t/"my options"
// RUN: printf '# A comment.\r-Inline\r\n' > %t/flags
// RUN: %hunch run -XX:VMOptionsFile=%t/"my options" -XX:Flags=%t/flags -XX:+PrintCommandLineFlags -XX:+PrintVMOptions \
// RUN:   -XX:+DisplayVMOutputToStderr -Xdebug -cp %t Startup name 2> %t/err | grep -x 'two words'
// RUN: FileCheck %s --check-prefix=OPTIONS < %t/err
// OPTIONS-DAG: VM option 'MaxInlineLevel=3'
// OPTIONS-DAG: -XX:-Inline {{.*}}-XX:MaxInlineLevel=3
// RUN: %expect-exit 1 %hunch run -XX:VMOptionsFile=%t/absent -cp %t Startup name 2>&1 | grep absent
//
// RUN: %hunch run -XX:+PrintCodeCache -cp %t Startup name 2>&1 | grep 'PrintCodeCache has no effect'
// RUN: %hunch run -XX:+PrintCodeCache -XX:-PrintWarnings -cp %t Startup name 2>&1 | count 1
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntSupplier;

public class Startup {
    static final ReentrantLock LOCK = new ReentrantLock();

    static boolean isShared(int value) { return Integer.valueOf(value) == Integer.valueOf(value); }

    static void exhaust() {
        for (List<long[]> kept = new ArrayList<>(); ; ) kept.add(new long[100_000]);
    }

    static void send(String signal) throws Exception {
        new ProcessBuilder("sh", "-c", "kill -" + signal + " " + ProcessHandle.current().pid()).start().waitFor();
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "exhaust" -> {
                try {
                    exhaust();
                } catch (OutOfMemoryError first) {
                    exhaust();
                }
            }
            case "show" -> {
                int shared = 0;
                for (int i = 0; i < 200_000; i++) shared += isShared(i % 2000) ? 1 : 0;
                System.out.println("shared boxes: " + shared / 100);
                IntSupplier frames = () -> new Throwable().getStackTrace().length;
                System.out.println("frames: " + frames.getAsInt());
                System.out.println("raised the limit on files: " + !Files.readString(Path.of("/proc/self/limits")).matches("(?s).*files +200 .*"));
            }
            case "signal" -> {
                Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook ran")));
                LOCK.lock();
                if (args.length > 1)
                    for (send("QUIT"); !Files.readString(Path.of(args[1])).contains("Total"); ) Thread.sleep(10);
                send("TERM");
                Thread.sleep(Long.MAX_VALUE);
            }
            default -> System.out.println(System.getProperty("name"));
        }
    }
}
