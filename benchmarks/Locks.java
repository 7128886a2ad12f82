import java.util.Arrays;
import java.util.Hashtable;
import java.util.Vector;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;

/** Monitors and locks that no other thread wants: on shared objects, on local ones, and one after another. */
public class Locks extends Benchmark {
    static final class Account {
        private long balance;

        synchronized void add(long amount) {
            balance += amount;
        }

        synchronized long balance() {
            return balance;
        }
    }

    private final Account[] accounts = new Account[64];
    private final Hashtable<Integer, Integer> limits = new Hashtable<>();
    private final ReentrantLock ledgerLock = new ReentrantLock();
    private final AtomicLong transfers = new AtomicLong();

    Locks() {
        super(60, 101_009_162L);
        for (int i = 0; i < accounts.length; i++) {
            limits.put(i, 100 + i);
        }
    }

    @Override
    long round() {
        Arrays.setAll(accounts, i -> new Account());
        transfers.set(0);
        Vector<Account> touched = new Vector<>();
        long total = 0;
        for (int i = 0; i < 10_000; i++) {
            Account account = accounts[i * 7 % accounts.length];
            account.add(limits.get(i % accounts.length));
            account.add(-3);
            total += account.balance();
            Account fee = new Account();
            fee.add(i % 5);
            total += fee.balance();
            ledgerLock.lock();
            try {
                transfers.incrementAndGet();
            } finally {
                ledgerLock.unlock();
            }
            if (i % 16 == 0) {
                touched.add(account);
                total += new StringBuffer().append("no.").append(i).append(':').length();
            }
        }
        return total + transfers.get() + touched.size();
    }

    public static void main(String[] args) {
        new Locks().measure(args);
    }
}
