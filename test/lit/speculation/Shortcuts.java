// What the optimizer does in place of a call into the runtime, and the loops that lose their polls.
//
// RUN: %build
// RUN: %observe Shortcuts | FileCheck %s
public class Shortcuts {
    // CHECK-LABEL: graph Shortcuts::hotCopy(
    // CHECK: copy_elements int
    // CHECK-LABEL: copied: 1 1 2
    static void hotCopy(int[] values, int count) {
        System.arraycopy(values, 0, values, 1, count);
    }

    // CHECK: graph Shortcuts::hotIgnore(
    // CHECK: graph Shortcuts::hotIgnore(
    // CHECK-NOT: {{call_runtime|new_young}}
    // CHECK-LABEL: ignored: -1
    static int hotIgnore(int divisor) {
        try {
            return 10 / divisor;
        } catch (ArithmeticException e) {
            return -1;
        }
    }

    // CHECK: graph Shortcuts::hotNest(
    // CHECK-NOT: poll
    // CHECK-LABEL: nest: 9
    static int hotNest(int x) {
        int sum = 0;
        for (int i = 0; i < 3; i++)
            for (int j = 0; j < 3; j++) sum += x;
        return sum;
    }

    // The counter is a long, and the loop has never run to its limit.
    // CHECK: graph Shortcuts::hotSearch(
    // CHECK: add {{.*}}8192L
    // CHECK: found: 3
    // CHECK: deoptimize Shortcuts::hotSearch {{.*}}unstable_if
    // CHECK: missed: -1
    static long hotSearch(long last, long square) {
        for (long i = 0; i <= last; i++)
            if (i * i == square) return i;
        return -1;
    }

    public static void main(String[] args) {
        int[] values = {1, 2, 3};
        for (int i = 0; i < 2000; i++) hotCopy(values = new int[] {1, 2, 3}, 2);
        System.out.println("copied: " + values[0] + " " + values[1] + " " + values[2]);
        for (int i = 0; i < 4000; i++) hotIgnore(i < 2000 ? 1 : i % 2);
        System.out.println("ignored: " + hotIgnore(0));
        for (int i = 0; i < 2000; i++) hotNest(i);
        System.out.println("nest: " + hotNest(1));
        for (int i = 0; i < 2000; i++) hotSearch(5, 9);
        System.out.println("found: " + hotSearch(5, 9));
        System.out.println("missed: " + hotSearch(5, 10));
    }
}
