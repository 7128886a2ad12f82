// A class whose initializer failed stays unusable, even through code that was compiled while the initializer ran.
// STATS(tier4): compilations.total >= 2
public class InitFailure {
    static class Broken {
        static int value = 1;

        static {
            int sum = 0;
            for (int i = 0; i < 45_000; i++) {
                sum += use(i % 3);
            }
            if (sum > 0) {
                throw new IllegalStateException("after " + sum);
            }
        }

        static int method() {
            return 2;
        }
    }

    static class Heir extends Broken {
        static int own = 4;
    }

    static class Fatal {
        static int value = fail();

        static int fail() {
            throw new AssertionError("an Error is not wrapped");
        }
    }

    static int use(int kind) {
        return switch (kind) {
            case 0 -> Broken.value;
            case 1 -> Broken.method();
            case 2 -> new Broken() == null ? 0 : 3;
            case 3 -> Heir.own;
            default -> Fatal.value;
        };
    }

    public static void main(String[] args) {
        int failures = 0;
        for (int i = 0; i < 1500; i++) {
            try {
                System.out.println("no error, but " + use(i % 5));
            } catch (Error e) {
                failures++;
                if (i < 10 || i >= 1495) {
                    System.out.println(e + (e instanceof ExceptionInInitializerError ? " from " + e.getCause() : ""));
                }
            }
        }
        System.out.println(failures);
    }
}
