// Code that is compiled while its class is being initialized does not take the unset constants for final.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: HotDuringInit::hot reaches tier 4
public class HotDuringInit {
    static class Table {
        static final int EARLY = warm();
        static final int LATE = Trace.note(42);
        static final int[] ARRAY = {7};
    }

    static int warm() {
        int sum = 0;
        for (int i = 0; i < 2000; i++) sum += hot(i);
        return sum;
    }

    static int hot(int i) {
        return Table.LATE + (Table.ARRAY == null ? i : Table.ARRAY[0]);
    }

    public static void main(String[] args) {
        Trace.add(Table.EARLY);
        for (int i = 0; i < 500; i++) Trace.add(hot(i));
        Trace.print("constants");
    }
}
