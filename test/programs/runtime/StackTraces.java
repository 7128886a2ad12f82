// Stack traces name every inlined frame with its line, whether the exception was thrown, implicit or only created.
// STATS(tier4): compilations.total >= 2
public class StackTraces {
    interface Step {
        int run(int kind, int[] array);
    }

    static class Leaf implements Step {
        Throwable created;

        @Override
        public int run(int kind, int[] array) {
            if (kind == 1) {
                throw new IllegalStateException("explicit");
            }
            if (kind == 2) {
                created = new Throwable("only created");
            }
            if (kind == 3) {
                System.arraycopy(array, 0, array, 1, 1);
            }
            return array[kind == 4 ? 1 : 0]
                    / (kind - 5);
        }
    }

    static class Wrapper {
        final int value;

        Wrapper(Step step, int kind) {
            value = step.run(kind, new int[] {50});
        }
    }

    static int descend(Step step, int kind, int depth) {
        if (depth > 0) {
            return descend(step, kind, depth - 1) + 1;
        }
        return new Wrapper(step, kind).value;
    }

    static Throwable attempt(Leaf leaf, int kind) {
        try {
            leaf.created = null;
            descend(leaf, kind, 2);
            return leaf.created;
        } catch (RuntimeException e) {
            return e;
        }
    }

    static void print(Throwable throwable) {
        System.out.println(throwable.getClass().getName());
        for (StackTraceElement frame : throwable.getStackTrace()) {
            System.out.println("  " + frame);
        }
    }

    public static void main(String[] args) {
        Leaf leaf = new Leaf();
        for (int i = 0; i < 15_000; i++) {
            attempt(leaf, 0);
        }
        // The first traces come from traps, and the last from code that was compiled to throw.
        for (int i = 0; i < 5000; i++) {
            Throwable throwable = attempt(leaf, 1 + i % 5);
            if (i < 5 || i >= 4995) {
                print(throwable);
            }
        }
        new RuntimeException("wrapped", attempt(leaf, 1)).printStackTrace(System.out);
        print(attempt(leaf, 1).fillInStackTrace());
        System.out.println(Thread.currentThread().getStackTrace()[1]);
        try {
            descend(leaf, 1, 1500);
        } catch (IllegalStateException e) {
            System.out.println("frames kept: " + e.getStackTrace().length);
        }
    }
}
