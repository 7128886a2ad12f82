// An operand that was loaded from a local or a field keeps its value when that place changes before it is used.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: LoadedBeforeStore::hot reaches tier 4
public class LoadedBeforeStore {
    static int field;
    static final int[] CELL = new int[1];

    static int bump() {
        CELL[0] += 3;
        return ++field;
    }

    static long hot(int i) {
        int a = i;
        long b = i;
        Trace.add(a + (a = 5) * a + a++ * ++a);
        Trace.add(b - (b += 7) * (i % 2 == 0 ? b-- : (b = 1)) + b);
        Trace.add(field + bump() * field);
        return CELL[0] - bump() + CELL[0] + a + b;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 1500; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
