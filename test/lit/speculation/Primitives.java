// Each primitive makes its bet under its label, and losing it gives the result that any JVM gives.
//
// RUN: %build -cp %speculation-jar
// RUN: %java -cp %t:%speculation-jar Primitives > %t/expected
// RUN: %observe -cp %t:%speculation-jar -XX:EventLog=%t/log Primitives > %t/out 2> %t/errors
// RUN: FileCheck %s < %t/out
// RUN: grep -E '^(warm|changed|settled|sum):' %t/out | diff %t/expected -
// RUN: %hunch run -Xbatch -XX:CompileThreshold=1000 -XX:FailGuardsEvery=13 -XX:CollectEvery=500 \
// RUN:   '-XX:CompileCommand=compileonly,Primitives*::*' -cp %t:%speculation-jar Primitives | diff %t/expected -
//
// RUN: count 1 < %t/errors
// RUN: FileCheck %s --check-prefix=WARNING < %t/errors
// WARNING: warning: Primitives.java:{{[0-9]+}}: 'fickle' keeps changing{{.*}} Seen: {{.*}}"v3", "v4"
// RUN: FileCheck %s --check-prefix=LOG < %t/log
// LOG-DAG: "kind":"stable_field"{{.*}}"label":"table"
// LOG-DAG: "kind":"pure_call"{{.*}}"label":"square"
// LOG-DAG: "event":"invalidate"{{.*}}"label":"no tracing"
// LOG-DAG: "event":"generic"{{.*}}"label":"fickle"
// LOG-DAG: "reason":"forced"{{.*}}"label":"helper"
import hunch.Speculation;

public class Primitives {
    static final Speculation.Assumption QUIET = new Speculation.Assumption("no tracing");
    @Speculation.Stable("table")
    static int[] table = {0, 70};

    // CHECK-LABEL: graph Primitives::hotSpeculate(
    // CHECK: guard {{.*}} bet speculate@
    // CHECK-NEXT: return 1
    // CHECK: deoptimize {{.*}}: speculate at {{.*}} label="flag is set"
    // CHECK-NOT: bet speculate@
    // CHECK: settled: 1 2
    static int hotSpeculate(boolean flag) {
        return Speculation.speculate(flag, "flag is set") ? 1 : 2;
    }

    @Speculation.Pure("square")
    @Speculation.DontInline
    static long square(int x) {
        return (long) x * x;
    }

    // What follows a promotion is compiled for each value.
    // CHECK-LABEL: graph Primitives::hotPromote(
    // CHECK: guard {{.*}} bet promoted_value@
    // CHECK-NEXT: return 49L
    // CHECK: deoptimize {{.*}}: promotion at {{.*}} label="side"
    // CHECK-NOT: invoke
    // CHECK: settled: 49 81
    static long hotPromote(int side) {
        return square(Speculation.promote(side, "side"));
    }

    // CHECK-LABEL: graph Primitives::hotZero(
    // CHECK: warm: Infinity
    // CHECK-NEXT: deoptimize {{.*}}: promotion at
    // CHECK-NEXT: changed: -Infinity
    static double hotZero(double zero) {
        return 1 / Speculation.promote(zero, "zero");
    }

    // CHECK-LABEL: graph Primitives::hotClass(
    // CHECK: guard {{.*}} bet promoted_class@
    // CHECK: deoptimize {{.*}}: promotion at {{.*}} label="operand"
    // CHECK: settled: true false
    static boolean hotClass(Object operand) {
        return Speculation.promoteClass(operand, "operand") instanceof CharSequence;
    }

    // CHECK-LABEL: graph Primitives::hotAssume(
    // CHECK-NEXT: b0:
    // CHECK-NEXT: return 70
    // CHECK: changed: -1
    static int hotAssume() {
        return QUIET.isValid() ? table[1] : -1;
    }

    @Speculation.ForceInline("helper")
    static long checked(long a, int b) {
        return Speculation.addExact(Speculation.multiplyExact(a, b, "product"), Speculation.subtractExact(0, b, "negation"), "sum");
    }

    // CHECK-LABEL: graph Primitives::hotChecked(
    // CHECK-COUNT-3: bet no_overflow@
    // CHECK: deoptimize {{.*}}: overflow at {{.*}} label="negation"
    // CHECK: settled: 15 ArithmeticException
    static long hotChecked(long a, int b) {
        return checked(a, b);
    }

    // CHECK-COUNT-4: promotion at {{.*}} label="fickle"
    // CHECK-NOT: label="fickle"
    // CHECK: sum:
    static int hotFickle(String text) {
        return Speculation.promote(text, "fickle").charAt(1);
    }

    static int invalidateAndRead() {
        QUIET.invalidate();
        return hotAssume();
    }

    public static void main(String[] args) {
        Phases.change(() -> hotSpeculate(true), () -> hotSpeculate(false));
        Phases.change(() -> hotPromote(7), () -> hotPromote(9));
        Phases.change(() -> hotZero(0.0), () -> hotZero(-0.0));
        Phases.change(() -> hotClass("text"), () -> hotClass(null));
        Phases.change(() -> hotAssume(), () -> invalidateAndRead());
        Phases.change(() -> hotChecked(4, 5), () -> hotChecked(1, Integer.MIN_VALUE));
        int sum = 0;
        for (int round = 0; round < 9; round++) {
            String text = "v" + round;
            for (int i = 0; i < 2000; i++) sum += hotFickle(text);
            for (long a : new long[] {Long.MIN_VALUE, Long.MAX_VALUE, -1, 1L << 62}) {
                try {
                    sum += Long.hashCode(hotChecked(a, round - 4));
                } catch (ArithmeticException overflow) {
                    sum += 1000;
                }
            }
        }
        System.out.println("sum: " + sum);
    }
}
