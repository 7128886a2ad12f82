// A branch or a case that was never taken is left out, and comes back once it has been taken.
//
// RUN: %build
// RUN: %observe Branches | FileCheck %s
// RUN: %stats 'deoptimizations.total == 2'
// RUN: %stats 'deoptimizations.by_reason.unstable_if == 2'
// RUN: %stats 'compilations.total == 4'
//
// RUN: %observe -XX:-PruneBranches Branches | FileCheck %s --check-prefix=OFF --implicit-check-not=' bet '
// RUN: %stats 'deoptimizations.total == 0'
// RUN: %stats 'compilations.total == 2'
// OFF: settled: 6 -15
// OFF: settled: 10 -51
//
// RUN: %observe -XX:DisableSpeculation=pruned_branch@Branches::hotIf:1 Branches \
// RUN:   | FileCheck %s --check-prefix=OFF --implicit-check-not='@Branches::hotIf'
// RUN: %stats 'deoptimizations.total == 1'
//
// RUN: %observe '-XX:DisablePass=*' -XX:DisablePass=!llvm:dse -XX:+LogPasses -XX:EventLog=%t/events Branches \
// RUN:   | FileCheck %s --check-prefix=OFF
// RUN: grep -o '"pass":.*"' %t/events | sort -u | FileCheck %s --check-prefix=PASSES --implicit-check-not=pass
// PASSES: "pass":"llvm:dse"
public class Branches {
    // CHECK-LABEL: graph Branches::hotIf(
    // CHECK: guard {{.*}}bet pruned_branch@Branches::hotIf:
    // CHECK-NOT: = mul
    // CHECK: warm: 6
    // CHECK-NEXT: deoptimize Branches::hotIf {{.*}}: unstable_if at {{.*}} frames=1 objects=0 locks=0
    // CHECK-NEXT: changed: -15
    // CHECK-NEXT: graph Branches::hotIf(
    // CHECK-NOT: bet pruned_branch
    // CHECK: branch
    // CHECK-NOT: bet pruned_branch
    // CHECK: = mul
    // CHECK-NOT: bet pruned_branch
    // CHECK: settled: 6 -15
    static int hotIf(int x) {
        return x < 0 ? x * 3 : x + 1;
    }

    // CHECK-LABEL: graph Branches::hotSwitch(
    // CHECK: trap {{.*}}bet pruned_branch@Branches::hotSwitch:
    // CHECK: warm: 10
    // CHECK-NEXT: deoptimize Branches::hotSwitch {{.*}}: unstable_if at {{.*}} frames=1 objects=0 locks=0
    // CHECK-NEXT: changed: -51
    // CHECK-NEXT: graph Branches::hotSwitch(
    // CHECK-NOT: bet pruned_branch
    // CHECK: = mul
    // CHECK-NOT: bet pruned_branch
    // CHECK: settled: 10 -51
    static int hotSwitch(int x) {
        return switch (x) {
            case 1, 2, 3 -> x + 9;
            default -> x * 3;
        };
    }

    public static void main(String[] args) {
        Phases.change(() -> hotIf(5), () -> hotIf(-5));
        Phases.change(() -> hotSwitch(2) + hotSwitch(3) - 14 + hotSwitch(1) - 9, () -> hotSwitch(-17));
    }
}
