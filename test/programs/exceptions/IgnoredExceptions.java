// An exception that its handler never looks at need not be made. One that anything can see keeps its message.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
public class IgnoredExceptions {
    static final int[] NUMBERS = {5, 0, 7};

    static synchronized int read(int[] numbers, int i, Object box) {
        return 100 / numbers[i] + ((int[]) box).length;
    }

    static int ignores(int[] numbers, int i, Object box) {
        try {
            return read(numbers, i, box);
        } catch (ArithmeticException e) {
            return -1;
        } catch (IndexOutOfBoundsException e) {
            return e.getMessage().length() + i;
        } catch (NullPointerException | ClassCastException e) {
            return -2;
        }
    }

    static int passesOn(int i) {
        try {
            try {
                return NUMBERS[i];
            } finally {
                Trace.add(i);
            }
        } catch (RuntimeException e) {
            return i == 4 ? e.getMessage().length() : -3;
        }
    }

    public static void main(String[] args) {
        for (int i = 0; i < 4000; i++) {
            Trace.add(ignores(i % 7 == 0 ? null : NUMBERS, i % 4, i % 11 == 0 ? new long[1] : NUMBERS));
            Trace.add(passesOn(i % 5));
        }
        Trace.print("all");
    }
}
