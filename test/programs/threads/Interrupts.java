// Each way of blocking shows its state, and answers an interrupt as the library specifies.
import java.util.concurrent.locks.LockSupport;

public class Interrupts {
    static final Object lock = new Object();
    static final String[] WAYS = {"sleep", "wait", "timed wait", "park", "timed park", "join"};
    static final Thread main = Thread.currentThread();

    static String block(String way) {
        try {
            switch (way) {
                case "sleep": Thread.sleep(Long.MAX_VALUE); break;
                case "wait": synchronized (lock) { lock.wait(); } break;
                case "timed wait": synchronized (lock) { lock.wait(Long.MAX_VALUE); } break;
                case "park": do LockSupport.park(); while (!Thread.currentThread().isInterrupted()); break;
                case "timed park":
                    do LockSupport.parkNanos(Long.MAX_VALUE); while (!Thread.currentThread().isInterrupted());
                    break;
                case "join": main.join(); break;
                default: synchronized (lock) {}
            }
            return way + " returned, flag " + Thread.interrupted();
        } catch (InterruptedException e) {
            return way + " threw " + e + ", flag " + Thread.interrupted();
        }
    }

    static final class Blocker extends Thread {
        final String way;
        String outcome;

        Blocker(String way) { this.way = way; }
        public void run() { outcome = block(way); }

        void startAndAwait(State state) {
            start();
            while (getState() != state) Thread.yield();
        }

        void finish() throws InterruptedException {
            join();
            System.out.println(outcome + ", " + getState());
        }
    }

    public static void main(String[] args) throws InterruptedException {
        for (String way : WAYS) {
            main.interrupt();
            System.out.println("before " + block(way));
            Blocker blocker = new Blocker(way);
            boolean timed = way.startsWith("timed") || way.equals("sleep");
            blocker.startAndAwait(timed ? Thread.State.TIMED_WAITING : Thread.State.WAITING);
            blocker.interrupt();
            blocker.finish();
        }

        Blocker entering = new Blocker("enter");
        synchronized (lock) {
            entering.startAndAwait(Thread.State.BLOCKED);
            entering.interrupt();
            Thread.sleep(5);
            System.out.println("still " + entering.getState());
        }
        entering.finish();

        Blocker notified = new Blocker("wait");
        notified.startAndAwait(Thread.State.WAITING);
        synchronized (lock) {
            lock.notify();
            System.out.println("notified " + notified.getState());
            notified.interrupt();
        }
        notified.finish();

        LockSupport.unpark(main);
        LockSupport.park();
        LockSupport.parkUntil(System.currentTimeMillis() + 2);
        LockSupport.parkUntil(1);
        LockSupport.parkNanos(1000);
        try {
            Thread.sleep(-1);
        } catch (IllegalArgumentException e) {
            System.out.println(e);
        }
    }
}
