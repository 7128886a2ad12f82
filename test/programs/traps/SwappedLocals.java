// Locals that trade places in a loop are each restored to the value of the right iteration.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: SwappedLocals::hot traps for unstable_if
public class SwappedLocals {
    static long hot(int i) {
        int a = i, b = 1, c = -i;
        long x = i, y = ~i;
        for (int k = 0; k < 4; k++) {
            int t = a;
            a = b;
            b = c;
            c = t;
            long u = x;
            x = y;
            y = u + k;
            if (k + i / 3000 * (i % 4) > 3) Trace.add(a * 3 + b * 5 + c * 7 + x - y);
        }
        return a - b + c * x + y;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 4000; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
