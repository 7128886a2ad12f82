// A thread that races with a writer reads only values that were written, and a spin-wait on a plain field ends.
// EXPECT: NoTornValues::publish reaches tier 4
import java.util.concurrent.atomic.AtomicLong;

public class NoTornValues {
    static final AtomicLong BEST = new AtomicLong();
    static volatile boolean isDone;
    static volatile int rounds;
    int flags;
    boolean mayStop;

    /** Both halves hold the same number. */
    static void publish(NoTornValues shared, int id) {
        BEST.lazySet((long) Float.floatToRawIntBits(id) << 32 | id & 0xFFFFFFFFL);
        shared.flags |= 0x100;
    }

    static void write(NoTornValues shared) {
        for (int n = 1; !isDone; rounds++)
            for (int i = 0; i < 100; i++) publish(shared, (n = n * 31 + 7) >> 12);
    }

    static int countTorn(NoTornValues shared, int turn) {
        long best = BEST.get();
        shared.flags = -(turn & 1);
        int flags = BEST.get() == 1 ? 0 : shared.flags;
        return (Float.intBitsToFloat((int) (best >> 32)) != (int) best ? 1 : 0)
            + (flags != 0 && flags != -1 && flags != 0x100 ? 1 : 0);
    }

    void await() {
        while (!mayStop) Thread.onSpinWait();
    }

    public static void main(String[] args) throws Exception {
        NoTornValues shared = new NoTornValues();
        Thread writer = new Thread(() -> write(shared));
        writer.start();
        while (rounds < 100) Thread.sleep(1);
        int torn = 0;
        for (int turn = 0; turn < 200_000; turn++) torn += countTorn(shared, turn);
        isDone = true;
        writer.join();
        System.out.println("torn: " + torn);

        Thread waiter = new Thread(shared::await);
        for (boolean value : new boolean[] {false, true}) {
            shared.mayStop = value;
            if (!value) waiter.start();
            waiter.join(value ? 0 : 150);
        }
        System.out.println("the wait has ended");
    }
}
