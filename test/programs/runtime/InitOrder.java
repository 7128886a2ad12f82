// A class is initialized at its first active use and no sooner, though the method that uses it is already compiled.
// STATS(tier4): deoptimizations.total >= 1
public class InitOrder {
    static int say(String text) {
        System.out.println("  initializing " + text);
        return text.length();
    }

    interface Plain {
        int VALUE = say("Plain");
    }

    interface WithDefault {
        int VALUE = say("WithDefault");

        default void method() {}
    }

    static class Parent {
        static int inherited = say("Parent");
    }

    static class Child extends Parent implements Plain, WithDefault {
        static final int CONSTANT = 5;
        static int own = say("Child");
    }

    static class Written {
        static int value = say("Written");
    }

    static class Called {
        static {
            say("Called");
        }

        static int method() {
            return 3;
        }
    }

    static class Ping {
        static int value = Pong.value + say("Ping");
    }

    static class Pong {
        static int value = Ping.value + say("Pong");
    }

    // Its loop gets hot, and is compiled, while the final field still holds zero.
    static class Busy {
        static final int EARLY = spin();
        static final int LATE = say("Busy");

        static int late() {
            return LATE;
        }

        static int spin() {
            int sum = 0;
            for (int i = 0; i < 20_000; i++) {
                sum += late() + 1;
            }
            return sum;
        }
    }

    static int use(int kind, Object object) {
        return switch (kind) {
            case 1 -> Child.CONSTANT + new Child[1].length + (object instanceof Child ? 1 : 0);
            case 2 -> Child.class.getName().length();
            case 3 -> Child.inherited;
            case 4 -> new Child() == object ? 0 : 1;
            case 5 -> Plain.VALUE;
            case 6 -> (Written.value = 60) + Written.value;
            case 7 -> Called.method();
            case 8 -> Ping.value * 100 + Pong.value;
            case 9 -> Busy.EARLY + Busy.late() + Busy.spin();
            default -> 0;
        };
    }

    public static void main(String[] args) {
        for (int kind = 1; kind <= 9; kind++) {
            int sum = 0;
            for (int i = 0; i < 2500; i++) {
                sum += use(i % kind, args);
            }
            System.out.println("use " + kind + " after " + sum);
            System.out.println("  gives " + use(kind, args));
        }
    }
}
