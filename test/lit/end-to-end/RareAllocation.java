// Each loop runs ten million times. What it allocates beyond the 2 MB or so of starting and warming up is counted.
//
// RUN: rm -rf %t && %javac -d %t %s
// DEFINE: %{run} = %hunch run -Xbatch -XX:+VerifyIR -XX:StatsFile=%t/stats.json -cp %t
// DEFINE: %{stats} = %check-stats %t/stats.json
//
// An object of 24 bytes escapes once in 1,000 iterations, and is used after that branch has rejoined.
// RUN: %{run} RareAllocation escape | FileCheck %s --check-prefix=ESCAPE
// RUN: %{stats} 'heap.bytes_allocated < 4_000_000' 'deoptimizations.total <= 3'
// RUN: %{run} -XX:-PartialEscapeAnalysis RareAllocation escape | FileCheck %s --check-prefix=ESCAPE
// RUN: %{stats} 'heap.bytes_allocated > 240_000_000'
// ESCAPE: 49995000000
//
// RUN: %{run} RareAllocation boxes | FileCheck %s --check-prefix=BOXES
// RUN: %{stats} 'heap.bytes_allocated < 6_000_000'
// RUN: %{run} -XX:-EliminateAutoBox RareAllocation boxes | FileCheck %s --check-prefix=BOXES
// RUN: %{stats} 'heap.bytes_allocated > 100_000_000'
// BOXES: 149985000000
//
// RUN: %{run} RareAllocation lock | FileCheck %s --check-prefix=LOCK
// RUN: %{stats} 'heap.bytes_allocated < 4_000_000'
// LOCK: 49995000000
import java.util.ArrayList;
import java.util.List;

public class RareAllocation {
    static final int ITERATIONS = 10_000;

    static class Pair {
        long first;
        long second;
    }

    static Pair kept;

    static long escape() {
        long sum = 0;
        for (int i = 0; i < ITERATIONS; i++) {
            Pair pair = new Pair();
            pair.first = i;
            if (i % 1000 == 0) kept = pair;
            sum += pair.first + pair.second;
        }
        return sum;
    }

    static long boxes(List<Long> list) {
        Long sum = 0L;
        for (Long each : list) sum += each * 3;
        return sum;
    }

    static long lock() {
        long sum = 0;
        for (int i = 0; i < ITERATIONS; i++) {
            Pair pair = new Pair();
            synchronized (pair) {
                pair.first = i;
                sum += pair.first;
            }
        }
        return sum;
    }

    public static void main(String[] args) {
        List<Long> list = new ArrayList<>();
        for (long i = 0; i < ITERATIONS; i++) list.add(i);
        long total = 0;
        for (int round = 0; round < 1000; round++) {
            total += args[0].equals("escape") ? escape() : args[0].equals("boxes") ? boxes(list) : lock();
        }
        System.out.println(total);
    }
}
