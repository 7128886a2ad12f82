// An exception from any depth of an inlined chain reaches the right handler, with that frame's locals as they were.
// STATS(tier4): deoptimizations.total >= 1
public class InlinedHandlers {
    static class Inner extends RuntimeException {}

    static class Middle extends RuntimeException {}

    static class Outer extends Middle {}

    static int finallies;

    static int thrower(int kind, int[] array) {
        switch (kind) {
            case 1: throw new Inner();
            case 2: throw new Middle();
            case 3: throw new Outer();
            case 4: return array[kind];
            case 5: return 1 / (kind - 5);
            case 6: throw null;
            case 7: throw new Error("unhandled");
            default: return array[0];
        }
    }

    static int inner(int kind, int[] array) {
        int progress = 1;
        try {
            progress = 2;
            progress += thrower(kind, array);
        } catch (Inner e) {
            return 100 + progress;
        } catch (ArithmeticException e) {
            return thrower(2, array);
        } finally {
            finallies++;
        }
        return progress;
    }

    static long middle(int kind, int[] array) {
        long progress = 10;
        try {
            progress += inner(0, array);
            progress += inner(kind, array);
        } catch (Outer e) {
            throw e;
        } catch (Middle | ArrayIndexOutOfBoundsException e) {
            return 2000 + progress;
        }
        return progress;
    }

    static double outer(int kind, int[] array) {
        double progress = 0.5;
        try {
            progress += 1;
            return progress + middle(kind, array);
        } catch (Middle e) {
            return 30_000 + progress;
        } catch (NullPointerException e) {
            return 40_000 + progress;
        }
    }

    static double attempt(int kind) {
        try {
            return outer(kind, new int[] {5});
        } catch (Error e) {
            return -e.getMessage().length();
        }
    }

    public static void main(String[] args) {
        // First each exception is a surprise to compiled code, and then all of them are common.
        for (int kind = 0; kind <= 7; kind++) {
            double sum = 0;
            for (int i = 0; i < 2500; i++) {
                sum += attempt(0);
            }
            System.out.println(kind + ": " + attempt(kind) + " " + sum + " " + finallies);
        }
        double sum = 0;
        for (int i = 0; i < 6000; i++) {
            sum += attempt(i & 7);
        }
        System.out.println(sum + " " + finallies);
    }
}
