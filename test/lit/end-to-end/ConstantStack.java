// A loop that enters by OSR and is forced to trap a million times runs in constant stack: if either transition left
// even 16 bytes behind, the 256 KB stack would overflow.
//
// RUN: rm -rf %t && %javac -d %t %s
// RUN: %hunch run -Xss256k -Xbatch -XX:BackEdgeThreshold=1000 -XX:FailGuardsEvery=1 -XX:StatsFile=%t/stats.json \
// RUN:   -XX:CompileCommand=quiet '-XX:CompileCommand=compileonly,ConstantStack::*' -cp %t ConstantStack | FileCheck %s
// RUN: %check-stats %t/stats.json 'compilations.osr >= 1' 'compilations.total <= 10' \
// RUN:   'deoptimizations.by_reason.forced >= 1_000_000'
// CHECK: 7500000
public class ConstantStack {
    static int[] table = {1, 2, 3, 4};

    public static void main(String[] args) {
        long sum = 0;
        for (int i = 0; i < 3_000_000; i++) {
            sum += table[i & 3];
        }
        System.out.println(sum);
    }
}
