// An exception that leaves main from inlined code is printed with its trace and its cause, and the status is 1.
// EXIT: 1
// STATS(tier4): deoptimizations.total >= 1
public class Uncaught {
    static int ratio(int i) {
        return 1_000_000 / (30_000 - i);
    }

    static int checkedRatio(int i) {
        try {
            return ratio(i);
        } catch (ArithmeticException e) {
            throw new IllegalStateException("step " + i, e);
        }
    }

    public static void main(String[] args) {
        long sum = 0;
        try {
            for (int i = 0; i < 40_000; i++) {
                sum += checkedRatio(i);
            }
        } finally {
            System.out.println(sum);
        }
    }
}
