// The exceptions that the VM itself throws are worded as HotSpot words them, from compiled code too.
// STATS(tier4): deoptimizations.total >= 1
public class ExceptionMessages {
    static final int KINDS = 13;

    static int provoke(int kind, int n, Object text, Object[] strings) {
        int[] ints = new int[3];
        switch (kind) {
            case 0: return ints[n + 3];
            case 1: return ints[-n] = 1;
            case 2: return (int) (5L % (n - 1));
            case 3: return new byte[-n].length;
            case 4: return (Integer) text;
            case 5: return ((ExceptionMessages) text).hashCode();
            case 6: return ((int[][]) strings).length;
            case 7: strings[0] = ints; break;
            case 8: System.arraycopy(ints, n, ints, 0, 3); break;
            case 9: System.arraycopy(strings, 0, strings, -n, 1); break;
            case 10: System.arraycopy(ints, 0, new long[3], 0, n); break;
            case 11: System.arraycopy(text, 0, ints, 0, n); break;
            case 12: text.notify(); break;
            default: return ints[n];
        }
        return 0;
    }

    public static void main(String[] args) {
        Object[] strings = new String[1];
        for (int i = 0; i < 15_000; i++) {
            provoke(-1, 1, "text", strings);
        }
        int passes = 200;
        for (int i = 0; i < passes * KINDS; i++) {
            try {
                provoke(i % KINDS, 1, "text", strings);
                System.out.println("nothing thrown for " + i % KINDS);
            } catch (RuntimeException e) {
                if (i < KINDS || i >= (passes - 1) * KINDS) {
                    System.out.println(e);
                }
            }
        }
    }
}
