// PLATFORM: bare
/** Loops that do nothing are skipped, and those that only seem to are not. */
public class IdleLoops {
    static int effects;

    static int idle(int n) {
        int ticks = 0;
        for (int outer = 0; outer < n; outer++) {
            for (int inner = n; inner > 0; inner--) ticks++;
            for (int rest = 0; rest < ticks; rest++) {}
        }
        return n;
    }

    static int readsTheCounter(int n) {
        int i = 0;
        for (; i < n; i += 3) for (int inner = 0; inner < n; inner++) {}
        return i;
    }

    /** Only the state of the guard behind the loop needs the sum. */
    static int readsOnARarePath(int n) {
        int sum = 0;
        for (int i = 0; i < n; i++) sum += i;
        return n == 7 ? sum : 0;
    }

    static int mayThrow(int n) {
        try {
            for (int i = 0, unused; i < n; i++) unused = 1 / (i - 6);
            return 0;
        } catch (ArithmeticException e) {
            return 1;
        }
    }

    static int leavesEarly(int n) {
        for (int i = 0; i < n; i++) if (i * i == 9) return 1;
        return 0;
    }

    static void hasAnEffectInside(int n) {
        for (int outer = 0; outer < n; outer++) for (int inner = 0; inner < outer; inner++) effects++;
    }

    public static void main(String[] args) {
        int hash = 0;
        for (int i = 0; i < 6000; i++) {
            int n = i < 5000 ? i % 6 : i % 9;
            hasAnEffectInside(n);
            hash = hash * 31 + idle(n) + readsTheCounter(n) + readsOnARarePath(n) + mayThrow(n) + leavesEarly(n);
        }
        System.out.println(hash + " " + effects);
    }
}
