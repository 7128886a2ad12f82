// Loading an overriding class invalidates code that called the method directly, even under frames that wait in it.
// Each family of classes is first named by Class.forName, so that no verifier loads the subclass early.
// STATS(tier4): deoptimizations.invalidations >= 1
public class LateOverride {
    static class Idle {
        int value() {
            return 1;
        }
    }

    static class IdleChild extends Idle {
        static {
            idle = new IdleChild();
        }

        @Override
        int value() {
            return 1000;
        }
    }

    static class Waiting {
        long value() {
            return 1;
        }
    }

    static class WaitingChild extends Waiting {
        static {
            waiting = new WaitingChild();
        }

        @Override
        long value() {
            return 1L << 40;
        }
    }

    static class Throwing {
        int value() {
            return 1;
        }
    }

    static class ThrowingChild extends Throwing {
        static {
            throwing = new ThrowingChild();
        }

        @Override
        int value() {
            return 77;
        }
    }

    static Idle idle = new Idle();
    static Waiting waiting = new Waiting();
    static Throwing throwing = new Throwing();

    static int callIdle() {
        return idle.value();
    }

    // Loading an already loaded class keeps this path hot, so no pruned branch hides the invalidation.
    static double load(String name) throws ClassNotFoundException {
        return Class.forName(name).getName().length() / 2.0;
    }

    static double recurse(int depth, String name) throws ClassNotFoundException {
        long before = waiting.value();
        double below = depth == 0 ? load(name) : recurse(depth - 1, name);
        return before + below + waiting.value();
    }

    static void loadAndThrow(String name, RuntimeException exception) throws ClassNotFoundException {
        load(name);
        throw exception;
    }

    static int catching(String name, RuntimeException exception) throws ClassNotFoundException {
        int before = throwing.value();
        try {
            loadAndThrow(name, exception);
            return -1;
        } catch (IllegalStateException e) {
            return before * 1000 + throwing.value();
        }
    }

    public static void main(String[] args) throws ClassNotFoundException {
        RuntimeException exception = new IllegalStateException();
        double sum = 0;
        for (int i = 0; i < 12_000; i++) {
            sum += callIdle() + recurse(i & 3, "LateOverride") + catching("LateOverride", exception);
        }
        System.out.println(sum);
        load("LateOverride$IdleChild");
        System.out.println(callIdle());
        System.out.println(recurse(5, "LateOverride$WaitingChild"));
        System.out.println(catching("LateOverride$ThrowingChild", exception));
        for (int i = 0; i < 3000; i++) {
            sum += callIdle() + recurse(i & 3, "LateOverride") + catching("LateOverride", exception);
        }
        System.out.println(sum);
    }
}
