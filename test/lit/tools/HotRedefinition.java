// A hot method is redefined again and again while eight threads run code that has inlined it.
//
// RUN: %build-with-agent
// RUN: %hunch run %agent -Xbatch -XX:+PrintCompilation -XX:+PrintInlining -cp %t HotRedefinition \
// RUN:   | FileCheck %s --check-prefixes=COMPILED,CHECK
// RUN: %hunch run %agent -cp %t HotRedefinition | FileCheck %s
// RUN: %hunch run %agent -XX:TieredStopAtLevel=1 -cp %t HotRedefinition | FileCheck %s
// RUN: %hunch run %agent -Xbatch -XX:-TieredCompilation -XX:FailGuardsEvery=5000 -XX:+VerifyIR -XX:+StressUnloading \
// RUN:   -XX:CollectEvery=2000 -XX:+VerifyHeap -cp %t HotRedefinition | FileCheck %s
//
// COMPILED: {{ 4 +}}HotRedefinition::work
// COMPILED: Target::version {{.*}}inline
// COMPILED: {{ 4 +}}HotRedefinition::work {{.*}}a class was redefined
// CHECK: stale results: 0
// CHECK: last seen: [8, 8, 8, 8, 8, 8, 8, 8]
import java.util.Arrays;
import java.util.concurrent.atomic.*;

public class HotRedefinition {
    interface Versioned { int version(); }

    static class Target implements Versioned {
        static int fixed() { return "version=0".charAt(8) - '0'; }
        public int version() { return Math.min(fixed(), "version=0".charAt(8) - '0'); }
    }

    static final Versioned TARGET = new Target();
    static final AtomicInteger STALE = new AtomicInteger();
    static final AtomicIntegerArray ROUNDS = new AtomicIntegerArray(8);
    static volatile int published;
    static volatile boolean isOver;

    static int work(int index) {
        for (int calls = 1; ; calls++) {
            boolean isLast = isOver;
            int least = published;
            int seen = TARGET.version();
            if (seen < least) STALE.incrementAndGet();
            if (calls % 20_000 == 0) ROUNDS.incrementAndGet(index);
            if (isLast) return seen;
        }
    }

    public static void main(String[] args) throws Exception {
        int[] last = new int[8];
        Thread[] threads = new Thread[last.length];
        for (int t = 0; t < threads.length; t++) {
            int index = t;
            threads[t] = new Thread(() -> last[index] = work(index));
            threads[t].start();
        }
        for (int version = 1; version <= 8; version++) {
            for (int t = 0; t < threads.length; t++)
                for (int goal = ROUNDS.get(t) + 5; ROUNDS.get(t) < goal; ) Thread.sleep(1);
            Agent.redefine(Target.class, "version=0", "version=" + version);
            published = version;
        }
        isOver = true;
        for (Thread thread : threads) thread.join();
        System.out.println("stale results: " + STALE);
        System.out.println("last seen: " + Arrays.toString(last));
    }
}
