import java.util.concurrent.*;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.*;

/**
 * Virtual threads, all alive at once, that sleep, lock and exchange messages in pairs. With a second argument, the main
 * thread meanwhile collects, and loads classes that invalidate the code in which they wait.
 */
public class Million {
    static class Weight { long of(int message) { return message; } }
    static class First extends Weight { @Override long of(int message) { return 1L * message; } }
    static class Second extends Weight { @Override long of(int message) { return -(-(long) message); } }
    static class Third extends Weight { @Override long of(int message) { return message | 0L; } }

    static class Account { long balance; }

    static final int ROUNDS = 3;
    static final Account[] ACCOUNTS = new Account[64];
    static final Lock LOCK = new ReentrantLock();
    static final LongAdder RECEIVED = new LongAdder();
    static volatile Weight weight = new Weight();
    static long locked;

    static void live(int id, BlockingQueue<Integer> channel, CountDownLatch start) throws InterruptedException {
        start.await();
        for (int round = 0; round < ROUNDS; round++) {
            Thread.sleep(1 + id % 10);
            if (id % 2 == 0) channel.put(id + round);
            else RECEIVED.add(weight.of(channel.take()));
            Account account = ACCOUNTS[id % ACCOUNTS.length];
            synchronized (account) {
                long seen = account.balance;
                if (id % 1000 == round) Thread.yield();
                account.balance = seen + 1;
            }
        }
        LOCK.lock();
        try {
            locked++;
        } finally {
            LOCK.unlock();
        }
    }

    public static void main(String[] args) throws Exception {
        int count = Integer.parseInt(args[0]);
        java.util.Arrays.setAll(ACCOUNTS, i -> new Account());
        CountDownLatch start = new CountDownLatch(1), end = new CountDownLatch(count);
        for (int pair = 0; pair < count; pair += 2) {
            BlockingQueue<Integer> channel = new SynchronousQueue<>();
            for (int id : new int[] {pair, pair + 1})
                Thread.startVirtualThread(() -> {
                    try {
                        live(id, channel, start);
                    } catch (InterruptedException e) {
                        throw new AssertionError(e);
                    } finally {
                        end.countDown();
                    }
                });
        }
        start.countDown();
        long pairs = count / 2, expected = ROUNDS * (pairs * (pairs - 1) + pairs * (ROUNDS - 1) / 2);
        String[] latecomers = args.length > 1 ? new String[] {"First", "Second", "Third"} : new String[0];
        for (int i = 0; i < latecomers.length; i++) {
            while (RECEIVED.sum() < expected / 8 * (i + 1)) Thread.sleep(1);
            weight = (Weight) Class.forName("Million$" + latecomers[i]).getDeclaredConstructor().newInstance();
            System.gc();
        }
        end.await();
        long balances = java.util.Arrays.stream(ACCOUNTS).mapToLong(account -> account.balance).sum();
        if (RECEIVED.sum() != expected || balances != (long) ROUNDS * count || locked != count)
            throw new AssertionError(RECEIVED + " received, " + balances + " deposited, " + locked + " locked");
        System.out.println("totals agree");
    }
}
