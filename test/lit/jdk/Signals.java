// SIGQUIT prints the threads and carries on. SIGTERM runs the hooks and writes the statistics.
// RUN: rm -rf %t && %javac -d %t %s
// RUN: %expect-exit 143 %hunch run -XX:StatsFile=%t/stats.json -cp %t Signals %t/out > %t/out
// RUN: FileCheck %s < %t/out && %check-stats %t/stats.json 'heap.bytes_allocated > 0'

// CHECK: Full thread dump Hunch
// CHECK: "main" #{{[0-9]+}}
// CHECK: at Signals.main(Signals.java:
// CHECK: - locked {{.*}} (a java.lang.StringBuilder)
// CHECK: "Reference Handler" #{{[0-9]+}} daemon
// CHECK: hook ran

import java.nio.file.*;

public class Signals {
    static void send(String signal) throws Exception {
        new ProcessBuilder("sh", "-c", "kill -" + signal + " " + ProcessHandle.current().pid()).start().waitFor();
    }

    public static void main(String[] args) throws Exception {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook ran")));
        synchronized (new StringBuilder()) {
            send("QUIT");
            while (Files.size(Path.of(args[0])) == 0) Thread.sleep(10);
        }
        send("TERM");
        Thread.sleep(Long.MAX_VALUE);
    }
}
