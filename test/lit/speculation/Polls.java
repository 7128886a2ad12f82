// A loop polls in each iteration if one iteration may take long, and otherwise only between strips.
//
// RUN: %build
// RUN: %observe Polls | FileCheck %s
import java.util.Arrays;

public class Polls {
    // A strip-mined loop would compute the end of its strip with `math Min`.
    // CHECK-LABEL: graph Polls::hotFill
    // CHECK-NOT: math Min
    // CHECK: poll
    // CHECK: call_leaf
    // CHECK: warm:
    static int hotFill(int[] array, int n) {
        for (int i = 0; i < n; i++) Arrays.fill(array, i);
        return 0;
    }

    // Even a loop that is known to be short.
    // CHECK-LABEL: graph Polls::hotCopy
    // CHECK: poll
    // CHECK: {{copy_elements|call_leaf}}
    // CHECK: warm:
    static int hotCopy(int[] array) {
        for (int i = 0; i < 10; i++) System.arraycopy(array, 1, array, 0, array.length - 1);
        return 0;
    }

    // CHECK-LABEL: graph Polls::hotSearch
    // CHECK-NOT: math Min
    // CHECK: poll
    // CHECK: call_leaf
    // CHECK: warm:
    static int hotSearch(int[] left, int[] right, int n) {
        int equal = 0;
        for (int i = 0; i < n; i++) equal += Arrays.equals(left, right) ? 1 : 0;
        return equal;
    }

    // CHECK-LABEL: graph Polls::hotSum
    // CHECK: math Min
    // CHECK: warm:
    static int hotSum(int n) {
        double sum = 0;
        for (int i = 0; i < n; i++) sum += Math.sin(i);
        return (int) sum;
    }

    // The field is read again after each hint.
    // CHECK-LABEL: graph Polls::hotSpin
    // CHECK: poll
    // CHECK: load_field Polls.mayStop
    // CHECK: call_leaf {{.*}}onSpinWait
    static int hotSpin(Polls shared, int patience) {
        while (patience-- != 0 && !shared.mayStop) Thread.onSpinWait();
        return 0;
    }

    boolean mayStop;

    public static void main(String[] args) {
        int[] array = new int[16], other = new int[16];
        Polls shared = new Polls();
        Phases.warm(() -> hotFill(array, 10));
        Phases.warm(() -> hotCopy(array));
        Phases.warm(() -> hotSearch(array, other, 10));
        Phases.warm(() -> hotSum(10));
        Phases.warm(() -> hotSpin(shared, 10));
    }
}
