// A box that was removed comes back as the shared one if its value has one, and as one new object if it has none.
// SOURCES: ../Inputs/Trace.java
// EXPECT: BoxIdentity::sum keeps no allocation
public class BoxIdentity {
    static Object kept;
    static Object keptAgain;

    static long sum(int i) {
        Long total = 0L;
        for (int k = 0; k < 3; k++) total += i;
        return total;
    }

    static int keep(int value, boolean escapes) {
        Integer number = value;
        Long wide = (long) value;
        Character letter = (char) value;
        Short narrow = (short) value;
        if (escapes) {
            kept = number;
            keptAgain = number;
            Trace.add(wide == Long.valueOf(value));
            Trace.add(letter == Character.valueOf((char) value));
            Trace.add(narrow == Short.valueOf((short) value));
        }
        return number + wide.intValue() + letter + narrow;
    }

    static boolean same(int a, int b) {
        Integer left = a;
        Integer right = b;
        return left == right;
    }

    static boolean chosen(int i, Integer given) {
        Integer box = (i & 1) == 0 ? Integer.valueOf(i - 1000) : given;
        return box == given;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 2000; i++) Trace.add(sum(i - 1000) + keep(i - 1000, false));
        for (int round = 0; round < 3; round++) {
            for (int value = -300; value < 300; value++) {
                Trace.add(keep(value, value % 5 == 0));
                Trace.add(kept == keptAgain);
                Trace.add(kept == Integer.valueOf(value));
            }
        }
        Trace.print("kept");
        for (int i = 0; i < 3000; i++) {
            Trace.add(same(i % 400 - 200, i % 400 - 200));
            Trace.add(chosen(i % 1200, i % 1200 - 1000));
        }
        Trace.print("compared");
    }
}
