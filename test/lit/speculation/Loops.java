// A range check moves ahead of its loop until that fails, and the poll moves to an outer loop so that LLVM vectorizes.
//
// RUN: %build
// RUN: %observe Loops | FileCheck %s
// RUN: %stats 'deoptimizations.total == 1'
// RUN: %stats 'deoptimizations.by_reason.predicate == 1'
//
// RUN: %observe -XX:-UseLoopPredicate Loops | FileCheck %s --check-prefix=OFF --implicit-check-not=loop_predicate
// RUN: %stats 'deoptimizations.total == 0'
// OFF: = phi
// OFF: bet in_range
// OFF: settled: 2 2
//
// RUN: %observe -XX:PrintLLVM=Loops::hotSum Loops | FileCheck %s --check-prefix=VECTOR
// VECTOR: add <{{[0-9]+}} x i32>
// RUN: %observe -XX:PrintLLVM=Loops::hotSum -XX:-UseSuperWord Loops \
// RUN:   | FileCheck %s --check-prefix=SCALAR --implicit-check-not='x i32>'
// SCALAR: define
// SCALAR: warm: 15
import java.util.Arrays;

public class Loops {
    // CHECK-LABEL: graph Loops::hotFind(
    // CHECK: bet loop_predicate
    // CHECK: = phi
    // CHECK-NOT: bet in_range
    // CHECK: warm: 2
    // CHECK-NEXT: deoptimize Loops::hotFind {{.*}}: predicate at
    // CHECK-NEXT: changed: 2
    // CHECK-NEXT: graph Loops::hotFind(
    // CHECK: = phi
    // CHECK: bet in_range
    // CHECK: settled: 2 2
    static int hotFind(int[] array, int count, int wanted) {
        for (int i = 0; i < count; i++) {
            if (array[i] == wanted) return i;
        }
        return -1;
    }

    // CHECK-LABEL: graph Loops::hotSum(
    // CHECK: 8192
    // CHECK: load_element
    // CHECK-NOT: poll
    // CHECK: jump
    // CHECK: poll
    // CHECK: warm: 15
    static int hotSum(int[] array) {
        int sum = 0;
        for (int i = 0; i < array.length; i++) {
            sum += array[i];
        }
        return sum;
    }

    public static void main(String[] args) {
        int[] array = {1, 2, 3, 4, 5};
        // The larger count fails the predicate, although the loop ends before it leaves the array.
        Phases.change(() -> hotFind(array, 5, 0) + hotFind(array, 5, 4), () -> hotFind(array, 100, 3));
        // LLVM leaves a loop scalar if its profile says that it is short.
        int[] large = Arrays.copyOf(array, 1000);
        Phases.warm(() -> hotSum(large));
    }
}
