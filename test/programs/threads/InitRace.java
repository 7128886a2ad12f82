// A thread waits for another's initializer, and then sees its result or its failure.
public class InitRace extends Thread {
    static volatile int entered;
    static volatile int waiting;

    static int stall(int stage) {
        entered = stage;
        while (waiting != stage) Thread.yield();
        try {
            Thread.sleep(20);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
        System.gc();
        return stage;
    }

    static class Slow { static int value = stall(1) + 41; }
    static class Broken { static int value = 1 / (stall(2) - 2); }

    InitRace() { super("initializer"); }

    public void run() {
        int value = Slow.value;
        try {
            value = Broken.value;
        } catch (ExceptionInInitializerError e) {
            first = e;
        }
    }

    Throwable first;

    static void arriveAt(int stage) {
        while (entered != stage) Thread.yield();
        waiting = stage;
    }

    public static void main(String[] args) throws InterruptedException {
        InitRace other = new InitRace();
        other.start();
        arriveAt(1);
        Thread.currentThread().interrupt();
        System.out.println(Slow.value + ", still interrupted: " + Thread.interrupted());
        arriveAt(2);
        try {
            System.out.println(Broken.value);
        } catch (NoClassDefFoundError e) {
            System.out.println(e + " <- " + e.getCause() + " at " + e.getCause().getStackTrace()[0]);
        }
        other.join();
        System.out.println(other.first + " <- " + other.first.getCause());
    }
}
