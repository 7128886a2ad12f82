// The VM ends cleanly, in each of three ways, while its compiler is at work and more methods wait for it.
// RUN: rm -rf %t && %javac -d %t %s
// DEFINE: %{run} = %hunch run -XX:CompileThreshold=2 -XX:PolishThreshold=0 -XX:StatsFile=%t/stats.json -cp %t ExitWhileCompiling
// RUN: %{run} return 2>&1 | FileCheck %s --implicit-check-not={{.}}
// RUN: %check-stats %t/stats.json 'compilations.total >= 1'
// RUN: %expect-exit 3 %{run} exit 2>&1 | FileCheck %s --implicit-check-not={{.}}
// RUN: %expect-exit 4 %{run} halt 2>&1 | FileCheck %s --implicit-check-not={{.}}
// CHECK: the compiler is still busy

import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;

public class ExitWhileCompiling {
    public static void main(String[] args) throws Exception {
        // At this threshold, starting the library and formatting a string queue hundreds of methods.
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        for (int i = 0; i < 5; i++) String.format("%d %s %.2f", i, args[0], i / 3.0);

        // Each draft that runs again is queued for LLVM. Compilations go on finishing meanwhile, so there is a backlog.
        for (int i = 0; i < 3; i++) {
            long before = compiler.getTotalCompilationTime();
            while (compiler.getTotalCompilationTime() == before) String.format("%d %s %.2f", i, args[0], i / 3.0);
        }
        System.out.println("the compiler is still busy");
        if (args[0].equals("exit")) System.exit(3);
        if (args[0].equals("halt")) Runtime.getRuntime().halt(4);
    }
}
