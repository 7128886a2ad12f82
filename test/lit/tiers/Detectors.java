// RUN: %build
//
// Counters compile every path that has ever run, so the early case needs no trap when it comes back.
// RUN: %watch Detectors 100000 | FileCheck %s
// RUN: %stats 'compilations.by_tier.4 == 1' 'deoptimizations.total == 0'
// CHECK: late 7000
//
// A trace holds only the path that was recorded. Its exit is counted, and then the new path joins it.
// RUN: %watch -XX:HotSpotDetection=traces -XX:TraceExitThreshold=9 Detectors 100000 | FileCheck %s
// RUN: %stats 'compilations.by_tier.4 == 2' 'deoptimizations.by_reason.unstable_if == 9' 'deoptimizations.total == 9'
//
// Samples alone get a method through the tiers, when no counter could.
// RUN: %watch -XX:HotSpotDetection=sampling -XX:SamplingIntervalMicros=100 -XX:CompileThresholdScaling=1000000000 \
// RUN:   Detectors 100000000 | FileCheck %s
// RUN: %stats 'compilations.by_tier.3 >= 1' 'compilations.by_tier.4 >= 1'
public class Detectors {
    static int hotChoice(int x) { return x < 0 ? 7 : x % 5; }

    public static void main(String[] args) {
        int sum = 0;
        for (int i = 0; i < 100; i++) sum += hotChoice(-1);
        for (int i = Integer.parseInt(args[0]); i > 0; i--) sum += hotChoice(i);
        for (int i = 0; i < 20_000; i++) sum += hotChoice(-1);
        sum = 0;
        for (int i = 0; i < 1000; i++) sum += hotChoice(-1);
        System.out.println("late " + sum);
    }
}
