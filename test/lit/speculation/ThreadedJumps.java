// RUN: %build && %observe ThreadedJumps | FileCheck %s
public class ThreadedJumps {
    static boolean isBefore(int a, int b) { return a < b; }

    // The loop is a counted one, so its range check is hoisted.
    // CHECK-LABEL: graph ThreadedJumps::hotSum(
    // CHECK: guard {{.*}}loop_predicate
    // CHECK-NOT: in_range
    // CHECK: warm: 6
    static int hotSum(int[] values, int count) {
        int sum = 0;
        for (int i = 0; isBefore(i, count); i++) sum += values[i];
        return sum;
    }

    public static void main(String[] args) {
        int[] values = {1, 2, 3};
        Phases.warm(() -> hotSum(values, 3));
    }
}
