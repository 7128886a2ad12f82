import java.util.concurrent.locks.LockSupport;

/** The Java side of neighbour.c and host.c. The first argument names a scenario. */
public class Neighbour {
    static native void onNativeThread(String method, boolean asDaemon);
    static native void guardOwnPage();
    static native int touchOwnPage();
    static native boolean reusesLocals();
    static native void popUnpushedFrame();
    static native void prepareForExit();
    static native void exitNatively(int status);
    static native void tick();

    int value = 1;

    static int sum(Neighbour[] pair) { return pair[0].value + pair[1].value; }

    /** Has a null check fail in compiled code. */
    static void failNullCheck() {
        Neighbour[] pair = {new Neighbour(), new Neighbour()};
        for (int i = 0; i < 50_000; i++) sum(pair);
        pair[1] = null;
        try {
            sum(pair);
        } catch (NullPointerException e) {
            System.out.println("caught NullPointerException");
        }
    }

    static void showDaemon() {
        System.out.println("daemon: " + Thread.currentThread().isDaemon() + ", its child: " + new Thread().isDaemon());
    }

    static void startEndlessThread() {
        new Thread(() -> { while (true) LockSupport.park(); }).start();
    }

    static void showLocals() { System.out.println("locals are reused: " + reusesLocals()); }

    static void callBack() { popUnpushedFrame(); }

    static void exit() { System.exit(5); }

    static void signalSelf(String name) throws Exception {
        new ProcessBuilder("sh", "-c", "kill -" + name + " " + ProcessHandle.current().pid()).start().waitFor();
        Thread.sleep(60_000);
    }

    /** The library's exit handler checks that this thread has been stopped. */
    static void startTicking() {
        Thread ticker = new Thread(() -> { while (true) tick(); });
        ticker.setDaemon(true);
        ticker.start();
    }

    public static void main(String[] args) throws Exception {
        System.loadLibrary("neighbour");
        switch (args[0]) {
            case "attach" -> {
                onNativeThread("showDaemon", true);
                onNativeThread("showDaemon", false);
                onNativeThread("startEndlessThread", true);
                onNativeThread("failNullCheck", false);
            }
            case "locals" -> showLocals();
            case "handler" -> {
                guardOwnPage();
                failNullCheck();
                System.out.println("own page: " + touchOwnPage());
            }
            case "masked" -> {
                Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("shutdown hook")));
                failNullCheck();
                signalSelf("TERM");
            }
            default -> {
                prepareForExit();
                if (!args[0].equals("native") && !args[0].equals("full")) startTicking();
                switch (args[0]) {
                    case "throw" -> throw new IllegalStateException();
                    case "exit" -> System.exit(3);
                    case "halt" -> Runtime.getRuntime().halt(4);
                    case "full" -> System.out.println(new long[1 << 30].length);
                    case "native" -> exitNatively(6);
                    case "signal" -> signalSelf("TERM");
                }
            }
        }
    }
}
