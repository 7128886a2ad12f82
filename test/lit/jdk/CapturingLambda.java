// A lambda that captures a value and is called on the spot is no allocation, until a trap needs it.
// Three million of them are 48 MB.
//
// RUN: rm -rf %t && %javac -d %t %s
// RUN: %hunch run -Xbatch -XX:+VerifyIR '-XX:CompileCommand=compileonly,CapturingLambda::*' \
// RUN:   -XX:StatsFile=%t/stats.json -cp %t CapturingLambda | FileCheck %s
// RUN: %check-stats %t/stats.json 'heap.bytes_allocated < 12_000_000' 'deoptimizations.objects_rebuilt >= 1'
// CHECK: 4500001500000
// CHECK-NEXT: 4

import java.util.function.IntUnaryOperator;

public class CapturingLambda {
    static int apply(int offset, int value) {
        IntUnaryOperator shift = x -> x + offset;
        if (value < 0) {
            return shift.applyAsInt(-value);
        }
        return shift.applyAsInt(value);
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int i = 0; i < 3_000_000; i++) {
            sum += apply(i, 1);
        }
        System.out.println(sum);
        System.out.println(apply(1, -3));
    }
}
