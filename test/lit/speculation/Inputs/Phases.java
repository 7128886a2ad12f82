import java.util.function.Supplier;

/** Takes a method through compilation, a lost bet and recompilation, and prints its result after each. */
class Phases {
    /** Prints "warm: USUAL" once the method is compiled. */
    static void warm(Supplier<Object> usual) {
        for (int i = 0; i < 2000; i++) {
            outcome(usual);
        }
        System.out.println("warm: " + outcome(usual));
    }

    /** Goes on to print "changed: UNUSUAL" and, once it is compiled again, "settled: USUAL UNUSUAL". */
    static void change(Supplier<Object> usual, Supplier<Object> unusual) {
        warm(usual);
        System.out.println("changed: " + outcome(unusual));
        for (int i = 0; i < 1000; i++) {
            outcome(usual);
            outcome(unusual);
        }
        System.out.println("settled: " + outcome(usual) + " " + outcome(unusual));
    }

    private static Object outcome(Supplier<Object> call) {
        try {
            return call.get();
        } catch (RuntimeException e) {
            return e.getClass().getSimpleName();
        }
    }
}
