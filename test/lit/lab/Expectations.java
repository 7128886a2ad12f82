// Each kind of expectation fails when the compiler stops doing what it says.
// RUN: %hunch test -m tier4 %s | grep -x '1 passed, 0 failed'
// RUN: %expect-exit 1 %hunch test -m tier4 --work %t %s -J-XX:-Inline -J-XX:-PruneBranches | FileCheck %s
// RUN: %expect-exit 1 %hunch test -m tier4 --work %t %s -J-Xint | FileCheck %s --check-prefix=COLD

// PLATFORM: bare
// EXPECT: Expectations::hot reaches tier 4
// COLD: 'Expectations::hot reaches tier 4', but it was never compiled at that tier
// EXPECT: Expectations::hot inlines Expectations::<init>
// CHECK: but it inlined nothing
// EXPECT: Expectations::hot keeps no allocation
// CHECK: but Expectations::hot kept 1
// COLD: keeps no allocation', but it never reached tier 4
// EXPECT: Expectations::hot bets on pruned_branch
// CHECK: 'Expectations::hot bets on pruned_branch', but it bet on
// EXPECT: Expectations::hot traps once for unstable_if
// CHECK: but it never trapped
// EXPECT: Expectations::hot traps 0 times for null_check
// EXPECT: Expectations::<init> never traps

// The sweep fails both guards, and invalidates the caller of the constructor.
// RUN: %hunch test -m sweep %s -J-XX:-Inline | FileCheck %s --check-prefix=SWEEP
// RUN: %hunch test -m sweep %s -J-XX:-Inline --sweep-each | FileCheck %s --check-prefix=SWEEP
// SWEEP: guards: [[N:[1-9]]] emitted, [[N]] reached, [[N]] failed with the right result (100.0%)
// SWEEP: calls: {{[0-9]+}} emitted, [[M:[1-9]]] reached, [[M]] invalidated with the right result (100.0%)
public class Expectations {
    final int value;

    Expectations(int value) {
        this.value = value;
    }

    static int hot(int i) {
        Expectations box = new Expectations(1000 / (i + 1));
        return i < 2000 ? box.value : -1;
    }

    public static void main(String[] args) {
        int sum = 0;
        for (int i = 0; i < 3000; i++) sum += hot(i);
        System.out.println(sum);
    }
}
