// Which calls replace their frame, as stack traces show it. Every tier must agree.
import hunch.Speculation.TailCalls;
import java.lang.invoke.MethodHandles;

public class TailCallFrames {
    static final class Thrown extends RuntimeException {}

    static boolean isLast;

    static int leaf() {
        if (isLast) throw new Thrown();
        return 1;
    }

    static void voidLeaf() { leaf(); }

    @TailCalls static int direct() { return leaf(); }

    @TailCalls static int chained() { return direct(); }

    @TailCalls static int eitherArm(int i) { return i % 2 == 0 ? direct() : chained(); }

    @TailCalls static void endsInCall() { voidLeaf(); }

    @TailCalls static int addsAfter() { return chained() + 1; }

    @TailCalls static long widensAfter() { return leaf(); }

    @TailCalls static synchronized int locks() { return leaf(); }

    @TailCalls static int inBlock() {
        synchronized (TailCallFrames.class) {
            return leaf();
        }
    }

    @TailCalls static int inTry() {
        try {
            return chained();
        } catch (IllegalStateException e) {
            return 0;
        }
    }

    @TailCalls static int inHandler() {
        try {
            return chained();
        } catch (Thrown e) {
            return direct();
        }
    }

    static int unmarked() { return direct(); }

    @TailCalls static void toIntrinsic(int[] array) { System.arraycopy(array, 0, array, 1, isLast ? 2 : 1); }

    @TailCalls static Object toCallerSensitive() { return MethodHandles.lookup(); }

    static class Elsewhere {
        static String callerOfLookup() { return ((MethodHandles.Lookup) toCallerSensitive()).lookupClass().getName(); }
    }

    static void call(int which, int i) {
        switch (which) {
            case 0 -> direct();
            case 1 -> chained();
            case 2 -> eitherArm(i);
            case 3 -> endsInCall();
            case 4 -> addsAfter();
            case 5 -> widensAfter();
            case 6 -> locks();
            case 7 -> inBlock();
            case 8 -> inTry();
            case 9 -> inHandler();
            case 10 -> unmarked();
            default -> toIntrinsic(new int[2]);
        }
    }

    public static void main(String[] args) {
        String caller = "";
        for (int i = 0; i < 24_000; i++) {
            isLast = i >= 23_988 || (i >= 12_000 && i % 100 < 12);
            try {
                call(i % 12, i / 12);
            } catch (Thrown | IndexOutOfBoundsException e) {
                if (i < 23_988) continue;
                for (StackTraceElement frame : e.getStackTrace()) System.out.print(frame.getMethodName() + " ");
                System.out.println(i % 12);
            }
            if (i % 8 == 0) caller = Elsewhere.callerOfLookup();
        }
        System.out.println(caller);
    }
}
